//! The types that each operation takes and gives.

use super::intrinsics;
use crate::ir::{Binary, Compare, Effects, Length, Op, Resource, Scalar, Space, Swizzle, Type, TypeId, Types, Unary};

pub fn is_made_of(ty: Type, wanted: impl Fn(Scalar) -> bool) -> bool {
    ty.scalar().is_some_and(wanted)
}

pub fn is_number(scalar: Scalar) -> bool {
    scalar != Scalar::Bool
}

pub fn is_index(ty: Type) -> bool {
    matches!(ty, Type::Scalar(scalar) if scalar.is_integer())
}

/// Of a scalar or a vector.
pub fn width(ty: Type) -> Option<u8> {
    match ty {
        Type::Scalar(_) => Some(1),
        Type::Vector(_, count) => Some(count),
        _ => None,
    }
}

fn element(types: &Types, whole: Type) -> Option<Type> {
    match whole {
        Type::Vector(scalar, _) => Some(Type::Scalar(scalar)),
        Type::Matrix { scalar, columns, .. } => Some(Type::vector(scalar, columns)),
        Type::Array(element, _) => Some(types[element]),
        _ => None,
    }
}

fn part(types: &Types, whole: Type, index: u32) -> Option<Type> {
    match whole {
        Type::Struct(id) => types.structs[id].fields.get(index as usize).map(|field| types[field.ty]),
        Type::Vector(_, count) | Type::Matrix { rows: count, .. } if index >= count.into() => None,
        Type::Array(_, Length::Fixed(length)) if index >= length => None,
        _ => element(types, whole),
    }
}

pub fn are_parts(types: &Types, whole: Type, parts: impl ExactSizeIterator<Item = Type>) -> bool {
    let is_composite = matches!(whole, Type::Struct(_)) || element(types, whole).is_some();
    is_composite
        && part(types, whole, parts.len() as u32).is_none()
        && parts.zip(0..).all(|(ty, index)| part(types, whole, index) == Some(ty))
}

fn swizzled(whole: Type, swizzle: &Swizzle) -> Option<Type> {
    let components = swizzle.components();
    let Type::Vector(scalar, count) = whole else { return None };
    let is_valid = components.len() >= 2 && components.iter().all(|&component| component < count);
    is_valid.then_some(Type::Vector(scalar, components.len() as u8))
}

fn bits(ty: Type) -> Option<u32> {
    match ty {
        Type::Pointer(Space::Device, _) => Some(64),
        _ => Some(ty.scalar().filter(|&scalar| is_number(scalar))?.bits() * u32::from(width(ty)?)),
    }
}

/// Of an operation that has neither regions nor a callee.
pub fn is_well_typed(types: &Types, op: &Op, args: &[Type], result: Type) -> bool {
    let gives = |ty: Option<Type>| ty == Some(result);
    let points_to = |space, ty: Option<Type>| match result {
        Type::Pointer(to, pointee) => to == space && Some(types[pointee]) == ty,
        _ => false,
    };
    match (op, args) {
        (Op::Unary(Unary::Negate), &[value]) => value == result && is_made_of(value, is_number),
        (Op::Unary(Unary::Not), &[value]) => value == result && is_made_of(value, |scalar| !scalar.is_float()),
        (Op::Binary(op), &[left, right]) => left == result && right == result && is_made_of(left, |x| takes(*op, x)),
        (Op::Compare(op), &[left, right]) if left == right => match op {
            Compare::Equal | Compare::NotEqual => gives(left.with_scalar(Scalar::Bool)),
            _ => gives(left.with_scalar(Scalar::Bool)) && is_made_of(left, is_number),
        },
        (Op::Select, &[condition, then, otherwise]) if then == result && otherwise == result => {
            condition == Type::Scalar(Scalar::Bool) || result.with_scalar(Scalar::Bool) == Some(condition)
        }
        (Op::Convert, &[value]) => {
            result.scalar().and_then(|scalar| value.with_scalar(scalar)).is_some_and(|ty| ty.is_like(result))
        }
        (Op::Bitcast, [Type::Resource(Resource::Dynamic { .. })]) => matches!(result, Type::Resource(_)),
        (Op::Bitcast, &[value]) => bits(value).is_some() && bits(value) == bits(result),
        (Op::Construct, parts) => match result {
            Type::Vector(scalar, count) => {
                let widths = parts.iter().map(|&part| width(part).filter(|_| part.scalar() == Some(scalar)));
                widths.map(|width| width.map(usize::from)).sum::<Option<usize>>() == Some(count.into())
            }
            _ => are_parts(types, result, parts.iter().copied()),
        },
        (Op::Splat, &[Type::Scalar(scalar)]) => result.scalar() == Some(scalar) && result != Type::Scalar(scalar),
        (Op::Extract(index), &[whole]) => gives(part(types, whole, *index)),
        (Op::ExtractDynamic, &[whole, index]) => is_index(index) && gives(element(types, whole)),
        (Op::Insert(index), &[whole, new]) => whole == result && part(types, whole, *index) == Some(new),
        (Op::Swizzle(swizzle), &[whole]) => gives(swizzled(whole, swizzle)),
        (Op::Variable, []) => matches!(result, Type::Pointer(Space::Function, ty) if ty != TypeId::VOID),
        (Op::Load, &[Type::Pointer(_, pointee)]) => types[pointee] == result,
        (Op::Store, &[Type::Pointer(space, pointee), value]) => {
            is_writable(space) && types[pointee] == value && result == Type::Void
        }
        (Op::StoreSwizzle(swizzle), &[Type::Pointer(space, pointee), value]) => {
            let components = swizzle.components();
            let are_distinct = components.iter().enumerate().all(|(index, one)| !components[..index].contains(one));
            is_writable(space)
                && are_distinct
                && swizzled(types[pointee], swizzle) == Some(value)
                && result == Type::Void
        }
        (Op::FieldPointer(index), &[Type::Pointer(space, whole)]) => {
            types.as_struct(whole).is_some() && points_to(space, part(types, types[whole], *index))
        }
        (Op::ElementPointer, &[Type::Pointer(space, whole), index]) => {
            is_index(index) && points_to(space, element(types, types[whole]))
        }
        (Op::OffsetPointer, &[pointer @ Type::Pointer(..), count]) => is_index(count) && pointer == result,
        (Op::NonUniform, &[value]) => value == result,
        (op, args) => intrinsics::is_well_typed(types, op, args, result),
    }
}

fn takes(op: Binary, scalar: Scalar) -> bool {
    match op {
        Binary::And | Binary::Or | Binary::Xor => !scalar.is_float(),
        Binary::ShiftLeft | Binary::ShiftRight => scalar.is_integer(),
        _ => is_number(scalar),
    }
}

fn is_writable(space: Space) -> bool {
    space != Space::ReadOnlyStorage && !Effects::writing(space).is_empty()
}
