//! Operations on scalars, vectors and matrices. Those on constants are worked out here, since a table must be a
//! constant to become a global's first value, and a branch that generic arguments rule out must never be lowered.

use smallvec::SmallVec;

use super::Lowerer;
use crate::ir::{Binary, Compare, Number, Op, Scalar, Swizzle, Type, TypeId, Unary, Value};

pub type Values = SmallVec<[Value; 4]>;

impl Lowerer<'_, '_> {
    /// Applies `fold` to each component where every operand is constant; else emits `op`.
    fn componentwise(
        &mut self,
        op: Op,
        args: &[Value],
        ty: TypeId,
        fold: impl Fn(Number, Number) -> Option<Number>,
    ) -> Value {
        if matches!(self.kind_of(args[0]), Type::Struct(_)) {
            return self.fail(ty, "only an interface value knows which number this is; call a method, such as `add`");
        }
        let numbers =
            |value| if let Value::Constant(constant) = value { self.module.defs.components(constant) } else { None };
        let known = numbers(args[0]).and_then(|left| Some(left.into_iter().zip(numbers(args[args.len() - 1])?)));
        match known.and_then(|pairs| pairs.map(|(a, b)| fold(a, b)).collect::<Option<SmallVec<[Number; 4]>>>()) {
            Some(folded) => Value::Constant(self.module.defs.assemble(ty, &folded)),
            None => self.build().value(op, args, ty),
        }
    }

    /// Bools as integers, for generic code that does arithmetic on them.
    fn counted(&mut self, operands: [Value; 2]) -> Option<[Value; 2]> {
        let (ty, types) = (self.type_of(operands[0]), &mut self.module.defs.types);
        let integers = (types.scalar_of(ty) == Some(Scalar::Bool)).then(|| types.with_scalar(ty, Scalar::I32))?;
        Some(operands.map(|operand| self.convert(operand, integers)))
    }

    pub(super) fn unary(&mut self, op: Unary, value: Value) -> Value {
        if op == Unary::Negate && self.module.defs.types.scalar_of(self.type_of(value)) == Some(Scalar::Bool) {
            return value;
        }
        self.componentwise(Op::Unary(op), &[value], self.type_of(value), |a, _| Some(a.unary(op)))
    }

    pub(super) fn binary(&mut self, op: Binary, left: Value, right: Value) -> Value {
        if !matches!(op, Binary::And | Binary::Or | Binary::Xor)
            && let Some([a, b]) = self.counted([left, right])
        {
            let result = self.binary(op, a, b);
            return self.convert(result, self.type_of(left));
        }
        let is_zero =
            self.module.defs.as_number(right).is_some_and(|number| number.bits == 0 && number.scalar.is_integer());
        if is_zero && matches!(op, Binary::Divide | Binary::Remainder) && self.frame.site.is_none() {
            self.error("this divides an integer by zero");
        }
        self.componentwise(Op::Binary(op), &[left, right], self.type_of(left), |a, b| a.binary(op, b))
    }

    /// `value op literal`
    pub(super) fn binary_with(&mut self, op: Binary, value: Value, literal: u64) -> Value {
        let literal = self.module.defs.int(Scalar::U64, literal.into());
        let literal = self.convert(literal, self.type_of(value));
        self.binary(op, value, literal)
    }

    pub(super) fn shifted(&mut self, op: Binary, value: Value, count: u32) -> Value {
        if count == 0 { value } else { self.binary_with(op, value, count.into()) }
    }

    pub(super) fn compare(&mut self, op: Compare, left: Value, right: Value) -> Value {
        let is_ordered = !matches!(op, Compare::Equal | Compare::NotEqual);
        let [left, right] = is_ordered.then(|| self.counted([left, right])).flatten().unwrap_or([left, right]);
        let ty = self.type_of(left);
        let ty = self.module.defs.types.with_scalar(ty, Scalar::Bool);
        self.componentwise(Op::Compare(op), &[left, right], ty, |a, b| Some(Number::from_bool(a.compare(op, b))))
    }

    pub(super) fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        let ty = self.type_of(then);
        match self.module.defs.as_number(condition).map(Number::is_true) {
            Some(true) => then,
            Some(false) => otherwise,
            None => self.build().value(Op::Select, &[condition, then, otherwise], ty),
        }
    }

    /// Any cast between numbers and pointers.
    pub(super) fn convert(&mut self, value: Value, to: TypeId) -> Value {
        let (from, types) = (self.type_of(value), &self.module.defs.types);
        if from == to {
            return value;
        }
        let (Some(from_scalar), Some(scalar)) = (types.scalar_of(from), types.scalar_of(to)) else {
            return self.convert_pointer(value, to);
        };
        let (from_kind, to_kind) = (types[from], types[to]);
        let reshaped = self.module.defs.types.with_scalar(to, from_scalar);
        if let (Type::Scalar(_), Type::Vector(..) | Type::Matrix { .. }) = (from_kind, to_kind) {
            let value = self.convert(value, TypeId::scalar(scalar));
            let defs = &mut self.module.defs;
            return match defs.as_number(value) {
                Some(number) => Value::Constant(defs.constants.splat(&mut defs.types, to, number)),
                None => self.build().value(Op::Splat, &[value], to),
            };
        }
        let value =
            if self.module.defs.types[reshaped].is_like(from_kind) { value } else { self.reshape(value, reshaped) };
        if self.type_of(value) == to {
            value
        } else {
            self.componentwise(Op::Convert, &[value], to, |a, _| Some(a.convert(scalar)))
        }
    }

    fn reshape(&mut self, value: Value, to: TypeId) -> Value {
        match (self.kind_of(value), self.module.defs.types[to]) {
            (Type::Vector(_, from), Type::Vector(_, count)) if count < from => {
                self.swizzle(value, (0..count).collect())
            }
            (Type::Matrix { rows: from_rows, columns: from_columns, .. }, Type::Matrix { rows, columns, .. })
                if rows <= from_rows && columns <= from_columns =>
            {
                let row_type = self.module.defs.types.part(to, 0);
                let rows: Values = (0..rows.into())
                    .map(|row| {
                        let row = self.build().extract(value, row);
                        self.convert(row, row_type)
                    })
                    .collect();
                self.construct(&rows, to)
            }
            (_, Type::Scalar(_)) => {
                let first = self.build().extract(value, 0);
                self.convert(first, to)
            }
            _ => {
                let components = self.components(value);
                if components.len() != self.component_count(to) {
                    return self
                        .fail(to, "with these generic arguments the two shapes have different numbers of components");
                }
                self.join_components(&components, to)
            }
        }
    }

    fn convert_pointer(&mut self, value: Value, to: TypeId) -> Value {
        let address = TypeId::scalar(Scalar::U64);
        let value = self.storable(value);
        match (self.kind_of(value), self.module.defs.types[to]) {
            (Type::Pointer(..), Type::Pointer(..) | Type::Vector(..)) | (Type::Vector(..), Type::Pointer(..)) => {
                self.build().bitcast(value, to)
            }
            (Type::Pointer(..), Type::Scalar(_)) => {
                let bits = self.build().bitcast(value, address);
                self.convert(bits, to)
            }
            (Type::Scalar(_), Type::Pointer(..)) => {
                let bits = self.convert(value, address);
                self.build().bitcast(bits, to)
            }
            _ => self.fail(to, "with these generic arguments this is not a conversion between numbers"),
        }
    }

    pub(super) fn swizzle(&mut self, value: Value, swizzle: Swizzle) -> Value {
        let chosen = swizzle.components();
        let Some(scalar) = self.module.defs.types.scalar_of(self.type_of(value)) else { return value };
        let (ty, count) =
            (self.module.defs.types.vector(scalar, chosen.len() as u8), self.component_count(self.type_of(value)));
        match (self.kind_of(value), chosen) {
            _ if chosen.iter().any(|&component| usize::from(component) >= count) => {
                self.fail(ty, "with these generic arguments the vector has no such component")
            }
            (Type::Scalar(_), _) => self.convert(value, ty),
            (_, &[only]) => self.build().extract(value, only.into()),
            _ if chosen.iter().copied().eq(0..count as u8) => value,
            _ if matches!(value, Value::Constant(_)) => {
                let components: Values =
                    chosen.iter().map(|&component| self.build().extract(value, component.into())).collect();
                self.construct(&components, ty)
            }
            _ => self.build().value(Op::Swizzle(swizzle), &[value], ty),
        }
    }

    pub(super) fn component_count(&self, ty: TypeId) -> usize {
        match self.module.defs.types[ty] {
            Type::Vector(_, count) => count.into(),
            Type::Matrix { rows, columns, .. } => (rows * columns).into(),
            _ => 1,
        }
    }

    /// A composite from exactly its parts.
    pub(super) fn construct(&mut self, parts: &[Value], ty: TypeId) -> Value {
        // Only an optional pointer is a pointer made of parts.
        if let (Type::Pointer(..), &[pointer, has_value]) = (self.module.defs.types[ty], parts) {
            let (pointer, null) = (self.storable(pointer), self.module.defs.zero(ty));
            return self.select(has_value, pointer, null);
        }
        let parts: Values = parts.iter().map(|&part| self.storable(part)).collect();
        self.build().composite(&parts, ty)
    }

    pub(super) fn parts(&mut self, composite: Value) -> Values {
        let count = self.module.defs.types.part_count(self.type_of(composite)).unwrap_or(0);
        (0..count).map(|index| self.build().extract(composite, index)).collect()
    }

    fn components(&mut self, value: Value) -> Values {
        match self.kind_of(value) {
            Type::Vector(..) | Type::Matrix { .. } => {
                self.parts(value).into_iter().flat_map(|part| self.components(part)).collect()
            }
            _ => [value][..].into(),
        }
    }

    fn join_components(&mut self, components: &[Value], ty: TypeId) -> Value {
        match self.module.defs.types[ty] {
            Type::Matrix { columns, .. } => {
                let row = self.module.defs.types.part(ty, 0);
                let rows: Values =
                    components.chunks(columns.into()).map(|row_parts| self.join_components(row_parts, row)).collect();
                self.construct(&rows, ty)
            }
            Type::Vector(..) => self.construct(components, ty),
            _ => components[0],
        }
    }

    /// A vector or matrix from the components of `parts` in order, with zeros after them.
    pub(super) fn assemble(&mut self, parts: &[Value], ty: TypeId) -> Value {
        let (wanted, given) = (
            self.component_count(ty),
            parts.iter().map(|&part| self.component_count(self.type_of(part))).sum::<usize>(),
        );
        let part_type = self.module.defs.types.part(ty, 0);
        let is_variable = parts.iter().any(|part| !matches!(part, Value::Constant(_)));
        let fits = |lowerer: &Self, part: Value| match lowerer.module.defs.types[ty] {
            Type::Vector(..) => !matches!(lowerer.kind_of(part), Type::Matrix { .. }),
            _ => lowerer.type_of(part) == part_type,
        };
        match *parts {
            _ if given > wanted => self.fail(ty, "with these generic arguments there are too many components"),
            [only] if self.type_of(only) == ty => only,
            _ if given == wanted && is_variable && parts.iter().all(|&part| fits(self, part)) => {
                self.build().value(Op::Construct, parts, ty)
            }
            _ => {
                let mut components: Values = parts.iter().flat_map(|&part| self.components(part)).collect();
                let scalar = self.module.defs.types.scalar_of(ty).unwrap_or(Scalar::I32);
                components.resize(wanted, self.module.defs.int(scalar, 0));
                self.join_components(&components, ty)
            }
        }
    }
}
