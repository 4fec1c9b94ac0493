//! Places: what an expression names, found once and then read or written.

use super::Lowerer;
use super::numeric::Values;
use super::passing::Operand;
use super::pointers::LaidOut;
use crate::ir::{Binary, Compare, Id, Op, Scalar, Space, Swizzle, Type, TypeId, Value};
use crate::model::tree::{Expr, ExprKind, Local, LocalId, OPTIONAL_VALUE};
use crate::model::{Bits, DeclId, DeclRef, Ty, TyKind};

/// What a local stands for.
#[derive(Clone, Copy)]
pub enum Binding {
    Value(Value),
    Address(Value),
    /// An interface value that is known to hold this type, and is kept as one.
    Unboxed(Ty, Value),
    /// The address of an interface value's tag, for a hidden local that only an opened type refers to.
    Tag(Value),
}

#[derive(Clone)]
pub enum Place<'a> {
    Value(Value),
    Pointer(Value),
    /// What a pointer reaches under a layout that the IR's pointers lack.
    LaidOut(LaidOut),
    /// A place that was read already, with what it held. Only writing goes to it again.
    Read(Value, Box<Place<'a>>),
    /// A part without an address: writing it may mean reading and writing the whole.
    Part(Box<Place<'a>>, Step<'a>),
    Accessors(DeclRef<'a>, Vec<Operand<'a>>),
    /// A place that may lie in these copies of arguments, which go back whenever it is written.
    InCopies(Box<Place<'a>>, Vec<(Value, Place<'a>)>),
    /// The one of these that an `int` counts to.
    Choice(Value, Vec<Place<'a>>),
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Index(u32),
    Element(Value),
    Swizzle(Swizzle),
    Cells(&'a [(u8, u8)]),
    Items(&'a [u32], TypeId),
    Bits(Bits, TypeId),
    /// From the first type, which the whole has, to the second.
    Convert(TypeId, TypeId),
    /// The same, between types that differ only in the order of their matrices.
    Reorder(TypeId, TypeId),
    /// From a type with interface values in it to what it is when this opened type is that one.
    Unbox {
        boxed: Ty,
        opened: Ty,
        holds: Ty,
    },
}

pub fn is_immutable(space: Space) -> bool {
    matches!(
        space,
        Space::Constant | Space::Specialization | Space::Parameter | Space::Uniform | Space::ReadOnlyStorage
    )
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn local(&self, local: LocalId) -> Local<'a> {
        self.frame.locals[local.index()]
    }

    /// After a branch, a test may have kept control away from here.
    fn is_surely_none(&mut self, optional: &Place<'a>) -> bool {
        let &Place::Value(value @ Value::Constant(_)) = optional else { return false };
        self.frame.site.is_none()
            && self.code.function.regions.len() == 1
            && value == self.module.defs.zero(self.type_of(value))
    }

    pub(super) fn bind(&mut self, local: LocalId, binding: Binding) {
        self.describe_binding(local, binding);
        self.frame.bindings[local.index()] = Some(binding);
    }

    pub(super) fn place(&mut self, expr: &Expr<'a>) -> Place<'a> {
        let (whole, step) = match expr.kind {
            ExprKind::Local(local) => return self.local_place(local, expr.ty),
            ExprKind::Global(&global) => {
                self.set_span(expr.span);
                return self.global_place(global);
            }
            ExprKind::Dereference(pointer) => {
                let address = self.value(pointer);
                return self.dereference(address);
            }
            ExprKind::Contents(buffer) => {
                let (buffer, contents) = (self.value(buffer), self.lower_type(expr.ty));
                return Place::Pointer(self.contents_pointer(buffer, contents));
            }
            ExprKind::Access(&(storage, args)) => return self.accessed_place(storage, args, expr, false),
            ExprKind::Open(value, holder) => return self.open(value, holder, expr.ty),
            ExprKind::Field(whole, field) => return self.field_place(whole, field, expr),
            ExprKind::Part(whole, index) => {
                let ty = self.concrete(whole.ty);
                if self.model.is_optional_pointer(ty) {
                    return self.part_of_optional_pointer(whole, index);
                }
                let place = self.place(whole);
                if index == OPTIONAL_VALUE
                    && matches!(self.model.kind(ty), TyKind::Optional(_))
                    && self.is_surely_none(&place)
                {
                    self.error_at(expr.span, "this is always `none`, so it has no `value`");
                }
                (place, Step::Index(index))
            }
            ExprKind::Item { whole, start, is_in_run } => {
                (self.place(whole), Step::Index(self.item_position(start, is_in_run)))
            }
            ExprKind::Parts(whole, indices) => (self.place(whole), Step::Items(indices, self.lower_type(expr.ty))),
            ExprKind::Swizzle(whole, swizzle) if let Some(length) = self.nested_length(whole.ty) => {
                let whole = self.place(whole);
                return self.nested_swizzle(whole, length, swizzle, expr.ty);
            }
            ExprKind::Swizzle(whole, swizzle) => (self.place(whole), Step::Swizzle(swizzle)),
            ExprKind::Reorder(whole) => {
                (self.place(whole), Step::Reorder(self.lower_type(whole.ty), self.lower_type(expr.ty)))
            }
            ExprKind::Cells(whole, cells) => (self.place(whole), Step::Cells(cells)),
            ExprKind::Index(whole, index) => {
                let (place, index) = (self.place(whole), self.value(index));
                let (is_single, whole) = (self.nested_length(whole.ty) == Some(1), self.lower_type(whole.ty));
                let count = self.module.defs.types.part_count(whole).unwrap_or(0);
                let known = self
                    .module
                    .defs
                    .as_number(index)
                    .and_then(|index| u32::try_from(index.to_int()).ok())
                    .filter(|&index| index < count);
                // A one-component vector is a scalar here.
                if is_single || matches!(self.module.defs.types[whole], Type::Scalar(_)) {
                    return place;
                }
                (place, known.map_or(Step::Element(index), Step::Index))
            }
            _ => return Place::Value(self.value(expr)),
        };
        self.set_span(expr.span);
        self.part(whole, step)
    }

    fn part_of_optional_pointer(&mut self, whole: &Expr<'a>, index: u32) -> Place<'a> {
        if index == OPTIONAL_VALUE {
            return self.place(whole);
        }
        let pointer = self.value(whole);
        Place::Value(self.is_not_null(pointer))
    }

    pub(super) fn is_not_null(&mut self, pointer: Value) -> Value {
        let null = self.module.defs.int(Scalar::U64, 0);
        let address = self.convert(pointer, self.type_of(null));
        self.compare(Compare::NotEqual, address, null)
    }

    pub(super) fn local_place(&mut self, local: LocalId, ty: Ty) -> Place<'a> {
        match self.frame.bindings[local.index()] {
            Some(Binding::Value(value)) => Place::Value(value),
            Some(Binding::Address(pointer)) => Place::Pointer(pointer),
            Some(Binding::Unboxed(holds, value)) => {
                let interface = self.concrete(ty);
                Place::Value(self.erase(value, holds, interface))
            }
            Some(Binding::Tag(_)) | None => {
                let ty = self.lower_type(ty);
                Place::Value(self.fail(ty, format!("`{}` has no value here", self.local(local).name)))
            }
        }
    }

    fn field_place(&mut self, whole: &Expr<'a>, field: DeclId, expr: &Expr<'a>) -> Place<'a> {
        let whole = self.place(whole);
        self.set_span(expr.span);
        let ty = self.lower_type(expr.ty);
        self.member_place(whole, field, ty)
    }

    pub(super) fn member_place(&mut self, whole: Place<'a>, field: DeclId, ty: TypeId) -> Place<'a> {
        let Some(owner) = self.model.decl(field).parent else { return whole };
        let member = self.model.fields(owner).member(field);
        if member.bits.is_some_and(|bits| bits.width == 0) {
            return Place::Value(self.module.defs.zero(ty));
        }
        let slot = self.part(whole, Step::Index(member.slot));
        match member.bits {
            Some(bits) => self.part(slot, Step::Bits(bits, ty)),
            None => slot,
        }
    }

    /// A property or subscript. `wants_address` prefers its `ref` to its `get` and `set`.
    pub(super) fn accessed_place(
        &mut self,
        storage: DeclRef<'a>,
        args: &[Expr<'a>],
        expr: &Expr<'a>,
        wants_address: bool,
    ) -> Place<'a> {
        if let Some(decl) = self.model.place_accessor(storage.decl, wants_address) {
            let operands = self.operands(decl, args);
            self.set_span(expr.span);
            let accessor = self.concrete_ref(DeclRef { decl, ..storage });
            return self.reference(accessor, operands);
        }
        // `this` is only located, since the setter may write it; the indices are evaluated now.
        let has_this = self.model.signature(storage.decl).this.is_some();
        let mut operands = Vec::new();
        for (index, arg) in args.iter().enumerate() {
            let place = if index == 0 && has_this { self.place(arg) } else { Place::Value(self.value(arg)) };
            operands.push(Operand { place, ty: self.concrete(arg.ty) });
        }
        self.set_span(expr.span);
        Place::Accessors(self.concrete_ref(storage), operands)
    }

    pub(super) fn part(&mut self, whole: Place<'a>, step: Step<'a>) -> Place<'a> {
        match (whole, step) {
            (whole, Step::Reorder(from, to)) if from == to => whole,
            (Place::Value(value), _) => Place::Value(self.read_part(value, step)),
            (Place::Part(inner, Step::Swizzle(outer)), Step::Swizzle(swizzle)) => {
                let composed = swizzle.components().iter().map(|&component| outer.components()[usize::from(component)]);
                self.part(*inner, Step::Swizzle(composed.collect()))
            }
            (whole @ Place::Part(_, Step::Swizzle(_)), Step::Index(index)) => {
                self.part(whole, Step::Swizzle([index as u8].into_iter().collect()))
            }
            (Place::Pointer(pointer), _) => match self.part_pointer(pointer, step) {
                Some(part) => Place::Pointer(part),
                None => Place::Part(Box::new(Place::Pointer(pointer)), step),
            },
            (Place::LaidOut(whole), _) => {
                self.laid_out_part(whole, step).unwrap_or_else(|| Place::Part(Box::new(Place::LaidOut(whole)), step))
            }
            (Place::InCopies(whole, copies), _) => Place::InCopies(Box::new(self.part(*whole, step)), copies),
            (Place::Choice(selector, all), _) => {
                Place::Choice(selector, all.into_iter().map(|one| self.part(one, step)).collect())
            }
            (whole, _) => Place::Part(Box::new(whole), step),
        }
    }

    fn part_pointer(&mut self, pointer: Value, step: Step<'a>) -> Option<Value> {
        let (_, whole) = self.module.defs.types.as_pointer(self.type_of(pointer))?;
        let count = self.module.defs.types.part_count(whole);
        match (step, self.module.defs.types[whole]) {
            (Step::Index(0), Type::Scalar(_)) => Some(pointer),
            (Step::Index(index), _) if count.is_none_or(|count| index >= count) => None,
            (Step::Index(index), Type::Struct(_)) => Some(self.build().field_pointer(pointer, index)),
            (Step::Index(index), _) => {
                let index = self.module.defs.int(Scalar::I32, index.into());
                Some(self.build().element_pointer(pointer, index))
            }
            (Step::Element(index), _) => Some(self.build().element_pointer(pointer, index)),
            (Step::Swizzle(swizzle), _) if swizzle.components().len() == 1 => {
                self.part_pointer(pointer, Step::Index(swizzle.components()[0].into()))
            }
            (Step::Cells(&[(row, column)]), _) => {
                let row = self.part_pointer(pointer, Step::Index(row.into()))?;
                self.part_pointer(row, Step::Index(column.into()))
            }
            _ => None,
        }
    }

    pub(super) fn read(&mut self, place: &Place<'a>) -> Value {
        match place {
            Place::Value(value) | Place::Read(value, _) => *value,
            Place::Pointer(pointer) if matches!(self.kind_of(*pointer), Type::Pointer(..)) => {
                self.build().load(*pointer)
            }
            // What an error left behind.
            Place::Pointer(unknown) => *unknown,
            Place::LaidOut(place) => self.read_laid_out(*place),
            Place::Part(whole, step) => {
                let whole = self.read(whole);
                self.read_part(whole, *step)
            }
            Place::InCopies(place, _) => self.read(place),
            Place::Choice(selector, all) => {
                self.for_chosen(*selector, all, &mut |lowerer, one| Some(lowerer.read(one))).unwrap_or(*selector)
            }
            Place::Accessors(storage, operands) => match self.model.accessor(storage.decl, "get") {
                Some(decl) => self.invoke(DeclRef { decl, ..*storage }, operands.clone()),
                None => {
                    let ty = self.model.type_of_ref(*storage);
                    let ty = self.ir_type(ty);
                    self.fail(ty, "this has no `get`, so it cannot be read")
                }
            },
        }
    }

    fn extract(&mut self, whole: Value, index: u32) -> Value {
        let ty = self.type_of(whole);
        match self.module.defs.types.part_count(ty) {
            Some(count) if index < count => self.build().extract(whole, index),
            None if index == 0 => whole,
            _ => self.fail(TypeId::I32, "with these generic arguments there is no such part"),
        }
    }

    fn read_part(&mut self, whole: Value, step: Step<'a>) -> Value {
        match step {
            Step::Index(index) => self.extract(whole, index),
            Step::Element(index) => {
                let ty = self.type_of(whole);
                let ty = self.module.defs.types.part(ty, 0);
                self.build().value(Op::ExtractDynamic, &[whole, index], ty)
            }
            Step::Swizzle(swizzle) => self.swizzle(whole, swizzle),
            Step::Cells(cells) => {
                let cell = |&(row, column): &(u8, u8)| {
                    let row = self.extract(whole, row.into());
                    self.extract(row, column.into())
                };
                let cells: Values = cells.iter().map(cell).collect();
                let scalar = self.module.defs.types.scalar_of(self.type_of(whole)).unwrap_or(Scalar::I32);
                let ty = self.module.defs.types.vector(scalar, cells.len() as u8);
                self.assemble(&cells, ty)
            }
            Step::Items(indices, ty) => {
                let items: Values = indices.iter().map(|&index| self.extract(whole, index)).collect();
                self.construct(&items, ty)
            }
            Step::Bits(bits, ty) => self.read_bits(whole, bits, ty),
            Step::Convert(_, to) => self.convert(whole, to),
            Step::Reorder(_, to) => self.reorder(whole, to),
            Step::Unbox { boxed, opened, holds } => self.unbox(whole, boxed, opened, holds),
        }
    }

    pub(super) fn read_bits(&mut self, storage: Value, Bits { offset, width }: Bits, ty: TypeId) -> Value {
        let size = self.module.defs.types.scalar_of(self.type_of(storage)).map_or(32, Scalar::bits);
        let field = if self.module.defs.types.scalar_of(ty).is_some_and(Scalar::is_signed) {
            let signed = self.convert(storage, TypeId::scalar(Scalar::integer(size, true)));
            let at_top = self.shifted(Binary::ShiftLeft, signed, size - offset - width);
            self.shifted(Binary::ShiftRight, at_top, size - width)
        } else {
            let at_bottom = self.shifted(Binary::ShiftRight, storage, offset);
            self.binary_with(Binary::And, at_bottom, u64::MAX >> (64 - width))
        };
        self.convert(field, ty)
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        let Some((_, held)) = self.module.defs.types.as_pointer(self.type_of(pointer)) else { return };
        let value = if held == self.type_of(value) { value } else { self.storable(value) };
        if held != self.type_of(value) && !self.has_failed() {
            self.error("this value and its variable differ in length or in where they point");
        }
        self.code.writes += 1;
        self.build().store(pointer, value);
    }

    /// Only a pointer into device memory can be kept; the others must be traced back to their variable.
    pub(super) fn storable(&mut self, value: Value) -> Value {
        match self.kind_of(value) {
            Type::Pointer(space, pointee) if space != Space::Device => {
                let ty = self.module.defs.types.pointer(Space::Device, pointee);
                let message = "this address is not in device memory, so it can be passed and followed \
                    but not stored, returned or converted";
                self.fail(ty, message)
            }
            _ => self.hashed_if_string(value),
        }
    }

    pub(super) fn is_read_only(&self, place: &Place<'a>) -> bool {
        let Place::Pointer(pointer) = *place else { return false };
        self.module.defs.space_of(&self.code.function, pointer).is_some_and(is_immutable)
    }

    pub(super) fn write(&mut self, place: &Place<'a>, value: Value) {
        match place {
            _ if self.is_read_only(place) => self.error("cannot assign to this: it lies in memory that is read-only"),
            Place::Pointer(pointer) => self.store(*pointer, value),
            Place::LaidOut(place) => self.write_laid_out(*place, value),
            Place::Read(_, place) => self.write(place, value),
            Place::Part(whole, step) => self.write_part(whole, *step, value),
            Place::Accessors(storage, operands) => {
                let Some(decl) = self.model.accessor(storage.decl, "set") else { return };
                let (mut operands, signature) = (operands.clone(), self.model.signature(storage.decl));
                let new_value = Operand { place: Place::Value(value), ty: self.model.type_of_ref(*storage) };
                operands.insert(signature.all().count(), new_value);
                self.invoke(DeclRef { decl, ..*storage }, operands);
            }
            Place::InCopies(place, copies) => {
                // The originals may have changed since they were copied.
                for (copy, original) in copies {
                    if !self.keeps_writes(original) {
                        self.error("cannot assign to this: it lies in the value of a property that has no `set`");
                    }
                    let current = self.read(original);
                    self.store(*copy, current);
                }
                self.write(place, value);
                self.copy_back(copies);
            }
            Place::Choice(selector, all) => {
                self.for_chosen(*selector, all, &mut |lowerer, one| {
                    lowerer.write(one, value);
                    None
                });
            }
            // A field of no bits.
            Place::Value(_) => {}
        }
    }

    fn keeps_writes(&mut self, place: &Place<'a>) -> bool {
        match place {
            Place::Part(whole, _) | Place::InCopies(whole, _) | Place::Read(_, whole) => self.keeps_writes(whole),
            Place::Accessors(storage, _) => self.model.accessor(storage.decl, "set").is_some(),
            Place::Choice(_, all) => all.iter().all(|one| self.keeps_writes(one)),
            Place::Pointer(_) | Place::LaidOut(_) | Place::Value(_) => true,
        }
    }

    fn write_part(&mut self, whole: &Place<'a>, step: Step<'a>, value: Value) {
        let new = match (step, whole) {
            _ if self.is_read_only(whole) => value,
            (Step::Reorder(original, _), _) => self.reorder(value, original),
            (Step::Convert(original, _), _) => self.convert(value, original),
            (Step::Unbox { boxed, opened, holds }, _) => self.rebox(value, boxed, opened, holds),
            (Step::Swizzle(swizzle), &Place::Pointer(pointer)) if swizzle.components().len() > 1 => {
                let (_, vector) = self.build().pointer_type(pointer);
                let is_whole = swizzle.components().iter().copied().eq(0..self.component_count(vector) as u8);
                self.build().effect(if is_whole { Op::Store } else { Op::StoreSwizzle(swizzle) }, &[pointer, value]);
                return;
            }
            (Step::Cells(cells), Place::Pointer(_) | Place::LaidOut(_)) if cells.len() > 1 => {
                for (index, cell) in cells.chunks(1).enumerate() {
                    let (cell, component) =
                        (self.part(whole.clone(), Step::Cells(cell)), self.extract(value, index as u32));
                    self.write(&cell, component);
                }
                return;
            }
            (Step::Items(indices, _), Place::Pointer(_)) => {
                for (position, &index) in indices.iter().enumerate() {
                    let (item, part) =
                        (self.part(whole.clone(), Step::Index(index)), self.extract(value, position as u32));
                    self.write(&item, part);
                }
                return;
            }
            (Step::Bits(Bits { offset, width }, _), _) => {
                let old = self.read(whole);
                let value = self.convert(value, self.type_of(old));
                let (moved, mask) =
                    (self.shifted(Binary::ShiftLeft, value, offset), (u64::MAX >> (64 - width)) << offset);
                let (kept, field) =
                    (self.binary_with(Binary::And, old, !mask), self.binary_with(Binary::And, moved, mask));
                self.binary(Binary::Or, kept, field)
            }
            (_, Place::Pointer(_)) => return self.error("with these generic arguments there is no such part"),
            _ => {
                let old = self.read(whole);
                let copy = self.temporary(old);
                let part = self.part(Place::Pointer(copy), step);
                self.write(&part, value);
                self.build().load(copy)
            }
        };
        self.write(whole, new);
    }

    /// The address of a new variable that holds `value`.
    pub(super) fn temporary(&mut self, value: Value) -> Value {
        let value = self.hashed_if_string(value);
        self.build().variable_of(value)
    }
}
