//! Rewrites each entry point, and what it calls, as the work of one thread on scalars alone.
//!
//! Every value becomes its leaves: `bool`, `u32`, `u64`, `f32` or `f64`. Integers are carried unsigned, so that they
//! wrap; narrow ones are kept extended and halves kept rounded. A resource is the words that its host gave. Pointers
//! become addresses with bounds, and whatever a function needs of its surroundings becomes a parameter.

mod arithmetic;
mod calls;
mod control;
mod derivatives;
mod entry;
mod foreign;
mod maths;
mod memory;
mod places;
mod printf;
mod rays;
mod resources;
mod textures;
mod values;
mod waves;

use std::mem::take;

use rustc_hash::FxHashMap;

pub use foreign::{Foreign, ForeignValue};
pub use rays::{ATTRIBUTE_BYTES, QUERY_BYTES};

use super::interface::{self, Block};
use super::routines::Program;
use super::tiles;
use super::width::{self, Spread};
use super::writer::Writer;
use crate::ir::{
    Arena, ConstantId, Decoration, Definitions, EntryPoint, Function, FunctionId, GlobalId, Initializer, Inst, InstId,
    LocalId, Module, Named, Number, Op, Scalar, Space, Stage, StageOp, StructId, Type, TypeId, Value, find_decoration,
};
use crate::passes::Context;
use crate::source::{Diagnostics, Span};
use crate::target::Target;
use derivatives::Quads;
use values::{Flat, Leaves, Measures};

/// Vulkan's devices allow 1,024; this only keeps the arithmetic on thread indices in range.
const MAX_THREADS: u64 = 1 << 16;

/// What a function may need from its caller, beside its own arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Globals,
    /// The entry point's uniform parameters, or the shader record.
    Uniforms,
    Shared,
    Frame,
    /// The runtime's state of a ray-tracing shader.
    Invocation,
    Group(usize),
    GroupCount(usize),
    /// Its number in its group, or along a row of groups.
    Wave,
    /// Where waves run along rows: which of a group's rows, and how many threads there are from the first group on.
    Row,
    Columns,
}

impl Input {
    pub fn name(self) -> &'static str {
        match self {
            Input::Globals => "globals",
            Input::Uniforms => "uniforms",
            Input::Shared => "shared",
            Input::Frame => "frame",
            Input::Invocation => "invocation",
            Input::Group(axis) => ["group_x", "group_y", "group_z"][axis],
            Input::GroupCount(axis) => ["groups_x", "groups_y", "groups_z"][axis],
            Input::Wave => "wave",
            Input::Row => "row",
            Input::Columns => "columns",
        }
    }

    fn scalar(self) -> Scalar {
        match self {
            Input::Globals | Input::Uniforms | Input::Shared | Input::Frame | Input::Invocation => Scalar::U64,
            Input::Group(_) | Input::GroupCount(_) | Input::Wave | Input::Row | Input::Columns => Scalar::U32,
        }
    }
}

/// An entry point as the work of one thread.
#[derive(Default)]
pub struct Thread {
    /// Callees first, so the entry point is last.
    pub functions: Vec<FunctionId>,
    pub inputs: Vec<Input>,
    /// As the shader sees it.
    pub wave_size: u32,
    pub spread: Spread,
    pub group_size: [u32; 3],
    pub frame_size: u32,
    pub shared_size: u32,
    pub record_size: u32,
    /// Whether it has barriers, wave operations or shared memory.
    pub cooperates: bool,
}

#[derive(Default)]
pub struct Scalars {
    /// Its functions are lent to the module.
    pub program: Program,
    pub threads: Vec<Thread>,
    pub foreign: Vec<Foreign>,
}

/// `is_precise` keeps every multiplication apart from the additions that follow it.
pub fn run(module: &mut Module, is_precise: bool, context: &mut Context) -> Scalars {
    let target = context.target;
    let globals = interface::global_block(&mut module.defs, target);
    let mut scalars = Scalars::default();
    let mut entries = take(&mut module.entry_points);
    let (mut measures, mut tables) = Default::default();
    for entry in &mut entries {
        let Some(mut thread) = new_thread(module, entry, context) else { continue };
        let uniforms = interface::entry_block(module, entry, target);
        let order = module.functions_reached_from([entry.function]);
        let quads = derivatives::quads(module, entry, &order, &thread);
        if quads.is_none() {
            thread.spread = width::spread(module, entry, &order, thread.group_size, target);
        }
        let mut shader = ShaderState {
            target,
            diagnostics: context.diagnostics,
            functions: &module.functions,
            stage: entry.stage,
            globals: &globals,
            is_precise,
            quads,
            thread,
            uniforms,
            measures: &mut measures,
            tables: &mut tables,
            foreign: &mut scalars.foreign,
            variables: FxHashMap::default(),
            callees: FxHashMap::default(),
            host_offsets: FxHashMap::default(),
        };
        shader.scalarize_all(&mut module.defs, &mut scalars.program, entry.function, &order);
        if !shader.diagnostics.has_errors() && tiles::are_faster(&module.defs, &scalars.program, &shader.thread) {
            shader.start_again(&mut scalars.program, Spread::Tile);
            shader.scalarize_all(&mut module.defs, &mut scalars.program, entry.function, &order);
        }
        let main = &shader.callees[&entry.function];
        (entry.function, shader.thread.inputs) = (main.id, main.inputs.clone());
        scalars.threads.push(shader.thread);
    }
    module.entry_points = entries;
    module.functions = take(&mut scalars.program.functions);
    for (_, global) in module.defs.globals.iter_mut().filter(|(_, global)| global.space == Space::Specialization) {
        global.initializer.take_if(|initializer| matches!(initializer, Initializer::Computed(_)));
    }
    scalars
}

fn new_thread(module: &Module, entry: &EntryPoint, context: &mut Context) -> Option<Thread> {
    let function = &module.functions[entry.function];
    let group_size = interface::group_size(module, entry);
    let threads = group_size.iter().fold(1, |total: u64, &count| total.saturating_mul(count.into()));
    let lanes = if entry.stage == Stage::Compute { context.target.cpu_wave_size() } else { 1 };
    let wave_size = find_decoration!(function.decorations, Decoration::WaveSize(size) => *size);
    let fault = if entry.stage != Stage::Compute && !entry.stage.is_ray_tracing() {
        format!("the CPU runs compute and ray-tracing shaders, and `{}` is a {} shader", entry.name, entry.stage.name())
    } else if !(1..=MAX_THREADS).contains(&threads) {
        format!("a group on the CPU has from 1 to {MAX_THREADS} threads")
    } else if let Some(size) = wave_size.filter(|&size| size != lanes) {
        format!("`{}` needs waves of {size} threads, but `-cpu-lanes` (1, 4, 8 or 16) is {lanes}", entry.name)
    } else {
        return Some(Thread { wave_size: lanes, group_size, ..Thread::default() });
    };
    context.diagnostics.error(function.span, fault);
    None
}

/// A function that has been scalarised.
struct Callee {
    id: FunctionId,
    /// They follow the leaves of its own parameters.
    inputs: Vec<Input>,
    /// Where in the frame it leaves its result.
    result: u32,
    may_end_invocation: bool,
}

/// What the functions of one entry point share.
struct ShaderState<'a> {
    target: &'a Target,
    diagnostics: &'a mut Diagnostics,
    functions: &'a Arena<FunctionId, Function>,
    stage: Stage,
    globals: &'a Block<GlobalId>,
    uniforms: Block<usize>,
    is_precise: bool,
    /// `None` where there are no derivatives.
    quads: Option<Quads>,
    thread: Thread,
    measures: &'a mut Measures,
    tables: &'a mut FxHashMap<ConstantId, GlobalId>,
    foreign: &'a mut Vec<Foreign>,
    /// The offsets of statics in the frame, and of groupshared variables in shared memory.
    variables: FxHashMap<GlobalId, u32>,
    callees: FxHashMap<FunctionId, Callee>,
    host_offsets: FxHashMap<(StructId, crate::layout::bytes::Rules), Vec<u32>>,
}

impl ShaderState<'_> {
    fn scalarize_all(
        &mut self,
        defs: &mut Definitions,
        program: &mut Program,
        entry: FunctionId,
        order: &[FunctionId],
    ) {
        for &id in order.iter().filter(|&&id| self.functions[id].has_body()) {
            self.scalarize(defs, program, id, (id == entry).then_some(order));
        }
    }

    /// Only the scalar program shows which spread is best, and it is written for one.
    fn start_again(&mut self, program: &mut Program, spread: Spread) {
        for &id in &self.thread.functions {
            program.functions[id] = Function::new("unused".into(), TypeId::VOID, Span::NONE);
        }
        let Thread { wave_size, group_size, .. } = self.thread;
        self.thread = Thread { wave_size, group_size, spread, ..Thread::default() };
        self.variables.clear();
    }

    /// An entry point comes with all the functions that it reaches.
    fn scalarize(
        &mut self,
        defs: &mut Definitions,
        program: &mut Program,
        id: FunctionId,
        reached: Option<&[FunctionId]>,
    ) {
        let source = &self.functions[id];
        let mut function = Function::new(source.name.clone(), TypeId::VOID, source.span);
        function.decorations.extend(source.decorations.iter().filter(|it| **it == Decoration::NoInline).cloned());
        let mut scalarizer = Scalarizer {
            shader: self,
            source,
            out: Writer::new(defs, &mut function, program),
            values: source.locals.table(Flat::Leaves(Leaves::new())),
            constructs: source.insts.table(None),
            inputs: Vec::new(),
            result: 0,
            may_end_invocation: false,
        };
        scalarizer.result = scalarizer.allocate(source.result);
        match reached {
            Some(reached) => scalarizer.start_entry(reached),
            None => scalarizer.take_parameters(),
        }
        scalarizer.region(source.body);
        let Scalarizer { inputs, result, may_end_invocation, .. } = scalarizer;
        let inputs = inputs.into_iter().map(|(input, _)| input).collect();
        let scalar = program.functions.push(function);
        self.thread.functions.push(scalar);
        self.callees.insert(id, Callee { id: scalar, inputs, result, may_end_invocation });
    }
}

struct Scalarizer<'a, 's> {
    shader: &'a mut ShaderState<'s>,
    source: &'a Function,
    out: Writer<'a>,
    values: Arena<LocalId, Flat>,
    constructs: Arena<InstId, Option<InstId>>,
    inputs: Vec<(Input, Value)>,
    result: u32,
    may_end_invocation: bool,
}

impl Scalarizer<'_, '_> {
    fn input(&mut self, input: Input) -> Value {
        if input == Input::Uniforms && self.shader.stage.is_ray_tracing() {
            return self.record_address();
        }
        if let Some(&(_, value)) = self.inputs.iter().find(|(known, _)| *known == input) {
            return value;
        }
        let ty = TypeId::scalar(input.scalar());
        let value = self.out.function.add_param(ty, Some(input.name().into()), Vec::new(), Span::NONE);
        self.inputs.push((input, value));
        value
    }

    fn type_of(&self, value: Value) -> TypeId {
        self.out.defs.type_of(self.source, value)
    }

    fn kind(&self, ty: TypeId) -> Type {
        self.out.defs.types[ty]
    }

    fn error(&mut self, message: impl Into<String>) {
        self.shader.diagnostics.error(self.out.span.or(self.source.span), message);
    }

    /// Reports that the CPU lacks `what`, and gives a value to go on with.
    fn unsupported(&mut self, what: &str, ty: TypeId) -> Flat {
        self.error(format!("{what} is not supported on the CPU"));
        let zero = self.out.defs.zero(ty);
        self.flat(zero)
    }

    fn instruction(&mut self, id: InstId) {
        let inst = &self.source.insts[id];
        self.out.span = inst.span;
        if inst.op.has_regions() {
            return self.construct(id);
        }
        let ty = self.source.result_type(inst);
        let flat = self.operation(inst, ty);
        if let Some(&result) = inst.results.first() {
            self.define(result, flat);
        }
    }

    fn operation(&mut self, inst: &Inst, ty: TypeId) -> Flat {
        let args = &inst.args[..];
        match inst.op {
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Convert => self.componentwise(inst, ty).into(),
            Op::Select => self.select(args, ty),
            Op::Bitcast => self.bitcast(args[0], ty),
            Op::Math(op) => self.math(op, args).into(),
            Op::Construct => self.construct_value(args, ty),
            Op::Splat => Leaves::from_elem(self.leaf(args[0]), self.leaf_count(ty)).into(),
            Op::Extract(index) => self.extract(args[0], index),
            Op::ExtractDynamic => self.extract_dynamic(args[0], args[1], ty),
            Op::Insert(index) => self.insert(args[0], index, args[1]),
            Op::Swizzle(swizzle) => {
                let whole = self.leaves(args[0]);
                Flat::Leaves(swizzle.components().iter().map(|&component| whole[usize::from(component)]).collect())
            }
            Op::NonUniform => self.flat(args[0]),
            Op::Variable => self.temporary(self.pointee(ty)).into(),
            Op::Load | Op::Store | Op::StoreSwizzle(_) | Op::FieldPointer(_) | Op::ElementPointer => {
                self.through_pointer(inst, ty)
            }
            Op::OffsetPointer => self.offset_pointer(args[0], args[1]).into(),
            Op::Buffer(op) => self.buffer(op, args, ty),
            Op::Atomic(op) => self.atomic(op, args),
            Op::Texture(op) => self.texture(op, args, ty),
            Op::Barrier(barrier) => self.barrier(barrier),
            Op::Wave(op) => self.wave(op, args).into(),
            Op::Ray(op) => self.ray(op, args, ty),
            Op::SystemValue(builtin) => self.system_value(builtin, ty),
            Op::Printf => self.printf(args),
            Op::Call(callee) => self.call(callee, args, ty),
            Op::Stage(StageOp::IsResident) => self.out.defs.number(Number::from_bool(true)).into(),
            Op::Derivative(op) => self.derivative(op, args[0]).into(),
            ref op => self.unsupported(&format!("the operation `{op}`"), ty),
        }
    }
}
