//! Atomics, barriers, waves, derivatives, and what belongs to one stage.

use super::{Printer, features};
use crate::emit::clike::Expr;
use crate::ir::{
    AtomicOp, Barrier, BufferOp, Derivative, Inst, Named, Op, RayOp, Resource, Scalar, StageOp, Type, Value, WaveOp,
};

impl Printer<'_> {
    pub(super) fn atomic(&mut self, op: AtomicOp, inst: &Inst) -> Expr {
        let pointer = inst.args[0];
        let scalar = self.module.defs.types.scalar_of(self.pointee(pointer)).unwrap_or(Scalar::U32);
        if scalar.is_float() && op == AtomicOp::CompareExchange {
            return self.compare_exchange_float(inst);
        }
        match (scalar, op) {
            (Scalar::I64 | Scalar::U64, _) => self.need(features::INT64_ATOMICS),
            (Scalar::F16, _) | (Scalar::F32 | Scalar::F64, AtomicOp::Min | AtomicOp::Max) => {
                self.need(features::MORE_FLOAT_ATOMICS)
            }
            (Scalar::F32 | Scalar::F64, _) => self.need(features::FLOAT_ATOMICS),
            _ => {}
        }
        let (family, mut args) = match self.folded(pointer).filter(|step| matches!(step.op, Op::Texture(_))) {
            Some(texel) => ("imageAtomic", self.atomic_texel(texel)),
            None => ("atomic", vec![self.place(pointer)]),
        };
        match op {
            AtomicOp::Load if scalar.is_float() => {
                self.need(features::MEMORY_SCOPES);
                args.push(Expr::atom("gl_ScopeDevice, gl_StorageSemanticsNone, gl_SemanticsRelaxed"));
            }
            AtomicOp::Load => args.push(self.small_literal(scalar, 0)),
            AtomicOp::Subtract => args.push(Expr::prefix("-", self.value(inst.args[1]))),
            _ => args.extend(self.values(&inst.args[1..])),
        }
        let name = match op {
            AtomicOp::Load if scalar.is_float() => "Load",
            AtomicOp::Add | AtomicOp::Subtract => "Add",
            AtomicOp::Min => "Min",
            AtomicOp::Max => "Max",
            AtomicOp::And => "And",
            AtomicOp::Or | AtomicOp::Load => "Or",
            AtomicOp::Xor => "Xor",
            AtomicOp::Exchange | AtomicOp::Store => "Exchange",
            AtomicOp::CompareExchange => "CompSwap",
        };
        Expr::call(&format!("{family}{name}"), args)
    }

    /// Only the words of a byte-address buffer can be seen as integers too.
    fn compare_exchange_float(&mut self, inst: &Inst) -> Expr {
        let is_word = self.scalar_of(inst.args[1]) == Some(Scalar::F32);
        match self.folded(inst.args[0]).filter(|step| step.op == Op::Buffer(BufferOp::BytePointer) && is_word) {
            Some(step) => {
                let word = self.word(step.args[0], step.args[1], Scalar::U32);
                let bits = self.spell("floatBitsToUint($1), floatBitsToUint($2)", inst);
                Expr::atom(format!("uintBitsToFloat(atomicCompSwap({word}, {bits}))"))
            }
            None => self.unsupported("comparing and exchanging a float outside a byte-address buffer"),
        }
    }

    pub(super) fn barrier(&mut self, barrier: Barrier) {
        let calls: &[&str] = match barrier {
            Barrier::Group if !self.dialect.stage.has_groups() => return,
            Barrier::Group => &["memoryBarrierShared"],
            Barrier::Device => &["memoryBarrierBuffer", "memoryBarrierImage"],
            Barrier::All => &["memoryBarrier"],
            Barrier::Wave => &["subgroupMemoryBarrier"],
            Barrier::GroupSync => &["barrier"],
            Barrier::DeviceSync => &["memoryBarrierBuffer", "memoryBarrierImage", "barrier"],
            Barrier::AllSync => &["memoryBarrier", "barrier"],
            Barrier::WaveSync => &["subgroupBarrier"],
        };
        self.need(if matches!(barrier, Barrier::Wave | Barrier::WaveSync) {
            features::WAVE_BASIC
        } else {
            features::BARRIERS
        });
        calls.iter().for_each(|call| self.statement(format_args!("{call}()")));
    }

    pub(super) fn wave(&mut self, op: WaveOp, inst: &Inst) -> Expr {
        use features::{WAVE_ARITHMETIC, WAVE_BALLOT, WAVE_BASIC, WAVE_QUAD, WAVE_SHUFFLE, WAVE_VOTE};
        let (pattern, feature) = match op {
            WaveOp::IsFirstLane => ("subgroupElect()", WAVE_BASIC),
            WaveOp::Any => ("subgroupAny", WAVE_VOTE),
            WaveOp::All => ("subgroupAll", WAVE_VOTE),
            WaveOp::AllEqual => ("subgroupAllEqual", WAVE_VOTE),
            WaveOp::Ballot => ("subgroupBallot", WAVE_BALLOT),
            WaveOp::CountBits => ("subgroupBallotBitCount(subgroupBallot($0))", WAVE_BALLOT),
            WaveOp::PrefixCountBits => ("subgroupBallotExclusiveBitCount(subgroupBallot($0))", WAVE_BALLOT),
            WaveOp::ReadFirst => ("subgroupBroadcastFirst", WAVE_BALLOT),
            WaveOp::ReadLane => ("subgroupShuffle", WAVE_SHUFFLE),
            WaveOp::Sum => ("subgroupAdd", WAVE_ARITHMETIC),
            WaveOp::Product => ("subgroupMul", WAVE_ARITHMETIC),
            WaveOp::Min => ("subgroupMin", WAVE_ARITHMETIC),
            WaveOp::Max => ("subgroupMax", WAVE_ARITHMETIC),
            WaveOp::And => ("subgroupAnd", WAVE_ARITHMETIC),
            WaveOp::Or => ("subgroupOr", WAVE_ARITHMETIC),
            WaveOp::Xor => ("subgroupXor", WAVE_ARITHMETIC),
            WaveOp::PrefixSum => ("subgroupExclusiveAdd", WAVE_ARITHMETIC),
            WaveOp::PrefixProduct => ("subgroupExclusiveMul", WAVE_ARITHMETIC),
            WaveOp::PrefixMin => ("subgroupExclusiveMin", WAVE_ARITHMETIC),
            WaveOp::PrefixMax => ("subgroupExclusiveMax", WAVE_ARITHMETIC),
            WaveOp::PrefixAnd => ("subgroupExclusiveAnd", WAVE_ARITHMETIC),
            WaveOp::PrefixOr => ("subgroupExclusiveOr", WAVE_ARITHMETIC),
            WaveOp::PrefixXor => ("subgroupExclusiveXor", WAVE_ARITHMETIC),
            // A quad's broadcast takes only one lane for all.
            WaveOp::QuadReadLane if self.module.defs.as_number(inst.args[1]).is_none() => {
                ("subgroupShuffle($0, (gl_SubgroupInvocationID & ~3u) + uint($1))", WAVE_SHUFFLE)
            }
            WaveOp::QuadReadLane => ("subgroupQuadBroadcast", WAVE_QUAD),
            WaveOp::QuadAcrossX => ("subgroupQuadSwapHorizontal", WAVE_QUAD),
            WaveOp::QuadAcrossY => ("subgroupQuadSwapVertical", WAVE_QUAD),
            WaveOp::QuadAcrossDiagonal => ("subgroupQuadSwapDiagonal", WAVE_QUAD),
        };
        self.need(feature);
        match inst.args.first().and_then(|&value| self.scalar_of(value)) {
            Some(Scalar::I8 | Scalar::U8) => self.need(features::WAVE_INT8),
            Some(Scalar::I16 | Scalar::U16) => self.need(features::WAVE_INT16),
            Some(Scalar::I64 | Scalar::U64) => self.need(features::WAVE_INT64),
            Some(Scalar::F16) => self.need(features::WAVE_HALF),
            _ => {}
        }
        self.spell(pattern, inst)
    }

    pub(super) fn derivative(&mut self, op: Derivative, inst: &Inst) -> Expr {
        let name = match op {
            Derivative::X => "dFdx",
            Derivative::Y => "dFdy",
            Derivative::CoarseX => "dFdxCoarse",
            Derivative::CoarseY => "dFdyCoarse",
            Derivative::FineX => "dFdxFine",
            Derivative::FineY => "dFdyFine",
            Derivative::Width => "fwidth",
        };
        if !matches!(op, Derivative::X | Derivative::Y | Derivative::Width) {
            self.need(features::DERIVATIVE_CONTROL);
        }
        self.dialect.takes_derivatives = true;
        self.spell(name, inst)
    }

    pub(super) fn stage_operation(&mut self, op: StageOp, inst: &Inst) -> Expr {
        let (pattern, feature) = match op {
            StageOp::Discard if self.dialect.demotes => ("demote", features::DEMOTE),
            StageOp::Discard => return Expr::atom("discard"),
            StageOp::IsHelperLane if self.dialect.demotes => ("helperInvocationEXT()", features::DEMOTE),
            StageOp::IsHelperLane => ("gl_HelperInvocation", features::HELPER_LANES),
            StageOp::IsResident => ("sparseTexelsResidentARB(int($0))", features::SPARSE),
            StageOp::InterpolateAtCentroid => return self.interpolate("interpolateAtCentroid", inst),
            StageOp::InterpolateAtSample => return self.interpolate("interpolateAtSample", inst),
            StageOp::InterpolateAtOffset => return self.interpolate("interpolateAtOffset", inst),
            StageOp::BeginInterlock => ("beginInvocationInterlockARB()", features::INTERLOCK),
            StageOp::EndInterlock => ("endInvocationInterlockARB()", features::INTERLOCK),
            StageOp::EmitVertex => ("EmitVertex()", features::GEOMETRY),
            StageOp::EndPrimitive => ("EndPrimitive()", features::GEOMETRY),
            StageOp::SetMeshOutputCounts => ("SetMeshOutputsEXT", features::MESH),
            StageOp::DispatchMesh => ("EmitMeshTasksEXT($0, $1, $2)", features::MESH),
            _ => return self.common_operation(inst),
        };
        self.need(feature);
        self.spell(pattern, inst)
    }

    /// The input itself must be named, even where its value was kept in a variable.
    fn interpolate(&mut self, name: &str, inst: &Inst) -> Expr {
        self.need(features::PER_SAMPLE);
        let Some(load) = self.function.definition(inst.args[0]).filter(|load| load.op == Op::Load) else {
            return self.unsupported("interpolating anything but an input");
        };
        let input = self.place(load.args[0]);
        Expr::call(name, [input].into_iter().chain(self.values(&inst.args[1..])))
    }

    pub(super) fn ray(&mut self, op: RayOp, inst: &Inst) -> Expr {
        let is_nv = self.ray_suffix() == "NV";
        let pattern = match op {
            RayOp::IgnoreHit if is_nv => "ignoreIntersectionNV()",
            RayOp::IgnoreHit => "ignoreIntersectionEXT",
            RayOp::AcceptHitAndEndSearch if is_nv => "terminateRayNV()",
            RayOp::AcceptHitAndEndSearch => "terminateRayEXT",
            RayOp::Trace | RayOp::Call | RayOp::ReportHit => return self.unsupported(op.name()),
            _ if is_nv => return self.unsupported("a ray query beside `GL_NV_ray_tracing`"),
            RayOp::QueryStart => return self.start_query(inst),
            RayOp::QueryProceed => "rayQueryProceedEXT",
            RayOp::QueryAbort => "rayQueryTerminateEXT",
            RayOp::QueryCommitTriangle => "rayQueryConfirmIntersectionEXT",
            RayOp::QueryCommitProcedural => "rayQueryGenerateIntersectionEXT",
            RayOp::QueryFlags => "rayQueryGetRayFlagsEXT",
            RayOp::QueryTMin => "rayQueryGetRayTMinEXT",
            RayOp::QueryWorldOrigin => "rayQueryGetWorldRayOriginEXT",
            RayOp::QueryWorldDirection => "rayQueryGetWorldRayDirectionEXT",
            RayOp::QueryCandidateBoxIsOpaque => "rayQueryGetIntersectionCandidateAABBOpaqueEXT",
            RayOp::QueryHitType => "rayQueryGetIntersectionTypeEXT",
            RayOp::QueryT => "rayQueryGetIntersectionTEXT",
            RayOp::QueryInstanceCustomIndex => "uint(rayQueryGetIntersectionInstanceCustomIndexEXT($0, $1))",
            RayOp::QueryInstanceIndex => "uint(rayQueryGetIntersectionInstanceIdEXT($0, $1))",
            RayOp::QueryHitGroupOffset => "rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT",
            RayOp::QueryGeometryIndex => "uint(rayQueryGetIntersectionGeometryIndexEXT($0, $1))",
            RayOp::QueryPrimitiveIndex => "uint(rayQueryGetIntersectionPrimitiveIndexEXT($0, $1))",
            RayOp::QueryBarycentrics => "rayQueryGetIntersectionBarycentricsEXT",
            RayOp::QueryFrontFace => "rayQueryGetIntersectionFrontFaceEXT",
            RayOp::QueryObjectOrigin => "rayQueryGetIntersectionObjectRayOriginEXT",
            RayOp::QueryObjectDirection => "rayQueryGetIntersectionObjectRayDirectionEXT",
            RayOp::QueryObjectToWorld => "rayQueryGetIntersectionObjectToWorldEXT",
            RayOp::QueryWorldToObject => "rayQueryGetIntersectionWorldToObjectEXT",
            RayOp::QueryTrianglePositions => return self.triangle_positions(inst.args[0], inst.args[1]),
        };
        self.spell(pattern, inst)
    }

    fn start_query(&mut self, inst: &Inst) -> Expr {
        let mut args = self.values(&inst.args);
        if let Type::Resource(Resource::RayQuery { flags: flags @ 1.. }) = self.kind(self.pointee(inst.args[0])) {
            args[2] = match self.module.defs.as_number(inst.args[2]) {
                Some(given) => self.small_literal(Scalar::U32, given.to_int() | i128::from(flags)),
                None => Expr::infix(args[2].clone(), "|", self.small_literal(Scalar::U32, flags.into())),
            };
        }
        Expr::call("rayQueryInitializeEXT", args)
    }

    fn triangle_positions(&mut self, query: Value, is_committed: Value) -> Expr {
        self.need(features::POSITION_FETCH);
        let is_committed = self.value(is_committed).text;
        let hint = if is_committed == "true" { "committedPositions" } else { "candidatePositions" };
        let fetch = format!("rayQueryGetIntersectionTriangleVertexPositionsEXT(query, {is_committed}, positions);");
        let lines = ["vec3 positions[3];", &fetch, "return positions;"];
        Expr::call(&self.helper(hint, "vec3[3]", &["rayQueryEXT query".to_owned()], &lines), [self.value(query)])
    }
}
