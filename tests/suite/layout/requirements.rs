//! The bindings name all that Vulkan asks of a device, in names that a host's compiler takes.

use crate::support::{Scratch, check_each, compile_text, installed};

/// The names in the line that declares `FEATURES`.
fn features(source: &str) -> Vec<String> {
    let text = compile_text(source, &["-target", "rust-bindings"]);
    let line = text.lines().find(|line| line.starts_with("pub const FEATURES")).unwrap();
    line.split('"').skip(1).step_by(2).map(String::from).collect()
}

#[test]
fn features_follow_from_what_the_code_does() {
    let compute = |declared: &str, value: &str| {
        format!(
            "RWStructuredBuffer<float4> b; {declared}
            [numthreads(4, 1, 1)] void main(uint i : SV_GroupID) {{ b[0] = {value}; }}"
        )
    };
    let vertex = |declared: &str, parameter: &str, body: &str| {
        format!("{declared} [shader(\"vertex\")] float4 main({parameter}) : SV_Position {{ {body}; return 0; }}")
    };
    let cases: [(String, &[&str]); 16] = [
        (compute("Texture2D t[2];", "t[1].Load(0)"), &[]),
        (compute("Texture2D t[2]; [vk::constant_id(0)] const int n = 0;", "t[n].Load(0)"), &[]),
        (compute("Texture2D t[2];", "t[i].Load(0)"), &["shaderSampledImageArrayDynamicIndexing"]),
        (
            compute("Texture2D t; SamplerState s[2];", "t.SampleLevel(s[i], 0, 0)"),
            &["shaderSampledImageArrayDynamicIndexing"],
        ),
        (compute("RWTexture2D<uint> t[2];", "t[i][int2(0)]"), &["shaderStorageImageArrayDynamicIndexing"]),
        (compute("Buffer<float4> t[2];", "t[i][0]"), &["shaderUniformTexelBufferArrayDynamicIndexing"]),
        (compute("RWBuffer<uint> t[2];", "t[i][0]"), &["shaderStorageTexelBufferArrayDynamicIndexing"]),
        (compute("ByteAddressBuffer t[2];", "t[i].Load(0)"), &["shaderStorageBufferArrayDynamicIndexing"]),
        (
            compute("struct S { float a; }; ConstantBuffer<S> t[2];", "t[i].a"),
            &["shaderUniformBufferArrayDynamicIndexing"],
        ),
        (
            compute("struct S { float a[2]; }; ConstantBuffer<S, Std430DataLayout> t;", "t.a[i]"),
            &["uniformBufferStandardLayout"],
        ),
        (compute("", "WaveActiveAllEqual(half(i))"), &["shaderFloat16", "shaderSubgroupExtendedTypes"]),
        (compute("[WaveSize(32)]", "1"), &["subgroupSizeControl"]),
        (vertex("RWStructuredBuffer<int> b;", "", "b[0] = 1"), &["vertexPipelineStoresAndAtomics"]),
        (vertex("uniform int* p;", "out int o : O", "o = *p"), &["bufferDeviceAddress", "scalarBlockLayout"]),
        (
            vertex("uniform int* p;", "", "InterlockedAdd(*p, 1)"),
            &["bufferDeviceAddress", "scalarBlockLayout", "vertexPipelineStoresAndAtomics"],
        ),
        (vertex("", "out uint rate : SV_ShadingRate", "rate = 5"), &["primitiveFragmentShadingRate"]),
    ];
    check_each(&cases, |case| case.0.clone(), |(source, expected)| assert_eq!(features(source), *expected));
}

#[test]
fn no_name_in_cpp_bindings_is_a_macro_or_hides_a_type() {
    if !installed(&["g++"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write(
        "headers.h",
        "#include <array>\n#include <cstddef>\n#include <cstdint>\n#include <vulkan/vulkan_core.h>",
    );
    let definitions = scratch.run("g++", &["-std=gnu++17", "-dM", "-E", "-x", "c++", "headers.h"]).success().text();
    let macros = definitions.lines().filter_map(|line| line.split(' ').nth(1)).filter(|name| !name.contains('('));
    let fields: String = macros.filter(|name| !name.starts_with("__")).map(|name| format!("int {name};")).collect();
    let source = format!(
        "struct Macros {{ {fields} }}; struct 光 {{ float4 光; float std; }}; struct 場面 {{ 光 霧; 光 太陽; }};
        StructuredBuffer<Macros> sizeMax; ConstantBuffer<場面> vkTrue; [numthreads(1, 1, 1)] void 始() {{}}"
    );
    scratch.write("shader.h", compile_text(&source, &["-target", "cpp-bindings", "-fvk-use-entrypoint-name"]));
    scratch.write("host.cpp", "#include \"shader.h\"");
    scratch.run("g++", &["-std=gnu++17", "-Werror", "-fsyntax-only", "host.cpp"]).success();
}
