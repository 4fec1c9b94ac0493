//! Operands and results, calls, and the choice of how each operation is written.

use rspirv::spirv::{Op as Spv, StorageClass, Word};

use super::Emitter;
use super::control::Slot;
use super::memory::Place;
use super::types::Shape;
use super::writer::Words;
use crate::ir::{Decoration, FunctionId, Inst, LocalId, Op, Scalar, Space, TypeId, Value};
use crate::layout::bytes::Rules;

impl Emitter<'_> {
    pub fn type_of(&self, value: Value) -> TypeId {
        self.module.defs.type_of(self.body.function, value)
    }

    pub fn shape_of(&self, value: Value) -> Shape {
        self.shape(self.type_of(value))
    }

    pub fn space_of(&self, value: Value) -> Option<Space> {
        self.module.defs.types.as_pointer(self.type_of(value)).map(|(space, _)| space)
    }

    pub fn result_type(&self, inst: &Inst) -> TypeId {
        self.body.function.result_type(inst)
    }

    pub fn operand(&mut self, value: Value) -> Word {
        match value {
            Value::Constant(constant) => self.constant(constant),
            Value::Local(local) => match self.body.slots[local] {
                Slot::Id(id) => id,
                Slot::Place(_) => self.place_as_operand(value),
            },
            Value::Global(_) => self.place_as_operand(value),
        }
    }

    pub fn operands(&mut self, values: &[Value]) -> Words {
        values.iter().map(|&value| self.operand(value)).collect()
    }

    pub fn define(&mut self, local: LocalId, id: Word) {
        self.body.slots[local] = Slot::Id(id);
    }

    /// Writes anything but a construct with regions.
    pub fn instruction(&mut self, inst: &Inst) {
        let first_id = self.out.next_id();
        self.is_precise = self.target.is_precise || inst.decorations.contains(&Decoration::Precise);
        let slot = match self.derived_place(inst) {
            Some(place) => {
                self.body.places.push(place);
                Slot::Place(self.body.places.len() as u32 - 1)
            }
            None => Slot::Id(self.operation(inst).unwrap_or(0)),
        };
        let Some(&result) = inst.results.first() else { return };
        self.body.slots[result] = slot;
        if let (Slot::Id(id), Some(name)) = (slot, &self.body.function.locals[result].name)
            && id >= first_id
        {
            self.out.name(id, name);
        }
    }

    /// An array of what takes no bytes has no stride, and all its elements lie at one address.
    fn points_at_nothing(&self, pointer: TypeId) -> bool {
        let (defs, rules) = (&self.module.defs, Rules::device_pointer(self.target));
        let pointee = defs.types.without_pointer(pointer);
        pointee != TypeId::VOID && rules.array_stride(defs, pointee) == 0
    }

    fn operation(&mut self, inst: &Inst) -> Option<Word> {
        let (args, ty) = (&inst.args[..], self.result_type(inst));
        Some(match inst.op {
            Op::Unary(op) => self.unary(op, args[0]),
            Op::Binary(op) => {
                let (left, right) = (self.operand(args[0]), self.operand(args[1]));
                self.binary(op, self.shape(ty), left, right)
            }
            Op::Compare(op) => self.compare(op, args[0], args[1]),
            Op::Select => self.select_values(ty, args),
            Op::Convert | Op::Bitcast => self.cast(&inst.op, args[0], ty),
            Op::Math(op) => self.math(op, args, ty),
            Op::Construct if args.len() == 1 && self.type_of(args[0]) == ty => self.operand(args[0]),
            Op::Construct => self.plain(Spv::CompositeConstruct, ty, args, &[]),
            Op::Splat => {
                let component = self.operand(args[0]);
                self.splat(self.shape(ty), component)
            }
            Op::Extract(index) => self.plain(Spv::CompositeExtract, ty, args, &[index]),
            Op::ExtractDynamic => self.extract_dynamic(args[0], args[1], ty),
            Op::Insert(index) => self.plain(Spv::CompositeInsert, ty, &[args[1], args[0]], &[index]),
            Op::Swizzle(swizzle) => {
                let components: Words = swizzle.components().iter().map(|&component| component.into()).collect();
                self.plain(Spv::VectorShuffle, ty, &[args[0], args[0]], &components)
            }
            Op::Variable => self.local_variable(self.module.defs.types.as_pointer(ty)?.1),
            Op::Load => self.load_value(args[0]),
            Op::Store => return self.store_value(args[0], args[1]),
            Op::StoreSwizzle(swizzle) => return self.store_swizzle(args[0], swizzle, args[1]),
            Op::OffsetPointer if self.points_at_nothing(ty) => self.operand(args[0]),
            Op::OffsetPointer => {
                let operands = [self.operand(args[0]), self.index(args[1])];
                let ty = self.ty(ty);
                self.value(Spv::PtrAccessChain, ty, &operands)
            }
            Op::NonUniform => self.operand(args[0]),
            Op::Buffer(op) => return self.buffer(op, args, ty),
            Op::Texture(op) => return self.texture(op, args, ty),
            Op::Atomic(op) => return self.atomic(op, args),
            Op::Barrier(barrier) => return self.barrier(barrier),
            Op::Wave(op) => self.wave(op, args, ty),
            Op::Derivative(op) => self.derivative(op, args[0]),
            Op::Stage(op) => return self.stage_operation(op, args, ty),
            Op::Ray(op) => return self.ray(op, args, ty),
            Op::SystemValue(builtin) => self.system_value(builtin, ty),
            Op::Describe(part) => {
                self.describe_value(part, args.first().copied());
                return None;
            }
            Op::Printf => self.printf(args),
            Op::Call(callee) if self.module.functions[callee].decorations.contains(&Decoration::Callback) => {
                self.function_id(callee)
            }
            Op::Call(callee) if self.module.functions[callee].has_body() => self.call(callee, args),
            Op::Call(callee) => return self.spelled_call(&self.module.functions[callee], args),
            _ => self.unsupported(format_args!("`{}`", inst.op)),
        })
    }

    /// An instruction that takes `args` as they are, then `literals`.
    pub fn plain(&mut self, op: Spv, ty: TypeId, args: &[Value], literals: &[Word]) -> Word {
        let mut operands = self.operands(args);
        operands.extend_from_slice(literals);
        let ty = self.ty(ty);
        self.value(op, ty, &operands)
    }

    /// As [`Self::plain`], without a result.
    pub fn plain_effect(&mut self, op: Spv, args: &[Value]) -> Option<Word> {
        let operands = self.operands(args);
        self.effect(op, &operands);
        None
    }

    /// A logical pointer argument must be a whole variable, so a part of one is copied in and out.
    fn call(&mut self, callee: FunctionId, args: &[Value]) -> Word {
        let mut operands = Words::from_slice(&[self.function_id(callee)]);
        let mut copies = Vec::new();
        for &arg in args {
            let place = (self.space_of(arg) == Some(Space::Function)).then(|| self.place(arg));
            operands.push(match place {
                Some(place) if !place.indices.is_empty() => {
                    let variable = self.local_variable(place.ty);
                    let copy = Place::whole(variable, StorageClass::Function, place.ty);
                    self.copy(&place, &copy);
                    copies.push((copy, place));
                    variable
                }
                _ => self.operand(arg),
            });
        }
        let ty = self.ty(self.module.functions[callee].result);
        let result = self.value(Spv::FunctionCall, ty, &operands);
        copies.iter().for_each(|(copy, place)| self.copy(copy, place));
        result
    }
}

/// The nearest number of at least 32 bits.
pub fn widened(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::Bool | Scalar::U8 | Scalar::U16 => Scalar::U32,
        Scalar::I8 | Scalar::I16 => Scalar::I32,
        Scalar::F16 => Scalar::F32,
        _ => scalar,
    }
}
