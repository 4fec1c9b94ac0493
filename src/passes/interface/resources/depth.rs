//! WGSL and Metal compare depths only in a texture that is declared for it. In the source, any texture may.

use rustc_hash::FxHashSet;

use super::parts::with_innermost;
use crate::ir::{Module, Op, Resource, Rewrite, TextureOperands, TextureType, Type, Value};

/// Marks each bound texture that is compared with as `is_shadow`.
pub fn declare_depth_textures(module: &mut Module) {
    let compares = |op: &Op| matches!(op, Op::Texture(op) if op.operands.contains(TextureOperands::COMPARE));
    let functions = module.reachable_functions();
    let mut compared = FxHashSet::default();
    for function in functions.iter().map(|&id| &module.functions[id]).filter(|function| function.mentions(compares)) {
        function.visit_insts(function.body, &mut |_, inst| {
            if compares(&inst.op) {
                compared.insert(function.root(inst.args[0]));
            }
        });
    }
    if compared.is_empty() {
        return;
    }
    let defs = &mut module.defs;
    for id in defs.globals.ids().filter(|&id| compared.contains(&Value::Global(id))) {
        if let Type::Resource(Resource::Texture(texture)) = defs.types.innermost(defs.globals[id].ty) {
            let depth = Type::Resource(Resource::Texture(TextureType { is_shadow: true, ..texture }));
            let ty = with_innermost(&mut defs.types, defs.globals[id].ty, depth);
            defs.retype_global(id, defs.globals[id].space, ty);
        }
    }
    for id in functions {
        module.functions[id].rewrite(defs, |builder, id| {
            let inst = builder.function.insts[id].clone();
            let is_step = matches!(inst.op, Op::Load | Op::ElementPointer);
            if !is_step || !compared.contains(&builder.function.base_pointer(inst.args[0])) {
                return Rewrite::Keep;
            }
            Rewrite::Replace(match inst.op {
                Op::Load => builder.load(inst.args[0]),
                _ => builder.element_pointer(inst.args[0], inst.args[1]),
            })
        });
    }
}
