//! Literals, and what WGSL refuses to compute from them.
//!
//! WGSL evaluates every expression of constants when the module is made, and an infinity, a division by zero or an
//! overflow there is an error, even in code that never runs. Such an operand goes through a function first, since a
//! call is never constant.

use super::Printer;
use crate::emit::clike::{Expr, float_digits, integer_digits};
use crate::ir::{Binary, Compare, ConstantId, ConstantKind, Definitions, Global, Initializer, Inst, Math, Number, Op};
use crate::ir::{Scalar, Space, Type, TypeId, Value};

pub fn has_finite_initializer(defs: &Definitions, global: &Global) -> bool {
    !matches!(global.initializer, Some(Initializer::Constant(constant)) if !is_finite(defs, constant))
}

fn is_finite(defs: &Definitions, constant: ConstantId) -> bool {
    match &defs.constants[constant].kind {
        ConstantKind::Number(number) => !number.scalar.is_float() || number.to_float().is_finite(),
        ConstantKind::Composite(parts) => parts.iter().all(|&part| is_finite(defs, part)),
        _ => true,
    }
}

impl Printer<'_> {
    pub(super) fn literal(&mut self, number: Number) -> Expr {
        let (name, _) = self.scalar_names(number.scalar);
        let value = number.to_float();
        Expr::atom(match number.scalar {
            Scalar::Bool => number.is_true().to_string(),
            Scalar::F16 | Scalar::F32 if !value.is_finite() => {
                let bits = Expr::atom(format!("{:#X}u", number.convert(Scalar::F32).bits));
                let float = format!("bitcast<f32>({})", self.at_run_time(TypeId::U32, bits));
                if number.scalar == Scalar::F32 { float } else { format!("{name}({float})") }
            }
            Scalar::F16 => float_digits(number) + "h",
            Scalar::F32 => {
                // The digits are read as a double first, which must be in range and round to the same float.
                let digits = float_digits(number);
                let reads_back = |read: f64| read.abs() <= f32::MAX.into() && f64::from(read as f32) == value;
                if digits.parse().is_ok_and(reads_back) { digits } else { format!("{value:?}") }
            }
            Scalar::F64 => float_digits(number),
            Scalar::U32 => integer_digits(number) + "u",
            _ => integer_digits(number),
        })
    }

    pub(super) fn composite(&mut self, id: ConstantId) -> Expr {
        let constant = &self.module.defs.constants[id];
        let parts = match (&constant.kind, self.kind(constant.ty)) {
            (_, Type::Resource(_)) => return self.unsupported("a resource that was never assigned"),
            (ConstantKind::Composite(parts), Type::Vector(..)) if parts.iter().all(|part| *part == parts[0]) => {
                &parts[..1]
            }
            (ConstantKind::Composite(parts), _) => parts,
            _ => &[][..],
        };
        let parts = parts.iter().map(|&part| self.constant(part)).collect();
        self.construct(constant.ty, parts)
    }

    fn at_run_time(&mut self, ty: TypeId, value: Expr) -> Expr {
        if self.is_at_file_scope {
            return self.unsupported("an infinity or a NaN in a specialisation constant");
        }
        let ty = self.name_of_type(ty);
        let name = self.helper(&format!("late_{ty}"), &ty, &[format!("value: {ty}")], &["return value;"]);
        Expr::call(&name, [value])
    }

    /// The operands of an arithmetic operation.
    pub(super) fn operands(&mut self, inst: &Inst) -> Vec<Expr> {
        let mut operands = self.values(&inst.args);
        if let Some(index) = self.operand_to_delay(inst) {
            operands[index] = self.at_run_time(self.type_of(inst.args[index]), operands[index].clone());
        }
        operands
    }

    /// What the folding has left of an operation on constants is most likely what WGSL would refuse.
    pub(super) fn operand_to_delay(&self, inst: &Inst) -> Option<usize> {
        let defs = &self.module.defs;
        let may_relate = |left: Value, fault: Compare, right: Option<Value>| {
            let numbers = |value: Value| value.as_constant().and_then(|constant| defs.components(constant));
            let is_constant = self.is_constant(left) && right.is_none_or(|right| self.is_constant(right));
            is_constant
                && match (numbers(left), right.map(numbers)) {
                    (Some(left), None) => left.iter().any(|number| !number.is_true()),
                    (Some(left), Some(Some(right))) => left.iter().zip(right).any(|(a, b)| a.compare(fault, b)),
                    _ => true,
                }
        };
        let args = &inst.args[..];
        match inst.op {
            _ if self.is_at_file_scope => None,
            Op::Binary(Binary::Divide | Binary::Remainder) if may_relate(args[1], Compare::Equal, None) => Some(1),
            Op::Binary(Binary::Divide | Binary::Remainder) if self.is_built_with(args[1], |it| !it.is_true()) => {
                Some(1)
            }
            Op::Math(Math::Clamp) if may_relate(args[1], Compare::Greater, Some(args[2])) => Some(1),
            Op::Math(Math::Smoothstep) if may_relate(args[0], Compare::Equal, Some(args[1])) => Some(0),
            _ => args.iter().all(|&arg| self.is_constant(arg)).then_some(0),
        }
    }

    /// Whether it is a vector with a constant that `wanted` picks among its parts. naga checks each of those.
    pub(super) fn is_built_with(&self, value: Value, wanted: fn(Number) -> bool) -> bool {
        let holds = |&part: &Value| match part.as_constant().and_then(|part| self.module.defs.components(part)) {
            Some(numbers) => numbers.iter().copied().any(wanted),
            None => self.is_built_with(part, wanted),
        };
        self.function.definition(value).is_some_and(|inst| inst.op == Op::Construct && inst.args.iter().any(holds))
    }

    /// Whether it is printed as a constant expression. No operation that [`Self::operands`] serves ever is.
    pub(super) fn is_constant(&self, value: Value) -> bool {
        let Some(inst) = self.folded(value) else {
            return match value {
                Value::Constant(_) => true,
                Value::Global(global) => self.module.defs.globals[global].space == Space::Constant,
                Value::Local(_) => false,
            };
        };
        let only_moves =
            matches!(inst.op, Op::Construct | Op::Splat | Op::Swizzle(_) | Op::Extract(_) | Op::ExtractDynamic)
                || inst.op.is_access();
        only_moves && inst.args.iter().all(|&arg| self.is_constant(arg))
    }
}
