//! Rewrites what some targets cannot express. Each pass returns at once where the module has none of it.

mod buffers;
mod driver_faults;
mod empty_types;
mod exits;
mod indexing;
mod matrix_operations;
mod odd_matrices;
pub mod precise;
mod shifts;

use odd_matrices::Orders;

use super::Pass;
use crate::ir::{Builder, InstId, Module, Op, Rewrite, Type};

/// Leaves only the exits that SPIR-V allows, where a `Block` is a switch with just a default. `Leave` names the
/// construct that owns the region, or the innermost `Loop`, or the innermost `Switch` or `Block` with no `Loop`
/// between. `Continue` names the innermost `Loop`. `Return` may be anywhere; nothing under `continuing` is
/// `Unreachable`.
pub const FLATTEN_EXITS_FOR_SPIRV: Pass =
    Pass { name: "flatten-exits-for-spirv", run: |module, _| exits::flatten(module, exits::Rules::Spirv) };

/// Leaves only the exits that C allows, where a `Block` is `do { } while (false)`. `Leave` names the construct that
/// owns the region, or the innermost `Loop`, `Switch` or `Block`. `Continue` names the innermost `Loop`, and may cross
/// a `Switch` but no `Block`. `Return` may be anywhere.
pub const FLATTEN_EXITS_FOR_C: Pass =
    Pass { name: "flatten-exits-for-c", run: |module, _| exits::flatten(module, exits::Rules::C) };

/// Works row by row wherever a componentwise operation, `Splat`, `Any`, `All`, a wave operation or a derivative has a
/// matrix. Only `MatrixProduct`, `Transpose` and `Determinant` still compute on matrices.
pub const SPLIT_MATRIX_OPERATIONS: Pass =
    Pass { name: "split-matrix-operations", run: |module, _| matrix_operations::split_all(module, |_| false) };

/// [`SPLIT_MATRIX_OPERATIONS`], but for what GLSL has: `Negate`, `Add`, `Subtract`, `Multiply`, `Divide`, `Splat` and
/// `Convert`.
pub const SPLIT_MATRIX_OPERATIONS_BUT_SUMS: Pass = Pass {
    name: "split-matrix-operations-but-sums",
    run: |module, _| matrix_operations::split_all(module, matrix_operations::is_arithmetic),
};

/// Leaves only float matrices of two to four rows and columns, and no `Dot` of integers. The others become arrays of
/// their rows, or in a buffer, of what lies together there. Run it after resources are bound and byte accesses
/// expanded, since both need the types as declared, and before varyings are made.
pub const REPLACE_ODD_MATRICES: Pass =
    Pass { name: "replace-odd-matrices", run: |module, context| odd_matrices::replace(module, context, Orders::Any) };

/// [`REPLACE_ODD_MATRICES`] for GLSL, where only a block's own members can name a matrix order. If any other struct
/// holds both orders, each matrix in a buffer whose order is not the target's is kept as its transpose.
pub const REPLACE_ODD_MATRICES_AND_ORDERS: Pass = Pass {
    name: "replace-odd-matrices-and-orders",
    run: |module, context| odd_matrices::replace(module, context, Orders::OnlyInBlocks),
};

/// Leaves only `LoadBytes` and `StoreBytes` of one `u32`, or for SPIR-V of a number of up to 32 bits or an aligned
/// vector of two or four. Elsewhere, part of a word is stored by atomic `And` and `Or` through `BytePointer`.
pub const EXPAND_BYTE_ACCESS: Pass = Pass { name: "expand-byte-access", run: buffers::expand_byte_access };

/// Removes values, fields, parameters and variables of structs without fields and arrays without elements. An empty
/// payload becomes a `u32`; only a buffer's element or what a device pointer points to may still be empty.
pub const REMOVE_EMPTY_TYPES: Pass = Pass { name: "remove-empty-types", run: |module, _| empty_types::remove(module) };

/// Makes every shift count smaller than the width.
pub const MASK_SHIFTS: Pass = Pass { name: "mask-shifts", run: |module, _| shifts::mask(module, |_| true) };

/// [`MASK_SHIFTS`] for HLSL, where DXC masks all the others itself.
pub const MASK_MATRIX_SHIFTS: Pass =
    Pass { name: "mask-matrix-shifts", run: |module, _| shifts::mask(module, |ty| matches!(ty, Type::Matrix { .. })) };

/// Turns `ExtractDynamic` of a constant array into a load from a global in `Space::Constant`.
pub const HOIST_CONSTANT_TABLES: Pass =
    Pass { name: "hoist-constant-tables", run: |module, _| indexing::hoist_tables(module) };

/// Stores an array or a matrix that `ExtractDynamic` indexes to a variable once, where it is made, and loads from that.
/// Some look-ups may be left.
pub const SPILL_INDEXED_ARRAYS: Pass =
    Pass { name: "spill-indexed-arrays", run: |module, _| indexing::spill_arrays(module) };

/// Passes a constant index that is out of range through a `static`. Unrolling and inlining leave such indices in code
/// that never runs, and validators refuse them even there. Run it after the last folding.
pub const HIDE_STRAY_INDICES: Pass =
    Pass { name: "hide-stray-indices", run: |module, _| indexing::hide_stray_indices(module) };

/// Respells the integer operations that NVIDIA's driver gets wrong. No folding undoes it.
pub const AVOID_DRIVER_FAULTS: Pass =
    Pass { name: "avoid-driver-faults", run: |module, _| driver_faults::avoid(module) };

/// Offers `visit` each reachable instruction whose operation `wanted` picks.
pub fn rewrite_where(
    module: &mut Module,
    wanted: impl Fn(&Op) -> bool,
    visit: impl FnMut(&mut Builder, InstId) -> Rewrite,
) {
    rewrite_where_typed(module, |op, _| wanted(op), visit);
}

/// `wanted` sees the type of the result as well.
fn rewrite_where_typed(
    module: &mut Module,
    wanted: impl Fn(&Op, Type) -> bool,
    mut visit: impl FnMut(&mut Builder, InstId) -> Rewrite,
) {
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        if function.operations().iter().any(|(op, ty)| wanted(op, module.defs.types[*ty])) {
            function.rewrite(&mut module.defs, |builder, id| {
                let inst = &builder.function.insts[id];
                let ty = builder.defs.types[builder.function.result_type(inst)];
                if wanted(&inst.op, ty) { visit(builder, id) } else { Rewrite::Keep }
            });
        }
    }
}
