//! Follows a value back through the composites that hold it, and the branches and loops that pass those on.

use rustc_hash::FxHashSet;

use crate::ir::{Definitions, ExitKind, Function, Inst, LocalId, Op, Origin, Type, Value};

/// The instruction that gives `value`. Where that is on every path what one load of a global gave, it is that load.
pub fn source<'f>(defs: &Definitions, function: &'f Function, value: Value) -> Option<&'f Inst> {
    // Each is a part of a value, by the indices that lead to it, the last first.
    let mut pending = vec![(value, Vec::new())];
    let (mut seen, mut sources) = (FxHashSet::default(), Vec::new());
    while let Some((whole, mut path)) = pending.pop() {
        if !seen.insert((whole, path.clone())) {
            continue;
        }
        let is_vector = matches!(defs.types[defs.type_of(function, whole)], Type::Vector(..));
        match (function.definition(whole).map(|inst| (&inst.op, &inst.args)), path.last().copied(), whole) {
            (Some((&Op::Extract(index), args)), ..) => pending.push((args[0], [path, vec![index]].concat())),
            (Some((&Op::Insert(index), args)), Some(wanted), _) => {
                path.pop_if(|_| index == wanted);
                pending.push((args[usize::from(index == wanted)], path));
            }
            (Some((Op::Construct, args)), Some(wanted), _) if !is_vector => {
                path.pop();
                pending.push((args[wanted as usize], path));
            }
            (.., Value::Local(local)) if let Some(passed) = passed_to(function, local) => {
                pending.extend(passed.into_iter().map(|passed| (passed, path.clone())));
            }
            _ => sources.push(function.definition(whole).filter(|_| path.is_empty())),
        }
    }
    let is_load = |inst: &&Inst| matches!((&inst.op, &inst.args[..]), (Op::Load, [Value::Global(_)]));
    let load = sources.first().copied().flatten().filter(is_load);
    let is_sole = |load: &&Inst| sources.iter().all(|it| it.filter(is_load).is_some_and(|it| it.args == load.args));
    load.filter(is_sole).or(function.definition(value))
}

/// What may become `local`, if that is a construct's result or a loop's parameter.
fn passed_to(function: &Function, local: LocalId) -> Option<Vec<Value>> {
    let (kind, siblings, first) = match function.locals[local].origin {
        Origin::Result(id) => {
            let inst = Some(&function.insts[id]).filter(|inst| inst.op.has_regions())?;
            (ExitKind::Leave(id), &inst.results[..], &[][..])
        }
        Origin::Parameter(region) => function.insts.iter().find_map(|(id, inst)| {
            let (Op::Loop { body, continuing }, params) = (&inst.op, &function.regions[region].params[..]) else {
                return None;
            };
            let as_body = (*body == region).then_some((ExitKind::Repeat(id), params, &inst.args[..]));
            as_body.or((*continuing == region).then_some((ExitKind::Continue(id), params, &[])))
        })?,
    };
    let index = siblings.iter().position(|&sibling| sibling == local)?;
    let mut passed = Vec::from_iter(first.get(index).copied());
    function.visit_regions(function.body, &mut |_, region| {
        passed.extend(region.exit.args.get(index).filter(|_| region.exit.kind == kind));
    });
    Some(passed)
}
