//! Byte offsets of seeded random structs under every packing.

use std::fmt::Write;

use serde_json::Value;

use super::reflection::{assert_agrees, reflect};
use crate::support::{Scratch, check_each, compile, installed, spirv_val};

const STRUCTS: usize = 30;

const SETTINGS: &[&[&str]] = &[
    &["-target", "spirv"],
    &["-target", "spirv", "-matrix-layout-row-major"],
    &["-target", "spirv", "-fvk-use-scalar-layout"],
    &["-target", "spirv", "-fvk-use-dx-layout"],
    &["-target", "spirv", "-fvk-use-c-layout"],
    &["-target", "hlsl"],
    &["-target", "cpp"],
];

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }
}

/// Structs of scalars, vectors, matrices, arrays and earlier structs, each in a constant and a structured buffer.
pub fn shader(seed: u64, count: usize, scalars: &[&'static str]) -> String {
    let mut random = Random(seed);
    let (mut source, mut body) = (String::new(), String::new());
    for index in 0..count {
        write!(source, "struct S{index} {{ ").unwrap();
        for field in 0..1 + random.below(6) {
            let length = random.pick(&["", "", "", "[1]", "[3]"]);
            let ty = match random.below(8) {
                0..3 => random.pick(scalars).to_owned(),
                3..6 => format!("{}{}", random.pick(scalars), 2 + random.below(3)),
                6 if index > 0 => format!("S{}", random.below(index.min(8))),
                _ => {
                    let order = if length.is_empty() { random.pick(&["", "row_major ", "column_major "]) } else { "" };
                    format!("{order}float{}x{}", 2 + random.below(3), 2 + random.below(3))
                }
            };
            write!(source, "{ty} f{field}{length}; ").unwrap();
        }
        writeln!(source, "}};\nConstantBuffer<S{index}> c{index}; RWStructuredBuffer<S{index}> s{index};").unwrap();
        write!(body, "s{index}[0] = c{index}; ").unwrap();
    }
    source + &format!("[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ {body} }}\n")
}

const ALL_SCALARS: &[&str] = &["float", "float", "int", "half", "double", "uint16_t", "uint64_t", "bool"];

/// Fields are in order, aligned, apart, and inside their struct; an array's elements fit its stride.
fn assert_sound(ty: &Value) {
    let bytes = |ty: &Value, key: &str| ty["sizes"][0][key].as_u64().unwrap();
    if ty["kind"] == "array" {
        assert!(ty["uniformStride"].as_u64().unwrap() >= bytes(&ty["elementType"], "value"), "{ty}");
        assert_sound(&ty["elementType"]);
    }
    let mut end = 0;
    for field in ty["fields"].as_array().into_iter().flatten() {
        let offset = field["binding"]["offset"].as_u64().unwrap();
        assert!(offset >= end && offset % bytes(&field["type"], "alignment") == 0, "{field}");
        end = offset + bytes(&field["type"], "value");
        assert_sound(&field["type"]);
    }
    assert!(end <= bytes(ty, "value"), "{ty}");
}

#[test]
fn random_structs_are_sound_and_as_slangc_has_them() {
    let has_slangc = installed(&["slangc"]);
    let cases: Vec<_> = SETTINGS.iter().zip(1..).collect();
    check_each(
        &cases,
        |(flags, seed)| format!("seed {seed}: {}", flags.join(" ")),
        |&(flags, seed)| {
            let scratch = Scratch::new();
            let file = scratch.write("shader.slang", shader(seed, STRUCTS, ALL_SCALARS));
            let ours = reflect(true, &file, flags);
            let parameters = ours["parameters"].as_array().unwrap();
            assert_eq!(parameters.len(), 2 * STRUCTS);
            for ty in parameters.iter().map(|parameter| &parameter["type"]) {
                assert_sound(ty.get("elementType").unwrap_or(&ty["resultType"]));
            }
            if has_slangc {
                assert_agrees(&ours["parameters"], &reflect(false, &file, flags)["parameters"], "");
            }
        },
    );
}

#[test]
fn random_structs_obey_vulkans_standard_layout() {
    if installed(&["spirv-val"]) {
        for order in ["-matrix-layout-row-major", "-matrix-layout-column-major"] {
            spirv_val(&compile(&shader(11, STRUCTS, ALL_SCALARS), &["-target", "spirv", order]), &[]);
        }
    }
}
