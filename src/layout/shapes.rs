//! Which slots a parameter's type takes, and where its parts lie among them.

use rustc_hash::FxHashMap;

use super::bytes::{self, Rules};
use super::slots::{Kind, Offsets, UNBOUNDED, Usage};
use crate::ir::{
    Access, BufferKind, BufferType, Decoration, Definitions, Field, Length, Packing, Resource, StructId, TextureShape,
    Type, TypeId, Types,
};
use crate::source::{Diagnostic, Span};
use crate::target::{BindingModel, Target};

/// Structs that each hold the one before twice would otherwise ask for more resources than there is memory.
const MAX_PARTS: u32 = 1 << 18;

/// A parameter, or a field of one.
#[derive(Clone, Debug)]
pub struct Variable {
    pub field: Field,
    pub layout: TypeLayout,
    pub offsets: Offsets,
}

/// In an array on Direct3D each resource of the element is itself an array, and `usage` counts all of it.
#[derive(Clone, Debug, Default)]
pub struct TypeLayout {
    pub usage: Usage,
    pub shape: Shape,
}

#[derive(Clone, Debug, Default)]
pub enum Shape {
    /// Bytes only.
    #[default]
    Data,
    /// The kind of each thing that it is bound as: two for a buffer with a counter or a split combined sampler.
    Resource(Resource, Vec<Kind>),
    Struct(Vec<Variable>),
    Array(Box<TypeLayout>),
    Group(Box<Group>),
}

/// A constant buffer, texture buffer or parameter block: a buffer for the bytes, and the resources beside it.
#[derive(Clone, Debug)]
pub struct Group {
    /// `None` where there are no bytes.
    pub buffer: Option<Kind>,
    pub rules: Rules,
    pub owns_space: bool,
    pub element: TypeLayout,
    pub element_offsets: Offsets,
}

/// Whether a host binds it, as opposed to a ray query or a stream.
pub fn is_handle(ty: &Type) -> bool {
    matches!(ty, Type::Resource(resource) if !matches!(resource, Resource::RayQuery { .. } | Resource::Stream { .. }))
}

/// Finds the types that hold a handle, looking into each struct once.
#[derive(Default)]
pub struct HandleFinder(FxHashMap<StructId, bool>);

impl HandleFinder {
    pub fn holds_handle(&mut self, types: &Types, ty: TypeId) -> bool {
        match types[ty] {
            Type::Array(element, _) => self.holds_handle(types, element),
            Type::Struct(id) => {
                if let Some(&known) = self.0.get(&id) {
                    return known;
                }
                let holds = types.structs[id].fields.iter().any(|field| self.holds_handle(types, field.ty));
                self.0.insert(id, holds);
                holds
            }
            ref other => is_handle(other),
        }
    }
}

/// What a type's layout takes from where it stands.
#[derive(Clone, Copy)]
struct Setting<'f> {
    declaration: &'f Field,
    /// The product of the enclosing arrays' lengths on Direct3D; on Vulkan an array is one binding.
    copies: u32,
    /// Whether `-fvk-*-shift` applies.
    is_shifted: bool,
    /// Whether the binding after the one that it names is needed for another parameter.
    is_crowded: bool,
    /// Whether it lies in an argument buffer, and so takes no slots.
    is_argument: bool,
}

pub struct Shaper<'m> {
    defs: &'m Definitions,
    target: &'m Target,
    handles: HandleFinder,
    parts: u32,
}

impl<'m> Shaper<'m> {
    pub fn new(defs: &'m Definitions, target: &'m Target) -> Self {
        Shaper { defs, target, handles: HandleFinder::default(), parts: 0 }
    }

    /// `is_crowded` if the binding after the one that it names is needed for another.
    pub fn parameter(&mut self, declaration: &Field, is_crowded: bool) -> Result<TypeLayout, Diagnostic> {
        if self.target.language.has_resources_in_memory() {
            return Ok(TypeLayout::default());
        }
        let has = |wanted: fn(&Decoration) -> bool| declaration.decorations.iter().any(wanted);
        let is_shifted = !has(|decoration| matches!(decoration, Decoration::DeclaredBinding { .. }));
        let setting = Setting { declaration, copies: 1, is_shifted, is_crowded, is_argument: false };
        if bytes::is_vulkan(self.target) && has(|decoration| matches!(decoration, Decoration::ConstantId(_))) {
            return Ok(TypeLayout { usage: Usage::of(Kind::Specialization, 1), shape: Shape::Data });
        }
        if is_bare_block(&self.defs.types, declaration) {
            return self.group(constant_buffer(declaration.ty), setting);
        }
        self.refuse_unbounded_data(declaration, declaration.ty, "a constant buffer")?;
        self.layout(declaration.ty, setting)
    }

    /// What the target calls a register class.
    pub fn kind(&self, class: Kind, is_shifted: bool) -> Kind {
        let has_shift = self.target.binding_shifts.iter().any(|shift| Some(shift.register_class) == class.class());
        if !bytes::has_descriptor_sets(self.target) || is_shifted && has_shift { class } else { Kind::Descriptor }
    }

    /// Metal has one class for all buffers, and one for all textures.
    fn resource_kind(&self, resource: Resource, setting: Setting) -> Kind {
        match (self.target.language.binding_model(), resource) {
            (BindingModel::Metal, Resource::Buffer(_) | Resource::AccelerationStructure) => Kind::ConstantBuffer,
            (BindingModel::Metal, Resource::Texture(_)) => Kind::ShaderResource,
            _ => self.kind(register_class(resource), setting.is_shifted),
        }
    }

    fn layout(&mut self, ty: TypeId, setting: Setting) -> Result<TypeLayout, Diagnostic> {
        if !self.handles.holds_handle(&self.defs.types, ty) {
            return Ok(TypeLayout::default());
        }
        self.parts += 1;
        if self.parts > MAX_PARTS {
            let message = format!("the shader's parameters hold too many resources: the limit is {MAX_PARTS} parts");
            return Err(Diagnostic::error(setting.declaration.span, message));
        }
        match self.defs.types[ty] {
            Type::Array(element, length) => {
                let copies = match bytes::element_count(self.defs, length) {
                    _ if bytes::has_descriptor_sets(self.target) => 1,
                    Some(count) if setting.copies != UNBOUNDED => setting.copies.saturating_mul(count.max(1)),
                    _ => UNBOUNDED,
                };
                let element = self.layout(element, Setting { copies, ..setting })?;
                // An array of subpass inputs is one binding, but each element is an attachment.
                let (mut usage, count) = (element.usage, bytes::element_count(self.defs, length).unwrap_or(1));
                usage[Kind::InputAttachment] = usage[Kind::InputAttachment].saturating_mul(count).min(UNBOUNDED - 1);
                Ok(TypeLayout { usage, shape: Shape::Array(Box::new(element)) })
            }
            Type::Struct(id) => {
                let mut usage = Usage::default();
                let mut fields = Vec::new();
                for field in &self.defs.types.structs[id].fields {
                    let layout = self.layout(field.ty, Setting { declaration: field, ..setting })?;
                    fields.push(Variable { field: field.clone(), offsets: usage.append(layout.usage), layout });
                }
                Ok(TypeLayout { usage, shape: Shape::Struct(fields) })
            }
            Type::Resource(Resource::Buffer(buffer)) if buffer.holds_one() => self.group(buffer, setting),
            Type::Resource(resource) => self.resource(resource, setting),
            _ => Ok(TypeLayout::default()),
        }
    }

    fn resource(&mut self, resource: Resource, setting: Setting) -> Result<TypeLayout, Diagnostic> {
        let is_vulkan = bytes::is_vulkan(self.target);
        let kind = self.resource_kind(resource, setting);
        let mut usage = Usage::default();
        let kinds = match resource {
            Resource::Buffer(buffer) => {
                if self.handles.holds_handle(&self.defs.types, buffer.element) {
                    let message = "a structured buffer holds bytes, so its element cannot hold a resource";
                    return Err(Diagnostic::error(setting.declaration.span, message));
                }
                self.refuse_unbounded_data(setting.declaration, buffer.element, "a structured buffer's element")?;
                let has_counter = is_vulkan && matches!(buffer.kind, BufferKind::Append | BufferKind::Consume);
                vec![kind; 1 + usize::from(has_counter)]
            }
            Resource::Texture(texture) if texture.is_combined && bytes::binds_as_vulkan(self.target) => {
                vec![Kind::Descriptor]
            }
            // Where the next binding is taken, the sampler is placed apart.
            Resource::Texture(texture) if texture.is_combined && setting.is_crowded => vec![kind, Kind::Sampler],
            Resource::Texture(texture) if texture.is_combined => {
                vec![kind, self.kind(Kind::Sampler, setting.is_shifted)]
            }
            Resource::Texture(texture) if texture.shape == TextureShape::Subpass => {
                usage[Kind::InputAttachment] = 1;
                vec![kind]
            }
            _ => vec![kind],
        };
        if !setting.is_argument {
            kinds.iter().for_each(|&kind| usage[kind] += setting.copies);
            // slangc leaves an index free after a counter.
            let has_spare = self.target.language.has_argument_buffers() && kinds == [Kind::ConstantBuffer; 2];
            usage[kind] += if has_spare { setting.copies } else { 0 };
        }
        Ok(TypeLayout { usage, shape: Shape::Resource(resource, kinds) })
    }

    /// An array of plain data needs a length, unless a pointer reaches it. `ty` is what `declaration` is or holds.
    fn refuse_unbounded_data(&mut self, declaration: &Field, ty: TypeId, holder: &str) -> Result<(), Diagnostic> {
        let types = &self.defs.types;
        if matches!(types[ty], Type::Array(_, Length::Unbounded)) && !self.handles.holds_handle(types, ty) {
            let message = format!("`{}` needs a length, since it is in {holder}", declaration.name);
            return Err(Diagnostic::error(declaration.span, message));
        }
        let last = types.as_struct(ty).and_then(|definition| definition.fields.last());
        last.map_or(Ok(()), |last| self.refuse_unbounded_data(last, last.ty, holder))
    }

    fn group(&mut self, buffer: BufferType, setting: Setting) -> Result<TypeLayout, Diagnostic> {
        let is_vulkan = bytes::binds_as_vulkan(self.target);
        let decorations = &setting.declaration.decorations;
        // Shader model 5.0, which slangc assumes without a profile, has no spaces.
        let has_spaces =
            self.target.language.binding_model() == BindingModel::Direct3d && self.target.shader_model_minor.is_some();
        let wants_space =
            buffer.kind == BufferKind::ParameterBlock && (has_spaces || bytes::has_descriptor_sets(self.target));
        let setting = Setting {
            is_shifted: setting.is_shifted && !wants_space,
            is_crowded: setting.is_crowded && !wants_space,
            ..setting
        };
        let (kind, rules) = if is_vulkan && decorations.contains(&Decoration::PushConstant) {
            (Kind::PushConstant, Rules::push_constants(self.target, &buffer))
        } else if is_vulkan && decorations.contains(&Decoration::ShaderRecord) {
            (Kind::ShaderRecord, Rules::buffer(self.target, &buffer))
        } else {
            (self.resource_kind(Resource::Buffer(buffer), setting), Rules::buffer(self.target, &buffer))
        };
        let has_bytes = takes_bytes(rules.footprint(self.defs, buffer.element).size, setting.declaration.span)?;
        // A block that can be written is GLSL's `buffer`, which may end in an array without a length.
        let is_storage = buffer.access != Access::Read;
        if !is_storage {
            self.refuse_unbounded_data(setting.declaration, buffer.element, "a constant buffer")?;
        }
        let has_bytes = has_bytes || is_storage;

        let inner = Field { decorations: Vec::new(), ..setting.declaration.clone() };
        let is_argument = setting.is_argument || rules.packing == Packing::MetalArguments;
        let element = self.layout(buffer.element, Setting { declaration: &inner, is_argument, ..setting })?;
        let has_bytes = has_bytes && !setting.is_argument;
        let owns_space = wants_space && (has_bytes || element.usage.kinds().any(|(kind, _)| kind.is_in_space()));
        let mut usage = Usage::of(kind, if has_bytes { setting.copies } else { 0 });
        usage[Kind::Space] = owns_space.into();
        let element_offsets = usage.append(element.usage);
        if owns_space {
            Kind::ALL.into_iter().filter(|kind| kind.is_in_space()).for_each(|kind| usage[kind] = 0);
        }
        let group = Group { buffer: has_bytes.then_some(kind), rules, owns_space, element, element_offsets };
        Ok(TypeLayout { usage, shape: Shape::Group(Box::new(group)) })
    }
}

pub fn takes_bytes(size: u32, span: Span) -> Result<bool, Diagnostic> {
    if size == u32::MAX { Err(Diagnostic::error(span, "this buffer is larger than 4 GiB")) } else { Ok(size > 0) }
}

pub fn constant_buffer(element: TypeId) -> BufferType {
    BufferType { kind: BufferKind::Constant, access: Access::Read, element, packing: None }
}

/// `[vk::push_constant] T name`, which stands for a constant buffer of `T`.
pub fn is_bare_block(types: &Types, declaration: &Field) -> bool {
    let is_block = |decoration: &Decoration| matches!(decoration, Decoration::PushConstant | Decoration::ShaderRecord);
    declaration.decorations.iter().any(is_block) && !matches!(types[declaration.ty], Type::Resource(_))
}

pub fn register_class(resource: Resource) -> Kind {
    let by_access = |access| if access == Access::Read { Kind::ShaderResource } else { Kind::UnorderedAccess };
    match resource {
        Resource::Buffer(BufferType { kind: BufferKind::Constant | BufferKind::ParameterBlock, .. }) => {
            Kind::ConstantBuffer
        }
        Resource::Buffer(buffer) => by_access(buffer.access),
        Resource::Texture(texture) => by_access(texture.access),
        Resource::Sampler { .. } => Kind::Sampler,
        Resource::Feedback { .. } => Kind::UnorderedAccess,
        // It takes no register on Direct3D, where code cannot use it.
        Resource::Dynamic { .. } => Kind::Descriptor,
        Resource::AccelerationStructure | Resource::RayQuery { .. } | Resource::Stream { .. } => Kind::ShaderResource,
    }
}
