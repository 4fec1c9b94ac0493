//! What the project's own tests need of the IR. It is no part of the library's interface.

mod bytes;
mod interpreter;

use crate::ir::{self, Module};
use crate::passes::{self, Context, Pass, run};
use crate::source::{Diagnostic, Diagnostics, Severity};
use crate::target::{Language, Target};

const PASSES: &[Pass] = &[
    passes::PACK_VARIANTS,
    passes::CLEAN_UP,
    passes::CLEAN_UP_READABLY,
    passes::TIDY,
    passes::TIDY_READABLY,
    passes::INLINE,
    passes::PROMOTE,
    passes::FOLD,
    passes::REMOVE_DEAD_CODE,
    passes::FLATTEN_EXITS_FOR_SPIRV,
    passes::FLATTEN_EXITS_FOR_C,
    passes::SPLIT_MATRIX_OPERATIONS,
    passes::SPLIT_MATRIX_OPERATIONS_BUT_SUMS,
    passes::REPLACE_ODD_MATRICES,
    passes::REPLACE_ODD_MATRICES_AND_ORDERS,
    passes::EXPAND_BYTE_ACCESS,
    passes::REMOVE_EMPTY_TYPES,
    passes::MASK_SHIFTS,
    passes::AVOID_DRIVER_FAULTS,
    passes::HIDE_STRAY_INDICES,
    passes::HOIST_CONSTANT_TABLES,
    passes::SPILL_INDEXED_ARRAYS,
];

/// Where IR text starts among the spans.
const START: u32 = 1;

fn describe(text: &str, diagnostic: &Diagnostic) -> String {
    let before = text.get(..diagnostic.span.start.saturating_sub(START) as usize).unwrap_or(text);
    let severity = if diagnostic.severity == Severity::Error { "error" } else { "warning" };
    format!("// line {}: {severity}: {}\n", before.matches('\n').count() + 1, diagnostic.message)
}

/// A module read from IR text.
#[derive(Clone)]
pub struct Program {
    text: String,
    module: Module,
}

impl Program {
    /// Reads and verifies IR text, or describes its first fault.
    pub fn parse(text: &str) -> Result<Program, String> {
        let module = ir::parse(text, START).map_err(|error| describe(text, &error))?;
        Ok(Program { text: text.into(), module })
    }

    /// Runs the passes of these names at an `-O` level, and gives their warnings or their errors.
    pub fn run_passes(&mut self, names: &[&str], optimization: u8) -> Result<String, String> {
        let find =
            |name: &&str| PASSES.iter().find(|pass| pass.name == *name).copied().ok_or(format!("no pass `{name}`"));
        let passes = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let (target, mut diagnostics) =
            (Target { optimization, ..Target::new(Language::Spirv) }, Diagnostics::default());
        let succeeded = run(&passes, &mut self.module, &mut Context::new(&target, &mut diagnostics));
        let report = diagnostics.into_vec().iter().map(|diagnostic| describe(&self.text, diagnostic)).collect();
        if succeeded { Ok(report) } else { Err(report) }
    }

    /// The module as IR text.
    pub fn print(&self) -> String {
        ir::print(&self.module)
    }

    /// Runs one group of the first entry point, whose parameters are `buffers`, by name. Their bytes are laid out as
    /// on Vulkan.
    pub fn interpret(&mut self, wave_size: usize, buffers: &mut [(&str, Vec<u8>)]) -> Result<(), String> {
        interpreter::interpret(&mut self.module, &Target::new(Language::Spirv), wave_size, buffers)
    }

    /// The same with Direct3D's layout.
    pub fn interpret_as_hlsl(&mut self, wave_size: usize, buffers: &mut [(&str, Vec<u8>)]) -> Result<(), String> {
        interpreter::interpret(&mut self.module, &Target::new(Language::Hlsl), wave_size, buffers)
    }
}
