//! What a bare name means at the current place.

use smallvec::SmallVec;

use super::index::FEW;
use crate::check::Checker;
use crate::model::{DeclId, DeclList, DeclRef, Kind, TableId, Ty};
use crate::source::Diagnostic;
use crate::syntax::ast::Name;
use crate::syntax::library;

/// A declaration that a name may mean.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub decl: DeclId,
    /// Arguments for the generic parameters around it.
    pub outer: &'a [Ty],
    /// How far the search went; the nearer of two equally good overloads wins.
    pub distance: u32,
}

pub type FoundList<'a> = SmallVec<[Found<'a>; 4]>;

/// What a name means, of all that it may.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Functions(&'a [Found<'a>]),
    /// With arguments only for the generics around it.
    Decl(DeclRef<'a>),
    Param(Ty),
    /// An error has been reported.
    Faulty,
}

/// What a name means that stands alone.
#[derive(Clone, Copy)]
pub struct Bare<'a> {
    pub choice: Choice<'a>,
    /// Of the nearest type around it, so that it is reached through `this`.
    pub is_member: bool,
}

pub const SCOPE_STEP: u32 = 1 << 10;
const USING_DISTANCE: u32 = 1 << 9;

impl<'a> Checker<'a> {
    /// `found` is not empty.
    pub fn choose(&mut self, found: &[Found<'a>], name: Name<'a>) -> Choice<'a> {
        if found.iter().any(|found| self.syntax.damage.breaks(self.decls[found.decl].span)) {
            return Choice::Faulty;
        }
        let mut accessible = FoundList::from_slice(found);
        accessible.retain(|found| self.is_accessible(found.decl));
        let rank = |found: &&Found| (found.distance, self.decls[found.decl].is_library());
        let Some(&nearest) = accessible.iter().min_by_key(rank) else {
            self.report_inaccessible(found[0].decl, name.span);
            return Choice::Faulty;
        };
        if self.decls[nearest.decl].kind.is_callable() {
            accessible.retain(|found| self.decls[found.decl].kind.is_callable());
            return Choice::Functions(self.alloc_slice(&accessible));
        }
        let chosen = self.linked(nearest.decl);
        for rival in accessible.iter().filter(|rival| rival.distance == nearest.distance && rival.decl != chosen) {
            if self.decls[chosen].ast.is_undefined_struct() && !self.decls[rival.decl].ast.is_undefined_struct() {
                return Choice::Decl(DeclRef { decl: rival.decl, args: rival.outer });
            }
            let (mine, theirs) = (self.decls[chosen], self.decls[rival.decl]);
            // Two of one name in one place are reported where they are declared.
            let same_place = mine.module == theirs.module
                && mine.parent.map(|p| self.decls[p].table) == theirs.parent.map(|p| self.decls[p].table);
            if self.linked(rival.decl) != chosen && !same_place && !self.is_requirement(chosen) && !theirs.is_library()
            {
                let error = Diagnostic::error(name.span, format!("`{}` is ambiguous here", name.text));
                self.report(error.with_label(mine.span, "it may be this").with_label(theirs.span, "or this"));
                return Choice::Faulty;
            }
        }
        Choice::Decl(DeclRef { decl: chosen, args: nearest.outer })
    }

    /// What `scope` itself offers under `name`.
    pub fn found_in(&mut self, scope: DeclId, name: &'a str) -> FoundList<'a> {
        let decl = self.decls[scope];
        if decl.parent.is_none() {
            return self.found_at_top(scope, name);
        }
        if decl.kind == Kind::Namespace {
            return self.found_in_namespace(scope, name);
        }
        // The header of a type is read before its inherited members and extensions can be known.
        let here = self.decls[self.here.scope];
        let is_at_scope = scope == self.here.scope || here.kind == Kind::GenericParam && here.parent == Some(scope);
        let is_in_header = is_at_scope && decl.kind != Kind::Struct
            || matches!(self.known.bases.get(&scope), Some(None))
            || decl.kind == Kind::Extension && matches!(self.known.types.get(&scope), Some(None));
        if decl.kind.is_type_body() && !is_in_header {
            let ty = self.self_type(scope);
            let found = self.find_members(ty, name);
            if !found.is_empty() {
                return found;
            }
        }
        let members = self.own_members(scope, name);
        if members.is_empty() {
            return FoundList::new();
        }
        members.into_iter().map(|member| Found { decl: member, outer: decl.member_params, distance: 0 }).collect()
    }

    pub fn found_at_top(&mut self, root: DeclId, name: &'a str) -> FoundList<'a> {
        let key = (self.decls[root].module, name);
        if let Some(&known) = self.caches.globals.get(&key).filter(|_| !self.here.sees_all) {
            return FoundList::from_slice(known);
        }
        let mut found = if root == self.library_root { FoundList::new() } else { self.found_in_namespace(root, name) };
        if found.iter().all(|found| self.decls[found.decl].kind.is_callable()) {
            let only_overloads = !found.is_empty();
            let mut built_in = self.own_members(self.library_root, name);
            if self.modules[key.0].uses_glsl {
                let own: DeclList =
                    library::find_glsl(name).map(|item| self.library_decl(item, self.library_root)).collect();
                // GLSL's `sign` differs from Slang's only in its result.
                built_in = if name == "sign" { own } else { own.into_iter().chain(built_in).collect() };
            }
            let wanted = built_in.into_iter().filter(|&decl| !only_overloads || self.decls[decl].kind.is_callable());
            found.extend(wanted.map(|decl| Found { decl, outer: &[], distance: SCOPE_STEP }));
        }
        // Many modules may each keep a declaration of this name to themselves.
        if found.len() > FEW && found.iter().any(|found| self.is_accessible(found.decl)) {
            found.retain(|found| self.is_accessible(found.decl));
        }
        if !self.here.sees_all && !self.usings.is_resolving {
            self.caches.globals.insert(key, self.alloc_slice(&found));
        }
        found
    }

    /// A namespace's members, and those that its `using` directives bring in.
    pub fn found_in_namespace(&mut self, namespace: DeclId, name: &'a str) -> FoundList<'a> {
        let Some(table) = self.decls[namespace].table else { return FoundList::new() };
        let mut found = self.namespace_members(table, name, 0);
        for used in self.used_tables(table, name) {
            found.extend(self.namespace_members(used, name, USING_DISTANCE));
        }
        found
    }

    pub fn namespace_members(&mut self, table: TableId, name: &str, distance: u32) -> FoundList<'a> {
        let (members, here) = (self.imported_in(table, name), self.current_module());
        let found =
            |decl: DeclId| Found { decl, outer: &[], distance: distance + u32::from(self.decls[decl].module != here) };
        members.into_iter().map(found).collect()
    }
}
