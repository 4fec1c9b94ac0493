//! Builds a `spirv_asm` block, and the pieces of Slang in it.

use std::ops::Range;

use super::Builder;
use crate::syntax::assembly;
use crate::syntax::assembly::items::Use;
use crate::syntax::ast::{Assembly, Expr, ExprKind};
use crate::syntax::pairs::{Pair, Rule};

impl<'p, 'a> Builder<'p, 'a> {
    pub(super) fn assembly(&mut self, pair: Pair) -> ExprKind<'a> {
        let range = pair.range();
        let block = assembly::read(&self.tokens[..range.end], range.start + 2);
        if !block.faults.is_empty() {
            block.faults.into_iter().for_each(|(span, message)| self.error(span, message));
            return ExprKind::Error(&[]);
        }
        // Each piece is parsed by itself, and settles its own doubts.
        let outer = (self.kinds, self.whole.take(), std::mem::take(&mut self.doubts));
        let quotes: Option<Vec<_>> = block
            .quotes
            .into_iter()
            .map(|(usage, tokens)| Some((usage, self.quoted(usage, tokens, outer.0)?)))
            .collect();
        (self.kinds, self.whole, self.doubts) = outer;
        let Some(quotes) = quotes else { return ExprKind::Error(&[]) };
        let (items, quotes) = (self.arena.alloc_slice_copy(&block.items), self.arena.alloc_slice_copy(&quotes));
        ExprKind::Assembly(self.arena.alloc(Assembly { items, quotes, result_type: block.result_type }))
    }

    fn quoted(&mut self, usage: Use, tokens: Range<usize>, kinds: &'p str) -> Option<&'a Expr<'a>> {
        self.kinds = &kinds[..tokens.end];
        let tree = self.parse_at(tokens.start, if usage.takes_type() { Rule::ty } else { Rule::expr })?;
        let pair = tree.first()?;
        let end = pair.range().end;
        if end < tokens.end {
            self.error(self.tokens[end].span, format!("unexpected `{}` in this operand", self.tokens[end].text));
            return None;
        }
        Some(if usage.takes_type() { self.ty(pair) } else { self.expr_ref(pair) })
    }
}
