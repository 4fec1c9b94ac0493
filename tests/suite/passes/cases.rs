//! IR text in, IR text out. The first line of a case is like `// -O1 promote fold`; its `.out` file has the result.

use std::path::PathBuf;

use argotc::testing::Program;

use crate::support::{assert_golden, check_each, files_under};

pub fn all() -> Vec<PathBuf> {
    files_under("tests/suite/passes/cases", "ir")
}

/// Runs the passes that the text's first line names, and gives their warnings and the result, or their errors.
pub fn outcome(text: &str) -> Result<String, String> {
    let header = text.lines().next().and_then(|line| line.strip_prefix("// -O")).ok_or("no header")?;
    let (level, passes) = header.split_once(' ').unwrap_or((header, ""));
    let mut program = Program::parse(text)?;
    let warnings = program.run_passes(&passes.split_whitespace().collect::<Vec<_>>(), level.parse().unwrap())?;
    assert_round_trip(&program);
    Ok(warnings + &program.print())
}

pub fn assert_round_trip(program: &Program) {
    let text = program.print();
    assert_eq!(Program::parse(&text).map(|reread| reread.print()), Ok(text));
}

#[test]
fn passes_give_the_kept_output() {
    let check = |path: &PathBuf| {
        let output = outcome(&std::fs::read_to_string(path).unwrap());
        assert_golden(path.with_extension("out"), &output.unwrap_or_else(|errors| errors));
    };
    check_each(&all(), |path| path.display().to_string(), check);
}
