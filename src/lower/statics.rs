//! A `static` inside a function. A first value that is not constant is stored when control first passes it.

use rustc_hash::FxHashMap;

use super::Lowerer;
use super::places::Binding;
use crate::ir::{ConstantId, Function, GlobalId, Id, Initializer, Number, Space, TypeId, Unary, Value};
use crate::model::Ty;
use crate::model::tree::{Expr, ExprKind, Local, LocalId};

#[derive(Clone, Copy)]
pub struct Static {
    variable: GlobalId,
    /// Says whether the variable has its first value, where that is not constant.
    flag: Option<GlobalId>,
}

/// By the function's generic arguments, and the local.
pub type Statics<'a> = FxHashMap<(&'a [Ty], *const Local<'a>), Static>;

impl<'a> Lowerer<'_, 'a> {
    /// Gives the variable's address.
    pub(super) fn local_static(&mut self, local: LocalId, space: Space, init: Option<&Expr<'a>>) -> Value {
        let (key, ty) = (
            (self.frame.args, std::ptr::from_ref(&self.frame.locals[local.index()])),
            self.concrete(self.local(local).ty),
        );
        let default = Expr { kind: ExprKind::Default, ty, span: self.code.span };
        let init = init.or_else(|| (space == Space::Private && self.has_defaults(ty)).then_some(&default));
        let Static { variable, flag } = self.statics.get(&key).copied().unwrap_or_else(|| {
            let new = self.new_static(self.local(local).name, ty, space, init);
            *self.statics.entry(key).or_insert(new)
        });
        if let (Some(flag), Some(init)) = (flag.map(Value::Global), init) {
            let is_set = self.build().load(flag);
            let is_unset = self.unary(Unary::Not, is_set);
            self.branch(is_unset, |lowerer, is_taken| {
                if is_taken {
                    let (value, yes) = (lowerer.value(init), lowerer.module.defs.number(Number::from_bool(true)));
                    lowerer.store(Value::Global(variable), value);
                    lowerer.store(flag, yes);
                }
                None
            });
        }
        Value::Global(variable)
    }

    fn new_static(&mut self, name: &str, ty: Ty, space: Space, init: Option<&Expr<'a>>) -> Static {
        let (ty, span) = (self.ir_type(ty), self.code.span);
        if matches!(space, Space::RayPayload | Space::CallableData | Space::HitAttribute) {
            self.check_passed_on(ty);
        }
        let variable = self.module.defs.add_global(name.into(), space, ty, span);
        let constant = init.and_then(|init| self.constant_value(init));
        let defs = &mut self.module.defs;
        defs.globals[variable].initializer = constant.map(Initializer::Constant);
        let flag = (init.is_some() && constant.is_none()).then(|| {
            let flag = defs.add_global(format!("{name}_is_set").into(), Space::Private, TypeId::BOOL, span);
            defs.globals[flag].initializer =
                Some(Initializer::Constant(defs.constants.number(Number::from_bool(false))));
            flag
        });
        Static { variable, flag }
    }

    /// The value of `expr` if it is a constant; nothing is left of the attempt otherwise.
    pub(super) fn constant_value(&mut self, expr: &Expr<'a>) -> Option<ConstantId> {
        let is_variable =
            |local: LocalId| !matches!(self.frame.bindings[local.index()], Some(Binding::Value(Value::Constant(_))));
        let is_closed = self.model.find_opened(expr.ty).is_none()
            && !expr.any_part(|part| matches!(part.kind, ExprKind::Local(local) if is_variable(local)));
        let scratch = Function::new("".into(), TypeId::VOID, expr.span);
        let (code, value) = is_closed.then(|| self.in_function(scratch, |lowerer| lowerer.value(expr)))?;
        if let (Value::Constant(constant), 0) = (value, code.function.insts.len()) { Some(constant) } else { None }
    }
}
