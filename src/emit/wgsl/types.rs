//! The names of types.

use super::{Printer, Wgsl};
use crate::emit::clike::Dialect;
use crate::ir::{Length, Resource, Scalar, Space, Type, TypeId};

impl Printer<'_> {
    pub(super) fn name_of_type(&mut self, ty: TypeId) -> String {
        match self.kind(ty) {
            Type::Void => String::new(),
            Type::Scalar(scalar) => self.vector_name(scalar, 1),
            Type::Vector(scalar, count) => self.vector_name(scalar, count),
            Type::Matrix { scalar, rows, columns, .. } => format!("mat{rows}x{columns}{}", self.scalar_names(scalar).1),
            Type::Array(element, Length::Fixed(count)) => format!("array<{}, {count}>", self.name_of_type(element)),
            Type::Array(_, Length::Specialized(_)) => {
                let message =
                    "in WGSL a specialisation constant can size only a `groupshared` array, which is never copied";
                self.error(message.to_owned());
                String::new()
            }
            Type::Array(_, Length::Unbounded) => self.unsupported("an array without a length").text,
            Type::Struct(id) => self.spelled_struct(id).unwrap_or_else(|| self.struct_name(id).to_string()),
            Type::Pointer(Space::Function, pointee) => format!("ptr<function, {}>", self.name_of_type(pointee)),
            Type::Pointer(..) => self.unsupported("a pointer").text,
            Type::Resource(Resource::RayQuery { .. } | Resource::AccelerationStructure) => {
                self.unsupported("ray tracing").text
            }
            Type::Resource(_) => self.unsupported("a resource in a variable").text,
            Type::String => self.unsupported("a string").text,
        }
    }

    /// Of a variable in group memory, whose own length may be an `override`.
    pub(super) fn name_of_shared_type(&mut self, ty: TypeId) -> String {
        let Type::Array(element, Length::Specialized(length)) = self.kind(ty) else { return self.name_of_type(ty) };
        format!("array<{}, {}>", self.name_of_type(element), Wgsl::specialized_length(self, length))
    }

    /// A scalar where `count` is 1.
    pub(super) fn vector_name(&mut self, scalar: Scalar, count: u8) -> String {
        let (name, suffix) = self.scalar_names(scalar);
        if count == 1 { name.to_owned() } else { format!("vec{count}{suffix}") }
    }

    /// Alone, and after `vec3`.
    pub(super) fn scalar_names(&mut self, scalar: Scalar) -> (&'static str, &'static str) {
        let missing = match scalar {
            Scalar::Bool => return ("bool", "<bool>"),
            Scalar::I32 => return ("i32", "i"),
            Scalar::U32 => return ("u32", "u"),
            Scalar::F32 => return ("f32", "f"),
            Scalar::F16 => {
                self.dialect.model.enables.insert("f16");
                return ("f16", "h");
            }
            Scalar::F64 => "`double`",
            Scalar::I64 | Scalar::U64 => "a 64-bit integer",
            Scalar::I16 | Scalar::U16 | Scalar::I8 | Scalar::U8 => "a texel of 8- or 16-bit integers",
        };
        self.unsupported(missing);
        ("", "")
    }
}
