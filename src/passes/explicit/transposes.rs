//! Moves transposition out of products, where it mostly vanishes: `mul(transpose(m), v)` is `mul(v, m)`.

use crate::ir::{Builder, InstId, Math, Module, Op, Rewrite, Type, Value};
use crate::passes::rewrite_where;

const TRANSPOSE: Op = Op::Math(Math::Transpose);
const PRODUCT: Op = Op::Math(Math::MatrixProduct);

pub fn absorb(module: &mut Module) {
    rewrite_where(
        module,
        |op| [TRANSPOSE, PRODUCT].contains(op),
        |builder, id| replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace),
    );
}

/// What `value` is the transpose of. A vector is its own, and a matrix that the user named stays in use.
fn transposed(builder: &Builder, value: Value) -> Option<Value> {
    let Type::Matrix { .. } = builder.defs.types[builder.type_of(value)] else { return Some(value) };
    let is_named = matches!(value, Value::Local(local) if builder.function.locals[local].name.is_some());
    let inst = builder.function.definition(value).filter(|_| !is_named)?;
    match inst.op {
        // Only changes of order are left.
        Op::Convert => transposed(builder, inst.args[0]),
        _ => (inst.op == TRANSPOSE).then(|| inst.args[0]),
    }
}

fn replacement(builder: &mut Builder, id: InstId) -> Option<Value> {
    let inst = &builder.function.insts[id];
    let ty = builder.function.result_type(inst);
    let left = transposed(builder, inst.args[0])?;
    if inst.op == TRANSPOSE {
        return Some(if builder.type_of(left) == ty { left } else { builder.value(Op::Convert, &[left], ty) });
    }
    let right = transposed(builder, inst.args[1])?;
    let Type::Matrix { scalar, rows, columns, order } = builder.defs.types[ty] else {
        return Some(builder.value(PRODUCT, &[right, left], ty));
    };
    let turned = builder.defs.types.intern(Type::Matrix { scalar, rows: columns, columns: rows, order });
    let product = builder.value(PRODUCT, &[right, left], turned);
    Some(builder.value(TRANSPOSE, &[product], ty))
}
