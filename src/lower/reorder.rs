//! Converts a value to a type that differs only in the order of its matrices. No number moves: the order matters only
//! when the value is stored.

use super::Lowerer;
use crate::ir::{Binary, Compare, ExitKind, Length, Op, Scalar, Type, TypeId, Value};

/// A longer array is converted by a loop, unless it is a constant.
const MAX_LISTED_ELEMENTS: u32 = 16;

impl Lowerer<'_, '_> {
    /// An array keeps its own length, which `to` may leave open.
    pub(super) fn reorder(&mut self, value: Value, to: TypeId) -> Value {
        let to = match (self.kind_of(value), self.module.defs.types[to]) {
            (Type::Array(_, length), Type::Array(element, _)) => {
                self.module.defs.types.intern(Type::Array(element, length))
            }
            _ => to,
        };
        match self.kind_of(value) {
            _ if self.type_of(value) == to => value,
            Type::Array(_, Length::Unbounded) => {
                self.fail(to, "an array without a length cannot change the order of its matrices")
            }
            Type::Array(_, Length::Specialized(length)) => {
                let count = self.build().load(Value::Global(length));
                self.reorder_in_loop(value, count, to)
            }
            Type::Array(_, Length::Fixed(count)) if count > MAX_LISTED_ELEMENTS && value.as_constant().is_none() => {
                let count = self.module.defs.int(Scalar::I32, count.into());
                self.reorder_in_loop(value, count, to)
            }
            Type::Array(..) | Type::Struct(_) => {
                let parts = self.parts(value).into_iter().zip(0..).map(|(part, index)| {
                    let wanted = self.module.defs.types.part(to, index);
                    self.reorder(part, wanted)
                });
                let parts: Vec<_> = parts.collect();
                self.construct(&parts, to)
            }
            _ => self.convert(value, to),
        }
    }

    fn reorder_in_loop(&mut self, array: Value, count: Value, to: TypeId) -> Value {
        let (count, first) = (self.convert(count, TypeId::I32), self.module.defs.int(Scalar::I32, 0));
        let (source, counter, result) = (self.temporary(array), self.temporary(first), self.build().variable(to));
        let [body, continuing, then, otherwise] = [(); 4].map(|()| self.code.function.add_region());
        let each = self.build().effect(Op::Loop { body, continuing }, &[]);
        self.fill_region(body, ExitKind::Continue(each), |lowerer| {
            let index = lowerer.build().load(counter);
            let goes_on = lowerer.compare(Compare::Less, index, count);
            let test = lowerer.build().effect(Op::If { then, otherwise }, &[goes_on]);
            lowerer.fill_region(then, ExitKind::Leave(test), |_| None);
            lowerer.fill_region(otherwise, ExitKind::Leave(each), |_| None);
            lowerer.code.is_reached = true;
            let [from, into] = [source, result].map(|array| lowerer.build().element_pointer(array, index));
            let (element, wanted) = (lowerer.build().load(from), lowerer.module.defs.types.part(to, 0));
            let element = lowerer.reorder(element, wanted);
            lowerer.store(into, element);
            None
        });
        self.fill_region(continuing, ExitKind::Repeat(each), |lowerer| {
            let index = lowerer.build().load(counter);
            let next = lowerer.binary_with(Binary::Add, index, 1);
            lowerer.store(counter, next);
            None
        });
        self.code.is_reached = true;
        self.build().load(result)
    }
}
