//! Runs the grammar over tokens and hands its pairs to the tree builder.

use pest::Parser as _;

use super::Syntax;
use super::ast::{Decl, Expr, Stmt};
use super::token::Token;
use super::tree::Builder;

include!(concat!(env!("OUT_DIR"), "/grammar.rs"));

/// Its offsets count tokens from where the parse began.
pub type Pair<'i> = pest::iterators::Pair<'i, Rule>;
pub type Pairs<'i> = pest::iterators::Pairs<'i, Rule>;
pub type Error = Box<pest::error::Error<Rule>>;

/// Matches `rule` at the start of `kinds`.
pub fn parse(rule: Rule, kinds: &str) -> Result<Pairs<'_>, Error> {
    Grammar::parse(rule, kinds).map_err(Box::new)
}

/// Each method gives `None` once it has reported an error.
pub struct Parser<'p, 'a> {
    syntax: &'p mut Syntax<'a>,
    tokens: &'p [Token<'a>],
    /// One character for each token.
    kinds: String,
}

impl<'p, 'a> Parser<'p, 'a> {
    pub fn new(syntax: &'p mut Syntax<'a>, tokens: &'p [Token<'a>]) -> Self {
        let kinds = String::from_utf8(tokens.iter().map(|token| token.kind as u8).collect()).expect("kinds are ASCII");
        Parser { syntax, tokens, kinds }
    }

    /// One at a time, so that pest's queue stays small and warm.
    pub fn declarations(self) -> Option<&'a [Decl<'a>]> {
        let arena = self.syntax.arena;
        let mut builder = Builder::new(self.syntax, self.tokens, &self.kinds);
        let mut decls = Vec::new();
        let mut position = 0;
        while position < self.tokens.len() && !builder.has_given_up() {
            // A stray `;` or `}` is one token and no pair.
            let pair = builder.parse_at(position, Rule::top_level);
            position += pair.as_ref().map_or(1, |pair| pair.as_span().end());
            pair.into_iter().for_each(|pair| builder.member(pair, &mut decls));
        }
        builder.finish(&*arena.alloc_slice_copy(&decls))
    }

    pub fn block(self) -> Option<&'a Stmt<'a>> {
        let mut builder = Builder::new(self.syntax, self.tokens, &self.kinds);
        let pair = builder.parse_at(0, Rule::block)?;
        let block = builder.statement_ref(pair);
        builder.finish(block)
    }

    pub fn expression(self) -> Option<&'a Expr<'a>> {
        let mut builder = Builder::new(self.syntax, self.tokens, &self.kinds);
        let pair = builder.parse_at(0, Rule::whole_expression)?;
        let expr = builder.list(pair.into_inner());
        builder.finish(expr)
    }
}
