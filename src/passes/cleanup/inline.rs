//! Replaces a call by a `Block` that holds a copy of the callee, whose returns leave it.

use super::{MAX_GROWTH, Style};
use crate::ir::{
    Arena, Cloner, Decoration, ExitKind, Function, FunctionId, Initializer, InstId, Module, Op, RegionId,
    find_decoration,
};
use crate::passes::describe::{described_only, note_inlined};
use crate::source::Diagnostic;

/// How deep inlining may nest regions, since passes recurse into them.
const MAX_DEPTH: u32 = 4096;

/// The most that is copied into a function which is itself about to be inlined at its only call. Larger callees wait
/// for that caller, or else a chain of such functions would be copied once for each of its links.
const MAX_COPIED_TWICE: usize = 64;

#[derive(Clone, Copy, Default)]
struct Callee {
    /// Instructions and regions.
    size: usize,
    depth: u32,
    is_required: bool,
    pays: bool,
    /// It has calls that are left for its caller to inline.
    has_waiting_calls: bool,
}

pub struct Inliner {
    callees: Arena<FunctionId, Callee>,
    /// A specialisation constant's expression can call nothing.
    is_initializer: Arena<FunctionId, bool>,
    /// Those that the target calls: entry points, patch functions and initialisers.
    is_root: Arena<FunctionId, bool>,
    /// Counted when they are first needed.
    call_counts: Option<Arena<FunctionId, u32>>,
    /// The size up to which a call costs about as much as a copy.
    small: usize,
    style: Style,
    has_descriptions: bool,
}

impl Inliner {
    pub fn new(module: &Module, level: u8, style: Style) -> Self {
        let mut is_initializer = module.functions.table(false);
        for (_, global) in module.defs.globals.iter() {
            if let Some(Initializer::Computed(function)) = global.initializer {
                is_initializer[function] = true;
            }
        }
        let mut is_root = is_initializer.clone();
        for entry in &module.entry_points {
            let patch =
                find_decoration!(module.functions[entry.function].decorations, Decoration::PatchFunction(id) => *id);
            patch.into_iter().chain([entry.function]).for_each(|root| is_root[root] = true);
        }
        let small = match (level, style) {
            (0, _) => 0,
            (_, Style::Readable) => 3,
            (1, Style::Lean) => 16,
            _ => 64,
        };
        Inliner {
            callees: module.functions.table(Callee::default()),
            is_initializer,
            is_root,
            call_counts: None,
            small,
            style,
            has_descriptions: !module.defs.debug.is_empty(),
        }
    }

    pub fn is_root(&self, id: FunctionId) -> bool {
        self.is_root[id]
    }

    /// Decides, for a function in its final form, what becomes of calls to it.
    pub fn measure(&mut self, id: FunctionId, function: &Function, wants_constants: bool) {
        let has = |decoration| function.decorations.contains(&decoration);
        let (mut size, mut depth) = (0, 0);
        visit_with_depth(function, function.body, 1, &mut |inst, level| {
            size += 1 + function.insts[inst].op.regions().count();
            depth = depth.max(level);
        });
        if self.has_descriptions {
            size -= described_only(function);
        }
        let may_go = !has(Decoration::NoInline) && (self.style == Style::Lean || has(Decoration::Library));
        let is_required = wants_constants || has(Decoration::ForceInline);
        self.callees[id] = Callee { size, depth, is_required, pays: may_go && size < self.small, ..self.callees[id] };
    }

    /// Gives whether it inlined anything. The callees must have been measured.
    pub fn inline_into(&mut self, module: &mut Module, id: FunctionId, growth: &mut usize) -> Result<bool, Diagnostic> {
        let (function, mut calls) = (&module.functions[id], Vec::new());
        if function.mentions(|op| self.chosen(module, id, op, 0).is_some()) {
            self.add_chosen_calls(module, id, function.body, 1, &mut calls);
        }
        let mut next = 0;
        while let Some(&(call, callee, depth)) = calls.get(next) {
            next += 1;
            let Callee { size, depth: callee_depth, pays, has_waiting_calls, .. } = self.callees[callee];
            if size > MAX_COPIED_TWICE && self.is_inlined_once(module, id) {
                self.callees[id].has_waiting_calls = true;
                continue;
            }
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
            let copy = inline(caller, call, callee);
            if self.has_descriptions {
                note_inlined(&mut module.defs.debug, caller, copy, span, callee.span);
            }
            if has_waiting_calls || self.is_initializer[id] {
                self.add_chosen_calls(module, id, copy, depth + 1, &mut calls);
            }
        }
        Ok(!calls.is_empty())
    }

    fn is_inlined_once(&mut self, module: &Module, id: FunctionId) -> bool {
        let is_forced = !self.is_root[id] && module.functions[id].decorations.contains(&Decoration::ForceInline);
        is_forced && self.call_counts.get_or_insert_with(|| count_calls(module))[id] == 1
    }

    /// The callee, if `op` is a call that `caller` should inline at this depth.
    fn chosen(&self, module: &Module, caller: FunctionId, op: &Op, depth: u32) -> Option<FunctionId> {
        let Op::Call(callee) = *op else { return None };
        let Callee { is_required, pays, .. } = self.callees[callee];
        let is_wanted = is_required || self.is_initializer[caller] || (pays && depth < MAX_DEPTH / 2);
        (is_wanted && module.functions[callee].has_body()).then_some(callee)
    }

    fn add_chosen_calls(&self, module: &Module, id: FunctionId, region: RegionId, depth: u32, calls: &mut Vec<Call>) {
        let function = &module.functions[id];
        visit_with_depth(function, region, depth, &mut |call, depth| {
            calls.extend(self.chosen(module, id, &function.insts[call].op, depth).map(|callee| (call, callee, depth)));
        });
    }
}

/// The instruction, its callee, and how deep it is nested.
type Call = (InstId, FunctionId, u32);

fn count_calls(module: &Module) -> Arena<FunctionId, u32> {
    let mut counts = module.functions.table(0);
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            if let Op::Call(callee) = inst.op {
                counts[callee] += 1;
            }
        });
    }
    counts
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

/// Gives the region that holds the copy.
fn inline(caller: &mut Function, call: InstId, callee: &Function) -> RegionId {
    let mut cloner = Cloner::default();
    cloner.redirect = Some((ExitKind::Return, ExitKind::Leave(call)));
    cloner.span = callee.decorations.contains(&Decoration::Library).then_some(caller.insts[call].span);
    for (param, arg) in callee.params.iter().zip(std::mem::take(&mut caller.insts[call].args)) {
        cloner.map(param.local, arg);
    }
    let copy = cloner.clone_region(Some(callee), callee.body, caller);
    caller.insts[call].op = Op::Block(copy);
    for decoration in &callee.decorations {
        if matches!(decoration, Decoration::Requires(..)) && !caller.decorations.contains(decoration) {
            caller.decorations.push(decoration.clone());
        }
    }
    copy
}
