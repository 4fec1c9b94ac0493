//! The type of each type's derivative, and the way between it and the source's `Differential`.
//!
//! A struct's derivative is its `Differential` wherever that has just the fields that derivatives need. An optional or
//! an interface value is the exception: its flag or tag is no derivative, and is put back at the boundary.

use rustc_hash::FxHashMap;

use super::code::Code;
use crate::ir::{Builder, Differential, Field, Length, OwnSums, Scalar, Struct, StructId, Type, TypeId, Types, Value};
use crate::ir::{Compare, Decoration, find_decoration};

pub struct Tangents {
    declared: FxHashMap<StructId, Differential>,
    pub own_sums: FxHashMap<StructId, OwnSums>,
    /// `None` for a struct without a derivative.
    structs: FxHashMap<StructId, Option<StructTangent>>,
}

struct StructTangent {
    ty: TypeId,
    /// For each field of the struct, the field of `ty` that holds its derivative.
    members: Vec<Option<u32>>,
}

impl Tangents {
    pub fn new(declared: FxHashMap<StructId, Differential>, own_sums: FxHashMap<StructId, OwnSums>) -> Self {
        Tangents { declared, own_sums, structs: FxHashMap::default() }
    }

    pub fn of(&mut self, types: &mut Types, ty: TypeId) -> Option<TypeId> {
        match types[ty] {
            Type::Array(_, Length::Unbounded | Length::Fixed(0)) => None,
            Type::Array(element, length) => {
                let element = self.of(types, element)?;
                Some(types.intern(Type::Array(element, length)))
            }
            Type::Struct(id) => {
                if !self.structs.contains_key(&id) {
                    let tangent = self.of_struct(types, id, ty);
                    self.structs.insert(id, tangent);
                }
                self.structs[&id].as_ref().map(|tangent| tangent.ty)
            }
            other => other.scalar().filter(|scalar| scalar.is_float()).map(|_| ty),
        }
    }

    fn of_struct(&mut self, types: &mut Types, id: StructId, ty: TypeId) -> Option<StructTangent> {
        let fields = types.structs[id].fields.clone();
        let (wanted, declared) = match self.declared.get(&id) {
            Some(Differential::None | Differential::Pointer(..)) => return None,
            Some(Differential::Value(wanted, members)) => (Some(*wanted), members.clone()),
            None => (None, (0..fields.len() as u32).map(Some).collect()),
        };
        let tangents: Vec<_> =
            fields.iter().zip(&declared).map(|(field, member)| member.and_then(|_| self.of(types, field.ty))).collect();
        let fits = match wanted {
            Some(wanted) => (tangents.iter().zip(&declared))
                .all(|(tangent, member)| tangent.zip(*member).is_none_or(|(ty, at)| types.part(wanted, at) == ty)),
            None => fields.iter().zip(&tangents).all(|(field, &tangent)| tangent == Some(field.ty)),
        };
        if fits {
            let ty = wanted.unwrap_or(ty);
            let members = tangents.iter().zip(declared).map(|(tangent, member)| tangent.and(member)).collect();
            let has_floats = types.contains(ty, &|part| part.scalar().is_some_and(Scalar::is_float));
            return has_floats.then_some(StructTangent { ty, members });
        }
        let mut kept = Vec::new();
        let members = fields.into_iter().zip(tangents).map(|(field, tangent)| {
            kept.push(Field { ty: tangent?, decorations: Vec::new(), ..field });
            Some(kept.len() as u32 - 1)
        });
        let members = members.collect();
        let Struct { name, span, .. } = types.structs[id].clone();
        let definition = Struct { name: format!("{name}.Derivative").into(), fields: kept, decorations: vec![], span };
        (!definition.fields.is_empty()).then(|| StructTangent { ty: types.add_struct(definition), members })
    }

    /// Where the derivative of a composite's part is in the derivative of the composite.
    pub fn member(&mut self, types: &mut Types, whole: TypeId, index: u32) -> Option<u32> {
        self.of(types, whole)?;
        match types[whole] {
            Type::Struct(id) => self.structs[&id].as_ref()?.members[index as usize],
            _ => Some(index),
        }
    }

    /// The `Differential` of an `IDifferentiablePtrType`, or of an array of them.
    pub fn shadow(&self, types: &mut Types, ty: TypeId) -> Option<TypeId> {
        match types[ty] {
            Type::Array(element, length) => {
                let element = self.shadow(types, element)?;
                Some(types.intern(Type::Array(element, length)))
            }
            Type::Struct(id) => match self.declared.get(&id)? {
                Differential::Pointer(shadow, _) => Some(*shadow),
                Differential::None | Differential::Value(..) => None,
            },
            _ => None,
        }
    }

    /// The part of a value of type `differential` that stands for a part of a value of type `whole`.
    pub fn declared_member(&self, types: &Types, whole: TypeId, differential: TypeId, index: u32) -> Option<u32> {
        let Type::Struct(id) = types[whole] else { return Some(index) };
        match self.declared.get(&id) {
            Some(Differential::Value(ty, members) | Differential::Pointer(ty, members)) if *ty == differential => {
                members[index as usize]
            }
            // Inside an interface value, a derivative has the type of what it is the derivative of.
            _ => Some(index),
        }
    }

    /// The derivative of a value of type `ty`, from its `Differential`.
    pub fn import(&mut self, b: &mut Builder, ty: TypeId, differential: Value) -> Option<Value> {
        let (tangent, given) = (self.of(&mut b.defs.types, ty)?, b.type_of(differential));
        if tangent == given {
            return Some(differential);
        }
        let zero = b.defs.zero(tangent);
        if let Type::Array(element, _) = b.defs.types[ty] {
            return Some(map_elements(b, zero, |b, index| {
                let part = b.element(differential, index);
                self.import(b, element, part).expect("an array has a derivative only if its elements do")
            }));
        }
        Some((0..b.defs.types.part_count(ty)?).fold(zero, |whole, index| {
            let from = self.declared_member(&b.defs.types, ty, given, index);
            let Some((to, from)) = self.member(&mut b.defs.types, ty, index).zip(from) else { return whole };
            let (field, part) = (b.defs.types.part(ty, index), b.extract(differential, from));
            self.import(b, field, part).map_or(whole, |part| b.insert(whole, to, part))
        }))
    }

    /// The derivative of `primal` as a `Differential` of type `wanted`; `None` is zero.
    pub fn export(&mut self, b: &mut Builder, primal: Value, tangent: Option<Value>, wanted: TypeId) -> Value {
        let (ty, zero) = (b.type_of(primal), b.defs.zero(wanted));
        let Some(tangent_type) = self.of(&mut b.defs.types, ty) else { return zero };
        let Some(tangent) = tangent.or_else(|| self.zero(b, ty)) else { return zero };
        if tangent_type == wanted {
            return tangent;
        }
        let Type::Struct(id) = b.defs.types[ty] else {
            let element = b.defs.types.part(wanted, 0);
            return map_elements(b, zero, |b, index| {
                let (primal, tangent) = (b.element(primal, index), b.element(tangent, index));
                self.export(b, primal, Some(tangent), element)
            });
        };
        (0..b.defs.types.structs[id].fields.len() as u32).fold(zero, |whole, index| {
            let Some(to) = self.declared_member(&b.defs.types, ty, wanted, index) else { return whole };
            let (field, wanted) = (b.extract(primal, index), b.defs.types.part(wanted, to));
            let part = match self.member(&mut b.defs.types, ty, index) {
                Some(from) => {
                    let tangent = b.extract(tangent, from);
                    self.export(b, field, Some(tangent), wanted)
                }
                None if b.type_of(field) == wanted && !self.declared.contains_key(&id) => field,
                None => return whole,
            };
            let filled = b.insert(whole, to, part);
            // An interface value has room for one case, which is the one that the primal holds.
            let held = &b.defs.types.structs[id].fields[index as usize];
            let case = find_decoration!(held.decorations, Decoration::Case(it) => *it);
            case.map_or(filled, |case| {
                let (tag, case) = (b.extract(primal, 0), b.index(case));
                let is_held = b.compare(Compare::Equal, tag, case);
                b.select(is_held, filled, whole)
            })
        })
    }
}

/// An array like `like`, whose elements `element` gives.
pub fn map_elements(b: &mut Builder, like: Value, mut element: impl FnMut(&mut Builder, Value) -> Value) -> Value {
    let ty = b.type_of(like);
    let array = b.variable(ty);
    b.for_each_index(ty, |b, index| {
        let (place, value) = (b.element_pointer(array, index), element(b, index));
        b.store(place, value);
    });
    b.load(array)
}

/// A value of type `ty` whose bools are true.
pub fn present(b: &mut Builder, ty: TypeId) -> Value {
    let zero = if ty == TypeId::BOOL { b.truth(true) } else { b.defs.zero(ty) };
    let count =
        b.defs.types.as_struct(ty).filter(|it| !it.is_variant()).map_or(0, |definition| definition.fields.len() as u32);
    (0..count).fold(zero, |whole, index| {
        let field = b.defs.types.part(ty, index);
        let part = present(b, field);
        b.insert(whole, index, part)
    })
}

/// A derivative of type `ty` whose every float is a NaN.
pub fn not_a_number(b: &mut Builder, ty: TypeId) -> Value {
    let zero = b.defs.zero(ty);
    match b.defs.types[ty] {
        Type::Struct(id) => (0..b.defs.types.structs[id].fields.len() as u32).fold(zero, |whole, index| {
            let field = b.defs.types.part(ty, index);
            let part = not_a_number(b, field);
            b.insert(whole, index, part)
        }),
        Type::Array(element, Length::Fixed(_) | Length::Specialized(_)) => {
            map_elements(b, zero, |b, _| not_a_number(b, element))
        }
        other if other.scalar().is_some_and(Scalar::is_float) => b.float(ty, f64::NAN),
        _ => zero,
    }
}
