//! Loads just the part that is wanted from memory that never changes. Otherwise indexing an array that was passed by
//! value would copy all of it to a variable first.

use crate::ir::{Definitions, Function, Inst, Op, Rewrite, Scalar, Space, Type, Value};

/// Gives whether it may have left loads unused.
pub fn narrow_loads(defs: &mut Definitions, function: &mut Function) -> bool {
    if !function.insts.iter().any(|(_, inst)| source(defs, function, inst).is_some()) {
        return false;
    }
    function.rewrite(defs, |builder, id| {
        let inst = &builder.function.insts[id];
        let Some(whole) = source(builder.defs, builder.function, inst) else { return Rewrite::Keep };
        let is_struct = builder.defs.types.as_struct(builder.type_of(inst.args[0])).is_some();
        let part = match inst.op {
            Op::Extract(index) if is_struct => builder.field_pointer(whole, index),
            Op::Extract(index) => {
                let index = builder.defs.int(Scalar::I32, index.into());
                builder.element_pointer(whole, index)
            }
            _ => builder.element_pointer(whole, inst.args[1]),
        };
        Rewrite::Replace(builder.load(part))
    });
    true
}

/// The pointer from which the array or struct was loaded that `inst` takes a part of.
pub fn source(defs: &Definitions, function: &Function, inst: &Inst) -> Option<Value> {
    if !matches!(inst.op, Op::Extract(_) | Op::ExtractDynamic) {
        return None;
    }
    let pointer = function.definition(inst.args[0]).filter(|load| matches!(load.op, Op::Load))?.args[0];
    let (space, ty) = defs.types.as_pointer(defs.type_of(function, pointer))?;
    let is_fixed = matches!(space, Space::Constant | Space::Parameter | Space::Uniform);
    (is_fixed && matches!(defs.types[ty], Type::Array(..) | Type::Struct(_))).then_some(pointer)
}
