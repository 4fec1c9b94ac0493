//! Remembers which interfaces each type conforms to, and forgets only what a change can reach.

use rustc_hash::FxHashMap;

use crate::model::{DeclId, Ty};

#[derive(Clone, Copy)]
pub enum Subject {
    Concrete(Ty),
    /// With the declaration whose constraints are in force.
    Generic(Ty, Option<DeclId>),
}

#[derive(Clone, Default)]
pub struct KnownSupertypes<'a> {
    concrete: FxHashMap<Ty, &'a [Ty]>,
    generic: FxHashMap<Option<DeclId>, FxHashMap<Ty, &'a [Ty]>>,
    /// A header was asked about while it was being read, so an answer may lack what that header adds.
    pub may_be_partial: bool,
}

impl<'a> KnownSupertypes<'a> {
    pub fn get(&self, subject: Subject) -> Option<&'a [Ty]> {
        match subject {
            Subject::Concrete(ty) => self.concrete.get(&ty).copied(),
            Subject::Generic(ty, scope) => self.generic.get(&scope)?.get(&ty).copied(),
        }
    }

    pub fn insert(&mut self, subject: Subject, supertypes: &'a [Ty]) {
        match subject {
            Subject::Concrete(ty) => self.concrete.insert(ty, supertypes),
            Subject::Generic(ty, scope) => self.generic.entry(scope).or_default().insert(ty, supertypes),
        };
    }

    /// For when `scope` gains a constraint.
    pub fn forget_scope(&mut self, scope: DeclId) {
        self.generic.remove(&Some(scope));
    }

    /// For when what is assumed of generic types changes.
    pub fn forget_generic(&mut self) {
        self.generic = FxHashMap::default();
    }

    /// For when a header has been read. `is_last` says that no other is unfinished.
    pub fn forget_partial(&mut self, is_last: bool) {
        if self.may_be_partial {
            *self = KnownSupertypes { may_be_partial: !is_last, ..KnownSupertypes::default() };
        }
    }
}
