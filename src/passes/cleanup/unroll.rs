//! Unrolls a loop by simplifying one copy of its body after another, until a copy cannot continue. So the trip count
//! may depend on anything that folds.

use indexmap::IndexSet;

use super::MAX_GROWTH;
use super::simplify::{Flow, Simplifier};
use crate::ir::{
    Args, Cloner, Decoration, Definitions, Exit, ExitKind, Function, Hint, Inst, InstId, Length, Module, Op, RayOp,
    RegionId, TextureAction, TextureOp, TextureOperands, Type, Value, find_decoration,
};
use crate::source::{Diagnostic, Diagnostics};

/// For a loop that has to be unrolled and names no limit of its own.
const MAX_ITERATIONS: u32 = 4096;

/// A mere hint is followed only this far, in iterations and in instructions.
const MAX_HINTED_ITERATIONS: u32 = 64;
const MAX_HINTED_GROWTH: usize = 4096;

/// After this many copies in a row without a constant branch, the bound is taken to be unknown.
const MAX_UNDECIDED_ITERATIONS: u32 = 128;

/// Which loops are unrolled. Each but the first includes those marked `ForceUnroll`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unrolling {
    Never,
    Forced,
    /// Those marked `Unroll`.
    Hinted,
    /// Those around an operand that must be constant.
    Needed,
}

fn is_forced(inst: &Inst) -> bool {
    matches!(inst.op, Op::Loop { .. }) && inst.decorations.contains(&Decoration::Hint(Hint::ForceUnroll))
}

fn forced_limit(inst: &Inst) -> u32 {
    find_decoration!(inst.decorations, Decoration::MaxIterations(limit) => *limit)
        .filter(|&limit| limit > 0)
        .unwrap_or(MAX_ITERATIONS)
}

/// Whether a target needs an operand of `inst` to be a constant, and it is not. So it is with an index into an array
/// without elements, which only a loop that never runs may have.
fn lacks_constant(defs: &Definitions, function: &Function, inst: &Inst) -> bool {
    let operand = match inst.op {
        Op::ElementPointer | Op::ExtractDynamic => {
            let whole = defs.types.without_pointer(defs.type_of(function, inst.args[0]));
            inst.args.get(1).filter(|_| matches!(defs.types[whole], Type::Array(_, Length::Fixed(0))))
        }
        Op::Texture(TextureOp { action: TextureAction::Sample | TextureAction::Load, operands })
            if operands.contains(TextureOperands::OFFSET) =>
        {
            let following = operands & (TextureOperands::CLAMP | TextureOperands::STATUS);
            inst.args.iter().rev().nth(following.iter().count())
        }
        Op::Ray(op) if op >= RayOp::QueryHitType => inst.args.get(1),
        _ => None,
    };
    matches!(operand, Some(Value::Local(_)))
}

fn any_inst(function: &Function, region: RegionId, wanted: impl Fn(&Inst) -> bool) -> bool {
    let mut is_found = false;
    function.visit_insts(region, &mut |_, inst| is_found |= wanted(inst));
    is_found
}

/// Whether an operand or a loop's bound that must be constant is not.
pub fn wants_constant(defs: &Definitions, function: &Function, inst: &Inst) -> bool {
    is_forced(inst) || lacks_constant(defs, function, inst)
}

/// A function with such a loop has been inlined into its callers, so any that is left has no more constants to gain.
pub fn report_failures(module: &Module, is_too_large: bool, diagnostics: &mut Diagnostics) {
    let mut failures = IndexSet::new();
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            failures.extend(is_forced(inst).then(|| (inst.span, forced_limit(inst))))
        });
    }
    for (span, limit) in failures {
        let reason = if is_too_large {
            format!("that would add more than {MAX_GROWTH} instructions to the program")
        } else {
            format!("it is not known at compile time to end within {limit} iterations")
        };
        diagnostics.push(Diagnostic::error(span, format!("this `[ForceUnroll]` loop cannot be unrolled: {reason}")));
    }
}

impl Simplifier<'_> {
    /// `None` leaves the loop as it was.
    pub fn unroll(&mut self, id: InstId, body: RegionId, continuing: RegionId) -> Option<Flow> {
        let inst = &self.function.insts[id];
        let is_lacking = |inst: &Inst| lacks_constant(self.defs, self.function, inst);
        let (iterations, allowance) = match self.options.unrolling {
            Unrolling::Never => return None,
            _ if is_forced(inst) => (forced_limit(inst), MAX_GROWTH),
            Unrolling::Needed if any_inst(self.function, body, is_lacking) => (MAX_ITERATIONS, MAX_GROWTH),
            Unrolling::Hinted if inst.decorations.contains(&Decoration::Hint(Hint::Unroll)) => {
                // Hints leave half of the budget to what has no choice.
                (MAX_HINTED_ITERATIONS, MAX_HINTED_GROWTH.min(self.growth.saturating_sub(MAX_GROWTH / 2)))
            }
            _ => return None,
        };
        let (start, floor) = (self.available.len(), self.growth.saturating_sub(allowance));
        let (mut carried, mut undecided) = (inst.args.clone(), 0);
        // The copy after the last iteration is the one whose test fails.
        for _ in 0..=iterations {
            let decided = self.decided_branches;
            if *self.growth <= floor {
                break;
            }
            let exit = self.iteration(id, body, continuing, &carried);
            if exit.kind != ExitKind::Repeat(id) {
                let region = self.function.add_region();
                self.make_block(id, region);
                return Some(self.finish_block(id, region, start, exit));
            }
            undecided = if self.decided_branches == decided { undecided + 1 } else { 0 };
            if undecided > MAX_UNDECIDED_ITERATIONS || exit.args == carried {
                break;
            }
            carried = exit.args;
        }
        drop(self.available.take_from(start));
        self.exits.remove(&ExitKind::Leave(id));
        None
    }

    /// Makes one copy of the loop's regions available, and gives the exit that ends it.
    fn iteration(&mut self, id: InstId, body: RegionId, continuing: RegionId, carried: &[Value]) -> Exit {
        let function = &mut *self.function;
        let size = function.insts.len() + function.regions.len();
        let (first, second) = (function.add_region(), function.add_region());
        let block = function.add_inst(Op::Block(first), Args::new(), function.insts[id].span);
        let mut cloner = Cloner::default();
        cloner.redirect = Some((ExitKind::Continue(id), ExitKind::Leave(block)));
        function.regions[body].params.iter().zip(carried).for_each(|(&param, &value)| cloner.map(param, value));
        for param in function.regions[continuing].params.clone() {
            let result = Value::Local(function.add_result(block, function.locals[param].ty));
            function.pass_on_name(param, result);
            cloner.map(param, result);
        }
        function.regions[first].exit = cloner.clone_contents(None, body, function, first);
        function.regions[second].exit = cloner.clone_contents(None, continuing, function, second);
        *self.growth = self.growth.saturating_sub(function.insts.len() + function.regions.len() - size);
        match self.inst(block) {
            Flow::Ends(exit) => exit,
            Flow::Next => self.contents(second),
        }
    }
}
