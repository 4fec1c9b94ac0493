//! A matrix lies in its own order everywhere, so a struct reads the same in a buffer and in a variable. A row-major
//! one is an array of rows. The rows of a column-major one have no address, and are gathered and scattered.

use super::Printer;
use super::types::AXES;
use crate::emit::clike::{Dialect, Expr, Precedence};
use crate::ir::{Inst, Op, Type, TypeId, Value};
use crate::target::MatrixOrder;

/// A component of the vector at `place`, by a number that is known only at run time.
pub fn component_at(place: Expr, index: Expr) -> Expr {
    Expr::atom(format!("(&{})", place.member(AXES[0]))).index(index)
}

impl Printer<'_> {
    pub(super) fn is_by_columns(&self, ty: TypeId) -> bool {
        self.kind(ty).order() == Some(MatrixOrder::ColumnMajor)
    }

    /// The matrix and the index that `pointer` comes from, if it leads to a row that has no address.
    fn scattered_row(&self, pointer: Value) -> Option<(Value, Value)> {
        let step = self.function.definition(pointer).filter(|step| step.op == Op::ElementPointer)?;
        self.is_by_columns(self.pointee(step.args[0])).then(|| (step.args[0], step.args[1]))
    }

    /// `None` for an operation that touches no such row.
    pub(super) fn on_scattered_row(&mut self, inst: &Inst) -> Option<Expr> {
        let (first, result) = (*inst.args.first()?, self.result_type(inst));
        let index = |printer: &mut Self, index| super::Cuda::index(printer, index);
        Some(match inst.op {
            Op::Extract(_) | Op::ExtractDynamic if self.is_by_columns(self.type_of(first)) => {
                let row = if let Op::Extract(row) = inst.op {
                    Expr::atom(row.to_string())
                } else {
                    index(self, inst.args[1])
                };
                let matrix = self.value(first);
                self.row_of(self.type_of(first), result, [matrix, row])
            }
            Op::ElementPointer if self.is_by_columns(self.pointee(first)) => {
                self.unsupported("the address of a row of a column-major matrix")
            }
            Op::Load | Op::Store | Op::ElementPointer => {
                let (matrix, row) = self.scattered_row(first)?;
                let (ty, whole, row) = (self.pointee(matrix), self.place(matrix), index(self, row));
                match inst.op {
                    Op::Load => self.row_of(ty, result, [whole, row]),
                    Op::Store => self.set_row(ty, [whole, row], inst.args[1]),
                    _ => self.cell_at(ty, whole, row, |printer| index(printer, inst.args[1])),
                }
            }
            _ => return None,
        })
    }

    fn cell_at(&mut self, ty: TypeId, matrix: Expr, row: Expr, column: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let column = matrix.member("columns").index(column(self));
        match self.kind(ty) {
            // The only row's index may still have effects.
            Type::Matrix { rows: 1, .. } => Expr::atom(format!("(&{})", column.at(Precedence::Postfix))).index(row),
            _ => component_at(column, row),
        }
    }

    fn row_of(&mut self, matrix: TypeId, row: TypeId, args: [Expr; 2]) -> Expr {
        self.define_by_cells("row_of", (row, &[matrix, TypeId::U32]), |printer, _, (_, column)| {
            printer.cell_at(matrix, Expr::atom("a"), Expr::atom("b"), |_| Expr::atom(column.to_string()))
        });
        Expr::call("row_of", args)
    }

    fn set_row(&mut self, matrix: TypeId, [whole, index]: [Expr; 2], value: Value) -> Expr {
        let row = self.type_of(value);
        self.define_with_place("set_row", (TypeId::VOID, &[matrix, TypeId::U32, row]), |printer, operands| {
            let store = |(column, number): (usize, Expr)| {
                let place =
                    printer.cell_at(matrix, Expr::atom("a"), Expr::atom("b"), |_| Expr::atom(column.to_string()));
                format!("{place} = {number};")
            };
            operands[2].numbers().into_iter().enumerate().map(store).collect()
        });
        Expr::call("set_row", [whole, index, self.value(value)])
    }

    pub(super) fn insert_row(&mut self, inst: &Inst, row: u32) {
        let initial = self.value(inst.args[0]);
        let whole = self.declare_result(inst, Some(initial));
        let store = self.set_row(self.result_type(inst), [whole, Expr::atom(row.to_string())], inst.args[1]);
        self.statement(store);
    }
}
