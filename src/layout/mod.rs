//! Where a host finds things: byte offsets, descriptor bindings, registers and varying locations, all as slangc
//! assigns them. It reads the module's declarations, never its code, so what is unused keeps its place.

mod bindings;
pub mod bytes;
mod leaves;
mod semantics;
mod shapes;
mod slots;
mod stages;
mod varyings;

pub use bindings::{Layout, Scope, Source, assign, is_uniform};
pub use leaves::Leaf;
pub use semantics::system_value_names;
pub use semantics::{Direction, SystemValue, split as split_semantic};
pub use shapes::{Group, HandleFinder, Shape, TypeLayout, Variable, constant_buffer, is_bare_block, is_handle};
pub use slots::{Kind, Offsets, Slot, UNBOUNDED, Usage};
pub use stages::signature;
pub use varyings::{Form, Port, Signature, Varying};
