//! Converts between a value and its stored form. Each struct and array gets one function for each direction, so that
//! many copies of a large struct stay small.

use rustc_hash::FxHashMap;

use super::super::loops::{self, index};
use super::forms::{Form, Shape};
use crate::ir::{Args, Builder, Decoration, ExitKind, Function, FunctionId, Id, Length, Math, Op, Scalar};
use crate::ir::{Type, TypeId, Value};

/// A longer array is converted by a loop.
const LONGEST_UNROLLED: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From memory's form to the value's.
    Unpack,
    Pack,
}

pub struct Converters {
    /// By the form's address: forms are shared, and outlive the pass's work.
    known: FxHashMap<(*const Form, Direction), FunctionId>,
    /// How many functions the module has.
    first: usize,
    /// To be added to it, in this order.
    pub functions: Vec<Function>,
}

impl Converters {
    pub fn new(first: usize) -> Self {
        Converters { known: FxHashMap::default(), first, functions: Vec::new() }
    }

    pub fn convert(&mut self, builder: &mut Builder, value: Value, form: &Form, direction: Direction) -> Value {
        let to = if direction == Direction::Pack { form.stored } else { form.value };
        match (&form.shape, direction) {
            (Shape::Same | Shape::Atomic | Shape::Buffer(_), _) => value,
            (Shape::Integer, _) => builder.value(Op::Convert, &[value], to),
            (Shape::Wrapped(inner), Direction::Unpack) => {
                let held = builder.extract(value, 0);
                self.convert(builder, held, inner, direction)
            }
            (Shape::Wrapped(inner), Direction::Pack) => {
                let held = self.convert(builder, value, inner, direction);
                construct_padded(builder, to, [(0, held)])
            }
            (Shape::Transposed(inner), Direction::Unpack) => {
                let turned = self.convert(builder, value, inner, direction);
                builder.value(Op::Math(Math::Transpose), &[turned], to)
            }
            (Shape::Transposed(inner), Direction::Pack) => {
                let turned = builder.value(Op::Math(Math::Transpose), &[value], inner.value);
                self.convert(builder, turned, inner, direction)
            }
            (Shape::Elements(_), _) if matches!(builder.defs.types[form.stored], Type::Vector(..)) => {
                builder.value(Op::Convert, &[value], to)
            }
            (Shape::Elements(_) | Shape::Fields(_), _) => {
                let function = self.function(builder, form, direction);
                builder.value(Op::Call(function), &[value], to)
            }
        }
    }

    fn function(&mut self, outer: &mut Builder, form: &Form, direction: Direction) -> FunctionId {
        let key = (std::ptr::from_ref(form), direction);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let (verb, from, to) = match direction {
            Direction::Unpack => ("unpack", form.stored, form.value),
            Direction::Pack => ("pack", form.value, form.stored),
        };
        let noun = match outer.defs.types[form.value] {
            Type::Struct(id) => &outer.defs.types.structs[id].name,
            Type::Matrix { .. } => "matrix",
            Type::Vector(..) => "vector",
            _ => "array",
        };
        let mut function = Function::new(format!("{verb}_{noun}").into(), to, outer.span);
        function.decorations.push(Decoration::ReadNone);
        let source = function.add_param(from, Some("source".into()), Vec::new(), outer.span);
        let builder =
            &mut Builder { defs: outer.defs, region: function.body, function: &mut function, span: outer.span };
        let converted = self.parts(builder, source, form, direction, to);
        builder.exit(ExitKind::Return, &[converted]);
        let id = FunctionId::from_index(self.first + self.functions.len());
        self.functions.push(function);
        self.known.insert(key, id);
        id
    }

    fn parts(&mut self, builder: &mut Builder, source: Value, form: &Form, direction: Direction, to: TypeId) -> Value {
        match &form.shape {
            Shape::Fields(fields) => {
                let parts = fields.iter().zip(0..).map(|((stored, form), declared)| {
                    let (from, to) =
                        if direction == Direction::Pack { (declared, *stored) } else { (*stored, declared) };
                    let part = builder.extract(source, from);
                    (to, self.convert(builder, part, form, direction))
                });
                let parts: Vec<_> = parts.collect();
                construct_padded(builder, to, parts)
            }
            Shape::Elements(element) => assemble(builder, to, |builder, index| {
                let part = element_of(builder, source, index);
                self.convert(builder, part, element, direction)
            }),
            _ => source,
        }
    }
}

/// A struct of these fields, by their numbers, and zero in the rest.
fn construct_padded(builder: &mut Builder, ty: TypeId, parts: impl IntoIterator<Item = (u32, Value)>) -> Value {
    let mut given = vec![None; builder.defs.types.part_count(ty).unwrap_or(0) as usize];
    parts.into_iter().for_each(|(index, part)| given[index as usize] = Some(part));
    let or_zero = |(part, index): (Option<Value>, u32)| {
        let ty = builder.defs.types.part(ty, index);
        part.unwrap_or_else(|| builder.defs.zero(ty))
    };
    let parts: Args = given.into_iter().zip(0..).map(or_zero).collect();
    builder.value(Op::Construct, &parts, ty)
}

pub fn element_of(builder: &mut Builder, whole: Value, index: Value) -> Value {
    match builder.defs.as_number(index) {
        Some(number) => builder.extract(whole, number.bits as u32),
        None => {
            let ty = builder.defs.types.part(builder.type_of(whole), 0);
            builder.value(Op::ExtractDynamic, &[whole, index], ty)
        }
    }
}

/// Runs `visit` for the index of each element, row or component of `ty`.
pub fn each_element(builder: &mut Builder, ty: TypeId, mut visit: impl FnMut(&mut Builder, Value)) {
    let count = match (builder.defs.types[ty], builder.defs.types.part_count(ty).unwrap_or(0)) {
        (Type::Array(_, Length::Specialized(length)), _) => {
            let length = builder.load(Value::Global(length));
            builder.convert(length, Scalar::U32)
        }
        (_, count @ ..=LONGEST_UNROLLED) => {
            return (0..count).for_each(|number| {
                let number = index(builder, number);
                visit(builder, number);
            });
        }
        (_, count) => index(builder, count),
    };
    loops::for_each_index(builder, count, visit);
}

/// The array, matrix or vector whose parts `part` gives.
pub fn assemble(builder: &mut Builder, ty: TypeId, mut part: impl FnMut(&mut Builder, Value) -> Value) -> Value {
    if builder.defs.types.part_count(ty).is_some_and(|count| count <= LONGEST_UNROLLED) {
        let mut parts = Args::new();
        each_element(builder, ty, |builder, index| parts.push(part(builder, index)));
        return builder.value(Op::Construct, &parts, ty);
    }
    let whole = builder.variable(ty);
    builder.function.set_name(whole, "elements".into());
    each_element(builder, ty, |builder, index| {
        let (value, place) = (part(builder, index), builder.element_pointer(whole, index));
        builder.store(place, value);
    });
    builder.load(whole)
}
