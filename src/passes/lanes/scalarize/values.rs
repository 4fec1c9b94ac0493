//! Values as their leaves, and the operations that only rearrange them.

use std::ops::Range;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::places::Place;
use super::rays::QUERY_BYTES;
use super::{Scalarizer, places};
use crate::ir::{
    BufferKind, Compare, Constant, ConstantId, ConstantKind, Length, LocalId, Number, Resource, Scalar, Space,
    StructId, TextureShape, Type, TypeId, Value,
};
use rustc_hash::FxHashMap;

/// A value with more leaves than this stays in memory, so that a large array does not become as much code.
const MAX_LEAVES: u32 = 64;
/// Up to this many parts, an index picks one by comparisons and not through memory.
const MAX_SELECTED: u32 = 4;

pub type Leaves = SmallVec<[Value; 4]>;

#[derive(Clone)]
pub enum Flat {
    Leaves(Leaves),
    /// What a pointer points to, or where a large value is kept unchanged.
    Place(Place),
}

impl Flat {
    pub fn nothing() -> Flat {
        Flat::Leaves(Leaves::new())
    }
}

impl From<Leaves> for Flat {
    fn from(leaves: Leaves) -> Flat {
        Flat::Leaves(leaves)
    }
}

impl From<Value> for Flat {
    fn from(leaf: Value) -> Flat {
        Flat::Leaves(smallvec![leaf])
    }
}

impl From<Place> for Flat {
    fn from(place: Place) -> Flat {
        Flat::Place(place)
    }
}

/// Both saturate.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub leaves: u32,
    /// In the shader's own layout, where the leaves lie side by side.
    pub bytes: u32,
}

#[derive(Default)]
pub struct Measures {
    types: FxHashMap<TypeId, Measure>,
    /// What comes before each field.
    fields: FxHashMap<StructId, Rc<[Measure]>>,
}

impl Measure {
    fn plus(self, other: Measure) -> Measure {
        Measure { leaves: self.leaves.saturating_add(other.leaves), bytes: self.bytes.saturating_add(other.bytes) }
    }

    fn times(self, count: u32) -> Measure {
        Measure { leaves: self.leaves.saturating_mul(count), bytes: self.bytes.saturating_mul(count) }
    }
}

pub fn carrier(scalar: Scalar) -> Scalar {
    match scalar {
        Scalar::F16 => Scalar::F32,
        _ if scalar.is_integer() => Scalar::integer(scalar.bits().max(32), false),
        _ => scalar,
    }
}

pub fn carried(number: Number) -> Number {
    number.convert(carrier(number.scalar))
}

/// The leaves of a type that has no parts.
pub fn words(ty: Type) -> Option<(Scalar, u32)> {
    Some(match ty {
        Type::Scalar(scalar) => (carrier(scalar), 1),
        Type::Pointer(Space::Function | Space::Private, _) => (Scalar::U32, 1),
        Type::Pointer(..) => (Scalar::U64, 1),
        Type::Array(_, Length::Unbounded) => (Scalar::U64, 2),
        Type::Resource(Resource::Buffer(buffer)) => match buffer.kind {
            BufferKind::Constant | BufferKind::Texture | BufferKind::ParameterBlock => (Scalar::U64, 1),
            BufferKind::Structured | BufferKind::ByteAddress => (Scalar::U64, 2),
            BufferKind::Append | BufferKind::Consume => (Scalar::U64, 4),
        },
        Type::Resource(Resource::Texture(texture)) if texture.is_combined || texture.shape == TextureShape::Buffer => {
            (Scalar::U64, 2)
        }
        Type::Void | Type::String | Type::Resource(Resource::RayQuery { .. }) => (Scalar::U32, 0),
        Type::Resource(_) => (Scalar::U64, 1),
        Type::Vector(..) | Type::Matrix { .. } | Type::Array(..) | Type::Struct(_) => return None,
    })
}

impl Scalarizer<'_, '_> {
    pub fn part_count(&self, ty: TypeId) -> u32 {
        match self.kind(ty) {
            Type::Array(_, length) => crate::layout::bytes::element_count(self.out.defs, length).unwrap_or(0),
            _ => self.out.defs.types.part_count(ty).unwrap_or(0),
        }
    }

    pub fn part_type(&mut self, ty: TypeId, index: u32) -> TypeId {
        self.out.defs.types.part(ty, index)
    }

    pub fn measure(&mut self, ty: TypeId) -> Measure {
        match (self.kind(ty), words(self.kind(ty))) {
            (Type::Resource(Resource::RayQuery { .. }), _) => Measure { leaves: 0, bytes: QUERY_BYTES },
            (_, Some((scalar, count))) => Measure { leaves: 1, bytes: scalar.bits() / 8 }.times(count),
            _ => self.shader.measures.types.get(&ty).copied().unwrap_or_else(|| {
                let measure = self.measure_before(ty, self.part_count(ty));
                self.shader.measures.types.insert(ty, measure);
                measure
            }),
        }
    }

    /// Of the parts before `index`.
    pub fn measure_before(&mut self, ty: TypeId, index: u32) -> Measure {
        let Type::Struct(id) = self.kind(ty) else {
            let part = self.part_type(ty, 0);
            return self.measure(part).times(index);
        };
        if !self.shader.measures.fields.contains_key(&id) {
            let mut sums = vec![Measure::default()];
            for field in 0..self.part_count(ty) {
                let field = self.part_type(ty, field);
                sums.push(sums[sums.len() - 1].plus(self.measure(field)));
            }
            self.shader.measures.fields.insert(id, sums.into());
        }
        self.shader.measures.fields[&id][index as usize]
    }

    pub fn leaf_count(&mut self, ty: TypeId) -> usize {
        self.measure(ty).leaves as usize
    }

    pub fn is_large(&mut self, ty: TypeId) -> bool {
        self.measure(ty).leaves > MAX_LEAVES
    }

    fn leaf_range(&mut self, ty: TypeId, index: u32) -> Range<usize> {
        self.measure_before(ty, index).leaves as usize..self.measure_before(ty, index + 1).leaves as usize
    }

    pub fn leaf_scalars(&mut self, ty: TypeId) -> SmallVec<[Scalar; 16]> {
        if let Some((scalar, count)) = words(self.kind(ty)) {
            return smallvec![scalar; count as usize];
        }
        let mut scalars = SmallVec::new();
        for index in 0..if self.leaf_count(ty) == 0 { 0 } else { self.part_count(ty) } {
            let part = self.part_type(ty, index);
            scalars.extend(self.leaf_scalars(part));
        }
        scalars
    }

    pub fn define(&mut self, local: LocalId, flat: Flat) {
        if let (Some(name), Flat::Leaves(leaves)) = (&self.source.locals[local].name, &flat) {
            let is_vector = matches!(self.kind(self.source.locals[local].ty), Type::Vector(..));
            for (index, &leaf) in leaves.iter().enumerate() {
                let Value::Local(leaf) = leaf else { continue };
                self.out.function.locals[leaf].name.get_or_insert_with(|| match is_vector {
                    true => format!("{name}_{}", ["x", "y", "z", "w"][index % 4]).into(),
                    false => name.clone(),
                });
            }
        }
        self.values[local] = flat;
    }

    pub fn flat(&mut self, value: Value) -> Flat {
        match value {
            Value::Local(local) => self.values[local].clone(),
            Value::Global(global) => self.global(global).into(),
            Value::Constant(constant) if self.is_large(self.type_of(value)) => self.table(constant).into(),
            Value::Constant(constant) => {
                let mut numbers = Vec::new();
                self.constant_leaves(constant, &mut numbers);
                Flat::Leaves(numbers.into_iter().map(|number| self.out.defs.number(number)).collect())
            }
        }
    }

    pub fn constant_leaves(&mut self, constant: ConstantId, numbers: &mut Vec<Number>) {
        let Constant { ty, kind } = self.out.defs.constants[constant].clone();
        match kind {
            ConstantKind::Number(number) => numbers.push(carried(number)),
            ConstantKind::Composite(parts) => parts.into_iter().for_each(|part| self.constant_leaves(part, numbers)),
            _ => numbers.extend(self.leaf_scalars(ty).into_iter().map(|scalar| Number::from_bits(scalar, 0))),
        }
    }

    /// Of a value that is not large.
    pub fn leaves(&mut self, value: Value) -> Leaves {
        match self.flat(value) {
            Flat::Leaves(leaves) => leaves,
            Flat::Place(place) => smallvec![self.pointer_leaf(place, self.type_of(value))],
        }
    }

    pub fn leaf(&mut self, value: Value) -> Value {
        self.leaves(value)[0]
    }

    pub fn construct_value(&mut self, parts: &[Value], ty: TypeId) -> Flat {
        if !self.is_large(ty) {
            return Flat::Leaves(parts.iter().flat_map(|&part| self.leaves(part)).collect());
        }
        let whole = self.temporary(ty);
        for (index, &part) in (0..).zip(parts) {
            let place = self.part(whole, ty, index);
            self.store(place, part);
        }
        whole.into()
    }

    pub fn extract(&mut self, whole: Value, index: u32) -> Flat {
        let ty = self.type_of(whole);
        match self.flat(whole) {
            Flat::Leaves(leaves) => Leaves::from_slice(&leaves[self.leaf_range(ty, index)]).into(),
            Flat::Place(place) => {
                let (place, part) = (self.part(place, ty, index), self.part_type(ty, index));
                self.view(place, part)
            }
        }
    }

    /// The value in a place that will not change.
    pub fn view(&mut self, place: Place, ty: TypeId) -> Flat {
        if self.is_large(ty) { place.into() } else { self.read(place, ty).into() }
    }

    pub fn extract_dynamic(&mut self, whole: Value, index: Value, part: TypeId) -> Flat {
        let (ty, index) = (self.type_of(whole), self.index(index));
        let count = self.part_count(ty);
        let place = match (self.flat(whole), whole) {
            (Flat::Place(place), _) => place,
            (Flat::Leaves(array), _) if matches!(self.kind(ty), Type::Array(_, Length::Unbounded)) => {
                let element = self.host_element(&array, index, part, places::Memory::Fixed);
                return self.view(element, part);
            }
            (Flat::Leaves(leaves), _) if (1..=MAX_SELECTED).contains(&count) => {
                let mut chosen = Leaves::from_slice(&leaves[self.leaf_range(ty, 0)]);
                for candidate in 1..count {
                    let is_it = self.out.compare_with(Compare::Equal, index, candidate);
                    for (chosen, &leaf) in chosen.iter_mut().zip(&leaves[self.leaf_range(ty, candidate)]) {
                        *chosen = self.out.select(is_it, leaf, *chosen);
                    }
                }
                return chosen.into();
            }
            (_, Value::Constant(constant)) => self.table(constant),
            _ => self.copy_of(whole),
        };
        let element = self.element(place, ty, index);
        self.view(element, part)
    }

    pub fn insert(&mut self, whole: Value, index: u32, part: Value) -> Flat {
        let ty = self.type_of(whole);
        if self.is_large(ty) {
            let copy = self.copy_of(whole);
            let place = self.part(copy, ty, index);
            self.store(place, part);
            return copy.into();
        }
        let mut leaves = self.leaves(whole);
        leaves[self.leaf_range(ty, index)].copy_from_slice(&self.leaves(part));
        leaves.into()
    }

    pub fn select(&mut self, args: &[Value], ty: TypeId) -> Flat {
        let conditions = self.leaves(args[0]);
        if self.is_large(ty) {
            let chosen = self.copy_of(args[2]);
            let open = self.out.open_if(conditions[0]);
            self.store(chosen, args[1]);
            self.out.exit(open.leave(), &[]);
            self.out.close(open);
            return chosen.into();
        }
        let pairs = self.leaves(args[1]).into_iter().zip(self.leaves(args[2]));
        Flat::Leaves(pairs.zip(conditions.iter().cycle()).map(|((a, b), &is_a)| self.out.select(is_a, a, b)).collect())
    }
}
