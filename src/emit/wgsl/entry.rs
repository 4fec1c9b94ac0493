//! Entry points: their names, their attributes, and those of their inputs and outputs.

use super::{AttributedFunction, EntryModel, Printer, reserved};
use crate::emit::clike::{Expr, comma_list};
use crate::ir::{Builtin, Decoration, EntryPoint, Extent, Field, FunctionId, GlobalId, Interpolation, Named};
use crate::ir::{Space, Stage, StructId, TypeId, find_decoration};

impl Printer<'_> {
    /// The host asks for them by name, so they keep theirs even where that hides a built-in function.
    pub(super) fn name_entry_points(&mut self) {
        for entry in &self.module.entry_points {
            let is_first = self.dialect.model.entry_points.iter().all(|other| *other.name != *entry.name);
            let name = if reserved::is_function(&entry.name) && is_first {
                self.dialect.hiding.push(entry.name.clone());
                entry.name.clone()
            } else {
                self.names.global(&entry.name)
            };
            self.set_function_name(entry.function, &name);
            self.span = self.module.functions[entry.function].span;
            if name != entry.name {
                self.warn_of_omission(&format!("in WGSL the entry point `{}` is called `{name}`", entry.name));
            }
            self.dialect.model.entry_points.push(EntryModel { name: name.to_string(), stage: entry.stage.name() });
        }
    }

    pub(super) fn check_hidden_functions(&mut self, functions: &[AttributedFunction]) {
        for entry in self.module.entry_points.iter() {
            let calls_it = |body: &str| {
                let is_word = |character: char| character.is_alphanumeric() || character == '_';
                body.match_indices(&format!("{}(", entry.name)).any(|(at, _)| !body[..at].ends_with(is_word))
            };
            if self.dialect.hiding.contains(&entry.name) && functions.iter().any(|it| calls_it(&it.function.body)) {
                self.span = self.module.functions[entry.function].span;
                self.error(format!("in WGSL this name hides the function `{}`, which the shader needs", entry.name));
            }
        }
    }

    /// With the globals that it is passed, or that it declares if it is an entry point.
    pub(super) fn whole_function(&mut self, id: FunctionId) -> AttributedFunction {
        let mut function = self.print_function(id);
        let mut prologue = String::new();
        for &global in self.passed_to(id).iter() {
            match self.passed_global(global) {
                Passed::Parameter(parameter) => function.parameters.push(parameter),
                Passed::Local(declaration) => prologue += &format!("    {declaration};\n"),
            }
        }
        function.body.insert_str(0, &prologue);
        self.span = self.function.span;
        let attributes = self.entry_point().map(|entry| self.entry_attributes(entry)).unwrap_or_default();
        AttributedFunction { function, attributes }
    }

    fn passed_global(&mut self, id: GlobalId) -> Passed {
        let global = &self.module.defs.globals[id];
        self.span = global.span;
        let (name, ty) = (self.global_name(id), self.name_of_type(global.ty));
        match (global.space, self.entry_point()) {
            (Space::Input, None) => Passed::Parameter(format!("{name}: {ty}")),
            (_, None) => Passed::Parameter(format!("{name}: ptr<function, {ty}>")),
            (Space::Input, Some(_)) if global.decorations.contains(&Decoration::Builtin(Builtin::WorkgroupSize)) => {
                Passed::Local(format!("let {name} = vec3u({})", self.group_size()))
            }
            (Space::Input, Some(_)) => {
                Passed::Parameter(format!("{}{name}: {ty}", self.input_attributes(&global.decorations)))
            }
            (_, Some(_)) => {
                let value = self.initial_value(id).map(|value| format!(" = {value}"));
                Passed::Local(format!("var {name}: {ty}{}", value.unwrap_or_default()))
            }
        }
    }

    fn group_size(&mut self) -> String {
        comma_list(self.function.group_size().map(|extent| match extent {
            Extent::Fixed(count) => Expr::atom(count.to_string()),
            Extent::Specialized(global) if self.module.defs.globals[global].ty == TypeId::U32 => {
                self.global_place(global)
            }
            Extent::Specialized(global) => Expr::call("u32", [self.global_place(global)]),
        }))
    }

    fn entry_attributes(&mut self, entry: &EntryPoint) -> Vec<String> {
        for decoration in &self.function.decorations {
            match decoration {
                Decoration::EarlyDepthStencil => _ = self.unsupported("`[earlydepthstencil]`"),
                Decoration::WaveSize(_) => _ = self.unsupported("`[WaveSize]`"),
                _ => {}
            }
        }
        let outputs = self.module.defs.types.as_struct(self.function.result).into_iter().flat_map(|it| &it.fields);
        let is_position = |field: &Field| field.decorations.contains(&Decoration::Builtin(Builtin::Position));
        if entry.stage == Stage::Vertex && !outputs.clone().any(is_position) {
            self.error("in WebGPU a vertex shader must write `SV_Position`".to_owned());
        }
        let mut attributes = vec![entry.stage.name().to_owned()];
        attributes.extend((entry.stage == Stage::Compute).then(|| format!("workgroup_size({})", self.group_size())));
        attributes
    }

    /// With a space after each, and empty for a parameter of any other function.
    pub(super) fn input_attributes(&mut self, decorations: &[Decoration]) -> String {
        if decorations.contains(&Decoration::Builtin(Builtin::ClipDistance)) {
            return self.unsupported("reading `SV_ClipDistance`").text;
        }
        self.varying_attributes(decorations)
    }

    /// With a space after each, and empty for a field of any other struct.
    pub(super) fn output_attributes(&mut self, owner: StructId, field: &Field) -> String {
        let mut attributes = self.varying_attributes(&field.decorations);
        if attributes.is_empty() {
            return attributes;
        }
        // Both sources of dual-source blending say which they are.
        let is_second = |field: &Field| field.decorations.contains(&Decoration::BlendIndex(1));
        if field.decorations.contains(&Decoration::Location(0))
            && self.module.defs.types.structs[owner].fields.iter().any(is_second)
        {
            self.dialect.model.enables.insert("dual_source_blending");
            attributes += &format!("@blend_src({}) ", u8::from(is_second(field)));
        }
        let is_position = field.decorations.contains(&Decoration::Builtin(Builtin::Position));
        attributes + if is_position && field.decorations.contains(&Decoration::Precise) { "@invariant " } else { "" }
    }

    fn varying_attributes(&mut self, decorations: &[Decoration]) -> String {
        if let Some(builtin) = find_decoration!(decorations, Decoration::Builtin(builtin) => *builtin) {
            return format!("@builtin({}) ", self.builtin(builtin));
        }
        let Some(location) = find_decoration!(decorations, Decoration::Location(location) => *location) else {
            return String::new();
        };
        let has = |mode| decorations.contains(&Decoration::Interpolation(mode));
        let kind = if has(Interpolation::NoPerspective) { "linear" } else { "perspective" };
        let interpolation = match () {
            () if has(Interpolation::PerVertex) => self.unsupported("`GetAttributeAtVertex`").text,
            () if has(Interpolation::Flat) => "@interpolate(flat) ".to_owned(),
            () if has(Interpolation::Sample) => format!("@interpolate({kind}, sample) "),
            () if has(Interpolation::Centroid) => format!("@interpolate({kind}, centroid) "),
            () if has(Interpolation::NoPerspective) => "@interpolate(linear) ".to_owned(),
            () => String::new(),
        };
        format!("@location({location}) {interpolation}")
    }

    fn builtin(&mut self, builtin: Builtin) -> &'static str {
        let (name, extension) = match builtin {
            Builtin::Position | Builtin::FragCoord => ("position", None),
            Builtin::VertexIndex => ("vertex_index", None),
            Builtin::InstanceIndex => ("instance_index", None),
            Builtin::FrontFacing => ("front_facing", None),
            Builtin::FragDepth => ("frag_depth", None),
            Builtin::SampleId => ("sample_index", None),
            Builtin::SampleMask => ("sample_mask", None),
            Builtin::GlobalInvocationId => ("global_invocation_id", None),
            Builtin::LocalInvocationId => ("local_invocation_id", None),
            Builtin::LocalInvocationIndex => ("local_invocation_index", None),
            Builtin::WorkgroupId => ("workgroup_id", None),
            Builtin::NumWorkgroups => ("num_workgroups", None),
            Builtin::ClipDistance => ("clip_distances", Some("clip_distances")),
            Builtin::PrimitiveId => ("primitive_index", Some("primitive_index")),
            Builtin::SubgroupSize => ("subgroup_size", Some("subgroups")),
            Builtin::SubgroupLocalInvocationId => ("subgroup_invocation_id", Some("subgroups")),
            Builtin::SubgroupId => ("subgroup_id", Some("subgroups")),
            Builtin::NumSubgroups => ("num_subgroups", Some("subgroups")),
            _ => {
                self.unsupported(&format!("the built-in `{}`", builtin.name()));
                ("", None)
            }
        };
        if extension == Some("subgroups") {
            self.refuse_in(&[Stage::Vertex], "use wave operations");
        }
        self.dialect.model.enables.extend(extension);
        name
    }
}

/// How a function comes by a global that is not at file scope.
enum Passed {
    Parameter(String),
    Local(String),
}
