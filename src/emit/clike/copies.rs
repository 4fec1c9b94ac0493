//! Copies, part by part, the values that a language cannot assign whole. See [`Dialect::is_assignable`].

use super::{Dialect, Expr, Printer};
use crate::ir::{ConstantKind, Inst, Length, Op, Type, TypeId, Value};

/// Where the parts of a copy come from.
#[derive(Clone)]
enum Source {
    Place(Expr),
    Zeros,
}

impl<D: Dialect> Printer<'_, D> {
    /// Whether an instruction stores or gives such a value.
    pub(super) fn is_copied_in_parts(&self, inst: &Inst) -> bool {
        !D::is_assignable(self, if inst.op == Op::Store { self.type_of(inst.args[1]) } else { self.result_type(inst) })
    }

    pub(super) fn statement_in_parts(&mut self, inst: &Inst) {
        let args = &inst.args[..];
        if inst.op == Op::Store {
            let place = self.place(args[0]);
            return self.copy_value(place, args[1]);
        }
        let (result, ty) = (self.declare_result(inst, None), self.result_type(inst));
        match inst.op {
            Op::Construct => self.copy_parts(result, ty, args),
            Op::Insert(index) => {
                self.copy_value(result.clone(), args[0]);
                let part = self.part(result, ty, index);
                self.copy_value(part, args[1]);
            }
            Op::Select => {
                let condition = self.value(args[0]);
                for (header, arm) in [(format!("if ({condition})"), args[1]), ("else".to_owned(), args[2])] {
                    self.line(&header);
                    self.in_braces(|printer| {
                        printer.copy_value(result.clone(), arm);
                        "}".to_owned()
                    });
                }
            }
            _ => {
                let source = Source::Place(self.result_of(inst));
                self.copy(result, source, ty);
            }
        }
    }

    fn copy_parts(&mut self, to: Expr, ty: TypeId, parts: &[Value]) {
        for (&value, index) in parts.iter().zip(0..) {
            let part = self.part(to.clone(), ty, index);
            self.copy_value(part, value);
        }
    }

    fn copy_value(&mut self, to: Expr, value: Value) {
        let ty = self.type_of(value);
        let constant = value.as_constant().filter(|_| !D::is_assignable(self, ty));
        match constant.map(|constant| &self.module.defs.constants[constant].kind) {
            Some(ConstantKind::Undefined) => {}
            Some(ConstantKind::Composite(parts)) => {
                self.copy_parts(to, ty, &parts.iter().map(|&part| Value::Constant(part)).collect::<Vec<_>>());
            }
            Some(_) => self.copy(to, Source::Zeros, ty),
            None => {
                let source = Source::Place(self.value(value));
                self.copy(to, source, ty);
            }
        }
    }

    fn copy(&mut self, to: Expr, from: Source, ty: TypeId) {
        match self.kind(ty) {
            Type::Struct(id) if !D::is_assignable(self, ty) => {
                for (field, index) in self.module.defs.types.structs[id].fields.iter().zip(0..) {
                    let name = self.field_name(id, index);
                    self.copy(to.clone().member(&name), from.step(|whole| whole.member(&name)), field.ty);
                }
            }
            Type::Array(element, length) if !D::is_assignable(self, ty) => {
                let count = match length {
                    Length::Specialized(global) => format!("int({})", D::specialized_length(self, global)),
                    _ => self.module.defs.types.part_count(ty).unwrap_or(0).to_string(),
                };
                let index = self.names.local("element");
                self.line(&format!("for (int {index} = 0; {index} < {count}; {index}++)"));
                self.in_braces(|printer| {
                    printer.copy(to.index(&index), from.step(|whole| whole.index(&index)), element);
                    "}".to_owned()
                });
            }
            _ => {
                let value = if let Source::Place(place) = from { place } else { D::zero(self, ty) };
                self.statement(format_args!("{to} = {value}"));
            }
        }
    }
}

impl Source {
    fn step(&self, into: impl FnOnce(Expr) -> Expr) -> Source {
        if let Source::Place(whole) = self { Source::Place(into(whole.clone())) } else { Source::Zeros }
    }
}
