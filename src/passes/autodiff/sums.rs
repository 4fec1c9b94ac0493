//! Zeros and sums of derivatives. They go field by field, except where a struct has a `dzero` or a `dadd` of its own.

use super::code::{Code, at_end};
use super::tangents::{Tangents, map_elements, present};
use super::{Differentiator, Outcome};
use crate::ir::{Binary, Builder, Direction, ExitKind, FunctionId, Length, Op, OwnSums, Scalar, Type, TypeId};
use crate::ir::{Types, Value};

impl Tangents {
    /// Whether a `ty`, or a part of it, has a hand-written `dzero` or `dadd`.
    pub fn has_own_sums(&self, types: &Types, ty: TypeId) -> bool {
        !self.own_sums.is_empty() && types.contains(ty, &|part| self.own_sums_of(*part).is_some())
    }

    fn own_sums_of(&self, ty: Type) -> Option<OwnSums> {
        if let Type::Struct(id) = ty { self.own_sums.get(&id).copied() } else { None }
    }

    /// The derivative that is zero, of a `ty` that has one.
    pub fn zero(&mut self, b: &mut Builder, ty: TypeId) -> Option<Value> {
        let tangent = self.of(&mut b.defs.types, ty)?;
        let plain = b.defs.zero(tangent);
        if !self.has_own_sums(&b.defs.types, ty) {
            return Some(plain);
        } else if let Some(own) = self.own_sums_of(b.defs.types[ty]) {
            let zero = b.value(Op::Call(own.zero), &[], own.differential);
            return self.import(b, ty, zero);
        } else if let Type::Array(element, _) = b.defs.types[ty] {
            let zero = self.zero(b, element)?;
            return Some(map_elements(b, plain, |_, _| zero));
        }
        Some((0..b.defs.types.part_count(ty)?).fold(plain, |whole, index| {
            let (member, field) = (self.member(&mut b.defs.types, ty, index), b.defs.types.part(ty, index));
            member
                .and_then(|member| Some((member, self.zero(b, field)?)))
                .map_or(whole, |it| b.insert(whole, it.0, it.1))
        }))
    }

    /// The sum of two derivatives of a `ty`.
    pub fn add(&mut self, b: &mut Builder, ty: TypeId, left: Value, right: Value) -> Value {
        if b.defs.types.scalar_of(ty).is_some() {
            return add_numbers(b, left, right);
        }
        let sum = b.variable_of(left);
        self.add_into(b, ty, sum, right);
        b.load(sum)
    }

    /// Adds to the derivative of a `ty` that `place` holds.
    pub fn add_into(&mut self, b: &mut Builder, ty: TypeId, place: Value, addend: Value) {
        let tangent = b.type_of(addend);
        if !self.has_own_sums(&b.defs.types, ty) {
            add_by_fields(b, place, addend);
        } else if let Some(own) = self.own_sums_of(b.defs.types[ty]) {
            let (stand_in, before) = (present(b, ty), b.load(place));
            let terms = [before, addend].map(|term| self.export(b, stand_in, Some(term), own.differential));
            let sum = b.value(Op::Call(own.add), &terms, own.differential);
            self.import(b, ty, sum).into_iter().for_each(|sum| b.store(place, sum));
        } else if let Type::Array(element, _) = b.defs.types[ty] {
            b.for_each_index(tangent, |b, index| {
                let (place, addend) = (b.element_pointer(place, index), b.element(addend, index));
                self.add_into(b, element, place, addend);
            });
        } else {
            let types = &mut b.defs.types;
            // A member that stands for no field is added as what it is.
            let members = 0..types.part_count(tangent).unwrap_or(0);
            let mut owners: Vec<_> = members.map(|member| types.part(tangent, member)).collect();
            for index in 0..types.part_count(ty).unwrap_or(0) {
                if let Some(member) = self.member(types, ty, index) {
                    owners[member as usize] = types.part(ty, index);
                }
            }
            for (owner, member) in owners.into_iter().zip(0..) {
                let (place, addend) = (b.field_pointer(place, member), b.extract(addend, member));
                self.add_into(b, owner, place, addend);
            }
        }
    }
}

/// Of scalars, vectors or matrices.
pub fn add_numbers(b: &mut Builder, left: Value, right: Value) -> Value {
    let ty = b.type_of(left);
    match b.defs.types.scalar_of(ty) {
        Some(Scalar::Bool) => b.binary(Binary::Or, left, right),
        _ => b.linear(Op::Binary(Binary::Add), &[left, right], ty),
    }
}

fn add_by_fields(b: &mut Builder, place: Value, addend: Value) {
    let ty = b.type_of(addend);
    match b.defs.types[ty] {
        Type::Struct(id) => (0..b.defs.types.structs[id].fields.len() as u32).for_each(|index| {
            let (place, addend) = (b.field_pointer(place, index), b.extract(addend, index));
            add_by_fields(b, place, addend);
        }),
        Type::Array(_, Length::Fixed(_) | Length::Specialized(_)) => b.for_each_index(ty, |b, index| {
            let (place, addend) = (b.element_pointer(place, index), b.element(addend, index));
            add_by_fields(b, place, addend);
        }),
        Type::Scalar(_) | Type::Vector(..) | Type::Matrix { .. } => {
            let before = b.load(place);
            let sum = add_numbers(b, before, addend);
            b.store(place, sum);
        }
        // A hand-written `Differential` may hold a handle, which has no sum.
        Type::Void | Type::String | Type::Array(..) | Type::Pointer(..) | Type::Resource(_) => {}
    }
}

impl Differentiator<'_> {
    /// A function that gives back its argument, a `ty` with sums of its own. An argument goes through it into a call
    /// that is copied in. So what that call's uses of the fields add up to is one term, which meets the others in
    /// `dadd`.
    pub(super) fn gatherer(&mut self, ty: TypeId) -> Outcome<FunctionId> {
        if let Some(&known) = self.gatherers.get(&ty) {
            return Ok(known);
        }
        let (same, mask) = (self.identity("gather", ty)?, vec![true]);
        let mut backward = self.header(same);
        self.extend_backward(&mut backward, &mask);
        let term = Value::Local(backward.params[1].local);
        let b = &mut at_end(&mut self.module.defs, &mut backward);
        let zero = self.tangents.zero(b, ty).expect("only what has a derivative is gathered");
        let sum = self.tangents.add(b, ty, zero, term);
        b.exit(ExitKind::Return, &[sum]);
        let backward = self.add(backward)?;
        self.derivatives.insert((same, Direction::Backward, mask), Some(backward));
        let wrapper = self.wrapper(same, true)?;
        Ok(*self.gatherers.entry(ty).or_insert(wrapper))
    }
}
