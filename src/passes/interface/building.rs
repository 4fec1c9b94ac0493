//! Ways of adding code that the passes for GPUs share.

use crate::ir::{Builder, Case, Definitions, Exit, ExitKind, Function, Op, TypeId, Types, Value};

/// Runs `build` with a builder that puts its instructions before all that the function has.
pub fn at_start<T>(defs: &mut Definitions, function: &mut Function, build: impl FnOnce(&mut Builder) -> T) -> T {
    let (region, span) = (function.body, function.span);
    let rest = std::mem::take(&mut function.regions[region].insts);
    let built = build(&mut Builder { defs, function, region, span });
    function.regions[region].insts.extend(rest);
    built
}

/// Lets `change` alter each exit, with a builder that appends in front of it.
pub fn rewrite_exits(defs: &mut Definitions, function: &mut Function, mut change: impl FnMut(&mut Builder, &mut Exit)) {
    let mut regions = Vec::new();
    function.visit_regions(function.body, &mut |region, _| regions.push(region));
    for region in regions {
        let mut exit = function.regions[region].exit.clone();
        change(&mut Builder { defs, function, region, span: exit.span }, &mut exit);
        function.regions[region].exit = exit;
    }
}

/// A switch with a case for each number below `count`, the last being the default. `build` fills a case and gives its
/// result, which is ignored where `ty` is void.
pub fn switch_over(
    builder: &mut Builder,
    selector: Value,
    count: usize,
    ty: TypeId,
    mut build: impl FnMut(&mut Builder, usize) -> Value,
) -> Value {
    if count == 1 {
        return build(builder, 0);
    }
    let (outer, last) = (builder.region, count - 1);
    let regions: Vec<_> = (0..count).map(|_| builder.function.add_region()).collect();
    let case = |(number, &region)| Case {
        values: if number == last { Vec::new() } else { vec![number as u64] },
        is_default: number == last,
        region,
    };
    let switch = builder.effect(Op::Switch(regions.iter().enumerate().map(case).collect()), &[selector]);
    for (number, region) in regions.into_iter().enumerate() {
        builder.region = region;
        let result = [build(builder, number)];
        builder.exit(ExitKind::Leave(switch), if ty == TypeId::VOID { &[] } else { &result });
    }
    builder.region = outer;
    if ty == TypeId::VOID { builder.defs.undefined(ty) } else { Value::Local(builder.function.add_result(switch, ty)) }
}

/// Loads what `is_split` picks one part at a time, at any depth.
pub fn load_parts(builder: &mut Builder, pointer: Value, is_split: fn(&Types, TypeId) -> bool) -> Value {
    let (types, (_, ty)) = (&builder.defs.types, builder.pointer_type(pointer));
    let Some(count) = types.part_count(ty).filter(|_| is_split(types, ty)) else { return builder.load(pointer) };
    let load = |index| {
        let part = builder.part_pointer(pointer, index);
        load_parts(builder, part, is_split)
    };
    let parts: Vec<_> = (0..count).map(load).collect();
    builder.composite(&parts, ty)
}

/// Stores what `is_split` picks one part at a time, at any depth.
pub fn store_parts(builder: &mut Builder, pointer: Value, value: Value, is_split: fn(&Types, TypeId) -> bool) {
    if !is_split(&builder.defs.types, builder.type_of(value)) {
        return builder.store(pointer, value);
    }
    let made = builder.function.definition(value).filter(|inst| inst.op == Op::Construct).map(|inst| inst.args.clone());
    for (part, index) in made.unwrap_or_else(|| builder.components(value)).into_iter().zip(0..) {
        let place = builder.part_pointer(pointer, index);
        store_parts(builder, place, part, is_split);
    }
}
