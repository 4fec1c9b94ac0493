//! What stays in a function only so that a debugger can show it.

use rustc_hash::FxHashSet;

use crate::ir::{
    Arena, BufferOp, Definitions, EffectAnalysis, Effects, Function, GlobalId, InstId, LocalId, Op, Origin, RegionId,
    Space, Value,
};

/// Adds to `live` each `Describe` in live code, with what its value needs if that is only arithmetic and reads of
/// memory that live code uses too. Any other `Describe` loses its value.
pub fn keep_described(
    defs: &Definitions,
    function: &mut Function,
    effects: &EffectAnalysis,
    live: (&mut Arena<InstId, bool>, &Arena<LocalId, bool>),
) {
    let (live_insts, live_locals) = live;
    let mut order = Vec::new();
    list_live_code(function, function.body, live_insts, &mut order);
    let used = order.iter().filter(|&&inst| live_insts[inst]).flat_map(|&inst| &function.insts[inst].args);
    let used: FxHashSet<GlobalId> =
        used.filter_map(|&arg| if let Value::Global(global) = arg { Some(global) } else { None }).collect();

    let mut is_at_hand = live_locals.clone();
    function.params.iter().for_each(|param| is_at_hand[param.local] = true);
    for &id in &order {
        let inst = &function.insts[id];
        let has_arguments = inst.args.iter().all(|&arg| match arg {
            Value::Local(local) => is_at_hand[local],
            Value::Global(global) => used.contains(&global) || defs.globals[global].space == Space::Constant,
            Value::Constant(_) => true,
        });
        let is_harmless = || match inst.op {
            Op::Variable | Op::Call(_) => false,
            Op::Load | Op::Buffer(BufferOp::LoadBytes) => !effects.of_inst(defs, function, inst).is_observable(),
            _ => !inst.op.has_regions() && Effects::is_read_none(effects.of_inst(defs, function, inst)),
        };
        match (&inst.op, &inst.results[..]) {
            (Op::Describe(_), _) if !has_arguments => function.insts[id].args.clear(),
            (_, &[result]) if has_arguments && is_harmless() => is_at_hand[result] = true,
            _ => {}
        }
    }

    let mut is_wanted = function.insts.table(false);
    for &id in order.iter().rev() {
        let inst = &function.insts[id];
        if !live_insts[id] && (is_wanted[id] || matches!(inst.op, Op::Describe(_))) {
            live_insts[id] = true;
            for &arg in &inst.args {
                if let Value::Local(local) = arg
                    && let Origin::Result(source) = function.locals[local].origin
                {
                    is_wanted[source] = true;
                }
            }
        }
    }
}

/// Every instruction of `region` and of the live constructs under it, in order.
fn list_live_code(function: &Function, region: RegionId, live: &Arena<InstId, bool>, order: &mut Vec<InstId>) {
    for &inst in &function.regions[region].insts {
        order.push(inst);
        if live[inst] {
            function.insts[inst].op.regions().for_each(|nested| list_live_code(function, nested, live, order));
        }
    }
}

/// How many instructions are a `Describe` or serve only those, so that `-g2` does not sway what is inlined.
pub fn described_only(function: &Function) -> usize {
    let (mut order, mut uses, mut count) = (Vec::new(), function.use_counts(), 0);
    function.visit_insts(function.body, &mut |_, inst| order.push(inst));
    let mut is_described = function.locals.table(false);
    for inst in order.into_iter().rev() {
        let is_spare = matches!(inst.results[..], [result] if is_described[result] && uses[result] == 0);
        if matches!(inst.op, Op::Describe(_)) || is_spare && !inst.op.has_regions() && !matches!(inst.op, Op::Call(_)) {
            count += 1;
            for &arg in &inst.args {
                if let Value::Local(local) = arg {
                    (is_described[local], uses[local]) = (true, uses[local] - 1);
                }
            }
        }
    }
    count
}
