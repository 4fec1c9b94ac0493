//! Everything about a compilation but its files.

use std::path::PathBuf;
use std::sync::Arc;

use super::dxil::Dxc;
use super::flags::{self, Arguments};
use super::profile::Profile;
use super::{Error, Format};
use crate::reflect::Stage;
use crate::syntax::{FileLoader, ModuleFlags, Settings};
use crate::target::{Language, LineDirectives, Target};
use crate::{check, ir};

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
    /// Those of a [`Program`](super::Program), which replace `entries`.
    pub(crate) choices: Option<Vec<crate::link::Choice>>,
    /// From a `-stage` before any `-entry`, or from a profile such as `cs_6_0`.
    pub(crate) default_stage: Option<ir::Stage>,
    pub(crate) conformances: Vec<String>,
    pub(crate) profile: Profile,
    /// What all targets share. Its language and what a profile decides are filled in for each.
    pub(crate) target: Target,
    pub(crate) warnings: WarningFlags,
    pub(crate) template_dir: Option<PathBuf>,
    pub(crate) reflects: bool,
    /// `argotc run --check-gradient`.
    #[cfg(all(feature = "cli", feature = "run"))]
    pub(crate) checked_gradient: Option<String>,
    /// `-no-codegen`
    pub(crate) skips_code: bool,
    pub(crate) dxc: Dxc,
    pub(crate) validates: bool,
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
            choices: None,
            default_stage: None,
            conformances: Vec::new(),
            profile: Profile::default(),
            target: Target::new(Language::Spirv),
            warnings: WarningFlags::default(),
            template_dir: None,
            reflects: false,
            #[cfg(all(feature = "cli", feature = "run"))]
            checked_gradient: None,
            skips_code: false,
            dxc: Dxc::default(),
            validates: false,
        }
    }

    /// Compiles this function, and others named likewise, in place of the marked ones. Without a stage, its
    /// attributes tell.
    pub fn entry_point(mut self, name: impl Into<String>, stage: impl Into<Option<Stage>>) -> Self {
        self.entries.push((name.into(), stage.into().map(ir::Stage::from)));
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

    /// Asks for [`Output::reflection`](super::Output::reflection), and for the same as JSON.
    pub fn with_reflection(mut self) -> Self {
        self.reflects = true;
        self
    }

    /// Has naga check WGSL, as `-validate` does.
    #[cfg(feature = "naga")]
    pub fn with_validation(mut self) -> Self {
        self.validates = true;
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

    /// How many of these words the first flag takes, itself included.
    pub fn flag_length(words: &[String]) -> Result<usize, Error> {
        let mut arguments = Arguments::new(words.to_vec());
        let flag = arguments.next().unwrap_or_default();
        if !Options::default().apply_flag(&flag, &mut arguments)? {
            return Err(flags::unknown(&flag, &[flags::HELP]));
        }
        Ok(words.len() - arguments.count())
    }

    pub(crate) fn syntax_settings(&self, loader: Arc<dyn FileLoader>) -> Settings {
        let Options { search_paths, macros, is_hlsl, .. } = self;
        Settings { loader, search_paths: search_paths[..].into(), macros: macros.clone(), is_hlsl: *is_hlsl }
    }

    pub(crate) fn check_settings(&self) -> check::Options {
        let Options { language_version, unscoped_enums, .. } = *self;
        let Target { matrix_order, ignores_capabilities, .. } = self.target;
        check::Options { language_version, unscoped_enums, ignores_capabilities, matrix_order }
    }

    pub(super) fn module_flags(&self) -> ModuleFlags {
        let Options { language_version, unscoped_enums, .. } = *self;
        ModuleFlags { macros: self.macros.clone(), is_hlsl: false, language_version, unscoped_enums }
    }

    /// For its own format and profile.
    pub(super) fn configured_target(&self) -> Target {
        self.target_for(self.format, &self.profile)
    }

    pub(super) fn target_for(&self, format: Format, profile: &Profile) -> Target {
        let mut target = Target { language: format.language(), ..self.target.clone() };
        profile.configure(&mut target);
        if format == Format::Dxil {
            target.shader_model_minor.get_or_insert(0);
            target.line_directives = LineDirectives::Standard;
        }
        if target.obfuscates {
            (target.debug_level, target.line_directives) = (0, LineDirectives::None);
        }
        target
    }

    /// The entry points to ask the checker for. A stage without an entry point means `main`, as in slangc.
    pub(super) fn entry_requests(&self) -> Vec<(String, Option<ir::Stage>)> {
        match self.default_stage {
            Some(stage) if self.entries.is_empty() => vec![("main".to_string(), Some(stage))],
            default => self.entries.iter().map(|(name, stage)| (name.clone(), stage.or(default))).collect(),
        }
    }
}
