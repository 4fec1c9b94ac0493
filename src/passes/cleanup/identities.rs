//! Folds one instruction: on constants, or by an identity that holds for every input, NaN and negative zero included.

use smallvec::{SmallVec, smallvec};

use super::Style;
use crate::ir::{
    Args, Binary, ConstantId, Decoration, Definitions, Function, Initializer, Inst, InstId, Number, Op, Space, Struct,
    Type, TypeId, Unary, Value,
};

/// How many parts a composite may have and still be taken apart, and how many `Insert`s are looked through.
const MAX_PARTS: usize = 64;

/// A value that equals the instruction's result. Failing that, it may put a simpler operation in its place.
pub fn fold(defs: &mut Definitions, function: &mut Function, id: InstId, style: Style) -> Option<Value> {
    for _ in 0..MAX_PARTS {
        let inst = &function.insts[id];
        let ty = function.locals[*inst.results.first()?].ty;
        let mut folder = Folder { defs, function, ty };
        let with_zero = if inst.decorations.contains(&Decoration::Linear) { folder.with_zero(inst) } else { None };
        let folded = with_zero.or_else(|| folder.step(&inst.op, &inst.args))?;
        if style == Style::Readable && loses_name(defs, function, inst, &folded) {
            break;
        }
        match folded {
            Folded::Value(value) => return Some(value),
            Folded::Operation(op, args) => (function.insts[id].op, function.insts[id].args) = (op, args),
        }
    }
    None
}

/// Whether the fold would only respell a part of a named variable, and lose the name.
fn loses_name(defs: &Definitions, function: &Function, inst: &Inst, folded: &Folded) -> bool {
    let (Op::Extract(_) | Op::Swizzle(_), &[Value::Local(whole)]) = (&inst.op, &inst.args[..]) else { return false };
    function.locals[whole].name.is_some()
        && !matches!(folded, Folded::Value(value) if value.as_constant().is_some() || *value == inst.args[0])
        && !defs.types.contains(defs.type_of(function, inst.args[0]), &|ty| matches!(ty, Type::Resource(_)))
}

enum Folded {
    Value(Value),
    Operation(Op, Args),
}

fn same(value: Value) -> Option<Folded> {
    Some(Folded::Value(value))
}

fn instead(op: Op, args: &[Value]) -> Option<Folded> {
    Some(Folded::Operation(op, args.into()))
}

struct Folder<'a> {
    defs: &'a mut Definitions,
    function: &'a Function,
    /// Of the result.
    ty: TypeId,
}

impl<'a> Folder<'a> {
    /// Of arithmetic on a derivative that is a constant zero.
    fn with_zero(&mut self, inst: &Inst) -> Option<Folded> {
        let is_zero = |&arg: &Value| self.defs.as_splat(arg).is_some_and(|number| number.to_float() == 0.0);
        match (&inst.op, inst.args.iter().position(is_zero)?) {
            (Op::Binary(Binary::Add), position) => same(inst.args[1 - position]),
            (Op::Binary(Binary::Divide), 1) => None,
            _ => same(self.defs.zero(self.ty)),
        }
    }

    fn step(&mut self, op: &Op, args: &[Value]) -> Option<Folded> {
        // A variant's cases will share their bytes, so it is only ever built by putting in one.
        if matches!(op, Op::Insert(_)) && self.defs.types.as_struct(self.ty).is_some_and(Struct::is_variant) {
            return None;
        }
        if args.iter().all(|arg| matches!(arg, Value::Constant(_))) {
            let constants: SmallVec<[_; 4]> = args.iter().filter_map(|&arg| arg.as_constant()).collect();
            if let Some(result) = self.defs.evaluate(op, &constants, self.ty) {
                return same(Value::Constant(result));
            }
        }
        match (op, args) {
            (Op::Unary(op), &[value]) => self.unary(*op, value),
            (Op::Binary(op), &[left, right]) => self.binary(*op, left, right),
            (Op::Select, &[condition, then, otherwise]) => self.select(condition, then, otherwise),
            (Op::Convert | Op::Bitcast, &[value]) if self.type_of(value) == self.ty => same(value),
            (Op::Convert, &[value]) if self.is_like(value, self.ty) => match self.definition(value)? {
                (Op::Convert, original) => instead(Op::Convert, original),
                _ => None,
            },
            (Op::Bitcast, &[value]) => match self.definition(value)? {
                (Op::Bitcast, &[original]) if self.type_of(original) == self.ty => same(original),
                _ => None,
            },
            (Op::Construct, parts) => self.construct(parts),
            (Op::Extract(index), &[whole]) => self.extract(whole, *index),
            (Op::ExtractDynamic, &[whole, index]) => {
                let (index, count) = (self.defs.as_number(index)?, self.defs.types.part_count(self.type_of(whole))?);
                match u32::try_from(index.to_int()) {
                    Ok(_) if self.is_lane_vector(whole) => None,
                    Ok(index) if index < count => instead(Op::Extract(index), &[whole]),
                    // Any answer will do, and some targets refuse the index.
                    _ => same(self.defs.zero(self.ty)),
                }
            }
            (Op::Insert(index), &[whole, part]) => self.insert(whole, *index, part),
            (Op::Swizzle(swizzle), &[whole]) => self.swizzle(whole, swizzle.components()),
            (Op::Load, &[pointer]) if !matches!(self.defs.types[self.ty], Type::Array(..)) => {
                same(Value::Constant(self.constant_at(pointer)?))
            }
            _ => None,
        }
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.defs.type_of(self.function, value)
    }

    fn definition(&self, value: Value) -> Option<(&'a Op, &'a [Value])> {
        self.function.definition(value).map(|inst| (&inst.op, &inst.args[..]))
    }

    /// Whether converting `value` to `ty` changes no more than a matrix's order.
    fn is_like(&self, value: Value, ty: TypeId) -> bool {
        self.defs.types[self.type_of(value)].is_like(self.defs.types[ty])
    }

    /// The CPU target indexes its lanes only dynamically.
    fn is_lane_vector(&self, value: Value) -> bool {
        matches!(self.defs.types[self.type_of(value)], Type::Vector(_, 5..))
    }

    fn unary(&self, op: Unary, value: Value) -> Option<Folded> {
        match self.definition(value)? {
            (Op::Unary(inner), &[original]) if *inner == op => same(original),
            _ => None,
        }
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Option<Folded> {
        use Binary::{Add, And, Divide, Multiply, Or, Remainder, ShiftLeft, ShiftRight, Subtract, Xor};
        let scalar = self.defs.types.scalar_of(self.ty)?;
        if left == right && !scalar.is_float() {
            match op {
                And | Or => return same(left),
                Xor | Subtract => return same(self.defs.zero(self.ty)),
                _ => {}
            }
        }
        let commutes = matches!(op, Add | Multiply | And | Or | Xor);
        let (value, constant) = if commutes && left.as_constant().is_some() { (right, left) } else { (left, right) };
        let number = self.defs.as_splat(constant)?;
        let zero = Number::from_bits(scalar, 0);
        let neutral = match op {
            Add => Some(zero.unary(Unary::Negate)),
            Subtract | Or | Xor | ShiftLeft | ShiftRight => Some(zero),
            Multiply | Divide => Some(Number::from_int(scalar, 1)),
            And => Some(zero.unary(Unary::Not)),
            Remainder => None,
        };
        let absorbing = match op {
            Multiply | And if !scalar.is_float() => Some(zero),
            Or => Some(zero.unary(Unary::Not)),
            _ => None,
        };
        if neutral == Some(number) {
            return same(value);
        } else if absorbing == Some(number) {
            return same(constant);
        }
        match self.definition(value)? {
            (Op::Binary(inner), &[first, second]) if *inner == op && commutes && !scalar.is_float() => {
                let joined = self.defs.as_splat(second)?.binary(op, number)?;
                let joined = self.defs.constants.splat(&mut self.defs.types, self.ty, joined);
                instead(Op::Binary(op), &[first, Value::Constant(joined)])
            }
            _ => None,
        }
    }

    fn select(&self, condition: Value, then: Value, otherwise: Value) -> Option<Folded> {
        if let Some(known) = self.defs.as_splat(condition) {
            return same(if known.is_true() { then } else { otherwise });
        } else if then == otherwise {
            return same(then);
        } else if self.type_of(condition) != self.ty {
            return None;
        }
        match (self.defs.as_splat(then).map(Number::is_true), self.defs.as_splat(otherwise).map(Number::is_true)) {
            (Some(true), _) => instead(Op::Binary(Binary::Or), &[condition, otherwise]),
            (_, Some(false)) => instead(Op::Binary(Binary::And), &[condition, then]),
            (Some(false), Some(true)) => instead(Op::Unary(Unary::Not), &[condition]),
            _ => None,
        }
    }

    fn construct(&self, parts: &[Value]) -> Option<Folded> {
        let is_vector = matches!(self.defs.types[self.ty], Type::Vector(..));
        if is_vector && parts.len() == 1 {
            return same(parts[0]);
        }
        let source = |&part: &Value| match self.definition(part)? {
            (Op::Extract(index), &[whole]) => Some((whole, *index)),
            _ => None,
        };
        let (whole, _) = source(parts.first()?)?;
        let indices = parts.iter().map(|part| source(part).filter(|&(from, _)| from == whole).map(|(_, index)| index));
        let indices = indices.collect::<Option<SmallVec<[u32; 4]>>>()?;
        if is_vector && matches!(self.defs.types[self.type_of(whole)], Type::Vector(..)) {
            return instead(Op::Swizzle(indices.iter().map(|&index| index as u8).collect()), &[whole]);
        }
        (self.type_of(whole) == self.ty && indices.into_iter().eq(0..parts.len() as u32))
            .then_some(Folded::Value(whole))
    }

    fn extract(&self, whole: Value, mut index: u32) -> Option<Folded> {
        let is_vector = |value| matches!(self.defs.types[self.type_of(value)], Type::Vector(..));
        match self.definition(whole)? {
            (Op::Construct, parts) if is_vector(whole) => {
                for &part in parts {
                    match self.defs.types.part_count(self.type_of(part)) {
                        None if index == 0 => return same(part),
                        Some(width) if index < width => return instead(Op::Extract(index), &[part]),
                        width => index -= width.unwrap_or(1),
                    }
                }
                None
            }
            (Op::Construct, parts) => same(parts[index as usize]),
            (Op::Convert, &[matrix]) if self.is_like(matrix, self.type_of(whole)) => {
                instead(Op::Extract(index), &[matrix])
            }
            (Op::Insert(at), &[_, part]) if *at == index => same(part),
            (Op::Insert(_), &[before, _]) => instead(Op::Extract(index), &[before]),
            (Op::Splat, &[scalar]) if self.type_of(scalar) == self.ty => same(scalar),
            (Op::Splat, &[scalar]) => instead(Op::Splat, &[scalar]),
            (Op::Swizzle(swizzle), &[vector]) => {
                instead(Op::Extract(swizzle.components()[index as usize].into()), &[vector])
            }
            _ => None,
        }
    }

    fn insert(&mut self, whole: Value, index: u32, part: Value) -> Option<Folded> {
        if self.definition(part) == Some((&Op::Extract(index), &[whole])) {
            return same(whole);
        }
        let count = self.defs.types.part_count(self.ty).filter(|&count| count as usize <= MAX_PARTS)?;
        let mut parts: SmallVec<[Option<Value>; 4]> = smallvec![None; count as usize];
        parts[index as usize] = Some(part);
        let mut base = whole;
        for _ in 0..count {
            let Some((&Op::Insert(at), &[before, part])) = self.definition(base) else { break };
            parts[at as usize].get_or_insert(part);
            base = before;
        }
        let built = self.definition(base).filter(|(op, args)| **op == Op::Construct && args.len() == parts.len());
        let complete = parts.into_iter().zip(0..).map(|(part, index)| match (part, built) {
            (Some(part), _) => Some(part),
            (None, Some((_, args))) => Some(args[index as usize]),
            _ => self.defs.constants.part(&mut self.defs.types, base.as_constant()?, index).map(Value::Constant),
        });
        Some(Folded::Operation(Op::Construct, complete.collect::<Option<_>>()?))
    }

    fn swizzle(&self, whole: Value, picked: &[u8]) -> Option<Folded> {
        if self.type_of(whole) == self.ty && picked.iter().copied().eq(0..picked.len() as u8) {
            return same(whole);
        }
        let count = self.defs.types.part_count(self.type_of(whole))? as usize;
        match self.definition(whole)? {
            (Op::Splat, scalar) => instead(Op::Splat, scalar),
            (Op::Swizzle(inner), vector) => {
                instead(Op::Swizzle(picked.iter().map(|&index| inner.components()[index as usize]).collect()), vector)
            }
            (Op::Construct, parts) if parts.len() == count => {
                Some(Folded::Operation(Op::Construct, picked.iter().map(|&index| parts[index as usize]).collect()))
            }
            (Op::Construct, &[first, ..]) => {
                let width = self.defs.types.part_count(self.type_of(first))?;
                let is_within = picked.iter().all(|&index| u32::from(index) < width);
                is_within.then(|| Folded::Operation(Op::Swizzle(picked.iter().copied().collect()), smallvec![first]))
            }
            _ => None,
        }
    }

    /// What a pointer into a constant table points to.
    fn constant_at(&mut self, pointer: Value) -> Option<ConstantId> {
        if self.defs.types.as_pointer(self.type_of(pointer))?.0 != Space::Constant {
            return None;
        }
        let (whole, index) = match (pointer, self.definition(pointer)) {
            (Value::Global(global), _) => match self.defs.globals[global].initializer? {
                Initializer::Constant(constant) => return Some(constant),
                Initializer::Computed(_) => return None,
            },
            (_, Some((Op::FieldPointer(index), &[whole]))) => (whole, *index),
            (_, Some((Op::ElementPointer, &[whole, index]))) => {
                (whole, self.defs.as_number(index)?.to_int().try_into().ok()?)
            }
            _ => return None,
        };
        let whole = self.constant_at(whole)?;
        self.defs.constants.part(&mut self.defs.types, whole, index)
    }
}
