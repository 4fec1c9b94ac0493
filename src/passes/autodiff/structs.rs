//! Gives each field of a struct variable a variable of its own. A field without a derivative then costs nothing, and a
//! loop stores only the fields that its derivative reads.

use rustc_hash::FxHashMap;

use super::tangents::Tangents;
use crate::ir::{Arena, Builder, Definitions, Function, LocalId, Op, Rewrite, Struct, Type, TypeId, Types, Value};

/// A struct with more fields than this, however deep, stays whole, since every copy of it would name them all.
const MAX_FIELDS: usize = 256;

pub fn split_variables(defs: &mut Definitions, tangents: &Tangents, function: &mut Function) {
    let is_struct = |defs: &Definitions, ty| is_splittable(defs, tangents, defs.types.without_pointer(ty));
    if !function.operations().iter().any(|(op, ty)| *op == Op::Variable && is_struct(defs, *ty)) {
        return;
    }
    let escaped = escaped_variables(function);
    let mut splitter = Splitter { tangents, fields: FxHashMap::default() };
    function.rewrite(defs, |b, id| {
        let inst = &b.function.insts[id];
        let is_split = inst.args.first().is_some_and(|pointer| splitter.fields.contains_key(pointer));
        match inst.op {
            Op::Variable if inst.decorations.is_empty() && !escaped[inst.results[0]] => {
                let variable = inst.results[0];
                let ty = b.pointer_type(Value::Local(variable)).1;
                if !is_struct(b.defs, ty) || fields_left(b.defs, ty, MAX_FIELDS).is_none() {
                    return Rewrite::Keep;
                }
                splitter.split(b, variable, ty);
                Rewrite::Remove
            }
            Op::FieldPointer(index) if is_split => Rewrite::Replace(splitter.fields[&inst.args[0]][index as usize]),
            Op::Load if is_split => Rewrite::Replace(splitter.load(b, inst.args[0])),
            Op::Store if is_split => {
                splitter.store(b, inst.args[0], inst.args[1]);
                Rewrite::Remove
            }
            _ => Rewrite::Keep,
        }
    });
}

/// The variables whose address, or that of a part, goes anywhere but into a load or a store.
pub fn escaped_variables(function: &Function) -> Arena<LocalId, bool> {
    let mut escaped = function.locals.table(false);
    function.visit_regions(function.body, &mut |_, region| {
        let insts = region.insts.iter().map(|&inst| &function.insts[inst]);
        let passed = insts.flat_map(|inst| &inst.args[usize::from(inst.op.is_access())..]).chain(&region.exit.args);
        passed.filter_map(|&value| function.root_variable(value)).for_each(|variable| escaped[variable] = true);
    });
    escaped
}

/// A variant's fields will share their bytes.
fn plain_struct(defs: &Definitions, ty: TypeId) -> Option<&Struct> {
    defs.types.as_struct(ty).filter(|definition| !definition.is_variant())
}

/// A `dadd` of a struct's own needs its derivative whole. But no loop can store a resource, so that must be split off.
fn is_splittable(defs: &Definitions, tangents: &Tangents, ty: TypeId) -> bool {
    let has_own_sums = matches!(defs.types[ty], Type::Struct(id) if tangents.own_sums.contains_key(&id));
    plain_struct(defs, ty).is_some() && (!has_own_sums || holds_resource(&defs.types, ty))
}

pub fn holds_resource(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|part| matches!(part, Type::Resource(_)))
}

fn fields_left(defs: &Definitions, ty: TypeId, budget: usize) -> Option<usize> {
    let fields = plain_struct(defs, ty).map_or(&[][..], |definition| &definition.fields);
    fields.iter().try_fold(budget.checked_sub(1)?, |left, field| fields_left(defs, field.ty, left))
}

struct Splitter<'s> {
    tangents: &'s Tangents,
    /// The variables that stand for the fields of a variable that is gone. One of them may be gone in turn.
    fields: FxHashMap<Value, Vec<Value>>,
}

impl Splitter<'_> {
    fn split(&mut self, b: &mut Builder, variable: LocalId, ty: TypeId) {
        let definition = plain_struct(b.defs, ty).filter(|_| is_splittable(b.defs, self.tangents, ty));
        let Some(fields) = definition.map(|definition| definition.fields.clone()) else { return };
        let name = b.function.locals[variable].name.clone();
        let parts = fields.iter().map(|field| {
            let part = b.variable(field.ty);
            let Value::Local(local) = part else { unreachable!("a variable is a local") };
            b.function.locals[local].name = name.as_ref().map(|name| format!("{name}_{}", field.name).into());
            self.split(b, local, field.ty);
            part
        });
        let parts = parts.collect();
        self.fields.insert(Value::Local(variable), parts);
    }

    fn load(&self, b: &mut Builder, pointer: Value) -> Value {
        let Some(fields) = self.fields.get(&pointer) else { return b.load(pointer) };
        let (parts, ty) =
            (fields.iter().map(|&field| self.load(b, field)).collect::<Vec<_>>(), b.pointer_type(pointer).1);
        b.value(Op::Construct, &parts, ty)
    }

    fn store(&self, b: &mut Builder, pointer: Value, value: Value) {
        let Some(fields) = self.fields.get(&pointer) else { return b.store(pointer, value) };
        for (&field, index) in fields.iter().zip(0..) {
            let part = b.extract(value, index);
            self.store(b, field, part);
        }
    }
}
