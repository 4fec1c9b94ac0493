//! The members of a type: its own, its extensions', its bases', and those that its interfaces promise.

use super::lookup::{Found, FoundList};
use crate::check::Checker;
use crate::check::body::Overloads;
use crate::model::tree::Expr;
use crate::model::{Constraint, DeclId, DeclList, Kind, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{ConstraintKind, Name};
use crate::syntax::library::{self, Item, Namesakes};

const EXTENSION_DISTANCE: u32 = 1;
const GENERIC_EXTENSION_DISTANCE: u32 = 3;
/// An extension of every type that meets some constraint yields to one that names the type.
const BLANKET_DISTANCE: u32 = 5;
/// An extension from another module yields to one of this module's.
const IMPORT_DISTANCE: u32 = 1;
const BASE_DISTANCE: u32 = 8;
const INTERFACE_DISTANCE: u32 = 1 << 8;

impl<'a> Checker<'a> {
    pub fn find_members(&mut self, ty: Ty, name: &str) -> FoundList<'a> {
        if !self.unindexed_members.contains(name) && !Namesakes::of(name).has_member() {
            return FoundList::new();
        }
        let mut found = self.implemented_members(ty, name);
        if self.is_own_field(&found) {
            return found;
        }
        let is_constrained = self.types.is_dependent(ty)
            && self.constraints_in_force(ConstraintKind::Conforms).iter().any(|constraint| constraint.subject == ty);
        let is_abstract = self.is_abstract(ty) || is_constrained && found.is_empty();
        // A concrete type has its own member for each requirement, so its interfaces can add only default bodies.
        let may_inherit =
            is_abstract || found.is_empty() && name != "__init" || self.may_have_default_body(&found, name);
        if !may_inherit {
            return found;
        }
        for (index, &interface) in self.supertypes(ty).iter().enumerate() {
            let Some(named) = self.named_of_kind(interface, Kind::Interface) else { continue };
            let distance = INTERFACE_DISTANCE + index as u32;
            let mut members = self.own_members(named.decl, name);
            members.retain(|&mut member| is_abstract || self.has_default_body(member));
            if !members.is_empty() {
                let outer = self.alloc_slice(&[named.args, &[ty]].concat());
                found.extend(members.into_iter().map(|decl| Found { decl, outer, distance }));
            }
        }
        if is_abstract && found.iter().any(|found| found.distance < INTERFACE_DISTANCE) {
            self.prefer_promised(ty, &mut found);
        }
        found
    }

    /// The members of extensions yield if an interface that `ty` is constrained to has one of that name. The
    /// interface's stands for the implementing type's own member, which is the more specific. They stay as overloads.
    fn prefer_promised(&mut self, ty: Ty, found: &mut FoundList<'a>) {
        let mut promised = Vec::new();
        for interface in self.declared_supertypes(ty) {
            self.add_with_bases(interface, ty, &mut promised);
        }
        let is_promised = |member: DeclId| {
            promised
                .iter()
                .any(|&interface| self.types.as_named(interface).map(|named| named.decl) == self.decls[member].parent)
        };
        if found.iter().any(|found| is_promised(found.decl)) {
            let is_overload = |member: DeclId| matches!(self.decls[member].kind, Kind::Function | Kind::Subscript);
            found.retain(|found| found.distance >= INTERFACE_DISTANCE || is_overload(found.decl));
            for found in found.iter_mut().filter(|found| found.distance < INTERFACE_DISTANCE) {
                found.distance += 2 * INTERFACE_DISTANCE;
            }
        }
    }

    /// Whether an interface of the user's might add an overload to those found.
    fn may_have_default_body(&self, found: &[Found], name: &str) -> bool {
        name != "__init"
            && found
                .iter()
                .all(|found| self.decls[found.decl].kind.is_callable() && !self.decls[found.decl].is_library())
    }

    pub fn has_default_body(&mut self, requirement: DeclId) -> bool {
        match self.decls[requirement].kind {
            Kind::Property | Kind::Subscript => {
                self.all_members(requirement).into_iter().any(|accessor| self.has_body(accessor))
            }
            Kind::Variable | Kind::AssociatedType => false,
            Kind::Function | Kind::Constructor | Kind::Accessor => self.has_body(requirement),
            _ => true,
        }
    }

    /// The members that `ty` has without the help of its interfaces.
    pub fn implemented_members(&mut self, ty: Ty, name: &str) -> FoundList<'a> {
        let mut found = FoundList::new();
        self.add_direct_members(ty, name, 0, &mut found);
        if self.is_own_field(&found) {
            return found;
        }
        self.add_extension_members(ty, name, 0, true, &mut found);
        if found.is_empty() && name == "Differential" {
            found.extend(self.made_up_differential(ty));
        }
        if name != "__init" {
            for (index, base) in self.ancestors(ty).into_iter().enumerate() {
                let distance = BASE_DISTANCE * (index as u32 + 1);
                self.add_direct_members(base, name, distance, &mut found);
                self.add_extension_members(base, name, distance, false, &mut found);
            }
        }
        found
    }

    /// A type's own field hides all else, so nothing need be asked of extensions, bases and interfaces.
    fn is_own_field(&self, found: &[Found]) -> bool {
        matches!(found, [only] if only.distance == 0 && self.decls[only.decl].kind == Kind::Field)
    }

    fn add_direct_members(&mut self, ty: Ty, name: &str, distance: u32, found: &mut FoundList<'a>) {
        if let TyKind::Named(named) = self.types[ty]
            && self.decls[named.decl].kind != Kind::Interface
        {
            for &decl in &self.own_members(named.decl, name) {
                found.push(Found { decl, outer: named.args, distance });
            }
        }
    }

    fn add_extension_members(
        &mut self,
        ty: Ty,
        name: &str,
        distance: u32,
        with_blanket: bool,
        found: &mut FoundList<'a>,
    ) {
        let built_in = self.library_extensions_with(ty, with_blanket, Namesakes::of(name));
        for &extension in built_in.iter().chain(&self.user_extensions(ty, name)) {
            let is_blanket = self.is_blanket(extension);
            let Some(outer) = self.extension_arguments(extension, ty).filter(|_| with_blanket || !is_blanket) else {
                continue;
            };
            let is_foreign = self.decls[extension].module != self.current_module() && !self.here.sees_all;
            let generality = match self.decls[extension].own_params() {
                // An extension of the same matrix in another order yields to one of this very type.
                [] => EXTENSION_DISTANCE + u32::from(self.extension_target(extension) != Some(ty)),
                _ if is_blanket => BLANKET_DISTANCE,
                _ => GENERIC_EXTENSION_DISTANCE,
            };
            let distance = distance + generality + if is_foreign { IMPORT_DISTANCE } else { 0 };
            found.extend(self.own_members(extension, name).into_iter().map(|decl| Found { decl, outer, distance }));
        }
    }

    /// The library's extensions that may apply to `ty` and have one of `members`.
    fn library_extensions_with(&mut self, ty: Ty, with_blanket: bool, members: Namesakes) -> DeclList {
        if !members.has_member_of_extension() {
            return DeclList::new();
        }
        let mut extensions = self.library_extensions(ty, with_blanket, |&item| members.has_member_of(item));
        if self.is_generic_texture(ty) && extensions.iter().all(|&it| self.extension_arguments(it, ty).is_none()) {
            let general = library::extensions("_Texture").filter(|&item| members.has_member_of(item));
            extensions.extend(general.map(|item| self.library_decl(item, self.library_root)));
        }
        extensions
    }

    /// Whether more than the texel type of a texture is generic, so that the methods of no one shape may apply.
    fn is_generic_texture(&self, ty: Ty) -> bool {
        let Some(("texture", [_, rest @ ..])) = self.intrinsic_of(ty) else { return false };
        rest.iter().any(|&arg| self.types.is_dependent(arg))
    }

    /// The library's extensions that may apply to `ty`, parsing only those that `wanted` picks.
    pub fn library_extensions(&mut self, ty: Ty, with_blanket: bool, wanted: impl Fn(&Item) -> bool) -> DeclList {
        let heads = self.head_name(ty).into_iter().chain(with_blanket.then_some(library::ANY_TYPE));
        heads
            .flat_map(library::extensions)
            .filter(wanted)
            .map(|item| self.library_decl(item, self.library_root))
            .collect()
    }

    fn is_blanket(&mut self, extension: DeclId) -> bool {
        self.extension_target(extension).is_some_and(|target| matches!(self.types[target], TyKind::Param(..)))
    }

    /// The type that `extension` extends; `None` while its own header is being read.
    pub fn extension_target(&mut self, extension: DeclId) -> Option<Ty> {
        let is_unfinished = matches!(self.known.types.get(&extension), Some(None));
        self.caches.supertypes.may_be_partial |= is_unfinished;
        (!is_unfinished).then(|| self.type_of(extension))
    }

    /// The arguments with which `extension` extends `ty`, if it does.
    pub fn extension_arguments(&mut self, extension: DeclId, ty: Ty) -> Option<&'a [Ty]> {
        let target = self.extension_target(extension)?;
        if self.decls[extension].params.is_empty() {
            return (target == ty || self.differ_in_order(target, ty)).then_some(&[]);
        }
        if let Some(&known) = self.caches.extended.get(&(extension, ty)) {
            return known;
        }
        let args = self.match_extension(extension, target, ty);
        // While a header is being read, a conformance may not be known yet. What converts depends on the place.
        let converts =
            |it: &Constraint| matches!(it.kind, ConstraintKind::Converts | ConstraintKind::ConvertsImplicitly);
        if self.query_depth == 0 && !self.types.is_dependent(ty) && !self.constraints(extension).iter().any(converts) {
            self.caches.extended.insert((extension, ty), args);
        }
        args
    }

    fn match_extension(&mut self, extension: DeclId, target: Ty, ty: Ty) -> Option<&'a [Ty]> {
        let args = self.match_pattern(extension, target, ty)?;
        let extended = self.substitute(target, args);
        (self.canonical(extended) == self.canonical(ty) || self.differ_in_order(extended, ty)).then_some(args)
    }

    /// Every member name of `ty`, for suggestions.
    pub fn member_names(&mut self, ty: Ty) -> Vec<&'a str> {
        let related: Vec<_> =
            [ty].into_iter().chain(self.ancestors(ty)).chain(self.supertypes(ty).iter().copied()).collect();
        let mut containers: Vec<_> = related.into_iter().filter_map(|ty| Some(self.types.as_named(ty)?.decl)).collect();
        let extensions = self.library_extensions(ty, true, |_| true).into_iter().chain(self.extensions.clone());
        containers.extend(
            extensions.filter(|&extension| self.extension_arguments(extension, ty).is_some()).collect::<Vec<_>>(),
        );
        let members: Vec<_> = containers.into_iter().flat_map(|container| self.all_members(container)).collect();
        members.into_iter().map(|member| self.decls[member].name).filter(|name| !name.starts_with("__")).collect()
    }

    pub fn constructors(&mut self, ty: Ty, span: Span) -> Overloads<'a> {
        let found = self.kept_overloads(|| self.member_site(ty), "__init").unwrap_or_else(|| {
            let mut found = self.find_members(ty, "__init");
            found.retain(|found| self.is_accessible(found.decl));
            let found = self.alloc_slice(&found);
            self.keep_overloads(|checker| checker.member_site(ty), "__init", found);
            found
        });
        let text = self.types.as_named(ty).map_or("__init", |named| self.decls[named.decl].name);
        Overloads { name: Name { text, span }, found, receiver: None, explicit: None }
    }

    /// A call of the constructor of `ty` that needs no argument, if it has one.
    pub fn default_constructor(&mut self, ty: Ty, span: Span) -> Option<Expr<'a>> {
        if !self.user_names.contains("__init") || self.named_of_kind(ty, Kind::Struct).is_none() {
            return None;
        }
        self.seeing_all(|checker| {
            let constructors = checker.constructors(ty, span);
            let mut body = checker.blank_body();
            body.best_overload(&constructors, &[]).ok().map(|best| body.finish_call(best, &constructors, span))
        })
    }
}
