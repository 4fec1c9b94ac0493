//! A [`Reflection`] in the schema of slangc's `-reflection-json`.

use serde_json::{Map, Value as Json, json};

use super::{
    Access, Attribute, AttributeValue, Binding, BlockKind, BufferKind, Category, EntryPoint, Reflection, ScalarType,
    Stage, TextureShape, TypeKind, TypeLayout, UniformBuffer, VariableLayout,
};
use crate::ir::string_hash;
use crate::ir::{self, Named};
use crate::source::{Diagnostic, Span};

/// A struct is spelled out wherever it stands, so nested ones multiply.
const MAX_TYPES: u32 = 1 << 16;

pub fn text(reflection: &Reflection) -> Result<String, Diagnostic> {
    let mut writer = Writer { reflection, types: 0 };
    let parameters: Vec<_> = reflection.parameters.iter().map(|parameter| writer.variable(parameter)).collect();
    let entries: Vec<_> = reflection.entry_points.iter().map(|entry| writer.entry_point(entry, &parameters)).collect();
    if writer.types > MAX_TYPES {
        let message = format!("the parameters' types nest too deeply to be reflected: the limit is {MAX_TYPES} types");
        return Err(Diagnostic::error(Span::NONE, message));
    }
    let mut root = Json::from_iter([("parameters", parameters), ("entryPoints", entries)]);
    let hashes = Map::from_iter(
        reflection.hashed_strings.iter().map(|text| (text.clone(), json!(string_hash(text.as_bytes())))),
    );
    set(&mut root, "hashedStrings", Some(hashes).filter(|hashes| !hashes.is_empty()));
    set(&mut root, "bindlessSpaceIndex", reflection.bindless_space);
    set(&mut root, "uniformBuffer", reflection.uniform_buffer.map(uniform_buffer));
    Ok(serde_json::to_string_pretty(&root).expect("the keys are strings") + "\n")
}

fn set(json: &mut Json, key: &str, value: Option<impl Into<Json>>) {
    if let Some(value) = value {
        json[key] = value.into();
    }
}

fn set_list(json: &mut Json, key: &str, items: impl Iterator<Item = Json>) {
    set(json, key, Some(Vec::from_iter(items)).filter(|items| !items.is_empty()));
}

/// The schema has `binding` for one, and `bindings` for several.
fn set_bindings(json: &mut Json, mut bindings: Vec<Json>) {
    match bindings.len() {
        0 => {}
        1 => json["binding"] = bindings.remove(0),
        _ => json["bindings"] = bindings.into(),
    }
}

/// Where a type stands, as far as the schema cares.
#[derive(Clone, Copy)]
enum Setting<'r> {
    /// The schema has no attributes here.
    Varying,
    /// A struct's fields count their slots from these.
    Uniform(&'r [Binding]),
}

struct Writer<'r> {
    reflection: &'r Reflection,
    /// How many have been written.
    types: u32,
}

impl Writer<'_> {
    fn entry_point(&mut self, entry: &EntryPoint, globals: &[Json]) -> Json {
        let mut json = json!({ "name": entry.name, "stage": stage_name(entry.stage) });
        let parameter = |parameter: &VariableLayout| {
            let mut json = self.variable(parameter);
            json["name"] = parameter.name.clone().into();
            json
        };
        set_list(&mut json, "parameters", entry.parameters.iter().map(parameter));
        set(&mut json, "result", entry.result.as_ref().map(|result| self.variable(result)));
        set(&mut json, "usesAnySampleRateInput", entry.is_at_sample_rate.then_some(true));
        let size = entry.group_size.map(|size| size.map(|axis| if axis.is_specialized { 0 } else { axis.count }));
        set(&mut json, "threadGroupSize", size.or((entry.stage == Stage::Compute).then_some([1; 3])));
        set(&mut json, "waveSize", entry.wave_size);
        json["bindings"] = globals.iter().zip(&entry.uses_parameter).map(|(it, &used)| with_use(it, used)).collect();
        set(&mut json, "uniformBuffer", entry.uniform_buffer.map(uniform_buffer));
        set_list(&mut json, "parameterBase", entry.parameter_base.iter().map(|&base| binding(base, 0)));
        json
    }

    fn variable(&mut self, variable: &VariableLayout) -> Json {
        self.variable_at(variable, variable.bindings.iter().copied())
    }

    fn variable_at(&mut self, variable: &VariableLayout, bindings: impl Iterator<Item = Binding>) -> Json {
        let setting = if variable.stage.is_some() { Setting::Varying } else { Setting::Uniform(&[]) };
        // `json!` would copy the whole type, at every level of nesting.
        let mut json = json!({});
        json["type"] = self.type_layout(&variable.ty, setting);
        set(&mut json, "name", variable.name.clone());
        set(&mut json, "format", variable.image_format.clone());
        set_attributes(&mut json, &variable.attributes, setting);
        let stride = match &variable.ty.kind {
            TypeKind::Vector { component_size, .. } => *component_size,
            TypeKind::Array { element, .. } => element.stride,
            _ => 0,
        };
        set_bindings(&mut json, bindings.map(|place| binding(place, stride)).collect());
        let is_located = variable.binding(Category::VaryingInput).or(variable.binding(Category::VaryingOutput));
        set(&mut json, "stage", is_located.and(variable.stage).map(stage_name));
        if let Some(semantic) = &variable.semantic {
            json["semanticName"] = semantic.name.clone().into();
            set(&mut json, "semanticIndex", Some(semantic.index).filter(|&index| index > 0));
        }
        json
    }

    fn field(&mut self, field: &VariableLayout, setting: Setting) -> Json {
        let base = if let Setting::Uniform(base) = setting { base } else { &[] };
        let bindings = field.bindings.iter().map(|&own| Binding {
            index: own.index + base.iter().find(|base| base.category == own.category).map_or(0, |base| base.index),
            // The schema repeats a field's first space, where a parameter has only the index.
            space: if own.category == Category::Space { own.index } else { own.space },
            ..own
        });
        self.variable_at(field, bindings)
    }

    fn type_layout(&mut self, layout: &TypeLayout, setting: Setting) -> Json {
        let mut json = self.outline(&layout.kind);
        self.types = self.types.saturating_add(1);
        if self.types > MAX_TYPES {
            return json;
        }
        let sizes = layout.sizes.iter().map(|size| {
            let mut json = json!({ "kind": category_name(size.category), "value": count(size.count) });
            set(&mut json, "alignment", (size.category == Category::Bytes).then_some(layout.alignment));
            json
        });
        json["sizes"] = sizes.collect();
        let inner = if let Setting::Varying = setting { setting } else { Setting::Uniform(&[]) };
        match &layout.kind {
            TypeKind::Struct { fields, attributes, .. } => {
                json["fields"] = fields.iter().map(|field| self.field(field, setting)).collect();
                set_attributes(&mut json, attributes, setting);
            }
            TypeKind::Array { element, .. } => {
                json["elementType"] = self.type_layout(element, inner);
                set(&mut json, "uniformStride", Some(element.stride).filter(|&stride| stride > 0));
            }
            TypeKind::Block { container, element, .. } => {
                json["elementType"] = self.type_layout(&element.ty, Setting::Uniform(&element.bindings));
                json["containerVarLayout"] = json!({});
                set_bindings(&mut json["containerVarLayout"], container.iter().map(|&it| binding(it, 0)).collect());
                json["elementVarLayout"] = self.variable(element);
            }
            TypeKind::Buffer { element: Some(element), .. } => json["resultType"] = self.type_layout(element, inner),
            TypeKind::Stream { element } => {
                json["elementType"] = self.type_layout(element, inner);
                json["containerVarLayout"] = json!({});
                json["elementVarLayout"] = json!({ "type": { "kind": "None", "sizes": [] } });
            }
            _ => {}
        }
        json
    }

    /// What the schema says of a type apart from its layout and its parts' layouts.
    fn outline(&self, kind: &TypeKind) -> Json {
        match *kind {
            TypeKind::Void => json!({ "kind": "scalar", "scalarType": "void" }),
            TypeKind::Scalar(element) => scalar(element),
            TypeKind::Vector { scalar: element, count, .. } => {
                json!({ "kind": "vector", "elementCount": count, "elementType": scalar(element) })
            }
            TypeKind::Matrix { scalar: element, rows, columns, .. } => {
                json!({ "kind": "matrix", "rowCount": rows, "columnCount": columns, "elementType": scalar(element) })
            }
            TypeKind::Array { count, .. } => json!({ "kind": "array", "elementCount": count.unwrap_or(0) }),
            TypeKind::Struct { name: Some(ref name), .. } => json!({ "kind": "struct", "name": plain_name(name) }),
            TypeKind::Struct { name: None, .. } => json!({ "kind": "struct" }),
            TypeKind::Pointer { pointee } => {
                json!({ "kind": "pointer", "valueType": source_name(&self.reflection.pointees[pointee].kind) })
            }
            TypeKind::Block { kind: BlockKind::Constant, .. } => json!({ "kind": "constantBuffer" }),
            TypeKind::Block { kind: BlockKind::Texture, .. } => json!({ "kind": "textureBuffer" }),
            TypeKind::Block { kind: BlockKind::Parameters, .. } => json!({ "kind": "parameterBlock" }),
            TypeKind::Buffer { kind, access, .. } => match kind {
                BufferKind::Structured => resource("structuredBuffer", access_name(access)),
                BufferKind::Append => resource("structuredBuffer", Some("append")),
                BufferKind::Consume => resource("structuredBuffer", Some("consume")),
                BufferKind::ByteAddress => resource("byteAddressBuffer", access_name(access)),
            },
            TypeKind::Texture { shape, access, ref texel, is_array, is_multisampled, is_combined, .. } => {
                let mut json = resource(shape_name(shape), access_name(access));
                for (flag, is_set) in [("array", is_array), ("multisample", is_multisampled), ("combined", is_combined)]
                {
                    set(&mut json, flag, is_set.then_some(true));
                }
                json["resultType"] = self.outline(&texel.kind);
                json
            }
            TypeKind::Feedback { is_array, has_regions } => {
                let mut json =
                    json!({ "kind": "resource", "baseShape": "texture2D", "feedback": true, "access": "feedback" });
                json["resultType"] = json!({ "kind": "Feedback", "name": crate::ir::feedback_name(has_regions) });
                if is_array {
                    json["array"] = true.into();
                }
                json
            }
            TypeKind::DynamicResource => json!({ "kind": "DynamicResource" }),
            TypeKind::Sampler { .. } => json!({ "kind": "samplerState" }),
            TypeKind::AccelerationStructure => resource("accelerationStructure", None),
            TypeKind::Stream { .. } => json!({ "kind": "outputStream" }),
            TypeKind::Opaque => json!({ "kind": "None" }),
        }
    }
}

fn set_attributes(json: &mut Json, attributes: &[Attribute], setting: Setting) {
    let argument = |argument: &AttributeValue| match argument {
        AttributeValue::Integer(number) => json!(number),
        AttributeValue::Float(number) => json!(number),
        AttributeValue::Text(text) => json!(text),
    };
    let attribute =
        |it: &Attribute| json!({ "name": it.name, "arguments": it.arguments.iter().map(argument).collect::<Json>() });
    if let Setting::Uniform(_) = setting {
        set_list(json, "userAttribs", attributes.iter().map(attribute));
    }
}

fn uniform_buffer(buffer: UniformBuffer) -> Json {
    let mut json = binding(buffer.binding, 0);
    json["size"] = buffer.size.into();
    json
}

/// `stride` is that of the elements of the array or vector that lies there.
fn binding(Binding { category, index, space, count: taken }: Binding, stride: u32) -> Json {
    if category == Category::Bytes {
        return json!({ "kind": "uniform", "offset": index, "size": taken, "elementStride": stride });
    }
    let mut json = json!({ "kind": category_name(category), "index": index });
    set(&mut json, "space", Some(space).filter(|&space| space != 0));
    set(&mut json, "count", (taken != Some(1)).then(|| count(taken)));
    json
}

fn count(count: Option<u32>) -> Json {
    count.map_or("unbounded".into(), Json::from)
}

fn resource(shape: &str, access: Option<&str>) -> Json {
    let mut json = json!({ "kind": "resource", "baseShape": shape });
    set(&mut json, "access", access);
    json
}

fn stage_name(stage: Stage) -> &'static str {
    ir::Stage::from(stage).name()
}

fn access_name(access: Access) -> Option<&'static str> {
    match access {
        Access::Read => None,
        Access::ReadWrite => Some("readWrite"),
        Access::RasterOrdered => Some("rasterOrdered"),
        Access::Write => Some("write"),
    }
}

fn shape_name(shape: TextureShape) -> &'static str {
    match shape {
        TextureShape::D1 => "texture1D",
        TextureShape::D2 => "texture2D",
        TextureShape::D3 => "texture3D",
        TextureShape::Cube => "textureCube",
        TextureShape::Buffer => "textureBuffer",
        TextureShape::Subpass => "subpassInput",
    }
}

fn category_name(category: Category) -> &'static str {
    match category {
        Category::Bytes => "uniform",
        Category::ConstantBuffer => "constantBuffer",
        Category::ShaderResource => "shaderResource",
        Category::UnorderedAccess => "unorderedAccess",
        Category::Sampler => "samplerState",
        Category::Descriptor => "descriptorTableSlot",
        Category::PushConstant => "pushConstantBuffer",
        Category::ShaderRecord => "shaderRecord",
        Category::Specialization => "specializationConstant",
        Category::InputAttachment => "inputAttachmentIndex",
        Category::Space => "subElementRegisterSpace",
        Category::VaryingInput => "varyingInput",
        Category::VaryingOutput => "varyingOutput",
        Category::RayPayload => "rayPayload",
        Category::HitAttributes => "hitAttributes",
        Category::CallablePayload => "callablePayload",
    }
}

fn source_name(kind: &TypeKind) -> &str {
    match kind {
        TypeKind::Struct { name: Some(name), .. } => plain_name(name),
        TypeKind::Scalar(scalar) => scalar_names(*scalar).1,
        TypeKind::Vector { .. } => "vector",
        TypeKind::Matrix { .. } => "matrix",
        TypeKind::Array { .. } => "Array",
        TypeKind::Pointer { .. } => "Ptr",
        _ => "void",
    }
}

/// Without generic arguments or enclosing names.
fn plain_name(name: &str) -> &str {
    let name = name.split('<').next().unwrap_or(name);
    name.rsplit(['.', ':']).next().unwrap_or(name)
}

/// In the schema, and in the source.
fn scalar_names(scalar: ScalarType) -> (&'static str, &'static str) {
    match scalar {
        ScalarType::Bool => ("bool", "bool"),
        ScalarType::I8 => ("int8", "int8_t"),
        ScalarType::U8 => ("uint8", "uint8_t"),
        ScalarType::I16 => ("int16", "int16_t"),
        ScalarType::U16 => ("uint16", "uint16_t"),
        ScalarType::I32 => ("int32", "int"),
        ScalarType::U32 => ("uint32", "uint"),
        ScalarType::I64 => ("int64", "int64_t"),
        ScalarType::U64 => ("uint64", "uint64_t"),
        ScalarType::F16 => ("float16", "half"),
        ScalarType::F32 => ("float32", "float"),
        ScalarType::F64 => ("float64", "double"),
    }
}

fn scalar(scalar: ScalarType) -> Json {
    json!({ "kind": "scalar", "scalarType": scalar_names(scalar).0 })
}

/// A global's name and bindings, each saying whether an entry point uses it.
fn with_use(parameter: &Json, is_used: bool) -> Json {
    let mut json = json!({});
    for key in ["name", "format", "binding", "bindings"] {
        if let Some(value) = parameter.get(key) {
            json[key] = value.clone();
        }
    }
    let mark = |binding: &mut Json| binding["used"] = u8::from(is_used).into();
    json.get_mut("binding").into_iter().for_each(mark);
    json.get_mut("bindings").and_then(Json::as_array_mut).into_iter().flatten().for_each(mark);
    json
}
