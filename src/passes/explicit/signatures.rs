//! Turns the globals that `VARYINGS` made into an entry function's parameters and result.

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::index;
use crate::ir::{Args, Builder, Builtin, Decoration, Definitions, EntryPoint, ExitKind, Field, Function, Global};
use crate::ir::{GlobalId, Module, Named, Op, Rewrite, Space, Struct, Type, TypeId, Value, find_decoration};
use crate::layout::split_semantic;
use crate::passes::interface::building::{at_start, rewrite_exits};
use crate::passes::rewrite_where;

pub fn build(module: &mut Module) {
    let shared = system_values_to_globals(module);
    for entry in &mut module.entry_points {
        build_one(&mut module.defs, &mut module.functions[entry.function], entry, &shared);
    }
}

type Shared = FxHashMap<Builtin, GlobalId>;

fn system_values_to_globals(module: &mut Module) -> Shared {
    let mut globals = FxHashMap::default();
    rewrite_where(
        module,
        |op| matches!(op, Op::SystemValue(_)),
        |builder, id| {
            let inst = &builder.function.insts[id];
            let (&Op::SystemValue(builtin), ty) = (&inst.op, builder.function.result_type(inst)) else {
                return Rewrite::Keep;
            };
            let global = *globals.entry(builtin).or_insert_with(|| {
                let name = builtin.name()[..1].to_lowercase() + &builtin.name()[1..];
                let global = builder.defs.add_global(name.into(), Space::Input, ty, builder.span);
                builder.defs.globals[global].decorations.push(Decoration::Builtin(builtin));
                global
            });
            Rewrite::Replace(builder.load(Value::Global(global)))
        },
    );
    globals
}

fn build_one(defs: &mut Definitions, function: &mut Function, entry: &mut EntryPoint, shared: &Shared) {
    let (mut loaded, mut addressed) = (FxHashSet::default(), FxHashSet::default());
    function.visit_insts(function.body, &mut |_, inst| {
        if let Some(&Value::Global(global)) = inst.args.first() {
            if inst.op == Op::Load { &mut loaded } else { &mut addressed }.insert(global);
        }
    });
    let is_output =
        |global: &Global| global.space == Space::Output && !global.decorations.contains(&Decoration::Arrayed);
    let outputs: Vec<_> = entry.varyings.extract_if(.., |id| is_output(&defs.globals[*id])).collect();
    let mut inputs: Vec<_> = entry.varyings.extract_if(.., |id| defs.globals[*id].space == Space::Input).collect();
    // Asking for the sample's number is what makes a shader run for each sample.
    let has_effect = |id: GlobalId| defs.globals[id].decorations.contains(&Decoration::Builtin(Builtin::SampleId));
    inputs.retain(|&id| loaded.contains(&id) || addressed.contains(&id) || has_effect(id));

    let (mut values, mut pointers) = (FxHashMap::default(), FxHashMap::default());
    let result = at_start(defs, function, |builder| {
        for id in inputs {
            let input = as_field(&builder.defs.globals[id]);
            // A built-in may be declared only once.
            let value = match find_decoration!(input.decorations, Decoration::Builtin(it) => shared.get(it)).flatten() {
                Some(&global) => builder.load(Value::Global(global)),
                None => parameters(builder, input),
            };
            values.insert(id, value);
            if addressed.contains(&id) {
                pointers.insert(id, builder.variable_of(value));
            }
        }
        (!outputs.is_empty()).then(|| Outputs::declare(builder, entry, &outputs, &mut pointers))
    });
    function.rewrite(defs, |builder, id| {
        let inst = &mut builder.function.insts[id];
        if let Some(&Value::Global(global)) = inst.args.first() {
            if let (Op::Load, Some(&value)) = (&inst.op, values.get(&global)) {
                return Rewrite::Replace(value);
            }
            inst.args[0] = pointers.get(&global).copied().unwrap_or(inst.args[0]);
        }
        if matches!(inst.op, Op::FieldPointer(_) | Op::ElementPointer) {
            let (whole, part) = (inst.args[0], inst.results[0]);
            let ((space, _), (_, ty)) = (builder.pointer_type(whole), builder.pointer_type(Value::Local(part)));
            builder.function.locals[part].ty = builder.defs.types.pointer(space, ty);
        }
        Rewrite::Keep
    });
    if let Some(outputs) = result {
        function.result = defs.types.without_pointer(defs.type_of(function, outputs.result));
        rewrite_exits(defs, function, |builder, exit| {
            if exit.kind == ExitKind::Return {
                exit.args.push(outputs.finish(builder));
            }
        });
    }
}

fn as_field(global: &Global) -> Field {
    Field { name: global.name.clone(), ty: global.ty, decorations: global.decorations.clone(), span: global.span }
}

/// The elements of an array and the rows of a matrix, each at a location of its own; `None` for anything else.
fn parts(defs: &mut Definitions, whole: &Field) -> Option<Vec<Field>> {
    let is_located = whole.decorations.iter().any(|decoration| matches!(decoration, Decoration::Location(_)));
    let count =
        defs.types.part_count(whole.ty).filter(|_| is_located && !matches!(defs.types[whole.ty], Type::Vector(..)))?;
    let ty = defs.types.part(whole.ty, 0);
    let step = location_count(defs, ty);
    let part = |index: u32| {
        let advance = |decoration: &Decoration| match decoration {
            Decoration::Location(first) => Decoration::Location(first + index * step),
            Decoration::Semantic(text) => {
                let (name, first) = split_semantic(text);
                Decoration::Semantic(format!("{name}{}", first + index * step).into())
            }
            other => other.clone(),
        };
        let decorations = whole.decorations.iter().map(advance).collect();
        Field { name: format!("{}_{index}", whole.name).into(), ty, decorations, span: whole.span }
    };
    Some((0..count).map(part).collect())
}

fn location_count(defs: &Definitions, ty: TypeId) -> u32 {
    match defs.types[ty] {
        Type::Array(element, _) => defs.types.part_count(ty).unwrap_or(1) * location_count(defs, element),
        Type::Matrix { rows, .. } => rows.into(),
        _ => 1,
    }
}

/// Adds the parameters for an input, and gives its value.
fn parameters(builder: &mut Builder, input: Field) -> Value {
    match parts(builder.defs, &input) {
        Some(parts) => {
            let parts: Args = parts.into_iter().map(|part| parameters(builder, part)).collect();
            builder.value(Op::Construct, &parts, input.ty)
        }
        None => builder.function.add_param(input.ty, Some(input.name), input.decorations, input.span),
    }
}

struct Outputs {
    /// The variable that is returned.
    result: Value,
    /// Each output that takes several fields: the variable that gathers it, and the first of those.
    gathered: Vec<(Value, u32)>,
}

impl Outputs {
    /// `pointers` gains the place of each output.
    fn declare(
        builder: &mut Builder,
        entry: &EntryPoint,
        outputs: &[GlobalId],
        pointers: &mut FxHashMap<GlobalId, Value>,
    ) -> Outputs {
        let (mut fields, mut firsts) = (Vec::new(), Vec::new());
        for &id in outputs {
            firsts.push(fields.len() as u32);
            let output = as_field(&builder.defs.globals[id]);
            add_fields(builder.defs, output, &mut fields);
        }
        let name = format!("{}_Output", entry.name).into();
        let ty = builder.defs.types.add_struct(Struct { name, fields, decorations: Vec::new(), span: builder.span });
        let result = builder.variable(ty);
        builder.function.set_name(result, "outputs".into());
        let mut gathered = Vec::new();
        for (&id, first) in outputs.iter().zip(firsts) {
            let whole = builder.defs.globals[id].ty;
            let place = if builder.defs.types.part(ty, first) == whole {
                builder.field_pointer(result, first)
            } else {
                let variable = builder.variable(whole);
                gathered.push((variable, first));
                variable
            };
            pointers.insert(id, place);
        }
        Outputs { result, gathered }
    }

    fn finish(&self, builder: &mut Builder) -> Value {
        for &(variable, mut field) in &self.gathered {
            self.scatter(builder, variable, &mut field);
        }
        builder.load(self.result)
    }

    fn scatter(&self, builder: &mut Builder, place: Value, field: &mut u32) {
        let (_, ty) = builder.pointer_type(place);
        if let Type::Array(..) | Type::Matrix { .. } = builder.defs.types[ty] {
            for part in 0..builder.defs.types.part_count(ty).unwrap_or(0) {
                let part = index(builder, part);
                let part = builder.element_pointer(place, part);
                self.scatter(builder, part, field);
            }
        } else {
            let (value, target) = (builder.load(place), builder.field_pointer(self.result, *field));
            builder.store(target, value);
            *field += 1;
        }
    }
}

fn add_fields(defs: &mut Definitions, output: Field, fields: &mut Vec<Field>) {
    match parts(defs, &output) {
        Some(parts) => parts.into_iter().for_each(|part| add_fields(defs, part, fields)),
        None => fields.push(output),
    }
}
