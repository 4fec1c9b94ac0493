//! A wave's place in its group, which HLSL does not give: threads fill waves in the order of `SV_GroupIndex`.

use crate::ir::{Binary, Builder, Builtin, Decoration, Definitions, Function, GlobalId, Module, Op, Rewrite};
use crate::ir::{Scalar, Space, TypeId, Value};
use crate::passes::{Pass, rewrite_where};
use crate::source::Span;

pub const COUNT_WAVES: Pass = Pass { name: "count-waves", run: |module, _| count_waves(module) };

const GROUP_INDEX: &str = "SV_GroupIndex";

fn count_waves(module: &mut Module) {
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
            store_thread_index(&mut module.defs, &mut module.functions[entry.function], thread_index);
        }
    }
}

fn threads_rounded_up(builder: &mut Builder, lanes: Value) -> Value {
    let ty = builder.defs.types.vector(Scalar::U32, 3);
    let size = builder.value(Op::SystemValue(Builtin::WorkgroupSize), &[], ty);
    let [x, y, z] = [0, 1, 2].map(|axis| builder.extract(size, axis));
    let one = builder.defs.int(Scalar::U32, 1);
    let steps = [(Binary::Multiply, y), (Binary::Multiply, z), (Binary::Add, lanes), (Binary::Subtract, one)];
    steps.into_iter().fold(x, |so_far, (op, operand)| builder.binary(op, so_far, operand))
}

fn is_group_index(decorations: &[Decoration]) -> bool {
    decorations.iter().any(|it| matches!(it, Decoration::Semantic(name) if name.eq_ignore_ascii_case(GROUP_INDEX)))
}

/// An entry point may name a semantic only once, so a parameter is added only if none has it, itself or in a field.
fn store_thread_index(defs: &mut Definitions, function: &mut Function, global: GlobalId) {
    let found = function.params.iter().find_map(|param| {
        let mut fields = defs.types.as_struct(function.locals[param.local].ty).into_iter().flat_map(|it| &it.fields);
        let field = fields.position(|field| is_group_index(&field.decorations));
        (field.is_some() || is_group_index(&param.decorations)).then_some((Value::Local(param.local), field))
    });
    let (region, span) = (function.body, function.span);
    let (parameter, field) = found.unwrap_or_else(|| {
        let semantic = vec![Decoration::Semantic(GROUP_INDEX.into())];
        (function.add_param(TypeId::U32, Some("groupIndex".into()), semantic, span), None)
    });
    let rest = std::mem::take(&mut function.regions[region].insts);
    let mut builder = Builder { defs, function, region, span };
    let index = field.map_or(parameter, |field| builder.extract(parameter, field as u32));
    let index = builder.convert(index, Scalar::U32);
    builder.store(Value::Global(global), index);
    function.regions[region].insts.extend(rest);
}
