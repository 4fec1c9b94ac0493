//! `NonUniformResourceIndex` may stand far from the indexing that it speaks of, but the targets want it there.

use rustc_hash::FxHashSet;

use super::super::flow::{self, Flow, Node};
use super::chains::non_uniform;
use crate::ir::{Module, Op, Rewrite, Space, Type, TypeId, Value};

/// Marks each index into an array of resources that is computed from a marked value.
pub fn mark_indices(module: &mut Module) {
    let marked = flow::results_of(module, |op| *op == Op::NonUniform);
    if marked.is_empty() {
        return;
    }
    let picks_resource = |(op, ty): &(Op, TypeId)| {
        *op == Op::ElementPointer && matches!(module.defs.types[*ty], Type::Pointer(Space::Handle, _))
    };
    let mut functions = module.reachable_functions();
    functions.retain(|&id| module.functions[id].operations().iter().any(picks_resource));
    if functions.is_empty() {
        return;
    }
    let reached = FxHashSet::from_iter(Flow::new(module, |_| true).downstream(marked));
    for function in functions {
        module.functions[function].rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            if let (Op::ElementPointer, &[array, index @ Value::Local(local)]) = (&inst.op, &inst.args[..])
                && builder.defs.space_of(builder.function, array) == Some(Space::Handle)
                && reached.contains(&Node::Local(function, local))
                && builder.function.definition(index).is_none_or(|inst| inst.op != Op::NonUniform)
            {
                builder.function.insts[id].args[1] = non_uniform(builder, index);
            }
            Rewrite::Keep
        });
    }
}
