//! Types and constants.

use super::{Glsl, Printer, features};
use crate::emit::clike::{Dialect, Expr, float_digits, integer_digits};
use crate::ir::{ConstantId, ConstantKind, Length, Number, Resource, Scalar, Space, Text, Type, TypeId};

/// A longer array of zeros is filled by a loop.
const MAX_ZEROS: u32 = 32;

impl Printer<'_> {
    /// The scalar's own name, and what goes before `vec` and `mat`.
    fn scalar_names(&mut self, scalar: Scalar) -> (&'static str, &'static str) {
        let (name, prefix, feature) = match scalar {
            Scalar::Bool => return ("bool", "b"),
            Scalar::I32 => return ("int", "i"),
            Scalar::U32 => return ("uint", "u"),
            Scalar::F32 => return ("float", ""),
            Scalar::I8 => ("int8_t", "i8", features::INT8),
            Scalar::U8 => ("uint8_t", "u8", features::INT8),
            Scalar::I16 => ("int16_t", "i16", features::INT16),
            Scalar::U16 => ("uint16_t", "u16", features::INT16),
            Scalar::I64 => ("int64_t", "i64", features::INT64),
            Scalar::U64 => ("uint64_t", "u64", features::INT64),
            Scalar::F16 => ("float16_t", "f16", features::HALF),
            Scalar::F64 => ("double", "d", features::DOUBLE),
        };
        self.need(feature);
        (name, prefix)
    }

    /// A scalar where `count` is 1.
    pub(super) fn vector_name(&mut self, scalar: Scalar, count: u8) -> String {
        let (name, prefix) = self.scalar_names(scalar);
        if count == 1 { name.to_owned() } else { format!("{prefix}vec{count}") }
    }

    pub(super) fn vector(&mut self, scalar: Scalar, count: u8, parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::call(&self.vector_name(scalar, count), parts)
    }

    pub(super) fn construct(&mut self, ty: TypeId, parts: impl IntoIterator<Item = Expr>) -> Expr {
        Expr::call(&self.name_of_type(ty), parts)
    }

    pub(super) fn name_of_type(&mut self, ty: TypeId) -> String {
        match self.kind(ty) {
            Type::Void => "void".to_owned(),
            Type::Scalar(scalar) => self.vector_name(scalar, 1),
            Type::Vector(scalar, count) => self.vector_name(scalar, count),
            Type::Matrix { scalar, rows, columns, .. } if rows == columns => {
                format!("{}mat{rows}", self.scalar_names(scalar).1)
            }
            Type::Matrix { scalar, rows, columns, .. } => format!("{}mat{rows}x{columns}", self.scalar_names(scalar).1),
            Type::Array(..) => {
                let (element, lengths) = self.array_parts(ty);
                self.name_of_type(element) + &lengths
            }
            Type::Struct(id) => self.struct_name(id).to_string(),
            Type::Pointer(Space::Device, pointee) => self.reference_name(pointee).to_string(),
            Type::Resource(Resource::Texture(texture)) => self.texture_name(&texture),
            Type::Resource(Resource::Sampler { compares }) => {
                if compares { "samplerShadow" } else { "sampler" }.to_owned()
            }
            Type::Resource(Resource::AccelerationStructure) => {
                if !self.dialect.stage.is_ray_tracing() {
                    self.need(features::RAY_QUERY);
                }
                format!("accelerationStructure{}", self.ray_suffix())
            }
            Type::Resource(Resource::RayQuery { .. }) => {
                self.need(features::RAY_QUERY);
                "rayQueryEXT".to_owned()
            }
            Type::String => self.unsupported("a string in a variable").text,
            Type::Pointer(..) => self.unsupported("a pointer to anything but device memory").text,
            Type::Resource(_) => self.unsupported("a buffer or a stream in a variable").text,
        }
    }

    pub(super) fn array_parts(&mut self, ty: TypeId) -> (TypeId, String) {
        if matches!(self.kind(ty), Type::Array(element, _) if matches!(self.kind(element), Type::Array(..))) {
            self.need(features::NESTED_ARRAYS);
        }
        self.split_array(ty)
    }

    fn reference_name(&mut self, pointee: TypeId) -> Text {
        if let Some(name) = self.dialect.references.get(&pointee) {
            return name.clone();
        }
        self.need(features::POINTERS);
        // Naming a struct would define it here, and it may hold this very pointer.
        let stem = match self.module.defs.types.as_struct(self.split_array(pointee).0) {
            Some(definition) => definition.name.to_string(),
            None => self.name_of_type(pointee),
        };
        let name = self.names.global(&format!("{stem}Pointer"));
        self.dialect.references.insert(pointee, name.clone());
        name
    }

    pub(super) fn literal(&mut self, number: Number) -> Expr {
        let (name, _) = self.scalar_names(number.scalar);
        if number.scalar.is_float() && !number.to_float().is_finite() {
            let bits = Expr::atom(format!("uintBitsToFloat({:#X}u)", number.convert(Scalar::F32).bits));
            return if number.scalar == Scalar::F32 { bits } else { Expr::call(name, [bits]) };
        }
        Expr::atom(match number.scalar {
            Scalar::Bool => number.is_true().to_string(),
            Scalar::I8 | Scalar::U8 | Scalar::I16 | Scalar::U16 => format!("{name}({})", number.to_int()),
            Scalar::I32 => integer_digits(number),
            Scalar::U32 => integer_digits(number) + "u",
            Scalar::I64 if number.to_int() == i64::MIN.into() => format!("{:#X}l", number.bits),
            Scalar::I64 => integer_digits(number) + "l",
            Scalar::U64 => integer_digits(number) + "ul",
            Scalar::F16 => float_digits(number) + "hf",
            Scalar::F32 => float_digits(number),
            Scalar::F64 => float_digits(number) + "lf",
        })
    }

    pub(super) fn small_literal(&mut self, scalar: Scalar, value: i128) -> Expr {
        self.literal(Number::from_int(scalar, value))
    }

    pub(super) fn composite(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        let ConstantKind::Composite(parts) = &constant.kind else { return self.zero(constant.ty) };
        let is_splat = matches!(self.kind(constant.ty), Type::Vector(..)) && parts.iter().all(|part| *part == parts[0]);
        let parts: Vec<_> =
            parts[..if is_splat { 1 } else { parts.len() }].iter().map(|&part| self.constant(part)).collect();
        self.construct(constant.ty, parts)
    }

    pub(super) fn zero(&mut self, ty: TypeId) -> Expr {
        let parts = match self.kind(ty) {
            Type::Scalar(scalar) => return self.small_literal(scalar, 0),
            Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => vec![self.small_literal(scalar, 0)],
            Type::Array(element, Length::Fixed(count)) if self.scalar_count(ty) <= MAX_ZEROS => {
                vec![self.zero(element); count as usize]
            }
            Type::Array(element, _) => return self.zeros_by_loop(ty, element),
            Type::Struct(id) => {
                self.module.defs.types.structs[id].fields.iter().map(|field| self.zero(field.ty)).collect()
            }
            Type::Pointer(..) => vec![self.small_literal(Scalar::U64, 0)],
            Type::Void | Type::String | Type::Resource(_) => {
                return self.unsupported("a resource that was never assigned");
            }
        };
        self.construct(ty, parts)
    }

    fn scalar_count(&self, ty: TypeId) -> u32 {
        match self.kind(ty) {
            Type::Array(element, Length::Fixed(count)) => count.saturating_mul(self.scalar_count(element)),
            _ => 1,
        }
    }

    fn zeros_by_loop(&mut self, ty: TypeId, element: TypeId) -> Expr {
        let name = self.name_of_type(ty);
        let lines = [
            &format!("{};", Glsl::declaration(self, ty, "zeros_")),
            "for (int i_ = 0; i_ < zeros_.length(); i_++)",
            &format!("    zeros_[i_] = {};", self.zero(element)),
            "return zeros_;",
        ];
        Expr::call(&self.helper(&format!("zero_{name}"), &name, &[], &lines), [])
    }
}
