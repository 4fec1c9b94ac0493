//! Passes for WGSL and Metal. Those languages have no qualifiers for layout or matrix order and no global varyings,
//! so the types and the code must spell out what a Vulkan driver is only told.

mod arguments;
mod atomics;
mod cases;
pub mod loops;
mod operations;
mod returns;
mod signatures;
mod storage;
mod transposes;
mod uniformity;
mod waves;

pub use storage::{Memory, Pointees, store_explicitly};
pub use uniformity::has_barriers;

use crate::ir::{Builder, InstId, Op, Rewrite};
use crate::passes::{self, Pass, interface, printable, rewrite_where};

/// What both targets start with: it binds the resources, makes the varyings, and expands what neither language has.
pub const SETTLE_INTERFACE: &[Pass] = &[
    passes::CLEAN_UP_READABLY,
    interface::INLINE_ALIASED_CALLS,
    printable::INDEX_PARAMETERS,
    passes::EXPAND_BYTE_ACCESS,
    interface::RESOURCES,
    passes::SPLIT_MATRIX_OPERATIONS,
    passes::REPLACE_ODD_MATRICES,
    EXPAND_WAVES, // Before the varyings, which share a built-in with code that reads it.
    EXPAND_OPERATIONS,
    interface::VARYINGS,
    passes::REMOVE_EMPTY_TYPES,
];

/// Undoes `VARYINGS` without losing what it settled: each input that the code reads is a parameter of the entry
/// function, and the outputs are the fields of its result. All are scalars or vectors, but for the clip distances, and
/// keep their decorations. A mesh shader's outputs stay globals. `SystemValue`s become loads of one global in
/// `Space::Input` for each built-in. Run it once dead code is gone.
pub const SIGNATURES: Pass = Pass { name: "signatures", run: |module, _| signatures::build(module) };

/// Passes a copy where a call is given the address of a vector's component.
pub const COPY_COMPONENT_ARGUMENTS: Pass =
    Pass { name: "copy-component-arguments", run: |module, _| arguments::copy(module, arguments::Parts::Components) };

/// Passes a copy where a call is given the address of any part of a variable.
pub const COPY_PART_ARGUMENTS: Pass =
    Pass { name: "copy-part-arguments", run: |module, _| arguments::copy(module, arguments::Parts::All) };

/// Leaves no `StoreSwizzle`.
pub const SPLIT_SWIZZLE_STORES: Pass = Pass {
    name: "split-swizzle-stores",
    run: |module, _| rewrite_where(module, |op| matches!(op, Op::StoreSwizzle(_)), split_swizzle_store),
};

/// Leaves no `FallThrough`. Run it after results are in variables.
pub const JOIN_FALLING_CASES: Pass = Pass { name: "join-falling-cases", run: |module, _| cases::join(module) };

/// Turns a product with a transposed matrix into the product the other way round. Run it after [`store_explicitly`],
/// which transposes each column-major matrix that it loads.
pub const ABSORB_TRANSPOSES: Pass = Pass { name: "absorb-transposes", run: |module, _| transposes::absorb(module) };

/// Leaves no wave operation that moves bools, no `AllEqual`, `CountBits` or `PrefixCountBits`, no prefix operation but
/// sums and products, and no `QuadReadLane`. Run it after matrix operations are split and before `VARYINGS`.
pub const EXPAND_WAVES: Pass = Pass { name: "expand-waves", run: |module, _| waves::expand(module) };

/// Leaves no geometric function of scalars, no `Sign` of integers or `Abs` of unsigned ones, no texel load with an
/// offset and no gather with four. Run it after matrix operations are split.
pub const EXPAND_OPERATIONS: Pass = Pass { name: "expand-operations", run: |module, _| operations::expand(module) };

/// Makes each barrier's control flow uniform to WGSL's analysis, or reports it. Run it after `VARYINGS` and the last
/// folding, and before [`SIGNATURES`].
pub const ESTABLISH_UNIFORMITY: Pass = Pass { name: "establish-uniformity", run: uniformity::establish };

/// Ends each function that has a result with a `Return`, unless both arms of its last `If` do. Run it last.
pub const COMPLETE_RETURNS: Pass = Pass { name: "complete-returns", run: |module, _| returns::complete(module) };

fn split_swizzle_store(builder: &mut Builder, id: InstId) -> Rewrite {
    let inst = &builder.function.insts[id];
    let (&Op::StoreSwizzle(swizzle), &[vector, value]) = (&inst.op, &inst.args[..]) else { return Rewrite::Keep };
    for (&component, part) in swizzle.components().iter().zip(builder.components(value)) {
        let index = loops::index(builder, component.into());
        let place = builder.element_pointer(vector, index);
        builder.store(place, part);
    }
    Rewrite::Remove
}
