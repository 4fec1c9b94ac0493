//! SPIR-V for Vulkan. rspirv supplies the vocabulary and the grammar; the words are written straight into the module's
//! sections, since its builder scans a table for each instruction and type.

mod arithmetic;
mod coherence;
mod constants;
mod control;
mod debug;
mod entry;
mod globals;
mod heaps;
mod images;
mod instructions;
mod limits;
mod listing;
mod math;
mod memory;
mod messages;
mod profile;
mod rays;
mod shared_functions;
mod spelling;
mod stages;
mod textures;
mod types;
mod waves;
mod writer;

use rspirv::spirv::{ImageFormat, Op as Spv, Word};
use rustc_hash::FxHashMap;

use super::Job;
use crate::ir::{ConstantId, GlobalId, Module};
use crate::passes::{self, Pass, interface};
use crate::source::{Diagnostics, Sources, Span};
use crate::target::Target;
pub use listing::{listing, parse};

const PASSES: &[Pass] = &[
    passes::DESCRIBE, // First: it needs the variables as the user wrote them.
    limits::REFUSE_ODD_VARYINGS,
    limits::INLINE_WIDE_FUNCTIONS,
    interface::hit_objects::INLINE_MAKERS,
    passes::precise::ANCHOR,
    passes::CLEAN_UP,
    interface::INLINE_ALIASED_CALLS,
    passes::EXPAND_BYTE_ACCESS,
    interface::RESOURCES,
    passes::REPLACE_ODD_MATRICES, // Buffers are laid out by the declared types, and varyings by the replaced ones.
    interface::VARYINGS,
    passes::REMOVE_EMPTY_TYPES, // A struct that held only resources is empty now.
    passes::SPLIT_MATRIX_OPERATIONS,
    passes::MASK_SHIFTS,
    interface::hit_objects::NUMBER,
    passes::TIDY,
    interface::CHECK_MEMORY_USE,
    passes::AVOID_DRIVER_FAULTS,
    passes::HOIST_CONSTANT_TABLES,
    limits::CHUNK_LONG_TABLES,
    passes::SPILL_INDEXED_ARRAYS,
    passes::HIDE_STRAY_INDICES,
    passes::FLATTEN_EXITS_FOR_SPIRV,
    passes::precise::MARK, // Last: a pass that rebuilds an instruction drops its decorations.
];

/// The words of a module as lowering left it, or `None` after reporting why there are none.
pub fn emit(mut module: Module, job: &mut Job) -> Option<Vec<u32>> {
    let sections = passes::run(PASSES, &mut module, &mut job.passes).then(|| write(&module, job)).flatten();
    job.passes.diagnostics.map_spans(|span| module.defs.debug.source_span(span));
    // Joining the sections copies them, and can use this memory.
    drop(module);
    sections?.finish().or_else(|| {
        job.passes.diagnostics.error(Span::NONE, "an array, struct or string is too long for one SPIR-V instruction");
        None
    })
}

fn write(module: &Module, job: &mut Job) -> Option<writer::Writer> {
    let target = job.passes.target;
    let mut emitter = Emitter {
        module,
        target,
        sources: job.sources,
        diagnostics: job.passes.diagnostics,
        span: Span::NONE,
        last_error: None,
        is_precise: false,
        shares_pointees: module.shares_pointees(),
        needs_helpers: interface::leaves_work_for_helpers(module),
        out: writer::Writer::new(profile::minor_version(module, target)),
        types: types::Cache::new(module),
        constants: FxHashMap::default(),
        debug: debug::State::default(),
        variables: FxHashMap::default(),
        specialized: FxHashMap::default(),
        formats: FxHashMap::default(),
        initial_addresses: Vec::new(),
        shared_functions: shared_functions::SharedFunctions::new(module),
        entry: entry::State::new(module, module.entry_points.first()?),
        body: control::Body::new(&module.functions[module.entry_points[0].function]),
    };
    if target.has_capability("SPV_KHR_vulkan_memory_model") {
        emitter.out.use_vulkan_memory_model();
    }
    emitter.adopt_inline_memory_model();
    emitter.find_initial_addresses();
    module.entry_points.iter().for_each(|entry| emitter.entry_point(entry));
    emitter.describe_globals();
    emitter.check_profile();
    if target.obfuscates {
        emitter.out.forget_names();
    }
    (!emitter.diagnostics.has_errors()).then_some(emitter.out)
}

/// Types, constants and globals are declared at their first use, so the module holds only what its code needs.
struct Emitter<'m> {
    module: &'m Module,
    target: &'m Target,
    sources: &'m Sources<'m>,
    diagnostics: &'m mut Diagnostics,
    /// Of what is being written.
    span: Span,
    last_error: Option<Span>,
    /// Whether the instruction being written may not be contracted.
    is_precise: bool,
    /// Whether all that pointers reach is coherent and volatile.
    shares_pointees: bool,
    /// Whether a lane that has discarded must go on for its neighbours' sake.
    needs_helpers: bool,
    out: writer::Writer,
    types: types::Cache,
    constants: FxHashMap<ConstantId, Word>,
    debug: debug::State,
    variables: FxHashMap<GlobalId, globals::Views>,
    specialized: FxHashMap<GlobalId, Word>,
    formats: FxHashMap<GlobalId, ImageFormat>,
    /// What each entry point stores first.
    initial_addresses: Vec<(GlobalId, ConstantId)>,
    shared_functions: shared_functions::SharedFunctions,
    entry: entry::State<'m>,
    body: control::Body<'m>,
}

impl Emitter<'_> {
    /// Gives an id to go on with; the module is then thrown away.
    fn error(&mut self, message: impl Into<String>) -> Word {
        if self.last_error.replace(self.span) != Some(self.span) {
            self.diagnostics.error(self.span, message);
        }
        self.out.id()
    }

    fn unsupported(&mut self, what: impl std::fmt::Display) -> Word {
        self.error(format!("{what} is not supported on SPIR-V"))
    }

    /// Appends an instruction with a result to the current block.
    fn value(&mut self, op: Spv, ty: Word, operands: &[Word]) -> Word {
        if self.body.is_specialization {
            return self.specialized_value(op, ty, operands);
        }
        let id = self.out.id();
        self.body.code.push(op, &[ty, id], operands);
        id
    }

    /// Appends an instruction without a result to the current block.
    fn effect(&mut self, op: Spv, operands: &[Word]) {
        self.body.code.push(op, &[], operands);
    }
}
