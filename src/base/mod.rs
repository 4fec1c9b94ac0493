//! What every phase builds on: typed ids, the arenas that they index, enums with names, limits on input,
//! and a deep stack.

mod arena;
pub mod limits;
mod named;
mod recent;
mod stack;

pub(crate) use arena::ids;
pub use arena::{Arena, Id};
pub use named::Named;
pub(crate) use named::named_enum;
pub use recent::Recent;
pub use stack::{with_deep_stack, with_measured_stack};
