//! Runs the grammar over tokens and hands its pairs to the tree builder.

use super::ast::{Decl, Expr, Stmt};
use super::errors::Faults;
use super::pairs::{Pair, Rule, Tree, kinds};
use super::recovery::braces;
use super::token::Token;
use super::tree::Builder;
use super::{Syntax, brackets};

pub struct Parser<'p, 'a> {
    syntax: &'p mut Syntax<'a>,
    faults: Faults,
}

impl<'p, 'a> Parser<'p, 'a> {
    pub fn new(syntax: &'p mut Syntax<'a>) -> Self {
        Parser { syntax, faults: Faults::default() }
    }

    /// Reports no errors if `is_muted`, as when the preprocessor has lost text and they may all follow from that.
    pub fn muted(mut self, is_muted: bool) -> Self {
        self.faults.is_muted = is_muted;
        self
    }

    /// As many declarations as can be read, whatever is wrong with the tokens.
    pub fn declarations(mut self, mut tokens: Vec<Token<'a>>) -> &'a [Decl<'a>] {
        let mut decls = Vec::new();
        if self.prepare(&mut tokens) {
            let kinds = kinds(&tokens);
            let mut builder = Builder::new(self.syntax, &tokens, &kinds, &mut self.faults);
            let mut position = 0;
            // One at a time, so that the list of pairs stays small and warm.
            while position < tokens.len() && !builder.faults.is_too_deep {
                let count = decls.len();
                // A stray `;` is one token and no pair.
                let tree = builder.parse_at(position, Rule::top_level);
                let pair = tree.as_ref().and_then(Tree::first);
                position = pair.map_or(position + 1, |pair| pair.range().end);
                pair.into_iter().for_each(|pair| _ = builder.member(pair, &mut decls));
                decls.truncate(if builder.faults.is_too_deep { count } else { decls.len() });
            }
        }
        self.syntax.damage.has_gap |= self.faults.is_too_deep;
        self.finish();
        self.syntax.arena.alloc_slice_copy(&decls)
    }

    /// `None` once an error has been reported.
    pub fn block(mut self, mut tokens: Vec<Token<'a>>) -> Option<&'a Stmt<'a>> {
        self.prepare(&mut tokens);
        self.whole(&tokens, Rule::block, |builder, pair| builder.statement_ref(pair))
    }

    /// `None` once an error has been reported.
    pub fn expression(mut self, mut tokens: Vec<Token<'a>>) -> Option<&'a Expr<'a>> {
        self.prepare(&mut tokens);
        self.decided_expression(&tokens)
    }

    /// [`Self::expression`] for tokens whose casts and generic arguments are marked already.
    pub fn decided_expression(self, tokens: &[Token<'a>]) -> Option<&'a Expr<'a>> {
        self.whole(tokens, Rule::whole_expression, |builder, pair| builder.list(pair.children()))
    }

    fn whole<T>(
        mut self,
        tokens: &[Token<'a>],
        rule: Rule,
        build: impl FnOnce(&mut Builder<'_, 'a>, Pair) -> T,
    ) -> Option<T> {
        let mut tree = None;
        if self.faults.errors.is_empty() {
            let kinds = kinds(tokens);
            let mut builder = Builder::new(self.syntax, tokens, &kinds, &mut self.faults);
            tree = builder.parse_at(0, rule).as_ref().and_then(Tree::first).map(|pair| build(&mut builder, pair));
        }
        let tree = tree.filter(|_| self.faults.errors.is_empty());
        self.finish();
        tree
    }

    /// Balances braces, and marks casts and generic arguments. Returns whether the tokens can be parsed.
    fn prepare(&mut self, tokens: &mut Vec<Token<'a>>) -> bool {
        let mut nesting = brackets::check_nesting(tokens);
        if nesting == Ok(false) {
            (*tokens, self.faults.errors) = braces::balance(self.syntax, tokens);
            self.faults.has_guessed_braces = true;
            nesting = brackets::check_nesting(tokens);
        }
        match nesting {
            Ok(_) => brackets::disambiguate(tokens),
            Err(error) => self.faults.give_up(error),
        }
        !self.faults.is_too_deep
    }

    fn finish(&mut self) {
        if self.faults.errors.is_empty() {
            return;
        }
        self.syntax.damage.sort();
        let errors = std::mem::take(&mut self.faults).into_errors(&self.syntax.sources);
        self.syntax.diagnostics.extend(errors);
    }
}
