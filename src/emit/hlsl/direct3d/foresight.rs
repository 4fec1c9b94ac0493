//! Which integers DXC may come to know, once it has inlined every call and unrolled the loops that it can count.
//!
//! The answer is an estimate. It takes no account of branches, and counts all parts of a value as one.

use rustc_hash::FxHashMap;

use crate::ir::{
    Binary, Compare, ConstantId, ConstantKind, Definitions, ExitKind, Function, FunctionId, Initializer, Inst, InstId,
    LocalId, Math, Module, Op, Origin, Unary, Value,
};

/// The least and the greatest value.
#[derive(Clone, Copy)]
pub struct Bounds(pub i128, pub i128);

/// `None` where only the running shader knows.
type Known = Option<Bounds>;

fn either(a: Known, b: Known) -> Known {
    a.zip(b).map(|(a, b)| Bounds(a.0.min(b.0), a.1.max(b.1))).or(a).or(b)
}

/// A value in a function. A pointer stands for what it points at.
type Site = (Option<FunctionId>, Value);

fn site(function: FunctionId, value: Value) -> Site {
    (matches!(value, Value::Local(_)).then_some(function), value)
}

/// A comparison that a loop needs to be true to go on.
#[derive(Clone, Copy)]
pub struct Test {
    pub op: Compare,
    pub left: Value,
    pub right: Value,
}

impl Test {
    /// Of an `If` that leaves the loop `repetition` by one of its arms.
    pub fn of(function: &Function, branch: &Inst, repetition: InstId) -> Option<Test> {
        let Op::If { then, otherwise } = branch.op else { return None };
        let &Inst { op: Op::Compare(op), ref args, .. } = function.definition(branch.args[0])? else { return None };
        let leaves = |arm| function.regions[arm].exit.kind == ExitKind::Leave(repetition);
        let op = match op {
            _ if leaves(otherwise) => op,
            _ if !leaves(then) => return None,
            Compare::Equal => Compare::NotEqual,
            Compare::NotEqual => Compare::Equal,
            Compare::Less => Compare::GreaterEqual,
            Compare::LessEqual => Compare::Greater,
            Compare::Greater => Compare::LessEqual,
            Compare::GreaterEqual => Compare::Less,
        };
        Some(Test { op, left: args[0], right: args[1] })
    }

    /// The variable that `left` is read from, or else `left` itself.
    pub fn counter(self, function: &Function) -> Value {
        function.definition(self.left).filter(|inst| inst.op == Op::Load).map_or(self.left, |load| load.args[0])
    }
}

pub struct Foresight<'m> {
    module: &'m Module,
    /// What is stored in each variable, passed for each parameter, and given as each result of a construct.
    sources: FxHashMap<Site, Vec<Site>>,
    returned: FxHashMap<FunctionId, Vec<Site>>,
    /// Those of the loops that each variable counts.
    tests: FxHashMap<Site, Vec<Test>>,
    /// A value that is still being worked out counts as unknown, so a counter's steps add nothing to its first value.
    known: FxHashMap<Site, Known>,
}

impl<'m> Foresight<'m> {
    pub fn new(module: &'m Module) -> Self {
        let (sources, returned, tests, known) = Default::default();
        let mut foresight = Foresight { module, sources, returned, tests, known };
        module.reachable_functions().into_iter().for_each(|id| foresight.survey(id));
        foresight
    }

    fn survey(&mut self, id: FunctionId) {
        let (module, function) = (self.module, &self.module.functions[id]);
        let mut give = |values: &[Value], owner, places: &mut dyn Iterator<Item = Value>| {
            for (&value, place) in values.iter().zip(places) {
                self.sources.entry(site(owner, place)).or_default().push(site(id, value));
            }
        };
        let locals = |locals: &'m [LocalId]| locals.iter().copied().map(Value::Local);
        function.visit_regions(function.body, &mut |_, region| {
            for (inst_id, inst) in region.insts.iter().map(|&inst| (inst, &function.insts[inst])) {
                match inst.op {
                    Op::Store => give(&inst.args[1..], id, &mut [function.base_pointer(inst.args[0])].into_iter()),
                    Op::Call(callee) => {
                        let params = module.functions[callee].params.iter();
                        give(&inst.args, callee, &mut params.map(|param| Value::Local(param.local)));
                    }
                    Op::Loop { body, .. } => {
                        give(&inst.args, id, &mut locals(&function.regions[body].params));
                        let branches = function.regions[body].insts.iter().map(|&inst| &function.insts[inst]);
                        for test in branches.filter_map(|branch| Test::of(function, branch, inst_id)) {
                            self.tests.entry(site(id, test.counter(function))).or_default().push(test);
                        }
                    }
                    _ => {}
                }
            }
            let exit = &region.exit;
            match exit.kind {
                ExitKind::Leave(target) => give(&exit.args, id, &mut locals(&function.insts[target].results)),
                ExitKind::Return => {
                    self.returned.entry(id).or_default().extend(exit.args.iter().map(|&it| site(id, it)))
                }
                _ => {}
            }
        });
    }

    pub fn bounds(&mut self, function: FunctionId, value: Value) -> Known {
        self.at(site(function, value))
    }

    fn at(&mut self, site: Site) -> Known {
        if let Some(&known) = self.known.get(&site) {
            return known;
        }
        self.known.insert(site, None);
        let (module, defs) = (self.module, &self.module.defs);
        let own = match site {
            (_, Value::Constant(constant)) => of_constant(defs, constant),
            (_, Value::Global(global)) => match defs.globals[global].initializer {
                Some(Initializer::Constant(constant)) => of_constant(defs, constant),
                _ => None,
            },
            (owner, Value::Local(local)) => owner.and_then(|id| match module.functions[id].locals[local].origin {
                Origin::Result(inst) => self.computed(id, &module.functions[id].insts[inst]),
                Origin::Parameter(_) => None,
            }),
        };
        let sources = self.sources.remove(&site).unwrap_or_default();
        let known = either(own, self.any_of(sources.into_iter())).map(|given| self.counted(site, given));
        self.known.insert(site, known);
        known
    }

    fn any_of(&mut self, sites: impl Iterator<Item = Site>) -> Known {
        sites.fold(None, |all, site| either(all, self.at(site)))
    }

    /// With the values that it takes on the way to the limit of each loop that it counts.
    fn counted(&mut self, site: Site, mut bounds: Bounds) -> Bounds {
        for Test { op, right, .. } in self.tests.remove(&site).unwrap_or_default() {
            let Some(limit) = site.0.and_then(|id| self.bounds(id, right)) else { continue };
            bounds = match op {
                Compare::Less => Bounds(bounds.0, bounds.1.max(limit.1 - 1)),
                Compare::LessEqual => Bounds(bounds.0, bounds.1.max(limit.1)),
                Compare::Greater => Bounds(bounds.0.min(limit.0 + 1), bounds.1),
                Compare::GreaterEqual => Bounds(bounds.0.min(limit.0), bounds.1),
                Compare::NotEqual => Bounds(bounds.0.min(limit.0 + 1), bounds.1.max(limit.1 - 1)),
                Compare::Equal => bounds,
            };
        }
        bounds
    }

    fn computed(&mut self, id: FunctionId, inst: &Inst) -> Known {
        let (module, args) = (self.module, &inst.args);
        let defs = &module.defs;
        let scalar = |arg| defs.types.scalar_of(defs.type_of(&module.functions[id], arg));
        let mut arg = |index: usize| self.bounds(id, args[index]);
        match inst.op {
            Op::Convert if scalar(args[0]).is_some_and(|scalar| scalar.is_float()) => None,
            Op::Load | Op::FieldPointer(_) | Op::Extract(_) | Op::Swizzle(_) | Op::Splat | Op::Convert => arg(0),
            Op::ElementPointer | Op::ExtractDynamic => arg(1).and_then(|_| arg(0)),
            Op::Select => either(arg(1), arg(2)),
            Op::Unary(Unary::Negate) => arg(0).map(|it| Bounds(it.1.saturating_neg(), it.0.saturating_neg())),
            Op::Binary(op) => arithmetic(op, arg(0)?, arg(1)?),
            Op::Math(Math::Min) => arg(0).zip(arg(1)).map(|(a, b)| Bounds(a.0.min(b.0), a.1.min(b.1))),
            Op::Math(Math::Max) => arg(0).zip(arg(1)).map(|(a, b)| Bounds(a.0.max(b.0), a.1.max(b.1))),
            Op::Construct | Op::Insert(_) => self.any_of(args.iter().map(|&arg| site(id, arg))),
            Op::Call(callee) => {
                let returned = self.returned.get(&callee)?.clone();
                self.any_of(returned.into_iter())
            }
            _ => None,
        }
    }
}

fn of_constant(defs: &Definitions, constant: ConstantId) -> Known {
    match &defs.constants[constant].kind {
        ConstantKind::Number(number) if number.scalar.is_float() => None,
        ConstantKind::Number(number) => Some(Bounds(number.to_int(), number.to_int())),
        ConstantKind::Composite(parts) => parts.iter().map(|&part| of_constant(defs, part)).fold(None, either),
        ConstantKind::Zero => Some(Bounds(0, 0)),
        _ => None,
    }
}

fn arithmetic(op: Binary, a: Bounds, b: Bounds) -> Known {
    let corners = |apply: fn(i128, i128) -> Option<i128>| {
        let all = [apply(a.0, b.0)?, apply(a.0, b.1)?, apply(a.1, b.0)?, apply(a.1, b.1)?];
        Some(Bounds(all.into_iter().min()?, all.into_iter().max()?))
    };
    match op {
        Binary::Add => corners(i128::checked_add),
        Binary::Subtract => corners(i128::checked_sub),
        Binary::Multiply => corners(i128::checked_mul),
        Binary::Divide => corners(i128::checked_div),
        Binary::ShiftLeft => corners(|value, count| value.checked_mul(1i128.checked_shl(count.try_into().ok()?)?)),
        Binary::ShiftRight => corners(|value, count| value.checked_shr(count.try_into().ok()?)),
        Binary::Remainder if a.0 >= 0 && b.0 > 0 => Some(Bounds(if a.1 < b.0 { a.0 } else { 0 }, a.1.min(b.1 - 1))),
        Binary::And if a.0 >= 0 && b.0 >= 0 => Some(Bounds(0, a.1.min(b.1))),
        _ => None,
    }
}
