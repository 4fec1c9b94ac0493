//! Arrays and structs that GLSL cannot handle whole. No function may take an array whose length is a specialisation
//! constant, or a struct that holds a ray query. Such a struct cannot be declared either, so each of its fields becomes
//! a variable.

use rustc_hash::FxHashMap;

use crate::ir::{
    BufferOp, Builder, Initializer, InstId, Length, Module, Op, Resource, Rewrite, Scalar, Space, Type, TypeId, Types,
    Value,
};
use crate::passes::interface::building::load_parts;
use crate::passes::interface::inlining::mark_where;
use crate::passes::{Pass, rewrite_where};

/// It only marks the functions, and the clean-up inlines them.
pub const INLINE_TAKERS: Pass = Pass { name: "inline-aggregate-takers", run: |module, _| mark_takers(module) };

pub const SPLIT_QUERY_STRUCTS: Pass = Pass { name: "split-query-structs", run: |module, _| split_structs(module) };

/// glslang makes an invalid `OpCopyLogical` where a constructor is given an array or a struct with `bool`s straight
/// from a buffer, so its parts are read one by one. Run it after the last folding.
pub const READ_BOOLS_APART: Pass = Pass { name: "read-bools-apart", run: |module, _| read_bools_apart(module) };

fn holds_bools(types: &Types, ty: Type) -> bool {
    let has_bool = |ty| types.contains(ty, &|part| part.scalar() == Some(Scalar::Bool));
    match ty {
        Type::Array(element, Length::Fixed(_)) => has_bool(element),
        Type::Struct(id) => types.structs[id].fields.iter().any(|field| has_bool(field.ty)),
        _ => false,
    }
}

fn read_bools_apart(module: &mut Module) {
    let types = &module.defs.types;
    let is_source = |ty| match ty {
        Type::Pointer(Space::Uniform | Space::ReadOnlyStorage | Space::Storage | Space::Device, pointee) => {
            holds_bools(types, types[pointee])
        }
        _ => false,
    };
    let sources: Vec<_> = types.iter().filter(|&ty| is_source(ty)).collect();
    if sources.is_empty() {
        return;
    }
    let visit = |builder: &mut Builder, id| {
        let function = &*builder.function;
        let (pointer, result) = (function.insts[id].args[0], &function.locals[function.insts[id].results[0]]);
        if !sources.contains(&builder.defs.types[builder.type_of(pointer)]) {
            return Rewrite::Keep;
        }
        // A named value gets a variable, which is sound. But a whole block is itself written as a constructor.
        let is_block = function.definition(pointer).is_some_and(|step| step.op == Op::Buffer(BufferOp::Contents));
        if result.name.is_some() && !is_block && builder.defs.types.as_struct(result.ty).is_some() {
            return Rewrite::Keep;
        }
        Rewrite::Replace(load_parts(builder, pointer, |types, ty| holds_bools(types, types[ty])))
    };
    rewrite_where(module, |op| *op == Op::Load, visit);
}

pub fn is_specialized_array(ty: &Type) -> bool {
    matches!(ty, Type::Array(_, Length::Specialized(_)))
}

pub fn is_query(ty: &Type) -> bool {
    matches!(ty, Type::Resource(Resource::RayQuery { .. }))
}

fn is_query_struct(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() && types.contains(ty, &is_query)
}

fn mark_takers(module: &mut Module) {
    if module.defs.types.iter().any(|ty| is_specialized_array(&ty) || is_query(&ty)) {
        let functions = module.reachable_functions();
        mark_where(module, &functions, |defs, function, _| {
            let params = function.params.iter().map(|param| function.locals[param.local].ty);
            let mut held = params.chain([function.result]).map(|ty| defs.types.without_pointer(ty));
            held.any(|ty| is_query_struct(&defs.types, ty) || defs.types.contains(ty, &is_specialized_array))
        });
    }
}

fn split_structs(module: &mut Module) {
    if !module.defs.types.iter().any(|ty| is_query(&ty)) {
        return;
    }
    let mut splitter = Splitter::default();
    for id in module.reachable_functions() {
        splitter.fields.retain(|whole, _| matches!(whole, Value::Global(_)));
        module.functions[id].rewrite(&mut module.defs, |builder, inst| splitter.inst(builder, inst));
    }
}

#[derive(Default)]
struct Splitter {
    /// The variables, or the statics, that stand for the fields of each such struct.
    fields: FxHashMap<Value, Vec<Value>>,
}

impl Splitter {
    /// What is left of a struct, such as a copy of all of it, is an error when it is printed.
    fn inst(&mut self, builder: &mut Builder, id: InstId) -> Rewrite {
        let inst = builder.function.insts[id].clone();
        match (&inst.op, &inst.args[..]) {
            (Op::Variable, _) => self.split(builder, Value::Local(inst.results[0])),
            (_, &[whole @ Value::Global(_), ..]) => self.split(builder, whole),
            _ => {}
        }
        match (&inst.op, &inst.args[..]) {
            (&Op::FieldPointer(index), [whole]) if self.fields.contains_key(whole) => {
                Rewrite::Replace(self.fields[whole][index as usize])
            }
            (Op::Store, &[whole, value]) if self.fields.contains_key(&whole) => {
                self.store(builder, whole, value);
                Rewrite::Remove
            }
            _ => Rewrite::Keep,
        }
    }

    fn split(&mut self, builder: &mut Builder, whole: Value) {
        let (space, ty) = builder.pointer_type(whole);
        let is_variable = matches!(space, Space::Function | Space::Private);
        if !is_variable || self.fields.contains_key(&whole) || !is_query_struct(&builder.defs.types, ty) {
            return;
        }
        let fields = builder.defs.types.as_struct(ty).map(|definition| definition.fields.clone()).unwrap_or_default();
        let mut parts = Vec::new();
        for (field, index) in fields.into_iter().zip(0..) {
            let part = match whole {
                Value::Global(id) => {
                    let global = builder.defs.globals[id].clone();
                    let name = format!("{}_{}", global.name, field.name).into();
                    let part = builder.defs.add_global(name, space, field.ty, global.span);
                    if let Some(Initializer::Constant(first)) = global.initializer
                        && !is_query(&builder.defs.types.innermost(field.ty))
                    {
                        let first = builder.extract(Value::Constant(first), index).as_constant();
                        builder.defs.globals[part].initializer = first.map(Initializer::Constant);
                    }
                    Value::Global(part)
                }
                _ => builder.variable(field.ty),
            };
            builder.function.set_name(part, field.name);
            self.split(builder, part);
            parts.push(part);
        }
        self.fields.insert(whole, parts);
    }

    /// A query is never copied, so the one in a first value holds nothing yet.
    fn store(&self, builder: &mut Builder, place: Value, value: Value) {
        let Some(fields) = self.fields.get(&place) else {
            if !is_query(&builder.defs.types.innermost(builder.type_of(value))) || value.as_constant().is_none() {
                builder.store(place, value);
            }
            return;
        };
        for (&field, index) in fields.iter().zip(0..) {
            let made = builder.function.definition(value).filter(|inst| inst.op == Op::Construct);
            let part = made.map(|inst| inst.args[index as usize]).unwrap_or_else(|| builder.extract(value, index));
            self.store(builder, field, part);
        }
    }
}
