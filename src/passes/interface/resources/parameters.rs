//! Makes a bound global for each leaf of each parameter, and a constant buffer for each scope's plain data.

use rustc_hash::FxHashMap;

use super::super::building::at_start;
use super::parts::{Parts, Splitter, innermost_handle, with_innermost};
use crate::ir::{
    Access, BufferType, Decoration, Definitions, Field, Function, Global, GlobalId, Initializer, Module, Op, Resource,
    Rewrite, Space, Struct, Substitution, Type, TypeId, Value,
};
use crate::layout::{Layout, Leaf, Scope, Source, bytes, constant_buffer};
use crate::source::Span;
use crate::target::Target;

/// What a parameter has become.
#[derive(Clone, Default)]
pub struct Root {
    /// The constant buffer of its plain data, and which field of that it is, unless it is all of it.
    pub data: Option<(GlobalId, Option<u32>)>,
    pub handles: Vec<GlobalId>,
}

pub type Roots = FxHashMap<GlobalId, Root>;

pub fn bind(module: &mut Module, layout: &Layout, splitter: &mut Splitter, target: &Target) -> Roots {
    let mut roots = Roots::default();
    let mut binder = Binder { defs: &mut module.defs, splitter, target };
    for (source, root) in binder.scope(&layout.globals, "GlobalParams", "globalParams") {
        if let Source::Global(global) = source {
            roots.insert(global, root);
        }
    }
    roots.extend(binder.heaps(layout.free_space));
    for (entry, scope) in module.entry_points.iter().zip(&layout.entry_points) {
        let bound = binder.scope(scope, "EntryPointParams", "entryPointParams");
        roots.extend(arguments_to_globals(binder.defs, &mut module.functions[entry.function], bound));
    }
    if !bytes::binds_as_vulkan(target) {
        call_computed_constants(module);
    }
    roots
}

/// Replaces uniform parameters by loads of new globals in `Space::Parameter`.
fn arguments_to_globals(defs: &mut Definitions, function: &mut Function, bound: Vec<(Source, Root)>) -> Roots {
    let (mut roots, mut loads) = (Roots::default(), Substitution::default());
    for (source, root) in bound.into_iter().rev() {
        let Source::Argument(index) = source else { continue };
        let parameter = function.params.remove(index);
        let local = function.locals[parameter.local].clone();
        let global = defs.add_global(local.name.unwrap_or_default(), Space::Parameter, local.ty, parameter.span);
        loads.set(parameter.local, at_start(defs, function, |builder| builder.load(Value::Global(global))));
        roots.insert(global, root);
    }
    loads.apply(function);
    roots
}

/// Only Vulkan computes one specialisation constant from others; elsewhere that happens at each use.
fn call_computed_constants(module: &mut Module) {
    let is_computed = |initializer| matches!(initializer, Some(Initializer::Computed(_)));
    if !module.defs.globals.iter().any(|(_, global)| is_computed(global.initializer)) {
        return;
    }
    for id in module.reachable_functions() {
        module.functions[id].rewrite(&mut module.defs, |builder, inst| {
            let inst = &mut builder.function.insts[inst];
            if let (Op::Load, &[Value::Global(global)]) = (&inst.op, &inst.args[..])
                && let Some(Initializer::Computed(function)) = builder.defs.globals[global].initializer
            {
                inst.op = Op::Call(function);
                inst.args.clear();
            }
            Rewrite::Keep
        });
    }
}

struct Binder<'m, 't> {
    defs: &'m mut Definitions,
    splitter: &'m mut Splitter<'t>,
    target: &'m Target,
}

impl Binder<'_, '_> {
    fn scope(&mut self, scope: &Scope, type_name: &str, buffer_name: &str) -> Vec<(Source, Root)> {
        let mut roots = Vec::new();
        let mut fields = Vec::new();
        let mut loose = Vec::new();
        for (source, variable) in &scope.parameters {
            if let (Source::Global(global), Some(id)) = (*source, variable.constant_id()) {
                let decorations = &mut self.defs.globals[global].decorations;
                decorations.retain(|decoration| !matches!(decoration, Decoration::ConstantId(_)));
                decorations.push(Decoration::ConstantId(Some(id)));
                continue;
            }
            let is_bare_block = variable.is_bare_block(&self.defs.types);
            let Parts { data, handles } = if is_bare_block {
                self.splitter.buffer_parts(&mut self.defs.types, constant_buffer(variable.field.ty))
            } else {
                self.splitter.parts(&mut self.defs.types, variable.field.ty)
            };
            let handles = scope.leaves(variable).iter().zip(handles).map(|(leaf, ty)| self.global(leaf, ty)).collect();
            let mut root = Root { data: None, handles };
            if is_bare_block {
                root.data = Some((root.handles.remove(0), None));
            }
            if let Some(ty) = data {
                loose.push(roots.len());
                let mut decorations = variable.field.decorations.clone();
                decorations.retain(|decoration| {
                    use Decoration::{DeclaredOffset, PackOffset};
                    matches!(decoration, PackOffset(_) | DeclaredOffset(_))
                });
                fields.push(Field { ty, decorations, ..variable.field.clone() });
            }
            roots.push((*source, root));
        }
        if let Some(span) = fields.first().map(|field| field.span) {
            let buffer = self.scope_buffer(&scope.buffer_leaf(buffer_name, span), type_name, fields, span);
            for (field, root) in loose.into_iter().enumerate() {
                roots[root].1.data = Some((buffer, Some(field as u32)));
            }
        }
        roots
    }

    /// Where the target has no descriptor heaps, arrays in the bindless `set` stand for them.
    fn heaps(&mut self, set: u32) -> Roots {
        let mut roots = Roots::default();
        for id in self.defs.globals.ids() {
            if !self.defs.globals[id].is_heap() || self.defs.globals[id].space != Space::Parameter {
                continue;
            }
            let Global { name, ty, mut decorations, span, .. } = self.defs.globals[id].clone();
            for decoration in decorations.iter_mut().filter(|_| !self.target.has_descriptor_heaps()) {
                if let Decoration::Heap(binding) = *decoration {
                    *decoration = Decoration::Binding { set, binding };
                }
            }
            let leaf = Leaf { name, slot: None, packing: None, decorations, span };
            let parts = self.splitter.parts(&mut self.defs.types, ty).handles;
            roots
                .insert(id, Root { data: None, handles: parts.into_iter().map(|ty| self.global(&leaf, ty)).collect() });
        }
        roots
    }

    fn scope_buffer(&mut self, leaf: &Leaf, type_name: &str, fields: Vec<Field>, span: Span) -> GlobalId {
        let types = &mut self.defs.types;
        let element = types.add_struct(Struct { name: type_name.into(), fields, decorations: Vec::new(), span });
        let ty = types.intern(Type::Resource(Resource::Buffer(constant_buffer(element))));
        self.global(leaf, ty)
    }

    /// Only SPIR-V can call one field coherent or volatile, so the whole buffer becomes so.
    fn has_field_with(&self, ty: TypeId, qualifier: &Decoration) -> bool {
        let types = &self.defs.types;
        let Some(Resource::Buffer(buffer)) = innermost_handle(types, ty) else { return false };
        buffer.access != Access::Read && types.has_field_with(buffer.element, |decoration| decoration == qualifier)
    }

    fn global(&mut self, leaf: &Leaf, mut ty: TypeId) -> GlobalId {
        if let (Some(Resource::Buffer(buffer)), Some(_)) = (innermost_handle(&self.defs.types, ty), leaf.packing) {
            let packed = Resource::Buffer(BufferType { packing: leaf.packing, ..buffer });
            ty = with_innermost(&mut self.defs.types, ty, Type::Resource(packed));
        }
        let global = self.defs.add_global(leaf.name.clone(), Space::Handle, ty, leaf.span);
        let mut decorations = leaf.bound_decorations(self.target);
        for qualifier in [Decoration::Coherent, Decoration::Volatile] {
            if !decorations.contains(&qualifier) && self.has_field_with(ty, &qualifier) {
                decorations.push(qualifier);
            }
        }
        self.defs.globals[global].decorations = decorations;
        global
    }
}
