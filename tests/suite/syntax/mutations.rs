//! Damages the project's own shaders at random. Whatever comes of one, it is output or an error, never a panic.

use argotc::{Compiler, Format, Options};

use crate::passes::dice::{Dice, seeds};
use crate::support::{check_each, files_under};

const FORMATS: &[Format] = &[Format::Spirv, Format::Glsl, Format::Hlsl, Format::Cpp];

/// Pieces that the shaders seldom hold.
const STRANGERS: &[&str] = &[
    "\n#if ",
    "\n#define ",
    "\n#else\n",
    "\n#endif\n",
    "\n#include ",
    "\n#line ",
    "\n#pragma ",
    "##",
    "#",
    "\\\n",
    "/*",
    "\"",
    "'",
    "R\"",
    "é",
    "...",
    "::",
    "->",
    "=>",
    "<",
    ">>",
    "[]",
    "{}",
    "()",
    "*",
    "&",
    "0",
    "-1",
    "4294967296",
    "1e999",
    "void",
    "this",
    "This",
    "none",
    "static",
    "inout",
    "operator",
    "typedef",
    "extension",
    "each",
    "is",
    "as",
    "let",
    "__init",
];

/// Words, runs of blanks and single other characters.
fn pieces(text: &str) -> Vec<&str> {
    let class = |byte: &u8| match byte {
        b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | 0x80.. => Some("word"),
        b' ' | b'\n' => Some("blank"),
        _ => None,
    };
    let runs = text.as_bytes().chunk_by(|first, second| class(first).is_some() && class(first) == class(second));
    runs.map(|run| str::from_utf8(run).unwrap()).collect()
}

fn mutate(text: &str, dice: &mut Dice) -> String {
    let mut pieces = pieces(text);
    for _ in 0..=dice.below(2) {
        let (here, there) = (dice.below(pieces.len()), dice.below(pieces.len()));
        let is_alike =
            |piece: &&&str| piece.starts_with(char::is_alphabetic) == pieces[here].starts_with(char::is_alphabetic);
        match dice.below(8) {
            0 => pieces[here] = "",
            1 => pieces.insert(here, dice.pick(STRANGERS)),
            2 => pieces[here] = dice.pick(STRANGERS),
            3 => drop(pieces.splice(here..here, pieces[there..pieces.len().min(there + 12)].to_vec())),
            // A name for a name usually still parses, and so reaches the later phases.
            _ => pieces[here] = pieces[there..].iter().find(is_alike).unwrap_or(&""),
        }
    }
    pieces.concat()
}

/// `ARGOT_SEEDS=1000..2000` tries other seeds. A failure prints its seed and its text.
#[test]
fn damaged_shaders_never_crash_the_compiler() {
    let seeds: Vec<u64> = seeds(600).collect();
    let files = [files_under("shaders", "slang"), files_under("tests/programs", "slang")].concat();
    check_each(
        &seeds,
        |seed| format!("seed {seed}"),
        |&seed| {
            let mut dice = Dice(seed);
            let (path, format) = (&files[dice.below(files.len())], dice.pick(FORMATS));
            let original = std::fs::read_to_string(path).unwrap();
            let code: Vec<&str> = original.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            let text = mutate(&code.join("\n"), &mut dice);
            let outcome = std::panic::catch_unwind(|| {
                let compiled = Compiler::new().with_source(path, &text).compile(path, &Options::new(format));
                assert!(
                    compiled.as_ref().err().is_none_or(|error| !error.to_string().contains("internal error")),
                    "{compiled:?}"
                );
            });
            assert!(outcome.is_ok(), "{} as {format:?}, changed to:\n{text}", path.display());
        },
    );
}
