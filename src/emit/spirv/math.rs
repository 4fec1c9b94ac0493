//! The mathematical built-ins, most of which are in the `GLSL.std.450` set.

use rspirv::spirv::{GlslStd450Op as Glsl, Op as Spv, Word};

use super::Emitter;
use super::arithmetic::by_kind;
use super::types::Shape;
use super::writer::Words;
use crate::ir::{Binary, Math, Named, Scalar, Type, TypeId, Value};

pub const GLSL_SET: &str = "GLSL.std.450";

impl Emitter<'_> {
    pub fn extended(&mut self, op: Glsl, ty: Word, operands: &[Word]) -> Word {
        let mut words = Words::from_slice(&[self.out.import(GLSL_SET), op as Word]);
        words.extend_from_slice(operands);
        self.value(Spv::ExtInst, ty, &words)
    }

    pub fn math(&mut self, op: Math, args: &[Value], result: TypeId) -> Word {
        let (shape, operands, ty) = (self.shape_of(args[0]), self.operands(args), self.ty(result));
        let (scalar, x) = (shape.scalar, operands[0]);
        match op {
            Math::Abs if scalar.is_unsigned() => x,
            Math::Sign if scalar.is_unsigned() => {
                let one = self.filled(shape, 1.0);
                self.extended(Glsl::UMin, ty, &[x, one])
            }
            Math::Min | Math::Max if self.body.is_specialization => {
                let less = by_kind(scalar, Spv::FOrdLessThan, Spv::SLessThan, Spv::ULessThan);
                let is_less = self.shaped(less, shape.with(Scalar::Bool), &operands);
                let (then, otherwise) = if op == Math::Min { (x, operands[1]) } else { (operands[1], x) };
                self.value(Spv::Select, ty, &[is_less, then, otherwise])
            }
            Math::Saturate => {
                let (zero, one) = (self.filled(shape, 0.0), self.filled(shape, 1.0));
                self.extended(Glsl::NClamp, ty, &[x, zero, one])
            }
            Math::IsNan => self.value(Spv::IsNan, ty, &operands),
            Math::IsInf => self.value(Spv::IsInf, ty, &operands),
            Math::CountBits => self.value(Spv::BitCount, ty, &operands),
            Math::ReverseBits => {
                let bits = self.convert(x, shape, Scalar::U32);
                self.value(Spv::BitReverse, ty, &[bits])
            }
            Math::HalfToFloat | Math::FloatToHalf => self.half_bits(op, x, shape),
            Math::Any | Math::All if shape.count == 1 => x,
            Math::Any => self.value(Spv::Any, ty, &operands),
            Math::All => self.value(Spv::All, ty, &operands),
            Math::Dot if shape.count == 1 => self.binary(Binary::Multiply, shape, x, operands[1]),
            Math::Dot => {
                let sum = self.value(Spv::Dot, ty, &operands);
                self.exact(sum)
            }
            Math::Transpose => self.value(Spv::Transpose, ty, &operands),
            // Each SPIR-V matrix is the transpose of ours, so the factors change places.
            Math::MatrixProduct => {
                let is_matrix = |arg| matches!(self.module.defs.types[self.type_of(arg)], Type::Matrix { .. });
                let op = match (is_matrix(args[0]), is_matrix(args[1])) {
                    (true, true) => Spv::MatrixTimesMatrix,
                    (true, false) => Spv::VectorTimesMatrix,
                    (false, _) => Spv::MatrixTimesVector,
                };
                let product = self.value(op, ty, &[operands[1], x]);
                self.exact(product)
            }
            _ => match (transcendental(op), in_any_width(op, scalar)) {
                (Some(op), _) if scalar == Scalar::F64 => self.unsupported(format_args!("`{op:?}` of a double")),
                (Some(op), _) | (_, Some(op)) => self.extended(op, ty, &operands),
                (None, None) => self.unsupported(format_args!("`{}`", op.name())),
            },
        }
    }

    /// Goes through the packing instructions, which need no 16-bit capability.
    fn half_bits(&mut self, op: Math, value: Word, shape: Shape) -> Word {
        const PAIR: Shape = Shape { scalar: Scalar::F32, count: 2 };
        let scalar = if op == Math::HalfToFloat { Scalar::F32 } else { Scalar::U32 };
        let convert = |index| {
            let component = self.component(value, shape, index);
            if op == Math::HalfToFloat {
                let ty = self.shape_type(PAIR);
                let pair = self.extended(Glsl::UnpackHalf2x16, ty, &[component]);
                self.component(pair, PAIR, 0)
            } else {
                let zero = self.filled(Shape::one(Scalar::F32), 0.0);
                let (pair, ty) = (self.assemble(PAIR, &[component, zero]), self.scalar_type(scalar));
                self.extended(Glsl::PackHalf2x16, ty, &[pair])
            }
        };
        let components: Words = (0..shape.count).map(convert).collect();
        self.assemble(shape.with(scalar), &components)
    }
}

/// Those that take 16 and 32 bits only.
fn transcendental(op: Math) -> Option<Glsl> {
    Some(match op {
        Math::Exp => Glsl::Exp,
        Math::Exp2 => Glsl::Exp2,
        Math::Log => Glsl::Log,
        Math::Log2 => Glsl::Log2,
        Math::Pow => Glsl::Pow,
        Math::Sin => Glsl::Sin,
        Math::Cos => Glsl::Cos,
        Math::Tan => Glsl::Tan,
        Math::Asin => Glsl::Asin,
        Math::Acos => Glsl::Acos,
        Math::Atan => Glsl::Atan,
        Math::Atan2 => Glsl::Atan2,
        Math::Sinh => Glsl::Sinh,
        Math::Cosh => Glsl::Cosh,
        Math::Tanh => Glsl::Tanh,
        Math::Asinh => Glsl::Asinh,
        Math::Acosh => Glsl::Acosh,
        Math::Atanh => Glsl::Atanh,
        Math::Degrees => Glsl::Degrees,
        Math::Radians => Glsl::Radians,
        _ => return None,
    })
}

fn in_any_width(op: Math, scalar: Scalar) -> Option<Glsl> {
    Some(match op {
        Math::Abs => by_kind(scalar, Glsl::FAbs, Glsl::SAbs, Glsl::SAbs),
        Math::Sign => by_kind(scalar, Glsl::FSign, Glsl::SSign, Glsl::SSign),
        // The `N` forms pass over a NaN, as HLSL does.
        Math::Min => by_kind(scalar, Glsl::NMin, Glsl::SMin, Glsl::UMin),
        Math::Max => by_kind(scalar, Glsl::NMax, Glsl::SMax, Glsl::UMax),
        Math::Clamp => by_kind(scalar, Glsl::NClamp, Glsl::SClamp, Glsl::UClamp),
        Math::Floor => Glsl::Floor,
        Math::Ceil => Glsl::Ceil,
        Math::Trunc => Glsl::Trunc,
        Math::Round => Glsl::RoundEven,
        Math::Frac => Glsl::Fract,
        Math::Sqrt => Glsl::Sqrt,
        Math::Rsqrt => Glsl::InverseSqrt,
        Math::Lerp => Glsl::FMix,
        Math::Step => Glsl::Step,
        Math::Smoothstep => Glsl::SmoothStep,
        Math::Fma => Glsl::Fma,
        Math::FirstBitHigh => by_kind(scalar, Glsl::FindSMsb, Glsl::FindSMsb, Glsl::FindUMsb),
        Math::FirstBitLow => Glsl::FindILsb,
        Math::Cross => Glsl::Cross,
        Math::Length => Glsl::Length,
        Math::Distance => Glsl::Distance,
        Math::Normalize => Glsl::Normalize,
        Math::Reflect => Glsl::Reflect,
        Math::Refract => Glsl::Refract,
        Math::FaceForward => Glsl::FaceForward,
        Math::Determinant => Glsl::Determinant,
        _ => return None,
    })
}
