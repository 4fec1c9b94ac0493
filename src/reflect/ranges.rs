//! A type's resources as flat lists, from which an engine builds descriptor set layouts or a root signature.
//!
//! Engines are written against Slang's lists, so these are the same, oddities included. Each is marked below.

use rustc_hash::FxHashSet;

use super::{Access, Binding, BlockKind, BufferKind, Category, TextureShape, TypeKind, TypeLayout};

/// What [`TypeLayout::ranges`] gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ranges {
    /// One for each resource, block, interface value or varying in the type, through its structs and arrays.
    pub bindings: Vec<BindingRange>,
    /// The slots that those take. A parameter block has sets of its own, which are not among these.
    pub sets: Vec<SetRanges>,
    /// For each field of a struct, where its part of `bindings` starts.
    pub field_starts: Vec<usize>,
    /// The structs of plain data that have given no range. Those that each hold the one before twice would otherwise
    /// take exponential time.
    plain: FxHashSet<usize>,
}

/// Things of one type that are bound side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BindingRange {
    /// What each is.
    pub kind: RangeKind,
    /// The product of the lengths of the arrays around it; `None` if one has no length.
    pub count: Option<u32>,
    /// The index of the field to take in each struct on the way to it.
    pub path: Vec<usize>,
    /// Whether it is the counter of the buffer at `path`.
    pub is_counter: bool,
    /// Whether it holds data that the host lays out in turn.
    pub is_object: bool,
    /// Where it starts in each category, counted from the whole type.
    pub start: Vec<Binding>,
    /// An index into [`Ranges::sets`], and its descriptors there.
    pub descriptors: Option<(usize, std::ops::Range<usize>)>,
}

/// The descriptors in one set or register space.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SetRanges {
    /// Counted from that of the whole type.
    pub space: u32,
    /// In the order of their declarations.
    pub descriptors: Vec<DescriptorRange>,
}

/// One binding, or one run of registers.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DescriptorRange {
    /// What the host supplies.
    pub kind: RangeKind,
    /// What `index` counts.
    pub category: Category,
    /// Counted from the whole type.
    pub index: u32,
    /// As in [`BindingRange::count`].
    pub count: Option<u32>,
}

/// What a range holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RangeKind {
    /// A sampler.
    Sampler,
    /// A texture, and whether it is writable.
    Texture(bool),
    /// A buffer of texels, and whether it is writable.
    TypedBuffer(bool),
    /// A structured or byte-address buffer, and whether it is writable.
    RawBuffer(bool),
    /// A texture with its own sampler.
    CombinedSampler,
    /// A subpass input.
    InputAttachment,
    /// A scene for rays.
    AccelerationStructure,
    /// A constant buffer or a shader record.
    ConstantBuffer,
    /// A `tbuffer`.
    TextureBuffer,
    /// A block of push constants.
    PushConstants,
    /// A block with a set of its own.
    ParameterBlock,
    /// A value of an interface.
    Interface,
    /// What a stage reads.
    VaryingInput,
    /// What a stage writes.
    VaryingOutput,
}

impl TypeLayout {
    /// Its resources as flat lists.
    pub fn ranges(&self) -> Ranges {
        let mut ranges = Ranges::default();
        ranges.add(self, &Way { path: Vec::new(), start: Vec::new(), count: Some(1) });
        ranges
    }
}

/// How a part is reached from the whole type.
#[derive(Clone)]
struct Way {
    path: Vec<usize>,
    start: Vec<Binding>,
    count: Option<u32>,
}

impl Way {
    fn start_of(&self, category: Category) -> (u32, u32) {
        self.start.iter().find(|it| it.category == category).map_or((0, 0), |it| (it.index, it.space))
    }

    /// To a variable with these bindings.
    fn entering(&self, bindings: &[Binding]) -> Way {
        let moved = |own: &Binding| {
            let (index, space) = self.start_of(own.category);
            Binding { index: index.saturating_add(own.index), space: space.saturating_add(own.space), ..*own }
        };
        Way { path: self.path.clone(), start: bindings.iter().map(moved).collect(), count: self.count }
    }

    fn times(&self, count: Option<u32>) -> Option<u32> {
        Some(self.count?.saturating_mul(count?))
    }
}

impl Ranges {
    fn add(&mut self, ty: &TypeLayout, way: &Way) {
        let is_plain = ty.sizes.iter().all(|size| size.category == Category::Bytes);
        match &ty.kind {
            TypeKind::Struct { is_interface: true, .. } => self.add_binding(RangeKind::Interface, way, true),
            TypeKind::Struct { id, .. } if is_plain && self.plain.contains(id) => {}
            TypeKind::Struct { id, fields, .. } => {
                let (is_whole, before) = (way.path.is_empty(), self.bindings.len());
                for (index, field) in fields.iter().enumerate() {
                    self.field_starts.extend(is_whole.then_some(self.bindings.len()));
                    let mut way = way.entering(&field.bindings);
                    way.path.push(index);
                    self.add(&field.ty, &way);
                }
                self.plain.extend((is_plain && self.bindings.len() == before).then_some(*id));
            }
            TypeKind::Array { element, count } => self.add(element, &Way { count: way.times(*count), ..way.clone() }),
            TypeKind::Block { kind, container, element } => {
                let has = |category| container.iter().any(|it| it.category == category);
                let is_texture = *kind == BlockKind::Texture;
                let kind = match kind {
                    BlockKind::Parameters if has(Category::Space) => RangeKind::ParameterBlock,
                    _ if has(Category::PushConstant) => RangeKind::PushConstants,
                    BlockKind::Texture if has(Category::Descriptor) => RangeKind::TextureBuffer,
                    _ => RangeKind::ConstantBuffer,
                };
                self.add_binding(kind, way, true);
                if kind != RangeKind::ParameterBlock {
                    let kind = if is_texture { RangeKind::TextureBuffer } else { kind };
                    self.add_block(kind, container, &element.ty, way, &way.entering(&element.bindings));
                }
            }
            _ => self.add_leaf(ty, way),
        }
    }

    fn add_block(&mut self, kind: RangeKind, container: &[Binding], element: &TypeLayout, way: &Way, inside: &Way) {
        // Slang lists a block's own buffer in the first space, wherever it is bound.
        for own in container.iter().filter(|it| it.category != Category::Bytes) {
            let index = way.start_of(own.category).0;
            self.add_descriptor(0, DescriptorRange { kind, category: own.category, index, count: way.count });
        }
        for set in element.ranges().sets {
            for inner in set.descriptors {
                let (index, space) = inside.start_of(inner.category);
                let moved = DescriptorRange { index: index + inner.index, count: way.times(inner.count), ..inner };
                self.add_descriptor(space + set.space, moved);
            }
        }
    }

    fn add_leaf(&mut self, ty: &TypeLayout, way: &Way) {
        let categories: Vec<_> = ty.sizes.iter().map(|it| it.category).filter(|&it| it != Category::Bytes).collect();
        let kind = match (resource_kind(&ty.kind), &categories[..]) {
            // Slang has no range for what also takes an attachment's index.
            (_, [] | [.., Category::InputAttachment]) => return,
            (Some(kind), _) => kind,
            (None, [Category::VaryingInput]) => return self.add_binding(RangeKind::VaryingInput, way, false),
            (None, [Category::VaryingOutput]) => return self.add_binding(RangeKind::VaryingOutput, way, false),
            (None, _) => return,
        };
        let is_structured = matches!(ty.kind, TypeKind::Buffer { element: Some(_), .. });
        self.add_resource(kind, &categories, way, is_structured);
        if let Some(counter) = ty.counter() {
            self.add_resource(kind, &categories, &way.entering(&counter.bindings), true);
            self.bindings.last_mut().into_iter().for_each(|range| range.is_counter = true);
        }
    }

    fn add_resource(&mut self, kind: RangeKind, categories: &[Category], way: &Way, is_object: bool) {
        self.add_binding(kind, way, is_object);
        for &category in categories {
            let (index, space) = way.start_of(category);
            let kind = if category == Category::Sampler { RangeKind::Sampler } else { kind };
            self.add_descriptor(space, DescriptorRange { kind, category, index, count: way.count });
        }
    }

    fn add_binding(&mut self, kind: RangeKind, way: &Way, is_object: bool) {
        let Way { path, start, count } = way.clone();
        self.bindings.push(BindingRange { kind, count, path, is_counter: false, is_object, start, descriptors: None });
    }

    /// The latest binding range counts those of its descriptors that share the set of its first.
    fn add_descriptor(&mut self, space: u32, descriptor: DescriptorRange) {
        let set = self.sets.iter().position(|set| set.space == space).unwrap_or_else(|| {
            self.sets.push(SetRanges { space, descriptors: Vec::new() });
            self.sets.len() - 1
        });
        let index = self.sets[set].descriptors.len();
        self.sets[set].descriptors.push(descriptor);
        if let Some(owner) = self.bindings.last_mut() {
            let (own_set, range) = owner.descriptors.get_or_insert((set, index..index));
            range.end += usize::from(*own_set == set);
        }
    }
}

fn resource_kind(kind: &TypeKind) -> Option<RangeKind> {
    Some(match *kind {
        TypeKind::Sampler { .. } => RangeKind::Sampler,
        TypeKind::AccelerationStructure => RangeKind::AccelerationStructure,
        TypeKind::Buffer { kind: BufferKind::Append | BufferKind::Consume, .. } => RangeKind::RawBuffer(true),
        TypeKind::Buffer { access, .. } => RangeKind::RawBuffer(access != Access::Read),
        TypeKind::Texture { is_combined: true, .. } => RangeKind::CombinedSampler,
        TypeKind::Texture { shape: TextureShape::Subpass, .. } => RangeKind::InputAttachment,
        TypeKind::Texture { shape: TextureShape::Buffer, access, .. } => RangeKind::TypedBuffer(access != Access::Read),
        TypeKind::Texture { access, .. } => RangeKind::Texture(access != Access::Read),
        _ => return None,
    })
}
