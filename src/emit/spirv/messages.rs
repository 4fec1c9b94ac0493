//! `printf` and `abort`, which send the host a format and values.

use rspirv::spirv::{Decoration as Mark, NonsemanticDebugprintfOp, Op as Spv, Word};

use super::Emitter;
use super::instructions::widened;
use super::writer::{Words, literal};
use crate::ir::{Scalar, Space, Type, TypeId, Value};

/// SPV_KHR_abort is newer than rspirv's grammar.
pub const ABORT_CAPABILITY: Word = 5120;
pub const ABORT_OPCODE: Word = 5121;

impl Emitter<'_> {
    /// As in C, narrow arguments are widened.
    pub fn printf(&mut self, args: &[Value]) -> Word {
        let set = self.out.import("NonSemantic.DebugPrintf");
        let mut operands = Words::from_slice(&[set, NonsemanticDebugprintfOp::DebugPrintf as Word]);
        for &arg in args {
            let (value, shape) = (self.operand(arg), self.shape_of(arg));
            operands.push(match self.module.defs.types[self.type_of(arg)] {
                Type::Scalar(_) | Type::Vector(..) => self.convert(value, shape, widened(shape.scalar)),
                Type::String | Type::Pointer(Space::Device, _) => value,
                _ => self.error("`printf` prints only scalars, vectors and strings"),
            });
        }
        let void = self.ty(TypeId::VOID);
        self.value(Spv::ExtInst, void, &operands)
    }

    /// The message is a struct: the format's bytes, then each value at its scalar's alignment.
    pub fn abort(&mut self, args: &[Value]) {
        let Some(format) = args.first().and_then(|&arg| self.module.defs.as_string(arg)) else {
            self.error("the format of `abort` must be a string literal");
            return;
        };
        let words: Words = literal(format).into_iter().map(|word| self.uint(word)).collect();
        let operands = [self.scalar_type(Scalar::U32), self.uint(words.len() as u32)];
        let text = self.out.strided_type(Spv::TypeArray, &operands, Some(4));
        let (mut types, mut values) = (vec![text], vec![self.out.constant(Spv::ConstantComposite, text, &words)]);

        let (message, mut end) = (self.out.id(), 4 * words.len() as u32);
        self.out.decorate_member(message, 0, Mark::Offset, &[0]);
        for (member, &arg) in (1..).zip(&args[1..]) {
            if !matches!(self.module.defs.types[self.type_of(arg)], Type::Scalar(_) | Type::Vector(..)) {
                self.error("`abort` passes on only scalars and vectors");
            }
            let (value, shape) = (self.operand(arg), self.shape_of(arg));
            let scalar = if shape.scalar == Scalar::Bool { Scalar::U32 } else { shape.scalar };
            let (size, offset) = (scalar.bits() / 8, end.next_multiple_of(scalar.bits() / 8));
            self.out.decorate_member(message, member, Mark::Offset, &[offset]);
            end = offset + size * u32::from(shape.count);
            types.push(self.shape_type(shape.with(scalar)));
            values.push(self.convert(value, shape, scalar));
        }
        self.out.declarations.push(Spv::TypeStruct, &[message], &types);
        let value = self.value(Spv::CompositeConstruct, message, &values);
        self.out.require_by_number(ABORT_CAPABILITY);
        self.out.extension("SPV_KHR_abort");
        self.body.end_block(ABORT_OPCODE, &[message, value]);
    }
}
