//! Matrix order. It is part of a matrix's type, so it goes wherever the type does. It says only how the matrix lies in
//! memory, so a value converts freely to another order, but a pointer or a buffer does not.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::model::{Ty, TyKind};
use crate::syntax::ast;
use crate::syntax::modifiers::ModifierKind;
use crate::target::MatrixOrder;

/// Of `row_major` or `column_major`.
pub fn stated_order(modifier: ModifierKind) -> Option<MatrixOrder> {
    match modifier {
        ModifierKind::RowMajor => Some(MatrixOrder::RowMajor),
        ModifierKind::ColumnMajor => Some(MatrixOrder::ColumnMajor),
        _ => None,
    }
}

/// Of the modifier that `#pragma pack_matrix` gives to the declarations after it.
fn packed_order(modifier: ModifierKind) -> Option<MatrixOrder> {
    match modifier {
        ModifierKind::PackRowMajor => Some(MatrixOrder::RowMajor),
        ModifierKind::PackColumnMajor => Some(MatrixOrder::ColumnMajor),
        _ => None,
    }
}

fn order_among(decl: &ast::Decl, read: fn(ModifierKind) -> Option<MatrixOrder>) -> Option<MatrixOrder> {
    decl.modifiers.iter().find_map(|modifier| read(modifier.kind))
}

impl<'a> Checker<'a> {
    /// Of a matrix type that is written here and names none.
    pub fn order_here(&mut self) -> Ty {
        let packed = order_among(self.decls[self.here.scope].ast, packed_order);
        let order = packed.unwrap_or(self.types.default_order);
        self.types.order(order)
    }

    /// `ty`, which is written in `decl`, with the order that the modifiers of `decl` give.
    pub fn with_declared_order(&mut self, ty: Ty, decl: &ast::Decl<'a>) -> Ty {
        let packed = order_among(decl, packed_order).filter(|_| {
            // The pragma reaches through an alias only if that says nothing of its own.
            let words = self.type_modifiers(decl, self.here.scope);
            let mut inner = words[decl.modifiers.len()..].iter().filter_map(|word| ModifierKind::from_word(word));
            !self.types.is_dependent(ty) && inner.all(|kind| stated_order(kind).or(packed_order(kind)).is_none())
        });
        order_among(decl, stated_order).or(packed).map_or(ty, |order| self.with_order(ty, order))
    }

    /// Gives `order` to a matrix, or to those that an array, a pointer or a buffer is of.
    pub fn with_order(&mut self, ty: Ty, order: MatrixOrder) -> Ty {
        let kind = match self.types[ty] {
            TyKind::Matrix(element, rows, columns, _) => {
                let order = self.types.order(order);
                return self.types.matrix(element, rows, columns, order);
            }
            TyKind::Array(element, length) => TyKind::Array(self.with_order(element, order), length),
            TyKind::Pointer { pointee, access, space, layout } => {
                TyKind::Pointer { pointee: self.with_order(pointee, order), access, space, layout }
            }
            TyKind::Named(named) if self.intrinsic_of(ty).is_some() && !named.args.is_empty() => {
                let args = [&[self.with_order(named.args[0], order)], &named.args[1..]].concat();
                return self.types.named(named.decl, &args);
            }
            _ => return ty,
        };
        self.types.intern(kind)
    }

    /// Whether two types are not the same, but would be if the matrices in their values had one order.
    pub fn differ_in_order(&mut self, a: Ty, b: Ty) -> bool {
        if a == b || !self.types.has_other_orders {
            return false;
        }
        let (mut pending, mut seen) = (vec![(a, b)], FxHashSet::default());
        while let Some((a, b)) = pending.pop() {
            if a == b || !seen.insert((a, b)) {
                continue;
            }
            match (self.types[a], self.types[b]) {
                (TyKind::Matrix(e, r, c, _), TyKind::Matrix(f, s, d, _)) if (e, r, c) == (f, s, d) => continue,
                (TyKind::Array(_, n), TyKind::Array(_, m)) if n == m => {}
                (TyKind::Optional(_), TyKind::Optional(_)) => {}
                (TyKind::Tuple(x), TyKind::Tuple(y)) if x.len() == y.len() => {}
                (TyKind::Named(x), TyKind::Named(y)) if x.decl == y.decl && self.is_aggregate(a) => {
                    pending.extend(x.args.iter().copied().zip(y.args.iter().copied()))
                }
                _ => return false,
            }
            pending.extend(self.stored_types(a).into_iter().zip(self.stored_types(b)));
        }
        true
    }
}
