//! Constant evaluation, as far as types and attributes need it. A value that waits on generic arguments or on
//! specialisation constants stays a formula.

use super::Checker;
use super::decls::{DeclId, Kind};
use super::headers::Storage;
use super::numeric::Class;
use super::tree::{Expr, ExprKind};
use super::types::{DeclRef, IntOp, Ty, TyKind};
use crate::ir::{Binary, Compare, Math, Named, Number, Scalar, Unary};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclKind};

/// Longer chains of operators on named constants are left to the optimiser.
const MAX_DEPTH: u32 = 1000;

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Number(Number),
    Formula(Ty),
}

impl Constant {
    fn as_number(self) -> Option<Number> {
        if let Constant::Number(number) = self { Some(number) } else { None }
    }

    pub fn to_expr<'a>(self, ty: Ty, span: Span) -> Expr<'a> {
        match self {
            Constant::Number(number) => Expr { kind: ExprKind::Number(number), ty, span },
            Constant::Formula(formula) => Expr { kind: ExprKind::Dependent(formula), ty, span },
        }
    }
}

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
    /// `value` as an array length or a generic argument.
    pub(super) fn integer_argument(&mut self, value: Expr<'a>) -> Ty {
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

    /// An integer that depends on nothing.
    pub(super) fn known_integer(&mut self, written: &'a ast::Expr<'a>) -> Option<i64> {
        let value = self.value(written);
        let argument = self.integer_argument(value);
        if argument != Ty::ERROR && self.types.as_int(argument).is_none() {
            self.error(written.span, "this value may not depend on generic arguments or specialisation constants");
        }
        self.types.as_int(argument)
    }

    /// An attribute's argument, as seen from the declaration that carries it. Reports one that is not constant.
    pub fn attribute_argument(&mut self, scope: DeclRef<'a>, written: &'a ast::Expr<'a>) -> Option<Expr<'a>> {
        self.in_scope(scope.decl, |checker| {
            let value = checker.value(written);
            match checker.constant(&value) {
                Some(constant) => {
                    Some(checker.substitute_constant(constant, value.ty, scope.args).to_expr(value.ty, value.span))
                }
                None if value.ty == Ty::STRING => Some(value),
                None => {
                    checker.integer_argument(value);
                    None
                }
            }
        })
    }

    pub(super) fn as_argument(&mut self, constant: Constant) -> Ty {
        match constant {
            Constant::Number(number) => self.types.int(number.to_int() as i64),
            Constant::Formula(formula) => formula,
        }
    }

    /// A generic argument as a value of type `ty`.
    pub(super) fn argument_expr(&mut self, argument: Ty, ty: Ty, span: Span) -> Expr<'a> {
        self.substitute_constant(Constant::Formula(argument), ty, &[]).to_expr(ty, span)
    }

    fn substitute_constant(&mut self, constant: Constant, ty: Ty, args: &[Ty]) -> Constant {
        let Constant::Formula(formula) = constant else { return constant };
        let formula = self.substitute(formula, args);
        match self.types.as_int(formula).zip(self.tag_type(ty).as_scalar()) {
            Some((value, scalar)) => Constant::Number(Number::from_int(scalar, value.into())),
            None => Constant::Formula(formula),
        }
    }

    /// An operation on generic arguments, worked out if they are known.
    pub(super) fn int_operation(&mut self, op: IntOp, scalar: Scalar, operands: &[Ty]) -> Ty {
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
                    let span = self.decls[self.cx.scope].span;
                    // With no place to point at, this is lowering, which reports the type that it cannot make.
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
        self.types.intern(TyKind::Operation(op, scalar, self.alloc_slice(operands)))
    }

    /// `None` while the answer waits on generic arguments.
    fn measured(&mut self, op: IntOp, ty: Ty, layout: Ty) -> Option<Ty> {
        if op == IntOp::CountOf {
            return match self.types[ty] {
                TyKind::Array(_, Some(count)) | TyKind::Vector(_, count) => Some(count),
                TyKind::Tuple(parts) => Some(self.types.int(parts.len() as i64)),
                _ => (!self.is_abstract(ty)).then_some(Ty::ERROR),
            };
        }
        // An interface value's size waits for lowering, which finds what it may hold.
        if self.types.is_dependent(ty)
            || self.types.is_dependent(layout)
            || self.contains(ty, &|checker, part| checker.is_interface(part))
        {
            return None;
        }
        let size = self.size_of(ty, layout);
        Some(size.map_or(Ty::ERROR, |size| self.types.int(if op == IntOp::SizeOf { size.bytes } else { size.align })))
    }

    pub fn known_number(&mut self, declared: DeclRef<'a>) -> Option<Number> {
        self.constant_of(declared)?.as_number()
    }

    /// The value of a scalar constant or an enum case.
    pub(super) fn constant_of(&mut self, declared: DeclRef<'a>) -> Option<Constant> {
        let id = declared.decl;
        let constant = self.remember(id, |known| &mut known.constants, None, |checker| checker.find_constant(id))?;
        let typed = if self.decls[id].kind == Kind::EnumCase { self.decls[id].parent? } else { id };
        let ty = self.type_of_ref(DeclRef { decl: typed, ..declared });
        Some(self.substitute_constant(constant, ty, declared.args))
    }

    fn find_constant(&mut self, id: DeclId) -> Option<Constant> {
        let decl = self.decls[id];
        let DeclKind::EnumCase { value } = decl.ast.kind else {
            return match self.storage(id) {
                Storage::SpecializationConstant => {
                    let is_float = self.type_of(id).as_scalar().is_some_and(Scalar::is_float);
                    (!is_float).then(|| Constant::Formula(self.types.intern(TyKind::SpecializationConstant(id))))
                }
                Storage::Constant => {
                    let value = self.initializer(id)?.root;
                    self.operand_component(&value, &[], 0)
                }
                Storage::Parameter | Storage::Variable(_) | Storage::Varying { .. } => None,
            };
        };
        let parent = decl.parent?;
        let scalar = self.type_of(parent).as_scalar()?;
        if let Some(written) = value {
            let value = self.value(written);
            let argument = self.integer_argument(value);
            return Some(self.substitute_constant(Constant::Formula(argument), Ty::scalar(scalar), &[]));
        }
        let is_flags = self.decls[parent].ast.has_attribute("Flags");
        let cases = &self.tables[self.decls[parent].table?].in_order;
        let position = cases.binary_search(&id).ok()?;
        // Counting from the last case with a value keeps a long enum from being a deep chain.
        let has_value = |&case: &DeclId| matches!(self.decls[case].ast.kind, DeclKind::EnumCase { value: Some(_) });
        let is_known = |case: &DeclId| has_value(case) || self.known.constants.get(case).is_some_and(Option::is_some);
        let anchor = cases[..position].iter().rposition(is_known).map(|index| (cases[index], position - index));
        let (start, steps) = match anchor {
            Some((case, steps)) => (self.constant_of(self.own_ref(case))?, steps),
            None => (Constant::Number(Number::from_int(scalar, is_flags.into())), position),
        };
        let is_zero = matches!(start, Constant::Number(Number { bits: 0, .. }));
        let (op, start, steps) = match is_flags {
            true if is_zero => (Binary::ShiftLeft, Constant::Number(Number::from_int(scalar, 1)), steps - 1),
            true => (Binary::ShiftLeft, start, steps),
            false => (Binary::Add, start, steps),
        };
        self.combine(IntOp::Binary(op), scalar, &[start, Constant::Number(Number::from_int(scalar, steps as i128))])
    }

    pub(super) fn constant(&mut self, value: &Expr<'a>) -> Option<Constant> {
        self.component(value, &[], 0)
    }

    /// The scalar at `path` inside `value`: indices of fields, elements, rows and components, outermost first.
    fn component(&mut self, value: &Expr<'a>, path: &[u32], depth: u32) -> Option<Constant> {
        let depth = Some(depth + 1).filter(|&depth| depth < MAX_DEPTH)?;
        let deeper = |index: u32| [&[index], path].concat();
        let (op, operands): (_, &[&Expr]) = match value.kind {
            ExprKind::Number(number) => return Some(Constant::Number(number)),
            ExprKind::Dependent(formula) => return Some(Constant::Formula(formula)),
            ExprKind::Zero => return Some(Constant::Number(Number::from_int(self.element_scalar(value.ty)?, 0))),
            ExprKind::Local(local) => return self.component(self.cx.locals[local].value?, path, depth),
            ExprKind::Global(global) if path.is_empty() => return self.constant_of(global),
            ExprKind::Global(global) if self.storage(global.decl) == Storage::Constant => {
                let checked = self.initializer(global.decl)?;
                let inner = self.component(&checked.root, path, depth)?;
                return Some(self.substitute_constant(inner, Ty::ERROR, global.args));
            }
            ExprKind::Call(member, _) if self.decls[member.decl].kind == Kind::Variable => {
                let formula = self.associated(member);
                return path.is_empty().then(|| self.substitute_constant(Constant::Formula(formula), value.ty, &[]));
            }
            ExprKind::Call(callee, args) if self.decls[callee.decl].is_library() => {
                return self.builtin_constant(callee, args, path, depth);
            }
            ExprKind::Field(whole, field) => {
                let fields = self.fields(self.decls[field].parent?);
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
            ExprKind::Sequence([only]) => return self.component(only, path, depth),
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

    /// A scalar operand stands for every component.
    fn operand_component(&mut self, operand: &Expr<'a>, path: &[u32], depth: u32) -> Option<Constant> {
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

    fn element_scalar(&mut self, ty: Ty) -> Option<Scalar> {
        let plain = self.tag_type(ty);
        self.shape(plain)?.element.as_scalar()
    }

    fn combine(&mut self, op: IntOp, scalar: Scalar, operands: &[Constant]) -> Option<Constant> {
        if let Some(numbers) = operands.iter().map(|operand| operand.as_number()).collect::<Option<Vec<_>>>() {
            return evaluate(op, scalar, &numbers).map(Constant::Number);
        }
        let formulas: Vec<_> = operands.iter().map(|&operand| self.as_argument(operand)).collect();
        (!scalar.is_float()).then(|| Constant::Formula(self.int_operation(op, scalar, &formulas)))
    }
}
