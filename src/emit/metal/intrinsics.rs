//! Atomics, barriers, SIMD groups and derivatives.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::WaveOp;
use crate::ir::{AtomicOp, Barrier, Decoration, Derivative, Inst, Named, Op, Scalar, Space, StageOp, TypeId, Value};

const RELAXED: &str = "memory_order_relaxed";

impl Printer<'_> {
    /// Any word is cast to an atomic one. Only sums need to know that it holds a float.
    pub(super) fn atomic(&mut self, op: AtomicOp, inst: &Inst) -> Expr {
        let (pointer, ty) = (inst.args[0], self.pointee(inst.args[0]));
        let space = match self.module.defs.space_of(self.function, pointer) {
            _ if ![TypeId::I32, TypeId::U32, TypeId::F32].contains(&ty) => {
                return self.unsupported("an atomic operation on anything but 32 bits");
            }
            Some(Space::Image) => return self.texel_atomic(op, inst),
            Some(Space::Workgroup) => "threadgroup",
            Some(Space::TaskPayload) => "object_data",
            _ => "device",
        };
        let as_bits = ty == TypeId::F32 && !matches!(op, AtomicOp::Add | AtomicOp::Subtract);
        let word = self.name_of_type(if as_bits { TypeId::U32 } else { ty });
        let atomic = format!("{space} atomic_{word}");
        let mut args = vec![self.address_of_word(pointer, &atomic)];
        let operands = self.values(&inst.args[1..]).into_iter();
        args.extend(operands.map(|operand| if as_bits { Expr::call("as_type<uint>", [operand]) } else { operand }));
        let result = if op == AtomicOp::CompareExchange {
            Expr::call(&self.compare_exchange(&atomic, &word), args)
        } else {
            args.push(Expr::atom(RELAXED));
            Expr::call(&format!("atomic_{}_explicit", atomic_name(op)), args)
        };
        if as_bits && op != AtomicOp::Store { Expr::call("as_type<float>", [result]) } else { result }
    }

    fn address_of_word(&mut self, pointer: Value, atomic: &str) -> Expr {
        match self.folded(pointer).filter(|step| step.op.leads_to_pointer()) {
            Some(step) => self.address_as(step, atomic),
            None => Expr::atom(format!("reinterpret_cast<{atomic}*>({})", Expr::prefix("&", self.place(pointer)))),
        }
    }

    /// Metal's own may fail for no reason, so it is tried until it succeeds or finds another value.
    fn compare_exchange(&mut self, atomic: &str, word: &str) -> String {
        let parameters = [format!("{atomic}* place"), format!("{word} expected"), format!("{word} value")];
        let lines = [
            &format!("{word} found = expected;"),
            &format!("while (!atomic_compare_exchange_weak_explicit(place, &found, value, {RELAXED}, {RELAXED})"),
            "    && found == expected) {}",
            "return found;",
        ];
        self.helper("compare_exchange", word, &parameters, &lines).to_string()
    }

    fn texel_atomic(&mut self, op: AtomicOp, inst: &Inst) -> Expr {
        let step = self.function.definition(inst.args[0]).filter(|step| matches!(step.op, Op::Texture(_)));
        let (Some(step), Some(scalar @ (Scalar::I32 | Scalar::U32))) =
            (step, self.module.defs.types.scalar_of(self.pointee(inst.args[0])))
        else {
            return self.unsupported("an atomic operation on a texel that is no single integer");
        };
        let (ty, texture) = (self.texture_type(step.args[0]), self.value(step.args[0]));
        let (texel, mut args) = (self.vector_name(scalar, 4), self.texel_coordinates(ty, step.args[1]));
        let operands: Vec<_> = self.values(&inst.args[1..]).into_iter().map(|it| Expr::call(&texel, [it])).collect();
        if op == AtomicOp::CompareExchange {
            let axes = self.vector_name(Scalar::U32, self.width(self.type_of(step.args[1])) - u8::from(ty.is_array));
            let mut parameters = vec![format!("{} image", self.name_of_texture(ty, false)), format!("{axes} at")];
            parameters.extend(ty.is_array.then(|| "uint layer".to_owned()));
            parameters.extend([format!("{texel} expected"), format!("{texel} value")]);
            let place = if ty.is_array { "at, layer" } else { "at" };
            let lines = [
                &format!("{texel} found = expected;"),
                &format!(
                    "while (!image.atomic_compare_exchange_weak({place}, &found, value) && found.x == expected.x) {{}}"
                ),
                "return found;",
            ];
            let name = self.helper("compare_exchange", &texel, &parameters, &lines);
            return Expr::call(&name, [vec![texture], args, operands].concat()).member("x");
        }
        args.extend(operands);
        let result = texture.method(&format!("atomic_{}", atomic_name(op)), args);
        if op == AtomicOp::Store { result } else { result.member("x") }
    }

    pub(super) fn barrier(&mut self, barrier: Barrier) -> Expr {
        let (group, device) = ("mem_flags::mem_threadgroup", "mem_flags::mem_device | mem_flags::mem_texture");
        let flags = match barrier {
            Barrier::Group | Barrier::GroupSync => group.to_owned(),
            Barrier::Device | Barrier::DeviceSync => device.to_owned(),
            _ => format!("{group} | {device}"),
        };
        let scope = match barrier {
            Barrier::GroupSync | Barrier::DeviceSync | Barrier::AllSync => {
                return Expr::atom(format!("threadgroup_barrier({flags})"));
            }
            Barrier::WaveSync => return Expr::atom(format!("simdgroup_barrier({flags})")),
            Barrier::Group => "threadgroup",
            Barrier::Wave => "simdgroup",
            Barrier::Device | Barrier::All => "device",
        };
        Expr::atom(format!("atomic_thread_fence({flags}, memory_order_seq_cst, thread_scope_{scope})"))
    }

    /// A group's barrier orders memory for that group only. Other groups can rely on coherent memory alone, so a
    /// shader without any does not need the fence, nor the later version of Metal that has it.
    pub(super) fn wait_for_device_memory(&mut self, barrier: Barrier) {
        if self.module.declarations().any(|decorations| decorations.contains(&Decoration::Coherent)) {
            let fence = self.barrier(if barrier == Barrier::AllSync { Barrier::All } else { Barrier::Device });
            self.statement(fence);
        }
        let wait = self.barrier(barrier);
        self.statement(wait);
    }

    pub(super) fn wave(&mut self, op: WaveOp, inst: &Inst) -> Expr {
        if inst.args.first().and_then(|&value| self.scalar_of(value)).is_some_and(|scalar| scalar.bits() == 64) {
            return self.unsupported("a wave operation on 64 bits");
        }
        let pattern = match op {
            WaveOp::IsFirstLane => "simd_is_first()",
            WaveOp::Ballot => "uint4(as_type<uint2>(static_cast<simd_vote::vote_t>(simd_ballot($0))), 0u, 0u)",
            WaveOp::ReadFirst => "simd_broadcast_first",
            WaveOp::ReadLane => "simd_shuffle($0, ushort($1))",
            WaveOp::PrefixSum => "simd_prefix_exclusive_sum",
            WaveOp::PrefixProduct => "simd_prefix_exclusive_product",
            WaveOp::QuadAcrossX => "quad_shuffle_xor($0, 1)",
            WaveOp::QuadAcrossY => "quad_shuffle_xor($0, 2)",
            WaveOp::QuadAcrossDiagonal => "quad_shuffle_xor($0, 3)",
            _ => &format!("simd_{}", op.name()),
        };
        self.spell(pattern, inst)
    }

    pub(super) fn derivative(&mut self, op: Derivative, inst: &Inst) -> Expr {
        let name = match op {
            Derivative::X | Derivative::CoarseX | Derivative::FineX => "dfdx",
            Derivative::Y | Derivative::CoarseY | Derivative::FineY => "dfdy",
            Derivative::Width => "fwidth",
        };
        self.spell(name, inst)
    }

    pub(super) fn stage_operation(&mut self, op: StageOp) -> Expr {
        match op {
            StageOp::Discard => Expr::atom("discard_fragment()"),
            StageOp::IsHelperLane => Expr::atom("simd_is_helper_thread()"),
            StageOp::IsResident => self.unsupported("sparse residency"),
            StageOp::BeginInterlock | StageOp::EndInterlock => {
                self.unsupported("an interlock without a `RasterizerOrdered` resource")
            }
            _ => self.unsupported("interpolating an input anew"),
        }
    }
}

fn atomic_name(op: AtomicOp) -> String {
    let fetches = !matches!(op, AtomicOp::Load | AtomicOp::Store | AtomicOp::Exchange);
    format!("{}{}", if fetches { "fetch_" } else { "" }, op.name())
}
