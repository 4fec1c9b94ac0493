//! Formatting, by the user's clang-format. It has no Slang, but reads it well as C#, which also has attributes in
//! brackets, `public` before declarations and generic constraints.

use std::io::{self, ErrorKind, Seek, Write};
use std::ops::Range;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use lsp_types::{DocumentFormattingParams, DocumentOnTypeFormattingParams, DocumentRangeFormattingParams, TextEdit};

use crate::convert::File;
use crate::server::Server;

const FALLBACK_STYLE: &str = "{BasedOnStyle: Microsoft, BreakBeforeBraces: Allman, ColumnLimit: 0}";
const PATIENCE: Duration = Duration::from_secs(10);

type Edits = Result<Vec<TextEdit>, String>;

impl Server {
    pub fn format_file(&self, params: DocumentFormattingParams) -> Option<Edits> {
        Some(self.format(&self.document(&params.text_document.uri)?, None, true))
    }

    pub fn format_range(&self, params: DocumentRangeFormattingParams) -> Option<Edits> {
        let file = self.document(&params.text_document.uri)?;
        let breaks_lines = self.settings.get("slang.format.allowLineBreakChangesInRangeFormatting") == Some(true);
        Some(self.format(&file, Some(file.offsets(params.range)), breaks_lines))
    }

    /// Says nothing of a failure, as it would do so at every `;`.
    pub fn format_typed(&self, params: DocumentOnTypeFormattingParams) -> Option<Vec<TextEdit>> {
        let (file, offset) = self.cursor(&params.text_document_position)?;
        self.settings.is_on("slang.format.enableFormatOnType").then_some(())?;
        let breaks_lines = self.settings.get("slang.format.allowLineBreakChangesInOnTypeFormatting") == Some(true);
        self.format(&file, Some(offset.saturating_sub(1)..offset), breaks_lines).ok()
    }

    fn format(&self, file: &File, range: Option<Range<usize>>, breaks_lines: bool) -> Edits {
        let program = self.settings.text("slang.format.clangFormatLocation").unwrap_or("clang-format".into());
        let mut command = Command::new(&program);
        command
            .arg(format!("--assume-filename={}.cs", file.path.display()))
            .arg(format!("--style={}", self.style(file)));
        command.args(range.iter().flat_map(|it| [format!("--offset={}", it.start), format!("--length={}", it.len())]));
        let old = file.text.as_str();
        let new = run(command, old).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                format!("cannot find `{program}`; install it, or set `slang.format.clangFormatLocation`")
            }
            _ => format!("`{program}` failed: {error}"),
        })?;
        let keeps_lines = |(range, text): &(Range<usize>, &str)| {
            old[range.clone()].matches('\n').count() == text.matches('\n').count()
        };
        let changes = differences(old, &new).into_iter().filter(|change| breaks_lines || keeps_lines(change));
        Ok(changes.map(|(range, text)| TextEdit::new(file.range(&range), text.into())).collect())
    }

    /// clang-format's own `--fallback-style` takes only the name of a style.
    fn style(&self, file: &File) -> String {
        let style = self.settings.text("slang.format.clangFormatStyle").unwrap_or("file".into());
        let has_file =
            |folder: &std::path::Path| [".clang-format", "_clang-format"].iter().any(|it| folder.join(it).exists());
        if style != "file" || file.path.ancestors().any(has_file) {
            return style;
        }
        self.settings.text("slang.format.clangFormatFallbackStyle").unwrap_or(FALLBACK_STYLE.into())
    }
}

/// Its streams are files, so that neither side can wait for the other.
fn run(mut command: Command, input: &str) -> io::Result<String> {
    let (mut given, mut output, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    given.write_all(input.as_bytes())?;
    given.rewind()?;
    let mut child =
        command.stdin(Stdio::from(given)).stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn()?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > PATIENCE {
            child.kill()?;
            child.wait()?;
            return Err(ErrorKind::TimedOut.into());
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    let has_succeeded = child.wait()?.success();
    let result = if has_succeeded { &mut output } else { &mut errors };
    result.rewind()?;
    let text = io::read_to_string(result)?;
    if has_succeeded { Ok(text) } else { Err(io::Error::other(text.trim())) }
}

/// The runs of blanks that differ, so that an editor keeps its cursor. Where more than blanks has changed, as when
/// includes are sorted, one replacement reaches from there to the last difference.
fn differences<'n>(old: &str, new: &'n str) -> Vec<(Range<usize>, &'n str)> {
    let (mut changes, mut rest, mut new_rest) = (Vec::new(), old, new);
    loop {
        let (start, code, new_code) = (old.len() - rest.len(), rest.trim_start(), new_rest.trim_start());
        let next = code.chars().next();
        if next != new_code.chars().next() {
            let shared = rest.chars().rev().zip(new_rest.chars().rev()).take_while(|(one, other)| one == other);
            let shared: usize = shared.map(|(same, _)| same.len_utf8()).sum();
            changes.push((start..old.len() - shared, &new_rest[..new_rest.len() - shared]));
            return changes;
        }
        let (blanks, new_blanks) = (&rest[..rest.len() - code.len()], &new_rest[..new_rest.len() - new_code.len()]);
        changes.extend((blanks != new_blanks).then_some((start..start + blanks.len(), new_blanks)));
        let Some(next) = next else { return changes };
        (rest, new_rest) = (&code[next.len_utf8()..], &new_code[next.len_utf8()..]);
    }
}
