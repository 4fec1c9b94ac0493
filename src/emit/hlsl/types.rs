//! Types and constants.

use super::Printer;
use crate::emit::clike::{Expr, comma_list, float_digits, integer_digits};
use crate::ir::{
    Access, BufferKind, ConstantId, ConstantKind, Number, Resource, Scalar, StreamTopology, Struct, TextureShape,
};
use crate::ir::{TextureType, Type, TypeId};
use crate::layout::bytes::element_count;

/// The structs that HLSL has built in, and the standard library declares with the same fields.
const BUILT_IN_STRUCTS: [(&str, &[&str]); 2] = [
    ("RayDesc", &["Origin", "TMin", "Direction", "TMax"]),
    ("BuiltInTriangleIntersectionAttributes", &["barycentrics"]),
];

fn is_hit_object(definition: &Struct) -> bool {
    &*definition.name == "HitObject" && definition.fields.first().is_some_and(|field| &*field.name == "__object")
}

pub fn braced(parts: impl IntoIterator<Item = Expr>) -> Expr {
    Expr::atom(format!("{{ {} }}", comma_list(parts)))
}

fn access_prefix(access: Access) -> &'static str {
    match access {
        Access::Read => "",
        Access::ReadWrite | Access::Write => "RW",
        Access::RasterOrdered => "RasterizerOrdered",
    }
}

impl Printer<'_> {
    pub(super) fn adopt_built_in_structs(&mut self) {
        for (id, definition) in self.module.defs.types.structs.iter() {
            let fields = || definition.fields.iter().map(|field| &*field.name);
            if BUILT_IN_STRUCTS
                .iter()
                .any(|(name, wanted)| **name == *definition.name && fields().eq(wanted.iter().copied()))
            {
                self.set_struct_name(id, &definition.name);
            } else if is_hit_object(definition) {
                self.set_struct_name(id, "dx::HitObject");
            }
        }
    }

    pub(super) fn is_aggregate(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), Type::Struct(_) | Type::Array(..))
    }

    pub(super) fn scalar_name(&self, scalar: Scalar) -> &'static str {
        match scalar {
            Scalar::Bool => "bool",
            Scalar::I16 => "int16_t",
            Scalar::U16 => "uint16_t",
            Scalar::I8 | Scalar::I32 => "int",
            Scalar::U8 | Scalar::U32 => "uint",
            Scalar::I64 => "int64_t",
            Scalar::U64 => "uint64_t",
            Scalar::F16 => "float16_t",
            Scalar::F32 => "float",
            Scalar::F64 => "double",
        }
    }

    /// A scalar where `count` is 1.
    pub(super) fn vector_name(&self, scalar: Scalar, count: u8) -> String {
        let name = self.scalar_name(scalar);
        if count == 1 { name.to_owned() } else { format!("{name}{count}") }
    }

    /// The shape of `ty` with another scalar.
    pub(super) fn shape_name(&self, ty: TypeId, scalar: Scalar) -> String {
        match self.kind(ty) {
            Type::Matrix { rows, columns, .. } => format!("{}{rows}x{columns}", self.scalar_name(scalar)),
            _ => self.vector_name(scalar, self.width(ty)),
        }
    }

    pub(super) fn name_of_type(&mut self, ty: TypeId) -> String {
        match self.kind(ty) {
            Type::Void => "void".to_owned(),
            Type::String => "string".to_owned(),
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => self.shape_name(ty, scalar),
            Type::Array(..) => self.array_name(ty),
            Type::Struct(id) => self.struct_name(id).to_string(),
            Type::Resource(resource @ Resource::Buffer(buffer)) => {
                self.resource_name(resource, self.matrix_order(buffer.element))
            }
            Type::Resource(resource) => self.resource_name(resource, ""),
            Type::Pointer(..) => self.refuse_pointers().text,
        }
    }

    fn array_name(&mut self, ty: TypeId) -> String {
        if let Some(name) = self.dialect.array_names.get(&ty) {
            return name.to_string();
        }
        let (element, lengths) = self.split_array(ty);
        let hint = format!("{}_array{lengths}", self.name_of_type(element));
        let name = self.names.global(&hint);
        let definition = format!("typedef {}", self.common_declaration(ty, &name));
        self.dialect.model.typedefs.push(definition);
        self.dialect.array_names.insert(ty, name.clone());
        name.to_string()
    }

    /// `qualifier` goes before the element or texel type.
    pub(super) fn resource_name(&mut self, resource: Resource, qualifier: &str) -> String {
        let (name, content) = match resource {
            Resource::Buffer(buffer) => {
                let (prefix, name) = match buffer.kind {
                    BufferKind::ByteAddress => return format!("{}ByteAddressBuffer", access_prefix(buffer.access)),
                    BufferKind::Constant | BufferKind::ParameterBlock => ("", "ConstantBuffer"),
                    BufferKind::Texture => ("", "TextureBuffer"),
                    BufferKind::Structured => (access_prefix(buffer.access), "StructuredBuffer"),
                    BufferKind::Append => ("Append", "StructuredBuffer"),
                    BufferKind::Consume => ("Consume", "StructuredBuffer"),
                };
                (format!("{prefix}{name}"), buffer.element)
            }
            Resource::Texture(texture) => (texture_name(&texture), texture.texel),
            Resource::Sampler { compares: true } => return "SamplerComparisonState".to_owned(),
            Resource::Sampler { compares: false } => return "SamplerState".to_owned(),
            Resource::AccelerationStructure => return "RaytracingAccelerationStructure".to_owned(),
            Resource::Dynamic { .. } => return self.unsupported("a `__DynamicResource`").text,
            Resource::Feedback { is_array, has_regions } => {
                let array = if is_array { "Array" } else { "" };
                return format!("FeedbackTexture2D{array}<{}>", crate::ir::feedback_name(has_regions));
            }
            Resource::RayQuery { flags } => return format!("RayQuery<{flags}>"),
            Resource::Stream { topology: StreamTopology::Point, vertex } => ("PointStream".to_owned(), vertex),
            Resource::Stream { topology: StreamTopology::Line, vertex } => ("LineStream".to_owned(), vertex),
            Resource::Stream { topology: StreamTopology::Triangle, vertex } => ("TriangleStream".to_owned(), vertex),
        };
        format!("{name}<{qualifier}{}>", self.name_of_type(content))
    }

    pub(super) fn literal(&mut self, number: Number) -> Expr {
        let name = self.scalar_name(number.scalar);
        if number.scalar.is_float() && !number.to_float().is_finite() {
            let bits = Expr::atom(format!("asfloat({:#X}u)", number.convert(Scalar::F32).bits));
            return if number.scalar == Scalar::F32 { bits } else { Expr::call(name, [bits]) };
        }
        // The most negative number has no positive literal to negate.
        let is_least = number.scalar.is_signed() && number.bits == 1 << (number.scalar.bits() - 1);
        Expr::atom(match number.scalar {
            Scalar::Bool => number.is_true().to_string(),
            Scalar::I32 if is_least => "int(0x80000000u)".to_owned(),
            Scalar::I64 if is_least => "int64_t(0x8000000000000000ull)".to_owned(),
            Scalar::I16 | Scalar::U16 => format!("{name}({})", number.to_int()),
            Scalar::I8 | Scalar::I32 => integer_digits(number),
            Scalar::U8 | Scalar::U32 => integer_digits(number) + "u",
            Scalar::I64 => integer_digits(number) + "ll",
            Scalar::U64 => integer_digits(number) + "ull",
            Scalar::F16 => float_digits(number) + "h",
            Scalar::F32 => float_digits(number) + "f",
            Scalar::F64 => float_digits(number) + "l",
        })
    }

    pub(super) fn cast(&mut self, ty: TypeId, value: Expr) -> Expr {
        let name = self.name_of_type(ty);
        Expr::prefix(&format!("({name})"), value)
    }

    /// A constant where any expression may stand.
    pub(super) fn composite(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        match (&constant.kind, self.kind(constant.ty)) {
            (_, Type::Resource(_)) => self.unsupported("a resource that was never assigned"),
            (ConstantKind::Composite(parts), Type::Vector(..) | Type::Matrix { .. }) => {
                let parts: Vec<_> = parts.iter().map(|&part| self.constant(part)).collect();
                Expr::call(&self.name_of_type(constant.ty), parts)
            }
            (ConstantKind::Composite(_), _) | (_, Type::Array(..)) => self.named_constant(id),
            _ if self.holds_hit_object(constant.ty) => self.named_constant(id),
            _ => self.cast(constant.ty, Expr::atom("0")),
        }
    }

    fn named_constant(&mut self, id: ConstantId) -> Expr {
        if let Some(name) = self.dialect.constant_names.get(&id) {
            return Expr::atom(&**name);
        }
        let constant = &self.module.defs.constants[id];
        let is_listed = matches!(constant.kind, ConstantKind::Composite(_));
        let name = self.names.global(if is_listed { "constant" } else { "zeros" });
        let mut declaration = self.declaration_in_parts("static const", constant.ty, &name);
        declaration.value = Some(self.initializer(id).text);
        self.dialect.model.parts.variables.push(declaration);
        self.dialect.constant_names.insert(id, name.clone());
        Expr::atom(&*name)
    }

    /// A constant in a declaration, where braces may stand.
    pub(super) fn initializer(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        match &constant.kind {
            _ if !self.is_aggregate(constant.ty) => self.constant(id),
            ConstantKind::Composite(parts) => braced(parts.iter().map(|&part| self.initializer(part))),
            _ => self.zeros(constant.ty),
        }
    }

    /// No number converts to one.
    fn holds_hit_object(&self, ty: TypeId) -> bool {
        let types = &self.module.defs.types;
        types.contains(ty, &|part| matches!(*part, Type::Struct(id) if is_hit_object(&types.structs[id])))
    }

    fn zeros(&mut self, ty: TypeId) -> Expr {
        let (types, has_hit) = (&self.module.defs.types, self.holds_hit_object(ty));
        match self.kind(ty) {
            Type::Struct(id) if is_hit_object(&types.structs[id]) => Expr::atom("dx::HitObject::MakeNop()"),
            Type::Struct(id) if has_hit => braced(types.structs[id].fields.iter().map(|field| self.zeros(field.ty))),
            Type::Array(element, _) if !has_hit && !matches!(self.kind(element), Type::Array(..)) => {
                let (element, length) = self.split_array(ty);
                Expr::prefix(&format!("({}{length})", self.name_of_type(element)), Expr::atom("0"))
            }
            Type::Array(element, length) => {
                let count = element_count(&self.module.defs, length).unwrap_or(1);
                braced(vec![self.zeros(element); count as usize])
            }
            _ => self.cast(ty, Expr::atom("0")),
        }
    }
}

fn texture_name(texture: &TextureType) -> String {
    let shape = match texture.shape {
        TextureShape::D1 => "Texture1D",
        TextureShape::D2 => "Texture2D",
        TextureShape::D3 => "Texture3D",
        TextureShape::Cube => "TextureCube",
        TextureShape::Buffer => "Buffer",
        TextureShape::Subpass => "SubpassInput",
    };
    let samples = if texture.is_multisampled { "MS" } else { "" };
    format!("{}{shape}{samples}{}", access_prefix(texture.access), if texture.is_array { "Array" } else { "" })
}
