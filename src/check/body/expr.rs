//! Expressions. One walk serves values and types alike, since only names tell them apart.

use smallvec::SmallVec;

use super::BodyChecker;
use crate::check::items::builtin_types::Former;
use crate::check::items::lookup::Found;
use crate::check::solve::orders::stated_order;
use crate::ir::Number;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Kind, PackQuery, Ty};
use crate::source::Span;
use crate::syntax::ast::{self, DoubtKind};
use crate::syntax::modifiers::ModifierKind;

/// What a piece of syntax turned out to be.
#[derive(Clone, Copy)]
pub enum Term<'a> {
    Value(Expr<'a>),
    Type(Ty),
    /// A generic type before its own arguments.
    Generic(DeclRef<'a>),
    Former(Former),
    Namespace(DeclId),
    Functions(&'a Overloads<'a>),
}

#[derive(Clone, Copy)]
pub struct Overloads<'a> {
    pub name: ast::Name<'a>,
    pub found: &'a [Found<'a>],
    pub receiver: Option<&'a Expr<'a>>,
    /// Generic arguments written after the name.
    pub explicit: Option<&'a [Ty]>,
}

pub type Exprs<'a> = SmallVec<[Expr<'a>; 4]>;

impl Term<'_> {
    pub fn error(span: Span) -> Self {
        Term::Value(Expr::error(span))
    }

    pub fn is_error(&self) -> bool {
        matches!(*self, Term::Value(Expr { ty: Ty::ERROR, .. }) | Term::Type(Ty::ERROR))
    }
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn term(&mut self, written: &'a ast::Expr<'a>) -> Term<'a> {
        if self.trace.is_some() { self.traced_term(written) } else { self.untraced_term(written) }
    }

    pub fn untraced_term(&mut self, written: &'a ast::Expr<'a>) -> Term<'a> {
        use ast::ExprKind as Syntax;
        let span = written.span;
        Term::Value(match written.kind {
            Syntax::Int { value, suffix, is_decimal } => self.integer_literal(value, suffix, is_decimal, span),
            Syntax::Float { value, suffix } => self.float_literal(value, suffix, span),
            Syntax::Bool(value) => Expr::number(Number::from_bool(value), span),
            Syntax::String(text) => Expr { kind: ExprKind::String(text), ty: Ty::STRING, span },
            Syntax::Name(name) => return self.name_term(name, span),
            Syntax::GlobalName(name) => {
                let root = self.enclosing(self.here.scope).last().unwrap_or(self.library_root);
                return self.in_scope(root, |checker| checker.blank_body().name_term(name, span));
            }
            Syntax::Paren(inner) => return self.term(inner),
            Syntax::ParenList(items) if items.is_empty() || self.language_version() >= 2026 => {
                self.tuple_expr(items, span)
            }
            Syntax::ParenList(items) | Syntax::Comma(items) => {
                let items = self.values(items);
                let ty = items.last().map_or(Ty::VOID, |last| last.ty);
                Expr { kind: ExprKind::Sequence(self.alloc_slice(&items)), ty, span }
            }
            Syntax::InitList(items) => {
                let items = self.values(items);
                Expr { kind: ExprKind::List(self.alloc_slice(&items)), ty: Ty::LIST, span }
            }
            Syntax::Member(base, &name) => {
                let base = self.term(base);
                return self.member_term(base, name, span);
            }
            Syntax::Index(&(base, indices)) => return self.index_term(base, indices, span),
            Syntax::Call(&(callee, args)) => match self.differentiation(callee, args, span) {
                Some(derivative) => return derivative,
                None => self.call_expr(callee, args, span),
            },
            Syntax::Specialize(&(generic, args)) => return self.specialize(generic, args, span),
            Syntax::PointerTo(pointee) => {
                let pointee = self.type_expr(pointee);
                return Term::Type(self.form(Former::Pointer, &[pointee], span));
            }
            Syntax::Modified(word, inner) if word.text == "no_diff" => return self.detached(inner, span),
            Syntax::Modified(word, inner) => {
                return match (self.term(inner), ModifierKind::from_word(word.text).and_then(stated_order)) {
                    (Term::Type(ty), Some(order)) => Term::Type(self.with_order(ty, order)),
                    (term, _) => term,
                };
            }
            Syntax::Cast { ty, value } => {
                let (ty, value) = (self.type_expr(ty), self.value(value));
                self.construct(ty, &[value], span)
            }
            Syntax::Unary(op, operand) => self.unary_expr(op, operand, span),
            Syntax::Binary { .. } => return self.binary_term(written),
            Syntax::Assign { op, target, value } => {
                let (target, value) = (self.value(target), self.value(value));
                self.assignment(op, target, value, span)
            }
            Syntax::Conditional(parts) => {
                let parts = parts.map(|part| self.value(part));
                self.conditional(parts, span)
            }
            Syntax::Is { value, ty } => self.is_expr(value, ty, span),
            Syntax::As { value, ty } => self.as_expr(value, ty, span),
            Syntax::Assembly(block) => self.assembly(block, span),
            Syntax::Lambda(call) => self.lambda_expr(call, span),
            Syntax::FunctionType(types) => {
                let mut params = self.generic_argument_list(types);
                let result = params.pop().unwrap_or(Ty::VOID);
                return Term::Type(self.function_type(&params, result));
            }
            Syntax::Try(call) => self.try_expr(call, span),
            Syntax::Expand(pattern) => return self.expand_term(pattern, span),
            Syntax::Each(pack) => return self.each_term(pack, span),
            Syntax::PackQuery(&(name, operands)) => {
                let query = PackQuery::from_name(name.text);
                return query.and_then(|query| self.query_term(query, operands, span)).unwrap_or(Term::error(span));
            }
            Syntax::Undecided(undecided) => {
                return self.decide(undecided).map_or(Term::error(span), |decided| self.term(decided));
            }
            Syntax::Error(parts) => {
                parts.iter().for_each(|part| _ = self.term(part));
                Expr::error(span)
            }
            Syntax::Unsupported(feature) => {
                self.unsupported(span, feature);
                Expr::error(span)
            }
        })
    }

    pub fn decide(&mut self, undecided: &'a ast::Undecided<'a>) -> Option<&'a ast::Expr<'a>> {
        let mut answers = SmallVec::<[bool; 4]>::new();
        for doubt in undecided.doubts {
            // An `each` says the same of itself as its pack does, and has no `expand` around it yet.
            let written = if let ast::ExprKind::Each(pack) = doubt.subject.kind { pack } else { doubt.subject };
            let subject = match self.quietly(|checker| checker.term(written)).0 {
                Term::Type(pack) if self.is_value(pack) => {
                    Term::Value(Expr::number(Number::from_bool(false), written.span))
                }
                subject => subject,
            };
            answers.push(match (doubt.kind, subject) {
                _ if subject.is_error() => doubt.guessed,
                (_, Term::Value(_)) => false,
                (DoubtKind::IsType, subject) => !matches!(subject, Term::Functions(_)),
                (DoubtKind::IsGeneric, _) => true,
            });
        }
        if undecided.doubts.iter().zip(&answers).all(|(doubt, &answer)| doubt.guessed == answer) {
            return Some(undecided.guess);
        }
        self.syntax.decide(undecided, &answers)
    }

    pub fn value(&mut self, written: &'a ast::Expr<'a>) -> Expr<'a> {
        let term = self.term(written);
        self.as_value(term, written.span)
    }

    /// The items of a list, with packs taken apart.
    pub fn values(&mut self, written: &'a [ast::Expr<'a>]) -> Exprs<'a> {
        let mut all = Exprs::new();
        for item in written {
            match self.spread_values(item) {
                Some(elements) => all.extend(elements),
                None => all.push(match self.term(item) {
                    Term::Functions(overloads) => self.function_value(overloads, item.span),
                    term => self.as_value(term, item.span),
                }),
            }
        }
        all
    }

    pub fn as_value(&mut self, term: Term<'a>, span: Span) -> Expr<'a> {
        match term {
            Term::Value(value) => return value,
            _ if term.is_error() => {}
            _ => self.error(span, format!("expected a value, but this is {}", self.describe(term))),
        }
        Expr::error(span)
    }

    /// The type that is written in `decl`, as its modifiers make it.
    pub fn type_in(&mut self, written: &'a ast::Expr<'a>, decl: &ast::Decl<'a>) -> Ty {
        let ty = self.type_expr(written);
        self.with_declared_order(ty, decl)
    }

    pub fn type_expr(&mut self, written: &'a ast::Expr<'a>) -> Ty {
        let term = self.term(written);
        let ty = self.as_type(term, written.span);
        if self.is_pack(ty) {
            self.error(
                written.span,
                format!("`{0}` is a pack; one of its types is `each {0}`, and all of them `Tuple<{0}>`", self.show(ty)),
            );
            return Ty::ERROR;
        }
        ty
    }

    pub fn as_type(&mut self, term: Term<'a>, span: Span) -> Ty {
        match term {
            Term::Type(ty) => return ty,
            Term::Former(Former::Tuple) => {
                self.error(span, "`Tuple` needs its element types, as in `Tuple<int, float>`")
            }
            Term::Former(former) => return self.form(former, &[], span),
            Term::Generic(generic) if self.enclosing(self.here.scope).any(|scope| scope == generic.decl) => {
                return self.checker.declared_type(self.checker.own_ref(generic.decl));
            }
            Term::Generic(generic) => return self.apply_generic(generic, &[], span),
            _ if term.is_error() => {}
            _ => self.error(span, format!("expected a type, but this is {}", self.describe(term))),
        }
        Ty::ERROR
    }

    pub fn describe(&self, term: Term<'a>) -> String {
        match term {
            Term::Value(value) => format!("a value of type `{}`", self.show(value.ty)),
            Term::Type(ty) => format!("the type `{}`", self.show(ty)),
            Term::Generic(generic) => format!("the generic type `{}`", self.decls[generic.decl].name),
            Term::Former(_) => "a generic type".into(),
            Term::Namespace(namespace) => format!("the namespace `{}`", self.decls[namespace].name),
            Term::Functions(overloads) => format!("the function `{}`", overloads.name.text),
        }
    }

    /// A type, or a constant integer.
    pub fn generic_argument(&mut self, written: &'a ast::Expr<'a>) -> Ty {
        match self.term(written) {
            Term::Value(value) => self.integer_argument(value),
            term => self.as_type(term, written.span),
        }
    }

    fn specialize(&mut self, generic: &'a ast::Expr<'a>, args: &'a [ast::Expr<'a>], span: Span) -> Term<'a> {
        let generic = self.term(generic);
        let args = self.generic_argument_list(args);
        match generic {
            Term::Generic(generic) => Term::Type(self.apply_generic(generic, &args, span)),
            Term::Former(former) => Term::Type(self.form(former, &args, span)),
            Term::Functions(overloads) => {
                Term::Functions(self.alloc(Overloads { explicit: Some(self.alloc_slice(&args)), ..*overloads }))
            }
            _ if generic.is_error() => Term::error(span),
            _ => {
                self.error(span, format!("{} takes no generic arguments", self.describe(generic)));
                Term::error(span)
            }
        }
    }

    pub fn tuple_expr(&mut self, written: &'a [ast::Expr<'a>], span: Span) -> Expr<'a> {
        let items = self.values(written);
        self.make_tuple(&items, span)
    }

    /// A struct's base, a tuple's element, or an optional's value or flag.
    pub fn part_expr(&self, whole: Expr<'a>, index: u32, ty: Ty) -> Expr<'a> {
        Expr { kind: ExprKind::Part(self.alloc(whole), index), ty, span: whole.span }
    }

    pub fn make_tuple(&mut self, items: &[Expr<'a>], span: Span) -> Expr<'a> {
        let types: SmallVec<[Ty; 4]> = items.iter().map(|item| item.ty).collect();
        Expr { kind: ExprKind::Aggregate(self.alloc_slice(items)), ty: self.types.tuple(&types), span }
    }

    pub fn enum_case_expr(&mut self, case: DeclRef<'a>, span: Span) -> Expr<'a> {
        let (Some(parent), Some(value)) = (self.decls[case.decl].parent, self.constant_of(case)) else {
            return Expr::error(span);
        };
        // While an enum's cases are being given their values, they are plain integers to one another.
        let is_sibling =
            self.decls[self.here.scope].kind == Kind::EnumCase && self.decls[self.here.scope].parent == Some(parent);
        let ty = if is_sibling { self.type_of(parent) } else { self.types.named(parent, case.args) };
        value.to_expr(ty, span)
    }
}
