//! The `Differential` of a struct that does not declare one, and which of its fields stands for which.

use super::custom::last_name;
use super::{is_no_diff, variable};
use crate::check::items::lookup::Found;
use crate::check::{Checker, Witness};
use crate::model::{Carries, DeclId, DeclRef, Kind, Ty, TyKind};
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

pub const DIFFERENTIAL: &str = "Differential";

impl<'a> Checker<'a> {
    /// What `ty.Differential` means where neither `ty` nor an extension of it says.
    pub fn made_up_differential(&mut self, ty: Ty) -> Option<Found<'a>> {
        let declarer = self.conformance_declarer(ty)?;
        let make = |checker: &mut Self| checker.make_differential(declarer.decl);
        let decl = self.remember(declarer.decl, |known| &mut known.derivatives.differentials, None, make)?;
        Some(Found { decl, outer: declarer.args, distance: 0 })
    }

    /// The struct or the extension that makes `ty` conform to `IDifferentiable`.
    fn conformance_declarer(&mut self, ty: Ty) -> Option<DeclRef<'a>> {
        let own = self.named_of_kind(ty, Kind::Struct)?;
        let (wanted, mut declarers) = (self.library_interface("IDifferentiable"), vec![own]);
        for decl in self.user_extensions(ty, crate::check::items::extensions::CONFORMANCES) {
            declarers.extend(self.extension_arguments(decl, ty).map(|args| DeclRef { decl, args }));
        }
        declarers.into_iter().find(|declarer| {
            let mut interfaces = Vec::new();
            for &base in self.bases(declarer.decl) {
                let base = self.substitute(base, declarer.args);
                self.add_with_bases(base, ty, &mut interfaces);
            }
            interfaces.contains(&wanted)
        })
    }

    /// The type itself if every field is its own `Differential`, and else a struct of the fields that have one.
    fn make_differential(&mut self, declarer: DeclId) -> Option<DeclId> {
        let this = self.self_type(declarer);
        let named = self.named_of_kind(this, Kind::Struct)?;
        let (mut fields, mut base, mut is_same) = (Vec::new(), None, true);
        for slot in self.fields(named.decl).slots {
            let ty = self.substitute(slot.ty, named.args);
            let is_detached = slot.field.is_some_and(|field| is_no_diff(self.decls[field].ast));
            let differential =
                (!is_detached && self.carries(ty) == Carries::Value).then(|| self.differential(ty, Carries::Value));
            is_same &= differential.map(|it| self.canonical(it)) == Some(self.canonical(ty));
            match slot.field {
                Some(field) => fields.extend(differential.map(|ty| (self.decls[field].ast, ty))),
                None => base = base.or(differential),
            }
        }
        let (span, interface) = (self.decls[named.decl].span, self.library_interface("IDifferentiable"));
        let public = ast::Modifier { kind: ModifierKind::Public, name: ast::Name { text: "public", span }, args: &[] };
        let (modifiers, written) =
            (self.alloc_slice(&[public]), self.alloc(ast::Expr { kind: ast::ExprKind::Name("This"), span }));
        let make = |name, span, kind| ast::Decl { modifiers, ..ast::Decl::synthetic(name, span, kind) };
        if is_same {
            let alias = self.add_decl(self.alloc(make(DIFFERENTIAL, span, DeclKind::Alias(written))), declarer);
            self.known.types.insert(alias, Some(this));
            return Some(alias);
        }
        let mut members: Vec<_> =
            fields.iter().map(|(field, _)| make(field.name.text, field.name.span, variable(None))).collect();
        members.push(make(DIFFERENTIAL, span, DeclKind::Alias(written)));
        let members = self.alloc_slice(&members);
        let (bases, parsed) = (std::slice::from_ref(written), Some(ast::Members::Parsed(members)));
        let id = self.add_decl(
            self.alloc(make(DIFFERENTIAL, span, DeclKind::Struct { bases, members: parsed, alias: None })),
            declarer,
        );
        let bases = self.alloc_slice(&base.into_iter().chain([interface]).collect::<Vec<_>>());
        self.known.bases.insert(id, Some(bases));
        let types = fields.iter().map(|&(_, ty)| ty).chain([self.own_type(id)]);
        for (member, ty) in members.iter().zip(types) {
            let member = self.declare(member, id);
            self.known.types.insert(member, Some(ty));
        }
        Some(id)
    }

    /// Whether a `Differential` is made up, and so needs no checking.
    pub fn is_made_up_differential(&self, id: DeclId) -> bool {
        let declarer = self.decls[id].parent.and_then(|parent| self.known.derivatives.differentials.get(&parent));
        declarer == Some(&Some(Some(id)))
    }

    /// Whether `ty` is a differentiable struct with a hand-written `dzero` or `dadd`.
    pub fn writes_own_sums(&mut self, ty: Ty) -> bool {
        let Some(decl) = self.named_of_kind(ty, Kind::Struct).map(|named| self.decls[named.decl]) else { return false };
        let is_written = |checker: &mut Self, name| {
            let requirement = checker.library_requirement("IDifferentiable", name, ty);
            matches!(checker.witness(requirement, decl.span), Witness::Forward(_))
        };
        !decl.is_library()
            && self.differential_of(ty).is_some_and(|(carries, _)| carries == Carries::Value)
            && (is_written(self, "dzero") || is_written(self, "dadd"))
    }

    /// The same of `ty` or of anything stored in it.
    pub fn holds_own_sums(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| checker.writes_own_sums(part))
    }

    /// What is known of `T.Differential` for a `T` that is not known itself.
    pub fn promised_differential(&mut self, member: DeclRef<'a>) -> Option<Ty> {
        let (decl, this) = (self.decls[member.decl], *member.args.last()?);
        (decl.name == DIFFERENTIAL && decl.is_library()).then_some(())?;
        // An interface value's derivative is such a value too, which holds the derivatives of what the first holds.
        let is_own = matches!(self.types[this], TyKind::Associated(inner) if inner.decl == member.decl)
            || self.is_interface(this)
            || self.conforms_by_structure(this, "__Floats") == Some(true);
        is_own.then_some(this)
    }

    /// The `[DerivativeMember]` of a field of `ty`. An extension gives one by declaring the field again as `extern`.
    pub(super) fn derivative_member_attribute(&mut self, ty: Ty, field: DeclId) -> Option<&'a ast::Attribute<'a>> {
        let decl = self.decls[field];
        decl.ast.attribute(AttributeKind::DerivativeMember).or_else(|| {
            let declarer = self.conformance_declarer(ty).filter(|it| Some(it.decl) != decl.parent)?;
            let mut again = self.all_members(declarer.decl).into_iter().map(|member| self.decls[member].ast);
            again.find(|it| it.name.text == decl.name)?.attribute(AttributeKind::DerivativeMember)
        })
    }

    /// For each slot of the struct `ty`, the slot of `differential` that holds its derivative.
    pub fn derivative_members(&mut self, ty: Ty, differential: Ty, carries: Carries) -> Vec<Option<u32>> {
        self.seeing_all(|checker| checker.match_members(ty, differential, carries))
    }

    fn match_members(&mut self, ty: Ty, differential: Ty, carries: Carries) -> Vec<Option<u32>> {
        let (Some(named), theirs) = (self.types.as_named(ty), self.named_of_kind(differential, Kind::Struct)) else {
            return Vec::new();
        };
        let (their_slots, their_types) =
            (theirs.map_or(&[][..], |it| self.fields(it.decl).slots), self.stored_types(differential));
        let slots = self.fields(named.decl).slots;
        let member = |slot: &crate::model::Slot| {
            let name = match slot.field {
                Some(field) if is_no_diff(self.decls[field].ast) => return None,
                Some(field) => {
                    let named = self.derivative_member_attribute(ty, field).and_then(|it| last_name(it.args.first()?));
                    Some(named.unwrap_or(self.decls[field].name))
                }
                None => None,
            };
            let position = their_slots.iter().position(|theirs| theirs.field.map(|it| self.decls[it].name) == name)?;
            let own = self.substitute(slot.ty, named.args);
            let fits = match self.carries(own) {
                Carries::Nothing => false,
                kind => kind == carries && self.differential(own, kind) == their_types[position],
            };
            fits.then_some(position as u32)
        };
        slots.iter().map(member).collect()
    }
}
