//! A wave's place in its group, which HLSL does not give: threads fill waves in the order of `SV_GroupIndex`.

use super::direct3d::{ADAPT_SYSTEM_VALUES, keep_input};
use crate::ir::{Binary, Builder, Builtin, Module, Op, Rewrite, Scalar, Space, TypeId, Value};
use crate::passes::{Context, Pass, rewrite_where};
use crate::source::Span;

pub const COUNT_WAVES: Pass = Pass { name: "count-waves", run: count_waves };

fn count_waves(module: &mut Module, context: &mut Context) {
    let mut thread_index = None;
    let is_wanted = |op: &Op| matches!(op, Op::SystemValue(Builtin::SubgroupId | Builtin::NumSubgroups));
    rewrite_where(module, is_wanted, |builder, inst| {
        let lanes = builder.value(Op::SystemValue(Builtin::SubgroupSize), &[], TypeId::U32);
        let threads = if builder.function.insts[inst].op == Op::SystemValue(Builtin::SubgroupId) {
            let add = || builder.defs.add_global("threadInGroup".into(), Space::Private, TypeId::U32, Span::NONE);
            let global = *thread_index.get_or_insert_with(add);
            builder.load(Value::Global(global))
        } else {
            threads_rounded_up(builder, lanes)
        };
        Rewrite::Replace(builder.binary(Binary::Divide, threads, lanes))
    });
    let Some(thread_index) = thread_index else { return };
    for entry in &module.entry_points {
        if entry.stage.has_groups() {
            let function = &mut module.functions[entry.function];
            keep_input(&mut module.defs, function, "SV_GroupIndex", "groupIndex", thread_index);
        }
    }
    (ADAPT_SYSTEM_VALUES.run)(module, context);
}

fn threads_rounded_up(builder: &mut Builder, lanes: Value) -> Value {
    let ty = builder.defs.types.vector(Scalar::U32, 3);
    let size = builder.value(Op::SystemValue(Builtin::WorkgroupSize), &[], ty);
    let [x, y, z] = [0, 1, 2].map(|axis| builder.extract(size, axis));
    let one = builder.defs.int(Scalar::U32, 1);
    let steps = [(Binary::Multiply, y), (Binary::Multiply, z), (Binary::Add, lanes), (Binary::Subtract, one)];
    steps.into_iter().fold(x, |so_far, (op, operand)| builder.binary(op, so_far, operand))
}
