//! Decoding, the lexer and the preprocessor, and the rendering of what they report.
#![no_main]

use argot_fuzz::{Files, ROOT};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    argotc::testing::preprocess(Files::new(input), ROOT);
});
