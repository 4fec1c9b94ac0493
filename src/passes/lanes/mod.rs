//! Turns shaders into lane programs for the CPU, in which one call runs a whole wave of threads.
//!
//! - `scalarize` leaves one thread's work as scalars, and its memory as checked addresses.
//! - `shapes` finds which of those values differ between lanes, and which branches do.
//! - `widen` puts the former in vectors and turns the latter into masks, leaving only uniform control flow.
//! - `resume` cuts an entry point at its barriers, so that a group's waves can take turns.
//!
//! A lane program has no global state. Variables that stay in memory, statics among them, lie in a frame that the
//! caller provides, each with the values of all lanes side by side.

pub mod interface;
mod prepare;
mod resume;
mod routines;
mod scalarize;
mod shapes;
mod widen;
mod writer;

use std::mem::take;

pub use scalarize::{ATTRIBUTE_BYTES, Foreign, ForeignValue, Input, QUERY_BYTES};

use super::{CLEAN_UP, Context, PROMOTE, Pass, TIDY, printable, run};
use crate::ir::{EntryPoint, FunctionId, Module, Stage, Text};
use routines::Program;

/// The most bytes that a group's frames, or its shared memory, may take.
const MAX_BYTES: u64 = 1 << 30;

/// These two serve CUDA too, which also has resources in memory and C++'s rules for reading it.
pub const PREPARE: Pass = Pass { name: "prepare-lanes", run: prepare::run };
pub const FENCE_COHERENT_READS: Pass = Pass { name: "fence-coherent-reads", run: prepare::fence_coherent_reads };

/// A lane program, and what its caller must give it.
pub struct Kernel {
    pub function: FunctionId,
    pub lanes: u32,
    /// For one wave.
    pub frame_size: u64,
    /// Whether it takes a resume point last, and gives the next.
    pub is_resumable: bool,
}

pub struct Shader {
    pub name: Text,
    pub stage: Stage,
    pub group_size: [u32; 3],
    /// The leading parameters of each kernel.
    pub inputs: Vec<Input>,
    /// How much of its shader record it reads.
    pub record_size: u32,
    pub shared_size: u32,
    pub wave: Kernel,
    /// The same program one lane wide, where threads do not cooperate.
    pub thread: Option<Kernel>,
}

pub struct Shaders {
    pub shaders: Vec<Shader>,
    pub foreign: Vec<Foreign>,
}

/// Replaces the module's functions by lane programs that are ready to print.
pub fn build(module: &mut Module, context: &mut Context) -> Option<Shaders> {
    // `precise` marks variables, which clean-up removes, so one anywhere counts for the whole program.
    let is_precise = context.target.is_precise || module.mentions_precise();
    run(&[PREPARE, CLEAN_UP, FENCE_COHERENT_READS], module, context).then_some(())?;

    let mut scalars = scalarize::Scalars::default();
    context
        .step("scalarize", module, |module, context| scalars = scalarize::run(module, is_precise, context))
        .then_some(())?;
    run(&[TIDY], module, context).then_some(())?;

    let mut program = Program::default();
    let mut shaders = Vec::new();
    context.step("widen", module, |module, _| {
        scalars.program.functions = take(&mut module.functions);
        for (entry, thread) in take(&mut module.entry_points).into_iter().zip(take(&mut scalars.threads)) {
            shaders.push(widen_entry(module, entry, thread, &scalars.program, &mut program));
        }
        module.functions = take(&mut program.functions);
    });
    run(&[PROMOTE, TIDY, printable::ALL_RESULTS_TO_VARIABLES], module, context).then_some(())?;

    let is_built = context.step("resume", module, |module, context| {
        program.functions = take(&mut module.functions);
        for shader in &mut shaders {
            resume::run(&mut module.defs, &mut program, shader);
            if shader.frames_size().max(shader.shared_size.into()) > MAX_BYTES {
                let span = program.functions[shader.wave.function].span;
                context.diagnostics.error(span, format!("the variables of `{}` take more than 1 GiB", shader.name));
            }
        }
        module.functions = take(&mut program.functions);
    });
    is_built.then_some(Shaders { shaders, foreign: scalars.foreign })
}

impl Shader {
    pub fn waves(&self) -> u32 {
        self.group_size.iter().product::<u32>().div_ceil(self.wave.lanes)
    }

    /// Waves that run one after another share a frame.
    pub fn frames_size(&self) -> u64 {
        self.wave.frame_size * u64::from(if self.wave.is_resumable { self.waves() } else { 1 })
    }
}

fn widen_entry(
    module: &mut Module,
    entry: EntryPoint,
    thread: scalarize::Thread,
    scalars: &Program,
    program: &mut Program,
) -> Shader {
    let mut widened = |lanes: u32, suffix: &str| {
        let function = widen::run(&mut module.defs, scalars, &thread.functions, lanes, program);
        program.functions[function].name = format!("{}_{suffix}", entry.name).into();
        module.entry_points.push(EntryPoint { function, stage: Stage::Compute, ..entry.clone() });
        Kernel { function, lanes, frame_size: u64::from(thread.frame_size) * u64::from(lanes), is_resumable: false }
    };
    let is_alone = entry.stage == Stage::Compute && !thread.cooperates;
    let lanes = if is_alone && thread.group_size == [1; 3] { 1 } else { thread.lanes };
    let wave = widened(lanes, "wave");
    let single = is_alone.then(|| if lanes == 1 { Kernel { ..wave } } else { widened(1, "thread") });
    let scalarize::Thread { group_size, inputs, record_size, shared_size, .. } = thread;
    Shader { name: entry.name, stage: entry.stage, group_size, inputs, record_size, shared_size, wave, thread: single }
}
