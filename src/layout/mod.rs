//! Where a host finds things: byte offsets, descriptor bindings, registers and varying locations, all as slangc
//! assigns them. It reads the module's declarations, never its code, so what is unused keeps its place.

mod bindings;
pub mod bytes;
mod leaves;
mod reflection;
mod semantics;
mod shapes;
mod slots;
mod stages;
mod varyings;

pub use bindings::{Layout, Scope, Source, assign, is_uniform};
pub use leaves::Leaf;
pub use reflection::reflect;
pub use semantics::{Direction, SystemValue};
pub use shapes::{HandleFinder, constant_buffer, is_handle};
pub use stages::signature;
pub use varyings::{Form, Port, Signature, Varying};
