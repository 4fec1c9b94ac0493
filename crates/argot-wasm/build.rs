//! Gives the module more stack than an engine gives its calls, so that the engine's limit is the only one.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
    }
}
