//! Which interfaces a type conforms to, and what its associated types are.

use rustc_hash::FxHashSet;

use super::generics::MAX_TYPE_DEPTH;
use super::supertypes::Subject;
use crate::check::Checker;
use crate::check::body::Term;
use crate::check::items::extensions::CONFORMANCES;
use crate::model::{DeclId, DeclRef, Kind, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::ConstraintKind;

/// Without a limit, `interface I<T> : I<I<T>>` would have supertypes without end.
const MAX_SUPERTYPES: usize = 1000;

impl<'a> Checker<'a> {
    /// Whether `ty` conforms to an interface, or to each of a conjunction.
    pub fn conforms(&mut self, ty: Ty, interface: Ty) -> bool {
        self.conjuncts(interface).into_iter().all(|wanted| {
            let by_structure = self.head_name(wanted).and_then(|name| self.conforms_by_structure(ty, name));
            by_structure.unwrap_or_else(|| {
                let (all, wanted) = (self.supertypes(ty), self.canonical(wanted));
                all.contains(&wanted) || all.iter().any(|&supertype| self.canonical(supertype) == wanted)
            })
        })
    }

    /// Every interface that `ty` conforms to by declaration, nearest first.
    pub fn supertypes(&mut self, ty: Ty) -> &'a [Ty] {
        let key = if self.types.is_dependent(ty) {
            Subject::Generic(ty, self.constrained_scope())
        } else {
            Subject::Concrete(ty)
        };
        if let Some(known) = self.caches.supertypes.get(key) {
            return known;
        }
        self.caches.supertypes.insert(key, &[]);
        let mut all = Vec::new();
        for direct in self.declared_supertypes(ty) {
            self.add_with_bases(direct, ty, &mut all);
        }
        let built_in = self.library_extensions(ty, true, |item| item.has_bases());
        let (mut known, mut applied) = (self.alloc_slice(&all), FxHashSet::default());
        self.caches.supertypes.insert(key, known);
        // One extension's conformance may be what the next one's constraint asks for.
        loop {
            let before = known.len();
            let declared = self.seeing_all(|checker| checker.user_extensions(ty, CONFORMANCES));
            for extension in built_in.iter().copied().chain(declared) {
                if applied.contains(&extension) {
                    continue;
                }
                let Some(args) = self.extension_arguments(extension, ty) else { continue };
                applied.insert(extension);
                for &base in self.bases(extension) {
                    let base = self.substitute(base, args);
                    self.add_with_bases(base, ty, &mut all);
                }
                known = self.alloc_slice(&all);
                self.caches.supertypes.insert(key, known);
            }
            if known.len() == before {
                return known;
            }
        }
    }

    pub fn declared_supertypes(&mut self, ty: Ty) -> Vec<Ty> {
        let mut direct = Vec::new();
        if self.types.is_dependent(ty) {
            let constraints = self.constraints_in_force(ConstraintKind::Conforms);
            let stated = constraints.iter().map(|constraint| (constraint.subject, constraint.bound));
            direct
                .extend(stated.chain(self.here.assumed.iter().copied()).filter(|pair| pair.0 == ty).map(|pair| pair.1));
        }
        match self.types[ty] {
            // The first of a pack, or an element of a trimmed one, is as constrained as any other element.
            TyKind::Each(_) | TyKind::Query(..) => {
                let any = self.source_pack(ty).map(|pack| self.constrained_form(pack)).filter(|&any| any != ty);
                direct.extend(any.map_or(Vec::new(), |any| self.declared_supertypes(any)));
            }
            TyKind::Conjunction(_) => direct.push(ty),
            TyKind::Named(named) if self.decls[named.decl].kind == Kind::Interface => direct.push(ty),
            TyKind::Opened(interface, _) => direct.push(interface),
            TyKind::Named(named) | TyKind::Associated(named) => {
                for &base in self.bases(named.decl) {
                    direct.push(self.substitute(base, named.args));
                }
                if self.decls[named.decl].kind == Kind::AssociatedType {
                    direct.extend(self.stated_bounds(named, ConstraintKind::Conforms));
                }
                if self.decls[named.decl].kind == Kind::Enum {
                    direct.push(self.library_interface("__EnumType"));
                }
            }
            TyKind::Param(param, _) if self.param_syntax(ty).is_none() => {
                let interface = self.decls[param].parent.map(|interface| self.own_ref(interface));
                direct.extend(interface.map(|interface| self.types.intern(TyKind::Named(interface))));
            }
            _ => {}
        }
        direct
    }

    pub fn add_with_bases(&mut self, base: Ty, this: Ty, all: &mut Vec<Ty>) {
        if self.named_of_kind(base, Kind::Struct).is_some() {
            if self.ancestors(base).len() > MAX_TYPE_DEPTH as usize {
                return;
            }
            let inherited = self.supertypes(base);
            return all.extend(inherited.iter().filter(|interface| !all.contains(interface)).collect::<Vec<_>>());
        }
        for interface in self.conjuncts(base) {
            let Some(named) = self.named_of_kind(interface, Kind::Interface) else { continue };
            if all.contains(&interface) {
                continue;
            }
            if all.len() >= MAX_SUPERTYPES {
                let message = format!("a type conforms to at most {MAX_SUPERTYPES} interfaces, and this is one more");
                return self.diagnostics.push(Diagnostic::error(self.decls[named.decl].span, message));
            }
            all.push(interface);
            for &inherited in self.bases(named.decl) {
                let inherited = self.substitute(inherited, &[named.args, &[this]].concat());
                self.add_with_bases(inherited, this, all);
            }
        }
    }

    /// What an associated type's `where` clauses, and each `__constraint` of its implementer's interfaces, say of it.
    fn stated_bounds(&mut self, member: DeclRef<'a>, kind: ConstraintKind) -> Vec<Ty> {
        let Some(&this) = member.args.last() else { return Vec::new() };
        let mut statements = vec![member];
        for &interface in if self.user_names.contains("") { self.supertypes(this) } else { &[] } {
            let Some(named) = self.types.as_named(interface) else { continue };
            let args = self.alloc_slice(&[named.args, &[this]].concat());
            statements.extend(self.own_members(named.decl, "").into_iter().map(|decl| DeclRef { decl, args }));
        }
        let mut bounds = Vec::new();
        for DeclRef { decl, args } in statements {
            for constraint in self.constraints(decl).iter().filter(|constraint| constraint.kind == kind) {
                let TyKind::Associated(subject) = self.types[constraint.subject] else { continue };
                if subject.decl == member.decl && subject.args.last() == self.decls[decl].params.last() {
                    bounds.push(self.substitute(constraint.bound, args));
                }
            }
        }
        bounds
    }

    /// An associated type or constant: what the implementing type declares under that name, once that type is known.
    pub fn associated(&mut self, member: DeclRef<'a>) -> Ty {
        let this =
            member.args.last().copied().filter(|&this| self.is_requirement(member.decl) && !self.types.has_error(this));
        let (Some(this), decl) = (this, self.decls[member.decl]) else { return Ty::ERROR };
        if self.query_depth >= crate::check::MAX_QUERY_DEPTH {
            self.diagnostics
                .push(Diagnostic::error(decl.span, format!("`{}` is defined in terms of itself", decl.name)));
            return Ty::ERROR;
        }
        self.query_depth += 1;
        let answer = if self.is_abstract(this) || self.is_interface(this) {
            self.promised_member(member)
        } else {
            // A missing member is reported where the conformance is declared.
            self.seeing_all(|checker| checker.declared_member(member.decl, this)).unwrap_or(Ty::ERROR)
        };
        self.query_depth -= 1;
        answer
    }

    /// An associated type or constant of a type that is not known yet. It stays abstract unless a constraint says what
    /// it equals.
    fn promised_member(&mut self, member: DeclRef<'a>) -> Ty {
        let stated = self.stated_bounds(member, ConstraintKind::Equals).first().copied();
        if let Some(defined) = stated.or_else(|| self.promised_differential(member)) {
            return defined;
        }
        let unknown = self.types.intern(TyKind::Associated(member));
        let equalities = self.constraints_in_force(ConstraintKind::Equals);
        equalities.iter().find(|equality| equality.subject == unknown).map_or(unknown, |equality| equality.bound)
    }

    fn declared_member(&mut self, requirement: DeclId, this: Ty) -> Option<Ty> {
        let required = self.decls[requirement];
        let found = self.implemented_members(this, required.name).into_iter().min_by_key(|found| found.distance)?;
        let found = DeclRef { decl: found.decl, args: found.outer };
        match (required.kind, self.blank_body().quietly(|body| body.decl_term(found, None, Span::NONE)).0) {
            (Kind::AssociatedType, Term::Type(ty)) => Some(ty),
            (Kind::Variable, Term::Value(value)) => {
                self.blank_body().constant(&value).map(|value| self.as_argument(value))
            }
            _ => None,
        }
    }

    pub fn conjunction(&mut self, left: Ty, right: Ty, span: Span) -> Ty {
        if let Some(&other) = [left, right].iter().find(|&&side| !self.is_interface(side)) {
            if other != Ty::ERROR {
                self.error(span, format!("`&` joins interfaces, and `{}` is not one", self.show(other)));
            }
            return Ty::ERROR;
        }
        let mut parts = [self.conjuncts(left), self.conjuncts(right)].concat();
        parts.sort_by_cached_key(|&part| self.lasting_order(part));
        parts.dedup();
        if let [only] = parts[..] {
            only
        } else {
            self.model.types.intern(TyKind::Conjunction(self.model.alloc_slice(&parts)))
        }
    }

    pub fn may_conform(&mut self, ty: Ty, interface: Ty) -> bool {
        let optional = self.constraints_in_force(ConstraintKind::MayConform);
        self.types.has_error(ty)
            || self.decls[self.here.scope].is_library()
            || optional.iter().any(|constraint| constraint.subject == ty && constraint.bound == interface)
    }

    /// Takes it as given that each type conforms to its interface, until [`Self::forget_assumptions`] gets the result.
    pub fn assume(&mut self, conformances: &[(Ty, Ty)]) -> usize {
        if !conformances.is_empty() {
            self.here.assumed.extend(conformances);
            self.caches.supertypes.forget_generic();
        }
        conformances.len()
    }

    pub fn forget_assumptions(&mut self, count: usize) {
        if count > 0 {
            self.here.assumed.truncate(self.here.assumed.len() - count);
            self.caches.supertypes.forget_generic();
        }
    }
}
