//! The standard library's text and the index that `build/library.rs` makes of it. The large tables hold offsets,
//! not pointers, so loading the program relocates little.

use std::ops::Range;

use super::buckets;
use crate::source::{Sources, Span};
pub use buckets::ANY_TYPE;

/// A declaration of the library, not yet parsed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item(u32);

struct Entry {
    name: Range<u32>,
    head: Range<u32>,
    end: u32,
    members: Range<u32>,
    has_bases: bool,
    has_parameters: bool,
}

include!(concat!(env!("OUT_DIR"), "/library.rs"));
static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/library.slang"));

/// The library comes first among a compilation's sources, so its spans are the same in all.
const START: u32 = 1;

/// At run time, checking the ends of each file would touch all of the text's pages.
const fn slice(range: Range<usize>) -> &'static str {
    TEXT.split_at(range.end).0.split_at(range.start).1
}

fn indices(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

/// The declarations of one name, in all scopes.
#[derive(Clone, Copy)]
pub struct Namesakes<'n> {
    name: &'n str,
    /// In order, with those of other names that have the same hash.
    bucket: &'static [u16],
}

impl<'n> Namesakes<'n> {
    pub fn of(name: &'n str) -> Self {
        let bucket = buckets::of(name);
        Namesakes { name, bucket: &BY_BUCKET[BUCKET_STARTS[bucket].into()..BUCKET_STARTS[bucket + 1].into()] }
    }

    fn within(self, Range { start, end }: Range<u32>) -> impl Iterator<Item = Item> {
        let from_start = &self.bucket[self.bucket.partition_point(|&id| u32::from(id) < start)..];
        let items = from_start.iter().map(|&id| Item(id.into())).take_while(move |item| item.0 < end);
        items.filter(move |item| NAMES.as_bytes()[indices(&item.entry().name)] == *self.name.as_bytes())
    }

    /// Those among a type's members, or with `None` at the top level.
    pub fn declared_in(self, container: Option<Item>) -> impl Iterator<Item = Item> {
        self.within(container.map_or(GLOBALS, |container| container.entry().members.clone()))
    }

    /// Whether any type, interface or extension has one.
    pub fn has_member(self) -> bool {
        [GLOBALS.end..EXTENSIONS.start, GLSL.end..u32::MAX].into_iter().any(|ids| self.within(ids).next().is_some())
            || self.has_member_of_extension()
    }

    pub fn has_member_of_extension(self) -> bool {
        // The members of the extensions lie between them and the next scope.
        self.within(EXTENSIONS.end..GLSL.start).next().is_some()
    }

    pub fn has_member_of(self, container: Item) -> bool {
        self.declared_in(Some(container)).next().is_some()
    }
}

/// The top-level declarations of this name, in source order.
pub fn find(name: &str) -> impl Iterator<Item = Item> {
    Namesakes::of(name).within(GLOBALS)
}

/// Those that only a module which imports `glsl` sees.
pub fn find_glsl(name: &str) -> impl Iterator<Item = Item> {
    Namesakes::of(name).within(GLSL)
}

/// The extensions of types whose first name is `head`; [`ANY_TYPE`] gives those that extend their own generic
/// parameter.
pub fn extensions(head: &str) -> impl Iterator<Item = Item> {
    Namesakes::of(head).within(EXTENSIONS)
}

/// The name of each top-level declaration.
pub fn names() -> impl Iterator<Item = &'static str> {
    GLOBALS.map(|id| Item(id).name())
}

impl Item {
    fn entry(self) -> &'static Entry {
        &ENTRIES[self.0 as usize]
    }

    pub fn name(self) -> &'static str {
        &NAMES[indices(&self.entry().name)]
    }

    pub fn members(self) -> impl Iterator<Item = Item> + use<> {
        self.entry().members.clone().map(Item)
    }

    pub fn has_bases(self) -> bool {
        self.entry().has_bases
    }

    pub fn has_parameters(self) -> bool {
        self.entry().has_parameters
    }

    /// All of it but its braced body or members, if those are parsed later.
    pub(super) fn head(self) -> Span {
        Span { start: START + self.entry().head.start, end: START + self.entry().head.end }
    }

    pub(super) fn body(self) -> Option<Span> {
        let body = Span { start: self.head().end, end: START + self.entry().end };
        (body.start < body.end).then_some(body)
    }
}

pub(super) fn sources<'a>() -> Sources<'a> {
    let mut sources = Sources::default();
    for (path, text) in FILES {
        sources.add(path, text);
    }
    sources
}

pub(super) fn text(span: Span) -> &'static str {
    &TEXT[indices(&(span.start - START..span.end - START))]
}

pub(super) fn contains(span: Span) -> bool {
    (START..START + TEXT.len() as u32).contains(&span.start)
}

/// The text of a module that comes with the compiler but must be imported, such as `argot/group.slang`.
pub(super) fn module(path: &str) -> Option<&'static str> {
    MODULES.iter().find(|(name, _)| *name == path).map(|&(_, text)| text)
}
