//! Records what each name in the user's code means, for an editor. A compilation has no [`Trace`], and pays one test
//! for each expression.

use rustc_hash::FxHashMap;

use super::BodyChecker;
use super::expr::Term;
use super::locals::Meaning;
use crate::ir::Number;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, Name};

/// The name that an editor writes at its cursor, to learn what could stand there.
pub const CURSOR: &str = "__argot_cursor";

/// Code that is checked twice is listed twice.
#[derive(Clone, Default)]
pub struct Trace<'a> {
    pub mentions: Vec<Mention<'a>>,
    pub locals: Vec<LocalName<'a>>,
    pub calls: Vec<Call<'a>>,
    pub cursor: Option<Cursor<'a>>,
    /// What look-up has found for the names whose expressions are still being checked.
    found: FxHashMap<Span, DeclRef<'a>>,
}

#[derive(Clone, Copy)]
pub struct Mention<'a> {
    pub name: Name<'a>,
    pub term: Term<'a>,
    /// `None` for functions, among which a call chooses, and for what has no declaration, such as a swizzle.
    pub referent: Option<Referent<'a>>,
}

#[derive(Clone, Copy)]
pub enum Referent<'a> {
    Decl(DeclRef<'a>),
    Local(LocalName<'a>),
}

/// A parameter, or a variable or an alias that a body declares.
#[derive(Clone, Copy)]
pub struct LocalName<'a> {
    pub name: Name<'a>,
    pub ty: Ty,
    pub is_alias: bool,
    pub is_mutable: bool,
    pub value: Option<Number>,
    pub function: DeclId,
}

#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub name: Name<'a>,
    pub args: &'a [ast::Expr<'a>],
    /// The function or constructor that takes them, if one does.
    pub chosen: Option<DeclRef<'a>>,
}

/// Where [`CURSOR`] was met.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub scope: DeclId,
    pub locals: Vec<Referent<'a>>,
    /// What it is a member of.
    pub base: Option<Term<'a>>,
}

/// The last name in `a.b<c>`.
fn last_name<'a>(written: &ast::Expr<'a>) -> Option<Name<'a>> {
    match written.kind {
        ast::ExprKind::Name(text) => Some(Name { text, span: written.span }),
        ast::ExprKind::GlobalName(text) => {
            let start = written.span.end.saturating_sub(text.len() as u32).max(written.span.start);
            Some(Name { text, span: Span { start, ..written.span } })
        }
        ast::ExprKind::Member(_, &name) => Some(name),
        ast::ExprKind::Specialize(&(inner, _)) => last_name(inner),
        _ => None,
    }
}

impl<'a> BodyChecker<'_, 'a> {
    /// Code of the standard library is never traced.
    fn active_trace(&mut self) -> Option<&mut Trace<'a>> {
        let checker = &mut *self.checker;
        checker.trace.as_deref_mut().filter(|_| !checker.model.decls[checker.here.scope].is_library())
    }

    #[cold]
    pub fn traced_term(&mut self, written: &'a ast::Expr<'a>) -> Term<'a> {
        let term = match written.kind {
            ast::ExprKind::Member(base, &Name { text: CURSOR, span }) => {
                let base = self.term(base);
                self.trace_cursor(Some(base));
                return Term::error(span);
            }
            ast::ExprKind::Name(CURSOR) | ast::ExprKind::GlobalName(CURSOR) => {
                self.trace_cursor(None);
                return Term::error(written.span);
            }
            _ => self.untraced_term(written),
        };
        match written.kind {
            ast::ExprKind::Name(_) | ast::ExprKind::GlobalName(_) | ast::ExprKind::Member(..) => {
                self.trace_mention(written, term);
            }
            ast::ExprKind::Call(&(callee, args)) => {
                let chosen = if let Term::Value(value) = term { callee_in(&value, written.span) } else { None };
                if let (Some(name), Some(trace)) = (last_name(callee), self.active_trace()) {
                    trace.calls.push(Call { name, args, chosen });
                }
            }
            _ => {}
        }
        term
    }

    fn trace_mention(&mut self, written: &ast::Expr<'a>, term: Term<'a>) -> Option<()> {
        let name = last_name(written)?;
        let found = &mut self.active_trace()?.found;
        let found = found.remove(&name.span).or_else(|| found.remove(&written.span));
        let local = self.names.find(name.text).filter(|_| matches!(written.kind, ast::ExprKind::Name(_)));
        let generic = match term {
            Term::Type(ty) | Term::Value(Expr { kind: ExprKind::Dependent(ty), .. }) => Some(self.types[ty]),
            _ => None,
        };
        let generic = generic.and_then(|kind| if let TyKind::Param(decl, _) = kind { Some(decl) } else { None });
        let declared = found.or(generic.map(|decl| DeclRef { decl, args: &[] }));
        let declared = declared.filter(|found| self.decls[found.decl].name == name.text).map(Referent::Decl);
        let referent = local.map(|(name, meaning)| self.referent(name, meaning)).or(declared);
        self.active_trace()?.mentions.push(Mention { name, term, referent });
        Some(())
    }

    fn trace_cursor(&mut self, base: Option<Term<'a>>) {
        let visible = Vec::from_iter(self.names.all().filter_map(|name| self.names.find(name)));
        let locals = visible.into_iter().map(|(name, meaning)| self.referent(name, meaning)).collect();
        let scope = self.here.scope;
        if let Some(trace) = self.active_trace() {
            trace.cursor = Some(Cursor { scope, locals, base });
        }
    }

    #[inline]
    pub fn trace_declaration(&mut self, found: DeclRef<'a>, span: Span) {
        if let Some(trace) = self.active_trace() {
            trace.found.insert(span, found);
        }
    }

    #[inline]
    pub fn trace_binding(&mut self, name: Name<'a>, meaning: Meaning) {
        if self.active_trace().is_some()
            && let Referent::Local(local) = self.referent(name, meaning)
            && let Some(trace) = self.active_trace()
        {
            trace.locals.push(local);
        }
    }

    fn referent(&mut self, name: Name<'a>, meaning: Meaning) -> Referent<'a> {
        let function = self.here.scope;
        let alias = |ty| LocalName { name, ty, is_alias: true, is_mutable: false, value: None, function };
        Referent::Local(match meaning {
            Meaning::Decl(decl) => return Referent::Decl(self.own_ref(decl)),
            Meaning::Type(ty) => alias(ty),
            Meaning::Local(id) => {
                let local = self.locals[id];
                let scalar = local.value.filter(|_| local.ty.as_scalar().is_some());
                let value = scalar.and_then(|value| self.quietly(|body| body.constant(value)).0?.as_number());
                LocalName { is_alias: false, is_mutable: local.is_mutable, value, ..alias(local.ty) }
            }
        })
    }
}

/// What the call that was written at `span` has become a call of.
fn callee_in<'a>(value: &Expr<'a>, span: Span) -> Option<DeclRef<'a>> {
    let mut chosen = None;
    value.any_part(|part| {
        if let ExprKind::Call(&(callee, _)) | ExprKind::Access(&(callee, _)) = part.kind
            && part.span == span
        {
            chosen = Some(callee);
        }
        chosen.is_some()
    });
    chosen
}
