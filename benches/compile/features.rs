//! Each feature through each interface, on a small program and a large one.

use std::path::Path;
use std::process::Command;

use argotc::{Compiler, Format, Options, Session};

use crate::generate::{Shape, generate};
use crate::timing::{ARGOTC, beside_slangc, best_of, header, ours, succeed};

#[derive(Clone, Copy, PartialEq)]
enum Extra {
    None,
    Reflection,
    DebugInformation,
    Gradient,
}

/// Each with its `-target`.
const FEATURES: &[(&str, &str, Format, Extra)] = &[
    ("SPIR-V", "spirv", Format::Spirv, Extra::None),
    ("with reflection", "spirv", Format::Spirv, Extra::Reflection),
    ("with debug information", "spirv", Format::Spirv, Extra::DebugInformation),
    ("a gradient", "spirv", Format::Spirv, Extra::Gradient),
    ("GLSL", "glsl", Format::Glsl, Extra::None),
    ("HLSL", "hlsl", Format::Hlsl, Extra::None),
    ("WGSL", "wgsl", Format::Wgsl, Extra::None),
    ("Metal", "metal", Format::Metal, Extra::None),
    ("CUDA", "cuda", Format::Cuda, Extra::None),
    ("C++", "cpp", Format::Cpp, Extra::None),
    ("Rust bindings", "rust-bindings", Format::RustBindings, Extra::None),
];

/// How many copies of a program `argotc build` is given.
const COPIES: usize = 20;

pub fn features(scratch: &Path) {
    header(&["ms", "lines", "command", "`argotc build`", "`Compiler`", "`Session`", "slangc", "command's ratio"]);
    for (&(name, target, format, extra), lines) in FEATURES.iter().flat_map(|feature| [(feature, 50), (feature, 2000)])
    {
        let source = generate(if extra == Extra::Gradient { Shape::Gradient } else { Shape::Many }, lines, scratch);
        let (options, flags, build_flag) = match extra {
            Extra::Reflection => {
                (Options::new(format).with_reflection(), " -reflection-json json", Some("-reflection"))
            }
            Extra::DebugInformation => (Options::new(format).flags(["-g2"]).unwrap(), " -g2", Some("-g2")),
            Extra::None | Extra::Gradient => (Options::new(format), "", None),
        };
        let flags = format!("-entry stirAll -target {target}{flags}");
        let command = ours(&source, &flags, scratch, 20);
        let built = build_each(&source, ["-target", target].into_iter().chain(build_flag), scratch);
        let cold = best_of(20, || drop(Compiler::new().compile(&source, &options).unwrap()));
        let again = after_edits(&source, &options);
        let peer = match format {
            Format::RustBindings => "has none |".into(),
            _ => beside_slangc(&source, &flags, scratch, command),
        };
        println!("| {name} | {lines} | {command:.1} | {built:.1} | {cold:.1} | {again:.1} | {peer} |");
    }
}

/// The time for each file, on one thread.
fn build_each<'f>(source: &Path, flags: impl Iterator<Item = &'f str>, scratch: &Path) -> f64 {
    let folder = tempfile::tempdir_in(scratch).unwrap();
    (0..COPIES).for_each(|copy| _ = std::fs::copy(source, folder.path().join(format!("{copy}.slang"))).unwrap());
    let flags = Vec::from_iter(flags);
    let build = || {
        let output = tempfile::tempdir_in(scratch).unwrap();
        let mut command = Command::new(ARGOTC);
        command.arg("build").arg(folder.path()).args(["-j", "1", "-o"]).arg(output.path()).args(&flags);
        best_of(1, || succeed(&mut command))
    };
    std::iter::repeat_with(build).take(3).fold(f64::INFINITY, f64::min) / COPIES as f64
}

/// The whole file changes each time, so the session keeps only what it has read of the standard library.
fn after_edits(source: &Path, options: &Options) -> f64 {
    let (mut session, mut text) = (Session::new(), std::fs::read_to_string(source).unwrap());
    best_of(20, || {
        text.push('\n');
        session.set_source(source, text.clone());
        session.compile(source, options).unwrap();
    })
}
