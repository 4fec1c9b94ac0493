//! A builder for scalars and lanes that folds what it can, since addresses are mostly made of constants.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::routines::{Program, Purity, Routine};
use crate::ir::{Args, Binary, Builder, Compare, Definitions, ExitKind, Function, InstId, Math, Number};
use crate::ir::{Op, RegionId, Scalar, TypeId, Unary, Value};

pub struct Writer<'m> {
    builder: Builder<'m>,
    pub program: &'m mut Program,
}

impl<'m> Deref for Writer<'m> {
    type Target = Builder<'m>;

    fn deref(&self) -> &Builder<'m> {
        &self.builder
    }
}

impl DerefMut for Writer<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.builder
    }
}

/// A construct whose regions are being written.
#[derive(Clone, Copy)]
pub struct Open {
    pub inst: InstId,
    outer: RegionId,
}

impl Open {
    pub fn leave(self) -> ExitKind {
        ExitKind::Leave(self.inst)
    }
}

impl<'m> Writer<'m> {
    pub fn new(defs: &'m mut Definitions, function: &'m mut Function, program: &'m mut Program) -> Self {
        let (region, span) = (function.body, function.span);
        Writer { builder: Builder { defs, function, region, span }, program }
    }

    pub fn word(&mut self, value: u32) -> Value {
        self.defs.int(Scalar::U32, value.into())
    }

    pub fn scalar_of(&self, value: Value) -> Scalar {
        self.defs.types.scalar_of(self.type_of(value)).expect("only scalars and lanes are computed with")
    }

    /// `number` in the type of `model`.
    pub fn like(&mut self, model: Value, number: Number) -> Value {
        let ty = self.type_of(model);
        self.filled(ty, number)
    }

    pub fn filled(&mut self, ty: TypeId, number: Number) -> Value {
        let defs = &mut *self.builder.defs;
        Value::Constant(defs.constants.splat(&mut defs.types, ty, number))
    }

    /// Of a constant that is the same in every lane.
    pub fn known(&self, value: Value) -> Option<Number> {
        self.defs.as_splat(value)
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        use Binary::{Add, And, Divide, Multiply, Or, ShiftLeft, ShiftRight, Subtract};
        let (a, b) = (self.known(left), self.known(right));
        if let Some(number) = a.zip(b).and_then(|(a, b)| a.binary(op, b)) {
            return self.like(left, number);
        }
        let scalar = self.scalar_of(left);
        match (op, a.map(|a| a.bits), b.map(|b| b.bits)) {
            _ if scalar.is_float() => self.builder.binary(op, left, right),
            (Add | Or, Some(0), _) => right,
            (Add | Subtract | Or | ShiftLeft | ShiftRight, _, Some(0)) | (Multiply | Divide, _, Some(1)) => left,
            (And, Some(1), _) if scalar == Scalar::Bool => right,
            (And, _, Some(1)) if scalar == Scalar::Bool => left,
            _ => self.builder.binary(op, left, right),
        }
    }

    /// With a constant on the right.
    pub fn with(&mut self, op: Binary, left: Value, right: impl Into<i128>) -> Value {
        let right = self.like(left, Number::from_int(Scalar::I64, right.into()));
        self.binary(op, left, right)
    }

    pub fn compare_with(&mut self, op: Compare, left: Value, right: impl Into<i128>) -> Value {
        let right = self.like(left, Number::from_int(Scalar::I64, right.into()));
        self.compare(op, left, right)
    }

    pub fn not(&mut self, value: Value) -> Value {
        let ty = self.type_of(value);
        self.value(Op::Unary(Unary::Not), &[value], ty)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.type_of(then);
        match self.known(condition) {
            Some(condition) if condition.is_true() => then,
            Some(_) => otherwise,
            None => self.value(Op::Select, &[condition, then, otherwise], ty),
        }
    }

    /// One whose result has the type of its arguments.
    pub fn math(&mut self, op: Math, args: &[Value]) -> Value {
        if let (Math::Min | Math::Max, &[left, right]) = (op, args)
            && let Some((a, b)) = self.known(left).zip(self.known(right))
            && a.scalar.is_integer()
        {
            return if a.compare(Compare::Less, b) == (op == Math::Min) { left } else { right };
        }
        let ty = self.type_of(args[0]);
        self.value(Op::Math(op), args, ty)
    }

    pub fn call(&mut self, routine: Routine, args: &[Value], result: TypeId) -> Value {
        let signature = args.iter().map(|&arg| self.type_of(arg)).chain([result]).collect();
        let callee = self.program.declare(routine, signature);
        self.value(Op::Call(callee), args, result)
    }

    /// Calls a routine that gives an array of `count` scalars.
    pub fn call_for(&mut self, routine: Routine, args: &[Value], scalar: Scalar, count: u32) -> SmallVec<[Value; 4]> {
        let ty = self.defs.types.array(TypeId::scalar(scalar), count);
        let array = self.call(routine, args, ty);
        (0..count).map(|index| self.extract(array, index)).collect()
    }

    /// Reads memory that is known to be there.
    pub fn peek(&mut self, [base, offset]: [Value; 2], ty: TypeId, purity: Purity) -> Value {
        self.call(Routine::Peek(purity), &[base, offset], ty)
    }

    pub fn poke(&mut self, [base, offset]: [Value; 2], value: Value) {
        self.call(Routine::plain("poke", Purity::Writes), &[base, offset, value], TypeId::VOID);
    }

    /// `count` for each of the lanes, whose number the C++ may settle.
    pub fn times_lanes(&mut self, count: Value, lanes: u32) -> Value {
        if lanes == 1 || self.known(count).is_some_and(|count| count.bits == 0) {
            return count;
        }
        self.call(Routine::plain("times_lanes", Purity::Pure), &[count], TypeId::U32)
    }

    /// Adds a construct and goes on in its first region.
    pub fn open(&mut self, op: Op, args: &[Value]) -> Open {
        let (outer, first) = (self.region, op.regions().next());
        let inst = self.effect(op, args);
        self.region = first.unwrap_or(outer);
        Open { inst, outer }
    }

    /// Goes on after the construct.
    pub fn close(&mut self, open: Open) {
        self.region = open.outer;
    }

    /// An `If` with nothing in its second region.
    pub fn open_if(&mut self, condition: Value) -> Open {
        let (then, otherwise) = (self.function.add_region(), self.function.add_region());
        let open = self.open(Op::If { then, otherwise }, &[condition]);
        self.function.regions[otherwise].exit.kind = open.leave();
        open
    }

    pub fn exit_if(&mut self, condition: Value, exit: ExitKind) {
        let open = self.open_if(condition);
        self.exit(exit, &[]);
        self.close(open);
    }

    /// A loop that carries a `u32`, which it also gives.
    pub fn open_loop(&mut self, first: Value) -> (Open, Value) {
        let (body, continuing) = (self.function.add_region(), self.function.add_region());
        let carried = self.function.add_region_param(body, TypeId::U32);
        let next = self.function.add_region_param(continuing, TypeId::U32);
        let open = self.open(Op::Loop { body, continuing }, &[first]);
        let exit = &mut self.function.regions[continuing].exit;
        (exit.kind, exit.args) = (ExitKind::Repeat(open.inst), Args::from_slice(&[Value::Local(next)]));
        (open, Value::Local(carried))
    }

    /// Goes round again with `next`, unless that is `end`.
    pub fn close_loop(&mut self, open: Open, next: Value, end: u32) {
        let is_done = self.compare_with(Compare::Equal, next, end);
        self.exit_if(is_done, open.leave());
        self.exit(ExitKind::Continue(open.inst), &[next]);
        self.close(open);
    }
}
