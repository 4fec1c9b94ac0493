//! Only memory can be indexed at run time, so an array that is a value would be copied to a variable at each look-up.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rewrite_where;
use crate::ir::{
    Builder, Definitions, EffectAnalysis, Function, Initializer, Inst, LocalId, Module, Number, Op, RegionId, Rewrite,
    Space, Type, Value,
};
use crate::passes::cleanup::{narrow_loads, remove_dead_code};

pub fn hoist_tables(module: &mut Module) {
    let mut tables = FxHashMap::default();
    let is_look_up = |op: &Op| *op == Op::ExtractDynamic;
    rewrite_where(module, is_look_up, |builder, id| {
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
    });
    if tables.is_empty() {
        return;
    }
    let effects = EffectAnalysis::unknown(module);
    for id in module.reachable_functions() {
        if narrow_loads(&mut module.defs, &mut module.functions[id]) {
            remove_dead_code(&module.defs, &mut module.functions[id], &effects);
        }
    }
}

pub fn hide_stray_indices(module: &mut Module) {
    let mut variables = FxHashMap::default();
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        if !function.insts.iter().any(|(_, inst)| has_stray_index(defs, function, inst)) {
            continue;
        }
        function.rewrite(defs, |builder, id| {
            let inst = &builder.function.insts[id];
            if let [_, Value::Constant(index)] = inst.args[..]
                && has_stray_index(builder.defs, builder.function, inst)
            {
                let variable = *variables.entry(index).or_insert_with(|| {
                    let ty = builder.defs.constants[index].ty;
                    let global = builder.defs.add_global("outOfRange".into(), Space::Private, ty, builder.span);
                    builder.defs.globals[global].initializer = Some(Initializer::Constant(index));
                    global
                });
                builder.function.insts[id].args[1] = builder.load(Value::Global(variable));
            }
            Rewrite::Keep
        });
    }
}

fn has_stray_index(defs: &Definitions, function: &Function, inst: &Inst) -> bool {
    let (Op::ElementPointer | Op::ExtractDynamic, &[whole, index]) = (&inst.op, &inst.args[..]) else { return false };
    defs.as_number(index).map(Number::to_int).is_some_and(|index| {
        let ty = defs.type_of(function, whole);
        let count = defs.types.part_count(defs.types.without_pointer(ty));
        index < 0 || count.is_some_and(|count| index >= count.into())
    })
}

pub fn spill_arrays(module: &mut Module) {
    let effects = EffectAnalysis::unknown(module);
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        if !function.mentions(|op| *op == Op::ExtractDynamic) {
            continue;
        }
        let mut indexed = FxHashSet::default();
        function.visit_insts(function.body, &mut |_, inst| {
            if inst.op == Op::ExtractDynamic
                && !matches!(defs.types[defs.type_of(function, inst.args[0])], Type::Vector(..))
            {
                indexed.insert(inst.args[0]);
            }
        });
        if !indexed.is_empty() {
            let params: Vec<_> = function.params.iter().map(|param| param.local).collect();
            let (region, span) = (function.body, function.span);
            let builder = Builder { defs, function, region, span };
            Spiller { indexed, places: FxHashMap::default(), builder }.region(region, &params);
            remove_dead_code(&module.defs, &mut module.functions[id], &effects);
        }
    }
}

struct Spiller<'m> {
    builder: Builder<'m>,
    indexed: FxHashSet<Value>,
    /// Where each of those is kept.
    places: FxHashMap<Value, Value>,
}

impl Spiller<'_> {
    fn region(&mut self, region: RegionId, params: &[LocalId]) {
        let insts = std::mem::take(&mut self.builder.function.regions[region].insts);
        self.spill(region, params);
        for id in insts {
            let inst = &self.builder.function.insts[id];
            (self.builder.region, self.builder.span) = (region, inst.span);
            if inst.op == Op::ExtractDynamic
                && let Some(&whole) = self.places.get(&inst.args[0])
            {
                let result = Value::Local(inst.results[0]);
                let element = self.builder.element_pointer(whole, inst.args[1]);
                let load = &mut self.builder.function.insts[id];
                (load.op, load.args) = (Op::Load, smallvec::smallvec![element]);
                self.places.extend(self.indexed.take(&result).map(|result| (result, element)));
            }
            self.builder.function.regions[region].insts.push(id);
            for nested in self.builder.function.insts[id].op.regions() {
                let params = self.builder.function.regions[nested].params.clone();
                self.region(nested, &params);
                // A loop's `continuing` region sees the body's parameters, but not the variables made there.
                params.iter().for_each(|&param| _ = self.places.remove(&Value::Local(param)));
            }
            self.spill(region, &self.builder.function.insts[id].results.clone());
        }
    }

    fn spill(&mut self, region: RegionId, locals: &[LocalId]) {
        self.builder.region = region;
        for value in locals.iter().filter_map(|&local| self.indexed.take(&Value::Local(local))) {
            self.places.insert(value, self.builder.variable_of(value));
        }
    }
}
