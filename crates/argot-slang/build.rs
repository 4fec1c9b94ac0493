//! Names the shared library, so that a program which links it does not record the path that it was built at.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("macos" | "ios") => println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libslang.dylib"),
        Ok("linux" | "android") => println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libslang.so"),
        _ => {}
    }
    println!("cargo::rerun-if-changed=build.rs");
}
