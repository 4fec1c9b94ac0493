//! Indices that keep a look-up from growing with the program. A short list is simply searched. A long one is put into
//! groups when it is first needed, so a program without long lists builds nothing here.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lookup::Found;
use crate::check::Checker;
use crate::model::{DeclId, DeclList, Kind, ModuleId, TableId, Ty, TyKind};
use crate::syntax::ast::ConstraintKind;

/// The longest list that is searched and not indexed.
pub const FEW: usize = 16;

#[derive(Clone, Default)]
pub struct Indices<'a> {
    /// The declarations of one name in one table, by module. A namespace belongs to none.
    by_module: FxHashMap<(TableId, &'a str), Groups<Option<ModuleId>>>,
    /// One module's functions of one name, by the outline of their parameters. Whatever is no function has none.
    pub by_header: FxHashMap<(TableId, &'a str, ModuleId), Groups<Option<Outline>>>,
    /// The extensions with a member of one name that a module sees, by what they extend.
    pub by_target: FxHashMap<(&'a str, Option<ModuleId>), Groups<Head>>,
    /// What a name means where it has many overloads.
    pub overloads: FxHashMap<(Site, ModuleId, &'a str), &'a [Found<'a>]>,
    /// For each of those lists, by its address: the places in it by the head of each parameter.
    pub by_parameter: FxHashMap<usize, Vec<FxHashMap<Head, Vec<u32>>>>,
    /// The types of a large struct's fields, each once.
    pub stored_types: FxHashMap<Ty, Vec<Ty>>,
}

pub type Outline = SmallVec<[Head; 4]>;

/// Where a name was looked up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Site {
    Namespace(TableId),
    /// As a bare name, inside this type or extension.
    Inside(DeclId),
    /// As a member of the type, from inside this type or extension, if any.
    Member(Ty, Option<DeclId>),
    /// As a bare name in this function, after the local `using` directive with this number.
    After(DeclId, u32),
}

/// What a type must be to have a chance of matching a pattern.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Head {
    Exactly(Ty),
    /// Some instance of this generic type.
    InstanceOf(DeclId),
    /// Something that conforms to this interface of the user's.
    Conforming(DeclId),
    Any,
}

pub type Heads = SmallVec<[Head; 4]>;

/// A list that only grows, in groups.
#[derive(Clone)]
pub struct Groups<K> {
    /// How much of the list has been entered.
    pub count: usize,
    members: FxHashMap<K, DeclList>,
}

impl<K> Default for Groups<K> {
    fn default() -> Self {
        Groups { count: 0, members: FxHashMap::default() }
    }
}

impl<K: Eq + Hash> Groups<K> {
    pub fn add(&mut self, key: K, id: DeclId) {
        self.members.entry(key).or_default().push(id);
        self.count += 1;
    }

    /// The members of these groups, in the order of their declaration.
    pub fn among(&self, keys: impl IntoIterator<Item = K>) -> DeclList {
        let mut all: DeclList = keys.into_iter().filter_map(|key| self.members.get(&key)).flatten().copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }
}

impl<'a> Checker<'a> {
    pub fn named_in(&self, table: TableId, name: &str) -> &[DeclId] {
        self.tables[table].by_name.get(name).map_or(&[], |all| all)
    }

    /// The module whose imports decide what can be seen from here; `None` if everything can.
    pub fn viewer(&self) -> Option<ModuleId> {
        (!self.here.sees_all).then(|| self.current_module())
    }

    /// What `table` has under `name`, less what the current module does not import.
    pub fn imported_in(&mut self, table: TableId, name: &str) -> DeclList {
        let (all, here) = (self.named_in(table, name), self.current_module());
        let imports = &self.modules[here].imports;
        if all.len() <= FEW.max(imports.len()) || self.here.sees_all {
            let is_seen = |&decl: &DeclId| self.decls[decl].kind == Kind::Namespace || self.is_imported(decl);
            return all.iter().copied().filter(is_seen).collect();
        }
        let seen: Vec<_> = imports.iter().copied().chain([here, ModuleId::LIBRARY]).map(Some).chain([None]).collect();
        self.by_module(table, name).among(seen)
    }

    /// What `module` itself has put in `table` under `name`, and a namespace of that name.
    pub fn declared_by(&mut self, module: ModuleId, table: TableId, name: &str) -> DeclList {
        self.by_module(table, name).among([Some(module), None])
    }

    /// How many [`Self::declared_by`] would give, without the namespace.
    pub fn count_declared_by(&mut self, module: ModuleId, table: TableId, name: &str) -> usize {
        self.by_module(table, name).members.get(&Some(module)).map_or(0, |own| own.len())
    }

    fn by_module(&mut self, table: TableId, name: &str) -> &Groups<Option<ModuleId>> {
        let entry = self.model.tables[table].by_name.get_key_value(name);
        let (name, all) = entry.map_or(("", &[][..]), |(&name, all)| (name, all));
        let groups = self.indices.by_module.entry((table, name)).or_default();
        for &id in all.iter().skip(groups.count) {
            let decl = &self.model.decls[id];
            groups.add((decl.kind != Kind::Namespace).then_some(decl.module), id);
        }
        groups
    }

    /// What a type must be if some generic arguments are to make `pattern` the same as it.
    pub fn head(&self, pattern: Ty) -> Head {
        match self.types[pattern] {
            // A matrix of the other order matches too.
            _ if !self.types.is_dependent(pattern) && !self.types.has_matrix(pattern) => Head::Exactly(pattern),
            TyKind::Named(named) => Head::InstanceOf(named.decl),
            _ => Head::Any,
        }
    }

    /// What the constraints of `decl` ask of its generic parameter `param`.
    pub fn constrained_head(&mut self, decl: DeclId, param: Ty) -> Head {
        let constraints = self.constraints(decl).iter();
        let mut own = constraints.filter(|given| given.subject == param && given.kind == ConstraintKind::Conforms);
        own.find_map(|given| self.conforming_head(given.bound)).unwrap_or(Head::Any)
    }

    /// The library's interfaces have none, as built-in types conform to them without saying so.
    pub fn conforming_head(&self, interface: Ty) -> Option<Head> {
        let named = self.named_of_kind(interface, Kind::Interface)?;
        (!self.decls[named.decl].is_library()).then_some(Head::Conforming(named.decl))
    }

    /// Adds the heads of every pattern that `ty` may match.
    pub fn add_heads(&mut self, ty: Ty, heads: &mut Heads) {
        for ty in [ty, self.canonical(ty)] {
            heads.push(Head::Exactly(ty));
            heads.extend(self.types.as_named(ty).map(|named| Head::InstanceOf(named.decl)));
            heads.extend(self.supertypes(ty).iter().filter_map(|&interface| self.conforming_head(interface)));
        }
    }
}
