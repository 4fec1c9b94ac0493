//! Ray tracing. A shader of a pipeline is one lane wide and asks the runtime's invocation for everything. A ray query
//! is the runtime's search itself, kept in the frame; the two share the routines that describe a ray and its hits.

use super::super::routines::{Purity, Routine};
use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::values::Leaves;
use super::{Input, Scalarizer};
use crate::ir::{
    Args, Binary, Builtin, ExitKind, Named, Number, RayOp, Resource, Scalar, Space, Stage, Type, TypeId, Value,
};

/// Room for the runtime's `Search`, which checks that it fits.
pub const QUERY_BYTES: u32 = 2048;
/// Of a procedural hit's attributes. Vulkan's devices allow 32.
pub const ATTRIBUTE_BYTES: u32 = 128;

const ADDRESS: TypeId = TypeId::scalar(Scalar::U64);

impl Scalarizer<'_, '_> {
    /// Calls a routine of the invocation.
    fn invoke(&mut self, name: &str, purity: Purity, args: &[Value], ty: TypeId) -> Value {
        let mut args = Args::from_slice(args);
        args.insert(0, self.input(Input::Invocation));
        self.out.call(Routine::plain(name, purity), &args, ty)
    }

    /// The payload or callable data, or else the hit's attributes. Each has the size that its maker gave it.
    pub fn ray_parameter(&mut self, position: usize, ty: TypeId) -> Flat {
        let is_pointer = self.out.defs.types.as_pointer(ty).is_some();
        let is_varying = |position| self.shader.uniforms.offset(position).is_none();
        // A hit shader that only reads its payload takes it by value, before the attributes.
        let is_last = !(position + 1..self.source.params.len()).any(is_varying);
        let is_read_payload = !(0..position).any(is_varying) && !is_last && !self.takes_pointer();
        let is_payload =
            is_pointer || is_read_payload || !matches!(self.shader.stage, Stage::AnyHit | Stage::ClosestHit);
        let name = if is_payload { "payload" } else { "attributes" };
        let base = self.invoke(&format!("{name}_address"), Purity::Pure, &[], ADDRESS);
        let size = self.invoke(&format!("{name}_size"), Purity::Pure, &[], TypeId::U32);
        let place = self.object(Memory::Group, base, size, None);
        if is_pointer { place.into() } else { self.load(place, ty) }
    }

    fn takes_pointer(&self) -> bool {
        let mut types = self.source.params.iter().map(|param| self.source.locals[param.local].ty);
        types.any(|ty| matches!(self.kind(ty), Type::Pointer(Space::Function, _)))
    }

    /// A variable that holds the handle of a constant buffer, which is the shader's record.
    pub fn shader_record(&mut self, ty: TypeId) -> Place {
        let record = self.input(Input::Uniforms);
        let Type::Resource(Resource::Buffer(buffer)) = self.kind(ty) else {
            self.need_record(ty);
            return self.host_object(Memory::Fixed, record, ty, self.host_rules());
        };
        self.need_record(buffer.element);
        let place = self.temporary(ty);
        self.write(place, ty, &[record; 4]);
        place
    }

    fn need_record(&mut self, ty: TypeId) {
        if !self.shader.stage.is_ray_tracing() {
            self.error("only a ray-tracing shader has a shader record");
        }
        let size = self.host_rules().footprint(self.out.defs, ty).size;
        self.shader.thread.record_size = self.shader.thread.record_size.max(size);
    }

    pub fn return_if_ended(&mut self) {
        let has_ended = self.invoke("has_ended", Purity::Reads, &[], TypeId::BOOL);
        self.out.exit_if(has_ended, ExitKind::Return);
        self.may_end_invocation = true;
    }

    pub fn ray_value(&mut self, builtin: Builtin, ty: TypeId) -> Option<Leaves> {
        let stage = Some(self.shader.stage).filter(|stage| stage.is_ray_tracing())?;
        let name = match builtin {
            Builtin::LaunchId | Builtin::LaunchSize => {
                let name = if builtin == Builtin::LaunchId { "launch_index" } else { "launch_size" };
                let invocation = self.input(Input::Invocation);
                return Some(self.out.call_for(Routine::plain(name, Purity::Pure), &[invocation], Scalar::U32, 3));
            }
            Builtin::WorldRayOrigin => "world_origin",
            Builtin::WorldRayDirection => "world_direction",
            Builtin::RayTmin => "t_min",
            Builtin::IncomingRayFlags => "flags",
            Builtin::RayTmax => "t",
            Builtin::ObjectRayOrigin => "object_origin",
            Builtin::ObjectRayDirection => "object_direction",
            Builtin::InstanceCustomIndex => "instance_custom_index",
            Builtin::InstanceId => "instance_index",
            Builtin::RayGeometryIndex => "geometry_index",
            Builtin::PrimitiveId => "primitive_index",
            Builtin::ObjectToWorld => "object_to_world",
            Builtin::WorldToObject => "world_to_object",
            Builtin::HitKind => "hit_kind",
            Builtin::HitTriangleVertexPositions => "triangle_positions",
            _ => return None,
        };
        // An intersection shader asks about its candidate, but the distance that it must beat is the committed one.
        let is_committed =
            matches!(stage, Stage::ClosestHit | Stage::Miss) || stage == Stage::Intersection && name == "t";
        let search = self.invoke("current_search", Purity::Pure, &[], ADDRESS);
        let is_committed = self.out.defs.number(Number::from_bool(is_committed));
        Some(self.ask(name, search, is_committed, ty))
    }

    fn ask(&mut self, name: &str, search: Value, is_committed: Value, ty: TypeId) -> Leaves {
        let scalars = self.leaf_scalars(ty);
        let routine = Routine::plain(format!("query_{name}"), Purity::Reads);
        self.out.call_for(routine, &[search, is_committed], scalars[0], scalars.len() as u32)
    }

    pub fn ray(&mut self, op: RayOp, args: &[Value], ty: TypeId) -> Flat {
        if op >= RayOp::QueryStart {
            return self.query(op, args, ty);
        }
        if !self.shader.stage.is_ray_tracing() {
            return self.unsupported("calling a ray-tracing pipeline from a compute shader", ty);
        }
        let name = match op {
            RayOp::Trace => "trace_ray",
            RayOp::Call => "call_shader",
            _ => op.name(),
        };
        let (data, args) = args.split_last().map_or((None, args), |(&data, others)| (Some(data), others));
        let mut leaves: Args = args.iter().flat_map(|&arg| self.leaves(arg)).collect();
        let loan = data.filter(|_| op != RayOp::ReportHit).map(|pointer| self.lend(pointer));
        if let Some(data) = data {
            let place = loan.map_or_else(|| self.copy_of(data), |loan| loan.place);
            let ty = loan.map_or(self.type_of(data), |loan| loan.ty);
            let bytes = self.measure(ty).bytes;
            if op == RayOp::ReportHit && bytes > ATTRIBUTE_BYTES {
                self.error(format!(
                    "a hit's attributes may take {ATTRIBUTE_BYTES} bytes on the CPU, and these take {bytes}"
                ));
            }
            leaves.extend([self.private_address(place, ty), self.out.word(bytes)]);
        }
        let result = self.invoke(name, Purity::Writes, &leaves, ty);
        loan.into_iter().for_each(|loan| self.repay(loan));
        self.return_if_ended();
        result.into()
    }

    fn query(&mut self, op: RayOp, args: &[Value], ty: TypeId) -> Flat {
        let (place, query) = (self.place(args[0]), self.pointee(self.type_of(args[0])));
        let (Type::Resource(Resource::RayQuery { flags }), Memory::Private) = (self.kind(query), place.memory) else {
            return self.unsupported("a `RayQuery` outside a local or static variable", ty);
        };
        let search = self.private_address(place, query);
        let mut leaves: Args = args[1..].iter().flat_map(|&arg| self.leaves(arg)).collect();
        if op > RayOp::QueryCommitProcedural {
            let is_committed = leaves.first().copied().unwrap_or_else(|| self.out.defs.zero(TypeId::BOOL));
            return self.ask(op.name().trim_start_matches("query_"), search, is_committed, ty).into();
        }
        if op == RayOp::QueryStart {
            leaves[1] = self.out.with(Binary::Or, leaves[1], flags);
        }
        leaves.insert(0, search);
        self.out.call(Routine::plain(op.name(), Purity::Writes), &leaves, ty).into()
    }
}
