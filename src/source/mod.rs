//! Files, places in them, and diagnostics about those places.

mod decode;
mod diagnostic;
mod files;
mod render;
mod span;
mod warning;

pub use decode::{decode, decode_source};
pub use diagnostic::{Diagnostic, Diagnostics, Severity, closest};
pub use files::{FileId, Sources};
pub use span::Span;
pub use warning::Warning;
