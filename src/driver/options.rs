//! Everything about a compilation but its files.

use std::path::PathBuf;

use super::flags::{self, Arguments};
use super::profile::Profile;
use super::{Error, Format};
use crate::ir;
use crate::target::{Language, Target};

/// A stage of a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Runs for each vertex.
    Vertex,
    /// Tessellation control.
    Hull,
    /// Tessellation evaluation.
    Domain,
    /// Runs for each primitive, and emits others.
    Geometry,
    /// Direct3D's pixel stage.
    Fragment,
    /// Runs in groups, outside a graphics pipeline.
    Compute,
    /// Vulkan's task stage.
    Amplification,
    /// Makes vertices and primitives in groups.
    Mesh,
    /// Starts rays.
    RayGeneration,
    /// Tests a ray against procedural geometry.
    Intersection,
    /// Accepts or ignores a hit.
    AnyHit,
    /// Shades the nearest hit.
    ClosestHit,
    /// Shades a ray that hit nothing.
    Miss,
    /// Runs when another ray-tracing stage calls it.
    Callable,
}

impl Stage {
    pub(crate) fn from_ir(stage: ir::Stage) -> Stage {
        match stage {
            ir::Stage::Vertex => Stage::Vertex,
            ir::Stage::Hull => Stage::Hull,
            ir::Stage::Domain => Stage::Domain,
            ir::Stage::Geometry => Stage::Geometry,
            ir::Stage::Fragment => Stage::Fragment,
            ir::Stage::Compute => Stage::Compute,
            ir::Stage::Amplification => Stage::Amplification,
            ir::Stage::Mesh => Stage::Mesh,
            ir::Stage::RayGeneration => Stage::RayGeneration,
            ir::Stage::Intersection => Stage::Intersection,
            ir::Stage::AnyHit => Stage::AnyHit,
            ir::Stage::ClosestHit => Stage::ClosestHit,
            ir::Stage::Miss => Stage::Miss,
            ir::Stage::Callable => Stage::Callable,
        }
    }

    fn in_ir(self) -> ir::Stage {
        match self {
            Stage::Vertex => ir::Stage::Vertex,
            Stage::Hull => ir::Stage::Hull,
            Stage::Domain => ir::Stage::Domain,
            Stage::Geometry => ir::Stage::Geometry,
            Stage::Fragment => ir::Stage::Fragment,
            Stage::Compute => ir::Stage::Compute,
            Stage::Amplification => ir::Stage::Amplification,
            Stage::Mesh => ir::Stage::Mesh,
            Stage::RayGeneration => ir::Stage::RayGeneration,
            Stage::Intersection => ir::Stage::Intersection,
            Stage::AnyHit => ir::Stage::AnyHit,
            Stage::ClosestHit => ir::Stage::ClosestHit,
            Stage::Miss => ir::Stage::Miss,
            Stage::Callable => ir::Stage::Callable,
        }
    }
}

/// How to compile. The common settings have methods; [`Options::flags`] takes any of the command line's.
///
/// ```
/// use argotc::{Format, Options};
///
/// let options = Options::new(Format::Spirv).define("SAMPLES", "4").flags(["-O2", "-fvk-use-scalar-layout"])?;
/// # Ok::<(), argotc::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) format: Format,
    pub(crate) search_paths: Vec<PathBuf>,
    /// No value undefines.
    pub(crate) macros: Vec<(String, Option<String>)>,
    pub(crate) is_hlsl: Option<bool>,
    pub(crate) language_version: Option<u32>,
    pub(crate) unscoped_enums: bool,
    pub(crate) entries: Vec<(String, Option<ir::Stage>)>,
    /// From a `-stage` before any `-entry`, or from a profile such as `cs_6_0`.
    pub(crate) default_stage: Option<ir::Stage>,
    pub(crate) conformances: Vec<String>,
    pub(crate) profile: Profile,
    /// What all targets share. Its language and what a profile decides are filled in for each.
    pub(crate) target: Target,
    pub(crate) warnings: WarningFlags,
    pub(crate) template_dir: Option<PathBuf>,
    pub(crate) reflects: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct WarningFlags {
    pub disabled: Vec<u32>,
    pub as_errors: Vec<u32>,
    pub all_as_errors: bool,
}

impl Default for Options {
    fn default() -> Self {
        Options::new(Format::default())
    }
}

impl Options {
    /// Compiles every function marked `[shader("...")]` or `[numthreads]`, with the command line's defaults.
    pub fn new(format: Format) -> Self {
        Options {
            format,
            search_paths: Vec::new(),
            macros: Vec::new(),
            is_hlsl: None,
            language_version: None,
            unscoped_enums: false,
            entries: Vec::new(),
            default_stage: None,
            conformances: Vec::new(),
            profile: Profile::default(),
            target: Target::new(Language::Spirv),
            warnings: WarningFlags::default(),
            template_dir: None,
            reflects: false,
        }
    }

    /// Compiles this function, and others named likewise, in place of the marked ones. Without a stage, its
    /// attributes tell.
    pub fn entry_point(mut self, name: impl Into<String>, stage: impl Into<Option<Stage>>) -> Self {
        self.entries.push((name.into(), stage.into().map(Stage::in_ir)));
        self
    }

    /// Defines a macro in every module, as `-D` does.
    pub fn define(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.macros.push((name.into(), Some(value.into())));
        self
    }

    /// Lets values of `interface` hold `ty` though no code puts it there, as `-conformance` does. `id` is the number
    /// that the host and `createDynamicObject` know it by.
    pub fn conformance(mut self, ty: &str, interface: &str, id: impl Into<Option<u32>>) -> Self {
        let id = id.into().map(|id| format!("={id}"));
        self.conformances.push(format!("{ty}:{interface}{}", id.unwrap_or_default()));
        self
    }

    /// Adds a folder in which `#include` and `import` look, as `-I` does.
    pub fn search_path(mut self, folder: impl Into<PathBuf>) -> Self {
        self.search_paths.push(folder.into());
        self
    }

    /// Asks for [`Output::reflection_json`](super::Output::reflection_json).
    pub fn with_reflection(mut self) -> Self {
        self.reflects = true;
        self
    }

    /// Applies command-line flags, one word an item: any that say how to compile, but not those that name files to
    /// compile, targets or outputs.
    pub fn flags(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        let mut arguments = Arguments::new(words.into_iter().map(Into::into).collect());
        while let Some(flag) = arguments.next() {
            if !self.apply_flag(&flag, &mut arguments)? {
                return Err(flags::unknown(&flag, &[flags::HELP]));
            }
        }
        Ok(self)
    }

    /// The entry points to ask the checker for. A stage without an entry point means `main`, as in slangc.
    pub(super) fn entry_requests(&self) -> Vec<(String, Option<ir::Stage>)> {
        match self.default_stage {
            Some(stage) if self.entries.is_empty() => vec![("main".to_string(), Some(stage))],
            default => self.entries.iter().map(|(name, stage)| (name.clone(), stage.or(default))).collect(),
        }
    }
}
