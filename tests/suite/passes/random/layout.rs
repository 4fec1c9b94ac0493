//! Where a buffer's bytes lie, worked out from the tables in `docs/layout.md` and not by the compiler.

use half::f16;

use super::tree::{BufferKind, Unit};
use super::types::{Order, Scalar, Ty};
use super::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Platform {
    Vulkan,
    Direct3d,
    Cpu,
    Metal,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Packing {
    Std140,
    Std430,
    Direct3d,
    Scalar,
    C,
    Metal,
}

pub struct Layout {
    pub size: usize,
    alignment: usize,
    /// Each scalar's offset, type and size, in the order of [`Value::scalars`].
    scalars: Vec<(usize, Scalar, usize)>,
}

impl Platform {
    pub fn packing(self, kind: BufferKind) -> Packing {
        match (self, kind) {
            (_, BufferKind::Bytes) | (Platform::Direct3d, BufferKind::Structured { .. }) => Packing::Scalar,
            (Platform::Cpu, _) => Packing::C,
            (Platform::Metal, BufferKind::Constant) => Packing::Metal,
            (Platform::Metal, BufferKind::Structured { packing, .. }) => packing.unwrap_or(Packing::C),
            (Platform::Direct3d, BufferKind::Constant) => Packing::Direct3d,
            (Platform::Vulkan, BufferKind::Constant) => Packing::Std140,
            (Platform::Vulkan, BufferKind::Structured { packing, .. }) => packing.unwrap_or(Packing::Std430),
        }
    }
}

impl Packing {
    pub fn lay_out(self, unit: &Unit, ty: Ty) -> Layout {
        match ty {
            Ty::Vector(scalar, count) => self.vector(scalar, count),
            Ty::Matrix(scalar, rows, columns) | Ty::Ordered(Order::Columns, &Ty::Matrix(scalar, rows, columns)) => {
                let stored = self.array(&self.vector(scalar, rows), columns);
                let by_rows = (0..rows * columns).map(|at| stored.scalars[at % columns * rows + at / columns]);
                Layout { scalars: by_rows.collect(), ..stored }
            }
            Ty::Ordered(Order::Rows, &Ty::Matrix(scalar, rows, columns)) => {
                self.array(&self.vector(scalar, columns), rows)
            }
            Ty::Alias(_, &inner) => self.lay_out(unit, inner),
            Ty::Array(&element, length) => self.array(&self.lay_out(unit, element), length),
            _ => self.record(unit, ty).0,
        }
    }

    /// A struct, and the offsets of its fields.
    pub fn record(self, unit: &Unit, ty: Ty) -> (Layout, Vec<usize>) {
        let (mut whole, mut offsets) = (Layout { size: 0, alignment: 1, scalars: Vec::new() }, Vec::new());
        for field in unit.fields(ty).map(|(_, field)| self.lay_out(unit, field)) {
            let mut offset = whole.size.next_multiple_of(field.alignment);
            if self == Packing::Direct3d && offset % 16 + field.size > 16 {
                offset = offset.next_multiple_of(16);
            }
            whole.place(&field, offset);
            offsets.push(offset);
        }
        (self.finish(whole), offsets)
    }

    /// From one element of an array to the next.
    pub fn stride(self, element: &Layout) -> usize {
        element.size.next_multiple_of(self.aggregate_alignment(element.alignment))
    }

    fn vector(self, scalar: Scalar, count: usize) -> Layout {
        let size = match (scalar, self) {
            (Scalar::Bool, Packing::C | Packing::Metal) => 1,
            (Scalar::Bool, _) => 4,
            _ => scalar.bits() as usize / 8,
        };
        let aligned = if matches!(self, Packing::Std140 | Packing::Std430 | Packing::Metal) {
            count.next_power_of_two()
        } else {
            1
        };
        let scalars = (0..count).map(|index| (index * size, scalar, size)).collect();
        Layout { size: size * if self == Packing::Metal { aligned } else { count }, alignment: size * aligned, scalars }
    }

    fn array(self, element: &Layout, length: usize) -> Layout {
        let mut whole = Layout { size: 0, alignment: 1, scalars: Vec::new() };
        (0..length).for_each(|index| whole.place(element, index * self.stride(element)));
        self.finish(whole)
    }

    fn aggregate_alignment(self, of_parts: usize) -> usize {
        if matches!(self, Packing::Std140 | Packing::Direct3d) { of_parts.max(16) } else { of_parts }
    }

    fn finish(self, whole: Layout) -> Layout {
        let is_padded = !matches!(self, Packing::Direct3d | Packing::Scalar);
        let size = if is_padded { self.stride(&whole) } else { whole.size };
        Layout { size, alignment: self.aggregate_alignment(whole.alignment), ..whole }
    }
}

impl Layout {
    fn place(&mut self, part: &Layout, offset: usize) {
        self.scalars.extend(part.scalars.iter().map(|&(inner, scalar, size)| (offset + inner, scalar, size)));
        (self.size, self.alignment) = (offset + part.size, self.alignment.max(part.alignment));
    }

    pub fn write(&self, value: &Value, bytes: &mut [u8]) {
        for (&(offset, _, size), scalar) in self.scalars.iter().zip(value.scalars()) {
            let bits = match *scalar {
                Value::Float(Scalar::Float(16), number) => f16::from_f64(number).to_bits().into(),
                Value::Float(Scalar::Float(32), number) => (number as f32).to_bits().into(),
                Value::Float(_, number) => number.to_bits(),
                _ => scalar.int() as u64,
            };
            bytes[offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
        }
    }

    pub fn read(&self, bytes: &[u8]) -> impl Iterator<Item = Value> {
        self.scalars.iter().map(|&(offset, scalar, size)| {
            let bits = bytes[offset..][..size].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
            match scalar {
                Scalar::Float(16) => Value::Float(scalar, f16::from_bits(bits as u16).into()),
                Scalar::Float(32) => Value::Float(scalar, f32::from_bits(bits as u32).into()),
                Scalar::Float(_) => Value::Float(scalar, f64::from_bits(bits)),
                _ => Value::whole(scalar, bits.into()),
            }
        })
    }
}
