//! What only GLSL input has: built-in variables, the modes of `layout(...) in;`, and blocks of storage.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use super::Lowerer;
use super::attributes::Subject;
use crate::ir::{
    BufferKind, BufferOp, Decoration, Decorations, Field, Function, FunctionId, Length, Op, Resource, Scalar, Space,
    Stage, Struct, TextureAction, Type, TypeId, Value,
};
use crate::model::{DeclId, DeclRef, Ty};
use crate::source::Span;
use crate::target::BindingModel;

impl Lowerer<'_, '_> {
    /// Gives each entry point a parameter for each built-in variable that its code names.
    pub(super) fn add_builtin_variables(&mut self) {
        if self.globals.builtins.is_empty() {
            return;
        }
        for index in 0..self.module.entry_points.len() {
            let inner = self.module.entry_points[index].function;
            let named = self.globals_named_from(inner);
            let is_named = |&&(_, global): &&(DeclId, _)| named.contains(&Value::Global(global));
            let used: Vec<_> = self.globals.builtins.iter().filter(is_named).map(|&(decl, _)| decl).collect();
            if !used.is_empty() {
                self.module.entry_points[index].function = self.with_global_varyings(inner, &used);
            }
        }
    }

    fn globals_named_from(&self, root: FunctionId) -> FxHashSet<Value> {
        let (mut named, mut seen, mut pending) = (FxHashSet::default(), FxHashSet::default(), vec![root]);
        while let Some(function) = pending.pop() {
            for (_, inst) in self.module.functions[function].insts.iter() {
                named.extend(inst.args.iter().filter(|arg| matches!(arg, Value::Global(_))));
                if let Op::Call(callee) = inst.op {
                    pending.extend(seen.insert(callee).then_some(callee));
                }
            }
        }
        named
    }

    /// Adds what `layout(...) in;` says, where the entry point's own attributes are silent.
    pub(super) fn add_glsl_modes(&mut self, entry: DeclId, stage: Stage, decorations: &mut Decorations) {
        let Some(decl) = self.model.glsl_modes(entry) else { return };
        let modes =
            self.attribute_decorations(self.model.decl(decl).ast, DeclRef { decl, args: &[] }, Subject::Entry(stage));
        let own: Vec<_> = decorations.iter().map(discriminant).collect();
        decorations.extend(modes.into_iter().filter(|mode| !own.contains(&discriminant(mode))));
    }

    /// Whether some entry point has derivatives. Without them, GLSL samples the first level.
    pub(super) fn has_derivatives(&self) -> bool {
        let is_grouping = |it: &Decoration| matches!(it, Decoration::Mode(mode) if mode.starts_with("derivativegroup"));
        let mut entries = self.module.entry_points.iter();
        entries.any(|entry| {
            entry.stage == Stage::Fragment || self.module.functions[entry.function].decorations.iter().any(is_grouping)
        })
    }

    /// `sampler2D(texture, sampler)` is the two side by side, which only a texture operation can take.
    pub(super) fn combine(&mut self, texture: Value, sampler: Value) -> Value {
        let field = |name: &str, value| Field {
            name: name.into(),
            ty: self.type_of(value),
            decorations: Vec::new(),
            span: Span::NONE,
        };
        let fields = vec![field("texture", texture), field("sampler", sampler)];
        let pair = Struct { name: "Combined".into(), fields, decorations: Vec::new(), span: Span::NONE };
        let pair = self.module.defs.types.add_struct(pair);
        self.build().composite(&[texture, sampler], pair)
    }

    /// The arguments of a texture operation, if the first is such a pair.
    pub(super) fn without_combination(&mut self, op: &Op, args: &[Value]) -> Option<Vec<Value>> {
        use TextureAction::{Levels, Load, Samples, Size};
        let (Op::Texture(op), &[pair, ref rest @ ..]) = (op, args) else { return None };
        self.module.defs.types.as_struct(self.type_of(pair))?;
        let parts = if matches!(op.action, Load | Size | Levels | Samples) { 1 } else { 2 };
        Some((0..parts).map(|index| self.build().extract(pair, index)).chain(rest.iter().copied()).collect())
    }

    /// Of `GLSLShaderStorageBuffer`. Where a target has no block that can be written, it is the only element of a
    /// structured buffer.
    pub(super) fn storage_block_kind(&mut self, contents: Ty) -> BufferKind {
        let contents = self.ir_type(contents);
        if self.target.language.binding_model() == BindingModel::Vulkan {
            return BufferKind::Texture;
        }
        if self.module.defs.types.contains(contents, &|part| matches!(part, Type::Array(_, Length::Unbounded))) {
            let target = self.target_name();
            self.error(format!("on {target}, an array without a length must be the only member of its buffer block"));
        }
        BufferKind::Structured
    }

    /// A pointer to what a constant buffer, a parameter block or a block of storage holds.
    pub(super) fn contents_pointer(&mut self, buffer: Value, contents: TypeId) -> Value {
        let (op, space, args) = match self.kind_of(buffer) {
            Type::Resource(Resource::Buffer(held)) if held.kind == BufferKind::Structured => {
                (BufferOp::Element, Space::Storage, vec![buffer, self.module.defs.int(Scalar::U32, 0)])
            }
            Type::Resource(Resource::Buffer(held)) => (BufferOp::Contents, held.contents_space(), vec![buffer]),
            _ => (BufferOp::Contents, Space::Uniform, vec![buffer]),
        };
        let pointer = self.module.defs.types.pointer(space, contents);
        self.build().value(Op::Buffer(op), &args, pointer)
    }

    /// The length of the array that ends a block of storage, if `array` points at that.
    pub(super) fn trailing_length(&mut self, array: Value) -> Option<Value> {
        let Type::Pointer(Space::Storage, pointee) = self.kind_of(array) else { return None };
        let is_open = matches!(self.module.defs.types[pointee], Type::Array(_, Length::Unbounded));
        let field =
            self.code.function.definition(array).filter(|inst| is_open && matches!(inst.op, Op::FieldPointer(_)))?;
        let buffer =
            self.code.function.definition(field.args[0]).filter(|inst| inst.op == Op::Buffer(BufferOp::Contents))?.args
                [0];
        if self.target.language.has_glsl_extensions() {
            let mut length = Function::new("length".into(), TypeId::I32, self.code.span);
            length.add_param(self.type_of(array), None, Vec::new(), self.code.span);
            length.decorations =
                vec![Decoration::NoSideEffect, Decoration::Spelling(self.target.language, "$0.length()".into())];
            return Some(self.call_spelled(length, &[array]));
        }
        let length = self.build().value(Op::Buffer(BufferOp::Length), &[buffer], TypeId::U32);
        Some(self.convert(length, TypeId::I32))
    }
}
