//! Where each modifier may stand, and which exclude one another.

use rustc_hash::FxHashSet;

use super::sites::Sites;
use crate::check::Checker;
use crate::model::{DeclId, Kind, Ty, Visibility, declared_visibility};
use crate::syntax::ast;

/// A declaration has at most one word of each.
const EXCLUSIVE: &[&[&str]] = &[
    &["public", "internal", "private"],
    &["static", "uniform"],
    &["in", "inout", "__ref", "__constref"],
    &["out", "inout", "__ref", "__constref"],
    &["nointerpolation", "noperspective"],
    &["nointerpolation", "linear"],
];

fn sites_of(modifier: &str) -> Sites {
    match modifier {
        "static" => Sites::VARIABLE | Sites::CODE | Sites::PROPERTY,
        "inline" | "__prefix" | "__postfix" => Sites::CODE | Sites::PROPERTY,
        "override" => Sites::FUNCTION | Sites::PROPERTY,
        "uniform" | "nointerpolation" | "linear" | "noperspective" | "centroid" | "sample" => Sites::VARYING,
        "in" | "out" | "inout" | "__ref" | "__constref" => Sites::GLOBAL | Sites::PARAMETER,
        "groupshared" => Sites::VARIABLE - Sites::FIELD,
        "volatile" | "globallycoherent" | "coherent" | "shared" => Sites::VARIABLE,
        "dyn" => Sites::VARIABLE | Sites::INTERFACE,
        _ => Sites::DECLARATION,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn check_modifiers(&mut self, decl: &ast::Decl<'a>, site: Sites) {
        for ast::Name { text, span } in decl.modifiers.iter().map(|modifier| modifier.name) {
            if !sites_of(text).contains(site) {
                self.error(span, format!("`{text}` does not belong on {}", site.describe()));
            }
        }
        for group in EXCLUSIVE.iter().filter(|_| decl.modifiers.len() > 1) {
            let mut present =
                decl.modifiers.iter().map(|modifier| modifier.name).filter(|name| group.contains(&name.text));
            if let (Some(first), Some(second)) = (present.next(), present.next()) {
                return self.error(second.span, format!("`{}` cannot follow `{}`", second.text, first.text));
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

    /// A public declaration cannot show a type that its users cannot name.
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
