//! Calls: to an operation, to an instance of a function, or written out in place.

use smallvec::SmallVec;

use super::Lowerer;
use super::dispatch::Action;
use super::functions::Instance;
use super::passing::{Operand, Passed, Receiver};
use super::places::Place;
use crate::ir::{self, BufferOp, FunctionId, Op, RayOp, StageOp, Type, TypeId, Value};
use crate::model::tree::{Body, Expr, ExprKind, Stmt, StmtKind};
use crate::model::{DeclRef, Kind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

/// Deeper formulas are left to the optimiser, which bounds their growth.
pub const MAX_INLINED_DEPTH: u32 = 5;

impl<'a> Lowerer<'_, 'a> {
    /// A place, with an address if it can have one.
    pub(super) fn addressed(&mut self, expr: &Expr<'a>) -> Place<'a> {
        match expr.kind {
            ExprKind::Access(&(storage, args)) => self.accessed_place(storage, args, expr, true),
            _ => self.place(expr),
        }
    }

    /// Calls `callee`, whose generic arguments are concrete but may be types that interface values hold.
    pub(super) fn invoke(&mut self, callee: DeclRef<'a>, mut operands: Vec<Operand<'a>>) -> Value {
        let callee = self.open_implementer(callee, &mut operands);
        let callee = DeclRef { decl: self.version_for_target(callee.decl), ..callee };
        let (decl, signature) = (self.model.decl(callee.decl), self.model.signature(callee.decl));
        let result = self.model.substitute(signature.result, callee.args);
        if let Some(dispatched) = self.dispatch(Action::Call(callee.decl), callee.args, &operands, result) {
            return dispatched;
        }
        self.note_limits(decl.ast);
        if let Some(value) = self.call_on_doubles(callee.decl, &operands, result) {
            return value;
        }
        // An interface's integer constant is known at once, so that `static_assert` and `if` see its value.
        if decl.kind == Kind::Variable
            && let Some(scalar) = self.model.tag_type(result).as_scalar().filter(|scalar| !scalar.is_float())
            && let Some(number) = self.model.as_int(self.model.associated(callee))
        {
            return self.module.defs.int(scalar, number.into());
        }
        let intrinsic = decl.ast.intrinsic_op();
        if let Some(name) = intrinsic.filter(|_| !decl.is_library()) {
            return self.named_operator(name, &operands, result);
        }
        if intrinsic.is_some() {
            for (param, operand) in signature.all().zip(&mut operands) {
                let declared = self.model.substitute(param.ty, callee.args);
                self.box_operand(operand, declared);
            }
        }
        self.box_for_custom_derivative(callee, &mut operands);
        if let Some(name) = intrinsic.and_then(|name| name.strip_prefix("builtin.")) {
            let on_memory = self.memory_builtin(name, &operands, result);
            return on_memory.unwrap_or_else(|| self.builtin(name, callee, &operands, result));
        }
        let passed =
            self.pass(callee, &operands, if intrinsic.is_some() { Receiver::Operation } else { Receiver::Function });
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
        self.copy_back(&passed.copies);
        value
    }

    /// A `[ForceInline]` formula on constants is written out at once, so that `static_assert` and `if` see its value.
    fn inlined(&mut self, callee: DeclRef<'a>, passed: &Passed<'a>) -> Option<Value> {
        let decl = self.model.decl(callee.decl);
        let is_plain = decl.kind == Kind::Function
            && !self.model.is_requirement(callee.decl)
            && !decl.ast.has_modifier(ModifierKind::TargetIntrinsic);
        let is_constant = passed.values.iter().all(|value| matches!(value, Value::Constant(_)));
        if !is_constant
            || !is_plain
            || self.model.may_have_custom(callee.decl)
            || !decl.ast.has_attribute(AttributeKind::ForceInline)
            || self.code.inlined >= MAX_INLINED_DEPTH
        {
            return None;
        }
        let body = self.model.body(callee.decl).filter(|body| body.unsupported.is_none())?;
        let &[Stmt { kind: StmtKind::Return(Some(formula)), .. }] = innermost(&body.root) else { return None };
        Some(self.in_callee(callee, &body, passed, |lowerer| lowerer.value(formula)))
    }

    pub(super) fn in_callee<T>(
        &mut self,
        callee: DeclRef<'a>,
        body: &Body<'a>,
        passed: &Passed<'a>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let (site, signature) =
            (self.model.decl(callee.decl).is_library().then_some(self.code.span), self.model.signature(callee.decl));
        self.code.inlined += 1;
        let frame = self.inner_frame(callee.args, body.locals, site);
        let result = self.in_frame(frame, |lowerer| {
            lowerer.bind_parameters(signature, &passed.passing, &passed.values);
            lower(lowerer)
        });
        self.code.inlined -= 1;
        result
    }

    pub(super) fn call_function(&mut self, function: FunctionId, args: &[Value]) -> Value {
        self.code.uses.callees.push((function, self.code.span));
        self.code.writes += 1;
        let result = self.module.functions[function].result;
        self.build().value(Op::Call(function), args, result)
    }

    pub(super) fn intrinsic(&mut self, name: &str, args: &[Value], result: TypeId) -> Value {
        let op = Op::from_name(name).expect("the library names only operations that exist");
        if let (Op::Select, &[condition, then, otherwise]) = (&op, args) {
            return self.select(condition, then, otherwise);
        }
        if let Some(apart) = self.without_combination(&op, args) {
            return self.checked_operation(op, &apart, result);
        }
        let hands_on =
            matches!(op, Op::Ray(RayOp::Trace | RayOp::Call | RayOp::ReportHit) | Op::Stage(StageOp::DispatchMesh));
        if let Some(&data) = args.last().filter(|_| hands_on) {
            self.check_passed_on(self.module.defs.types.without_pointer(self.type_of(data)));
        }
        let moved = match (&op, args) {
            (Op::Buffer(BufferOp::LoadBytes), _) => result,
            (Op::Buffer(BufferOp::StoreBytes), &[.., value]) => self.type_of(value),
            _ => TypeId::VOID,
        };
        if self.module.defs.types.contains(moved, &|part| matches!(part, Type::Resource(_))) {
            return self.fail(result, "a byte-address buffer cannot load or store a resource");
        }
        self.checked_operation(op, args, result)
    }

    /// For operations that are declared more generously than the IR has them.
    pub(super) fn checked_operation(&mut self, op: Op, args: &[Value], result: TypeId) -> Value {
        let types: SmallVec<[Type; 4]> = args.iter().map(|&arg| self.kind_of(arg)).collect();
        if !self.has_failed()
            && !ir::is_well_typed(&self.module.defs.types, &op, &types, self.module.defs.types[result])
        {
            return self.fail(result, "this built-in operation does not suit the types that it is given");
        }
        self.build().value(op, args, result)
    }
}

/// The statements of a body, inside any blocks that hold nothing else.
pub fn innermost<'s, 'a>(body: &'s Stmt<'a>) -> &'s [Stmt<'a>] {
    match body.kind {
        StmtKind::Block([only]) => innermost(only),
        StmtKind::Block(statements) => statements,
        _ => std::slice::from_ref(body),
    }
}
