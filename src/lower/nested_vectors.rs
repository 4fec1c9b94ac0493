//! Vectors whose elements are vectors or matrices. They become arrays, or their one element, and have no arithmetic.

use super::Lowerer;
use super::places::{Place, Step};
use crate::ir::{Swizzle, Type, Value};
use crate::model::{Ty, TyKind};

impl<'a> Lowerer<'_, 'a> {
    /// Of a type without generic parameters.
    pub(super) fn holds_vectors(&mut self, ty: Ty) -> bool {
        let TyKind::Vector(element, _) = self.model.kind(ty) else { return false };
        matches!(self.model.kind(element), TyKind::Vector(..) | TyKind::Matrix(..)) && {
            let element = self.ir_type(element);
            !matches!(self.module.defs.types[element], Type::Scalar(_))
        }
    }

    /// The length of `ty`, if it is such a vector.
    pub(super) fn nested_length(&mut self, ty: Ty) -> Option<i64> {
        let ty = self.concrete(ty);
        let TyKind::Vector(_, count) = self.model.kind(ty) else { return None };
        self.model.as_int(count).filter(|_| self.holds_vectors(ty))
    }

    pub(super) fn nested_swizzle(&mut self, whole: Place<'a>, length: i64, swizzle: Swizzle, ty: Ty) -> Place<'a> {
        let indices: Vec<u32> = swizzle.components().iter().map(|&component| component.into()).collect();
        match (length, &indices[..]) {
            (1, [_]) => whole,
            (1, _) => {
                let only = self.read(&whole);
                Place::Value(self.nested_vector(&[only], ty))
            }
            (_, &[index]) => self.part(whole, Step::Index(index)),
            _ => {
                let step = Step::Items(self.model.alloc_slice(&indices), self.lower_type(ty));
                self.part(whole, step)
            }
        }
    }

    /// From one value for each element, or one for all.
    pub(super) fn nested_vector(&mut self, elements: &[Value], ty: Ty) -> Value {
        let (length, lowered) = (self.nested_length(ty).unwrap_or(1) as usize, self.lower_type(ty));
        let element = if length == 1 { lowered } else { self.module.defs.types.part(lowered, 0) };
        let all = if let [only] = *elements { vec![only; length] } else { elements.to_vec() };
        if all.len() != length || all.iter().any(|&value| self.type_of(value) != element) {
            return self.fail(lowered, "a vector of vectors is made from whole elements of its own type");
        }
        if length == 1 { all[0] } else { self.construct(&all, lowered) }
    }
}
