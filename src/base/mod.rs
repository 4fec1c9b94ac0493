//! What every phase builds on: typed ids, the arenas that they index, enums with names, and limits on input.

mod arena;
pub mod limits;
mod named;
mod recent;

pub(crate) use arena::ids;
pub use arena::{Arena, Id};
pub use named::Named;
pub(crate) use named::named_enum;
pub use recent::Recent;
