//! DXC refuses a shader in which its optimiser finds an index out of range, a division by zero or a loop without an
//! end, even on a path that no thread takes. Where it may find one, these passes make that path harmless.

use rustc_hash::{FxHashMap, FxHashSet};

use super::foresight::{Bounds, Foresight, Test};
use crate::ir::{
    Binary, Builder, Compare, Definitions, ExitKind, Function, Inst, InstId, Math, Module, Number, Op, Origin,
    RegionId, Rewrite, Scalar, Space, Type, TypeId, Value,
};

/// What the second argument of an instruction must be.
#[derive(Clone, Copy)]
enum Demand {
    Below(u32),
    NotZero,
}

impl Demand {
    fn of(defs: &Definitions, function: &Function, inst: &Inst) -> Option<Demand> {
        match inst.op {
            Op::Binary(Binary::Divide | Binary::Remainder) => {
                let is_sound = defs.as_number(inst.args[1]).is_some_and(Number::is_true);
                (defs.types.scalar_of(function.result_type(inst))?.is_integer() && !is_sound).then_some(Demand::NotZero)
            }
            Op::ElementPointer | Op::ExtractDynamic => {
                let whole = defs.type_of(function, inst.args[0]);
                let is_resource = matches!(defs.types[whole], Type::Pointer(Space::Handle, _));
                let count = defs.types.part_count(defs.types.without_pointer(whole)).filter(|_| !is_resource)?;
                let is_sound = |index: Number| (0..count.into()).contains(&index.to_int());
                (count > 0 && !defs.as_number(inst.args[1]).is_some_and(is_sound)).then_some(Demand::Below(count))
            }
            _ => None,
        }
    }

    fn is_met(self, Bounds(least, greatest): Bounds) -> bool {
        match self {
            Demand::Below(count) => least >= 0 && greatest < count.into(),
            Demand::NotZero => least > 0 || greatest < 0,
        }
    }

    /// Leaves a value that meets it as it is.
    fn enforce(self, builder: &mut Builder, value: Value) -> Value {
        match self {
            Demand::Below(count) => {
                let last = builder.defs.int(Scalar::U32, (count - 1).into());
                if value.as_constant().is_some() {
                    return last;
                }
                let index = builder.convert(value, Scalar::U32);
                builder.value(Op::Math(Math::Min), &[index, last], TypeId::U32)
            }
            Demand::NotZero => {
                let ty = builder.type_of(value);
                let zero = builder.defs.zero(ty);
                let is_zero = builder.compare(Compare::Equal, value, zero);
                let one = builder.convert(is_zero, builder.defs.types.scalar_of(ty).unwrap_or(Scalar::I32));
                builder.binary(Binary::Or, value, one)
            }
        }
    }
}

pub fn guard_operands(module: &mut Module) {
    let (mut foresight, mut unmet) = (None, FxHashMap::<_, FxHashMap<_, _>>::default());
    for id in module.reachable_functions() {
        let function = &module.functions[id];
        function.visit_insts(function.body, &mut |inst_id, inst| {
            if let Some(demand) = Demand::of(&module.defs, function, inst)
                && let Some(bounds) = foresight.get_or_insert_with(|| Foresight::new(module)).bounds(id, inst.args[1])
                && !demand.is_met(bounds)
            {
                unmet.entry(id).or_default().insert(inst_id, demand);
            }
        });
    }
    for id in module.reachable_functions() {
        let Some(demands) = unmet.get(&id) else { continue };
        module.functions[id].rewrite(&mut module.defs, |builder, inst| {
            if let Some(demand) = demands.get(&inst) {
                builder.function.insts[inst].args[1] = demand.enforce(builder, builder.function.insts[inst].args[1]);
            }
            Rewrite::Keep
        });
    }
}

/// Gives each loop that may have no end one after 2³² rounds, which is far longer than a device lets a shader run.
pub fn bound_loops(module: &mut Module) {
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        if !function.mentions(|op| matches!(op, Op::Loop { .. })) {
            continue;
        }
        let mut endless = FxHashSet::default();
        function.visit_insts(function.body, &mut |id, inst| {
            if let Op::Loop { body, continuing } = inst.op
                && !Round::new(defs, function, id, body, continuing).may_end(body, false)
            {
                endless.insert(id);
            }
        });
        if !endless.is_empty() {
            function.rewrite(defs, |builder, id| {
                if endless.contains(&id) {
                    count_rounds(builder, id);
                }
                Rewrite::Keep
            });
        }
    }
}

fn count_rounds(builder: &mut Builder, repetition: InstId) {
    let Op::Loop { body, .. } = builder.function.insts[repetition].op else { return };
    if builder.function.regions[builder.region].exit.kind == ExitKind::Unreachable {
        let result = Some(builder.function.result).filter(|&ty| ty != TypeId::VOID).map(|ty| builder.defs.zero(ty));
        builder.exit(ExitKind::Return, result.as_slice());
    }
    let [zero, one] = [0, 1].map(|number| builder.defs.int(Scalar::U32, number));
    let rounds = builder.variable(TypeId::U32);
    builder.function.set_name(rounds, "rounds".into());
    builder.store(rounds, zero);

    let rest = std::mem::take(&mut builder.function.regions[body].insts);
    builder.region = body;
    let before = builder.load(rounds);
    let after = builder.binary(Binary::Add, before, one);
    builder.store(rounds, after);
    let is_spent = builder.compare(Compare::Equal, after, zero);
    let [then, otherwise] = [(); 2].map(|()| builder.function.add_region());
    let branch = builder.effect(Op::If { then, otherwise }, &[is_spent]);
    builder.function.regions[body].insts.extend(rest);

    let results = builder.function.insts[repetition].results.clone();
    let results: Vec<_> = results.iter().map(|&result| builder.defs.zero(builder.function.locals[result].ty)).collect();
    builder.region = then;
    builder.exit(ExitKind::Leave(repetition), &results);
    builder.region = otherwise;
    builder.exit(ExitKind::Leave(branch), &[]);
}

/// What one round of a loop does.
struct Round<'m> {
    defs: &'m Definitions,
    function: &'m Function,
    repetition: InstId,
    insts: FxHashSet<InstId>,
    /// For each variable that it may change, the constant that every change adds, if there is one.
    steps: FxHashMap<Value, Option<i128>>,
    has_calls: bool,
    /// Values that are known not to differ between rounds.
    steady: FxHashSet<Value>,
}

impl<'m> Round<'m> {
    fn new(defs: &'m Definitions, function: &'m Function, repetition: InstId, body: RegionId, rest: RegionId) -> Self {
        let (insts, steps, steady) = Default::default();
        let mut round = Round { defs, function, repetition, insts, steps, has_calls: false, steady };
        [body, rest].into_iter().for_each(|region| function.visit_insts(region, &mut |id, inst| round.note(id, inst)));
        round
    }

    fn note(&mut self, id: InstId, inst: &Inst) {
        self.insts.insert(id);
        self.has_calls |= matches!(inst.op, Op::Call(_));
        if matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer) {
            return;
        }
        for &pointer in inst.args.iter().filter(|&&arg| self.defs.space_of(self.function, arg).is_some()) {
            let step = (inst.op == Op::Store).then(|| self.step(pointer, inst.args[1])).flatten();
            let known = self.steps.entry(self.function.base_pointer(pointer)).or_insert(step);
            known.take_if(|known| Some(*known) != step);
        }
    }

    fn step(&self, variable: Value, stored: Value) -> Option<i128> {
        let sum = self.function.definition(stored)?;
        let sign = match sum.op {
            Op::Binary(Binary::Add) => 1,
            Op::Binary(Binary::Subtract) => -1,
            _ => return None,
        };
        self.function.definition(sum.args[0]).filter(|load| load.op == Op::Load && load.args[0] == variable)?;
        Some(sign * self.defs.as_number(sum.args[1]).filter(|step| step.scalar.is_signed())?.to_int())
    }

    /// Whether some way out from `region` may be closed in one round and open in a later one. `is_open` says that the
    /// way to the region is such a one.
    fn may_end(&mut self, region: RegionId, is_open: bool) -> bool {
        let (function, mut is_open) = (self.function, is_open);
        let region = &function.regions[region];
        for inst in region.insts.iter().map(|&id| &function.insts[id]).filter(|inst| inst.op.has_regions()) {
            let may_turn = match inst.op {
                Op::If { .. } | Op::Switch(_) => self.varies(inst.args[0]) && !self.never_fails(inst),
                _ => false,
            };
            if inst.op.regions().any(|nested| self.may_end(nested, is_open || may_turn)) {
                return true;
            }
            // What follows is reached only if the construct did not go round again.
            is_open |= self.holds_continue(inst);
        }
        is_open && self.is_way_out(region.exit.kind)
    }

    fn holds_continue(&self, construct: &Inst) -> bool {
        let mut found = false;
        for region in construct.op.regions() {
            self.function
                .visit_regions(region, &mut |_, it| found |= it.exit.kind == ExitKind::Continue(self.repetition));
        }
        found
    }

    fn is_way_out(&self, exit: ExitKind) -> bool {
        let stays = exit == ExitKind::Continue(self.repetition);
        exit == ExitKind::Return || !stays && exit.target().is_some_and(|target| !self.insts.contains(&target))
    }

    /// Whether the branch tests what an unsigned number always meets, or a limit that its counter moves away from.
    fn never_fails(&mut self, branch: &Inst) -> bool {
        let Some(test) = Test::of(self.function, branch, self.repetition) else { return false };
        let step = self.steps.get(&test.counter(self.function)).copied().flatten().filter(|_| !self.varies(test.right));
        let is_least = self.defs.as_number(test.right).is_some_and(|it| it.scalar.is_unsigned() && !it.is_true());
        match test.op {
            Compare::GreaterEqual if is_least => true,
            Compare::Less | Compare::LessEqual => step.is_some_and(|step| step <= 0),
            Compare::Greater | Compare::GreaterEqual => step.is_some_and(|step| step >= 0),
            _ => false,
        }
    }

    fn varies(&mut self, value: Value) -> bool {
        let (function, Value::Local(local)) = (self.function, value) else { return false };
        let inst = match function.locals[local].origin {
            Origin::Parameter(region) => return region != function.body,
            Origin::Result(inst) if self.steady.contains(&value) || !self.insts.contains(&inst) => return false,
            Origin::Result(inst) => &function.insts[inst],
        };
        let by_itself = match inst.op {
            Op::Load => {
                let is_written = self.steps.contains_key(&function.base_pointer(inst.args[0]));
                match self.defs.space_of(function, inst.args[0]) {
                    Some(Space::Function) => is_written,
                    Some(Space::Private) => is_written || self.has_calls,
                    Some(Space::Uniform | Space::Constant | Space::Handle) => false,
                    _ => true,
                }
            }
            Op::If { then, otherwise } => [then, otherwise].into_iter().any(|arm| {
                let exit = &function.regions[arm].exit;
                exit.args.iter().any(|&arg| self.varies(arg))
            }),
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Math(_) => false,
            Op::Extract(_) | Op::Swizzle(_) | Op::Splat | Op::Construct | Op::Variable => false,
            ref op => !op.leads_to_pointer(),
        };
        by_itself || inst.args.iter().any(|&arg| self.varies(arg)) || !self.steady.insert(value)
    }
}
