//! Sizes, alignments and offsets in memory, as slangc has them. This one algorithm serves `sizeof`, buffers, interface
//! values and reflection: it sees a type only through [`Anatomy`], which checked types and IR types both offer.
//!
//! Sizes stop at `u32::MAX` instead of overflowing; assigning bindings reports a buffer that large.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{
    BufferKind, Decoration, Definitions, Field, Length, Packing, Resource, Scalar, StructId, TextureShape, Type,
    TypeId, find_decoration,
};
use crate::target::MatrixOrder;

/// Of a vector register, which std140 and Direct3D round much to.
pub const REGISTER_SIZE: u32 = 16;
const POINTER_SIZE: u32 = 8;

/// A family of types that can be laid out.
pub trait Anatomy {
    type Ty: Copy + Eq + Hash;

    /// `None` for a type that has no size.
    fn makeup(&mut self, ty: Self::Ty) -> Option<Makeup<Self::Ty>>;
}

/// What a type is made of, one level deep.
pub enum Makeup<Ty> {
    Nothing,
    /// A scalar is a vector of one.
    Vector(Scalar, u8),
    Matrix {
        scalar: Scalar,
        rows: u8,
        columns: u8,
        order: MatrixOrder,
    },
    /// Without a count it is unbounded.
    Array(Ty, Option<u32>),
    Struct(SmallVec<[(Ty, Position); 8]>),
    Pointer,
    Resource(Resource),
}

/// Where the source puts a field.
#[derive(Clone, Copy)]
pub enum Position {
    Next,
    /// By `[vk::offset]`, which moves the fields after it too.
    Declared(u32),
    /// By `packoffset`. Such fields are placed first, and the others follow the last of them.
    Packed(u32),
}

/// Everything but the type that decides where bytes lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    /// On the CPU a resource is a value in memory; on a GPU it takes no bytes.
    pub holds_resources: bool,
    /// HLSL has no pointers, and slangc gives them no bytes there.
    pub holds_pointers: bool,
    /// Whether a field's [`Position`] counts.
    pub heeds_positions: bool,
    /// Whether `[vk::offset]` is among those. slangc ignores it for WGSL and Metal.
    pub heeds_vulkan_offsets: bool,
    /// Whether a bool takes one byte under any packing, and not only under `C`.
    pub has_small_bools: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Footprint {
    /// Under `Scalar` and `Direct3dConstant` this may be no multiple of the alignment: the next field uses the rest.
    pub size: u32,
    pub alignment: u32,
}

impl Footprint {
    const NOTHING: Footprint = Footprint { size: 0, alignment: 1 };
}

impl Rules {
    /// Of `sizeof` without a layout.
    pub const NATURAL: Rules = Rules { has_small_bools: true, ..Rules::of(Packing::Scalar) };

    /// Of a value as words: for `bit_cast`, `reinterpret` and what an interface value holds.
    pub const WORDS: Rules = Rules { heeds_positions: false, ..Rules::of(Packing::Scalar) };

    /// As on Vulkan.
    pub const fn of(packing: Packing) -> Rules {
        Rules {
            packing,
            holds_resources: false,
            holds_pointers: true,
            heeds_positions: true,
            heeds_vulkan_offsets: true,
            has_small_bools: false,
        }
    }

    pub fn scalar_size(self, scalar: Scalar) -> u32 {
        let is_small = scalar == Scalar::Bool && (self.has_small_bools || self.is_c() || self.is_metal());
        if is_small { 1 } else { scalar.bits() / 8 }
    }

    /// An unbounded array counts as empty. `None` if a part has no size, or `ty` holds itself.
    pub fn measure<A: Anatomy>(self, types: A, ty: A::Ty) -> Option<Footprint> {
        Measurer::new(self, types).footprint(ty)
    }

    /// [`Rules::measure`] for an IR type, which always has a size.
    pub fn footprint(self, defs: &Definitions, ty: TypeId) -> Footprint {
        self.measure(defs, ty).unwrap_or(Footprint::NOTHING)
    }

    /// From one element to the next in an array of `element`.
    pub fn array_stride(self, defs: &Definitions, element: TypeId) -> u32 {
        self.as_element(self.footprint(defs, element)).size
    }

    /// From one row to the next in a row-major matrix, else from one column to the next.
    pub fn matrix_stride(self, scalar: Scalar, rows: u8, columns: u8, order: MatrixOrder) -> u32 {
        let (_, length) = order.vectors(rows, columns);
        self.as_element(self.vector(scalar, length)).size
    }

    /// From one row of a matrix to the next, and from one column to the next.
    pub fn cell_steps(self, scalar: Scalar, rows: u8, columns: u8, order: MatrixOrder) -> (u32, u32) {
        let (stride, size) = (self.matrix_stride(scalar, rows, columns, order), self.scalar_size(scalar));
        if order == MatrixOrder::RowMajor { (stride, size) } else { (size, stride) }
    }

    /// One for each field. `packoffset` and `[vk::offset]` can put them out of order.
    pub fn field_offsets(self, defs: &Definitions, id: StructId) -> Vec<u32> {
        self.place_fields(defs, &defs.types.structs[id].fields).0
    }

    /// The offsets and the footprint of a struct of `fields`.
    pub fn place_fields(self, defs: &Definitions, fields: &[Field]) -> (Vec<u32>, Footprint) {
        let placed = Measurer::new(self, defs).place(&positions(fields));
        placed.unwrap_or_else(|| (vec![0; fields.len()], Footprint::NOTHING))
    }

    pub fn vector(self, scalar: Scalar, count: u8) -> Footprint {
        let (width, count) = (self.scalar_size(scalar), u32::from(count));
        match (self.packing, scalar, count) {
            // slangc makes these of two pairs.
            (Packing::Cuda, Scalar::F16, 3 | 4) => return Footprint { size: 8, alignment: 4 },
            (Packing::Cuda, _, 2 | 4) => {
                return Footprint { size: width * count, alignment: REGISTER_SIZE.min(width * count) };
            }
            _ => {}
        }
        let alignment = width * if self.is_glsl() || self.is_metal() { count.next_power_of_two() } else { 1 };
        Footprint { size: if self.is_metal() { alignment } else { width * count }, alignment }
    }

    /// With the size padded to an array's stride.
    fn as_element(self, element: Footprint) -> Footprint {
        let alignment = self.aggregate_alignment(element.alignment);
        Footprint { size: align(element.size, alignment), alignment }
    }

    fn array(self, element: Footprint, count: u32) -> Footprint {
        if element.size == 0 {
            return Footprint::NOTHING;
        }
        let Footprint { size: stride, alignment } = self.as_element(element);
        let last = if self.pads_ends() { stride } else { element.size };
        let size = count.checked_sub(1).map_or(0, |others| stride.saturating_mul(others).saturating_add(last));
        Footprint { size, alignment }
    }

    fn aggregate_alignment(self, widest_part: u32) -> u32 {
        match self.packing {
            Packing::Std140 | Packing::Direct3dConstant => widest_part.max(REGISTER_SIZE),
            _ => widest_part,
        }
    }

    fn is_glsl(self) -> bool {
        matches!(self.packing, Packing::Std140 | Packing::Std430)
    }

    fn is_metal(self) -> bool {
        matches!(self.packing, Packing::Metal | Packing::MetalArguments)
    }

    fn pads_ends(self) -> bool {
        self.is_glsl() || self.is_metal() || self.is_c()
    }

    fn is_c(self) -> bool {
        matches!(self.packing, Packing::C | Packing::Cuda)
    }

    /// The first offset from `end` where `field` may lie.
    fn next_offset(self, end: u32, field: Footprint) -> u32 {
        let offset = align(end, field.alignment);
        let straddles =
            field.size > 0 && offset / REGISTER_SIZE != offset.saturating_add(field.size - 1) / REGISTER_SIZE;
        if self.packing == Packing::Direct3dConstant && straddles { align(offset, REGISTER_SIZE) } else { offset }
    }

    fn resource(self, resource: Resource) -> Footprint {
        match resource {
            _ if self.packing == Packing::MetalArguments => pointers(1 + u32::from(resource.is_pair())),
            _ if !self.holds_resources => Footprint::NOTHING,
            Resource::Buffer(buffer) => match buffer.kind {
                BufferKind::Constant | BufferKind::Texture | BufferKind::ParameterBlock => pointers(1),
                // The data and its count.
                BufferKind::Structured | BufferKind::ByteAddress => pointers(2),
                // A structured buffer of elements, then one for the counter.
                BufferKind::Append | BufferKind::Consume => pointers(4),
            },
            Resource::Texture(_) if self.packing == Packing::Cuda => pointers(1),
            Resource::Texture(texture) if texture.is_combined || texture.shape == TextureShape::Buffer => pointers(2),
            _ => pointers(1),
        }
    }
}

fn pointers(count: u32) -> Footprint {
    Footprint { size: count * POINTER_SIZE, alignment: POINTER_SIZE }
}

fn align(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

struct Measurer<A: Anatomy> {
    rules: Rules,
    types: A,
    /// A struct may hold another many times over. `None` while its fields are being placed.
    structs: FxHashMap<A::Ty, Option<Footprint>>,
}

impl<A: Anatomy> Measurer<A> {
    fn new(rules: Rules, types: A) -> Self {
        Measurer { rules, types, structs: FxHashMap::default() }
    }

    fn footprint(&mut self, ty: A::Ty) -> Option<Footprint> {
        if let Some(&known) = self.structs.get(&ty) {
            return known;
        }
        let rules = self.rules;
        Some(match self.types.makeup(ty)? {
            Makeup::Nothing => Footprint::NOTHING,
            Makeup::Vector(scalar, count) => rules.vector(scalar, count),
            Makeup::Matrix { scalar, rows, columns, order } => {
                let (count, length) = order.vectors(rows, columns);
                rules.array(rules.vector(scalar, length), count.into())
            }
            Makeup::Array(_, None) if rules.holds_resources => pointers(2),
            Makeup::Array(element, count) => rules.array(self.footprint(element)?, count.unwrap_or(0)),
            Makeup::Struct(fields) => {
                self.structs.insert(ty, None);
                let (_, footprint) = self.place(&fields)?;
                self.structs.insert(ty, Some(footprint));
                footprint
            }
            Makeup::Pointer if !rules.holds_pointers => Footprint::NOTHING,
            Makeup::Pointer => pointers(1),
            Makeup::Resource(resource) => rules.resource(resource),
        })
    }

    fn place(&mut self, fields: &[(A::Ty, Position)]) -> Option<(Vec<u32>, Footprint)> {
        let rules = self.rules;
        let is_packed = |&index: &usize| rules.heeds_positions && matches!(fields[index].1, Position::Packed(_));
        let others = (0..fields.len()).filter(|index| !is_packed(index));

        let mut offsets = vec![0; fields.len()];
        let (mut end, mut widest) = (0, 0);
        for index in (0..fields.len()).filter(is_packed).chain(others) {
            let (ty, position) = fields[index];
            let footprint = self.footprint(ty)?;
            offsets[index] = match position {
                Position::Packed(offset) if rules.heeds_positions => offset,
                Position::Declared(offset) if rules.heeds_positions && rules.heeds_vulkan_offsets => offset,
                _ => rules.next_offset(end, footprint),
            };
            end = end.max(offsets[index].saturating_add(footprint.size));
            if footprint != Footprint::NOTHING {
                widest = widest.max(footprint.alignment);
            }
        }
        if widest == 0 {
            return Some((offsets, Footprint::NOTHING));
        }
        let alignment = rules.aggregate_alignment(widest);
        Some((offsets, Footprint { size: if rules.pads_ends() { align(end, alignment) } else { end }, alignment }))
    }
}

impl Anatomy for &Definitions {
    type Ty = TypeId;

    fn makeup(&mut self, ty: TypeId) -> Option<Makeup<TypeId>> {
        Some(match self.types[ty] {
            Type::Void | Type::String => Makeup::Nothing,
            Type::Scalar(scalar) => Makeup::Vector(scalar, 1),
            Type::Vector(scalar, count) => Makeup::Vector(scalar, count),
            Type::Matrix { scalar, rows, columns, order } => Makeup::Matrix { scalar, rows, columns, order },
            Type::Array(element, length) => Makeup::Array(element, element_count(self, length)),
            Type::Struct(id) => Makeup::Struct(positions(&self.types.structs[id].fields)),
            Type::Pointer(..) => Makeup::Pointer,
            Type::Resource(resource) => Makeup::Resource(resource),
        })
    }
}

fn positions(fields: &[Field]) -> SmallVec<[(TypeId, Position); 8]> {
    let position = |field: &Field| {
        find_decoration!(field.decorations, Decoration::PackOffset(offset) => Position::Packed(*offset))
            .or(find_decoration!(field.decorations, Decoration::DeclaredOffset(offset) => Position::Declared(*offset)))
    };
    fields.iter().map(|field| (field.ty, position(field).unwrap_or(Position::Next))).collect()
}

/// How many elements layout gives an array, unless it is unbounded. Specialisation constants count as their defaults.
pub fn element_count(defs: &Definitions, length: Length) -> Option<u32> {
    match length {
        Length::Fixed(count) => Some(count),
        Length::Specialized(global) => defs.default_count(global),
        Length::Unbounded => None,
    }
}
