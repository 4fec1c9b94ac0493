//! How single constructs come out in GLSL and HLSL.

use crate::execution::sample::Sample;
use crate::support::{
    compile_error, compile_text, glslang, installed, read_hlsl_back, repository, spirv_dis, spirv_val,
};

const POINTERS: &str = "
    struct Node { float weight; float3 position; Node* next; };
    struct Tally { uint count; uint entries[]; };
    [[vk::push_constant]] ConstantBuffer<Node> root;
    uniform Tally* tally;
    void add(float* to, float amount) { *to += amount; }
    [numthreads(1, 1, 1)] void main(uint index : SV_GroupIndex)
    {
        for (Node* node = root.next + index; node != nullptr; node = node->next)
            add(&node->position.y, node[-1].weight);
        InterlockedAdd(tally->entries[index], tally->count);
    }";

#[test]
fn pointers_are_buffer_references_in_glsl() {
    let text = compile_text(POINTERS, &["-target", "glsl", "-entry", "main", "-stage", "compute"]);
    assert!(text.contains("layout(buffer_reference) buffer NodePointer;") && text.contains("* 24ul"), "{text}");
    if installed(&["glslang", "spirv-val"]) {
        spirv_val(&glslang(&text, "comp"), &["--scalar-block-layout"]);
    }
}

#[test]
fn pointers_are_an_error_in_hlsl() {
    let error = compile_error(POINTERS, &["-target", "hlsl", "-entry", "main", "-stage", "compute"]);
    assert!(error.contains("HLSL has no pointers") && error.contains("shader.slang:"), "{error}");
}

/// slangc would read each of these back, and DXC would not.
#[test]
fn hlsl_needs_none_of_slangs_leniency() {
    let source = "
        struct Input { float2 uv; float3x3 frame; float4 tint; };
        struct Pair { float2 a; float2 b; };
        float2[2] both(Pair pair) { return { pair.a, pair.b }; }
        float4 main(Input input)
        {
            Pair pair = select(input.uv.x > 0, Pair(input.uv, input.tint.xy), Pair(input.tint.zw, input.uv));
            bool2 inside = pair.a > 0 && pair.b < 1;
            return float4(inside ? both(pair)[0] : input.frame[0].xy, 1 << int(input.uv.y), 0);
        }";
    let text = compile_text(source, &["-target", "hlsl", "-entry", "main", "-stage", "fragment"]);
    let wanted = [
        "uv : LOCATION0",
        "tint : LOCATION4",
        ") : SV_Target0",
        "typedef float2",
        "and(",
        "select(inside",
        "int(1) <<",
    ];
    for expected in wanted {
        assert!(text.contains(expected), "no {expected} in\n{text}");
    }
    assert!(!text.contains(['?', '&']) && !text.contains("Pair("), "{text}");
}

#[test]
fn discard_demotes_only_where_a_neighbour_can_tell() {
    let glsl = |body: &str| {
        let source = format!("float main(float x) : SV_Target {{ {body} }}");
        compile_text(&source, &["-target", "glsl", "-entry", "main", "-stage", "fragment"])
    };
    let before = glsl("float slope = ddx(x); if (x < 0) discard; return slope;");
    assert!(before.contains("discard;") && !before.contains("#extension"), "{before}");
    assert!(glsl("if (x < 0) discard; return ddx(x);").contains("demote;"));
}

#[test]
fn a_wave_operation_is_not_folded_where_lanes_would_skip_it() {
    let source = "
        RWStructuredBuffer<int> values;
        [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { values[i] = select(i > 2, WaveActiveSum(values[i]), 0); }";
    let text = compile_text(source, &["-target", "hlsl", "-entry", "main", "-stage", "compute"]);
    assert!(text.contains("= WaveActiveSum(values[i]);"), "{text}");
}

#[test]
fn a_specialisation_constant_sizes_arrays_and_groups_in_glsl_only() {
    let source = "
        [[vk::constant_id(3)]] const int Count = 4;
        groupshared float scratch[Count * 2];
        [shader(\"compute\")] [numthreads(Count, 1, 1)] void main(uint index : SV_GroupIndex) { scratch[index] = 1; }";
    let text = compile_text(source, &["-target", "glsl"]);
    assert!(text.contains("local_size_x_id = 3") && text.contains(" = Count * 2;"), "{text}");
    if installed(&["glslang"]) {
        glslang(&text, "comp");
    }
    assert!(compile_error(source, &["-target", "hlsl"]).contains("depends on a specialisation constant"));
}

#[test]
fn hlsl_passes_ray_data_only_in_structs_that_hold_something() {
    let text = Sample::read(repository("tests/suite/text/accepted/plain_payloads.slang")).text(&["-target", "hlsl"]);
    for expected in ["void hit(inout RayData color, RayData_1 place)", "RayData data;", "CallShader(0u, data_1);"] {
        assert!(text.contains(expected), "no {expected} in\n{text}");
    }
    let text = compile_text("struct Empty {}; [shader(\"miss\")] void miss(inout Empty none) {}", &["-target", "hlsl"]);
    assert!(text.contains("uint unused;") && text.contains("void miss(inout RayData"), "{text}");
}

#[test]
fn a_point_size_suits_both_dxc_and_slangc() {
    let source =
        "[shader(\"vertex\")] float4 main(out float size : SV_POINTSIZE) : SV_Position { size = 2; return 0; }";
    let text = compile_text(source, &["-target", "hlsl"]);
    assert!(text.starts_with("#ifndef __SLANG_COMPILER__\n#define SV_PointSize PSIZE\n#endif\n"), "{text}");
    assert!(text.contains("[[vk::builtin(\"PointSize\")]] out float size : SV_PointSize"), "{text}");
    if installed(&["slangc", "spirv-dis"]) {
        assert!(
            spirv_dis(&read_hlsl_back(&text, &["-entry", "main", "-stage", "vertex"])).contains("BuiltIn PointSize")
        );
    }
}

/// What glslang makes of the GLSL for a shader whose one entry point is marked, as a listing.
fn through_glslang(source: &str, stage: &str) -> Option<String> {
    installed(&["glslang", "spirv-dis"])
        .then(|| spirv_dis(&glslang(&compile_text(source, &["-target", "glsl"]), stage)))
}

#[test]
fn a_nested_offset_is_kept_by_padding_in_glsl() {
    let source = "
        struct Inner { float first; [[vk::offset(280)]] float2 far; };
        cbuffer Outer { Inner inner; };
        [shader(\"fragment\")] float2 main() : SV_Target { return inner.far; }";
    let Some(listing) = through_glslang(source, "frag") else { return };
    let far = listing.lines().find_map(|line| line.trim().strip_prefix("OpMemberName ")?.strip_suffix(" \"far\""));
    assert!(listing.contains(&format!("OpMemberDecorate {} Offset 280", far.unwrap())), "{listing}");
}

#[test]
fn glsl_takes_a_pointer_to_an_empty_struct() {
    let source = "struct Empty {}; uniform Empty* place; [numthreads(1, 1, 1)] void main() { *(int*)place = 1; }";
    assert!(through_glslang(source, "comp").is_none_or(|listing| listing.contains("OpStore")));
}

#[test]
fn an_interlock_moves_into_main_in_glsl() {
    let source = |call: &str| {
        format!(
            "RWStructuredBuffer<float> sums;
            void add(float x) {{ beginInvocationInterlock(); sums[0] += x; endInvocationInterlock(); }}
            [shader(\"fragment\")] void main(float x) {{ {call} }}"
        )
    };
    let listing = through_glslang(&source("add(x);"), "frag");
    assert!(listing.is_none_or(|listing| listing.contains("OpBeginInvocationInterlockEXT")));
    for call in ["if (x > 0) add(x);", "if (x > 0) return; add(x);"] {
        assert!(compile_error(&source(call), &["-target", "glsl"]).contains("an interlock cannot begin or end in"));
    }
}

#[test]
fn a_non_uniform_mark_keeps_its_type_in_glsl() {
    let source = "RWStructuredBuffer<int> values;
        [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { values[0] = NonUniformResourceIndex(int(i - 8)) / 2; }";
    assert!(through_glslang(source, "comp").is_none_or(|listing| listing.contains("OpSDiv")));
}

#[test]
fn a_scene_from_an_address_is_made_where_glsl_uses_it() {
    let source = "uniform uint64_t address; RWStructuredBuffer<uint> found;
        [numthreads(1, 1, 1)] void main() {
            RayQuery<0> query;
            query.TraceRayInline(RaytracingAccelerationStructure(address), 0, 1, {});
            found[0] = query.Proceed();
        }";
    assert!(
        through_glslang(source, "comp").is_none_or(|listing| listing.contains("OpConvertUToAccelerationStructure"))
    );
}

#[test]
fn glsl_groups_threads_for_derivatives_as_their_number_allows() {
    let source = |size| {
        format!(
            "RWStructuredBuffer<float> b; [numthreads({size})] void main(uint i : SV_GroupIndex) {{ b[i] = ddx(b[i]); }}"
        )
    };
    for (size, mode) in [("2, 2, 1", "Quads"), ("4, 1, 1", "Linear")] {
        let Some(listing) = through_glslang(&source(size), "comp") else { return };
        assert!(listing.contains(&format!("DerivativeGroup{mode}")), "{listing}");
    }
    assert!(compile_error(&source("3, 1, 1"), &["-target", "glsl"]).contains("a multiple of 4"));
}

#[test]
fn glsl_takes_a_length_from_a_short_specialisation_constant() {
    let source = "[SpecializationConstant] const uint16_t Count = 3; groupshared int scratch[int(Count)];
        [numthreads(1, 1, 1)] void main() { scratch[0] = 1; }";
    assert!(through_glslang(source, "comp").is_none_or(|listing| listing.contains("OpSpecConstant %ushort 3")));
}

#[test]
fn a_static_is_initialised_after_the_global_inputs() {
    let source = r#"in float4 given; static float4 twice = given * 2; out float4 color;
        [shader("fragment")] void main() { color = twice; }"#;
    let text = compile_text(source, &["-target", "glsl"]);
    assert!(text.contains("given = given_1;\n    twice = given * 2.0;"), "{text}");
}

#[test]
fn two_fields_of_a_payload_are_written_before_the_shader_ends() {
    let source = r#"struct Payload { int a; int b; }
        void finish(inout int a, inout int b) { a = 1; b = 2; AcceptHitAndEndSearch(); }
        [shader("anyhit")] void main(inout Payload payload) { finish(payload.a, payload.b); }"#;
    let text = compile_text(source, &["-target", "glsl"]);
    assert!(text.contains("payload.a = 1;") && text.contains("payload.b = 2;"), "{text}");
}

#[test]
fn a_loop_that_waits_on_a_coherent_field_stays() {
    let source = "struct Flags { globallycoherent RWStructuredBuffer<int> ready; } ParameterBlock<Flags> flags;
        [numthreads(1, 1, 1)] void main() { while (flags.ready[0] == 0) {} }";
    let text = compile_text(source, &["-target", "glsl"]);
    assert!(text.contains("while"), "{text}");
}

#[test]
fn a_ray_query_in_a_static_is_not_copied() {
    let source =
        "struct Search { RayQuery<0> query; int steps; [mutating] void run() { while (query.Proceed()) steps++; } }
        static Search search; RWStructuredBuffer<int> b;
        [numthreads(1, 1, 1)] void main() { search.run(); b[0] = search.steps; }";
    let text = compile_text(source, &["-target", "hlsl"]);
    assert!(text.contains("search.query.Proceed()"), "{text}");
}

#[test]
fn an_optional_pointer_is_the_pointer_itself() {
    let source =
        "struct Link { Optional<int*> target; int weight; } RWStructuredBuffer<Link> links; uniform int* spare;
        [numthreads(1, 1, 1)] void main() {
            if (let target = links[0].target) links[0].weight = *target; else links[1].target = spare;
            links[2].target = none;
            Optional<int*> table[2] = {};
            links[3].target = table[links[3].weight];
        }";
    let Some(listing) = through_glslang(source, "comp") else { return };
    assert!(listing.contains("OpMemberDecorate %Link 1 Offset 8"), "{listing}");
}

#[test]
fn raster_ordered_resources_get_an_interlock_in_glsl() {
    let source = r#"RasterizerOrderedTexture2D<float4> from, to;
        [shader("fragment")] void main(float4 at : SV_Position) { if (at.x < 1) return; to[uint2(at.xy)] = from[uint2(at.xy)]; }"#;
    let Some(listing) = through_glslang(source, "frag") else { return };
    for expected in ["OpBeginInvocationInterlockEXT", "OpEndInvocationInterlockEXT", "%from Coherent", "%to Coherent"] {
        assert!(listing.contains(expected), "no {expected} in {listing}");
    }
}

#[test]
fn a_precise_position_is_invariant_in_glsl() {
    let source = r#"struct Vertex { precise float4 position : SV_Position; }
        [shader("vertex")] Vertex main(float4 p : P) { return { p * p + p }; }"#;
    let Some(listing) = through_glslang(source, "vert") else { return };
    assert!(listing.contains("Invariant") && listing.contains("NoContraction"), "{listing}");
}

#[test]
fn glsl_has_other_ways_to_say_what_a_stage_or_a_function_lacks() {
    let shader = |entry| {
        format!("Texture2DArray layers; Sampler2D plain; uniform int2 by; RWStructuredBuffer<float4> b; {entry}")
    };
    let cases = [
        (
            "frag",
            r#"[shader("fragment")] void main() { b[0] = layers.Load(int4(0), by); GroupMemoryBarrier(); }"#,
            "OpIAdd",
        ),
        ("vert", r#"[shader("vertex")] void main() { b[0] = plain.SampleBias(0.5, 2); }"#, "Lod %float_2"),
        (
            "task",
            r#"[shader("amplification")] [numthreads(4, 1, 1)] void main() { b[0] = ddx(b[1]); int p = 0; DispatchMesh(1, 1, 1, p); }"#,
            "DerivativeGroupLinear",
        ),
    ];
    for (stage, entry, expected) in cases {
        let Some(listing) = through_glslang(&shader(entry), stage) else { return };
        assert!(listing.contains(expected), "no {expected} in {listing}");
    }
    let moving = shader(r#"[shader("fragment")] void main() { b[0] = plain.Sample(0.5, by); }"#);
    assert!(compile_error(&moving, &["-target", "glsl"]).contains("not constant"));
}

#[test]
fn a_coherent_field_makes_its_buffer_coherent() {
    let source = "struct Slot { globallycoherent int flag; } RWStructuredBuffer<Slot> slots;
        [numthreads(1, 1, 1)] void main() { slots[0].flag = 1; }";
    for (target, word) in [("spirv-asm", "Coherent"), ("glsl", "coherent "), ("hlsl", "globallycoherent RW")] {
        let text = compile_text(source, &["-target", target]);
        assert!(text.contains(word), "{text}");
    }
}

#[test]
fn hlsl_has_the_parameters_semantics_and_bounds_that_dxc_wants() {
    let source = r#"RWStructuredBuffer<int> b;
        [shader("closesthit")] void hit() { [unroll(4)] for (int i = 0; i < b[0]; i++) b[i + 1] = i; }
        [shader("vertex")] void both(inout float4 color, float2 uv) { color.xy += uv; }"#;
    let text = compile_text(source, &["-target", "hlsl"]);
    for expected in ["hit(inout RayData payload, RayData_1 attributes)", "[unroll(4)]", "uv : LOCATION1"] {
        assert!(text.contains(expected), "no {expected} in {text}");
    }
}

#[test]
fn an_input_is_evaluated_though_its_neighbours_are_changed_or_indexed() {
    let shader = |change: &str| {
        format!(
            "struct Input {{ float2 uv; float3 color; float weights[2]; }};
            [shader(\"fragment\")] float4 main(Input input, uniform int i) : SV_Target
            {{ {change} return EvaluateAttributeAtCentroid(input.color.xy).xyxy + input.uv.x * input.weights[i]; }}"
        )
    };
    let (valid, changed) = (shader("input.uv *= 2;"), shader("if (i > 0) input.color.x = 1;"));
    let text = compile_text(&valid, &["-target", "glsl"]);
    assert!(text.contains("interpolateAtCentroid(input_color)"), "{text}");
    assert!(compile_text(&valid, &["-target", "spirv-asm"]).contains("InterpolateAtCentroid %input_color"));
    let beside = ["if (i > 0) input.uv = -input.uv;", "for (int k = 0; k < i; k++) input.uv += k;"];
    let assigned_back = "input.uv = EvaluateAttributeAtCentroid(input.uv);";
    for change in beside.into_iter().chain([assigned_back]) {
        let source = shader(change).replace("weights[i]", "weights[1]");
        assert!(compile_text(&source, &["-target", "glsl"]).contains("interpolateAtCentroid(input_color)"));
        assert!(compile_text(&source, &["-target", "spirv-asm"]).contains("InterpolateAtCentroid %input_color"));
    }
    for target in ["glsl", "spirv"] {
        let in_a_loop = shader("for (int k = 0; k < i; k++) input.color.x += 1;").replace("weights[i]", "weights[1]");
        assert!(compile_error(&in_a_loop, &["-target", target]).contains("an input of the fragment shader, unchanged"));
        assert!(compile_error(&changed, &["-target", target]).contains("an input of the fragment shader, unchanged"));
    }
}

#[test]
fn an_array_of_a_computed_length_takes_constant_indices() {
    let source = "[vk::constant_id(0)] const int degree = 3; RWStructuredBuffer<float> data;
        [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex)
        { float bands[(degree + 1) * (degree + 1)]; bands[5] = 2; data[0] = bands[i]; }";
    if installed(&["glslang", "spirv-val"]) {
        spirv_val(&glslang(&compile_text(source, &["-target", "glsl"]), "comp"), &[]);
    }
}

#[test]
fn a_wait_on_coherent_memory_stays_however_that_is_reached() {
    let declarations = "struct Gate { globallycoherent RWStructuredBuffer<uint> flag; void wait() { while (flag[0] == 0) {} } }
        ParameterBlock<Gate> gate; globallycoherent RWStructuredBuffer<uint> left, right; RWStructuredBuffer<uint> done;";
    for wait in ["gate.wait();", "while (left[0] == 0) {}", "let flag = i > 0 ? left : right; while (flag[0] == 0) {}"]
    {
        let source =
            format!("{declarations} [numthreads(1, 1, 1)] void main(uint i : SV_GroupID) {{ {wait} done[0] = 1; }}");
        assert!(compile_text(&source, &["-target", "spirv-asm"]).contains("OpLoopMerge"), "{wait}");
        assert!(compile_text(&source, &["-target", "cpp"]).contains("fence();"), "{wait}");
    }
}

#[test]
fn precise_reaches_all_that_contributes_and_nothing_else() {
    let source = "
        RWStructuredBuffer<float> data;
        float product(float a, float b) { return a * b; }
        precise float residue(float a, float b) { return product(a, b) - a; }
        [shader(\"compute\")] [numthreads(1, 1, 1)] void main()
        {
            data[0] = residue(data[1], data[2]);
            data[3] = data[4] > 0 ? data[5] * data[6] + 1 : 0;
        }";
    for (flags, variables, operations) in [(&[][..], 2, 2), (&["-fp-mode", "precise"][..], 3, 4)] {
        let [glsl, hlsl] = ["glsl", "hlsl"].map(|target| compile_text(source, &[&["-target", target], flags].concat()));
        assert_eq!(hlsl.matches("precise float").count(), variables, "{hlsl}");
        if installed(&["glslang", "spirv-dis"]) {
            assert_eq!(spirv_dis(&glslang(&glsl, "comp")).matches("NoContraction").count(), operations, "{glsl}");
        }
    }
}

#[test]
fn glsl_copies_an_array_of_a_specialised_length_by_element() {
    let source = "
        [vk::constant_id(0)] const int TAPS = 4;
        struct Window { float weights[TAPS]; float halves[TAPS * 2]; float sum; };
        RWStructuredBuffer<float> data;
        Window fill(float weights[TAPS]) { Window window = {}; window.weights = weights; return window; }
        [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex)
        {
            float given[TAPS];
            for (int tap = 0; tap < TAPS; tap++)
                given[tap] = data[tap];
            Window first = fill(given), second = first;
            second.halves[i] = 1;
            Window chosen = select(i > 1, first, second);
            data[i] = chosen.weights[i] + chosen.halves[3 - i];
        }";
    let text = compile_text(source, &["-target", "glsl", "-entry", "main", "-stage", "compute"]);
    assert!(text.contains("element < int(TAPS)"), "{text}");
    if installed(&["glslang", "spirv-val"]) {
        spirv_val(&glslang(&text, "comp"), &[]);
    }
}

#[test]
fn hlsl_evaluates_an_indexed_input_in_the_entry_point() {
    let source = "struct Input { float2 uv[2] : UV; nointerpolation int layer : LAYER; };
        float4 centred(Input input) { return EvaluateAttributeAtCentroid(input.uv[input.layer]).x; }
        [shader(\"fragment\")] float4 main(Input input) : SV_Target { return centred(input); }";
    assert!(!compile_text(source, &["-target", "hlsl"]).contains("centred("));
}

#[test]
fn a_feature_is_turned_off_by_an_array_without_elements() {
    let source = "static const int count = 0;
        Texture2D shadows[count];
        struct Corner { float4 place : SV_Position; float planes[count] : SV_ClipDistance; };
        [shader(\"vertex\")] Corner main() {
            Corner corner;
            corner.place = 1;
            for (int i = 0; i < count; i++) corner.place += shadows[i].Load(int3(0));
            return corner;
        }";
    for target in ["spirv-asm", "glsl", "hlsl", "wgsl", "metal"] {
        let text = compile_text(source, &["-target", target]).to_lowercase();
        assert!(!text.contains("shadows") && !text.contains("clip"), "{text}");
    }
}

#[test]
fn hlsl_keeps_a_choice_of_one_row_a_matrix() {
    let source = "RWStructuredBuffer<float1x3> rows;
        [numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { rows[0] = step(rows[1], i > 0 ? rows[2] : rows[3]); }";
    assert!(compile_text(source, &["-target", "hlsl"]).contains("(float1x3)(i > 0u ? "));
}
