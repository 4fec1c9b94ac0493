//! IR text in, IR text out. The first line of a case is like `// -O1 promote fold`; its `.out` file has the result.

use std::path::PathBuf;

use argotc::testing::run_passes;

use crate::support::{assert_golden, check_each, files_under};

pub fn all() -> Vec<PathBuf> {
    files_under("tests/suite/passes/cases", "ir")
}

#[test]
fn passes_give_the_kept_output() {
    check_each(
        &all(),
        |path| path.display().to_string(),
        |path| {
            let text = std::fs::read_to_string(path).unwrap();
            let mut words = text.lines().next().unwrap().strip_prefix("// -O").unwrap().split(' ');
            let level = words.next().unwrap().parse().unwrap();
            let output = run_passes(&text, &words.collect::<Vec<_>>(), level);
            if let Ok(output) = &output {
                let reread = run_passes(output, &[], 0).unwrap();
                assert!(output.ends_with(&reread), "the output does not read back:\n{reread}");
            }
            assert_golden(path.with_extension("out"), &output.unwrap_or_else(|errors| errors));
        },
    );
}
