//! What passes between stages: each parameter of an entry point as system values and numbered locations.
//!
//! A struct's fields take consecutive locations, or those that they name, counted from the struct's own. Parameters
//! that name a location get it; the others, and then the result, take the first gap that fits.

use rustc_hash::FxHashMap;

use super::bindings::is_uniform;
use super::bytes;
use super::semantics::{self, Direction, SystemValue};
use super::slots::Taken;
use crate::ir::{
    Builtin, Decoration, Decorations, Definitions, EntryPoint, Field, Function, FunctionId, Interpolation, Length,
    Module, Named, Resource, Role, Scalar, Space, Stage, Text, Type, TypeId, find_decoration,
};
use crate::source::{Diagnostic, Diagnostics, Span, Warning};
use crate::target::Target;

/// Far more than any device has; it bounds the work on nested arrays and structs.
const MAX_PARTS: u32 = 4096;

/// A parameter, a result, or a field of one.
#[derive(Clone, Debug)]
pub struct Varying {
    /// Its decorations include the interpolation of what holds it.
    pub field: Field,
    /// The name and the index.
    pub semantic: Option<(Text, u32)>,
    /// Counted from that of the struct that holds it.
    pub location: u32,
    pub location_count: u32,
    pub form: Form,
    /// Of a clip or cull distance: where it starts in the array that all of them share, and that array's length.
    pub shared: (u32, u32),
}

#[derive(Clone, Debug)]
pub enum Form {
    Located,
    System(SystemValue),
    /// A system value that Vulkan does not pass to this stage; it reads as zero.
    Absent,
    /// A struct, or an array of structs, in which each field is then an array of its own.
    Fields(Vec<Varying>),
}

/// One direction of a parameter or of the result.
#[derive(Clone, Debug)]
pub struct Port {
    /// `None` for the result.
    pub parameter: Option<usize>,
    pub direction: Direction,
    /// How many vertices or primitives each have a `varying`.
    pub arrayed: Option<u32>,
    /// `PerPatch` or `PerPrimitive`.
    pub rate: Option<Decoration>,
    pub varying: Varying,
}

#[derive(Default)]
pub struct Signature {
    pub ports: Vec<Port>,
    /// A hull shader's patch function, and its ports.
    pub patch: Option<(FunctionId, Vec<Port>)>,
}

/// Of a raster or compute stage.
pub fn read(module: &Module, entry: &EntryPoint, target: &Target, diagnostics: &mut Diagnostics) -> Signature {
    let function = &module.functions[entry.function];
    let mut reader = Reader { defs: &module.defs, target, diagnostics, stage: entry.stage, parts: 0 };
    let mut ports = reader.ports(function, false);
    let mut outputs = Taken::default();
    place(&mut ports, &mut outputs);
    let patch = find_decoration!(function.decorations, Decoration::PatchFunction(id) => *id).map(|id| {
        let mut patch_ports = reader.ports(&module.functions[id], true);
        place(&mut patch_ports, &mut outputs);
        let control_points = ports.iter().find(|port| port.parameter.is_none());
        for port in patch_ports.iter_mut().filter(|port| port.reads_control_points()) {
            port.varying.location = control_points.map_or(0, |result| result.varying.location);
        }
        (id, patch_ports)
    });
    if entry.stage == Stage::Fragment && bytes::is_vulkan(target) {
        number_targets(&mut ports);
    }
    if bytes::is_vulkan(target) {
        report_overlaps(&ports, diagnostics);
        ports.iter().for_each(|port| warn_of_absent_values(&module.defs, &port.varying, diagnostics));
    }
    Signature { ports, patch }
}

impl Port {
    /// Whether it is an input that makes a fragment shader run once for each sample.
    pub fn is_at_sample_rate(&self) -> bool {
        let mut found = false;
        self.varying.visit_leaves(0, &mut |leaf, _| {
            found |= leaf.field.decorations.contains(&Decoration::Interpolation(Interpolation::Sample))
                || matches!(leaf.form, Form::System(system) if system.builtin == Builtin::SampleId);
        });
        found && self.direction == Direction::Input
    }

    /// A patch function's `OutputPatch`: what the hull shader's invocations wrote.
    pub fn reads_control_points(&self) -> bool {
        self.direction == Direction::Output && self.arrayed.is_some() && self.rate == Some(Decoration::PerPatch)
    }
}

impl Varying {
    /// Each part that is no struct, with its location.
    pub fn visit_leaves<'v>(&'v self, base: u32, visit: &mut impl FnMut(&'v Varying, u32)) {
        let location = base.saturating_add(self.location);
        match &self.form {
            Form::Fields(fields) => fields.iter().for_each(|field| field.visit_leaves(location, visit)),
            _ => visit(self, location),
        }
    }

    fn collect_users<'v>(&'v mut self, builtin: Builtin, users: &mut Vec<&'v mut Varying>) {
        match self.form {
            Form::System(system) if system.builtin == builtin => users.push(self),
            Form::Fields(ref mut fields) => fields.iter_mut().for_each(|field| field.collect_users(builtin, users)),
            _ => {}
        }
    }

    /// The `N` of `SV_TargetN`.
    fn target_number(&self) -> Option<u32> {
        self.semantic.as_ref().filter(|(name, _)| name.eq_ignore_ascii_case("SV_Target")).map(|&(_, index)| index)
    }

    fn has_stray_target(&self, base: u32) -> bool {
        let location = base.saturating_add(self.location);
        match &self.form {
            _ if self.declared_location().is_some() => false,
            Form::Fields(fields) => fields.iter().any(|field| field.has_stray_target(location)),
            _ => self.target_number().is_some_and(|number| number != location),
        }
    }

    /// Makes every location count from 0. Lists each located leaf, with whether the source names its location.
    fn flatten_locations<'v>(&'v mut self, base: u32, is_declared: bool, leaves: &mut Vec<(bool, &'v mut Varying)>) {
        let is_declared = is_declared || self.declared_location().is_some();
        let location = base.saturating_add(std::mem::take(&mut self.location));
        match self.form {
            Form::Fields(ref mut fields) => {
                fields.iter_mut().for_each(|field| field.flatten_locations(location, is_declared, leaves));
            }
            Form::Located => {
                self.location = location;
                leaves.push((is_declared, self));
            }
            Form::System(_) | Form::Absent => {}
        }
    }

    fn declared_location(&self) -> Option<u32> {
        find_decoration!(self.field.decorations, Decoration::DeclaredLocation(location) => *location)
    }
}

/// Of a scalar, a vector, or an array of scalars.
fn components(defs: &Definitions, ty: TypeId) -> Option<(Scalar, u32)> {
    match defs.types[ty] {
        Type::Scalar(scalar) => Some((scalar, 1)),
        Type::Vector(scalar, count) => Some((scalar, count.into())),
        Type::Array(element, Length::Fixed(count)) => match defs.types[element] {
            Type::Scalar(scalar) => Some((scalar, count)),
            _ => None,
        },
        _ => None,
    }
}

/// Patch constants go after the control points, whatever the order of the parameters, so that a hull and a domain
/// shader agree.
fn place(ports: &mut [Port], outputs: &mut Taken) {
    let mut inputs = Taken::default();
    let mut order: Vec<_> = ports.iter_mut().filter(|port| !port.reads_control_points()).collect();
    order.sort_by_key(|port| (port.varying.declared_location().is_none(), port.rate == Some(Decoration::PerPatch)));
    for Port { direction, varying, .. } in order {
        let taken = if *direction == Direction::Input { &mut inputs } else { &mut *outputs };
        varying.location = match varying.declared_location() {
            Some(location) => {
                taken.reserve(location, varying.location_count);
                location
            }
            None => taken.allocate(varying.location_count).unwrap_or(u32::MAX),
        };
    }
}

/// The second source of blending has locations of its own.
fn report_overlaps(ports: &[Port], diagnostics: &mut Diagnostics) {
    let mut taken = FxHashMap::<_, Taken>::default();
    for port in ports {
        port.varying.visit_leaves(0, &mut |leaf, location| {
            let source = find_decoration!(leaf.field.decorations, Decoration::BlendIndex(index) => *index).unwrap_or(0);
            if !taken.entry((port.direction, source)).or_default().reserve(location, leaf.location_count) {
                let message = format!("`{}` overlaps another varying at location {location} or after", leaf.field.name);
                diagnostics.error(leaf.field.span, message);
            }
        });
    }
}

/// Clip distances, and cull distances, fill one array in the order of their semantics' indices.
fn share_distances(defs: &Definitions, ports: &mut [Port]) {
    for direction in [Direction::Input, Direction::Output] {
        for builtin in [Builtin::ClipDistance, Builtin::CullDistance] {
            let mut users = Vec::new();
            let side = ports.iter_mut().filter(|port| port.direction == direction);
            side.for_each(|port| port.varying.collect_users(builtin, &mut users));
            users.sort_by_key(|user| user.semantic.as_ref().map(|&(_, index)| index));
            let count = |user: &Varying| components(defs, user.field.ty).map_or(0, |(_, count)| count);
            let (mut start, total) = (0, users.iter().map(|user| count(user)).sum());
            for user in users {
                user.shared = (start, total);
                start += count(user);
            }
        }
    }
}

fn warn_of_absent_values(defs: &Definitions, input: &Varying, diagnostics: &mut Diagnostics) {
    input.visit_leaves(0, &mut |leaf, _| {
        if matches!(leaf.form, Form::Absent) && defs.types.part_count(leaf.field.ty) != Some(0) {
            let message = format!("Vulkan does not pass `{}` to this stage, so it reads as 0", leaf.field.name);
            let warning = Diagnostic::warning(Warning::SystemValueAbsent, leaf.field.span, message);
            diagnostics.push(warning.with_note("pass it under a semantic of your own"));
        }
    });
}

/// Moves each `SV_TargetN` that names no location to location N, where slangc would leave it in the order of the
/// declarations. The other outputs, and one that repeats a number, take the gaps.
fn number_targets(ports: &mut [Port]) {
    let mut outputs = ports.iter().filter(|port| port.direction == Direction::Output);
    if !outputs.any(|port| port.varying.has_stray_target(0)) {
        return;
    }
    let mut leaves = Vec::new();
    for port in ports.iter_mut().filter(|port| port.direction == Direction::Output) {
        port.varying.flatten_locations(0, false, &mut leaves);
    }
    leaves.sort_by_key(|(is_declared, leaf)| (!is_declared, leaf.target_number().is_none()));
    let (mut taken, mut left_over) = (Taken::default(), Vec::new());
    for (is_declared, leaf) in leaves {
        match if is_declared { Some(leaf.location) } else { leaf.target_number() } {
            Some(location) if is_declared || !taken.has(location) => {
                leaf.location = location;
                taken.reserve(location, leaf.location_count);
            }
            _ => left_over.push(leaf),
        }
    }
    for leaf in left_over {
        leaf.location = taken.allocate(leaf.location_count).unwrap_or(u32::MAX);
    }
}

/// What a varying takes from the struct or parameter that holds it.
#[derive(Clone)]
struct Setting {
    direction: Direction,
    /// Of the parameter or the function.
    span: Span,
    /// The product of the enclosing arrays' lengths.
    copies: u32,
    interpolation: Decorations,
}

struct Reader<'m> {
    defs: &'m Definitions,
    target: &'m Target,
    diagnostics: &'m mut Diagnostics,
    stage: Stage,
    parts: u32,
}

impl Reader<'_> {
    fn ports(&mut self, function: &Function, is_patch_function: bool) -> Vec<Port> {
        let control_points = find_decoration!(function.decorations, Decoration::OutputControlPoints(count) => *count);
        let output_rate = is_patch_function.then_some(Decoration::PerPatch);
        let mut ports = Vec::new();
        for (index, parameter) in function.params.iter().enumerate() {
            if is_uniform(self.defs, self.stage, function, parameter) {
                if is_patch_function {
                    self.diagnostics.error(parameter.span, "a patch function takes no uniform parameter; use a global");
                }
                continue;
            }
            let local = &function.locals[parameter.local];
            let name = local.name.clone().unwrap_or_else(|| "parameter".into());
            let field = Field { name, ty: local.ty, decorations: parameter.decorations.clone(), span: parameter.span };
            for mut port in self.parameter_ports(field) {
                port.parameter = Some(index);
                if port.direction == Direction::Output && self.stage == Stage::Hull {
                    (port.arrayed, port.rate) = (port.arrayed.or(control_points), output_rate.clone());
                }
                ports.push(port);
            }
        }
        if function.result != TypeId::VOID {
            let (decorations, span) = (function.decorations.clone(), function.span);
            let field = Field { name: "out".into(), ty: function.result, decorations, span };
            ports.push(Port { arrayed: control_points, rate: output_rate, ..self.port(field, Direction::Output) });
        }
        share_distances(self.defs, &mut ports);
        ports
    }

    fn parameter_ports(&mut self, field: Field) -> Vec<Port> {
        let pointee = self.defs.types.as_pointer(field.ty).filter(|&(space, _)| space != Space::Device);
        let field = Field { ty: pointee.map_or(field.ty, |(_, ty)| ty), ..field };
        match (find_decoration!(field.decorations, Decoration::Role(role) => *role), self.defs.types[field.ty]) {
            (Some(Role::Payload | Role::Uniform), _) => Vec::new(),
            (Some(role), _) => self.arrayed_port(field, role).into_iter().collect(),
            (None, Type::Resource(Resource::Stream { vertex, .. })) => {
                vec![self.port(Field { ty: vertex, ..field }, Direction::Output)]
            }
            (None, _) if field.decorations.contains(&Decoration::Out) => vec![self.port(field, Direction::Output)],
            (None, _) => {
                let rate = (self.stage == Stage::Domain).then_some(Decoration::PerPatch);
                let input = Port { rate, ..self.port(field.clone(), Direction::Input) };
                [input].into_iter().chain(pointee.map(|_| self.port(field, Direction::Output))).collect()
            }
        }
    }

    fn arrayed_port(&mut self, field: Field, role: Role) -> Option<Port> {
        let stages: &[Stage] = match role {
            Role::Vertices | Role::Indices | Role::Primitives => &[Stage::Mesh],
            Role::InputPatch => &[Stage::Hull, Stage::Geometry],
            Role::OutputPatch => &[Stage::Hull, Stage::Domain],
            _ => &[Stage::Geometry],
        };
        if !stages.contains(&self.stage) {
            let message = format!("the {} stage takes no `{}` parameter", self.stage.name(), role.name());
            self.diagnostics.error(field.span, message);
            return None;
        }
        let Type::Array(ty, Length::Fixed(count)) = self.defs.types[field.ty] else {
            self.diagnostics.error(field.span, format!("`{}` must be an array of fixed length", field.name));
            return None;
        };
        let mut field = Field { ty, ..field };
        if role == Role::Indices {
            let builtin = match self.defs.types.part_count(ty) {
                None => Builtin::PrimitivePointIndices,
                Some(2) => Builtin::PrimitiveLineIndices,
                Some(_) => Builtin::PrimitiveTriangleIndices,
            };
            field.decorations.push(Decoration::Builtin(builtin));
        }
        let is_output = self.stage == Stage::Mesh || self.stage == Stage::Hull && role == Role::OutputPatch;
        let port = self.port(field, if is_output { Direction::Output } else { Direction::Input });
        Some(Port {
            arrayed: Some(count),
            rate: (role == Role::Primitives).then_some(Decoration::PerPrimitive),
            ..port
        })
    }

    fn port(&mut self, field: Field, direction: Direction) -> Port {
        let setting = Setting { direction, span: field.span, copies: 1, interpolation: Vec::new() };
        let varying = self.varying(field, &setting, &mut None);
        Port { parameter: None, direction, arrayed: None, rate: None, varying }
    }

    /// A semantic on a struct names its fields in turn; `outer` is the next of those.
    fn varying(&mut self, mut field: Field, setting: &Setting, outer: &mut Option<(Text, u32)>) -> Varying {
        if !field.decorations.iter().any(|decoration| matches!(decoration, Decoration::Interpolation(_))) {
            field.decorations.extend(setting.interpolation.iter().cloned());
        }
        let mut own = find_decoration!(field.decorations, Decoration::Semantic(text) => semantics::split(text))
            .map(|(name, index)| (Text::from(name), index));
        let next = if outer.is_some() { outer } else { &mut own };
        let semantic = next.clone();

        let (mut element, mut copies) = (field.ty, setting.copies);
        while let Type::Array(inner, length) = self.defs.types[element] {
            let count = if let Length::Fixed(count) = length { count } else { u32::MAX };
            (element, copies) = (inner, copies.saturating_mul(count));
        }
        self.parts = self.parts.saturating_add(copies.max(1));
        let described = if self.parts > MAX_PARTS {
            let message =
                format!("the entry point has too many varyings (over {MAX_PARTS}), or an array without a length");
            Err(Diagnostic::error(field.span, message))
        } else if let Some(definition) = self.defs.types.as_struct(element) {
            let is_interpolation = |decoration: &&Decoration| matches!(decoration, Decoration::Interpolation(_));
            let interpolation = field.decorations.iter().filter(is_interpolation).cloned().collect();
            Ok(self.fields(&definition.fields, &Setting { copies, interpolation, ..*setting }, next))
        } else {
            self.leaf(&field, element, setting, next.as_mut()).map(|(form, count)| (form, count * copies))
        };
        let (form, location_count) = described.unwrap_or_else(|error| {
            self.diagnostics.push(error);
            (Form::Located, 0)
        });
        Varying { field, semantic, location: 0, location_count, form, shared: (0, 0) }
    }

    fn fields(&mut self, fields: &[Field], setting: &Setting, semantic: &mut Option<(Text, u32)>) -> (Form, u32) {
        let mut varyings = Vec::new();
        let mut end = 0;
        for field in fields {
            if self.parts > MAX_PARTS {
                break;
            }
            let mut varying = self.varying(field.clone(), setting, semantic);
            if varying.location_count > 0 {
                varying.location = varying.declared_location().unwrap_or(end);
                end = end.max(varying.location.saturating_add(varying.location_count));
            }
            varyings.push(varying);
        }
        let find = |is_declared| {
            let mut located = varyings.iter().filter(|varying| varying.location_count > 0);
            located.find(|varying| varying.declared_location().is_some() == is_declared)
        };
        if let (Some(with), Some(without), true) = (find(true), find(false), bytes::is_vulkan(self.target)) {
            let message = format!("`{}` needs a location, since another field has one", without.field.name);
            self.diagnostics
                .push(Diagnostic::error(without.field.span, message).with_label(with.field.span, "this one"));
        }
        (Form::Fields(varyings), end)
    }

    /// With the locations that one `element` takes.
    fn leaf(
        &self,
        field: &Field,
        element: TypeId,
        setting: &Setting,
        semantic: Option<&mut (Text, u32)>,
    ) -> Result<(Form, u32), Diagnostic> {
        let name = semantic.as_ref().map(|(name, _)| name.clone());
        let system = self.system_value(field, name.as_deref(), setting.direction)?;
        if bytes::is_vulkan(self.target)
            && name.as_ref().is_some_and(|name| semantics::is_absent(name, self.stage, setting.direction))
        {
            return Ok((Form::Absent, 0));
        }
        let count = if system.is_some() { 0 } else { self.location_count(field, element)? };
        if let Some((_, index)) = semantic {
            *index = index.saturating_add(count.max(1));
        }
        let Some(system) = system else { return Ok((Form::Located, count)) };
        if matches!(components(self.defs, field.ty), Some((_, 0))) {
            return Ok((Form::Absent, 0));
        }
        let (expected, most) = system.components();
        let fits = components(self.defs, field.ty)
            .is_some_and(|(scalar, count)| scalar.is_float() == expected.is_float() && (1..=most).contains(&count));
        let name = name.unwrap_or_else(|| field.name.clone());
        if setting.copies != 1 {
            let error = Diagnostic::error(setting.span, format!("there is one `{name}`, so no array can hold it"));
            return Err(error.with_label(field.span, "it is declared here"));
        }
        if fits {
            return Ok((Form::System(system), 0));
        }
        let kind = match expected {
            Scalar::F32 => "float",
            Scalar::Bool => "bool",
            _ => "integer",
        };
        let wanted = if most == 1 { format!("one {kind}") } else { format!("up to {most} {kind}s") };
        Err(Diagnostic::error(field.span, format!("this type does not fit `{name}`, which is {wanted}")))
    }

    fn system_value(
        &self,
        field: &Field,
        semantic: Option<&str>,
        direction: Direction,
    ) -> Result<Option<SystemValue>, Diagnostic> {
        if let Some(builtin) = find_decoration!(field.decorations, Decoration::Builtin(builtin) => *builtin) {
            return Ok(Some(SystemValue::plain(builtin)));
        }
        if let Some(name) = find_decoration!(field.decorations, Decoration::DeclaredBuiltin(name) => name) {
            return SystemValue::from_vulkan_name(name, field.span).map(Some);
        }
        let found = SystemValue::find(semantic.unwrap_or_default(), self.stage, direction, field.span)?;
        let is_linear = field.decorations.contains(&Decoration::Interpolation(Interpolation::NoPerspective));
        Ok(found.map(|system| match system.builtin {
            Builtin::BaryCoord if is_linear => SystemValue::plain(Builtin::BaryCoordNoPersp),
            _ => system,
        }))
    }

    fn location_count(&self, field: &Field, element: TypeId) -> Result<u32, Diagnostic> {
        let vector = |scalar: Scalar, count: u8| (scalar.bits() * u32::from(count)).div_ceil(128);
        match self.defs.types[element] {
            _ if matches!(self.stage, Stage::Compute | Stage::Amplification) => {
                let message = format!("`{}` needs a system value, or to be a `uniform` parameter", field.name);
                Err(Diagnostic::error(field.span, message))
            }
            Type::Scalar(_) | Type::Pointer(Space::Device, _) => Ok(1),
            Type::Vector(scalar, count) => Ok(vector(scalar, count)),
            Type::Matrix { scalar, rows, columns, order } => {
                let (count, length) = order.vectors(rows, columns);
                Ok(u32::from(count) * vector(scalar, length))
            }
            _ => Err(Diagnostic::error(
                field.span,
                format!("`{}` has a type that cannot pass between stages", field.name),
            )),
        }
    }
}
