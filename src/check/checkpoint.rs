//! A checker that is put aside between compilations, and what a later module must be like for it to go on from there.

use std::collections::BTreeMap;

use super::Checker;
use super::derivatives::is_offer;
use crate::base::Id;
use crate::model::DeclId;
use crate::source::{FileId, Severity};
use crate::syntax::Syntax;
use crate::syntax::ast::{Decl, DeclKind, Members};
use crate::syntax::library::Item;
use crate::syntax::modifiers::ModifierKind;

/// With more, copying a checkpoint would cost a small shader more than reading its own built-ins.
const MOST_LIBRARY_DECLS: usize = 512;

pub type Checkpoint<'a> = Checker<'a, (), ()>;

#[derive(Default)]
pub struct Missed {
    bodies: Vec<DeclId>,
    /// Each after its container.
    headers: Vec<Header>,
}

/// A declaration of the library, and what was asked about it.
struct Header {
    item: Item,
    container: Option<Item>,
    has_signature: bool,
    has_type: bool,
}

impl Missed {
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty() && self.headers.is_empty()
    }
}

impl<'a, S, A> Checker<'a, S, A> {
    fn exchange<T, B: Copy>(self, syntax: T, arena: B) -> (Checker<'a, T, B>, S) {
        let checker = Checker {
            syntax,
            model: self.model.with_arena(arena),
            options: self.options,
            library_root: self.library_root,
            library_decls: self.library_decls,
            user_names: self.user_names,
            unindexed_members: self.unindexed_members,
            unsupported_names: self.unsupported_names,
            attribute_definitions: self.attribute_definitions,
            extensions: self.extensions,
            extension_table: self.extension_table,
            usings: self.usings,
            indices: self.indices,
            local_types: self.local_types,
            module_of_file: self.module_of_file,
            import_depth: self.import_depth,
            load_order: self.load_order,
            settled_modules: self.settled_modules,
            caches: self.caches,
            obligations: self.obligations,
            here: self.here,
            query_depth: self.query_depth,
            diagnostics: self.diagnostics,
            first_unsupported: self.first_unsupported,
            trace: self.trace,
        };
        (checker, self.syntax)
    }
}

impl<'a> Checkpoint<'a> {
    /// `syntax` must have the same trees, in the same files, for every module that has been loaded.
    pub fn resume(self, syntax: Syntax<'a>) -> Checker<'a> {
        let arena = syntax.arena;
        self.exchange(syntax, arena).0
    }

    /// What `later`, which went on from here, had to work out, and the next to do so need not.
    pub fn missed(&self, later: &Checker) -> Missed {
        let is_missed = |id: &DeclId| id.index() < self.model.decls.len() && !self.model.known.bodies.contains_key(id);
        let mut bodies = Vec::from_iter(later.known.bodies.keys().copied().filter(is_missed));
        bodies.sort_unstable();
        let mut headers = Vec::new();
        if (self.library_decls.len() + 1..MOST_LIBRARY_DECLS).contains(&later.library_decls.len()) {
            let items = BTreeMap::from_iter(later.library_decls.iter().map(|(&item, &id)| (id, item)));
            let new = items.range(DeclId::from_index(self.model.decls.len())..);
            headers.extend(new.map(|(id, &item)| Header {
                item,
                container: later.decls[*id].parent.and_then(|parent| items.get(&parent).copied()),
                has_signature: later.known.signatures.contains_key(id),
                has_type: later.known.types.contains_key(id),
            }));
        }
        Missed { bodies, headers }
    }

    /// Whether a module with these declarations could add a meaning to a name that has been looked up.
    pub fn shares_a_name_with(&self, decls: &[Decl]) -> bool {
        let names = &self.model.tables[self.model.global_table].by_name;
        decls.iter().any(|decl| !matches!(decl.kind, DeclKind::Import(_)) && names.contains_key(decl.name.text))
    }
}

impl<'a> Checker<'a> {
    pub fn pause(self) -> (Checkpoint<'a>, Syntax<'a>) {
        self.exchange((), ())
    }

    /// Of a checker that has gone on from the checkpoint that `missed` is of.
    pub fn catch_up(&mut self, missed: &Missed) {
        missed.bodies.iter().for_each(|&id| _ = self.body(id));
        for header in &missed.headers {
            let container = header.container.map_or(self.library_root, |item| self.library_decls[&item]);
            let id = self.library_decl(header.item, container);
            if header.has_signature {
                self.signature(id);
            }
            if header.has_type {
                self.type_of(id);
            }
            if header.has_signature || header.has_type {
                self.constraints(id);
            }
        }
    }

    /// Whether nothing has gone wrong so far.
    pub fn is_sound(&self) -> bool {
        let mut unflushed = self.diagnostics.iter().chain(&self.here.diagnostics);
        unflushed.all(|diagnostic| diagnostic.severity != Severity::Error)
            && !self.syntax.diagnostics.has_errors()
            && self.syntax.damage.is_empty()
    }

    pub fn has_loaded(&self, file: FileId) -> bool {
        self.module_of_file.contains_key(&file)
    }
}

/// Whether these declarations leave the meaning of what their module imports as it is, given names of their own.
pub fn keeps_to_itself(decls: &[Decl]) -> bool {
    decls.iter().all(|decl| {
        let is_apart = match decl.kind {
            DeclKind::Namespace(_) | DeclKind::Extension { .. } | DeclKind::Include(_) => false,
            DeclKind::Struct { members: Some(Members::Parsed(members)), .. }
            | DeclKind::Interface { members: Members::Parsed(members), .. }
            | DeclKind::BufferBlock { fields: members, .. }
            | DeclKind::Property { accessors: members, .. }
            | DeclKind::Subscript { accessors: members, .. } => keeps_to_itself(members),
            _ => true,
        };
        is_apart && !decl.has_modifier(ModifierKind::Export) && !decl.attributes.iter().any(is_offer)
    })
}
