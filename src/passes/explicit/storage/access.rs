//! Rewrites a function's accesses to memory whose form differs from its type.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::super::atomics;
use super::super::loops::index;
use super::Memory;
use super::convert::{Converters, Direction, assemble, each_element, element_of};
use super::forms::{Form, Shape};
use crate::ir::{Args, AtomicOp, Binary, BufferOp, Builder, Inst, InstId, Op, Rewrite, Space, TypeId, Value};

/// What a pointer of the old code stands for.
#[derive(Clone)]
pub enum Place {
    /// A pointer to the stored type. Without a form, that is the old type too.
    Stored(Value, Option<Rc<Form>>),
    /// A row of a matrix that is kept as its transpose: that transpose, and the row's index.
    Row(Box<Place>, Value),
}

pub struct Accesses<'a> {
    pub memory: Memory,
    pub converters: &'a mut Converters,
    /// Of what each global holds, where that differs.
    pub globals: &'a FxHashMap<Value, Rc<Form>>,
    /// Of what a device pointer to each type points to, where that differs.
    pub pointees: &'a FxHashMap<TypeId, Rc<Form>>,
    pub places: FxHashMap<Value, Place>,
    /// The form of the elements of each buffer that has been loaded anew.
    pub buffers: FxHashMap<Value, Rc<Form>>,
}

impl Accesses<'_> {
    pub fn rewrite(&mut self, builder: &mut Builder, id: InstId) -> Rewrite {
        let inst = &builder.function.insts[id];
        let is_wanted = match inst.op {
            Op::Buffer(_) => self.buffers.contains_key(&inst.args[0]),
            Op::Atomic(_) => true,
            ref op => op.is_access() && self.is_changed(builder, inst.args[0]),
        };
        if !is_wanted {
            return Rewrite::Keep;
        }
        let inst = inst.clone();
        if let Op::Buffer(op) = inst.op {
            return self.buffer(builder, op, &inst);
        }
        let place = self.place(builder, inst.args[0]);
        match inst.op {
            Op::Load => return Rewrite::Replace(self.load(builder, &place)),
            Op::Store => self.store(builder, &place, inst.args[1]),
            Op::StoreSwizzle(swizzle) => {
                for (&component, value) in swizzle.components().iter().zip(builder.components(inst.args[1])) {
                    let component = index(builder, component.into());
                    let component = element(builder, &place, component);
                    self.store(builder, &component, value);
                }
            }
            Op::FieldPointer(index) => {
                let part = field(builder, &place, index);
                return self.lead_to(builder, &inst, part);
            }
            Op::Atomic(op) => return self.atomic(builder, op, &inst, &place),
            _ => {
                let part = element(builder, &place, inst.args[1]);
                return self.lead_to(builder, &inst, part);
            }
        }
        Rewrite::Remove
    }

    fn pointee_form(&self, builder: &Builder, pointer: Value) -> Option<&Rc<Form>> {
        let (space, pointee) = builder.pointer_type(pointer);
        self.pointees.get(&pointee).filter(|_| space == Space::Device)
    }

    fn is_changed(&self, builder: &Builder, pointer: Value) -> bool {
        match self.places.get(&pointer) {
            Some(_) => true,
            None => self.globals.contains_key(&pointer) || self.pointee_form(builder, pointer).is_some(),
        }
    }

    fn place(&self, builder: &mut Builder, pointer: Value) -> Place {
        if let Some(place) = self.places.get(&pointer) {
            return place.clone();
        }
        let Some(form) = self.pointee_form(builder, pointer) else {
            return Place::Stored(pointer, self.globals.get(&pointer).cloned());
        };
        let stored = builder.defs.types.pointer(Space::Device, form.stored);
        Place::Stored(builder.bitcast(pointer, stored), Some(form.clone()))
    }

    /// A device pointer is a value, which the code may keep.
    fn lead_to(&mut self, builder: &mut Builder, step: &Inst, place: Place) -> Rewrite {
        let old = Value::Local(step.results[0]);
        let is_device = builder.pointer_type(old).0 == Space::Device;
        match place {
            Place::Stored(pointer, None) if !is_device && builder.type_of(pointer) == builder.type_of(old) => {
                Rewrite::Replace(pointer)
            }
            Place::Stored(pointer, _) if is_device => {
                let kept = builder.value(Op::Bitcast, &[pointer], builder.type_of(old));
                self.places.insert(kept, place);
                Rewrite::Replace(kept)
            }
            _ => {
                self.places.insert(old, place);
                Rewrite::Remove
            }
        }
    }

    fn buffer(&mut self, builder: &mut Builder, op: BufferOp, inst: &Inst) -> Rewrite {
        let (buffer, form) = (inst.args[0], self.buffers[&inst.args[0]].clone());
        let mut args = inst.args.clone();
        let step = match op {
            BufferOp::Contents | BufferOp::Element => op,
            BufferOp::LoadBytes | BufferOp::StoreBytes | BufferOp::BytePointer => {
                let two = index(builder, 2);
                args = [buffer, builder.binary(Binary::ShiftRight, args[1], two)][..].into();
                BufferOp::Element
            }
            _ => return Rewrite::Keep,
        };
        let old = builder.function.result_type(inst);
        let space = builder.defs.types.as_pointer(old).map_or(Space::Storage, |(space, _)| space);
        let ty = builder.defs.types.pointer(space, form.stored);
        let place = stored(builder.value(Op::Buffer(step), &args, ty), &form);
        match op {
            BufferOp::LoadBytes => Rewrite::Replace(self.load(builder, &place)),
            BufferOp::StoreBytes => {
                self.store(builder, &place, inst.args[2]);
                Rewrite::Remove
            }
            _ => self.lead_to(builder, inst, place),
        }
    }

    fn atomic(&mut self, builder: &mut Builder, op: AtomicOp, inst: &Inst, place: &Place) -> Rewrite {
        let Place::Stored(pointer, _) = unwrapped(builder, place) else { return Rewrite::Keep };
        let (space, word) = builder.pointer_type(pointer);
        let ty = builder.function.result_type(inst);
        if op == AtomicOp::Load && space == Space::ReadOnlyStorage {
            return Rewrite::Replace(self.load(builder, place));
        }
        let meant = inst.args.get(1).map_or(ty, |&operand| builder.type_of(operand));
        // The printer says what becomes of any other.
        if space == Space::Image || [word, meant].iter().any(|ty| ![TypeId::I32, TypeId::U32, TypeId::F32].contains(ty))
        {
            return Rewrite::Keep;
        }
        let adds_floats = !self.memory.has_atomic_types && matches!(space, Space::Storage | Space::Device);
        Rewrite::Replace(atomics::apply(builder, op, pointer, &inst.args[1..], ty, adds_floats))
    }

    fn load(&mut self, builder: &mut Builder, place: &Place) -> Value {
        let (pointer, form) = match place {
            Place::Stored(pointer, None) => return builder.load(*pointer),
            Place::Stored(pointer, Some(form)) => (*pointer, form),
            Place::Row(..) => {
                let ty = value_type(builder, place);
                return self.load_elements(builder, place, ty);
            }
        };
        match &form.shape {
            Shape::Buffer(element) => {
                let buffer = builder.load(pointer);
                self.buffers.insert(buffer, element.clone());
                buffer
            }
            Shape::Atomic => atomics::apply(builder, AtomicOp::Load, pointer, &[], form.value, false),
            Shape::Wrapped(_) => {
                let inner = unwrapped(builder, place);
                self.load(builder, &inner)
            }
            Shape::Fields(fields) if form.has_atomics => {
                let parts = (0..fields.len() as u32).map(|index| {
                    let part = field(builder, place, index);
                    self.load(builder, &part)
                });
                let parts: Args = parts.collect();
                builder.value(Op::Construct, &parts, form.value)
            }
            _ if form.has_atomics => self.load_elements(builder, place, form.value),
            _ => {
                let stored = builder.load(pointer);
                self.converters.convert(builder, stored, form, Direction::Unpack)
            }
        }
    }

    fn load_elements(&mut self, builder: &mut Builder, place: &Place, ty: TypeId) -> Value {
        assemble(builder, ty, |builder, index| {
            let part = element(builder, place, index);
            self.load(builder, &part)
        })
    }

    fn store(&mut self, builder: &mut Builder, place: &Place, value: Value) {
        let (pointer, form) = match unwrapped(builder, place) {
            Place::Stored(pointer, None) => return builder.store(pointer, value),
            Place::Stored(pointer, Some(form)) => (pointer, form),
            Place::Row(..) => return self.store_elements(builder, place, value),
        };
        match &form.shape {
            Shape::Atomic => _ = atomics::apply(builder, AtomicOp::Store, pointer, &[value], TypeId::VOID, false),
            Shape::Fields(fields) if form.has_atomics => {
                for index in 0..fields.len() as u32 {
                    let (part, value) = (field(builder, place, index), builder.extract(value, index));
                    self.store(builder, &part, value);
                }
            }
            _ if form.has_atomics => self.store_elements(builder, place, value),
            _ => {
                let stored = self.converters.convert(builder, value, &form, Direction::Pack);
                builder.store(pointer, stored);
            }
        }
    }

    fn store_elements(&mut self, builder: &mut Builder, place: &Place, value: Value) {
        each_element(builder, builder.type_of(value), |builder, index| {
            let (part, value) = (element(builder, place, index), element_of(builder, value, index));
            self.store(builder, &part, value);
        });
    }
}

fn stored(pointer: Value, form: &Rc<Form>) -> Place {
    Place::Stored(pointer, (!form.is_same()).then(|| form.clone()))
}

fn value_type(builder: &mut Builder, place: &Place) -> TypeId {
    match place {
        Place::Stored(_, Some(form)) => form.value,
        Place::Stored(pointer, None) => builder.pointer_type(*pointer).1,
        Place::Row(transpose, _) => {
            let transpose = value_type(builder, transpose);
            let types = &mut builder.defs.types;
            let (scalar, count) = types.scalar_of(transpose).zip(types.part_count(transpose)).expect("it is a matrix");
            types.vector(scalar, count as u8)
        }
    }
}

/// Steps into each struct that only wraps the place.
fn unwrapped(builder: &mut Builder, place: &Place) -> Place {
    if let Place::Stored(pointer, Some(form)) = place
        && let Shape::Wrapped(inner) = &form.shape
    {
        let inner = stored(builder.field_pointer(*pointer, 0), inner);
        return unwrapped(builder, &inner);
    }
    place.clone()
}

fn field(builder: &mut Builder, whole: &Place, index: u32) -> Place {
    let Place::Stored(pointer, form) = whole else { unreachable!("a row has no fields") };
    match form.as_ref().map(|form| &form.shape) {
        Some(Shape::Fields(fields)) => {
            let (index, form) = &fields[index as usize];
            stored(builder.field_pointer(*pointer, *index), form)
        }
        _ => Place::Stored(builder.field_pointer(*pointer, index), None),
    }
}

fn element(builder: &mut Builder, whole: &Place, index: Value) -> Place {
    match unwrapped(builder, whole) {
        Place::Row(transpose, row) => {
            let column = element(builder, &transpose, index);
            element(builder, &column, row)
        }
        Place::Stored(pointer, form) => match form.as_ref().map(|form| &form.shape) {
            Some(Shape::Transposed(inner)) => Place::Row(Box::new(stored(pointer, inner)), index),
            Some(Shape::Elements(inner)) => stored(builder.element_pointer(pointer, index), inner),
            _ => Place::Stored(builder.element_pointer(pointer, index), None),
        },
    }
}
