//! Replaces each value that mixes data and handles by its [`Parts`], and each parameter by what it is bound as.
//!
//! A handle that comes from a parameter stays a pointer into `Space::Handle` until something takes it, so that naming
//! one field of a large block loads none of the others.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::parameters::Roots;
use super::parts::{FieldParts, Parts, Splitter, is_read_only};
use crate::ir::{
    Args, AtomicOp, Binary, BufferKind, BufferOp, Builder, ConstantId, ConstantKind, Definitions, Function, FunctionId,
    GlobalId, Initializer, InstId, Local, LocalId, Module, Op, Parameter, RegionId, Resource, Scalar, Space,
    TextureAction, Type, TypeId, Value,
};
use crate::source::Diagnostics;

/// A struct of many resources that is passed at many calls costs their product.
const MAX_LOADED_HANDLES: usize = 1_000_000;

/// Gives whether any variable holds handles.
pub fn split(
    module: &mut Module,
    functions: &[FunctionId],
    splitter: Splitter,
    roots: Roots,
    diagnostics: &mut Diagnostics,
) -> bool {
    let mut split = Split {
        splitter,
        roots,
        statics: FxHashMap::default(),
        locals: FxHashMap::default(),
        diagnostics,
        has_handle_variables: false,
        loaded_handles: 0,
    };
    for &id in functions {
        split.function(&mut module.defs, &mut module.functions[id]);
        if split.is_exhausted() {
            let message =
                format!("more than {MAX_LOADED_HANDLES} resources are passed or copied; pass smaller structs");
            split.diagnostics.error(module.functions[id].span, message);
            break;
        }
    }
    split.has_handle_variables
}

struct Split<'m, 't> {
    splitter: Splitter<'t>,
    roots: Roots,
    /// The parts of each `static` that holds handles.
    statics: FxHashMap<GlobalId, Parts<Value>>,
    locals: FxHashMap<LocalId, Parts<Value>>,
    diagnostics: &'m mut Diagnostics,
    has_handle_variables: bool,
    loaded_handles: usize,
}

impl Split<'_, '_> {
    fn is_exhausted(&self) -> bool {
        self.loaded_handles > MAX_LOADED_HANDLES
    }

    fn function(&mut self, defs: &mut Definitions, function: &mut Function) {
        self.locals.clear();
        let (region, span) = (function.body, function.span);
        let builder = &mut Builder { defs, function, region, span };
        if !self.is_involved(builder) {
            return;
        }
        for parameter in std::mem::take(&mut builder.function.params) {
            let locals = self.define(builder, parameter.local);
            if locals.len() != 1 && !builder.function.has_body() {
                self.diagnostics.error(parameter.span, "an intrinsic cannot take this type on this target");
            }
            builder.function.params.extend(locals.into_iter().map(|local| Parameter { local, ..parameter.clone() }));
        }
        // Any other function that does has been inlined.
        if !self.splitter.is_plain(&builder.defs.types, builder.function.result) {
            self.diagnostics.error(span, "an entry point or an intrinsic cannot return a resource");
        }
        self.region(builder, region);
    }

    /// Most functions only compute, and this finds that out without following their regions.
    fn is_involved(&mut self, builder: &Builder) -> bool {
        let (function, types) = (&*builder.function, &builder.defs.types);
        let args = function.insts.iter().flat_map(|(_, inst)| &inst.args);
        let mut declared = function.locals.iter().map(|(_, local)| local.ty).chain([function.result]);
        declared.any(|ty| !self.splitter.is_plain(types, ty))
            || args.filter(|arg| !matches!(arg, Value::Local(_))).any(|&arg| self.is_touched(builder, arg))
    }

    /// The locals that take the place of one that a region or an instruction defines.
    fn define(&mut self, builder: &mut Builder, local: LocalId) -> SmallVec<[LocalId; 2]> {
        let ty = builder.function.locals[local].ty;
        if self.splitter.is_plain(&builder.defs.types, ty) {
            return [local].into_iter().collect();
        }
        let locals = &mut builder.function.locals;
        let parts = self
            .splitter
            .parts(&mut builder.defs.types, ty)
            .map(|ty| locals.push(Local { ty, ..locals[local].clone() }));
        self.locals.insert(local, parts.map(Value::Local));
        parts.all().collect()
    }

    fn region(&mut self, builder: &mut Builder, region: RegionId) {
        for param in std::mem::take(&mut builder.function.regions[region].params) {
            let locals = self.define(builder, param);
            builder.function.regions[region].params.extend(locals);
        }
        let insts = &mut builder.function.regions[region].insts;
        for id in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
            (builder.region, builder.span) = (region, builder.function.insts[id].span);
            self.inst(builder, id);
            if self.is_exhausted() {
                return;
            }
        }
        builder.region = region;
        let args = std::mem::take(&mut builder.function.regions[region].exit.args);
        builder.function.regions[region].exit.args = self.flatten(builder, &args);
    }

    fn is_touched(&mut self, builder: &Builder, value: Value) -> bool {
        match value {
            Value::Local(local) if self.locals.contains_key(&local) => true,
            Value::Global(global) if self.roots.contains_key(&global) => true,
            _ => !self.splitter.is_plain(&builder.defs.types, builder.type_of(value)),
        }
    }

    fn inst(&mut self, builder: &mut Builder, id: InstId) {
        let inst = &builder.function.insts[id];
        let mut values = inst.args.iter().copied().chain(inst.results.iter().map(|&result| Value::Local(result)));
        if values.any(|value| self.is_touched(builder, value)) {
            let (op, args, result) = (inst.op.clone(), inst.args.clone(), inst.results.first().copied());
            let ty = result.map_or(TypeId::VOID, |result| builder.function.locals[result].ty);
            if let Some(parts) = self.expand(builder, &op, &args, ty) {
                if let Some(result) = result {
                    parts.data.into_iter().for_each(|data| builder.function.pass_on_name(result, data));
                    self.locals.insert(result, parts);
                }
                return;
            }
            builder.function.insts[id].args = self.operands(builder, &op, &args);
            for &result in &std::mem::take(&mut builder.function.insts[id].results) {
                let locals = self.define(builder, result);
                locals.into_iter().for_each(|local| builder.function.insts[id].results.push(local));
            }
        }
        builder.function.regions[builder.region].insts.push(id);
        for nested in builder.function.insts[id].op.regions() {
            if !self.is_exhausted() {
                self.region(builder, nested);
            }
        }
    }

    fn parts(&mut self, builder: &mut Builder, value: Value) -> Parts<Value> {
        if !self.is_touched(builder, value) {
            return Parts::data(value);
        }
        match value {
            Value::Local(local) => self.locals[&local].clone(),
            Value::Constant(constant) => self.constant(builder.defs, constant).map(Value::Constant),
            Value::Global(global) => match self.roots.get(&global) {
                Some(root) => {
                    let data = root.data.map(|(buffer, field)| {
                        let contents = contents(builder, Value::Global(buffer));
                        field.map_or(contents, |field| builder.field_pointer(contents, field))
                    });
                    Parts { data, handles: root.handles.iter().copied().map(Value::Global).collect() }
                }
                None if builder.defs.globals[global].space == Space::Handle => Parts::handle(value),
                None => self.static_parts(builder.defs, global),
            },
        }
    }

    fn constant(&mut self, defs: &mut Definitions, constant: ConstantId) -> Parts<ConstantId> {
        let ty = defs.constants[constant].ty;
        if self.splitter.is_plain(&defs.types, ty) {
            return Parts::data(constant);
        }
        let types = self.splitter.parts(&mut defs.types, ty);
        let mut parts = types.map(|ty| defs.constants.intern(ty, ConstantKind::Undefined));
        parts.data = types.data.map(|data| match defs.constants[constant].kind.clone() {
            ConstantKind::Composite(inner) => {
                let inner = inner.into_iter().filter_map(|part| self.constant(defs, part).data).collect();
                defs.constants.intern(data, ConstantKind::Composite(inner))
            }
            kind => defs.constants.intern(data, kind),
        });
        parts
    }

    fn static_parts(&mut self, defs: &mut Definitions, id: GlobalId) -> Parts<Value> {
        if let Some(known) = self.statics.get(&id) {
            return known.clone();
        }
        let global = defs.globals[id].clone();
        let types = self.splitter.parts(&mut defs.types, global.ty);
        let parts = types.map(|ty| defs.add_global(global.name.clone(), global.space, ty, global.span));
        if let (Some(data), Some(Initializer::Constant(constant))) = (parts.data, global.initializer) {
            defs.globals[data].initializer = self.constant(defs, constant).data.map(Initializer::Constant);
        }
        self.statics.entry(id).or_insert(parts.map(Value::Global)).clone()
    }

    /// With every handle loaded.
    fn loaded(&mut self, builder: &mut Builder, value: Value) -> Parts<Value> {
        let parts = self.parts(builder, value);
        self.loaded_handles += parts.handles.len();
        parts.map(|part| load_handle(builder, part))
    }

    fn flatten(&mut self, builder: &mut Builder, values: &[Value]) -> Args {
        let mut flat = Args::new();
        values.iter().for_each(|&value| flat.extend(self.loaded(builder, value).all()));
        flat
    }

    /// The arguments of an instruction that stays. It takes only the first part of its buffer or texture, but for the
    /// sampler that was combined with one.
    fn operands(&mut self, builder: &mut Builder, op: &Op, args: &[Value]) -> Args {
        use TextureAction::{Levels, Load, Samples, Size, Store, TexelPointer};
        let wanted = match op {
            Op::Texture(op) if !matches!(op.action, Load | Store | TexelPointer | Size | Levels | Samples) => 2,
            Op::Texture(_) | Op::Buffer(_) => 1,
            _ => return self.flatten(builder, args),
        };
        let handles = self.parts(builder, args[0]).handles;
        let mut operands: Args = handles.iter().take(wanted).map(|&handle| load_handle(builder, handle)).collect();
        operands.extend(self.flatten(builder, &args[1..]));
        operands
    }

    /// The parts of the result, where the instruction gives way to others.
    fn expand(&mut self, builder: &mut Builder, op: &Op, args: &[Value], ty: TypeId) -> Option<Parts<Value>> {
        let types = self.splitter.parts(&mut builder.defs.types, ty);
        Some(match *op {
            Op::Variable => {
                self.has_handle_variables = true;
                types.map(|ty| builder.value(Op::Variable, &[], ty))
            }
            Op::Load | Op::Store if self.is_handle_in_memory(builder, args[0]) => {
                self.diagnostics.error(builder.span, "a resource cannot be kept in a buffer or behind a pointer");
                types.map(|ty| builder.defs.undefined(ty))
            }
            Op::Load => self.load(builder, args[0]),
            Op::Store => {
                let (pointers, values) = (self.parts(builder, args[0]), self.loaded(builder, args[1]));
                pointers.all().zip(values.all()).for_each(|(pointer, value)| builder.store(pointer, value));
                pointers
            }
            Op::FieldPointer(index) | Op::Extract(index) => self.part(builder, op, args[0], index),
            Op::ElementPointer | Op::ExtractDynamic => {
                let index = self.parts(builder, args[1]).data?;
                self.parts(builder, args[0]).map(|whole| element(builder, whole, index))
            }
            Op::Construct if !types.handles.is_empty() => self.construct(builder, args, ty, &types),
            Op::Insert(index) if !types.handles.is_empty() => self.insert(builder, args, index, ty),
            Op::Select if !types.handles.is_empty() => {
                let condition = self.parts(builder, args[0]).data?;
                let sides = [self.loaded(builder, args[1]), self.loaded(builder, args[2])];
                part_by_part(&types, &sides, |ty, sides| {
                    builder.value(Op::Select, &[condition, sides[0], sides[1]], ty)
                })
            }
            Op::NonUniform if !types.handles.is_empty() => {
                let parts = self.loaded(builder, args[0]);
                let mark = |&handle| builder.value(Op::NonUniform, &[handle], builder.type_of(handle));
                Parts { data: parts.data, handles: parts.handles.iter().map(mark).collect() }
            }
            Op::Buffer(BufferOp::Contents) => {
                let mut handles = self.parts(builder, args[0]).handles;
                let buffer = handles.remove(0);
                Parts { data: types.data.map(|_| contents(builder, buffer)), handles }
            }
            Op::Buffer(
                op @ (BufferOp::Append | BufferOp::Consume | BufferOp::IncrementCounter | BufferOp::DecrementCounter),
            ) if self.splitter.is_vulkan() => Parts::data(self.count(builder, op, args, ty)),
            _ => return None,
        })
    }

    fn is_handle_in_memory(&mut self, builder: &Builder, pointer: Value) -> bool {
        let (space, pointee) = builder.pointer_type(pointer);
        matches!(space, Space::Device | Space::Storage | Space::ReadOnlyStorage)
            && self.splitter.holds_handle(&builder.defs.types, pointee)
    }

    fn load(&mut self, builder: &mut Builder, pointer: Value) -> Parts<Value> {
        let (space, pointee) = builder.pointer_type(pointer);
        let parts = self.parts(builder, pointer);
        if !is_read_only(space) {
            return parts.map(|part| builder.load(part));
        }
        // A buffer that holds nothing but empty structs has no binding to load from.
        let data = parts.data.map(|data| match builder.defs.types.part_count(pointee) {
            Some(0) => builder.defs.zero(pointee),
            _ => builder.load(data),
        });
        Parts { data, ..parts }
    }

    fn fields(&mut self, builder: &mut Builder, ty: TypeId) -> Option<std::rc::Rc<[FieldParts]>> {
        self.splitter.parts(&mut builder.defs.types, ty);
        self.splitter.fields(&builder.defs.types, ty)
    }

    /// A field, or an element at a constant index.
    fn part(&mut self, builder: &mut Builder, op: &Op, whole: Value, index: u32) -> Parts<Value> {
        let parts = self.parts(builder, whole);
        let select = |builder: &mut Builder, whole, index| match op {
            Op::FieldPointer(_) => builder.field_pointer(whole, index),
            _ if builder.defs.space_of(builder.function, whole) == Some(Space::Handle) => {
                let index = builder.defs.int(Scalar::I32, index.into());
                builder.element_pointer(whole, index)
            }
            _ => builder.extract(whole, index),
        };
        match self.fields(builder, builder.type_of(whole)) {
            Some(fields) => {
                let field = &fields[index as usize];
                let data = parts.data.zip(field.data).map(|(whole, index)| select(builder, whole, index));
                Parts { data, handles: parts.handles[field.handles.clone()].into() }
            }
            None => parts.map(|whole| select(builder, whole, index)),
        }
    }

    fn construct(&mut self, builder: &mut Builder, args: &[Value], ty: TypeId, types: &Parts<TypeId>) -> Parts<Value> {
        if self.fields(builder, ty).is_none() {
            let elements: Vec<_> = args.iter().map(|&arg| self.loaded(builder, arg)).collect();
            return part_by_part(types, &elements, |ty, elements| builder.value(Op::Construct, elements, ty));
        }
        let fields: Vec<_> = args.iter().map(|&arg| self.parts(builder, arg)).collect();
        let data: Args = fields.iter().filter_map(|field| field.data).collect();
        let handles = fields.into_iter().flat_map(|field| field.handles).collect();
        Parts { data: types.data.map(|ty| builder.value(Op::Construct, &data, ty)), handles }
    }

    fn insert(&mut self, builder: &mut Builder, args: &[Value], index: u32, ty: TypeId) -> Parts<Value> {
        let Some(fields) = self.fields(builder, ty) else {
            let types = self.splitter.parts(&mut builder.defs.types, ty);
            let operands = [self.loaded(builder, args[0]), self.loaded(builder, args[1])];
            return part_by_part(&types, &operands, |ty, operands| builder.value(Op::Insert(index), operands, ty));
        };
        let (mut whole, part) = (self.parts(builder, args[0]), self.parts(builder, args[1]));
        let field = &fields[index as usize];
        if let (Some(data), Some(index), Some(part)) = (whole.data, field.data, part.data) {
            whole.data = Some(builder.value(Op::Insert(index), &[data, part], builder.type_of(data)));
        }
        whole.handles[field.handles.clone()].copy_from_slice(&part.handles);
        whole
    }

    /// An operation on a buffer's counter, which on Vulkan is a second buffer.
    fn count(&mut self, builder: &mut Builder, op: BufferOp, args: &[Value], ty: TypeId) -> Value {
        let has_counter = matches!(
            builder.defs.types[builder.type_of(args[0])],
            Type::Resource(Resource::Buffer(buffer)) if matches!(buffer.kind, BufferKind::Append | BufferKind::Consume)
        );
        if !has_counter {
            let message = "on Vulkan only append and consume buffers have a counter; keep one with `InterlockedAdd`";
            self.diagnostics.error(builder.span, message);
            return builder.defs.undefined(ty);
        }
        let handles = self.loaded(builder, args[0]).handles;
        let (first, one) = (builder.defs.int(Scalar::U32, 0), builder.defs.int(Scalar::I32, 1));
        let counter = buffer_element(builder, handles[1], first);
        let count = if matches!(op, BufferOp::Append | BufferOp::IncrementCounter) {
            builder.value(Op::Atomic(AtomicOp::Add), &[counter, one], TypeId::I32)
        } else {
            let before = builder.value(Op::Atomic(AtomicOp::Subtract), &[counter, one], TypeId::I32);
            builder.binary(Binary::Subtract, before, one)
        };
        let index = builder.convert(count, Scalar::U32);
        if matches!(op, BufferOp::IncrementCounter | BufferOp::DecrementCounter) {
            return index;
        }
        let place = buffer_element(builder, handles[0], index);
        match self.flatten(builder, &args[1..])[..] {
            [value] => builder.store(place, value),
            _ => return builder.load(place),
        }
        index
    }
}

/// Builds each part of a result from the same part of every operand.
fn part_by_part(
    types: &Parts<TypeId>,
    operands: &[Parts<Value>],
    mut build: impl FnMut(TypeId, &[Value]) -> Value,
) -> Parts<Value> {
    let mut operands: Vec<_> = operands.iter().map(Parts::all).collect();
    types.map(|ty| build(ty, &operands.iter_mut().filter_map(Iterator::next).collect::<Args>()))
}

fn load_handle(builder: &mut Builder, part: Value) -> Value {
    let is_bound = builder.defs.space_of(builder.function, part) == Some(Space::Handle);
    if is_bound { builder.load(part) } else { part }
}

fn element(builder: &mut Builder, whole: Value, index: Value) -> Value {
    if builder.defs.space_of(builder.function, whole).is_some() {
        return builder.element_pointer(whole, index);
    }
    let ty = builder.defs.types.part(builder.type_of(whole), 0);
    builder.value(Op::ExtractDynamic, &[whole, index], ty)
}

pub fn into_buffer(builder: &mut Builder, op: BufferOp, args: &[Value], space: Space) -> Value {
    let Type::Resource(Resource::Buffer(buffer)) = builder.defs.types[builder.type_of(args[0])] else {
        unreachable!("the first part of a buffer is a buffer")
    };
    let pointer = builder.defs.types.pointer(space, buffer.element);
    builder.value(Op::Buffer(op), args, pointer)
}

fn contents(builder: &mut Builder, buffer: Value) -> Value {
    let buffer = load_handle(builder, buffer);
    let space = match builder.defs.types[builder.type_of(buffer)] {
        Type::Resource(Resource::Buffer(held)) => held.contents_space(),
        _ => Space::Uniform,
    };
    into_buffer(builder, BufferOp::Contents, &[buffer], space)
}

fn buffer_element(builder: &mut Builder, buffer: Value, index: Value) -> Value {
    into_buffer(builder, BufferOp::Element, &[buffer, index], Space::Storage)
}
