//! What takes more than one instruction: `precise`, non-uniform indices, addresses, views and hit objects.

use super::modules::{JUDGES, compute, disassembled, fragment, operands};
use crate::support::{check_each, compile_error, compile_text, glslang, installed};

/// The instruction of each id that has `decoration`, without its result, sorted.
fn decorated<'t>(text: &'t str, decoration: &str) -> Vec<&'t str> {
    let ids = operands(text, "OpDecorate").into_iter().filter_map(|line| line.strip_suffix(decoration));
    let mut found: Vec<_> =
        ids.filter_map(|id| text.split_once(&format!(" {} = ", id.trim()))?.1.lines().next()).collect();
    found.sort_unstable();
    found
}

#[test]
fn precise_binds_just_what_contributes() {
    if !installed(JUDGES) {
        return;
    }
    // In each, the product with 3 contributes to a precise value and that with 5 does not.
    let cases = [
        ("", "precise float x = uv.x * 3; return x * 5;"),
        ("", "float early = uv.x * 3; precise float x = uv.x * 3; return x + early * 5;"),
        ("", "float y = 0; for (int i = 0; i < uv.y; i++) y = uv.x * 3; precise float x = y; return x * 5;"),
        ("", "float a[2] = { uv.x * 3, 0 }; precise float x = a[int(uv.y)]; return x * 5;"),
        ("[noinline] float f(float a) { return a * 3; }", "precise float x = f(uv.x); return x * 5;"),
        ("[noinline] void f(out float x, float a) { x = a * 3; }", "precise float x; f(x, uv.x); return x * 5;"),
        ("void f(precise out float x, float a) { x = a * 3; }", "float x; f(x, uv.x); return x * 5;"),
        ("precise float f(float a) { return a * 3; }", "return f(uv.x) * 5;"),
        ("float f(precise float a) { return a * 5; }", "return f(uv.x * 3);"),
        ("struct S { precise float p; float q; };", "S s = { uv.x * 3, uv.x * 5 }; return s.p + s.q;"),
        ("struct S { precise float p; float q; };", "S s; s.p = uv.x * 3; s.q = uv.x * 5; return s.p + s.q;"),
    ];
    let check = |&(declarations, body): &(&str, &str)| {
        let text = disassembled(&fragment(declarations, body), &[]);
        let marked = decorated(&text, "NoContraction");
        assert!(matches!(marked[..], [only] if only.ends_with("%float_3")), "{text}");
    };
    check_each(&cases, |case| case.1.to_owned(), check);
}

#[test]
fn flags_make_everything_precise_and_invert_w() {
    if installed(JUDGES) {
        let source = fragment("", "return uv.w * 3;").replace("float2 uv : UV", "float4 uv : SV_Position");
        let text = disassembled(&source, &["-fp-mode", "precise", "-fvk-use-dx-position-w"]);
        let marked = decorated(&text, "NoContraction");
        assert!(marked.len() == 2 && marked[0].starts_with("OpFDiv %float %float_1 "), "{text}");
    }
}

#[test]
fn a_non_uniform_index_stays_so_through_branches_calls_and_variables() {
    if !installed(JUDGES) {
        return;
    }
    let declarations = "Texture2D t[4]; static uint kept;
        [noinline] uint same(uint i) { return i; }
        [noinline] float4 look(uint i) { return t[i].Load(0); }
        [noinline] void keep(uint i) { kept = i; }";
    let bodies = [
        "uint j = 0; while (j < uv.y) j += i; return t[j].Load(0);",
        "return t[same(i)].Load(0);",
        "return look(i);",
        "keep(i); return t[kept].Load(0);",
    ];
    let check = |body: &&str| {
        let body =
            format!("uint i = NonUniformResourceIndex(uint(uv.x)); if (uv.y > 9) return t[uint(uv.y)].Load(0); {body}");
        assert_eq!(decorated(&disassembled(&fragment(declarations, &body), &[]), "NonUniform").len(), 3);
    };
    check_each(&bodies, |body| body.to_string(), check);
}

#[test]
fn a_global_output_that_nothing_writes_is_left_out() {
    if installed(JUDGES) {
        let source = "out float4 written; out float4 unwritten; [shader(\"fragment\")] void main() { written = 1; }";
        assert_eq!(decorated(&disassembled(source, &[]), "Location 0").len(), 1);
        assert!(!disassembled(source, &[]).contains("Location 1"));
    }
}

#[test]
fn an_array_without_a_length_starts_where_its_struct_ends() {
    if installed(JUDGES) {
        let declarations = "struct List { uint count; uint4 items[]; }; struct Named { uint2 name; List list; };
            uniform Named* named;";
        let text = disassembled(&compute(declarations, "b[i] = named.list.items[i].y;"), &[]);
        assert!(operands(&text, "OpIAdd")[0].ends_with("%ulong_4") && text.contains("%Named 1 Offset 8"), "{text}");
        assert!(text.contains("%_ptr_PhysicalStorageBuffer_v4uint ArrayStride 16"), "{text}");
    }
}

#[test]
fn a_byte_buffer_has_a_variable_for_each_type_that_it_is_seen_as() {
    if installed(JUDGES) {
        let bindings = |body| {
            let text = disassembled(&compute("RWByteAddressBuffer bytes;", body), &[]);
            (decorated(&text, "Binding 1").len(), decorated(&text, "Aliased").len())
        };
        assert_eq!(bindings("bytes.InterlockedAddF64(0, 1);"), (1, 0));
        assert_eq!(
            bindings("bytes.InterlockedAddF64(0, 1); bytes.InterlockedAddF32(8, 1); bytes.Store(12, i);"),
            (3, 3)
        );
    }
}

#[test]
fn an_acceleration_structure_from_an_address_can_be_passed_and_chosen() {
    if !installed(JUDGES) {
        return;
    }
    let declarations = "uniform uint64_t address; RaytracingAccelerationStructure bound;
        [noinline] uint trace(RaytracingAccelerationStructure scene)
        {
            RayQuery<0> query;
            for (uint mask = 1; mask < b[0]; mask++) query.TraceRayInline(scene, 0, mask, {});
            query.TraceRayInline(scene, 0, 0, {});
            return query.CommittedStatus();
        }";
    let source = compute(declarations, "b[i] = trace(i > 1 ? RaytracingAccelerationStructure(address) : bound);");
    let text = disassembled(&source, &[]);
    assert!(text.contains("OpConvertUToAccelerationStructureKHR") && text.contains("%bound Binding"), "{text}");
    if installed(&["glslang"]) {
        glslang(&compile_text(&source, &["-target", "glsl"]), "comp");
    }
}

#[test]
fn wide_indexing_holds_for_the_entry_points_that_reach_it() {
    if installed(JUDGES) {
        let source = "RWStructuredBuffer<int> b; [Shader64BitIndexing] int read() { return b[1]; }
            [shader(\"compute\")] [numthreads(1, 1, 1)] void wide() { b[0] = read(); }
            [shader(\"compute\")] [numthreads(1, 1, 1)] void narrow() { b[0] = 1; }";
        let text = disassembled(source, &[]);
        let modes = operands(&text, "OpExecutionMode");
        assert_eq!(
            Vec::from_iter(modes.into_iter().filter(|it| it.contains("64Bit"))),
            ["%wide Shader64BitIndexingEXT"]
        );
    }
}

fn ray_generation(body: &str) -> String {
    format!(
        "RaytracingAccelerationStructure scene; RWStructuredBuffer<float> b;
        HitObject trace(inout float data) {{ return HitObject.TraceRay(scene, 0, 255, 0, 0, 0, {{}}, data); }}
        [shader(\"raygeneration\")] void main() {{ float data = 0; {body} }}"
    )
}

#[test]
fn each_hit_object_has_a_variable_of_its_own() {
    if !installed(JUDGES) {
        return;
    }
    let body = "let first = trace(data); let second = trace(data); ReorderThread(first);
        HitObject.Invoke(b[0] > 0 ? first : second, data); b[1] = second.GetAttributes<float2>().y;";
    let text = disassembled(&ray_generation(body), &[]);
    let objects = |op| operands(&text, op).into_iter().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>();
    assert_eq!(objects("OpHitObjectTraceRayEXT"), ["%hitObject1", "%hitObject2"]);
    assert_eq!(objects("OpReorderThreadWithHitObjectEXT"), ["%hitObject1"]);
    assert_eq!(objects("OpHitObjectGetAttributesEXT"), ["%hitObject2"]);
    assert!(objects("OpHitObjectExecuteShaderEXT").ends_with(&["%hitObject1", "%hitObject2"]));

    let queries = "IsHit IsMiss IsNop GetRayFlags GetObjectRayOrigin GetObjectRayDirection GetObjectToWorld3x4 GetRayDesc \
        GetWorldToObject3x4 GetInstanceIndex GetInstanceID GetGeometryIndex GetPrimitiveIndex GetHitKind GetCurrentTime \
        GetShaderTableIndex GetShaderRecordBufferHandle";
    let asked: String = queries.split(' ').map(|query| format!("b[0] += reinterpret<float>(hit.{query}());")).collect();
    let made = "HitObject hit = HitObject.TraceMotionRay(scene, 0, 255, 0, 0, 0, {}, 0.5, data);
        for (int i = 0; i < b[1]; i++) ReorderThread(i > 1 ? HitObject.MakeMiss(0, {}) : HitObject.MakeNop(), 1, 1);
        if (data > 0) hit = HitObject.MakeMotionMiss(0, {}, 0.5);";
    let source = ray_generation(&format!("{made} hit.SetShaderTableIndex(1); {asked}"));
    disassembled(&source, &[]);
    glslang(&compile_text(&source, &["-target", "glsl"]), "rgen");
}

#[test]
fn a_hit_objects_copy_keeps_its_own_index() {
    if !installed(JUDGES) {
        return;
    }
    let body = "let first = trace(data); var second = first; second.SetShaderTableIndex(7);
        HitObject.Invoke(second, data); HitObject.Invoke(first, data);";
    let text = disassembled(&ray_generation(body), &[]);
    let read = text.lines().find(|line| line.contains("OpHitObjectGetShaderBindingTableRecordIndexEXT")).unwrap();
    let steps = text.lines().filter(|line| line.contains("OpHitObjectSet") || line.contains("OpHitObjectExecute"));
    let last_operands: Vec<_> = steps.filter_map(|line| line.split(' ').next_back()).collect();
    assert_eq!([last_operands[0], last_operands[2]], ["%uint_7", read.split_whitespace().next().unwrap()]);
}

#[test]
fn in_hlsl_a_hit_object_is_a_value() {
    let body = "struct Kept { HitObject hits[2]; int count; }; Kept kept = {}; HitObject last;
        for (int i = 0; i < b[0]; i++) { last = kept.hits[i]; kept.hits[i] = trace(data); ReorderThread(last); }
        var hit = b[1] > 0 ? last : HitObject.MakeMiss(0, {}); hit.SetShaderTableIndex(1);
        ReorderThread(hit, 1, 1); ReorderThread(1, 1); HitObject.Invoke(hit, data);
        b[0] = hit.GetAttributes<float2>().y + hit.GetRayDesc().TMax + hit.GetObjectToWorld3x4()[2][3] + data;
        b[1] = hit.IsHit() ? hit.LoadLocalRootTableConstant(4) + hit.GetShaderTableIndex() + hit.GetHitKind() : 0;";
    let text = compile_text(&ray_generation(body), &["-target", "hlsl", "-profile", "lib_6_9"]);
    assert!(text.contains("dx::HitObject hits[2];") && text.contains("hit.SetShaderTableIndex(1u);"), "{text}");
    assert!(!text.contains("__object") && !text.contains("HitObject)0") && !text.contains("Kept)0"), "{text}");
    let made = ray_generation("ReorderThread(HitObject.MakeHit(7, scene, 0, 1, 2, 3, {}, data));");
    assert!(compile_error(&made, &["-target", "hlsl"]).contains("hlsl"));
}

#[test]
fn hit_objects_take_the_extension_that_the_profile_or_a_call_needs() {
    if !installed(JUDGES) || !installed(&["glslang"]) {
        return;
    }
    let made = "float2 uv = b[0]; var hit = HitObject.MakeHit(scene, 0, 1, 2, 3, 4, 5, {}, uv);
        if (b[1] > 0) hit = HitObject.MakeHit(7, scene, 0, 1, 2, 3, {}, uv);
        if (b[2] > 0) hit = HitObject.MakeMotionHit(scene, 0, 1, 2, 3, 4, 5, {}, 0.5, uv);
        if (b[3] > 0) hit = HitObject.MakeMotionHit(7, scene, 0, 1, 2, 3, {}, 0.5, uv);";
    let asked = "if (b[4] > 0) hit = HitObject.MakeMiss(0, {}); ReorderThread(hit, 1, 1); ReorderThread(1, 1);
        HitObject.Invoke(hit, data); b[0] = hit.GetAttributes<float2>().x + hit.GetClusterID();
        b[1] = hit.IsSphereHit() ? hit.GetSpherePositionAndRadius().w : 0;
        b[2] = hit.IsLssHit() ? hit.GetLssPositionsAndRadii()[1].w : 0;";
    let named = ["-capability", "spvShaderInvocationReorderNV"];
    for (start, flags) in [(made, &[][..]), ("var hit = trace(data);", &named)] {
        let source = ray_generation(&format!("{start} {asked}"));
        assert!(!disassembled(&source, flags).contains("EXT"));
        glslang(&compile_text(&source, &["-target", "glsl"]), "rgen");
    }
    let mixed = ray_generation(&format!("{made} b[0] = hit.GetRayFlags();"));
    assert!(compile_error(&mixed, &["-target", "spirv"]).contains("not in NVIDIA's extension"));
}

#[test]
fn sampler_feedback_is_for_direct3d() {
    let declarations = "FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> low; Texture2D t; SamplerState s;
        FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> used; Texture2DArray<float> layers;";
    let body = "low.WriteSamplerFeedback(t, s, uv); low.WriteSamplerFeedbackBias(t, s, uv, 1, 2);
        used.WriteSamplerFeedbackGrad(layers, s, uv.xyx, uv, uv); used.WriteSamplerFeedbackLevel(layers, s, uv.xyx, 1);
        return 0;";
    let source = fragment(declarations, body);
    let text = compile_text(&source, &["-target", "hlsl"]);
    assert!(text.contains("FeedbackTexture2DArray<SAMPLER_FEEDBACK_MIP_REGION_USED> used : register(u1)"), "{text}");
    assert!(compile_error(&source, &["-target", "spirv"]).contains("not available on the spirv target"));
}

#[test]
fn a_hit_object_cannot_outlive_its_iteration() {
    let body = "var previous = HitObject.MakeNop();
        for (int i = 0; i < b[0]; i++) { let hit = trace(data); b[i] = previous.GetRayTCurrent(); previous = hit; }";
    assert!(compile_error(&ray_generation(body), &["-target", "spirv"]).contains("cannot outlive the iteration"));
}
