//! Places in source text.

/// A byte range in the one address space that [`Sources`](super::Sources) lays all files out in. Where a file lies
/// depends on what a session has seen, so sort spans by [`Sources::order`](super::Sources::order).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// No place. No file starts at offset 0.
    pub const NONE: Span = Span { start: 0, end: 0 };

    pub fn is_none(self) -> bool {
        self == Span::NONE
    }

    /// From the start of `self` to the end of `last`. A range that leaves its file is cut there when shown.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    pub fn or(self, fallback: Span) -> Span {
        if self.is_none() { fallback } else { self }
    }
}
