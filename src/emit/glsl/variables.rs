//! The globals that are neither resources nor varyings: statics, constants, shared memory and payloads.

use super::{Printer, features};
use crate::emit::clike::Declaration;
use crate::ir::{Binary, Decoration, Global, GlobalId, Initializer, Named, Op, Scalar, Space, Type, TypeId, Value};
use crate::ir::{Id, Resource, TextureShape, find_decoration};

impl Printer<'_> {
    /// A specialisation constant must come after those that it is computed from.
    pub(super) fn declare_variable(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        let suffix = self.ray_suffix();
        let mut layout = Vec::new();
        let storage = match global.space {
            Space::Private if global.decorations.contains(&Decoration::Precise) => {
                self.need(features::PRECISE);
                "precise ".to_owned()
            }
            Space::Private => String::new(),
            // A buffer reference cannot be `const`.
            Space::Constant
                if self.module.defs.types.contains(global.ty, &|part| matches!(part, Type::Pointer(..))) =>
            {
                String::new()
            }
            Space::Constant => "const ".to_owned(),
            Space::Specialization => self.specialization(id),
            Space::Workgroup => "shared ".to_owned(),
            Space::TaskPayload => "taskPayloadSharedEXT ".to_owned(),
            Space::IncomingRayPayload => format!("rayPayloadIn{suffix} "),
            Space::IncomingCallableData => format!("callableDataIn{suffix} "),
            Space::HitAttribute => format!("hitAttribute{suffix} "),
            Space::RayPayload | Space::CallableData => {
                let word = if global.space == Space::RayPayload { "rayPayload" } else { "callableData" };
                layout.push(format!("location = {}", self.dialect.ray_data.insert_full(id).0));
                format!("{word}{suffix} ")
            }
            space => self.unsupported(&format!("a variable in the space `{}`", space.name())).text,
        };
        let name = self.global_name(id);
        let mut declaration = self.declaration_in_parts(&storage, global.ty, &name);
        declaration.layout = layout;
        if matches!(global.space, Space::Private | Space::Constant | Space::Specialization) {
            declaration.value = self.initial_value(id).map(|value| value.text);
        }
        match global.space {
            Space::Specialization => self.dialect.model.constants.push(declaration.common_text()),
            _ => self.dialect.model.parts.variables.push(declaration),
        }
    }

    /// | letter | gives |
    /// |---|---|
    /// | `L` | the location of a payload or of callable data |
    /// | `H`, `N` | the hit object of this number, in the EXT extension or in NVIDIA's |
    /// | `V`, `A` | the variable for a hit object's attributes of this type, and its location |
    /// | `C` | the type of this texture when it is joined with a sampler |
    /// | `F`, `P` | the variable for this texture's footprint, and a list of its fields |
    pub(super) fn placeholder(&mut self, letter: char, operand: Value) -> Option<String> {
        match (letter, operand) {
            ('L', Value::Global(data)) => Some(self.dialect.ray_data.insert_full(data).0.to_string()),
            ('H' | 'N', _) => {
                let (form, number) = (if letter == 'H' { "EXT" } else { "NV" }, self.module.defs.as_number(operand)?);
                self.dialect.needs.extensions.insert(format!("GL_{form}_shader_invocation_reorder"));
                Some(self.own_variable(&format!("hitObject{}", number.bits), format!("hitObject{form}")).name.clone())
            }
            ('V' | 'A', _) => Some(self.hit_attributes(operand, letter == 'A')),
            ('C' | 'F' | 'P', _) => {
                let Type::Resource(Resource::Texture(texture)) = self.kind(self.type_of(operand)) else { return None };
                let shape = if texture.shape == TextureShape::D3 { "3D" } else { "2D" };
                let name =
                    &self.own_variable(&format!("footprint{shape}"), format!("gl_TextureFootprint{shape}NV")).name;
                Some(match letter {
                    'C' => format!("sampler{shape}"),
                    'F' => name.clone(),
                    _ => ["anchor", "offset", "mask", "lod", "granularity"]
                        .map(|field| format!("{name}.{field}"))
                        .join(", "),
                })
            }
            _ => None,
        }
    }

    /// The variable's name, or else its location.
    fn hit_attributes(&mut self, attributes: Value, wants_location: bool) -> String {
        let ty = self.pointee(attributes);
        let declared = self.name_of_type(ty);
        let is_nv = self
            .module
            .functions
            .iter()
            .flat_map(|(_, function)| &function.decorations)
            .any(|decoration| matches!(decoration, Decoration::Spelling(_, text) if text.contains("$N0")));
        let next = self.dialect.model.parts.variables.len();
        let variable = self.own_variable(&format!("hitAttributes{}", ty.index()), declared);
        if variable.layout.is_empty() {
            variable.layout.push(format!("location = {next}"));
            variable.qualifiers = format!("hitObjectAttribute{}", if is_nv { "NV" } else { "EXT" });
        }
        if wants_location { variable.layout[0].replace("location = ", "") } else { variable.name.clone() }
    }

    /// A variable that no global of the IR stands for, declared at its first use.
    fn own_variable(&mut self, hint: &str, ty: String) -> &mut Declaration {
        let name = self.helper_name(hint).to_string();
        let variables = &mut self.dialect.model.parts.variables;
        let index = variables.iter().position(|known| known.name == name).unwrap_or_else(|| {
            variables.push(Declaration { ty, name, ..Declaration::default() });
            variables.len() - 1
        });
        &mut variables[index]
    }

    fn specialization(&mut self, id: GlobalId) -> String {
        let global = &self.module.defs.globals[id];
        match (find_decoration!(global.decorations, Decoration::ConstantId(Some(id)) => *id), self.is_vulkan()) {
            (Some(id), true) => format!("layout(constant_id = {id}) const "),
            (None, true) if self.is_computed_late(global) => {
                self.dialect.computed_late.insert(id);
                String::new()
            }
            _ => "const ".to_owned(),
        }
    }

    /// Only integers and bools can be computed when a pipeline is specialised; the rest waits for the shader to start.
    fn is_computed_late(&self, global: &Global) -> bool {
        let Some(Initializer::Computed(function)) = global.initializer else { return false };
        let (defs, function) = (&self.module.defs, &self.module.functions[function]);
        let is_float = |ty: TypeId| defs.types.scalar_of(ty).is_none_or(Scalar::is_float);
        let mut found = is_float(global.ty);
        function.visit_uses(function.body, &mut |value| {
            found |= match value {
                Value::Global(source) => self.dialect.computed_late.contains(&source),
                _ => is_float(defs.type_of(function, value)),
            };
        });
        found || function.mentions(|op| matches!(op, Op::Math(_) | Op::Call(_) | Op::Binary(Binary::Remainder)))
    }
}
