//! Builds the few shapes of control flow that these passes add.

use crate::ir::{Binary, Builder, Compare, ExitKind, Op, Scalar, TypeId, Value};

pub fn index(builder: &mut Builder, index: u32) -> Value {
    builder.defs.int(Scalar::U32, index.into())
}

/// A loop that carries `first` until `test` holds of those values, and gives them. `round` gives the next ones.
pub fn repeat(
    builder: &mut Builder,
    first: &[Value],
    test: impl FnOnce(&mut Builder, &[Value]) -> Value,
    round: impl FnOnce(&mut Builder, &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    let types: Vec<_> = first.iter().map(|&value| builder.type_of(value)).collect();
    let outer = builder.region;
    let [body, continuing, then, otherwise] = [(); 4].map(|()| builder.function.add_region());
    let repetition = builder.effect(Op::Loop { body, continuing }, first);
    let [carried, next] = [body, continuing].map(|region| -> Vec<_> {
        types.iter().map(|&ty| Value::Local(builder.function.add_region_param(region, ty))).collect()
    });

    builder.region = body;
    let is_done = test(builder, &carried);
    let branch = builder.effect(Op::If { then, otherwise }, &[is_done]);
    let updated = round(builder, &carried);
    builder.exit(ExitKind::Continue(repetition), &updated);
    builder.region = then;
    builder.exit(ExitKind::Leave(repetition), &carried);
    builder.region = otherwise;
    builder.exit(ExitKind::Leave(branch), &[]);
    builder.region = continuing;
    builder.exit(ExitKind::Repeat(repetition), &next);
    builder.region = outer;
    types.into_iter().map(|ty| Value::Local(builder.function.add_result(repetition, ty))).collect()
}

/// Runs `body` for each `u32` below `count`.
pub fn for_each_index(builder: &mut Builder, count: Value, body: impl FnOnce(&mut Builder, Value)) {
    let zero = builder.defs.zero(TypeId::U32);
    let is_done = |builder: &mut Builder, carried: &[Value]| {
        builder.function.set_name(carried[0], "i".into());
        builder.compare(Compare::GreaterEqual, carried[0], count)
    };
    repeat(builder, &[zero], is_done, |builder, carried| {
        body(builder, carried[0]);
        let one = index(builder, 1);
        vec![builder.binary(Binary::Add, carried[0], one)]
    });
}
