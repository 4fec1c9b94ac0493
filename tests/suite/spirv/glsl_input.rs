//! GLSL as input: each file in `tests/glsl` compiles by its name alone, to SPIR-V and back to GLSL.

use super::modules::JUDGES;
use crate::support::{check_each, compile, compile_error, compile_file, files_under, glslang, installed, spirv_val};

#[test]
fn each_stage_validates() {
    if !installed(JUDGES) {
        return;
    }
    let stages = ["comp", "vert", "frag", "rchit"];
    let files: Vec<_> = stages
        .iter()
        .flat_map(|&stage| files_under("tests/glsl", stage).into_iter().map(move |path| (stage, path)))
        .collect();
    check_each(
        &files,
        |(_, path)| path.display().to_string(),
        |(stage, path)| {
            spirv_val(&compile_file(path, &["-target", "spirv"]), &[]);
            glslang(&String::from_utf8(compile_file(path, &["-target", "glsl"])).unwrap(), stage);
        },
    );
}

#[test]
fn only_a_module_that_asks_sees_the_built_ins() {
    let source =
        "RWStructuredBuffer<float> data; [numthreads(1, 1, 1)] void main() { data[0] = inversesqrt(data[1]); }";
    assert!(compile_error(source, &["-target", "spirv"]).contains("unknown name `inversesqrt`"));
    let imported = compile(&format!("import glsl; {source}"), &["-target", "spirv"]);
    assert_eq!(imported, compile(source, &["-target", "spirv", "-allow-glsl"]));
}

#[test]
fn a_member_of_a_block_allows_only_its_own_access() {
    let source =
        |body| format!("buffer B {{ readonly uint a[2]; uint b; writeonly uint c; }} data; void main() {{ {body} }}");
    let flags = ["-target", "spirv", "-allow-glsl", "-entry", "main", "-stage", "compute"];
    compile(&source("data.c = data.a[1] + data.b;"), &flags);
    assert!(compile_error(&source("data.a[1] = data.b;"), &flags).contains("`a` is `readonly`"));
    assert!(compile_error(&source("data.c += 1;"), &flags).contains("`c` is `writeonly`"));
}
