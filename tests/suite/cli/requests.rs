//! The flags that keep, hide or leave out parts of the output.

use serde_json::{Value, json};

use super::words;
use crate::support::{Scratch, compile, compile_text, glslang, installed, spirv_dis, spirv_val};

const SHADER: &str = "struct Material { float gloss; }; struct SecretPair { float secretField; float other; };
    Texture2D idleImage; SamplerState idleSampler; ConstantBuffer<Material> idleBlock; RWByteAddressBuffer idleBytes[2][2];
    RWStructuredBuffer<Material> materials; groupshared SecretPair secretShared;
    [noinline] float secretFunction(float secretParameter) { float secretLocal = sin(secretParameter); return secretLocal * secretLocal; }
    [numthreads(1, 1, 1)] void main() { materials[0].gloss = secretFunction(secretShared.secretField); }";

#[test]
fn unused_resources_can_be_preserved() {
    if !installed(&["spirv-val", "spirv-dis", "glslang"]) {
        return;
    }
    let module = compile(SHADER, &["-target", "spirv", "-preserve-params"]);
    spirv_val(&module, &[]);
    assert_eq!(spirv_dis(&module).matches(" Binding ").count(), 5);
    glslang(&compile_text(SHADER, &["-target", "glsl", "-preserve-params"]), "comp");
    for target in ["glsl", "hlsl"] {
        let [plain, kept] = ["-O1", "-preserve-params"].map(|flag| compile_text(SHADER, &["-target", target, flag]));
        assert!(!plain.contains("idle"), "{plain}");
        assert!(
            ["idleImage", "idleSampler", "idleBlock", "idleBytes"].iter().all(|name| kept.contains(name)),
            "{kept}"
        );
    }
}

#[test]
fn obfuscation_leaves_only_what_a_host_asks_for() {
    for target in ["glsl", "hlsl", "cpp", "wgsl", "metal", "spirv-asm"] {
        let text = compile_text(SHADER, &["-target", target, "-obfuscate", "-g2", "-line-directive-mode", "standard"]);
        assert!(!text.to_lowercase().contains("secret") && !text.contains("#line"), "{text}");
        assert_eq!(text.contains("gloss"), !matches!(target, "spirv-asm" | "cpp"), "{target}");
    }
}

#[test]
fn a_file_without_an_entry_point_has_reflection() {
    let scratch = Scratch::new();
    scratch.write("a.slang", "Texture2D image;\n#define NAME \"a\\tb\"\nint unreached() { return getStringHash(\"abc\") + getStringHash(NAME); }");
    for flags in ["-target spirv", "-target hlsl -o a.hlsl", "-no-codegen -o a.spv"] {
        scratch.argotc(&words(&format!("a.slang -reflection-json a.json {flags}"))).success();
        let reflection: Value = serde_json::from_slice(&scratch.read("a.json")).unwrap();
        assert_eq!(reflection["parameters"][0]["name"], "image");
        assert_eq!(reflection["hashedStrings"], json!({ "abc": 807794786, "a\tb": 801956474 }));
    }
    assert!(!scratch.path("a.spv").exists());
    assert!(scratch.argotc(&words("a.slang -reflection-json a.json -o a.spv")).failure().contains("no entry point"));
}

#[test]
fn specialize_gives_generic_arguments_in_turn() {
    let source = "RWStructuredBuffer<int> o; [numthreads(1, 1, 1)] void main<A, B, let N : int>() { o[sizeof(A) + sizeof(B)] = N; }";
    let flags = words("-target hlsl -entry main -specialize vector<int,3> -specialize vector<int,4> -specialize 5");
    assert!(compile_text(source, &flags).contains("o[28] = 5;"));
}
