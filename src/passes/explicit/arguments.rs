//! An `out` or `inout` argument whose address cannot be taken goes through a variable.

use crate::ir::{Builder, Module, Op, Rewrite, Space, Type, Value};
use crate::passes::rewrite_where;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Components,
    All,
}

pub fn copy(module: &mut Module, parts: Parts) {
    let mut has_body = module.functions.table(false);
    module.functions.iter().for_each(|(id, function)| has_body[id] = function.has_body());
    let calls_body = |op: &Op| matches!(*op, Op::Call(callee) if has_body[callee]);
    rewrite_where(module, calls_body, |builder, id| {
        let inst = &builder.function.insts[id];
        if !inst.args.iter().any(|&arg| needs_copy(builder, arg, parts)) {
            return Rewrite::Keep;
        }
        let (op, mut args, ty) = (inst.op.clone(), inst.args.clone(), builder.function.result_type(inst));
        let mut copies = Vec::new();
        for arg in &mut args {
            if needs_copy(builder, *arg, parts) {
                let value = builder.load(*arg);
                let copy = builder.variable_of(value);
                copies.push((std::mem::replace(arg, copy), copy));
            }
        }
        let result = builder.value(op, &args, ty);
        for (place, copy) in copies {
            let value = builder.load(copy);
            builder.store(place, value);
        }
        Rewrite::Replace(result)
    });
}

fn needs_copy(builder: &Builder, arg: Value, parts: Parts) -> bool {
    let Some(step) = builder.function.definition(arg).filter(|step| step.op.leads_to_pointer()) else { return false };
    let types = &builder.defs.types;
    let is_component = || matches!(types[types.without_pointer(builder.type_of(step.args[0]))], Type::Vector(..));
    builder.defs.space_of(builder.function, arg) == Some(Space::Function) && (parts == Parts::All || is_component())
}
