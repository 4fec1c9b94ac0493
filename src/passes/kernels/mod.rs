//! Passes for CUDA, where resources stay values and a kernel's parameters stay its own.

mod inputs;
mod ranks;
mod waves;

pub use ranks::{Path, tensor_ranks};

use super::Pass;

/// Leaves an entry point only its uniform parameters, and reads the others as `SystemValue`s. Any stage but compute is
/// an error.
pub const READ_INPUTS: Pass = Pass { name: "read-inputs", run: inputs::read };

/// Turns each wave operation into a spelled call that names the lanes which take part. Run it after the last folding
/// and `EXPAND_WAVES`, and before exits are flattened.
pub const TRACK_ACTIVE_LANES: Pass = Pass { name: "track-active-lanes", run: |module, _| waves::track(module) };
