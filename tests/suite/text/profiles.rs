//! The OpenGL profiles.

use crate::support::{Scratch, compile_error, compile_text, installed};

const PROFILES: [&str; 4] = ["opengl_330", "opengl_450", "gles_300", "gles_310"];

/// The stages call their varyings and their parameters differently, and only the fragment shader uses the textures.
const PROGRAM: &str = r#"
    struct Frame { float4x4 transform; float3 tint; Texture2D albedo; SamplerState smooth; };
    ParameterBlock<Frame> frame;
    Texture2DArray<float> shadows;
    SamplerComparisonState compare;
    [[vk::constant_id(0)]] const int Mode = 1;
    struct Outputs { float4 position : SV_Position; float2 uv; int2 cell; };
    struct Inputs { float4 pixel : SV_Position; float2 at; int2 tile; };

    [shader("vertex")] Outputs vertexMain(float4 position, uint vertex : SV_VertexID, uint instance : SV_InstanceID)
    {
        return { mul(frame.transform, position), position.xy, int2(vertex, instance) };
    }

    [shader("geometry")] [maxvertexcount(1)] void geometryMain(point Outputs given[1], inout PointStream<Outputs> stream)
    {
        stream.Append(given[0]);
    }

    [shader("fragment")] float4 fragmentMain(Inputs input) : SV_Target
    {
        int2 tile = select(input.tile > Mode, input.tile % 3, -input.tile);
        float lit = shadows.SampleCmpLevelZero(compare, float3(input.at, 0), input.pixel.z);
        return frame.albedo.Sample(frame.smooth, input.at) * lit + frame.albedo[tile] * float4(frame.tint, 1);
    }"#;

fn compile(entry: &str, profile: &str) -> String {
    compile_text(PROGRAM, &["-target", "glsl", "-profile", profile, "-entry", entry])
}

#[test]
fn stages_compile_and_link_in_every_profile() {
    if !installed(&["glslang"]) {
        return;
    }
    for profile in PROFILES {
        let (scratch, mut arguments) = (Scratch::new(), vec!["-l"]);
        for (entry, file) in [("vertexMain", "a.vert"), ("geometryMain", "a.geom"), ("fragmentMain", "a.frag")] {
            if entry != "geometryMain" || profile.starts_with("opengl") {
                let text = compile(entry, profile);
                assert!(!text.contains("#extension") && !text.contains("set ="), "{text}");
                scratch.write(file, text);
                arguments.push(file);
            }
        }
        scratch.run("glslang", &arguments).success();
    }
}

#[test]
fn the_older_profiles_link_varyings_by_a_name_that_both_stages_give() {
    assert!(compile("vertexMain", "gles_300").contains("flat out ivec2 varying1;"));
    assert!(compile("fragmentMain", "gles_300").contains("flat in ivec2 varying1;"));
    assert!(compile("vertexMain", "opengl_330").contains("out Varying1\n{\n    flat ivec2 value;"));
    assert!(compile("fragmentMain", "opengl_330").contains("in Varying1\n{\n    flat ivec2 value;"));
}

#[test]
fn sets_and_arrays_share_out_the_texture_units() {
    let source = "
        [[vk::binding(1)]] Sampler2D layers[3];
        [[vk::binding(2)]] Sampler2D mask;
        [[vk::binding(0, 1)]] Sampler2D noise;
        float4 main(float2 uv) : SV_Target { return layers[2].Sample(uv) + mask.Sample(uv) + noise.Sample(uv); }";
    let text =
        compile_text(source, &["-target", "glsl", "-profile", "opengl_450", "-entry", "main", "-stage", "fragment"]);
    for (unit, name) in [(1, "layers"), (4, "mask"), (5, "noise")] {
        assert!(text.contains(&format!("layout(binding = {unit}) uniform sampler2D {name}")), "{text}");
    }
}

#[test]
fn a_feature_that_the_profile_lacks_is_an_error_at_its_line() {
    let cases = [
        ("opengl_330", "return countbits(uint(x));", "bits is not available in the profile opengl_330"),
        ("opengl_450", "return WaveActiveSum(x);", "a wave operation is not available"),
        ("gles_300", "return words[0];", "byte-address buffer is not available in the profile gles_300"),
        ("gles_310", "return float(sqrt(double(x)));", "`double` is not available"),
        ("opengl_450", "return image.Sample(first, x).x + image.Sample(second, x).x;", "used with two"),
    ];
    for (profile, statement, message) in cases {
        let source = format!(
            "StructuredBuffer<float> words; Texture2D image; SamplerState first, second;
            float main(float x) : SV_Target {{
                {statement}
            }}"
        );
        let error =
            compile_error(&source, &["-target", "glsl", "-profile", profile, "-entry", "main", "-stage", "fragment"]);
        assert!(error.contains(message) && error.contains("shader.slang:3:"), "{error}");
    }
}

#[test]
fn opengl_takes_offsets_out_of_order_and_plain_reads_of_depth() {
    let source = "
        cbuffer Swapped { [[vk::offset(16)]] float late; [[vk::offset(0)]] float early; };
        DepthTexture2D depths;
        DepthTexture2DMS samples;
        [shader(\"fragment\")] float main(int2 at) : SV_Target {
            return late + early + depths.Load(int3(at, 0)) + samples.Load(at, 0);
        }";
    if installed(&["glslang"]) {
        let scratch = Scratch::new();
        scratch.write("shader.frag", compile_text(source, &["-target", "glsl", "-profile", "opengl_450"]));
        scratch.run("glslang", &["shader.frag"]).success();
    }
}

#[test]
fn an_array_is_no_vertex_input_on_gles() {
    let source = "[shader(\"vertex\")] float4 main(float4 corners[2]) : SV_Position { return corners[1]; }";
    assert!(compile_error(source, &["-target", "glsl", "-profile", "gles_300"]).contains("an array as a vertex input"));
}
