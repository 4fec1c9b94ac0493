//! Adds and splits copies, where DXC gets the plain form wrong.

use crate::ir::{BufferOp, Builder, InstId, Op, Rewrite, Space, Type, TypeId, Types};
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

/// DXC may crash, or use a value before it is made, where a swizzle of something in memory gets an index at run time.
/// Run it after the last folding.
pub const COPY_INDEXED_SWIZZLES: Pass = Pass {
    name: "copy-indexed-swizzles",
    run: |module, _| {
        passes::rewrite_where(
            module,
            |op| *op == Op::ExtractDynamic,
            |builder, id| {
                let source = builder.function.definition(builder.function.insts[id].args[0]);
                if source.is_some_and(|source| matches!(source.op, Op::Swizzle(_))) {
                    return extract_from_copy(builder, id);
                }
                Rewrite::Keep
            },
        );
    },
};

/// Does an `ExtractDynamic` through a variable, which the printer cannot fold away.
pub fn extract_from_copy(builder: &mut Builder, id: InstId) -> Rewrite {
    let args = &builder.function.insts[id].args;
    let (whole, index) = (args[0], args[1]);
    let copy = builder.variable(builder.type_of(whole));
    builder.store(copy, whole);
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
