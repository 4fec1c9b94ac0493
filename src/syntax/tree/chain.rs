//! Steps through the operands and operators of an expression or a type, of which only some have a pair.

use crate::syntax::pairs::{Pair, Pairs, Rule};
use crate::syntax::token::Token;

pub struct Chain<'i, 'a> {
    /// All up to the chain's end.
    tokens: &'i [Token<'a>],
    /// Of the first token that is not yet taken.
    position: usize,
    /// Those not yet taken, the first of which may start further on.
    pairs: Pairs<'i>,
}

impl<'i, 'a> Chain<'i, 'a> {
    pub fn of(pair: Pair<'i>, tokens: &'i [Token<'a>]) -> Self {
        Chain { tokens: &tokens[..pair.range().end], position: pair.range().start, pairs: pair.children() }
    }

    pub fn peek_token(&self) -> Option<&'i Token<'a>> {
        self.tokens.get(self.position)
    }

    /// Of the pair that starts here, if one does.
    pub fn peek_rule(&self) -> Option<Rule> {
        self.pairs.peek().filter(|pair| pair.range().start == self.position).map(Pair::rule)
    }

    /// The pair that starts here, if one does.
    pub fn take_pair(&mut self) -> Option<Pair<'i>> {
        self.peek_rule()?;
        self.pairs.next().inspect(|pair| self.position = pair.range().end)
    }

    /// A token that lies in no pair.
    pub fn take_token(&mut self) -> &'i Token<'a> {
        self.position += 1;
        &self.tokens[self.position - 1]
    }

    pub fn skip_rest(&mut self) {
        self.position = self.tokens.len();
    }
}
