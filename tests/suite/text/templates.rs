//! `-template-dir` and `-emit-model`.

use crate::support::{Finished, Scratch, files_under, repository};

const SHADER: &str = "
    struct Particle { float3 position; };
    cbuffer Step { float amount; };
    RWStructuredBuffer<Particle> particles;
    [shader(\"compute\")] [numthreads(1, 1, 1)] void advance() { particles[0].position %= amount; }";

fn compile(scratch: &Scratch, target: &str, flags: &[&str]) -> Finished {
    scratch.write("shader.slang", SHADER);
    scratch.argotc(&[&["shader.slang", "-target", target], flags].concat())
}

#[test]
fn a_file_replaces_the_template_of_its_name_and_may_include_others() {
    let scratch = Scratch::new();
    scratch.write("mine/glsl/header.tera", "{% include \"glsl/banner.tera\" %}#version {{ version }}\n");
    scratch.write("mine/glsl/banner.tera", "// {{ entry_point }}, a {{ stage }} shader\n");
    scratch.write("mine/hlsl/module.tera", "{% never read");
    let text = compile(&scratch, "glsl", &["-template-dir", "mine"]).success().text();
    assert!(text.starts_with("// advance, a compute shader\n#version 450\n"), "{text}");
    assert!(text.contains("struct Particle") && !text.contains("local_size"), "{text}");
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    for mistake in ["{% if %}", "{{ function.nme }}", "{{ function.name | shout }}", "{% include \"absent.tera\" %}"] {
        let scratch = Scratch::new();
        scratch.write("mine/hlsl/function.tera", format!("first\nsecond\n{mistake}\n"));
        let error = compile(&scratch, "hlsl", &["-template-dir", "mine"]).failure();
        assert!(error.replace('\\', "/").contains("mine/hlsl/function.tera:3:"), "{error}");
    }
}

#[test]
fn every_field_of_the_model_is_documented() {
    let manual = std::fs::read_to_string(repository("docs/templates.md")).unwrap();
    for target in ["glsl", "hlsl"] {
        let scratch = Scratch::new();
        compile(&scratch, target, &["-emit-model", "model.json"]).success();
        let model: serde_json::Value = serde_json::from_str(&scratch.read_text("model.json")).unwrap();
        assert_eq!(model["structs"][0]["name"], "Particle");
        for object in [&model, &model["structs"][0], &model["blocks"][0], &model["functions"][0]] {
            for field in object.as_object().unwrap().keys() {
                assert!(manual.contains(&format!("`{field}`")), "{target}: `{field}` is not in the manual");
            }
        }
    }
}

#[test]
fn a_copy_of_every_template_changes_nothing_however_it_is_saved() {
    let scratch = Scratch::new();
    for path in files_under("templates", "tera") {
        let text = format!("\u{feff}{}", std::fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        scratch.write(path.strip_prefix(repository("")).unwrap(), utf16);
    }
    scratch.write("templates/glsl/header.tera~", "{% a backup");
    for target in ["glsl", "hlsl", "cpp"] {
        let text = |flags| compile(&scratch, target, flags).success().text();
        assert_eq!(text(&["-template-dir", "templates"]), text(&[]));
    }
}

#[test]
fn a_line_continuation_in_a_template_is_only_text() {
    let scratch = Scratch::new();
    scratch.write("mine/glsl/header.tera", "#define STAGE\\\n{{ stage }}\n");
    assert!(
        compile(&scratch, "glsl", &["-template-dir", "mine"]).success().text().starts_with("#define STAGE\\\ncompute")
    );
}

#[test]
fn a_file_that_would_have_no_effect_is_refused() {
    for (name, expected) in
        [("glsl/haeder.tera", "did you mean `glsl/header.tera`?"), ("cpp/prelude.hpp", "replaces no")]
    {
        let scratch = Scratch::new();
        scratch.write(format!("mine/{name}"), "text");
        assert!(compile(&scratch, "glsl", &["-template-dir", "mine"]).failure().contains(expected), "{name}");
    }
}

#[test]
fn the_finished_text_is_what_the_parts_make() {
    let source = "
        [vk::binding(2, 1)] Texture2D colours[2] : register(t3, space1);
        [vk::binding(3, 1)] cbuffer Tint : register(b1, space2) { float4 tint; };
        static float4 sum = 1;
        [shader(\"fragment\")] float4 main(nointerpolation int2 at) : SV_Target
        {
            for (int index = 0; index < at.x; index++)
                sum += colours[index][at] * tint;
            return sum;
        }";
    for (target, header) in [("glsl", "qualifiers"), ("hlsl", "register")] {
        let scratch = Scratch::new();
        scratch.write("shader.slang", source);
        let text = scratch.argotc(&["shader.slang", "-target", target, "-emit-model", "model.json"]).success().text();
        let model: serde_json::Value = serde_json::from_str(&scratch.read_text("model.json")).unwrap();
        for (list, parts) in model["parts"].as_object().unwrap() {
            assert_eq!(model[list].as_array().unwrap().len(), parts.as_array().unwrap().len());
            for line in model[list].as_array().unwrap() {
                assert!(text.contains(&format!("\n{};\n", line.as_str().unwrap())), "no {line} in\n{text}");
            }
        }
        let (block, texture) = (model["blocks"][0][header].as_str().unwrap(), &model["parts"]["resources"][0]);
        assert!(!block.is_empty() && text.contains(block), "no {block} in\n{text}");
        assert!(texture["name"] == "colours" && texture["lengths"] == "[2]" && texture["binding"]["set"] == 1);
    }
}
