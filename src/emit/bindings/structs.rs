//! The shader's structs as host structs with the same bytes: every gap is a field of padding.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::HostLanguage;
use super::names::Names;
use crate::ir::Scalar;
use crate::reflect::{Category, MatrixOrder, ScalarType, TypeKind, TypeLayout};
use crate::source::{Diagnostic, Span};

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
struct Sequence<'r> {
    padded: HostType,
    last: Last<'r>,
    count: u32,
}

enum Last<'r> {
    Vector(HostType),
    Element(&'r TypeLayout),
}

/// The scalar that a host keeps one of `size` bytes in: for a bool, an unsigned integer.
pub fn stored(scalar: ScalarType, size: u32) -> Scalar {
    if scalar == ScalarType::Bool { Scalar::integer(size * 8, false) } else { scalar.into() }
}

pub struct Structs {
    language: HostLanguage,
    /// Of the whole output, in which structs, modules and constants may share one scope.
    pub names: Names,
    /// What pointers in the structs so far point at.
    pointees: Vec<usize>,
    /// By the address of its layout, which every place that lays out a struct alike shares.
    known: FxHashMap<*const TypeLayout, HostType>,
    /// For each of the shader's structs, those of `list` that stand for it.
    twins: FxHashMap<usize, Vec<(usize, HostType)>>,
    /// Each after those that it holds.
    pub list: Vec<HostStruct>,
    /// Whether any array's elements are wrapped in `Padded`.
    pub uses_padded: bool,
}

impl Structs {
    pub fn new(language: HostLanguage) -> Self {
        Structs {
            language,
            names: Names::new(language, TEMPLATES_NAMES),
            pointees: Vec::new(),
            known: FxHashMap::default(),
            twins: FxHashMap::default(),
            list: Vec::new(),
            uses_padded: false,
        }
    }

    /// Adds the structs that pointers reach, but for any that no host struct fits.
    pub fn add_pointees(&mut self, layouts: &[Arc<TypeLayout>]) {
        let mut seen = FxHashSet::default();
        while let Some(pointee) = self.pointees.pop() {
            if seen.insert(pointee) {
                _ = self.host_type(&layouts[pointee]);
            }
        }
    }

    pub fn host_type(&mut self, layout: &TypeLayout) -> Result<HostType, Diagnostic> {
        if let Some(Sequence { padded, count, .. }) = self.sequence(layout)? {
            return Ok(self.array(&padded, count));
        }
        Ok(match layout.kind {
            TypeKind::Scalar(scalar) => self.vector(scalar, layout.byte_size(), 1),
            TypeKind::Vector { scalar, count, component_size } => self.vector(scalar, component_size, count),
            TypeKind::Struct { id, ref name, .. } => {
                self.host_struct(id, name.as_deref().unwrap_or_default(), layout)?
            }
            TypeKind::Pointer { pointee } => {
                self.pointees.push(pointee);
                self.vector(ScalarType::U64, 8, 1)
            }
            _ => self.vector(ScalarType::U64, 8, 1),
        })
    }

    /// An element of a structured buffer or an array, padded to its stride.
    pub fn element(&mut self, layout: &TypeLayout) -> Result<HostType, Diagnostic> {
        let (element, stride) = (self.host_type(layout)?, layout.stride);
        if stride <= element.size {
            return Ok(element);
        }
        self.uses_padded = true;
        Ok(HostType { name: format!("Padded<{}, {}>", element.name, stride - element.size), size: stride, ..element })
    }

    fn vector(&self, scalar: ScalarType, width: u32, count: u32) -> HostType {
        let component = HostType { name: self.language.scalar(stored(scalar, width)), size: width, alignment: width };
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
    fn sequence<'r>(&mut self, layout: &'r TypeLayout) -> Result<Option<Sequence<'r>>, Diagnostic> {
        Ok(match layout.kind {
            TypeKind::Matrix { scalar, rows, columns, order, component_size, vector_stride } => {
                let (count, length) = if order == MatrixOrder::RowMajor { (rows, columns) } else { (columns, rows) };
                Some(Sequence {
                    padded: self.vector(scalar, component_size, vector_stride / component_size),
                    last: Last::Vector(self.vector(scalar, component_size, length)),
                    count,
                })
            }
            TypeKind::Array { ref element, count } => Some(Sequence {
                padded: self.element(element)?,
                last: Last::Element(element),
                count: count.unwrap_or(0),
            }),
            _ => None,
        })
    }

    fn host_struct(&mut self, id: usize, name: &str, layout: &TypeLayout) -> Result<HostType, Diagnostic> {
        if let Some(known) = self.known.get(&std::ptr::from_ref(layout)) {
            return Ok(known.clone());
        }
        let placed = layout.fields().iter().filter_map(|field| Some((field.binding(Category::Bytes)?.index, field)));
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|&(offset, _)| offset);

        let mut body = Body { names: Names::new(self.language, &[]), fields: Vec::new(), end: 0, alignment: 1 };
        for (index, &(offset, field)) in placed.iter().enumerate() {
            let limit = placed.get(index + 1).map_or(layout.byte_size(), |&(next, _)| next);
            let name = field.name.as_deref().unwrap_or_default();
            self.add_field(&mut body, name, &field.ty, offset..limit, field.span)?;
        }
        if self.language == HostLanguage::Cpp {
            body.avoid(&self.names);
        }
        let size = body.end.max(layout.byte_size()).max(1).next_multiple_of(body.alignment);
        body.pad_to(size, self.language);

        // A struct that two packings lay out alike is declared once.
        let twins = self.twins.entry(id).or_default();
        let twin =
            twins.iter().find(|&&(index, _)| self.list[index].fields == body.fields).map(|(_, twin)| twin.clone());
        let host = twin.unwrap_or_else(|| {
            let host = HostType { name: self.names.claim(name), size, alignment: body.alignment };
            twins.push((self.list.len(), host.clone()));
            self.list.push(HostStruct { name: host.name.clone(), size, fields: body.fields });
            host
        });
        self.known.insert(layout, host.clone());
        Ok(host)
    }

    /// Where the next field starts in the padding of an array's last element, that element is a field of its own.
    fn add_field(
        &mut self,
        body: &mut Body,
        name: &str,
        layout: &TypeLayout,
        room: Range<u32>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let whole = self.host_type(layout)?;
        if room.start < body.end || !room.start.is_multiple_of(whole.alignment) {
            let message = format!("`{name}` overlaps the field before it or is misaligned, so no host struct fits");
            return Err(Diagnostic::error(span, message));
        }
        body.pad_to(room.start, self.language);
        match self.sequence(layout)? {
            Some(Sequence { padded, last, count: count @ 1.. }) if whole.size > room.len() as u32 => {
                if count > 1 {
                    body.push(name, self.array(&padded, count - 1), false);
                }
                let name = format!("{name}_last");
                match last {
                    Last::Vector(vector) => body.push(&name, vector, false),
                    Last::Element(element) => self.add_field(body, &name, element, body.end..room.end, span)?,
                }
            }
            _ => body.push(name, whole, false),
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
