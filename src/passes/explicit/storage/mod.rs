//! Gives buffers types whose natural layout in the language is the one that the host was promised.
//!
//! A column-major matrix becomes its transpose, an element gains the padding of its stride, and so on; `forms` chooses.
//! A pointer into such memory is followed step by step, and only what is loaded or stored is converted.

mod access;
mod convert;
mod forms;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::Value;
use crate::ir::{
    BufferOp, Definitions, Function, GlobalId, Module, Op, Resource, Rewrite, Scalar, Space, Type, TypeId,
};
use crate::layout::bytes::Rules;
use crate::passes::{Context, rewrite_where};
use crate::source::{Diagnostic, Span};
use crate::target::Target;
use access::Accesses;
use convert::Converters;
use forms::{Atomics, Form, Forms, Setting};

/// How a language lays out its types. Both align a vector of three as one of four.
#[derive(Clone, Copy)]
pub struct Memory {
    /// Whether a buffer can hold a bool, in one byte.
    pub has_bools: bool,
    /// Whether a vector of three is as large as one of four, and has a packed twin that is aligned as its scalar is.
    pub pads_vectors: bool,
    /// Whether a field can be given a [`Size`](crate::ir::Decoration::Size). If not, padding is an array of bytes.
    pub has_field_sizes: bool,
    /// Whether arrays and structs in a constant buffer must keep to multiples of 16 bytes.
    pub aligns_uniforms: bool,
    /// Whether only a word that is declared atomic can be accessed so, and then in no other way.
    pub has_atomic_types: bool,
}

/// The type in memory of what a device pointer points to, where that is not the pointee itself.
pub type Pointees = FxHashMap<TypeId, TypeId>;

/// Run it once byte accesses are expanded and dead code is gone. It leaves no `Stride` and no access by bytes, and
/// only the atomic operations on words that the language has. A device pointer keeps its type, and is cast to be used.
pub fn store_explicitly(module: &mut Module, context: &mut Context, memory: Memory) -> Pointees {
    fold_strides(module, context.target);
    rewrite(module, context.target, memory).unwrap_or_else(|error| {
        context.diagnostics.push(error);
        Pointees::default()
    })
}

fn rewrite(module: &mut Module, target: &Target, memory: Memory) -> Result<Pointees, Diagnostic> {
    let functions = module.reachable_functions();
    let mut forms = Forms::new(memory, target);
    let globals = retype_globals(module, &mut forms, memory)?;
    let mut pointees = FxHashMap::default();
    if target.language.has_pointers() {
        let setting =
            Setting { rules: Some(Rules::device_pointer(target)), atomics: None, is_uniform: false, span: Span::NONE };
        let pointed_to = |ty| if let Type::Pointer(Space::Device, pointee) = ty { Some(pointee) } else { None };
        for pointee in module.defs.types.iter().filter_map(pointed_to).collect::<Vec<_>>() {
            let form = forms.element_form(&mut module.defs, pointee, setting)?;
            pointees.extend((!form.is_same()).then_some((pointee, form)));
        }
    }

    let mut converters = Converters::new(module.functions.len());
    for id in functions {
        let function = &mut module.functions[id];
        if globals.is_empty() && pointees.is_empty() && !function.mentions(|op| matches!(op, Op::Atomic(_))) {
            continue;
        }
        let (converters, globals, pointees, places, buffers) =
            (&mut converters, &globals, &pointees, FxHashMap::default(), FxHashMap::default());
        let mut accesses = Accesses { memory, converters, globals, pointees, places, buffers };
        function.rewrite(&mut module.defs, |builder, inst| accesses.rewrite(builder, inst));
        check_escapes(&module.defs, function, &accesses, target)?;
    }
    converters.functions.into_iter().for_each(|function| _ = module.functions.push(function));
    Ok(pointees.into_iter().map(|(pointee, form)| (pointee, form.stored)).collect())
}

fn fold_strides(module: &mut Module, target: &Target) {
    rewrite_where(
        module,
        |op| *op == Op::Buffer(BufferOp::Stride),
        |builder, id| {
            let handle = builder.function.insts[id].args[0];
            let Type::Resource(Resource::Buffer(buffer)) = builder.defs.types[builder.type_of(handle)] else {
                return Rewrite::Keep;
            };
            let stride = Rules::buffer(target, &buffer).array_stride(builder.defs, buffer.element);
            Rewrite::Replace(builder.defs.int(Scalar::U32, stride.into()))
        },
    );
}

/// Gives the form of each used global that has changed.
fn retype_globals(
    module: &mut Module,
    forms: &mut Forms,
    memory: Memory,
) -> Result<FxHashMap<Value, Rc<Form>>, Diagnostic> {
    let mut is_used = module.defs.globals.table(false);
    let mut atomics = FxHashMap::<GlobalId, Atomics>::default();
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| match (&inst.op, inst.args.first()) {
            (Op::Atomic(_), Some(&pointer)) if memory.has_atomic_types => {
                if let Value::Global(global) = function.root(pointer) {
                    is_used[global] = true;
                    mark(&module.defs, function, pointer, atomics.entry(global).or_default());
                }
            }
            (_, Some(&Value::Global(global))) => is_used[global] = true,
            _ => {}
        });
    }
    let mut changed = FxHashMap::default();
    for id in module.defs.globals.ids().filter(|&id| is_used[id]) {
        let global = &module.defs.globals[id];
        let (space, ty, span, atomics) = (global.space, global.ty, global.span, atomics.get(&id));
        let is_buffer = matches!(module.defs.types.innermost(ty), Type::Resource(Resource::Buffer(_)));
        if !(is_buffer || space == Space::Workgroup && atomics.is_some()) {
            continue;
        }
        let form = forms.form(&mut module.defs, ty, Setting { rules: None, atomics, is_uniform: false, span })?;
        if !form.is_same() {
            module.defs.retype_global(id, space, form.stored);
            changed.insert(Value::Global(id), form);
        }
    }
    Ok(changed)
}

/// Adds the path from a global to `pointer`, unless nothing can write there.
fn mark(defs: &Definitions, function: &Function, pointer: Value, mut atomics: &mut Atomics) {
    if defs.space_of(function, pointer) == Some(Space::ReadOnlyStorage) {
        return;
    }
    let steps: Vec<_> = function.steps_to_root(pointer).filter(|step| step.op.leads_to_pointer()).collect();
    for step in steps.into_iter().rev() {
        atomics = atomics.0.entry(if let Op::FieldPointer(index) = step.op { index } else { 0 }).or_default();
    }
}

/// Finds a use of a pointer that no longer exists, or of a buffer by an intrinsic that expects its old type.
fn check_escapes(
    defs: &Definitions,
    function: &Function,
    accesses: &Accesses,
    target: &Target,
) -> Result<(), Diagnostic> {
    let is_lost = |value: &Value| match accesses.places.get(value) {
        Some(access::Place::Stored(pointer, _)) => defs.space_of(function, *pointer) != Some(Space::Device),
        found => found.is_some(),
    };
    let mut escape = None;
    function.visit_regions(function.body, &mut |_, region| {
        for inst in region.insts.iter().map(|&inst| &function.insts[inst]) {
            let is_retyped = |value| accesses.globals.contains_key(value) || accesses.buffers.contains_key(value);
            if inst.args.iter().any(|arg| is_lost(arg) || matches!(inst.op, Op::Call(_)) && is_retyped(arg)) {
                escape = escape.or(Some((inst.span, matches!(inst.op, Op::Atomic(_)))));
            }
        }
        escape = escape.or(region.exit.args.iter().any(is_lost).then_some((region.exit.span, false)));
    });
    let language = target.language.title();
    match escape {
        None => Ok(()),
        Some((span, true)) => Err(Diagnostic::error(span, format!("{language} has atomic operations on 32 bits only"))),
        Some((span, false)) => {
            let message = format!("{language} keeps this memory in another form, so its address cannot be used here");
            Err(Diagnostic::error(span, message).with_note("copy the value to a variable first"))
        }
    }
}
