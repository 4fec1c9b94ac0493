//! The index of the standard library.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item(u32);
