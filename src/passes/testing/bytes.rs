//! Constants to and from the bytes of a buffer, laid out as the compiler thinks they are.

use crate::ir::{ConstantId, ConstantKind, Definitions, Number, Scalar, Type, TypeId, Value};
use crate::layout::bytes::Rules;
use crate::target::MatrixOrder;

/// Where each scalar of a type lies.
pub struct Placement {
    ty: TypeId,
    /// With their offsets and sizes, in the order of the type's parts.
    scalars: Vec<(Scalar, usize, usize)>,
}

impl Placement {
    pub fn new(defs: &Definitions, rules: Rules, ty: TypeId) -> Placement {
        let mut placement = Placement { ty, scalars: Vec::new() };
        placement.add(defs, rules, ty, 0);
        placement
    }

    fn add(&mut self, defs: &Definitions, rules: Rules, ty: TypeId, start: u32) {
        let (scalar, rows, columns, order) = match defs.types[ty] {
            Type::Scalar(scalar) => (scalar, 1, 1, MatrixOrder::RowMajor),
            Type::Vector(scalar, count) => (scalar, 1, count, MatrixOrder::RowMajor),
            Type::Matrix { scalar, rows, columns, order } => (scalar, rows, columns, order),
            Type::Array(element, _) => {
                let (count, stride) = (defs.types.part_count(ty).unwrap_or(0), rules.array_stride(defs, element));
                return (0..count).for_each(|index| self.add(defs, rules, element, start + index * stride));
            }
            Type::Struct(id) => {
                let fields = defs.types.structs[id].fields.iter().zip(rules.field_offsets(defs, id));
                return fields.for_each(|(field, at)| self.add(defs, rules, field.ty, start + at));
            }
            _ => return,
        };
        let (size, (down, across)) = (rules.scalar_size(scalar), rules.cell_steps(scalar, rows, columns, order));
        for row in 0..u32::from(rows) {
            let offsets = (0..u32::from(columns)).map(|column| start + row * down + column * across);
            self.scalars.extend(offsets.map(|offset| (scalar, offset as usize, size as usize)));
        }
    }

    /// The end of the last scalar.
    pub fn size(&self) -> usize {
        self.scalars.iter().map(|(_, offset, size)| offset + size).max().unwrap_or(0)
    }

    pub fn read(&self, defs: &mut Definitions, bytes: &[u8]) -> ConstantId {
        let mut numbers = self.scalars.iter().map(|&(scalar, offset, size)| {
            let bits = bytes[offset..][..size].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            Number::from_bits(scalar, bits)
        });
        assemble(defs, self.ty, &mut numbers)
    }

    pub fn write(&self, defs: &mut Definitions, value: ConstantId, bytes: &mut [u8]) {
        let mut places = self.scalars.iter();
        visit_numbers(defs, value, &mut |number| {
            let &(_, offset, size) = places.next().expect("the value has this type");
            bytes[offset..][..size].copy_from_slice(&number.bits.to_le_bytes()[..size]);
        });
    }
}

fn assemble(defs: &mut Definitions, ty: TypeId, numbers: &mut dyn Iterator<Item = Number>) -> ConstantId {
    let Some(count) = defs.types.part_count(ty) else {
        return defs.constants.number(numbers.next().expect("each scalar has a place"));
    };
    let parts = (0..count).map(|index| {
        let part = defs.types.part(ty, index);
        assemble(defs, part, numbers)
    });
    let parts = ConstantKind::Composite(parts.collect());
    defs.constants.intern(ty, parts)
}

fn visit_numbers(defs: &mut Definitions, value: ConstantId, visit: &mut dyn FnMut(Number)) {
    if let Some(number) = defs.as_number(Value::Constant(value)) {
        return visit(number);
    }
    let mut index = 0;
    while let Some(part) = defs.constants.part(&mut defs.types, value, index) {
        visit_numbers(defs, part, visit);
        index += 1;
    }
}
