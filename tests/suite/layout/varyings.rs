//! Each shader in `tests/layout/stages` lists, in `//` lines, the varyings and modes of its SPIR-V.

use std::collections::BTreeSet;

use super::interface::Interface;
use crate::support::{check_each, compile, compile_file, files_under, glslang, installed, spirv_dis, spirv_val};

#[test]
fn stages_have_the_interface_that_they_state() {
    if !installed(&["spirv-val", "glslang"]) {
        return;
    }
    check_each(
        &files_under("tests/layout/stages", "slang"),
        |file| file.display().to_string(),
        |file| {
            let source = std::fs::read_to_string(file).unwrap();
            let stated: BTreeSet<_> =
                source.lines().filter_map(|line| line.strip_prefix("//   ")).map(String::from).collect();
            for level in ["-O0", "-O2"] {
                let module = compile_file(file, &["-target", "spirv", level]);
                spirv_val(&module, &[]);
                let interface = Interface::new(&module);
                let modes = interface.modes().into_iter().map(|mode| format!("mode {mode}"));
                assert_eq!(interface.varyings().into_iter().chain(modes).collect::<BTreeSet<_>>(), stated);
            }
            let stage = file.file_stem().unwrap().to_str().unwrap().rsplit('.').next().unwrap();
            glslang(&String::from_utf8(compile_file(file, &["-target", "glsl"])).unwrap(), stage);
        },
    );
}

#[test]
fn invert_y_negates_only_a_position_that_is_written() {
    if !installed(&["spirv-dis"]) {
        return;
    }
    let negations = |source, flags: &[&str]| {
        spirv_dis(&compile(source, &[&["-target", "spirv"], flags].concat())).matches("OpFNegate").count()
    };
    let vertex = r#"[shader("vertex")] float4 main(float4 p : P) : SV_Position { return p; }"#;
    let fragment = r#"[shader("fragment")] float4 main(float4 p : SV_Position) : SV_Target { return p; }"#;
    let inverted = ["-fvk-invert-y"];
    assert_eq!([negations(vertex, &[]), negations(vertex, &inverted), negations(fragment, &inverted)], [0, 1, 0]);
}
