//! Constant evaluation, as far as types and attributes need it. A value that waits on generic arguments or on
//! specialisation constants stays a formula.

use super::BodyChecker;
use crate::base::Named;
use crate::check::solve::numeric::Class;
use crate::ir::{Compare, Math, Number, Scalar, Unary};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Constant, DeclRef, IntOp, Kind, Storage, Ty, TyKind};
use crate::syntax::ast;

/// Longer chains of operators on named constants are left to the optimiser.
const MAX_DEPTH: u32 = 1000;

impl<'a> BodyChecker<'_, 'a> {
    /// `value` as an array length or a generic argument.
    pub fn integer_argument(&mut self, value: Expr<'a>) -> Ty {
        if self.types.has_error(value.ty) {
            return Ty::ERROR;
        }
        let plain = self.tag_type(value.ty);
        let problem = match self.constant(&value) {
            _ if !self.is_scalar(plain) || !self.is_in_class(plain, Class::Logical) => {
                format!("expected a constant integer, found `{}`", self.show(value.ty))
            }
            Some(constant) => {
                let argument = self.as_argument(constant);
                // `A<N>` is one type whether `N` came by way of `int` or of `uint`.
                return if let TyKind::Operation(IntOp::Convert, Scalar::I32 | Scalar::U32, &[inner]) =
                    self.types[argument]
                {
                    inner
                } else {
                    argument
                };
            }
            None => "expected a constant integer, but this value is not known while compiling".into(),
        };
        self.error(value.span, problem);
        Ty::ERROR
    }

    /// The value of an integer constant that depends on no generic argument or specialisation constant.
    pub fn known_integer(&mut self, written: &'a ast::Expr<'a>) -> Option<i64> {
        let value = self.value(written);
        let argument = self.integer_argument(value);
        if argument != Ty::ERROR && self.types.as_int(argument).is_none() {
            self.error(written.span, "this value may not depend on generic arguments or specialisation constants");
        }
        self.types.as_int(argument)
    }

    pub fn constant(&mut self, value: &Expr<'a>) -> Option<Constant> {
        self.component(value, &[], 0)
    }

    /// The scalar at `path` inside `value`: indices of fields, elements, rows and components, outermost first.
    fn component(&mut self, value: &Expr<'a>, path: &[u32], depth: u32) -> Option<Constant> {
        let depth = Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let deeper = |index: u32| [&[index], path].concat();
        let (op, operands): (_, &[&Expr]) = match value.kind {
            ExprKind::Number(_) | ExprKind::Literal(_) => return value.as_number().map(Constant::Number),
            ExprKind::Dependent(formula) => return Some(Constant::Formula(formula)),
            ExprKind::Zero => return Some(Constant::Number(Number::from_int(self.element_scalar(value.ty)?, 0))),
            ExprKind::Local(local) => return self.component(self.locals[local].value?, path, depth),
            ExprKind::Global(&global) if path.is_empty() => return self.constant_of(global),
            ExprKind::Global(&global) if self.storage(global.decl) == Storage::Constant => {
                let checked = self.initializer(global.decl)?;
                let inner = self.component(&checked.root, path, depth)?;
                return Some(self.substitute_constant(inner, Ty::ERROR, global.args));
            }
            ExprKind::Call(&(member, _)) if self.decls[member.decl].kind == Kind::Variable => {
                let formula = self.associated(member);
                return path.is_empty().then(|| self.substitute_constant(Constant::Formula(formula), value.ty, &[]));
            }
            ExprKind::Call(&(callee, args)) if self.decls[callee.decl].is_library() => {
                return self.builtin_constant(callee, args, path, depth);
            }
            ExprKind::Field(whole, field) => {
                let owner = self.decls[field].parent?;
                let fields = self.fields(owner);
                let position =
                    fields.members.iter().position(|member| member.decl == field && member.bits.is_none())?;
                return self.component(whole, &deeper(position as u32 + u32::from(fields.base.is_some())), depth);
            }
            ExprKind::Part(whole, index) => return self.component(whole, &deeper(index), depth),
            ExprKind::Index(whole, index) => {
                let Constant::Number(index) = self.component(index, &[], depth)? else { return None };
                return self.component(whole, &deeper(index.to_int().try_into().ok()?), depth);
            }
            ExprKind::Swizzle(whole, swizzle) if path.len() <= 1 => {
                let chosen = *swizzle.components().get(path.first().map_or(0, |&index| index as usize))?;
                return self.operand_component(whole, &[chosen.into()], depth);
            }
            ExprKind::Aggregate(parts) => {
                return self.component(parts.get(*path.first()? as usize)?, &path[1..], depth);
            }
            ExprKind::Components(parts) => return self.vector_component(parts, path, depth),
            ExprKind::Sequence([only]) | ExprKind::Reorder(only) => return self.component(only, path, depth),
            ExprKind::Convert(inner) => (IntOp::Convert, &[inner]),
            ExprKind::Unary(op, a) => (IntOp::Unary(op), &[a]),
            ExprKind::Binary(op, a, b) | ExprKind::ShortCircuit(op, a, b) => (IntOp::Binary(op), &[a, b]),
            ExprKind::Compare(op, a, b) => (IntOp::Compare(op), &[a, b]),
            ExprKind::Conditional([condition, a, b]) => (IntOp::Select, &[condition, a, b]),
            _ => return None,
        };
        let scalar = self.element_scalar(if matches!(op, IntOp::Compare(_)) { operands[0].ty } else { value.ty })?;
        let operands =
            operands.iter().map(|operand| self.operand_component(operand, path, depth)).collect::<Option<Vec<_>>>()?;
        self.combine(op, scalar, &operands)
    }

    /// The constant at `path` inside an operand. A scalar operand is spread, so it gives its one value for any path.
    pub fn operand_component(&mut self, operand: &Expr<'a>, path: &[u32], depth: u32) -> Option<Constant> {
        let plain = self.tag_type(operand.ty);
        let is_scalar = self.is_scalar(plain);
        (is_scalar || !path.is_empty()).then(|| self.component(operand, if is_scalar { &[] } else { path }, depth))?
    }

    fn vector_component(&mut self, parts: &[Expr<'a>], path: &[u32], depth: u32) -> Option<Constant> {
        let &[mut wanted] = path else { return None };
        for part in parts {
            let form = self.shape(part.ty)?.form;
            let count = self.component_count(form)? as u32;
            if wanted < count {
                return self.operand_component(part, &[wanted], depth);
            }
            wanted -= count;
        }
        None
    }

    fn builtin_constant(
        &mut self,
        callee: DeclRef<'a>,
        args: &[Expr<'a>],
        path: &[u32],
        depth: u32,
    ) -> Option<Constant> {
        let name = self.decls[callee.decl].name;
        if name == "getCount" {
            let count =
                self.measured(IntOp::CountOf, args.first()?.ty, Ty::VOID).filter(|&count| count != Ty::ERROR)?;
            return Some(self.substitute_constant(Constant::Formula(count), Ty::INT, &[]));
        }
        let scalar = self.element_scalar(args.first().filter(|_| matches!(name, "min" | "max" | "abs"))?.ty)?;
        let mut operands =
            args.iter().map(|arg| self.operand_component(arg, path, depth)).collect::<Option<Vec<_>>>()?;
        if scalar.is_float() {
            let op = Math::from_name(name)?;
            let numbers = operands.into_iter().map(Constant::as_number).collect::<Option<Vec<_>>>()?;
            return op.evaluate(&numbers).map(Constant::Number);
        }
        if name == "abs" && !scalar.is_unsigned() {
            operands.push(self.combine(IntOp::Unary(Unary::Negate), scalar, &operands)?);
        }
        let &[a, b] = &operands[..] else { return operands.first().copied() };
        let order = if name == "min" { Compare::Less } else { Compare::Greater };
        let takes_first = self.combine(IntOp::Compare(order), scalar, &[a, b])?;
        self.combine(IntOp::Select, scalar, &[takes_first, a, b])
    }
}
