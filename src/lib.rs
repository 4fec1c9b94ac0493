//! Argot, a compiler for the Slang shading language.
//!
//! ```
//! use argotc::{Compiler, Format, Options};
//!
//! let source = "RWStructuredBuffer<float> data;
//!     [numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) { data[id.x] *= SCALE; }";
//! let compiler = Compiler::new().with_source("scale.slang", source);
//! let output = compiler.compile("scale.slang", &Options::new(Format::Spirv).define("SCALE", "2.0"))?;
//! assert_eq!(output.spirv_words().unwrap()[0], 0x0723_0203);
//! # Ok::<(), argotc::Error>(())
//! ```
//!
//! In a build script, use [`Compiler::build_folder`]. To compile again and again, use a [`Session`].
#![warn(missing_docs)]

mod base;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod driver;
mod emit;
#[doc(hidden)]
pub mod ide;
mod ir;
mod layout;
mod link;
mod lower;
mod model;
mod nvrtc;
mod passes;
pub mod reflect;
#[cfg(all(feature = "run", feature = "cli"))]
mod run;
mod session;
mod source;
mod syntax;
mod target;

/// What this repository's tests and fuzzers need of the inner layers.
#[cfg(feature = "_testing")]
#[doc(hidden)]
pub mod testing {
    /// Every name in the table of flags.
    pub fn flag_names() -> Vec<&'static str> {
        crate::driver::flags::names().collect()
    }

    /// Every capability but the targets and stages.
    pub fn capability_names() -> Vec<&'static str> {
        let is_more_than_a_place = |capability: &crate::target::Capability| {
            let mut targets = crate::target::Language::ALL.iter().filter_map(|it| capability.implied(it.name()));
            targets.any(|mut implied| implied.next().is_some())
        };
        crate::target::Capability::all().filter(is_more_than_a_place).map(|capability| capability.name).collect()
    }

    pub use crate::passes::testing::*;
    pub use crate::syntax::testing::*;
}

pub use driver::{CheckedModule, Inspector, MarkedEntryPoint, Measured, Program, ProgramEntry, Session};
pub use driver::{Compiler, Diagnostic, Error, Format, Location, Note, Options, Output, Severity};
#[cfg(feature = "naga")]
pub use naga;
pub use reflect::Stage;
pub use session::Work;
pub use syntax::FileLoader;
