//! The names of types, and constants. Each type has the size and the alignment that slangc's has.

use rustc_hash::FxHashMap;

use super::Printer;
use super::helpers::cells;
use crate::emit::clike::{Expr, StructModel, comma_list, float_digits, integer_digits};
use crate::ir::{
    BufferKind, ConstantId, ConstantKind, Named, Number, Resource, Scalar, Space, StructId, Type, TypeId, Types,
};
use crate::layout::bytes::{Rules, element_count};
use crate::target::MatrixOrder;

/// By [`Scalar`]: the type, and what the names of its vectors start with.
const SCALARS: [(&str, &str); 12] = [
    ("bool", "bool"),
    ("signed char", "char"),
    ("unsigned char", "uchar"),
    ("short", "short"),
    ("unsigned short", "ushort"),
    ("int", "int"),
    ("unsigned", "uint"),
    ("long long", "longlong"),
    ("unsigned long long", "ulonglong"),
    ("half", "half"),
    ("float", "float"),
    ("double", "double"),
];

pub const AXES: [&str; 4] = ["x", "y", "z", "w"];

pub fn scalar_name(scalar: Scalar) -> &'static str {
    SCALARS[scalar as usize].0
}

/// A vector's or a matrix's, or that of a helper which makes one.
pub fn is_type_name(name: &str) -> bool {
    let rests = SCALARS.iter().filter_map(|(_, stem)| name.strip_prefix(stem));
    let mut rests = rests.map(|rest| rest.trim_end_matches("_of").trim_end_matches("_columns").as_bytes());
    rests.any(|rest| matches!(rest, [] | [b'1'..=b'4'] | [b'1'..=b'4', b'x', b'1'..=b'4']))
}

pub fn cast(scalar: Scalar, value: Expr) -> Expr {
    Expr::prefix(&format!("({})", scalar_name(scalar)), value)
}

pub fn literal(number: Number) -> Expr {
    let scalar = number.scalar;
    let suffix = match scalar {
        Scalar::U32 => "u",
        Scalar::I64 => "ll",
        Scalar::U64 => "ull",
        Scalar::F32 => "f",
        _ => "",
    };
    match scalar {
        Scalar::Bool => Expr::atom(number.is_true().to_string()),
        Scalar::F16 => Expr::atom(format!("half{{{:#06X}}}", number.bits)),
        _ if scalar.is_float() && !number.to_float().is_finite() => {
            let value = number.to_float();
            let word = if value.is_nan() { "ARGOT_NAN" } else { "ARGOT_INFINITY" };
            let word = Expr::atom(format!("{}{word}", if value < 0.0 { "-" } else { "" }));
            if scalar == Scalar::F32 { word } else { cast(scalar, word) }
        }
        _ if scalar.is_float() => Expr::atom(float_digits(number) + suffix),
        _ if scalar.bits() < 32 => cast(scalar, Expr::atom(integer_digits(number))),
        // Without its sign it would be too large for its type.
        _ if scalar.is_signed() && number.to_int() == -(1 << (scalar.bits() - 1)) => {
            Expr::atom(format!("({}{suffix} - 1)", number.to_int() + 1))
        }
        _ => Expr::atom(integer_digits(number) + suffix),
    }
}

/// How many structs lie one inside the other in `ty`, by value.
fn nesting(types: &Types, ty: TypeId, known: &mut FxHashMap<StructId, u32>) -> u32 {
    match types[ty] {
        Type::Array(element, _) => nesting(types, element, known),
        Type::Struct(id) => struct_nesting(types, id, known),
        _ => 0,
    }
}

fn struct_nesting(types: &Types, id: StructId, known: &mut FxHashMap<StructId, u32>) -> u32 {
    known.get(&id).copied().unwrap_or_else(|| {
        let depth = 1 + types.structs[id].fields.iter().map(|field| nesting(types, field.ty, known)).max().unwrap_or(0);
        known.insert(id, depth);
        depth
    })
}

impl Printer<'_> {
    pub(super) fn name_of_type(&mut self, ty: TypeId) -> String {
        match self.kind(ty) {
            Type::Void => "void".to_owned(),
            Type::String => "const char*".to_owned(),
            Type::Scalar(scalar) => scalar_name(scalar).to_owned(),
            Type::Vector(scalar, count) => self.vector_name(scalar, count),
            Type::Matrix { scalar, rows, columns, order } => self.matrix_name(scalar, [rows, columns], order),
            Type::Array(element, length) => {
                match (self.name_of_type(element), element_count(&self.module.defs, length)) {
                    (element, Some(count)) => format!("Array<{element}, {count}>"),
                    (element, None) => format!("Elements<{element}>"),
                }
            }
            Type::Struct(id) => {
                self.dialect.named_structs.insert(id);
                self.struct_name(id).to_string()
            }
            Type::Pointer(Space::Device, pointee) => self.name_of_type(pointee) + "*",
            Type::Pointer(..) => self.unsupported("keeping the address of a variable").text,
            Type::Resource(Resource::Buffer(buffer)) => match (self.name_of_type(buffer.element), buffer.kind) {
                (element, _) if buffer.holds_one() => element + "*",
                (element, BufferKind::Append | BufferKind::Consume) => format!("CountedElements<{element}>"),
                (element, _) => format!("Elements<{element}>"),
            },
            Type::Resource(Resource::RayQuery { .. }) => self.unsupported("a ray query").text,
            Type::Resource(_) => "Handle".to_owned(),
        }
    }

    /// A scalar where `count` is 1.
    pub(super) fn vector_name(&mut self, scalar: Scalar, count: u8) -> String {
        let (element, stem) = SCALARS[scalar as usize];
        if count == 1 {
            return element.to_owned();
        }
        let name = format!("{stem}{count}");
        let is_built_in = !self.dialect.is_host && !matches!(scalar, Scalar::Bool | Scalar::F16);
        if !is_built_in && self.dialect.defined_types.insert(name.clone()) {
            let (alignment, fields) =
                (Rules::cpu(self.target).vector(scalar, count).alignment, AXES[..count.into()].join(", "));
            self.dialect.model.types.push(format!("struct alignas({alignment}) {name} {{ {element} {fields}; }}"));
        }
        name
    }

    fn matrix_name(&mut self, scalar: Scalar, [rows, columns]: [u8; 2], order: MatrixOrder) -> String {
        let ((count, length), is_by_rows) = (order.vectors(rows, columns), order == MatrixOrder::RowMajor);
        let name =
            format!("{}{rows}x{columns}{}", SCALARS[scalar as usize].1, if is_by_rows { "" } else { "_columns" });
        let vector = self.vector_name(scalar, length);
        if self.dialect.defined_types.insert(name.clone()) {
            self.dialect.model.types.push(match is_by_rows {
                true => format!("using {name} = Array<{vector}, {count}, struct {name}_tag>"),
                false => format!("struct {name} {{ {vector} columns[{count}]; }}"),
            });
        }
        name
    }

    /// Each after those that it holds. A pointer to a struct can name it before one that it holds is complete.
    pub(super) fn ordered_structs(&mut self) -> Vec<StructModel> {
        let (types, mut known) = (&self.module.defs.types, FxHashMap::default());
        let ids = std::mem::take(&mut self.dialect.named_structs).into_iter();
        let depths: FxHashMap<_, _> =
            ids.map(|id| (self.struct_name(id), struct_nesting(types, id, &mut known))).collect();
        let mut structs = std::mem::take(&mut self.structs);
        structs.sort_by_key(|it| depths.get(it.name.as_str()).copied());
        structs
    }

    pub(super) fn composite(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        let parts = match (&constant.kind, self.kind(constant.ty)) {
            (_, Type::Pointer(..)) => {
                return Expr::prefix(&format!("({})", self.name_of_type(constant.ty)), Expr::atom("nullptr"));
            }
            (_, Type::Scalar(scalar)) => return literal(Number::from_int(scalar, 0)),
            (_, Type::Resource(Resource::Buffer(buffer))) if buffer.holds_one() => return Expr::atom("nullptr"),
            (ConstantKind::Composite(rows), _) if self.is_by_columns(constant.ty) => {
                let places = cells(self.kind(constant.ty));
                let cell = |&(row, column): &(u8, u8)| {
                    let row = rows[usize::from(row)];
                    match &self.module.defs.constants[row].kind {
                        ConstantKind::Composite(numbers) => self.constant(numbers[usize::from(column)]),
                        ConstantKind::Number(_) => self.constant(row),
                        _ => literal(Number::from_int(self.kind(constant.ty).scalar().unwrap_or(Scalar::ALL[0]), 0)),
                    }
                };
                places.iter().map(cell).collect()
            }
            (ConstantKind::Composite(parts), _) => parts.iter().map(|&part| self.constant(part)).collect(),
            _ => Vec::new(),
        };
        self.braced(constant.ty, parts)
    }

    /// From its fields, elements or rows; for a column-major matrix, from its numbers. Without parts, zero.
    pub(super) fn braced(&mut self, ty: TypeId, parts: Vec<Expr>) -> Expr {
        let is_array = matches!(self.kind(ty), Type::Array(..) | Type::Matrix { order: MatrixOrder::RowMajor, .. });
        let list = if is_array && !parts.is_empty() { format!("{{{}}}", comma_list(parts)) } else { comma_list(parts) };
        Expr::atom(format!("{}{{{list}}}", self.name_of_type(ty)))
    }
}
