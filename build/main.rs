//! Generates the parser's token rules and the index of the standard library, so that start-up has nothing to do.

mod grammar;
#[path = "../src/syntax/kind.rs"]
mod kind;
#[path = "../src/syntax/lexer.rs"]
#[expect(dead_code, reason = "the preprocessor uses the rest")]
mod lexer;
mod library;

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=stdlib");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("grammar.rs"), grammar::parser_declaration())?;
    library::write_index(Path::new("stdlib"), &out)
}
