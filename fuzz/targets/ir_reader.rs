//! The IR's reader and verifier. What they accept must print as text that reads back the same, and survive clean-up.
#![no_main]

use argotc::testing::Program;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(mut program) = Program::parse(&String::from_utf8_lossy(input)) else { return };
    let printed = program.print();
    let read_back = Program::parse(&printed).unwrap_or_else(|error| panic!("{error}{printed}"));
    assert_eq!(read_back.print(), printed);
    if let Err(report) = program.run_passes(&["clean-up"], 2) {
        assert!(!report.contains("error: internal error"), "{report}");
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    argot_fuzz::mutate(data, size, max_size, seed)
});
