//! Expressions to values, operands left to right.

use super::Lowerer;
use super::numeric::Values;
use super::places::{Binding, Place, Step};
use crate::ir::{Binary, BufferOp, ConstantKind, Id, Inst, Number, Op, Scalar, Space, Type, TypeId, Value};
use crate::model::tree::{Expr, ExprKind, Update};
use crate::model::{Bits, DeclRef};

const TRIVIAL_DEPTH: u32 = 4;

/// Whether evaluating `expr` needlessly can neither fail, nor be seen, nor cost much.
fn is_trivial(expr: &Expr, depth: u32) -> bool {
    let mut operands_are = depth > 0;
    match expr.kind {
        ExprKind::Number(_) | ExprKind::Literal(_) => return true,
        ExprKind::Dependent(_) | ExprKind::Local(_) | ExprKind::Global(_) => return true,
        ExprKind::Binary(Binary::Divide | Binary::Remainder, ..) => return false,
        ExprKind::Field(..)
        | ExprKind::Swizzle(..)
        | ExprKind::Contents(_)
        | ExprKind::Convert(_)
        | ExprKind::Components(_) => {}
        ExprKind::Unary(..) | ExprKind::Binary(..) | ExprKind::Compare(..) | ExprKind::ShortCircuit(..) => {}
        _ => return false,
    }
    expr.for_each_operand(|operand| operands_are = operands_are && is_trivial(operand, depth - 1));
    operands_are
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn concrete_ref(&mut self, declared: DeclRef<'a>) -> DeclRef<'a> {
        if !declared.args.iter().any(|&arg| self.model.is_dependent(arg)) {
            return declared;
        }
        let args: Vec<_> = declared.args.iter().map(|&arg| self.concrete(arg)).collect();
        DeclRef { args: self.model.alloc_slice(&args), ..declared }
    }

    pub(super) fn value(&mut self, expr: &Expr<'a>) -> Value {
        if let Some(number) = expr.as_number() {
            return self.module.defs.number(number);
        }
        match expr.kind {
            ExprKind::Binary(..) | ExprKind::Compare(..) | ExprKind::ShortCircuit(..) | ExprKind::Convert(_) => {
                self.chain(expr)
            }
            // Reading a local vector whole keeps it out of memory.
            ExprKind::Swizzle(whole @ Expr { kind: ExprKind::Local(_), .. }, swizzle)
                if self.is_in_registers(whole) && self.nested_length(whole.ty).is_none() =>
            {
                let whole = self.value(whole);
                self.set_span(expr.span);
                self.swizzle(whole, swizzle)
            }
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Field(..)
            | ExprKind::Part(..)
            | ExprKind::Item { .. }
            | ExprKind::Parts(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Cells(..)
            | ExprKind::Index(..)
            | ExprKind::Dereference(_)
            | ExprKind::Contents(_)
            | ExprKind::Access(_)
            | ExprKind::Reorder(_)
            | ExprKind::Open(..) => self.read_place(expr),
            ExprKind::Call(&(callee, args)) => {
                let operands = self.operands(callee.decl, args);
                self.set_span(expr.span);
                let callee = self.concrete_ref(callee);
                self.invoke(callee, operands)
            }
            ExprKind::Assign(target, value) => {
                let (place, value) = (self.place(target), self.value(value));
                self.set_span(expr.span);
                self.assign(&place, value)
            }
            ExprKind::Detach(value) => {
                let value = self.value(value);
                self.detached(value)
            }
            ExprKind::Assembly(block, pieces) => self.assembly(block, pieces, expr),
            ExprKind::Update(update) => self.update(update, expr),
            ExprKind::Conditional(parts) => self.conditional(parts, expr),
            ExprKind::Sequence([before @ .., last]) => {
                before.iter().for_each(|step| self.evaluate(step));
                self.value(last)
            }
            ExprKind::Bind(local, value) => {
                let value = self.value(value);
                self.bind(local, Binding::Value(value));
                value
            }
            ExprKind::Statement(statement) => {
                self.statement(statement);
                self.module.defs.undefined(TypeId::VOID)
            }
            ExprKind::Expand(_) => {
                self.fail(TypeId::I32, "not supported: a pack whose length is generic, in this kind of list")
            }
            _ => self.other_value(expr),
        }
    }

    fn is_in_registers(&self, local: &Expr<'a>) -> bool {
        let ExprKind::Local(local) = local.kind else { return false };
        let Some(Binding::Address(pointer)) = self.frame.bindings[local.index()] else { return true };
        matches!(self.kind_of(pointer), Type::Pointer(Space::Function, _))
    }

    /// For its effects alone.
    pub(super) fn evaluate(&mut self, expr: &Expr<'a>) {
        if !matches!(expr.kind, ExprKind::Local(_) | ExprKind::Global(_)) {
            self.value(expr);
        }
    }

    fn read_place(&mut self, expr: &Expr<'a>) -> Value {
        let place = self.place(expr);
        self.set_span(expr.span);
        self.read(&place)
    }

    fn other_value(&mut self, expr: &Expr<'a>) -> Value {
        let mut operands = Values::new();
        if matches!(expr.kind, ExprKind::Unary(..) | ExprKind::Components(_) | ExprKind::Offset(..)) {
            expr.for_each_operand(|operand| operands.push(self.value(operand)));
        }
        self.set_span(expr.span);
        match expr.kind {
            ExprKind::Unary(op, _) => return self.unary(op, operands[0]),
            ExprKind::Offset(..) => {
                let moved = self.laid_out_offset(operands[0], operands[1]);
                return moved.unwrap_or_else(|| self.offset(operands[0], operands[1]));
            }
            ExprKind::DefaultOf(&owner, index) => return self.default_of(owner, index, None),
            ExprKind::Erase(value) => return self.erase_expr(value, expr.ty),
            ExprKind::Is(value, from, to) => return self.is_expr(value, from, to),
            ExprKind::As(value) => return self.as_expr(value, expr.ty),
            _ => {}
        }
        let checked = self.concrete(expr.ty);
        let ty = self.ir_type(checked);
        match expr.kind {
            ExprKind::String(text) => {
                let ty = self.module.defs.types.intern(Type::String);
                Value::Constant(self.module.defs.constants.intern(ty, ConstantKind::String(text.into())))
            }
            ExprKind::Dependent(formula) => {
                let (formula, scalar) = (self.concrete(formula), self.module.defs.types.scalar_of(ty));
                self.formula_value(formula, scalar.unwrap_or(Scalar::I32))
            }
            ExprKind::Zero if self.model.holds_resource(checked) => {
                self.fail(ty, format!("`{}` holds a resource, so it cannot be `none`", self.model.show(checked)))
            }
            ExprKind::Zero => self.module.defs.zero(ty),
            ExprKind::Default => self.default_value(checked),
            ExprKind::Components(_) if self.holds_vectors(checked) => self.nested_vector(&operands, checked),
            ExprKind::Components(_) => self.assemble(&operands, ty),
            ExprKind::Aggregate(parts) => self.aggregate(parts, checked),
            ExprKind::AddressOf(target) => {
                let place = self.addressed(target);
                self.address_of(place, ty)
            }
            _ => {
                self.report_unknown();
                self.module.defs.undefined(ty)
            }
        }
    }

    /// Outside device memory, a pointer can move only within the array or buffer that it came from.
    fn offset(&mut self, pointer: Value, count: Value) -> Value {
        let (ty, source) = (self.type_of(pointer), self.code.function.definition(pointer));
        let is_element = |inst: &&Inst| matches!(inst.op, Op::ElementPointer | Op::Buffer(BufferOp::Element));
        let element = source.filter(is_element).map(|inst| (inst.op.clone(), inst.args[0], inst.args[1]));
        match element.filter(|_| !matches!(self.kind_of(pointer), Type::Pointer(Space::Device, _))) {
            Some((op, whole, index)) => {
                let count = self.convert(count, self.type_of(index));
                let index = self.binary(Binary::Add, index, count);
                self.build().value(op, &[whole, index], ty)
            }
            None => {
                let pointer = self.storable(pointer);
                let ty = self.type_of(pointer);
                self.build().value(Op::OffsetPointer, &[pointer, count], ty)
            }
        }
    }

    /// Follows the left side of a chain of operators in a loop, so that its length costs no stack.
    fn chain(&mut self, expr: &Expr<'a>) -> Value {
        let (mut first, mut steps) = (expr, smallvec::SmallVec::<[_; 4]>::new());
        while let ExprKind::Binary(_, left, _)
        | ExprKind::Compare(_, left, _)
        | ExprKind::ShortCircuit(_, left, _)
        | ExprKind::Convert(left) = first.kind
        {
            steps.push(first);
            first = left;
        }
        let mut left = self.value(first);
        for step in steps.into_iter().rev() {
            let right = match step.kind {
                ExprKind::Binary(_, _, right) | ExprKind::Compare(_, _, right) => self.value(right),
                _ => left,
            };
            self.set_span(step.span);
            left = match step.kind {
                ExprKind::Binary(op, ..) => self.binary(op, left, right),
                ExprKind::Compare(op, ..) => self.compare(op, left, right),
                ExprKind::ShortCircuit(op, _, right) => self.short_circuit(op, left, right),
                _ if self.nested_length(step.ty).is_some() => self.nested_vector(&[left], step.ty),
                _ => {
                    let ty = self.lower_type(step.ty);
                    self.convert(left, ty)
                }
            };
        }
        left
    }

    fn short_circuit(&mut self, op: Binary, left: Value, right: &Expr<'a>) -> Value {
        let goes_on_if = op == Binary::And;
        let is_asked = self.target.evaluates_both_sides && self.frame.site.is_none();
        if is_asked || self.module.defs.as_number(left).is_none() && is_trivial(right, TRIVIAL_DEPTH) {
            let right = self.value(right);
            return self.binary(op, left, right);
        }
        let settled = self.module.defs.number(Number::from_bool(!goes_on_if));
        self.branch(left, |lowerer, is_true| Some(if is_true == goes_on_if { lowerer.value(right) } else { settled }))
            .unwrap_or(settled)
    }

    fn conditional(&mut self, [condition, then, otherwise]: &[Expr<'a>; 3], whole: &Expr<'a>) -> Value {
        let (condition, ty) = (self.value(condition), self.lower_type(whole.ty));
        let is_scalar = matches!(self.kind_of(condition), Type::Scalar(_));
        let is_plain = matches!(self.module.defs.types[ty], Type::Scalar(_) | Type::Vector(..));
        let is_cheap = is_plain && is_trivial(then, TRIVIAL_DEPTH) && is_trivial(otherwise, TRIVIAL_DEPTH);
        if !is_scalar || is_cheap && self.module.defs.as_number(condition).is_none() {
            let (then, otherwise) = (self.value(then), self.value(otherwise));
            self.set_span(whole.span);
            return self.select(condition, then, otherwise);
        }
        self.set_span(whole.span);
        let chosen = self.branch(condition, |lowerer, is_true| {
            let value = lowerer.value(if is_true { then } else { otherwise });
            Some(lowerer.storable(value))
        });
        chosen.unwrap_or_else(|| self.module.defs.undefined(ty))
    }

    /// Gives what the place then holds: a bit-field keeps only some of the value.
    fn assign(&mut self, place: &Place<'a>, value: Value) -> Value {
        self.write(place, value);
        let written = if let Place::InCopies(inner, _) = place { inner } else { place };
        if let Place::Part(_, Step::Bits(bits, ty)) = *written {
            let storage =
                self.convert(value, TypeId::scalar(Scalar::integer(if bits.width > 32 { 64 } else { 32 }, false)));
            return self.read_bits(storage, Bits { offset: 0, ..bits }, ty);
        }
        value
    }

    fn update(&mut self, update: &Update<'a>, whole: &Expr<'a>) -> Value {
        let place = self.place(&update.target);
        if let Some(operand) = &update.operand {
            self.value(operand);
        }
        self.set_span(whole.span);
        let old = self.read(&place);
        self.bind(update.old, Binding::Value(old));
        let new = self.value(&update.new);
        let new = self.assign(&place, new);
        if update.gives_old { old } else { new }
    }
}
