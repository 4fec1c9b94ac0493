//! The checker and, for what it accepts, the rest of the compiler, with the IR verified after each pass.
#![no_main]

use argot_fuzz::{Files, ROOT};
use argotc::{Compiler, Format, Options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let compiler = Compiler::new().with_loader(Files::new(input));
    let compiles = |format| {
        let report =
            compiler.compile(ROOT, &Options::new(format).with_reflection()).err().map(|error| error.to_string());
        assert!(!report.iter().any(|report| report.contains("error: internal error")), "{report:?}");
        report.is_none()
    };
    if compiles(Format::Spirv) {
        // One text target for each input keeps a run short.
        compiles([Format::Glsl, Format::Hlsl, Format::Cpp][input.len() % 3]);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    argot_fuzz::mutate(data, size, max_size, seed)
});
