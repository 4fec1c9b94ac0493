//! What each stage's signature must have as a whole.

use super::bytes;
use super::semantics::{self, Direction, SystemValue};
use super::varyings::{self, Form, Port, Signature};
use crate::ir::{
    Builtin, Decoration, Definitions, EntryPoint, Extent, Function, Module, Named, Parameter, Resource, Role, Stage,
    Type, find_decoration,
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
    if let Some((patch, ports)) = &signature.patch {
        check_control_points(function, &module.functions[*patch], ports, diagnostics);
    }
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
    let mut streams = function.params.iter().filter(|parameter| is_stream(defs, function, parameter));
    if let Some(stream) = streams.nth(usize::from(stage == Stage::Geometry)) {
        let allowed = if stage == Stage::Geometry { "only one" } else { "no" };
        diagnostics.error(stream.span, format!("the {} stage takes {allowed} output stream", stage.name()));
    }
    match stage {
        Stage::Geometry => check_geometry(defs, function, ports, target, diagnostics),
        Stage::Mesh => check_mesh(defs, function, ports, diagnostics),
        _ => {}
    }
    check_one_depth(function, ports, diagnostics);
    check_derivative_groups(function, diagnostics);
}

/// Outside ray tracing, only a mesh shader has a `payload` parameter.
pub fn check_payloads(stage: Stage, function: &Function, diagnostics: &mut Diagnostics) {
    if stage == Stage::Mesh || stage.is_ray_tracing() {
        return;
    }
    for payload in function.params.iter().filter(|it| role(it) == Some(Role::Payload)) {
        let error = Diagnostic::error(payload.span, format!("the {} stage takes no `payload` parameter", stage.name()));
        let note = "an amplification shader passes a variable, usually a `groupshared` one, to `DispatchMesh`";
        diagnostics.push(error.with_note(note));
    }
}

fn role(parameter: &Parameter) -> Option<Role> {
    find_decoration!(parameter.decorations, Decoration::Role(role) => *role)
}

fn port_with<'p>(function: &Function, ports: &'p [Port], wanted: Role) -> Option<&'p Port> {
    ports.iter().find(|port| port.parameter.and_then(|index| role(&function.params[index])) == Some(wanted))
}

fn is_stream(defs: &Definitions, function: &Function, parameter: &Parameter) -> bool {
    matches!(defs.types[function.locals[parameter.local].ty], Type::Resource(Resource::Stream { .. }))
}

fn check_geometry(
    defs: &Definitions,
    function: &Function,
    ports: &[Port],
    target: &Target,
    diagnostics: &mut Diagnostics,
) {
    let is_primitive =
        |role: &Role| !matches!(role, Role::Uniform) && (*role != Role::InputPatch || !bytes::is_vulkan(target));
    let primitives: Vec<_> = function.params.iter().filter_map(role).filter(is_primitive).collect();
    let reads_vertices = ports
        .iter()
        .any(|port| port.direction == Direction::Input && (port.varying.location_count > 0 || port.arrayed.is_some()));
    let has_stream = function.params.iter().any(|parameter| is_stream(defs, function, parameter));
    let missing = match primitives[..] {
        [] if reads_vertices || !bytes::is_vulkan(target) => "an input primitive, such as `triangle Vertex input[3]`",
        [first, ..] if primitives.iter().any(|&other| other != first) => "one kind of input primitive, not several",
        _ if !has_stream => "an output stream, such as `inout TriangleStream<Vertex> output`",
        _ if find_decoration!(function.decorations, Decoration::MaxVertexCount(_) => ()).is_none() => {
            "`[maxvertexcount(...)]`"
        }
        _ => return,
    };
    diagnostics.error(function.span, format!("a geometry shader needs {missing}"));
}

fn check_mesh(defs: &Definitions, function: &Function, ports: &[Port], diagnostics: &mut Diagnostics) {
    ports.iter().filter(|port| port.arrayed.is_some()).for_each(|port| check_mesh_rate(port, diagnostics));
    let Some(topology) = find_decoration!(function.decorations, Decoration::OutputTopology(name) => name) else {
        return diagnostics.error(function.span, "a mesh shader needs `[outputtopology(...)]`");
    };
    let [vertices, indices, primitives] =
        [Role::Vertices, Role::Indices, Role::Primitives].map(|role| port_with(function, ports, role));
    let (Some(_), Some(indices)) = (vertices, indices) else {
        return diagnostics.error(function.span, "a mesh shader needs `out vertices` and `out indices` parameters");
    };
    let corners =
        ["point", "line", "triangle"].iter().position(|name| *name == &**topology).map_or(0, |index| index + 1);
    let given = defs.types.part_count(indices.varying.field.ty).unwrap_or(1);
    if given as usize != corners {
        let message = format!("a {topology} has {corners} index(es), not {given}; see `[outputtopology]`");
        diagnostics.error(indices.varying.field.span, message);
    }
    if let (Some(indices), Some(primitives)) = (indices.arrayed, primitives.and_then(|port| port.arrayed))
        && indices != primitives
    {
        let message = format!("`out primitives` must be as long as `out indices`: {indices}, not {primitives}");
        diagnostics.error(function.span, message);
    }
}

fn check_control_points(hull: &Function, patch: &Function, ports: &[Port], diagnostics: &mut Diagnostics) {
    let made = find_decoration!(hull.decorations, Decoration::OutputControlPoints(count) => *count);
    if let (Some(made), Some(port)) = (made, port_with(patch, ports, Role::OutputPatch))
        && port.arrayed != Some(made)
    {
        let message = format!("this patch must have {made} points, as `[outputcontrolpoints]` says");
        diagnostics.error(port.varying.field.span, message);
    }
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
