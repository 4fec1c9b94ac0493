//! Finds `i++` and `++i` whose value is used. Each becomes a call that is spelled so, which the printer folds into its
//! use as it would any call with an `inout` argument.

use rustc_hash::FxHashMap;

use crate::ir::{
    Arena, Binary, Decoration, Definitions, Function, FunctionId, InstId, LocalId, Module, Op, Origin, Results,
};
use crate::ir::{Space, TypeId, Value};
use crate::source::Span;
use crate::target::Language;

struct Increment {
    /// The load, the sum and the store.
    insts: [InstId; 3],
    /// The value from before or after that is used elsewhere.
    result: LocalId,
    pattern: &'static str,
}

pub fn run(module: &mut Module, language: Language) {
    let mut operators = FxHashMap::<(TypeId, &str), FunctionId>::default();
    for id in module.reachable_functions() {
        for Increment { insts: [load, sum, store], result, pattern } in find(&module.defs, &module.functions[id]) {
            let pointer = module.functions[id].insts[store].args[0];
            let (pointer_type, ty) =
                (module.defs.type_of(&module.functions[id], pointer), module.functions[id].locals[result].ty);
            let operator = *operators.entry((pointer_type, pattern)).or_insert_with(|| {
                let mut operator = Function::new("increment".into(), ty, Span::NONE);
                operator.add_param(pointer_type, None, Vec::new(), Span::NONE);
                operator.decorations = vec![Decoration::ReadNone, Decoration::Spelling(language, pattern.into())];
                module.functions.push(operator)
            });
            let function = &mut module.functions[id];
            // The load and the sum stay, for nothing to use.
            for inst in [load, sum] {
                function.insts[inst].results = Results::default();
                function.add_result(inst, ty);
            }
            function.insts[sum].args[0] = Value::Local(function.insts[load].results[0]);
            let call = &mut function.insts[store];
            (call.op, call.args, call.results) = (Op::Call(operator), [pointer][..].into(), Results::One(result));
            function.locals[result].origin = Origin::Result(store);
        }
    }
}

fn find(defs: &Definitions, function: &Function) -> Vec<Increment> {
    let (uses, mut found) = (function.use_counts(), Vec::new());
    function.visit_regions(function.body, &mut |_, region| {
        let candidates = region.insts.windows(3).map(|insts| [insts[0], insts[1], insts[2]]);
        found.extend(candidates.filter_map(|insts| as_increment(defs, function, &uses, insts)));
    });
    found
}

fn as_increment(
    defs: &Definitions,
    function: &Function,
    uses: &Arena<LocalId, u32>,
    insts: [InstId; 3],
) -> Option<Increment> {
    let [load, sum, store] = insts.map(|id| &function.insts[id]);
    let (Op::Load, Op::Binary(op @ (Binary::Add | Binary::Subtract)), Op::Store) = (&load.op, &sum.op, &store.op)
    else {
        return None;
    };
    let (pointer, old, new) = (load.args[0], load.results[0], sum.results[0]);
    let step = defs.as_number(sum.args[1])?;
    let (space, _) = defs.types.as_pointer(defs.type_of(function, pointer))?;
    let counts = step.scalar.is_integer() && step.scalar.bits() == 32 && step.bits == 1;
    let is_update = sum.args[0] == Value::Local(old) && store.args[..] == [pointer, Value::Local(new)];
    let (result, pattern) = match (uses[old], uses[new], op) {
        (2.., 1, Binary::Add) => (old, "$0++"),
        (2.., 1, _) => (old, "$0--"),
        (1, 2.., Binary::Add) => (new, "++$0"),
        (1, 2.., _) => (new, "--$0"),
        _ => return None,
    };
    (counts && is_update && matches!(space, Space::Function | Space::Private)).then_some(Increment {
        insts,
        result,
        pattern,
    })
}
