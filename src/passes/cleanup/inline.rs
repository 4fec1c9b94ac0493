//! Replaces a call by a `Block` that holds a copy of the callee, whose returns leave it.

use super::{MAX_GROWTH, Style};
use crate::ir::*;
use crate::source::Diagnostic;

/// How deep inlining may nest regions, since passes recurse into them.
const MAX_DEPTH: u32 = 4096;

#[derive(Clone, Copy, Default)]
struct Callee {
    /// Instructions and regions.
    size: usize,
    depth: u32,
    is_required: bool,
    pays: bool,
}

pub struct Inliner {
    callees: Arena<FunctionId, Callee>,
    /// A specialisation constant's expression can call nothing.
    is_initializer: Arena<FunctionId, bool>,
    /// The size up to which a call costs about as much as a copy.
    small: usize,
    style: Style,
}

impl Inliner {
    pub fn new(module: &Module, level: u8, style: Style) -> Self {
        let mut is_initializer = module.functions.table(false);
        for (_, global) in module.defs.globals.iter() {
            if let Some(Initializer::Computed(function)) = global.initializer {
                is_initializer[function] = true;
            }
        }
        let small = match (level, style) {
            (0, _) => 0,
            (_, Style::Readable) => 3,
            (1, Style::Lean) => 16,
            _ => 64,
        };
        Inliner { callees: module.functions.table(Callee::default()), is_initializer, small, style }
    }

    /// Decides, for a function in its final form, what becomes of calls to it.
    pub fn measure(&mut self, id: FunctionId, function: &Function, wants_constants: bool) {
        let has = |decoration| function.decorations.contains(&decoration);
        let (mut size, mut depth) = (0, 0);
        visit_with_depth(function, function.body, 1, &mut |inst, level| {
            size += 1 + function.insts[inst].op.regions().count();
            depth = depth.max(level);
        });
        let may_go = !has(Decoration::NoInline) && (self.style == Style::Lean || has(Decoration::Library));
        let is_required = wants_constants || has(Decoration::ForceInline);
        self.callees[id] = Callee { size, depth, is_required, pays: may_go && size < self.small };
    }

    /// Gives whether it inlined anything. The callees must have been measured.
    pub fn inline_into(&self, module: &mut Module, id: FunctionId, growth: &mut usize) -> Result<bool, Diagnostic> {
        let mut has_inlined = false;
        loop {
            let calls = self.chosen_calls(module, id);
            for &(call, callee, depth) in &calls {
                let Callee { size, depth: callee_depth, pays, .. } = self.callees[callee];
                let (name, span) = (&module.functions[callee].name, module.functions[id].insts[call].span);
                let refuse = |what| Err(Diagnostic::error(span, format!("inlining `{name}` would {what}")));
                if depth + callee_depth > MAX_DEPTH {
                    return refuse(format!("nest statements more than {MAX_DEPTH} deep"));
                }
                // Copies of small functions stay in proportion to the source.
                match growth.checked_sub(if pays { 0 } else { size }) {
                    Some(left) => *growth = left,
                    None => return refuse(format!("add more than {MAX_GROWTH} instructions to the program")),
                }
                let (caller, callee) = module.functions.pair_mut(id, callee);
                inline(caller, call, callee);
            }
            has_inlined |= !calls.is_empty();
            if calls.is_empty() || !self.is_initializer[id] {
                return Ok(has_inlined);
            }
        }
    }

    fn chosen_calls(&self, module: &Module, id: FunctionId) -> Vec<(InstId, FunctionId, u32)> {
        let function = &module.functions[id];
        let chosen = |op: &Op, depth: u32| {
            let Op::Call(callee) = *op else { return None };
            let Callee { is_required, pays, .. } = self.callees[callee];
            let is_wanted = is_required || self.is_initializer[id] || (pays && depth < MAX_DEPTH / 2);
            (is_wanted && module.functions[callee].has_body()).then_some(callee)
        };
        let mut calls = Vec::new();
        if function.mentions(|op| chosen(op, 0).is_some()) {
            visit_with_depth(function, function.body, 1, &mut |call, depth| {
                calls.extend(chosen(&function.insts[call].op, depth).map(|callee| (call, callee, depth)));
            });
        }
        calls
    }
}

fn visit_with_depth(function: &Function, region: RegionId, depth: u32, visit: &mut impl FnMut(InstId, u32)) {
    for &inst in &function.regions[region].insts {
        visit(inst, depth);
        let op = &function.insts[inst].op;
        if op.has_regions() {
            op.regions().for_each(|nested| visit_with_depth(function, nested, depth + 1, visit));
        }
    }
}

fn inline(caller: &mut Function, call: InstId, callee: &Function) {
    let mut cloner = Cloner::default();
    cloner.redirect = Some((ExitKind::Return, ExitKind::Leave(call)));
    cloner.span = callee.decorations.contains(&Decoration::Library).then_some(caller.insts[call].span);
    for (param, arg) in callee.params.iter().zip(std::mem::take(&mut caller.insts[call].args)) {
        cloner.map(param.local, arg);
    }
    caller.insts[call].op = Op::Block(cloner.clone_region(Some(callee), callee.body, caller));
    for decoration in &callee.decorations {
        if matches!(decoration, Decoration::Requires(..)) && !caller.decorations.contains(decoration) {
            caller.decorations.push(decoration.clone());
        }
    }
}
