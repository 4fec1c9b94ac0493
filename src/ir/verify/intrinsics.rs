//! The types that the built-in families of operations take and give.

use super::operations::{is_index, is_made_of, is_number, width};
use crate::ir::{
    AtomicOp, BufferOp, BufferType, Math, Op, RayOp, Resource, Scalar, StageOp, TextureAction, TextureOp,
    TextureOperands, TextureShape, TextureType, Type, Types, WaveOp,
};

const BOOL: Type = Type::Scalar(Scalar::Bool);
const U32: Type = Type::Scalar(Scalar::U32);

pub fn is_well_typed(types: &Types, op: &Op, args: &[Type], result: Type) -> bool {
    match (op, args) {
        (Op::Math(op), &[first, ..]) => math(*op, first, args, result),
        (Op::Buffer(op), &[Type::Resource(Resource::Buffer(ty)), ref rest @ ..]) => {
            buffer(types, *op, ty, rest, result)
        }
        (Op::Texture(op), &[Type::Resource(Resource::Texture(ty)), ref rest @ ..]) => texture(*op, ty, rest),
        (Op::Atomic(op), &[Type::Pointer(_, pointee), ref rest @ ..]) => atomic(*op, types[pointee], rest, result),
        (Op::Barrier(_), []) => result == Type::Void,
        (Op::Wave(op), _) => wave(*op, args, result),
        (Op::Derivative(_), &[value]) => value == result && is_made_of(value, Scalar::is_float),
        (Op::Stage(op), _) => stage_argument_counts(*op).contains(&args.len()),
        (Op::Ray(op), _) => ray(*op, args),
        (Op::SystemValue(_), []) => result != Type::Void,
        (Op::Describe(_), [] | [_]) => result == Type::Void,
        (Op::Printf, [Type::String, ..]) => result == Type::Void,
        _ => false,
    }
}

fn math(op: Math, first: Type, args: &[Type], result: Type) -> bool {
    use Math::{
        Abs, All, Any, Atan2, Clamp, CountBits, Cross, Determinant, Distance, Dot, FaceForward, FirstBitHigh,
        FirstBitLow, FloatToHalf, Fma, HalfToFloat, IsInf, IsNan, Length, Lerp, MatrixProduct, Max, Min, Pow, Reflect,
        Refract, ReverseBits, Sign, Smoothstep, Step, Transpose,
    };
    let Some(scalar) = first.scalar() else { return false };
    let count = match op {
        Clamp | Lerp | Smoothstep | Fma | Refract | FaceForward => 3,
        Min | Max | Pow | Atan2 | Step | Dot | Cross | Distance | Reflect | MatrixProduct => 2,
        _ => 1,
    };
    if args.len() != count {
        return false;
    }
    let are_alike = args.iter().all(|&arg| arg == first);
    let gives = |scalar| first.with_scalar(scalar) == Some(result);
    let is_word = matches!(scalar, Scalar::I32 | Scalar::U32);
    match op {
        Abs | Sign | Min | Max | Clamp => are_alike && is_number(scalar) && result == first,
        IsNan | IsInf => scalar.is_float() && gives(Scalar::Bool),
        CountBits | ReverseBits | FirstBitHigh | FirstBitLow => is_word && gives(Scalar::U32),
        HalfToFloat => scalar == Scalar::U32 && gives(Scalar::F32),
        FloatToHalf => scalar == Scalar::F32 && gives(Scalar::U32),
        Dot => are_alike && is_number(scalar) && width(first).is_some() && result == Type::Scalar(scalar),
        Length | Distance => are_alike && scalar.is_float() && width(first).is_some() && result == Type::Scalar(scalar),
        Refract => scalar.is_float() && args[1..] == [first, Type::Scalar(scalar)] && result == first,
        Any | All => scalar == Scalar::Bool && result == BOOL,
        MatrixProduct => {
            args[1].scalar() == Some(scalar) && product(scalar, first, args[1]).is_some_and(|ty| ty.is_like(result))
        }
        Transpose => {
            let Type::Matrix { rows, columns, order, .. } = first else { return false };
            result.is_like(Type::Matrix { scalar, rows: columns, columns: rows, order })
        }
        Determinant => {
            matches!(first, Type::Matrix { rows, columns, .. } if rows == columns) && result == Type::Scalar(scalar)
        }
        _ if op.is_componentwise() => are_alike && scalar.is_float() && result == first,
        _ => are_alike && scalar.is_float() && width(first).is_some() && result == first,
    }
}

fn product(scalar: Scalar, left: Type, right: Type) -> Option<Type> {
    match (left, right) {
        (Type::Matrix { rows, columns: inner, order, .. }, Type::Matrix { rows: other, columns, .. }) => {
            (inner == other).then_some(Type::Matrix { scalar, rows, columns, order })
        }
        (Type::Matrix { rows, columns, .. }, _) => (width(right)? == columns).then(|| Type::vector(scalar, rows)),
        (_, Type::Matrix { rows, columns, .. }) => (width(left)? == rows).then(|| Type::vector(scalar, columns)),
        _ => None,
    }
}

fn buffer(types: &Types, op: BufferOp, ty: BufferType, args: &[Type], result: Type) -> bool {
    let points_to_element = matches!(result, Type::Pointer(_, pointee) if pointee == ty.element);
    match (op, args) {
        (BufferOp::Contents, []) => points_to_element,
        (BufferOp::Element, [U32]) => points_to_element,
        (BufferOp::Length | BufferOp::Stride | BufferOp::IncrementCounter | BufferOp::DecrementCounter, []) => {
            result == U32
        }
        (BufferOp::LoadBytes, [U32]) => result != Type::Void,
        (BufferOp::StoreBytes, [U32, _]) => result == Type::Void,
        (BufferOp::BytePointer, [U32]) => matches!(result, Type::Pointer(..)),
        (BufferOp::Append, &[value]) => value == types[ty.element] && result == Type::Void,
        (BufferOp::Consume, []) => result == types[ty.element],
        _ => false,
    }
}

fn texture(op: TextureOp, ty: TextureType, args: &[Type]) -> bool {
    use TextureAction::{Levels, Load, Samples, Size, Store, TexelPointer};
    let (samples, own) = match op.action {
        Size | Levels | Samples => (false, 0),
        Load => (false, usize::from(ty.shape != TextureShape::Subpass)),
        TexelPointer => (false, 1),
        Store => (false, 2),
        _ => (!ty.is_combined, 1),
    };
    let count = |operand| match operand {
        TextureOperands::GRADIENTS => 2,
        TextureOperands::OFFSETS => 4,
        _ => 1,
    };
    args.len() == usize::from(samples) + own + op.operands.iter().map(count).sum::<usize>()
        && (!samples || matches!(args[0], Type::Resource(Resource::Sampler { .. })))
        && args[samples.into()..].iter().all(|&arg| width(arg).is_some() || matches!(arg, Type::Pointer(..)))
}

fn atomic(op: AtomicOp, ty: Type, args: &[Type], result: Type) -> bool {
    let (count, gives) = match op {
        AtomicOp::Load => (0, ty),
        AtomicOp::Store => (1, Type::Void),
        AtomicOp::CompareExchange => (2, ty),
        _ => (1, ty),
    };
    width(ty).is_some() && args.len() == count && args.iter().all(|&arg| arg == ty) && result == gives
}

fn wave(op: WaveOp, args: &[Type], result: Type) -> bool {
    match op {
        WaveOp::IsFirstLane => args.is_empty() && result == BOOL,
        WaveOp::Any | WaveOp::All => args == [BOOL] && result == BOOL,
        WaveOp::AllEqual => matches!(args, &[value] if value.scalar().is_some()) && result == BOOL,
        WaveOp::Ballot => args == [BOOL] && result == Type::Vector(Scalar::U32, 4),
        WaveOp::CountBits | WaveOp::PrefixCountBits => args == [BOOL] && result == U32,
        WaveOp::ReadLane | WaveOp::QuadReadLane => {
            matches!(args, &[value, lane] if value == result && is_index(lane)) && result.scalar().is_some()
        }
        _ => args.first() == Some(&result) && result.scalar().is_some(),
    }
}

fn stage_argument_counts(op: StageOp) -> &'static [usize] {
    match op {
        StageOp::IsResident | StageOp::InterpolateAtCentroid => &[1],
        StageOp::InterpolateAtSample | StageOp::InterpolateAtOffset | StageOp::AttributeAtVertex => &[2],
        StageOp::SetMeshOutputCounts => &[2],
        StageOp::EmitVertex => &[0, 2],
        StageOp::EndPrimitive => &[0, 1],
        StageOp::DispatchMesh => &[3, 4],
        _ => &[0],
    }
}

fn ray(op: RayOp, args: &[Type]) -> bool {
    let counts: &[usize] = match op {
        RayOp::Trace => &[11],
        RayOp::Call | RayOp::QueryCommitProcedural => &[2],
        // The attributes go once they are a global.
        RayOp::ReportHit => &[2, 3],
        RayOp::IgnoreHit | RayOp::AcceptHitAndEndSearch => &[0],
        RayOp::QueryStart => &[8],
        _ if op < RayOp::QueryHitType => &[1],
        _ => &[2],
    };
    counts.contains(&args.len()) && (op < RayOp::QueryStart || matches!(args[0], Type::Pointer(..)))
}
