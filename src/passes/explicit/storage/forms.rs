//! Chooses, for a type in memory, another whose natural layout in the language has the bytes that the host expects.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Memory;
use crate::ir::{BufferKind, BufferType, Decoration, Definitions, Field, Length, Resource, Scalar, Struct, StructId};
use crate::ir::{Type, TypeId};
use crate::layout::bytes::{self, Footprint, Rules};
use crate::source::{Diagnostic, Span};
use crate::target::{MatrixOrder, Target};

/// What a uniform buffer of WGSL aligns each array element and each inner struct to.
const UNIFORM_ALIGNMENT: u32 = 16;

/// The paths to the scalars that are accessed atomically: a field by its number, and any element as 0.
#[derive(Default)]
pub struct Atomics(pub BTreeMap<u32, Atomics>);

/// How values of one type are kept.
pub struct Form {
    pub value: TypeId,
    pub stored: TypeId,
    pub shape: Shape,
    /// Such a form cannot be loaded or stored at once.
    pub has_atomics: bool,
    /// Of `stored`, as the language lays it out.
    footprint: Footprint,
}

pub enum Shape {
    Same,
    /// A bool as an integer.
    Integer,
    /// A word that only atomic operations may touch.
    Atomic,
    /// The one field of a struct, which pads it or stands for one of the language's own types.
    Wrapped(Rc<Form>),
    /// The elements, rows or components.
    Elements(Rc<Form>),
    /// A matrix, kept as the form of its transpose.
    Transposed(Rc<Form>),
    /// Each field with its place in the stored struct.
    Fields(Vec<(u32, Rc<Form>)>),
    /// A buffer, with the form of its element.
    Buffer(Rc<Form>),
}

impl Form {
    pub fn is_same(&self) -> bool {
        matches!(self.shape, Shape::Same)
    }

    fn stride(&self) -> u32 {
        self.footprint.size.next_multiple_of(self.footprint.alignment)
    }
}

/// Where a type stands.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    /// `None` in memory that the host never sees.
    pub rules: Option<Rules>,
    pub atomics: Option<&'a Atomics>,
    pub is_uniform: bool,
    pub span: Span,
}

impl Setting<'_> {
    fn part(self, index: u32) -> Self {
        Setting { atomics: self.atomics.and_then(|atomics| atomics.0.get(&index)), ..self }
    }
}

type Chosen = Result<Rc<Form>, Diagnostic>;

/// A type, its rules, whether it is in a uniform buffer, and its stride.
type Key = (TypeId, Option<Rules>, bool, Option<u32>);

pub struct Forms<'t> {
    memory: Memory,
    target: &'t Target,
    known: FxHashMap<Key, Rc<Form>>,
    built_in: FxHashMap<TypeId, TypeId>,
}

impl<'t> Forms<'t> {
    pub fn new(memory: Memory, target: &'t Target) -> Self {
        Forms { memory, target, known: FxHashMap::default(), built_in: FxHashMap::default() }
    }

    pub fn form(&mut self, defs: &mut Definitions, ty: TypeId, setting: Setting) -> Chosen {
        self.padded_form(defs, ty, setting, None)
    }

    /// As the element of an array.
    pub fn element_form(&mut self, defs: &mut Definitions, ty: TypeId, setting: Setting) -> Chosen {
        let stride = setting.rules.map(|rules| rules.array_stride(defs, ty)).filter(|&stride| stride > 0);
        self.padded_form(defs, ty, setting, stride)
    }

    fn padded_form(&mut self, defs: &mut Definitions, ty: TypeId, setting: Setting, stride: Option<u32>) -> Chosen {
        let key = setting.atomics.is_none().then_some((ty, setting.rules, setting.is_uniform, stride));
        if let Some(known) = key.and_then(|key| self.known.get(&key)) {
            return Ok(known.clone());
        }
        let form = match defs.types[ty] {
            Type::Struct(id) => self.structure(defs, ty, id, setting, stride)?,
            _ => {
                let form = self.unpadded(defs, ty, setting)?;
                self.pad(defs, form, stride, setting.span)?
            }
        };
        self.known.extend(key.map(|key| (key, form.clone())));
        Ok(form)
    }

    fn unpadded(&mut self, defs: &mut Definitions, ty: TypeId, setting: Setting) -> Chosen {
        match defs.types[ty] {
            Type::Scalar(scalar) => Ok(self.scalar(defs, scalar, setting)),
            Type::Vector(scalar, count) => self.vector(defs, ty, scalar, count, setting),
            Type::Matrix { .. } => self.matrix(defs, ty, setting),
            Type::Array(element, length) => {
                let element = self.element_form(defs, element, setting.part(0))?;
                self.array(defs, ty, element, length, setting)
            }
            Type::Resource(Resource::Buffer(buffer)) => self.buffer(defs, ty, buffer, setting),
            _ => Ok(same(ty, self.handle_footprint(defs, ty, setting))),
        }
    }

    fn handle_footprint(&self, defs: &Definitions, ty: TypeId, setting: Setting) -> Footprint {
        setting.rules.map_or(Footprint { size: 0, alignment: 1 }, |rules| rules.footprint(defs, ty))
    }

    fn vector_footprint(&self, scalar: Scalar, count: u8) -> Footprint {
        let width = if scalar == Scalar::Bool && self.memory.has_bools { 1 } else { scalar.bits() / 8 };
        let alignment = width * u32::from(count.next_power_of_two());
        Footprint { size: if self.memory.pads_vectors { alignment } else { width * u32::from(count) }, alignment }
    }

    fn scalar(&mut self, defs: &mut Definitions, scalar: Scalar, setting: Setting) -> Rc<Form> {
        let value = TypeId::scalar(scalar);
        let is_wide_bool = scalar == Scalar::Bool && setting.rules.is_some_and(|rules| rules.scalar_size(scalar) > 1);
        let (word, shape) = match scalar {
            Scalar::I32 | Scalar::U32 if setting.atomics.is_some() => (scalar, Shape::Atomic),
            Scalar::F32 if setting.atomics.is_some() => (Scalar::U32, Shape::Atomic),
            _ if is_wide_bool => (Scalar::U32, Shape::Integer),
            _ => return same(value, self.vector_footprint(scalar, 1)),
        };
        let (has_atomics, footprint) = (matches!(shape, Shape::Atomic), self.vector_footprint(word, 1));
        let form = Rc::new(Form { value, stored: TypeId::scalar(word), shape, has_atomics, footprint });
        if has_atomics { self.as_built_in(defs, form, "atomic<$T0>", footprint) } else { form }
    }

    /// A struct with a `Spelling` stands for a type of the language, and its one field for what that holds.
    fn as_built_in(
        &mut self,
        defs: &mut Definitions,
        inner: Rc<Form>,
        pattern: &str,
        footprint: Footprint,
    ) -> Rc<Form> {
        let stored = *self.built_in.entry(inner.stored).or_insert_with(|| {
            let decorations = vec![Decoration::Spelling(self.target.language, pattern.into())];
            let fields = vec![field("value", inner.stored)];
            defs.types.add_struct(Struct { name: "BuiltIn".into(), fields, decorations, span: Span::NONE })
        });
        wrapped(inner, stored, footprint)
    }

    fn vector(&mut self, defs: &mut Definitions, ty: TypeId, scalar: Scalar, count: u8, setting: Setting) -> Chosen {
        let component = self.scalar(defs, scalar, setting.part(0));
        let word = defs.types.scalar_of(component.stored).unwrap_or(scalar);
        let footprint = self.vector_footprint(word, count);
        let is_tight = setting.rules.is_some_and(|rules| {
            let wanted = rules.footprint(defs, ty);
            wanted.alignment < footprint.alignment || wanted.size < footprint.size
        });
        let can_pack = self.memory.pads_vectors && word != Scalar::Bool && word.bits() <= 32;
        if component.has_atomics || is_tight && !can_pack {
            return self.array(defs, ty, component, Length::Fixed(count.into()), setting);
        }
        let (stored, scalar_footprint) = (defs.types.vector(word, count), component.footprint);
        let shape = if component.is_same() { Shape::Same } else { Shape::Elements(component) };
        let form = Rc::new(Form { value: ty, stored, shape, has_atomics: false, footprint });
        let packed = Footprint { size: scalar_footprint.size * u32::from(count), ..scalar_footprint };
        Ok(if is_tight { self.as_built_in(defs, form, "packed_$T0", packed) } else { form })
    }

    fn matrix(&mut self, defs: &mut Definitions, ty: TypeId, setting: Setting) -> Chosen {
        let Type::Matrix { scalar, rows, columns, order } = defs.types[ty] else { unreachable!("this is a matrix") };
        if setting.rules.is_some() && order == MatrixOrder::ColumnMajor {
            let order = MatrixOrder::RowMajor;
            let turned = defs.types.intern(Type::Matrix { scalar, rows: columns, columns: rows, order });
            let inner = self.matrix(defs, turned, setting)?;
            let Form { stored, has_atomics, footprint, .. } = *inner;
            return Ok(Rc::new(Form { value: ty, stored, shape: Shape::Transposed(inner), has_atomics, footprint }));
        }
        let row = defs.types.part(ty, 0);
        let stride = setting.rules.map(|rules| rules.matrix_stride(scalar, rows, columns, order));
        let row = self.padded_form(defs, row, setting.part(0), stride)?;
        if row.is_same() {
            return Ok(same(ty, Footprint { size: row.stride() * u32::from(rows), ..row.footprint }));
        }
        self.array(defs, ty, row, Length::Fixed(rows.into()), setting)
    }

    /// `ty` is an array, or what is kept as one.
    fn array(&self, defs: &mut Definitions, ty: TypeId, element: Rc<Form>, length: Length, setting: Setting) -> Chosen {
        if setting.is_uniform && self.memory.aligns_uniforms && !element.stride().is_multiple_of(UNIFORM_ALIGNMENT) {
            return Err(self.misfit(setting.span));
        }
        let stored = defs.types.intern(Type::Array(element.stored, length));
        let size = element.stride().saturating_mul(bytes::element_count(defs, length).unwrap_or(0));
        let (has_atomics, footprint) = (element.has_atomics, Footprint { size, ..element.footprint });
        let shape = if stored == ty && element.is_same() { Shape::Same } else { Shape::Elements(element) };
        Ok(Rc::new(Form { value: ty, stored, shape, has_atomics, footprint }))
    }

    fn buffer(&mut self, defs: &mut Definitions, ty: TypeId, buffer: BufferType, setting: Setting) -> Chosen {
        let rules = Rules::buffer(self.target, &buffer);
        let inner = Setting { rules: Some(rules), is_uniform: buffer.is_constant(), ..setting.part(0) };
        let element = match buffer.holds_one() {
            true => self.form(defs, buffer.element, inner)?,
            false => self.element_form(defs, buffer.element, inner)?,
        };
        // Words are reached as elements from now on.
        let footprint = self.handle_footprint(defs, ty, setting);
        if element.is_same() && buffer.kind != BufferKind::ByteAddress {
            return Ok(same(ty, footprint));
        }
        let stored =
            defs.types.intern(Type::Resource(Resource::Buffer(BufferType { element: element.stored, ..buffer })));
        Ok(Rc::new(Form { value: ty, stored, shape: Shape::Buffer(element), has_atomics: false, footprint }))
    }

    fn pad(&mut self, defs: &mut Definitions, form: Rc<Form>, stride: Option<u32>, span: Span) -> Chosen {
        let Some(size) = stride.filter(|&stride| stride != form.stride()) else { return Ok(form) };
        if size < form.footprint.size || size % form.footprint.alignment != 0 {
            return Err(self.misfit(span));
        }
        let mut fields = vec![field("value", form.stored)];
        self.add_gap(defs, &mut fields, form.footprint.size, size - form.footprint.size);
        let stored = defs.types.add_struct(Struct { name: "Padded".into(), fields, decorations: Vec::new(), span });
        let footprint = Footprint { size, ..form.footprint };
        Ok(wrapped(form, stored, footprint))
    }

    /// Leaves `gap` bytes after the last of `fields`, which takes `size`.
    fn add_gap(&self, defs: &mut Definitions, fields: &mut Vec<Field>, size: u32, gap: u32) {
        if !self.memory.has_field_sizes {
            return fields.push(field("padding", defs.types.array(TypeId::scalar(Scalar::U8), gap)));
        }
        if fields.is_empty() {
            fields.push(field("padding", TypeId::scalar(if gap < 4 { Scalar::F16 } else { Scalar::U32 })));
        }
        fields.last_mut().into_iter().for_each(|last| last.decorations.push(Decoration::Size(size + gap)));
    }

    fn structure(
        &mut self,
        defs: &mut Definitions,
        ty: TypeId,
        id: StructId,
        setting: Setting,
        stride: Option<u32>,
    ) -> Chosen {
        let definition = defs.types.structs[id].clone();
        let offsets = setting.rules.map(|rules| rules.field_offsets(defs, id));
        let mut order: Vec<_> = (0..definition.fields.len()).collect();
        order.sort_by_key(|&index| offsets.as_ref().map(|offsets| offsets[index]));

        let (mut fields, mut places) = (Vec::new(), vec![None; order.len()]);
        let (mut end, mut last_size, mut alignment, mut is_same) = (0u32, 0, 1, true);
        for index in order {
            let declared = &definition.fields[index];
            let span = declared.span.or(setting.span);
            let form = self.form(defs, declared.ty, Setting { span, ..setting.part(index as u32) })?;
            let natural = end.next_multiple_of(form.footprint.alignment);
            let offset = offsets.as_ref().map_or(natural, |offsets| offsets[index]);
            let is_aggregate = matches!(defs.types[form.stored], Type::Struct(_) | Type::Array(..));
            let needs_more = setting.is_uniform && self.memory.aligns_uniforms && is_aggregate;
            if offset < end
                || !offset.is_multiple_of(if needs_more { UNIFORM_ALIGNMENT } else { form.footprint.alignment })
            {
                return Err(self.misfit(span));
            }
            if offset != natural {
                self.add_gap(defs, &mut fields, last_size, offset - end);
            }
            is_same &= form.is_same() && offset == natural && index == fields.len();
            (end, last_size) = (offset.saturating_add(form.footprint.size), form.footprint.size);
            alignment = alignment.max(form.footprint.alignment);
            let stored = Field { ty: form.stored, decorations: Vec::new(), ..declared.clone() };
            places[index] = Some((fields.len() as u32, form));
            fields.push(stored);
        }
        let size = stride.unwrap_or(end.next_multiple_of(alignment));
        if size < end || !size.is_multiple_of(alignment) {
            return Err(self.misfit(definition.span.or(setting.span)));
        }
        let footprint = Footprint { size, alignment };
        if size != end.next_multiple_of(alignment) {
            self.add_gap(defs, &mut fields, last_size, size - end);
        } else if is_same {
            return Ok(same(ty, footprint));
        }
        let places: Vec<_> = places.into_iter().flatten().collect();
        let has_atomics = places.iter().any(|(_, form)| form.has_atomics);
        let stored = defs.types.add_struct(Struct { fields, ..definition });
        Ok(Rc::new(Form { value: ty, stored, shape: Shape::Fields(places), has_atomics, footprint }))
    }

    fn misfit(&self, span: Span) -> Diagnostic {
        let message = format!("{} cannot put this where the buffer's layout has it", self.target.language.title());
        Diagnostic::error(span, message).with_note("use the default layout, or align the field to 16 bytes")
    }
}

fn same(ty: TypeId, footprint: Footprint) -> Rc<Form> {
    Rc::new(Form { value: ty, stored: ty, shape: Shape::Same, has_atomics: false, footprint })
}

fn wrapped(inner: Rc<Form>, stored: TypeId, footprint: Footprint) -> Rc<Form> {
    let Form { value, has_atomics, .. } = *inner;
    Rc::new(Form { value, stored, shape: Shape::Wrapped(inner), has_atomics, footprint })
}

fn field(name: &str, ty: TypeId) -> Field {
    Field { name: name.into(), ty, decorations: Vec::new(), span: Span::NONE }
}
