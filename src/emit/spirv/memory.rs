//! Pointers, loads and stores. A pointer is only a [`Place`] until it is used, so each access takes one chain.

use rspirv::spirv::{Capability, Decoration as Mark, Op as Spv, StorageClass, Word};
use smallvec::SmallVec;

use super::Emitter;
use super::coherence::{Sharing, Transfer};
use super::control::Slot;
use super::instructions::widened;
use super::types::{Form, Holds, Shape};
use super::writer::Words;
use crate::ir::{
    BufferKind, BufferOp, BufferType, ConstantKind, GlobalId, Inst, Length, Named, Op, Resource, Scalar, Space,
    Swizzle, TextureAction, Type, TypeId, Value,
};
use crate::layout::bytes::Rules;
use crate::target::MatrixOrder;

#[derive(Clone, Copy)]
pub enum Base {
    Pointer(Word),
    /// Declared only if it is reached, and for a byte-address buffer perhaps as an array of another type.
    Global(GlobalId, Option<TypeId>),
}

/// Where a pointer points, or where a resource is bound.
#[derive(Clone)]
pub struct Place {
    pub base: Base,
    pub indices: SmallVec<[Word; 4]>,
    pub class: StorageClass,
    /// Of what lies there.
    pub ty: TypeId,
    pub form: Form,
    /// It is in a resource whose index differs between invocations.
    pub is_non_uniform: bool,
    pub sharing: Sharing,
}

impl Place {
    pub fn whole(pointer: Word, class: StorageClass, ty: TypeId) -> Place {
        Place {
            base: Base::Pointer(pointer),
            indices: SmallVec::new(),
            class,
            ty,
            form: Form::Logical,
            is_non_uniform: false,
            sharing: Sharing::empty(),
        }
    }

    fn part(mut self, index: Word, ty: TypeId, form: Form) -> Place {
        self.indices.push(index);
        Place { ty, form, ..self }
    }
}

impl Emitter<'_> {
    /// Of a pointer or a resource.
    pub fn place(&mut self, value: Value) -> Place {
        match value {
            Value::Global(global) => return self.global_place(global),
            Value::Local(local) => {
                if let Slot::Place(index) = self.body.slots[local] {
                    return self.body.places[index as usize].clone();
                }
            }
            Value::Constant(_) => {}
        }
        let ty = self.type_of(value);
        match self.module.defs.types.as_pointer(ty) {
            Some((Space::Device, pointee)) => {
                let address = self.operand(value);
                self.device_place(address, pointee, self.device_form())
            }
            Some((_, pointee)) => Place::whole(self.operand(value), StorageClass::Function, pointee),
            None => Place::whole(self.error("this resource has no value here"), StorageClass::UniformConstant, ty),
        }
    }

    fn device_place(&self, address: Word, ty: TypeId, form: Form) -> Place {
        let sharing = if self.shares_pointees { Sharing::all() } else { Sharing::empty() };
        Place { form, sharing, ..Place::whole(address, StorageClass::PhysicalStorageBuffer, ty) }
    }

    /// The place that `inst` gives, if it gives one.
    pub fn derived_place(&mut self, inst: &Inst) -> Option<Place> {
        let types = &self.module.defs.types;
        let pointee = |emitter: &Self| Some(types.as_pointer(emitter.result_type(inst))?.1);
        Some(match inst.op {
            Op::FieldPointer(index) => self.field_place(inst.args[0], index)?,
            Op::ElementPointer => self.element_place(inst.args[0], inst.args[1], pointee(self)?),
            Op::Load if self.space_of(inst.args[0]) == Some(Space::Handle) => self.place(inst.args[0]),
            Op::Buffer(BufferOp::Contents) => {
                let (handle, buffer, form) = self.buffer_place(inst.args[0])?;
                match (types[buffer.element], form) {
                    (Type::Struct(_), Form::Buffer(rules)) => {
                        Place { ty: buffer.element, form: Form::Block(rules), ..handle }
                    }
                    _ => handle.part(self.uint(0), buffer.element, form),
                }
            }
            Op::Buffer(BufferOp::Element) => {
                let (mut handle, buffer, form) = self.buffer_place(inst.args[0])?;
                handle.indices.push(self.uint(0));
                handle.part(self.index(inst.args[1]), buffer.element, form)
            }
            Op::Buffer(BufferOp::BytePointer) => self.byte_place(inst.args[0], inst.args[1], pointee(self)?)?,
            Op::Texture(op) if op.action == TextureAction::TexelPointer => {
                let texel = pointee(self)?;
                self.texel_place(op, &inst.args, texel)?
            }
            _ => return None,
        })
    }

    fn field_place(&mut self, pointer: Value, index: u32) -> Option<Place> {
        let (mut whole, defs) = (self.place(pointer), &self.module.defs);
        let fields = &defs.types.as_struct(whole.ty)?.fields;
        let (ty, form) = (fields[index as usize].ty, whole.form.of_fields());
        whole.sharing |= Sharing::of(&fields[index as usize].decorations);
        let (Form::Device(rules), Type::Array(_, Length::Unbounded)) = (whole.form, defs.types[ty]) else {
            return Some(whole.part(self.uint(index), ty, form));
        };
        // The struct's type ends before an array without a length.
        const ADDRESS: Shape = Shape::one(Scalar::U64);
        let (start, offset) = (self.address(&whole), rules.place_fields(defs, fields).0[index as usize]);
        let operands = [self.shaped(Spv::ConvertPtrToU, ADDRESS, &[start]), self.filled(ADDRESS, offset.into())];
        let (address, declared) = (self.shaped(Spv::IAdd, ADDRESS, &operands), self.device_pointer_type(ty, form));
        let address = self.value(Spv::ConvertUToPtr, declared, &[address]);
        Some(self.device_place(address, ty, form))
    }

    fn element_place(&mut self, pointer: Value, index: Value, ty: TypeId) -> Place {
        let is_non_uniform = self.body.function.definition(index).is_some_and(|inst| inst.op == Op::NonUniform);
        let (mut whole, mut index, shape) = (self.place(pointer), self.index(index), self.shape_of(index));
        let form = whole.form;
        match (form, self.module.defs.types[whole.ty]) {
            (Form::Device(_), Type::Matrix { .. }) => whole.indices.push(self.uint(0)),
            (Form::Device(_), Type::Array(_, Length::Unbounded)) => {
                let (first, declared) = (self.address(&whole), self.device_pointer_type(ty, form));
                let element = self.value(Spv::PtrAccessChain, declared, &[first, index]);
                return self.device_place(element, ty, form);
            }
            // An index into a heap may always differ between invocations.
            (Form::Handle(_), _) if is_non_uniform && self.heap_of(&whole).is_none() => {
                whole.is_non_uniform = true;
                self.require_non_uniform_indexing(&whole);
                // Some AMD drivers are reported to look only at the index. A copy keeps the mark from its other uses.
                index = self.shaped(Spv::CopyObject, shape.with(widened(shape.scalar)), &[index]);
                self.mark_non_uniform(index, &whole);
            }
            _ => {}
        }
        whole.part(index, ty, form)
    }

    /// With the form of its elements.
    pub fn buffer_place(&mut self, buffer: Value) -> Option<(Place, BufferType, Form)> {
        let handle = self.place(buffer);
        let (Type::Resource(Resource::Buffer(buffer)), Form::Handle(_)) =
            (self.module.defs.types[handle.ty], handle.form)
        else {
            return None;
        };
        Some((handle, buffer, Form::Buffer(Rules::buffer(self.target, &buffer))))
    }

    /// `ty` is a scalar, or a vector whose size is a power of two; `offset` is a multiple of that size.
    fn byte_place(&mut self, buffer: Value, offset: Value, ty: TypeId) -> Option<Place> {
        let (mut handle, _, form) = self.buffer_place(buffer)?;
        if let Base::Global(_, view) = &mut handle.base {
            *view = Some(ty).filter(|&ty| ty != TypeId::U32);
        }
        let Shape { scalar, count } = self.shape(ty);
        let size = scalar.bits() / 8 * u32::from(count);
        let index = match self.module.defs.as_number(offset) {
            Some(offset) => self.uint(offset.bits as u32 / size),
            None => {
                let operands = [self.operand(offset), self.uint(size.ilog2())];
                self.shaped(Spv::ShiftRightLogical, Shape::one(Scalar::U32), &operands)
            }
        };
        handle.indices.push(self.uint(0));
        Some(handle.part(index, ty, form))
    }

    /// SPIR-V reads every index as signed, so a narrow one is widened first.
    pub fn index(&mut self, index: Value) -> Word {
        let (shape, id) = (self.shape_of(index), self.operand(index));
        self.convert(id, shape, widened(shape.scalar))
    }

    pub fn mark_non_uniform(&mut self, id: Word, place: &Place) -> Word {
        if place.is_non_uniform {
            self.out.require(Capability::ShaderNonUniform);
            self.out.decorate(id, Mark::NonUniform, &[]);
        }
        id
    }

    pub fn place_pointer_type(&mut self, place: &Place) -> Word {
        if place.class == StorageClass::PhysicalStorageBuffer {
            return self.device_pointer_type(place.ty, place.form);
        }
        let pointee = self.type_in(place.ty, place.form);
        self.pointer_type(place.class, pointee)
    }

    pub fn address(&mut self, place: &Place) -> Word {
        if let Some((heap, view)) = self.heap_of(place) {
            return self.heap_address(place, heap, view);
        }
        let base = match place.base {
            Base::Pointer(pointer) => pointer,
            Base::Global(global, view) => self.global_variable(global, view),
        };
        if place.indices.is_empty() {
            return base;
        }
        let (ty, id) = (self.place_pointer_type(place), self.out.id());
        self.body.code.push(Spv::AccessChain, &[ty, id, base], &place.indices);
        self.mark_non_uniform(id, place)
    }

    /// A texture or sampler is loaded anew for each use; anything else is passed by address.
    pub fn place_as_operand(&mut self, value: Value) -> Word {
        let place = self.place(value);
        if place.class == StorageClass::UniformConstant {
            return self.load(&place);
        }
        let address = self.address(&place);
        if place.class == StorageClass::PhysicalStorageBuffer && self.is_strided_row(value) {
            return self.unsupported("keeping a pointer to a row of a column-major matrix");
        }
        address
    }

    fn is_strided_row(&self, pointer: Value) -> bool {
        let (defs, step) = (&self.module.defs, self.body.function.definition(pointer));
        let whole = step
            .filter(|step| step.op == Op::ElementPointer)
            .and_then(|step| defs.types.as_pointer(self.type_of(step.args[0])));
        whole.is_some_and(|(_, whole)| defs.types[whole].order() == Some(MatrixOrder::ColumnMajor))
    }

    pub fn load_value(&mut self, pointer: Value) -> Word {
        match pointer {
            Value::Global(global) if self.is_specialized(global) => self.load_specialized(global),
            _ => {
                let place = self.place(pointer);
                self.load(&place)
            }
        }
    }

    fn is_specialized(&self, global: GlobalId) -> bool {
        self.module.defs.globals[global].space == Space::Specialization
    }

    pub fn load(&mut self, place: &Place) -> Word {
        if let Some(resource) = self.assemble_from_heap(place) {
            return resource;
        }
        let (address, ty, id) = (self.address(place), self.type_in(place.ty, place.form), self.out.id());
        let access = self.memory_operands(place, Transfer::Read);
        self.body.code.push(Spv::Load, &[ty, id, address], &access);
        match place.form {
            Form::Handle(_) => self.mark_non_uniform(id, place),
            form => self.reform(id, place.ty, form, Form::Logical),
        }
    }

    pub fn store_value(&mut self, pointer: Value, value: Value) -> Option<Word> {
        if !matches!(value, Value::Constant(id) if self.module.defs.constants[id].kind == ConstantKind::Undefined) {
            let (place, value) = (self.place(pointer), self.operand(value));
            self.store(&place, value);
        }
        None
    }

    pub fn store(&mut self, place: &Place, value: Word) {
        let (value, address) = (self.reform(value, place.ty, Form::Logical, place.form), self.address(place));
        let access = self.memory_operands(place, Transfer::Write);
        self.body.code.push(Spv::Store, &[address, value], &access);
    }

    pub fn copy(&mut self, from: &Place, to: &Place) {
        let value = self.load(from);
        self.store(to, value);
    }

    /// One store for each component: another invocation may be writing the others.
    pub fn store_swizzle(&mut self, pointer: Value, swizzle: Swizzle, value: Value) -> Option<Word> {
        let (vector, shape, value) = (self.place(pointer), self.shape_of(value), self.operand(value));
        for (from, &to) in (0..).zip(swizzle.components()) {
            let component = self.component(value, shape, from);
            let place = vector.clone().part(self.uint(to.into()), TypeId::scalar(shape.scalar), vector.form);
            self.store(&place, component);
        }
        None
    }

    /// Converts a value between its logical form and one that memory holds.
    fn reform(&mut self, value: Word, ty: TypeId, from: Form, to: Form) -> Word {
        if from == to {
            return value;
        }
        let declared = self.type_in(ty, to);
        if declared == self.type_in(ty, from) {
            return value;
        }
        let wraps_matrices = matches!((from, to), (Form::Device(_), _) | (_, Form::Device(_)));
        let reshaped = if wraps_matrices { Holds::BOOL | Holds::MATRIX } else { Holds::BOOL };
        match self.module.defs.types[ty] {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => {
                self.convert(value, self.shape(ty).with(from.stored(scalar)), to.stored(scalar))
            }
            Type::Matrix { .. } if to == Form::Logical => self.value(Spv::CompositeExtract, declared, &[value, 0]),
            Type::Matrix { .. } => self.value(Spv::CompositeConstruct, declared, &[value]),
            _ if self.out.minor >= 4 && !self.holds(ty).intersects(reshaped) => {
                self.value(Spv::CopyLogical, declared, &[value])
            }
            _ => {
                let forms = self.parts(ty, from).into_iter().zip(self.parts(ty, to));
                let reform_part = |(index, ((part, from), (_, to)))| {
                    let part_type = self.type_in(part, from);
                    let extracted = self.value(Spv::CompositeExtract, part_type, &[value, index]);
                    self.reform(extracted, part, from, to)
                };
                let parts: Words = (0..).zip(forms).map(reform_part).collect();
                self.value(Spv::CompositeConstruct, declared, &parts)
            }
        }
    }

    /// Only a vector can be indexed as a value; anything else goes through a variable.
    pub fn extract_dynamic(&mut self, composite: Value, index: Value, part: TypeId) -> Word {
        let (ty, value, index) = (self.type_of(composite), self.operand(composite), self.index(index));
        if let Type::Vector(..) = self.module.defs.types[ty] {
            return self.shaped(Spv::VectorExtractDynamic, self.shape(part), &[value, index]);
        }
        let copy = Place::whole(self.local_variable(ty), StorageClass::Function, ty);
        self.store(&copy, value);
        self.load(&copy.part(index, part, Form::Logical))
    }

    /// The operations that give no pointer.
    pub fn buffer(&mut self, op: BufferOp, args: &[Value], ty: TypeId) -> Option<Word> {
        const WORD: Shape = Shape::one(Scalar::U32);
        let (handle, buffer, form) = self.buffer_place(args[0])?;
        Some(match op {
            BufferOp::Length if buffer.holds_one() => {
                let (block, fields) = (self.address(&handle), self.module.defs.types.part_count(buffer.element)?);
                self.shaped(Spv::ArrayLength, WORD, &[block, fields - 1])
            }
            // Elements that take no bytes cannot be counted.
            BufferOp::Length if form.rules()?.array_stride(&self.module.defs, buffer.element) == 0 => self.uint(0),
            BufferOp::Length => {
                let block = self.address(&handle);
                let count = self.shaped(Spv::ArrayLength, WORD, &[block, 0]);
                if buffer.kind != BufferKind::ByteAddress {
                    return Some(count);
                }
                let size = self.uint(4);
                self.shaped(Spv::IMul, WORD, &[count, size])
            }
            BufferOp::Stride => self.uint(form.rules()?.array_stride(&self.module.defs, buffer.element)),
            BufferOp::LoadBytes => {
                let place = self.byte_place(args[0], args[1], ty)?;
                self.load(&place)
            }
            BufferOp::StoreBytes => {
                let (place, value) = (self.byte_place(args[0], args[1], self.type_of(args[2]))?, self.operand(args[2]));
                self.store(&place, value);
                return None;
            }
            _ => self.unsupported(format_args!("`{}` on this buffer", op.name())),
        })
    }
}
