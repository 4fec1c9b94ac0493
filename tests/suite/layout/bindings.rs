//! Host bindings: their own compile-time checks hold, and they say what the shader declares.

use std::path::PathBuf;

use super::offsets;
use crate::support::{Scratch, compile_error, compile_text, installed};

const SHADER: &str = r#"
    struct Light { float3 direction; float3 color; float weights[2]; float3x3 rotation; bool type; };
    struct Push { float2 shift; };
    ParameterBlock<Light> light;
    RWStructuredBuffer<Light> history;
    Sampler2D albedoMaps[];
    [[vk::push_constant]] Push push;
    [[vk::constant_id(4)]] const int tapCount = 3;

    struct Vertex { float3 position; uint2 joints; };

    [shader("vertex")] float4 vertexMain(Vertex vertex) : SV_Position { return float4(vertex.position.xy + push.shift, 0, 1); }

    [shader("fragment")] float4 fragmentMain() : SV_Target
    {
        history[0].color = light.color;
        return albedoMaps[tapCount].Sample(push.shift);
    }"#;

/// Three types share the bindless set's binding 2, and a texture shares a binding with its sampler.
const SHARING: &str = r#"
    [vk::binding(0)] Texture2D map; [vk::binding(0)] SamplerState smooth;
    [shader("vertex")] float4 place(uint i : SV_VertexID) : SV_Position
    {
        return StructuredBuffer<float4>.Handle(uint2(i, 0))[0] + StructuredBuffer<int>.Handle(uint2(i, 0))[0];
    }
    [shader("fragment")] float4 shade() : SV_Target
    {
        return map.Sample(smooth, 0) + Texture2D.Handle(uint2(0, 0)).Load(0);
    }"#;

const PACKINGS: [&[&str]; 3] = [&[], &["-fvk-use-dx-layout"], &["-fvk-use-c-layout"]];

fn random_bindings(target: &str) -> impl Iterator<Item = String> {
    PACKINGS.iter().zip(21..).map(move |(packing, seed)| {
        compile_text(&offsets::shader(seed, 30, &["float", "int", "bool"]), &[&["-target", target], *packing].concat())
    })
}

/// The newest build of ash that cargo left beside this test.
fn ash_library() -> PathBuf {
    let folder = std::env::current_exe().unwrap().parent().unwrap().read_dir().unwrap();
    let libraries = folder.map(|entry| entry.unwrap().path()).filter(|path| {
        path.file_name().unwrap().to_string_lossy().starts_with("libash-")
            && path.extension().is_some_and(|end| end == "rlib")
    });
    libraries.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).expect("the tests depend on ash")
}

#[test]
fn rust_bindings_compile_and_describe_the_shader() {
    let scratch = Scratch::new();
    scratch.write("shader.rs", compile_text(SHADER, &["-target", "rust-bindings"]));
    scratch.write("sharing.rs", compile_text(SHARING, &["-target", "rust-bindings"]));
    for (index, text) in random_bindings("rust-bindings").enumerate() {
        scratch.write(format!("random{index}.rs"), text);
    }
    let host = r#"
        pub mod shader; pub mod sharing; pub mod random0; pub mod random1; pub mod random2;
        use ash::vk::{DescriptorType as Kind, Format, ShaderStageFlags as Stages};
        use shader::*;
        fn main() {
            assert_eq!((size_of::<Light>(), std::mem::offset_of!(Light, type_)), (128, 112));
            assert_eq!((size_of::<Light_2>(), std::mem::offset_of!(Light_2, weights)), (112, 28));
            assert_eq!((bindings::LIGHT.set, bindings::LIGHT.binding, SET_COUNT), (1, 0, 2));
            let maps = bindings::ALBEDO_MAPS;
            assert!((maps.binding, maps.count, maps.descriptor_type) == (1, 0, Kind::COMBINED_IMAGE_SAMPLER));
            assert!(maps.stages == Stages::FRAGMENT);
            let push = PUSH_CONSTANT_RANGES[0];
            assert!((push.size, push.stage_flags) == (8, Stages::VERTEX | Stages::FRAGMENT));
            assert_eq!((specialization::TAP_COUNT, vertex_main::NAME, SPIRV[0]), (4, c"vertexMain", 0x07230203));
            assert!((vertex_main::JOINTS.location, vertex_main::JOINTS.format) == (1, Format::R32G32_UINT));
            assert!(FEATURES.contains(&"fragmentStoresAndAtomics") && FEATURES.contains(&"runtimeDescriptorArray"));
            let &[combined, heap] = sharing::bindings::ALL else { panic!() };
            assert!((combined.descriptor_type, heap.descriptor_type) == (Kind::COMBINED_IMAGE_SAMPLER, Kind::MUTABLE_EXT));
            assert!(heap.stages == Stages::VERTEX | Stages::FRAGMENT && sharing::bindings::MUTABLE_TYPES.len() == 2);
            assert!(sharing::FEATURES.contains(&"mutableDescriptorType"));
            assert_eq!(random0::compute::GROUP_SIZE, [1, 1, 1]);
        }"#;
    scratch.write("host.rs", host);
    let ash = ash_library();
    let (library, folder) = (format!("ash={}", ash.display()), ash.parent().unwrap().to_str().unwrap());
    scratch.run("rustc", &["host.rs", "--edition=2024", "-Dwarnings", "--extern", &library, "-L", folder]).success();
    scratch.run(scratch.path("host"), &[""; 0]).success();
}

#[test]
fn cpp_bindings_compile_and_describe_the_shader() {
    if !installed(&["g++"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("shader.h", compile_text(SHADER, &["-target", "cpp-bindings"]));
    scratch.write("sharing.h", compile_text(SHARING, &["-target", "cpp-bindings"]));
    let mut host = "#define ARGOT_NAMESPACE sharing\n#include \"sharing.h\"\n".to_owned();
    for (index, text) in random_bindings("cpp-bindings").enumerate() {
        scratch.write(format!("random{index}.h"), text);
        host += &format!("#define ARGOT_NAMESPACE random{index}\n#include \"random{index}.h\"\n");
    }
    host += r#"
        #include "shader.h"
        using namespace shader;
        static_assert(sharing::bindings::ALL.size() == 2 && sharing::bindings::MUTABLE_TYPES.size() == 2);
        static_assert(sizeof(Light) == 128 && offsetof(Light, type) == 112);
        static_assert(bindings::LIGHT.set == 1 && bindings::HISTORY.descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
        static_assert(PUSH_CONSTANT_RANGES[0].stageFlags == (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT));
        static_assert(vertex_main::ATTRIBUTES[0].format == VK_FORMAT_R32G32B32_SFLOAT && SPIRV[0] == 0x07230203);
        static_assert(specialization::TAP_COUNT == 4 && random1::compute::GROUP_SIZE[2] == 1);"#;
    scratch.write("host.cpp", host);
    scratch.run("g++", &["-std=c++17", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "host.cpp"]).success();
}

#[test]
fn fields_that_share_bytes_have_no_host_struct() {
    let source = r#"
        struct Inner { double wide; half narrow; };
        struct Outer { Inner inner; half after; };
        RWStructuredBuffer<Outer> buffer;
        [shader("compute")] [numthreads(1, 1, 1)] void main() { buffer[0].after = 1; }"#;
    let error = compile_error(source, &["-target", "rust-bindings", "-fvk-use-scalar-layout"]);
    assert!(error.contains("`after` overlaps the field before it"), "{error}");
}

#[test]
fn bindings_cover_what_pointers_reach_and_what_operations_need() {
    let source = r#"
        struct compute { float3 at; };
        struct Node { compute compute; Node* next; };
        uniform Node* root; groupshared uint64_t total; RWStructuredBuffer<float> sums;
        [vk::constant_id(0)] const int width = 4;
        [shader("compute")] [numthreads(width, 1, 1)] void main()
        {
            InterlockedAdd(total, WaveActiveSum(uint64_t(root.next.compute.at.x)));
            InterlockedAdd(sums[0], float(total));
        }"#;
    let cpp = compile_text(source, &["-target", "cpp-bindings"]);
    let features = r#"{"bufferDeviceAddress", "maintenance4", "scalarBlockLayout", "shaderBufferFloat32AtomicAdd", "shaderInt64", "shaderSharedInt64Atomics", "shaderSubgroupExtendedTypes"}"#;
    for expected in ["offsetof(Node, next) == 16", "compute compute_;", "namespace compute_2 {", features] {
        assert!(cpp.contains(expected), "no `{expected}` in {cpp}");
    }
}
