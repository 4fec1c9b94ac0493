//! Ray queries.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::{Inst, RayOp, Resource, Type};

/// What each of the source's ray flags does to Metal's parameters.
const FLAGS: &[(u32, &str)] = &[
    (0x1, "force_opacity(raytracing::forced_opacity::opaque)"),
    (0x2, "force_opacity(raytracing::forced_opacity::non_opaque)"),
    (0x4, "accept_any_intersection(true)"),
    (0x10, "set_triangle_cull_mode(raytracing::triangle_cull_mode::back)"),
    (0x20, "set_triangle_cull_mode(raytracing::triangle_cull_mode::front)"),
    (0x40, "set_opacity_cull_mode(raytracing::opacity_cull_mode::opaque)"),
    (0x80, "set_opacity_cull_mode(raytracing::opacity_cull_mode::non_opaque)"),
    (0x100, "set_geometry_cull_mode(raytracing::geometry_cull_mode::triangle)"),
    (0x200, "set_geometry_cull_mode(raytracing::geometry_cull_mode::bounding_box)"),
];

impl Printer<'_> {
    pub(super) fn name_of_ray_type(&mut self, resource: Resource) -> String {
        self.dialect.model.headers.insert("metal_raytracing");
        let name = match resource {
            Resource::RayQuery { .. } => "intersection_query<raytracing::instancing, raytracing::triangle_data>",
            _ => "instance_acceleration_structure",
        };
        format!("raytracing::{name}")
    }

    pub(super) fn ray(&mut self, op: RayOp, inst: &Inst) -> Expr {
        if op < RayOp::QueryStart {
            return self.unsupported("a ray-tracing pipeline");
        }
        let query = self.place(inst.args[0]);
        let is_committed =
            inst.args.get(1).and_then(|&flag| self.module.defs.as_number(flag)).is_some_and(|it| it.is_true());
        let method = match op {
            RayOp::QueryStart => return query.method("reset", self.start_arguments(inst)),
            RayOp::QueryCommitProcedural => {
                return query.method("commit_bounding_box_intersection", [self.value(inst.args[1])]);
            }
            RayOp::QueryCandidateBoxIsOpaque => {
                return Expr::prefix("!", query.method("is_candidate_non_opaque_bounding_box", []));
            }
            // Metal counts none, triangle and box, as the source does for a committed hit.
            RayOp::QueryHitType if is_committed => {
                return Expr::call("uint", [query.method("get_committed_intersection_type", [])]);
            }
            RayOp::QueryHitType => {
                let kind = Expr::call("uint", [query.method("get_candidate_intersection_type", [])]);
                return Expr::infix(kind, "-", Expr::atom("1u"));
            }
            RayOp::QueryProceed => "next",
            RayOp::QueryAbort => "abort",
            RayOp::QueryCommitTriangle => "commit_triangle_intersection",
            RayOp::QueryTMin => "get_ray_min_distance",
            RayOp::QueryWorldOrigin => "get_world_space_ray_origin",
            RayOp::QueryWorldDirection => "get_world_space_ray_direction",
            RayOp::QueryT if is_committed => "get_committed_distance",
            RayOp::QueryT => "get_candidate_triangle_distance",
            RayOp::QueryInstanceCustomIndex => "get_$_user_instance_id",
            RayOp::QueryInstanceIndex => "get_$_instance_id",
            RayOp::QueryGeometryIndex => "get_$_geometry_id",
            RayOp::QueryPrimitiveIndex => "get_$_primitive_id",
            RayOp::QueryBarycentrics => "get_$_triangle_barycentric_coord",
            RayOp::QueryFrontFace => "is_$_triangle_front_facing",
            RayOp::QueryObjectOrigin => "get_$_ray_origin",
            RayOp::QueryObjectDirection => "get_$_ray_direction",
            RayOp::QueryObjectToWorld => "get_$_object_to_world_transform",
            RayOp::QueryWorldToObject => "get_$_world_to_object_transform",
            RayOp::QueryFlags => return self.unsupported("asking a query for its flags"),
            RayOp::QueryHitGroupOffset => return self.unsupported("an instance's contribution to the hit group"),
            _ => return self.unsupported("asking a query for a triangle's positions"),
        };
        query.method(&method.replace('$', if is_committed { "committed" } else { "candidate" }), [])
    }

    fn start_arguments(&mut self, start: &Inst) -> [Expr; 4] {
        let [scene, mut flags, mask, origin, near, direction, far] =
            [1, 2, 3, 4, 5, 6, 7].map(|index| self.value(start.args[index]));
        if let Type::Resource(Resource::RayQuery { flags: own @ 1.. }) = self.kind(self.pointee(start.args[0])) {
            flags = Expr::infix(flags, "|", Expr::atom(format!("{own:#X}u")));
        }
        let ty = "raytracing::intersection_params";
        let mut lines = vec![format!("{ty} parameters;")];
        lines.extend(FLAGS.iter().map(|(flag, effect)| format!("if (flags & {flag:#X}u) parameters.{effect};")));
        lines.push("return parameters;".to_owned());
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let parameters = self.helper("ray_parameters", ty, &["uint flags".to_owned()], &lines);
        [Expr::call("raytracing::ray", [origin, direction, near, far]), scene, mask, Expr::call(&parameters, [flags])]
    }
}
