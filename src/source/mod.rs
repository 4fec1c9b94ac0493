//! Files, places in them, and diagnostics about those places.

mod diagnostic;
mod files;
mod span;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, closest};
pub use files::{FileId, Location, Sources};
pub use span::Span;
