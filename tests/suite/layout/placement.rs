//! Bindings, offsets and locations that take more than counting through one file.

use crate::support::{Scratch, compile_error, compile_text};

const ENTRY: &str = "[numthreads(1, 1, 1)] void main()";

#[test]
fn modules_namespaces_and_included_files_are_taken_breadth_first() {
    let scratch = Scratch::new();
    let main = "module main; import near; __include part;
        namespace Outer { namespace Inner { Texture2D e; } Texture2D b; }
        Texture2D a; import second; namespace Outer { Texture2D c; }";
    scratch.write("main.slang", format!("{main} {ENTRY} {{}}"));
    scratch.write("part.slang", "implementing main; import third; Texture2D d;");
    scratch.write("near.slang", "import far; Texture2D f;");
    for (module, name) in [("second", "g"), ("third", "h"), ("far", "i")] {
        scratch.write(format!("{module}.slang"), format!("Texture2D {name};"));
    }
    scratch.argotc(&["main.slang", "-o", "main.spv", "-reflection-json", "layout.json"]).success();
    let layout: serde_json::Value = serde_json::from_slice(&scratch.read("layout.json")).unwrap();
    let names = layout["parameters"].as_array().unwrap().iter().map(|parameter| parameter["name"].as_str().unwrap());
    assert_eq!(names.collect::<String>(), "abcdefghi");
}

#[test]
fn a_counter_keeps_the_binding_that_it_names() {
    let source = format!(
        "[[vk::binding(0), vk::counter_binding(2)]] AppendStructuredBuffer<int> list; RWStructuredBuffer<int> other;
        {ENTRY} {{ list.Append(other[0]); }}"
    );
    let listing = compile_text(&source, &["-target", "spirv-asm"]);
    assert!(listing.contains("%list_counter Binding 2") && listing.contains("%other Binding 3"), "{listing}");
}

#[test]
fn a_layer_takes_no_location_in_a_geometry_shader() {
    let source = r#"struct Vertex { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; float2 uv : UV; }
        [shader("geometry")] [maxvertexcount(1)] void main(point Vertex input[1], inout PointStream<Vertex> output) { output.Append(input[0]); }"#;
    assert!(compile_text(source, &["-target", "spirv-asm", "-Wno-90003"]).contains("%input_uv Location 0"));
    assert!(compile_error(source, &["-target", "spirv", "-warnings-as-errors", "all"]).contains("reads as 0"));
}

#[test]
fn an_entry_points_uniforms_keep_std430_under_direct3d_packing() {
    let source = "RWStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main(uniform float w[2]) { b[0] = w[1]; }";
    let listing = compile_text(source, &["-target", "spirv-asm", "-fvk-use-dx-layout"]);
    assert!(!listing.contains("ArrayStride 16"), "{listing}");
}

#[test]
fn a_conditional_with_a_value_is_laid_out_as_that_value() {
    let source = format!(
        "struct S {{ float a; Conditional<float, true> b; float c; }} ConstantBuffer<S> s; RWStructuredBuffer<float> o;
        {ENTRY} {{ o[0] = s.b.get().value + s.c; }}"
    );
    let listing = compile_text(&source, &["-target", "spirv-asm"]);
    assert!(listing.contains(" 2 Offset 8"), "{listing}");
}

#[test]
fn a_conditional_without_a_value_takes_no_binding_and_no_system_value() {
    let source = r#"Conditional<Texture2D, false> absent; Texture2D present;
        struct Out { float4 color : SV_Target; Conditional<float, false> depth : SV_Depth; }
        [shader("fragment")] Out main() { Out result; result.color = present.Load(0); return result; }"#;
    let listing = compile_text(source, &["-target", "spirv-asm"]);
    assert!(listing.contains("%present Binding 0") && !listing.contains("FragDepth"), "{listing}");
}

#[test]
fn a_row_that_is_not_contiguous_has_no_pointer_to_keep() {
    let source = format!("uniform float4x4* m; RWStructuredBuffer<float4*> kept; {ENTRY} {{ kept[0] = &m[0][1]; }}");
    assert!(compile_error(&source, &["-target", "spirv"]).contains("a row of a column-major matrix"));
}
