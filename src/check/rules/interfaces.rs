//! The rules for declarations of interfaces, and for the `dyn` and `[COM]` ones that restrict what conforms to them.

use crate::check::Checker;
use crate::model::{DeclId, Kind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

const MAX_ANY_VALUE_BYTES: i128 = 4096;

impl Checker<'_> {
    pub(super) fn check_interface(&mut self, id: DeclId) {
        let decl = self.decls[id];
        if let Some(size) = self.attribute(id, AttributeKind::AnyValueSize)
            && !size.integer(0).is_some_and(|bytes| (0..=MAX_ANY_VALUE_BYTES).contains(&bytes))
        {
            self.error(size.args[0].span, format!("`[anyValueSize]` is from 0 to {MAX_ANY_VALUE_BYTES}"));
        }
        if self.is_dyn(id) && !decl.own_params().is_empty() {
            self.error(decl.span, "a `dyn` interface cannot be generic");
        }
        for &base in self.bases(id) {
            let Some(base) = self.types.as_named(base) else { continue };
            if self.is_dyn(id) && !self.is_dyn(base.decl) || self.is_com(id) && !self.is_com(base.decl) {
                self.error(decl.span, "a `dyn` or `[COM]` interface inherits only from others of its kind");
            }
        }
        for member in self.all_members(id) {
            if let Some((place, problem)) = self.bad_requirement(id, member) {
                self.error(self.decls[place].span, problem);
            }
        }
    }

    /// Before Slang 2026, `dyn` restricts nothing.
    fn is_dyn(&self, interface: DeclId) -> bool {
        let decl = &self.decls[interface];
        decl.ast.has_modifier(ModifierKind::Dyn) && self.modules[decl.module].language_version >= 2026
    }

    fn is_com(&self, interface: DeclId) -> bool {
        self.decls[interface].ast.has_attribute(AttributeKind::Com)
    }

    fn bad_requirement(&mut self, interface: DeclId, member: DeclId) -> Option<(DeclId, &'static str)> {
        let (decl, is_dyn) = (self.decls[member], self.is_dyn(interface));
        let problem = match decl.kind {
            Kind::Property => {
                let accessor = self.all_members(member).into_iter().find(|&accessor| self.has_body(accessor))?;
                return Some((accessor, "an interface gives no default body for a property"));
            }
            Kind::Constructor if self.has_body(member) => "an interface gives no default body for a constructor",
            Kind::Variable if self.type_of(member).as_scalar().is_some_and(|scalar| scalar.is_float()) => {
                "an interface's constant cannot be a floating-point number; require a static property instead"
            }
            Kind::AssociatedType if is_dyn || self.is_com(interface) => {
                "a `dyn` or `[COM]` interface has no associated types"
            }
            Kind::Function if is_dyn && !decl.own_params().is_empty() => "a `dyn` interface has no generic methods",
            Kind::Function if is_dyn && decl.ast.has_attribute(AttributeKind::Mutating) => {
                "a `dyn` interface has no `[mutating]` methods"
            }
            _ => return None,
        };
        Some((member, problem))
    }

    /// `id` is a struct, an enum or an extension that says that it conforms to `interface`.
    pub(super) fn check_may_conform(&mut self, id: DeclId, interface: DeclId) {
        let decl = self.decls[id];
        if self.is_com(interface) {
            self.error(decl.span, "only a class of the host can implement a `[COM]` interface");
        }
        if !self.is_dyn(interface) {
            return;
        }
        if decl.kind == Kind::Extension || !decl.params.is_empty() {
            return self.error(decl.span, "neither an extension nor a generic type can conform to a `dyn` interface");
        }
        for slot in self.fields(id).slots {
            if self.holds_resource(slot.ty) || self.is_unsized(slot.ty) {
                self.error(
                    self.decls[slot.field.unwrap_or(id)].span,
                    "a type that conforms to a `dyn` interface holds only plain data of a fixed size",
                );
            }
        }
    }
}
