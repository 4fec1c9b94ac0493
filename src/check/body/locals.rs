//! Local variables, and the nested scopes of names inside a body.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::BodyChecker;
use super::expr::Term;
use crate::check::items::lookup::FoundList;
use crate::model::tree::{Expr, ExprKind, Local, LocalId};
use crate::model::{DeclId, DeclRef, TableId, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::Name;

/// Most bodies have no more, and then their tables never grow.
pub const USUAL_LOCALS: usize = 28;

#[derive(Clone, Copy)]
pub enum Meaning {
    Local(LocalId),
    /// A struct or enum declared in the body.
    Decl(DeclId),
    Type(Ty),
}

struct Binding<'a> {
    name: Name<'a>,
    meaning: Meaning,
    shadowed: Option<usize>,
}

#[derive(Default)]
pub struct LocalNames<'a> {
    bindings: Vec<Binding<'a>>,
    innermost: FxHashMap<&'a str, usize>,
    /// Where the bindings begin that a new one must not repeat.
    scope_start: usize,
    /// The namespaces that `using` names in the body, each with how deep it is nested.
    usings: IndexMap<TableId, u32, FxBuildHasher>,
    /// The number of the last of those directives.
    pub last_using: Option<u32>,
}

/// What leaving a scope restores.
pub struct Mark {
    bindings: usize,
    scope_start: usize,
    usings: usize,
    last_using: Option<u32>,
}

impl<'a> LocalNames<'a> {
    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.bindings.iter().map(|binding| binding.name.text)
    }

    pub fn count(&self) -> usize {
        self.bindings.len()
    }

    /// The innermost declaration of `name`, and what it means.
    pub fn find(&self, name: &str) -> Option<(Name<'a>, Meaning)> {
        let binding = &self.bindings[*self.innermost.get(name)?];
        Some((binding.name, binding.meaning))
    }

    pub fn enter(&mut self) -> Mark {
        let scope_start = std::mem::replace(&mut self.scope_start, self.bindings.len());
        Mark { bindings: self.bindings.len(), scope_start, usings: self.usings.len(), last_using: self.last_using }
    }

    pub fn leave(&mut self, mark: Mark) {
        for binding in self.bindings.drain(mark.bindings..).rev() {
            match binding.shadowed {
                Some(outer) => self.innermost.insert(binding.name.text, outer),
                None => self.innermost.remove(binding.name.text),
            };
        }
        self.scope_start = mark.scope_start;
        self.usings.truncate(mark.usings);
        self.last_using = mark.last_using;
    }

    /// Ends a scope without hiding its names, as HLSL does after a `for`. Later declarations may reuse them.
    pub fn leak(&mut self) {
        self.scope_start = self.bindings.len();
    }
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn bind_name(&mut self, name: Name<'a>, meaning: Meaning) {
        if name.text.is_empty() {
            return;
        }
        self.trace_binding(name, meaning);
        let names = &mut self.names;
        if names.bindings.capacity() == 0 {
            names.bindings.reserve(USUAL_LOCALS);
            names.innermost.reserve(USUAL_LOCALS);
        }
        let shadowed = names.innermost.insert(name.text, names.bindings.len());
        let repeated =
            shadowed.filter(|&earlier| earlier >= names.scope_start).map(|earlier| names.bindings[earlier].name.span);
        names.bindings.push(Binding { name, meaning, shadowed });
        if let Some(earlier) = repeated {
            let error = Diagnostic::error(name.span, format!("`{}` is already declared in this scope", name.text));
            self.report(error.with_label(earlier, "first declared here"));
        }
    }

    /// A local that no name refers to yet.
    pub fn add_local(&mut self, name: &'a str, ty: Ty, is_mutable: bool) -> LocalId {
        self.locals.push(Local {
            name,
            ty,
            is_mutable,
            is_pack: false,
            is_precise: false,
            is_volatile: false,
            is_written: false,
            is_static: false,
            needs_storage: false,
            value: None,
            first_use: Span::NONE,
            uses: 0,
            is_set_first: false,
            loop_depth: self.jumps.loop_depth,
        })
    }

    pub fn add_temporary(&mut self, ty: Ty, span: Span) -> (LocalId, Expr<'a>) {
        let local = self.add_local("", ty, false);
        (local, Expr { kind: ExprKind::Local(local), ty, span })
    }

    /// An expression that evaluates `value`, and one that may then be used any number of times for it.
    pub fn evaluate_once(&mut self, value: Expr<'a>) -> (Expr<'a>, Expr<'a>) {
        let (local, reuse) = self.add_temporary(value.ty, value.span);
        (Expr { kind: ExprKind::Bind(local, self.alloc(value)), ty: Ty::VOID, span: value.span }, reuse)
    }

    pub fn local_expr(&mut self, id: LocalId, span: Span) -> Expr<'a> {
        let (loop_depth, local) = (self.jumps.loop_depth, &mut self.locals[id]);
        if local.first_use.is_none() {
            local.first_use = span;
            local.is_set_first = loop_depth > local.loop_depth;
        }
        local.uses += 1;
        Expr { kind: ExprKind::Local(id), ty: local.ty, span }
    }

    pub fn this_expr(&mut self, span: Span) -> Option<Expr<'a>> {
        self.this.map(|this| self.local_expr(this, span)).or_else(|| self.captured_this(span))
    }

    pub fn local_term(&mut self, name: &'a str, span: Span) -> Option<Term<'a>> {
        let position = *self.names.innermost.get(name)?;
        Some(match self.names.bindings[position].meaning {
            Meaning::Local(local) => Term::Value(self.bound_local(position, local, span)),
            Meaning::Type(ty) => Term::Type(ty),
            Meaning::Decl(decl) => {
                let around = &self.decls[decl];
                self.decl_term(DeclRef { decl, args: &around.params[..around.outer] }, None, span)
            }
        })
    }

    pub fn use_namespace(&mut self, namespace: DeclId) {
        let depth = self.enclosing(namespace).count() as u32;
        self.names.usings.extend(self.decls[namespace].table.map(|table| (table, depth)));
        self.usings.local_count += 1;
        self.names.last_using = Some(self.usings.local_count);
    }

    /// What the body's own `using` directives offer under `name`; an outer namespace counts as nearer.
    pub fn found_by_local_usings(&mut self, name: &str) -> FoundList<'a> {
        let usings = &self.names.usings;
        if usings.is_empty() {
            return FoundList::new();
        }
        let homes = self.usings.homes.get(name).map_or(&[][..], |homes| homes);
        let mut used: Vec<_> = if usings.len() <= homes.len() {
            usings.iter().map(|(&table, &depth)| (table, depth)).collect()
        } else {
            homes.iter().filter_map(|home| Some((*home, *usings.get(home)?))).collect()
        };
        used.sort_by_key(|(table, _)| usings.get_index_of(table));
        used.into_iter().flat_map(|(table, depth)| self.namespace_members(table, name, 2 * depth)).collect()
    }
}
