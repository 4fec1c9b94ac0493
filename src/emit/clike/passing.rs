//! Globals that a language has only inside an entry point, such as Metal's resources. Each function that needs one
//! takes it as a further parameter of the global's own name, so its body reads the same.

use std::rc::Rc;

use super::globals::add_mentioned;
use super::{Dialect, Printer};
use crate::ir::{FunctionId, GlobalId, Op};

impl<D: Dialect> Printer<'_, D> {
    /// Works out [`Self::passed_to`] for the globals that `is_passed` picks. Callees must come first in `functions`.
    pub fn pass_globals(&mut self, functions: &[FunctionId], is_passed: impl Fn(GlobalId) -> bool) {
        if !self.module.defs.globals.ids().any(&is_passed) {
            return;
        }
        for &id in functions {
            let mut globals = Vec::new();
            add_mentioned(self.module, id, &mut globals);
            globals.retain(|&global| is_passed(global));
            for (op, _) in self.module.functions[id].operations().iter() {
                if let Op::Call(callee) = *op {
                    globals.extend(self.passed_to(callee).iter());
                }
            }
            globals.sort();
            globals.dedup();
            self.passed.insert(id, globals.into());
        }
    }

    /// The globals that a function or its callees use, in order. A dialect adds them to its parameters and its calls.
    pub fn passed_to(&self, function: FunctionId) -> Rc<[GlobalId]> {
        self.passed.get(&function).cloned().unwrap_or_default()
    }
}
