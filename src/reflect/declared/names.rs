//! Look-up by name. A name is source text, such as `lights::Row<Spot, 4>`, and is read as the checker reads any.

use super::{Catalog, DeclarationId, TypeId};
use crate::check::{BodyChecker, Overloads, Term};
use crate::model::tree::Expr;
use crate::model::{Kind, Ty};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> Catalog<'a> {
    /// What `text` means in the first of the modules that can read it, or else with all their names in reach.
    fn read<T>(
        &mut self,
        only: Option<usize>,
        text: &str,
        meaning: impl Fn(&mut BodyChecker<'_, 'a>, &'a ast::Expr<'a>) -> Option<T>,
    ) -> Option<T> {
        let written = self.checker.syntax.parse_expression("<name>", text)?;
        let modules = self.modules.iter().enumerate().filter(|&(index, _)| only.is_none_or(|only| only == index));
        let roots: Vec<_> = modules.map(|(_, &module)| self.root(module)).collect();
        let attempts = roots.iter().map(|&root| (root, false)).chain(roots.first().map(|&root| (root, true)));
        let mut first_error = None;
        for (root, sees_all) in attempts {
            let read =
                |checker: &mut crate::check::Checker<'a>| checker.blank_body().quietly(|it| meaning(it, written));
            match self.checker.in_scope(root, |it| if sees_all { it.seeing_all(read) } else { read(it) }) {
                (Some(found), None) => return Some(found),
                (_, error) => first_error = first_error.or(error),
            }
        }
        self.checker.report(first_error?);
        None
    }

    pub fn find_type(&mut self, name: &str) -> Option<TypeId> {
        let meaning = |body: &mut BodyChecker<'_, 'a>, written: &'a ast::Expr<'a>| match body.term(written) {
            Term::Generic(generic) if body.decls[generic.decl].kind == Kind::Struct => {
                Some(body.own_type(generic.decl))
            }
            Term::Value(value) => Some(body.integer_argument(value)),
            term => Some(body.as_type(term, written.span)),
        };
        self.read(None, name, meaning).filter(|&ty| !self.checker.types.has_error(ty)).map(TypeId)
    }

    pub fn find_functions(&mut self, module: Option<usize>, name: &str) -> Vec<DeclarationId> {
        let meaning = |body: &mut BodyChecker<'_, 'a>, written| match body.term(written) {
            Term::Functions(overloads) => Some(overloads),
            _ => None,
        };
        let Some(Overloads { found, explicit, .. }) = self.read(module, name, meaning) else { return Vec::new() };
        found.iter().map(|it| self.applied(it.decl, &[it.outer, explicit.unwrap_or_default()].concat())).collect()
    }

    pub fn find_members(&mut self, TypeId(ty): TypeId, name: &str) -> Vec<DeclarationId> {
        let (name, arguments) = match self.checker.syntax.parse_expression("<name>", name).map(|it| it.kind) {
            Some(ast::ExprKind::Specialize(&(member, arguments))) => (member.as_word().unwrap_or(name), arguments),
            _ => (if name == "$init" { "__init" } else { name }, &[][..]),
        };
        let Some(root) = self.modules.first().map(|&module| self.root(module)) else { return Vec::new() };
        let (found, explicit) = self.checker.in_scope(root, |checker| {
            checker.seeing_all(|checker| {
                let explicit: Vec<Ty> = arguments.iter().map(|it| checker.blank_body().generic_argument(it)).collect();
                (checker.find_members(ty, name), explicit)
            })
        });
        found.iter().map(|it| self.applied(it.decl, &[it.outer, &explicit].concat())).collect()
    }

    pub fn resolve_call(&mut self, functions: &[DeclarationId], arguments: &[TypeId]) -> Option<DeclarationId> {
        let found = functions.iter().map(|id| self.items[id.0].declared).map(|function| crate::check::Found {
            decl: function.decl,
            outer: &function.args[..self.checker.decls[function.decl].outer],
            distance: 0,
        });
        let found = self.checker.alloc_slice(&found.collect::<Vec<_>>());
        let name = ast::Name { text: self.checker.decls[found.first()?.decl].name, span: Span::NONE };
        let overloads = Overloads { name, found, receiver: None, explicit: None };
        let root = self.root(*self.modules.first()?);
        let best = self.checker.in_scope(root, |checker| {
            checker.seeing_all(|checker| {
                let mut body = checker.blank_body();
                let args: Vec<Expr> = arguments.iter().map(|it| body.add_temporary(it.0, Span::NONE).1).collect();
                body.best_overload(&overloads, &args).ok()
            })
        })?;
        Some(self.id(best.callee))
    }
}
