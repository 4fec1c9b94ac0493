//! The types that a debugger is shown, and which of them can be shown in one piece.

use rustc_hash::FxHashMap;

use crate::ir::debug::{Member, SourceType, SourceTypeId, SourceTypeKind};
use crate::ir::{Definitions, Length, Space, Type, TypeId};

/// A struct of up to so many pieces is shown field by field, so that one dead field does not hide the others.
const MAX_PIECES: u32 = 32;
/// What cannot be shown whole, and has more pieces than this, is left out.
const MAX_FORCED_PIECES: u32 = 128;

#[derive(Clone, Copy)]
pub struct Shown {
    pub id: SourceTypeId,
    /// Whether its values reach the emitter as they are. Later passes take apart or rebuild the others.
    pub is_stable: bool,
    /// How many values it takes to show one.
    pub pieces: u32,
    pub is_split: bool,
}

/// `None` for a type without a value to show, and for one that is being worked out.
#[derive(Default)]
pub struct ShownTypes(FxHashMap<TypeId, Option<Shown>>);

impl ShownTypes {
    pub fn get(&mut self, defs: &mut Definitions, ty: TypeId) -> Option<Shown> {
        if let Some(&known) = self.0.get(&ty) {
            return known;
        }
        self.0.insert(ty, None);
        let shown = self.work_out(defs, ty).filter(|shown| shown.pieces <= MAX_FORCED_PIECES);
        self.0.insert(ty, shown);
        shown
    }

    fn work_out(&mut self, defs: &mut Definitions, ty: TypeId) -> Option<Shown> {
        let whole = |defs: &mut Definitions, kind, bits| {
            let id = defs.debug.types.push(SourceType { kind, bits });
            Shown { id, is_stable: true, pieces: 1, is_split: false }
        };
        let (count, is_odd_matrix) = match defs.types[ty] {
            Type::Scalar(scalar) => return Some(whole(defs, SourceTypeKind::Scalar(scalar), scalar.bits())),
            Type::Pointer(Space::Device, pointee) => {
                // A struct that is met only through pointers could lead back here, so only a known one is followed.
                let is_simple = !matches!(defs.types.innermost(pointee), Type::Struct(_) | Type::Pointer(..));
                let pointee = if is_simple { self.get(defs, pointee) } else { self.0.get(&pointee).copied().flatten() };
                return Some(whole(defs, SourceTypeKind::Pointer(pointee.map(|pointee| pointee.id)), 64));
            }
            Type::Struct(_) => return self.structure(defs, ty),
            Type::Vector(_, count) => (count.into(), false),
            Type::Matrix { scalar, rows, columns, .. } => {
                (rows.into(), !scalar.is_float() || rows == 1 || columns == 1)
            }
            Type::Array(_, Length::Fixed(count @ 1..)) => (count, false),
            _ => return None,
        };
        let part = defs.types.part(ty, 0);
        let part = self.get(defs, part)?;
        let kind = match defs.types[ty] {
            Type::Vector(..) => SourceTypeKind::Vector(part.id, count),
            Type::Matrix { .. } if !is_odd_matrix => SourceTypeKind::Matrix(part.id, count),
            _ => SourceTypeKind::Array(part.id, count),
        };
        let shown = whole(defs, kind, defs.debug.types[part.id].bits.saturating_mul(count));
        let split = Shown { is_stable: false, pieces: part.pieces.saturating_mul(count), is_split: true, ..shown };
        Some(if part.is_stable && !is_odd_matrix { shown } else { split })
    }

    fn structure(&mut self, defs: &mut Definitions, ty: TypeId) -> Option<Shown> {
        let definition = defs.types.as_struct(ty)?.clone();
        let (mut members, mut is_stable, mut pieces, mut bits) = (Vec::new(), true, 0u32, 0u32);
        for (field, index) in definition.fields.into_iter().zip(0..) {
            let shown = self.get(defs, field.ty);
            is_stable &= shown.is_some_and(|shown| shown.is_stable);
            let Some(shown) = shown else { continue };
            pieces = pieces.saturating_add(shown.pieces);
            bits = bits.saturating_add(defs.debug.types[shown.id].bits);
            members.push(Member { name: field.name, span: field.span, ty: shown.id, field: index });
        }
        if members.is_empty() {
            return None;
        }
        let kind = SourceTypeKind::Struct { name: definition.name, span: definition.span, members };
        let (id, is_split) = (defs.debug.types.push(SourceType { kind, bits }), !is_stable || pieces <= MAX_PIECES);
        Some(Shown { id, is_stable, pieces: if is_split { pieces } else { 1 }, is_split })
    }
}
