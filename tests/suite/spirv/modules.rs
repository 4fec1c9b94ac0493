//! What a module declares: its version, capabilities, formats and entry points; and its listing.

use crate::support::{Scratch, check_each, compile, compile_error, compile_text, files_under, installed};
use crate::support::{compile_file, spirv_dis, spirv_val};

pub const JUDGES: &[&str] = &["spirv-val", "spirv-dis", "spirv-as"];

/// A valid module, as spirv-dis shows it.
#[track_caller]
pub fn disassembled(source: &str, flags: &[&str]) -> String {
    let module = compile(source, &[&["-target", "spirv"], flags].concat());
    spirv_val(&module, &[]);
    spirv_dis(&module)
}

/// The operands of each `op`, sorted.
pub fn operands<'t>(text: &'t str, op: &str) -> Vec<&'t str> {
    let mut found: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(&format!(" {op} "))?.1)).collect();
    found.sort_unstable();
    found
}

pub fn compute(declarations: &str, body: &str) -> String {
    format!(
        "RWStructuredBuffer<uint> b; {declarations}\n[numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {{ {body} }}"
    )
}

pub fn fragment(declarations: &str, body: &str) -> String {
    format!("{declarations}\n[shader(\"fragment\")] float4 main(float2 uv : UV) : SV_Target {{ {body} }}")
}

#[test]
fn declares_only_what_it_uses() {
    if !installed(JUDGES) {
        return;
    }
    let textures = "Texture2D t[]; SamplerState s;";
    let non_uniform = "return t[NonUniformResourceIndex(int(uv.x))].Sample(s, uv);";
    let indexing = "RuntimeDescriptorArray SampledImageArrayNonUniformIndexing ShaderNonUniform";
    let cases = [
        (compute("RWStructuredBuffer<double> unused;", "b[i] = f32tof16(float(i));"), "1_5", "", ""),
        (compute("", "b[i] = WaveActiveSum(i);"), "1_3", "GroupNonUniform GroupNonUniformArithmetic", ""),
        (compute("RWStructuredBuffer<uint8_t> n;", "n[i] = 1;"), "1_5", "Int8 StorageBuffer8BitAccess", ""),
        (
            compute("RWStructuredBuffer<uint8_t> n;", "n[i] = 1;"),
            "1_4",
            "Int8 StorageBuffer8BitAccess",
            "KHR_8bit_storage",
        ),
        (compute("uniform half h;", "b[i] = uint(h);"), "1_5", "Float16 UniformAndStorageBuffer16BitAccess", ""),
        (compute("uniform uint* p;", "b[i] = p[i];"), "1_5", "PhysicalStorageBufferAddresses", ""),
        (compute("RWTexture2D<float4> t;", "t[i] = 1;"), "1_5", "StorageImageWriteWithoutFormat", ""),
        (fragment(textures, non_uniform), "1_5", indexing, ""),
        (fragment(textures, non_uniform), "1_3", indexing, "EXT_descriptor_indexing"),
        (fragment("", "clip(uv.x); return 1;"), "1_5", "", ""),
        (fragment("", "clip(uv.x); return 1;"), "1_6", "DemoteToHelperInvocation", ""),
    ];
    let check = |(source, version, capabilities, extensions): &(String, &str, &str, &str)| {
        let text = disassembled(source, &["-profile", &format!("spirv_{version}")]);
        assert!(text.contains(&format!("; Version: {}", version.replace('_', "."))));
        let declared: Vec<_> = operands(&text, "OpCapability").into_iter().filter(|name| *name != "Shader").collect();
        assert_eq!(declared.join(" "), *capabilities);
        assert_eq!(operands(&text, "OpExtension").join(" ").replace("\"SPV_", "").replace('"', ""), *extensions);
    };
    check_each(&cases, |case| format!("{} for {}", case.0, case.1), check);
}

#[test]
fn raises_the_version_that_a_stage_needs() {
    if installed(JUDGES) {
        assert!(disassembled(&compute("", ""), &["-profile", "spirv_1_0"]).contains("; Version: 1.0"));
        let rays = "[shader(\"raygeneration\")] void main() {}";
        assert!(disassembled(rays, &["-profile", "spirv_1_3"]).contains("; Version: 1.4"));
    }
}

#[test]
fn infers_image_formats() {
    if !installed(JUDGES) {
        return;
    }
    let cases = [
        ("RWTexture2D<float4>", "Unknown"),
        ("RWTexture2D<half2>", "Rg16f"),
        ("RWTexture2D<unorm float4>", "Rgba8"),
        ("RWTexture2D<snorm float>", "R8Snorm"),
        ("RWTexture2D<uint>", "R32ui"),
        ("RWTexture2D<int3>", "Unknown"),
        ("[vk::image_format(\"rgba16snorm\")] RWTexture2D<float4>", "Rgba16Snorm"),
        ("[vk::image_format(\"rgb10a2ui\")] RWTexture2D<uint4>", "Rgb10a2ui"),
        ("RWTexture2D<int16_t2>", "Rg16i"),
        ("[format(\"bgra8\")] RWTexture2D<half4>", "Unknown"),
        ("[format(\"r11f_g11f_b10f\")] RWTexture2D<float3>", "R11fG11fB10f"),
    ];
    let check = |(ty, format): &(&str, &str)| {
        let text = disassembled(&compute(&format!("{ty} t;"), "t[uint2(i, 0)] = t[uint2(0, i)];"), &[]);
        assert_eq!(operands(&text, "OpTypeImage")[0].rsplit(' ').next(), Some(*format));
    };
    check_each(&cases, |case| case.0.to_owned(), check);
}

#[test]
fn marks_the_whole_way_from_a_non_uniform_index() {
    if installed(JUDGES) {
        let body = "return t[NonUniformResourceIndex(uint(uv.x)) + 1].Sample(s, uv) + t[0].Sample(s, uv);";
        let text = disassembled(&fragment("Texture2D t[4]; SamplerState s;", body), &[]);
        let marked = operands(&text, "OpDecorate").into_iter().filter_map(|line| line.strip_suffix(" NonUniform"));
        let op = |id: &str| text.split_once(&format!("{id} = ")).unwrap().1.split(' ').next().unwrap();
        let mut ops: Vec<_> = marked.map(op).collect();
        ops.sort_unstable();
        assert_eq!(ops, ["OpAccessChain", "OpCopyObject", "OpLoad", "OpSampledImage"]);
    }
}

#[test]
fn entry_points_share_a_module_and_sample_by_their_stage() {
    if installed(JUDGES) {
        let source = "Sampler2D t; [noinline] float4 look(float2 uv) { return t.Sample(uv); }
            [shader(\"vertex\")] float4 first(float2 uv : UV) : SV_Position { return look(uv); }
            [shader(\"fragment\")] float4 second(float2 uv : UV) : SV_Target { return look(uv); }";
        for version in ["spirv_1_3", "spirv_1_6"] {
            let text = disassembled(source, &["-profile", version]);
            assert!(
                text.contains("OpEntryPoint Vertex %first \"first\"") && text.contains("Fragment %second \"second\"")
            );
            assert_eq!(operands(&text, "OpImageSampleExplicitLod").len(), 1);
            assert_eq!(operands(&text, "OpImageSampleImplicitLod").len(), 1);
        }
    }
}

#[test]
fn specialises_group_sizes_and_array_lengths() {
    if installed(JUDGES) {
        let source = "[vk::constant_id(7)] const int width = 4; [vk::constant_id(8)] const float scale = 0.5;
            static const uint count = width > 2 ? width * 2 + 1 : 3;
            static const float doubled = scale * 2;
            groupshared float row[count];
            RWStructuredBuffer<float> b;
            [numthreads(width, 1, 1)] void main(uint i : SV_GroupIndex) { row[i] = doubled; b[i] = row[WorkgroupSize().x]; }";
        let text = disassembled(source, &[]);
        assert!(
            text.contains("LocalSizeId %width") && text.contains("%width SpecId 7") && text.contains("%scale SpecId 8")
        );
        assert!(text.contains("OpSpecConstantOp %int IMul %width"), "{text}");
    }
}

#[test]
fn gives_lines_only_when_asked() {
    if installed(JUDGES) {
        let source = compute("", "\n\nb[i] = i * i;\n");
        assert!(operands(&disassembled(&source, &["-g1"]), "OpLine").iter().any(|line| line.contains(" 4 ")));
        assert!(!disassembled(&source, &[]).contains("OpLine"));
    }
}

#[test]
fn users_spell_their_own_instructions() {
    if installed(JUDGES) {
        let spelled = |spelling| {
            compute(&format!("__target_intrinsic(spirv, \"{spelling}\") uint f(uint x, uint y);"), "b[i] = f(i, b[0]);")
        };
        let text = disassembled(&spelled("OpBitFieldUExtract $1 $0 const(3)"), &[]);
        assert!(operands(&text, "OpBitFieldUExtract")[0].ends_with("%uint_3"));
        assert!(disassembled(&spelled("130"), &[]).contains(" OpISub "));
        assert!(disassembled(&spelled("GLSL.std.450:38"), &[]).contains(" UMin "));
        assert!(disassembled(&spelled("OpExtInst resultType resultId glsl450 SMin _1 _0"), &[]).contains(" SMin "));
        assert!(disassembled(&spelled("UMax"), &[]).contains(" UMax "));
        assert!(compile_error(&spelled("OpNonsense"), &["-target", "spirv"]).contains("no instruction `OpNonsense`"));
        assert!(compile_error(&spelled("OpIAdd $0 $2"), &["-target", "spirv"]).contains("no argument `$2`"));
    }
}

#[test]
fn refuses_what_vulkan_cannot_do() {
    let cases = [
        (fragment("Sampler2D t;", "return t.Sample(uv, int2(uv));"), "offset of a sample must be a constant"),
        (compute("Sampler2D t;", "b[i] = uint(t.Sample(0).x);").replace("(4,", "(1,"), "use `SampleLevel`"),
        (fragment("", "return 0;").replace("float2 uv", "bool2 uv"), "no vector of bools"),
        (
            "[shader(\"intersection\")] void main() { ReportHit(1, 0, 1.5); ReportHit(1, 0, float2(1)); }".into(),
            "the same type of attributes",
        ),
        (compute("[vk::shader_record] ConstantBuffer<uint> r;", "b[i] = r;"), "has no shader record"),
        (compute("struct S { [vk::offset(2)] uint a; }; ConstantBuffer<S> s;", "b[i] = s.a;"), "`a` is misaligned"),
        (
            compute("cbuffer C { uint4 a; uint c : packoffset(c0.y); uint d : packoffset(c0.y); }", "b[i] = c;"),
            "`d` overlaps",
        ),
        (compute("static uint mine;", "InterlockedAdd(mine, 1); b[i] = mine;"), "an atomic operation needs"),
        (compute("", "b[i] = uint(ddx(float(i)));").replace("(4,", "(3,"), "multiple of 4"),
        (
            fragment("groupshared float g;", "g = uv.x; return g;").replace("return g", "AllMemoryBarrier(); return g"),
            "groupshared",
        ),
    ];
    let check = |(source, message): &(String, &str)| {
        let error = compile_error(source, &["-target", "spirv"]);
        assert!(error.contains(message) && error.contains("shader.slang:"), "{error}");
    };
    check_each(&cases, |case| case.0.clone(), check);
}

#[test]
fn stays_within_the_universal_limits() {
    if !installed(JUDGES) {
        return;
    }
    let list = |count: u32, item: &dyn Fn(u32) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
    let table = format!("static const uint table[] = {{ {} }};", list(66_000, &|index| (index / 4096).to_string()));
    let text = disassembled(&compute(&table, "b[i] = table[b[i]];"), &[]);
    let chunks = operands(&text, "OpConstantComposite %_arr_uint_uint_4096");
    assert!(chunks.len() == 17 && chunks.iter().any(|chunk| chunk.starts_with("%uint_16 ")));
    assert!(
        operands(&text, "OpUDiv")[0].ends_with("%uint_4096") && operands(&text, "OpUMod")[0].ends_with("%uint_4096")
    );

    let wide = format!("[noinline] uint f({}) {{ return a0 - a299; }}", list(300, &|index| format!("uint a{index}")));
    let call = format!("b[i] = f({});", list(300, &|index| format!("b[{index}]")));
    assert!(!disassembled(&compute(&wide, &call), &[]).contains("OpFunctionCall"));
}

#[test]
fn lays_out_what_pointers_reach() {
    let declarations =
        "struct Node { Node* next; Node* children[2]; row_major float2x3 rows; float3x3 columns; bool flag; };
        uniform Node* root; uniform float4x4* matrices; static Node* last = nullptr;
        [noinline] void add(inout float3 sum, Node* node) { sum += node->columns[1]; last = node; }";
    let body = "Node copy = *root;
        for (Node* node = root; node != nullptr; node = node->next) add(copy.columns[i], node->children[i]);
        Node empty = {}; *last = i > 2 ? copy : empty; matrices[1] = matrices[i]; root->rows[1].y = matrices[i][i][2];";
    if installed(JUDGES) {
        for version in ["spirv_1_3", "spirv_1_5"] {
            let module = compile(&compute(declarations, body), &["-target", "spirv", "-profile", version]);
            spirv_val(&module, &["--scalar-block-layout"]);
            let text = spirv_dis(&module);
            assert!(text.contains("OpTypeForwardPointer") && text.contains(" 4 Offset 84"), "{text}");
        }
    }
}

/// spirv-as numbers ids anew, so both modules are compared with theirs in order of appearance.
fn assert_assembles_back(module: &[u8], listing: &[u8]) {
    let scratch = Scratch::new();
    scratch.write("ours.spvasm", listing);
    scratch.write("binary.spv", module);
    scratch.run("spirv-dis", &["--raw-id", "binary.spv", "-o", "theirs.spvasm"]).success();
    for name in ["ours", "theirs"] {
        scratch.run("spirv-as", &[&format!("{name}.spvasm"), "-o", name]).success();
    }
    assert!(scratch.read("ours") == scratch.read("theirs"), "{}", String::from_utf8_lossy(listing));
}

#[test]
fn listings_assemble_back() {
    if !installed(JUDGES) {
        return;
    }
    let source = compute(
        "RWStructuredBuffer<half> h; RWStructuredBuffer<double> d; RWStructuredBuffer<int16_t> s;",
        r#"h[0] = 0.1h; h[1] = asfloat16(uint16_t(0xfe01)); h[2] = asfloat16(uint16_t(1)); d[0] = 1e300l; d[1] = -0.0l;
        d[2] = d[3] * asdouble(0, 0x7ff00000); s[0] = -3; b[0] = asuint(asfloat(b[1]) * asfloat(0xff800000) + 1e-40);
        switch (int64_t(b[2])) { case -5000000000ll: printf("{{ a }} \"b\" \\ é\n%d", i); break; default: abort("%d", i); }"#,
    );
    let source = format!("[vk::constant_id(0)] const int width = 4; {}", source.replace("(4,", "(width,"));
    let listing = compile_text(&source, &["-target", "spirv-asm", "-g1"]);
    assert!(listing.contains("%b = OpVariable %ptr_StorageBuffer_b_block"), "{listing}");
    assert_assembles_back(&compile(&source, &["-target", "spirv", "-g1"]), listing.as_bytes());

    let mut samples = files_under("shaders", "slang");
    samples.retain(|path| std::fs::read_to_string(path).unwrap().contains("[shader("));
    assert!(samples.len() >= 5);
    check_each(
        &samples,
        |path| path.display().to_string(),
        |path| {
            assert_assembles_back(
                &compile_file(path, &["-target", "spirv"]),
                &compile_file(path, &["-target", "spirv-asm"]),
            );
        },
    );
}

#[test]
fn refuses_an_image_format_that_cannot_hold_the_texel() {
    let cases = [("rgba8ui", "float4"), ("r32f", "uint"), ("r32i", "uint"), ("r32ui", "uint64_t"), ("r64i", "int")];
    for (format, texel) in cases {
        let source = compute(&format!("[format(\"{format}\")] RWTexture2D<{texel}> t;"), "t[uint2(i, 0)] = 1;");
        for target in ["spirv", "glsl"] {
            let message = compile_error(&source, &["-target", target]);
            assert!(message.contains(&format!("`{format}` does not hold this texel type")), "{message}");
        }
    }
}
