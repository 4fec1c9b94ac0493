//! Buffers, atomics, barriers, subgroups and derivatives.

use super::Printer;
use super::operations::call;
use crate::emit::clike::Expr;
use crate::ir::{Access, AtomicOp, Barrier, BufferKind, BufferOp, Derivative, Inst, Named, Resource, Scalar, Space};
use crate::ir::{Stage, StageOp, Type, TypeId, WaveOp};

impl Printer<'_> {
    /// Whether an entry point of this stage reaches the function being printed.
    pub(super) fn runs_in(&self, stage: Stage) -> bool {
        self.dialect.stages[self.function_id] & (1 << stage as u32) != 0
    }

    /// Reports `what` if any of `stages` reaches it.
    pub(super) fn refuse_in(&mut self, stages: &[Stage], what: &str) {
        if let Some(stage) = stages.iter().find(|&&stage| self.runs_in(stage)) {
            self.error(format!("in WebGPU a {} shader cannot {what}", stage.name()));
        }
    }

    pub(super) fn buffer(&mut self, op: BufferOp, inst: &Inst) -> Expr {
        let Type::Resource(Resource::Buffer(ty)) = self.kind(self.type_of(inst.args[0])) else {
            return self.unsupported("this buffer");
        };
        if ty.access != Access::Read {
            self.refuse_in(&[Stage::Vertex], "use a writable buffer");
        }
        let buffer = self.value(inst.args[0]);
        match op {
            BufferOp::Contents => buffer,
            BufferOp::Element => buffer.index(self.plain_integer(inst.args[1])),
            BufferOp::Length => {
                let count = Expr::call("arrayLength", [Expr::prefix("&", buffer)]);
                if ty.kind == BufferKind::ByteAddress { Expr::infix(count, "*", Expr::atom("4u")) } else { count }
            }
            _ => self.unsupported(&format!("the operation `{}`", inst.op)),
        }
    }

    /// The address of what an atomic operation changes.
    fn atomic_place(&mut self, inst: &Inst) -> Expr {
        match self.kind(self.type_of(inst.args[0])) {
            Type::Pointer(Space::Image, _) => self.unsupported("an atomic operation on a texture"),
            Type::Pointer(_, TypeId::I32 | TypeId::U32) => Expr::prefix("&", self.place(inst.args[0])),
            _ => self.unsupported("an atomic operation on anything but 32 bits"),
        }
    }

    pub(super) fn atomic(&mut self, op: AtomicOp, inst: &Inst) -> Expr {
        let name = format!("atomic{}{}", op.name()[..1].to_uppercase(), &op.name()[1..]);
        let mut args = vec![self.atomic_place(inst)];
        args.extend(self.values(&inst.args[1..]));
        call(&name, args)
    }

    /// WGSL's own may fail for no reason, so it is tried until it succeeds or finds another value.
    pub(super) fn compare_exchange(&mut self, inst: &Inst) {
        let place = self.atomic_place(inst);
        let [expected, value] = [1, 2].map(|index| self.value(inst.args[index]));
        let found = self.declare_result(inst, None);
        self.line("loop");
        self.in_braces(|printer| {
            let attempt = printer.names.local("attempt");
            let exchange = call("atomicCompareExchangeWeak", vec![place, expected.clone(), value]);
            printer.statement(format_args!("let {attempt} = {exchange}"));
            printer.statement(format_args!("{found} = {attempt}.old_value"));
            printer.line(&format!("if ({attempt}.exchanged || {}) {{ break; }}", Expr::infix(found, "!=", expected)));
            "}".to_owned()
        });
    }

    /// Each of WGSL's barriers waits for the group, so one that only orders memory waits as well.
    pub(super) fn barrier(&mut self, barrier: Barrier) {
        self.refuse_in(&[Stage::Vertex, Stage::Fragment], "have a barrier");
        if !matches!(barrier, Barrier::Device | Barrier::DeviceSync) {
            self.statement("workgroupBarrier()");
        }
        if !matches!(barrier, Barrier::Group | Barrier::GroupSync) {
            self.statement("storageBarrier()");
            let is_read_and_written =
                |ty| matches!(ty, Type::Resource(Resource::Texture(texture)) if texture.access == Access::ReadWrite);
            if self.module.defs.types.iter().any(is_read_and_written) {
                self.statement("textureBarrier()");
            }
        }
    }

    pub(super) fn wave(&mut self, op: WaveOp, inst: &Inst) -> Expr {
        self.refuse_in(&[Stage::Vertex], "use wave operations");
        self.dialect.model.enables.insert("subgroups");
        // In the source they work on whichever lanes are active.
        self.dialect.model.silenced.insert("subgroup_uniformity");
        let name = match op {
            WaveOp::IsFirstLane => {
                return Expr::infix(Expr::atom("subgroupExclusiveAdd(1u)"), "==", Expr::atom("0u"));
            }
            WaveOp::Any => "subgroupAny",
            WaveOp::All => "subgroupAll",
            WaveOp::Ballot => "subgroupBallot",
            WaveOp::ReadFirst => "subgroupBroadcastFirst",
            WaveOp::ReadLane => "subgroupShuffle",
            WaveOp::Sum => "subgroupAdd",
            WaveOp::Product => "subgroupMul",
            WaveOp::Min => "subgroupMin",
            WaveOp::Max => "subgroupMax",
            WaveOp::And => "subgroupAnd",
            WaveOp::Or => "subgroupOr",
            WaveOp::Xor => "subgroupXor",
            WaveOp::PrefixSum => "subgroupExclusiveAdd",
            WaveOp::PrefixProduct => "subgroupExclusiveMul",
            WaveOp::QuadAcrossX => "quadSwapX",
            WaveOp::QuadAcrossY => "quadSwapY",
            WaveOp::QuadAcrossDiagonal => "quadSwapDiagonal",
            _ => return self.unsupported(&format!("the operation `{}`", inst.op)),
        };
        let mut args = self.values(&inst.args);
        // A constant lane must be one that the largest subgroup has.
        if let Some(lane) = inst.args.get(1).and_then(|&lane| self.module.defs.as_number(lane)) {
            args[1] = Expr::atom(format!("{}u", lane.convert(Scalar::U32).bits % 128));
        }
        call(name, args)
    }

    /// Of a derivative, or a sample that picks its own level.
    pub(super) fn need_neighbours(&mut self, what: &str) {
        self.refuse_in(&[Stage::Vertex, Stage::Compute], what);
        // The source may take them under any branch.
        self.dialect.model.silenced.insert("derivative_uniformity");
    }

    pub(super) fn derivative(&mut self, op: Derivative, inst: &Inst) -> Expr {
        self.need_neighbours("take a derivative");
        let name = match op {
            Derivative::X => "dpdx",
            Derivative::Y => "dpdy",
            Derivative::CoarseX => "dpdxCoarse",
            Derivative::CoarseY => "dpdyCoarse",
            Derivative::FineX => "dpdxFine",
            Derivative::FineY => "dpdyFine",
            Derivative::Width => "fwidth",
        };
        self.spell(name, inst)
    }

    pub(super) fn stage_operation(&mut self, op: StageOp) -> Expr {
        self.unsupported(match op {
            StageOp::Discard => return Expr::atom("discard"),
            StageOp::IsHelperLane => "`IsHelperLane`",
            StageOp::IsResident => "sparse residency",
            StageOp::BeginInterlock | StageOp::EndInterlock => "a fragment interlock",
            _ => "interpolating an input anew",
        })
    }
}
