//! A stage's inputs and outputs.

use super::{BlockModel, Glsl, Printer, features};
use crate::emit::clike::{Declaration, Dialect, Expr};
use crate::ir::{Builtin, Decoration, Global, GlobalId, Inst, Interpolation, Named, Op};
use crate::ir::{Scalar, Space, Stage, Type, Value, find_decoration};
use crate::layout::SystemValue;

fn builtin_of(global: &Global) -> Option<Builtin> {
    find_decoration!(global.decorations, Decoration::Builtin(builtin) => *builtin)
}

impl Printer<'_> {
    fn faces_host(&self, global: &Global) -> bool {
        matches!((self.dialect.stage, global.space), (Stage::Vertex, Space::Input) | (Stage::Fragment, Space::Output))
    }

    /// The older profiles link stages by name, so there a varying between stages is called after its location.
    fn linking_location(&self, global: &Global) -> Option<u32> {
        let location = find_decoration!(global.decorations, Decoration::Location(location) => *location);
        location.filter(|_| !self.faces_host(global) && !self.has(features::VARYING_LOCATIONS))
    }

    pub(super) fn name_varyings(&mut self, globals: &[GlobalId]) {
        for &id in globals {
            let global = &self.module.defs.globals[id];
            if builtin_of(global).is_some() {
                self.set_global_name(id, "");
            } else if let Some(location) = self.linking_location(global) {
                // Desktop OpenGL links blocks, whose names a geometry shader's inputs and outputs may share.
                let name = format!("{}{location}", if self.is_gles() { "varying" } else { "Varying" });
                self.names.reserve(&name);
                if self.is_gles() {
                    self.set_global_name(id, &name);
                }
            }
        }
    }

    fn is_in_block(&self, global: &Global) -> bool {
        self.linking_location(global).is_some() && !self.is_gles()
    }

    pub(super) fn global_place(&mut self, id: GlobalId) -> Expr {
        let global = &self.module.defs.globals[id];
        match (builtin_of(global), global.space, self.dialect.stage) {
            (Some(Builtin::PrimitiveId), Space::Input, Stage::Geometry) => Expr::atom("gl_PrimitiveIDIn"),
            (Some(Builtin::SampleMask), Space::Input, _) => Expr::atom(self.builtin(Builtin::SampleMask) + "In"),
            (Some(builtin), ..) => Expr::atom(self.builtin(builtin)),
            _ if self.is_in_block(global) && !global.decorations.contains(&Decoration::Arrayed) => {
                Expr::atom(&*self.global_name(id)).member("value")
            }
            _ => Expr::atom(&*self.global_name(id)),
        }
    }

    /// The array of blocks that an arrayed built-in is a member of.
    fn builtin_array(&self, global: &Global) -> Option<&'static str> {
        let builtin = builtin_of(global).filter(|_| global.decorations.contains(&Decoration::Arrayed))?;
        match (global.space, self.dialect.stage) {
            (Space::Input, _) => Some("gl_in"),
            (_, Stage::Hull) => Some("gl_out"),
            _ if SystemValue::plain(builtin).is_per_vertex() => Some("gl_MeshVerticesEXT"),
            _ if (Builtin::PrimitivePointIndices..=Builtin::PrimitiveTriangleIndices).contains(&builtin) => None,
            _ => Some("gl_MeshPrimitivesEXT"),
        }
    }

    pub(super) fn element(&mut self, inst: &Inst) -> Expr {
        let Value::Global(id) = inst.args[0] else { return self.common_operation(inst) };
        let global = &self.module.defs.globals[id];
        if global.space == Space::Handle && self.module.defs.as_number(inst.args[1]).is_none() {
            self.need(features::INDEXED_RESOURCES);
        }
        if !global.decorations.contains(&Decoration::Arrayed) {
            return self.common_operation(inst);
        }
        // A hull shader may write its outputs only through this very name.
        let is_own = global.space == Space::Output && self.is_invocation_id(inst.args[1]);
        let index = if is_own { Expr::atom("gl_InvocationID") } else { Glsl::index(self, inst.args[1]) };
        let place = self.global_place(id);
        match self.builtin_array(global) {
            Some(array) => Expr::atom(array).index(index).member(&place.text),
            None if self.is_in_block(global) => place.index(index).member("value"),
            None => place.index(index),
        }
    }

    fn is_invocation_id(&self, value: Value) -> bool {
        match (value, self.function.definition(value)) {
            (Value::Global(id), _) => builtin_of(&self.module.defs.globals[id]) == Some(Builtin::InvocationId),
            (_, Some(inst)) if matches!(inst.op, Op::Load | Op::Convert | Op::Bitcast) => {
                self.is_invocation_id(inst.args[0])
            }
            (_, inst) => inst.is_some_and(|inst| inst.op == Op::SystemValue(Builtin::InvocationId)),
        }
    }

    pub(super) fn declare_varying(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        let direction = if global.space == Space::Input { "in" } else { "out" };
        let is_arrayed = global.decorations.contains(&Decoration::Arrayed);
        let (ty, brackets) = match self.kind(global.ty) {
            Type::Array(element, _) if is_arrayed => (element, "[]"),
            _ => (global.ty, ""),
        };
        if (self.dialect.stage, global.space) == (Stage::Vertex, Space::Input)
            && matches!(self.kind(ty), Type::Array(..))
        {
            self.need(features::INPUT_ARRAYS);
        }
        let declaration = match builtin_of(global) {
            // These have no length until they are given one.
            Some(Builtin::ClipDistance | Builtin::CullDistance) if !is_arrayed => {
                let name = self.global_place(id).text;
                self.declaration_in_parts(direction, ty, &name)
            }
            Some(Builtin::Position) if !is_arrayed && global.decorations.contains(&Decoration::Precise) => {
                let qualified = |word: &str| Declaration {
                    qualifiers: word.into(),
                    name: "gl_Position".into(),
                    ..Declaration::default()
                };
                let precise = self.has(features::PRECISE).then(|| qualified("precise"));
                self.dialect.model.parts.outputs.extend(precise);
                qualified("invariant")
            }
            Some(_) => return,
            None if self.is_in_block(global) => {
                let block = BlockModel {
                    storage: direction.to_owned(),
                    name: format!("Varying{}", self.linking_location(global).unwrap_or_default()),
                    members: vec![self.interpolation(global) + &Glsl::declaration(self, ty, "value")],
                    instance: format!("{}{brackets}", self.global_name(id)),
                    ..BlockModel::default()
                };
                return self.dialect.model.blocks.push(block);
            }
            None => {
                let (name, layout) = (self.global_name(id), self.location(global));
                let qualifiers = self.interpolation(global) + direction;
                let declaration = self.declaration_in_parts(&qualifiers, ty, &name);
                Declaration { layout, lengths: format!("{brackets}{}", declaration.lengths), ..declaration }
            }
        };
        let model = &mut self.dialect.model.parts;
        if global.space == Space::Input { &mut model.inputs } else { &mut model.outputs }.push(declaration);
    }

    fn location(&mut self, global: &Global) -> Vec<String> {
        let mut qualifiers = Vec::new();
        for decoration in &global.decorations {
            match decoration {
                Decoration::Location(at) if self.linking_location(global).is_none() => {
                    qualifiers.insert(0, format!("location = {at}"))
                }
                Decoration::BlendIndex(index @ 1..) => {
                    self.need(features::DUAL_SOURCE);
                    qualifiers.push(format!("index = {index}"));
                }
                _ => {}
            }
        }
        qualifiers
    }

    fn interpolation(&mut self, global: &Global) -> String {
        let stage = self.dialect.stage;
        let is_fragment_input = (stage, global.space) == (Stage::Fragment, Space::Input);
        // On OpenGL all stages must agree; on Vulkan only the fragment shader has a say.
        let has_a_say = is_fragment_input || !self.is_vulkan() && !self.faces_host(global);
        let is_integer = self.module.defs.types.contains(global.ty, &|ty| {
            let (Type::Scalar(scalar) | Type::Vector(scalar, _)) = *ty else { return false };
            scalar.is_integer() || scalar == Scalar::F64
        });
        let is_flat = is_integer || global.decorations.contains(&Decoration::Interpolation(Interpolation::Flat));
        let is_per_corner = global.decorations.contains(&Decoration::Interpolation(Interpolation::PerVertex));
        let mut words = if is_flat && has_a_say && !is_per_corner { "flat " } else { "" }.to_owned();
        // The older versions want `noperspective` before `centroid`.
        let mut decorations: Vec<_> = global.decorations.iter().collect();
        decorations.sort_by_key(|&decoration| *decoration != Decoration::Interpolation(Interpolation::NoPerspective));
        for decoration in decorations {
            let (word, feature) = match decoration {
                Decoration::Interpolation(mode) if has_a_say => match mode {
                    Interpolation::NoPerspective if !is_flat => ("noperspective ", Some(features::NO_PERSPECTIVE)),
                    Interpolation::Centroid => ("centroid ", None),
                    Interpolation::Sample => ("sample ", Some(features::PER_SAMPLE)),
                    Interpolation::PerVertex if is_fragment_input => ("pervertexEXT ", Some(features::BARYCENTRICS)),
                    _ => continue,
                },
                Decoration::PerPatch => ("patch ", None),
                Decoration::PerPrimitive => ("perprimitiveEXT ", Some(features::MESH)),
                Decoration::Precise if global.space == Space::Output => ("precise ", Some(features::PRECISE)),
                _ => continue,
            };
            feature.into_iter().for_each(|feature| self.need(feature));
            words += word;
        }
        words
    }

    /// Clip and cull distances in an array of vertices get their lengths only by declaring the whole block again.
    pub(super) fn redeclare_per_vertex(&mut self, globals: &[GlobalId]) {
        for (array, direction, name) in [
            ("gl_in", "in", "gl_PerVertex"),
            ("gl_out", "out", "gl_PerVertex"),
            ("gl_MeshVerticesEXT", "out", "gl_MeshPerVertexEXT"),
        ] {
            let globals = globals.iter().map(|&id| &self.module.defs.globals[id]);
            let members = globals.filter(|global| self.builtin_array(global) == Some(array)).filter_map(|global| {
                let Type::Array(element, _) = self.kind(global.ty) else { return None };
                Some((builtin_of(global)?, element))
            });
            let mut members: Vec<_> = members.collect();
            members.sort();
            if members.iter().any(|&(builtin, _)| builtin >= Builtin::ClipDistance) {
                let members = members
                    .into_iter()
                    .map(|(builtin, ty)| Glsl::declaration(self, ty, &format!("gl_{}", builtin.name())));
                let (members, instance) = (members.collect(), format!("{array}[]"));
                self.dialect.model.blocks.push(BlockModel {
                    storage: direction.into(),
                    name: name.into(),
                    members,
                    instance,
                    ..BlockModel::default()
                });
            }
        }
    }
}
