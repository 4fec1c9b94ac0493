//! Values that stand for a resource: a `DescriptorHandle`, an element of a descriptor heap, a `__DynamicResource`.

use super::BodyChecker;
use super::convert::Converted;
use super::expr::Overloads;
use crate::check::items::lookup::Found;
use crate::check::solve::cost;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclList, DeclRef, Ty};
use crate::syntax::ast::Name;

/// The methods by which a library struct converts implicitly. Their one generic argument is the type wanted.
const CONVERT: &str = "__convert";

impl<'a> BodyChecker<'_, 'a> {
    /// The resource that `handle` stands for, if it is a handle.
    pub fn described(&mut self, handle: Expr<'a>) -> Option<Expr<'a>> {
        let ty = self.described_type(handle.ty)?;
        let callee = DeclRef { decl: self.library_type("getDescriptorFromHandle"), args: self.alloc_slice(&[ty]) };
        Some(Expr { kind: ExprKind::Call(self.alloc((callee, self.alloc_slice(&[handle])))), ty, span: handle.span })
    }

    /// The methods that convert a `ty` to types which it does not name.
    pub fn converters(&mut self, ty: Ty) -> DeclList {
        let named = self.types.as_named(ty).filter(|named| self.decls[named.decl].is_library());
        named.map_or_else(DeclList::new, |named| self.own_members(named.decl, CONVERT))
    }

    pub fn convert_by_method(&mut self, value: Expr<'a>, to: Ty) -> Option<Converted<'a>> {
        let methods = Some(self.converters(value.ty)).filter(|methods| !methods.is_empty())?;
        let outer = self.types.as_named(value.ty)?.args;
        let found: Vec<_> = methods.into_iter().map(|decl| Found { decl, outer, distance: 0 }).collect();
        let overloads = Overloads {
            name: Name { text: CONVERT, span: value.span },
            found: self.alloc_slice(&found),
            receiver: Some(self.alloc(value)),
            explicit: Some(self.alloc_slice(&[to])),
        };
        let best = self.best_overload(&overloads, &[]).ok()?;
        Some((cost::CONTENTS, self.finish_call(best, &overloads, value.span)))
    }
}
