//! The globals that are neither resources nor varyings: statics, constants, shared memory and payloads.

use super::{Printer, features};
use crate::ir::find_decoration;
use crate::ir::{Binary, Decoration, Global, GlobalId, Initializer, Named, Op, Scalar, Space, Type, TypeId, Value};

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
