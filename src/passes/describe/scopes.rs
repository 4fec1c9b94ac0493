//! Gives each instruction its scope, by where it lies among the source's braces, and keeps that through inlining.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::ir::debug::{DebugInfo, Location, Scope, ScopeId, ScopeKind};
use crate::ir::{Function, Op, RegionId};
use crate::source::Span;

/// Sorted by start, each with the index of the block around it.
pub struct Blocks(Vec<(Span, Option<usize>)>);

impl Blocks {
    pub fn new(mut spans: Vec<Span>) -> Blocks {
        spans.sort_unstable_by_key(|span| (span.start, Reverse(span.end)));
        spans.dedup();
        let mut blocks = Blocks(Vec::with_capacity(spans.len()));
        for span in spans {
            blocks.0.push((span, blocks.around(span.start)));
        }
        blocks
    }

    fn around(&self, position: u32) -> Option<usize> {
        let last = self.0.partition_point(|(span, _)| span.start <= position).checked_sub(1);
        std::iter::successors(last, |&index| self.0[index].1).find(|&index| position < self.0[index].0.end)
    }
}

/// The scopes of one function, made as they are needed.
pub struct Scopes<'b> {
    blocks: &'b Blocks,
    function: ScopeId,
    of_blocks: FxHashMap<usize, ScopeId>,
}

impl<'b> Scopes<'b> {
    pub fn new(blocks: &'b Blocks, function: ScopeId) -> Self {
        Scopes { blocks, function, of_blocks: FxHashMap::default() }
    }

    pub fn locate_all(&mut self, debug: &mut DebugInfo, function: &mut Function) {
        function.span = debug.locate(Location { span: function.span, scope: self.function, inlined_at: None });
        let insts = function.insts.iter_mut().map(|(_, inst)| &mut inst.span);
        let exits = function.regions.iter_mut().map(|(_, region)| &mut region.exit.span);
        for span in insts.chain(exits).filter(|span| !span.is_none()) {
            let scope = self.of_block(debug, self.blocks.around(span.start));
            *span = debug.locate(Location { span: *span, scope, inlined_at: None });
        }
    }

    fn of_block(&mut self, debug: &mut DebugInfo, block: Option<usize>) -> ScopeId {
        // The blocks around a lambda belong to another function.
        let start = debug.scopes[self.function].span.start;
        let Some(block) = block.filter(|&block| self.blocks.0[block].0.start > start) else { return self.function };
        if let Some(&known) = self.of_blocks.get(&block) {
            return known;
        }
        let (span, around) = self.blocks.0[block];
        let kind = ScopeKind::Block { parent: self.of_block(debug, around) };
        *self.of_blocks.entry(block).or_insert(debug.scopes.push(Scope { span, function: self.function, kind }))
    }
}

/// Notes that `copy` is a function's body in the place of `call`. Where either is not the user's code, the copy has no
/// lines or variables of its own.
pub fn note_inlined(debug: &mut DebugInfo, function: &mut Function, copy: RegionId, call: Span, callee: Span) {
    let is_shown = debug.location(call).is_some() && debug.location(callee).is_some();
    let (mut regions, mut moved) = (Vec::new(), FxHashMap::default());
    function.visit_regions(copy, &mut |region, _| regions.push(region));
    let mut relocate = |span: &mut Span| *span = if is_shown { inlined(debug, &mut moved, *span, call) } else { call };
    for region in regions {
        let region = &mut function.regions[region];
        region.insts.retain(|&inst| is_shown || !matches!(function.insts[inst].op, Op::Describe(_)));
        region.insts.iter().for_each(|&inst| relocate(&mut function.insts[inst].span));
        relocate(&mut region.exit.span);
    }
}

fn inlined(debug: &mut DebugInfo, moved: &mut FxHashMap<Span, Span>, span: Span, call: Span) -> Span {
    let Some(location) = debug.location(span) else { return span };
    if let Some(&known) = moved.get(&span) {
        return known;
    }
    let inlined_at = Some(location.inlined_at.map_or(call, |inner| inlined(debug, moved, inner, call)));
    *moved.entry(span).or_insert(debug.locate(Location { inlined_at, ..location }))
}
