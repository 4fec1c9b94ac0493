//! WGSL and Metal: what a host sees of them, and what they refuse. `execution::programs` checks what they compute.

mod metal;
mod uniformity;
mod wgsl;

use crate::support::{compile_error, compile_text};

#[track_caller]
fn assert_has(text: &str, expected: &[&str]) {
    for part in expected {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}

/// `statement` stands on line 2 of a compute shader, and `declaration` on line 4.
#[track_caller]
fn assert_refused(target: &str, declaration: &str, statement: &str, line: u32, message: &str) {
    let entry =
        r#"RWStructuredBuffer<int> b; [shader("compute")] [numthreads(2, 2, 1)] void main(uint i : SV_GroupIndex)"#;
    let error = compile_error(&format!("{entry} {{\n{statement}\n}}\n{declaration}"), &["-target", target]);
    assert!(error.contains(message) && error.contains(&format!("shader.slang:{line}:")), "{error}");
}

const BOUND: &str = r#"
    struct Push { float4 tint; };
    [[vk::binding(0)]] Sampler2D first; [[vk::binding(1)]] Sampler2D second;
    [[vk::push_constant]] Push push;
    Sampler2D third;
    RWTexture2D<float> marks;
    [[vk::constant_id(4)]] const int scale = 3;
    static const int twice = scale * 2;
    [shader("fragment")] float4 main(float2 uv : UV, int layer : LAYER) : SV_Target
    {
        marks[uint2(uv)] = layer;
        return (first.Sample(uv) + second.Sample(uv) + third.Sample(uv)) * push.tint * twice;
    }"#;

const VARYINGS: &str = r#"
    struct Inner { float a; nointerpolation uint b; };
    struct Passed
    {
        float4 position : SV_Position;
        float3x2 frame : FRAME;
        Inner inner[2];
        noperspective centroid float2 weights[2] : TEXCOORD1;
        bool flag : FLAG;
    };
    [shader("vertex")] Passed draw(float4x4 place : PLACE, uint vertex : SV_VertexID, out float2 clip : SV_ClipDistance)
    {
        Passed passed = {};
        passed.position = place[vertex];
        passed.inner[vertex].b = vertex;
        clip = place[0].xy;
        return passed;
    }
    [shader("fragment")] float4 shade(Passed passed, int sample : SV_SampleIndex, out float depth : SV_Depth) : SV_Target
    {
        depth = passed.inner[sample].a + passed.flag;
        return float4(passed.frame[sample], passed.weights[sample]);
    }"#;

#[test]
fn a_spelling_for_the_language_is_written_as_it_stands() {
    let source = r#"
        RWStructuredBuffer<int> results;
        int number(int x)
        {
            __target_switch { case spirv: return 1111; case wgsl: __intrinsic_asm "($0 + 2222)"; default: return 3333; }
        }
        [shader("compute")] [numthreads(1, 1, 1)] void main() { number(1); results[0] = number(results[1]); }"#;
    assert_has(&compile_text(source, &["-target", "wgsl"]), &["_ = (1 + 2222)"]);
    assert_has(&compile_text(source, &["-target", "metal"]), &["3333"]);
}
