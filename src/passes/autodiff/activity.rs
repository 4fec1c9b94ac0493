//! Finds the values and variables of a flattened function that have a derivative: those that depend on an input that
//! has one, or on a custom derivative.

use rustc_hash::FxHashMap;

use super::rules::has_partial;
use super::structs::escaped_variables;
use super::tangents::Tangents;
use super::{Differentiator, Mask, Outcome};
use crate::ir::{
    Arena, Builder, Definitions, Direction, ExitKind, Function, FunctionId, Inst, InstId, LocalId, Op, TypeId, Value,
};

pub struct Activity {
    varied: Arena<LocalId, bool>,
    /// The variables that something other than loads and stores can reach. They have no derivative.
    pub escaped: Arena<LocalId, bool>,
    /// For each call that has a derivative, the function that computes it.
    pub calls: FxHashMap<InstId, CallDerivative>,
}

pub struct CallDerivative {
    pub function: FunctionId,
    /// The arguments that have a derivative.
    pub varied: Vec<Value>,
    pub is_customized: bool,
}

impl Activity {
    /// For a variable, whether what it holds is.
    pub fn is_varied(&self, value: Value) -> bool {
        matches!(value, Value::Local(local) if self.varied.get(local) == Some(&true))
    }
}

/// The results or parameters that an exit's arguments become.
pub fn receivers(function: &Function, kind: ExitKind) -> &[LocalId] {
    match (kind, kind.target().map(|target| &function.insts[target])) {
        (ExitKind::Leave(_), Some(construct)) => &construct.results,
        (ExitKind::Continue(_), Some(&Inst { op: Op::Loop { continuing: region, .. }, .. }))
        | (ExitKind::Repeat(_), Some(&Inst { op: Op::Loop { body: region, .. }, .. })) => {
            &function.regions[region].params
        }
        _ => &[],
    }
}

/// The variable that `pointer` points into, if that part of it can have a derivative.
pub fn holder(tangents: &mut Tangents, defs: &mut Definitions, function: &Function, pointer: Value) -> Option<LocalId> {
    let pointee = defs.types.without_pointer(defs.type_of(function, pointer));
    tangents.of(&mut defs.types, pointee)?;
    let inst = function.definition(pointer)?;
    match inst.op {
        Op::Variable => return inst.results.first().copied(),
        Op::FieldPointer(index) => {
            let whole = defs.types.without_pointer(defs.type_of(function, inst.args[0]));
            tangents.member(&mut defs.types, whole, index)?;
        }
        Op::ElementPointer => {}
        _ => return None,
    }
    holder(tangents, defs, function, inst.args[0])
}

impl Differentiator<'_> {
    /// Also makes the derivatives that the calls need.
    pub(super) fn activity(&mut self, function: &Function, mask: &Mask, direction: Direction) -> Outcome<Activity> {
        let escaped = escaped_variables(function);
        let inputs = function.params.iter().zip(mask).filter(|(_, is_varied)| **is_varied);
        let mut pending: Vec<_> = inputs.map(|(param, _)| param.local).collect();
        let (mut edges, mut calls) = (Vec::new(), Vec::new());
        let mut flow = |from: Value, to: LocalId| {
            if let Value::Local(from) = from {
                edges.push((from, to));
            }
        };
        function.visit_regions(function.body, &mut |_, region| {
            let passed = region.exit.args.iter().zip(receivers(function, region.exit.kind));
            passed.for_each(|(&arg, &receiver)| flow(arg, receiver));
        });
        function.visit_insts(function.body, &mut |id, inst| {
            self.flows(function, inst, &escaped, &mut flow);
            if let Op::Call(wrapper) = inst.op
                && let Some(&callee) = self.wrapped.get(&wrapper)
            {
                let is_customized = self.known_summary(callee).is_customized[direction as usize];
                pending.extend(inst.results.first().filter(|_| is_customized));
                calls.push((id, callee, is_customized));
            }
        });
        edges.sort_unstable();
        let (mut varied, types) = (function.locals.table(false), &mut self.module.defs.types);
        while let Some(local) = pending.pop() {
            let ty = types.without_pointer(function.locals[local].ty);
            let is_variable = function.root_variable(Value::Local(local)) == Some(local);
            let can_vary = is_variable || ty == function.locals[local].ty;
            if !varied[local] && can_vary && self.tangents.of(types, ty).is_some() {
                varied[local] = true;
                let first = edges.partition_point(|&(from, _)| from < local);
                pending.extend(edges[first..].iter().take_while(|(from, _)| *from == local).map(|&(_, to)| to));
            }
        }
        let mut activity = Activity { varied, escaped, calls: FxHashMap::default() };
        for (id, callee, is_customized) in calls {
            let inst = &function.insts[id];
            let inputs = &inst.args[..self.form(callee).inputs.len()];
            let mask: Mask = inputs.iter().map(|&arg| activity.is_varied(arg)).collect();
            if is_customized || inst.results.iter().any(|&result| activity.varied[result]) {
                let varied = inputs.iter().copied().filter(|&arg| activity.is_varied(arg)).collect();
                activity.calls.insert(
                    id,
                    CallDerivative { function: self.derivative(callee, direction, &mask)?, varied, is_customized },
                );
            }
        }
        Ok(activity)
    }

    /// Tells `flow` of each value that `inst` makes another depend on.
    fn flows(
        &mut self,
        function: &Function,
        inst: &Inst,
        escaped: &Arena<LocalId, bool>,
        flow: &mut impl FnMut(Value, LocalId),
    ) {
        let (defs, tangents) = (&mut self.module.defs, &mut self.tangents);
        let result = inst.results.first().copied();
        match (&inst.op, result) {
            (Op::Load | Op::Store | Op::StoreSwizzle(_), _) => {
                let variable = holder(tangents, defs, function, inst.args[0]).filter(|&variable| !escaped[variable]);
                variable.into_iter().for_each(|variable| match result {
                    Some(loaded) => flow(Value::Local(variable), loaded),
                    None => flow(inst.args[1], variable),
                });
            }
            (&Op::Loop { body, .. }, _) => {
                inst.args.iter().zip(&function.regions[body].params).for_each(|(&arg, &param)| flow(arg, param))
            }
            (_, None) => {}
            (op, Some(result)) => {
                let mut has_member = |whole: Value, index: u32| {
                    let ty = defs.type_of(function, whole);
                    tangents.member(&mut defs.types, ty, index).is_some()
                };
                let mut follows = |index: usize| match *op {
                    Op::Call(callee) => self.wrapped.contains_key(&callee),
                    Op::Construct => has_member(Value::Local(result), index as u32),
                    Op::Extract(part) => has_member(inst.args[0], part),
                    Op::Insert(part) => index == 0 || has_member(inst.args[0], part),
                    Op::ExtractDynamic | Op::Swizzle(_) => index == 0,
                    _ => has_partial(op, index),
                };
                inst.args
                    .iter()
                    .enumerate()
                    .filter(|&(index, _)| follows(index))
                    .for_each(|(_, &arg)| flow(arg, result));
            }
        }
    }
}

/// The place in `base`, a variable of derivatives, for what `pointer` points to. `index` translates an array's index.
pub fn derivative_place(b: &mut Builder, tangents: &mut Tangents, steps: &[PlaceStep], base: Value) -> Option<Value> {
    steps.iter().try_fold(base, |whole, step| match *step {
        PlaceStep::Field(ty, index) => {
            let member = tangents.member(&mut b.defs.types, ty, index)?;
            Some(b.field_pointer(whole, member))
        }
        PlaceStep::Element(index) => Some(b.element_pointer(whole, index)),
    })
}

#[derive(Clone, Copy)]
pub enum PlaceStep {
    /// Of a struct of this type.
    Field(TypeId, u32),
    Element(Value),
}

/// The way from a variable to where `pointer` points, with each index as `translated` gives it.
pub fn place_steps(
    defs: &Definitions,
    function: &Function,
    mut pointer: Value,
    translated: impl Fn(Value) -> Value,
) -> Vec<PlaceStep> {
    let mut steps = Vec::new();
    while let Some(inst) = function.definition(pointer).filter(|inst| inst.op != Op::Variable) {
        pointer = inst.args[0];
        steps.push(match inst.op {
            Op::FieldPointer(index) => {
                PlaceStep::Field(defs.types.without_pointer(defs.type_of(function, pointer)), index)
            }
            _ => PlaceStep::Element(translated(inst.args[1])),
        });
    }
    steps.reverse();
    steps
}
