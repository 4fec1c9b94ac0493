//! Adds and splits copies, where DXC gets the plain form wrong.

use crate::ir::{BufferOp, Builder, InstId, Op, Rewrite, Space, Type, TypeId, Types, Value};
use crate::passes::interface::building::load_parts;
use crate::passes::{self, Pass};
use crate::target::MatrixOrder;

/// DXC reads too many registers for a struct or an array that holds a column-major matrix which is not square. It may
/// crash where a whole buffer is assigned to `groupshared` memory. Run it after the last folding.
pub const COPY_CONSTANTS_BY_PARTS: Pass = Pass {
    name: "copy-constants-by-parts",
    run: |module, _| {
        let is_shared = |ty| matches!(ty, Type::Pointer(Space::Workgroup | Space::TaskPayload, _));
        if module.defs.types.iter().any(|ty| is_oblong(&ty) || is_shared(ty)) {
            passes::rewrite_where(module, |op| matches!(op, Op::Load | Op::Store), split_copy);
        }
    },
};

/// DXC crashes, or makes invalid code, where these take their operand straight from memory. Run it after the last
/// folding.
///
/// - A swizzle that gets an index at run time.
/// - `Store<T>` of a struct with a vector from `groupshared` memory.
/// - A call with an array's element that holds both a matrix and 16-bit numbers.
/// - A copy of a struct or an array of only 16-bit numbers, out of a variable that is indexed at run time.
pub const COPY_OPERANDS: Pass = Pass {
    name: "copy-operands",
    run: |module, _| {
        let has_16_bits = module
            .defs
            .types
            .structs
            .iter()
            .flat_map(|(_, it)| &it.fields)
            .any(|field| module.defs.types.contains(field.ty, &is_16_bit));
        let is_prone = |op: &Op| match op {
            Op::Call(_) | Op::Load => has_16_bits,
            _ => matches!(op, Op::ExtractDynamic | Op::Buffer(BufferOp::StoreBytes)),
        };
        passes::rewrite_where(module, is_prone, copy_operands);
    },
};

fn is_16_bit(ty: &Type) -> bool {
    matches!(ty, Type::Scalar(scalar) | Type::Vector(scalar, _) if scalar.bits() == 16)
}

fn is_all_16_bit(types: &Types, ty: TypeId) -> bool {
    let is_other = |part: &Type| !is_16_bit(part) && !matches!(part, Type::Struct(_) | Type::Array(..));
    matches!(types[ty], Type::Struct(_) | Type::Array(..)) && !types.contains(ty, &is_other)
}

fn copy_operands(builder: &mut Builder, id: InstId) -> Rewrite {
    let inst = &builder.function.insts[id];
    if let (Op::Load, &[pointer]) = (&inst.op, &inst.args[..])
        && let (Space::Function | Space::Private, ty) = builder.pointer_type(pointer)
        && is_all_16_bit(&builder.defs.types, ty)
        && builder.function.path_to(builder.defs, pointer).contains(&None)
    {
        return Rewrite::Replace(load_parts(builder, pointer, is_all_16_bit));
    }
    for (position, arg) in builder.function.insts[id].args.clone().into_iter().enumerate() {
        let (types, ty) = (&builder.defs.types, builder.type_of(arg));
        let Some(source) = builder.function.definition(arg) else { continue };
        let is_aggregate = matches!(types[ty], Type::Struct(_) | Type::Array(..));
        let is_part = matches!(source.op, Op::Load | Op::Extract(_) | Op::ExtractDynamic) && is_aggregate;
        let needs_copy = match builder.function.insts[id].op {
            Op::ExtractDynamic if position == 0 && matches!(source.op, Op::Swizzle(_)) => {
                return extract_from_copy(builder, id);
            }
            Op::Buffer(_) => is_part && is_from_group(builder, arg),
            Op::Call(_) => {
                is_part && types.contains(ty, &is_16_bit) && types.contains(ty, &|it| matches!(it, Type::Matrix { .. }))
            }
            _ => false,
        };
        if needs_copy {
            let copy = builder.variable_of(arg);
            builder.function.insts[id].args[position] = builder.load(copy);
        }
    }
    Rewrite::Keep
}

/// Whether it is, or is a part of, what a load from `groupshared` memory gave.
fn is_from_group(builder: &Builder, value: Value) -> bool {
    builder.function.definition(value).is_some_and(|source| match source.op {
        Op::Load => builder.pointer_type(source.args[0]).0 == Space::Workgroup,
        _ => matches!(source.op, Op::Extract(_) | Op::ExtractDynamic) && is_from_group(builder, source.args[0]),
    })
}

/// Does an `ExtractDynamic` through a variable, which the printer cannot fold away.
pub(super) fn extract_from_copy(builder: &mut Builder, id: InstId) -> Rewrite {
    let args = &builder.function.insts[id].args;
    let (whole, index) = (args[0], args[1]);
    let copy = builder.variable_of(whole);
    let part = builder.element_pointer(copy, index);
    Rewrite::Replace(builder.load(part))
}

fn is_oblong(ty: &Type) -> bool {
    matches!(ty, Type::Matrix { rows, columns, order: MatrixOrder::ColumnMajor, .. } if rows != columns)
}

fn is_misread(types: &Types, ty: TypeId) -> bool {
    matches!(types[ty], Type::Struct(_) | Type::Array(..)) && types.contains(ty, &is_oblong)
}

fn split_copy(builder: &mut Builder, id: InstId) -> Rewrite {
    let function = &*builder.function;
    let inst = &function.insts[id];
    let (pointer, (space, ty)) = (inst.args[0], builder.pointer_type(inst.args[0]));
    match (&inst.op, space) {
        (Op::Load, Space::Uniform) if is_misread(&builder.defs.types, ty) => {
            return Rewrite::Replace(load_parts(builder, pointer, is_misread));
        }
        (Op::Store, Space::Workgroup | Space::TaskPayload) if builder.defs.types.as_struct(ty).is_some() => {
            let value = inst.args[1];
            let read = function.definition(value).filter(|read| read.op == Op::Load);
            let source = read.and_then(|read| function.definition(read.args[0]));
            if source.is_some_and(|source| source.op == Op::Buffer(BufferOp::Contents)) {
                let fields = builder.components(value);
                builder.function.insts[id].args[1] = builder.composite(&fields, ty);
            }
        }
        _ => {}
    }
    Rewrite::Keep
}
