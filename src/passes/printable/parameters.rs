//! Indexes an array parameter where it is. Lowering copies it to a variable first, since SPIR-V can index only memory.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Definitions, Function, Module, Op, Origin, Rewrite, Value};

pub fn run(module: &mut Module) {
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        let copies = unchanged_copies(function);
        if !copies.is_empty() {
            read_through(&mut module.defs, function, copies);
        }
    }
}

/// The variables that are given a parameter once and then only read, each with that parameter.
fn unchanged_copies(function: &Function) -> FxHashMap<Value, Value> {
    let origin = Origin::Parameter(function.body);
    let is_parameter = |value| matches!(value, Value::Local(local) if function.locals[local].origin == origin);
    let stores = function.regions[function.body].insts.iter().map(|&id| &function.insts[id]);
    let mut copies: FxHashMap<_, _> = stores
        .filter(|inst| inst.op == Op::Store && is_parameter(inst.args[1]))
        .filter(|store| function.definition(store.args[0]).is_some_and(|inst| inst.op == Op::Variable))
        .map(|store| (store.args[0], store.args[1]))
        .collect();
    if copies.is_empty() {
        return copies;
    }
    let mut written = FxHashSet::default();
    function.visit_insts(function.body, &mut |_, inst| {
        if !matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer) {
            for variable in inst.args.iter().map(|&arg| function.base_pointer(arg)) {
                if !written.insert(variable) {
                    copies.remove(&variable);
                }
            }
        }
    });
    copies
}

/// `contents` has what each pointer points to, and grows along the steps from it.
fn read_through(defs: &mut Definitions, function: &mut Function, mut contents: FxHashMap<Value, Value>) {
    function.rewrite(defs, |builder, id| {
        let inst = builder.function.insts[id].clone();
        let Some(&whole) = inst.args.first().and_then(|pointer| contents.get(pointer)) else { return Rewrite::Keep };
        let Some(result) = inst.results.first().map(|&result| Value::Local(result)) else { return Rewrite::Remove };
        let part = match inst.op {
            Op::Load => return Rewrite::Replace(whole),
            Op::FieldPointer(index) => builder.extract(whole, index),
            _ => builder.value(Op::ExtractDynamic, &[whole, inst.args[1]], builder.pointer_type(result).1),
        };
        contents.insert(result, part);
        Rewrite::Remove
    });
}
