//! Flattens the exits that a target cannot take in one step. Such an exit keeps its arguments in variables, raises a
//! flag and leaves what it can; after that construct, a test of the flag carries on with it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Args, Builder, Exit, ExitKind, Function, Inst, InstId, Module, Number, Op, RegionId, TypeId, Value};
use crate::passes::cleanup::promote_all;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Spirv,
    C,
}

pub fn flatten(module: &mut Module, rules: Rules) {
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        let mut far_exits = find_far_exits(function, rules);
        if far_exits.is_empty() {
            continue;
        }
        if wrap_branches(function, &far_exits) {
            far_exits = find_far_exits(function, rules);
        }
        let (region, span) = (function.body, function.span);
        let builder = Builder { defs: &mut module.defs, function, region, span };
        let (depths, relays, passing) = Default::default();
        Flattener { builder, rules, far_exits, depths, relays, passing }.region(region, Scope::default());
        if rules == Rules::Spirv {
            promote_all(&mut module.defs, &mut module.functions[id]);
        }
    }
}

/// The constructs around a region.
#[derive(Clone, Copy, Default)]
struct Scope {
    owner: Option<InstId>,
    /// The innermost that is no `If`.
    breakable: Option<InstId>,
    innermost_loop: Option<InstId>,
    has_block_in_loop: bool,
    is_in_continuing: bool,
    depth: u32,
}

impl Scope {
    fn inside(self, id: InstId, op: &Op, region: RegionId) -> Scope {
        let scope = Scope { owner: Some(id), depth: self.depth + 1, ..self };
        match *op {
            Op::If { .. } => scope,
            Op::Loop { continuing, .. } => Scope {
                breakable: Some(id),
                innermost_loop: Some(id),
                has_block_in_loop: false,
                is_in_continuing: self.is_in_continuing || region == continuing,
                ..scope
            },
            Op::Block(_) => Scope { breakable: Some(id), has_block_in_loop: true, ..scope },
            _ => Scope { breakable: Some(id), ..scope },
        }
    }

    fn allows(self, rules: Rules, kind: ExitKind) -> bool {
        let is_spirv = rules == Rules::Spirv;
        let target = kind.target();
        match kind {
            ExitKind::Leave(_) => {
                target == self.owner || target == self.breakable || (is_spirv && target == self.innermost_loop)
            }
            ExitKind::Continue(_) => target == self.innermost_loop && (is_spirv || !self.has_block_in_loop),
            // Every path through a continue construct must reach its back edge.
            ExitKind::Unreachable => !(is_spirv && self.is_in_continuing),
            ExitKind::Repeat(_) | ExitKind::FallThrough | ExitKind::Return => true,
        }
    }
}

fn find_far_exits(function: &Function, rules: Rules) -> FxHashSet<ExitKind> {
    let mut far = FxHashSet::default();
    add_far_exits(function, rules, function.body, Scope::default(), &mut far);
    far
}

fn add_far_exits(function: &Function, rules: Rules, region: RegionId, scope: Scope, far: &mut FxHashSet<ExitKind>) {
    let region = &function.regions[region];
    if !scope.allows(rules, region.exit.kind) {
        far.insert(region.exit.kind);
    }
    for &id in &region.insts {
        let op = &function.insts[id].op;
        op.regions().for_each(|nested| add_far_exits(function, rules, nested, scope.inside(id, op, nested), far));
    }
}

/// Nothing breaks out of an `If`, so one that is left from afar gets a `Block` around it, which takes over its identity
/// and with that its results and exits. Gives whether there was any.
fn wrap_branches(function: &mut Function, far_exits: &FxHashSet<ExitKind>) -> bool {
    let is_wrapped =
        |&id: &InstId| matches!(function.insts[id].op, Op::If { .. }) && far_exits.contains(&ExitKind::Leave(id));
    let branches: Vec<_> = function.insts.ids().filter(is_wrapped).collect();
    for &id in &branches {
        let region = function.add_region();
        let branch = function.insts.push(Inst { results: Default::default(), ..function.insts[id].clone() });
        function.regions[region].insts.push(branch);
        let block = &mut function.insts[id];
        (block.op, block.args, block.decorations) = (Op::Block(region), Args::new(), Default::default());
    }
    !branches.is_empty()
}

/// The variables that carry one kind of exit on its way.
#[derive(Clone)]
struct Relay {
    flag: Value,
    args: Args,
}

struct Flattener<'m> {
    builder: Builder<'m>,
    rules: Rules,
    far_exits: FxHashSet<ExitKind>,
    depths: FxHashMap<InstId, u32>,
    relays: FxHashMap<ExitKind, Relay>,
    /// The exits that go on from just after each construct.
    passing: FxHashMap<InstId, Vec<ExitKind>>,
}

impl Flattener<'_> {
    fn region(&mut self, region: RegionId, scope: Scope) {
        for id in std::mem::take(&mut self.builder.function.regions[region].insts) {
            if self.builder.function.insts[id].op.has_regions() {
                self.construct(id, region, scope);
            } else {
                self.builder.function.regions[region].insts.push(id);
            }
        }
        let Exit { kind, args, span } = self.builder.function.regions[region].exit.clone();
        if scope.allows(self.rules, kind) {
            return;
        }
        (self.builder.region, self.builder.span) = (region, span);
        if let Some(relay) = self.relays.get(&kind).cloned() {
            relay.args.iter().zip(args).for_each(|(&variable, value)| self.builder.store(variable, value));
            self.set(relay.flag, true);
            self.hop(kind, scope);
        } else if let Some(owner) = scope.owner {
            self.leave_without_results(owner);
        }
    }

    fn construct(&mut self, id: InstId, region: RegionId, scope: Scope) {
        (self.builder.region, self.builder.span) = (region, self.builder.function.insts[id].span);
        self.depths.insert(id, scope.depth);
        let far =
            [ExitKind::Leave(id), ExitKind::Continue(id)].map(|kind| self.far_exits.contains(&kind).then_some(kind));
        far.into_iter().flatten().for_each(|kind| self.declare_relay(kind, id));
        self.builder.function.regions[region].insts.push(id);
        for nested in self.builder.function.insts[id].op.regions() {
            self.region(nested, scope.inside(id, &self.builder.function.insts[id].op, nested));
        }
        for kind in self.passing.remove(&id).unwrap_or_default() {
            (self.builder.region, self.builder.span) = (region, self.builder.function.insts[id].span);
            self.carry_on(kind, scope);
        }
    }

    fn declare_relay(&mut self, kind: ExitKind, target: InstId) {
        let function = &*self.builder.function;
        let (name, receivers) = match function.insts[target].op {
            Op::Loop { continuing, .. } if kind == ExitKind::Continue(target) => {
                ("continues", function.regions[continuing].params.clone())
            }
            _ => ("leaves", function.insts[target].results.to_vec()),
        };
        let args =
            receivers.into_iter().map(|like| self.builder.variable(self.builder.function.locals[like].ty)).collect();
        let flag = self.builder.variable(TypeId::BOOL);
        self.builder.function.set_name(flag, name.into());
        self.set(flag, false);
        self.relays.insert(kind, Relay { flag, args });
    }

    fn set(&mut self, flag: Value, value: bool) {
        let value = self.builder.defs.number(Number::from_bool(value));
        self.builder.store(flag, value);
    }

    /// Ends the current region by leaving as much as it can on the way to `kind`'s target.
    fn hop(&mut self, kind: ExitKind, scope: Scope) {
        let is_on_the_way =
            |construct: &InstId| kind.target().is_some_and(|target| self.depths[construct] > self.depths[&target]);
        let whole_loop = scope.innermost_loop.filter(|_| self.rules == Rules::Spirv).filter(is_on_the_way);
        let left = whole_loop.or(scope.breakable).expect("what makes an exit far can be broken out of");
        self.leave_without_results(left);
        let passing = self.passing.entry(left).or_default();
        if !passing.contains(&kind) {
            passing.push(kind);
        }
    }

    fn leave_without_results(&mut self, construct: InstId) {
        let Builder { defs, function, .. } = &mut self.builder;
        let results = function.insts[construct].results.iter();
        let args: Args = results.map(|&result| defs.undefined(function.locals[result].ty)).collect();
        self.builder.exit(ExitKind::Leave(construct), &args);
    }

    /// Appends `if (flag)` and the next step of the exit.
    fn carry_on(&mut self, kind: ExitKind, scope: Scope) {
        let relay = self.relays[&kind].clone();
        let is_raised = self.builder.load(relay.flag);
        let (then, otherwise) = (self.builder.function.add_region(), self.builder.function.add_region());
        let test = self.builder.effect(Op::If { then, otherwise }, &[is_raised]);
        self.builder.region = otherwise;
        self.builder.exit(ExitKind::Leave(test), &[]);
        self.builder.region = then;
        if !(Scope { owner: Some(test), ..scope }).allows(self.rules, kind) {
            return self.hop(kind, scope);
        }
        if matches!(kind, ExitKind::Continue(_)) {
            self.set(relay.flag, false);
        }
        let args: Args = relay.args.iter().map(|&variable| self.builder.load(variable)).collect();
        self.builder.exit(kind, &args);
    }
}
