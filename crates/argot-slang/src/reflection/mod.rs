//! The `spReflection` functions. Each pointer that the host gets is to a node here, which wraps the compiler's data and
//! makes its children when they are first asked for.
//!
//! Types and declarations belong to a [`catalog::Catalog`] and last as long as the session. A program's layouts last as
//! long as its component.

pub mod catalog;
pub mod declarations;
mod generics;
pub mod layouts;
pub mod program;
mod ranges;
pub mod types;
