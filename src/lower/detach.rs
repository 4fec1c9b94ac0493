//! The library's operations on derivatives that no body can express: `detach`, and a struct's `dzero` and `dadd`.

use super::Lowerer;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{Binary, Decoration, ExitKind, Function, Op, Scalar, Type, Value};
use crate::model::{Carries, Kind, Ty};

impl Lowerer<'_, '_> {
    /// `value` without its derivative: what a function gives back that has none.
    pub(super) fn detached(&mut self, value: Value) -> Value {
        let (ty, types) = (self.type_of(value), &self.module.defs.types);
        // An interface value's struct may not have all its cases yet.
        let may_vary = |part: &Type| matches!(part, Type::Struct(_)) || part.scalar().is_some_and(Scalar::is_float);
        if value.as_constant().is_some() || !types.contains(ty, &may_vary) {
            return value;
        }
        let detacher = *self.derivatives.detachers.entry(ty).or_insert_with(|| {
            let mut function = Function::new("detach".into(), ty, self.code.span);
            let param = function.add_param(ty, None, Vec::new(), function.span);
            function.regions[function.body].exit.kind = ExitKind::Return;
            function.regions[function.body].exit.args.push(param);
            function.decorations.extend([Decoration::ForceInline, Decoration::Library]);
            self.module.functions.push(function)
        });
        self.build().value(Op::Call(detacher), &[value], ty)
    }

    /// What `dzero` or `dadd` gives where a type does not define it: the same of each field of its `Differential`.
    pub(super) fn by_fields(&mut self, name: &str, args: &[Value], ty: Ty) -> Value {
        let lowered = self.ir_type(ty);
        let (zero, kind) = (self.module.defs.zero(lowered), self.module.defs.types[lowered]);
        match (args, kind) {
            ([], Type::Struct(_)) if self.model.named_of_kind(ty, Kind::Struct).is_some() => {}
            ([], _) => return zero,
            (&[left, right], Type::Scalar(Scalar::Bool)) => return self.binary(Binary::Or, left, right),
            (&[left, right], _) if kind.scalar().is_some() => return self.binary(Binary::Add, left, right),
            (_, Type::Struct(_)) if !self.is_variant(ty) => {}
            _ => return self.fail(lowered, format!("`{}` has no `{name}`", self.model.show(ty))),
        }
        self.model.stored_types(ty).into_iter().zip(0..).fold(zero, |whole, (field, index)| {
            let is_own = self.model.differential_of(field) == Some((Carries::Value, field));
            let is_plain = field == Ty::BOOL || field.as_scalar().is_some_and(Scalar::is_float);
            if (!is_own && !is_plain) || (is_plain && args.is_empty()) {
                return whole;
            }
            let parts: Vec<_> = args.iter().map(|&arg| self.build().extract(arg, index)).collect();
            let part = if is_plain || self.is_variant(field) {
                self.by_fields(name, &parts, field)
            } else {
                let operands = parts.into_iter().map(|part| Operand { place: Place::Value(part), ty: field });
                self.invoke(self.model.library_requirement("IDifferentiable", name, field), operands.collect())
            };
            self.build().insert(whole, index, part)
        })
    }
}
