//! Reflection as the library's typed data.

use argotc::reflect::{AttributeValue, Category, DescriptorKind, MatrixOrder, Reflection, TypeKind};
use argotc::{Compiler, Format, Options, Stage};

const SHADER: &str = r#"
    [__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { float most; };
    struct Node { float3 at; Node* next; };
    struct Material { [Range(2.5)] float gloss; row_major float2x3 warp; Texture2D maps[3]; SamplerState filter; };
    ParameterBlock<Material> material;
    uniform Node* first;
    struct Vertex { float3 position : POSITION; float2 uv : TEXCOORD1; };

    [shader("vertex")] float4 place(Vertex vertex) : SV_Position { return float4(vertex.position + first.at, 1); }
    [shader("fragment")] float4 shade() : SV_Target { return material.maps[1].Sample(material.filter, 0); }"#;

fn reflect(source: &str, format: Format) -> Reflection {
    let options = Options::new(format).with_reflection();
    Compiler::new().with_source("a.slang", source).compile("a.slang", &options).unwrap().reflection().unwrap().clone()
}

#[test]
fn a_block_has_bytes_slots_and_attributes() {
    for (format, category, slots) in
        [(Format::Spirv, Category::Descriptor, 2), (Format::Hlsl, Category::ShaderResource, 3)]
    {
        let reflection = reflect(&SHADER.replace(" + first.at", ""), format);
        let TypeKind::Block { element, .. } = &reflection.parameters[0].ty.kind else { panic!("{reflection:?}") };
        assert_eq!(element.ty.size(category), Some(slots));
        assert_eq!(element.ty.field("gloss").unwrap().attributes[0].arguments, [AttributeValue::Float(2.5)]);
        let warp = element.ty.field("warp").unwrap();
        assert_eq!(warp.binding(Category::Bytes).unwrap().index, 16);
        assert!(matches!(warp.ty.kind, TypeKind::Matrix { order: MatrixOrder::RowMajor, vector_stride: 16, .. }));
    }
}

#[test]
fn descriptors_are_flat_and_know_their_users() {
    let descriptors = reflect(SHADER, Format::Spirv).descriptors;
    let mut found: Vec<_> = descriptors.iter().map(|it| (it.slot.unwrap(), it.kind, it.count, &it.users[..])).collect();
    found.sort_by_key(|&(slot, ..)| slot);
    let expected: [(_, _, _, &[usize]); 4] = [
        ((0, 0), DescriptorKind::UniformBuffer, Some(1), &[0]),
        ((1, 0), DescriptorKind::UniformBuffer, Some(1), &[]),
        ((1, 1), DescriptorKind::SampledImage, Some(3), &[1]),
        ((1, 2), DescriptorKind::Sampler, Some(1), &[1]),
    ];
    assert_eq!(found, expected);
}

#[test]
fn entry_points_have_their_varyings_and_pointers_their_targets() {
    let reflection = reflect(SHADER, Format::Spirv);
    let place = &reflection.entry_points[0];
    assert_eq!((place.stage, &place.uses_parameter[..]), (Stage::Vertex, &[false, true][..]));
    let uv = place.parameters[0].ty.field("uv").unwrap();
    assert_eq!((uv.binding(Category::VaryingInput).unwrap().index, uv.semantic.as_ref().unwrap().index), (1, 1));

    let TypeKind::Pointer { pointee, .. } = reflection.parameters[1].ty.kind else { panic!("{reflection:?}") };
    let next = reflection.pointees[pointee].field("next").unwrap();
    assert_eq!(next.binding(Category::Bytes).unwrap().index, 16);
    assert!(matches!(next.ty.kind, TypeKind::Pointer { pointee: own, .. } if own == pointee));
}

#[test]
fn the_second_source_of_blending_has_a_space_of_its_own() {
    let source = r#"
        struct Blended { [vk::location(0)] float4 color : SV_Target0; [vk::location(0), vk::index(1)] float4 mix : SV_Target1; };
        [shader("fragment")] Blended blend() { return {}; }"#;
    let result = reflect(source, Format::Spirv).entry_points[0].result.clone().unwrap();
    let binding = result.ty.field("mix").unwrap().binding(Category::VaryingOutput).unwrap();
    assert_eq!((binding.index, binding.space), (0, 1));
}
