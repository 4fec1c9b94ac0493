//! One name means one thing in a scope, apart from overloads, prototypes and link-time declarations.

use crate::check::Checker;
use crate::model::{DeclId, Kind};
use crate::source::Diagnostic;
use crate::syntax::ast;
use crate::syntax::modifiers::ModifierKind;

impl Checker<'_> {
    pub(super) fn check_unique(&mut self, id: DeclId) {
        let decl = self.decls[id];
        let is_in_function = decl.parent.is_some_and(|parent| self.decls[parent].kind.is_callable());
        let declares_nothing =
            matches!(decl.kind, Kind::Namespace | Kind::BufferBlock | Kind::Directive | Kind::Extension);
        if (decl.name.is_empty() || is_in_function || declares_nothing) && decl.kind != Kind::Accessor {
            return;
        }
        let is_promise = |ast: &ast::Decl| ast.has_modifier(ModifierKind::Extern) || ast.is_undefined_struct();
        let mut versions = None;
        let earlier = self.namesakes_in_module(id).into_iter().filter(|&other| other < id).find(|&other| {
            let rival = self.decls[other];
            match () {
                _ if is_promise(rival.ast) || is_promise(decl.ast) => false,
                _ if rival.kind.is_callable() && decl.kind.is_callable() => {
                    versions.get_or_insert_with(|| self.versions(id)).contains(&other) && self.redefines(id, other)
                }
                _ if rival.kind == Kind::Alias && decl.kind == Kind::Alias => self.type_of(id) != self.type_of(other),
                _ => true,
            }
        });
        if let Some(earlier) = earlier {
            let error = Diagnostic::error(decl.span, format!("`{}` is already defined", decl.name));
            self.report(error.with_label(self.decls[earlier].span, "first defined here"));
        }
    }

    /// Whether `id` clashes with `earlier`, which has the same header: both define it, or their results differ.
    fn redefines(&mut self, id: DeclId, earlier: DeclId) -> bool {
        let is_general = |checker: &Self, id: DeclId| {
            checker.has_body(id) && !checker.decls[id].ast.has_modifier(ModifierKind::SpecializedForTarget)
        };
        let theirs = self.signature(earlier).result;
        let same_result = self.signature(id).result == self.substitute(theirs, self.decls[id].params);
        is_general(self, id) && is_general(self, earlier) || !same_result
    }
}
