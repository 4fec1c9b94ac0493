//! The order in which parameters get their bindings and offsets. It is slangc's, which goes breadth first: through the
//! imports, and then in each module through its namespaces and included files.

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::Linker;
use crate::model::{DeclId, File, Kind, ModuleId};

/// One step of the path from a module's top level down to a declaration. Parameters are sorted by these paths.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    /// All the blocks of a namespace sort together, at the place where the file first opens it.
    Scope(DeclId),
    File {
        depth: usize,
        root: DeclId,
    },
}

impl Linker<'_, '_> {
    pub fn sort_for_layout(&self, parameters: &mut [DeclId], compiled: &[ModuleId]) {
        let modules = self.modules_breadth_first(compiled);
        let files = modules.iter().flat_map(|&module| &self.checker.modules[module].files);
        let depths: FxHashMap<_, _> = files.map(|file| (file.root, file.depth)).collect();
        let identity = |scope: DeclId| (self.checker.enclosing(scope).last(), self.checker.decls[scope].table);
        let mut openings = FxHashMap::default();
        for (id, _) in self.checker.decls.iter().filter(|(_, decl)| decl.kind == Kind::Namespace) {
            openings.entry(identity(id)).or_insert(id);
        }
        parameters.sort_by_cached_key(|&id| {
            let step = |scope| match depths.get(&scope) {
                Some(&depth) => (depth > 0).then_some(Step::File { depth, root: scope }),
                None => Some(Step::Scope(openings.get(&identity(scope)).copied().unwrap_or(scope))),
            };
            let mut path: Vec<_> = self.checker.enclosing(id).skip(1).filter_map(step).collect();
            path.reverse();
            (modules.get_index_of(&self.checker.decls[id].module), path.len(), path)
        });
    }

    fn modules_breadth_first(&self, compiled: &[ModuleId]) -> IndexSet<ModuleId> {
        let mut modules: IndexSet<_> = compiled.iter().copied().collect();
        let mut next = 0;
        while let Some(&module) = modules.get_index(next) {
            let mut files: Vec<&File> = self.checker.modules[module].files.iter().collect();
            files.sort_by_key(|file| file.depth);
            modules.extend(files.into_iter().flat_map(|file| &file.imports));
            next += 1;
        }
        modules
    }
}
