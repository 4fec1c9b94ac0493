//! The grammar, its errors and the tree builder.
#![no_main]

use argot_fuzz::{Files, ROOT};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    argotc::testing::parse(Files::new(input), ROOT);
});
