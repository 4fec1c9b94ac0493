//! What each stage's signature must have as a whole.

use super::bytes;
use super::semantics::{self, Direction, SystemValue};
use super::varyings::{self, Form, Port, Signature};
use crate::ir::{
    Builtin, Decoration, Definitions, EntryPoint, Extent, Function, Module, Named, Resource, Role, Stage, Type,
    find_decoration,
};
use crate::source::{Diagnostic, Diagnostics};
use crate::target::Target;

/// Empty for the ray-tracing stages, whose parameters are payloads and attributes.
pub fn signature(module: &Module, entry: &EntryPoint, target: &Target, diagnostics: &mut Diagnostics) -> Signature {
    let function = &module.functions[entry.function];
    if entry.stage.is_ray_tracing() {
        check_ray_parameters(entry.stage, function, diagnostics);
        return Signature::default();
    }
    let signature = varyings::read(module, entry, target, diagnostics);
    check(&module.defs, entry.stage, function, &signature.ports, target, diagnostics);
    signature
}

fn check(
    defs: &Definitions,
    stage: Stage,
    function: &Function,
    ports: &[Port],
    target: &Target,
    diagnostics: &mut Diagnostics,
) {
    let has_role = |wanted: &[Role]| {
        let mut decorations = function.params.iter().flat_map(|parameter| &parameter.decorations);
        decorations.any(|decoration| matches!(decoration, Decoration::Role(role) if wanted.contains(role)))
    };
    let mut streams = function.params.iter().filter(|parameter| {
        matches!(defs.types[function.locals[parameter.local].ty], Type::Resource(Resource::Stream { .. }))
    });
    if let Some(stream) = streams.nth(usize::from(stage == Stage::Geometry)) {
        let allowed = if stage == Stage::Geometry { "only one" } else { "no" };
        diagnostics.error(stream.span, format!("the {} stage takes {allowed} output stream", stage.name()));
    }
    let reads_vertices = ports.iter().any(|port| port.direction == Direction::Input && port.varying.location_count > 0);
    if stage == Stage::Geometry
        && (reads_vertices || !bytes::is_vulkan(target))
        && ports.iter().all(|port| port.arrayed.is_none())
    {
        diagnostics
            .error(function.span, "a geometry shader needs an input primitive, such as `triangle Vertex input[3]`");
    }
    if stage == Stage::Mesh {
        if find_decoration!(function.decorations, Decoration::OutputTopology(_) => ()).is_none() {
            diagnostics.error(function.span, "a mesh shader needs `[outputtopology(...)]`");
        }
        if !has_role(&[Role::Vertices]) || !has_role(&[Role::Indices]) {
            diagnostics.error(function.span, "a mesh shader needs `out vertices` and `out indices` parameters");
        }
        ports.iter().filter(|port| port.arrayed.is_some()).for_each(|port| check_mesh_rate(port, diagnostics));
        check_primitive_counts(function, ports, diagnostics);
    }
    if stage == Stage::Geometry && find_decoration!(function.decorations, Decoration::MaxVertexCount(_) => ()).is_none()
    {
        diagnostics.error(function.span, "a geometry shader needs `[maxvertexcount(...)]`");
    }
    check_one_depth(function, ports, diagnostics);
    check_derivative_groups(function, diagnostics);
}

fn check_one_depth(function: &Function, ports: &[Port], diagnostics: &mut Diagnostics) {
    let mut places = Vec::new();
    for port in ports {
        port.varying.visit_leaves(0, &mut |leaf, _| {
            let is_depth = matches!(leaf.form, Form::System(system) if system.builtin == Builtin::FragDepth);
            places.extend(is_depth.then_some(leaf.field.span));
        });
    }
    if let [first, second, ..] = places[..] {
        let error = Diagnostic::error(function.span, "a fragment has only one depth");
        diagnostics.push(error.with_label(first, "this is one").with_label(second, "this is another"));
    }
}

/// The ray-tracing stages read their built-ins through functions.
fn check_ray_parameters(stage: Stage, function: &Function, diagnostics: &mut Diagnostics) {
    for parameter in &function.params {
        if let Some((name, _)) =
            find_decoration!(parameter.decorations, Decoration::Semantic(text) => semantics::split(text))
            && SystemValue::exists(name)
        {
            diagnostics.error(parameter.span, format!("`{name}` is not an input of the {} stage", stage.name()));
        }
    }
}

fn check_primitive_counts(function: &Function, ports: &[Port], diagnostics: &mut Diagnostics) {
    let count = |role: Role| {
        let has_role = |index: usize| function.params[index].decorations.contains(&Decoration::Role(role));
        ports.iter().find(|port| port.parameter.is_some_and(has_role))?.arrayed
    };
    if let (Some(indices), Some(primitives)) = (count(Role::Indices), count(Role::Primitives))
        && indices != primitives
    {
        let message = format!("`out primitives` must be as long as `out indices`: {indices}, not {primitives}");
        diagnostics.error(function.span, message);
    }
}

fn check_mesh_rate(port: &Port, diagnostics: &mut Diagnostics) {
    use Builtin::{CullPrimitive, Layer, PrimitiveId, PrimitiveShadingRate, ViewportIndex};
    let is_primitive = port.rate == Some(Decoration::PerPrimitive);
    port.varying.visit_leaves(0, &mut |leaf, _| {
        let Form::System(system) = leaf.form else { return };
        let home = match system.builtin {
            CullPrimitive | Layer | PrimitiveId | PrimitiveShadingRate | ViewportIndex if !is_primitive => "primitives",
            _ if is_primitive && system.is_per_vertex() => "vertices",
            _ => return,
        };
        diagnostics.error(leaf.field.span, format!("`{}` belongs in the `out {home}` parameter", leaf.field.name));
    });
}

fn check_derivative_groups(function: &Function, diagnostics: &mut Diagnostics) {
    let has_mode = |name: &str| {
        function.decorations.iter().any(|decoration| matches!(decoration, Decoration::Mode(mode) if **mode == *name))
    };
    if has_mode("derivativegroupquad") && has_mode("derivativegrouplinear") {
        diagnostics.error(function.span, "`[DerivativeGroupQuad]` and `[DerivativeGroupLinear]` exclude each other");
    }
    let size = function.declared_group_size();
    let Some([Extent::Fixed(x), Extent::Fixed(y), Extent::Fixed(z)]) = size else { return };
    if has_mode("derivativegroupquad") && (x % 2 != 0 || y % 2 != 0) {
        diagnostics.error(function.span, "`[DerivativeGroupQuad]` needs a group whose width and height are even");
    }
    if has_mode("derivativegrouplinear") && x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 {
        diagnostics.error(function.span, "`[DerivativeGroupLinear]` needs a group whose size is a multiple of 4");
    }
}
