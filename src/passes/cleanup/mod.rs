//! The clean-up that every target shares. It takes one function at a time, callees first, through all its steps, so
//! that what is inlined is already small and each call's effects are known.

mod dead_code;
mod early_exits;
mod generated;
mod identities;
mod inline;
mod merge;
mod narrow;
mod parameters;
mod promote;
mod read_none;
mod simplify;
mod statics;
#[cfg(feature = "_testing")]
mod steps;
mod survey;
mod unroll;

pub(super) use dead_code::remove_dead_code;
pub(super) use generated::clean_generated;
use inline::Inliner;
use merge::Merging;
pub(super) use narrow::narrow_loads;
use parameters::Narrowed;
use simplify::{Leftovers, Simplification, simplify};
pub(super) use statics::redirect_globals;
#[cfg(feature = "_testing")]
pub use steps::{FOLD, INLINE, REMOVE_DEAD_CODE};
use survey::Promotion;
use unroll::Unrolling;

use super::{Context, Pass};
use crate::ir::{Arena, Definitions, EffectAnalysis, Function, FunctionId, Module};

/// Every target's first pass: inlining, promotion to SSA, folding, unrolling, common subexpressions and dead code, as
/// far as the `-O` level asks. At any level, `ForceInline` functions are inlined, `ForceUnroll` loops unrolled,
/// constant expressions folded, and locals promoted.
pub const CLEAN_UP: Pass = Pass { name: "clean-up", run: |module, context| clean_up(module, context, Style::Lean) };

/// [`CLEAN_UP`] for text that people read: the user's functions and reassigned variables stay as they are.
pub const CLEAN_UP_READABLY: Pass =
    Pass { name: "clean-up-readably", run: |module, context| clean_up(module, context, Style::Readable) };

/// Folding, common subexpressions and dead code, for what legalisation leaves behind. It makes no exit farther, and no
/// type that was not there.
pub const TIDY: Pass = Pass { name: "tidy", run: |module, context| tidy(module, context, Style::Lean) };

/// [`TIDY`] without the temporaries that common subexpressions would need.
pub const TIDY_READABLY: Pass =
    Pass { name: "tidy-readably", run: |module, context| tidy(module, context, Style::Readable) };

/// Turns variables that are only loaded and stored, whole or at constant places, into values.
pub const PROMOTE: Pass =
    Pass { name: "promote", run: |module, _| each_function(module, |defs, function, _| promote_all(defs, function)) };

/// How many instructions inlining and unrolling may add to one module.
const MAX_GROWTH: usize = 1_000_000;

/// Unrolling can make an index constant, which lets an array be promoted, which can make a loop's bound constant.
const MAX_ROUNDS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Lean,
    Readable,
}

impl Style {
    fn simplification(self, context: &Context) -> Simplification {
        let merging = match self {
            _ if context.target.optimization == 0 => Merging::Nothing,
            Style::Lean => Merging::Everything,
            Style::Readable => Merging::Calls,
        };
        Simplification { style: self, merging, ..Simplification::FOLD }
    }
}

/// Nothing calls an entry function, so nothing needs to know its effects or its size.
fn entry_functions(module: &Module) -> Arena<FunctionId, bool> {
    let mut is_entry = module.functions.table(false);
    module.entry_points.iter().for_each(|entry| is_entry[entry.function] = true);
    is_entry
}

fn each_function(module: &mut Module, mut step: impl FnMut(&mut Definitions, &mut Function, &EffectAnalysis)) {
    let (mut effects, is_entry) = (EffectAnalysis::unknown(module), entry_functions(module));
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        step(&mut module.defs, function, &effects);
        if !is_entry[id] {
            effects.update(&module.defs, id, function);
        }
        function.set_aside();
    }
}

pub(super) fn promote_all(defs: &mut Definitions, function: &mut Function) {
    promote::promote(defs, function, Promotion::All);
}

/// The clean-up's first step, for a function that has just been lowered. It leaves little more than half.
pub fn promote_early(defs: &mut Definitions, function: &mut Function) {
    if promote::promote(defs, function, Promotion::All).promoted > 0 {
        function.compact();
    }
}

fn tidy(module: &mut Module, context: &Context, style: Style) {
    let simplification = Simplification { restructures: false, ..style.simplification(context) };
    each_function(module, |defs, function, effects| {
        simplify(defs, function, effects, simplification, &mut 0);
        remove_dead_code(defs, function, effects);
    });
}

fn clean_up(module: &mut Module, context: &mut Context, style: Style) {
    let level = context.target.optimization;
    let mut inliner = Inliner::new(module, level, style);
    let effects = EffectAnalysis::unknown(module);
    let mut cleaner =
        Cleaner { plain: style.simplification(context), level, effects, growth: MAX_GROWTH, may_have_failed: false };
    let is_entry = entry_functions(module);
    let mut narrowed = Narrowed::default();
    for id in module.reachable_functions() {
        narrowed.update_calls(&mut module.defs, &mut module.functions[id]);
        if let Err(error) = inliner.inline_into(module, id, &mut cleaner.growth) {
            return context.diagnostics.push(error);
        }
        let function = &mut module.functions[id];
        let wants_constants = function.has_body() && cleaner.clean(&mut module.defs, function);
        if function.has_body() && !inliner.is_root(id) {
            narrowed.narrow(&mut module.defs, id, function);
        }
        if !is_entry[id] {
            cleaner.effects.update(&module.defs, id, function);
            read_none::reconcile(&module.defs, id, function, &cleaner.effects, context.diagnostics);
            inliner.measure(id, function, wants_constants);
        }
        function.set_aside();
    }
    if style == Style::Lean && level > 0 {
        for id in statics::move_into_entry_points(module) {
            cleaner.clean(&mut module.defs, &mut module.functions[id]);
        }
    }
    if cleaner.may_have_failed {
        unroll::report_failures(module, cleaner.growth == 0, context.diagnostics);
    }
}

struct Cleaner {
    /// Without unrolling.
    plain: Simplification,
    level: u8,
    effects: EffectAnalysis,
    /// What is left of [`MAX_GROWTH`].
    growth: usize,
    may_have_failed: bool,
}

impl Cleaner {
    /// Gives whether something that must be constant still is not, which its callers' arguments may yet make it.
    fn clean(&mut self, defs: &mut Definitions, function: &mut Function) -> bool {
        let is_lean = self.plain.style == Style::Lean;
        let promotion = if is_lean { Promotion::All } else { Promotion::Unobtrusive };
        let unrolling = if is_lean && self.level >= 2 { Unrolling::Hinted } else { Unrolling::Forced };
        let mut leftovers = self.rounds(defs, function, promotion, Simplification { unrolling, ..self.plain });
        if leftovers.missing_constants {
            let thorough = Simplification { style: Style::Lean, unrolling: Unrolling::Needed, ..self.plain };
            leftovers = self.rounds(defs, function, Promotion::All, thorough);
        }
        if leftovers.blocks && early_exits::nest(function) {
            leftovers = simplify(defs, function, &self.effects, self.plain, &mut 0);
        }
        if leftovers.wide_loads {
            narrow_loads(defs, function);
        }
        remove_dead_code(defs, function, &self.effects);
        function.compact();
        self.may_have_failed |= leftovers.missing_constants;
        leftovers.missing_constants
    }

    fn rounds(
        &mut self,
        defs: &mut Definitions,
        function: &mut Function,
        promotion: Promotion,
        simplification: Simplification,
    ) -> Leftovers {
        let mut outcome = promote::promote(defs, function, promotion);
        let mut leftovers = simplify(defs, function, &self.effects, simplification, &mut self.growth);
        for _ in 1..MAX_ROUNDS {
            if outcome.kept == 0 {
                break;
            }
            outcome = promote::promote(defs, function, promotion);
            if outcome.promoted == 0 {
                break;
            }
            leftovers = simplify(defs, function, &self.effects, simplification, &mut self.growth);
        }
        leftovers
    }
}
