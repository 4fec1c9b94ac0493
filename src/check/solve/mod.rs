//! How types relate: substitution, inference, conformance, and which of two overloads is better.

mod conformance;
pub mod cost;
mod formulas;
pub mod generics;
pub mod infer;
pub mod numeric;
pub mod orders;
pub mod overloads;
mod packs;
mod polynomial;
pub mod supertypes;
pub mod witness;
