//! Lays the user's values out as a kernel takes them: bytes in its target's packing, and a list of resources.
//!
//! The walk meets resources in the order of layout's leaves, which say where Vulkan binds them. On the CPU each is
//! reached through a handle in the bytes that hold it.

use ash::vk;
use serde_json::Value;

use super::data::{self, Components};
use super::drawing::Drawing;
use super::texture::{Sampler, TexelFormat, Texture};
use super::{Kernel, Result, values};
use crate::ir::{
    Access, BufferKind, BufferType, Decoration, Field, Initializer, Packing, Resource, Scalar, TextureShape,
    TextureType, Type, TypeId,
};
use crate::layout::bytes::{Rules, element_count};
use crate::layout::{HandleFinder, Scope, Source};

const POINTER: usize = size_of::<u64>();

pub struct Argument {
    /// The path to it, as in `material.albedo`.
    pub name: String,
    pub content: Content,
    pub bytes: Vec<u8>,
    pub is_writable: bool,
    /// The shader uses it and cannot fill it, yet it was given no value.
    pub is_forgotten: bool,
    /// The index of its leaf among those of all scopes, and its place in an array of resources.
    pub leaf: usize,
    pub element: u32,
    /// Where its handle goes on the CPU. The global parameters, then the entry point's, have none.
    pub handle: Option<Place>,
}

impl Argument {
    /// What a kernel that takes its resources in memory is given for this one, once it lies at `address`.
    fn handle_words(&self, address: usize) -> Vec<usize> {
        match &self.content {
            Content::Buffer(elements) => vec![address, self.bytes.len() / elements.unit],
            Content::Counter => vec![address, 1],
            _ => vec![address],
        }
    }
}

/// Writes each argument's handle into the block that holds it, given the `addresses` at which the arguments will lie.
pub fn write_handles(arguments: &mut [Argument], addresses: &[usize]) {
    for (index, &address) in addresses.iter().enumerate() {
        if let Some(place) = arguments[index].handle {
            let words = arguments[index].handle_words(address);
            let bytes: Vec<_> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
            arguments[place.argument].bytes[place.offset..][..bytes.len()].copy_from_slice(&bytes);
        }
    }
}

/// Which arguments are the blocks of the global parameters and of the entry point's.
pub fn scope_blocks(arguments: &[Argument]) -> [usize; 2] {
    let mut scopes = (0..arguments.len()).filter(|&index| arguments[index].handle.is_none());
    [(); 2].map(|()| scopes.next().expect("both scopes have a block"))
}

pub enum Content {
    /// A constant buffer, or a scope's own parameters.
    Block,
    Buffer(Elements),
    /// Of the append or consume buffer before it.
    Counter,
    Texture(Texture),
    /// A combined sampler is a texture followed by one of these with the same leaf.
    Sampler(Sampler),
    /// A specialisation constant on Vulkan.
    Constant(u32),
}

pub struct Elements {
    pub ty: TypeId,
    pub rules: Rules,
    pub stride: usize,
    /// What the CPU's count is in units of.
    pub unit: usize,
    /// Of a typed buffer.
    pub format: Option<vk::Format>,
}

/// An offset in the bytes of an argument.
#[derive(Clone, Copy)]
pub struct Place {
    pub argument: usize,
    pub offset: usize,
}

/// A resource whose size is not given gets one element for each of `threads`.
pub fn lay_out(kernel: Kernel, values: &values::Values, threads: [u32; 3]) -> Result<Vec<Argument>> {
    Ok(Walker::run(kernel, values, threads)?.arguments)
}

/// The size of the largest resource that the user gave. It has rows if groups do, and is then a writable one, where
/// there is a choice.
pub fn stated_extent(kernel: Kernel, values: &values::Values) -> Result<Option<[u32; 3]>> {
    let is_flat = kernel.group_size[1] == 1;
    let merit = |&(is_writable, [x, y, z]): &(bool, [u32; 3])| (is_flat == (y == 1), is_writable && y > 1, x * y * z);
    Ok(Walker::run(kernel, values, [1; 3])?.stated.into_iter().max_by_key(merit).map(|(_, extent)| extent))
}

struct Walker<'a> {
    kernel: Kernel<'a>,
    threads: [u32; 3],
    arguments: Vec<Argument>,
    /// For each resource that was given a size, whether it is writable, and that size.
    stated: Vec<(bool, [u32; 3])>,
    next_leaf: usize,
    /// Whether the code refers to the parameter that is being walked.
    is_used: bool,
    handles: HandleFinder,
}

/// A part of a parameter.
#[derive(Clone, Copy)]
struct Part<'p> {
    name: &'p str,
    value: &'p Value,
    ty: TypeId,
    decorations: &'p [Decoration],
    rules: Rules,
    place: Place,
    element: u32,
}

impl Part<'_> {
    fn after(self, bytes: usize) -> Self {
        Part { place: Place { offset: self.place.offset + bytes, ..self.place }, ..self }
    }

    fn unsupported<T>(self, what: &str) -> Result<T> {
        Err(format!("`{}` is {what}, which `argotc run` cannot supply", self.name).into())
    }
}

impl<'a> Walker<'a> {
    fn run(kernel: Kernel<'a>, values: &values::Values, threads: [u32; 3]) -> Result<Self> {
        let (arguments, stated, handles) = Default::default();
        let mut walker = Walker { kernel, threads, arguments, stated, next_leaf: 0, is_used: false, handles };
        let fields = kernel.scopes().flat_map(|scope| &scope.parameters).map(|(_, variable)| &variable.field);
        let keys =
            fields.flat_map(|field| walker.keys_of(field)).chain(kernel.drawing.into_iter().flat_map(Drawing::keys));
        values::check_keys("", values.root(), &keys.collect::<Vec<_>>())?;
        for scope in kernel.scopes() {
            walker.scope(scope, values.root())?;
        }
        Ok(walker)
    }

    /// The fields of a `cbuffer` and of a base struct are named bare.
    fn is_transparent(field: &Field) -> bool {
        field.decorations.iter().any(|decoration| matches!(decoration, Decoration::BareFields | Decoration::Base))
    }

    fn keys_of(&self, field: &'a Field) -> Vec<&'a str> {
        let types = &self.kernel.defs.types;
        let inner =
            if let Type::Resource(Resource::Buffer(buffer)) = types[field.ty] { buffer.element } else { field.ty };
        match types.as_struct(inner).filter(|_| Self::is_transparent(field)) {
            Some(definition) => definition.fields.iter().flat_map(|field| self.keys_of(field)).collect(),
            None => vec![&field.name],
        }
    }

    fn scope(&mut self, scope: &Scope, value: &Value) -> Result<()> {
        let (offsets, footprint) = scope.rules.place_fields(self.kernel.defs, &scope.loose_fields());
        let place = Place { argument: self.arguments.len(), offset: 0 };
        let root = Part { name: "", value, ty: TypeId::VOID, decorations: &[], rules: scope.rules, place, element: 0 };
        self.add(root, Content::Block, values::zeros("the parameters", [footprint.size, 1, 1], 1)?).handle = None;

        let mut offsets = offsets.into_iter();
        for (source, variable) in &scope.parameters {
            let field = &variable.field;
            let mut part = root.after(if variable.is_loose() { offsets.next().unwrap_or(0) as usize } else { 0 });
            if let Some(id) = variable.constant_id() {
                let size = scope.rules.footprint(self.kernel.defs, field.ty).size as usize;
                part.place = Place { argument: self.arguments.len(), offset: 0 };
                self.add(root, Content::Constant(id), vec![0; size]);
                self.next_leaf -= 1;
            }
            self.write_default(*source, part);
            self.is_used = if let Source::Global(global) = *source { self.kernel.uses(global) } else { true };
            if variable.is_bare_block(&self.kernel.defs.types) && !variable.is_loose() {
                let part =
                    Part { name: &field.name, value: &value[&*field.name], decorations: &field.decorations, ..part };
                let buffer =
                    BufferType { kind: BufferKind::Constant, access: Access::Read, element: field.ty, packing: None };
                self.block(part, buffer)?;
            } else {
                self.field(part, field)?;
            }
        }
        Ok(())
    }

    /// A specialisation constant that is not set keeps its default.
    fn write_default(&mut self, source: Source, part: Part) {
        let defs = self.kernel.defs;
        if let Source::Global(global) = source
            && let Some(Initializer::Constant(constant)) = defs.globals[global].initializer
            && let Some(number) = defs.as_number(crate::ir::Value::Constant(constant))
        {
            data::store(number, &mut self.bytes_at(part.place)[..part.rules.scalar_size(number.scalar) as usize]);
        }
    }

    fn bytes_at(&mut self, place: Place) -> &mut [u8] {
        &mut self.arguments[place.argument].bytes[place.offset..]
    }

    fn add(&mut self, part: Part, content: Content, bytes: Vec<u8>) -> &mut Argument {
        let (name, leaf, element, handle) = (part.name.into(), self.next_leaf, part.element, Some(part.place));
        self.next_leaf += 1;
        self.arguments.push(Argument {
            name,
            content,
            bytes,
            is_writable: false,
            is_forgotten: false,
            leaf,
            element,
            handle,
        });
        self.arguments.last_mut().expect("it was just pushed")
    }

    fn add_resource(&mut self, part: Part, content: Content, bytes: Vec<u8>, access: Access) {
        let is_consumed = matches!(
            self.kernel.defs.types[part.ty],
            Type::Resource(Resource::Buffer(BufferType { kind: BufferKind::Consume, .. }))
        );
        let is_input = (access == Access::Read || is_consumed) && !bytes.is_empty();
        let is_forgotten = is_input && self.is_used && part.value.is_null();
        let argument = self.add(part, content, bytes);
        (argument.is_writable, argument.is_forgotten) = (access != Access::Read, is_forgotten);
    }

    /// `holder` is the struct or scope, moved on to the field's offset.
    fn field(&mut self, holder: Part, field: &Field) -> Result<()> {
        let part = Part { ty: field.ty, decorations: &field.decorations, ..holder };
        if Self::is_transparent(field) {
            return self.write(part);
        }
        let name =
            if holder.name.is_empty() { field.name.to_string() } else { format!("{}.{}", holder.name, field.name) };
        self.write(Part { name: &name, value: &holder.value[&*field.name], ..part })
    }

    fn write(&mut self, part: Part) -> Result<()> {
        let (defs, ty) = (self.kernel.defs, self.kernel.defs.types[part.ty]);
        if let Some(components) = Components::of(ty, part.rules) {
            return components.write(part.name, &data::flatten(part.value), self.bytes_at(part.place));
        }
        match ty {
            Type::Struct(id) => {
                let fields = &defs.types.structs[id].fields;
                if !part.decorations.iter().any(|found| matches!(found, Decoration::BareFields | Decoration::Base)) {
                    let keys: Vec<_> = fields.iter().flat_map(|field| self.keys_of(field)).collect();
                    values::check_keys(part.name, part.value, &keys)?;
                }
                let mut placed = fields.iter().zip(part.rules.field_offsets(defs, id));
                placed.try_for_each(|(field, offset)| self.field(part.after(offset as usize), field))
            }
            Type::Array(element, length) => match element_count(defs, length) {
                Some(count) => self.elements(Part { ty: element, ..part }, count as usize),
                None => part.unsupported("an array without a length"),
            },
            Type::Resource(Resource::Buffer(buffer)) => match buffer.kind {
                BufferKind::Constant | BufferKind::ParameterBlock | BufferKind::Texture => self.block(part, buffer),
                _ => self.buffer(part, buffer, None),
            },
            Type::Resource(Resource::Texture(texture)) => self.texture(part, texture),
            Type::Resource(Resource::Sampler { compares: false }) => self.sampler(part),
            Type::Resource(Resource::Sampler { .. }) => part.unsupported("a comparison sampler"),
            Type::Pointer(..) => part.unsupported("a pointer"),
            Type::Resource(Resource::AccelerationStructure) => part.unsupported("an acceleration structure"),
            Type::Resource(Resource::Dynamic { .. }) => part.unsupported("a `__DynamicResource`"),
            _ => part.unsupported("a resource of a special kind"),
        }
    }

    /// How many elements of type `part.ty` a list gives. Vectors and matrices may run on in one flat list.
    fn given_count(&self, part: Part) -> usize {
        match (Components::of(self.kernel.defs.types[part.ty], part.rules), part.value) {
            (Some(components), value) => data::flatten(value).len().div_ceil(components.count()),
            (None, Value::Array(items)) => items.len(),
            (None, value) => usize::from(!value.is_null()),
        }
    }

    fn elements(&mut self, part: Part, count: usize) -> Result<()> {
        let (defs, given) = (self.kernel.defs, self.given_count(part));
        let stride = part.rules.array_stride(defs, part.ty) as usize;
        if given > count {
            return Err(format!("`{}` has room for {count} elements, not {given}", part.name).into());
        }
        if let Some(components) = Components::of(defs.types[part.ty], part.rules) {
            let all = data::flatten(part.value);
            if !all.len().is_multiple_of(components.count()) {
                return Err(format!("`{}` takes {} values for each element", part.name, components.count()).into());
            }
            let mut each = all.chunks(components.count()).enumerate();
            return each.try_for_each(|(index, values)| {
                components.write(part.name, values, self.bytes_at(part.after(index * stride).place))
            });
        }
        let first_leaf = self.next_leaf;
        for index in 0..if self.handles.holds_handle(&defs.types, part.ty) { count } else { given } {
            self.next_leaf = first_leaf;
            let value = if part.value.is_array() || index > 0 { &part.value[index] } else { part.value };
            let element = part.element.wrapping_mul(count as u32).wrapping_add(index as u32);
            self.write(Part {
                name: &format!("{}[{index}]", part.name),
                value,
                element,
                ..part.after(index * stride)
            })?;
        }
        Ok(())
    }

    fn block(&mut self, part: Part, buffer: BufferType) -> Result<()> {
        if buffer.kind == BufferKind::Texture {
            return part.unsupported("a texture buffer");
        }
        let is_pushed = part.decorations.contains(&Decoration::PushConstant);
        let rules = if is_pushed { Rules::push_constants } else { Rules::buffer }(self.kernel.target, &buffer);
        let size = rules.footprint(self.kernel.defs, buffer.element).size;
        let place = Place { argument: self.arguments.len(), offset: 0 };
        self.add_resource(part, Content::Block, values::zeros(part.name, [size, 1, 1], 1)?, Access::Read);
        self.write(Part { ty: buffer.element, rules, place, ..part })
    }

    /// The value is a list of elements, `"@FILE"` of raw bytes, or an object with a `size`.
    fn buffer(&mut self, part: Part, buffer: BufferType, format: Option<vk::Format>) -> Result<()> {
        let rules = Rules::buffer(self.kernel.target, &buffer);
        let stride = (rules.array_stride(self.kernel.defs, buffer.element) as usize).max(1);
        let place = Place { argument: self.arguments.len(), offset: 0 };
        let contents = Part { ty: buffer.element, rules, place, ..part };
        let is_listed = !part.value.is_object() && values::file_of(part.value).is_none();
        let bytes = match values::file_of(part.value) {
            Some(path) => values::check_raw(part.name, path).and_then(|()| values::read(path))?,
            None if is_listed && !part.value.is_null() => {
                values::zeros(part.name, [self.given_count(contents) as u32, 1, 1], stride)?
            }
            None => {
                values::check_keys(part.name, part.value, &["size"])?;
                values::zeros(
                    part.name,
                    values::extent(part.name, &part.value["size"])?.unwrap_or(self.threads),
                    stride,
                )?
            }
        };
        let (count, is_writable) = (bytes.len() / stride, buffer.access != Access::Read);
        if count == 0 || count * stride != bytes.len() {
            return Err(format!("`{}` needs one or more whole elements of {stride} bytes", part.name).into());
        }
        if !part.value.is_null() {
            self.stated.push((is_writable, [count as u32, 1, 1]));
        }
        let unit = if buffer.kind == BufferKind::ByteAddress { 1 } else { stride };
        let elements = Elements { ty: buffer.element, rules, stride, unit, format };
        self.add_resource(part, Content::Buffer(elements), bytes, buffer.access);
        if matches!(buffer.kind, BufferKind::Append | BufferKind::Consume) {
            let filled = if buffer.kind == BufferKind::Consume { count as u32 } else { 0 };
            self.add(self.second_handle(part, 2), Content::Counter, filled.to_le_bytes().into()).is_writable = true;
        }
        if is_listed { self.elements(contents, count) } else { Ok(()) }
    }

    fn second_handle<'p>(&self, part: Part<'p>, pointers_before: usize) -> Part<'p> {
        if self.kernel.target.language.has_resources_in_memory() { part.after(pointers_before * POINTER) } else { part }
    }

    fn texture(&mut self, part: Part, ty: TextureType) -> Result<()> {
        let types = &self.kernel.defs.types;
        if ty.is_multisampled || ty.is_shadow || ty.shape == TextureShape::Subpass {
            return part.unsupported("an attachment");
        }
        let format = TexelFormat::of(part.name, types, ty.texel, part.decorations)?;
        if ty.shape == TextureShape::Buffer {
            // The CPU holds a typed buffer's elements as they are declared, so the two agree only in that format.
            if types.scalar_of(ty.texel).map(Scalar::bits) != Some(32)
                || format.vulkan() != TexelFormat::of(part.name, types, ty.texel, &[])?.vulkan()
            {
                return part.unsupported("a typed buffer of other than 32-bit channels");
            }
            let (kind, packing) = (BufferKind::Structured, Some(Packing::Std430));
            return self.buffer(
                part,
                BufferType { kind, access: ty.access, element: ty.texel, packing },
                Some(format.vulkan()),
            );
        }
        if values::file_of(part.value).is_none() {
            let keys = ["file", "size", "texels", "sampler"];
            values::check_keys(part.name, part.value, &keys[..3 + usize::from(ty.is_combined)])?;
        }
        let (texture, texels) = Texture::new(part.name, ty, format, part.value, self.threads)?;
        let is_writable = ty.access != Access::Read;
        if !part.value.is_null() {
            self.stated.push((is_writable, texture.size()));
        }
        self.add_resource(part, Content::Texture(texture), texels, ty.access);
        if ty.is_combined {
            self.next_leaf -= 1;
            let name = format!("{}.sampler", part.name);
            self.sampler(Part { name: &name, value: &part.value["sampler"], ..self.second_handle(part, 1) })?;
        }
        Ok(())
    }

    fn sampler(&mut self, part: Part) -> Result<()> {
        self.add(part, Content::Sampler(Sampler::new(part.name, part.value)?), Vec::new());
        Ok(())
    }
}
