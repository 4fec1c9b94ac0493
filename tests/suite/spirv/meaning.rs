//! What the source says of memory, lanes, samples and outputs is not lost on the way.

use super::modules::{JUDGES, compute, disassembled, fragment, operands};
use crate::support::{Scratch, check_each, compile_error, compile_text, glslang, installed, spirv_dis};

/// The module from the SPIR-V target, and the one that glslang makes of the GLSL.
fn both_ways(source: &str, stage: &str) -> [String; 2] {
    let glsl = compile_text(source, &["-target", "glsl"]);
    [disassembled(source, &[]), spirv_dis(&glslang(&glsl, stage))]
}

fn has_judges() -> bool {
    installed(JUDGES) && installed(&["glslang"])
}

#[test]
fn a_wait_through_a_pointer_reads_anew_wherever_it_is_declared_so() {
    if !has_judges() {
        return;
    }
    let mailbox = "struct Box { globallycoherent uint ready; uint letter; }; uniform Box* box;";
    let cases = [
        (mailbox, "while (box.ready == 0) {}"),
        (mailbox, "uint* p = &box.ready; while (*p == 0) {}"),
        (mailbox, "for (;;) { Box copy = *box; if (copy.ready != 0) break; }"),
        ("uniform volatile uint* flag;", "while (flag[i] == 0) {}"),
        ("uniform uint* flag;", "while (loadCoherent<4, MemoryScope.Device>(flag) == 0) {}"),
        ("", "while (loadCoherent<4, MemoryScope.Device>(&b[1]) == 0) {}"),
        ("struct Held { volatile uint* flag; }; StructuredBuffer<Held> held;", "while (*held[0].flag == 0) {}"),
        ("uniform uint* flag; void wait(volatile uint* p) { while (*p == 0) {} }", "wait(flag);"),
        ("uniform uint64_t address;", "volatile uint* p = (uint*)address; while (*p == 0) {}"),
        ("struct Cell { volatile uint flag; }; RWStructuredBuffer<Cell> cells;", "while (cells[0].flag == 0) {}"),
    ];
    let check = |&(declarations, body): &(&str, &str)| {
        for text in both_ways(&compute(declarations, &format!("{body} b[0] = 1;")), "comp") {
            assert!(text.contains("OpLoopMerge") && text.contains("Volatile"), "{text}");
        }
    };
    check_each(&cases, |case| case.1.to_owned(), check);
    assert!(!disassembled(&compute("uniform uint* p;", "b[0] = *p;"), &[]).contains("Volatile"));
}

#[test]
fn memory_qualifiers_are_passed_on_and_kept_to() {
    let declarations = "readonly RWTexture2D<uint> from; writeonly RWTexture2D<uint> to;
        restrict RWStructuredBuffer<uint> own;";
    if has_judges() {
        for text in both_ways(&compute(declarations, "to[int2(i)] = from[int2(i)]; own[0] = 1;"), "comp") {
            assert!(["%from NonWritable", "%to NonReadable", " Restrict"].iter().all(|it| text.contains(it)), "{text}");
        }
    }
    let refusal = |body| compile_error(&compute(declarations, body), &["-target", "spirv"]);
    assert!(refusal("from[int2(i)] = 1;").contains("`from` is `readonly`"));
    assert!(refusal("b[0] = to[int2(i)];").contains("`to` is `writeonly`"));
}

#[test]
fn discard_keeps_a_lane_only_where_its_neighbours_need_it() {
    if installed(JUDGES) {
        let demotes = |body| disassembled(&fragment("", body), &[]).contains("OpDemoteToHelperInvocation");
        assert!(demotes("if (uv.x < 0) discard; return ddx(uv.y);"));
        assert!(demotes("float s = 0; for (int i = 0; i < uv.y; i++) { s = ddx(s + uv.x); clip(s); } return s;"));
        assert!(!demotes("float slope = ddx(uv.y); if (slope < 0) discard; return slope;"));
    }
}

#[test]
fn a_declared_sample_rate_holds_though_nothing_reads_the_input() {
    if has_judges() {
        for input in ["sample float4 at : SV_Position", "sample float a : A", "uint index : SV_SampleIndex"] {
            let source = format!("[shader(\"fragment\")] float4 main({input}) : SV_Target {{ return 1; }}");
            assert!(both_ways(&source, "frag").iter().all(|text| text.contains("BuiltIn SampleId")), "{input}");
        }
    }
}

#[test]
fn render_targets_go_by_their_numbers() {
    if !installed(JUDGES) {
        return;
    }
    let types = "struct Pair { float4 a; float4 b; }; struct Mixed { float4 a : SV_Target2; float4 b : SV_Target0; };
        struct Nest { float4 c : SV_Target1; Mixed m; };
        struct Twice { float4 a : SV_Target1; float4 b : SV_Target1; };";
    let cases: [(&str, &[&str]); 6] = [
        ("out float4 o : SV_Target3", &["%o Location 3"]),
        ("out float4 o[2] : SV_Target1", &["%o Location 1"]),
        ("out Pair o : SV_Target2", &["%o_a Location 2", "%o_b Location 3"]),
        ("out Nest o", &["%o_c Location 1", "%o_m_a Location 2", "%o_m_b Location 0"]),
        ("out Twice o", &["%o_a Location 1", "%o_b Location 0"]),
        ("[vk::location(5)] out float4 o : SV_Target1", &["%o Location 5"]),
    ];
    for (output, expected) in cases {
        let text = disassembled(&format!("{types} [shader(\"fragment\")] void main({output}) {{ o = {{}}; }}"), &[]);
        assert_eq!(operands(&text, "OpDecorate"), expected);
    }
}

#[test]
fn a_scalar_fills_every_channel_of_a_texel() {
    if installed(JUDGES) {
        let text = disassembled(&compute("[format(\"rgba8\")] RWTexture2D<float> t;", "t[int2(0)] = i;"), &[]);
        let texel = operands(&text, "OpCompositeConstruct")[0].split(' ').skip(1).collect::<Vec<_>>();
        assert_eq!(texel, [texel[0]; 4]);
    }
}

#[test]
fn whole_vectors_move_only_where_the_offset_is_sure_to_be_aligned() {
    if installed(JUDGES) {
        let loads = |call| {
            let source = compute("ByteAddressBuffer bytes;", &format!("b[0] = dot(bytes.{call}, uint4(i));"));
            let text = disassembled(&source, &[]);
            (
                operands(&text, "OpLoad").iter().filter(|it| it.starts_with("%v4uint")).count(),
                text.contains("BitwiseAnd"),
            )
        };
        assert_eq!(loads("Load4(32 * i + 16)"), (1, false));
        assert_eq!(loads("LoadAligned<uint4>(16 * i + 4)"), (0, false));
        assert_eq!(loads("Load4Aligned(i)"), (0, false));
    }
}

#[test]
fn stages_share_one_payload_and_leave_group_memory_to_those_that_use_it() {
    if !installed(JUDGES) {
        return;
    }
    let source = r#"struct Batch { float depth; }; struct Vertex { float4 position : SV_Position; };
        groupshared Batch batch; RWStructuredBuffer<float> b;
        [shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("point")]
        void draw(in payload Batch given, out vertices Vertex v[1], out indices uint p[1])
        { v[0].position = given.depth; }
        [shader("amplification")] [numthreads(1, 1, 1)]
        void cull() { batch.depth = 1; DispatchMesh(1, 1, 1, batch); }"#;
    let sum = "[shader(\"compute\")] [numthreads(2, 1, 1)] void sum() { b[0] = batch.depth++; }";
    for (source, shared) in [(source.to_owned(), 0), (format!("{source} {sum}"), 1)] {
        let text = disassembled(&source, &[]);
        let count = |class| operands(&text, "OpVariable").iter().filter(|it| it.ends_with(class)).count();
        assert_eq!((count(" TaskPayloadWorkgroupEXT"), count(" Workgroup")), (1, shared), "{text}");
    }
    let stray = source.replace("cull()", "cull(out payload Batch made)");
    for target in ["spirv", "hlsl"] {
        assert!(compile_error(&stray, &["-target", target]).contains("takes no `payload` parameter"));
    }
}

#[test]
fn a_binding_that_slangc_ignores_is_warned_of() {
    let scratch = Scratch::new();
    let cases = [
        compute("struct Maps { [vk::binding(5)] Texture2D t; }; Maps maps;", ""),
        compute("struct Maps { Texture2D t : register(t5); }; ParameterBlock<Maps> maps;", ""),
        "[numthreads(1, 1, 1)] void main(uniform Texture2D t : register(t5)) {}".into(),
    ];
    for source in cases {
        scratch.write("a.slang", &source);
        assert!(scratch.argotc(&["a.slang", "-o", "a.spv"]).success().stderr.contains("39071"), "{source}");
    }
}

#[test]
fn buffers_of_nothing_are_valid() {
    if !installed(JUDGES) {
        return;
    }
    let cases = [
        ("RWStructuredBuffer<Nothing> e;", "uint n, s; e.GetDimensions(n, s); b[0] = n + s; e[1] = e[0];"),
        ("StructuredBuffer<Nothing> e[2];", "uint n, s; e[i].GetDimensions(n, s); b[0] = n + s;"),
        ("AppendStructuredBuffer<Nothing> e;", "e.Append({}); uint n, s; e.GetDimensions(n, s); b[0] = n;"),
        ("ConstantBuffer<Nothing> e; RWByteAddressBuffer r;", "Nothing n = e; r.Store(0, n); n = r.Load<Nothing>(4);"),
        ("uniform Nothing* p;", "p[i] = *p; b[0] = uint(uint64_t(p + i));"),
    ];
    let check = |&(declared, body): &(&str, &str)| {
        _ = disassembled(&compute(&format!("struct Nothing {{}}; {declared}"), body), &[])
    };
    check_each(&cases, |case| case.0.to_owned(), check);
}

#[test]
fn what_spirv_val_would_refuse_is_an_error() {
    let cases = [
        (compute("[format(\"rgba8ui\")] RWTexture2D<uint> t;", "InterlockedAdd(t[int2(0)], 1);"), "one channel"),
        (
            "[shader(\"vertex\")] float4 main([vk::builtin(\"FragCoord\")] float4 q) : SV_Position { return q; }"
                .into(),
            "a vertex shader has no such built-in input",
        ),
        (
            "[shader(\"amplification\")] [numthreads(1, 1, 1)]
            void main(uint i : SV_GroupID) { for (int k = 0; k < i; DispatchMesh(1, 1, 1, k)) k++; }"
                .into(),
            "in a loop's step",
        ),
    ];
    for (source, expected) in cases {
        assert!(compile_error(&source, &["-target", "spirv"]).contains(expected), "{source}");
    }
}
