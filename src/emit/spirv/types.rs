//! Types. SPIR-V puts offsets and strides on the type itself and forbids them outside buffers, so one IR type has a
//! variant for each [`Form`] that it is met in. A matrix's rows are SPIR-V's columns.

use rspirv::spirv::{Capability, Decoration as Mark, Op as Spv, StorageClass, Word};
use rustc_hash::FxHashMap;

use super::Emitter;
use super::limits::{MAX_FIELDS, MAX_PARTS};
use super::writer::Words;
use crate::ir::{
    Decoration, Field, GlobalId, Id, Length, Module, Named, Resource, Scalar, Space, StructId, Type, TypeId,
};
use crate::layout::bytes::Rules;
use crate::target::{BufferPacking, MatrixOrder};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    /// Of values, and of variables that no host sees.
    Logical,
    /// With explicit offsets; bools are integers.
    Buffer(Rules),
    /// As `Buffer`, for a struct that is the whole of a binding.
    Block(Rules),
    /// As `Buffer`, behind a device address. A pointer cannot say how a matrix is laid out, so each is in a struct.
    /// An array without a length is no part of its struct, and a pointer to one points at its first element.
    Device(Rules),
    /// Of a resource or an array of them, whose type depends on the global's decorations.
    Handle(GlobalId),
}

impl Form {
    pub fn rules(self) -> Option<Rules> {
        match self {
            Form::Buffer(rules) | Form::Block(rules) | Form::Device(rules) => Some(rules),
            Form::Logical | Form::Handle(_) => None,
        }
    }

    pub fn of_fields(self) -> Form {
        if let Form::Block(rules) = self { Form::Buffer(rules) } else { self }
    }

    /// The scalar that stands for `scalar` in memory.
    pub fn stored(self, scalar: Scalar) -> Scalar {
        match self.rules() {
            Some(rules) if scalar == Scalar::Bool => Scalar::integer(rules.scalar_size(scalar) * 8, false),
            _ => scalar,
        }
    }
}

/// A scalar or vector type, which need not be in the IR's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub scalar: Scalar,
    pub count: u8,
}

impl Shape {
    pub const fn one(scalar: Scalar) -> Shape {
        Shape { scalar, count: 1 }
    }

    pub fn with(self, scalar: Scalar) -> Shape {
        Shape { scalar, ..self }
    }
}

bitflags::bitflags! {
    /// What a type holds at any depth, short of following pointers.
    #[derive(Clone, Copy, Debug)]
    pub struct Holds: u8 {
        const BOOL = 1;
        const MATRIX = 1 << 1;
        const POINTER = 1 << 2;
        const BITS_8 = 1 << 3;
        const BITS_16 = 1 << 4;
        /// A field that is declared so.
        const VOLATILE = 1 << 5;
    }
}

pub struct Cache {
    /// By scalar and count; 0 until declared.
    shapes: [[Word; 4]; Scalar::ALL.len()],
    /// `None` while a struct's fields are being declared.
    variants: FxHashMap<(TypeId, Form), Option<Word>>,
    holds: Vec<Option<Holds>>,
    struct_pointers: FxHashMap<TypeId, Word>,
    /// Pointers declared forward, whose structs wait until no other struct is half declared.
    forward: Vec<(TypeId, Word)>,
    open_structs: u32,
}

impl Cache {
    pub fn new(module: &Module) -> Cache {
        Cache {
            shapes: Default::default(),
            variants: FxHashMap::default(),
            holds: vec![None; module.defs.types.len()],
            struct_pointers: FxHashMap::default(),
            forward: Vec::new(),
            open_structs: 0,
        }
    }
}

impl Emitter<'_> {
    pub fn ty(&mut self, ty: TypeId) -> Word {
        self.type_in(ty, Form::Logical)
    }

    /// Of a scalar or vector; of a matrix, its row.
    pub fn shape(&self, ty: TypeId) -> Shape {
        match self.module.defs.types[ty] {
            Type::Scalar(scalar) => Shape::one(scalar),
            Type::Vector(scalar, count) | Type::Matrix { scalar, columns: count, .. } => Shape { scalar, count },
            _ => Shape::one(Scalar::U64),
        }
    }

    pub fn scalar_type(&mut self, scalar: Scalar) -> Word {
        self.shape_type(Shape::one(scalar))
    }

    pub fn shape_type(&mut self, shape: Shape) -> Word {
        let (row, column) = (shape.scalar as usize, usize::from(shape.count) - 1);
        if self.types.shapes[row][column] == 0 {
            self.types.shapes[row][column] = if shape.count == 1 {
                self.declare_scalar(shape.scalar)
            } else {
                let component = self.scalar_type(shape.scalar);
                self.out.ty(Spv::TypeVector, &[component, shape.count.into()])
            };
        }
        self.types.shapes[row][column]
    }

    fn declare_scalar(&mut self, scalar: Scalar) -> Word {
        match scalar {
            Scalar::I8 | Scalar::U8 => self.out.require(Capability::Int8),
            Scalar::I16 | Scalar::U16 => self.out.require(Capability::Int16),
            Scalar::I64 | Scalar::U64 => self.out.require(Capability::Int64),
            Scalar::F16 => self.out.require(Capability::Float16),
            Scalar::F64 => self.out.require(Capability::Float64),
            Scalar::Bool | Scalar::I32 | Scalar::U32 | Scalar::F32 => {}
        }
        match scalar {
            Scalar::Bool => self.out.ty(Spv::TypeBool, &[]),
            _ if scalar.is_float() => self.out.ty(Spv::TypeFloat, &[scalar.bits()]),
            _ => self.out.ty(Spv::TypeInt, &[scalar.bits(), scalar.is_signed().into()]),
        }
    }

    pub fn type_in(&mut self, ty: TypeId, form: Form) -> Word {
        let form = match (self.module.defs.types[ty], form) {
            (Type::Scalar(_) | Type::Vector(..), _) => {
                let shape = self.shape(ty);
                return self.shape_type(shape.with(form.stored(shape.scalar)));
            }
            _ => form,
        };
        match self.types.variants.get(&(ty, form)) {
            Some(&Some(id)) => return id,
            Some(None) => return self.unsupported("a struct that points at an array of itself"),
            None => {}
        }
        let id = self.declare_type(ty, form);
        self.types.variants.insert((ty, form), Some(id));
        self.complete_forward_pointers();
        id
    }

    fn declare_type(&mut self, ty: TypeId, form: Form) -> Word {
        match self.module.defs.types[ty] {
            Type::Void => self.out.ty(Spv::TypeVoid, &[]),
            Type::String => self.unsupported("a string that is not a literal argument of `printf`"),
            Type::Scalar(_) | Type::Vector(..) => self.type_in(ty, form),
            Type::Matrix { .. } if matches!(form, Form::Device(_)) => {
                let matrix = self.ty(ty);
                form.rules().map_or(matrix, |rules| self.wrapper(matrix, ty, rules))
            }
            Type::Matrix { rows, .. } => {
                let row = self.shape_type(self.shape(ty));
                self.out.ty(Spv::TypeMatrix, &[row, rows.into()])
            }
            Type::Array(element, length) => self.array_type(element, length, form),
            Type::Struct(id) => {
                self.types.variants.insert((ty, form), None);
                self.struct_type(id, form)
            }
            Type::Pointer(Space::Device, pointee) => self.device_pointer_type(pointee, self.device_form()),
            Type::Pointer(Space::Function, pointee) => {
                let pointee = self.ty(pointee);
                self.pointer_type(StorageClass::Function, pointee)
            }
            Type::Pointer(space, _) => self.unsupported(format_args!("keeping a pointer to {} memory", space.name())),
            Type::Resource(Resource::RayQuery { .. }) => {
                self.out.require(Capability::RayQueryKHR);
                self.out.ty(Spv::TypeRayQueryKHR, &[])
            }
            Type::Resource(resource) => match form {
                Form::Handle(global) => self.resource_type(resource, global),
                _ if resource == Resource::AccelerationStructure && !self.target.uses_nv_ray_tracing() => {
                    self.acceleration_structure_type()
                }
                _ => self.unsupported("a resource that is chosen at run time"),
            },
        }
    }

    pub fn array_type(&mut self, element: TypeId, length: Length, form: Form) -> Word {
        let stride = form.rules().map(|rules| rules.array_stride(&self.module.defs, element));
        match (length, form) {
            (Length::Unbounded, Form::Handle(_)) => self.out.require(Capability::RuntimeDescriptorArray),
            (Length::Unbounded, Form::Logical) => _ = self.unsupported("a value that is an array of unknown length"),
            _ => {}
        }
        let element = self.type_in(element, form);
        self.array_of(element, length, stride)
    }

    pub fn array_of(&mut self, element: Word, length: Length, stride: Option<u32>) -> Word {
        let length = match length {
            Length::Fixed(count) => self.uint(count),
            Length::Specialized(global) => self.specialized_constant(global),
            Length::Unbounded => return self.out.strided_type(Spv::TypeRuntimeArray, &[element], stride),
        };
        self.out.strided_type(Spv::TypeArray, &[element, length], stride)
    }

    fn struct_type(&mut self, id: StructId, form: Form) -> Word {
        let definition = &self.module.defs.types.structs[id];
        if let Some(declared) = self.spelled_type(definition, form) {
            return declared;
        }
        self.limit(definition.fields.len(), MAX_FIELDS, "fields in a struct");
        let is_open = |field: &Field| matches!(self.module.defs.types[field.ty], Type::Array(_, Length::Unbounded));
        let fields = match (form, &definition.fields[..]) {
            (Form::Device(_), [sized @ .., last]) if is_open(last) => sized,
            (_, all) => all,
        };
        self.types.open_structs += 1;
        let members: Words = fields.iter().map(|field| self.type_in(field.ty, form.of_fields())).collect();
        self.types.open_structs -= 1;

        let declared = self.out.id();
        self.out.declarations.push(Spv::TypeStruct, &[declared], &members);
        self.out.name(declared, &definition.name);
        for (index, field) in (0..).zip(fields) {
            self.out.name_member(declared, index, &field.name);
        }
        let Some(rules) = form.rules() else { return declared };
        if let Err(error) = rules.check_declared_offsets(&self.module.defs, fields) {
            self.diagnostics.push(error);
        }
        for ((index, field), offset) in (0..).zip(fields).zip(rules.field_offsets(&self.module.defs, id)) {
            self.out.decorate_member(declared, index, Mark::Offset, &[offset]);
            if !matches!(form, Form::Device(_)) {
                self.lay_out_matrix(declared, index, field.ty, rules);
            } else if self.shares_pointees && !self.out.has_vulkan_memory_model {
                self.out.decorate_member(declared, index, Mark::Coherent, &[]);
            }
        }
        if matches!(form, Form::Block(_)) {
            self.out.decorate(declared, Mark::Block, &[]);
        }
        declared
    }

    /// A new struct around `member`, which is a `ty` or an array of them.
    pub fn wrapper(&mut self, member: Word, ty: TypeId, rules: Rules) -> Word {
        let wrapper = self.out.id();
        self.out.declarations.push(Spv::TypeStruct, &[wrapper, member], &[]);
        self.out.decorate_member(wrapper, 0, Mark::Offset, &[0]);
        self.lay_out_matrix(wrapper, 0, ty, rules);
        wrapper
    }

    fn lay_out_matrix(&mut self, owner: Word, member: Word, ty: TypeId, rules: Rules) {
        if let Type::Matrix { scalar, rows, columns, order } = self.module.defs.types.innermost(ty) {
            let mark = if order == MatrixOrder::RowMajor { Mark::ColMajor } else { Mark::RowMajor };
            self.out.decorate_member(owner, member, mark, &[]);
            self.out.decorate_member(
                owner,
                member,
                Mark::MatrixStride,
                &[rules.matrix_stride(scalar, rows, columns, order)],
            );
        }
    }

    pub fn pointer_type(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.out.ty(Spv::TypePointer, &[class as Word, pointee])
    }

    pub fn device_form(&self) -> Form {
        Form::Device(Rules::device_pointer(self.target))
    }

    pub fn device_pointer_type(&mut self, pointee: TypeId, form: Form) -> Word {
        const CLASS: StorageClass = StorageClass::PhysicalStorageBuffer;
        self.out.require(Capability::PhysicalStorageBufferAddresses);
        let pointee = match self.module.defs.types[pointee] {
            Type::Void => TypeId::U32,
            Type::Array(element, Length::Unbounded) => element,
            _ => pointee,
        };
        self.require_narrow_storage(CLASS, pointee);
        if let Some(&known) = self.types.struct_pointers.get(&pointee) {
            return known;
        }
        let stride = form.rules().map(|rules| rules.array_stride(&self.module.defs, pointee)).filter(|&size| size > 0);
        if self.module.defs.types.as_struct(pointee).is_none() {
            let pointee = self.type_in(pointee, form);
            return self.out.strided_type(Spv::TypePointer, &[CLASS as Word, pointee], stride);
        }
        let pointer = self.out.id();
        self.out.declarations.push(Spv::TypeForwardPointer, &[pointer, CLASS as Word], &[]);
        if let Some(stride) = stride {
            self.out.decorate(pointer, Mark::ArrayStride, &[stride]);
        }
        self.types.struct_pointers.insert(pointee, pointer);
        self.types.forward.push((pointee, pointer));
        self.complete_forward_pointers();
        pointer
    }

    fn complete_forward_pointers(&mut self) {
        if self.types.open_structs > 0 {
            return;
        }
        self.types.open_structs += 1;
        while let Some((pointee, pointer)) = self.types.forward.pop() {
            let pointee = self.type_in(pointee, self.device_form());
            let class = StorageClass::PhysicalStorageBuffer as Word;
            self.out.declarations.push(Spv::TypePointer, &[pointer, class, pointee], &[]);
        }
        self.types.open_structs -= 1;
    }

    /// Numbers of 8 and 16 bits need a capability for each kind of memory that a host sees.
    pub fn require_narrow_storage(&mut self, class: StorageClass, ty: TypeId) {
        use Capability as C;
        let (for_8, for_16) = match class {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer | StorageClass::ShaderRecordBufferKHR => {
                (Some(C::StorageBuffer8BitAccess), C::StorageBuffer16BitAccess)
            }
            StorageClass::Uniform => {
                (Some(C::UniformAndStorageBuffer8BitAccess), C::UniformAndStorageBuffer16BitAccess)
            }
            StorageClass::PushConstant => (Some(C::StoragePushConstant8), C::StoragePushConstant16),
            StorageClass::Input | StorageClass::Output => (None, C::StorageInputOutput16),
            _ => return,
        };
        let holds = self.holds(ty);
        if holds.contains(Holds::BITS_16) {
            self.out.require(for_16);
        }
        let bool_is_byte = self.target.packing == BufferPacking::C && for_8.is_some();
        if holds.contains(Holds::BITS_8) || bool_is_byte && holds.contains(Holds::BOOL) {
            match for_8 {
                Some(capability) => self.out.require(capability),
                None => _ = self.unsupported("an 8-bit input or output of a stage"),
            }
        }
    }

    pub fn holds(&mut self, ty: TypeId) -> Holds {
        if let Some(known) = self.types.holds[ty.index()] {
            return known;
        }
        let of_scalar = |scalar: Scalar| match scalar.bits() {
            8 => Holds::BITS_8,
            16 => Holds::BITS_16,
            _ if scalar == Scalar::Bool => Holds::BOOL,
            _ => Holds::empty(),
        };
        let types = &self.module.defs.types;
        let holds = match types[ty] {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => of_scalar(scalar),
            Type::Matrix { scalar, .. } => of_scalar(scalar) | Holds::MATRIX,
            Type::Array(element, _) => self.holds(element),
            Type::Struct(id) => {
                let of_field = |field: &Field| {
                    let is_volatile = field.decorations.contains(&Decoration::Volatile);
                    self.holds(field.ty) | if is_volatile { Holds::VOLATILE } else { Holds::empty() }
                };
                types.structs[id].fields.iter().map(of_field).collect()
            }
            Type::Pointer(..) => Holds::POINTER,
            Type::Resource(Resource::Buffer(buffer)) => self.holds(buffer.element),
            Type::Void | Type::String | Type::Resource(_) => Holds::empty(),
        };
        self.types.holds[ty.index()] = Some(holds);
        holds
    }

    /// The fields of a struct or the elements of an array, each with its form.
    pub fn parts(&mut self, ty: TypeId, form: Form) -> Vec<(TypeId, Form)> {
        let types = &self.module.defs.types;
        match types[ty] {
            Type::Struct(id) => types.structs[id].fields.iter().map(|field| (field.ty, form.of_fields())).collect(),
            Type::Array(element, Length::Fixed(count)) if count as usize <= MAX_PARTS => {
                vec![(element, form); count as usize]
            }
            _ => {
                self.unsupported("copying the whole of an array of this length");
                Vec::new()
            }
        }
    }
}
