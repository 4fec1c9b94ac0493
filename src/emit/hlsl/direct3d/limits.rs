//! Direct3D fixes the size of a thread group and of its memory, where Vulkan leaves them to the device.

use std::collections::BTreeSet;

use crate::ir::{EntryPoint, Extent, Module, Named, Packing, Space, Stage, Value};
use crate::layout::bytes::Rules;
use crate::passes::Context;

const DEEPEST_COMPUTE_GROUP: u32 = 64;

pub fn check(module: &mut Module, context: &mut Context) {
    for entry in module.entry_points.iter().filter(|entry| entry.stage.has_groups()) {
        let function = &module.functions[entry.function];
        let size = function.group_size().map(|extent| if let Extent::Fixed(count) = extent { count } else { 1 });
        let is_compute = entry.stage == Stage::Compute;
        let limits = [
            (size.into_iter().fold(1, u32::saturating_mul), if is_compute { 1024 } else { 128 }, "threads"),
            (if is_compute { size[2] } else { 0 }, DEEPEST_COMPUTE_GROUP, "threads along z"),
            (
                shared_bytes(module, entry, Rules::new(Packing::Scalar, context.target)),
                if entry.stage == Stage::Mesh { 28 << 10 } else { 32 << 10 },
                "bytes of shared memory",
            ),
        ];
        if let Some((used, most, what)) = limits.into_iter().find(|(used, most, _)| used > most) {
            let message = format!("Direct3D allows a {} group {most} {what}, and this has {used}", entry.stage.name());
            context.diagnostics.error(function.span, message);
        }
    }
}

fn shared_bytes(module: &Module, entry: &EntryPoint, rules: Rules) -> u32 {
    let globals = &module.defs.globals;
    let size = |id| rules.footprint(&module.defs, globals[id].ty).size;
    if globals.iter().all(|(_, global)| global.space != Space::Workgroup) {
        return 0;
    }
    let mut used = BTreeSet::new();
    for function in module.functions_reached_from([entry.function]).into_iter().map(|id| &module.functions[id]) {
        function.visit_uses(function.body, &mut |value| match value {
            Value::Global(id) if globals[id].space == Space::Workgroup => _ = used.insert(id),
            _ => {}
        });
    }
    used.into_iter().map(size).fold(0, u32::saturating_add)
}
