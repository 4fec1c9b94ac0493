//! Arithmetic on generic arguments. What waits on an unknown one, or on a specialisation constant, stays a formula.

use crate::check::Checker;
use crate::ir::{Number, Scalar};
use crate::model::tree::Expr;
use crate::model::{Constant, IntOp, Ty, TyKind};
use crate::source::{Diagnostic, Span};

fn evaluate(op: IntOp, scalar: Scalar, operands: &[Number]) -> Option<Number> {
    match (op, operands) {
        (IntOp::Unary(op), [a]) => Some(a.unary(op)),
        (IntOp::Binary(op), &[a, b]) => a.binary(op, b),
        (IntOp::Compare(op), &[a, b]) => Some(Number::from_bool(a.compare(op, b))),
        (IntOp::Convert, [a]) => Some(a.convert(scalar)),
        (IntOp::Select, &[condition, a, b]) => Some(if condition.is_true() { a } else { b }),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub fn as_argument(&mut self, constant: Constant) -> Ty {
        match constant {
            Constant::Number(number) => self.types.int(number.to_int() as i64),
            Constant::Formula(formula) => formula,
        }
    }

    /// A generic argument as a value of type `ty`.
    pub fn argument_expr(&mut self, argument: Ty, ty: Ty, span: Span) -> Expr<'a> {
        self.substitute_constant(Constant::Formula(argument), ty, &[]).to_expr(ty, span)
    }

    pub fn substitute_constant(&mut self, constant: Constant, ty: Ty, args: &[Ty]) -> Constant {
        let Constant::Formula(formula) = constant else { return constant };
        let formula = self.substitute(formula, args);
        match self.types.as_int(formula).zip(self.tag_type(ty).as_scalar()) {
            Some((value, scalar)) => Constant::Number(Number::from_int(scalar, value.into())),
            None => Constant::Formula(formula),
        }
    }

    /// An operation on generic arguments, worked out if they are known.
    pub fn int_operation(&mut self, op: IntOp, scalar: Scalar, operands: &[Ty]) -> Ty {
        if operands.iter().any(|&operand| self.types.has_error(operand)) {
            return Ty::ERROR;
        }
        if matches!(op, IntOp::SizeOf | IntOp::AlignOf | IntOp::CountOf) {
            if let Some(measured) = self.measured(op, operands[0], operands[1]) {
                return measured;
            }
        } else if let Some(known) =
            operands.iter().map(|&operand| self.types.as_int(operand)).collect::<Option<Vec<_>>>()
        {
            let numbers: Vec<_> = known.into_iter().map(|value| Number::from_int(scalar, value.into())).collect();
            return evaluate(op, scalar, &numbers).map(|result| self.types.int(result.to_int() as i64)).unwrap_or_else(
                || {
                    let span = self.decls[self.here.scope].span;
                    // There is no span when lowering asks. It then reports the error type itself, where that is used.
                    self.diagnostics.extend(
                        (!span.is_none())
                            .then(|| Diagnostic::error(span, "a generic argument makes a constant divide by zero")),
                    );
                    Ty::ERROR
                },
            );
        }
        if let (IntOp::Binary(op), &[left, right]) = (op, operands)
            && let Some(normal) = self.normalized(op, scalar, left, right)
        {
            return normal;
        }
        self.model.types.intern(TyKind::Operation(op, scalar, self.model.alloc_slice(operands)))
    }

    /// `None` while the answer waits on generic arguments.
    pub fn measured(&mut self, op: IntOp, ty: Ty, layout: Ty) -> Option<Ty> {
        if op == IntOp::CountOf {
            return match self.types[ty] {
                TyKind::Array(_, Some(count)) | TyKind::Vector(_, count) => Some(count),
                TyKind::Tuple(parts) => Some(self.count_elements(parts)),
                _ => (!self.is_abstract(ty)).then_some(Ty::ERROR),
            };
        }
        if self.types.is_dependent(ty) || self.types.is_dependent(layout) {
            return None;
        }
        if let Some(&known) = self.caches.sizes.get(&(op, ty, layout)) {
            return known;
        }
        let measured = (!self.size_waits_for_lowering(ty)).then(|| match self.size_of(ty, layout) {
            Some(found) => self.types.int(if op == IntOp::SizeOf { found.size } else { found.alignment }.into()),
            None => Ty::ERROR,
        });
        self.caches.sizes.insert((op, ty, layout), measured);
        measured
    }

    pub fn element_scalar(&mut self, ty: Ty) -> Option<Scalar> {
        let plain = self.tag_type(ty);
        self.shape(plain)?.element.as_scalar()
    }

    pub fn combine(&mut self, op: IntOp, scalar: Scalar, operands: &[Constant]) -> Option<Constant> {
        if let Some(numbers) = operands.iter().map(|operand| operand.as_number()).collect::<Option<Vec<_>>>() {
            return evaluate(op, scalar, &numbers).map(Constant::Number);
        }
        let formulas: Vec<_> = operands.iter().map(|&operand| self.as_argument(operand)).collect();
        (!scalar.is_float()).then(|| Constant::Formula(self.int_operation(op, scalar, &formulas)))
    }
}
