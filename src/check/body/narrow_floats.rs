//! What the library cannot say about `BFloat16`, the 8-bit floats and cooperative vectors without slowing every other
//! program: casts of narrow floats, and further overloads of common functions.

use super::BodyChecker;
use super::expr::Overloads;
use crate::check::items::lookup::{Found, SCOPE_STEP};
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclRef, Ty, TyKind};

impl<'a> BodyChecker<'_, 'a> {
    fn element_of(&self, ty: Ty) -> Ty {
        if let TyKind::Vector(element, _) = self.types[ty] { element } else { ty }
    }

    /// Whether `ty`, or a vector's element, is or may be a narrow float.
    pub fn is_narrow(&mut self, ty: Ty) -> bool {
        let element = self.element_of(ty);
        if element.as_scalar().is_some() {
            return false;
        }
        if !self.is_abstract(element) {
            return self.narrow_float_bits(element).is_some();
        }
        let promised = self.supertypes(element);
        promised.iter().any(|&interface| self.head_name(interface) == Some("ICoopElement")) && !self.is_scalar(element)
    }

    /// A cast with a narrow float on either side is a call, once the value has the shape that is wanted.
    pub fn narrow_cast(&mut self, value: Expr<'a>, to: Ty) -> Option<Expr<'a>> {
        let narrow = [value.ty, to].map(|ty| self.is_narrow(ty));
        let (from_element, to_element) = (self.element_of(value.ty), self.element_of(to));
        let is_element = |(element, is_narrow)| is_narrow || self.is_scalar(element);
        if narrow == [false; 2]
            || from_element == to_element
            || ![from_element, to_element].into_iter().zip(narrow).all(is_element)
        {
            return None;
        }
        let (name, reshaped, args) = match self.types[to] {
            TyKind::Vector(_, count) => {
                let reshaped = self.types.intern(TyKind::Vector(from_element, count));
                ("__convertElements", reshaped, vec![to_element, from_element, count])
            }
            _ => ("__convertElement", from_element, vec![to_element, from_element]),
        };
        let kind = if value.ty == reshaped { value.kind } else { ExprKind::Convert(self.alloc(value)) };
        let callee = DeclRef { decl: self.library_type(name), args: self.alloc_slice(&args) };
        let args = self.alloc_slice(&[Expr { kind, ty: reshaped, ..value }]);
        Some(Expr { kind: ExprKind::Call(self.alloc((callee, args))), ty: to, span: value.span })
    }

    /// Adds the library's `__Type_name` to the overloads of `name`, where the first argument is of its struct `Type`.
    pub fn with_type_overloads<'o>(&mut self, overloads: &'o Overloads<'a>, args: &[Expr<'a>]) -> &'o Overloads<'a> {
        let named = args.first().and_then(|first| self.types.as_named(self.element_of(first.ty)));
        let Some(owner) = named.map(|named| self.decls[named.decl]).filter(|owner| owner.is_library()) else {
            return overloads;
        };
        if !overloads.found.iter().any(|found| self.decls[found.decl].parent == Some(self.library_root)) {
            return overloads;
        }
        let root = self.library_root;
        let further = self.own_members(root, &format!("__{}_{}", owner.name, overloads.name.text));
        if further.is_empty() {
            return overloads;
        }
        let farthest = overloads.found.iter().map(|found| found.distance).max().unwrap_or(SCOPE_STEP);
        let further = further.into_iter().map(|decl| Found { decl, outer: &[], distance: farthest });
        let found: Vec<_> = overloads.found.iter().copied().chain(further).collect();
        self.alloc(Overloads { found: self.alloc_slice(&found), ..*overloads })
    }
}
