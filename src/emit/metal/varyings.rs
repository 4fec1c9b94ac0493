//! The attributes of an entry point's inputs and outputs.

use rustc_hash::FxHashMap;

use super::Printer;
use crate::ir::{Builtin, Decoration, Field, Interpolation, Module, Named, Stage, StructId, Type, find_decoration};
use crate::layout::split_semantic;

/// What a struct is to its entry point.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Attributes,
    /// What a vertex or mesh shader gives.
    ToRasterizer,
    FromRasterizer,
    /// With the way that the depth may move.
    Attachments(&'static str),
}

pub fn interfaces(module: &Module) -> FxHashMap<StructId, Side> {
    let types = &module.defs.types;
    let mut sides = FxHashMap::default();
    let mut note = |ty, side| sides.extend(if let Type::Struct(id) = types[ty] { Some((id, side)) } else { None });
    for entry in &module.entry_points {
        let function = &module.functions[entry.function];
        let has_mode = |mode: &str| function.decorations.contains(&Decoration::Mode(mode.into()));
        let depth = if has_mode("depthgreater") {
            "greater"
        } else if has_mode("depthless") {
            "less"
        } else {
            "any"
        };
        let (input, output) = match entry.stage {
            Stage::Fragment => (Side::FromRasterizer, Side::Attachments(depth)),
            _ => (Side::Attributes, Side::ToRasterizer),
        };
        function.params.iter().for_each(|parameter| note(function.locals[parameter.local].ty, input));
        note(function.result, output);
    }
    for (_, mesh) in types.structs.iter().filter(|(_, definition)| super::meshes::is_mesh(definition)) {
        mesh.fields.iter().for_each(|field| note(field.ty, Side::ToRasterizer));
    }
    sides
}

impl Printer<'_> {
    pub(super) fn varying_field(&mut self, owner: StructId, index: usize, name: &str, side: Side) -> String {
        let fields = &self.module.defs.types.structs[owner].fields;
        let (Field { ty, decorations, .. }, has) = (&fields[index], |it| fields[index].decorations.contains(&it));
        let Some(location) = find_decoration!(decorations, Decoration::Location(location) => *location) else {
            let (element, length) = self.split_array(*ty);
            let attribute = match side {
                Side::Attachments(way) if has(Decoration::Builtin(Builtin::FragDepth)) => format!(" [[depth({way})]]"),
                _ if has(Decoration::Builtin(Builtin::Position)) && has(Decoration::Precise) => {
                    " [[position, invariant]]".to_owned()
                }
                _ => self.builtin_attribute(decorations),
            };
            return format!("{} {name}{attribute}{length}", self.name_of_type(element));
        };
        let attribute = match side {
            Side::Attributes => format!("attribute({location})"),
            Side::ToRasterizer => format!("user({})", link_name(fields, index, location)),
            Side::FromRasterizer => {
                format!("user({}){}", link_name(fields, index, location), self.interpolation(decorations))
            }
            Side::Attachments(_) => match find_decoration!(decorations, Decoration::BlendIndex(source) => *source) {
                Some(source) => format!("color({location}), index({source})"),
                None => format!("color({location})"),
            },
        };
        format!("{} {name} [[{attribute}]]", self.name_of_type(*ty))
    }

    /// With a comma in front, or empty for the default.
    fn interpolation(&mut self, decorations: &[Decoration]) -> String {
        let has = |mode| decorations.contains(&Decoration::Interpolation(mode));
        let place = match () {
            () if has(Interpolation::PerVertex) => return self.unsupported("`GetAttributeAtVertex`").text,
            () if has(Interpolation::Flat) => return ", flat".to_owned(),
            () if has(Interpolation::Sample) => "sample",
            () if has(Interpolation::Centroid) => "centroid",
            () if has(Interpolation::NoPerspective) => "center",
            () => return String::new(),
        };
        format!(", {place}_{}perspective", if has(Interpolation::NoPerspective) { "no_" } else { "" })
    }

    /// With a space in front, or empty for what is no built-in.
    pub(super) fn builtin_attribute(&mut self, decorations: &[Decoration]) -> String {
        let Some(builtin) = find_decoration!(decorations, Decoration::Builtin(builtin) => *builtin) else {
            return String::new();
        };
        let is_fragment = self.entry_point().is_some_and(|entry| entry.stage == Stage::Fragment);
        let name = match builtin {
            Builtin::Position | Builtin::FragCoord => "position",
            Builtin::PointSize => "point_size",
            Builtin::PointCoord => "point_coord",
            Builtin::ClipDistance if !is_fragment => "clip_distance",
            Builtin::VertexIndex => "vertex_id",
            Builtin::InstanceIndex => "instance_id",
            Builtin::BaseVertex => "base_vertex",
            Builtin::BaseInstance => "base_instance",
            Builtin::ViewIndex => "amplification_id",
            Builtin::PrimitiveId => "primitive_id",
            Builtin::CullPrimitive => "primitive_culled",
            Builtin::Layer => "render_target_array_index",
            Builtin::ViewportIndex => "viewport_array_index",
            Builtin::FrontFacing => "front_facing",
            Builtin::SampleId => "sample_id",
            Builtin::SampleMask => "sample_mask",
            Builtin::FragStencilRef => "stencil",
            Builtin::BaryCoord => "barycentric_coord",
            Builtin::BaryCoordNoPersp => "barycentric_coord, center_no_perspective",
            Builtin::GlobalInvocationId => "thread_position_in_grid",
            Builtin::LocalInvocationId => "thread_position_in_threadgroup",
            Builtin::LocalInvocationIndex => "thread_index_in_threadgroup",
            Builtin::WorkgroupId => "threadgroup_position_in_grid",
            Builtin::WorkgroupSize => "threads_per_threadgroup",
            Builtin::NumWorkgroups => "threadgroups_per_grid",
            Builtin::SubgroupSize => "threads_per_simdgroup",
            Builtin::SubgroupLocalInvocationId => "thread_index_in_simdgroup",
            Builtin::SubgroupId => "simdgroup_index_in_threadgroup",
            Builtin::NumSubgroups => "simdgroups_per_threadgroup",
            _ => return self.unsupported(&format!("the built-in `{}` in this place", builtin.name())).text,
        };
        format!(" [[{name}]]")
    }
}

/// By which stages are linked, as in slangc: the semantic, or the location where there is none of the field's own.
fn link_name(fields: &[Field], index: usize, location: u32) -> String {
    let semantic =
        |field: &Field| find_decoration!(field.decorations, Decoration::Semantic(text) => text.to_uppercase());
    let own =
        semantic(&fields[index]).filter(|own| fields[..index].iter().all(|it| semantic(it).as_ref() != Some(own)));
    match own.as_deref().filter(|own| own.is_ascii()).map(split_semantic) {
        Some((name, 0)) => name.to_owned(),
        Some((name, number)) => format!("{name}_{number}"),
        None => format!("_SLANG_ATTR_{location}"),
    }
}
