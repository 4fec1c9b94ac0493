//! Appends instructions to a region and works out their types. To rewrite a region, take its `insts` and append the
//! old ones and their replacements in turn.

use super::{
    Args, Binary, Compare, ConstantKind, Definitions, Exit, ExitKind, Function, InstId, Op, RegionId, Scalar, Space,
    TypeId, Value,
};
use crate::source::Span;

pub struct Builder<'m> {
    pub defs: &'m mut Definitions,
    pub function: &'m mut Function,
    pub region: RegionId,
    /// Given to each new instruction.
    pub span: Span,
}

impl Builder<'_> {
    pub fn type_of(&self, value: Value) -> TypeId {
        self.defs.type_of(self.function, value)
    }

    /// An instruction without results.
    pub fn effect(&mut self, op: Op, args: &[Value]) -> InstId {
        let inst = self.function.add_inst(op, Args::from_slice(args), self.span);
        self.function.regions[self.region].insts.push(inst);
        inst
    }

    /// Where `ty` is void, the instruction has no result and the value returned is not to be used.
    pub fn value(&mut self, op: Op, args: &[Value], ty: TypeId) -> Value {
        let inst = self.effect(op, args);
        if ty == TypeId::VOID { self.defs.undefined(ty) } else { Value::Local(self.function.add_result(inst, ty)) }
    }

    pub fn exit(&mut self, kind: ExitKind, args: &[Value]) {
        self.function.regions[self.region].exit = Exit { kind, args: Args::from_slice(args), span: self.span };
    }

    pub fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        self.value(Op::Binary(op), &[left, right], self.type_of(left))
    }

    pub fn compare(&mut self, op: Compare, left: Value, right: Value) -> Value {
        let ty = self.defs.types.with_scalar(self.type_of(left), Scalar::Bool);
        self.value(Op::Compare(op), &[left, right], ty)
    }

    /// Adds nothing where `value` has that scalar already.
    pub fn convert(&mut self, value: Value, scalar: Scalar) -> Value {
        let from = self.type_of(value);
        let to = self.defs.types.with_scalar(from, scalar);
        match self.defs.as_number(value).and_then(|number| super::evaluate::convert(number, scalar)) {
            Some(number) => self.defs.number(number),
            None if to == from => value,
            None => self.value(Op::Convert, &[value], to),
        }
    }

    /// Adds nothing where `value` has that type already.
    pub fn bitcast(&mut self, value: Value, ty: TypeId) -> Value {
        if self.type_of(value) == ty { value } else { self.value(Op::Bitcast, &[value], ty) }
    }

    pub fn extract(&mut self, composite: Value, index: u32) -> Value {
        if let Value::Constant(whole) = composite
            && let Some(part) = self.defs.constants.part(&mut self.defs.types, whole, index)
        {
            return Value::Constant(part);
        }
        let ty = self.defs.types.part(self.type_of(composite), index);
        self.value(Op::Extract(index), &[composite], ty)
    }

    pub fn insert(&mut self, composite: Value, index: u32, part: Value) -> Value {
        self.value(Op::Insert(index), &[composite, part], self.type_of(composite))
    }

    /// A composite from exactly its parts, which is a constant if they all are.
    pub fn composite(&mut self, parts: &[Value], ty: TypeId) -> Value {
        match parts.iter().map(|part| part.as_constant()).collect::<Option<Vec<_>>>() {
            Some(_) if parts.is_empty() => self.defs.zero(ty),
            Some(parts) => Value::Constant(self.defs.constants.intern(ty, ConstantKind::Composite(parts))),
            None => self.value(Op::Construct, parts, ty),
        }
    }

    /// A scalar is its own one component.
    pub fn components(&mut self, value: Value) -> Args {
        match self.defs.types.part_count(self.type_of(value)) {
            Some(count) => (0..count).map(|index| self.extract(value, index)).collect(),
            None => smallvec::smallvec![value],
        }
    }

    pub fn variable(&mut self, ty: TypeId) -> Value {
        let pointer = self.defs.types.pointer(Space::Function, ty);
        self.value(Op::Variable, &[], pointer)
    }

    /// A new variable that holds `value`.
    pub fn variable_of(&mut self, value: Value) -> Value {
        let variable = self.variable(self.type_of(value));
        self.store(variable, value);
        variable
    }

    pub fn load(&mut self, pointer: Value) -> Value {
        let (_, ty) = self.pointer_type(pointer);
        self.value(Op::Load, &[pointer], ty)
    }

    pub fn store(&mut self, pointer: Value, value: Value) {
        self.effect(Op::Store, &[pointer, value]);
    }

    pub fn field_pointer(&mut self, pointer: Value, index: u32) -> Value {
        let ty = self.part_pointer_type(pointer, index);
        self.value(Op::FieldPointer(index), &[pointer], ty)
    }

    pub fn element_pointer(&mut self, pointer: Value, index: Value) -> Value {
        let ty = self.part_pointer_type(pointer, 0);
        self.value(Op::ElementPointer, &[pointer, index], ty)
    }

    /// A pointer to a field, element, row or component.
    pub fn part_pointer(&mut self, whole: Value, index: u32) -> Value {
        if self.defs.types.as_struct(self.pointer_type(whole).1).is_some() {
            return self.field_pointer(whole, index);
        }
        let index = self.defs.int(Scalar::I32, index.into());
        self.element_pointer(whole, index)
    }

    pub fn pointer_type(&self, pointer: Value) -> (Space, TypeId) {
        self.defs.types.as_pointer(self.type_of(pointer)).expect("only a pointer is loaded from or indexed")
    }

    fn part_pointer_type(&mut self, pointer: Value, index: u32) -> TypeId {
        let (space, whole) = self.pointer_type(pointer);
        let part = self.defs.types.part(whole, index);
        self.defs.types.pointer(space, part)
    }
}
