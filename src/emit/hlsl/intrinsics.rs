//! Barriers, waves, derivatives, rays, and what belongs to one stage.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::Number;
use crate::ir::{Barrier, Builtin, Derivative, Inst, Named, RayOp, Scalar, StageOp, Value, WaveOp};

pub fn barrier_name(barrier: Barrier) -> &'static str {
    match barrier {
        Barrier::Group => "GroupMemoryBarrier",
        Barrier::Device => "DeviceMemoryBarrier",
        // The lanes of a Direct3D wave are always together.
        Barrier::All | Barrier::Wave | Barrier::WaveSync => "AllMemoryBarrier",
        Barrier::GroupSync => "GroupMemoryBarrierWithGroupSync",
        Barrier::DeviceSync => "DeviceMemoryBarrierWithGroupSync",
        Barrier::AllSync => "AllMemoryBarrierWithGroupSync",
    }
}

pub fn derivative_name(op: Derivative) -> &'static str {
    match op {
        Derivative::X => "ddx",
        Derivative::Y => "ddy",
        Derivative::CoarseX => "ddx_coarse",
        Derivative::CoarseY => "ddy_coarse",
        Derivative::FineX => "ddx_fine",
        Derivative::FineY => "ddy_fine",
        Derivative::Width => "fwidth",
    }
}

impl Printer<'_> {
    pub(super) fn wave(&mut self, op: WaveOp, inst: &Inst) -> Expr {
        let pattern = match op {
            WaveOp::IsFirstLane => "WaveIsFirstLane()",
            WaveOp::Any => "WaveActiveAnyTrue",
            WaveOp::All => "WaveActiveAllTrue",
            WaveOp::AllEqual if self.module.defs.types.part_count(self.type_of(inst.args[0])).is_none() => {
                "WaveActiveAllEqual"
            }
            WaveOp::AllEqual => "all(WaveActiveAllEqual($0))",
            WaveOp::Ballot => "WaveActiveBallot",
            WaveOp::CountBits => "WaveActiveCountBits",
            WaveOp::PrefixCountBits => "WavePrefixCountBits",
            WaveOp::ReadFirst => "WaveReadLaneFirst",
            WaveOp::ReadLane => "WaveReadLaneAt",
            WaveOp::Sum => "WaveActiveSum",
            WaveOp::Product => "WaveActiveProduct",
            WaveOp::Min => "WaveActiveMin",
            WaveOp::Max => "WaveActiveMax",
            WaveOp::And => &self.on_unsigned("WaveActiveBitAnd", inst),
            WaveOp::Or => &self.on_unsigned("WaveActiveBitOr", inst),
            WaveOp::Xor => &self.on_unsigned("WaveActiveBitXor", inst),
            WaveOp::PrefixSum => "WavePrefixSum",
            WaveOp::PrefixProduct => "WavePrefixProduct",
            WaveOp::PrefixMin => &self.prefix_extreme("min", inst),
            WaveOp::PrefixMax => &self.prefix_extreme("max", inst),
            WaveOp::PrefixAnd => "WaveMultiPrefixBitAnd($0, WaveActiveBallot(true))",
            WaveOp::PrefixOr => "WaveMultiPrefixBitOr($0, WaveActiveBallot(true))",
            WaveOp::PrefixXor => "WaveMultiPrefixBitXor($0, WaveActiveBallot(true))",
            WaveOp::QuadReadLane => "QuadReadLaneAt",
            WaveOp::QuadAcrossX => "QuadReadAcrossX",
            WaveOp::QuadAcrossY => "QuadReadAcrossY",
            WaveOp::QuadAcrossDiagonal => "QuadReadAcrossDiagonal",
        };
        self.spell(pattern, inst)
    }

    /// The pattern for a function that takes only unsigned integers of 32 or 64 bits.
    fn on_unsigned(&mut self, name: &str, inst: &Inst) -> String {
        match self.scalar_of(inst.args[0]).filter(|scalar| !scalar.is_unsigned() || scalar.bits() == 16) {
            Some(scalar) => {
                let unsigned =
                    self.shape_name(self.type_of(inst.args[0]), Scalar::integer(scalar.bits().max(32), false));
                format!("($TR){name}(({unsigned})$0)")
            }
            None => name.to_owned(),
        }
    }

    /// The name of a function that finds the `min` or `max` of the lower lanes, which HLSL lacks.
    fn prefix_extreme(&mut self, function: &str, inst: &Inst) -> String {
        let scalar = self.scalar_of(inst.args[0]).unwrap_or(Scalar::I32);
        let identity = self.literal(identity_of(function == "min", scalar));
        let ty = self.name_of_type(self.result_type(inst));
        let lines = [
            "uint4 active = WaveActiveBallot(true);",
            &format!("{ty} result = ({ty}){identity};"),
            "for (uint lane = 0u; lane < WaveGetLaneCount(); lane++)",
            "{",
            "    if (((active[lane / 32u] >> (lane % 32u)) & 1u) == 0u)",
            "        continue;",
            &format!("    {ty} other = WaveReadLaneAt(x, lane);"),
            "    if (lane < WaveGetLaneIndex())",
            &format!("        result = {function}(result, other);"),
            "}",
            "return result;",
        ];
        self.helper(&format!("wave_prefix_{function}"), &ty, &[format!("{ty} x")], &lines).to_string()
    }

    pub(super) fn stage_operation(&mut self, op: StageOp, inst: &Inst) -> Expr {
        let pattern = match op {
            StageOp::Discard => "discard",
            StageOp::IsHelperLane => "IsHelperLane()",
            StageOp::IsResident => "CheckAccessFullyMapped",
            StageOp::InterpolateAtCentroid => "EvaluateAttributeCentroid",
            StageOp::InterpolateAtSample => "EvaluateAttributeAtSample",
            StageOp::InterpolateAtOffset => "EvaluateAttributeSnapped($0, int2($1 * 16.0f))",
            StageOp::AttributeAtVertex => "GetAttributeAtVertex",
            StageOp::EmitVertex => "$0.Append($1)",
            StageOp::EndPrimitive => "$0.RestartStrip()",
            StageOp::SetMeshOutputCounts => "SetMeshOutputCounts",
            StageOp::DispatchMesh => "DispatchMesh",
            _ => return self.common_operation(inst),
        };
        self.spell(pattern, inst)
    }

    pub(super) fn system_value(&mut self, builtin: Builtin) -> Expr {
        let name = match builtin {
            Builtin::SubgroupSize => "WaveGetLaneCount",
            Builtin::SubgroupLocalInvocationId => "WaveGetLaneIndex",
            Builtin::HelperInvocation => "IsHelperLane",
            Builtin::LaunchId => "DispatchRaysIndex",
            Builtin::LaunchSize => "DispatchRaysDimensions",
            Builtin::RayTmin => "RayTMin",
            Builtin::RayTmax => "RayTCurrent",
            Builtin::InstanceCustomIndex => "InstanceID",
            Builtin::InstanceId => "InstanceIndex",
            Builtin::RayGeometryIndex => "GeometryIndex",
            Builtin::PrimitiveId => "PrimitiveIndex",
            Builtin::ObjectToWorld => "ObjectToWorld4x3",
            Builtin::WorldToObject => "WorldToObject4x3",
            Builtin::IncomingRayFlags => "RayFlags",
            Builtin::WorldRayOrigin
            | Builtin::WorldRayDirection
            | Builtin::ObjectRayOrigin
            | Builtin::ObjectRayDirection
            | Builtin::HitKind => builtin.name().trim_end_matches("KHR"),
            Builtin::WorkgroupSize => return self.group_size(),
            _ => return self.unsupported(&format!("the built-in value `{}`", builtin.name().trim_end_matches("KHR"))),
        };
        Expr::call(name, [])
    }

    fn group_size(&mut self) -> Expr {
        let entries = self.module.entry_points.iter().map(|entry| &self.module.functions[entry.function]);
        let mut sizes = entries.filter_map(|entry| entry.declared_group_size());
        match sizes.next().filter(|&first| sizes.all(|other| other == first)) {
            Some(size) => Expr::atom(format!("uint3({})", self.extents(size))),
            None => self.unsupported("asking for the group's size where entry points differ in it"),
        }
    }

    pub(super) fn ray(&mut self, op: RayOp, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        let pattern = match op {
            RayOp::Trace => {
                let mut call = self.values(&args[..6]);
                call.extend([self.ray_description(&args[6..10]), self.value(args[10])]);
                return Expr::call("TraceRay", call);
            }
            RayOp::QueryStart => {
                let mut call = self.values(&args[1..4]);
                call.push(self.ray_description(&args[4..]));
                return self.value(args[0]).method("TraceRayInline", call);
            }
            RayOp::Call => "CallShader",
            RayOp::ReportHit => "ReportHit",
            RayOp::IgnoreHit => "IgnoreHit()",
            RayOp::AcceptHitAndEndSearch => "AcceptHitAndEndSearch()",
            RayOp::QueryProceed => "$0.Proceed()",
            RayOp::QueryAbort => "$0.Abort()",
            RayOp::QueryCommitTriangle => "$0.CommitNonOpaqueTriangleHit()",
            RayOp::QueryCommitProcedural => "$0.CommitProceduralPrimitiveHit($1)",
            RayOp::QueryFlags => "$0.RayFlags()",
            RayOp::QueryTMin => "$0.RayTMin()",
            RayOp::QueryWorldOrigin => "$0.WorldRayOrigin()",
            RayOp::QueryWorldDirection => "$0.WorldRayDirection()",
            RayOp::QueryCandidateBoxIsOpaque => "!$0.CandidateProceduralPrimitiveNonOpaque()",
            _ => return self.hit_property(op, args[0], args[1]),
        };
        self.spell(pattern, inst)
    }

    fn hit_property(&mut self, op: RayOp, query: Value, is_committed: Value) -> Expr {
        let is_committed = self.module.defs.as_number(is_committed).is_some_and(|number| number.is_true());
        let property = match op {
            RayOp::QueryHitType if is_committed => "Status",
            RayOp::QueryHitType => "Type",
            RayOp::QueryT if is_committed => "RayT",
            RayOp::QueryT => "TriangleRayT",
            RayOp::QueryInstanceCustomIndex => "InstanceID",
            RayOp::QueryInstanceIndex => "InstanceIndex",
            RayOp::QueryHitGroupOffset => "InstanceContributionToHitGroupIndex",
            RayOp::QueryGeometryIndex => "GeometryIndex",
            RayOp::QueryPrimitiveIndex => "PrimitiveIndex",
            RayOp::QueryBarycentrics => "TriangleBarycentrics",
            RayOp::QueryFrontFace => "TriangleFrontFace",
            RayOp::QueryObjectOrigin => "ObjectRayOrigin",
            RayOp::QueryObjectDirection => "ObjectRayDirection",
            RayOp::QueryObjectToWorld => "ObjectToWorld4x3",
            RayOp::QueryWorldToObject => "WorldToObject4x3",
            _ => return self.unsupported("fetching the positions of a hit triangle"),
        };
        self.value(query).method(&format!("{}{property}", if is_committed { "Committed" } else { "Candidate" }), [])
    }

    /// The `RayDesc` that its four fields were read from, or else a new one.
    fn ray_description(&mut self, fields: &[Value]) -> Expr {
        let is_description = |owner: &Value| {
            self.module
                .defs
                .types
                .as_struct(self.pointee(*owner))
                .is_some_and(|definition| &*definition.name == "RayDesc")
        };
        if let Some(owner) = self.common_owner(fields).filter(is_description) {
            return self.whole(owner);
        }
        let parameters = ["float3 origin", "float tMin", "float3 direction", "float tMax"].map(str::to_owned);
        let lines = ["RayDesc ray = { origin, tMin, direction, tMax };", "return ray;"];
        Expr::call(&self.helper("makeRay", "RayDesc", &parameters, &lines), self.values(fields))
    }
}

fn identity_of(is_greatest: bool, scalar: Scalar) -> Number {
    if scalar.is_float() {
        return Number::from_float(scalar, if is_greatest { f64::INFINITY } else { f64::NEG_INFINITY });
    }
    let least = if scalar.is_signed() { -1 << (scalar.bits() - 1) } else { 0 };
    // One below the least wraps round to the greatest.
    Number::from_int(scalar, least - i128::from(is_greatest))
}
