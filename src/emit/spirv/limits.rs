//! SPIR-V's limits, and passes that keep legal programs within them.

use rustc_hash::FxHashSet;

use super::Emitter;
use crate::ir::{
    Binary, ConstantId, ConstantKind, Decoration, Definitions, Function, GlobalId, Initializer, Module, Op, Resource,
    Rewrite, Role, Scalar, Space, Stage, Type, TypeId, Types, Value,
};
use crate::layout;
use crate::passes::interface::inlining;
use crate::passes::{Context, Pass};

/// What one instruction's word count leaves room for.
pub const MAX_PARTS: usize = u16::MAX as usize - 3;
pub const MAX_PARAMETERS: usize = 255;
pub const MAX_FIELDS: usize = 16383;
pub const MAX_CASES: usize = 16383;
const CHUNK: usize = 4096;

/// As slangc does: Vulkan has no such types between stages, so no host could know what to pass.
pub const REFUSE_ODD_VARYINGS: Pass = Pass { name: "refuse-odd-varyings", run: refuse_odd_varyings };

/// Marks the functions that have too many parameters, for the next clean-up to inline.
pub const INLINE_WIDE_FUNCTIONS: Pass = Pass { name: "inline-wide-functions", run: inline_wide_functions };

/// Turns each table that is too long for one constant, and only ever indexed, into an array of chunks.
pub const CHUNK_LONG_TABLES: Pass = Pass { name: "chunk-long-tables", run: chunk_long_tables };

impl Emitter<'_> {
    pub fn limit(&mut self, count: usize, most: usize, what: &str) {
        if count > most {
            self.error(format!("SPIR-V allows at most {most} {what}, not {count}"));
        }
    }
}

fn inline_wide_functions(module: &mut Module, _: &mut Context) {
    let is_wide = |function: &Function| function.params.len() > MAX_PARAMETERS;
    if module.functions.iter().any(|(_, function)| is_wide(function)) {
        inlining::mark_where(module, &module.reachable_functions(), |_, function, _| is_wide(function));
    }
}

fn refuse_odd_varyings(module: &mut Module, context: &mut Context) {
    let defs = &module.defs;
    for entry in module.entry_points.iter().filter(|entry| entry.stage < Stage::Compute || entry.stage == Stage::Mesh) {
        let function = &module.functions[entry.function];
        let varyings = function.params.iter().filter(|param| {
            !param.decorations.contains(&Decoration::Role(Role::Payload))
                && !layout::is_uniform(defs, entry.stage, function, param)
        });
        let declared = varyings.map(|param| (function.locals[param.local].ty, param.span));
        for (ty, span) in declared.chain([(function.result, function.span)]) {
            if is_odd_varying(&defs.types, ty) {
                let message = "on this target no vector of bools passes between stages, nor any matrix but of floats";
                context.diagnostics.error(span, message);
            }
        }
    }
}

fn is_odd_varying(types: &Types, ty: TypeId) -> bool {
    match types[ty] {
        Type::Pointer(Space::Function | Space::Output, inner)
        | Type::Resource(Resource::Stream { vertex: inner, .. }) => is_odd_varying(types, inner),
        _ => types.contains(ty, &|part| match *part {
            Type::Vector(scalar, _) => scalar == Scalar::Bool,
            Type::Matrix { scalar, .. } => !scalar.is_float(),
            _ => false,
        }),
    }
}

fn long_table(defs: &Definitions, global: GlobalId) -> Option<&[ConstantId]> {
    let Some(Initializer::Constant(table)) = defs.globals[global].initializer else { return None };
    match (&defs.constants[table].kind, defs.types[defs.globals[global].ty]) {
        (ConstantKind::Composite(elements), Type::Array(..)) if elements.len() > MAX_PARTS => Some(elements),
        _ => None,
    }
}

fn chunk_long_tables(module: &mut Module, _: &mut Context) {
    let mut tables: FxHashSet<_> =
        module.defs.globals.ids().filter(|&id| long_table(&module.defs, id).is_some()).collect();
    if tables.is_empty() {
        return;
    }
    let functions = module.reachable_functions();
    for function in functions.iter().map(|&id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            if inst.op != Op::ElementPointer {
                tables.retain(|&table| !inst.args.contains(&Value::Global(table)));
            }
        });
    }
    module.defs.globals.ids().filter(|id| tables.contains(id)).for_each(|table| chunk(&mut module.defs, table));
    for id in functions {
        module.functions[id].rewrite(&mut module.defs, |builder, inst| {
            let &[table @ Value::Global(global), index] = &builder.function.insts[inst].args[..] else {
                return Rewrite::Keep;
            };
            if !tables.contains(&global) {
                return Rewrite::Keep;
            }
            let (index, size) = (builder.convert(index, Scalar::U32), builder.defs.int(Scalar::U32, CHUNK as i128));
            let steps = [Binary::Divide, Binary::Remainder].map(|op| builder.binary(op, index, size));
            Rewrite::Replace(steps.into_iter().fold(table, |pointer, step| builder.element_pointer(pointer, step)))
        });
    }
}

/// The last chunk is filled up with its first element.
fn chunk(defs: &mut Definitions, table: GlobalId) {
    let elements = long_table(defs, table).unwrap_or_default().to_vec();
    let element = defs.types.part(defs.globals[table].ty, 0);
    let chunk_type = defs.types.array(element, CHUNK as u32);
    let intern = |part: &[ConstantId]| {
        let mut part = part.to_vec();
        part.resize(CHUNK, part[0]);
        defs.constants.intern(chunk_type, ConstantKind::Composite(part))
    };
    let chunks: Vec<_> = elements.chunks(CHUNK).map(intern).collect();
    let ty = defs.types.array(chunk_type, chunks.len() as u32);
    defs.retype_global(table, defs.globals[table].space, ty);
    defs.globals[table].initializer =
        Some(Initializer::Constant(defs.constants.intern(ty, ConstantKind::Composite(chunks))));
}
