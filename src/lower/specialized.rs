//! Integers that types depend on, as values: generic arguments, and formulas of specialisation constants.

use super::Lowerer;
use crate::ir::{ExitKind, Function, GlobalId, Initializer, Scalar, Space, TypeId, Value};
use crate::model::{DeclRef, IntOp, Ty, TyKind};

impl Lowerer<'_, '_> {
    /// The specialisation constant that has the value of `formula`.
    pub(super) fn specialized(&mut self, formula: Ty) -> Option<GlobalId> {
        match self.checker.types[formula] {
            TyKind::SpecializationConstant(decl) => return self.specialization_constant(decl),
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
        let value = match self.checker.types[formula] {
            TyKind::Int(value) => return self.module.defs.int(scalar, value.into()),
            TyKind::SpecializationConstant(decl) => {
                let place = self.global_place(DeclRef { decl, args: &[] });
                self.read(&place)
            }
            TyKind::Operation(op @ (IntOp::SizeOf | IntOp::AlignOf), _, &[measured, _]) => {
                let ty = self.ir_type(measured);
                let bytes =
                    self.leaves(ty).map(|leaves| if op == IntOp::SizeOf { leaves.bytes } else { self.alignment(ty) });
                let Some(bytes) = bytes else {
                    return self.fail(TypeId::scalar(scalar), "this type has no size that a shader can know");
                };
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
