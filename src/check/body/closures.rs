//! Lambdas, and functions that are passed by name. Each becomes a struct of its own: the fields are copies of the
//! locals that it uses, and its `operator()` makes it an `IFunc`.

use std::mem::{swap, take};
use std::sync::Arc;

use super::BodyChecker;
use super::expr::{Exprs, Overloads};
use super::locals::Meaning;
use super::opening::foreseeing_changes;
use crate::base::{Arena, Id};
use crate::check::Checker;
use crate::model::tree::{Checked, Expr, ExprKind, Local, LocalId, Stmt, StmtKind};
use crate::model::{Carries, DeclId, DeclRef, Elements, Kind, Mode, Param, Signature, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, DeclKind};

/// A body that waits while a lambda inside it is checked.
pub struct Enclosing<'a> {
    locals: Arena<LocalId, Local<'a>>,
    this: Option<LocalId>,
    /// How many names were bound before the lambda began.
    names: usize,
    /// Locals of this body, each with the lambda's copy of it.
    captures: Vec<(LocalId, LocalId)>,
    /// The first `return` of the lambda, which gives it its result type.
    first_return: Option<Span>,
}

/// The lambda's own `this`, which no name refers to.
fn closure_local() -> LocalId {
    LocalId::from_index(0)
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn lambda_expr(&mut self, written: &'a ast::Decl<'a>, span: Span) -> Expr<'a> {
        let Some(&ast::Function { params, body: ast::Body::Parsed(body), .. }) = written.function() else {
            return Expr::error(span);
        };
        let params = self.params(params);
        if let Some(param) = params.iter().find(|param| param.ast.initializer().is_some()) {
            self.error(param.ast.name.span, "a lambda's parameter takes no default");
        }
        foreseeing_changes(|changes| {
            self.closure("lambda", written, params, span, |inner, locals| {
                for (param, &local) in params.iter().zip(locals) {
                    inner.bind_name(param.ast.name, Meaning::Local(local));
                    inner.note_variable(local);
                }
                inner.watching_changes(changes, |inner| inner.scoped(std::slice::from_ref(body), body.span))
            })
        })
    }

    /// A function as an argument, as in `twice(square, x)`.
    pub fn function_value(&mut self, overloads: &'a Overloads<'a>, span: Span) -> Expr<'a> {
        let (found, name) = (overloads.found[0], overloads.name.text);
        let (decl, versions) = (self.decls[found.decl], self.versions(found.decl));
        let explicit = self.explicit_arguments(found.decl, overloads.explicit.unwrap_or_default()).unwrap_or_default();
        let problem = match () {
            _ if overloads.found.iter().any(|other| !versions.contains(&other.decl)) => "has several overloads",
            _ if explicit.len() != decl.own_params().len() => "lacks its generic arguments",
            _ if !self.is_static(found.decl) => "is a method",
            _ => "",
        };
        if !problem.is_empty() {
            let error = Diagnostic::error(span, format!("expected a value, but this is the function `{name}`"));
            self.report(
                error.with_note(format!("to call it, add `(...)`; as it {problem}, only a lambda can pass it on")),
            );
            return Expr::error(span);
        }
        let (args, signature) = ([found.outer, &explicit].concat(), self.signature(found.decl));
        let params: Vec<_> =
            signature.params.iter().map(|&param| Param { ty: self.substitute(param.ty, &args), ..param }).collect();
        let empty = self.alloc(ast::Stmt { attributes: ast::Stmt::NO_ATTRIBUTES, kind: ast::StmtKind::Empty, span });
        let function = self.alloc(ast::Function {
            params: decl.ast.params(),
            result: None,
            throws: None,
            body: ast::Body::Parsed(empty),
        });
        let written = self.alloc(ast::Decl::synthetic("operator()", span, DeclKind::Function(function)));
        let name = self.arena.alloc_str(&format!("function {name}"));
        self.closure(name, written, self.alloc_slice(&params), span, |inner, locals| {
            let args = inner.passed_on(locals, span);
            let value = inner.call(&Overloads { receiver: None, ..*overloads }, &args, span);
            inner.result = value.ty;
            Stmt { kind: StmtKind::Return(Some(inner.alloc(value))), span }
        })
    }

    /// Parameters as the arguments of another call.
    pub fn passed_on(&mut self, params: &[LocalId], span: Span) -> Exprs<'a> {
        let mut args = Exprs::new();
        for &param in params {
            let value = self.local_expr(param, span);
            if self.locals[param].is_pack { args.extend(self.items(value)) } else { args.push(value) }
        }
        args
    }

    fn closure(
        &mut self,
        name: &'a str,
        call: &'a ast::Decl<'a>,
        params: &'a [Param<'a>],
        span: Span,
        check: impl FnOnce(&mut BodyChecker<'_, 'a>, &[LocalId]) -> Stmt<'a>,
    ) -> Expr<'a> {
        let (locals, names) = (take(&mut self.locals), self.names.count());
        self.enclosing.push(Enclosing { locals, this: self.this, names, captures: Vec::new(), first_return: None });
        let (mark, mut inner) = (self.names.enter(), self.checker.blank_body());
        swap(&mut inner.names, &mut self.names);
        swap(&mut inner.enclosing, &mut self.enclosing);
        inner.add_local("this", Ty::VOID, false);
        let param_locals: Vec<_> = params.iter().map(|&param| inner.add_param(param)).collect();
        let body = check(&mut inner, &param_locals);
        let BodyChecker { locals, names, enclosing, result, .. } = inner;
        (self.names, self.enclosing) = (names, enclosing);
        self.names.leave(mark);
        let Some(Enclosing { locals: own, captures, .. }) = self.enclosing.pop() else { return Expr::error(span) };
        self.locals = own;

        let captured: Exprs = captures.iter().map(|&(local, _)| self.local_expr(local, span)).collect();
        let fields: Vec<_> =
            captures.iter().map(|&(local, _)| (self.locals[local].name, self.locals[local].ty)).collect();
        let signature = Signature { this: None, params, throws: None, result };
        let Some((ty, members)) = self.declare_closure(name, &fields, call, signature, span) else {
            return Expr::error(span);
        };
        let inputs: Vec<_> = captures.iter().map(|capture| capture.1).chain(param_locals).collect();
        let gives_floats = self.carries(result) == Carries::Value || params.iter().any(|param| param.mode.writes());
        if gives_floats && self.keeps_derivatives(&body, locals.len(), &inputs) {
            self.differentiate_lambda(ty, members[fields.len()]);
        }
        let mut locals: Vec<_> = locals.iter().map(|(_, local)| *local).collect();
        locals[0].ty = ty;
        let this = self.alloc(Expr { kind: ExprKind::Local(closure_local()), ty, span });
        let copy = |(&(_, copy), &field): (&(LocalId, LocalId), &DeclId)| {
            let value = Expr { kind: ExprKind::Field(this, field), ty: locals[copy.index()].ty, span };
            Stmt { kind: StmtKind::Let(copy, Some(self.alloc(value))), span }
        };
        let statements: Vec<_> = captures.iter().zip(&members).map(copy).chain([body]).collect();
        let root = Stmt { kind: StmtKind::Block(self.alloc_slice(&statements)), span };
        let checked = Checked { locals: self.alloc_slice(&locals), root, unsupported: None };
        self.known.bodies.insert(members[fields.len()], Some(Arc::new(checked)));
        Expr { kind: ExprKind::Aggregate(self.alloc_slice(&captured)), ty, span }
    }

    /// The struct's type, and its fields followed by its `operator()`. What would be read from their syntax is filled
    /// in.
    fn declare_closure(
        &mut self,
        name: &'a str,
        fields: &[(&'a str, Ty)],
        call: &'a ast::Decl<'a>,
        signature: Signature<'a>,
        span: Span,
    ) -> Option<(Ty, Vec<DeclId>)> {
        let types = || fields.iter().map(|field| field.1).chain([signature.result]);
        if types().any(|ty| self.types.has_error(ty)) {
            return None;
        }
        if types().any(|ty| self.types.find_opened(ty).is_some() || !self.types.packs_in(ty).is_empty()) {
            self.error(
                span,
                "a lambda cannot hold or return a value whose type comes from an interface value or `each`",
            );
            return None;
        }
        let field = DeclKind::Variable { ty: None, init: None, is_let: false };
        let members: Vec<_> = fields.iter().map(|it| ast::Decl::synthetic(it.0, span, field)).chain([*call]).collect();
        let kind = DeclKind::Struct {
            bases: self.alloc_slice(&[ast::Expr { kind: ast::ExprKind::Name("IFunc"), span }]),
            members: Some(ast::Members::Parsed(self.alloc_slice(&members))),
            alias: None,
        };
        let (written, scope) = (self.alloc(ast::Decl::synthetic(name, span, kind)), self.here.scope);
        let id = self.declare_unnamed(written, scope);
        let (ty, members) = (self.own_type(id), self.all_members(id));
        for (&member, field) in members.iter().zip(fields) {
            self.known.types.insert(member, Some(field.1));
        }
        let this = Param { ty, mode: Mode::In, is_pack: false, ast: self.made_up_param("this", span) };
        self.known.signatures.insert(members[fields.len()], Some(Signature { this: Some(this), ..signature }));
        let mut params = Elements::new();
        for param in signature.params {
            if param.is_pack { params.extend(self.types.elements(param.ty)) } else { params.push(param.ty) }
        }
        // `IFunc` has no way to say `out` or `inout`.
        let takes_values = signature.params.iter().all(|param| !param.mode.writes());
        let base = takes_values.then(|| self.function_type(&params, signature.result));
        let bases = self.alloc_slice(base.as_slice());
        self.known.bases.insert(id, Some(bases));
        Some((ty, members))
    }

    /// `functype (A, B) -> R`, which is `IFunc<R, A, B>`.
    pub fn function_type(&mut self, params: &[Ty], result: Ty) -> Ty {
        let (interface, params) = (self.library_type("IFunc"), self.types.pack(params));
        let args = self.alloc_slice(&[result, params]);
        self.declared_type(DeclRef { decl: interface, args })
    }

    /// The local that has the binding at `position`, as the current body sees it.
    pub fn bound_local(&mut self, position: usize, local: LocalId, span: Span) -> Expr<'a> {
        let level = self.enclosing.partition_point(|outer| outer.names <= position);
        if level == self.enclosing.len() { self.local_expr(local, span) } else { self.capture(level, local, span) }
    }

    /// The `this` of the method that the current lambda is written in.
    pub fn captured_this(&mut self, span: Span) -> Option<Expr<'a>> {
        let this = self.enclosing.first()?.this?;
        Some(self.capture(0, this, span))
    }

    pub fn is_captured(&self, local: LocalId) -> bool {
        self.enclosing.last().is_some_and(|outer| outer.captures.iter().any(|capture| capture.1 == local))
    }

    /// Each lambda between the body at `level` and here gets a copy of `local`. A constant needs none.
    fn capture(&mut self, level: usize, mut local: LocalId, span: Span) -> Expr<'a> {
        let original = self.enclosing[level].locals[local];
        if let Some(value) = original.value.filter(|_| self.tag_type(original.ty).as_scalar().is_some()) {
            swap(&mut self.locals, &mut self.enclosing[level].locals);
            let constant = self.constant(value);
            swap(&mut self.locals, &mut self.enclosing[level].locals);
            if let Some(constant) = constant {
                return constant.to_expr(original.ty, span);
            }
        }
        let is_fixed =
            |checker: &mut Checker, part| matches!(checker.intrinsic_of(part), Some(("ray_query" | "atomic", _)));
        if self.contains(original.ty, &is_fixed) {
            let shown = self.show(original.ty);
            self.error(span, format!("a lambda copies what it uses, and a `{shown}` cannot be copied"));
            return Expr::error(span);
        }
        let copy = Local {
            is_mutable: false,
            is_written: false,
            is_static: false,
            needs_storage: false,
            value: None,
            ..original
        };
        for level in level..self.enclosing.len() {
            let known =
                self.enclosing[level].captures.iter().find(|capture| capture.0 == local).map(|capture| capture.1);
            local = known.unwrap_or_else(|| {
                let inner =
                    self.enclosing.get_mut(level + 1).map_or(&mut self.locals, |next| &mut next.locals).push(copy);
                self.enclosing[level].captures.push((local, inner));
                inner
            });
        }
        self.local_expr(local, span)
    }

    /// In a lambda, the first `return` settles the result type, and the others must agree with it.
    pub fn note_returned(&mut self, value: Option<&Expr<'a>>, span: Span) {
        let ty = value.map_or(Ty::VOID, |value| self.erased(value.ty));
        let Some(lambda) = self.enclosing.last_mut() else { return };
        let Some(first) = lambda.first_return else {
            lambda.first_return = Some(span);
            self.result = ty;
            if matches!(ty, Ty::LIST | Ty::NONE) {
                self.error(span, "this value does not say what type the lambda returns; cast it");
                self.result = Ty::ERROR;
            }
            return;
        };
        if ty != self.result && !self.types.has_error(ty) && !self.types.has_error(self.result) {
            let error = Diagnostic::error(
                span,
                format!("this lambda returns `{}`, not `{}`", self.show(self.result), self.show(ty)),
            );
            self.report(error.with_label(first, "its first `return` settles the type"));
            self.result = Ty::ERROR;
        }
    }

    /// The kind of code that the current statement is in.
    pub fn code_kind(&self) -> Kind {
        if self.enclosing.is_empty() { self.decls[self.here.scope].kind } else { Kind::Function }
    }
}
