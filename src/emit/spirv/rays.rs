//! Ray-tracing pipelines, in KHR and NV form, and ray queries.

use rspirv::spirv::{Capability, Op as Spv, RayFlags, StorageClass, Word};

use super::Emitter;
use super::memory::Place;
use super::types::Shape;
use crate::ir::{Binary, GlobalId, Named, RayOp, Resource, Scalar, Type, TypeId, Value};

impl Emitter<'_> {
    pub fn ray(&mut self, op: RayOp, args: &[Value], ty: TypeId) -> Option<Word> {
        let is_nv = self.target.uses_nv_ray_tracing();
        match op {
            RayOp::Trace if is_nv => self.call_by_location(Spv::TraceNV, args),
            RayOp::Trace => {
                self.allow_flags(self.module.defs.as_number(args[1]).map_or(0, |flags| flags.bits as u32));
                self.plain_effect(Spv::TraceRayKHR, args);
            }
            RayOp::Call if is_nv => self.call_by_location(Spv::ExecuteCallableNV, args),
            RayOp::Call => return self.plain_effect(Spv::ExecuteCallableKHR, args),
            RayOp::IgnoreHit if is_nv => self.effect(Spv::IgnoreIntersectionNV, &[]),
            RayOp::IgnoreHit => self.end_invocation(Spv::IgnoreIntersectionKHR, &[]),
            RayOp::AcceptHitAndEndSearch if is_nv => self.effect(Spv::TerminateRayNV, &[]),
            RayOp::AcceptHitAndEndSearch => self.end_invocation(Spv::TerminateRayKHR, &[]),
            RayOp::QueryStart => self.start_query(args),
            RayOp::QueryAbort => return self.plain_effect(Spv::RayQueryTerminateKHR, args),
            RayOp::QueryCommitTriangle => return self.plain_effect(Spv::RayQueryConfirmIntersectionKHR, args),
            RayOp::QueryCommitProcedural => return self.plain_effect(Spv::RayQueryGenerateIntersectionKHR, args),
            _ => return Some(self.ask_query(op, args, ty)),
        }
        None
    }

    pub fn acceleration_structure_type(&mut self) -> Word {
        if !self.entry.point.stage.is_ray_tracing() {
            self.out.require(Capability::RayQueryKHR);
        }
        self.out.ty(Spv::TypeAccelerationStructureKHR, &[])
    }

    /// NV's calls name their last argument, a global, by its location.
    fn call_by_location(&mut self, op: Spv, args: &[Value]) {
        let Some((&Value::Global(global), others)) = args.split_last() else {
            self.unsupported("passing data that is not a global to another ray-tracing shader");
            return;
        };
        self.global_variable(global, None);
        let mut operands = self.operands(others);
        operands.push(self.uint(self.ray_data_location(global)));
        self.effect(op, &operands);
    }

    /// A payload's or callable data's position among the globals of its space.
    pub fn ray_data_location(&self, id: GlobalId) -> u32 {
        let globals = &self.module.defs.globals;
        globals.iter().filter(|&(other, global)| other < id && global.space == globals[id].space).count() as u32
    }

    pub fn hit_object(&mut self, number: u64, is_nv: bool) -> Word {
        self.out.require(if is_nv {
            Capability::ShaderInvocationReorderNV
        } else {
            Capability::ShaderInvocationReorderEXT
        });
        let ty = self.out.ty(if is_nv { Spv::TypeHitObjectNV } else { Spv::TypeHitObjectEXT }, &[]);
        self.entry_variable(&format!("hitObject{number}"), StorageClass::Private, ty).0
    }

    /// Where the instruction on a hit object that is being written reads or writes attributes of type `ty`.
    pub fn hit_object_attributes(&mut self, ty: TypeId) -> Place {
        let is_nv = self.out.has(Capability::ShaderInvocationReorderNV);
        let class = if is_nv { StorageClass::HitObjectAttributeNV } else { StorageClass::HitObjectAttributeEXT };
        let declared = self.ty(ty);
        Place::whole(self.entry_variable(&format!("hitAttributes{declared}"), class, declared).0, class, ty)
    }

    fn allow_flags(&mut self, flags: u32) {
        if flags & (RayFlags::SKIP_TRIANGLES_KHR | RayFlags::SKIP_AAB_BS_KHR).bits() != 0 {
            self.out.require(Capability::RayTraversalPrimitiveCullingKHR);
        }
        if flags & RayFlags::FORCE_OPACITY_MICROMAP2_STATE_EXT.bits() != 0 {
            self.out.require(Capability::RayTracingOpacityMicromapEXT);
        }
    }

    fn start_query(&mut self, args: &[Value]) {
        let query = self.place(args[0]).ty;
        let Type::Resource(Resource::RayQuery { flags: fixed }) = self.module.defs.types[query] else { return };
        let mut operands = self.operands(args);
        let given = self.module.defs.as_number(args[2]).map(|flags| flags.bits as u32);
        self.allow_flags(fixed | given.unwrap_or(0));
        let known = self.uint(fixed | given.unwrap_or(0));
        operands[2] = match given {
            Some(_) => known,
            None => self.binary(Binary::Or, Shape::one(Scalar::U32), operands[2], known),
        };
        self.effect(Spv::RayQueryInitializeKHR, &operands);
    }

    fn ask_query(&mut self, op: RayOp, args: &[Value], ty: TypeId) -> Word {
        let instruction = match op {
            RayOp::QueryProceed => Spv::RayQueryProceedKHR,
            RayOp::QueryFlags => Spv::RayQueryGetRayFlagsKHR,
            RayOp::QueryTMin => Spv::RayQueryGetRayTMinKHR,
            RayOp::QueryWorldOrigin => Spv::RayQueryGetWorldRayOriginKHR,
            RayOp::QueryWorldDirection => Spv::RayQueryGetWorldRayDirectionKHR,
            RayOp::QueryCandidateBoxIsOpaque => Spv::RayQueryGetIntersectionCandidateAABBOpaqueKHR,
            RayOp::QueryHitType => Spv::RayQueryGetIntersectionTypeKHR,
            RayOp::QueryT => Spv::RayQueryGetIntersectionTKHR,
            RayOp::QueryInstanceCustomIndex => Spv::RayQueryGetIntersectionInstanceCustomIndexKHR,
            RayOp::QueryInstanceIndex => Spv::RayQueryGetIntersectionInstanceIdKHR,
            RayOp::QueryHitGroupOffset => Spv::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
            RayOp::QueryGeometryIndex => Spv::RayQueryGetIntersectionGeometryIndexKHR,
            RayOp::QueryPrimitiveIndex => Spv::RayQueryGetIntersectionPrimitiveIndexKHR,
            RayOp::QueryBarycentrics => Spv::RayQueryGetIntersectionBarycentricsKHR,
            RayOp::QueryFrontFace => Spv::RayQueryGetIntersectionFrontFaceKHR,
            RayOp::QueryObjectOrigin => Spv::RayQueryGetIntersectionObjectRayOriginKHR,
            RayOp::QueryObjectDirection => Spv::RayQueryGetIntersectionObjectRayDirectionKHR,
            RayOp::QueryObjectToWorld => Spv::RayQueryGetIntersectionObjectToWorldKHR,
            RayOp::QueryWorldToObject => Spv::RayQueryGetIntersectionWorldToObjectKHR,
            RayOp::QueryTrianglePositions => {
                self.out.require(Capability::RayQueryPositionFetchKHR);
                Spv::RayQueryGetIntersectionTriangleVertexPositionsKHR
            }
            _ => return self.unsupported(format_args!("`ray.{}`", op.name())),
        };
        let is_committed = args.get(1).and_then(|&which| self.module.defs.as_number(which));
        let which = is_committed.map(|is_committed| self.uint(is_committed.is_true().into()));
        self.plain(instruction, ty, &args[..1], which.as_slice())
    }
}
