//! What a struct stores: its base, its fields, and the integers that its bit-fields share.

use rustc_hash::FxHashSet;

use super::index::FEW;
use crate::check::Checker;
use crate::check::solve::generics::MAX_TYPE_DEPTH;
use crate::ir::Scalar;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Bits, DeclId, DeclRef, Fields, Kind, Member, Slot, Ty, TyKind};
use crate::source::Span;
use crate::syntax::library::Item;

impl<'a> Checker<'a> {
    pub fn fields(&mut self, id: DeclId) -> &'a Fields<'a> {
        const NONE: Fields = Fields { base: None, slots: &[], members: &[], by_id: &[] };
        self.remember(id, |known| &mut known.fields, &NONE, |checker| checker.find_fields(id))
    }

    fn find_fields(&mut self, id: DeclId) -> &'a Fields<'a> {
        let base = self.bases(id).iter().copied().find(|&base| self.named_of_kind(base, Kind::Struct).is_some());
        let mut slots: Vec<_> = base.map(|ty| Slot { ty, field: None }).into_iter().collect();
        let mut members = Vec::new();
        // The bits taken and the size of the last slot, while further bit-fields may join it.
        let mut open: Option<(u32, u32)> = None;
        for decl in self.members_but(id, Item::has_parameters) {
            if self.decls[decl].kind != Kind::Field {
                continue;
            }
            let ty = self.type_of(decl);
            let bits = match self.bit_width(decl, ty) {
                None => {
                    open = None;
                    let is_faulty = self.decls[decl].ast.bit_width().is_some();
                    slots.push(Slot { ty: if is_faulty { Ty::ERROR } else { ty }, field: Some(decl) });
                    None
                }
                Some((0, _)) => {
                    open = None;
                    members.push(Member { decl, slot: 0, bits: Some(Bits { offset: 0, width: 0 }) });
                    continue;
                }
                Some((width, own_size)) => {
                    let joined = open.filter(|&(taken, size)| taken + width <= size.max(own_size));
                    let (offset, size) = joined.map_or((0, own_size), |(taken, size)| (taken, size.max(own_size)));
                    slots.truncate(slots.len() - usize::from(joined.is_some()));
                    slots.push(Slot { ty: Ty::scalar(Scalar::integer(size, false)), field: None });
                    open = Some((offset + width, size));
                    Some(Bits { offset, width })
                }
            };
            members.push(Member { decl, slot: slots.len() as u32 - 1, bits });
        }
        let in_order = self.alloc_slice(&members);
        members.sort_by_key(|member| member.decl);
        self.alloc(Fields {
            base,
            slots: self.alloc_slice(&slots),
            members: in_order,
            by_id: self.alloc_slice(&members),
        })
    }

    /// A bit-field's width, and the size of its type.
    fn bit_width(&mut self, field: DeclId, ty: Ty) -> Option<(u32, u32)> {
        let decl = self.decls[field];
        let width = self.blank_body().known_integer(decl.ast.bit_width()?)?;
        let problem = match self.tag_type(ty).as_scalar().filter(|scalar| !scalar.is_float()) {
            Some(scalar) if (0..=scalar.bits().into()).contains(&width) => return Some((width as u32, scalar.bits())),
            Some(scalar) => format!("a bit-field of type `{}` has 0 to {} bits", self.show(ty), scalar.bits()),
            None => format!("a bit-field has an integer type, not `{}`", self.show(ty)),
        };
        self.error(decl.span, problem);
        None
    }

    pub fn base_struct(&mut self, ty: Ty) -> Option<Ty> {
        let named = self.named_of_kind(ty, Kind::Struct)?;
        let base =
            self.bases(named.decl).iter().copied().find(|&base| self.named_of_kind(base, Kind::Struct).is_some())?;
        Some(self.substitute(base, named.args))
    }

    /// The base of a struct, the base of that, and so on; a cycle, reported elsewhere, is cut short.
    pub fn ancestors(&mut self, ty: Ty) -> Vec<Ty> {
        let mut chain = Vec::new();
        while let Some(base) = self.base_struct(chain.last().copied().unwrap_or(ty)) {
            if base == ty || chain.contains(&base) || chain.len() > MAX_TYPE_DEPTH as usize {
                break;
            }
            chain.push(base);
        }
        chain
    }

    /// As in slangc, a `Conditional` is laid out as its value, or as nothing. Any other type is itself.
    pub fn without_conditional(&mut self, ty: Ty) -> Ty {
        let Some(named) = self.types.as_named(ty) else { return ty };
        let decl = &self.decls[named.decl];
        match *named.args {
            [held, has_value] if decl.is_library() && decl.name == "Conditional" => {
                match self.types.as_int(has_value) {
                    Some(0) => self.types.tuple(&[]),
                    Some(_) => self.without_conditional(held),
                    None => ty,
                }
            }
            _ => ty,
        }
    }

    /// The types stored directly in a struct, tuple, optional or array (one element for all).
    pub fn stored_types(&mut self, ty: Ty) -> Vec<Ty> {
        match self.types[ty] {
            TyKind::Array(element, _) => vec![element],
            TyKind::Optional(value) => vec![value, Ty::BOOL],
            TyKind::Tuple(parts) => parts.to_vec(),
            TyKind::Named(named) if matches!(self.decls[named.decl].kind, Kind::Struct | Kind::BufferBlock) => {
                self.fields(named.decl).slots.iter().map(|slot| self.substitute(slot.ty, named.args)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether `ty`, or anything stored in it at any depth, is one that `wanted` picks.
    pub fn contains(&mut self, ty: Ty, wanted: &dyn Fn(&mut Self, Ty) -> bool) -> bool {
        if matches!(self.types[ty], TyKind::Scalar(_) | TyKind::Vector(..) | TyKind::Matrix(..)) {
            return wanted(self, ty);
        }
        let (mut pending, mut seen) = (vec![(ty, 0)], FxHashSet::default());
        while let Some((part, depth)) = pending.pop() {
            if wanted(self, part) {
                return true;
            }
            if depth > MAX_TYPE_DEPTH {
                self.report_deep_type(part);
                return false;
            }
            let inside = self.distinct_stored_types(part).into_iter();
            pending.extend(inside.filter(|&inner| seen.insert(inner)).map(|inner| (inner, depth + 1)));
        }
        false
    }

    /// As [`Self::stored_types`], but a large struct lists each type once, since every use of it may search them.
    fn distinct_stored_types(&mut self, ty: Ty) -> Vec<Ty> {
        if let Some(known) = self.indices.stored_types.get(&ty) {
            return known.clone();
        }
        let mut stored = self.stored_types(ty);
        if stored.len() > FEW {
            let mut seen = FxHashSet::default();
            stored.retain(|&part| seen.insert(part));
            self.indices.stored_types.insert(ty, stored.clone());
        }
        stored
    }

    pub fn holds_resource(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| checker.is_resource(part))
    }

    /// Whether `ty` holds plain data in an array without a length, as only the end of a buffer can.
    pub fn is_unsized(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| {
            let TyKind::Array(held, None) = checker.types[part] else { return false };
            !checker.holds_resource(held)
        })
    }

    /// Whether a struct declares how it starts out, by a field default or a constructor without parameters.
    pub fn has_defaults(&mut self, ty: Ty) -> bool {
        self.contains(ty, &|checker, part| {
            checker.named_of_kind(part, Kind::Struct).is_some_and(|named| {
                let members = checker.fields(named.decl).members;
                members.iter().any(|member| checker.decls[member.decl].ast.initializer().is_some())
                    || checker.default_constructor(part, Span::NONE).is_some()
            })
        })
    }

    pub fn is_aggregate(&self, ty: Ty) -> bool {
        matches!(self.types[ty], TyKind::Array(..) | TyKind::Tuple(_) | TyKind::Optional(_))
            || self.named_of_kind(ty, Kind::Struct).is_some() && self.intrinsic_of(ty).is_none()
    }

    /// A struct with a constructor in its own body gets none made for it.
    pub fn declares_constructor(&mut self, ty: Ty) -> bool {
        self.named_of_kind(ty, Kind::Struct).is_some_and(|named| !self.own_members(named.decl, "__init").is_empty())
    }

    /// What the base and each field of a struct are when nothing is given for them.
    pub fn default_parts(&mut self, named: DeclRef<'a>, span: Span) -> Vec<Expr<'a>> {
        let fields = self.fields(named.decl);
        let mut parts: Vec<_> = fields
            .base
            .map(|base| Expr { kind: ExprKind::Default, ty: self.substitute(base, named.args), span })
            .into_iter()
            .collect();
        for member in fields.members {
            let field = DeclRef { decl: member.decl, args: named.args };
            let kind = if self.decls[member.decl].ast.initializer().is_some() {
                ExprKind::DefaultOf(self.alloc(field), None)
            } else {
                ExprKind::Default
            };
            parts.push(Expr { kind, ty: self.type_of_ref(field), span });
        }
        parts
    }
}
