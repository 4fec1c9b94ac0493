//! `precise` forbids contraction in all that contributes to a value. The variables and parameters that say so do not
//! outlive the clean-up, so first each value written to one goes through an anchor, a copy that no pass sees through.
//! The arithmetic that leads to the anchors is marked last.

use rustc_hash::FxHashMap;

use crate::ir::{
    Arena, Builder, Decoration, ExitKind, Function, FunctionId, InstId, Length, Module, Op, Origin, Rewrite, Struct,
    Type, TypeId, Value,
};
use crate::passes::interface::building::rewrite_exits;
use crate::passes::interface::flow::{self, Flow, Node};
use crate::passes::{Context, Pass};
use crate::source::Span;
use crate::target::Language;

pub const ANCHOR: Pass = Pass { name: "anchor-precise-values", run: anchor };

/// Decorates each instruction that may not be contracted as `Precise`.
pub const MARK: Pass = Pass { name: "mark-precise-arithmetic", run: mark };

fn is_precise(decorations: &[Decoration]) -> bool {
    decorations.contains(&Decoration::Precise)
}

fn anchor(module: &mut Module, _: &mut Context) {
    if !module.mentions_precise() {
        return;
    }
    let mut anchors = Anchors { by_type: FxHashMap::default(), added: module.functions.table(()), new: Vec::new() };
    let mut parameters = FxHashMap::<FunctionId, Vec<bool>>::default();
    let has_field = |definition: &Struct| definition.fields.iter().any(|field| is_precise(&field.decorations));
    let is_shared = module.defs.types.structs.iter().any(|(_, definition)| has_field(definition))
        || module.defs.globals.iter().any(|(_, global)| is_precise(&global.decorations));
    for id in module.reachable_functions() {
        let function = &mut module.functions[id];
        parameters.insert(id, function.params.iter().map(|param| is_precise(&param.decorations)).collect());
        let takes_precise = |callee| parameters[&callee].contains(&true);
        let is_involved = is_shared
            || is_precise(&function.decorations)
            || takes_precise(id)
            || function.mentions(|op| matches!(*op, Op::Call(callee) if takes_precise(callee)))
            || function.insts.iter().any(|(_, inst)| is_precise(&inst.decorations));
        if !is_involved {
            continue;
        }
        function.rewrite(&mut module.defs, |builder, inst| anchors.inst(builder, inst, &parameters));
        if is_precise(&function.decorations) {
            rewrite_exits(&mut module.defs, function, |builder, exit| {
                if let (ExitKind::Return, [result]) = (exit.kind, &mut exit.args[..]) {
                    *result = anchors.copy(builder, *result);
                }
            });
        }
        // Without its decoration a variable can be promoted.
        function.insts.iter_mut().for_each(|(_, inst)| inst.decorations.retain(|it| *it != Decoration::Precise));
    }
    anchors.new.into_iter().for_each(|anchor| _ = module.functions.push(anchor));
}

/// A function without a body for each type that is anchored.
struct Anchors {
    by_type: FxHashMap<TypeId, FunctionId>,
    /// As long as the module's functions will be, so that it gives out their ids.
    added: Arena<FunctionId, ()>,
    new: Vec<Function>,
}

impl Anchors {
    fn inst(&mut self, builder: &mut Builder, id: InstId, parameters: &FxHashMap<FunctionId, Vec<bool>>) -> Rewrite {
        let inst = builder.function.insts[id].clone();
        let ty = builder.function.result_type(&inst);
        for (position, &arg) in inst.args.iter().enumerate() {
            let is_anchored = match inst.op {
                Op::Store | Op::StoreSwizzle(_) => position == 1 && points_to_precise(builder, inst.args[0]),
                Op::Construct => has_precise_field(builder, ty, position),
                Op::Insert(field) => position == 1 && has_precise_field(builder, ty, field as usize),
                Op::Call(callee) => parameters[&callee][position],
                _ => false,
            };
            if is_anchored {
                builder.function.insts[id].args[position] = self.copy(builder, arg);
            }
        }
        let written: Vec<_> = inst.args.iter().copied().filter(|&arg| points_to_precise(builder, arg)).collect();
        if !matches!(inst.op, Op::Call(_)) || written.is_empty() {
            return Rewrite::Keep;
        }
        let args = builder.function.insts[id].args.clone();
        let result = builder.value(inst.op, &args, ty);
        for pointer in written {
            let value = builder.load(pointer);
            let value = self.copy(builder, value);
            builder.store(pointer, value);
        }
        Rewrite::Replace(result)
    }

    /// What holds no floats, or cannot be copied, needs no anchor.
    fn copy(&mut self, builder: &mut Builder, value: Value) -> Value {
        let (ty, types) = (builder.type_of(value), &builder.defs.types);
        let is_float = |part: &Type| match *part {
            Type::Scalar(scalar) | Type::Vector(scalar, _) | Type::Matrix { scalar, .. } => scalar.is_float(),
            _ => false,
        };
        let is_opaque = |part: &Type| matches!(part, Type::Resource(_) | Type::Array(_, Length::Unbounded));
        if value.as_constant().is_some() || !types.contains(ty, &is_float) || types.contains(ty, &is_opaque) {
            return value;
        }
        let anchor = *self.by_type.entry(ty).or_insert_with(|| {
            let mut anchor = Function::new("precise".into(), ty, Span::NONE);
            anchor.add_param(ty, None, Vec::new(), Span::NONE);
            let spelling = Decoration::Spelling(Language::Spirv, "OpCopyObject".into());
            anchor.decorations = vec![spelling, Decoration::ReadNone, Decoration::Precise];
            self.new.push(anchor);
            self.added.push(())
        });
        builder.value(Op::Call(anchor), &[value], ty)
    }
}

fn has_precise_field(builder: &Builder, ty: TypeId, field: usize) -> bool {
    builder.defs.types.as_struct(ty).is_some_and(|definition| is_precise(&definition.fields[field].decorations))
}

/// Whether `pointer` is one, and leads into a variable, parameter or field that is precise.
fn points_to_precise(builder: &Builder, mut pointer: Value) -> bool {
    let function = &*builder.function;
    if builder.defs.types.as_pointer(builder.type_of(pointer)).is_none() {
        return false;
    }
    loop {
        let local = match pointer {
            Value::Local(local) => local,
            Value::Global(global) => return is_precise(&builder.defs.globals[global].decorations),
            Value::Constant(_) => return false,
        };
        let Origin::Result(inst) = function.locals[local].origin else {
            return function.params.iter().any(|param| param.local == local && is_precise(&param.decorations));
        };
        let inst = &function.insts[inst];
        match inst.op {
            Op::FieldPointer(field)
                if has_precise_field(builder, builder.pointer_type(inst.args[0]).1, field as usize) =>
            {
                return true;
            }
            Op::FieldPointer(_) | Op::ElementPointer => pointer = inst.args[0],
            _ => return is_precise(&inst.decorations),
        }
    }
}

pub fn is_anchor(function: &Function) -> bool {
    is_precise(&function.decorations) && !function.has_body()
}

fn mark(module: &mut Module, _: &mut Context) {
    if !module.functions.iter().any(|(_, function)| is_anchor(function)) {
        return;
    }
    let anchors =
        flow::results_of(module, |op| matches!(*op, Op::Call(callee) if is_anchor(&module.functions[callee])));
    for node in Flow::new(module, |_| true).upstream(anchors) {
        if let Node::Local(id, local) = node
            && let Origin::Result(inst) = module.functions[id].locals[local].origin
        {
            module.functions[id].insts[inst].decorations.push(Decoration::Precise);
        }
    }
}
