//! The library's operations on derivatives that no body can express: `detach`, and a struct's `dzero` and `dadd`.

use super::Lowerer;
use super::passing::Operand;
use super::places::Place;
use crate::ir::{Binary, Decoration, ExitKind, Function, Length, Op, Scalar, Type, Value};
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

    /// What `dzero` or `dadd` gives where `owner` does not define it: the same of each field of `ty`, its
    /// `Differential`.
    pub(super) fn by_fields(&mut self, name: &str, args: &[Value], owner: Ty, ty: Ty) -> Value {
        let lowered = self.ir_type(ty);
        let (zero, kind) = (self.module.defs.zero(lowered), self.module.defs.types[lowered]);
        let is_struct = self.model.named_of_kind(ty, Kind::Struct).is_some();
        match (args, kind) {
            ([], Type::Struct(_)) if !self.is_variant(ty) && (is_struct || self.model.holds_own_sums(owner)) => {}
            ([], Type::Array(_, Length::Fixed(length @ 1..))) if self.model.holds_own_sums(owner) => {
                let element = self.model.stored_types(owner)[0];
                let zero = self.invoke(self.model.library_requirement("IDifferentiable", name, element), Vec::new());
                return self.build().composite(&vec![zero; length as usize], lowered);
            }
            ([], _) => return zero,
            (&[left, right], Type::Scalar(Scalar::Bool)) => return self.binary(Binary::Or, left, right),
            (&[left, right], _) if kind.scalar().is_some() => return self.binary(Binary::Add, left, right),
            (_, Type::Struct(_)) if !self.is_variant(ty) => {}
            _ => return self.fail(lowered, format!("`{}` has no `{name}`", self.model.show(ty))),
        }
        let fields = self.model.stored_types(ty);
        // Each field is added as the type says whose derivative it is.
        let mut owners = fields.clone();
        let members = match is_struct {
            true => self.model.derivative_members(owner, ty, Carries::Value),
            false => (0..fields.len() as u32).map(Some).collect(),
        };
        for (field, member) in self.model.stored_types(owner).into_iter().zip(members) {
            member.into_iter().for_each(|member| owners[member as usize] = field);
        }
        fields.into_iter().zip(owners).zip(0..).fold(zero, |whole, ((field, owner), index)| {
            let is_derivative = self.model.differential_of(owner) == Some((Carries::Value, field));
            let is_plain = field == Ty::BOOL || field.as_scalar().is_some_and(Scalar::is_float);
            if (!is_derivative && !is_plain) || (is_plain && args.is_empty()) {
                return whole;
            }
            let parts: Vec<_> = args.iter().map(|&arg| self.build().extract(arg, index)).collect();
            let part = if is_plain || self.is_variant(field) {
                self.by_fields(name, &parts, field, field)
            } else {
                let operands = parts.into_iter().map(|part| Operand { place: Place::Value(part), ty: field });
                self.invoke(self.model.library_requirement("IDifferentiable", name, owner), operands.collect())
            };
            self.build().insert(whole, index, part)
        })
    }
}
