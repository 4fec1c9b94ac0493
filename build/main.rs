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
mod matcher;

use std::path::{Path, PathBuf};

fn links_statically() -> bool {
    std::env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|features| features.contains("crt-static"))
}

/// Not every linker reads scripts.
fn has_chosen_linker() -> bool {
    std::env::var_os("RUSTC_LINKER").is_some()
        || std::env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| flags.contains("link"))
}

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=stdlib");
    println!("cargo::rerun-if-changed={}", grammar::PATH);
    // A position-independent program relocates the tables of its dependencies at each start, which takes longer than
    // parsing a shader.
    if std::env::var("TARGET").is_ok_and(|target| target.ends_with("linux-gnu")) && !links_statically() {
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder inside, there is one shared library fewer to find and map at each start.
        println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
        if !has_chosen_linker() {
            println!("cargo::rerun-if-changed=build/order.ld");
            println!("cargo::rustc-link-arg-bins=-T{}/build/order.ld", std::env::current_dir()?.display());
        }
    }
    let out = PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    std::fs::write(out.join("grammar.rs"), grammar::parsers(&std::fs::read_to_string(grammar::PATH)?))?;
    library::write_index(Path::new("stdlib"), &out)
}
