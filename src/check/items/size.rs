//! `sizeof` and `alignof`, which types may depend on and so cannot wait for the IR's layout.

use crate::check::Checker;
use crate::model::{Kind, Ty, TyKind};

#[derive(Clone, Copy, Debug)]
pub struct Size {
    pub bytes: i64,
    pub align: i64,
}

#[derive(Clone, Copy, PartialEq)]
enum Rules {
    /// Everything is aligned to its scalar, and a struct ends at its last field.
    Natural,
    C,
    Std430,
    Std140,
}

fn round_up(bytes: i64, align: i64) -> i64 {
    bytes.saturating_add(align - 1) / align * align
}

impl Size {
    fn repeated(self, count: i64, rules: Rules) -> Size {
        let align = if rules == Rules::Std140 { self.align.max(16) } else { self.align };
        let stride = round_up(self.bytes, align);
        let unpadded = if rules == Rules::Natural && count > 0 { stride - self.bytes } else { 0 };
        Size { bytes: stride.saturating_mul(count) - unpadded, align }
    }
}

impl<'a> Checker<'a> {
    /// `layout` is one of the library's layout types, or `void` for natural layout. `None` where `ty` has no size.
    pub fn size_of(&mut self, ty: Ty, layout: Ty) -> Option<Size> {
        if let Some(&known) = self.caches.sizes.get(&(ty, layout)) {
            return known;
        }
        self.caches.sizes.insert((ty, layout), None);
        let size = self.find_size(ty, layout);
        self.caches.sizes.insert((ty, layout), size);
        size
    }

    fn find_size(&mut self, ty: Ty, layout: Ty) -> Option<Size> {
        let ty = self.without_conditional(ty);
        let rules = match self.head_name(layout) {
            Some("Std140DataLayout" | "D3DConstantBufferDataLayout") => Rules::Std140,
            Some("Std430DataLayout") => Rules::Std430,
            Some("CDataLayout") => Rules::C,
            _ => Rules::Natural,
        };
        if let Some(("atomic", &[value])) = self.intrinsic_of(ty) {
            return self.size_of(value, layout);
        }
        match self.types[ty] {
            TyKind::Void => Some(Size { bytes: 0, align: 1 }),
            TyKind::Scalar(scalar) => {
                let has_small_bools = rules == Rules::C || layout == Ty::VOID;
                let bytes = if ty == Ty::BOOL && has_small_bools { 1 } else { i64::from(scalar.bits() / 8) };
                Some(Size { bytes, align: bytes })
            }
            TyKind::Pointer { .. } => Some(Size { bytes: 8, align: 8 }),
            TyKind::Vector(element, count) => {
                let (element, count) = (self.size_of(element, layout)?, self.types.as_int(count)?.clamp(1, 4));
                let is_aligned_whole = matches!(rules, Rules::Std140 | Rules::Std430);
                let lanes = if is_aligned_whole { (count as u64).next_power_of_two() as i64 } else { 1 };
                Some(Size { bytes: element.bytes * count, align: element.align * lanes })
            }
            TyKind::Matrix(element, rows, columns) => {
                let row = self.types.intern(TyKind::Vector(element, columns));
                Some(self.size_of(row, layout)?.repeated(self.types.as_int(rows)?, rules))
            }
            TyKind::Array(element, length) => {
                Some(self.size_of(element, layout)?.repeated(self.types.as_int(length?)?, rules))
            }
            TyKind::Optional(value) if self.is_optional_pointer(ty) => self.size_of(value, layout),
            TyKind::Named(named) if self.decls[named.decl].kind == Kind::Enum => {
                let tag = self.type_of(named.decl);
                self.size_of(tag, layout)
            }
            TyKind::Named(_) if self.is_interface(ty) || self.intrinsic_of(ty).is_some() => None,
            TyKind::Named(_) | TyKind::Tuple(_) | TyKind::Optional(_) => {
                let whole = self.size_of_parts(ty, layout, rules)?;
                let is_padded = rules != Rules::Natural || matches!(self.types[ty], TyKind::Optional(_));
                Some(if is_padded { Size { bytes: round_up(whole.bytes, whole.align), ..whole } } else { whole })
            }
            _ => None,
        }
    }

    /// To the end of the last one.
    fn size_of_parts(&mut self, ty: Ty, layout: Ty, rules: Rules) -> Option<Size> {
        let mut whole = Size { bytes: 0, align: if rules == Rules::Std140 { 16 } else { 1 } };
        for part in self.stored_types(ty) {
            let part = self.size_of(part, layout)?;
            whole.bytes = round_up(whole.bytes, part.align).saturating_add(part.bytes);
            whole.align = whole.align.max(part.align);
        }
        Some(whole)
    }
}
