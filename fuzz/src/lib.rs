//! What the fuzz targets share: several files in one input, and changes to an input that tend to keep it well formed.

mod files;
mod mutation;

pub use files::{Files, ROOT};
pub use mutation::mutate;
