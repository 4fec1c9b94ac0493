//! Where each modifier may stand, and which exclude one another.

use rustc_hash::FxHashSet;

use crate::check::Checker;
use crate::model::{DeclId, Kind, Ty, Visibility, declared_visibility};
use crate::source::Warning;
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::sites::Sites;

/// Groups of modifiers that exclude one another: a declaration may have only one from each.
const EXCLUSIVE: &[&[ModifierKind]] = {
    use ModifierKind::{ConstRef, Flat, In, InOut, Internal, Linear, NoPerspective, Out, Private, Public, Ref};
    &[
        &[Public, Internal, Private],
        &[ModifierKind::Static, ModifierKind::Uniform],
        &[In, InOut, Ref, ConstRef],
        &[Out, InOut, Ref, ConstRef],
        &[Flat, NoPerspective],
        &[Flat, Linear],
    ]
};

impl<'a> Checker<'a> {
    /// Checks the attributes on `decl`, which is the current scope, or a parameter or local of it.
    pub(super) fn check_declared_attributes(&mut self, decl: &'a ast::Decl<'a>, site: Sites) {
        for allowed in self.attributes_at(decl, self.here.scope, site).iter().filter(|it| it.is(AttributeKind::Allow)) {
            match allowed.text(0) {
                Some("parameterBindingsOverlap" | "parameter-bindings-overlap") => {
                    self.syntax.disable_warning(Warning::BindingsOverlap, decl.name.span)
                }
                _ => self.warn(
                    Warning::AttributeIgnored,
                    allowed.span,
                    "`[allow]` takes only `parameterBindingsOverlap`",
                ),
            }
        }
    }

    pub(super) fn check_modifiers(&mut self, decl: &ast::Decl<'a>, site: Sites) {
        for &ast::Modifier { kind, name: ast::Name { text, span }, .. } in decl.modifiers {
            if !kind.sites().contains(site) {
                self.error(span, format!("`{text}` does not belong on {}", site.describe()));
            } else if !kind.heeded().contains(site) {
                let place = if kind.heeded().is_empty() { String::new() } else { format!(" on {}", site.describe()) };
                self.warn(Warning::AttributeIgnored, span, format!("`{text}` has no effect{place}"));
            }
        }
        for group in EXCLUSIVE.iter().filter(|_| decl.modifiers.len() > 1) {
            let mut present = decl.modifiers.iter().filter(|modifier| group.contains(&modifier.kind));
            if let (Some(first), Some(second)) = (present.next(), present.next()) {
                let message = format!("`{}` cannot follow `{}`", second.name.text, first.name.text);
                return self.error(second.name.span, message);
            }
        }
    }

    pub(super) fn check_visibility(&mut self, id: DeclId) {
        let (decl, owner) = (self.decls[id], self.owner(id));
        let is_in_struct = |owner: &DeclId| self.decls[*owner].kind == Kind::Struct;
        let problem = match declared_visibility(decl.ast) {
            Some(Visibility::Private) if owner.is_none() => "only a member of a type can be `private`",
            Some(Visibility::Private) if self.is_requirement(id) => "a requirement of an interface cannot be `private`",
            Some(Visibility::Public)
                if owner.filter(is_in_struct).is_some_and(|owner| self.visibility(owner) < Visibility::Public) =>
            {
                "a member cannot be `public` unless its struct is"
            }
            _ => return,
        };
        self.error(decl.span, problem);
    }

    /// Reports a declaration whose type is less visible than it is, since its users could not name that type.
    pub(super) fn check_exposure(&mut self, id: DeclId, ty: Ty) {
        let Some(declared) = declared_visibility(self.decls[id].ast).filter(|&declared| declared == Visibility::Public)
        else {
            return;
        };
        let (mut pending, mut seen) = (vec![ty], FxHashSet::default());
        while let Some(part) = pending.pop() {
            let around = self.owner(id).map_or(declared, |owner| self.visibility(owner));
            if self.types.as_named(part).is_some_and(|named| self.visibility(named.decl) < declared.min(around)) {
                let decl = self.decls[id];
                return self.error(
                    decl.span,
                    format!("`{}` is public, but the type `{}` that it uses is not", decl.name, self.show(part)),
                );
            }
            self.types[part].for_each_part(|inner| pending.extend(seen.insert(inner).then_some(inner)));
        }
    }
}
