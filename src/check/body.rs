//! Function bodies and initialisers, each checked once, when first asked for.

use std::rc::Rc;

use super::Checker;
use super::decls::{DeclId, DeclList, Kind};
use super::headers::{Mode, Param};
use super::locals::Meaning;
use super::tree::{Body, Expr, Initializer, LocalId};
use crate::syntax::ast;

const UNINITIALIZED_WARNING: u32 = 41016;

impl<'a> Checker<'a> {
    pub fn has_body(&self, id: DeclId) -> bool {
        self.decls[id].ast.function().is_some_and(|function| !matches!(function.body, ast::Body::Absent))
    }

    /// Every declaration of the function that `id` declares: prototypes, definitions, and versions for single targets.
    pub fn versions(&mut self, id: DeclId) -> DeclList {
        let decl = self.decls[id];
        let Some(parent) = decl.parent.filter(|_| decl.kind != Kind::Accessor) else { return [id][..].into() };
        let mut namesakes = self.own_members(parent, decl.name);
        let is_linked = |checker: &Self, id: DeclId| {
            let ast = checker.decls[id].ast;
            ast.has_modifier("extern") || ast.has_modifier("export") || !checker.has_body(id)
        };
        namesakes.retain(|&mut other| {
            other == id
                || (self.decls[other].module == decl.module || is_linked(self, id) || is_linked(self, other))
                    && self.same_header(id, other)
        });
        namesakes
    }

    fn same_header(&mut self, a: DeclId, b: DeclId) -> bool {
        let (first, second) = (self.decls[a], self.decls[b]);
        let is_postfix = |ast: &ast::Decl| ast.has_modifier("__postfix");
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
        let body = written.map(|written| Rc::new(self.checked(id, |checker| checker.check_body(id, written))));
        self.known.bodies.insert(id, body.clone());
        body
    }

    fn check_body(&mut self, id: DeclId, written: &'a ast::Stmt<'a>) -> super::tree::Stmt<'a> {
        let (decl, signature) = (self.decls[id], self.signature(id));
        if decl.ast.function().is_some_and(|function| function.throws.is_some()) {
            self.unsupported(decl.span, "`throws`");
        }
        if decl.ast.generics.is_some_and(|generics| {
            generics.params.iter().any(|param| matches!(param.kind, ast::GenericParamKind::Pack))
        }) {
            self.unsupported(decl.span, "variadic generics");
        }
        self.cx.result = signature.result;
        self.cx.this = match signature.this {
            Some(this) => Some(self.add_local(this.ast.name.text, this.ty, this.mode.writes() || decl.name == "ref")),
            None => (decl.kind == Kind::Constructor).then(|| self.add_local("this", signature.result, true)),
        };
        for &param in signature.params {
            let local = self.add_param(param);
            self.bind_name(param.ast.name, Meaning::Local(local));
        }
        let body = self.scoped(std::slice::from_ref(written), written.span);
        for local in std::mem::take(&mut self.cx.uninitialized) {
            let local = self.cx.locals[local];
            if !local.first_use.is_none() && !local.is_set_first {
                self.warn(
                    UNINITIALIZED_WARNING,
                    local.first_use,
                    format!("`{}` is read before it has a value", local.name),
                );
            }
        }
        body
    }

    pub(super) fn add_param(&mut self, param: Param<'a>) -> LocalId {
        let is_mutable = param.mode.writes() || param.mode != Mode::ConstRef && !param.ast.is_constant();
        self.add_local(param.ast.name.text, param.ty, is_mutable)
    }

    /// Of a variable or field. A field's has `this` as its first local, since it may read the fields before it.
    pub fn initializer(&mut self, id: DeclId) -> Option<Initializer<'a>> {
        let decl = self.decls[id];
        let written = decl.ast.initializer()?;
        let check = |checker: &mut Self| {
            if let Some(owner) = checker.owner(id).filter(|_| decl.kind == Kind::Field) {
                let this = checker.self_type(owner);
                checker.cx.this = Some(checker.add_local("this", this, false));
            }
            let declared = decl.ast.written_type().map(|ty| checker.type_expr(ty));
            checker.initial_value(declared, written)
        };
        self.remember(id, |known| &mut known.initializers, None, |checker| Some(Rc::new(checker.checked(id, check))))
    }

    pub fn default_argument(&mut self, function: DeclId, index: u32) -> Initializer<'a> {
        if let Some(known) = self.known.default_arguments.get(&(function, index)) {
            return known.clone();
        }
        let param = self.signature(function).params[index as usize];
        let checked = Rc::new(self.checked(function, |checker| match param.ast.initializer() {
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
