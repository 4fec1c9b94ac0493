//! Typed 32-bit ids and the vectors that they index.

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $crate::base::Id for $name {
            fn from_index(index: usize) -> Self {
                $name(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}
pub(crate) use ids;

/// What nothing refers to is dead, and stays until its function is compacted.
#[derive(Debug)]
pub struct Arena<I, T> {
    entries: Vec<T>,
    /// Cleared by whatever could change an entry.
    is_marked: Cell<bool>,
    id: PhantomData<I>,
}

impl<I, T> Default for Arena<I, T> {
    fn default() -> Self {
        Arena::of(Vec::new())
    }
}

impl<I, T: Clone> Clone for Arena<I, T> {
    fn clone(&self) -> Self {
        Arena::of(self.entries.clone())
    }
}

impl<I, T> Arena<I, T> {
    fn of(entries: Vec<T>) -> Self {
        Arena { entries, is_marked: Cell::new(false), id: PhantomData }
    }

    fn entries_mut(&mut self) -> &mut Vec<T> {
        *self.is_marked.get_mut() = false;
        &mut self.entries
    }

    pub fn as_slice(&self) -> &[T] {
        &self.entries
    }

    pub fn reserve(&mut self, count: usize) {
        self.entries.reserve(count);
    }

    /// Gives back the room that growing has left. It copies, since an allocator may keep a block that shrinks by less
    /// than half. The spare pages of a very long one were never touched.
    pub fn trim(&mut self) {
        let count = self.entries.len();
        if count < 1 << 14 && self.entries.capacity() > count + count / 4 {
            let mut exact = Vec::with_capacity(count);
            exact.append(&mut self.entries);
            self.entries = exact;
        }
    }

    /// Whether it may have changed since this was last asked, which lets one summary of it be kept.
    pub fn take_change(&self) -> bool {
        !self.is_marked.replace(true)
    }
}

impl<I: Id, T> Arena<I, T> {
    pub fn push(&mut self, entry: T) -> I {
        self.entries_mut().push(entry);
        I::from_index(self.entries.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, id: I) -> Option<&T> {
        self.entries.get(id.index())
    }

    /// Two different entries.
    pub fn pair_mut(&mut self, first: I, second: I) -> (&mut T, &mut T) {
        let [first, second] =
            self.entries_mut().get_disjoint_mut([first.index(), second.index()]).expect("the ids differ");
        (first, second)
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.entries.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.entries.iter().enumerate().map(|(index, entry)| (I::from_index(index), entry))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (I, &mut T)> {
        self.entries_mut().iter_mut().enumerate().map(|(index, entry)| (I::from_index(index), entry))
    }

    /// Removes the other entries, and gives the new id of each that is kept.
    pub fn retain(&mut self, kept: &Arena<I, bool>) -> Arena<I, I> {
        let mut flags = kept.entries.iter();
        self.entries_mut().retain(|_| flags.next() == Some(&true));
        let mut count = 0;
        let new_id = |&is_kept: &bool| {
            let id = I::from_index(count);
            count += usize::from(is_kept);
            id
        };
        Arena::of(kept.entries.iter().map(new_id).collect())
    }

    /// A side table with one entry for each of this arena's.
    pub fn table<U: Clone>(&self, initial: U) -> Arena<I, U> {
        Arena::of(vec![initial; self.len()])
    }
}

impl<I: Id, T> Index<I> for Arena<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.entries[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Arena<I, T> {
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.entries_mut()[id.index()]
    }
}
