//! `expand`, `each` and the pack queries, in types and in values. A pattern is checked once for each element that is
//! known, and once for each run.

use super::BodyChecker;
use super::expr::{Exprs, Term};
use crate::model::tree::{Expr, ExprKind, Run};
use crate::model::{DeclId, Elements, PackQuery, Param, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast;

/// The `expand` whose pattern is being checked.
#[derive(Default)]
pub struct Expansion<'a> {
    position: usize,
    /// The elements of the first pack that the pattern names.
    guide: Option<Elements>,
    /// Operands of `each` that are computed, and so evaluated only once: the place of each, and its temporary.
    computed: Vec<(Span, Expr<'a>)>,
    /// What gives those temporaries their values.
    bindings: Vec<Expr<'a>>,
}

impl<'a> BodyChecker<'_, 'a> {
    fn expansion(&mut self, pattern: &'a ast::Expr<'a>, span: Span) -> Vec<Term<'a>> {
        let (outer, mut terms) = (self.expansion.replace(Expansion::default()), Vec::new());
        loop {
            let term = self.term(pattern);
            let Some(state) = &mut self.expansion else { break };
            let Some(guide) = &state.guide else {
                if !term.is_error() {
                    self.error(span, "`expand` needs a pack to go over; name one with `each`");
                }
                terms.push(Term::error(span));
                break;
            };
            let Some(&element) = guide.get(state.position) else { break };
            state.position += 1;
            let (is_last, before) = (state.position == guide.len(), std::mem::take(&mut state.bindings));
            let over = if let TyKind::Expand(_, over) = self.types[element] { Some(over) } else { None };
            terms.push(match term {
                Term::Value(value) => Term::Value(self.repeated(&before, value, over)),
                term => {
                    let ty = self.as_type(term, pattern.span);
                    Term::Type(over.map_or(ty, |over| self.types.run(ty, over)))
                }
            });
            if is_last {
                break;
            }
        }
        self.expansion = outer;
        terms
    }

    /// `pattern` after `before`: once, or for each element of `over`.
    fn repeated(&mut self, before: &[Expr<'a>], pattern: Expr<'a>, over: Option<Ty>) -> Expr<'a> {
        let Some(over) = over.filter(|_| !self.types.has_error(pattern.ty)) else {
            return before.iter().rev().fold(pattern, |rest, &step| self.sequence(step, rest));
        };
        let run = self.alloc(Run { before: self.alloc_slice(before), over, pattern });
        Expr { kind: ExprKind::Expand(run), ty: self.types.run(pattern.ty, over), span: pattern.span }
    }

    /// An `expand` outside any list. Its values make a tuple, and its types the type of one.
    pub fn expand_term(&mut self, pattern: &'a ast::Expr<'a>, span: Span) -> Term<'a> {
        let terms = self.expansion(pattern, span);
        if let Some(Term::Type(_)) = terms.first() {
            let types: Elements = terms.into_iter().map(|term| self.as_type(term, span)).collect();
            return Term::Type(self.types.tuple(&types));
        }
        let values: Exprs = terms.into_iter().map(|term| self.as_value(term, span)).collect();
        Term::Value(self.make_tuple(&values, span))
    }

    pub fn each_term(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> Term<'a> {
        let Some(mut state) = self.expansion.take() else {
            self.error(span, "`each` belongs inside an `expand`");
            return Term::error(span);
        };
        let earlier = state.computed.iter().find(|entry| entry.0 == operand.span).map(|entry| Term::Value(entry.1));
        let mut whole = earlier.unwrap_or_else(|| self.term(operand));
        if let Term::Value(value) = whole
            && !matches!(value.root().kind, ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Error)
        {
            let (binding, temporary) = self.evaluate_once(value);
            state.bindings.push(binding);
            state.computed.push((operand.span, temporary));
            whole = Term::Value(temporary);
        }
        let term = self.current_element(whole, &mut state, span).unwrap_or(Term::error(span));
        self.expansion = Some(state);
        term
    }

    fn current_element(&mut self, whole: Term<'a>, state: &mut Expansion<'a>, span: Span) -> Option<Term<'a>> {
        let elements = self.elements_of(whole, "each", span)?;
        let guide = state.guide.get_or_insert_with(|| elements.clone());
        if !guide.iter().map(|&ty| self.types.is_run(ty)).eq(elements.iter().map(|&ty| self.types.is_run(ty))) {
            self.error(span, "the packs of one `expand` must be of one length");
            return None;
        }
        let element = *elements.get(state.position)?;
        Some(match whole {
            Term::Value(value) => Term::Value(self.item(value, &elements[..state.position], element)),
            _ => self.argument_term(self.types.pattern_of(element), span),
        })
    }

    /// Of a pack or a tuple, as a type or as a value.
    fn elements_of(&mut self, whole: Term<'a>, word: &str, span: Span) -> Option<Elements> {
        match whole {
            Term::Type(ty) | Term::Value(Expr { ty, .. }) if self.types.has_error(ty) => return None,
            Term::Type(ty) | Term::Value(Expr { ty, .. })
                if self.is_pack(ty) || matches!(self.types[ty], TyKind::Tuple(_)) =>
            {
                return Some(self.types.elements(ty));
            }
            _ => self.error(span, format!("`{word}` takes a pack or a tuple, not {}", self.describe(whole))),
        }
        None
    }

    /// An element of a pack, which is a value if the pack is one of values.
    fn argument_term(&mut self, element: Ty, span: Span) -> Term<'a> {
        if self.is_pack(element) || !self.is_value(element) {
            return Term::Type(element);
        }
        let declared = self.source_pack(element).map(|pack| self.types[pack]);
        let ty = if let Some(TyKind::Param(decl, _)) = declared { self.type_of(decl) } else { Ty::INT };
        Term::Value(self.argument_expr(element, ty, span))
    }

    /// The element of a tuple that follows `before`; for a run, the current one of that run.
    fn item(&mut self, whole: Expr<'a>, before: &[Ty], element: Ty) -> Expr<'a> {
        let is_in_run = self.types.is_run(element);
        if !is_in_run && !before.iter().any(|&ty| self.types.is_run(ty)) {
            return self.part_expr(whole, before.len() as u32, element);
        }
        let kind = ExprKind::Item { whole: self.alloc(whole), start: self.count_elements(before), is_in_run };
        Expr { kind, ty: self.types.pattern_of(element), span: whole.span }
    }

    /// The elements of `whole`, which may be evaluated any number of times.
    pub fn items(&mut self, whole: Expr<'a>) -> Exprs<'a> {
        let elements = self.types.elements(whole.ty);
        self.items_from(whole, &elements, 0)
    }

    fn items_from(&mut self, whole: Expr<'a>, elements: &[Ty], first: usize) -> Exprs<'a> {
        let one = |position: usize| {
            let item = self.item(whole, &elements[..position], elements[position]);
            let over = if let TyKind::Expand(_, over) = self.types[elements[position]] { Some(over) } else { None };
            self.repeated(&[], item, over)
        };
        (first..elements.len()).map(one).collect()
    }

    pub fn query_term(&mut self, query: PackQuery, written: &'a [ast::Expr<'a>], span: Span) -> Option<Term<'a>> {
        let count = if query == PackQuery::Branch { 3 } else { 1 };
        if written.len() != count {
            self.error(span, format!("`{}` takes {count} argument(s), not {}", query.name(), written.len()));
            return None;
        }
        let whole = self.term(&written[0]);
        let elements = self.elements_of(whole, query.name(), written[0].span)?;
        let mut operands = vec![self.types.pack(&elements)];
        operands.extend(written[1..].iter().map(|choice| self.type_expr(choice)));
        let answer = self.pack_query(query, &operands);
        if elements.is_empty() && answer == Ty::ERROR && count == 1 {
            self.error(span, format!("`{}` needs an element, but this pack is empty", query.name()));
            return None;
        }
        let Term::Value(value) = whole else { return Some(self.argument_term(answer, span)) };
        let (binding, value) = self.evaluate_once(value);
        let part = match query {
            PackQuery::Branch => return Some(Term::Type(answer)),
            PackQuery::First => self.item(value, &[], answer),
            PackQuery::Last => {
                let before = self.pack_query(PackQuery::TrimLast, &operands);
                let before = self.types.elements(before);
                self.item(value, &before, answer)
            }
            PackQuery::TrimFirst | PackQuery::TrimLast => {
                let (skipped, mut kept) = (usize::from(query == PackQuery::TrimFirst), self.types.elements(answer));
                kept.insert_many(0, std::iter::repeat_n(Ty::VOID, skipped));
                let items = self.items_from(value, &kept, skipped);
                self.make_tuple(&items, span)
            }
        };
        Some(Term::Value(self.sequence(binding, part)))
    }

    /// The values that one item of a list stands for, if it is an `expand` or names a pack.
    pub fn spread_values(&mut self, written: &'a ast::Expr<'a>) -> Option<Exprs<'a>> {
        if let Some(pattern) = self.expanded_pattern(written) {
            let terms = self.expansion(pattern, written.span);
            return Some(terms.into_iter().map(|term| self.as_value(term, written.span)).collect());
        }
        if !self.decls[self.here.scope].is_variadic || !self.names_pack(written) {
            return None;
        }
        let each = self.alloc(ast::Expr { kind: ast::ExprKind::Each(written), span: written.span });
        self.spread_values(self.alloc(ast::Expr { kind: ast::ExprKind::Expand(each), span: written.span }))
    }

    fn expanded_pattern(&mut self, written: &'a ast::Expr<'a>) -> Option<&'a ast::Expr<'a>> {
        match written.kind {
            ast::ExprKind::Expand(pattern) => Some(pattern),
            ast::ExprKind::Undecided(undecided) if matches!(undecided.guess.kind, ast::ExprKind::Expand(_)) => {
                self.decide(undecided).and_then(|decided| self.expanded_pattern(decided))
            }
            _ => None,
        }
    }

    fn names_pack(&mut self, written: &'a ast::Expr<'a>) -> bool {
        match written.kind {
            ast::ExprKind::Name(name) => match self.quietly(|body| body.find_name(name, written.span)).0 {
                Some(Term::Value(Expr { kind: ExprKind::Local(local), .. })) => self.locals[local].is_pack,
                Some(Term::Type(ty)) => self.is_pack(ty) && self.is_value(ty),
                _ => false,
            },
            ast::ExprKind::PackQuery(&(name, [inner])) => {
                PackQuery::from_name(name.text).is_some_and(PackQuery::gives_pack) && self.names_pack(inner)
            }
            _ => false,
        }
    }

    /// Generic arguments, with every pack among them taken apart.
    pub fn generic_argument_list(&mut self, written: &'a [ast::Expr<'a>]) -> Elements {
        let mut all = Elements::new();
        for item in written {
            let Some(pattern) = self.expanded_pattern(item) else {
                let arg = self.generic_argument(item);
                let is_trimmed =
                    matches!(item.kind, ast::ExprKind::PackQuery(&(name, _)) if name.text.starts_with("__trim"));
                if self.is_pack(arg) || is_trimmed {
                    all.extend(self.types.elements(arg))
                } else {
                    all.push(arg)
                }
                continue;
            };
            for term in self.expansion(pattern, item.span) {
                all.push(match term {
                    Term::Value(Expr { kind: ExprKind::Expand(run), .. }) => {
                        let value = self.integer_argument(run.pattern);
                        self.types.run(value, run.over)
                    }
                    Term::Value(value) => self.integer_argument(value),
                    term => self.as_type(term, item.span),
                });
            }
        }
        all
    }

    /// The tuple that a parameter takes its arguments in, if its type is written as a pack.
    pub fn pack_parameter(&mut self, written: &'a ast::Expr<'a>) -> Option<Ty> {
        let is_pack = match written.kind {
            ast::ExprKind::Expand(_) => true,
            _ if !self.decls[self.here.scope].is_variadic => false,
            _ => matches!(self.quietly(|body| body.term(written)).0, Term::Type(ty) if self.is_pack(ty)),
        };
        is_pack.then(|| self.generic_argument_list(std::slice::from_ref(written))).map(|all| self.types.tuple(&all))
    }

    /// One argument for each of `params`: a pack's are joined in a tuple. A pack whose length `known` settles takes
    /// that many, and the others share evenly what is left.
    pub fn packed_arguments(
        &mut self,
        (function, known): (DeclId, &[Ty]),
        params: &[Param<'a>],
        mut args: &[Expr<'a>],
    ) -> Option<Exprs<'a>> {
        let mut lengths = Vec::with_capacity(params.len());
        for param in params {
            let is_open = |kind: &TyKind| matches!(*kind, TyKind::Param(_, index) if index as usize >= known.len());
            lengths.push(match self.types[param.ty] {
                TyKind::Tuple(elements) if param.is_pack => {
                    let length = self.count_elements(elements);
                    let is_known = self.types.find_dependent(length, &is_open).is_none();
                    is_known.then(|| self.substitute(length, known)).and_then(|length| self.types.as_int(length))
                }
                _ => Some(i64::from(param.ty != Ty::REST)),
            });
        }
        let (fixed, open) = (lengths.iter().flatten().sum::<i64>(), lengths.iter().filter(|it| it.is_none()).count());
        let share = args.len().saturating_sub(fixed as usize).checked_div(open).unwrap_or(0);
        let (mut packed, span) = (Exprs::new(), args.first().map_or(Span::NONE, |first| first.span));
        for (param, length) in params.iter().zip(lengths) {
            let Some(taken) = args.split_off(..length.map_or(share, |length| length as usize)) else {
                return param.ast.initializer().map(|_| packed);
            };
            if !param.is_pack {
                packed.extend(taken.iter().copied());
                continue;
            }
            let pattern = self.types.elements(param.ty).first().map(|&run| self.types.pattern_of(run));
            let opens = pattern.is_some_and(|pattern| self.is_constrained(function, pattern, known.len()));
            let items: Exprs = taken.iter().map(|&arg| if opens { self.open(arg) } else { arg }).collect();
            packed.push(self.make_tuple(&items, taken.first().map_or(span, |first| first.span)));
        }
        let takes_rest = params.last().is_some_and(|last| last.ty == Ty::REST);
        (args.is_empty() || takes_rest).then(|| packed.into_iter().chain(args.iter().copied()).collect())
    }

    /// Converts a run by converting what it repeats.
    pub fn convert_run(&mut self, run: &Run<'a>, to: Ty) -> Option<(u32, Expr<'a>)> {
        let (cost, pattern) = self.try_convert(run.pattern, self.types.pattern_of(to))?;
        let converted = self.repeated(run.before, pattern, Some(run.over));
        let [given, wanted] = [converted.ty, to].map(|run| self.count_elements(&[run])).map(|n| self.canonical(n));
        (given == wanted).then_some((cost, Expr { ty: to, ..converted }))
    }
}
