//! Adds up each value's adjoint from those of its uses.

use super::Reverser;
use crate::ir::{Inst, LocalId, Op, Type, TypeId, Value};
use crate::passes::autodiff::code::derivative_name;

/// A sum so far, in two parts; one that is missing is zero.
#[derive(Clone, Copy, Default)]
pub struct Adjoint {
    /// From whole uses in the value's own segment.
    near: Option<Value>,
    /// A variable for the rest. For a variable of the source, it is the adjoint of what that holds.
    far: Option<Value>,
}

impl Reverser<'_> {
    /// `None` where the type has no derivative.
    pub(super) fn zero_adjoint(&mut self, local: LocalId) -> Option<Value> {
        let ty = self.held_type(Value::Local(local));
        self.tangents.zero(&mut self.b, ty)
    }

    /// The type of one of the source's values, or of what it points to.
    fn held_type(&self, value: Value) -> TypeId {
        self.b.defs.types.without_pointer(self.b.defs.type_of(self.facts.source, value))
    }

    /// Adds to `place`, which holds an adjoint of the source's `value`.
    pub(super) fn add_into(&mut self, value: Value, place: Value, term: Value) {
        let ty = self.held_type(value);
        self.tangents.add_into(&mut self.b, ty, place, term);
    }

    pub(super) fn accumulate(&mut self, value: Value, term: Value) {
        let (Value::Local(local), true) = (value, self.facts.activity.is_varied(value)) else { return };
        if self.segment == Some(self.facts.shape.homes[local]) && self.whole_of(value).is_none() {
            let (ty, near) = (self.held_type(value), self.adjoints[local].near);
            self.adjoints[local].near = Some(near.map_or(term, |sum| self.tangents.add(&mut self.b, ty, sum, term)));
        } else {
            let place = self.adjoint_place(value);
            self.add_into(value, place, term);
        }
    }

    /// The whole adjoint, once every use has added to it.
    pub(super) fn take(&mut self, local: LocalId) -> Option<Value> {
        let Adjoint { near, far } = std::mem::take(&mut self.adjoints[local]);
        let sum = match (near, far) {
            (near, Some(far)) => {
                near.into_iter().for_each(|near| self.add_into(Value::Local(local), far, near));
                self.b.load(far)
            }
            (near, None) => near?,
        };
        if let Value::Local(sum) = sum
            && self.b.function.locals[sum].name.is_none()
        {
            self.b.function.locals[sum].name = derivative_name(&self.facts.source.locals[local].name);
        }
        Some(sum)
    }

    pub(super) fn adjoint_or_zero(&mut self, local: LocalId) -> Value {
        self.take(local).or_else(|| self.zero_adjoint(local)).expect("a varied value's type has a derivative")
    }

    /// The instruction that takes `value`, an array, struct or matrix, out of a larger one. Its uses then add straight
    /// to the adjoint of that, so that reading one element costs one addition however large the parts between are.
    fn whole_of(&self, value: Value) -> Option<&'_ Inst> {
        let source = self.facts.source;
        let ty = self.b.defs.types[self.b.defs.type_of(source, value)];
        let is_large = matches!(ty, Type::Array(..) | Type::Struct(_) | Type::Matrix { .. });
        source.definition(value).filter(|inst| is_large && matches!(inst.op, Op::Extract(_) | Op::ExtractDynamic))
    }

    /// Where terms of the adjoint of a varied value can be added.
    pub(super) fn adjoint_place(&mut self, value: Value) -> Value {
        match (self.whole_of(value).cloned(), value) {
            (Some(extraction), _) => self.place_in_whole(&extraction),
            (None, Value::Local(local)) => self.adjoint_variable(local),
            (None, _) => unreachable!("a constant is not varied"),
        }
    }

    /// The part of a composite's adjoint that belongs to what `extraction` takes from it.
    pub(super) fn place_in_whole(&mut self, extraction: &Inst) -> Value {
        let whole = self.adjoint_place(extraction.args[0]);
        let Op::Extract(index) = extraction.op else {
            return self.b.element_pointer(whole, self.value(extraction.args[1]));
        };
        let ty = self.b.defs.type_of(self.facts.source, extraction.args[0]);
        let member = self.tangents.member(&mut self.b.defs.types, ty, index).expect("a varied part has a derivative");
        self.b.part_pointer(whole, member)
    }

    pub(super) fn adjoint_variable(&mut self, local: LocalId) -> Value {
        if let Some(known) = self.adjoints[local].far {
            return known;
        }
        let variable = self.within(self.prologues[&self.facts.shape.homes[local].region], |this| {
            let zero = this.zero_adjoint(local).expect("a varied value's type has a derivative");
            this.b.variable_of(zero)
        });
        if let Some(name) = derivative_name(&self.facts.source.locals[local].name) {
            self.b.function.set_name(variable, name);
        }
        *self.adjoints[local].far.insert(variable)
    }
}
