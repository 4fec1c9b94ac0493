//! `using namespace`: which namespace each directive names, and which namespaces a look-up reaches through them.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::check::Checker;
use crate::model::{DeclId, ModuleId, TableId};
use crate::syntax::ast::DeclKind;

/// The name under which a table lists its `using` directives. No declaration can have it.
pub const USING: &str = "using namespace";

type Tables = IndexSet<TableId, FxBuildHasher>;
pub type TableList = SmallVec<[TableId; 1]>;

#[derive(Clone, Default)]
pub struct Usings<'a> {
    /// The directives that no look-up has needed yet.
    pub pending: Vec<DeclId>,
    /// The named namespaces that declare each name.
    pub homes: FxHashMap<&'a str, TableList>,
    /// What a namespace's directives lead to as one module sees them, nearest first, after the namespace itself.
    reached: FxHashMap<(TableId, Option<ModuleId>), Tables>,
    /// Look-ups see only some of the directives, so their answers must not be kept.
    pub is_resolving: bool,
    /// How many directives in bodies have been met.
    pub local_count: u32,
}

impl Checker<'_> {
    /// The namespaces that `table` reaches through `using` and that declare `name`, nearest first.
    pub fn used_tables(&mut self, table: TableId, name: &str) -> TableList {
        if !self.usings.pending.is_empty() {
            self.resolve_usings();
        }
        if !self.usings.homes.contains_key(name) || self.named_in(table, USING).is_empty() {
            return TableList::new();
        }
        let key = (table, self.viewer());
        if !self.usings.reached.contains_key(&key) {
            let reached = self.follow_usings(table);
            self.usings.reached.insert(key, reached);
        }
        let (reached, homes) = (&self.usings.reached[&key], &self.usings.homes[name]);
        if reached.len() <= homes.len() {
            return reached.iter().skip(1).copied().filter(|&used| !self.named_in(used, name).is_empty()).collect();
        }
        let mut used: TableList =
            homes.iter().copied().filter(|home| *home != table && reached.contains(home)).collect();
        used.sort_by_key(|home| reached.get_index_of(home));
        used
    }

    fn follow_usings(&mut self, start: TableId) -> Tables {
        let (mut reached, mut next) = (Tables::from_iter([start]), 0);
        while let Some(&table) = reached.get_index(next) {
            for using in self.imported_in(table, USING) {
                reached.extend(self.known.usings.get(&using).and_then(|&used| self.decls[used].table));
            }
            next += 1;
        }
        reached
    }

    /// One directive may name what another brings in, so this goes in rounds, each of which sees the rounds before it.
    /// A directive that names no namespace in the end is reported by the rules.
    fn resolve_usings(&mut self) {
        let mut pending = std::mem::take(&mut self.usings.pending);
        self.usings.is_resolving = true;
        loop {
            let resolved: Vec<_> = pending.iter().filter_map(|&using| Some((using, self.try_using(using)?))).collect();
            if resolved.is_empty() {
                break;
            }
            self.known.usings.extend(resolved);
            self.usings.reached.clear();
            pending.retain(|using| !self.known.usings.contains_key(using));
        }
        self.usings.is_resolving = false;
    }

    fn try_using(&mut self, using: DeclId) -> Option<DeclId> {
        let DeclKind::Using(written) = self.decls[using].ast.kind else { return None };
        self.in_scope(using, |checker| checker.blank_body().quietly(|body| body.namespace_expr(written)).0)
    }
}
