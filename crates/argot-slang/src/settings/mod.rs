//! A session's settings. Each becomes the flags that the command line would take, so one table gives them meaning.

pub mod command_line;
pub mod descriptors;
pub mod entries;
pub mod names;

use argotc::{Format, Options};

use crate::abi::foreign::Foreign;
use crate::abi::numbers::TARGETS;
use crate::blob::{Failure, Outcome};

pub type Flags = Vec<String>;

#[derive(Clone, Default)]
pub struct Settings {
    pub flags: Flags,
    pub targets: Vec<Target>,
    pub file_system: Option<Foreign>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Target {
    /// A `SlangCompileTarget`.
    pub format: u32,
    pub flags: Flags,
}

impl Settings {
    /// For reading and checking modules. The order of matrices is part of their types, so it is the first target's.
    pub fn front_options(&self) -> Outcome<Options> {
        Ok(Options::default().flags(self.flags.iter().chain(self.matrix_order(0)))?)
    }

    /// The flag that decides it for a target, if there is one.
    pub fn matrix_order(&self, target: usize) -> Option<&String> {
        let own = self.targets.get(target).map_or(&[][..], |target| &target.flags);
        self.flags.iter().chain(own).rfind(|flag| flag.starts_with("-matrix-layout-"))
    }

    pub fn options(&self, format: Format, target: &Target) -> Outcome<Options> {
        Ok(Options::new(format).flags(self.flags.iter().chain(&target.flags))?)
    }
}

impl Target {
    fn name(&self) -> &'static str {
        TARGETS.get(self.format as usize).unwrap_or(&TARGETS[0])
    }

    pub fn code_format(&self) -> Outcome<Format> {
        self.name().parse().map_err(|_| Failure::not_built(format_args!("the target `{}`", self.name())))
    }

    /// What another compiler would make from our source has the layout of that source.
    pub fn layout_format(&self) -> Outcome<Format> {
        let source = match self.name() {
            "dxil" | "dxil-asm" | "dxbc" | "dxbc-asm" => "hlsl",
            "metallib" | "metallib-asm" => "metal",
            "ptx" | "cuobj" => "cuda",
            "callable" | "shader-sharedlib" | "object-code" => "cpp",
            _ => return self.code_format(),
        };
        source.parse().or_else(|_| self.code_format())
    }
}
