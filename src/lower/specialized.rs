//! Integers that types depend on, as values: generic arguments, and formulas of specialisation constants.

use std::cell::Cell;

use super::Lowerer;
use super::dispatch::Action;
use crate::ir::{
    Decoration, ExitKind, Function, GlobalId, Initializer, Length, Number, Scalar, Space, Type, TypeId, Value,
};
use crate::model::{DeclRef, IntOp, Ty, TyKind};

impl Lowerer<'_, '_> {
    /// A length or a group size: its value where every specialisation constant has its default, and the global that
    /// holds it if it depends on any.
    pub(super) fn count_at_defaults(&mut self, formula: Ty) -> Option<(i128, Option<GlobalId>)> {
        if let Some(count) = self.model.as_int(formula) {
            return Some((count.into(), None));
        }
        let id = self.specialized(formula)?;
        let is_specialized = Cell::new(false);
        let at_defaults = self.module.specialized_number(id, &|_| {
            is_specialized.set(true);
            None
        });
        let Some(count) = at_defaults.map(Number::to_int) else {
            if !self.has_failed() {
                self.error("this size has no value at the defaults of its specialisation constants");
            }
            return None;
        };
        if let (None, Ok(count)) = (self.module.defs.default_count(id), count.try_into()) {
            self.module.defs.globals[id].decorations.push(Decoration::DefaultCount(count));
        }
        Some((count, is_specialized.get().then_some(id)))
    }

    /// The specialisation constant that has the value of `formula`.
    fn specialized(&mut self, formula: Ty) -> Option<GlobalId> {
        match self.model.kind(formula) {
            _ if self.is_open(formula) => {
                self.error("a length cannot depend on a type that is known only at run time");
                return None;
            }
            TyKind::SpecializationConstant(decl) => {
                // For an `extern` constant without a value, this reports that.
                self.global_place(DeclRef { decl, args: &[] });
                return self.specialization_constant(decl);
            }
            TyKind::Operation(..) => {}
            _ => {
                self.report_unknown();
                return None;
            }
        }
        if let Some(&known) = self.globals.formulas.get(&formula) {
            return Some(known);
        }
        let span = self.code.span;
        let (code, ()) = self.in_function(Function::new("length".into(), TypeId::I32, span), |lowerer| {
            let value = lowerer.formula_value(formula, Scalar::I32);
            lowerer.build().exit(ExitKind::Return, &[value]);
        });
        let (function, id) = (
            self.add_function(code),
            self.module.defs.add_global("length".into(), Space::Specialization, TypeId::I32, span),
        );
        self.module.defs.globals[id].initializer = Some(Initializer::Computed(function));
        self.globals.formulas.insert(formula, id);
        Some(id)
    }

    /// A generic argument or a formula of specialisation constants, as a `scalar`.
    pub(super) fn formula_value(&mut self, formula: Ty, scalar: Scalar) -> Value {
        if let Some(dispatched) = self.dispatch(Action::Formula, &[formula], &[], Ty::scalar(scalar)) {
            return dispatched;
        }
        let value = match self.model.kind(formula) {
            TyKind::Int(value) => return self.module.defs.int(scalar, value.into()),
            TyKind::SpecializationConstant(decl) => {
                let place = self.global_place(DeclRef { decl, args: &[] });
                self.read(&place)
            }
            TyKind::Operation(op @ (IntOp::SizeOf | IntOp::AlignOf), _, &[measured, layout]) => {
                let ty = self.ir_type(measured);
                let has_no_size =
                    |part: &Type| matches!(part, Type::Resource(_) | Type::String | Type::Array(_, Length::Unbounded));
                if self.module.defs.types.contains(ty, &has_no_size) {
                    return self.fail(TypeId::scalar(scalar), "this type has no size that a shader can know");
                }
                let rules = self.model.measuring_rules(layout);
                if self.holds_variant(ty) {
                    let packing = (layout != Ty::VOID).then_some(rules.packing);
                    let (task, sample) = (
                        Decoration::Measures { packing, is_alignment: op == IntOp::AlignOf },
                        self.module.defs.undefined(ty),
                    );
                    let bytes = self.once_sized(task, &[sample], TypeId::I32);
                    return self.convert(bytes, TypeId::scalar(scalar));
                }
                let footprint = rules.footprint(&self.module.defs, ty);
                let bytes = if op == IntOp::SizeOf { footprint.size } else { footprint.alignment };
                return self.module.defs.int(scalar, bytes.into());
            }
            TyKind::Operation(op, inner, operands) => {
                let mut operand = |index: usize, scalar| self.formula_value(operands[index], scalar);
                match op {
                    IntOp::Convert => operand(0, inner),
                    IntOp::Unary(op) => {
                        let a = operand(0, inner);
                        self.unary(op, a)
                    }
                    IntOp::Binary(op) => {
                        let (a, b) = (operand(0, inner), operand(1, inner));
                        self.binary(op, a, b)
                    }
                    IntOp::Compare(op) => {
                        let (a, b) = (operand(0, inner), operand(1, inner));
                        self.compare(op, a, b)
                    }
                    _ => {
                        let (condition, a, b) = (operand(0, Scalar::Bool), operand(1, inner), operand(2, inner));
                        self.select(condition, a, b)
                    }
                }
            }
            _ => {
                self.report_unknown();
                return self.module.defs.int(scalar, 0);
            }
        };
        self.convert(value, TypeId::scalar(scalar))
    }
}
