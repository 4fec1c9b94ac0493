//! The files of one compilation.

use std::cell::OnceCell;
use std::ops::Range;

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u32);

/// A span's place as people name it, after `#line`. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a str,
    pub line: u32,
    pub column: u32,
}

/// A `#line`: the line with this index has another number, in a file of another name.
struct Renumbering<'a> {
    line_index: usize,
    path: &'a str,
    line: u32,
}

struct File<'a> {
    path: &'a str,
    text: &'a str,
    start: u32,
    /// Most compilations never ask for a line.
    line_starts: OnceCell<Vec<u32>>,
    renumberings: Vec<Renumbering<'a>>,
}

impl<'a> File<'a> {
    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let after_breaks = self.text.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
            std::iter::once(0).chain(after_breaks).collect()
        })
    }
}

#[derive(Default)]
pub struct Sources<'a> {
    /// In the order of their first use.
    files: Vec<File<'a>>,
    /// Each file's start, sorted.
    starts: Vec<(u32, FileId)>,
    /// The last position that is taken.
    last: u32,
    bytes: usize,
}

impl<'a> Sources<'a> {
    pub fn add(&mut self, path: &'a str, text: &'a str) -> FileId {
        self.add_at(self.end(), path, text)
    }

    /// Adds a file at the position that it had in an earlier compilation.
    pub fn add_at(&mut self, start: u32, path: &'a str, text: &'a str) -> FileId {
        let id = FileId(self.files.len() as u32);
        self.files.push(File { path, text, start, line_starts: OnceCell::new(), renumberings: Vec::new() });
        self.starts.insert(self.starts.partition_point(|&(other, _)| other < start), (start, id));
        self.skip_to(start + text.len() as u32 + 1);
        self.bytes += text.len();
        id
    }

    /// Adds the files of `other` that come after those that both have, each under the same id and position.
    pub fn catch_up_with(&mut self, other: Sources, copy: impl Fn(&str) -> &'a str) {
        for File { path, text, start, renumberings, .. } in other.files.into_iter().skip(self.files.len()) {
            let id = self.add_at(start, copy(path), copy(text));
            let copied = |Renumbering { line_index, path, line }| Renumbering { line_index, path: copy(path), line };
            self.files[id.0 as usize].renumberings.extend(renumberings.into_iter().map(copied));
        }
    }

    /// Gives no new file a position before `end`.
    pub fn skip_to(&mut self, end: u32) {
        self.last = self.last.max(end.saturating_sub(1));
    }

    /// Where the next file would start.
    pub fn end(&self) -> u32 {
        self.last + 1
    }

    /// The length of all the files together.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    fn file(&self, file: FileId) -> &File<'a> {
        &self.files[file.0 as usize]
    }

    pub fn path(&self, file: FileId) -> &'a str {
        self.file(file).path
    }

    pub fn text(&self, file: FileId) -> &'a str {
        self.file(file).text
    }

    /// The whole file.
    pub fn span(&self, file: FileId) -> Span {
        let file = self.file(file);
        Span { start: file.start, end: file.start + file.text.len() as u32 }
    }

    pub fn file_of(&self, span: Span) -> Option<FileId> {
        self.starts[..self.starts.partition_point(|&(start, _)| start <= span.start)].last().map(|&(_, file)| file)
    }

    /// Sorts places by when their files were first used, and then by offset. Positions alone do not do that, as a
    /// session gives an edited file new ones.
    pub fn order(&self, span: Span) -> impl Ord + use<> {
        (self.file_of(span).map(|file| file.0), span.start)
    }

    /// The span's file and its bytes there, cut at the file's end.
    pub fn range(&self, span: Span) -> Option<(FileId, Range<usize>)> {
        let id = self.file_of(span)?;
        let file = self.file(id);
        let offset = |position: u32| ((position - file.start) as usize).min(file.text.len());
        Some((id, offset(span.start)..offset(span.end.max(span.start))))
    }

    /// The place of text that was sliced from one of the files.
    pub fn span_of(&self, text: &str) -> Option<Span> {
        let file = self.files.iter().rfind(|file| file.text.as_bytes().as_ptr_range().contains(&text.as_ptr()))?;
        let start = file.start + (text.as_ptr().addr() - file.text.as_ptr().addr()) as u32;
        Some(Span { start, end: start + text.len() as u32 })
    }

    /// The source text that a span covers.
    pub fn snippet(&self, span: Span) -> Option<&'a str> {
        let (file, range) = self.range(span)?;
        self.text(file).get(range)
    }

    pub(super) fn line_index(&self, file: FileId, offset: usize) -> usize {
        self.file(file).line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// With its line break.
    pub(super) fn line_range(&self, file: FileId, line_index: usize) -> Option<Range<usize>> {
        let file = self.file(file);
        let starts = file.line_starts();
        let end = starts.get(line_index + 1).map_or(file.text.len(), |&end| end as usize);
        Some(*starts.get(line_index)? as usize..end)
    }

    /// The path and number that a line goes by.
    pub(super) fn line_name(&self, file: FileId, line_index: usize) -> (&'a str, u32) {
        let file = self.file(file);
        let before = file.renumberings.partition_point(|renumbering| renumbering.line_index <= line_index);
        match file.renumberings[..before].last() {
            Some(last) => (last.path, last.line.saturating_add((line_index - last.line_index) as u32)),
            None => (file.path, line_index as u32 + 1),
        }
    }

    /// The path and line of [`Self::location`], whose column takes a scan of the line.
    pub fn line(&self, span: Span) -> Option<(&'a str, u32)> {
        let (file, range) = self.range(span)?;
        Some(self.line_name(file, self.line_index(file, range.start)))
    }

    /// How far the span's line is indented, with a tab as four spaces.
    pub fn indentation(&self, span: Span) -> usize {
        let Some((file, range)) = self.range(span) else { return 0 };
        let line = self.line_range(file, self.line_index(file, range.start)).unwrap_or_default();
        let blanks = self.text(file)[line].bytes().take_while(|byte| matches!(byte, b' ' | b'\t'));
        blanks.fold(0, |width, blank| if blank == b' ' { width + 1 } else { width / 4 * 4 + 4 })
    }

    /// The file, line and column, whatever `#line` says.
    pub fn position(&self, span: Span) -> Option<(FileId, u32, u32)> {
        let (file, range) = self.range(span)?;
        let line_index = self.line_index(file, range.start);
        let before = self.text(file).get(self.line_range(file, line_index)?.start..range.start)?;
        Some((file, line_index as u32 + 1, before.chars().count() as u32 + 1))
    }

    pub fn location(&self, span: Span) -> Option<Location<'a>> {
        let (file, line, column) = self.position(span)?;
        let (path, line) = self.line_name(file, line as usize - 1);
        Some(Location { path, line, column })
    }

    /// The text of a line, in the file whose path is this one but for the direction of its slashes.
    pub fn line_span(&self, path: &str, line: usize) -> Option<Span> {
        let file = FileId(self.files.iter().position(|file| file.path.replace('\\', "/") == path)? as u32);
        self.span_of(self.text(file)[self.line_range(file, line.checked_sub(1)?)?].trim())
    }

    /// Whether the span lies in a file of the standard library.
    pub fn is_built_in(&self, span: Span) -> bool {
        self.file_of(span).is_some_and(|file| self.path(file).starts_with("<stdlib>/"))
    }

    /// Gives the line after `directive` a number and perhaps a path; no number restores the file's own.
    pub fn renumber(&mut self, directive: Span, line: Option<u32>, path: Option<&'a str>) {
        let Some((id, range)) = self.range(directive) else { return };
        let line_index = self.line_index(id, range.start) + 1;
        let (path, line) = match line {
            Some(line) => (path.unwrap_or(self.line_name(id, line_index - 1).0), line),
            None => (self.path(id), line_index as u32 + 1),
        };
        let renumberings = &mut self.files[id.0 as usize].renumberings;
        // A file that is included again repeats its directives.
        if renumberings.last().is_none_or(|last| last.line_index < line_index) {
            renumberings.push(Renumbering { line_index, path, line });
        }
    }
}
