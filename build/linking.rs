//! Links the command so that it starts soon on Linux.

use std::path::Path;
use std::{env, fs, io};

const ORDER: &str = "build/order.txt";

pub fn configure(out: &Path) -> io::Result<()> {
    let has = |variable, text| env::var(variable).is_ok_and(|value| value.contains(text));
    if !has("TARGET", "linux-gnu") || has("CARGO_CFG_TARGET_FEATURE", "crt-static") {
        return Ok(());
    }
    // A position-independent program relocates the tables of its dependencies at each start, which takes longer than
    // parsing a shader.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With the unwinder inside, there is one shared library fewer to find and map at each start.
    println!("cargo::rustc-link-arg-bins=-Wl,--push-state,--whole-archive,-lgcc_eh,--pop-state");
    // A linker that the user has chosen may not read scripts.
    if has("PROFILE", "release") && env::var_os("RUSTC_LINKER").is_none() && !has("CARGO_ENCODED_RUSTFLAGS", "link") {
        println!("cargo::rerun-if-changed={ORDER}");
        fs::write(out.join("order.ld"), order_script(&fs::read_to_string(ORDER)?))?;
        println!("cargo::rustc-link-arg-bins=-T{}", out.join("order.ld").display());
    }
    Ok(())
}

/// Linux maps 64 KiB around each page that is first touched, so functions that run together should lie together.
/// `order` has groups of their symbols, each under a line that starts with `#`.
fn order_script(order: &str) -> String {
    let groups = order.split('#').map(|group| {
        String::from_iter(group.lines().skip(1).map(|symbol| format!(".text.{symbol} .text.unlikely.{symbol}\n")))
    });
    let inputs = String::from_iter(groups.filter(|group| !group.is_empty()).map(|group| format!("*({group})\n")));
    format!("SECTIONS {{ .text.ordered : {{\n{inputs}}} }} INSERT AFTER .text;\n")
}
