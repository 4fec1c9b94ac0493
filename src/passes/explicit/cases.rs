//! Makes one case of each run of cases that fall into each other. In it, each part but the last stands under a test of
//! whether the run was entered there or earlier. No code is copied, so lanes that meet in the source still meet.

use crate::ir::{Binary, Builder, Case, Compare, ExitKind, Module, Number, Op, Rewrite, Value};
use crate::passes::rewrite_where;

pub fn join(module: &mut Module) {
    rewrite_where(
        module,
        |op| matches!(op, Op::Switch(_)),
        |builder, id| {
            let inst = &builder.function.insts[id];
            let Op::Switch(cases) = &inst.op else { return Rewrite::Keep };
            let falls = |case: &Case| builder.function.regions[case.region].exit.kind == ExitKind::FallThrough;
            if cases.iter().any(falls) {
                let runs: Vec<_> = cases.split_inclusive(|case| !falls(case)).map(<[Case]>::to_vec).collect();
                let selector = inst.args[0];
                let joined = runs.iter().map(|run| join_run(builder, selector, run)).collect();
                builder.function.insts[id].op = Op::Switch(joined);
            }
            Rewrite::Keep
        },
    );
}

/// The joined case takes over the last one's region.
fn join_run(builder: &mut Builder, selector: Value, run: &[Case]) -> Case {
    let (last, earlier) = run.split_last().expect("a run has a case");
    builder.region = last.region;
    let own = std::mem::take(&mut builder.function.regions[last.region].insts);
    let default = run.iter().position(|case| case.is_default).unwrap_or(run.len());

    // Before the default, a part runs for its own labels and earlier ones; from there on, for all but later ones.
    let mut tests = vec![None; earlier.len()];
    let mut is_entered = None;
    for (index, case) in earlier.iter().enumerate().take(default) {
        is_entered = extend(builder, is_entered, selector, case, Compare::Equal);
        tests[index] = Some(is_entered.unwrap_or_else(|| builder.defs.number(Number::from_bool(false))));
    }
    let mut is_not_later = None;
    for index in (default..earlier.len()).rev() {
        is_not_later = extend(builder, is_not_later, selector, &run[index + 1], Compare::NotEqual);
        tests[index] = is_not_later;
    }
    for (case, test) in earlier.iter().zip(tests) {
        let test = test.unwrap_or_else(|| builder.defs.number(Number::from_bool(true)));
        let otherwise = builder.function.add_region();
        let branch = builder.effect(Op::If { then: case.region, otherwise }, &[test]);
        for arm in [case.region, otherwise] {
            builder.function.regions[arm].exit.kind = ExitKind::Leave(branch);
        }
    }
    builder.function.regions[last.region].insts.extend(own);
    let values = run.iter().flat_map(|case| &case.values).copied().collect();
    Case { values, is_default: default < run.len(), region: last.region }
}

/// Adds a case's labels to a test that the selector is one of some labels, or is none of them.
fn extend(builder: &mut Builder, test: Option<Value>, selector: Value, case: &Case, compare: Compare) -> Option<Value> {
    let scalar = builder.defs.types.scalar_of(builder.type_of(selector))?;
    let combine = if compare == Compare::Equal { Binary::Or } else { Binary::And };
    case.values.iter().fold(test, |test, &bits| {
        let label = builder.defs.number(Number::from_bits(scalar, bits));
        let matches = builder.compare(compare, selector, label);
        Some(test.map_or(matches, |test| builder.binary(combine, test, matches)))
    })
}
