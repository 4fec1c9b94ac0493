//! Calls: how each argument is passed, and what a callee turns out to be on this target.

use smallvec::SmallVec;

use super::functions::{Instance, Passing};
use super::numeric::Values;
use super::places::{Place, Step, is_immutable};
use super::{Frame, Lowerer};
use crate::check::tree::{Body, Expr, ExprKind, Stmt, StmtKind};
use crate::check::{DeclId, DeclRef, Kind, Mode, Ty, Witness};
use crate::ir::{Access, BufferOp, FunctionId, Op, Resource, Space, Type, TypeId, Value};

/// Deeper formulas are left to the optimiser, which bounds their growth.
const MAX_INLINED_DEPTH: u32 = 5;

#[derive(Clone)]
pub struct Operand<'a> {
    pub place: Place<'a>,
    /// Not the parameter's type where that is an interface and the value is known to hold this.
    pub ty: Ty,
}

/// Arguments as the callee receives them.
#[derive(Default)]
struct Passed<'a> {
    values: Values,
    passing: SmallVec<[Passing; 4]>,
    /// Copies that go back to their place after the call.
    copies: Vec<(Value, Place<'a>)>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn operands(&mut self, callee: DeclId, args: &[Expr<'a>]) -> Vec<Operand<'a>> {
        let modes = self.checker.signature(callee).all().map(|param| param.mode).chain(std::iter::repeat(Mode::In));
        args.iter().zip(modes).map(|(arg, mode)| self.operand(arg, mode)).collect()
    }

    fn operand(&mut self, arg: &Expr<'a>, mode: Mode) -> Operand<'a> {
        let place = match (mode, arg.kind) {
            (Mode::Out | Mode::InOut, ExprKind::Convert(inner)) => {
                let place = self.place(inner);
                Place::Part(Box::new(place), Step::Convert(self.lower_type(inner.ty), self.lower_type(arg.ty)))
            }
            (Mode::Out | Mode::InOut, _) => self.place(arg),
            (Mode::Ref | Mode::ConstRef, _) => self.addressed(arg),
            (Mode::In, _) => {
                if let Some((ty, value)) = self.unboxed(arg) {
                    return Operand { place: Place::Value(value), ty };
                }
                let place = self.place(arg);
                if self.stays_in_memory(&place, arg.ty) { place } else { Place::Value(self.read(&place)) }
            }
        };
        Operand { place, ty: self.concrete(arg.ty) }
    }

    /// A place, with an address if it can have one.
    pub(super) fn addressed(&mut self, expr: &Expr<'a>) -> Place<'a> {
        match expr.kind {
            ExprKind::Access(storage, args) => self.accessed_place(storage, args, expr, true),
            _ => self.place(expr),
        }
    }

    /// An array that cannot change need not be copied, and an atomic must not be.
    pub(super) fn stays_in_memory(&mut self, place: &Place<'a>, ty: Ty) -> bool {
        let Place::Pointer(pointer) = *place else { return false };
        let Type::Pointer(space, pointee) = self.kind_of(pointer) else { return false };
        let types = &self.module.defs.types;
        if !matches!(types[pointee], Type::Struct(_) | Type::Array(..)) {
            return false;
        }
        if is_immutable(space) {
            return types.contains(pointee, &|part| matches!(part, Type::Array(..)));
        }
        let ty = self.concrete(ty);
        !matches!(space, Space::Function | Space::Private)
            && self.checker.contains(ty, &|checker, part| matches!(checker.intrinsic_of(part), Some(("atomic", _))))
    }

    /// Calls `callee`, whose generic arguments are concrete but may be types that interface values hold.
    pub(super) fn invoke(&mut self, callee: DeclRef<'a>, mut operands: Vec<Operand<'a>>) -> Value {
        if let Some(dispatched) = self.dispatch(callee, &mut operands) {
            return dispatched;
        }
        let callee = DeclRef { decl: self.version_for_target(callee.decl), ..callee };
        let (decl, signature) = (self.checker.decls[callee.decl], self.checker.signature(callee.decl));
        self.note_stages(decl.ast, decl.name);
        let result = self.checker.substitute(signature.result, callee.args);
        let intrinsic = decl.ast.modifier("__intrinsic_op").and_then(|op| op.args.first()?.as_word());
        if intrinsic.is_some() {
            for (param, operand) in signature.all().zip(&mut operands) {
                let declared = self.checker.substitute(param.ty, callee.args);
                self.box_operand(operand, declared);
            }
        }
        if let Some(name) = intrinsic.and_then(|name| name.strip_prefix("builtin.")) {
            return self.builtin(name, callee, &operands, result);
        }
        let passed = self.pass(callee, &operands, intrinsic.is_some());
        let value = match intrinsic {
            Some(name) => {
                let result = self.ir_type(result);
                self.intrinsic(name, &passed.values, result)
            }
            None => self.inlined(callee, &passed).unwrap_or_else(|| {
                let function = self.instance(Instance { callee, passing: passed.passing.clone() }, result);
                self.call_function(function, &passed.values)
            }),
        };
        for (copy, place) in passed.copies {
            let changed = self.build().load(copy);
            self.write(&place, changed);
        }
        value
    }

    /// A `[ForceInline]` formula on constants is written out at once, so that `static_assert` and `if` see its value.
    fn inlined(&mut self, callee: DeclRef<'a>, passed: &Passed<'a>) -> Option<Value> {
        let decl = self.checker.decls[callee.decl];
        let is_plain = decl.kind == Kind::Function
            && !self.checker.is_requirement(callee.decl)
            && !decl.ast.has_modifier("__target_intrinsic");
        let is_constant = passed.values.iter().all(|value| matches!(value, Value::Constant(_)));
        if !is_constant || !is_plain || !decl.ast.has_attribute("ForceInline") || self.code.inlined >= MAX_INLINED_DEPTH
        {
            return None;
        }
        let body = self.checker.body(callee.decl).filter(|body| body.unsupported.is_none())?;
        let &[Stmt { kind: StmtKind::Return(Some(formula)), .. }] = innermost(&body.root) else { return None };
        Some(self.in_callee(callee, &body, passed, |lowerer| lowerer.value(formula)))
    }

    fn in_callee<T>(
        &mut self,
        callee: DeclRef<'a>,
        body: &Body<'a>,
        passed: &Passed<'a>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (site, signature) = (
            self.checker.decls[callee.decl].is_library().then_some(self.code.span),
            self.checker.signature(callee.decl),
        );
        self.code.inlined += 1;
        let result = self.in_frame(Frame::new(callee.args, body.locals, site), |lowerer| {
            lowerer.bind_parameters(signature, &passed.passing, &passed.values);
            lower(lowerer)
        });
        self.code.inlined -= 1;
        result
    }

    pub(super) fn call_function(&mut self, function: FunctionId, args: &[Value]) -> Value {
        self.code.uses.callees.push((function, self.code.span));
        let result = self.module.functions[function].result;
        self.build().value(Op::Call(function), args, result)
    }

    fn intrinsic(&mut self, name: &str, args: &[Value], result: TypeId) -> Value {
        match (Op::from_name(name), args) {
            (Some(Op::Select), &[condition, then, otherwise]) => self.select(condition, then, otherwise),
            (Some(op), _) => self.build().value(op, args, result),
            (None, _) => self.fail(result, format!("there is no operation `{name}`")),
        }
    }

    fn pass(&mut self, callee: DeclRef<'a>, operands: &[Operand<'a>], is_intrinsic: bool) -> Passed<'a> {
        let (signature, mut passed) = (self.checker.signature(callee.decl), Passed::default());
        let takes_rest = signature.params.last().is_some_and(|last| last.ty == Ty::REST);
        let mut params = signature.all();
        for (index, operand) in operands.iter().enumerate() {
            let Some((mode, declared)) =
                params.next().map(|param| (param.mode, param.ty)).or(takes_rest.then_some((Mode::In, Ty::REST)))
            else {
                break;
            };
            let address = match (mode, &operand.place) {
                (Mode::In, &Place::Pointer(pointer))
                    if !is_intrinsic && self.stays_in_memory(&operand.place, operand.ty) =>
                {
                    Some(pointer)
                }
                (Mode::In, _) => None,
                (Mode::Ref | Mode::ConstRef, &Place::Pointer(pointer)) => Some(pointer),
                (_, &Place::Pointer(pointer)) if self.may_pass_directly(pointer, index, operands, is_intrinsic) => {
                    Some(pointer)
                }
                _ => Some(self.copy_in(operand, mode, &mut passed)),
            };
            let value = address.unwrap_or_else(|| self.read(&operand.place));
            let declared = self.checker.substitute(declared, callee.args);
            passed.passing.push(match address {
                Some(_) => Passing::Address(self.type_of(value)),
                None if self.checker.is_interface(declared) && !self.is_union(operand.ty) => {
                    Passing::Unboxed(operand.ty)
                }
                None => Passing::Value(self.type_of(value)),
            });
            passed.values.push(value);
        }
        passed
    }

    /// `out` and `inout` arguments are copies. Their own address does as well unless the callee might reach the same
    /// memory another way; memory shared between threads is never copied, since that would race.
    fn may_pass_directly(&self, pointer: Value, index: usize, operands: &[Operand<'a>], is_intrinsic: bool) -> bool {
        let Type::Pointer(space, _) = self.kind_of(pointer) else { return false };
        let root = self.root_of(pointer);
        let overlaps = |(other, operand): (usize, &Operand)| {
            let mut place = &operand.place;
            while let Place::Part(whole, _) = place {
                place = whole;
            }
            other != index && matches!(*place, Place::Pointer(other) if self.root_of(other) == root)
        };
        match space {
            Space::Function => !operands.iter().enumerate().any(overlaps) && !self.is_component(pointer),
            Space::Private => false,
            _ => !is_intrinsic && !self.is_component(pointer),
        }
    }

    fn root_of(&self, mut pointer: Value) -> Value {
        while let Some(inst) = self
            .code
            .function
            .definition(pointer)
            .filter(|inst| matches!(inst.op, Op::FieldPointer(_) | Op::ElementPointer))
        {
            pointer = inst.args[0];
        }
        pointer
    }

    /// A row of a matrix is not contiguous in every layout.
    fn is_component(&self, pointer: Value) -> bool {
        let whole = self
            .code
            .function
            .definition(pointer)
            .filter(|inst| inst.op == Op::ElementPointer)
            .map(|inst| self.kind_of(inst.args[0]));
        matches!(whole, Some(Type::Pointer(_, whole)) if matches!(self.module.defs.types[whole], Type::Matrix { .. }))
    }

    fn copy_in(&mut self, operand: &Operand<'a>, mode: Mode, passed: &mut Passed<'a>) -> Value {
        let copy = match (mode, &operand.place) {
            // A getter is not called for `out`; memory is read, as a callee may leave part of its argument alone.
            (Mode::Out, Place::Accessors(..) | Place::Part(_, Step::Convert(..))) => {
                let ty = self.ir_type(operand.ty);
                self.build().variable(ty)
            }
            _ => {
                let value = self.read(&operand.place);
                self.temporary(value)
            }
        };
        passed.copies.extend(mode.writes().then(|| (copy, operand.place.clone())));
        copy
    }

    /// The place that a `ref` accessor or a `__ref` function gives.
    pub(super) fn reference(&mut self, accessor: DeclRef<'a>, operands: Vec<Operand<'a>>) -> Place<'a> {
        let (decl, signature) = (self.checker.decls[accessor.decl], self.checker.signature(accessor.decl));
        let pointee = self.checker.substitute(signature.result, accessor.args);
        let pointee = self.ir_type(pointee);
        let intrinsic = decl.ast.modifier("__intrinsic_op").and_then(|op| op.args.first()?.as_word());
        let passed = self.pass(accessor, &operands, intrinsic.is_some());
        if let Some(name) = intrinsic {
            let space = match (Op::from_name(name), self.kind_of(passed.values[0])) {
                (Some(Op::Buffer(BufferOp::Element)), Type::Resource(Resource::Buffer(buffer)))
                    if buffer.access == Access::Read =>
                {
                    Space::ReadOnlyStorage
                }
                (Some(Op::Texture(_)), _) => Space::Image,
                _ => Space::Storage,
            };
            let pointer = self.module.defs.types.pointer(space, pointee);
            return Place::Pointer(self.intrinsic(name, &passed.values, pointer));
        }
        // Its address space depends on the caller's, so it is written out in place.
        let body = match self.checker.witness(accessor, self.code.span) {
            Witness::Forward(body) => Some(body),
            Witness::Default | Witness::Missing(_) => self.checker.body(accessor.decl),
        };
        let is_direct = self.code.inlined < MAX_INLINED_DEPTH && !accessor.args.iter().any(|&arg| self.is_union(arg));
        let is_simple = |statement: &Stmt| matches!(statement.kind, StmtKind::Let(..) | StmtKind::Expr(_));
        if let Some(body) = body.filter(|_| is_direct)
            && let [before @ .., Stmt { kind: StmtKind::Return(Some(target)), .. }] = innermost(&body.root)
            && before.iter().all(is_simple)
        {
            return self.in_callee(accessor, &body, &passed, |lowerer| {
                before.iter().for_each(|statement| lowerer.statement(statement));
                lowerer.addressed(target)
            });
        }
        Place::Value(
            self.fail(
                pointee,
                "not supported: a `ref` accessor that branches, recurses or belongs to an interface value",
            ),
        )
    }
}

/// The statements of a body, inside any blocks that hold nothing else.
fn innermost<'s, 'a>(body: &'s Stmt<'a>) -> &'s [Stmt<'a>] {
    match body.kind {
        StmtKind::Block([only]) => innermost(only),
        StmtKind::Block(statements) => statements,
        _ => std::slice::from_ref(body),
    }
}
