//! Turns shaders into lane programs for the CPU, in which one call runs a whole wave of threads.
//!
//! - `scalarize` leaves one thread's work as scalars, and its memory as checked addresses.
//! - `width` and `tiles` choose which threads share a wave, and `ranges` finds the bounds checks that cannot fail.
//! - `shapes` finds which of those values differ between lanes, and which branches do.
//! - `widen` puts the former in vectors and turns the latter into masks, leaving only uniform control flow.
//! - `resume` cuts an entry point at its barriers, so that a group's waves can take turns.
//!
//! A lane program has no global state. Variables that stay in memory, statics among them, lie in a frame that the
//! caller provides, each with the values of all lanes side by side.

mod combining;
mod handles;
pub mod interface;
mod prepare;
mod ranges;
mod resume;
mod routines;
mod scalarize;
mod shapes;
mod tiles;
mod widen;
mod width;
mod writer;

use std::mem::take;

pub use scalarize::{ATTRIBUTE_BYTES, Foreign, ForeignValue, Input, QUERY_BYTES};
pub use width::{Spread, Width};

use super::{CLEAN_UP, Context, PROMOTE, Pass, TIDY, printable, run};
use crate::ir::{EntryPoint, FunctionId, Module, Stage, Text};
use routines::Program;

/// The most bytes that a group's frames, or its shared memory, may take.
const MAX_BYTES: u64 = 1 << 30;

/// These two serve CUDA too, which also has resources in memory and C++'s rules for reading it.
pub const PREPARE: Pass = Pass { name: "prepare-lanes", run: prepare::run };
pub const FENCE_COHERENT_READS: Pass = Pass { name: "fence-coherent-reads", run: prepare::fence_coherent_reads };

/// The bytes of a wave's frame, in which what lanes share comes last.
#[derive(Clone, Copy)]
pub struct FrameSize {
    pub each_lane: u64,
    pub uniform: u64,
}

/// A lane program, and what its caller must give it.
pub struct Kernel {
    pub function: FunctionId,
    pub width: Width,
    pub frame_size: FrameSize,
    /// Whether it takes a resume point last, and gives the next.
    pub is_resumable: bool,
}

pub struct Shader {
    pub name: Text,
    pub stage: Stage,
    pub group_size: [u32; 3],
    pub spread: Spread,
    /// Whether threads along x reach memory that lies far apart, as in a transpose.
    pub walks_columns: bool,
    /// The leading parameters of each kernel.
    pub inputs: Vec<Input>,
    /// The offsets of the words in the global parameters that `wave` takes after its inputs.
    pub handles: Vec<u64>,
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
            let mut shader = widen_entry(module, entry, thread, &scalars.program, &mut program);
            handles::hoist(&module.defs, &mut program, &mut shader);
            shaders.push(shader);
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
    /// Waves that run one after another share a frame.
    fn frames_size(&self) -> u64 {
        let Kernel { width: Width { lanes, .. }, frame_size, is_resumable, .. } = self.wave;
        let waves = if is_resumable { self.group_size.iter().product::<u32>().div_ceil(lanes) } else { 1 };
        (frame_size.each_lane * u64::from(lanes) + frame_size.uniform) * u64::from(waves)
    }
}

fn widen_entry(
    module: &mut Module,
    entry: EntryPoint,
    thread: scalarize::Thread,
    scalars: &Program,
    program: &mut Program,
) -> Shader {
    let walks_columns = width::walks_columns(&module.defs, scalars, &thread);
    let width = width::choose(&module.defs, scalars, &thread, entry.stage, walks_columns);
    let mut widened = |width: Width, suffix: &str| {
        let function = widen::run(&mut module.defs, scalars, &thread, width.lanes, program);
        program.functions[function].name = format!("{}_{suffix}", entry.name).into();
        module.entry_points.push(EntryPoint { function, stage: Stage::Compute, ..entry.clone() });
        let frame_size = FrameSize { each_lane: thread.frame_size.into(), uniform: 0 };
        Kernel { function, width, frame_size, is_resumable: false }
    };
    let wave = widened(width, "wave");
    let is_alone = entry.stage == Stage::Compute && !thread.cooperates;
    let single =
        is_alone.then(|| if wave.width == Width::ONE { Kernel { ..wave } } else { widened(Width::ONE, "thread") });
    let scalarize::Thread { group_size, spread, inputs, record_size, shared_size, .. } = thread;
    let (name, stage) = (entry.name, entry.stage);
    let (handles, thread) = (Vec::new(), single);
    Shader { name, stage, group_size, spread, walks_columns, inputs, handles, record_size, shared_size, wave, thread }
}
