//! Generates the parser and the index of the standard library, so that start-up has nothing to do.

#[path = "../src/syntax/buckets.rs"]
mod buckets;
mod grammar;
#[path = "../src/syntax/kind.rs"]
mod kind;
#[path = "../src/syntax/lexer.rs"]
#[expect(dead_code, reason = "the preprocessor uses the rest")]
mod lexer;
mod library;
mod linking;
mod matcher;

use std::path::{Path, PathBuf};

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=stdlib");
    println!("cargo::rerun-if-changed={}", grammar::PATH);
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    linking::configure(&out)?;
    std::fs::write(out.join("grammar.rs"), grammar::parsers(&std::fs::read_to_string(grammar::PATH)?))?;
    library::write_index(Path::new("stdlib"), &out)
}
