//! Runs a compute shader with no host code, on Vulkan, CUDA or the CPU, or draws with a fragment shader on Vulkan.
//!
//! The user's [`Values`] are laid out as the kernel's target expects, a device runs it, and what it could write
//! comes back as a [`Report`].

mod arguments;
mod cpu;
mod cuda;
mod data;
mod device_limits;
mod drawing;
mod gpu;
mod report;
mod specialized;
mod texture;
mod values;

pub use argot_vulkan::Result;
pub use drawing::{PICTURE, VERTICES};
pub use report::{Difference, Report};
pub use values::{Values, extent};

use indexmap::IndexSet;

use crate::ir::{Definitions, EntryPoint, GlobalId, Module, Named, Stage};
use crate::layout::{self, Layout, Scope};
use crate::reflect::build::used_globals;
use crate::source::Diagnostics;
use crate::target::{Language, Target};
use drawing::Drawing;
use specialized::Sizes;

/// A compiled compute shader, or the shaders of a draw.
#[derive(Clone, Copy)]
struct Kernel<'a> {
    /// SPIR-V, C++ or CUDA.
    code: &'a [u8],
    entry: &'a str,
    group_size: [u32; 3],
    target: &'a Target,
    defs: &'a Definitions,
    layout: &'a Layout,
    sizes: Sizes<'a>,
    used: &'a IndexSet<GlobalId>,
    drawing: Option<&'a Drawing>,
}

impl<'a> Kernel<'a> {
    fn scopes(self) -> impl Iterator<Item = &'a Scope> {
        std::iter::once(&self.layout.globals).chain(&self.layout.entry_points)
    }

    fn uses(&self, global: GlobalId) -> bool {
        self.used.contains(&global)
    }
}

pub fn has_vulkan() -> bool {
    argot_vulkan::Gpu::open().is_ok()
}

/// `code` is what `module`, fresh from lowering, compiled to. Without `groups`, enough are run to cover the largest
/// resource that was given a size.
pub fn execute<'a>(
    module: &'a Module,
    target: &Target,
    code: &[u8],
    values: &Values,
    groups: Option<[u32; 3]>,
) -> Result<Report<'a>> {
    let drawing = Drawing::of(module, target, values)?;
    let (drawing, defs) = (drawing.as_ref(), &module.defs);
    let entry = match drawing {
        None => compute_entry(module)?,
        Some(_) if groups.is_some() => return Err("a draw has no groups; `--size` sizes its picture".into()),
        Some(_) if target.language.has_resources_in_memory() => return Err("only Vulkan can draw".into()),
        Some(_) => &module.entry_points[0],
    };
    if target.language.has_resources_in_memory() {
        specialized::require_default_sizes(module, entry, values)?;
    }
    let (sizes, used) = (Sizes { module, values }, &used_globals(module).into_iter().flatten().collect());
    let size = if drawing.is_some() { [1; 3] } else { sizes.group_size(entry)? };
    // Compiling has already reported whatever layout has to say.
    let layout = &layout::assign(module, target, &mut Diagnostics::default());
    let kernel = Kernel { code, entry: &entry.name, group_size: size, target, defs, layout, sizes, used, drawing };

    let threads = match groups {
        Some(groups) => std::array::from_fn(|axis| groups[axis].saturating_mul(size[axis])),
        None if let Some(drawing) = drawing => drawing.size,
        None => arguments::stated_extent(kernel, values)?.unwrap_or(size),
    };
    let groups = groups.unwrap_or(std::array::from_fn(|axis| threads[axis].div_ceil(size[axis])));
    let mut arguments = arguments::lay_out(kernel, values, threads)?;
    match target.language {
        Language::Cpp => cpu::run(kernel, &mut arguments, groups)?,
        Language::Cuda => cuda::run(kernel, &mut arguments, groups)?,
        _ => gpu::run(kernel, &mut arguments, groups)?,
    }
    let mut report = Report::new(defs, arguments);
    report.forgotten.extend(drawing.into_iter().flat_map(|drawing| drawing.forgotten(values)));
    Ok(report)
}

fn compute_entry(module: &Module) -> Result<&EntryPoint> {
    match &module.entry_points[..] {
        [entry] if entry.stage == Stage::Compute => Ok(entry),
        [entry] => {
            let rule = "only a compute shader can be run, or a fragment shader with or without its vertex shader";
            Err(format!("`{}` is a {} shader; {rule}", entry.name, entry.stage.name()).into())
        }
        [] => Err("the shader has no entry point".into()),
        several => {
            let names: Vec<_> = several.iter().map(|entry| &entry.name[..]).collect();
            Err(format!("choose one of `{}` with `-entry`, or a vertex and a fragment shader", names.join("`, `"))
                .into())
        }
    }
}
