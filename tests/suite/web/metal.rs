//! Metal's names, indices and bytes. clang checks each output against the stand-in.

use super::{BOUND, VARYINGS, assert_has, assert_refused};
use crate::support::{Scratch, check_metal, compile_text, installed};

fn metal(source: &str) -> String {
    compile_text(source, &["-target", "metal"])
}

#[test]
fn each_class_is_numbered_apart() {
    assert_has(
        &metal(BOUND),
        &[
            "fragment main_Output main_0(",
            "second [[texture(1)]]",
            "third_sampler [[sampler(2)]]",
            "marks [[texture(3)]]",
            "push [[buffer(0)]]",
            "constant int scale_given [[function_constant(4)]];",
            "constant int scale = is_function_constant_defined(scale_given) ? scale_given : 3;",
        ],
    );
}

#[test]
fn registers_are_indices_unless_one_shader_uses_two_alike() {
    let source = "
        ConstantBuffer<float4> a : register(b1); StructuredBuffer<float> b : register(t1);
        RWStructuredBuffer<float> c[2] : register(u4); Texture2D<float> d[3] : register(t5, space2);
        [numthreads(1, 1, 1)] void run(uint i : SV_GroupIndex) { c[i][c[i].getCount() - 1] = a.x + b[0] + d[i][0]; }";
    let expected =
        ["a [[buffer(1)]]", "b [[buffer(0)]]", "c_1 [[buffer(5)]]", "d [[texture(5)]]", "bufferSizes[4u + i]"];
    assert_has(&metal(source), &expected);
}

#[test]
fn stages_link_by_semantic() {
    let expected = [
        "[[attribute(3)]]",
        "frame_1 [[user(FRAME_1)]]",
        "[[user(TEXCOORD_2), centroid_no_perspective]]",
        "[[user(FLAG), flat]]",
        "float clip [[clip_distance]][2]",
        "[[depth(any)]]",
    ];
    assert_has(&metal(VARYINGS), &expected);
}

/// clang must lay out each struct as the reflection says.
#[test]
fn declared_structs_have_the_reflected_offsets() {
    let source = r#"
        struct Data { bool on; float3 tint; half3 low; float2x3 wide; bool2 two; row_major float3x3 turn; float last[3]; };
        struct Layer { float weight; Texture2D image; };
        struct Material
        {
            float first; Sampler2D both; Layer layers[2]; StructuredBuffer<Data> items; ConstantBuffer<float4> held;
            ParameterBlock<Layer> inner; Texture2D<float> shadow; SamplerComparisonState nearer; float3 last;
        };
        ConstantBuffer<Data> constants; RWStructuredBuffer<Data> elements; ParameterBlock<Material> material;
        float weigh(Material m, uint i) { return m.layers[i].weight * m.layers[i].image[0].x + m.inner.image[0].x; }
        [shader("fragment")] float4 shade(nointerpolation uint i : I) : SV_Target
        {
            elements[0] = constants;
            elements[1] = material.items[i];
            return weigh(material, i) + material.both.Sample(0) + material.held + material.shadow.SampleCmp(material.nearer, 0, 0);
        }"#;
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    let mut text =
        scratch.argotc(&["shader.slang", "-target", "metal", "-reflection-json", "out.json"]).success().text();
    let reflection: serde_json::Value = serde_json::from_slice(&scratch.read("out.json")).unwrap();
    let mut offsets = Vec::new();
    for parameter in reflection["parameters"].as_array().unwrap() {
        let (name, ty) = (parameter["name"].as_str().unwrap(), &parameter["type"]);
        let before = text.split_once(&format!(" {name} [[buffer(")).unwrap().0;
        let held = before.rsplit_once(' ').unwrap().1.trim_end_matches(['*', '&']).to_owned();
        for field in ty.get("elementType").unwrap_or(&ty["resultType"])["fields"].as_array().unwrap() {
            let (field, offset) = (field["name"].as_str().unwrap(), field["binding"]["offset"].as_u64().unwrap());
            text += &format!("static_assert(__builtin_offsetof({held}, {field}) == {offset});\n");
            offsets.push(offset);
        }
    }
    let slangs =
        [[0, 16, 32, 40, 64, 80, 128].as_slice(), &[0, 4, 16, 24, 48, 52, 88], &[0, 8, 24, 56, 64, 72, 80, 88, 96]];
    assert_eq!(offsets, slangs.concat());
    assert_has(&text, &["material.layers[i].image.read(", "depth2d<float> shadow;"]);
    if installed(&["clang++"]) {
        check_metal(&text);
    }
}

#[test]
fn pointers_lead_to_packed_structs() {
    let source = "
        struct Node { float3 place; Node* next; float3x3 turn; int tail[]; };
        uniform Node* first; uniform uint64_t address;
        [numthreads(1, 1, 1)] void run()
        {
            float* y = &first->next[1].place.y;
            float3* place = &((Node*)address)->place;
            *y = first->turn[1][2] + place->z + (first->next == nullptr);
            InterlockedAdd(first->tail[2], 1);
        }";
    assert_has(&metal(source), &["packed_float3 place;", "struct Node;"]);
}

#[test]
fn meshes_are_handed_over_when_the_group_is_done() {
    let source = r#"
        struct Payload { uint count; };
        struct Vertex { float4 position : SV_Position; float2 uv : UV; };
        struct Primitive { uint id : SV_PrimitiveID; bool culled : SV_CullPrimitive; };
        groupshared Payload sent;
        [shader("amplification")] [numthreads(1, 1, 1)] void launch() { sent.count = 3; DispatchMesh(2, 1, 1, sent); }
        [shader("mesh")] [numthreads(4, 1, 1)] [outputtopology("triangle")]
        void build(uint i : SV_GroupIndex, in payload Payload given, out vertices Vertex vertices[6],
            out indices uint3 triangles[2], out primitives Primitive primitives[2])
        {
            SetMeshOutputCounts(given.count, 1);
            if (i >= given.count) return;
            vertices[i].position = i;
            vertices[i].uv.y = 1;
            triangles[0] = uint3(0, 1, 2);
            primitives[0] = { i, false };
        }"#;
    let expected = [
        "meshGrid.set_threadgroups_per_grid(uint3(2u, 1u, 1u))",
        "mesh<build_Vertex, build_Primitive, 6, 2, topology::triangle> outputMesh",
        "const object_data Payload& ",
        "[[primitive_culled]]",
        "outputMesh.set_vertex(",
    ];
    assert_has(&metal(source), &expected);
}

#[test]
fn what_metal_lacks_is_refused_at_its_line() {
    assert_refused("metal", "", "b[0] = int(double(b[1]) / 3);", 2, "`double` is not supported in Metal");
    assert_refused("metal", "Texture2D<int> t[];", "b[0] = t[i][0];", 4, "needs a fixed length");
    assert_refused("metal", "Texture2D<int> t : register(t128);", "b[0] = t[0];", 4, "128 texture indices");
    assert_refused("metal", "", "b[0] = int(ddx(float(i)));", 2, "outside a fragment shader");
    let block = "struct S { StructuredBuffer<int> items; }; ParameterBlock<S> s;";
    assert_refused("metal", block, "b[0] = s.items.getCount();", 2, "does not know the length");
}

#[test]
fn signed_arithmetic_is_done_unsigned() {
    let source = "RWStructuredBuffer<int2> b; [numthreads(1, 1, 1)] void run() { b[0] = -b[1] * b[2]; }";
    assert_has(&metal(source), &["return int2(-uint2(x));", "wrapping_mul(wrapping_neg(int2(b[1])), int2(b[2]))"]);
}

#[test]
fn a_stored_pointer_has_its_own_address_space() {
    let source = "struct Pair { float* both[2]; };
        uniform Pair* pair; StructuredBuffer<float*> table; groupshared float* shared_one; static float* kept;
        [noinline] void take(out float* into) { into = kept + 1; }
        [numthreads(2, 1, 1)] void run(uint i : SV_GroupIndex) {
            float** place = &pair.both[i];
            shared_one = table[i];
            GroupMemoryBarrierWithGroupSync();
            kept = shared_one;
            float* taken;
            take(taken);
            *taken = place[0][1] + place[i][0];
        }";
    let expected = [
        "device float* thread& into",
        "device float* threadgroup shared_one",
        "device float* const device* table",
        "device float* device* place",
    ];
    assert_has(&metal(source), &expected);
}

#[test]
fn a_mesh_hands_over_each_clip_distance() {
    let source = r#"struct Corner { float4 place : SV_Position; float planes[2] : SV_ClipDistance; };
        [shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
        void run(uint i : SV_GroupIndex, out vertices Corner corners[3], out indices uint3 triangles[1]) {
            SetMeshOutputCounts(3, 1);
            corners[i] = Corner(i, { 1, 2 });
            triangles[0] = uint3(0, 1, 2);
        }"#;
    assert_has(&metal(source), &["[[clip_distance]][2]", ".planes[1] = "]);
}
