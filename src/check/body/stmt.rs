//! Statements and local declarations.

use super::BodyChecker;
use super::expr::Term;
use super::jumps::Construct;
use super::locals::Meaning;
use crate::ir::Space;
use crate::model::tree::{Expr, ExprKind, Hints, OPTIONAL_FLAG, OPTIONAL_VALUE, Stmt, StmtKind};
use crate::model::{Kind, Ty, TyKind, declared_space};
use crate::source::Span;
use crate::syntax::ast::{self, DeclKind, StmtKind as Syntax};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

impl<'a> BodyChecker<'_, 'a> {
    pub fn scoped(&mut self, written: &'a [ast::Stmt<'a>], span: Span) -> Stmt<'a> {
        let mark = self.names.enter();
        let statements = self.statement_list(written);
        self.names.leave(mark);
        match statements[..] {
            // The braces of a body need no second scope around them.
            [only @ Stmt { kind: StmtKind::Block(_), .. }] if only.span == span => only,
            _ => Stmt { kind: StmtKind::Block(self.alloc_slice(&statements)), span },
        }
    }

    pub fn statements(&mut self, written: &'a [ast::Stmt<'a>]) -> &'a [Stmt<'a>] {
        let checked = self.statement_list(written);
        self.alloc_slice(&checked)
    }

    fn statement_list(&mut self, written: &'a [ast::Stmt<'a>]) -> Vec<Stmt<'a>> {
        let mut checked = Vec::with_capacity(written.len());
        let mark = self.openings.enter_scope();
        written.iter().for_each(|statement| self.statement(statement, &mut checked));
        self.openings.leave_scope(mark);
        checked
    }

    fn statement(&mut self, written: &'a ast::Stmt<'a>, checked: &mut Vec<Stmt<'a>>) {
        let (outer, start) = (self.openings.enter_statement(), checked.len());
        self.bare_statement(written, checked);
        let bindings = self.openings.leave_statement(outer);
        if !bindings.is_empty() {
            checked.splice(start..start, bindings);
        }
    }

    fn bare_statement(&mut self, written: &'a ast::Stmt<'a>, checked: &mut Vec<Stmt<'a>>) {
        let span = written.span;
        let hints = self.hints(written);
        let kind = match written.kind {
            Syntax::Empty => return,
            Syntax::Decls(decls) => return checked.extend(decls.iter().filter_map(|decl| self.local_decl(decl))),
            Syntax::Block(inner) => self.scoped(inner, span).kind,
            Syntax::Expr(value) => {
                let value = self.dropped_value(value);
                StmtKind::Expr(self.alloc(value))
            }
            Syntax::If { arms, otherwise } => self.if_stmt(arms, otherwise, hints),
            Syntax::While { condition, body } | Syntax::DoWhile { body, condition } => {
                self.loop_stmt(written, hints, [Some(condition), None], body)
            }
            Syntax::For { init, control, body } => {
                let mark = self.names.enter();
                self.statement(init, checked);
                let kind = self.loop_stmt(written, hints, *control, body);
                // In HLSL files, as in old C, the variable of a `for` lives on after the loop.
                if self.is_hlsl() {
                    self.names.leak()
                } else {
                    self.names.leave(mark)
                }
                kind
            }
            Syntax::StaticFor { name, bounds, body } => self.static_for(*name, *bounds, body),
            Syntax::Switch { selector, body } => self.switch_stmt(hints, selector, body),
            Syntax::TargetSwitch(body) => self.target_switch(body),
            Syntax::StageSwitch(body) => StmtKind::StageSwitch(self.named_cases(body)),
            Syntax::Case(_) | Syntax::Default => {
                return self.error(span, "`case` and `default` belong directly inside a `switch`");
            }
            Syntax::Labelled(label, inner) => {
                self.jumps.label = Some(label.text);
                if matches!(
                    inner.kind,
                    Syntax::While { .. } | Syntax::DoWhile { .. } | Syntax::For { .. } | Syntax::Switch { .. }
                ) {
                    return self.statement(inner, checked);
                }
                let (id, _, body) =
                    self.inside(Construct::Block, |checker| checker.scoped(std::slice::from_ref(inner), span));
                StmtKind::Labelled(id, self.alloc(body))
            }
            Syntax::Break(label) => self.break_stmt(label, span),
            Syntax::Continue => self.continue_stmt(span),
            Syntax::Return(value) => self.return_stmt(value, span),
            Syntax::Throw(error) => {
                let error = self.value(error);
                self.throw_stmt(error, span).kind
            }
            Syntax::Catch { body, caught, handler } => self.catch_stmt(body, caught, handler),
            Syntax::Discard => StmtKind::Discard,
            Syntax::Defer(inner) => {
                let (_, _, body) =
                    self.inside(Construct::Defer, |checker| checker.scoped(std::slice::from_ref(inner), span));
                StmtKind::Defer(self.alloc(body))
            }
            Syntax::IntrinsicAsm(text) => StmtKind::Spelling(text),
            Syntax::Unsupported(feature) => return self.unsupported(span, feature),
        };
        checked.push(Stmt { kind, span });
    }

    /// Checks an expression whose value is not used, such as a statement or the step of a `for`.
    pub fn dropped_value(&mut self, written: &'a ast::Expr<'a>) -> Expr<'a> {
        let value = self.value(written);
        if let ExprKind::Call(&(callee, _)) = value.kind
            && self.decls[callee.decl].kind != Kind::Constructor
            && self.decls[callee.decl].ast.has_attribute(AttributeKind::NoDiscard)
        {
            let name = self.decls[callee.decl].name;
            self.error(value.span, format!("the result of `{name}` must be used; cast it to `void` to drop it"));
        }
        if value.ty == Ty::LIST {
            self.error(value.span, "a list needs a type to initialise");
        }
        value
    }

    fn if_stmt(
        &mut self,
        written: &'a [ast::IfArm<'a>],
        otherwise: Option<&'a ast::Stmt<'a>>,
        hints: Hints,
    ) -> StmtKind<'a> {
        let mut arms = Vec::with_capacity(written.len());
        for arm in written {
            let (mark, value, span) = (self.names.enter(), self.value(arm.condition), arm.body.span);
            let (condition, binding) = match arm.binding {
                Some(name) => self.unwrap_into(name, value),
                None => (self.condition(value), None),
            };
            let established = self.established_by(&condition);
            let assumed = self.assume(&established);
            let body = self.scoped(std::slice::from_ref(arm.body), span);
            self.forget_assumptions(assumed);
            self.names.leave(mark);
            arms.push((
                condition,
                binding
                    .map_or(body, |binding| Stmt { kind: StmtKind::Block(self.alloc_slice(&[binding, body])), span }),
            ));
        }
        let otherwise = otherwise.map(|body| self.scoped(std::slice::from_ref(body), body.span));
        StmtKind::If {
            arms: self.alloc_slice(&arms),
            otherwise: otherwise.map(|body| self.alloc(body)),
            hint: hints.hint,
        }
    }

    /// The test of `if (let name = value)`, and the declaration that starts its body.
    fn unwrap_into(&mut self, name: ast::Name<'a>, value: Expr<'a>) -> (Expr<'a>, Option<Stmt<'a>>) {
        let held = if let TyKind::Optional(held) = self.types[value.ty] { held } else { Ty::ERROR };
        if held == Ty::ERROR && !self.types.has_error(value.ty) {
            self.error(value.span, format!("`if (let ...)` takes an `Optional`, not `{}`", self.show(value.ty)));
        }
        let ((bind, optional), local) = (self.evaluate_once(value), self.add_local(name.text, held, false));
        self.bind_name(name, Meaning::Local(local));
        let part = |index, ty| self.part_expr(optional, index, ty);
        let declaration =
            Stmt { kind: StmtKind::Let(local, Some(self.alloc(part(OPTIONAL_VALUE, held)))), span: name.span };
        (self.sequence(bind, part(OPTIONAL_FLAG, Ty::BOOL)), Some(declaration))
    }

    fn return_stmt(&mut self, written: Option<&'a ast::Expr<'a>>, span: Span) -> StmtKind<'a> {
        let value = written.map(|written| self.value(written));
        self.note_returned(value.as_ref(), span);
        let result = self.result;
        if self.jumps.in_defer() {
            self.error(span, "a deferred statement cannot return");
        }
        let Some(value) = value else {
            if result != Ty::VOID && result != Ty::ERROR && self.code_kind() != Kind::Constructor {
                self.error(span, format!("this function must return a value of type `{}`", self.show(result)));
            }
            return StmtKind::Return(None);
        };
        if result == Ty::VOID && value.ty != Ty::VOID && value.ty != Ty::ERROR {
            self.error(value.span, "this function returns `void`, so `return` takes no value");
            return StmtKind::Return(None);
        }
        let value = self.convert(value, result);
        if self.enclosing.is_empty() && self.gives_place(self.here.scope) {
            self.require_place(&value);
        }
        StmtKind::Return(Some(self.alloc(value)))
    }

    fn local_decl(&mut self, decl: &'a ast::Decl<'a>) -> Option<Stmt<'a>> {
        match decl.kind {
            DeclKind::Variable { ty, init, .. } => return self.local_variable(decl, ty, init),
            DeclKind::Alias(ty) if decl.generics.is_none() => {
                let ty = self.type_expr(ty);
                self.bind_name(decl.name, Meaning::Type(ty));
                self.checker.declare(decl, self.checker.here.scope);
            }
            DeclKind::Struct { .. } | DeclKind::Enum { .. } | DeclKind::Alias(_) => {
                let id = self.checker.declare(decl, self.checker.here.scope);
                self.bind_name(decl.name, Meaning::Decl(id));
                self.local_types.push(id);
            }
            DeclKind::Using(namespace) => {
                let namespace = self.namespace_expr(namespace)?;
                self.use_namespace(namespace);
            }
            DeclKind::StaticAssert { condition, message } => {
                let call = self.static_assert(condition, message, decl.name.span);
                return Some(Stmt { kind: StmtKind::Expr(self.alloc(call)), span: decl.name.span });
            }
            DeclKind::Unsupported(feature) => self.unsupported(decl.name.span, feature),
            _ => self.error(decl.name.span, "only variables and types can be declared inside a function"),
        }
        None
    }

    pub fn static_assert(
        &mut self,
        condition: &'a ast::Expr<'a>,
        message: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> Expr<'a> {
        let args: Vec<_> = [Some(condition), message].into_iter().flatten().map(|arg| self.value(arg)).collect();
        self.call_built_in("static_assert", &args, span)
    }

    fn local_variable(
        &mut self,
        decl: &'a ast::Decl<'a>,
        written: Option<&'a ast::Expr<'a>>,
        init: Option<&'a ast::Expr<'a>>,
    ) -> Option<Stmt<'a>> {
        let (name, span) = (decl.name, decl.name.span);
        // The parser read `a * b;` as declaring a pointer `b`. If `a` is a value, it is a product instead.
        if let (Some(ast::ExprKind::PointerTo(left)), None) = (written.map(|ty| ty.kind), init)
            && matches!(self.quietly(|checker| checker.term(left)).0, Term::Value(value) if value.ty != Ty::ERROR)
        {
            self.name_term(name.text, span);
            let left = self.value(left);
            return Some(Stmt { kind: StmtKind::Expr(self.alloc(left)), span });
        }
        let declared = written.map(|ty| self.type_in(ty, decl));
        let value = init.map(|init| self.initial_value(declared, init));
        let ty = match (declared, value) {
            (Some(ty), Some(value)) if matches!(self.types[ty], TyKind::Array(_, None)) => value.ty,
            (Some(ty), _) | (None, Some(Expr { ty, .. })) => ty,
            (None, None) => {
                self.error(span, format!("`{}` needs a type or an initial value", name.text));
                Ty::ERROR
            }
        };
        self.check_local_variable(decl, ty);
        let space = declared_space(decl).filter(|&space| space != Space::Private || !decl.is_constant());
        let (local, value) = (
            self.add_local(name.text, ty, !decl.is_constant() || init.is_none()),
            value.map(|value| self.alloc(value)),
        );
        let info = &mut self.locals[local];
        info.is_static = space.is_some();
        info.is_precise = decl.has_modifier(ModifierKind::Precise);
        info.is_volatile = decl.has_modifier(ModifierKind::Volatile) || decl.has_modifier(ModifierKind::Coherent);
        info.needs_storage = init.is_none() || info.is_precise || info.is_volatile;
        info.value = value.filter(|_| !info.is_mutable);
        self.bind_name(name, Meaning::Local(local));
        self.note_variable(local);
        if space.is_none() && init.is_none() && self.shape(ty).is_some() {
            self.uninitialized.push(local);
        }
        Some(Stmt {
            kind: space.map_or(StmtKind::Let(local, value), |space| StmtKind::Static(local, space, value)),
            span,
        })
    }

    /// The first value of a variable of the type `declared`, or of whatever type the value has.
    pub fn initial_value(&mut self, declared: Option<Ty>, written: &'a ast::Expr<'a>) -> Expr<'a> {
        let value = self.value(written);
        if declared.is_none() && matches!(value.ty, Ty::LIST | Ty::NONE) {
            self.error(value.span, "this value does not say what type the variable has; write the type");
            return Expr::error(value.span);
        }
        self.convert(value, declared.unwrap_or(value.ty))
    }
}
