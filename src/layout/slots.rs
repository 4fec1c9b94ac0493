//! The kinds of slot that parameters take up, and finding free ones.

use std::ops::{Index, IndexMut, Range};

/// The count of an array without a length on Direct3D, which takes the rest of a register space.
pub const UNBOUNDED: u32 = u32::MAX;

/// The four register classes also count Vulkan's bindings where `-fvk-*-shift` keeps a class apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
    Descriptor,
    PushConstant,
    ShaderRecord,
    Specialization,
    InputAttachment,
    /// A whole descriptor set or register space.
    Space,
}

impl Kind {
    pub const ALL: [Kind; 10] = [
        Kind::ConstantBuffer,
        Kind::ShaderResource,
        Kind::UnorderedAccess,
        Kind::Sampler,
        Kind::Descriptor,
        Kind::PushConstant,
        Kind::ShaderRecord,
        Kind::Specialization,
        Kind::InputAttachment,
        Kind::Space,
    ];

    pub fn class(self) -> Option<char> {
        match self {
            Kind::ConstantBuffer => Some('b'),
            Kind::ShaderResource => Some('t'),
            Kind::UnorderedAccess => Some('u'),
            Kind::Sampler => Some('s'),
            _ => None,
        }
    }

    pub fn from_class(class: char) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.class() == Some(class.to_ascii_lowercase()))
    }

    /// Whether each set or space numbers it anew.
    pub fn is_in_space(self) -> bool {
        self == Kind::Descriptor || self.class().is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerKind<T>([T; Kind::ALL.len()]);

impl<T> Index<Kind> for PerKind<T> {
    type Output = T;

    fn index(&self, kind: Kind) -> &T {
        &self.0[kind as usize]
    }
}

impl<T> IndexMut<Kind> for PerKind<T> {
    fn index_mut(&mut self, kind: Kind) -> &mut T {
        &mut self.0[kind as usize]
    }
}

/// How many slots of each kind something takes.
pub type Usage = PerKind<u32>;

impl Usage {
    pub const NOTHING: Usage = PerKind([0; Kind::ALL.len()]);

    pub fn of(kind: Kind, count: u32) -> Usage {
        let mut usage = Usage::default();
        usage[kind] = count;
        usage
    }

    pub fn kinds(self) -> impl Iterator<Item = (Kind, u32)> {
        Kind::ALL.into_iter().zip(self.0).filter(|&(_, count)| count > 0)
    }

    /// Adds `part` at the end, and gives where it starts. What is unbounded gets a space of its own.
    pub fn append(&mut self, part: Usage) -> Offsets {
        let mut offsets = Offsets::default();
        for (kind, count) in part.kinds() {
            offsets[kind] = if count == UNBOUNDED {
                Slot { index: 0, space: self.take(Kind::Space, 1) }
            } else {
                Slot { index: self.take(kind, count), space: 0 }
            };
        }
        offsets
    }

    fn take(&mut self, kind: Kind, count: u32) -> u32 {
        let start = self[kind];
        self[kind] = start.saturating_add(count).min(UNBOUNDED - 1);
        start
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    pub index: u32,
    pub space: u32,
}

/// The first slot of each kind, counted from those of whatever holds the thing.
pub type Offsets = PerKind<Slot>;

/// The numbers that are taken: ranges in order, none touching another.
#[derive(Clone, Default)]
pub struct Taken(Vec<Range<u32>>);

impl Taken {
    /// Gives whether all were free.
    pub fn reserve(&mut self, start: u32, count: u32) -> bool {
        if count == 0 {
            return true;
        }
        let end = start.saturating_add(count);
        let first = self.0.partition_point(|range| range.end < start);
        let last = self.0.partition_point(|range| range.start <= end);
        let touched = &self.0[first..last];
        let was_free = touched.iter().all(|range| range.end == start || range.start == end);
        let merged = touched.iter().fold(start..end, |all, range| all.start.min(range.start)..all.end.max(range.end));
        self.0.splice(first..last, [merged]);
        was_free
    }

    pub fn has(&self, number: u32) -> bool {
        self.0.get(self.0.partition_point(|range| range.end <= number)).is_some_and(|range| range.contains(&number))
    }

    /// The start of the first gap that is large enough.
    pub fn allocate(&mut self, count: u32) -> Option<u32> {
        let mut start = 0;
        for range in &self.0 {
            if range.start - start >= count {
                break;
            }
            start = range.end;
        }
        start.checked_add(count)?;
        self.reserve(start, count);
        Some(start)
    }
}
