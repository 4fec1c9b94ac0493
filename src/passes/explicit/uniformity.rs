//! WGSL refuses a barrier unless its own analysis shows that a whole group reaches it together. That analysis
//! distrusts whatever is read from writable memory, even from one address.
//!
//! This pass makes the same analysis with a third answer for such values. Where one of them decides whether a barrier
//! is reached, the source is right only if all threads read the same, so the first thread tells the others. Where a
//! thread's own id decides, that is an error. Variables that do not promote to values are judged by all their stores.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::loops::index;
use crate::ir::{Access, Arena, AtomicOp, Builder, Builtin, Compare, Decoration, Exit, ExitKind, Function, FunctionId};
use crate::ir::{
    GlobalId, Inst, InstId, LocalId, Module, Op, RegionId, Resource, Rewrite, Scalar, Space, TextureAction,
};
use crate::ir::{Type, TypeId, Value, find_decoration};
use crate::passes::Context;
use crate::passes::cleanup::promote_all;
use crate::source::{Diagnostic, Span};

/// WGSL's load between two barriers, whose result it knows to be uniform.
const UNIFORM_LOAD: &str = "workgroupUniformLoad(&$0)";

pub fn is_barrier(module: &Module, op: &Op) -> bool {
    let is_load =
        |decoration: &Decoration| matches!(decoration, Decoration::Spelling(_, text) if **text == *UNIFORM_LOAD);
    match *op {
        Op::Barrier(_) => true,
        Op::Call(callee) => module.functions[callee].decorations.iter().any(is_load),
        _ => false,
    }
}

pub fn has_barriers(module: &Module) -> bool {
    module.reachable_functions().into_iter().any(|id| module.functions[id].mentions(|op| is_barrier(module, op)))
}

pub fn establish(module: &mut Module, context: &mut Context) {
    if !has_barriers(module) {
        return;
    }
    let mut broadcast = None;
    loop {
        let mut promoted = FxHashMap::default();
        for id in module.reachable_functions() {
            let mut function = module.functions[id].clone();
            promote_all(&mut module.defs, &mut function);
            promoted.insert(id, function);
        }
        match Analysis::run(module, &promoted) {
            Ok(branches) if branches.is_empty() => return,
            Ok(branches) => broadcast.get_or_insert_with(|| Broadcast::new(module, context)).decide(module, &branches),
            Err(error) => return context.diagnostics.push(error),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Level {
    #[default]
    Uniform,
    /// The same for all threads in a program without races, though WGSL cannot tell.
    Unproven,
    Varying,
}

type Branch = (FunctionId, InstId);

/// Which threads run some code, and the first branch that made it so.
#[derive(Clone, Copy, Default)]
struct Control {
    level: Level,
    cause: Option<Branch>,
}

impl Control {
    fn join(self, other: Control) -> Control {
        if other.level > self.level { other } else { self }
    }
}

type Levels = SmallVec<[Level; 4]>;

/// Of a function that all threads call, with arguments of some levels.
#[derive(Clone, Default)]
struct Summary {
    result: Level,
    /// For a pointer, of what the function leaves there.
    parameters: Levels,
    /// The first that it reaches.
    barrier: Option<Span>,
    /// The `static`s that it writes.
    written: BTreeSet<GlobalId>,
}

struct Analysis<'m> {
    module: &'m Module,
    functions: &'m FxHashMap<FunctionId, Function>,
    statics: Arena<GlobalId, Level>,
    have_statics_risen: bool,
    summaries: FxHashMap<(FunctionId, Levels), Summary>,
    /// Those to be decided by one thread.
    unproven: BTreeSet<Branch>,
    /// A barrier, and the branch that keeps threads from it.
    fault: Option<(Span, Branch)>,
}

impl<'m> Analysis<'m> {
    fn run(module: &'m Module, functions: &'m FxHashMap<FunctionId, Function>) -> Result<BTreeSet<Branch>, Diagnostic> {
        let (statics, (summaries, unproven, fault)) = (module.defs.globals.table(Level::Uniform), Default::default());
        let mut analysis =
            Analysis { module, functions, statics, have_statics_risen: true, summaries, unproven, fault };
        while std::mem::take(&mut analysis.have_statics_risen) {
            analysis.summaries.clear();
            for entry in module.entry_points.iter().filter(|entry| entry.stage.has_groups()) {
                analysis.summary(entry.function, Levels::new());
            }
        }
        let Some((barrier, (function, branch))) = analysis.fault else { return Ok(analysis.unproven) };
        let error = Diagnostic::error(barrier, "in WGSL every thread of the group must reach this barrier");
        Err(error.with_label(functions[&function].insts[branch].span, "this can differ between the threads"))
    }

    fn summary(&mut self, id: FunctionId, arguments: Levels) -> Summary {
        let key = (id, arguments);
        if let Some(known) = self.summaries.get(&key) {
            return known.clone();
        }
        let function = &self.functions[&id];
        let mut levels = function.locals.table(Level::Uniform);
        function.params.iter().zip(&key.1).for_each(|(parameter, &level)| levels[parameter.local] = level);
        let (summary, rounds, depths) = Default::default();
        let mut walk = Walk { analysis: self, id, function, levels, has_risen: true, summary, rounds, depths };
        while std::mem::take(&mut walk.has_risen) {
            walk.region(function.body, Control::default(), None);
        }
        let parameters = function.params.iter().map(|parameter| walk.levels[parameter.local]).collect();
        let summary = Summary { parameters, ..walk.summary };
        self.summaries.insert(key, summary.clone());
        summary
    }
}

/// How a region or a construct is left.
#[derive(Clone, Copy)]
struct Outcome {
    /// The least uniform of all that its exits are taken under.
    control: Control,
    /// How many constructs stand around the farthest place that it leaves for.
    reach: usize,
}

struct Walk<'a, 'm> {
    analysis: &'a mut Analysis<'m>,
    id: FunctionId,
    function: &'m Function,
    /// Of each value, and of what each variable or pointer parameter holds.
    levels: Arena<LocalId, Level>,
    has_risen: bool,
    summary: Summary,
    /// What each loop's later rounds run under.
    rounds: FxHashMap<InstId, Control>,
    /// The constructs around the code being walked, with how many stand around each.
    depths: FxHashMap<InstId, usize>,
}

impl Walk<'_, '_> {
    fn level(&self, value: Value) -> Level {
        match value {
            Value::Local(local) => self.levels[local],
            Value::Constant(_) => Level::Uniform,
            Value::Global(global) => self.analysis.statics[global],
        }
    }

    fn raise(&mut self, local: LocalId, level: Level) {
        self.has_risen |= level > self.levels[local];
        self.levels[local] = self.levels[local].max(level);
    }

    fn pass(&mut self, receivers: &[LocalId], values: &[Value], control: Control) {
        for (&receiver, &value) in receivers.iter().zip(values) {
            self.raise(receiver, self.level(value).max(control.level));
        }
    }

    fn write(&mut self, pointer: Value, level: Level) {
        match (self.function.base_pointer(pointer), self.analysis.module.defs.space_of(self.function, pointer)) {
            (Value::Local(variable), Some(Space::Function)) => self.raise(variable, level),
            (Value::Global(global), Some(Space::Private)) => {
                self.summary.written.insert(global);
                self.analysis.have_statics_risen |= level > self.analysis.statics[global];
                self.analysis.statics[global] = self.analysis.statics[global].max(level);
            }
            _ => {}
        }
    }

    fn region(&mut self, region: RegionId, mut control: Control, next_case: Option<RegionId>) -> Outcome {
        let (region, depth) = (&self.function.regions[region], self.depths.len());
        let mut reach = depth;
        for &id in &region.insts {
            let inst = &self.function.insts[id];
            if inst.op.has_regions() {
                // Threads meet again after a construct that none leaves for anywhere else.
                let outcome = self.construct(id, inst, control);
                if outcome.reach <= depth {
                    (control, reach) = (control.join(outcome.control), reach.min(outcome.reach));
                }
            } else {
                self.operation(inst, control);
            }
        }
        Outcome { control, reach: reach.min(self.exit(&region.exit, control, next_case)) }
    }

    /// Gives its reach, in which leaving a construct counts as staying inside it.
    fn exit(&mut self, exit: &Exit, control: Control, next_case: Option<RegionId>) -> usize {
        let function = self.function;
        let loop_region = |target: InstId, index| function.insts[target].op.regions().nth(index);
        let region = match exit.kind {
            ExitKind::Return => {
                let level = exit.args.first().map_or(Level::Uniform, |&result| self.level(result));
                self.summary.result = self.summary.result.max(level).max(control.level);
                return 0;
            }
            ExitKind::Leave(target) => {
                self.pass(&function.insts[target].results, &exit.args, control);
                None
            }
            ExitKind::Continue(target) => loop_region(target, 1),
            ExitKind::Repeat(target) => loop_region(target, 0),
            ExitKind::FallThrough => next_case,
            ExitKind::Unreachable => None,
        };
        region.into_iter().for_each(|region| self.pass(&function.regions[region].params, &exit.args, control));
        exit.kind.target().map_or(usize::MAX, |target| self.depths[&target] + 1)
    }

    fn construct(&mut self, id: InstId, inst: &Inst, outer: Control) -> Outcome {
        let regions: SmallVec<[_; 2]> = inst.op.regions().collect();
        let is_loop = matches!(inst.op, Op::Loop { .. });
        let (own, carried) = match inst.args.split_first() {
            _ if is_loop => (self.rounds.get(&id).copied().unwrap_or_default(), &inst.args[..]),
            Some((&selector, carried)) => {
                (Control { level: self.level(selector), cause: Some((self.id, id)) }, carried)
            }
            None => (Control::default(), &[][..]),
        };
        let inside = outer.join(own);
        self.depths.insert(id, self.depths.len());
        let mut outcome = Outcome { control: inside, reach: usize::MAX };
        let mut control = inside;
        for (index, &region) in regions.iter().enumerate() {
            if !is_loop || index == 0 {
                self.pass(&self.function.regions[region].params, carried, outer);
            }
            let own = self.region(region, control, regions.get(index + 1).copied());
            outcome = Outcome { control: outcome.control.join(own.control), reach: outcome.reach.min(own.reach) };
            let goes_on = is_loop || self.function.regions[region].exit.kind == ExitKind::FallThrough;
            control = if goes_on { own.control } else { inside };
        }
        self.depths.remove(&id);
        if is_loop && outcome.control.level > inside.level {
            self.rounds.insert(id, outcome.control);
            self.has_risen = true;
        }
        outcome
    }

    fn operation(&mut self, inst: &Inst, control: Control) {
        let module = self.analysis.module;
        let operands = inst.args.iter().map(|&arg| self.level(arg)).max().unwrap_or_default();
        let level = match inst.op {
            ref op if is_barrier(module, op) => {
                self.barrier(inst.span, control);
                Level::Uniform
            }
            Op::Call(callee) if module.functions[callee].has_body() => self.call(callee, inst, control),
            Op::Store | Op::StoreSwizzle(_) | Op::Call(_) => {
                let written = if let Op::Call(_) = inst.op { &inst.args[..] } else { &inst.args[..1] };
                written.iter().for_each(|&pointer| self.write(pointer, operands.max(control.level)));
                operands
            }
            _ => operands.max(self.source(inst)),
        };
        inst.results.iter().for_each(|&result| self.raise(result, level));
    }

    /// What an operation adds to the level of its operands.
    fn source(&self, inst: &Inst) -> Level {
        let defs = &self.analysis.module.defs;
        let of_builtin = |builtin| match builtin {
            Builtin::WorkgroupId | Builtin::WorkgroupSize | Builtin::NumWorkgroups => Level::Uniform,
            Builtin::SubgroupSize | Builtin::NumSubgroups => Level::Uniform,
            _ => Level::Varying,
        };
        let first = inst.args.first().map(|&first| defs.types[defs.type_of(self.function, first)]);
        match (&inst.op, first) {
            (&Op::SystemValue(builtin), _) => of_builtin(builtin),
            (Op::Load, Some(Type::Pointer(Space::Input, _))) => match inst.args[0] {
                Value::Global(global) => {
                    find_decoration!(defs.globals[global].decorations, Decoration::Builtin(it) => of_builtin(*it))
                        .unwrap_or(Level::Varying)
                }
                _ => Level::Varying,
            },
            (Op::Load, Some(Type::Pointer(Space::Workgroup | Space::Storage, _))) => Level::Unproven,
            (Op::Atomic(AtomicOp::Load), _) => Level::Unproven,
            (Op::Texture(op), Some(Type::Resource(Resource::Texture(texture))))
                if op.action == TextureAction::Load && texture.access != Access::Read =>
            {
                Level::Unproven
            }
            (Op::Atomic(_) | Op::Wave(_) | Op::Derivative(_), _) => Level::Varying,
            _ => Level::Uniform,
        }
    }

    fn call(&mut self, callee: FunctionId, inst: &Inst, control: Control) -> Level {
        let summary = self.analysis.summary(callee, inst.args.iter().map(|&arg| self.level(arg)).collect());
        for (&arg, &level) in inst.args.iter().zip(&summary.parameters) {
            self.write(arg, level.max(control.level));
        }
        summary.written.iter().for_each(|&global| self.write(Value::Global(global), control.level));
        summary.barrier.into_iter().for_each(|span| self.barrier(span, control));
        summary.result
    }

    fn barrier(&mut self, span: Span, control: Control) {
        self.summary.barrier.get_or_insert(span);
        match (control.level, control.cause) {
            (Level::Unproven, Some(branch)) => _ = self.analysis.unproven.insert(branch),
            (Level::Varying, Some(branch)) => _ = self.analysis.fault.get_or_insert((span, branch)),
            _ => {}
        }
    }
}

/// The word of group memory through which a branch's condition goes, and the function that reads it.
struct Broadcast {
    word: GlobalId,
    load: FunctionId,
}

impl Broadcast {
    fn new(module: &mut Module, context: &Context) -> Self {
        let word = module.defs.add_global("decision".into(), Space::Workgroup, TypeId::U32, Span::NONE);
        let mut load = Function::new("workgroupUniformLoad".into(), TypeId::U32, Span::NONE);
        load.add_param(module.defs.globals[word].pointer, None, Vec::new(), Span::NONE);
        load.decorations.push(Decoration::Spelling(context.target.language, UNIFORM_LOAD.into()));
        Broadcast { word, load: module.functions.push(load) }
    }

    fn decide(&self, module: &mut Module, branches: &BTreeSet<Branch>) {
        for id in branches.iter().map(|&(function, _)| function).collect::<BTreeSet<_>>() {
            module.functions[id].rewrite(&mut module.defs, |builder, inst| {
                if branches.contains(&(id, inst)) {
                    builder.function.insts[inst].args[0] = self.share(builder, builder.function.insts[inst].args[0]);
                }
                Rewrite::Keep
            });
        }
    }

    fn share(&self, builder: &mut Builder, selector: Value) -> Value {
        let scalar = builder.defs.types.scalar_of(builder.type_of(selector)).unwrap_or(Scalar::Bool);
        let (bits, zero) = (builder.convert(selector, Scalar::U32), index(builder, 0));
        let thread = builder.value(Op::SystemValue(Builtin::LocalInvocationIndex), &[], TypeId::U32);
        let is_first = builder.compare(Compare::Equal, thread, zero);
        let (outer, then, otherwise) = (builder.region, builder.function.add_region(), builder.function.add_region());
        let branch = builder.effect(Op::If { then, otherwise }, &[is_first]);
        builder.region = then;
        builder.store(Value::Global(self.word), bits);
        for arm in [then, otherwise] {
            builder.region = arm;
            builder.exit(ExitKind::Leave(branch), &[]);
        }
        builder.region = outer;
        let shared = builder.value(Op::Call(self.load), &[Value::Global(self.word)], TypeId::U32);
        builder.convert(shared, scalar)
    }
}
