//! Runs a compute shader with no host code, on Vulkan or on the CPU.
//!
//! The user's [`Values`] are laid out as the kernel's target expects, a device runs it, and what it could write
//! comes back as a [`Report`].

mod arguments;
mod cpu;
mod data;
mod device_limits;
mod gpu;
mod report;
mod specialized;
mod texture;
mod values;

pub use argot_vulkan::Result;
pub use report::{Difference, Report};
pub use values::{Values, extent};

use indexmap::IndexSet;

use crate::ir::{Definitions, EntryPoint, GlobalId, Module, Named, Stage};
use crate::layout::{self, Layout};
use crate::reflect::build::used_globals;
use crate::source::Diagnostics;
use crate::target::{Language, Target};
use specialized::Sizes;

/// A compiled compute shader with one entry point.
#[derive(Clone, Copy)]
struct Kernel<'a> {
    /// SPIR-V or C++.
    code: &'a [u8],
    entry: &'a str,
    group_size: [u32; 3],
    target: &'a Target,
    defs: &'a Definitions,
    layout: &'a Layout,
    sizes: Sizes<'a>,
    used: &'a IndexSet<GlobalId>,
}

impl Kernel<'_> {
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
    let (entry, defs) = (compute_entry(module)?, &module.defs);
    if target.language == Language::Cpp {
        specialized::require_default_sizes(module, entry, values)?;
    }
    let (sizes, used) = (Sizes { module, values }, &used_globals(module)[0]);
    let size = sizes.group_size(entry)?;
    // Compiling has already reported whatever layout has to say.
    let layout = &layout::assign(module, target, &mut Diagnostics::default());
    let kernel = Kernel { code, entry: &entry.name, group_size: size, target, defs, layout, sizes, used };

    let threads = match groups {
        Some(groups) => std::array::from_fn(|axis| groups[axis].saturating_mul(size[axis])),
        None => arguments::stated_extent(kernel, values)?.unwrap_or(size),
    };
    let groups = groups.unwrap_or(std::array::from_fn(|axis| threads[axis].div_ceil(size[axis])));
    let mut arguments = arguments::lay_out(kernel, values, threads)?;
    match target.language {
        Language::Cpp => cpu::run(kernel, &mut arguments, groups)?,
        _ => gpu::run(kernel, &mut arguments, groups)?,
    }
    Ok(Report::new(defs, arguments))
}

fn compute_entry(module: &Module) -> Result<&EntryPoint> {
    match &module.entry_points[..] {
        [entry] if entry.stage == Stage::Compute => Ok(entry),
        [entry] => {
            Err(format!("`{}` is a {} shader; only compute shaders can be run", entry.name, entry.stage.name()).into())
        }
        [] => Err("the shader has no entry point".into()),
        several => {
            let names: Vec<_> = several.iter().map(|entry| &entry.name[..]).collect();
            Err(format!("choose one of `{}` with `-entry`", names.join("`, `")).into())
        }
    }
}
