//! Each file in `tests/rejects` must get exactly the diagnostics that its `// error:` and `// warning:` comments name.

use crate::support::{check_each, compile_error, files_under};

/// Each diagnostic's line and its first line of text.
fn reported(diagnostics: &str) -> Vec<(usize, &str)> {
    let lines: Vec<_> = diagnostics.lines().collect();
    let located = lines.windows(2).filter(|pair| pair[0].starts_with("error") || pair[0].starts_with("warning"));
    located
        .filter_map(|pair| Some((pair[1].split_once("shader.slang:")?.1.split(':').next()?.parse().ok()?, pair[0])))
        .collect()
}

#[test]
fn each_fault_is_reported_once_on_its_line() {
    check_each(
        &files_under("tests/rejects", "slang"),
        |path| path.display().to_string(),
        |path| {
            let source = std::fs::read_to_string(path).unwrap();
            let diagnostics = compile_error(&source, &["-target", "spirv"]);
            let mut reported = reported(&diagnostics);
            for (line, text) in (1..).zip(source.lines()) {
                let comment = text.split_once("// ").and_then(|(_, comment)| comment.split_once(": "));
                let Some((severity @ ("error" | "warning"), words)) = comment else { continue };
                let is_expected = |&(at, message): &(usize, &str)| {
                    at == line && message.starts_with(severity) && message.contains(words)
                };
                let found = reported.iter().position(is_expected);
                reported.remove(found.unwrap_or_else(|| panic!("line {line} lacks \"{words}\" among {reported:#?}")));
            }
            assert_eq!(reported, [], "these were not expected");
        },
    );
}
