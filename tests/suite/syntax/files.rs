//! Files as people save them give the same output as clean ones.

use crate::support::Scratch;

const CLEAN: &str = "// Scales a buffer.\n#include \"sub folder/scale.h\"\n#define TWICE(x) \\\n    (x) * 2\n\
    RWStructuredBuffer<float> data;\n[numthreads(1, 1, 1)]\nvoid main() {\n    data[0] = TWICE(SCALE) * __LINE__;\n}\n";

fn compile(source: impl AsRef<[u8]>) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.write("shäder one.slang", source);
    scratch.write("sub folder/scale.h", "\u{feff}#define SCALE 3.5");
    scratch.argotc(&["shäder one.slang", "-target", "spirv"]).success().stdout
}

fn utf16(bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes_of).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_module() {
    let variants: [(&str, Vec<u8>); 9] = [
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("UTF-8 with a mark", format!("\u{feff}{CLEAN}").into()),
        ("UTF-16, little-endian", utf16(u16::to_le_bytes)),
        ("UTF-16, big-endian", utf16(u16::to_be_bytes)),
        ("Latin-1 in a comment", [b"/* caf\xe9 */", CLEAN.as_bytes()].concat()),
        ("no final newline", CLEAN.trim_end().into()),
        ("tabs and no-break spaces", CLEAN.replace("    ", "\t\u{a0}").into()),
        ("a backslash in an include", CLEAN.replace("folder/", "folder\\").into()),
    ];
    let clean = compile(CLEAN);
    for (name, source) in variants {
        assert!(compile(source) == clean, "{name}");
    }
}

#[test]
fn utf16_without_a_mark_is_named_as_the_cause() {
    let scratch = Scratch::new();
    scratch.write("shader.slang", "int x;".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>());
    assert!(scratch.argotc(&["shader.slang"]).failure().contains("save it as UTF-8"));
}
