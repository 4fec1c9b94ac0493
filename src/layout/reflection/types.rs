//! What the schema says of a type apart from its layout.

use serde_json::{Value as Json, json};

use crate::ir::{
    Access, BufferKind, ConstantId, ConstantKind, Decoration, Definitions, Field, Resource, Scalar, TextureShape,
    TextureType, Type, TypeId, find_decoration, image_format,
};
use crate::layout::bytes;

/// Without the `fields` of a struct, or the type of what an array or a buffer holds.
pub fn outline(defs: &Definitions, ty: TypeId) -> Json {
    match defs.types[ty] {
        Type::Void | Type::String => json!({ "kind": "scalar", "scalarType": "void" }),
        Type::Scalar(element) => scalar(element),
        Type::Vector(element, count) => {
            json!({ "kind": "vector", "elementCount": count, "elementType": scalar(element) })
        }
        Type::Matrix { scalar: element, rows, columns, .. } => {
            json!({ "kind": "matrix", "rowCount": rows, "columnCount": columns, "elementType": scalar(element) })
        }
        Type::Array(_, length) => {
            json!({ "kind": "array", "elementCount": bytes::element_count(defs, length).unwrap_or(0) })
        }
        Type::Struct(id) => json!({ "kind": "struct", "name": plain_name(&defs.types.structs[id].name) }),
        Type::Pointer(_, pointee) => json!({ "kind": "pointer", "valueType": source_name(defs, pointee) }),
        Type::Resource(Resource::Sampler { .. }) => json!({ "kind": "samplerState" }),
        Type::Resource(Resource::Stream { .. }) => json!({ "kind": "outputStream" }),
        Type::Resource(Resource::RayQuery { .. }) => json!({ "kind": "None" }),
        Type::Resource(Resource::AccelerationStructure) => resource("accelerationStructure", Access::Read),
        Type::Resource(Resource::Texture(inner)) => texture(defs, inner),
        Type::Resource(Resource::Buffer(buffer)) => match buffer.kind {
            BufferKind::Constant => json!({ "kind": "constantBuffer" }),
            BufferKind::Texture => json!({ "kind": "textureBuffer" }),
            BufferKind::ParameterBlock => json!({ "kind": "parameterBlock" }),
            BufferKind::Structured => resource("structuredBuffer", buffer.access),
            BufferKind::ByteAddress => resource("byteAddressBuffer", buffer.access),
            BufferKind::Append => json!({ "kind": "resource", "baseShape": "structuredBuffer", "access": "append" }),
            BufferKind::Consume => json!({ "kind": "resource", "baseShape": "structuredBuffer", "access": "consume" }),
        },
    }
}

/// A variable's name, image format and user-defined attributes.
pub fn declaration(defs: &Definitions, field: &Field) -> Json {
    let mut json = json!({ "name": if field.decorations.contains(&Decoration::Base) { "$base" } else { &field.name } });
    let declared = find_decoration!(field.decorations, Decoration::ImageFormat(name) => name);
    let declared = declared.map(|name| image_format::named(name).unwrap_or(name).to_owned());
    if let Some(format) = declared.or_else(|| inferred_format(defs, field.ty)) {
        json["format"] = format.into();
    }
    add_attributes(defs, &mut json, &field.decorations);
    json
}

pub fn add_attributes(defs: &Definitions, json: &mut Json, decorations: &[Decoration]) {
    let argument = |&constant: &ConstantId| match &defs.constants[constant].kind {
        ConstantKind::Number(number) if number.scalar.is_float() => json!(number.to_float()),
        ConstantKind::Number(number) => json!(number.to_int() as i64),
        ConstantKind::String(text) => json!(**text),
        _ => Json::Null,
    };
    let attribute = |decoration: &Decoration| match decoration {
        Decoration::UserAttribute { name, args } => {
            Some(json!({ "name": **name, "arguments": args.iter().map(argument).collect::<Json>() }))
        }
        _ => None,
    };
    let attributes: Vec<_> = decorations.iter().filter_map(attribute).collect();
    if !attributes.is_empty() {
        json["userAttribs"] = attributes.into();
    }
}

/// Without generic arguments or enclosing names.
fn plain_name(name: &str) -> &str {
    let name = name.split('<').next().unwrap_or(name);
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

fn source_name(defs: &Definitions, ty: TypeId) -> &str {
    match defs.types[ty] {
        Type::Struct(id) => plain_name(&defs.types.structs[id].name),
        Type::Scalar(scalar) => scalar_names(scalar).1,
        Type::Vector(..) => "vector",
        Type::Matrix { .. } => "matrix",
        Type::Array(..) => "Array",
        Type::Pointer(..) => "Ptr",
        _ => "void",
    }
}

/// In the schema, and in the source.
fn scalar_names(scalar: Scalar) -> (&'static str, &'static str) {
    match scalar {
        Scalar::Bool => ("bool", "bool"),
        Scalar::I8 => ("int8", "int8_t"),
        Scalar::U8 => ("uint8", "uint8_t"),
        Scalar::I16 => ("int16", "int16_t"),
        Scalar::U16 => ("uint16", "uint16_t"),
        Scalar::I32 => ("int32", "int"),
        Scalar::U32 => ("uint32", "uint"),
        Scalar::I64 => ("int64", "int64_t"),
        Scalar::U64 => ("uint64", "uint64_t"),
        Scalar::F16 => ("float16", "half"),
        Scalar::F32 => ("float32", "float"),
        Scalar::F64 => ("float64", "double"),
    }
}

fn scalar(scalar: Scalar) -> Json {
    json!({ "kind": "scalar", "scalarType": scalar_names(scalar).0 })
}

fn resource(shape: &str, access: Access) -> Json {
    let mut json = json!({ "kind": "resource", "baseShape": shape });
    match access {
        Access::Read => {}
        Access::ReadWrite => json["access"] = "readWrite".into(),
        Access::RasterOrdered => json["access"] = "rasterOrdered".into(),
        Access::Write => json["access"] = "write".into(),
    }
    json
}

fn texture(defs: &Definitions, texture: TextureType) -> Json {
    let shape = match texture.shape {
        TextureShape::D1 => "texture1D",
        TextureShape::D2 => "texture2D",
        TextureShape::D3 => "texture3D",
        TextureShape::Cube => "textureCube",
        TextureShape::Buffer => "textureBuffer",
        TextureShape::Subpass => "subpassInput",
    };
    let mut json = resource(shape, texture.access);
    let flags =
        [("array", texture.is_array), ("multisample", texture.is_multisampled), ("combined", texture.is_combined)];
    flags.into_iter().filter(|&(_, is_set)| is_set).for_each(|(flag, _)| json[flag] = true.into());
    json["resultType"] = outline(defs, texture.texel);
    json
}

/// Like slangc's reflection, this takes no account of `unorm` and `snorm`.
fn inferred_format(defs: &Definitions, ty: TypeId) -> Option<String> {
    let Type::Resource(Resource::Texture(texture)) = defs.types[ty] else { return None };
    image_format::inferred(&defs.types, texture.texel, &[])
}
