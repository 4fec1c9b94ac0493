//! What invocations do together: wave operations, atomics and barriers.

use rspirv::spirv::{Capability, GroupOperation, MemorySemantics, Op as Spv, Scope, StorageClass, Word};

use super::Emitter;
use super::arithmetic::by_kind;
use super::types::Shape;
use super::writer::Words;
use crate::ir::{AtomicOp, Barrier, Binary, Builtin, Scalar, Stage, TypeId, Value, WaveOp};

const LANE: Shape = Shape::one(Scalar::U32);

impl Emitter<'_> {
    fn in_wave(&mut self, op: Spv, capability: Capability, ty: Word, operands: &[Word]) -> Word {
        self.out.require(Capability::GroupNonUniform);
        self.out.require(capability);
        let mut words = Words::from_slice(&[self.uint(Scope::Subgroup as Word)]);
        words.extend_from_slice(operands);
        self.value(op, ty, &words)
    }

    pub fn wave(&mut self, op: WaveOp, args: &[Value], result: TypeId) -> Word {
        use Capability as C;
        let (mut operands, ty) = (self.operands(args), self.ty(result));
        let has_constant_lane = matches!(args.get(1), Some(Value::Constant(_)));
        let (instruction, capability) = match op {
            WaveOp::IsFirstLane => (Spv::GroupNonUniformElect, C::GroupNonUniform),
            WaveOp::Any => (Spv::GroupNonUniformAny, C::GroupNonUniformVote),
            WaveOp::All => (Spv::GroupNonUniformAll, C::GroupNonUniformVote),
            WaveOp::AllEqual => (Spv::GroupNonUniformAllEqual, C::GroupNonUniformVote),
            WaveOp::Ballot => (Spv::GroupNonUniformBallot, C::GroupNonUniformBallot),
            WaveOp::CountBits | WaveOp::PrefixCountBits => {
                let mask = self.shape_type(Shape { scalar: Scalar::U32, count: 4 });
                let ballot = self.in_wave(Spv::GroupNonUniformBallot, C::GroupNonUniformBallot, mask, &operands);
                let lanes =
                    if op == WaveOp::CountBits { GroupOperation::Reduce } else { GroupOperation::ExclusiveScan };
                operands = Words::from_slice(&[lanes as Word, ballot]);
                (Spv::GroupNonUniformBallotBitCount, C::GroupNonUniformBallot)
            }
            WaveOp::ReadFirst => (Spv::GroupNonUniformBroadcastFirst, C::GroupNonUniformBallot),
            WaveOp::ReadLane if has_constant_lane => (Spv::GroupNonUniformBroadcast, C::GroupNonUniformBallot),
            WaveOp::ReadLane => (Spv::GroupNonUniformShuffle, C::GroupNonUniformShuffle),
            WaveOp::QuadReadLane if has_constant_lane => (Spv::GroupNonUniformQuadBroadcast, C::GroupNonUniformQuad),
            // A quad broadcast must name the same lane everywhere.
            WaveOp::QuadReadLane => {
                let (lane, quads) = (self.system_value(Builtin::SubgroupLocalInvocationId, TypeId::U32), self.uint(!3));
                let first = self.binary(Binary::And, LANE, lane, quads);
                operands[1] = self.binary(Binary::Or, LANE, first, operands[1]);
                (Spv::GroupNonUniformShuffle, C::GroupNonUniformShuffle)
            }
            WaveOp::QuadAcrossX | WaveOp::QuadAcrossY | WaveOp::QuadAcrossDiagonal => {
                operands.push(self.uint(op as Word - WaveOp::QuadAcrossX as Word));
                (Spv::GroupNonUniformQuadSwap, C::GroupNonUniformQuad)
            }
            _ => {
                let lanes = if op < WaveOp::PrefixSum { GroupOperation::Reduce } else { GroupOperation::ExclusiveScan };
                operands.insert(0, lanes as Word);
                (reduction(op, self.shape(result).scalar), C::GroupNonUniformArithmetic)
            }
        };
        self.in_wave(instruction, capability, ty, &operands)
    }

    pub fn atomic(&mut self, op: AtomicOp, args: &[Value]) -> Option<Word> {
        let place = self.place(args[0]);
        let shape = self.shape(place.ty);
        let scope = match place.class {
            StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => Scope::Workgroup,
            _ => self.device_scope(),
        };
        self.require_atomic(op, shape);
        let instruction = atomic_instruction(op, shape.scalar);
        let relaxed = self.uint(MemorySemantics::RELAXED.bits());
        let mut operands = Words::from_slice(&[self.address(&place), self.uint(scope as Word), relaxed]);
        let values = self.operands(&args[1..]);
        match op {
            AtomicOp::CompareExchange => operands.extend([relaxed, values[1], values[0]]),
            AtomicOp::Subtract if shape.scalar.is_float() => operands.push(self.shaped(Spv::FNegate, shape, &values)),
            _ => operands.extend(values),
        }
        if op == AtomicOp::Store {
            self.effect(instruction, &operands);
            return None;
        }
        Some(self.shaped(instruction, shape, &operands))
    }

    fn require_atomic(&mut self, op: AtomicOp, Shape { scalar, count }: Shape) {
        use Capability as C;
        match (op, scalar) {
            _ if count > 1 => self.out.require(C::AtomicFloat16VectorNV),
            (_, Scalar::I64 | Scalar::U64) => self.out.require(C::Int64Atomics),
            (AtomicOp::Add | AtomicOp::Subtract, Scalar::F16) => {
                self.out.require(C::AtomicFloat16AddEXT);
                self.out.extension("SPV_EXT_shader_atomic_float_add");
            }
            (AtomicOp::Add | AtomicOp::Subtract, Scalar::F32) => self.out.require(C::AtomicFloat32AddEXT),
            (AtomicOp::Add | AtomicOp::Subtract, Scalar::F64) => self.out.require(C::AtomicFloat64AddEXT),
            (AtomicOp::Min | AtomicOp::Max, Scalar::F16) => self.out.require(C::AtomicFloat16MinMaxEXT),
            (AtomicOp::Min | AtomicOp::Max, Scalar::F32) => self.out.require(C::AtomicFloat32MinMaxEXT),
            (AtomicOp::Min | AtomicOp::Max, Scalar::F64) => self.out.require(C::AtomicFloat64MinMaxEXT),
            (AtomicOp::CompareExchange, _) if scalar.is_float() => {
                self.error("SPIR-V can compare and exchange only integers; keep the float's bits in a `uint`");
            }
            _ => {}
        }
    }

    pub fn barrier(&mut self, barrier: Barrier) -> Option<Word> {
        const GROUP: MemorySemantics = MemorySemantics::WORKGROUP_MEMORY.union(MemorySemantics::ACQUIRE_RELEASE);
        const DEVICE: MemorySemantics = MemorySemantics::UNIFORM_MEMORY
            .union(MemorySemantics::IMAGE_MEMORY)
            .union(MemorySemantics::ACQUIRE_RELEASE);
        let (scope, memory) = match barrier {
            Barrier::GroupSync if self.entry.point.stage == Stage::Hull && self.out.has_vulkan_memory_model => {
                (Scope::Workgroup, MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE)
            }
            // In GLSL's model, waiting is enough to show a hull shader's outputs to the rest of its patch.
            Barrier::GroupSync if self.entry.point.stage == Stage::Hull => {
                (Scope::Invocation, MemorySemantics::RELAXED)
            }
            Barrier::Group if !self.entry.point.stage.has_groups() => return None,
            Barrier::Group | Barrier::GroupSync => (Scope::Workgroup, GROUP),
            Barrier::Device | Barrier::DeviceSync => (self.device_scope(), DEVICE),
            Barrier::All | Barrier::AllSync => (self.device_scope(), GROUP | DEVICE),
            Barrier::Wave | Barrier::WaveSync => {
                self.out.require(Capability::GroupNonUniform);
                (Scope::Subgroup, GROUP | DEVICE)
            }
        };
        let (scope, memory) = (self.uint(scope as Word), self.uint(self.barrier_semantics(memory).bits()));
        match barrier {
            Barrier::Group | Barrier::Device | Barrier::All | Barrier::Wave => {
                self.effect(Spv::MemoryBarrier, &[scope, memory]);
            }
            Barrier::GroupSync | Barrier::DeviceSync | Barrier::AllSync => {
                let group = self.uint(Scope::Workgroup as Word);
                self.effect(Spv::ControlBarrier, &[group, scope, memory]);
            }
            Barrier::WaveSync => self.effect(Spv::ControlBarrier, &[scope, scope, memory]),
        }
        None
    }
}

/// For the sums, products, extremes and bit operations, over the wave or its lower lanes.
fn reduction(op: WaveOp, scalar: Scalar) -> Spv {
    let logical = |for_bools, for_bits| if scalar == Scalar::Bool { for_bools } else { for_bits };
    match op {
        WaveOp::Sum | WaveOp::PrefixSum => {
            by_kind(scalar, Spv::GroupNonUniformFAdd, Spv::GroupNonUniformIAdd, Spv::GroupNonUniformIAdd)
        }
        WaveOp::Product | WaveOp::PrefixProduct => {
            by_kind(scalar, Spv::GroupNonUniformFMul, Spv::GroupNonUniformIMul, Spv::GroupNonUniformIMul)
        }
        WaveOp::Min | WaveOp::PrefixMin => {
            by_kind(scalar, Spv::GroupNonUniformFMin, Spv::GroupNonUniformSMin, Spv::GroupNonUniformUMin)
        }
        WaveOp::Max | WaveOp::PrefixMax => {
            by_kind(scalar, Spv::GroupNonUniformFMax, Spv::GroupNonUniformSMax, Spv::GroupNonUniformUMax)
        }
        WaveOp::And | WaveOp::PrefixAnd => logical(Spv::GroupNonUniformLogicalAnd, Spv::GroupNonUniformBitwiseAnd),
        WaveOp::Or | WaveOp::PrefixOr => logical(Spv::GroupNonUniformLogicalOr, Spv::GroupNonUniformBitwiseOr),
        _ => logical(Spv::GroupNonUniformLogicalXor, Spv::GroupNonUniformBitwiseXor),
    }
}

fn atomic_instruction(op: AtomicOp, scalar: Scalar) -> Spv {
    match op {
        AtomicOp::Load => Spv::AtomicLoad,
        AtomicOp::Store => Spv::AtomicStore,
        AtomicOp::Add => by_kind(scalar, Spv::AtomicFAddEXT, Spv::AtomicIAdd, Spv::AtomicIAdd),
        AtomicOp::Subtract => by_kind(scalar, Spv::AtomicFAddEXT, Spv::AtomicISub, Spv::AtomicISub),
        AtomicOp::Min => by_kind(scalar, Spv::AtomicFMinEXT, Spv::AtomicSMin, Spv::AtomicUMin),
        AtomicOp::Max => by_kind(scalar, Spv::AtomicFMaxEXT, Spv::AtomicSMax, Spv::AtomicUMax),
        AtomicOp::And => Spv::AtomicAnd,
        AtomicOp::Or => Spv::AtomicOr,
        AtomicOp::Xor => Spv::AtomicXor,
        AtomicOp::Exchange => Spv::AtomicExchange,
        AtomicOp::CompareExchange => Spv::AtomicCompareExchange,
    }
}
