//! `.slang-module` files.

use argotc::{Format, Options, Session};

use super::words;
use crate::support::{Scratch, repository};

const USER: &str = "import lib; RWStructuredBuffer<int> o; [numthreads(1, 1, 1)] void main() { o[0] = answer<3>(); }";

/// The sources of `tests/modules/version1.slang-module` too.
fn sources() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("src/lib.slang", "module lib;\n#include \"limits.h\"\n__include part;\nenum E { Zero, One }\npublic int answer<let N : int>() { return N * SCALE + BASE + part() + int(One); }");
    scratch.write("headers/limits.h", "#if !__has_include(\"late.h\")\n#define BASE 4000\n#endif");
    scratch.write("src/part.slang", "implementing lib;\nint part() { return SCALE / 10; }");
    scratch.argotc(&words("src/lib.slang -I headers -DSCALE=100 -unscoped-enum -o lib.slang-module")).success();
    scratch
}

fn user_of(module: &[u8]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("lib.slang-module", module);
    scratch.write("user.slang", USER);
    scratch
}

#[test]
fn a_module_keeps_its_headers_parts_and_flags() {
    let stored = std::fs::read(repository("tests/modules/version1.slang-module")).unwrap();
    for module in [sources().read("lib.slang-module"), stored] {
        let scratch = user_of(&module);
        scratch.write("late.h", "");
        scratch.write("lib.slang", "not what is imported");
        let text = scratch.argotc(&words("user.slang -DSCALE=7 -target hlsl -O2 -depfile deps")).success().text();
        assert!(text.contains("4300 + part() + 1") && text.contains("return 10;"), "{text}");
        assert!(scratch.read_text("deps").trim().ends_with("/lib.slang-module"));
    }
}

#[test]
fn modules_are_named_linked_and_compiled_like_sources() {
    let scratch = sources();
    scratch.write("app/user.slang", USER);
    scratch.argotc(&words("app/user.slang -I . -o direct.spv")).success();
    scratch.argotc(&words("app/user.slang -r lib.slang-module -o app/user.slang-module")).success();
    scratch.argotc(&words("app/user.slang-module lib.slang-module -o linked.spv")).success();
    assert_eq!(scratch.read("direct.spv"), scratch.read("linked.spv"));

    let mut session = Session::new();
    let options = Options::new(Format::Spirv).search_path(scratch.path(""));
    for _ in 0..2 {
        let output = session.compile(scratch.path("app/user.slang-module"), &options).unwrap();
        assert_eq!(output.bytes(), scratch.read("direct.spv"));
    }
    assert_eq!(session.last_work().files_parsed, 0);
}

#[test]
fn files_named_together_stay_one_module() {
    let scratch = Scratch::new();
    scratch.write("a.slang", "int answer<let N : int>() { return N + other(); }");
    scratch.write("b.slang", "int other() { return 1234; }");
    scratch.argotc(&words("a.slang b.slang -o lib.slang-module")).success();
    let text = user_of(&scratch.read("lib.slang-module")).argotc(&words("user.slang -target hlsl")).success().text();
    assert!(text.contains("1234"), "{text}");
    scratch.write("b.slang", "int other() { return nothing; }");
    assert!(scratch.argotc(&words("a.slang b.slang -o lib.slang-module")).failure().contains("`nothing`"));
}

#[test]
fn a_foreign_or_damaged_file_must_be_rebuilt() {
    let good = sources().read("lib.slang-module");
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, fault) in [
        (b"RIFF\0\0\0\0SLmc".to_vec(), "slangc made it"),
        (changed(8), "version 3"),
        (changed(0), "damaged"),
        (changed(good.len() / 2), "damaged"),
        (good[..good.len() - 1].to_vec(), "damaged"),
        (good[..10].to_vec(), "damaged"),
        (Vec::new(), "damaged"),
    ] {
        let report = user_of(&bytes).argotc(&words("user.slang -target spirv")).failure();
        assert!(report.contains(fault) && report.contains("rebuild it") && report.contains("user.slang:1"), "{report}");
    }
}
