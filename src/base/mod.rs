//! What every phase builds on: typed ids, the arenas that they index, and enums with names.

mod arena;
mod named;

pub(crate) use arena::ids;
pub use arena::{Arena, Id};
pub use named::Named;
pub(crate) use named::named_enum;
