//! Short ways to write the code that derivatives are made of. Branches and loops here pass nothing along: they work on
//! variables, which promotion later turns into values.

use crate::ir::{Binary, Builder, Compare, Decoration, Definitions, ExitKind, Field, Function, InstId, Length, Math};
use crate::ir::{Number, Op, RegionId, Scalar, Struct, Text, Type, TypeId, Types, Value};
use crate::source::Span;

/// An array up to this long is gone through without a loop.
const MAX_UNROLLED: u32 = 16;

/// Appends to the body of `function`.
pub fn at_end<'m>(defs: &'m mut Definitions, function: &'m mut Function) -> Builder<'m> {
    let (region, span) = (function.body, function.span);
    Builder { defs, function, region, span }
}

/// The type that holds several values as one: void for none, and for one its own.
pub fn bundle_type(types: &mut Types, name: &str, parts: &[(Text, TypeId)]) -> TypeId {
    match parts {
        [] => TypeId::VOID,
        [(_, only)] => *only,
        _ => {
            let field = |(name, ty): &(Text, TypeId)| Field {
                name: name.clone(),
                ty: *ty,
                decorations: Vec::new(),
                span: Span::NONE,
            };
            let fields = parts.iter().map(field).collect();
            types.add_struct(Struct { name: name.into(), fields, decorations: Vec::new(), span: Span::NONE })
        }
    }
}

/// Without padding.
pub fn bytes_of(defs: &Definitions, ty: TypeId) -> u64 {
    match defs.types[ty] {
        Type::Scalar(scalar) => u64::from(scalar.bits() / 8),
        Type::Vector(scalar, count) => u64::from(scalar.bits() / 8 * u32::from(count)),
        Type::Matrix { scalar, rows, columns, .. } => u64::from(scalar.bits() / 8 * u32::from(rows * columns)),
        Type::Array(element, Length::Fixed(length)) => bytes_of(defs, element).saturating_mul(length.into()),
        Type::Array(element, _) => bytes_of(defs, element),
        Type::Struct(id) => {
            defs.types.structs[id].fields.iter().fold(0, |sum, field| sum.saturating_add(bytes_of(defs, field.ty)))
        }
        Type::Pointer(..) => 8,
        Type::Void | Type::String | Type::Resource(_) => 0,
    }
}

/// The name for the derivative of what is called `name`.
pub fn derivative_name(name: &Option<Text>) -> Option<Text> {
    name.as_ref().map(|name| format!("d_{name}").into())
}

pub struct Branch {
    pub then: RegionId,
    pub otherwise: RegionId,
}

pub struct Repetition {
    pub id: InstId,
    pub body: RegionId,
    pub continuing: RegionId,
}

pub trait Code {
    /// `value` in every component.
    fn float(&mut self, ty: TypeId, value: f64) -> Value;
    fn index(&mut self, value: u32) -> Value;
    fn truth(&mut self, value: bool) -> Value;
    /// Of the type of its first argument.
    fn math(&mut self, op: Math, args: &[Value]) -> Value;
    fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value;
    /// A scalar is its own splat.
    fn splat(&mut self, scalar: Value, ty: TypeId) -> Value;
    /// Arithmetic on a derivative, where a constant zero folds.
    fn linear(&mut self, op: Op, args: &[Value], ty: TypeId) -> Value;
    fn element(&mut self, array: Value, index: Value) -> Value;
    /// Ends the function with `parts`, as its result type bundles them.
    fn return_bundle(&mut self, parts: &[Value]);
    fn unbundle(&mut self, bundle: Value, count: usize) -> Vec<Value>;
    /// Both sides are empty, and go on after the branch.
    fn branch(&mut self, condition: Value) -> Branch;
    /// The loop is empty and endless.
    fn repetition(&mut self) -> Repetition;
    fn leave_unless(&mut self, condition: Value, construct: InstId);
    fn for_each_index(&mut self, array: TypeId, each: impl FnMut(&mut Self, Value));
    /// Builds at the end of another region.
    fn within<T>(&mut self, region: RegionId, build: impl FnOnce(&mut Self) -> T) -> T;
}

impl Code for Builder<'_> {
    fn float(&mut self, ty: TypeId, value: f64) -> Value {
        let number = Number::from_float(Scalar::F64, value);
        Value::Constant(self.defs.constants.splat(&mut self.defs.types, ty, number))
    }

    fn index(&mut self, value: u32) -> Value {
        self.defs.int(Scalar::U32, value.into())
    }

    fn truth(&mut self, value: bool) -> Value {
        self.defs.number(Number::from_bool(value))
    }

    fn math(&mut self, op: Math, args: &[Value]) -> Value {
        self.value(Op::Math(op), args, self.type_of(args[0]))
    }

    fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.value(Op::Select, &[condition, then, otherwise], self.type_of(then))
    }

    fn splat(&mut self, scalar: Value, ty: TypeId) -> Value {
        if self.type_of(scalar) == ty { scalar } else { self.value(Op::Splat, &[scalar], ty) }
    }

    fn linear(&mut self, op: Op, args: &[Value], ty: TypeId) -> Value {
        let inst = self.effect(op, args);
        self.function.insts[inst].decorations.push(Decoration::Linear);
        Value::Local(self.function.add_result(inst, ty))
    }

    fn element(&mut self, array: Value, index: Value) -> Value {
        let ty = self.defs.types.part(self.defs.type_of(self.function, array), 0);
        self.value(Op::ExtractDynamic, &[array, index], ty)
    }

    fn return_bundle(&mut self, parts: &[Value]) {
        if parts.len() < 2 {
            return self.exit(ExitKind::Return, parts);
        }
        let bundle = self.value(Op::Construct, parts, self.function.result);
        self.exit(ExitKind::Return, &[bundle]);
    }

    fn unbundle(&mut self, bundle: Value, count: usize) -> Vec<Value> {
        (0..count as u32).map(|index| if count == 1 { bundle } else { self.extract(bundle, index) }).collect()
    }

    fn branch(&mut self, condition: Value) -> Branch {
        let (then, otherwise) = (self.function.add_region(), self.function.add_region());
        let id = self.effect(Op::If { then, otherwise }, &[condition]);
        for side in [then, otherwise] {
            self.within(side, |b| b.exit(ExitKind::Leave(id), &[]));
        }
        Branch { then, otherwise }
    }

    fn repetition(&mut self) -> Repetition {
        let (body, continuing) = (self.function.add_region(), self.function.add_region());
        let id = self.effect(Op::Loop { body, continuing }, &[]);
        self.within(body, |b| b.exit(ExitKind::Continue(id), &[]));
        self.within(continuing, |b| b.exit(ExitKind::Repeat(id), &[]));
        Repetition { id, body, continuing }
    }

    fn leave_unless(&mut self, condition: Value, construct: InstId) {
        let Branch { otherwise, .. } = self.branch(condition);
        self.within(otherwise, |b| b.exit(ExitKind::Leave(construct), &[]));
    }

    fn for_each_index(&mut self, array: TypeId, mut each: impl FnMut(&mut Self, Value)) {
        let length = match self.defs.types[array] {
            Type::Array(_, Length::Fixed(length @ ..=MAX_UNROLLED)) => {
                return (0..length).for_each(|index| {
                    let index = self.index(index);
                    each(self, index)
                });
            }
            Type::Array(_, Length::Fixed(length)) => self.index(length),
            Type::Array(_, Length::Specialized(global)) => {
                let length = self.load(Value::Global(global));
                self.convert(length, Scalar::U32)
            }
            _ => unreachable!("only an array with a length has a derivative"),
        };
        let (zero, one) = (self.index(0), self.index(1));
        let counter = self.variable_of(zero);
        self.function.set_name(counter, "i".into());
        let repetition = self.repetition();
        self.within(repetition.body, |b| {
            let index = b.load(counter);
            let is_inside = b.compare(Compare::Less, index, length);
            b.leave_unless(is_inside, repetition.id);
            each(b, index);
        });
        self.within(repetition.continuing, |b| {
            let index = b.load(counter);
            let next = b.binary(Binary::Add, index, one);
            b.store(counter, next);
        });
    }

    fn within<T>(&mut self, region: RegionId, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.region, region);
        let built = build(self);
        self.region = outer;
        built
    }
}
