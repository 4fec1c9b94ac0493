//! Reflection against slangc's, field by field, and the bindings in the SPIR-V against slangc's.

use std::path::Path;

use serde_json::{Value, json};

use super::interface::Interface;
use crate::support::{Scratch, check_each, compile, compile_file, files_under, installed, slangc, spirv_val};

/// What `compiler` reflects of `file`.
pub fn reflect(is_ours: bool, file: &Path, flags: &[&str]) -> Value {
    let scratch = Scratch::new();
    let arguments = [&[file.to_str().unwrap(), "-reflection-json", "layout.json"], flags].concat();
    if is_ours {
        scratch.argotc(&[&arguments[..], &["-o", "output"]].concat()).success();
    } else {
        scratch.run("slangc", &[&arguments[..], &["-no-codegen"]].concat()).success();
    }
    serde_json::from_slice(&scratch.read("layout.json")).unwrap()
}

fn reflect_source(source: &str, flags: &[&str]) -> Value {
    let scratch = Scratch::new();
    reflect(true, &scratch.write("shader.slang", source), flags)
}

/// Every field of slangc's must be ours too. Lists of bindings and sizes are in no order.
pub fn assert_agrees(ours: &Value, theirs: &Value, path: &str) {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) => {
            for (key, theirs) in theirs {
                let name = theirs.get("name").and_then(Value::as_str).unwrap_or_default();
                assert_agrees(ours.get(key).unwrap_or(&Value::Null), theirs, &format!("{path}/{key}{name}"));
            }
            // Without generating code, slangc lists no entry point's `bindings`.
            let added = ["uniformBuffer", "parameterBase", if ours.contains_key("stage") { "bindings" } else { "" }];
            let extra = ours.keys().find(|key| !theirs.contains_key(*key) && !added.contains(&key.as_str()));
            assert_eq!(extra, None, "slangc has no such field at {path}");
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            assert_eq!(ours.len(), theirs.len(), "at {path}: {} and {}", json!(ours), json!(theirs));
            let by_kind = |list: &[Value]| {
                let mut sorted = list.to_vec();
                sorted.sort_by_key(|item| item["kind"].to_string());
                sorted
            };
            for (ours, theirs) in by_kind(ours).iter().zip(&by_kind(theirs)) {
                assert_agrees(ours, theirs, &format!("{path}/{}", theirs["name"].as_str().unwrap_or("")));
            }
        }
        _ => assert_eq!(ours, theirs, "at {path}"),
    }
}

#[test]
fn agrees_with_slangc() {
    if !installed(&["slangc"]) {
        return;
    }
    let settings: [&[&str]; 4] = [
        &["-target", "spirv"],
        &["-target", "spirv", "-fvk-use-scalar-layout", "-matrix-layout-row-major"],
        &["-target", "hlsl"],
        &["-target", "hlsl", "-profile", "sm_6_0"],
    ];
    let files = files_under("tests/layout/parameters", "slang");
    let cases: Vec<_> = files.iter().flat_map(|file| settings.map(|flags| (file, flags))).collect();
    check_each(
        &cases,
        |(file, flags)| format!("{} {}", file.display(), flags.join(" ")),
        |(file, flags)| assert_agrees(&reflect(true, file, flags), &reflect(false, file, flags), ""),
    );
}

#[test]
fn spirv_binds_what_slangc_binds() {
    if !installed(&["slangc", "spirv-val"]) {
        return;
    }
    for file in files_under("tests/layout/parameters", "slang") {
        let ours = compile_file(&file, &["-target", "spirv"]);
        spirv_val(&ours, &[]);
        let theirs = slangc(&file, &["-target", "spirv"]);
        assert_eq!(Interface::new(&ours).resources(), Interface::new(&theirs).resources(), "in {}", file.display());
    }
}

#[test]
fn says_what_each_entry_point_uses() {
    let source = r#"
        RWStructuredBuffer<float> a; RWStructuredBuffer<float> b; uniform float scale;
        void fill() { b[0] = scale; }
        [shader("compute")] [numthreads(1, 1, 1)] void first(uniform Texture2D t) { a[0] = 1; if (false) fill(); }
        [shader("compute")] [numthreads(1, 1, 1)] void second(uniform float x) { fill(); }"#;
    let json = reflect_source(source, &["-target", "spirv"]);
    let used =
        |entry: usize| json["entryPoints"][entry]["bindings"].as_array().unwrap().iter().map(|b| &b["binding"]["used"]);
    assert!(used(0).eq(&[1, 0, 0]) && used(1).eq(&[0, 1, 1]), "{json:#}");
    assert_eq!(json["uniformBuffer"], json!({ "kind": "descriptorTableSlot", "index": 0, "size": 16 }));
    assert_eq!(json["entryPoints"][0]["parameterBase"], json!([{ "kind": "descriptorTableSlot", "index": 3 }]));
    assert_eq!(json["entryPoints"][1]["uniformBuffer"], json!({ "kind": "pushConstantBuffer", "index": 0, "size": 4 }));
}

#[test]
fn each_subpass_input_of_an_array_is_an_attachment() {
    let source = r#"SubpassInput pair[2]; SubpassInput last; [shader("fragment")] void main() {}"#;
    let json = reflect_source(source, &["-target", "spirv"]);
    assert_eq!(json["parameters"][1]["bindings"][1], json!({ "kind": "inputAttachmentIndex", "index": 2 }));
}

#[track_caller]
fn assert_binds(declarations: &str, body: &str, flags: &[&str], expected: &[&str]) {
    let source =
        format!("{declarations} [shader(\"fragment\")] float4 main(int3 p : P) : SV_Target {{ return {body}; }}");
    let resources = Interface::new(&compile(&source, &[&["-target", "spirv"], flags].concat())).resources();
    assert_eq!(resources.iter().collect::<Vec<_>>(), expected);
}

#[test]
fn an_unused_resource_keeps_its_slot_and_is_not_declared() {
    let declarations = "Texture2D unused; Texture2D passed; Texture2D used;
        float4 second(Texture2D a, Texture2D b, int3 p) { return b.Load(p); }";
    assert_binds(declarations, "second(passed, used, p)", &["-O0"], &["0 2 UniformConstant image"]);
}

#[test]
fn shifts_keep_register_classes_apart() {
    assert_binds(
        "Texture2D a; Texture2D b : register(t0); SamplerState s : register(s1, space2); [[vk::binding(7)]] Texture2D c;",
        "a.Load(p) + b.Sample(s, 0) + c.Load(p)",
        &["-fvk-t-shift", "100", "all", "-fvk-s-shift", "200", "all", "-fvk-s-shift", "50", "2"],
        &[
            "0 100 UniformConstant image",
            "0 101 UniformConstant image",
            "0 7 UniformConstant image",
            "2 51 UniformConstant sampler",
        ],
    );
}

#[test]
fn loose_uniforms_go_where_they_are_told() {
    let expected = ["0 0 UniformConstant image", "5 3 Uniform struct"];
    assert_binds("uniform float4 tint; Texture2D t;", "tint * t.Load(p)", &["-fvk-bind-globals", "3", "5"], &expected);
}

#[test]
fn nested_arrays_of_resources_have_one_dimension() {
    let declarations = "struct Layers { Texture2D t[3]; }; uniform Layers layers[2];";
    assert_binds(
        declarations,
        "layers[p.x].t[NonUniformResourceIndex(p.y)].Load(p)",
        &[],
        &["0 0 UniformConstant image[6]"],
    );
}
