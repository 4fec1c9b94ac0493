//! In Metal a parameter block is one buffer, which holds its resources among its data.
//!
//! Blocks are first taken apart like any other parameter, so that each use of a resource is traced to one leaf. This
//! puts the leaves back: a block's element becomes a struct with them as fields, and each leaf is loaded from there.

use std::slice::Iter;

use rustc_hash::FxHashMap;

use super::chains::walk_back;
use super::parameters::Roots;
use super::parts::with_innermost;
use super::split::into_buffer;
use crate::ir::{Args, BufferKind, BufferOp, BufferType, Builder, Definitions, Field, GlobalId, InstId, Module, Op};
use crate::ir::{Resource, Rewrite, Scalar, Space, Struct, Type, TypeId, Types, Value};
use crate::layout::HandleFinder;
use crate::source::{Diagnostics, Span};

/// Each parameter that holds a block: its type as declared, and its leaves.
pub struct Blocks(Vec<(TypeId, Vec<GlobalId>)>);

#[derive(Clone, Copy)]
enum Step {
    /// By the next of the leaf's own indices.
    Element,
    Field(u32),
    /// From a place that holds a buffer to its contents.
    Enter,
}

impl Blocks {
    pub fn find(defs: &Definitions, roots: &Roots) -> Self {
        let is_block = |ty: &Type| matches!(ty, Type::Resource(Resource::Buffer(it)) if it.holds_one());
        let mut found: Vec<_> =
            roots.iter().filter(|(id, _)| defs.types.contains(defs.globals[**id].ty, &is_block)).collect();
        found.sort_by_key(|(id, _)| **id);
        Blocks(found.into_iter().map(|(id, root)| (defs.globals[*id].ty, root.handles.clone())).collect())
    }

    pub fn join(&self, module: &mut Module, diagnostics: &mut Diagnostics) {
        let (finder, paths, fields) = Default::default();
        let mut joiner = Joiner { defs: &mut module.defs, diagnostics, finder, paths, fields };
        self.0.iter().for_each(|(ty, leaves)| joiner.outside(*ty, &mut leaves.iter(), 0));
        let Joiner { paths, fields, .. } = joiner;
        if fields.is_empty() && paths.is_empty() {
            return;
        }
        let accesses = Accesses { paths, fields };
        for id in module.reachable_functions() {
            module.functions[id].rewrite(&mut module.defs, |builder, id| {
                accesses.replacement(builder, id).map_or(Rewrite::Keep, Rewrite::Replace)
            });
        }
    }
}

struct Joiner<'m> {
    defs: &'m mut Definitions,
    diagnostics: &'m mut Diagnostics,
    finder: HandleFinder,
    /// For each leaf in a block, the outermost block and the way from there.
    paths: FxHashMap<GlobalId, (GlobalId, Vec<Step>)>,
    /// For each joined struct, where the fields of its data-only twin are.
    fields: FxHashMap<TypeId, Vec<u32>>,
}

impl Joiner<'_> {
    /// Passes over the leaves of `ty`, which stands in `depth` arrays, and joins the blocks among them.
    fn outside(&mut self, ty: TypeId, leaves: &mut Iter<GlobalId>, depth: usize) {
        if !self.finder.holds_handle(&self.defs.types, ty) {
            return;
        }
        match self.defs.types[ty] {
            Type::Array(element, _) => self.outside(element, leaves, depth + 1),
            Type::Struct(id) => {
                self.defs.types.structs[id].fields.clone().iter().for_each(|it| self.outside(it.ty, leaves, depth));
            }
            Type::Resource(Resource::Buffer(buffer)) if buffer.kind == BufferKind::ParameterBlock => {
                let Some(&block) = leaves.next() else { return };
                let joined = self.block(block, buffer.element, leaves, block, &mut vec![Step::Element; depth]);
                let ty = with_innermost(&mut self.defs.types, self.defs.globals[block].ty, joined);
                self.defs.retype_global(block, Space::Handle, ty);
            }
            Type::Resource(Resource::Buffer(buffer)) if buffer.holds_one() => {
                leaves.next();
                self.outside(buffer.element, leaves, depth);
            }
            Type::Resource(resource) => _ = leaves.nth(usize::from(resource.is_pair())),
            _ => {}
        }
    }

    /// The type of the buffer `leaf`, with the resources of `element` in it.
    fn block(
        &mut self,
        leaf: GlobalId,
        element: TypeId,
        leaves: &mut Iter<GlobalId>,
        root: GlobalId,
        path: &mut Vec<Step>,
    ) -> Type {
        let element = self.step(Step::Enter, element, leaves, root, path);
        match self.defs.types.innermost(self.defs.globals[leaf].ty) {
            Type::Resource(Resource::Buffer(buffer)) => {
                Type::Resource(Resource::Buffer(BufferType { element, ..buffer }))
            }
            other => other,
        }
    }

    fn step(
        &mut self,
        step: Step,
        ty: TypeId,
        leaves: &mut Iter<GlobalId>,
        root: GlobalId,
        path: &mut Vec<Step>,
    ) -> TypeId {
        path.push(step);
        let joined = self.inside(ty, leaves, root, path);
        path.pop();
        joined
    }

    /// `ty` as the block `root` holds it at `path`.
    fn inside(&mut self, ty: TypeId, leaves: &mut Iter<GlobalId>, root: GlobalId, path: &mut Vec<Step>) -> TypeId {
        let joined = match self.defs.types[ty] {
            _ if !self.finder.holds_handle(&self.defs.types, ty) => return ty,
            Type::Array(element, length) => Type::Array(self.step(Step::Element, element, leaves, root, path), length),
            Type::Struct(id) => {
                let mut definition = self.defs.types.structs[id].clone();
                let data = definition
                    .fields
                    .iter()
                    .zip(0..)
                    .filter(|(field, _)| has_data(&self.defs.types, &mut self.finder, field.ty));
                let data = data.map(|(_, index)| index).collect();
                for (field, index) in definition.fields.iter_mut().zip(0..) {
                    field.ty = self.step(Step::Field(index), field.ty, leaves, root, path);
                }
                let joined = self.defs.types.add_struct(definition);
                self.fields.insert(joined, data);
                return joined;
            }
            Type::Resource(resource) => self.resource(resource, leaves, root, path),
            other => other,
        };
        self.defs.types.intern(joined)
    }

    fn resource(
        &mut self,
        resource: Resource,
        leaves: &mut Iter<GlobalId>,
        root: GlobalId,
        path: &mut Vec<Step>,
    ) -> Type {
        let mut take = |joiner: &mut Self, last: Option<Step>| {
            let leaf = *leaves.next().expect("each resource has its leaves");
            joiner.paths.insert(leaf, (root, path.iter().copied().chain(last).collect()));
            (leaf, joiner.defs.types.innermost(joiner.defs.globals[leaf].ty))
        };
        if resource.is_pair() {
            let names = if let Resource::Texture(_) = resource { ["image", "state"] } else { ["elements", "counter"] };
            let field = |(name, index): (&str, u32)| {
                let (_, ty) = take(self, Some(Step::Field(index)));
                Field { name: name.into(), ty: self.defs.types.intern(ty), decorations: Vec::new(), span: Span::NONE }
            };
            let (fields, name) = (names.into_iter().zip(0..).map(field).collect(), "Combined".into());
            let pair = self.defs.types.add_struct(Struct { name, fields, decorations: Vec::new(), span: Span::NONE });
            return self.defs.types[pair];
        }
        let (leaf, ty) = take(self, None);
        match resource {
            Resource::Buffer(buffer) if buffer.holds_one() => {
                if buffer.kind != BufferKind::ParameterBlock
                    && self.finder.holds_handle(&self.defs.types, buffer.element)
                {
                    let message = "inside a `ParameterBlock` on Metal, only another one can hold resources";
                    self.diagnostics.error(self.defs.globals[leaf].span, message);
                }
                self.block(leaf, buffer.element, leaves, root, path)
            }
            _ => ty,
        }
    }
}

/// Whether anything is left of `ty` without its resources.
fn has_data(types: &Types, finder: &mut HandleFinder, ty: TypeId) -> bool {
    !finder.holds_handle(types, ty)
        || match types[ty] {
            Type::Array(element, _) => has_data(types, finder, element),
            Type::Struct(id) => types.structs[id].fields.iter().any(|field| has_data(types, finder, field.ty)),
            _ => false,
        }
}

struct Accesses {
    paths: FxHashMap<GlobalId, (GlobalId, Vec<Step>)>,
    fields: FxHashMap<TypeId, Vec<u32>>,
}

impl Accesses {
    /// An operand may have a joined type by now, while the instruction still has its old one.
    fn replacement(&self, builder: &mut Builder, id: InstId) -> Option<Value> {
        let inst = &builder.function.insts[id];
        let (op, args, ty) = (inst.op.clone(), inst.args.clone(), builder.function.result_type(inst));
        let first = *args.first()?;
        match (op, builder.defs.types[builder.type_of(first)]) {
            (Op::Load, Type::Pointer(Space::Handle, held)) => {
                self.load_leaf(builder, first).or_else(|| (held != ty).then(|| builder.load(first)))
            }
            (Op::Load, Type::Pointer(Space::Uniform, held)) if held != ty => Some(self.load_data(builder, first, ty)),
            (Op::Buffer(BufferOp::Contents), _) => Some(contents(builder, first)),
            (Op::FieldPointer(index), Type::Pointer(_, held)) => {
                self.fields.get(&held).map(|fields| builder.field_pointer(first, fields[index as usize]))
            }
            (Op::ElementPointer, Type::Pointer(Space::Handle | Space::Uniform, _)) => {
                Some(builder.element_pointer(first, args[1]))
            }
            _ => None,
        }
    }

    fn load_leaf(&self, builder: &mut Builder, pointer: Value) -> Option<Value> {
        let (Value::Global(leaf), mut indices) = walk_back(builder.defs, builder.function, pointer) else {
            return None;
        };
        let (root, path) = self.paths.get(&leaf)?;
        // A whole array of them is loaded only by dead code.
        let Type::Resource(_) = builder.defs.types[builder.pointer_type(pointer).1] else { return None };
        let place = path.iter().try_fold(Value::Global(*root), |place, step| {
            Some(match *step {
                Step::Element => builder.element_pointer(place, builder.function.insts[indices.pop()?].args[1]),
                Step::Field(index) => builder.field_pointer(place, index),
                Step::Enter => {
                    let buffer = builder.load(place);
                    contents(builder, buffer)
                }
            })
        })?;
        Some(builder.load(place))
    }

    /// The data of a joined struct, or of an array of them, as `ty`.
    fn load_data(&self, builder: &mut Builder, pointer: Value, ty: TypeId) -> Value {
        let (_, held) = builder.pointer_type(pointer);
        if held == ty {
            return builder.load(pointer);
        }
        let parts = (0..builder.defs.types.part_count(ty).unwrap_or(0)).map(|index| {
            let part = match self.fields.get(&held) {
                Some(fields) => builder.field_pointer(pointer, fields[index as usize]),
                None => {
                    let index = builder.defs.int(Scalar::U32, index.into());
                    builder.element_pointer(pointer, index)
                }
            };
            let ty = builder.defs.types.part(ty, index);
            self.load_data(builder, part, ty)
        });
        let parts: Args = parts.collect();
        builder.value(Op::Construct, &parts, ty)
    }
}

fn contents(builder: &mut Builder, buffer: Value) -> Value {
    into_buffer(builder, BufferOp::Contents, &[buffer], Space::Uniform)
}
