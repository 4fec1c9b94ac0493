//! Uniform parameters: their bytes and their slots.

use std::sync::Arc;

use super::build::Reflector;
use super::{
    Access, Attribute, AttributeValue, Binding, BlockKind, BufferKind, Category, MatrixOrder, ScalarType, Size,
    TextureShape, TypeKind, TypeLayout, VariableLayout,
};
use crate::ir::{
    self, BufferType, ConstantId, ConstantKind, Decoration, Field, Id, Resource, StructId, Type, TypeId,
    find_decoration, image_format,
};
use crate::layout::bytes::{self, Rules};
use crate::layout::{self, Group, Kind, Offsets, Scope, Shape, Slot, Source, UNBOUNDED, Usage, Variable};
use crate::source::Span;

/// A type where it stands.
#[derive(Clone, Copy)]
pub struct Placed<'l> {
    ty: TypeId,
    slots: &'l layout::TypeLayout,
    /// `None` for what lies in no buffer.
    rules: Option<Rules>,
    /// The product of the enclosing arrays' lengths, which the usage of `slots` includes on Direct3D.
    copies: u32,
}

const DATA: &layout::TypeLayout = &layout::TypeLayout { usage: Usage::NOTHING, shape: Shape::Data };

impl<'l> Placed<'l> {
    pub fn new(ty: TypeId, slots: &'l layout::TypeLayout, rules: Rules) -> Self {
        Placed { ty, slots, rules: Some(rules), copies: 1 }
    }

    /// A type that takes no slot.
    pub fn data(ty: TypeId, rules: Option<Rules>) -> Self {
        Placed { ty, slots: DATA, rules, copies: 1 }
    }

    /// Of one element of the enclosing arrays.
    fn usage(self) -> impl Iterator<Item = (Kind, u32)> {
        self.slots.usage.kinds().map(move |(kind, count)| match count {
            UNBOUNDED if self.copies != UNBOUNDED => (kind, count),
            _ if kind.is_in_space() => (kind, (count / self.copies).max(1)),
            _ => (kind, count),
        })
    }
}

pub fn slot(kind: Kind, Slot { index, space }: Slot, count: u32) -> Binding {
    let category = match kind {
        Kind::ConstantBuffer => Category::ConstantBuffer,
        Kind::ShaderResource => Category::ShaderResource,
        Kind::UnorderedAccess => Category::UnorderedAccess,
        Kind::Sampler => Category::Sampler,
        Kind::Descriptor => Category::Descriptor,
        Kind::PushConstant => Category::PushConstant,
        Kind::ShaderRecord => Category::ShaderRecord,
        Kind::Specialization => Category::Specialization,
        Kind::InputAttachment => Category::InputAttachment,
        Kind::Space => Category::Space,
    };
    Binding { category, index, space, count: (count != UNBOUNDED).then_some(count) }
}

/// How many values a kind of buffer holds.
pub(super) enum Holding {
    One(BlockKind),
    Many(BufferKind),
}

impl Holding {
    pub fn of(kind: ir::BufferKind) -> Self {
        match kind {
            ir::BufferKind::Structured => Holding::Many(BufferKind::Structured),
            ir::BufferKind::Append => Holding::Many(BufferKind::Append),
            ir::BufferKind::Consume => Holding::Many(BufferKind::Consume),
            ir::BufferKind::ByteAddress => Holding::Many(BufferKind::ByteAddress),
            ir::BufferKind::Constant => Holding::One(BlockKind::Constant),
            ir::BufferKind::Texture => Holding::One(BlockKind::Texture),
            ir::BufferKind::ParameterBlock => Holding::One(BlockKind::Parameters),
        }
    }
}

impl VariableLayout {
    pub(super) fn unnamed(ty: Arc<TypeLayout>, bindings: Vec<Binding>) -> Self {
        let (name, stage, semantic, image_format) = (None, None, None, None);
        VariableLayout { name, ty, bindings, stage, semantic, image_format, attributes: Vec::new(), span: Span::NONE }
    }
}

impl Reflector<'_> {
    pub(super) fn scope(&mut self, scope: &Scope) -> Vec<(Source, VariableLayout)> {
        let mut offsets = scope.rules.place_fields(&self.module.defs, &scope.loose_fields()).0.into_iter();
        let describe = |(source, variable): &(Source, Variable)| {
            let Variable { field, layout: slots, offsets: first } = variable;
            let rules = variable.constant_id().is_none().then_some(scope.rules);
            let offset = if variable.is_loose() { offsets.next() } else { None };
            (*source, self.variable(field, Placed { ty: field.ty, slots, rules, copies: 1 }, offset, *first))
        };
        scope.parameters.iter().map(describe).collect()
    }

    /// `offset` is in bytes, where it has any.
    fn variable(&mut self, field: &Field, placed: Placed, offset: Option<u32>, first: Offsets) -> VariableLayout {
        let types = &self.module.defs.types;
        let mut ty = match &placed.slots.shape {
            Shape::Group(group) if layout::is_bare_block(types, field) => {
                let kind = self.block(BlockKind::Constant, placed, field.ty, group);
                self.measured(kind, Placed { rules: None, ..placed })
            }
            _ => self.type_layout(placed),
        };
        if field.decorations.contains(&Decoration::BareFields)
            && let TypeKind::Block { element, .. } = &mut Arc::make_mut(&mut ty).kind
            && let TypeKind::Struct { name, .. } = &mut Arc::make_mut(&mut element.ty).kind
        {
            *name = None;
        }
        let declared = find_decoration!(field.decorations, Decoration::ImageFormat(name) => name);
        // Like slangc's reflection, this takes no account of `unorm` and `snorm`.
        let image_format = match (declared, types[field.ty]) {
            (Some(name), _) => Some(image_format::named(name).unwrap_or(name).to_owned()),
            (None, Type::Resource(Resource::Texture(texture))) => image_format::inferred(types, texture.texel, &[]),
            (None, _) => None,
        };
        VariableLayout {
            name: Some(if field.decorations.contains(&Decoration::Base) { "$base" } else { &field.name }.into()),
            image_format,
            attributes: self.attributes(&field.decorations),
            span: field.span,
            ..VariableLayout::unnamed(ty, self.bindings(placed, offset, first))
        }
    }

    fn bindings(&self, placed: Placed, offset: Option<u32>, first: Offsets) -> Vec<Binding> {
        let bytes = placed.rules.zip(offset).and_then(|(rules, index)| {
            let size = rules.footprint(&self.module.defs, placed.ty).size;
            (size > 0).then_some(Binding { category: Category::Bytes, index, space: 0, count: Some(size) })
        });
        placed.usage().map(|(kind, count)| slot(kind, first[kind], count)).chain(bytes).collect()
    }

    pub(super) fn attributes(&self, decorations: &[Decoration]) -> Vec<Attribute> {
        let argument = |&constant: &ConstantId| match &self.module.defs.constants[constant].kind {
            ConstantKind::Number(number) if number.scalar.is_float() => Some(AttributeValue::Float(number.to_float())),
            ConstantKind::Number(number) => Some(AttributeValue::Integer(number.to_int() as i64)),
            ConstantKind::String(text) => Some(AttributeValue::Text(text.to_string())),
            _ => None,
        };
        let attribute = |decoration: &Decoration| match decoration {
            Decoration::UserAttribute { name, args } => {
                Some(Attribute { name: name.to_string(), arguments: args.iter().filter_map(argument).collect() })
            }
            _ => None,
        };
        decorations.iter().filter_map(attribute).collect()
    }

    pub(super) fn type_layout(&mut self, placed: Placed) -> Arc<TypeLayout> {
        let is_plain = matches!(placed.slots.shape, Shape::Data) && placed.slots.usage == Usage::NOTHING;
        if let Some(known) = self.plain.get(&(placed.ty, placed.rules)).filter(|_| is_plain) {
            return known.clone();
        }
        let kind = self.kind(placed);
        let layout = self.measured(kind, placed);
        self.plain.extend(is_plain.then(|| ((placed.ty, placed.rules), layout.clone())));
        layout
    }

    fn measured(&self, kind: TypeKind, placed: Placed) -> Arc<TypeLayout> {
        let (defs, taken) = (&self.module.defs, self.bindings(placed, Some(0), Offsets::default()));
        Arc::new(TypeLayout {
            kind,
            sizes: taken.into_iter().map(|Binding { category, count, .. }| Size { category, count }).collect(),
            alignment: placed.rules.map_or(1, |rules| rules.footprint(defs, placed.ty).alignment),
            stride: placed.rules.map_or(0, |rules| rules.array_stride(defs, placed.ty)),
        })
    }

    pub(super) fn kind(&mut self, placed: Placed) -> TypeKind {
        let (defs, rules) = (&self.module.defs, placed.rules);
        let size_of = |scalar| rules.map_or(0, |rules| rules.scalar_size(scalar));
        match defs.types[placed.ty] {
            Type::Void | Type::String => TypeKind::Void,
            Type::Scalar(scalar) => TypeKind::Scalar(ScalarType::of(scalar)),
            Type::Vector(scalar, count) => TypeKind::Vector {
                scalar: ScalarType::of(scalar),
                count: count.into(),
                component_size: size_of(scalar),
            },
            Type::Matrix { scalar, rows, columns, order } => TypeKind::Matrix {
                scalar: ScalarType::of(scalar),
                rows: rows.into(),
                columns: columns.into(),
                order: MatrixOrder::of(order),
                component_size: size_of(scalar),
                vector_stride: rules.map_or(0, |rules| rules.matrix_stride(scalar, rows, columns, order)),
            },
            Type::Array(ty, length) => {
                let slots = if let Shape::Array(element) = &placed.slots.shape { element } else { DATA };
                let count = bytes::element_count(defs, length);
                let copies = placed.copies.saturating_mul(count.unwrap_or(UNBOUNDED).max(1));
                let copies = if bytes::has_descriptor_sets(self.target) { 1 } else { copies };
                TypeKind::Array { element: self.type_layout(Placed { ty, slots, copies, rules }), count }
            }
            Type::Struct(id) => {
                let fields = self.fields(placed, &defs.types.structs[id].fields);
                self.struct_kind(id, fields)
            }
            Type::Pointer(_, pointee) => TypeKind::Pointer { pointee: self.pointees.insert_full(pointee).0 },
            Type::Resource(Resource::Buffer(buffer)) => self.buffer(placed, buffer),
            Type::Resource(Resource::Texture(texture)) => TypeKind::Texture {
                shape: TextureShape::of(texture.shape),
                access: Access::of(texture.access),
                texel: self.type_layout(Placed::data(texture.texel, None)),
                is_array: texture.is_array,
                is_multisampled: texture.is_multisampled,
                is_combined: texture.is_combined,
                is_shadow: texture.is_shadow,
            },
            Type::Resource(Resource::Sampler { compares }) => TypeKind::Sampler { compares },
            Type::Resource(Resource::Dynamic { .. }) => TypeKind::DynamicResource,
            Type::Resource(Resource::Feedback { is_array, has_regions }) => {
                TypeKind::Feedback { is_array, has_regions }
            }
            Type::Resource(Resource::AccelerationStructure) => TypeKind::AccelerationStructure,
            Type::Resource(Resource::RayQuery { .. } | Resource::Stream { .. }) => TypeKind::Opaque,
        }
    }

    pub(super) fn struct_kind(&self, id: StructId, fields: Vec<VariableLayout>) -> TypeKind {
        let definition = &self.module.defs.types.structs[id];
        let attributes = self.attributes(&definition.decorations);
        // Packing gives an interface value this first field, which no source declares.
        let is_interface = definition.fields.first().is_some_and(|it| &*it.name == "reserved" && it.span.is_none());
        TypeKind::Struct { name: Some(definition.name.to_string()), id: id.index(), fields, attributes, is_interface }
    }

    fn fields(&mut self, placed: Placed, fields: &[Field]) -> Vec<VariableLayout> {
        let offsets = placed.rules.map(|rules| rules.place_fields(&self.module.defs, fields).0).unwrap_or_default();
        let describe = |(index, field): (usize, &Field)| {
            let (slots, first) = match &placed.slots.shape {
                Shape::Struct(variables) => (&variables[index].layout, variables[index].offsets),
                _ => (DATA, Offsets::default()),
            };
            self.variable(field, Placed { ty: field.ty, slots, ..placed }, offsets.get(index).copied(), first)
        };
        fields.iter().enumerate().map(describe).collect()
    }

    fn buffer(&mut self, placed: Placed, buffer: BufferType) -> TypeKind {
        let rules = Rules::buffer(self.target, &buffer);
        let mut unbounded = |kind| {
            let element = Some(Placed::data(buffer.element, Some(rules))).filter(|_| kind != BufferKind::ByteAddress);
            TypeKind::Buffer {
                kind,
                access: Access::of(buffer.access),
                element: element.map(|it| self.type_layout(it)),
            }
        };
        let kind = match Holding::of(buffer.kind) {
            Holding::Many(kind) => return unbounded(kind),
            Holding::One(kind) => kind,
        };
        if let Shape::Group(group) = &placed.slots.shape {
            return self.block(kind, placed, buffer.element, group);
        }
        // On the CPU a block is a pointer in the bytes of what holds it.
        let element = self.contents(Placed::data(buffer.element, Some(rules)), Offsets::default());
        TypeKind::Block { kind, container: self.bindings(placed, Some(0), Offsets::default()), element }
    }

    fn block(&mut self, kind: BlockKind, placed: Placed, ty: TypeId, group: &Group) -> TypeKind {
        let own = group.buffer.into_iter().chain(group.owns_space.then_some(Kind::Space));
        let element = Placed { ty, slots: &group.element, rules: Some(group.rules), ..placed };
        TypeKind::Block {
            kind,
            container: own.map(|kind| slot(kind, Slot::default(), 1)).collect(),
            element: self.contents(element, group.element_offsets),
        }
    }

    fn contents(&mut self, element: Placed, first: Offsets) -> Box<VariableLayout> {
        Box::new(VariableLayout::unnamed(self.type_layout(element), self.bindings(element, Some(0), first)))
    }
}
