//! The list of an instruction's results.

use std::ops::{Deref, DerefMut};

use thin_vec::{ThinVec, thin_vec};

use super::LocalId;

/// Only a construct has several. This takes two words where a `SmallVec` takes three, and instructions are most of the
/// IR's memory.
#[derive(Clone, Debug)]
pub enum Results {
    One(LocalId),
    Any(ThinVec<LocalId>),
}

impl Results {
    pub fn push(&mut self, local: LocalId) {
        match self {
            Results::One(first) => *self = Results::Any(thin_vec![*first, local]),
            Results::Any(all) if all.is_empty() => *self = Results::One(local),
            Results::Any(all) => all.push(local),
        }
    }

    pub fn retain(&mut self, mut is_kept: impl FnMut(&LocalId) -> bool) {
        match self {
            Results::One(only) if is_kept(only) => {}
            Results::One(_) => *self = Results::default(),
            Results::Any(all) => all.retain(is_kept),
        }
    }
}

impl Default for Results {
    fn default() -> Self {
        Results::Any(ThinVec::new())
    }
}

impl Deref for Results {
    type Target = [LocalId];

    fn deref(&self) -> &[LocalId] {
        match self {
            Results::One(only) => std::slice::from_ref(only),
            Results::Any(all) => all,
        }
    }
}

impl DerefMut for Results {
    fn deref_mut(&mut self) -> &mut [LocalId] {
        match self {
            Results::One(only) => std::slice::from_mut(only),
            Results::Any(all) => all,
        }
    }
}

impl<'r> IntoIterator for &'r Results {
    type Item = &'r LocalId;
    type IntoIter = std::slice::Iter<'r, LocalId>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
