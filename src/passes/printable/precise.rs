//! In GLSL and HLSL `precise` stands on a variable, and reaches the arithmetic before it in the same function. So the
//! last operation of each run of precise arithmetic is marked, and the printer gives its result such a variable.

use crate::ir::{Binary, Decoration, Definitions, Function, Inst, Math, Module, Op, Rewrite, Scalar, Value};
use crate::passes::{Context, precise};

pub fn run(module: &mut Module, context: &mut Context) {
    let is_all_precise = context.target.is_precise;
    let anchors: Vec<_> = module.functions.ids().filter(|&id| precise::is_anchor(&module.functions[id])).collect();
    if anchors.is_empty() && !is_all_precise {
        return;
    }
    (precise::MARK.run)(module, context);
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        function.rewrite(&mut module.defs, |builder, inst| match &builder.function.insts[inst] {
            Inst { op: Op::Call(callee), args, .. } if anchors.binary_search(callee).is_ok() => {
                Rewrite::Replace(args[0])
            }
            _ => Rewrite::Keep,
        });
        mark_ends(&module.defs, function, is_all_precise);
    }
}

fn mark_ends(defs: &Definitions, function: &mut Function, is_all_precise: bool) {
    let (mut precise, mut feeds_precise) = (Vec::new(), function.locals.table(false));
    function.visit_insts(function.body, &mut |id, inst| {
        if (is_all_precise || inst.decorations.contains(&Decoration::Precise)) && can_be_fused(defs, function, inst) {
            precise.push(id);
            for &arg in &inst.args {
                if let Value::Local(operand) = arg {
                    feeds_precise[operand] = true;
                }
            }
        }
    });
    function.insts.iter_mut().for_each(|(_, inst)| inst.decorations.retain(|it| *it != Decoration::Precise));
    for id in precise {
        let inst = &mut function.insts[id];
        if !feeds_precise[inst.results[0]] {
            inst.decorations.push(Decoration::Precise);
        }
    }
}

fn can_be_fused(defs: &Definitions, function: &Function, inst: &Inst) -> bool {
    let is_arithmetic = matches!(
        inst.op,
        Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide)
            | Op::Math(Math::Dot | Math::MatrixProduct | Math::Lerp | Math::Fma | Math::Cross)
    );
    is_arithmetic && defs.types.scalar_of(function.result_type(inst)).is_some_and(Scalar::is_float)
}
