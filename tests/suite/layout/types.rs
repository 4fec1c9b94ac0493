//! What a type's matrix order and its computed lengths mean for the host.

use crate::support::{compile, compile_error, compile_text, installed, spirv_dis, spirv_val};

fn compute(declarations: &str, body: &str) -> String {
    format!("{declarations} [shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ {body} }}")
}

fn listing(source: &str) -> Option<String> {
    installed(&["spirv-val", "spirv-dis"]).then(|| {
        let module = compile(source, &["-target", "spirv"]);
        spirv_val(&module, &["--scalar-block-layout"]);
        spirv_dis(&module)
    })
}

#[test]
fn a_pointer_keeps_the_order_of_its_matrix() {
    let declarations = "uniform row_major float2x3* list; RWStructuredBuffer<float3> data;
        [noinline] float3 second(row_major float2x3* matrix) { return (*matrix)[1]; }";
    if let Some(listing) = listing(&compute(declarations, "data[0] = second(list + 1);")) {
        assert!(listing.contains("MatrixStride 12") && !listing.contains("MatrixStride 8"), "{listing}");
    }
}

#[test]
fn a_varying_takes_a_location_for_each_row_or_column() {
    let source = "struct Box<T> { T held : HELD; }
        [shader(\"vertex\")]
        float4 main(Box<row_major float3x4> rows, float3x4 columns : C, float last : L) : SV_Position
        { return (rows.held + columns)[1] * last; }";
    if let Some(listing) = listing(source) {
        assert!(listing.contains("%columns Location 3") && listing.contains("%last Location 7"), "{listing}");
    }
}

#[test]
fn shared_memory_does_not_convert_to_the_other_order() {
    for ty in ["RWStructuredBuffer<M>", "M*"] {
        let [rows, columns] = ["row_major float2x2", "float2x2"].map(|matrix| ty.replace('M', matrix));
        let source = compute(&format!("uniform {rows} data; void take({columns} data) {{}}"), "take(data);");
        assert!(compile_error(&source, &["-target", "spirv"]).contains("cannot call `take`"), "{ty}");
    }
}

#[test]
fn a_computed_size_counts_at_its_default() {
    let source = "[vk::constant_id(0)] const int HALF = 8; Texture2D<float> images[HALF / 2 + 1];
        struct Kernel { float4 taps[HALF * 2]; float4 bias; } RWStructuredBuffer<Kernel> kernels;
        [shader(\"compute\")] [numthreads(HALF * 2, 1, 1)] void main() { kernels[0].bias = images[4].Load(0); }";
    assert!(compile_text(source, &["-target", "rust-bindings"]).contains("[16, 1, 1]"));
    if let Some(listing) = listing(source) {
        assert!(listing.contains("1 Offset 256") && listing.contains("OpSpecConstantOp"), "{listing}");
    }
}

#[test]
fn a_computed_length_needs_a_value_at_its_default() {
    for (length, fault) in [("4 / ZERO", "has no value"), ("ZERO - 1", "an array of -1")] {
        let declarations = "[vk::constant_id(0)] const int ZERO = 0; RWStructuredBuffer<int> data;";
        let source = compute(declarations, &format!("int list[{length}]; list[data[0]] = 1; data[0] = list[data[1]];"));
        assert!(compile_error(&source, &["-target", "spirv"]).contains(fault), "{length}");
    }
}

#[test]
fn a_group_size_may_be_left_to_the_host() {
    let source = "[vk::constant_id(0)] const int WIDTH; [shader(\"compute\")] [numthreads(WIDTH, 1, 1)] void main() {}";
    assert!(compile_text(source, &["-target", "spirv-asm"]).contains("LocalSizeId"));
}
