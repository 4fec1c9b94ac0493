//! CUDA's wave operations are told which lanes take part. `__activemask()` cannot say: lanes that the source has
//! together may run apart. So a variable follows the source's control flow. A branch splits it by a vote, and where the
//! sides meet, another vote finds who is still there. A lane that jumps past such a meeting votes "no" as it leaves.

use rustc_hash::FxHashMap;

use crate::ir::{
    Arena, Barrier, Builder, Compare, Decoration, Definitions, ExitKind, Function, FunctionId, Id, InstId,
};
use crate::ir::{Module, Named, Number, Op, RegionId, Rewrite, Scalar, Space, Type, TypeId, Value, WaveOp};
use crate::source::Span;
use crate::target::Language;

fn is_wave(op: &Op) -> bool {
    matches!(op, Op::Wave(_) | Op::Barrier(Barrier::WaveSync))
}

pub fn track(module: &mut Module) {
    let (functions, mut has_waves) = (module.reachable_functions(), module.functions.table(false));
    for &id in &functions {
        has_waves[id] = module.functions[id].mentions(|op| is_wave(op) || matches!(*op, Op::Call(id) if has_waves[id]));
    }
    if !functions.iter().any(|&id| has_waves[id]) {
        return;
    }
    let active = Value::Global(module.defs.add_global("activeLanes".into(), Space::Private, TypeId::U32, Span::NONE));
    let mut spelled = Spelled { first: module.functions.len(), functions: Vec::new(), known: FxHashMap::default() };
    for id in functions.into_iter().filter(|&id| has_waves[id]) {
        let is_entry = module.entry_points.iter().any(|entry| entry.function == id);
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let mut needs = function.insts.table(Needs::default());
        survey(function, function.body, &has_waves, &mut Vec::new(), &mut needs);
        Tracker { defs, function, spelled: &mut spelled, needs, active, open: Vec::new(), at_start: None }
            .run(is_entry);
        function.rewrite(defs, |builder, id| spelled.wave(builder, id, active));
    }
    spelled.functions.into_iter().for_each(|function| _ = module.functions.push(function));
}

/// Functions that stand for calls into the runtime, to be added after the module's own.
struct Spelled {
    first: usize,
    functions: Vec<Function>,
    known: FxHashMap<(String, Vec<TypeId>, TypeId), FunctionId>,
}

impl Spelled {
    fn call(&mut self, builder: &mut Builder, pattern: &str, args: &[Value], result: TypeId) -> Value {
        let types: Vec<_> = args.iter().map(|&arg| builder.type_of(arg)).collect();
        let id = *self.known.entry((pattern.to_owned(), types.clone(), result)).or_insert_with(|| {
            let mut function = Function::new("wave".into(), result, Span::NONE);
            types.into_iter().for_each(|ty| _ = function.add_param(ty, None, Vec::new(), Span::NONE));
            function.decorations.push(Decoration::Spelling(Language::Cuda, pattern.into()));
            self.functions.push(function);
            FunctionId::from_index(self.first + self.functions.len() - 1)
        });
        builder.value(Op::Call(id), args, result)
    }

    fn wave(&mut self, builder: &mut Builder, id: InstId, active: Value) -> Rewrite {
        let inst = builder.function.insts[id].clone();
        if !is_wave(&inst.op) {
            return Rewrite::Keep;
        }
        let (lanes, ty) = (builder.load(active), builder.function.result_type(&inst));
        let Op::Wave(op) = inst.op else {
            self.call(builder, "__syncwarp", &[lanes], ty);
            return Rewrite::Remove;
        };
        let name = format!("wave_{}", op.name());
        Rewrite::Replace(match builder.defs.types[ty] {
            Type::Vector(scalar, _) if op != WaveOp::Ballot => {
                let parts = builder.components(inst.args[0]).into_iter();
                let each = |part| {
                    self.call(builder, &name, &[&[lanes, part], &inst.args[1..]].concat(), TypeId::scalar(scalar))
                };
                let parts: Vec<_> = parts.map(each).collect();
                builder.composite(&parts, ty)
            }
            _ => self.call(builder, &name, &[&[lanes], &inst.args[..]].concat(), ty),
        })
    }
}

#[derive(Clone, Copy, Default)]
struct Needs {
    has_waves: bool,
    /// Whether a lane may leave it for somewhere other than its end.
    is_escaped: bool,
}

/// Says whether `region` has a wave operation. `open` holds the constructs around it.
fn survey(
    function: &Function,
    region: RegionId,
    callees: &Arena<FunctionId, bool>,
    open: &mut Vec<InstId>,
    needs: &mut Arena<InstId, Needs>,
) -> bool {
    let mut has_waves = false;
    for &id in &function.regions[region].insts {
        let op = &function.insts[id].op;
        open.push(id);
        for inner in op.regions() {
            needs[id].has_waves |= survey(function, inner, callees, open, needs);
        }
        open.pop();
        has_waves |= needs[id].has_waves || is_wave(op) || matches!(*op, Op::Call(callee) if callees[callee]);
    }
    let exit = function.regions[region].exit.kind;
    if exit == ExitKind::Return || exit.target().is_some() {
        open.iter().rev().take_while(|&&id| Some(id) != exit.target()).for_each(|&id| needs[id].is_escaped = true);
    }
    has_waves
}

/// A construct around the current place.
#[derive(Clone, Copy)]
struct Open {
    id: InstId,
    /// The lanes that entered it, where they vote at its end.
    entered: Option<Value>,
    /// For a loop with wave operations, the variable for the lanes of the current round.
    round: Option<Value>,
}

struct Tracker<'t> {
    defs: &'t mut Definitions,
    function: &'t mut Function,
    spelled: &'t mut Spelled,
    needs: Arena<InstId, Needs>,
    active: Value,
    open: Vec<Open>,
    /// The lanes that called the function, which its caller goes on with.
    at_start: Option<Value>,
}

impl Tracker<'_> {
    fn at(&mut self, region: RegionId) -> Builder<'_> {
        Builder { defs: self.defs, function: self.function, region, span: Span::NONE }
    }

    fn call(&mut self, region: RegionId, name: &str, args: &[Value]) -> Value {
        let builder = &mut Builder { defs: self.defs, function: self.function, region, span: Span::NONE };
        self.spelled.call(builder, name, args, TypeId::U32)
    }

    fn vote(&mut self, region: RegionId, among: Value, is_there: bool) -> Value {
        let answer = self.defs.number(Number::from_bool(is_there));
        self.call(region, "__ballot_sync", &[among, answer])
    }

    fn set_active(&mut self, region: RegionId, lanes: Value) {
        let active = self.active;
        self.at(region).store(active, lanes);
    }

    fn run(mut self, is_entry: bool) {
        let (body, active) = (self.function.body, self.active);
        self.region(body, true, |tracker| match is_entry {
            true => {
                let lanes = tracker.call(body, "launched_lanes()", &[]);
                tracker.set_active(body, lanes);
            }
            false => tracker.at_start = Some(tracker.at(body).load(active)),
        });
    }

    /// Inside a construct without wave operations, `is_followed` is false: nothing there asks who is active.
    fn region(&mut self, region: RegionId, is_followed: bool, start: impl FnOnce(&mut Self)) {
        let insts = std::mem::take(&mut self.function.regions[region].insts);
        start(self);
        for id in insts {
            match self.function.insts[id].op.has_regions() {
                true => self.construct(region, id, is_followed),
                false => self.function.regions[region].insts.push(id),
            }
        }
        let exit = self.function.regions[region].exit.kind;
        if exit != ExitKind::Return && exit.target().is_none() {
            return;
        }
        for Open { id, entered, round } in self.open.clone().into_iter().rev() {
            let is_target = exit.target() == Some(id);
            if let Some(round) = round.filter(|_| !is_target || exit == ExitKind::Leave(id)) {
                let lanes = self.at(region).load(round);
                self.vote(region, lanes, false);
            }
            if is_target {
                return;
            }
            entered.into_iter().for_each(|lanes| _ = self.vote(region, lanes, false));
        }
        self.at_start.into_iter().for_each(|lanes| self.set_active(region, lanes));
    }

    fn construct(&mut self, region: RegionId, id: InstId, is_followed: bool) {
        let (Needs { has_waves, is_escaped }, inst, active) =
            (self.needs[id], self.function.insts[id].clone(), self.active);
        let entered = (is_followed && (has_waves || is_escaped)).then(|| self.at(region).load(active));
        let mut round = None;
        match (&inst.op, entered.filter(|_| has_waves)) {
            (Op::If { .. }, Some(lanes)) => {
                let side = self.call(region, "lanes_that_agree", &[lanes, inst.args[0]]);
                self.set_active(region, side);
            }
            (Op::Switch(cases), Some(lanes)) => {
                let mut builder = self.at(region);
                let scalar = builder.defs.types.scalar_of(builder.type_of(inst.args[0])).unwrap_or(Scalar::I32);
                let mut chosen = builder.defs.int(Scalar::I32, -1);
                for (case, number) in cases.iter().zip(0..).filter(|(case, _)| !case.is_default) {
                    for &bits in &case.values {
                        let (label, number) = (
                            builder.defs.number(Number::from_bits(scalar, bits)),
                            builder.defs.int(Scalar::I32, number),
                        );
                        let is_it = builder.compare(Compare::Equal, inst.args[0], label);
                        chosen = builder.value(Op::Select, &[is_it, number, chosen], TypeId::I32);
                    }
                }
                let together = self.call(region, "__match_any_sync", &[lanes, chosen]);
                self.set_active(region, together);
            }
            (Op::Loop { .. }, Some(_)) => round = Some(self.at(region).variable(TypeId::U32)),
            _ => {}
        }
        self.function.regions[region].insts.push(id);
        self.open.push(Open { id, entered: entered.filter(|_| is_escaped), round });
        for (position, inner) in inst.op.regions().enumerate() {
            self.region(inner, has_waves, |tracker| match round {
                Some(round) if position == 0 => {
                    let lanes = tracker.at(inner).load(active);
                    tracker.at(inner).store(round, lanes);
                }
                Some(round) => {
                    let lanes = tracker.at(inner).load(round);
                    let remaining = tracker.vote(inner, lanes, true);
                    tracker.set_active(inner, remaining);
                }
                None => {}
            });
        }
        self.open.pop();
        if let Some(lanes) = entered {
            let remaining = if is_escaped { self.vote(region, lanes, true) } else { lanes };
            self.set_active(region, remaining);
        }
    }
}
