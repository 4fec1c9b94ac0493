//! The shader's structs as host structs with the same bytes: every gap is a field of padding.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::HostLanguage;
use super::names::Names;
use crate::ir::{Definitions, Field, Scalar, StructId, Text, Type, TypeId};
use crate::layout::bytes::{self, Rules};
use crate::source::Diagnostic;

/// What the templates declare or refer to beside the shader's structs.
#[rustfmt::skip]
const TEMPLATES_NAMES: &[&str] = &[
    "Padded", "Binding", "VertexAttribute", "Default", "From", "Vec", "ash", "core", "vk", "bindings", "specialization",
    "SET_COUNT", "PUSH_CONSTANT_RANGES", "API_VERSION", "FEATURES", "EXTENSIONS", "SPIRV", "std", "offsetof", "str",
    "usize", "u8", "u16", "u32", "u64", "i8", "i16", "i32", "i64", "f32", "f64",
];

#[derive(Clone, PartialEq, Serialize)]
pub struct HostStruct {
    name: String,
    size: u32,
    fields: Vec<HostField>,
}

#[derive(Clone, PartialEq, Serialize)]
struct HostField {
    name: String,
    #[serde(rename = "type")]
    ty: String,
    offset: u32,
    is_padding: bool,
}

/// As the host's compiler lays it out.
#[derive(Clone)]
pub struct HostType {
    pub name: String,
    size: u32,
    alignment: u32,
}

/// An array or a matrix, whose last element may lack the padding that the others have.
struct Sequence {
    padded: HostType,
    last: Last,
    count: u32,
}

enum Last {
    Vector(HostType),
    Element(TypeId),
}

pub struct Structs<'m> {
    language: HostLanguage,
    defs: &'m Definitions,
    /// Of the whole output, in which structs, modules and constants may share one scope.
    pub names: Names,
    /// What pointers in the structs so far point at.
    pointees: Vec<TypeId>,
    known: IndexMap<(StructId, Rules), HostType>,
    /// Each after those that it holds.
    pub list: Vec<HostStruct>,
    /// Whether any array's elements are wrapped in `Padded`.
    pub uses_padded: bool,
}

impl<'m> Structs<'m> {
    pub fn new(language: HostLanguage, defs: &'m Definitions) -> Self {
        let names = Names::new(language, TEMPLATES_NAMES);
        Structs {
            language,
            defs,
            names,
            pointees: Vec::new(),
            known: IndexMap::new(),
            list: Vec::new(),
            uses_padded: false,
        }
    }

    /// Adds the structs that pointers reach, but for any that no host struct fits.
    pub fn add_pointees(&mut self, rules: Rules) {
        let mut seen = FxHashSet::default();
        while let Some(pointee) = self.pointees.pop() {
            if seen.insert(pointee) {
                _ = self.host_type(pointee, rules);
            }
        }
    }

    pub fn host_type(&mut self, ty: TypeId, rules: Rules) -> Result<HostType, Diagnostic> {
        if let Some(Sequence { padded, count, .. }) = self.sequence(ty, rules)? {
            return Ok(self.array(&padded, count));
        }
        Ok(match self.defs.types[ty] {
            Type::Scalar(scalar) => self.vector(rules, scalar, 1),
            Type::Vector(scalar, count) => self.vector(rules, scalar, count.into()),
            Type::Struct(id) => self.host_struct(id, rules)?,
            other => {
                self.pointees.extend(if let Type::Pointer(_, pointee) = other { Some(pointee) } else { None });
                self.vector(rules, Scalar::U64, 1)
            }
        })
    }

    /// An element of a structured buffer or an array, padded to its stride.
    pub fn element(&mut self, ty: TypeId, rules: Rules) -> Result<HostType, Diagnostic> {
        let (element, stride) = (self.host_type(ty, rules)?, rules.array_stride(self.defs, ty));
        if stride <= element.size {
            return Ok(element);
        }
        self.uses_padded = true;
        Ok(HostType { name: format!("Padded<{}, {}>", element.name, stride - element.size), size: stride, ..element })
    }

    fn vector(&self, rules: Rules, scalar: Scalar, count: u32) -> HostType {
        let width = rules.scalar_size(scalar);
        let stored = if scalar == Scalar::Bool { Scalar::integer(width * 8, false) } else { scalar };
        let component = HostType { name: self.language.scalar(stored), size: width, alignment: width };
        if count == 1 { component } else { self.array(&component, count) }
    }

    fn array(&self, element: &HostType, count: u32) -> HostType {
        HostType {
            name: self.language.array(&element.name, count),
            size: element.size.saturating_mul(count),
            ..*element
        }
    }

    /// A matrix's rows or columns, as they lie in memory, are widened to its stride.
    fn sequence(&mut self, ty: TypeId, rules: Rules) -> Result<Option<Sequence>, Diagnostic> {
        Ok(match self.defs.types[ty] {
            Type::Matrix { scalar, rows, columns, order } => {
                let (count, length) = order.vectors(rows, columns);
                let widened = rules.matrix_stride(scalar, rows, columns, order) / rules.scalar_size(scalar);
                Some(Sequence {
                    padded: self.vector(rules, scalar, widened),
                    last: Last::Vector(self.vector(rules, scalar, length.into())),
                    count: count.into(),
                })
            }
            Type::Array(element, length) => {
                let count = bytes::element_count(self.defs, length).unwrap_or(0);
                Some(Sequence { padded: self.element(element, rules)?, last: Last::Element(element), count })
            }
            _ => None,
        })
    }

    fn host_struct(&mut self, id: StructId, rules: Rules) -> Result<HostType, Diagnostic> {
        if let Some(known) = self.known.get(&(id, rules)) {
            return Ok(known.clone());
        }
        let definition = &self.defs.types.structs[id];
        let (offsets, footprint) = rules.place_fields(self.defs, &definition.fields);
        let mut placed: Vec<_> = offsets.into_iter().zip(&definition.fields).collect();
        placed.retain(|(_, field)| rules.footprint(self.defs, field.ty).size > 0);
        placed.sort_by_key(|&(offset, _)| offset);

        let mut body = Body { names: Names::new(self.language, &[]), fields: Vec::new(), end: 0, alignment: 1 };
        for (index, &(offset, field)) in placed.iter().enumerate() {
            let limit = placed.get(index + 1).map_or(footprint.size, |&(next, _)| next);
            self.add_field(&mut body, field, rules, offset..limit)?;
        }
        if self.language == HostLanguage::Cpp {
            body.avoid(&self.names);
        }
        let size = body.end.max(footprint.size).max(1).next_multiple_of(body.alignment);
        body.pad_to(size, self.language);

        // A struct that two packings lay out alike is declared once.
        let mut twins = self.known.iter().filter(|((other, _), _)| *other == id).map(|(_, twin)| twin);
        let is_alike =
            |twin: &&HostType| self.list.iter().any(|other| other.name == twin.name && other.fields == body.fields);
        let host = twins.find(is_alike).cloned().unwrap_or_else(|| {
            let name = self.names.claim(&definition.name);
            self.list.push(HostStruct { name: name.clone(), size, fields: body.fields });
            HostType { name, size, alignment: body.alignment }
        });
        self.known.insert((id, rules), host.clone());
        Ok(host)
    }

    /// Where the next field starts in the padding of an array's last element, that element is a field of its own.
    fn add_field(
        &mut self,
        body: &mut Body,
        field: &Field,
        rules: Rules,
        room: std::ops::Range<u32>,
    ) -> Result<(), Diagnostic> {
        let whole = self.host_type(field.ty, rules)?;
        if room.start < body.end || !room.start.is_multiple_of(whole.alignment) {
            let message =
                format!("`{}` overlaps the field before it or is misaligned, so no host struct fits", field.name);
            return Err(Diagnostic::error(field.span, message));
        }
        body.pad_to(room.start, self.language);
        match self.sequence(field.ty, rules)? {
            Some(Sequence { padded, last, count: count @ 1.. }) if whole.size > room.len() as u32 => {
                if count > 1 {
                    body.push(&field.name, self.array(&padded, count - 1), false);
                }
                let name: Text = format!("{}_last", field.name).into();
                match last {
                    Last::Vector(vector) => body.push(&name, vector, false),
                    Last::Element(ty) => {
                        self.add_field(body, &Field { name, ty, ..field.clone() }, rules, body.end..room.end)?
                    }
                }
            }
            _ => body.push(&field.name, whole, false),
        }
        Ok(())
    }
}

struct Body {
    names: Names,
    fields: Vec<HostField>,
    end: u32,
    alignment: u32,
}

impl Body {
    fn push(&mut self, name: &str, ty: HostType, is_padding: bool) {
        self.fields.push(HostField { name: self.names.claim_field(name), ty: ty.name, offset: self.end, is_padding });
        self.end = self.end.saturating_add(ty.size);
        self.alignment = self.alignment.max(ty.alignment);
    }

    /// In C++ a field would hide the type whose name it has.
    fn avoid(&mut self, types: &Names) {
        for field in &mut self.fields {
            while types.is_taken(&field.name) {
                field.name = self.names.claim(&format!("{}_", field.name));
            }
        }
    }

    fn pad_to(&mut self, offset: u32, language: HostLanguage) {
        if offset > self.end {
            let size = offset - self.end;
            let name = language.array(&language.scalar(Scalar::U8), size);
            self.push(&format!("_pad{}", self.end), HostType { name, size, alignment: 1 }, true);
        }
    }
}
