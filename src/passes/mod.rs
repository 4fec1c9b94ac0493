//! IR to IR. Each target lists the passes that it needs, and hands the list to [`run`].

pub mod autodiff;
mod cleanup;
mod describe;
pub mod explicit;
pub mod interface;
pub mod kernels;
pub mod lanes;
mod legalize;
pub mod printable;
mod requests;
#[cfg(feature = "_testing")]
pub mod testing;
mod variants;

use std::fmt::Write;

pub use cleanup::{CLEAN_UP, CLEAN_UP_READABLY, PROMOTE, TIDY, TIDY_READABLY, promote_early};
#[cfg(feature = "_testing")]
pub use cleanup::{FOLD, INLINE, REMOVE_DEAD_CODE};
pub use describe::DESCRIBE;
pub use legalize::{
    AVOID_DRIVER_FAULTS, EXPAND_BYTE_ACCESS, FLATTEN_EXITS_FOR_C, FLATTEN_EXITS_FOR_SPIRV, HIDE_STRAY_INDICES,
    HOIST_CONSTANT_TABLES, MASK_MATRIX_SHIFTS, MASK_SHIFTS, REMOVE_EMPTY_TYPES, REPLACE_ODD_MATRICES,
    REPLACE_ODD_MATRICES_AND_ORDERS, SPILL_INDEXED_ARRAYS, SPLIT_MATRIX_OPERATIONS, SPLIT_MATRIX_OPERATIONS_BUT_SUMS,
    precise, rewrite_where,
};

pub use requests::{ZERO_INITIALIZE, obfuscate, preserved};
pub use variants::PACK_VARIANTS;

use crate::ir::{self, Module};
use crate::source::Diagnostics;
use crate::target::Target;

#[derive(Clone, Copy)]
pub struct Pass {
    pub name: &'static str,
    pub run: fn(&mut Module, &mut Context),
}

pub struct Context<'a> {
    pub target: &'a Target,
    pub diagnostics: &'a mut Diagnostics,
    /// Receives the module's text after each pass.
    pub dump: Option<&'a mut String>,
}

impl<'a> Context<'a> {
    pub fn new(target: &'a Target, diagnostics: &'a mut Diagnostics) -> Self {
        Context { target, diagnostics, dump: None }
    }

    /// Runs a step that needs more than a [`Pass`] is given, unless there are errors already. Gives whether there
    /// are still none.
    pub fn step(&mut self, name: &str, module: &mut Module, step: impl FnOnce(&mut Module, &mut Context)) -> bool {
        if self.diagnostics.has_errors() {
            return false;
        }
        step(module, self);
        if self.diagnostics.has_errors() {
            return false;
        }
        if let Some(dump) = &mut self.dump {
            _ = writeln!(dump, "// after {name}\n{}", ir::print(module));
        }
        if cfg!(debug_assertions)
            && let Err(mut fault) = ir::verify(module)
        {
            fault.message = format!("internal error: invalid IR after `{name}`: {}", fault.message);
            self.diagnostics.push(fault);
        }
        !self.diagnostics.has_errors()
    }
}

/// Runs `passes` until one reports an error, and gives whether none did. Debug builds verify the IR after each.
pub fn run(passes: &[Pass], module: &mut Module, context: &mut Context) -> bool {
    passes.iter().all(|pass| context.step(pass.name, module, pass.run))
}
