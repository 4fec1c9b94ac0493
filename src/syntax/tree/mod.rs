//! Builds the syntax tree from the grammar's pairs. A pair's range counts tokens, so its text and place are at hand.

mod assembly;
mod chain;
mod declarations;
mod decorations;
mod expressions;
mod recovery;
mod statements;

use bumpalo::Bump;

use super::ast::{Decl, DeclKind, Doubt, Name};
use super::errors::Faults;
use super::kind::Kind;
use super::pairs::{self, Pair, Pairs, Rule, Tree};
use super::token::Token;
use super::{Syntax, errors};
use crate::base::limits;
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
    /// Levels of recursion above the node being built.
    depth: usize,
    /// Levels of prefix and postfix operators in the tallest operand just built.
    height: usize,
    /// The tokens of the outermost expression being built, and its doubts so far.
    whole: Option<std::ops::Range<usize>>,
    doubts: Vec<Doubt<'a>>,
    /// An empty list with room, which spares each local declaration one of its own.
    spare_decls: Vec<Decl<'a>>,
    pub faults: &'p mut Faults,
    /// A syntax error before this token follows from an earlier one.
    reported_up_to: usize,
}

impl<'p, 'a> Builder<'p, 'a> {
    pub fn new(syntax: &'p mut Syntax<'a>, tokens: &'p [Token<'a>], kinds: &'p str, faults: &'p mut Faults) -> Self {
        let (arena, (depth, height, whole, doubts, spare_decls, reported_up_to)) = (syntax.arena, Default::default());
        Builder { syntax, arena, tokens, kinds, depth, height, whole, doubts, spare_decls, faults, reported_up_to }
    }

    /// Matches `rule` from the token at `position`, or reports why it cannot.
    pub fn parse_at(&mut self, position: usize, rule: Rule) -> Option<Tree> {
        let mismatch = match pairs::parse(rule, self.kinds, position) {
            Ok(tree) => return Some(tree),
            Err(mismatch) => mismatch,
        };
        let (index, mut diagnostic) = errors::explain(&mismatch, self.tokens, position, rule);
        if let Some(token) = self.tokens.get(index) {
            diagnostic = errors::point_into_macro(diagnostic, token, &self.syntax.sources);
        }
        let is_stray_statement = rule == Rule::declaration && index == position;
        if mismatch.expected.is_none() {
            self.faults.give_up(diagnostic);
        } else if index >= self.reported_up_to && !self.follows_from_braces(index, is_stray_statement) {
            self.reported_up_to = index + 1;
            self.faults.report(diagnostic);
        } else {
            self.faults.dropped += 1;
        }
        None
    }

    /// Whether a failure at `index` comes from a brace that is missing, which has been reported.
    fn follows_from_braces(&self, index: usize, is_stray_statement: bool) -> bool {
        let is_brace = |token: &Token| token.is_made_up() && matches!(token.kind, Kind::LBrace | Kind::RBrace);
        let mut around = self.tokens.iter().skip(index.saturating_sub(1)).take(3);
        self.faults.has_guessed_braces && (is_stray_statement || around.any(is_brace))
    }

    /// Says why the tokens from `position` on are no `rule`.
    fn explain_skipped(&mut self, position: usize, rule: Rule) {
        if !self.faults.are_too_many() {
            self.parse_at(position, rule);
        }
    }

    /// Reports a fault that the grammar lets through.
    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.syntax.damage.spans.push(span);
        self.faults.report(Diagnostic::error(span, message));
    }

    /// Runs `build` one level down, unless that is too deep for the phases that walk the tree.
    fn nested<T>(&mut self, span: Span, build: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= limits::TREE_DEPTH {
            self.faults.give_up(errors::too_deep(span));
            return None;
        }
        self.depth += 1;
        let built = build(self);
        self.depth -= 1;
        Some(built)
    }

    fn first_token(&self, pair: Pair) -> &'p Token<'a> {
        &self.tokens[pair.range().start]
    }

    fn tokens_of(&self, pair: Pair) -> &'p [Token<'a>] {
        &self.tokens[pair.range()]
    }

    fn span(&self, pair: Pair) -> Span {
        let range = pair.range();
        self.tokens[range.start].span.to(self.tokens[range.end - 1].span)
    }

    /// Of a `name`, a `word` or an `operator_name`.
    fn name(&self, pair: Pair) -> Name<'a> {
        match self.tokens_of(pair) {
            [only] => only.name(),
            parts => {
                let text: String = parts.iter().map(|part| part.text).collect();
                Name { text: self.arena.alloc_str(&text), span: self.span(pair) }
            }
        }
    }

    fn name_ref(&self, pair: Pair) -> &'a Name<'a> {
        self.arena.alloc(self.name(pair))
    }

    fn slice<T>(&mut self, mut pairs: Pairs, mut build: impl FnMut(&mut Self, Pair) -> T) -> &'a [T] {
        self.arena.alloc_slice_fill_with(pairs.clone().count(), |_| build(self, pairs.required()))
    }
}

pub fn bare_decl<'a>(name: Name<'a>, kind: DeclKind<'a>) -> Decl<'a> {
    Decl { name, attributes: &[], modifiers: &[], annotations: &[], generics: None, kind }
}
