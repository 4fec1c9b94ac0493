//! WGSL's names, bindings and bytes. Dawn and naga check each output, and naga's SPIR-V is run.

use argot_host::{Descriptor, vk};

use super::{BOUND, VARYINGS, assert_has, assert_refused};
use crate::layout::offsets;
use crate::support::{TestGpu, compile, compile_text, gpu, naga_to_spirv};

fn wgsl(source: &str) -> String {
    compile_text(source, &["-target", "wgsl"])
}

/// Runs a compute shader as SPIR-V and as WGSL, on buffers of `kinds` in the order of their bindings.
#[track_caller]
fn assert_runs_as_spirv(source: &str, flags: &[&str], kinds: &[vk::DescriptorType], contents: impl Fn(u32) -> u32) {
    let Some(gpu) = gpu().map(TestGpu::for_naga) else { return };
    let translated = naga_to_spirv(&compile_text(source, &[&["-target", "wgsl"], flags].concat()));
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
fn atomics_work_on_floats_components_and_signed_bytes() {
    let source = r#"
        struct S { float sum; uint3 counts; float2x2 cells; };
        RWStructuredBuffer<S> s;
        RWByteAddressBuffer bytes;
        groupshared int tile[20];
        [shader("compute")] [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex)
        {
            if (i == 0) tile = {};
            GroupMemoryBarrierWithGroupSync();
            InterlockedAdd(s[0].cells[1][0], 2.0);
            InterlockedMax(s[0].sum, float(i));
            InterlockedAdd(s[0].counts[i % 3], i);
            InterlockedMin(tile[i / 4], -int(i));
            bytes.InterlockedAddF32(4, 1.0);
            bytes.InterlockedCompareStore(0, 0, 7);
            AllMemoryBarrierWithGroupSync();
            int copy[20] = tile;
            s[i + 1] = s[0];
            bytes.Store(8 + i * 4, copy[i]);
        }"#;
    assert_runs_as_spirv(source, &[], &[vk::DescriptorType::STORAGE_BUFFER; 2], |index| (index as f32).to_bits());
}

#[test]
fn constants_that_wgsl_would_refuse_are_computed_when_the_shader_runs() {
    let source = r#"
        RWStructuredBuffer<float> b;
        static const float limits[2] = { 3.402823466e+38, 1.0 / 0.0 };
        static float least = -1.0 / 0.0;
        [ForceInline] int share(int i, int among) { return i / among + i % among; }
        float limit(int i) { return max(limits[i], least); }
        [shader("compute")] [numthreads(1, 1, 1)] void main()
        {
            int i = int(b[1]);
            b[0] = limit(i);
            b[1] = (i << 33) + (uint(i) >> 1 >> 1) + -uint(i) + any(bool2(i < 2, i > 0));
            b[4] = (uint2(i) >> uint2(i, 33))[i & 1];
            if (b[2] < 0)
                b[2] = (i / int2(i, 0))[i & 1] + share(i, 0) + sqrt(-1.0) + clamp(b[3], 2, 1) + smoothstep(1, 1, b[3]) + int(1e30);
        }"#;
    assert_runs_as_spirv(source, &[], &[vk::DescriptorType::STORAGE_BUFFER], |index| (index as f32).to_bits());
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
    assert_has(&wgsl(source), &["enable dual_source_blending;", "@location(0) @blend_src(0) a"]);
}

#[test]
fn push_constants_and_a_sampler_without_room_come_last() {
    let expected = [
        "@binding(0) var first: texture_2d<f32>",
        "@binding(1) var second:",
        "@binding(2) var second_sampler: sampler",
        "@binding(7) var first_sampler:",
        "@binding(4) var third_sampler:",
        "@binding(5) var marks: texture_storage_2d<r32float, read_write>",
        "@binding(6) var<uniform> push:",
        "@id(4) override scale: i32 = 3;",
    ];
    assert_has(&wgsl(BOUND), &expected);
}

#[test]
fn resources_share_a_binding_if_no_entry_point_uses_both() {
    let source = r#"
        [[vk::binding(3)]] RWStructuredBuffer<float> written; [[vk::binding(3)]] Texture2D<float> shadow;
        SamplerComparisonState nearer;
        [shader("compute")] [numthreads(1, 1, 1)] void step() { written[0] = 1; }
        [shader("fragment")] float4 shade() : SV_Target { return shadow.SampleCmp(nearer, 0.5, 0.5) + shadow[0]; }"#;
    let expected =
        ["@binding(3) var<storage, read_write> written", "@binding(3) var shadow: texture_depth_2d", "fn step("];
    assert_has(&wgsl(source), &expected);
}

#[test]
fn arrays_and_matrices_between_stages_take_a_location_for_each_part() {
    let expected = [
        "@location(3) place_3: vec4f",
        "@location(1) frame_1: vec3f",
        "@location(7) @interpolate(linear, centroid) weights_1",
        "@builtin(clip_distances) clip: array<f32, 2>",
        "@builtin(vertex_index) vertex: u32",
    ];
    assert_has(&wgsl(VARYINGS), &expected);
}

#[test]
fn a_printf_of_the_users_own_is_preferred_to_the_built_in() {
    let source = r#"RWStructuredBuffer<int> lines;
        void printf<each T : IInteger>(String format, expand each T values) { lines[0] = getStringHash(format); }
        [shader("compute")] [numthreads(1, 1, 1)] void entry() { printf("%d", 1); printf("none"); }"#;
    assert!(wgsl(source).contains("lines["));
}

#[test]
fn what_webgpu_lacks_is_refused_at_its_line() {
    let refused = |declaration, statement, line, message| assert_refused("wgsl", declaration, statement, line, message);
    refused("Texture2D<int> t[2];", "b[0] = t[1].Load(0);", 4, "an array of resources is not supported in WGSL");
    refused("", "b[0] = int(double(b[1]) / 3);", 2, "`double` is not supported in WGSL");
    refused("", "b[0] = getRealtimeClockLow();", 2, "not available on the wgsl target");
    refused("Sampler2D<float> t;", "b[0] = int(t.Sample(0.5));", 2, "use `SampleLevel`");
    refused("StructuredBuffer<int16_t> s;", "b[0] = s[0];", 4, "cannot hold integers of 8 or 16 bits");
    refused("ConstantBuffer<int[2], Std430DataLayout> c;", "b[0] = c[i];", 4, "where the buffer's layout has it");
    refused("uniform int* p;", "b[0] = *p;", 2, "a pointer is not supported");
}

#[test]
#[cfg(feature = "naga")]
fn the_library_gives_a_naga_module() {
    use argotc::{Compiler, Format, Options};
    let source = "RWStructuredBuffer<uint> b; [numthreads(8, 1, 1)] void total() { b[0] = WaveActiveSum(b[1]); }";
    let compiler = Compiler::new().with_source("a.slang", source);
    let output = compiler.compile("a.slang", &Options::new(Format::Wgsl).with_validation()).unwrap();
    assert_eq!(output.naga_module().unwrap().entry_points[0].name, "total");

    let spelled =
        source.replace("WaveActiveSum", "bad") + r#"__target_intrinsic(wgsl, "missing($0)") uint bad(uint x);"#;
    let error = Compiler::new()
        .with_source("a.slang", spelled)
        .compile("a.slang", &Options::new(Format::Wgsl).with_validation());
    assert_has(&error.unwrap_err().to_string(), &["naga refuses the WGSL", "missing"]);
}
