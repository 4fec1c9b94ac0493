//! The functions that the output defines for itself, written out number by number. They are plain overloads, as
//! templates would cost NVRTC far more time.

use super::Printer;
use super::types::AXES;
use crate::emit::clike::{Expr, FunctionModel, comma_list};
use crate::ir::{Type, TypeId};
use crate::target::MatrixOrder;

const PARAMETERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// The row and the column of each number, in the order of memory. A vector is one row.
pub fn cells(ty: Type) -> Vec<(u8, u8)> {
    let (rows, columns) = match ty {
        Type::Matrix { rows, columns, .. } => (rows, columns),
        Type::Vector(_, count) => (1, count),
        _ => (1, 1),
    };
    let mut all: Vec<_> = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))).collect();
    if ty.order() == Some(MatrixOrder::ColumnMajor) {
        all.sort_by_key(|&(_, column)| column);
    }
    all
}

/// A helper's parameter.
#[derive(Clone, Copy)]
pub struct Operand {
    pub name: &'static str,
    pub ty: Type,
}

impl Operand {
    /// A scalar is each cell of itself.
    pub fn cell(self, (row, column): (u8, u8)) -> Expr {
        let whole = Expr::atom(self.name);
        let (vector, length, index) = match self.ty {
            Type::Matrix { rows, order: MatrixOrder::ColumnMajor, .. } => {
                (whole.member("columns").index(column), rows, row)
            }
            Type::Matrix { columns, .. } => (whole.member("data").index(row), columns, column),
            Type::Vector(_, count) => (whole, count, column),
            _ => return whole,
        };
        if length == 1 { vector } else { vector.member(AXES[usize::from(index)]) }
    }

    pub fn numbers(self) -> Vec<Expr> {
        cells(self.ty).into_iter().map(|cell| self.cell(cell)).collect()
    }
}

impl Printer<'_> {
    /// Defines an overload of `name`, unless it has been already. `write` gives its lines.
    pub(super) fn define(
        &mut self,
        name: &str,
        (result, parameters): (TypeId, &[TypeId]),
        write: impl FnOnce(&mut Self, &[Operand]) -> Vec<String>,
    ) {
        if !self.dialect.defined_helpers.insert((name.to_owned(), parameters.to_vec())) {
            return;
        }
        let named = || parameters.iter().zip(PARAMETERS);
        let operands: Vec<_> = named().map(|(&ty, name)| Operand { name, ty: self.kind(ty) }).collect();
        let body = write(self, &operands).iter().map(|line| format!("    {line}\n")).collect();
        let parameters = named().map(|(&ty, name)| format!("{} {name}", self.name_of_type(ty))).collect();
        let result = self.name_of_type(result);
        self.helpers.push(FunctionModel { name: name.to_owned(), result, parameters, body });
    }

    /// [`Self::define`], for a function that writes to its first parameter.
    pub(super) fn define_with_place(
        &mut self,
        name: &str,
        header: (TypeId, &[TypeId]),
        write: impl FnOnce(&mut Self, &[Operand]) -> Vec<String>,
    ) {
        let count = self.helpers.len();
        self.define(name, header, write);
        if let Some(helper) = self.helpers[count..].last_mut() {
            helper.parameters[0] = helper.parameters[0].replace(' ', "& ");
        }
    }

    /// The statement that returns a `ty` whose numbers `cell` gives.
    pub(super) fn return_cells(&mut self, ty: TypeId, mut cell: impl FnMut(&mut Self, (u8, u8)) -> Expr) -> String {
        let numbers = comma_list(cells(self.kind(ty)).into_iter().map(|place| cell(self, place)));
        if let Type::Scalar(_) = self.kind(ty) {
            format!("return {numbers};")
        } else {
            format!("return {{{numbers}}};")
        }
    }

    /// [`Self::define`], for a function that only returns such numbers.
    pub(super) fn define_by_cells(
        &mut self,
        name: &str,
        header: (TypeId, &[TypeId]),
        mut cell: impl FnMut(&mut Self, &[Operand], (u8, u8)) -> Expr,
    ) {
        self.define(name, header, |printer, operands| {
            vec![printer.return_cells(header.0, |printer, place| cell(printer, operands, place))]
        });
    }
}
