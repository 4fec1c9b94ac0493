//! The names of types, and constants.

use super::{Metal, Printer};
use crate::emit::clike::{Dialect, Expr, comma_list, float_digits, integer_digits};
use crate::ir::{Access, BufferType, ConstantId, ConstantKind, Length, Number, Resource, Scalar, Space, Type, TypeId};

/// A type in an address space. In front of a pointer's type, the space would speak of what that points at.
pub(super) fn in_space(space: &str, ty: &str) -> String {
    if ty.ends_with('*') { format!("{ty} {space}") } else { format!("{space} {ty}") }
}

impl Printer<'_> {
    pub(super) fn name_of_type(&mut self, ty: TypeId) -> String {
        match self.kind(ty) {
            Type::Void => "void".to_owned(),
            Type::Scalar(scalar) => self.vector_name(scalar, 1),
            Type::Vector(scalar, count) => self.vector_name(scalar, count),
            Type::Matrix { scalar, rows, columns, .. } => format!("{}x{columns}", self.vector_name(scalar, rows)),
            Type::Array(element, length) => {
                let length = match length {
                    Length::Fixed(count) => count.to_string(),
                    Length::Specialized(global) => Metal::specialized_length(self, global).text,
                    // It ends a struct in device memory, and is indexed past that end.
                    Length::Unbounded => "1".to_owned(),
                };
                format!("array<{}, {length}>", self.name_of_type(element))
            }
            Type::Struct(id) => self.spelled_struct(id).unwrap_or_else(|| self.struct_name(id).to_string()),
            Type::Pointer(Space::Device, pointee) => {
                let stored = self.dialect.pointees.get(&pointee).copied().unwrap_or(pointee);
                let name = self.name_of_type(stored);
                if matches!(self.kind(stored), Type::Struct(id) if self.spelled_struct(id).is_none()) {
                    self.dialect.model.pointees.insert(name.clone());
                }
                in_space("device", &name) + "*"
            }
            Type::Pointer(..) => self.unsupported("keeping the address of a variable").text,
            Type::Resource(resource) => self.name_of_resource(resource),
            Type::String => self.unsupported("a string").text,
        }
    }

    pub(super) fn name_of_resource(&mut self, resource: Resource) -> String {
        match resource {
            Resource::Buffer(buffer) => self.buffer_contents(buffer) + "*",
            Resource::Texture(texture) => self.name_of_texture(texture, false),
            Resource::Sampler { .. } => "sampler".to_owned(),
            Resource::Dynamic { .. } | Resource::Feedback { .. } => self.unsupported("this kind of resource").text,
            Resource::AccelerationStructure | Resource::RayQuery { .. } => self.name_of_ray_type(resource),
            Resource::Stream { .. } => self.unsupported("a stream").text,
        }
    }

    /// A buffer's element with its address space.
    pub(super) fn buffer_contents(&mut self, buffer: BufferType) -> String {
        let space = match buffer.access {
            _ if buffer.is_constant() => "constant",
            Access::Read => "const device",
            _ => "device",
        };
        in_space(space, &self.name_of_type(buffer.element))
    }

    /// A scalar where `count` is 1.
    pub(super) fn vector_name(&mut self, scalar: Scalar, count: u8) -> String {
        let name = match scalar {
            Scalar::Bool => "bool",
            Scalar::I8 => "char",
            Scalar::U8 => "uchar",
            Scalar::I16 => "short",
            Scalar::U16 => "ushort",
            Scalar::I32 => "int",
            Scalar::U32 => "uint",
            Scalar::I64 => "long",
            Scalar::U64 => "ulong",
            Scalar::F16 => "half",
            Scalar::F32 => "float",
            Scalar::F64 => return self.unsupported("`double`").text,
        };
        if count == 1 { name.to_owned() } else { format!("{name}{count}") }
    }

    pub(super) fn literal(&mut self, number: Number) -> Expr {
        let (name, scalar) = (self.vector_name(number.scalar, 1), number.scalar);
        let is_least = scalar.is_signed() && number.to_int() == -(1 << (scalar.bits() - 1));
        let suffix = match scalar {
            Scalar::U32 => "u",
            Scalar::I64 => "l",
            Scalar::U64 => "ul",
            Scalar::F16 => "h",
            Scalar::F32 => "f",
            _ => "",
        };
        match scalar {
            Scalar::Bool => Expr::atom(number.is_true().to_string()),
            _ if scalar.is_float() && !number.to_float().is_finite() => {
                let value = number.to_float();
                let word = Expr::atom(if value.is_nan() {
                    "NAN"
                } else if value > 0.0 {
                    "INFINITY"
                } else {
                    "-INFINITY"
                });
                if scalar == Scalar::F32 { word } else { Expr::call(&name, [word]) }
            }
            _ if scalar.is_float() => Expr::atom(float_digits(number) + suffix),
            _ if scalar.bits() < 32 => Expr::call(&name, [Expr::atom(integer_digits(number))]),
            // Without its sign it would be too large for its type.
            _ if is_least => Expr::atom(format!("({}{suffix} - 1{suffix})", number.to_int() + 1)),
            _ => Expr::atom(integer_digits(number) + suffix),
        }
    }

    pub(super) fn composite(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        let parts = match (&constant.kind, self.kind(constant.ty)) {
            (_, Type::Pointer(..)) => {
                return Expr::atom(format!("static_cast<{}>(nullptr)", self.name_of_type(constant.ty)));
            }
            (_, Type::Resource(_)) => return self.unsupported("a resource that was never assigned"),
            (ConstantKind::Composite(parts), Type::Vector(..)) if parts.iter().all(|part| *part == parts[0]) => {
                &parts[..1]
            }
            (ConstantKind::Composite(parts), _) => parts,
            _ => &[][..],
        };
        let parts = parts.iter().map(|&part| self.constant(part)).collect();
        self.construct(constant.ty, parts)
    }

    /// Without parts, zero.
    pub(super) fn construct(&mut self, ty: TypeId, parts: Vec<Expr>) -> Expr {
        let is_aggregate = matches!(self.kind(ty), Type::Struct(_) | Type::Array(..)) && !self.is_spelled_struct(ty);
        let name = self.name_of_type(ty);
        match is_aggregate || parts.is_empty() {
            true => Expr::atom(format!("{name}{{{}}}", comma_list(parts))),
            false => Expr::call(&name, parts),
        }
    }
}
