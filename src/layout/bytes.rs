//! Sizes, alignments and offsets of IR types in memory, as slangc has them.
//!
//! Sizes stop at `u32::MAX` instead of overflowing; assigning bindings reports a buffer that large.

use rustc_hash::FxHashMap;

use crate::ir::{
    BufferKind, BufferType, Decoration, Definitions, Field, GlobalId, Initializer, Length, Packing, Resource, Scalar,
    Space, StructId, TextureShape, Type, TypeId, Value, find_decoration,
};
use crate::source::Diagnostic;
use crate::target::{BindingModel, BufferPacking, MatrixOrder, MemoryModel, Target};

/// Of a vector register, which std140 and Direct3D round much to.
const REGISTER: u32 = 16;
const POINTER: u32 = 8;

/// Everything but the type that decides where bytes lie. An array's element has the array's rules; a field has
/// [`Rules::for_field`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub packing: Packing,
    /// Of a matrix met here, or in an array met here.
    pub order: MatrixOrder,
    /// Of a field that names no order of its own.
    default_order: MatrixOrder,
    /// On the CPU a resource is a value in memory; on a GPU it takes no bytes.
    holds_resources: bool,
    /// HLSL has no pointers, and slangc gives them no bytes there.
    holds_pointers: bool,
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
    pub fn new(packing: Packing, target: &Target) -> Rules {
        let (order, language) = (target.matrix_order, target.language);
        let (holds_resources, holds_pointers) = (language.has_resources_in_memory(), language.has_pointers());
        Rules { packing, order, default_order: order, holds_resources, holds_pointers }
    }

    /// Of a byte-address buffer's `Load<T>` and `Store<T>`.
    pub fn byte_address(target: &Target) -> Rules {
        let is_gl = target.packing == BufferPacking::Gl;
        Rules::new(if is_gl { Packing::Std430 } else { Packing::Scalar }, target)
    }

    /// Of what a user's pointer points at.
    pub fn device_pointer(target: &Target) -> Rules {
        let is_c = target.language.memory_model() == MemoryModel::C || target.packing == BufferPacking::C;
        Rules::new(if is_c { Packing::C } else { Packing::Scalar }, target)
    }

    /// Of everything that the CPU target shares with its host.
    pub fn cpu(target: &Target) -> Rules {
        Rules::new(Packing::C, target)
    }

    /// Of a buffer's element. After the interface passes every buffer type names its packing, a push-constant
    /// block's included, so this is all that an emitter needs.
    pub fn buffer(target: &Target, buffer: &BufferType) -> Rules {
        let is_constant = buffer.is_constant();
        let packing = match target.language.memory_model() {
            MemoryModel::C => Packing::C,
            MemoryModel::Direct3d if is_constant || buffer.kind == BufferKind::Texture => Packing::Direct3dConstant,
            MemoryModel::Direct3d => Packing::Scalar,
            MemoryModel::Vulkan => buffer.packing.unwrap_or(match target.packing {
                BufferPacking::Scalar => Packing::Scalar,
                BufferPacking::C => Packing::C,
                BufferPacking::Direct3d if is_constant => Packing::Direct3dConstant,
                BufferPacking::Direct3d => Packing::Scalar,
                BufferPacking::Standard | BufferPacking::Gl if is_constant => Packing::Std140,
                BufferPacking::Standard | BufferPacking::Gl => Packing::Std430,
            }),
        };
        Rules::new(packing, target)
    }

    /// Of a constant buffer that is bound as push constants, and of an entry point's uniform parameters.
    pub fn push_constants(target: &Target, buffer: &BufferType) -> Rules {
        let rules = Rules::buffer(target, buffer);
        let is_default = binds_as_vulkan(target) && buffer.packing.is_none() && rules.packing == Packing::Std140;
        if is_default { Rules { packing: Packing::Std430, ..rules } } else { rules }
    }

    /// Takes the order that a field's or a global's decorations give.
    pub fn decorated(self, decorations: &[Decoration]) -> Rules {
        let order = find_decoration!(decorations, Decoration::MatrixOrder(order) => *order);
        Rules { order: order.unwrap_or(self.default_order), ..self }
    }

    pub fn for_field(self, field: &Field) -> Rules {
        self.decorated(&field.decorations)
    }

    /// A bool takes one byte under `C` and four elsewhere.
    pub fn scalar_size(self, scalar: Scalar) -> u32 {
        if scalar == Scalar::Bool && self.packing == Packing::C { 1 } else { scalar.bits() / 8 }
    }

    /// An unbounded array counts as empty.
    pub fn footprint(self, defs: &Definitions, ty: TypeId) -> Footprint {
        Measurer::new(defs).footprint(self, ty)
    }

    /// From one element to the next in an array of `element`.
    pub fn array_stride(self, defs: &Definitions, element: TypeId) -> u32 {
        self.as_element(self.footprint(defs, element)).size
    }

    /// How many vectors a matrix is stored as, and the length of each.
    pub fn matrix_vectors(self, rows: u8, columns: u8) -> (u8, u8) {
        if self.order == MatrixOrder::RowMajor { (rows, columns) } else { (columns, rows) }
    }

    /// From one row to the next if `self.order` is row-major, else from one column to the next.
    pub fn matrix_stride(self, scalar: Scalar, rows: u8, columns: u8) -> u32 {
        let (_, length) = self.matrix_vectors(rows, columns);
        self.as_element(self.vector(scalar, length)).size
    }

    /// One for each field. `packoffset` and `[vk::offset]` can put them out of order.
    pub fn field_offsets(self, defs: &Definitions, id: StructId) -> Vec<u32> {
        self.place_fields(defs, &defs.types.structs[id].fields).0
    }

    /// The offsets and the footprint of a struct of `fields`.
    pub fn place_fields(self, defs: &Definitions, fields: &[Field]) -> (Vec<u32>, Footprint) {
        Measurer::new(defs).place_fields(self, fields)
    }

    /// Of the first field that `packoffset` or `[vk::offset]` puts where Vulkan does not allow it.
    pub fn check_declared_offsets(self, defs: &Definitions, fields: &[Field]) -> Result<(), Diagnostic> {
        let is_offset =
            |decoration: &Decoration| matches!(decoration, Decoration::PackOffset(_) | Decoration::DeclaredOffset(_));
        if !fields.iter().any(|field| field.decorations.iter().any(is_offset)) {
            return Ok(());
        }
        let mut placed: Vec<_> = self.place_fields(defs, fields).0.into_iter().zip(fields).collect();
        placed.sort_by_key(|&(offset, _)| offset);
        let mut end = 0;
        for (offset, field) in placed {
            let Footprint { size, alignment } = self.for_field(field).footprint(defs, field.ty);
            let is_aligned = match defs.types[field.ty] {
                // A vector may lie anywhere within 16 bytes.
                Type::Vector(scalar, _) if offset % REGISTER + size <= REGISTER => {
                    offset % self.scalar_size(scalar) == 0
                }
                _ => offset % alignment == 0,
            };
            if offset < end || !is_aligned {
                let fault = if is_aligned { "overlaps another field" } else { "is misaligned" };
                return Err(Diagnostic::error(field.span, format!("at offset {offset}, `{}` {fault}", field.name)));
            }
            end = offset.saturating_add(size);
        }
        Ok(())
    }

    fn vector(self, scalar: Scalar, count: u8) -> Footprint {
        let (width, count) = (self.scalar_size(scalar), u32::from(count));
        let aligned_count = if self.is_glsl() { count.next_power_of_two() } else { 1 };
        Footprint { size: width * count, alignment: width * aligned_count }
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
            Packing::Std140 | Packing::Direct3dConstant => widest_part.max(REGISTER),
            Packing::Std430 | Packing::Scalar | Packing::C => widest_part,
        }
    }

    fn is_glsl(self) -> bool {
        matches!(self.packing, Packing::Std140 | Packing::Std430)
    }

    fn pads_ends(self) -> bool {
        self.is_glsl() || self.packing == Packing::C
    }

    /// The first offset from `end` where `field` may lie.
    fn next_offset(self, end: u32, field: Footprint) -> u32 {
        let offset = align(end, field.alignment);
        let straddles = field.size > 0 && offset / REGISTER != offset.saturating_add(field.size - 1) / REGISTER;
        if self.packing == Packing::Direct3dConstant && straddles { align(offset, REGISTER) } else { offset }
    }

    fn resource(self, resource: Resource) -> Footprint {
        let pointers = match resource {
            _ if !self.holds_resources => return Footprint::NOTHING,
            Resource::Buffer(buffer) => match buffer.kind {
                BufferKind::Constant | BufferKind::Texture | BufferKind::ParameterBlock => 1,
                // The data and its count.
                BufferKind::Structured | BufferKind::ByteAddress => 2,
                // A structured buffer of elements, then one for the counter.
                BufferKind::Append | BufferKind::Consume => 4,
            },
            Resource::Texture(texture) if texture.is_combined || texture.shape == TextureShape::Buffer => 2,
            _ => 1,
        };
        Footprint { size: pointers * POINTER, alignment: POINTER }
    }
}

/// Or is translated from what is.
pub fn is_vulkan(target: &Target) -> bool {
    target.language.memory_model() == MemoryModel::Vulkan
}

/// Whether there are push constants, shader records and combined samplers.
pub fn binds_as_vulkan(target: &Target) -> bool {
    target.language.binding_model() == BindingModel::Vulkan
}

/// Whether resources are numbered together in descriptor sets, and not by their class.
pub fn has_descriptor_sets(target: &Target) -> bool {
    matches!(target.language.binding_model(), BindingModel::Vulkan | BindingModel::WebGpu)
}

/// How many elements layout gives an array: a specialisation constant counts as its default.
pub fn element_count(defs: &Definitions, length: Length) -> Option<u32> {
    match length {
        Length::Fixed(count) => Some(count),
        Length::Specialized(global) => Some(default_value(defs, global).unwrap_or(1)),
        Length::Unbounded => None,
    }
}

fn default_value(defs: &Definitions, global: GlobalId) -> Option<u32> {
    let global = &defs.globals[global];
    let (Space::Specialization, Some(Initializer::Constant(value))) = (global.space, global.initializer) else {
        return None;
    };
    u32::try_from(defs.as_number(Value::Constant(value))?.to_int()).ok()
}

fn align(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

/// Remembers structs, since one may hold another many times over.
struct Measurer<'m> {
    defs: &'m Definitions,
    structs: FxHashMap<StructId, Footprint>,
}

impl<'m> Measurer<'m> {
    fn new(defs: &'m Definitions) -> Self {
        Measurer { defs, structs: FxHashMap::default() }
    }

    fn footprint(&mut self, rules: Rules, ty: TypeId) -> Footprint {
        match self.defs.types[ty] {
            Type::Void | Type::String => Footprint::NOTHING,
            Type::Scalar(scalar) => rules.vector(scalar, 1),
            Type::Vector(scalar, count) => rules.vector(scalar, count),
            Type::Matrix { scalar, rows, columns } => {
                let (count, length) = rules.matrix_vectors(rows, columns);
                rules.array(rules.vector(scalar, length), count.into())
            }
            Type::Array(_, Length::Unbounded) if rules.holds_resources => {
                Footprint { size: 2 * POINTER, alignment: POINTER }
            }
            Type::Array(element, length) => {
                rules.array(self.footprint(rules, element), element_count(self.defs, length).unwrap_or(0))
            }
            Type::Struct(id) => {
                if let Some(&known) = self.structs.get(&id) {
                    return known;
                }
                let footprint = self.place_fields(rules, &self.defs.types.structs[id].fields).1;
                self.structs.insert(id, footprint);
                footprint
            }
            Type::Pointer(..) if !rules.holds_pointers => Footprint::NOTHING,
            Type::Pointer(..) => Footprint { size: POINTER, alignment: POINTER },
            Type::Resource(resource) => rules.resource(resource),
        }
    }

    /// Fields with a `packoffset` are placed first, and the others follow the last of them.
    fn place_fields(&mut self, rules: Rules, fields: &[Field]) -> (Vec<u32>, Footprint) {
        let packed_offset = |field: &Field| {
            find_decoration!(field.decorations, Decoration::PackOffset(offset) => *offset)
                .filter(|_| !rules.holds_resources)
        };
        let packed = fields.iter().enumerate().filter(|(_, field)| packed_offset(field).is_some());
        let others = fields.iter().enumerate().filter(|(_, field)| packed_offset(field).is_none());

        let mut offsets = vec![0; fields.len()];
        let (mut end, mut widest) = (0, 0);
        for (index, field) in packed.chain(others) {
            let footprint = self.footprint(rules.for_field(field), field.ty);
            let declared = find_decoration!(field.decorations, Decoration::DeclaredOffset(offset) => *offset)
                .filter(|_| !rules.holds_resources);
            offsets[index] = packed_offset(field).or(declared).unwrap_or_else(|| rules.next_offset(end, footprint));
            end = end.max(offsets[index].saturating_add(footprint.size));
            if footprint != Footprint::NOTHING {
                widest = widest.max(footprint.alignment);
            }
        }
        if widest == 0 {
            return (offsets, Footprint::NOTHING);
        }
        let alignment = rules.aggregate_alignment(widest);
        (offsets, Footprint { size: if rules.pads_ends() { align(end, alignment) } else { end }, alignment })
    }
}
