//! How a loop's values change from one iteration to the next, and how many iterations it has.

use rustc_hash::FxHashSet;

use super::shape::Test;
use crate::ir::{
    Binary, Compare, Decoration, Definitions, Function, InstId, Number, Op, Origin, RegionId, Scalar, Type,
};
use crate::ir::{Unary, Value};

/// How many operations deep a loop's limit is looked into.
const MAX_LIMIT_DEPTH: u32 = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum Carried {
    /// It keeps its first value.
    Fixed,
    /// An integer that the same amount is added to or subtracted from each time.
    Counted(Binary, Value),
    Changing,
}

/// Of the number of iterations that pass the loop's test.
#[derive(Clone, Copy, Default)]
pub struct Bound {
    /// Certain.
    pub at_most: Option<u32>,
    pub is_exact: bool,
    /// What `[MaxIters]` says.
    pub hint: Option<u32>,
    /// The loop counts up by one from the first value to just below the second.
    pub range: Option<(Value, Value)>,
}

pub struct Trips<'t> {
    pub defs: &'t Definitions,
    pub function: &'t Function,
    pub id: InstId,
    pub body: RegionId,
    /// Whether an instruction in the loop gives a value.
    pub is_inside: &'t dyn Fn(Value) -> bool,
    pub unrepeatable: &'t FxHashSet<InstId>,
}

impl Trips<'_> {
    pub fn carried(&self) -> Vec<Carried> {
        let body = &self.function.regions[self.body];
        let classify = |(&param, &next): (&_, &Value)| {
            let own = Value::Local(param);
            let is_integer =
                matches!(self.defs.types[self.function.locals[param].ty], Type::Scalar(it) if it.is_integer());
            let is_outer = |value| !(self.is_inside)(value) && self.position(value).is_none();
            match self.function.definition(next).map(|inst| (&inst.op, &inst.args[..])) {
                _ if next == own => Carried::Fixed,
                Some((&Op::Binary(op @ (Binary::Add | Binary::Subtract)), &[counter, step]))
                | Some((&Op::Binary(op @ Binary::Add), &[step, counter]))
                    if is_integer && counter == own && is_outer(step) =>
                {
                    Carried::Counted(op, step)
                }
                _ => Carried::Changing,
            }
        };
        body.params.iter().zip(&body.exit.args).map(classify).collect()
    }

    /// Among the values that the loop carries.
    fn position(&self, value: Value) -> Option<usize> {
        self.function.regions[self.body].params.iter().position(|&param| Value::Local(param) == value)
    }

    pub fn bound(&self, test: Option<Test>, carried: &[Carried], has_other_exits: bool) -> Bound {
        let decorations = &self.function.insts[self.id].decorations;
        let hint = decorations.iter().find_map(|decoration| match *decoration {
            Decoration::ExpectedIterations(count @ 1..) | Decoration::MaxIterations(count @ 1..) => Some(count),
            _ => None,
        });
        // Without a test, the iteration that ends the loop is one more.
        let mut bound =
            Bound { hint: hint.map(|count| count.saturating_add(test.is_none().into())), ..Bound::default() };
        if let Some(test) = test {
            let condition = self.function.insts[test.branch].args[0];
            self.narrow(&mut bound, carried, condition, test.stays_on, !has_other_exits);
        }
        bound
    }

    /// Learns from the loop going on only while `condition` is `holds`, and for no other reason if it `is_alone`.
    fn narrow(&self, bound: &mut Bound, carried: &[Carried], condition: Value, holds: bool, is_alone: bool) {
        let Some(inst) = self.function.definition(condition) else { return };
        match (&inst.op, &inst.args[..], holds) {
            (Op::Unary(Unary::Not), &[inner], _) => self.narrow(bound, carried, inner, !holds, is_alone),
            (Op::Binary(Binary::And), both, true) | (Op::Binary(Binary::Or), both, false) => {
                both.iter().for_each(|&part| self.narrow(bound, carried, part, holds, false))
            }
            // `first && second`, where the second is evaluated only if needed.
            (&Op::If { otherwise, .. }, &[first], true) if inst.results.len() == 1 => {
                let skipped = self.function.regions[otherwise].exit.args.first();
                if skipped.and_then(|&value| self.defs.as_number(value)).is_some_and(|number| !number.is_true()) {
                    self.narrow(bound, carried, first, true, false)
                }
            }
            (&Op::Compare(op), &[left, right], _) => {
                let op = if holds { op } else { opposite(op) };
                for (op, counter, limit) in [(op, left, right), (mirrored(op), right, left)] {
                    let Some(position) = self.position(counter) else { continue };
                    let Carried::Counted(direction, step) = carried[position] else { continue };
                    let Some(step) = self.defs.as_number(step) else { continue };
                    let step = signed(step) * if direction == Binary::Add { 1 } else { -1 };
                    let first = self.function.insts[self.id].args[position];
                    let ends = self.defs.as_number(first).zip(self.defs.as_number(limit));
                    if let Some(count) = ends.and_then(|(first, limit)| count(first, step, op, limit)) {
                        (bound.at_most, bound.is_exact) = (Some(count.min(bound.at_most.unwrap_or(count))), is_alone);
                    } else if is_alone && op == Compare::Less && step == 1 && self.is_steady(limit, MAX_LIMIT_DEPTH) {
                        bound.range = Some((first, limit));
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether `value` is the same in every iteration.
    fn is_steady(&self, value: Value, depth: u32) -> bool {
        let Value::Local(local) = value else { return true };
        match self.function.locals[local].origin {
            _ if !(self.is_inside)(value) => self.position(value).is_none(),
            Origin::Result(id) if depth > 0 && !self.unrepeatable.contains(&id) => {
                let inst = &self.function.insts[id];
                let is_from_variable = inst.args.iter().any(|&arg| self.function.root_variable(arg).is_some());
                !inst.op.has_regions()
                    && !is_from_variable
                    && inst.args.iter().all(|&arg| self.is_steady(arg, depth - 1))
            }
            _ => false,
        }
    }
}

/// An unsigned step of all ones counts down.
fn signed(step: Number) -> i128 {
    step.convert(Scalar::integer(step.scalar.bits(), true)).to_int()
}

/// How often `counter op limit` holds before it first fails, if the counter gets there without wrapping.
fn count(first: Number, step: i128, op: Compare, limit: Number) -> Option<u32> {
    if !first.compare(op, limit) {
        return Some(0);
    }
    let (distance, stride) = ((limit.to_int() - first.to_int()) * step.signum(), step.abs());
    let count = match (op, step.signum()) {
        (Compare::Less, 1) | (Compare::Greater, -1) => (distance + stride - 1) / stride,
        (Compare::LessEqual, 1) | (Compare::GreaterEqual, -1) => distance / stride + 1,
        (Compare::NotEqual, 1 | -1) if distance > 0 && distance % stride == 0 => distance / stride,
        _ => return None,
    };
    let last = first.to_int() + count * step;
    (Number::from_int(first.scalar, last).to_int() == last).then_some(count)?.try_into().ok()
}

/// Of a comparison of integers.
fn opposite(op: Compare) -> Compare {
    match op {
        Compare::Equal => Compare::NotEqual,
        Compare::NotEqual => Compare::Equal,
        Compare::Less => Compare::GreaterEqual,
        Compare::LessEqual => Compare::Greater,
        Compare::Greater => Compare::LessEqual,
        Compare::GreaterEqual => Compare::Less,
    }
}

/// The comparison that holds with the operands swapped.
fn mirrored(op: Compare) -> Compare {
    match op {
        Compare::Equal | Compare::NotEqual => op,
        Compare::Less => Compare::Greater,
        Compare::LessEqual => Compare::GreaterEqual,
        Compare::Greater => Compare::Less,
        Compare::GreaterEqual => Compare::LessEqual,
    }
}
