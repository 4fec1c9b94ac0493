//! Removes what nothing observable depends on: instructions, whole constructs, the values that regions pass along, and
//! variables that are only stored to. Everything starts dead, so values that only feed each other round a loop go too.

use crate::ir::{
    Arena, Args, Definitions, EffectAnalysis, ExitKind, Function, Inst, InstId, LocalId, Op, Origin, RegionId, Value,
};
use crate::passes::describe::keep_described;

pub fn remove_dead_code(defs: &Definitions, function: &mut Function, effects: &EffectAnalysis) {
    let mut marker = Marker {
        function,
        live_insts: function.insts.table(false),
        live_locals: function.locals.table(false),
        parents: function.insts.table(None),
        owners: function.regions.table(None),
        first_dependent: function.insts.table(None),
        dependents: Vec::with_capacity(function.regions.len()),
        regions: Vec::with_capacity(function.regions.len()),
        constructs: Vec::new(),
        pending: Vec::with_capacity(32),
    };
    marker.survey(defs, effects, function.body, None);
    while let Some(next) = marker.pending.pop() {
        match next {
            Pending::Inst(inst) => marker.follow_inst(inst),
            Pending::Local(local) => marker.follow_local(local),
        }
    }
    let Marker { mut live_insts, live_locals, regions, constructs, .. } = marker;
    if !defs.debug.is_empty() {
        keep_described(defs, function, effects, (&mut live_insts, &live_locals));
    }
    // Exits first, while their targets still list every value.
    for &(region, next_case) in &regions {
        if function.regions[region].exit.args.is_empty() {
            continue;
        }
        let mut args = std::mem::take(&mut function.regions[region].exit.args);
        if let Some(receivers) = receivers(function, function.regions[region].exit.kind, next_case) {
            retain_received(&mut args, 0, receivers, &live_locals);
        }
        function.regions[region].exit.args = args;
    }
    for id in constructs {
        let inst = &mut function.insts[id];
        let params = inst.op.regions().next().map_or(&[][..], |first| &function.regions[first].params);
        let skipped = inst.args.len() - params.len();
        retain_received(&mut inst.args, skipped, params, &live_locals);
        inst.results.retain(|result| live_locals[*result]);
    }
    for (region, _) in regions {
        let region = &mut function.regions[region];
        region.insts.retain(|&inst| live_insts[inst]);
        region.params.retain(|&param| live_locals[param]);
    }
}

/// The results or parameters that an exit's arguments become.
fn receivers(function: &Function, kind: ExitKind, next_case: Option<RegionId>) -> Option<&[LocalId]> {
    let region = match kind {
        ExitKind::Leave(target) => return Some(&function.insts[target].results),
        ExitKind::Continue(target) => function.insts[target].op.regions().nth(1),
        ExitKind::Repeat(target) => function.insts[target].op.regions().next(),
        ExitKind::FallThrough => next_case,
        ExitKind::Return | ExitKind::Unreachable => None,
    };
    Some(&function.regions[region?].params)
}

fn retain_received(args: &mut Args, skipped: usize, receivers: &[LocalId], live: &Arena<LocalId, bool>) {
    let mut kept = std::iter::repeat_n(true, skipped).chain(receivers.iter().map(|&receiver| live[receiver]));
    args.retain(|_| kept.next() == Some(true));
}

enum Pending {
    Inst(InstId),
    Local(LocalId),
}

/// What matters only if some instruction does.
#[derive(Clone, Copy)]
enum Dependent {
    /// To that variable.
    Store(InstId),
    /// To that construct, or from one of its cases to the next.
    Exit(RegionId),
}

struct Marker<'f> {
    function: &'f Function,
    live_insts: Arena<InstId, bool>,
    live_locals: Arena<LocalId, bool>,
    parents: Arena<InstId, Option<InstId>>,
    owners: Arena<RegionId, Option<InstId>>,
    /// The heads of linked lists in `dependents`.
    first_dependent: Arena<InstId, Option<u32>>,
    dependents: Vec<(Dependent, Option<u32>)>,
    /// Outer ones first, each with the region that follows it in its construct.
    regions: Vec<(RegionId, Option<RegionId>)>,
    constructs: Vec<InstId>,
    pending: Vec<Pending>,
}

impl Marker<'_> {
    fn survey(&mut self, defs: &Definitions, effects: &EffectAnalysis, id: RegionId, next: Option<RegionId>) {
        let (function, owner) = (self.function, self.owners[id]);
        let region = &function.regions[id];
        self.regions.push((id, next));
        for &id in &region.insts {
            let inst = &function.insts[id];
            self.parents[id] = owner;
            if inst.op.has_regions() {
                self.constructs.push(id);
                let mut regions = inst.op.regions().peekable();
                while let Some(nested) = regions.next() {
                    self.owners[nested] = Some(id);
                    self.survey(defs, effects, nested, regions.peek().copied());
                }
            } else if let Some(variable) = self.stored_variable(inst) {
                self.add_dependent(variable, Dependent::Store(id));
            } else if effects.of_inst(defs, function, inst).is_observable() {
                self.mark_inst(Some(id));
            }
        }
        match region.exit.kind {
            ExitKind::Return => {
                self.mark_inst(owner);
                region.exit.args.iter().for_each(|&arg| self.mark_value(arg));
            }
            // What comes before it must not run into it: an endless loop, say.
            ExitKind::Unreachable => self.mark_inst(region.insts.last().copied()),
            kind => kind.target().or(owner).into_iter().for_each(|to| self.add_dependent(to, Dependent::Exit(id))),
        }
    }

    fn stored_variable(&self, inst: &Inst) -> Option<InstId> {
        let pointer = matches!(inst.op, Op::Store | Op::StoreSwizzle(_)).then(|| inst.args[0])?;
        match self.function.locals[self.function.root_variable(pointer)?].origin {
            Origin::Result(variable) => Some(variable),
            Origin::Parameter(_) => None,
        }
    }

    fn add_dependent(&mut self, inst: InstId, dependent: Dependent) {
        let rest = self.first_dependent[inst].replace(self.dependents.len() as u32);
        self.dependents.push((dependent, rest));
    }

    fn each_dependent(&mut self, inst: InstId, mut visit: impl FnMut(&mut Self, Dependent)) {
        let mut next = self.first_dependent[inst];
        while let Some(index) = next {
            let dependent;
            (dependent, next) = self.dependents[index as usize];
            visit(self, dependent);
        }
    }

    fn mark_inst(&mut self, inst: Option<InstId>) {
        if let Some(inst) = inst
            && !std::mem::replace(&mut self.live_insts[inst], true)
        {
            self.pending.push(Pending::Inst(inst));
        }
    }

    fn mark_value(&mut self, value: Value) {
        if let Value::Local(local) = value
            && !std::mem::replace(&mut self.live_locals[local], true)
        {
            match self.function.locals[local].origin {
                Origin::Result(inst) if !self.function.insts[inst].op.has_regions() => self.mark_inst(Some(inst)),
                _ => self.pending.push(Pending::Local(local)),
            }
        }
    }

    fn follow_inst(&mut self, id: InstId) {
        let inst = &self.function.insts[id];
        let needed = match inst.op {
            Op::Loop { .. } => &[],
            Op::Switch(_) => &inst.args[..1],
            _ => &inst.args[..],
        };
        needed.iter().for_each(|&arg| self.mark_value(arg));
        self.mark_inst(self.parents[id]);
        self.each_dependent(id, |marker, dependent| match dependent {
            Dependent::Store(store) => marker.mark_inst(Some(store)),
            Dependent::Exit(region) => marker.mark_inst(marker.owners[region]),
        });
    }

    /// Of a construct's result or a region's parameter.
    fn follow_local(&mut self, local: LocalId) {
        let function = self.function;
        let (id, region) = match function.locals[local].origin {
            Origin::Result(id) => (id, None),
            Origin::Parameter(region) => match self.owners[region] {
                Some(id) => (id, Some(region)),
                None => return,
            },
        };
        let inst = &function.insts[id];
        let siblings = region.map_or(&inst.results[..], |region| &function.regions[region].params);
        let index = position(siblings, local);
        let kind = match (&inst.op, region) {
            (_, None) => ExitKind::Leave(id),
            (&Op::Loop { continuing, .. }, Some(region)) if region == continuing => ExitKind::Continue(id),
            (Op::Loop { .. }, _) => {
                self.mark_value(inst.args[index]);
                ExitKind::Repeat(id)
            }
            _ => {
                // Every case has the same parameters.
                inst.op.regions().for_each(|case| self.live_locals[function.regions[case].params[index]] = true);
                self.mark_value(inst.args[index + 1]);
                ExitKind::FallThrough
            }
        };
        self.mark_inst(Some(id));
        self.each_dependent(id, |marker, dependent| match dependent {
            Dependent::Exit(from) if function.regions[from].exit.kind == kind => {
                marker.mark_value(function.regions[from].exit.args[index])
            }
            _ => {}
        });
    }
}

/// Values are nearly always listed in the order that they were made in.
fn position(locals: &[LocalId], local: LocalId) -> usize {
    let found = locals.binary_search(&local).ok().or_else(|| locals.iter().position(|&other| other == local));
    found.expect("a value is listed at its origin")
}
