//! Ways of adding code that the passes for GPUs share.

use crate::ir::{Builder, Case, Definitions, Exit, ExitKind, Function, Op, TypeId, Value};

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
