//! Which of the user's extensions may apply to a type.

use super::index::{FEW, Groups, Head, Heads};
use crate::check::Checker;
use crate::model::{DeclId, DeclList, Ty, TyKind};

/// The name under which the extensions that add conformances are listed. No member can have it.
pub const CONFORMANCES: &str = ":";

impl<'a> Checker<'a> {
    /// Lists `extension` under the name of one of its members, or under [`CONFORMANCES`].
    pub fn list_extension(&mut self, extension: DeclId, name: &'a str) {
        let table = *self.extension_table.get_or_insert_with(|| self.model.tables.push(Default::default()));
        self.tables[table].by_name.entry(name).or_default().push(extension);
    }

    /// The extensions in sight that are listed under `name`, less most of those that do not extend `ty`.
    pub fn user_extensions(&mut self, ty: Ty, name: &str) -> DeclList {
        let Some(table) = self.extension_table else { return DeclList::new() };
        let Some((&name, all)) = self.tables[table].by_name.get_key_value(name) else { return DeclList::new() };
        let (count, key) = (all.len(), (name, self.viewer()));
        if count <= FEW {
            return self.imported_in(table, name);
        }
        if self.indices.by_target.get(&key).is_none_or(|groups| groups.count != count) {
            let extensions = self.imported_in(table, name);
            // Reading a header may ask this same question, and must then be given every extension.
            self.group_extensions(key.0, count, extensions.iter().map(|&extension| (Head::Any, extension)).collect());
            let grouped = extensions.into_iter().map(|extension| (self.extended_head(extension), extension)).collect();
            self.group_extensions(key.0, count, grouped);
        }
        let mut heads = Heads::from_slice(&[Head::Any]);
        self.add_heads(ty, &mut heads);
        self.indices.by_target[&key].among(heads)
    }

    /// `count` is how many extensions there are under `name`, in sight or not; more of them make the groups stale.
    fn group_extensions(&mut self, name: &'a str, count: usize, extensions: Vec<(Head, DeclId)>) {
        let mut groups = Groups::default();
        extensions.into_iter().for_each(|(head, extension)| groups.add(head, extension));
        groups.count = count;
        self.indices.by_target.insert((name, self.viewer()), groups);
    }

    fn extended_head(&mut self, extension: DeclId) -> Head {
        match self.extension_target(extension) {
            Some(target) if matches!(self.types[target], TyKind::Param(..)) => self.constrained_head(extension, target),
            Some(target) => self.head(target),
            None => Head::Any,
        }
    }
}
