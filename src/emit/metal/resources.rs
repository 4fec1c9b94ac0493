//! Resources as parameters, and their places in the argument tables.

use super::Printer;
use super::entry::Passed;
use crate::ir::{Access, Decoration, Global, Length, Resource, Stage, TextureShape, Type, find_decoration};

/// The name and the size of the table for a register class.
fn table(class: char) -> (&'static str, u32) {
    match class {
        'b' => ("buffer", 31),
        's' => ("sampler", 16),
        _ => ("texture", 128),
    }
}

impl Printer<'_> {
    /// As any function but an entry point takes it.
    pub(super) fn resource_parameter(&mut self, global: &Global, name: &str) -> String {
        match self.kind(global.ty) {
            Type::Resource(Resource::Buffer(buffer)) if buffer.holds_one() => {
                format!("{}& {name}", self.buffer_contents(buffer))
            }
            Type::Array(..) => format!("const thread {}& {name}", self.bound_type(global)),
            _ => format!("{} {name}", self.bound_type(global)),
        }
    }

    fn bound_type(&mut self, global: &Global) -> String {
        let element = self.bound_element(global);
        match self.kind(global.ty) {
            Type::Array(_, Length::Fixed(count)) => format!("array<{element}, {count}>"),
            Type::Array(..) => {
                self.error(
                    "in Metal an array of resources needs a fixed length, unless it ends a `ParameterBlock`".into(),
                );
                element
            }
            _ => element,
        }
    }

    fn bound_element(&mut self, global: &Global) -> String {
        let is_coherent = global.decorations.contains(&Decoration::Coherent);
        match self.module.defs.types.innermost(global.ty) {
            Type::Resource(Resource::Texture(texture)) => self.name_of_texture(texture, is_coherent),
            Type::Resource(Resource::Buffer(buffer)) if is_coherent && buffer.access != Access::Read => {
                format!("coherent(device) {}*", self.buffer_contents(buffer))
            }
            Type::Resource(resource) => self.name_of_resource(resource),
            _ => self.unsupported("this resource").text,
        }
    }

    /// As an entry point of `stage` takes it.
    pub(super) fn bind_resource(&mut self, global: &Global, name: &str, stage: Stage) -> Passed {
        let Type::Resource(resource) = self.module.defs.types.innermost(global.ty) else { return Passed::default() };
        let count = self.module.defs.types.part_count(global.ty);
        if matches!(resource, Resource::Texture(texture) if texture.shape == TextureShape::Subpass) {
            let index = find_decoration!(global.decorations, Decoration::InputAttachment(index) => *index).unwrap_or(0);
            return self.bind_each(global, name, count, |element| format!("[[color({})]]", index + element));
        }
        let Some((class, index)) =
            find_decoration!(global.decorations, Decoration::Register { class, index, .. } => (*class, *index))
        else {
            self.unsupported("a resource without an index");
            return Passed::default();
        };
        let (table, size) = table(class);
        if index.saturating_add(count.unwrap_or(1)) > size {
            self.error(format!("`{}` does not fit into Metal's {size} {table} indices", global.name));
            return Passed::default();
        }
        let access = match resource {
            Resource::Buffer(buffer) => buffer.access,
            Resource::Texture(texture) => texture.access,
            _ => Access::Read,
        };
        let order =
            if access == Access::RasterOrdered && stage == Stage::Fragment { ", raster_order_group(0)" } else { "" };
        let attribute = |element| format!("[[{table}({}){order}]]", index + element);
        if table != "buffer" && count.is_some() {
            return Passed::parameter(format!("{} {name} {}", self.bound_type(global), attribute(0)));
        }
        self.bind_each(global, name, count, attribute)
    }

    /// Only textures and samplers can be bound as an array; others are gathered into one.
    fn bind_each(
        &mut self,
        global: &Global,
        name: &str,
        count: Option<u32>,
        attribute: impl Fn(u32) -> String,
    ) -> Passed {
        let Some(count) = count else {
            return Passed::parameter(format!("{} {}", self.resource_parameter(global, name), attribute(0)));
        };
        let element = self.bound_element(global);
        let names: Vec<_> = (0..count).map(|index| self.names.global(&format!("{name}_{index}")).to_string()).collect();
        let parameters = names.iter().zip(0..).map(|(name, index)| format!("{element} {name} {}", attribute(index)));
        let local = format!("const {} {name} = {{{}}}", self.bound_type(global), names.join(", "));
        Passed { parameters: parameters.collect(), local: Some(local) }
    }
}
