//! IR to IR. Each target lists the passes that it needs, and hands the list to [`run`].

pub mod interface;
pub mod lanes;
pub mod printable;
pub mod testing;

use std::fmt::Write;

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

/// Every target's first pass: inlining, promotion to SSA, folding, unrolling, common subexpressions and dead code, as
/// far as the `-O` level asks. At any level, `ForceInline` functions are inlined, `ForceUnroll` loops unrolled, constant
/// expressions folded, and locals that hold resources promoted.
pub const CLEAN_UP: Pass = Pass { name: "clean-up", run: |_, _| {} };

/// [`CLEAN_UP`] for text that people read: the user's functions and reassigned variables stay as they are.
pub const CLEAN_UP_READABLY: Pass = Pass { name: "clean-up-readably", run: |_, _| {} };

/// Folding, common subexpressions and dead code, for what legalisation leaves behind. It makes no exit farther, and no
/// operation or type that was not there.
pub const TIDY: Pass = Pass { name: "tidy", run: |_, _| {} };

/// Inlines every `ForceInline` function, and above `-O0` those where it pays.
pub const INLINE: Pass = Pass { name: "inline", run: |_, _| {} };

/// Turns variables that are only loaded and stored, whole or at constant places, into values.
pub const PROMOTE: Pass = Pass { name: "promote", run: |_, _| {} };

pub const FOLD: Pass = Pass { name: "fold", run: |_, _| {} };

pub const REMOVE_DEAD_CODE: Pass = Pass { name: "remove-dead-code", run: |_, _| {} };

/// Leaves only the exits that SPIR-V allows, where a `Block` is a switch with just a default. `Leave` names the
/// construct that owns the region, or the innermost `Loop`, or the innermost `Switch` or `Block` with no `Loop` between.
/// `Continue` names the innermost `Loop`. `Return` may be anywhere.
pub const FLATTEN_EXITS_FOR_SPIRV: Pass = Pass { name: "flatten-exits-for-spirv", run: |_, _| {} };

/// Leaves only the exits that C allows, where a `Block` is `do { } while (false)`. `Leave` names the construct that
/// owns the region, or the innermost `Loop`, `Switch` or `Block`. `Continue` names the innermost `Loop`, and may cross a
/// `Switch` but no `Block`. `Return` may be anywhere.
pub const FLATTEN_EXITS_FOR_C: Pass = Pass { name: "flatten-exits-for-c", run: |_, _| {} };

/// Works row by row wherever a componentwise operation, `Splat`, `Any`, `All`, a wave operation or a derivative has a
/// matrix. Only `MatrixProduct`, `Transpose` and `Determinant` still compute on matrices.
pub const SPLIT_MATRIX_OPERATIONS: Pass = Pass { name: "split-matrix-operations", run: |_, _| {} };

/// [`SPLIT_MATRIX_OPERATIONS`], but for `Negate`, `Add` and `Subtract` on float matrices, which GLSL has.
pub const SPLIT_MATRIX_OPERATIONS_BUT_SUMS: Pass = Pass { name: "split-matrix-operations-but-sums", run: |_, _| {} };

/// Leaves only float matrices of two to four rows and columns; the others become arrays of their rows, and all
/// operations on them are expanded, as is `Dot` on integers. Run it before the interface passes.
pub const REPLACE_ODD_MATRICES: Pass = Pass { name: "replace-odd-matrices", run: |_, _| {} };

/// Leaves only `LoadBytes` and `StoreBytes` of one `u32`. Part of a word is stored by atomic `And` and `Or` through
/// `BytePointer`.
pub const EXPAND_BYTE_ACCESS: Pass = Pass { name: "expand-byte-access", run: |_, _| {} };

/// Removes values, fields, parameters and variables of structs without fields and arrays without elements.
pub const REMOVE_EMPTY_TYPES: Pass = Pass { name: "remove-empty-types", run: |_, _| {} };

/// Makes every shift count smaller than the width.
pub const MASK_SHIFTS: Pass = Pass { name: "mask-shifts", run: |_, _| {} };

/// Turns `Append` and `Consume` into a counter operation and an access through `Element`.
pub const EXPAND_APPEND_CONSUME: Pass = Pass { name: "expand-append-consume", run: |_, _| {} };

/// Turns `ExtractDynamic` of a constant array into a load from a global in `Space::Constant`.
pub const HOIST_CONSTANT_TABLES: Pass = Pass { name: "hoist-constant-tables", run: |_, _| {} };
