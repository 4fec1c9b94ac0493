//! Targets call a whole binding or heap coherent. A local or a parameter that says so of a resource therefore passes
//! the word on to every global that the resource may come from.

use super::flow::{Flow, Node};
use crate::ir::{Decoration, LocalId, Module, Op, Space, Type};

pub fn mark_sources(module: &mut Module) {
    let is_marked = |decorations: &[Decoration]| decorations.contains(&Decoration::Coherent);
    let mut holders: Vec<(_, LocalId)> = Vec::new();
    for (id, function) in module.functions.iter() {
        let params = function.params.iter().filter(|param| is_marked(&param.decorations)).map(|param| param.local);
        let variables = function.insts.iter().filter(|(_, inst)| is_marked(&inst.decorations));
        holders.extend(
            params.chain(variables.flat_map(|(_, inst)| inst.results.iter().copied())).map(|local| (id, local)),
        );
    }
    if holders.is_empty() {
        return;
    }
    let types = &module.defs.types;
    let held =
        |&(id, local): &(_, LocalId)| types.innermost(types.without_pointer(module.functions[id].locals[local].ty));
    let resources: Vec<_> = holders.iter().map(held).filter(|ty| matches!(ty, Type::Resource(_))).collect();
    let sinks = holders.into_iter().map(|(id, local)| Node::Local(id, local)).collect();
    // A buffer that an index was read from is no source.
    let flow = Flow::new(module, |inst| !matches!(inst.op, Op::Buffer(_) | Op::Texture(_)));
    for source in flow.upstream(sinks) {
        let Node::Global(id) = source else { continue };
        let global = &mut module.defs.globals[id];
        let is_source = global.space == Space::Parameter && resources.contains(&module.defs.types.innermost(global.ty));
        if is_source && !is_marked(&global.decorations) {
            global.decorations.push(Decoration::Coherent);
        }
    }
}
