//! Lets entry points of one stage share a function, unless what it becomes depends on more than the stage. The others
//! are written once for each entry point, since they may need its built-in variables or add to its execution modes.

use rspirv::spirv::Word;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{EffectAnalysis, Effects, FunctionId, Module, Op, Stage};

/// What a written function refers to.
#[derive(Default)]
pub struct References {
    /// Those that an entry point must list in its interface.
    pub variables: Vec<Word>,
    pub callees: Vec<Word>,
}

#[derive(Default)]
pub struct SharedFunctions {
    shareable: FxHashSet<FunctionId>,
    ids: FxHashMap<(Stage, FunctionId), Word>,
    references: FxHashMap<Word, References>,
    /// The variables of a function and of all that it calls.
    interfaces: FxHashMap<Word, Vec<Word>>,
}

impl SharedFunctions {
    pub fn new(module: &Module) -> Self {
        let mut shareable = FxHashSet::default();
        if module.entry_points.len() > 1 {
            let effects = EffectAnalysis::new(module);
            for id in module.reachable_functions() {
                let needs_entry = |op: &Op| match op {
                    Op::Call(callee) => !shareable.contains(callee),
                    _ => matches!(op, Op::Stage(_) | Op::Ray(_) | Op::Wave(_) | Op::SystemValue(_)),
                };
                // In a compute shader, derivatives need an execution mode.
                let has_derivatives = effects.of_function(id).contains(Effects::CONVERGENT);
                let function = &module.functions[id];
                if function.has_body() && !has_derivatives && !function.mentions(needs_entry) {
                    shareable.insert(id);
                }
            }
            module.entry_points.iter().for_each(|entry| _ = shareable.remove(&entry.function));
        }
        SharedFunctions { shareable, ..Default::default() }
    }

    /// Notes that `function` has been written as `id`.
    pub fn add(&mut self, stage: Stage, function: FunctionId, id: Word, references: References) {
        if self.shareable.contains(&function) {
            self.ids.insert((stage, function), id);
            self.references.insert(id, references);
        }
    }

    /// The id of a function that is written already, and the variables that calling it adds to an interface.
    pub fn find(&mut self, stage: Stage, function: FunctionId) -> Option<(Word, &[Word])> {
        let id = *self.ids.get(&(stage, function))?;
        let interface = self.interfaces.entry(id).or_insert_with(|| {
            let (mut variables, mut pending, mut seen) = (Vec::new(), vec![id], FxHashSet::default());
            while let Some(next) = pending.pop() {
                let Some(References { variables: own, callees }) = self.references.get(&next) else { continue };
                variables.extend(own.iter().filter(|&&variable| seen.insert(variable)));
                pending.extend(callees.iter().filter(|&&callee| seen.insert(callee)));
            }
            variables
        });
        Some((id, interface))
    }
}
