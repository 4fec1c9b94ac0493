//! Finds the parts of a variable that no code writes, on any path.

use rustc_hash::FxHashMap;

use crate::ir::{Decoration, Definitions, Function, Length, Module, Op, Rewrite, Space, Type, TypeId, Value};
use crate::passes::interface::building::at_start;

/// The steps from a variable to a part of it. `None` is an index that may be any.
type Path = Vec<Option<u32>>;

/// What a function may write of each variable and pointer parameter.
pub struct Writes(FxHashMap<Value, Vec<Path>>);

impl Writes {
    pub fn of(defs: &Definitions, function: &Function) -> Writes {
        let mut writes = FxHashMap::<Value, Vec<Path>>::default();
        function.visit_insts(function.body, &mut |_, inst| {
            if matches!(inst.op, Op::Load | Op::FieldPointer(_) | Op::ElementPointer) {
                return;
            }
            let is_followed =
                |arg: &&Value| matches!(defs.space_of(function, **arg), Some(Space::Function | Space::Output));
            for &pointer in inst.args.iter().filter(is_followed) {
                let (paths, path) =
                    (writes.entry(function.base_pointer(pointer)).or_default(), function.path_to(defs, pointer));
                match inst.op {
                    Op::StoreSwizzle(swizzle) => paths.extend(
                        (swizzle.components().iter())
                            .map(|&part| path.iter().copied().chain([Some(part.into())]).collect()),
                    ),
                    _ => paths.push(path),
                }
            }
        });
        Writes(writes)
    }

    fn paths(&self, base: Value) -> Vec<&[Option<u32>]> {
        self.0.get(&base).into_iter().flatten().map(|path| &path[..]).collect()
    }

    /// Whether every system value of an array's elements is written, in one element or another.
    pub fn reach_system_values(&self, defs: &Definitions, array: Value, element: TypeId) -> bool {
        let paths: Vec<_> = self.paths(array).into_iter().map(|path| path.get(1..).unwrap_or_default()).collect();
        let Some(definition) = defs.types.as_struct(element) else { return true };
        let is_system =
            |it: &Decoration| matches!(it, Decoration::Semantic(name) if name.to_ascii_uppercase().starts_with("SV_"));
        (definition.fields.iter().zip(0..)).filter(|(field, _)| field.decorations.iter().any(is_system)).all(
            |(field, index)| {
                paths.contains(&&[][..]) || cover(defs, defs.types[field.ty], &inside(&paths, Some(index)))
            },
        )
    }
}

/// The rest of each path whose first step is `step`.
fn inside<'p>(paths: &[&'p [Option<u32>]], step: Option<u32>) -> Vec<&'p [Option<u32>]> {
    paths.iter().filter_map(|path| path.strip_prefix(&[step])).collect()
}

fn cover(defs: &Definitions, ty: Type, paths: &[&[Option<u32>]]) -> bool {
    if paths.is_empty() || paths.iter().any(|path| path.is_empty()) {
        return !paths.is_empty();
    }
    let (count, element) = match ty {
        Type::Struct(id) => (defs.types.structs[id].fields.len() as u32, ty),
        Type::Vector(scalar, count) => (count.into(), Type::Scalar(scalar)),
        Type::Matrix { scalar, rows, columns, .. } => (rows.into(), Type::vector(scalar, columns)),
        Type::Array(element, Length::Fixed(count)) => (count, defs.types[element]),
        _ => return true,
    };
    let mut by_part = FxHashMap::<Option<u32>, Vec<_>>::default();
    paths.iter().for_each(|path| by_part.entry(path[0]).or_default().push(&path[1..]));
    let in_any = by_part.remove(&None).unwrap_or_default();
    let covers_part = |index| {
        let part = if let Type::Struct(id) = ty {
            defs.types[defs.types.structs[id].fields[index as usize].ty]
        } else {
            element
        };
        by_part.get(&Some(index)).is_some_and(|own| cover(defs, part, &[&own[..], &in_any].concat()))
    };
    cover(defs, element, &in_any) || (0..count).all(covers_part)
}

pub fn zero(module: &mut Module) {
    for id in module.reachable_functions() {
        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let outs = function.params.iter().filter(|param| param.decorations.contains(&Decoration::Out));
        let outs: Vec<_> = outs.map(|param| Value::Local(param.local)).collect();
        if !function.has_body() || outs.is_empty() && !function.mentions(|op| *op == Op::Variable) {
            continue;
        }
        let writes = Writes::of(defs, function);
        let unwritten = |defs: &Definitions, function: &Function, pointer| {
            let (space, ty) = defs.types.as_pointer(defs.type_of(function, pointer))?;
            let has_no_zero = |part: &Type| matches!(part, Type::Resource(_) | Type::Array(_, Length::Unbounded));
            let is_covered = space != Space::Function || cover(defs, defs.types[ty], &writes.paths(pointer));
            (!is_covered && !defs.types.contains(ty, &has_no_zero)).then_some(ty)
        };
        let mut zeroed: FxHashMap<_, _> = FxHashMap::default();
        function.visit_insts(function.body, &mut |id, inst| {
            if inst.op == Op::Variable {
                zeroed.extend(unwritten(defs, function, Value::Local(inst.results[0])).map(|ty| (id, ty)));
            }
        });
        if !zeroed.is_empty() {
            function.rewrite(defs, |builder, id| {
                let Some(&ty) = zeroed.get(&id) else { return Rewrite::Keep };
                let zero = builder.defs.zero(ty);
                Rewrite::Replace(builder.variable_of(zero))
            });
        }
        for pointer in outs {
            if let Some(ty) = unwritten(defs, function, pointer) {
                let zero = defs.zero(ty);
                at_start(defs, function, |builder| builder.store(pointer, zero));
            }
        }
    }
}
