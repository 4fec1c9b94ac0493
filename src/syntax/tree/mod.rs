//! Builds the syntax tree from pest's pairs. A pair's offsets are token indices, so its text and place are at hand.
//! After an error the tree is thrown away, so anything may stand in for what is wrong.

mod chain;
mod declarations;
mod decorations;
mod expressions;
mod statements;

use bumpalo::Bump;

use super::ast::{Decl, DeclKind, Doubt, Name};
use super::parser::{self, Pair, Pairs, Rule};
use super::token::Token;
use super::{Syntax, errors, limits};
use crate::source::{Diagnostic, Span};

impl<'a> Token<'a> {
    fn name(&self) -> Name<'a> {
        Name { text: self.text, span: self.span }
    }
}

pub struct Builder<'p, 'a> {
    syntax: &'p mut Syntax<'a>,
    arena: &'a Bump,
    tokens: &'p [Token<'a>],
    kinds: &'p str,
    /// The index of the token at which the current parse began.
    base: usize,
    /// Levels of recursion above the node being built.
    depth: usize,
    /// Levels of prefix and postfix operators in the tallest operand just built.
    height: usize,
    /// The tokens of the outermost expression being built, and its doubts so far.
    whole: Option<std::ops::Range<usize>>,
    doubts: Vec<Doubt<'a>>,
    errors: usize,
    /// A syntax error before this token follows from an earlier one.
    reported_up_to: usize,
}

impl<'p, 'a> Builder<'p, 'a> {
    pub fn new(syntax: &'p mut Syntax<'a>, tokens: &'p [Token<'a>], kinds: &'p str) -> Self {
        let (arena, doubts) = (syntax.arena, Vec::new());
        Builder {
            syntax,
            arena,
            tokens,
            kinds,
            base: 0,
            depth: 0,
            height: 0,
            whole: None,
            doubts,
            errors: 0,
            reported_up_to: 0,
        }
    }

    /// The first pair of `rule`, matched from the token at `position`. Later pairs count from there.
    pub fn parse_at(&mut self, position: usize, rule: Rule) -> Option<Pair<'p>> {
        self.base = position;
        self.try_rule(position, rule)?.next()
    }

    fn try_rule(&mut self, position: usize, rule: Rule) -> Option<Pairs<'p>> {
        let error = match parser::parse(rule, &self.kinds[position..]) {
            Ok(pairs) => return Some(pairs),
            Err(error) => error,
        };
        let (index, mut diagnostic) = errors::explain(&error, self.tokens, position, rule);
        if let Some(token) = self.tokens.get(index) {
            diagnostic = errors::point_into_macro(diagnostic, token, &self.syntax.sources);
        }
        if matches!(error.variant, pest::error::ErrorVariant::CustomError { .. }) {
            self.give_up(diagnostic);
        } else if index >= self.reported_up_to {
            self.reported_up_to = index + 1;
            self.report(diagnostic);
        }
        None
    }

    /// Says why the tokens that recovery skipped are no `rule`.
    fn explain_skipped(&mut self, skipped: &Pair, rule: Rule) {
        if !self.has_given_up() {
            self.try_rule(self.start(skipped), rule);
        }
    }

    pub fn finish<T>(self, tree: T) -> Option<T> {
        (self.errors == 0).then_some(tree)
    }

    pub fn has_given_up(&self) -> bool {
        self.errors >= limits::SYNTAX_ERRORS
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !self.has_given_up() {
            self.errors += 1;
            let note = self
                .has_given_up()
                .then(|| format!("only the first {} syntax errors of a file are shown", self.errors));
            self.syntax.diagnostics.push(note.into_iter().fold(diagnostic, Diagnostic::with_note));
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    fn give_up(&mut self, diagnostic: Diagnostic) {
        self.report(diagnostic);
        self.errors = limits::SYNTAX_ERRORS;
    }

    /// Runs `build` one level down, unless that is too deep for the phases that walk the tree.
    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= limits::TREE_DEPTH {
            self.give_up(errors::too_deep(span));
            return None;
        }
        self.depth += 1;
        let built = build(self);
        self.depth -= 1;
        Some(built)
    }

    fn start(&self, pair: &Pair) -> usize {
        self.base + pair.as_span().start()
    }

    fn range(&self, pair: &Pair) -> std::ops::Range<usize> {
        let span = pair.as_span();
        self.base + span.start()..self.base + span.end()
    }

    fn first_token(&self, pair: &Pair) -> &'p Token<'a> {
        &self.tokens[self.start(pair)]
    }

    fn tokens_of(&self, pair: &Pair) -> &'p [Token<'a>] {
        &self.tokens[self.range(pair)]
    }

    fn span(&self, pair: &Pair) -> Span {
        let range = self.range(pair);
        self.tokens[range.start].span.to(self.tokens[range.end - 1].span)
    }

    /// Of a `name`, a `word` or an `operator_name`.
    fn name(&self, pair: &Pair) -> Name<'a> {
        match self.tokens_of(pair) {
            [only] => only.name(),
            parts => {
                let text: String = parts.iter().map(|part| part.text).collect();
                Name { text: self.arena.alloc_str(&text), span: self.span(pair) }
            }
        }
    }

    fn slice<T>(&mut self, pairs: Pairs, mut build: impl FnMut(&mut Self, Pair) -> T) -> &'a [T] {
        self.arena.alloc_slice_fill_iter(pairs.map(|pair| build(self, pair)))
    }
}

pub fn bare_decl<'a>(name: Name<'a>, kind: DeclKind<'a>) -> Decl<'a> {
    Decl { name, attributes: &[], modifiers: &[], annotations: &[], generics: None, kind }
}

/// The children of a pair, taken in the order that its rule gives them.
struct Children<'i> {
    next: Option<Pair<'i>>,
    rest: Pairs<'i>,
}

impl<'i> Children<'i> {
    fn of(pair: Pair<'i>) -> Self {
        let mut rest = pair.into_inner();
        Children { next: rest.next(), rest }
    }

    fn peek(&self) -> Option<&Pair<'i>> {
        self.next.as_ref()
    }

    fn optional(&mut self, rule: Rule) -> Option<Pair<'i>> {
        if self.peek()?.as_rule() == rule { self.next() } else { None }
    }

    fn required(&mut self) -> Pair<'i> {
        self.next().expect("the grammar requires this child")
    }
}

impl<'i> Iterator for Children<'i> {
    type Item = Pair<'i>;

    fn next(&mut self) -> Option<Pair<'i>> {
        std::mem::replace(&mut self.next, self.rest.next())
    }
}
