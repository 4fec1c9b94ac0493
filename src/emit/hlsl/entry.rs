//! Signatures: attributes, parameters with their roles, semantics and interpolation.

use super::{DecoratedFunction, Hlsl, Printer, SemanticModel};
use crate::emit::clike::{Dialect, string_literal};
use crate::ir::{Decoration, EntryPoint, Extent, FunctionId, Interpolation, Length, Named, Parameter, Resource, Role};
use crate::ir::{Space, Stage, Text, Type, find_decoration};

/// Vulkan's own semantics: what Direct3D calls the nearest thing, and the built-in that DXC is told of beside it.
const VULKAN_SEMANTICS: [(&str, &str, &str); 8] = [
    ("SV_VulkanVertexID", "SV_VertexID", ""),
    ("SV_VulkanInstanceID", "SV_InstanceID", ""),
    ("SV_PointSize", "PSIZE", "PointSize"),
    ("SV_PointCoord", "POINTCOORD", "PointCoord"),
    ("SV_DrawIndex", "DRAWINDEX", "DrawIndex"),
    ("SV_DeviceIndex", "DEVICEINDEX", "DeviceIndex"),
    ("SV_FragSize", "FRAGSIZE", "FragSizeEXT"),
    ("SV_FragInvocationCount", "FRAGINVOCATIONCOUNT", "FragInvocationCountEXT"),
];

impl Printer<'_> {
    /// The semantic to write, and the Vulkan built-in that it stands for. slangc knows a built-in only by its own
    /// semantic, which DXC refuses, so that one is written and defined away for other compilers.
    fn semantic<'d>(&mut self, decorations: &'d [Decoration]) -> (&'d str, &'d str) {
        let written = find_decoration!(decorations, Decoration::Semantic(semantic) => &**semantic).unwrap_or_default();
        let declared = find_decoration!(decorations, Decoration::DeclaredBuiltin(name) => &**name).unwrap_or_default();
        match VULKAN_SEMANTICS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(written)) {
            None => (written, declared),
            Some(&(_, direct3d, "")) => (direct3d, ""),
            Some(&(name, direct3d, builtin)) => {
                let semantics = &mut self.dialect.model.semantics;
                if semantics.iter().all(|known| known.name != name) {
                    semantics.push(SemanticModel { name, direct3d });
                }
                (name, builtin)
            }
        }
    }

    /// A host asks for an entry point by its name, so it has the first choice.
    pub(super) fn name_entry_point(&mut self, entry: &EntryPoint) -> Text {
        let name = self.names.global(&entry.name);
        self.set_function_name(entry.function, &name);
        name
    }

    pub(super) fn decorated_function(&mut self, id: FunctionId) -> DecoratedFunction {
        let function = self.print_function(id);
        let decorations = &self.function.decorations;
        let Some(entry) = self.module.entry_points.iter().find(|entry| entry.function == id) else {
            let is_kept = decorations.contains(&Decoration::NoInline) && self.can_stay_a_call();
            let attributes = is_kept.then(|| "noinline".to_owned()).into_iter().collect();
            return DecoratedFunction { function, attributes, semantic: self.semantic(decorations).0.to_owned() };
        };
        let mut attributes = Vec::new();
        if self.is_library() {
            let stage = if entry.stage == Stage::Fragment { "pixel" } else { entry.stage.name() };
            attributes.push(format!("shader(\"{stage}\")"));
        }
        attributes.extend(decorations.iter().filter_map(|decoration| self.attribute(decoration, entry.stage)));
        if entry.stage.has_groups()
            && !decorations.iter().any(|decoration| matches!(decoration, Decoration::GroupSize(_)))
        {
            attributes.push("numthreads(1, 1, 1)".to_owned());
        }
        DecoratedFunction { function, attributes, semantic: self.semantic(decorations).0.to_owned() }
    }

    fn is_library(&self) -> bool {
        self.target.makes_library || !matches!(&self.module.entry_points[..], [only] if !only.stage.is_ray_tracing())
    }

    /// DXIL passes only scalars to a function, but for the functions of a ray-tracing library.
    fn can_stay_a_call(&mut self) -> bool {
        let (function, types) = (self.function, &self.module.defs.types);
        let mut signature =
            function.params.iter().map(|param| function.locals[param.local].ty).chain([function.result]);
        let can_stay = self.module.entry_points.iter().all(|entry| entry.stage.is_ray_tracing())
            || signature.all(|ty| matches!(types[types.without_pointer(ty)], Type::Scalar(_) | Type::Void));
        if !can_stay {
            self.span = function.span;
            self.warn_of_omission("`[noinline]` is left out: DXC keeps only functions that take and give scalars");
        }
        can_stay
    }

    fn attribute(&mut self, decoration: &Decoration, stage: Stage) -> Option<String> {
        Some(match (decoration, stage) {
            (Decoration::GroupSize(size), _) => format!("numthreads({})", self.extents(*size)),
            (Decoration::WaveSize(size), _) => format!("WaveSize({size})"),
            (Decoration::RootSignature(text), _) => format!("RootSignature({})", string_literal(text)),
            (Decoration::EarlyDepthStencil, _) => "earlydepthstencil".to_owned(),
            (Decoration::MaxVertexCount(count), Stage::Geometry) => format!("maxvertexcount({count})"),
            (Decoration::Instances(count), _) => format!("instance({count})"),
            (Decoration::Domain(word), _) => format!("domain({})", string_literal(word)),
            (Decoration::Partitioning(word), _) => format!("partitioning({})", string_literal(word)),
            (Decoration::OutputTopology(word), _) => format!("outputtopology({})", string_literal(word)),
            (Decoration::OutputControlPoints(count), _) => format!("outputcontrolpoints({count})"),
            (Decoration::MaxTessFactor(factor), _) => format!("maxtessfactor({factor:?})"),
            (Decoration::PatchFunction(function), _) => {
                format!("patchconstantfunc(\"{}\")", self.function_name(*function))
            }
            // Direct3D's own rules are what the others ask for.
            (Decoration::Mode(flag), _) if &**flag == "requirefullquads" => "WaveOpsIncludeHelperLanes".to_owned(),
            (Decoration::Mode(flag), _) if &**flag == "postdepthcoverage" => {
                self.unsupported("post-depth coverage").text
            }
            _ => return None,
        })
    }

    pub(super) fn extents(&mut self, extents: [Extent; 3]) -> String {
        let extents = extents.map(|extent| match extent {
            Extent::Fixed(size) => size.to_string(),
            Extent::Specialized(global) => Hlsl::specialized_length(self, global).text,
        });
        extents.join(", ")
    }

    pub(super) fn parameter_declaration(&mut self, parameter: &Parameter, name: &str) -> String {
        let declared = self.function.locals[parameter.local].ty;
        let (direction, ty) = match self.kind(declared) {
            Type::Pointer(Space::Device, _) => ("", declared),
            Type::Pointer(Space::Output, pointee) => ("out ", pointee),
            Type::Pointer(_, pointee) if parameter.decorations.contains(&Decoration::Out) => ("out ", pointee),
            Type::Pointer(_, pointee) => ("inout ", pointee),
            Type::Resource(Resource::Stream { .. }) => ("inout ", declared),
            _ => ("", declared),
        };
        let is_entry = self.module.entry_points.iter().any(|entry| entry.function == self.function_id);
        let role = find_decoration!(parameter.decorations, Decoration::Role(role) => *role);
        let declaration = match (role, self.kind(ty)) {
            (Some(role @ (Role::InputPatch | Role::OutputPatch)), Type::Array(point, Length::Fixed(count))) => {
                let side = if role == Role::InputPatch { "Input" } else { "Output" };
                format!("{side}Patch<{}, {count}> {name}", self.name_of_type(point))
            }
            (Some(Role::Payload), _) if is_entry => format!("in payload {}", self.common_declaration(ty, name)),
            (Some(role), _) if is_entry => format!("{direction}{} {}", role.name(), self.common_declaration(ty, name)),
            _ if is_entry => format!("{direction}{}", self.stored_declaration(ty, name)),
            _ => format!("{direction}{}", self.common_declaration(ty, name)),
        };
        self.as_varying(declaration, &parameter.decorations)
    }

    /// A field's or a parameter's declaration, with its interpolation and its semantic.
    pub(super) fn as_varying(&mut self, declaration: String, decorations: &[Decoration]) -> String {
        let (semantic, builtin) = self.semantic(decorations);
        let mut text =
            if builtin.is_empty() { String::new() } else { format!("[[vk::builtin({})]] ", string_literal(builtin)) };
        text.extend(decorations.iter().map(|decoration| match decoration {
            Decoration::Interpolation(Interpolation::Flat | Interpolation::PerVertex) => "nointerpolation ",
            Decoration::Interpolation(Interpolation::NoPerspective) => "noperspective ",
            Decoration::Interpolation(Interpolation::Centroid) => "centroid ",
            Decoration::Interpolation(Interpolation::Sample) => "sample ",
            Decoration::Precise => "precise ",
            _ => "",
        }));
        text += &declaration;
        if semantic.is_empty() { text } else { format!("{text} : {semantic}") }
    }
}
