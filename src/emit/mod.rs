//! IR to each target. Every target offers an `emit` that runs its own passes on the module as lowering left it, and
//! gives `None` only after reporting why.

pub mod bindings;
pub mod clike;
pub mod cpp;
pub mod cuda;
pub mod glsl;
pub mod hlsl;
pub mod metal;
mod runtime;
pub mod spirv;
pub mod templates;
pub mod wgsl;

use crate::passes;
use crate::source::Sources;
use templates::Templates;

/// What an emitter is given beside the module.
pub struct Job<'a> {
    pub sources: &'a Sources<'a>,
    /// The target, and where errors go.
    pub passes: passes::Context<'a>,
    pub templates: Templates<'a>,
}
