//! Steps through the operands and operators of an expression or a type, of which only some have a pair.

use crate::syntax::parser::{Pair, Pairs, Rule};
use crate::syntax::token::Token;

pub struct Chain<'i, 'a> {
    /// Those not yet taken.
    tokens: &'i [Token<'a>],
    /// The offset of the first of them, as pairs count.
    position: usize,
    /// Where the next pair starts, which may be further on, and that pair.
    next: Option<(usize, Pair<'i>)>,
    rest: Pairs<'i>,
}

impl<'i, 'a> Chain<'i, 'a> {
    /// `tokens` are the pair's own.
    pub fn of(pair: Pair<'i>, tokens: &'i [Token<'a>]) -> Self {
        let mut chain = Chain { tokens, position: pair.as_span().start(), next: None, rest: pair.into_inner() };
        chain.advance_pair();
        chain
    }

    fn advance_pair(&mut self) -> Option<Pair<'i>> {
        let following = self.rest.next().map(|pair| (pair.as_span().start(), pair));
        std::mem::replace(&mut self.next, following).map(|(_, pair)| pair)
    }

    fn advance_to(&mut self, position: usize) {
        self.tokens = &self.tokens[position - self.position..];
        self.position = position;
    }

    pub fn peek_token(&self) -> Option<&'i Token<'a>> {
        self.tokens.first()
    }

    /// Of the pair that starts here, if one does.
    pub fn peek_rule(&self) -> Option<Rule> {
        self.next.as_ref().filter(|(start, _)| *start == self.position).map(|(_, pair)| pair.as_rule())
    }

    /// The pair that starts here, if one does.
    pub fn take_pair(&mut self) -> Option<Pair<'i>> {
        self.peek_rule()?;
        let pair = self.advance_pair()?;
        self.advance_to(pair.as_span().end());
        Some(pair)
    }

    /// A token that lies in no pair.
    pub fn take_token(&mut self) -> &'i Token<'a> {
        let token = &self.tokens[0];
        self.advance_to(self.position + 1);
        token
    }

    pub fn skip_rest(&mut self) {
        (self.tokens, self.next) = (&[], None);
    }
}
