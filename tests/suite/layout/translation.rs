//! WGSL and Metal. WGSL is parsed back and validated, and run by turning it into SPIR-V again.

use argot_host::{Descriptor, vk};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use super::offsets;
use crate::support::{compile, compile_error, compile_file, compile_text, gpu, repository};

fn read_back(wgsl: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(wgsl).unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::default() | Capabilities::DUAL_SOURCE_BLENDING)
        .validate(&module);
    (module, info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(wgsl))))
}

/// Runs a compute shader as SPIR-V and as WGSL, on buffers of `kinds` in the order of their bindings.
#[track_caller]
fn assert_runs_as_spirv(source: &str, flags: &[&str], kinds: &[vk::DescriptorType], contents: impl Fn(u32) -> u32) {
    let Some(gpu) = gpu() else { return };
    let (module, info) = read_back(&compile_text(source, &[&["-target", "wgsl"], flags].concat()));
    let options = naga::back::spv::Options { lang_version: (1, 3), ..Default::default() };
    let words = naga::back::spv::write_vec(&module, &info, &options, None).unwrap();
    let translated = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    let before: Vec<u8> = (0..4096).map(contents).flat_map(u32::to_le_bytes).collect();
    let [expected, found] = [compile(source, &[&["-target", "spirv"], flags].concat()), translated].map(|spirv| {
        let buffers: Vec<_> = kinds.iter().map(|_| gpu.buffer(&before).unwrap()).collect();
        let bind = |(binding, (&kind, &buffer))| Descriptor::buffer(kind, buffer).at(0, binding);
        let bindings: Vec<_> = (0..).zip(kinds.iter().zip(&buffers)).map(bind).collect();
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &spirv, "main").unwrap();
        let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
        gpu.dispatch(&pipeline, [1; 3]).unwrap();
        buffers.into_iter().map(|buffer| gpu.read_buffer(buffer).unwrap()).collect::<Vec<_>>()
    });
    assert!(expected.iter().any(|after| *after != before), "the shader writes nothing");
    for (binding, (expected, found)) in expected.iter().zip(&found).enumerate() {
        assert_eq!(expected.iter().zip(found).position(|(a, b)| a != b), None, "a byte of binding {binding} differs");
    }
}

#[test]
fn random_structs_have_the_same_bytes() {
    let kinds = [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::STORAGE_BUFFER].repeat(12);
    for (order, seed) in ["-matrix-layout-row-major", "-matrix-layout-column-major"].into_iter().zip(31..) {
        let source = offsets::shader(seed, 12, &["float", "int", "bool"]);
        assert_runs_as_spirv(&source, &[order], &kinds, |index| (index as f32).to_bits());
    }
}

#[test]
fn rows_of_a_column_major_matrix_are_read_and_written() {
    let source = r#"
        struct S { int pick; float3x2 m[2]; };
        RWStructuredBuffer<S> s;
        [shader("compute")] [numthreads(1, 1, 1)] void main()
        {
            int row = s[0].pick + 2;
            s[1].m[1][row] = s[0].m[0][1];
            s[1].m[0][1][row - 1] = s[0].m[1][row].x;
            s[2].m[0][row].yx = s[0].m[1][0];
        }"#;
    assert_runs_as_spirv(source, &[], &[vk::DescriptorType::STORAGE_BUFFER], |index| (index as f32).to_bits());
}

#[test]
fn control_flow_and_special_floats_keep_their_meaning() {
    let source = r#"
        RWStructuredBuffer<int> b;
        [shader("compute")] [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID)
        {
            int n = b[id], sum = 0;
            switch (n) { case 0: sum += 1; case 1: sum += 2; break; case 3: default: sum += 4; case 2: sum += 8; }
            outer: for (int i = 0; i < 9; i++)
                switch (i) { case 1: continue; case 2: case 4: if (i > n) break outer; break; default: sum += 16; }
            float x = n == 1 ? asfloat(0x7f800000) : n == 2 ? asfloat(0x7fc00000) : 1;
            bool2 both = and(bool2(n > 2, n > 4), or(bool2(n < 4, false), n == 6));
            b[id] = sum + 1000 * isinf(x) + 2000 * isnan(x) + 4000 * both.x + 8000 * both.y;
        }"#;
    for level in ["-O0", "-O2"] {
        assert_runs_as_spirv(source, &[level], &[vk::DescriptorType::STORAGE_BUFFER], |index| index);
    }
}

#[test]
fn a_struct_with_an_atomic_is_copied_by_its_fields() {
    let source = r#"
        struct S { int count; int pair[2]; };
        RWStructuredBuffer<S> s;
        int pick(S from, int index) { return from.pair[index]; }
        [shader("compute")] [numthreads(1, 1, 1)] void main()
        {
            InterlockedAdd(s[0].count, 5);
            s[1] = s[0];
            if (s[2].count < 0) s[2].count = pick(s[3], 2);
        }"#;
    assert_runs_as_spirv(source, &[], &[vk::DescriptorType::STORAGE_BUFFER], |index| index);
}

#[test]
fn array_textures_and_two_sources_of_blending_translate() {
    let source = r#"
        Texture2DArray layers;
        [shader("fragment")] void main(
            [vk::location(0)] out float4 a : SV_Target0, [vk::location(0), vk::index(1)] out float4 b : SV_Target1)
        {
            a = b = layers.Load(0);
        }"#;
    read_back(&compile_text(source, &["-target", "wgsl"]));
}

#[test]
fn samples_translate() {
    for sample in ["blur", "lit", "mandelbrot", "shadow"].map(|name| repository(format!("shaders/{name}.slang"))) {
        read_back(&String::from_utf8(compile_file(&sample, &["-target", "wgsl"])).unwrap());
        assert!(compile_file(&sample, &["-target", "metal"]).starts_with(b"// language: metal"));
    }
}

const BOUND: &str = r#"
    struct Push { float4 tint; };
    [[vk::binding(0)]] Sampler2D first; [[vk::binding(1)]] Sampler2D second; Sampler2D third;
    [[vk::push_constant]] Push push;
    RWTexture2D<float> marks;
    [[vk::constant_id(4)]] const int scale = 3;
    static const int twice = scale * 2;
    [shader("fragment")] float4 main(float2 uv : UV, int layer : LAYER) : SV_Target
    {
        marks[uint2(uv)] = layer;
        return (first.Sample(uv) + second.Sample(uv) + third.Sample(uv)) * push.tint * twice;
    }"#;

#[test]
fn wgsl_splits_samplers_and_binds_push_constants() {
    let text = compile_text(BOUND, &["-target", "wgsl"]);
    let (module, _) = read_back(&text);
    let bound = module
        .global_variables
        .iter()
        .filter_map(|(_, global)| Some((global.binding?.binding, global.name.as_deref()?)));
    let mut bound: Vec<_> = bound.collect();
    bound.sort();
    let names = ["first", "second", "first_sampler", "second_sampler", "third", "third_sampler", "push", "marks"];
    assert_eq!(bound, (0..).zip(names).collect::<Vec<_>>());
    assert!(text.contains("@id(4) override scale: i32 = 3i;") && text.contains("<r32float,write>"), "{text}");
}

#[test]
fn metal_numbers_each_class_and_has_function_constants() {
    let text = compile_text(BOUND, &["-target", "metal"]);
    let expected = [
        "second [[texture(1)]]",
        "third_sampler [[sampler(2)]]",
        "marks [[texture(3)]]",
        "push [[buffer(0)]]",
        "constant int scale__given [[function_constant(4)]];",
        "constant int scale = is_function_constant_defined(scale__given) ? scale__given : 3;",
    ];
    assert!(expected.iter().all(|line| text.contains(line)), "{text}");
}

#[test]
fn what_cannot_be_expressed_is_refused_at_its_line() {
    let refused = |declaration: &str, statement: &str, line: u32, message: &str| {
        let entry = r#"RWStructuredBuffer<int> b; [shader("compute")] [numthreads(1, 1, 1)] void main()"#;
        let error = compile_error(&format!("{entry} {{\n{statement}\n}}\n{declaration}"), &["-target", "wgsl"]);
        assert!(error.contains(message) && error.contains(&format!("shader.slang:{line}:")), "{error}");
    };
    refused("Texture2D<int> t[2];", "b[0] = t[1].Load(0);", 4, "does not support arrays of resources");
    refused("", "b[0] = int(double(b[1]) / 3);", 2, "does not support `double`");
    refused("RWStructuredBuffer<uint2> v;", "InterlockedAdd(v[0].y, 1);", 2, "on a component of a vector");
    refused("", "b[0] = getRealtimeClockLow();", 2, "WGSL cannot express this");
}

#[test]
fn metal_takes_a_float_to_a_short_integer() {
    let source =
        "RWStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main() { b[0] = int16_t(b[1]) + uint16_t(b[2]); }";
    assert!(compile_text(source, &["-target", "metal"]).contains("static_cast<short>"));
}

#[test]
fn a_target_switch_takes_the_language_that_was_asked_for() {
    let source = "
        RWStructuredBuffer<int> results;
        int number() { __target_switch { case spirv: return 1111; case wgsl: return 2222; default: return 3333; } }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main() { results[0] = number(); }";
    assert!(compile_text(source, &["-target", "wgsl"]).contains("2222"));
    assert!(compile_text(source, &["-target", "metal"]).contains("3333"));
    let spelled = source.replace("return 2222", "__intrinsic_asm \"2222\"");
    assert!(compile_error(&spelled, &["-target", "wgsl"]).contains("does not support `number`"));
}
