//! Passes for the rules that Direct3D has and Vulkan has not. DXC's validator refuses a shader that breaks one.

mod attachments;
mod foresight;
mod guards;
mod limits;
mod meshes;
mod quads;
mod system_values;
mod tasks;
mod unwritten;

use crate::ir::{Builder, Decoration, Definitions, ExitKind, Function, GlobalId, InstId, Op, Stage, Value};
use crate::passes::Pass;
use crate::passes::interface::building::at_start;
use crate::passes::interface::inlining::mark_where;

pub use attachments::LOAD_ATTACHMENT;

/// Tells each load from a subpass input which pixel it is at. Run it after resources are bound.
pub const LOCATE_ATTACHMENTS: Pass = Pass { name: "locate-attachments", run: |module, _| attachments::locate(module) };

/// Marks for inlining what takes a mesh shader's outputs, counts them, or dispatches a mesh shader.
pub const INLINE_MESH_CALLS: Pass = Pass { name: "inline-mesh-calls", run: |module, _| meshes::mark_calls(module) };

/// Marks for inlining what evaluates an input, which DXC cannot follow into a call once it is indexed.
pub const INLINE_EVALUATIONS: Pass = Pass {
    name: "inline-evaluations",
    run: |module, _| {
        let fragments = module.entry_points.iter().filter(|entry| entry.stage == Stage::Fragment);
        let functions = module.functions_reached_from(fragments.map(|entry| entry.function));
        mark_where(module, &functions, |_, function, calls_marked| calls_marked || function.mentions(Op::names_input));
    },
};

/// Leaves derivatives, quad operations and barriers only in the stages that have them. Run it before resources are
/// bound, since it may inline.
pub const FIT_STAGES: Pass = Pass { name: "fit-stages", run: quads::fit_stages };

/// Leaves one `DispatchMesh` in each amplification shader, on every path.
pub const DISPATCH_ONCE: Pass = Pass { name: "dispatch-once", run: tasks::dispatch_once };

/// Writes a task payload one field at a time. Run it after the last folding.
pub const SPLIT_PAYLOAD_STORES: Pass =
    Pass { name: "split-payload-stores", run: |module, _| tasks::split_payload_stores(module) };

/// Leaves one `SetMeshOutputCounts` in each mesh shader, before all writes to its outputs, and no read of them.
pub const ORDER_MESH_OUTPUTS: Pass = Pass { name: "order-mesh-outputs", run: meshes::order_outputs };

/// Declares each system value once, in Direct3D's type. Run it after the semantics are complete.
pub const ADAPT_SYSTEM_VALUES: Pass = Pass { name: "adapt-system-values", run: system_values::adapt };

/// Starts a variable at zero if some part of it is never written, since DXC lets no undefined value out of a shader.
pub const ZERO_UNWRITTEN: Pass = Pass { name: "zero-unwritten", run: |module, _| unwritten::zero(module) };

/// Gives an end to each loop in which DXC may find none. Run it after resources are bound, and before the passes that
/// look at each way out of an entry point.
pub const BOUND_LOOPS: Pass = Pass { name: "bound-loops", run: |module, _| guards::bound_loops(module) };

/// Clamps each index that DXC may find out of range, and replaces each divisor that it may find to be zero. Run it
/// after the last folding.
pub const GUARD_OPERANDS: Pass = Pass { name: "guard-operands", run: |module, _| guards::guard_operands(module) };

/// Reports a group with more threads or memory than Direct3D allows. Run it once dead code is gone.
pub const CHECK_LIMITS: Pass = Pass { name: "check-direct3d-limits", run: limits::check };

/// Stores a system value in `global` as an entry point starts. [`ADAPT_SYSTEM_VALUES`] must follow, since the entry
/// point may have that input already.
pub fn keep_input(defs: &mut Definitions, entry: &mut Function, semantic: &str, name: &str, global: GlobalId) {
    let (ty, semantic) = (defs.globals[global].ty, vec![Decoration::Semantic(semantic.into())]);
    let input = entry.add_param(ty, Some(name.into()), semantic, entry.span);
    at_start(defs, entry, |builder| builder.store(Value::Global(global), input));
}

/// Moves the whole body of a function without a result into a `Block`, which each return now leaves, so that what is
/// appended afterwards runs on every path. `before` builds what comes ahead of the block.
fn enclose_body<T>(builder: &mut Builder, before: impl FnOnce(&mut Builder) -> T) -> (InstId, T) {
    let (body, inner) = (builder.function.body, builder.function.add_region());
    builder.function.regions[inner] = std::mem::take(&mut builder.function.regions[body]);
    builder.region = body;
    let built = before(builder);
    let block = builder.effect(Op::Block(inner), &[]);
    redirect_returns(builder.function, block);
    builder.exit(ExitKind::Return, &[]);
    (block, built)
}

fn redirect_returns(function: &mut Function, block: InstId) {
    for (_, region) in function.regions.iter_mut().filter(|(_, region)| region.exit.kind == ExitKind::Return) {
        region.exit.kind = ExitKind::Leave(block);
    }
}
