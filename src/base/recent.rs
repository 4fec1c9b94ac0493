//! A map that forgets what has not been used lately, which bounds what a session holds.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::limits;

pub struct Recent<K, V> {
    /// Each value with how often the map has aged since it was last used.
    entries: FxHashMap<K, (V, u32)>,
}

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Recent { entries: FxHashMap::default() }
    }
}

impl<K: Hash + Eq, V> Recent<K, V> {
    pub fn get<Q: Hash + Eq + ?Sized>(&mut self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let (value, age) = self.entries.get_mut(key)?;
        *age = 0;
        Some(value)
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.entries.insert(key, (value, 0));
    }

    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.entries.remove(key).map(|(value, _)| value)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().map(|(value, _)| value)
    }

    pub fn age(&mut self) {
        self.entries.retain(|_, (_, age)| {
            *age += 1;
            *age <= limits::SESSION_MEMORY
        });
    }
}
