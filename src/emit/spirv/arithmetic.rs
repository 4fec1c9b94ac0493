//! Operators and conversions, on scalars and vectors.

use rspirv::spirv::{Decoration as Mark, Op as Spv, Word};

use super::Emitter;
use super::types::{Form, Shape};
use super::writer::Words;
use crate::ir::{Binary, Compare, Op, Scalar, Space, Type, TypeId, Unary, Value};

/// Picks the form of an instruction for floats, signed integers or the rest.
pub fn by_kind<T>(scalar: Scalar, float: T, signed: T, unsigned: T) -> T {
    match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
    }
}

impl Emitter<'_> {
    pub fn shaped(&mut self, op: Spv, shape: Shape, operands: &[Word]) -> Word {
        let ty = self.shape_type(shape);
        self.value(op, ty, operands)
    }

    /// Keeps the driver from fusing or reordering a float operation, if the source asks for that.
    pub fn exact(&mut self, id: Word) -> Word {
        if self.is_precise {
            self.out.decorate(id, Mark::NoContraction, &[]);
        }
        id
    }

    pub fn unary(&mut self, op: Unary, arg: Value) -> Word {
        let (shape, operand) = (self.shape_of(arg), self.operand(arg));
        let op = match op {
            Unary::Negate => by_kind(shape.scalar, Spv::FNegate, Spv::SNegate, Spv::SNegate),
            Unary::Not if shape.scalar == Scalar::Bool => Spv::LogicalNot,
            Unary::Not => Spv::Not,
        };
        self.shaped(op, shape, &[operand])
    }

    pub fn binary(&mut self, op: Binary, shape: Shape, left: Word, right: Word) -> Word {
        let scalar = shape.scalar;
        let logical = |for_bools, for_bits| if scalar == Scalar::Bool { for_bools } else { for_bits };
        let op = match op {
            Binary::Add => by_kind(scalar, Spv::FAdd, Spv::IAdd, Spv::IAdd),
            Binary::Subtract => by_kind(scalar, Spv::FSub, Spv::ISub, Spv::ISub),
            Binary::Multiply => by_kind(scalar, Spv::FMul, Spv::IMul, Spv::IMul),
            Binary::Divide => by_kind(scalar, Spv::FDiv, Spv::SDiv, Spv::UDiv),
            // Vulkan leaves `OpSRem` undefined for negative operands.
            Binary::Remainder if scalar.is_signed() => {
                let quotient = self.shaped(Spv::SDiv, shape, &[left, right]);
                let whole = self.shaped(Spv::IMul, shape, &[quotient, right]);
                return self.shaped(Spv::ISub, shape, &[left, whole]);
            }
            Binary::Remainder => by_kind(scalar, Spv::FRem, Spv::UMod, Spv::UMod),
            Binary::And => logical(Spv::LogicalAnd, Spv::BitwiseAnd),
            Binary::Or => logical(Spv::LogicalOr, Spv::BitwiseOr),
            Binary::Xor => logical(Spv::LogicalNotEqual, Spv::BitwiseXor),
            Binary::ShiftLeft => Spv::ShiftLeftLogical,
            Binary::ShiftRight if scalar.is_signed() => Spv::ShiftRightArithmetic,
            Binary::ShiftRight => Spv::ShiftRightLogical,
        };
        let result = self.shaped(op, shape, &[left, right]);
        if scalar.is_float() { self.exact(result) } else { result }
    }

    pub fn compare(&mut self, op: Compare, left: Value, right: Value) -> Word {
        let shape = self.shape_of(left);
        let operands = [left, right].map(|side| match self.space_of(side) {
            Some(_) => self.cast(&Op::Bitcast, side, TypeId::scalar(Scalar::U64)),
            None => self.operand(side),
        });
        self.shaped(comparison(op, shape.scalar), shape.with(Scalar::Bool), &operands)
    }

    pub fn select_values(&mut self, ty: TypeId, args: &[Value]) -> Word {
        if self.shape_of(args[0]).count > 1 {
            return self.plain(Spv::Select, ty, args, &[]);
        }
        let operands = self.operands(args);
        self.select(ty, operands[0], operands[1], operands[2])
    }

    /// By one bool. Before SPIR-V 1.4 that takes one selection for each scalar or vector.
    pub fn select(&mut self, ty: TypeId, condition: Word, then: Word, otherwise: Word) -> Word {
        self.refuse_chosen_address(ty);
        let (declared, shape) = (self.ty(ty), self.shape(ty));
        let extract = |emitter: &mut Self, ty, index| {
            [then, otherwise].map(|whole| emitter.value(Spv::CompositeExtract, ty, &[whole, index]))
        };
        let parts: Words = match self.module.defs.types[ty] {
            Type::Array(..) | Type::Struct(_) if self.out.minor < 4 => (0..)
                .zip(self.parts(ty, Form::Logical))
                .map(|(index, (part, _))| {
                    let part_type = self.ty(part);
                    let [then, otherwise] = extract(self, part_type, index);
                    self.select(part, condition, then, otherwise)
                })
                .collect(),
            Type::Matrix { rows, .. } if self.out.minor < 4 => {
                let (row, conditions) = (self.shape_type(shape), self.splat(shape.with(Scalar::Bool), condition));
                let select_row = |index| {
                    let [then, otherwise] = extract(self, row, index);
                    self.value(Spv::Select, row, &[conditions, then, otherwise])
                };
                (0..rows.into()).map(select_row).collect()
            }
            Type::Vector(..) if self.out.minor < 4 => {
                let conditions = self.splat(shape.with(Scalar::Bool), condition);
                return self.value(Spv::Select, declared, &[conditions, then, otherwise]);
            }
            _ => return self.value(Spv::Select, declared, &[condition, then, otherwise]),
        };
        self.value(Spv::CompositeConstruct, declared, &parts)
    }

    pub fn splat(&mut self, shape: Shape, component: Word) -> Word {
        self.assemble(shape, &[component; 4][..shape.count.into()])
    }

    /// A vector of `components`, or the only one.
    pub fn assemble(&mut self, shape: Shape, components: &[Word]) -> Word {
        if let [only] = *components { only } else { self.shaped(Spv::CompositeConstruct, shape, components) }
    }

    /// A vector's component, or a scalar itself.
    pub fn component(&mut self, value: Word, shape: Shape, index: u8) -> Word {
        if shape.count == 1 {
            return value;
        }
        self.shaped(Spv::CompositeExtract, Shape::one(shape.scalar), &[value, index.into()])
    }

    /// `op` is `Convert` or `Bitcast`, which are alike where an address is involved.
    pub fn cast(&mut self, op: &Op, arg: Value, to: TypeId) -> Word {
        let from = self.type_of(arg);
        let is_address = |ty| matches!(self.module.defs.types[ty], Type::Pointer(..));
        let is_scalar = |ty| matches!(self.module.defs.types[ty], Type::Scalar(_));
        let op = match (is_address(from), is_address(to)) {
            (true, _) if self.space_of(arg) != Some(Space::Device) => {
                return self.unsupported("the address of anything outside a buffer that a pointer reaches");
            }
            (true, false) if is_scalar(to) => Spv::ConvertPtrToU,
            (false, true) if is_scalar(from) => Spv::ConvertUToPtr,
            (false, false) if *op == Op::Convert => {
                let value = self.operand(arg);
                return self.convert(value, self.shape(from), self.shape(to).scalar);
            }
            _ if from == to => return self.operand(arg),
            _ => Spv::Bitcast,
        };
        self.plain(op, to, &[arg], &[])
    }

    pub fn convert(&mut self, value: Word, from: Shape, scalar: Scalar) -> Word {
        let (source, to) = (from.scalar, from.with(scalar));
        let op = match (source, scalar) {
            _ if source == scalar => return value,
            (Scalar::Bool, _) => {
                let (one, zero) = (self.filled(to, 1.0), self.filled(to, 0.0));
                return self.shaped(Spv::Select, to, &[value, one, zero]);
            }
            (_, Scalar::Bool) => {
                let zero = self.filled(from, 0.0);
                return self.shaped(comparison(Compare::NotEqual, source), to, &[value, zero]);
            }
            _ if source.is_float() => by_kind(scalar, Spv::FConvert, Spv::ConvertFToS, Spv::ConvertFToU),
            _ if scalar.is_float() => by_kind(source, Spv::FConvert, Spv::ConvertSToF, Spv::ConvertUToF),
            _ if source.bits() == scalar.bits() => Spv::Bitcast,
            _ if source.is_signed() => Spv::SConvert,
            _ if scalar.is_unsigned() => Spv::UConvert,
            // Only an unsigned type can be the result of extending with zeros.
            _ => {
                let resized = self.convert(value, from, Scalar::integer(scalar.bits(), false));
                return self.shaped(Spv::Bitcast, to, &[resized]);
            }
        };
        self.shaped(op, to, &[value])
    }
}

fn comparison(op: Compare, scalar: Scalar) -> Spv {
    match op {
        Compare::Equal if scalar == Scalar::Bool => Spv::LogicalEqual,
        Compare::NotEqual if scalar == Scalar::Bool => Spv::LogicalNotEqual,
        Compare::Equal => by_kind(scalar, Spv::FOrdEqual, Spv::IEqual, Spv::IEqual),
        Compare::NotEqual => by_kind(scalar, Spv::FUnordNotEqual, Spv::INotEqual, Spv::INotEqual),
        Compare::Less => by_kind(scalar, Spv::FOrdLessThan, Spv::SLessThan, Spv::ULessThan),
        Compare::LessEqual => by_kind(scalar, Spv::FOrdLessThanEqual, Spv::SLessThanEqual, Spv::ULessThanEqual),
        Compare::Greater => by_kind(scalar, Spv::FOrdGreaterThan, Spv::SGreaterThan, Spv::UGreaterThan),
        Compare::GreaterEqual => {
            by_kind(scalar, Spv::FOrdGreaterThanEqual, Spv::SGreaterThanEqual, Spv::UGreaterThanEqual)
        }
    }
}
