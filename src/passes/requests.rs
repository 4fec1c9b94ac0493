//! What `-zero-initialize`, `-preserve-params` and `-obfuscate` do, alike on every target.

use rustc_hash::FxHashSet;

use super::Pass;
use crate::ir::{
    Builder, Decoration, Global, GlobalId, Id, Initializer, Length, Module, Op, Rewrite, Space, StructId, Type, TypeId,
    Types, Value,
};
use crate::layout::bytes::is_vulkan;
use crate::source::Sources;
use crate::target::Target;

pub const ZERO_INITIALIZE: Pass = Pass {
    name: "zero-initialize",
    run: |module, context| {
        if context.target.zero_initializes {
            zero_initialize(module)
        }
    },
};

fn has_zero(types: &Types, ty: TypeId) -> bool {
    !types.contains(ty, &|part| matches!(part, Type::Resource(_) | Type::Array(_, Length::Unbounded)))
}

fn zero_initialize(module: &mut Module) {
    let defs = &mut module.defs;
    for id in defs.globals.ids() {
        let global = &defs.globals[id];
        if global.space == Space::Private && global.initializer.is_none() && has_zero(&defs.types, global.ty) {
            defs.globals[id].initializer = defs.zero(global.ty).as_constant().map(Initializer::Constant);
        }
    }
    for id in module.reachable_functions() {
        let (function, mut has_value) = (&mut module.functions[id], FxHashSet::default());
        function.visit_regions(function.body, &mut |_, region| {
            let pairs = region.insts.windows(2).map(|pair| (&function.insts[pair[0]], &function.insts[pair[1]]));
            for (variable, store) in pairs.filter(|(first, next)| (&first.op, &next.op) == (&Op::Variable, &Op::Store))
            {
                has_value.extend(Some(store.args[0]).filter(|&address| address == Value::Local(variable.results[0])));
            }
        });
        function.rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let variable = (inst.op == Op::Variable).then(|| Value::Local(inst.results[0]));
            let Some(variable) = variable.filter(|variable| !has_value.contains(variable)) else {
                return Rewrite::Keep;
            };
            builder.function.regions[builder.region].insts.push(id);
            store_zero(builder, variable);
            Rewrite::Remove
        });
    }
}

/// Leaves out the resources in a struct.
fn store_zero(builder: &mut Builder, pointer: Value) {
    let (_, ty) = builder.pointer_type(pointer);
    if has_zero(&builder.defs.types, ty) {
        let zero = builder.defs.zero(ty);
        return builder.store(pointer, zero);
    }
    for index in 0..builder.defs.types.as_struct(ty).map_or(0, |definition| definition.fields.len()) {
        let field = builder.field_pointer(pointer, index as u32);
        store_zero(builder, field);
    }
}

/// The resources that `-preserve-params` declares, once they are bound: those that any stage may have without a use.
pub fn preserved(module: &Module, target: &Target) -> Vec<GlobalId> {
    let types = &module.defs.types;
    let is_limited = |decoration: &Decoration| {
        matches!(decoration, Decoration::PushConstant | Decoration::ShaderRecord | Decoration::InputAttachment(_))
    };
    // On Vulkan an array of one dimension has taken the place of each of these.
    let is_nested = |ty| matches!(types[ty], Type::Array(element, _) if matches!(types[element], Type::Array(..)));
    let is_preserved = |global: &Global| {
        global.space == Space::Handle
            && !global.decorations.iter().any(is_limited)
            && !(is_vulkan(target) && is_nested(global.ty))
    };
    let globals = target.preserves_parameters.then(|| module.defs.globals.iter()).into_iter().flatten();
    globals.filter(|(_, global)| is_preserved(global)).map(|(id, _)| id).collect()
}

/// Takes away every name of the user's that neither a host nor another stage can ask for.
pub fn obfuscate(module: &mut Module, sources: &Sources) {
    let mut exposed = Vec::new();
    for (id, global) in module.defs.globals.iter_mut() {
        match global.space {
            Space::Private | Space::Workgroup | Space::Constant => global.name = format!("g{}", id.index()).into(),
            _ => exposed.push(global.ty),
        }
    }
    let entries: FxHashSet<_> = module.entry_points.iter().map(|entry| entry.function).collect();
    for (id, function) in module.functions.iter_mut() {
        let is_exposed =
            entries.contains(&id) || !function.has_body() || function.decorations.contains(&Decoration::Library);
        let params: FxHashSet<_> = function.params.iter().map(|param| param.local).filter(|_| is_exposed).collect();
        function
            .locals
            .iter_mut()
            .filter(|(local, _)| !params.contains(local))
            .for_each(|(_, local)| local.name = None);
        if entries.contains(&id) || !function.has_body() {
            exposed.extend(params.iter().map(|&param| function.locals[param].ty).chain([function.result]));
        } else if !is_exposed {
            function.name = format!("f{}", id.index()).into();
        }
    }
    let exposed = structs_under(&module.defs.types, exposed);
    for (id, definition) in module.defs.types.structs.iter_mut() {
        if !exposed.contains(&id) && !sources.is_built_in(definition.span) {
            definition.name = format!("S{}", id.index()).into();
            definition.fields.iter_mut().zip(0..).for_each(|(field, index)| field.name = format!("m{index}").into());
        }
    }
}

/// Through fields, elements, pointers and buffers.
fn structs_under(types: &Types, mut pending: Vec<TypeId>) -> FxHashSet<StructId> {
    use crate::ir::Resource::{Buffer, Stream};
    let mut found = FxHashSet::default();
    while let Some(ty) = pending.pop() {
        match types[ty] {
            Type::Array(inner, _) | Type::Pointer(_, inner) | Type::Resource(Stream { vertex: inner, .. }) => {
                pending.push(inner)
            }
            Type::Resource(Buffer(buffer)) => pending.push(buffer.element),
            Type::Struct(id) if found.insert(id) => pending.extend(types.structs[id].fields.iter().map(|it| it.ty)),
            _ => {}
        }
    }
    found
}
