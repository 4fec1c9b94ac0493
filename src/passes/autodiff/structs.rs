//! Gives each field of a struct variable a variable of its own. A field without a derivative then costs nothing, and a
//! loop stores only the fields that its derivative reads.

use rustc_hash::FxHashMap;

use crate::ir::{Arena, Builder, Definitions, Function, LocalId, Op, Rewrite, Struct, TypeId, Value};

/// A struct with more fields than this, however deep, stays whole, since every copy of it would name them all.
const MAX_FIELDS: usize = 256;

pub fn split_variables(defs: &mut Definitions, function: &mut Function) {
    let is_struct = |defs: &Definitions, ty| plain_struct(defs, defs.types.without_pointer(ty)).is_some();
    if !function.operations().iter().any(|(op, ty)| *op == Op::Variable && is_struct(defs, *ty)) {
        return;
    }
    let escaped = escaped_variables(function);
    let mut splitter = Splitter { fields: FxHashMap::default() };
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

fn fields_left(defs: &Definitions, ty: TypeId, budget: usize) -> Option<usize> {
    let fields = plain_struct(defs, ty).map_or(&[][..], |definition| &definition.fields);
    fields.iter().try_fold(budget.checked_sub(1)?, |left, field| fields_left(defs, field.ty, left))
}

struct Splitter {
    /// The variables that stand for the fields of a variable that is gone. One of them may be gone in turn.
    fields: FxHashMap<Value, Vec<Value>>,
}

impl Splitter {
    fn split(&mut self, b: &mut Builder, variable: LocalId, ty: TypeId) {
        let Some(fields) = plain_struct(b.defs, ty).map(|definition| definition.fields.clone()) else { return };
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
