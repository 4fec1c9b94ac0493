//! naga writes WGSL types without their offsets, strides or matrix order. So each buffer gets a type that has the right
//! bytes under WGSL's own rules, which are std430's: gaps are fields, an element is in a struct as long as its stride,
//! and a matrix is an array of its rows or columns.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::{
    Args, BufferKind, BufferOp, BufferType, Builder, Definitions, Field, GlobalId, InstId, Length, LocalId, Math,
    Module, Op, Packing, Resource, Rewrite, Scalar, Space, Struct, StructId, Type, TypeId, Value,
};
use crate::layout::bytes::Rules;
use crate::passes::Context;
use crate::source::{Diagnostic, Span};
use crate::target::{MatrixOrder, Target};

/// How a declared type lies in a buffer.
struct Stored {
    declared: TypeId,
    ty: TypeId,
    form: Form,
}

enum Form {
    Same,
    /// For each declared field, which stored field it is.
    Struct(Vec<(u32, Rc<Stored>)>),
    /// An array, or a row-major matrix.
    Array(Rc<Stored>),
    /// A column-major matrix: `Stored` is of its transpose.
    Transposed(Rc<Stored>),
    /// The first field of a struct that pads it.
    Wrapped(Rc<Stored>),
}

pub fn pad_buffers(module: &mut Module, context: &mut Context) {
    let functions = module.reachable_functions();
    let has_atomics = functions.iter().any(|&id| module.functions[id].mentions(|op| matches!(op, Op::Atomic(_))));
    let mut padder = Padder { target: context.target, has_atomics, known: FxHashMap::default() };
    let mut elements = FxHashMap::default();
    for id in functions {
        let mut places = Places::default();
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let inst = builder.function.insts[id].clone();
            match (&inst.op, &inst.args[..]) {
                (Op::Load, &[Value::Global(global)]) if builder.defs.globals[global].space == Space::Handle => {
                    let element = elements.entry(global).or_insert_with(|| {
                        padder.buffer(builder.defs, global).map_err(|error| context.diagnostics.push(error)).ok()?
                    });
                    places.buffers.extend(element.clone().map(|element| (inst.results[0], element)));
                    builder.function.locals[inst.results[0]].ty = builder.defs.globals[global].ty;
                    Rewrite::Keep
                }
                (_, &[Value::Local(first), ..]) => places.inst(builder, id, first),
                _ => Rewrite::Keep,
            }
        });
    }
}

struct Padder<'t> {
    target: &'t Target,
    /// What holds an atomic cannot be copied whole, so then nothing is.
    has_atomics: bool,
    known: FxHashMap<(TypeId, Rules), Rc<Stored>>,
}

impl Padder<'_> {
    fn natural(&self) -> Rules {
        Rules::new(Packing::Std430, self.target)
    }

    /// Retypes a global that is a buffer, and gives how its element is stored.
    fn buffer(&mut self, defs: &mut Definitions, id: GlobalId) -> Result<Option<Rc<Stored>>, Diagnostic> {
        let global = &defs.globals[id];
        let Type::Resource(Resource::Buffer(buffer)) = defs.types[global.ty] else { return Ok(None) };
        let (rules, span) = (Rules::buffer(self.target, &buffer), global.span);
        let mut element = self.stored(defs, buffer.element, rules, span)?;
        if buffer.kind == BufferKind::Structured {
            element = self.wrapped(defs, element, rules.array_stride(defs, buffer.element), span)?;
        }
        let padded = BufferType { element: element.ty, packing: Some(Packing::Std430), ..buffer };
        let ty = defs.types.intern(Type::Resource(Resource::Buffer(padded)));
        defs.retype_global(id, Space::Handle, ty);
        Ok(Some(element))
    }

    fn stored(
        &mut self,
        defs: &mut Definitions,
        declared: TypeId,
        rules: Rules,
        span: Span,
    ) -> Result<Rc<Stored>, Diagnostic> {
        if let Some(known) = self.known.get(&(declared, rules)) {
            return Ok(known.clone());
        }
        let (ty, form) = match defs.types[declared] {
            Type::Struct(id) => self.stored_struct(defs, id, rules)?,
            Type::Matrix { scalar, rows, columns, order: MatrixOrder::ColumnMajor } => {
                let transpose = defs.types.intern(Type::Matrix {
                    scalar,
                    rows: columns,
                    columns: rows,
                    order: MatrixOrder::RowMajor,
                });
                let transposed = self.stored(defs, transpose, rules, span)?;
                (transposed.ty, Form::Transposed(transposed))
            }
            Type::Matrix { .. } | Type::Array(..) => {
                let part = defs.types.part(declared, 0);
                let element = self.stored(defs, part, rules, span)?;
                let element = self.wrapped(defs, element, rules.array_stride(defs, part), span)?;
                let length = match defs.types[declared] {
                    Type::Array(_, length) => length,
                    _ => Length::Fixed(defs.types.part_count(declared).unwrap_or(1)),
                };
                (defs.types.intern(Type::Array(element.ty, length)), Form::Array(element))
            }
            Type::Scalar(Scalar::Bool) | Type::Vector(Scalar::Bool, _) if rules.packing == Packing::C => {
                return Err(unfit(span));
            }
            _ => (declared, Form::Same),
        };
        let form = if ty == declared && !self.has_atomics { Form::Same } else { form };
        let stored = Rc::new(Stored { declared, ty, form });
        Ok(self.known.entry((declared, rules)).or_insert(stored).clone())
    }

    fn stored_struct(
        &mut self,
        defs: &mut Definitions,
        id: StructId,
        rules: Rules,
    ) -> Result<(TypeId, Form), Diagnostic> {
        let definition = defs.types.structs[id].clone();
        let (offsets, footprint) = rules.place_fields(defs, &definition.fields);
        let mut order: Vec<_> = (0..offsets.len()).collect();
        order.sort_by_key(|&index| offsets[index]);
        let (mut fields, mut places, mut end) = (Vec::new(), Vec::new(), 0u32);
        for index in order {
            let (field, offset) = (&definition.fields[index], offsets[index]);
            let stored = self.stored(defs, field.ty, rules, field.span)?;
            let natural = self.natural().footprint(defs, stored.ty);
            if offset < end || offset % natural.alignment != 0 {
                return Err(unfit(field.span));
            }
            if end.next_multiple_of(natural.alignment) < offset {
                pad(&mut fields, end..offset, field.span)?;
            }
            fields.push(Field { ty: stored.ty, decorations: Vec::new(), ..field.clone() });
            places.push((index, (fields.len() as u32 - 1, stored)));
            end = offset.saturating_add(natural.size);
        }
        if self.natural().place_fields(defs, &fields).1.size < footprint.size {
            pad(&mut fields, end..footprint.size, definition.span)?;
        }
        places.sort_by_key(|&(index, _)| index);
        let is_same = fields
            .iter()
            .map(|field| (&field.name, field.ty))
            .eq(definition.fields.iter().map(|field| (&field.name, field.ty)));
        let ty = if is_same {
            defs.types.intern(Type::Struct(id))
        } else {
            defs.types.add_struct(Struct { fields, ..definition })
        };
        Ok((ty, Form::Struct(places.into_iter().map(|(_, place)| place).collect())))
    }

    fn wrapped(
        &self,
        defs: &mut Definitions,
        element: Rc<Stored>,
        stride: u32,
        span: Span,
    ) -> Result<Rc<Stored>, Diagnostic> {
        let natural = self.natural().footprint(defs, element.ty);
        if self.natural().array_stride(defs, element.ty) == stride {
            return Ok(element);
        }
        if stride < natural.size || !stride.is_multiple_of(natural.alignment) {
            return Err(unfit(span));
        }
        let mut fields = vec![Field { name: "value".into(), ty: element.ty, decorations: Vec::new(), span }];
        pad(&mut fields, natural.size..stride, span)?;
        let ty = defs.types.add_struct(Struct { name: "Padded".into(), fields, decorations: Vec::new(), span });
        Ok(Rc::new(Stored { declared: element.declared, ty, form: Form::Wrapped(element) }))
    }
}

fn unfit(span: Span) -> Diagnostic {
    Diagnostic::error(span, "this target cannot place the data where its packing asks; use the default packing")
}

/// In scalars, since an array in a uniform buffer must have a stride of 16.
fn pad(fields: &mut Vec<Field>, gap: std::ops::Range<u32>, span: Span) -> Result<(), Diagnostic> {
    const WIDEST_GAP: usize = 1 << 16;
    if gap.len() > WIDEST_GAP {
        return Err(unfit(span));
    }
    let words = (gap.start.next_multiple_of(4)..gap.end / 4 * 4).step_by(4).map(|offset| (offset, Scalar::U32));
    let half = (!gap.end.is_multiple_of(4)).then(|| (gap.end - 2, Scalar::F16));
    for (offset, scalar) in words.chain(half) {
        fields.push(Field {
            name: format!("padding{offset}").into(),
            ty: TypeId::scalar(scalar),
            decorations: Vec::new(),
            span,
        });
    }
    Ok(())
}

/// What a pointer of the original code points at.
#[derive(Clone)]
struct Place {
    pointer: Value,
    stored: Rc<Stored>,
    /// For a row of a column-major matrix, its index; the rest then describes the matrix's transpose.
    row: Option<Value>,
}

impl Place {
    fn new(builder: &mut Builder, pointer: Value, stored: &Rc<Stored>) -> Place {
        match &stored.form {
            Form::Wrapped(inner) => {
                Place { pointer: builder.field_pointer(pointer, 0), stored: inner.clone(), row: None }
            }
            _ => Place { pointer, stored: stored.clone(), row: None },
        }
    }

    fn element(&self, builder: &mut Builder, index: Value) -> Place {
        let element = match (&self.stored.form, self.row) {
            (Form::Transposed(columns), _) => return Place { stored: columns.clone(), row: Some(index), ..*self },
            (_, Some(row)) => return Place { row: None, ..self.clone() }.element(builder, index).element(builder, row),
            (Form::Array(element), None) => element.clone(),
            _ => same(builder.defs.types.part(self.stored.ty, 0)),
        };
        let pointer = builder.element_pointer(self.pointer, index);
        Place::new(builder, pointer, &element)
    }

    fn part(&self, builder: &mut Builder, index: u32) -> Place {
        let (field, stored) = match &self.stored.form {
            Form::Struct(fields) => fields[index as usize].clone(),
            Form::Same if builder.defs.types.as_struct(self.stored.ty).is_some() => {
                (index, same(builder.defs.types.part(self.stored.ty, index)))
            }
            _ => {
                let index = builder.defs.int(Scalar::I32, index.into());
                return self.element(builder, index);
            }
        };
        let pointer = builder.field_pointer(self.pointer, field);
        Place::new(builder, pointer, &stored)
    }

    fn load(&self, builder: &mut Builder, ty: TypeId) -> Value {
        match &self.stored.form {
            Form::Same => builder.load(self.pointer),
            Form::Transposed(columns) => {
                let transposed = Place { stored: columns.clone(), ..*self }.load(builder, columns.declared);
                builder.value(Op::Math(Math::Transpose), &[transposed], ty)
            }
            _ => {
                let count = builder.defs.types.part_count(ty).unwrap_or(0);
                let load_part = |index| {
                    let ty = builder.defs.types.part(ty, index);
                    self.part(builder, index).load(builder, ty)
                };
                let parts: Args = (0..count).map(load_part).collect();
                builder.value(Op::Construct, &parts, ty)
            }
        }
    }

    fn store(&self, builder: &mut Builder, value: Value) {
        match &self.stored.form {
            Form::Same => builder.store(self.pointer, value),
            Form::Transposed(columns) => {
                let transposed = builder.value(Op::Math(Math::Transpose), &[value], columns.declared);
                Place { stored: columns.clone(), ..*self }.store(builder, transposed);
            }
            _ => {
                for index in 0..builder.defs.types.part_count(builder.type_of(value)).unwrap_or(0) {
                    let part = builder.extract(value, index);
                    self.part(builder, index).store(builder, part);
                }
            }
        }
    }
}

fn same(ty: TypeId) -> Rc<Stored> {
    Rc::new(Stored { declared: ty, ty, form: Form::Same })
}

#[derive(Default)]
struct Places {
    /// The loaded buffers, with how their elements are stored.
    buffers: FxHashMap<LocalId, Rc<Stored>>,
    pointers: FxHashMap<LocalId, Place>,
}

impl Places {
    fn inst(&mut self, builder: &mut Builder, id: InstId, first: LocalId) -> Rewrite {
        let inst = builder.function.insts[id].clone();
        let found = match (&inst.op, self.buffers.get(&first), self.pointers.get(&first)) {
            (Op::Buffer(BufferOp::Contents | BufferOp::Element), Some(element), _) => {
                let (space, _) = builder.pointer_type(Value::Local(inst.results[0]));
                let ty = builder.defs.types.pointer(space, element.ty);
                let pointer = builder.value(inst.op, &inst.args, ty);
                Place::new(builder, pointer, element)
            }
            (_, _, None) => return Rewrite::Keep,
            (&Op::FieldPointer(index), _, Some(place)) => place.part(builder, index),
            (Op::ElementPointer, _, Some(place)) => place.element(builder, inst.args[1]),
            (Op::Load, _, Some(place)) => {
                return Rewrite::Replace(place.load(builder, builder.function.locals[inst.results[0]].ty));
            }
            (Op::Store, _, Some(place)) => {
                place.store(builder, inst.args[1]);
                return Rewrite::Remove;
            }
            (Op::StoreSwizzle(swizzle), _, Some(place)) => {
                for (from, &to) in (0..).zip(swizzle.components()) {
                    let component = builder.extract(inst.args[1], from);
                    place.part(builder, to.into()).store(builder, component);
                }
                return Rewrite::Remove;
            }
            (_, _, Some(place)) => {
                builder.function.insts[id].args[0] = place.pointer;
                return Rewrite::Keep;
            }
        };
        self.pointers.insert(inst.results[0], found);
        Rewrite::Remove
    }
}
