//! Pointers that name a layout, and coherent loads and stores.
//!
//! In the IR a pointer has the target's natural layout. Under another, the place that it points at is followed by
//! byte offsets down to the parts on which both layouts agree, and those are reached through ordinary pointers.

use super::Lowerer;
use super::numeric::Values;
use super::places::{Place, Step};
use crate::ir::packing::Rules;
use crate::ir::{Decoration, Field, Named, Op, Scalar, Space, Struct, Type, TypeId, Value};
use crate::model::Ty;
use crate::source::Span;

/// A whole value is moved part by part, so its size bounds the code.
const MAX_MOVED_SCALARS: u64 = 1 << 14;

/// A `ty` that lies `offset` bytes after `base`.
#[derive(Clone, Copy)]
pub struct LaidOut {
    pub base: Value,
    offset: u32,
    ty: TypeId,
    rules: Rules,
    /// For a row of a column-major matrix, the bytes from one component to the next.
    spacing: Option<u32>,
}

impl<'a> Lowerer<'_, 'a> {
    /// What the IR's pointer to a `pointee` under `layout` points at. Were it the pointee itself, a device might have
    /// to support the natural layout too.
    pub(super) fn laid_out_pointee(&mut self, pointee: TypeId, layout: Ty) -> TypeId {
        let natural = Rules::device_pointer(self.target).packing;
        let Some(packing) = self.model.packing(layout).filter(|&packing| packing != natural) else { return pointee };
        *self.types.stand_ins.entry((pointee, packing)).or_insert_with(|| {
            let word = Field { name: "word".into(), ty: TypeId::U32, decorations: Vec::new(), span: Span::NONE };
            let (name, decorations) =
                (format!("{}_data", packing.name()).into(), vec![Decoration::StandsFor(pointee, packing)]);
            self.module.defs.types.add_struct(Struct { name, fields: vec![word], decorations, span: Span::NONE })
        })
    }

    /// What `pointer` points at, if it names a layout.
    fn named_layout(&mut self, pointer: Value) -> Option<LaidOut> {
        let Type::Pointer(Space::Device, pointee) = self.kind_of(pointer) else { return None };
        let (ty, packing) = self.module.defs.types.stood_for(pointee)?;
        if self.holds_variant(ty) {
            self.error("a pointer with a layout cannot reach an interface value");
        }
        Some(LaidOut { base: pointer, offset: 0, ty, rules: Rules::new(packing, self.target), spacing: None })
    }

    pub(super) fn dereference(&mut self, pointer: Value) -> Place<'a> {
        self.named_layout(pointer).map_or(Place::Pointer(pointer), |place| self.laid_out(place))
    }

    /// `pointer + count`, if the pointer names a layout.
    pub(super) fn laid_out_offset(&mut self, pointer: Value, count: Value) -> Option<Value> {
        let LaidOut { ty, rules, .. } = self.named_layout(pointer)?;
        let moved = self.moved(pointer, count, rules.array_stride(&self.module.defs, ty));
        Some(self.convert(moved, self.type_of(pointer)))
    }

    /// The address of `place`, as a `ty` if it is in device memory.
    pub(super) fn address_of(&mut self, place: Place<'a>, ty: TypeId) -> Value {
        let pointee = self.module.defs.types.without_pointer(ty);
        match place {
            Place::LaidOut(place) if place.spacing.is_none() => self.pointer_to(place, pointee),
            Place::Pointer(pointer) if self.module.defs.types.stood_for(pointee).is_some() => self.convert(pointer, ty),
            Place::Pointer(pointer) => pointer,
            _ => self.fail(ty, "this has no address"),
        }
    }

    /// `count` steps of `stride` bytes after `pointer`. Stepping a pointer needs no 64-bit integers of the device.
    fn moved(&mut self, pointer: Value, count: Value, stride: u32) -> Value {
        let (unit, size) = unit_of(stride);
        let types = &mut self.module.defs.types;
        let step = if stride > size { types.array(unit, stride / size) } else { unit };
        let ty = types.pointer(Space::Device, step);
        let start = self.convert(pointer, ty);
        self.build().value(Op::OffsetPointer, &[start, count], ty)
    }

    fn pointer_to(&mut self, place: LaidOut, pointee: TypeId) -> Value {
        let (size, ty) = (unit_of(place.offset).1, self.module.defs.types.pointer(Space::Device, pointee));
        let count = self.module.defs.int(Scalar::U32, (place.offset / size).into());
        let moved = if place.offset == 0 { place.base } else { self.moved(place.base, count, size) };
        self.convert(moved, ty)
    }

    fn laid_out(&mut self, place: LaidOut) -> Place<'a> {
        let (defs, both) = (&self.module.defs, [place.rules, Rules::device_pointer(self.target)]);
        let differs = |part: &Type| match *part {
            Type::Scalar(scalar) | Type::Vector(scalar, _) => differ(both, |rules| rules.scalar_size(scalar)),
            Type::Matrix { scalar, rows, columns, order } => {
                differ(both, |rules| rules.cell_steps(scalar, rows, columns, order))
            }
            Type::Array(element, _) => differ(both, |rules| rules.array_stride(defs, element)),
            Type::Struct(id) => differ(both, |rules| rules.field_offsets(defs, id)),
            _ => false,
        };
        if place.spacing.is_some() || defs.types.contains(place.ty, &differs) {
            return Place::LaidOut(place);
        }
        Place::Pointer(self.pointer_to(place, place.ty))
    }

    /// `None` for a part that has no place of its own.
    pub(super) fn laid_out_part(&mut self, whole: LaidOut, step: Step<'a>) -> Option<Place<'a>> {
        let (defs, rules) = (&self.module.defs, whole.rules);
        let (stride, spacing) = match (defs.types[whole.ty], step) {
            (Type::Struct(id), Step::Index(index)) => {
                let offset = whole.offset.checked_add(*rules.field_offsets(defs, id).get(index as usize)?)?;
                let ty = self.module.defs.types.part(whole.ty, index);
                return Some(self.laid_out(LaidOut { offset, ty, ..whole }));
            }
            (Type::Matrix { .. }, Step::Cells(&[(row, column)])) => {
                let row = self.laid_out_part(whole, Step::Index(row.into()))?;
                return Some(self.part(row, Step::Index(column.into())));
            }
            (Type::Array(element, _), _) => (rules.array_stride(defs, element), None),
            (Type::Vector(scalar, _), _) => (whole.spacing.unwrap_or(rules.scalar_size(scalar)), None),
            (Type::Matrix { scalar, rows, columns, order }, _) => {
                let (down, across) = rules.cell_steps(scalar, rows, columns, order);
                (down, Some(across).filter(|&across| columns > 1 && across != rules.scalar_size(scalar)))
            }
            _ => return None,
        };
        let mut part = LaidOut { ty: self.module.defs.types.part(whole.ty, 0), spacing, ..whole };
        let index = match step {
            Step::Index(index) => index,
            Step::Swizzle(swizzle) if swizzle.components().len() == 1 => swizzle.components()[0].into(),
            Step::Element(index) => {
                part.base = self.moved(whole.base, index, stride);
                0
            }
            _ => return None,
        };
        part.offset = whole.offset.checked_add(index.checked_mul(stride)?)?;
        Some(self.laid_out(part))
    }

    /// The places of a composite's parts.
    fn laid_out_parts(&mut self, whole: LaidOut) -> Option<Vec<Place<'a>>> {
        let count = self.module.defs.types.part_count(whole.ty);
        let count = count.filter(|_| self.scalar_count(whole.ty) <= MAX_MOVED_SCALARS);
        let parts = count.and_then(|count| (0..count).map(|at| self.laid_out_part(whole, Step::Index(at))).collect());
        if parts.is_none() {
            self.error(format!("a pointer with a layout moves at most {MAX_MOVED_SCALARS} scalars at once"));
        }
        parts
    }

    /// The integer that holds a bool, if `place` is one.
    fn bool_storage(&mut self, place: LaidOut) -> Option<(Value, TypeId)> {
        let stored = TypeId::scalar(Scalar::integer(8 * place.rules.scalar_size(Scalar::Bool), false));
        (place.ty == TypeId::BOOL).then(|| (self.pointer_to(place, stored), stored))
    }

    pub(super) fn read_laid_out(&mut self, place: LaidOut) -> Value {
        if let Some((pointer, _)) = self.bool_storage(place) {
            let number = self.build().load(pointer);
            return self.convert(number, TypeId::BOOL);
        }
        let Some(parts) = self.laid_out_parts(place) else { return self.module.defs.undefined(place.ty) };
        let parts: Values = parts.iter().map(|part| self.read(part)).collect();
        self.construct(&parts, place.ty)
    }

    pub(super) fn write_laid_out(&mut self, place: LaidOut, value: Value) {
        if let Some((pointer, stored)) = self.bool_storage(place) {
            let number = self.convert(value, stored);
            return self.store(pointer, number);
        }
        for (part, index) in self.laid_out_parts(place).into_iter().flatten().zip(0..) {
            let value = self.build().extract(value, index);
            self.write(&part, value);
        }
    }

    /// What `loadCoherent` and `storeCoherent` reach. All access to that memory becomes coherent, in the widest scope.
    pub(super) fn coherent_place(&mut self, address: Value) -> Place<'a> {
        let (space, root) = (self.module.defs.space_of(&self.code.function, address), self.code.function.root(address));
        let marked = match (space, root) {
            (Some(Space::Device), _) => Some(&mut self.code.function.decorations),
            (Some(Space::Function | Space::Private) | None, _) => None,
            (_, Value::Global(global)) => Some(&mut self.module.defs.globals[global].decorations),
            _ => {
                self.error("outside device memory, a coherent access must name its buffer or variable");
                None
            }
        };
        if let Some(decorations) = marked.filter(|decorations| !decorations.contains(&Decoration::Volatile)) {
            decorations.push(Decoration::Volatile);
            let is_new = space != Some(Space::Workgroup) && !decorations.contains(&Decoration::Coherent);
            decorations.extend(is_new.then_some(Decoration::Coherent));
        }
        self.dereference(address)
    }
}

fn differ<T: PartialEq>([a, b]: [Rules; 2], measure: impl Fn(Rules) -> T) -> bool {
    measure(a) != measure(b)
}

/// The widest integer, up to a word, that `bytes` holds a whole number of; and its size.
fn unit_of(bytes: u32) -> (TypeId, u32) {
    let size = 1 << bytes.trailing_zeros().min(2);
    (TypeId::scalar(Scalar::integer(8 * size, false)), size)
}
