//! Has a function that reads only a few fields of a large struct take just those. Otherwise each call would copy the
//! whole struct, and pass each resource in it.

use rustc_hash::FxHashMap;

use crate::ir::{Definitions, Function, FunctionId, Op, Parameter, Rewrite, Type, TypeId, Types, Value};

/// A struct of up to this many fields, counting those of the structs in it, is passed whole.
const MAX_SMALL_FIELDS: usize = 64;
const MAX_FIELDS_PASSED: usize = 16;

/// The parameter at `position` has given way to these of its fields.
struct Split {
    position: usize,
    fields: Vec<u32>,
}

/// What has become of each function's parameters, in the order in which it happened.
#[derive(Default)]
pub struct Narrowed(FxHashMap<FunctionId, Vec<Split>>);

impl Narrowed {
    /// Each caller of the function must then go through [`Self::update_calls`].
    pub fn narrow(&mut self, defs: &mut Definitions, id: FunctionId, function: &mut Function) {
        let mut position = 0;
        while let Some(local) = function.params.get(position).map(|param| param.local) {
            let is_large = fields_left(&defs.types, function.locals[local].ty, MAX_SMALL_FIELDS).is_none();
            let read = is_large.then(|| function.extracted_parts()[local].take()).flatten();
            match read.filter(|fields| fields.len() <= MAX_FIELDS_PASSED) {
                Some(fields) => {
                    let split = Split { position, fields };
                    split_parameter(defs, function, &split);
                    self.0.entry(id).or_default().push(split);
                }
                None => position += 1,
            }
        }
    }

    pub fn update_calls(&self, defs: &mut Definitions, function: &mut Function) {
        if self.0.is_empty() {
            return;
        }
        function.rewrite(defs, |builder, call| {
            let Op::Call(callee) = builder.function.insts[call].op else { return Rewrite::Keep };
            for &Split { position, ref fields } in self.0.get(&callee).into_iter().flatten() {
                let whole = builder.function.insts[call].args.remove(position);
                let parts: Vec<_> = fields.iter().map(|&field| builder.extract(whole, field)).collect();
                builder.function.insts[call].args.insert_many(position, parts);
            }
            Rewrite::Keep
        });
    }
}

/// What is left of `allowed` after counting the fields of `ty`; `None` if they are more.
fn fields_left(types: &Types, ty: TypeId, allowed: usize) -> Option<usize> {
    let Type::Struct(id) = types[ty] else { return Some(allowed) };
    types.structs[id].fields.iter().try_fold(allowed, |left, field| fields_left(types, field.ty, left.checked_sub(1)?))
}

fn split_parameter(defs: &mut Definitions, function: &mut Function, split: &Split) {
    let later = function.params.split_off(split.position + 1);
    let Parameter { local: whole, decorations, span } = function.params.remove(split.position);
    let (ty, name) = (function.locals[whole].ty, function.locals[whole].name.clone().unwrap_or_default());
    let Type::Struct(id) = defs.types[ty] else { unreachable!("only a struct has fields") };
    let mut parts = FxHashMap::default();
    for &index in &split.fields {
        let field = &defs.types.structs[id].fields[index as usize];
        let name = format!("{name}_{}", field.name).into();
        parts.insert(index, function.add_param(field.ty, Some(name), decorations.clone(), span));
    }
    function.params.extend(later);
    function.rewrite(defs, |builder, inst| {
        let inst = &builder.function.insts[inst];
        match inst.op {
            Op::Extract(field) if inst.args[0] == Value::Local(whole) => Rewrite::Replace(parts[&field]),
            _ => Rewrite::Keep,
        }
    });
}
