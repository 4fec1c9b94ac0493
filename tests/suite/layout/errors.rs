//! What layout refuses or warns of, and where.

use crate::support::{Scratch, compile_error};

/// The fault is on the source's last line.
#[track_caller]
fn assert_refused(stage: &str, source: &str, message: &str) {
    let error = compile_error(source, &["-target", "spirv", "-entry", "main", "-stage", stage]);
    let place = format!("shader.slang:{}:", source.lines().count());
    assert!(error.contains(message) && error.contains(&place), "{error}");
}

#[track_caller]
fn assert_warns(source: &str, message: &str) {
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    let warnings =
        scratch.argotc(&["shader.slang", "-entry", "main", "-stage", "fragment", "-o", "out.spv"]).success().stderr;
    assert!(warnings.contains(message), "{warnings}");
}

#[test]
fn faulty_semantics() {
    assert_refused(
        "fragment",
        "void main(\nuint id : SV_VertexID) {}",
        "`SV_VertexID` is not an input of the fragment stage",
    );
    assert_refused(
        "vertex",
        "void main(\nout float d : SV_Depth) { d = 0; }",
        "`SV_Depth` is not an output of the vertex stage",
    );
    assert_refused("fragment", "void main(\nfloat4 p : SV_Postion) {}", "did you mean `SV_Position`?");
    assert_refused("vertex", "void main(\nfloat id : SV_VertexID) {}", "which is one integer");
    assert_refused(
        "vertex",
        "void main(V v) {}\nstruct V { [[vk::location(1)]] float a; float b; };",
        "`b` needs a location",
    );
    assert_refused("vertex", "void main(\nfloat many[100000] : A) {}", "too many varyings");
    assert_refused(
        "vertex",
        "void main(\ntriangle float4 p[3] : A) {}",
        "the vertex stage takes no `triangle` parameter",
    );
    let overlapping = "void main([[vk::location(0)]] float4x4 m,\n[[vk::location(2)]] float x) {}";
    assert_refused("vertex", overlapping, "`x` overlaps another varying");
    assert_refused("miss", "void main(\nuint id : SV_PrimitiveID) {}", "not an input of the miss stage");
    assert_refused(
        "fragment",
        "void main(out float a : SV_Depth, out float b : SV_DepthLessEqual) {}",
        "only one depth",
    );
    assert_refused("raygeneration", "struct P { int a; };\nvoid main(\ninout P p) {}", "no place for this parameter");
}

#[test]
fn faulty_stages() {
    let mesh = |parameters: &str, body: &str, message| {
        let attributes = r#"[outputtopology("triangle")] [numthreads(1, 1, 1)]"#;
        let types = "struct V { float4 p : SV_Position; }; struct L { uint layer : SV_RenderTargetArrayIndex; };";
        assert_refused("mesh", &format!("{types} {attributes} void main({parameters}) {{ {body} }}"), message);
    };
    mesh("out vertices V v[3], out indices uint3 i[1], out primitives L l[2]", "", "as long as `out indices`");
    mesh("out vertices V v[3]", "", "needs `out vertices` and `out indices`");
    mesh("out vertices L v[3], out indices uint3 i[1]", "", "`layer` belongs in the `out primitives` parameter");
    mesh("out vertices V v[3], out indices uint3 i[1]", "v[0].p.x += 1;", "cannot read its outputs");
    assert_refused("vertex", "void main(\ninout LineStream<int> s) {}", "takes no output stream");
    assert_refused(
        "compute",
        "[DerivativeGroupQuad] [numthreads(4, 1, 1)]\nvoid main() {}",
        "width and height are even",
    );
    let unfed = "[maxvertexcount(1)]\nvoid main(float x : X, inout PointStream<int> s) {}";
    assert_refused("geometry", unfed, "needs an input primitive");
    assert_refused(
        "geometry",
        "void main(point float x[1] : X, inout PointStream<int> s) {}",
        "needs `[maxvertexcount",
    );
    let smooth = "float main(float x : X) : SV_Target {\nreturn GetAttributeAtVertex(x, 0); }";
    assert_refused("fragment", smooth, "must be a `nointerpolation` input");
}

#[test]
fn faulty_bindings() {
    let refused = |declaration, message| assert_refused("vertex", &format!("void main() {{}}\n{declaration}"), message);
    refused("[[vk::location(1)]] Texture2D t;", "did you mean `vk::binding`?");
    refused("struct S { float x; float rest[]; }; ConstantBuffer<S> buffer;", "`rest` needs a length");
    refused("struct S { float x; float rest[]; }; StructuredBuffer<S> buffer;", "`S` has no fixed size");
    refused("uniform float loose[]; uniform float after;", "`loose` needs a length");
    refused("Texture2D t : register(u1);", "`t` needs a `t` register, not `u`");
    refused("struct S { float x; }; [[vk::binding(2, 1)]] ParameterBlock<S> block;", "its binding must be 0");
    refused("struct S { float x[0x4000000][4]; }; ConstantBuffer<S> buffer;", "larger than 4 GiB");
}

#[test]
fn resources_that_cannot_be_bound() {
    let unset = "float4 main() : SV_Target { Texture2D t;\nreturn t.Load(0); }";
    assert_refused("fragment", unset, "no shader parameter is ever assigned to it");
    let pushed = "[[vk::push_constant]] float a; float main(\nuniform float b) : SV_Target { return a + b; }";
    assert_refused("fragment", pushed, "uses two blocks of push constants");
    let made = r#"float4 main() : SV_Target { return make().Load(0); }
        __target_intrinsic(spirv, "OpUndef") Texture2D make();"#;
    assert_refused("fragment", made, "an intrinsic cannot return a resource");
    let counted = "RWStructuredBuffer<int> b; void main() {\nb.IncrementCounter(); }";
    assert_refused("fragment", counted, "only append and consume buffers have a counter");
    let computed = "float main(float x : X) : SV_Target {\nreturn EvaluateAttributeAtCentroid(x + 1); }";
    assert_refused("fragment", computed, "must be an input of the fragment shader");
}

#[test]
fn a_struct_that_doubles_at_each_level_is_refused_quickly() {
    let levels: String = (1..24).map(|level| format!("struct S{level} {{ S{0} a; S{0} b; }}; ", level - 1)).collect();
    let source = format!("void main() {{}}\nstruct S0 {{ Texture2D t; }}; {levels} uniform S23 all;");
    assert_refused("vertex", &source, "too many resources");
}

#[test]
fn reflection_of_such_a_struct_is_refused_too() {
    let levels: String = (1..22).map(|level| format!("struct S{level} {{ S{0} a; S{0} b; }}; ", level - 1)).collect();
    let source =
        format!("struct S0 {{ int a; }}; {levels} StructuredBuffer<S21> all; [numthreads(1, 1, 1)] void main() {{}}");
    let error = compile_error(&source, &["-target", "spirv", "-reflection-json", "out.json"]);
    assert!(error.contains("the limit is 65536 types"), "{error}");
}

#[test]
fn doubtful_bindings() {
    assert_warns(
        "[[vk::binding(1)]] Texture2D a; [[vk::binding(1)]] Texture2D b; void main() {}",
        "overlaps another's",
    );
    assert_warns("[[vk::binding(1)]] uniform float x; void main() {}", "this binding is ignored");
    assert_warns("void main([[vk::constant_id(1)]] uniform int n) {}", "this is an ordinary parameter");
    assert_warns("Sampler2D s : register(t3); void main() {}", "register is ignored on Vulkan");
}

#[test]
fn signatures_that_disagree_with_themselves() {
    let vertex = "struct V { float4 p : SV_Position; };";
    let mesh = r#"[outputtopology("triangle")] [numthreads(1, 1, 1)]
        void main(out vertices V v[3], out indices uint2 i[1]) {}"#;
    assert_refused("mesh", &format!("{vertex} {mesh}"), "a triangle has 3 index(es), not 2");
    let geometry = |parameters: &str, message| {
        assert_refused("geometry", &format!("{vertex} [maxvertexcount(1)] void main({parameters}) {{}}"), message);
    };
    geometry("point V v[1]", "needs an output stream");
    geometry("point V v[1], line float w[2] : W, inout PointStream<V> s", "one kind of input primitive");
    let hull = |patch: &str, rest: &str, message| {
        let attributes = format!(r#"[domain("tri")] [outputcontrolpoints(3)] [patchconstantfunc("{patch}")]"#);
        let main = "V main(InputPatch<V, 3> p) { return p[0]; }";
        assert_refused("hull", &format!("{vertex} {attributes} {main}{rest}"), message);
    };
    hull("factors", "\nfloat factors(OutputPatch<V, 4> p) : SV_InsideTessFactor { return 1; }", "must have 3 points");
    hull("main", "", "cannot be its own patch function");
    let twice = "[numthreads(1, 1, 1)] void main(uint i : SV_GroupID) { if (i == 0) DispatchMesh(1, 1, 1, i);
        else { float2 pair = i; DispatchMesh(1, 1, 1, pair); } }";
    assert_refused("amplification", twice, "the same type of payload");
    assert_warns("[DerivativeGroupQuad] void main() {}", "has no effect on a fragment shader");
    assert_refused("fragment", "[[vk::index(2)]] float main() : SV_Target { return 1; }", "two sources");
    assert_refused("vertex", r#"void main() { __intrinsic_asm "OpNop"; }"#, "cannot be an intrinsic");
}

#[test]
fn resources_in_the_wrong_place() {
    let holder = "struct Holder { Texture2D image; float weight; }; Holder given;";
    let refused = |stage, source: &str, message| assert_refused(stage, &format!("{holder}\n{source}"), message);
    refused("miss", "void main(inout Holder payload) { payload.weight = 1; }", "cannot pass between stages");
    refused("intersection", "void main() { ReportHit(1, 0, given); }", "cannot pass between stages");
    refused("vertex", "void main(uniform out float x) { x = 1; }", "cannot be `out`");
    refused("vertex", "[[vk::push_constant]] ConstantBuffer<float> many[2]; void main() {}", "not an array of them");
    refused("vertex", "RayQuery<0> query; void main() {}", "cannot be a shader parameter");
    refused("vertex", "RWByteAddressBuffer bytes; void main() { bytes.Store(0, given); }", "load or store a resource");
}

#[test]
fn memory_that_a_gpu_does_not_have() {
    let cases = [
        ("void main() { uint own = 0; InterlockedAdd(own, 1); }", "needs a buffer, a whole texel or `groupshared`"),
        ("RWTexture2D<uint4> t; void main() { InterlockedAdd(t[0].y, 1); }", "a whole texel"),
        ("RWStructuredBuffer<Atomic<float4>> b; void main() { b[0].add(1); }", "operation on a vector"),
        ("groupshared float x; float main() : SV_Target { return x; }", "has no `groupshared` memory"),
        (
            "void main() { RayQuery<0> a; a.Proceed(); RayQuery<0> b = a; b.Proceed(); a.Proceed(); }",
            "cannot be copied",
        ),
    ];
    for (source, message) in cases {
        for target in ["spirv", "glsl"] {
            let error = compile_error(source, &["-target", target, "-entry", "main", "-stage", "fragment"]);
            assert!(error.contains(message) && error.contains("shader.slang:1:"), "{error}");
        }
    }
}

#[test]
fn a_conformance_names_a_concrete_type() {
    let source =
        r#"interface I { int f(); } StructuredBuffer<I> items; [shader("vertex")] void main() { items[0].f(); }"#;
    assert!(compile_error(source, &["-target", "spirv", "-conformance", "I:I"]).contains("must name a concrete type"));
}
