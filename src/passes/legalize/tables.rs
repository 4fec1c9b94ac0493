//! Only memory can be indexed at run time, so a constant array would be copied to a variable at each look-up.

use rustc_hash::FxHashMap;

use super::rewrite_where;
use crate::ir::*;
use crate::passes::cleanup::narrow_loads;

pub fn hoist(module: &mut Module) {
    let mut tables = FxHashMap::default();
    rewrite_where(
        module,
        |op| *op == Op::ExtractDynamic,
        |builder, id| {
            let [Value::Constant(table), index] = builder.function.insts[id].args[..] else { return Rewrite::Keep };
            let ty = builder.defs.constants[table].ty;
            if !matches!(builder.defs.types[ty], Type::Array(..)) {
                return Rewrite::Keep;
            }
            let global = *tables.entry(table).or_insert_with(|| {
                let global = builder.defs.add_global("table".into(), Space::Constant, ty, builder.span);
                builder.defs.globals[global].initializer = Some(Initializer::Constant(table));
                global
            });
            let element = builder.element_pointer(Value::Global(global), index);
            Rewrite::Replace(builder.load(element))
        },
    );
    if !tables.is_empty() {
        module
            .reachable_functions()
            .into_iter()
            .for_each(|id| narrow_loads(&mut module.defs, &mut module.functions[id]));
    }
}
