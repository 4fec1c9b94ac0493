//! Makes a failing program smaller by deleting statements and functions, and by unwrapping blocks.

use super::generator::NEEDED;

pub fn shrink(mut lines: Vec<String>, still_fails: impl Fn(&[String]) -> bool) -> Vec<String> {
    loop {
        let before = lines.len();
        // From the end, since a declaration can only go after its uses.
        for first in (0..before).rev() {
            if let Some(smaller) = candidates(&lines, first).into_iter().find(|candidate| still_fails(candidate)) {
                lines = smaller;
            }
        }
        if lines.len() == before {
            return lines;
        }
    }
}

fn closes(line: &str) -> bool {
    line.trim_start().starts_with('}')
}

/// The program without the statement that starts at line `first`, and with just what is inside it.
fn candidates(lines: &[String], first: usize) -> Vec<Vec<String>> {
    if lines.get(first).is_none_or(|line| closes(line) || line.ends_with(NEEDED)) {
        return Vec::new();
    }
    let mut depth = 0;
    let ends_it = |line: &String| {
        depth += i32::from(line.ends_with('{')) - i32::from(closes(line));
        depth == 0
    };
    let last = first + lines[first..].iter().position(ends_it).expect("braces are balanced");
    let replaced_by = |kept: &[String]| [&lines[..first], kept, &lines[last + 1..]].concat();
    let mut candidates = vec![replaced_by(&[])];
    if last > first + 1 && !lines[first..last].iter().any(|line| line.contains("} else {")) {
        candidates.push(replaced_by(&lines[first + 1..last]));
    }
    candidates
}
