//! `throw`, `try` and `catch`, as ordinary code. A function that throws has one more `out` parameter, an `Optional` of
//! its error. A `try` tests it after the call, and `catch` is the code after a block that a `throw` breaks out of.

use super::BodyChecker;
use super::jumps::Construct;
use super::locals::Meaning;
use crate::model::tree::{Expr, ExprKind, JumpId, LocalId, OPTIONAL_FLAG, OPTIONAL_VALUE, Stmt, StmtKind};
use crate::model::{Param, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;

#[derive(Clone, Copy)]
struct Handler {
    /// The block that ends where the handler begins.
    block: JumpId,
    /// Takes the error. A handler without one catches every error.
    variable: Option<LocalId>,
}

#[derive(Default)]
pub struct Throwing {
    handlers: Vec<Handler>,
    /// The parameter through which the function hands on an error.
    out: Option<LocalId>,
    /// The operand of the `try` being checked, until a call that throws is found there.
    tried: Option<Span>,
    /// Nothing can leave a loop from its step.
    pub is_in_step: bool,
}

impl<'a> BodyChecker<'_, 'a> {
    /// Adds the parameter for errors, and gives the statement that must start the body.
    pub fn add_error_param(&mut self, param: Param<'a>, span: Span) -> Stmt<'a> {
        let out = self.add_param(param);
        self.throwing.out = Some(out);
        self.set(out, Expr { kind: ExprKind::Zero, ty: param.ty, span })
    }

    fn set(&mut self, local: LocalId, value: Expr<'a>) -> Stmt<'a> {
        let (target, span) = (self.local_expr(local, value.span), value.span);
        let assignment = Expr { kind: ExprKind::Assign(self.alloc(target), self.alloc(value)), ty: value.ty, span };
        Stmt { kind: StmtKind::Expr(self.alloc(assignment)), span }
    }

    /// A variable that the user's code can only read, and the statement that declares it.
    fn error_variable(&mut self, name: &'a str, ty: Ty, span: Span) -> (LocalId, Stmt<'a>) {
        let local = self.add_local(name, ty, false);
        (self.locals[local].is_written, self.locals[local].needs_storage) = (true, true);
        (local, Stmt { kind: StmtKind::Let(local, Some(self.alloc(Expr { kind: ExprKind::Zero, ty, span }))), span })
    }

    pub fn block(&self, statements: &[Stmt<'a>], span: Span) -> Stmt<'a> {
        Stmt { kind: StmtKind::Block(self.alloc_slice(statements)), span }
    }

    pub fn catch_stmt(
        &mut self,
        body: &'a ast::Stmt<'a>,
        caught: Option<&'a ast::Decl<'a>>,
        handler: &'a ast::Stmt<'a>,
    ) -> StmtKind<'a> {
        let (mut statements, span) = (Vec::new(), body.span);
        let variable = caught.and_then(|caught| self.params(std::slice::from_ref(caught)).first()).map(|param| {
            let (local, declaration) = self.error_variable(param.ast.name.text, param.ty, param.ast.name.span);
            statements.push(declaration);
            local
        });
        let whole = self.jumps.next_id();
        let (_, _, inside) = self.inside(Construct::Block, |checker| {
            let block = checker.jumps.next_id();
            checker.throwing.handlers.push(Handler { block, variable });
            let (_, _, body) =
                checker.inside(Construct::Block, |checker| checker.scoped(std::slice::from_ref(body), span));
            checker.throwing.handlers.pop();
            let tried = checker.block(&[body, Stmt { kind: StmtKind::Break(whole), span }], span);
            let mark = checker.names.enter();
            if let Some((caught, local)) = caught.zip(variable) {
                checker.bind_name(caught.name, Meaning::Local(local));
            }
            let handler = checker.scoped(std::slice::from_ref(handler), handler.span);
            checker.names.leave(mark);
            checker.block(&[Stmt { kind: StmtKind::Labelled(block, checker.alloc(tried)), span }, handler], span)
        });
        statements.push(Stmt { kind: StmtKind::Labelled(whole, self.alloc(inside)), span });
        self.block(&statements, span).kind
    }

    /// Hands `error` to the nearest `catch` of its type, or else to the caller.
    pub fn throw_stmt(&mut self, error: Expr<'a>, span: Span) -> Stmt<'a> {
        let (ty, mut handlers) = (self.erased(error.ty), self.throwing.handlers.clone());
        let ty = self.canonical(ty);
        handlers
            .retain(|handler| handler.variable.is_none_or(|local| self.checker.canonical(self.locals[local].ty) == ty));
        let problem = match (handlers.last(), self.throwing.out) {
            _ if self.types.has_error(ty) => return self.block(&[], span),
            _ if self.throwing.is_in_step => "an error cannot be thrown from the step of a `for`".into(),
            (Some(handler), _) if self.jumps.can_leave(handler.block) => {
                let handed = match handler.variable {
                    Some(local) => {
                        let error = self.convert(error, self.locals[local].ty);
                        self.set(local, error)
                    }
                    None => Stmt { kind: StmtKind::Expr(self.alloc(error)), span },
                };
                return self.block(&[handed, Stmt { kind: StmtKind::Break(handler.block), span }], span);
            }
            _ if self.jumps.in_defer() => "an error cannot leave a deferred statement; catch it there".into(),
            (_, Some(out)) => {
                let optional = self.locals[out].ty;
                let declared = if let TyKind::Optional(declared) = self.types[optional] { declared } else { Ty::ERROR };
                if self.converts(error.ty, declared) && !self.needs_enum_cast(error.ty, declared) {
                    let error = self.convert(error, declared);
                    let error = self.some(error, optional);
                    let handed = self.set(out, error);
                    return self.block(&[handed, Stmt { kind: StmtKind::Return(None), span }], span);
                }
                format!("this function throws `{}`, and nothing here catches `{}`", self.show(declared), self.show(ty))
            }
            (_, None) => {
                format!("nothing catches this `{0}`; add a `catch`, or `throws {0}` to the function", self.show(ty))
            }
        };
        self.error(span, problem);
        self.block(&[], span)
    }

    pub fn try_expr(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Expr<'a> {
        let (value, throws) = self.trying(operand.span, |checker| checker.value(operand));
        if !throws && !self.types.has_error(value.ty) {
            self.error(span, "`try` belongs before a call of a function that throws");
        }
        value
    }

    /// Lets the call that begins where `span` does throw. Also says whether there was such a call.
    pub fn trying<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let outer = self.throwing.tried.replace(span);
        let checked = check(self);
        (checked, std::mem::replace(&mut self.throwing.tried, outer).is_none())
    }

    /// The call that `make` builds around a place for the error, followed by the test of that place.
    pub fn throwing_call(
        &mut self,
        (name, declared): (&str, Span),
        optional: Ty,
        span: Span,
        make: impl FnOnce(&mut Self, Expr<'a>) -> Expr<'a>,
    ) -> Expr<'a> {
        let TyKind::Optional(thrown) = self.types[optional] else { return Expr::error(span) };
        if self.throwing.tried.take_if(|tried| tried.start == span.start).is_none() {
            let error = Diagnostic::error(span, format!("`{name}` may throw, so its call needs a `try` before it"));
            self.report(error.with_label(declared, "declared here"));
            return Expr::error(span);
        }
        let (local, declaration) = self.error_variable("error", optional, span);
        let place = self.local_expr(local, span);
        let call = make(self, place);
        let (binding, result) = self.evaluate_once(call);
        let thrown = self.throw_stmt(self.part_expr(place, OPTIONAL_VALUE, thrown), span);
        let arms = self.alloc_slice(&[(self.part_expr(place, OPTIONAL_FLAG, Ty::BOOL), thrown)]);
        let test = Stmt { kind: StmtKind::If { arms, otherwise: None, hint: None }, span };
        let [declaration, test] =
            [declaration, test].map(|step| Expr { kind: ExprKind::Statement(self.alloc(step)), ty: Ty::VOID, span });
        Expr { kind: ExprKind::Sequence(self.alloc_slice(&[declaration, binding, test, result])), ..call }
    }
}
