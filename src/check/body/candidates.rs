//! Keeps a call from costing more where its name has many overloads. Such a list is looked up once, and indexed by the
//! types of its parameters, so that a call tries only the overloads that may take its arguments.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::BodyChecker;
use super::expr::{Overloads, Term};
use crate::check::Checker;
use crate::check::items::index::{FEW, Head, Heads, Site};
use crate::check::items::lookup::{Found, FoundList};
use crate::model::tree::Expr;
use crate::model::{DeclId, Kind, Param, Ty, TyKind};
use crate::syntax::ast::Name;
use crate::syntax::modifiers::ModifierKind;

impl<'a> Checker<'a> {
    /// The overloads that [`Self::keep_overloads`] kept for `name` at this site.
    pub fn kept_overloads(&self, site: impl FnOnce() -> Option<Site>, name: &'a str) -> Option<&'a [Found<'a>]> {
        if self.indices.overloads.is_empty() {
            return None;
        }
        self.indices.overloads.get(&(site()?, self.viewer()?, name)).copied()
    }

    /// Keeps `found` if it is long, and if every look-up of `name` at this site will give the same.
    pub fn keep_overloads(&mut self, site: impl FnOnce(&Self) -> Option<Site>, name: &'a str, found: &'a [Found<'a>]) {
        if found.len() <= FEW {
            return;
        }
        let Some((site, viewer)) = site(self).zip(self.viewer()) else { return };
        // While a header is being read, the members that a type inherits may not be known yet.
        let is_settled = matches!(site, Site::Namespace(_)) || self.query_depth == 0;
        if is_settled && !self.usings.is_resolving && self.here.assumed.is_empty() && self.index_if_long(found) {
            self.indices.overloads.insert((site, viewer, name), found);
        }
    }

    /// [`Self::find_members`] for what takes a search through extensions and interfaces, as an operator does.
    pub fn kept_members(&mut self, ty: Ty, name: &'a str) -> &'a [Found<'a>] {
        let key = self.viewer().filter(|_| !self.types.is_dependent(ty)).map(|viewer| (ty, viewer, name));
        if let Some(known) = key.and_then(|key| self.caches.members.get(&key)) {
            return known;
        }
        let found = self.find_members(ty, name);
        let found = self.alloc_slice(&found);
        if let Some(key) = key.filter(|_| self.query_depth == 0) {
            self.caches.members.insert(key, found);
            self.index_if_long(found);
        }
        found
    }

    /// Gives whether it is so long that calls will go by the index.
    fn index_if_long(&mut self, found: &'a [Found<'a>]) -> bool {
        let is_users = |found: &&Found| !self.decls[found.decl].is_library();
        let is_long = found.len() > FEW && found.iter().filter(is_users).count() > FEW;
        self.indices.by_parameter.extend(is_long.then(|| (found.as_ptr().addr(), Vec::new())));
        is_long
    }

    /// The members of a generic type depend on the constraints in force, so it has no site.
    pub fn member_site(&self, ty: Ty) -> Option<Site> {
        let around = self.enclosing(self.here.scope).find(|&scope| self.decls[scope].kind.is_type_body());
        (!self.types.is_dependent(ty)).then_some(Site::Member(ty, around))
    }

    pub fn scope_site(&self, scope: DeclId) -> Option<Site> {
        let decl = &self.decls[scope];
        match decl.kind {
            Kind::Namespace => decl.table.map(Site::Namespace),
            Kind::Struct | Kind::Extension if decl.params.is_empty() => Some(Site::Inside(scope)),
            _ => None,
        }
    }

    /// Those of `overloads` that may take `args`, in their order.
    pub fn candidates(&mut self, overloads: &Overloads<'a>, args: &[Expr<'a>]) -> Cow<'a, [Found<'a>]> {
        let (all, address) = (overloads.found, overloads.found.as_ptr().addr());
        if all.len() <= FEW || overloads.explicit.is_some() || !self.indices.by_parameter.contains_key(&address) {
            return all.into();
        }
        let mut fewest: Option<(usize, usize, Heads)> = None;
        for (position, arg) in args.iter().enumerate() {
            if self.indices.by_parameter[&address].len() == position {
                let groups = self.group_by_parameter(all, position);
                self.indices.by_parameter.entry(address).or_default().insert(position, groups);
            }
            let Some(heads) = self.argument_heads(arg.ty) else { continue };
            let groups = &self.indices.by_parameter[&address][position];
            let count = heads.iter().filter_map(|head| groups.get(head)).map(Vec::len).sum();
            if fewest.as_ref().is_none_or(|fewest| count < fewest.0) {
                fewest = Some((count, position, heads));
            }
        }
        let Some((_, position, heads)) = fewest else { return all.into() };
        let groups = &self.indices.by_parameter[&address][position];
        let mut places: Vec<_> = heads.iter().filter_map(|head| groups.get(head)).flatten().copied().collect();
        places.sort_unstable();
        places.dedup();
        places.into_iter().map(|place| all[place as usize]).collect()
    }

    fn group_by_parameter(&mut self, all: &[Found<'a>], position: usize) -> FxHashMap<Head, Vec<u32>> {
        let mut groups = FxHashMap::<Head, Vec<u32>>::default();
        for (found, place) in all.iter().zip(0..) {
            let head = if self.decls[found.decl].is_library() || self.decls[found.decl].is_variadic {
                Some(Head::Any)
            } else {
                let params = self.signature(found.decl).params;
                params.get(position).map(|param| self.parameter_head(found.decl, param.ty, params))
            };
            head.into_iter().for_each(|head| groups.entry(head).or_default().push(place));
        }
        groups
    }

    /// What an argument must be, or derive from, or hold as a constant buffer, to convert to `ty`.
    fn parameter_head(&mut self, function: DeclId, ty: Ty, params: &[Param<'a>]) -> Head {
        let kind = self.types[ty];
        match kind {
            _ if self.types.has_error(ty) => Head::Any,
            TyKind::Named(_) if self.is_interface(ty) => self.conforming_head(ty).unwrap_or(Head::Any),
            TyKind::Named(_) | TyKind::Array(_, Some(_)) if !self.may_convert_by_constructor(ty) => self.head(ty),
            TyKind::Param(..) if self.decls[function].own_params().contains(&ty) => {
                // Another argument could make it a type that this one merely converts to.
                let mentions = |param: &&Param| self.types.find_dependent(param.ty, &|part| *part == kind).is_some();
                if params.iter().filter(mentions).count() == 1 {
                    self.constrained_head(function, ty)
                } else {
                    Head::Any
                }
            }
            _ => Head::Any,
        }
    }

    fn may_convert_by_constructor(&mut self, ty: Ty) -> bool {
        // An extension may give a constructor to just some instances of a generic type.
        let is_extended = self.extension_table.is_some_and(|table| !self.named_in(table, "__init").is_empty());
        let constructors = self.implemented_members(ty, "__init");
        is_extended && self.types.is_dependent(ty)
            || constructors
                .iter()
                .any(|found| self.decls[found.decl].ast.has_modifier(ModifierKind::ImplicitConversion))
    }

    /// The heads of the parameters that an argument of type `ty` may convert to; `None` if that may be any.
    fn argument_heads(&mut self, ty: Ty) -> Option<Heads> {
        if ty == Ty::LIST || self.types.has_error(ty) || !self.blank_body().converters(ty).is_empty() {
            return None;
        }
        let mut heads = match self.contents_type(ty).or(self.described_type(ty)) {
            Some(contents) => self.argument_heads(contents)?,
            None => Heads::from_slice(&[Head::Any]),
        };
        let as_array = self.array_parts(ty).map(|(element, length)| self.types.intern(TyKind::Array(element, length)));
        for related in self.ancestors(ty).into_iter().chain([ty]).chain(as_array) {
            self.add_heads(related, &mut heads);
        }
        Some(heads)
    }
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn functions_term(&self, found: &'a [Found<'a>], receiver: Option<Expr<'a>>, name: Name<'a>) -> Term<'a> {
        let receiver = receiver.map(|receiver| self.alloc(receiver));
        Term::Functions(self.alloc(Overloads { name, found, receiver, explicit: None }))
    }

    /// What `name` means as a member of `ty`, if it has such a member. `receiver` is asked for only then.
    pub fn member_of(
        &mut self,
        ty: Ty,
        name: Name<'a>,
        receiver: impl FnOnce(&mut Self) -> Option<Expr<'a>>,
    ) -> Option<Term<'a>> {
        if let Some(kept) = self.kept_overloads(|| self.member_site(ty), name.text) {
            let receiver = receiver(self);
            return Some(self.functions_term(kept, receiver, name));
        }
        let found = match self.head_name(ty) {
            Some(_) => FoundList::from_slice(self.kept_members(ty, name.text)),
            None => self.find_members(ty, name.text),
        };
        if found.is_empty() {
            return None;
        }
        let receiver = receiver(self);
        let term = self.found_term(&found, receiver, name);
        if let Term::Functions(overloads) = term {
            self.keep_overloads(|checker| checker.member_site(ty), name.text, overloads.found);
        }
        Some(term)
    }
}
