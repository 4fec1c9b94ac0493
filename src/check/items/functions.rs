//! Function bodies and initialisers, each checked once, when first asked for.

use std::sync::Arc;

use super::index::{FEW, Groups, Outline};
use crate::check::{BodyChecker, Checker};
use crate::model::tree::{Body, Expr, Initializer};
use crate::model::{Decl, DeclId, DeclList, Kind};
use crate::syntax::ast;
use crate::syntax::modifiers::ModifierKind;

impl<'a> Checker<'a> {
    /// Every declaration of the function that `id` declares: prototypes, definitions, and versions for single targets.
    pub fn versions(&mut self, id: DeclId) -> DeclList {
        let decl = self.decls[id];
        let Some(parent) = decl.parent.filter(|_| decl.kind != Kind::Accessor) else { return [id][..].into() };
        let mut own = self.namesakes_in_module(id);
        own.retain(|&mut other| other == id || self.same_header(id, other));
        let is_marked = |checker: &Self, id: DeclId| {
            let ast = checker.decls[id].ast;
            ast.has_modifier(ModifierKind::Extern) || ast.has_modifier(ModifierKind::Export)
        };
        // A function that its module defines, and does not mark for linking, is no other module's business.
        let is_open =
            own.iter().any(|&version| is_marked(self, version)) || !own.iter().any(|&version| self.has_body(version));
        if !is_open {
            return own;
        }
        let mut all = self.own_members(parent, decl.name);
        if decl.is_library() && is_marked(self, id) {
            let namesakes = self.tables[self.global_table].by_name.get(decl.name).into_iter().flatten();
            all.extend(namesakes.copied().filter(|&other| is_marked(self, other)));
        }
        all.retain(|&mut other| {
            own.contains(&other) || self.decls[other].module != decl.module && self.same_header(id, other)
        });
        all
    }

    /// What the module of `id` declares under its name beside it, `id` included. Where `id` is one of many functions,
    /// most of those with other parameters are left out.
    pub fn namesakes_in_module(&mut self, id: DeclId) -> DeclList {
        let Decl { name, module, parent, kind, .. } = self.decls[id];
        let Some(parent) = parent else { return DeclList::new() };
        let Some(table) = self.decls[parent].table.filter(|&table| self.named_in(table, name).len() > FEW) else {
            let mut all = self.own_members(parent, name);
            all.retain(|&mut other| self.decls[other].module == module);
            return all;
        };
        let (count, key) = (self.count_declared_by(module, table, name), (table, name, module));
        if count <= FEW || !kind.is_callable() {
            let mut all = self.declared_by(module, table, name);
            all.retain(|&mut other| self.decls[other].module == module);
            return all;
        }
        if !self.indices.by_header.contains_key(&key) {
            let mut groups = Groups::default();
            for other in self.declared_by(module, table, name) {
                if self.decls[other].module == module {
                    groups.add(self.outline(other), other);
                }
            }
            self.indices.by_header.insert(key, groups);
        }
        let outline = self.outline(id);
        self.indices.by_header[&key].among([outline, None])
    }

    /// Functions with the same header have the same outline. Whatever is no function has none.
    fn outline(&mut self, id: DeclId) -> Option<Outline> {
        let decl = self.decls[id];
        let params = decl.kind.is_callable().then(|| self.signature(id).params)?;
        let mut outline: Outline = params.iter().map(|param| self.head(param.ty)).collect();
        outline.extend(decl.own_params().iter().map(|&param| self.constrained_head(id, param)));
        Some(outline)
    }

    fn same_header(&mut self, a: DeclId, b: DeclId) -> bool {
        let (first, second) = (self.decls[a], self.decls[b]);
        let is_postfix = |ast: &ast::Decl| ast.has_modifier(ModifierKind::Postfix);
        if first.kind != second.kind
            || first.params.len() != second.params.len()
            || is_postfix(first.ast) != is_postfix(second.ast)
        {
            return false;
        }
        let count = |ast: &ast::Decl| ast.params().iter().filter(|param| !param.is_void()).count();
        if count(first.ast) != count(second.ast)
            || first.params.iter().zip(second.params).any(|(&a, &b)| self.is_value(a) != self.is_value(b))
        {
            return false;
        }
        let (mine, theirs) = (self.constraints(a), self.constraints(b));
        let same_params = self.signature(a).params.iter().zip(self.signature(b).params).all(|(a, b)| {
            a.ty == self.substitute(b.ty, first.params)
                && !self.types.has_error(a.ty)
                && a.mode.writes() == b.mode.writes()
        });
        same_params
            && mine.len() == theirs.len()
            && mine.iter().zip(theirs).all(|(a, b)| {
                a.bound == self.substitute(b.bound, first.params)
                    && a.subject == self.substitute(b.subject, first.params)
            })
    }

    pub fn body(&mut self, id: DeclId) -> Option<Body<'a>> {
        if let Some(known) = self.known.bodies.get(&id) {
            return known.clone();
        }
        let written = match self.decls[id].ast.function()?.body {
            ast::Body::Absent => None,
            ast::Body::Parsed(body) => Some(body),
            ast::Body::Unparsed(span) => self.syntax.library_body(span),
        };
        let body = written.map(|written| Arc::new(self.checked_body(id, written)));
        self.known.bodies.insert(id, body.clone());
        body
    }

    /// The checked initialiser of a variable or field. A field's has `this` as its first local, since it may read the
    /// fields before it.
    pub fn initializer(&mut self, id: DeclId) -> Option<Initializer<'a>> {
        let decl = self.decls[id];
        let written = decl.ast.initializer()?;
        let check = |checker: &mut BodyChecker<'_, 'a>| {
            if let Some(owner) = checker.owner(id).filter(|_| decl.kind == Kind::Field) {
                let this = checker.self_type(owner);
                checker.add_this(this, false);
            }
            let declared = decl.ast.written_type().map(|ty| checker.type_in(ty, decl.ast));
            checker.initial_value(declared, written)
        };
        self.remember(id, |known| &mut known.initializers, None, |checker| Some(Arc::new(checker.checked(id, check))))
    }

    pub fn default_argument(&mut self, function: DeclId, index: u32) -> Initializer<'a> {
        if let Some(known) = self.known.default_arguments.get(&(function, index)) {
            return known.clone();
        }
        let param = self.signature(function).params[index as usize];
        let checked = Arc::new(self.checked(function, |checker| match param.ast.initializer() {
            Some(written) => checker.initial_value(Some(param.ty), written),
            None => {
                checker.error(param.ast.name.span, "this parameter needs a default too, as one before it has");
                Expr::error(param.ast.name.span)
            }
        }));
        self.known.default_arguments.insert((function, index), checked.clone());
        checked
    }
}
