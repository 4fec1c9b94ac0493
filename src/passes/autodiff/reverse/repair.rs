//! The way back uses values from regions that have ended. This makes each visible where it is used: it is computed
//! again if that is cheap, and else carried there in a variable.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Arena, Args, Binary, Builder, Definitions, EffectAnalysis, Effects, Function, FunctionId, Inst};
use crate::ir::{InstId, LocalId, Op, Origin, RegionId, Space, Type, Value};
use crate::passes::autodiff::structs::holds_resource;
use crate::target::Language;

/// How many operations deep a value may be and still count as cheap.
const MAX_RECOMPUTED_DEPTH: u32 = 4;

pub fn repair(
    defs: &mut Definitions,
    function: &mut Function,
    effects: &EffectAnalysis,
    marks: &FxHashSet<FunctionId>,
    language: Language,
) {
    let (region, span) = (function.body, function.span);
    let mut repairer = Repairer {
        parents: function.regions.table(region),
        is_open: function.regions.table(false),
        homes: FxHashMap::default(),
        hoisted: Vec::new(),
        carriers: FxHashMap::default(),
        owners: function.locals.table(region),
        b: Builder { defs, function, region, span },
        effects,
        marks,
    };
    repairer.region(region);
    repairer.place_variables(language);
}

struct Repairer<'r> {
    b: Builder<'r>,
    effects: &'r EffectAnalysis,
    /// The functions that only give back their argument.
    marks: &'r FxHashSet<FunctionId>,
    parents: Arena<RegionId, RegionId>,
    is_open: Arena<RegionId, bool>,
    /// The region that defines each value.
    owners: Arena<LocalId, RegionId>,
    /// The variables that go at the start of a region further out, and which.
    homes: FxHashMap<LocalId, RegionId>,
    /// The keys of `homes`, in a lasting order.
    hoisted: Vec<LocalId>,
    /// The variable that carries each value.
    carriers: FxHashMap<LocalId, LocalId>,
}

impl Repairer<'_> {
    fn region(&mut self, region: RegionId) {
        self.is_open[region] = true;
        self.b.function.regions[region].params.iter().for_each(|&param| self.owners[param] = region);
        for id in std::mem::take(&mut self.b.function.regions[region].insts) {
            let inst = &self.b.function.insts[id];
            (self.b.region, self.b.span) = (region, inst.span);
            inst.results.iter().for_each(|&result| self.owners[result] = region);
            if let Some(args) = self.repaired(&inst.args.clone()) {
                self.b.function.insts[id].args = args;
            }
            self.b.function.regions[region].insts.push(id);
            let op = &self.b.function.insts[id].op;
            let body = if let Op::Loop { body, .. } = *op { Some(body) } else { None };
            for nested in op.regions() {
                self.parents[nested] = region;
                self.region(nested);
                // A loop's `continuing` region sees the parameters of its body.
                body.into_iter().for_each(|body| self.is_open[body] = nested == body);
            }
        }
        self.b.region = region;
        if let Some(args) = self.repaired(&self.b.function.regions[region].exit.args.clone()) {
            self.b.function.regions[region].exit.args = args;
        }
        self.is_open[region] = false;
    }

    fn is_visible(&self, value: Value) -> bool {
        !matches!(value, Value::Local(local) if self.owners.get(local).is_some_and(|&owner| !self.is_open[owner]))
    }

    fn repaired(&mut self, args: &Args) -> Option<Args> {
        if args.iter().all(|&arg| self.is_visible(arg)) {
            return None;
        }
        let args = args.iter().map(|&arg| self.fetched(arg)).collect();
        // What stands in here may have to be fetched in turn, when this instruction is computed again elsewhere.
        while self.owners.len() < self.b.function.locals.len() {
            self.owners.push(self.b.region);
        }
        Some(args)
    }

    fn is_pure(&self, inst: &Inst) -> bool {
        let effects = self.effects.of_inst(self.b.defs, self.b.function, inst);
        !inst.op.has_regions() && (effects - Effects::READS_FIXED).is_read_none()
    }

    fn is_cheap(&self, value: Value, depth: u32) -> bool {
        let is_light = |inst: &&Inst| match inst.op {
            Op::Call(callee) => self.marks.contains(&callee),
            Op::Math(_) | Op::Binary(Binary::Divide | Binary::Remainder) | Op::Texture(_) | Op::Variable => false,
            _ => self.is_pure(inst),
        };
        self.is_visible(value)
            || (self.b.function.definition(value).filter(is_light))
                .is_some_and(|inst| depth > 0 && inst.args.iter().all(|&arg| self.is_cheap(arg, depth - 1)))
    }

    /// What stands for `value` here.
    fn fetched(&mut self, value: Value) -> Value {
        let (Value::Local(local), false) = (value, self.is_visible(value)) else { return value };
        let (ty, definition) = (self.b.type_of(value), self.b.function.definition(value).cloned());
        let is_handle = |part: &Type| {
            matches!(*part, Type::Resource(_) | Type::Pointer(..)) && !matches!(part, Type::Pointer(Space::Device, _))
        };
        match definition {
            Some(Inst { op: Op::Variable, .. }) => self.hoist(local, self.owners[local]),
            Some(inst)
                if self.is_cheap(value, MAX_RECOMPUTED_DEPTH)
                    || (self.is_pure(&inst) && self.b.defs.types.contains(ty, &is_handle)) =>
            {
                let args: Args = inst.args.iter().map(|&arg| self.fetched(arg)).collect();
                let copy = self.b.effect(inst.op, &args);
                self.b.function.insts[copy].decorations = inst.decorations;
                let copy = Value::Local(self.b.function.add_result(copy, ty));
                self.b.function.pass_on_name(local, copy);
                copy
            }
            _ => {
                let carrier = *self.carriers.entry(local).or_insert_with(|| {
                    let inst = self.b.function.add_inst(Op::Variable, Args::new(), self.b.span);
                    let carrier = self.b.function.add_result(inst, self.b.defs.types.pointer(Space::Function, ty));
                    self.b.function.pass_on_name(local, Value::Local(carrier));
                    carrier
                });
                let carrier = self.hoist(carrier, self.owners[local]);
                self.b.load(carrier)
            }
        }
    }

    /// Moves a variable that is needed in `first` out far enough to be seen here too.
    fn hoist(&mut self, variable: LocalId, first: RegionId) -> Value {
        let home = self.homes.entry(variable).or_insert_with(|| {
            self.hoisted.push(variable);
            first
        });
        while !self.is_open[*home] {
            *home = self.parents[*home];
        }
        Value::Local(variable)
    }

    fn place_variables(mut self, language: Language) {
        if self.hoisted.is_empty() {
            return;
        }
        let mut declared: FxHashMap<RegionId, Vec<InstId>> = FxHashMap::default();
        for variable in &self.hoisted {
            if let Origin::Result(inst) = self.b.function.locals[*variable].origin {
                declared.entry(self.homes[variable]).or_default().push(inst);
            }
        }
        for region in self.b.function.regions.ids() {
            let first = declared.remove(&region).unwrap_or_default();
            let insts = std::mem::replace(&mut self.b.function.regions[region].insts, first.clone());
            self.b.region = region;
            first.into_iter().filter(|_| language.refuses_undefined()).for_each(|variable| self.zero(variable));
            self.fill_carriers(&self.b.function.regions[region].params.clone());
            for id in insts {
                let results = self.b.function.insts[id].results.clone();
                if !results.iter().any(|result| self.homes.contains_key(result)) {
                    self.b.function.regions[region].insts.push(id);
                    self.b.span = self.b.function.insts[id].span;
                    self.fill_carriers(&results);
                }
            }
        }
    }

    /// A variable that was moved out has no value on the paths that do not lead to its uses. An array is left
    /// alone, since filling it takes time and compilers do not follow its elements.
    fn zero(&mut self, variable: InstId) {
        let variable = Value::Local(self.b.function.insts[variable].results[0]);
        let ty = self.b.pointer_type(variable).1;
        if !matches!(self.b.defs.types[ty], Type::Array(..)) && !holds_resource(&self.b.defs.types, ty) {
            let zero = self.b.defs.zero(ty);
            self.b.store(variable, zero);
        }
    }

    fn fill_carriers(&mut self, values: &[LocalId]) {
        for value in values {
            if let Some(&carrier) = self.carriers.get(value) {
                self.b.store(Value::Local(carrier), Value::Local(*value));
            }
        }
    }
}
