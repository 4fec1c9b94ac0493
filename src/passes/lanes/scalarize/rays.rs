//! Ray tracing. A shader of a pipeline has a ray in each lane, and asks the runtime's invocation for everything. A ray
//! query is the runtime's search itself, kept in the frame; the two share the routines that describe a ray and its
//! hits.

use super::super::routines::{Purity, Routine, Wide};
use super::calls::Loan;
use super::places::Memory;
use super::places::Place;
use super::values::Flat;
use super::values::Leaves;
use super::{Input, Scalarizer};
use crate::ir::{
    Args, Binary, Builtin, ExitKind, Named, Number, RayOp, Resource, Scalar, Space, Stage, Type, TypeId, Value,
};

/// Room for the runtime's `Search`, which checks that it fits.
pub const QUERY_BYTES: u32 = 2560;
/// Of a procedural hit's attributes. Vulkan's devices allow 32.
pub const ATTRIBUTE_BYTES: u32 = 128;

const ADDRESS: TypeId = TypeId::scalar(Scalar::U64);

impl Scalarizer<'_, '_> {
    /// Calls a routine of the invocation, which has an answer for each lane. It takes `shared` as scalars.
    fn invoke(&mut self, name: &str, purity: Purity, [shared, own]: [&[Value]; 2], ty: TypeId) -> Value {
        let invocation = self.input(Input::Invocation);
        let args: Args = [&[invocation], shared, own].concat().into();
        self.out.call(
            Routine::Wide(Wide { name: name.into(), purity, shared: 1 + shared.len(), optional: 0, varies: true }),
            &args,
            ty,
        )
    }

    fn of_each_lane(&mut self, name: &str, ty: TypeId) -> Value {
        self.invoke(name, Purity::Pure, [&[], &[]], ty)
    }

    /// Asks the invocation for what all its lanes share.
    fn of_all_lanes(&mut self, name: &str, purity: Purity, ty: TypeId) -> Value {
        let invocation = self.input(Input::Invocation);
        self.out.call(Routine::plain(name, purity), &[invocation], ty)
    }

    /// Lanes that run the same shader may have come by different records.
    pub fn record_address(&mut self) -> Value {
        if self.shader.stage == Stage::RayGeneration {
            self.of_all_lanes("generation_record", Purity::Pure, ADDRESS)
        } else {
            self.of_each_lane("record_address", ADDRESS)
        }
    }

    pub fn end_uncalled_lanes(&mut self) {
        let is_uncalled = self.of_each_lane("is_uncalled", TypeId::BOOL);
        self.out.exit_if(is_uncalled, ExitKind::Return);
    }

    /// The frame, and the offset and the size there of a payload.
    fn payload_operands(&mut self, place: Place, ty: TypeId) -> [Value; 3] {
        let bytes = self.measure(ty).bytes;
        [place.base, self.frame_offset(place), self.out.word(bytes)]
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
        let place = if is_payload {
            let payload = if is_pointer { self.pointee(ty) } else { ty };
            let copy = self.temporary(payload);
            let operands = self.payload_operands(copy, payload);
            self.invoke("borrow_payload", Purity::Writes, [&operands, &[]], TypeId::VOID);
            copy
        } else {
            let (base, size) =
                (self.of_each_lane("attributes_address", ADDRESS), self.of_each_lane("attributes_size", TypeId::U32));
            self.object(Memory::Group, base, size, None)
        };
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
        let has_ended = if matches!(self.shader.stage, Stage::AnyHit | Stage::Intersection) {
            self.invoke("has_ended", Purity::Reads, [&[], &[]], TypeId::BOOL)
        } else {
            self.of_all_lanes("has_failed", Purity::Reads, TypeId::BOOL)
        };
        self.out.exit_if(has_ended, ExitKind::Return);
        self.may_end_invocation = true;
    }

    pub fn ray_value(&mut self, builtin: Builtin, ty: TypeId) -> Option<Leaves> {
        let stage = Some(self.shader.stage).filter(|stage| stage.is_ray_tracing())?;
        let name = match builtin {
            Builtin::LaunchId | Builtin::LaunchSize => {
                let ty = self.out.defs.types.array(TypeId::U32, 3);
                let array = match builtin {
                    Builtin::LaunchId => self.of_each_lane("launch_index", ty),
                    _ => self.of_all_lanes("launch_size", Purity::Pure, ty),
                };
                return Some((0..3).map(|axis| self.out.extract(array, axis)).collect());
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
        let search = self.of_each_lane("current_search", ADDRESS);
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
        let (data, args) = args.split_last().map_or((None, args), |(&data, others)| (Some(data), others));
        let leaves: Args = args.iter().flat_map(|&arg| self.leaves(arg)).collect();
        let result = match (op, data) {
            (RayOp::ReportHit, Some(attributes)) => self.report_hit(attributes, &leaves),
            (_, Some(payload)) => {
                let loan = self.lend_whole(payload);
                let (name, operands) = (
                    if op == RayOp::Trace { "trace_ray" } else { "call_shader" },
                    self.payload_operands(loan.place, loan.ty),
                );
                let result = self.invoke(name, Purity::Writes, [&operands, &leaves], ty);
                self.repay(loan);
                result
            }
            (_, None) => self.invoke(op.name(), Purity::Writes, [&[], &[]], ty),
        };
        self.return_if_ended();
        result.into()
    }

    /// At a place in the frame that is the same for all lanes.
    fn lend_whole(&mut self, pointer: Value) -> Loan {
        let index = self.place(pointer).index;
        if self.out.known(index).is_some() { self.lend(pointer) } else { self.lend_copy(pointer) }
    }

    fn report_hit(&mut self, attributes: Value, leaves: &[Value]) -> Value {
        let bytes = self.measure(self.type_of(attributes)).bytes;
        if bytes > ATTRIBUTE_BYTES {
            self.error(format!(
                "a hit's attributes may take {ATTRIBUTE_BYTES} bytes on the CPU, and these take {bytes}"
            ));
        }
        let (base, size) = (self.of_each_lane("reported_attributes", ADDRESS), self.out.word(bytes));
        let place = self.object(Memory::Group, base, size, None);
        self.store(place, attributes);
        self.invoke("report_hit", Purity::Writes, [&[size], leaves], TypeId::BOOL)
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
        let routine = match op {
            RayOp::QueryProceed => Routine::wide(op.name(), Purity::Writes, 0),
            _ => Routine::plain(op.name(), Purity::Writes),
        };
        self.out.call(routine, &leaves, ty).into()
    }
}
