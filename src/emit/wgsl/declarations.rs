//! What stands at file scope: resources, overrides and variables.

use super::{Printer, VariableModel};
use crate::emit::clike::Expr;
use crate::ir::{Access, BufferType, Decoration, Global, GlobalId, Named, Resource, Space, Type, find_decoration};

impl Printer<'_> {
    /// A variable of the entry point reaches other functions as a pointer.
    pub(super) fn global_place(&mut self, id: GlobalId) -> Expr {
        let name = Expr::atom(&*self.global_name(id));
        let is_pointer = self.dialect.is_passed[id] && self.module.defs.globals[id].space != Space::Input;
        if is_pointer && self.entry_point().is_none() { Expr::prefix("*", name) } else { name }
    }

    pub(super) fn declare_global(&mut self, id: GlobalId) {
        let global = &self.module.defs.globals[id];
        self.span = global.span;
        let mut variable = VariableModel { name: self.global_name(id).to_string(), ..VariableModel::default() };
        if global.space == Space::Handle {
            (variable.space, variable.ty) = self.resource(global);
            (variable.group, variable.binding) =
                find_decoration!(global.decorations, Decoration::Binding { set, binding } => (*set, *binding)).unzip();
            if variable.binding.is_none() {
                self.unsupported("a shader record");
            }
            return self.dialect.model.resources.push(variable);
        }
        if global.space == Space::Workgroup {
            let ty = self.name_of_shared_type(global.ty);
            return self.dialect.model.variables.push(VariableModel { ty, space: "workgroup", ..variable });
        }
        variable.ty = self.name_of_type(global.ty);
        self.is_at_file_scope = true;
        variable.value = self.initial_value(id).map(|value| value.text);
        self.is_at_file_scope = false;
        match global.space {
            Space::Specialization => {
                variable.id = find_decoration!(global.decorations, Decoration::ConstantId(id) => *id).flatten();
                if variable.id.is_some_and(|id| id > u16::MAX.into()) {
                    self.unsupported("a constant's id above 65535");
                }
                if !matches!(self.kind(global.ty), Type::Scalar(_)) {
                    self.unsupported("a specialisation constant that is no scalar");
                }
                self.dialect.model.overrides.push(variable);
            }
            Space::Private => self.dialect.model.variables.push(VariableModel { space: "private", ..variable }),
            Space::Constant => self.dialect.model.variables.push(variable),
            space => _ = self.unsupported(&format!("a variable in the space `{}`", space.name())),
        }
    }

    /// Its address space and its type.
    fn resource(&mut self, global: &Global) -> (&'static str, String) {
        let ty = match self.kind(global.ty) {
            Type::Resource(Resource::Buffer(buffer)) => return self.buffer_variable(buffer),
            Type::Resource(Resource::Texture(texture)) => self.name_of_texture(texture, global),
            Type::Resource(Resource::Sampler { compares: false }) => "sampler".to_owned(),
            Type::Resource(Resource::Sampler { compares: true }) => "sampler_comparison".to_owned(),
            Type::Array(..) => self.unsupported("an array of resources").text,
            _ => self.unsupported("ray tracing").text,
        };
        ("", ty)
    }

    fn buffer_variable(&mut self, buffer: BufferType) -> (&'static str, String) {
        let element = self.name_of_type(buffer.element);
        let space = match buffer.access {
            _ if buffer.is_constant() => "uniform",
            Access::Read => "storage, read",
            Access::RasterOrdered => return ("", self.unsupported("a raster-ordered resource").text),
            Access::ReadWrite | Access::Write => "storage, read_write",
        };
        (space, if buffer.holds_one() { element } else { format!("array<{element}>") })
    }
}
