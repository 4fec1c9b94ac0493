//! The printer writes nothing for an exit that is never taken, but a target's compiler wants to see a `return`.

use crate::ir::{ExitKind, Function, Module, Op, RegionId, TypeId};

pub fn complete(module: &mut Module) {
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        if function.result != TypeId::VOID && function.has_body() && seems_to_run_off(function, function.body) {
            let exit = &mut function.regions[function.body].exit;
            (exit.kind, exit.args) = (ExitKind::Return, [module.defs.zero(function.result)][..].into());
        }
    }
}

/// Whether the text of a region can be left at its end, judging by its last `if` alone.
fn seems_to_run_off(function: &Function, region: RegionId) -> bool {
    let region = &function.regions[region];
    if region.exit.kind != ExitKind::Unreachable {
        return region.exit.kind != ExitKind::Return;
    }
    match region.insts.last().map(|&last| &function.insts[last].op) {
        Some(op @ Op::If { .. }) => op.regions().any(|arm| seems_to_run_off(function, arm)),
        _ => true,
    }
}
