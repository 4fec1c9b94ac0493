//! Passes for what DXC demands of entry points and Slang does not.

use std::ops::Range;

use crate::ir::{
    Builder, Decoration, Decorations, Definitions, Function, FunctionId, Interpolation, Module, Op, Resource, Role,
};
use crate::ir::{Rewrite, Stage, Type, TypeId, Value, find_decoration};
use crate::passes::Pass;

/// Gives each varying without a semantic one that names its position, by which Vulkan would have linked it.
pub const COMPLETE_SEMANTICS: Pass = Pass { name: "complete-semantics", run: |module, _| complete_semantics(module) };

/// A patch can be indexed, but is no array: wherever else it is used, a copy of it is.
pub const COPY_PATCHES: Pass = Pass { name: "copy-patches", run: |module, _| copy_patches(module) };

fn role(decorations: &[Decoration]) -> Option<Role> {
    find_decoration!(decorations, Decoration::Role(role) => *role)
}

fn complete_semantics(module: &mut Module) {
    for entry in module.entry_points.iter().filter(|entry| !entry.stage.is_ray_tracing()) {
        let outputs = if entry.stage == Stage::Fragment { "SV_Target" } else { "LOCATION" };
        let function = &mut module.functions[entry.function];
        complete_signature(&mut module.defs, function, outputs);
        if let Some(patch) = find_decoration!(function.decorations, Decoration::PatchFunction(patch) => *patch) {
            complete_signature(&mut module.defs, &mut module.functions[patch], "PATCH");
        }
    }
}

fn complete_signature(defs: &mut Definitions, function: &mut Function, output_stem: &'static str) {
    let [mut inputs, mut outputs, mut per_patch] =
        ["LOCATION", output_stem, "PATCH"].map(|stem| Side { stem, next: 0, taken: Vec::new() });
    let has_output_patch = function.params.iter().any(|param| role(&param.decorations) == Some(Role::OutputPatch));
    for param in &mut function.params {
        let declared = function.locals[param.local].ty;
        let (ty, is_output) = match defs.types[declared] {
            Type::Pointer(_, ty) | Type::Resource(Resource::Stream { vertex: ty, .. }) => (ty, true),
            _ => (declared, false),
        };
        let is_both = defs.types.as_pointer(declared).is_some()
            && role(&param.decorations).is_none()
            && !param.decorations.contains(&Decoration::Out);
        if is_both {
            outputs.next = outputs.next.max(inputs.next);
        }
        let (ty, side) = match role(&param.decorations) {
            Some(Role::Indices | Role::Payload | Role::Uniform) => continue,
            Some(_) => (defs.types.part(ty, 0), if is_output { &mut outputs } else { &mut inputs }),
            None if is_output => (ty, &mut outputs),
            None if has_output_patch => (ty, &mut per_patch),
            None => (ty, &mut inputs),
        };
        // Each patch or array of vertices is a signature of its own.
        let others = role(&param.decorations).map(|_| std::mem::take(&mut side.taken));
        side.complete(defs, &mut param.decorations, ty, true);
        if let Some(others) = others {
            side.taken = others;
        }
        if is_both {
            inputs.next = outputs.next;
        }
    }
    if function.result != TypeId::VOID {
        outputs.complete(defs, &mut function.decorations, function.result, true);
    }
}

/// The inputs or the outputs of a stage.
struct Side {
    stem: &'static str,
    next: u32,
    /// The user's own semantics so far, each with its indices.
    taken: Vec<(String, Range<u32>)>,
}

/// Direct3D tells the two kinds apart by their index.
fn number_barycentrics(decorations: &mut Decorations) {
    let is_linear = decorations.contains(&Decoration::Interpolation(Interpolation::NoPerspective));
    for decoration in decorations {
        if matches!(decoration, Decoration::Semantic(name) if is_linear && name.eq_ignore_ascii_case("SV_Barycentrics"))
        {
            *decoration = Decoration::Semantic("SV_Barycentrics1".into());
        }
    }
}

impl Side {
    /// Vulkan ignores the user's own semantics. Direct3D takes none twice, and none on a fragment's outputs.
    fn refuses(&mut self, defs: &Definitions, decorations: &[Decoration], ty: TypeId) -> bool {
        let semantic = find_decoration!(decorations, Decoration::Semantic(name) => name.to_ascii_uppercase());
        let Some(semantic) = semantic.filter(|semantic| !semantic.starts_with("SV_")) else { return false };
        let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let first: u32 = semantic[name.len()..].parse().unwrap_or(0);
        let count = if matches!(defs.types[ty], Type::Array(..)) { defs.types.part_count(ty) } else { None };
        let own = first..first.saturating_add(count.unwrap_or(1));
        let overlaps =
            |(other, theirs): &(String, Range<u32>)| other == name && own.start < theirs.end && theirs.start < own.end;
        let is_refused = self.stem == "SV_Target" || self.taken.iter().any(overlaps);
        self.taken.push((name.to_owned(), own));
        is_refused
    }

    /// A struct inside another may stand there twice, so where it can it takes one semantic as a whole.
    fn complete(&mut self, defs: &mut Definitions, decorations: &mut Decorations, ty: TypeId, is_outermost: bool) {
        self.next = find_decoration!(decorations, Decoration::DeclaredLocation(at) => *at).unwrap_or(self.next);
        // Direct3D takes the second source of a blend from the second target.
        if decorations.contains(&Decoration::BlendIndex(1)) {
            decorations.retain(|decoration| !matches!(decoration, Decoration::Semantic(_)));
            self.next = 1;
        }
        if self.refuses(defs, decorations, ty) {
            decorations.retain(|decoration| !matches!(decoration, Decoration::Semantic(_)));
        }
        number_barycentrics(decorations);
        let semantic = find_decoration!(decorations, Decoration::Semantic(name) => name.to_ascii_uppercase());
        let builtin = find_decoration!(decorations, Decoration::DeclaredBuiltin(name) => name.to_ascii_uppercase());
        match (semantic, builtin, defs.types[ty]) {
            (Some(semantic), ..) if semantic.starts_with("SV_") && !semantic.starts_with("SV_TARGET") => return,
            (Some(_), Some(_), _) => return,
            (Some(_), None, _) => {}
            (None, Some(builtin), _) => {
                let word: String = builtin.chars().filter(char::is_ascii_alphabetic).collect();
                return decorations.push(Decoration::Semantic(word.into()));
            }
            (None, None, Type::Struct(id)) if is_outermost || has_semantics(defs, ty) => {
                for index in 0..defs.types.structs[id].fields.len() {
                    let mut field = defs.types.structs[id].fields[index].clone();
                    self.complete(defs, &mut field.decorations, field.ty, false);
                    defs.types.structs[id].fields[index] = field;
                }
                return;
            }
            (None, None, _) => decorations.push(Decoration::Semantic(format!("{}{}", self.stem, self.next).into())),
        }
        self.next = self.next.saturating_add(slots(defs, ty));
    }
}

fn has_semantics(defs: &Definitions, ty: TypeId) -> bool {
    defs.types.as_struct(ty).into_iter().flat_map(|definition| &definition.fields).any(|field| {
        field.decorations.iter().any(|it| matches!(it, Decoration::Semantic(_))) || has_semantics(defs, field.ty)
    })
}

/// How many consecutive indices of a semantic a type takes, at most.
fn slots(defs: &Definitions, ty: TypeId) -> u32 {
    match defs.types[ty] {
        Type::Matrix { rows, columns, .. } => rows.max(columns).into(),
        Type::Array(element, _) => defs.types.part_count(ty).unwrap_or(1).saturating_mul(slots(defs, element)),
        Type::Struct(id) => {
            defs.types.structs[id].fields.iter().map(|field| slots(defs, field.ty)).fold(0, u32::saturating_add)
        }
        _ => 1,
    }
}

fn is_patch(decorations: &[Decoration]) -> bool {
    matches!(role(decorations), Some(Role::InputPatch | Role::OutputPatch))
}

fn copy_patches(module: &mut Module) {
    let params =
        module.functions.iter().flat_map(|(id, function)| function.params.iter().enumerate().map(move |it| (id, it)));
    let patches: Vec<(FunctionId, usize)> =
        params.filter(|(_, (_, param))| is_patch(&param.decorations)).map(|(id, (index, _))| (id, index)).collect();
    for &(id, index) in &patches {
        let function = &mut module.functions[id];
        let patch = Value::Local(function.params[index].local);
        function.rewrite(&mut module.defs, |builder, inst| {
            for position in 0..builder.function.insts[inst].args.len() {
                let user = &builder.function.insts[inst];
                let takes_patch = match user.op {
                    Op::Call(callee) => patches.contains(&(callee, position)),
                    _ => matches!(user.op, Op::Extract(_) | Op::ExtractDynamic),
                };
                if user.args[position] == patch && !takes_patch {
                    builder.function.insts[inst].args[position] = copy(builder, patch);
                }
            }
            Rewrite::Keep
        });
    }
}

fn copy(builder: &mut Builder, patch: Value) -> Value {
    let ty = builder.type_of(patch);
    let points: Vec<_> =
        (0..builder.defs.types.part_count(ty).unwrap_or(0)).map(|index| builder.extract(patch, index)).collect();
    builder.value(Op::Construct, &points, ty)
}
