//! Statements that do not branch, and local variables.

use super::Lowerer;
use super::defer::Way;
use super::places::{Binding, Place, is_immutable};
use crate::ir::{
    Decoration, ExitKind, Id, Initializer, Named, Op, Origin, Scalar, Space, StageOp, Type, TypeId, Value,
};
use crate::model::Ty;
use crate::model::tree::{Expr, Hints, LocalId, Stmt, StmtKind};

/// The most copies that one `$for` makes.
const MAX_STATIC_ITERATIONS: i64 = 1 << 12;
const MAX_STATIC_ITERATIONS_IN_ALL: u32 = 100_000;

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn statement(&mut self, statement: &Stmt<'a>) {
        if !self.code.is_reached {
            return;
        }
        self.set_span(statement.span);
        match statement.kind {
            StmtKind::Block(statements) => self.scope(statements),
            StmtKind::Let(local, init) => self.let_stmt(local, init),
            StmtKind::Static(local, space, init) => {
                let address = self.local_static(local, space, init);
                self.bind(local, Binding::Address(address));
            }
            StmtKind::Expr(value) => self.evaluate(value),
            StmtKind::If { arms, otherwise, hint } => self.if_stmt(arms, otherwise, Hints { hint, ..Hints::default() }),
            StmtKind::Loop(parts) => self.loop_stmt(parts),
            StmtKind::StaticFor { counter, start, end, body } => self.static_for(counter, [start, end], body),
            StmtKind::Switch(parts) => self.switch_stmt(parts),
            StmtKind::TargetSwitch(cases) => self.target_switch(cases),
            StmtKind::StageSwitch(cases) => self.stage_switch(cases),
            StmtKind::Labelled(id, body) => self.breakable(id, &[], |lowerer| lowerer.statement(body)),
            StmtKind::Break(id) => self.jump(id, false),
            StmtKind::Continue(id) => self.jump(id, true),
            StmtKind::Return(Some(target)) if self.frame.returns.is_some() => self.return_place(target),
            StmtKind::Return(value) => self.return_stmt(value),
            StmtKind::Discard => {
                self.note_discard();
                self.build().effect(Op::Stage(StageOp::Discard), &[]);
            }
            // Alone in its scope, it has nothing to wait for.
            StmtKind::Defer(body) => self.statement(body),
            StmtKind::Spelling(text) => (self.code.spelling, self.code.is_reached) = (Some(text), false),
        }
    }

    fn static_for(&mut self, counter: LocalId, range: [Ty; 2], body: &Stmt<'a>) {
        let [start, end] = range.map(|bound| self.concrete(bound)).map(|bound| self.model.as_int(bound));
        let Some((start, end)) =
            start.zip(end).filter(|(start, end)| end.saturating_sub(*start) <= MAX_STATIC_ITERATIONS)
        else {
            return self.error(format!("`$for` takes a constant range of at most {MAX_STATIC_ITERATIONS} values"));
        };
        for index in start..end {
            // Nested ranges multiply.
            self.static_iterations += 1;
            if self.static_iterations > MAX_STATIC_ITERATIONS_IN_ALL {
                if !self.has_failed() {
                    self.error(format!("`$for` makes at most {MAX_STATIC_ITERATIONS_IN_ALL} copies in one module"));
                }
                return;
            }
            let index = self.module.defs.int(Scalar::I32, index.into());
            self.bind(counter, Binding::Value(index));
            self.statement(body);
        }
    }

    fn target_switch(&mut self, cases: &[(&[&str], Stmt<'a>)]) {
        let language = self.target.language;
        let fit = |case: &(&[&str], Stmt)| case.0.iter().filter_map(|name| self.target_fit(language, name)).max();
        match cases.iter().filter(|case| fit(case).is_some()).max_by_key(|case| fit(case)) {
            Some((_, body)) => self.statement(body),
            None => self.error(format!(
                "`{}` is not available on the {} target",
                self.code.function.name,
                self.target_name()
            )),
        }
    }

    fn stage_switch(&mut self, cases: &[(&[&str], Stmt<'a>)]) {
        let mut stages = self.program.entries.iter().map(|entry| entry.stage);
        let Some(stage) = stages.next().filter(|&first| stages.all(|stage| stage == first)) else {
            return self.error("`__stage_switch` needs all entry points to be of one stage; compile them one by one");
        };
        let named = |name: &str| cases.iter().find(|case| case.0.contains(&name));
        if let Some((_, body)) = named(stage.name()).or(named("default")) {
            self.statement(body);
        }
    }

    pub(super) fn return_stmt(&mut self, written: Option<&Expr<'a>>) {
        let span = self.code.span;
        let value = written.map(|value| self.value(value)).map(|value| self.storable(value));
        self.code.span = span;
        let is_thrown = value.is_none() && self.frame.constructed.is_none();
        let value = if is_thrown { Some(self.module.defs.undefined(self.code.function.result)) } else { value };
        let value = value.filter(|_| self.code.function.result != TypeId::VOID);
        if value.is_some_and(|value| self.type_of(value) != self.code.function.result) && !self.has_failed() {
            self.error("a function's result needs an array length");
        }
        self.return_value(value);
    }

    pub(super) fn return_value(&mut self, value: Option<Value>) {
        if !self.code.deferred.is_empty() {
            return self.leave_deferring(Way::Return, value);
        }
        let value = value.or_else(|| self.frame.constructed.map(|this| self.build().load(this)));
        self.exit(ExitKind::Return, value.filter(|_| self.code.function.result != TypeId::VOID).as_slice());
    }

    fn let_stmt(&mut self, local: LocalId, init: Option<&Expr<'a>>) {
        let (info, span) = (self.local(local), self.code.span);
        let shared = self.frame.bindings[local.index()]
            .filter(|_| self.code.jumps.iter().any(|jump| jump.shared.contains(&local)));
        let Some(init) = init else {
            let ty = self.concrete(info.ty);
            let variable =
                if let Some(Binding::Address(variable)) = shared { variable } else { self.declare_local(local) };
            self.clear_bit_fields(variable, ty);
            if self.has_defaults(ty) {
                let value = self.default_value(ty);
                self.store(variable, value);
            }
            return;
        };
        if let Some(Binding::Address(variable)) = shared {
            let value = self.value(init);
            return self.store(variable, value);
        }
        if let Some((holds, value)) = self.unboxed(init) {
            return self.define_unboxed(local, holds, value);
        }
        let place = self.place(init);
        match place {
            Place::Pointer(pointer)
                if !info.is_written
                    && self.stays_in_memory(&place, info.ty)
                    && is_immutable(self.build().pointer_type(pointer).0) =>
            {
                self.bind(local, Binding::Address(pointer))
            }
            _ => {
                let value = self.read(&place);
                self.code.span = span;
                self.define_local(local, value)
            }
        }
    }

    /// A variable for `local`, without a value.
    pub(super) fn declare_local(&mut self, local: LocalId) -> Value {
        let ty = self.lower_type(self.local(local).ty);
        self.local_variable(local, ty)
    }

    fn local_variable(&mut self, local: LocalId, ty: TypeId) -> Value {
        let variable = self.named_variable(ty, self.local(local).name);
        let (info, holds_resource) =
            (self.local(local), matches!(self.module.defs.types.innermost(ty), Type::Resource(_)));
        if let Value::Local(result) = variable
            && let Origin::Result(inst) = self.code.function.locals[result].origin
        {
            let decorations = &mut self.code.function.insts[inst].decorations;
            decorations.extend(info.is_precise.then_some(Decoration::Precise));
            decorations.extend((info.is_volatile && holds_resource).then_some(Decoration::Coherent));
        }
        if self.local(local).is_volatile
            && self.module.defs.types.contains(ty, &|part| matches!(part, Type::Pointer(..)))
        {
            self.code.function.decorations.push(Decoration::Volatile);
        }
        self.bind(local, Binding::Address(variable));
        variable
    }

    pub(super) fn define_local(&mut self, local: LocalId, value: Value) {
        let (info, ty) = (self.local(local), self.type_of(value));
        match value {
            Value::Constant(table)
                if !info.is_written && info.needs_storage && matches!(self.kind_of(value), Type::Array(..)) =>
            {
                let global = self.module.defs.add_global(info.name.into(), Space::Constant, ty, self.code.span);
                self.module.defs.globals[global].initializer = Some(Initializer::Constant(table));
                self.bind(local, Binding::Address(Value::Global(global)));
            }
            _ if info.needs_storage && ty != TypeId::VOID => {
                let value = self.storable(value);
                let variable = self.local_variable(local, self.type_of(value));
                self.store(variable, value);
            }
            _ => {
                self.name(value, info.name);
                self.bind(local, Binding::Value(value));
            }
        }
    }

    pub(super) fn named_variable(&mut self, ty: TypeId, name: &str) -> Value {
        let variable = self.build().variable(ty);
        self.name(variable, name);
        variable
    }

    /// A value keeps the first name that it is given.
    pub(super) fn name(&mut self, value: Value, name: &str) {
        if let (Value::Local(local), false) = (value, name.is_empty() || self.frame.site.is_some()) {
            self.code.function.locals[local].name.get_or_insert_with(|| name.into());
        }
    }
}
