//! The steps from a global to a handle or a pointer, as a recipe that can be followed again somewhere else.

use smallvec::SmallVec;

use super::parts::innermost_handle;
use crate::ir::{Args, Builder, Definitions, Function, Inst, InstId, Op, Origin, Space};
use crate::ir::{TypeId, Value};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Chain {
    pub root: Value,
    pub steps: SmallVec<[Step; 2]>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Step {
    op: Op,
    index: Option<Index>,
    ty: TypeId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Index {
    Constant(Value),
    /// The one at `position` among those given beside the chain.
    Given {
        position: usize,
        is_non_uniform: bool,
    },
}

pub fn is_handle_value(defs: &Definitions, function: &Function, value: Value) -> bool {
    innermost_handle(&defs.types, defs.type_of(function, value)).is_some()
}

/// Whether it only leads from a pointer or a handle to another.
pub fn is_step(defs: &Definitions, function: &Function, inst: &Inst) -> bool {
    inst.op.leads_to_pointer() || inst.op == Op::Load && defs.space_of(function, inst.args[0]) == Some(Space::Handle)
}

/// Where the steps to `value` start, and the steps, last first.
pub fn walk_back(defs: &Definitions, function: &Function, mut value: Value) -> (Value, SmallVec<[InstId; 4]>) {
    let mut steps = SmallVec::new();
    while let Value::Local(local) = value
        && let Origin::Result(id) = function.locals[local].origin
        && is_step(defs, function, &function.insts[id])
    {
        steps.push(id);
        value = function.insts[id].args[0];
    }
    (value, steps)
}

pub fn is_rooted(defs: &Definitions, function: &Function, value: Value) -> bool {
    matches!(walk_back(defs, function, value).0, Value::Global(_))
}

/// Whether a constant index into an array of resources is part of the chain, or given beside it like any other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Constants {
    Kept,
    Given,
}

impl Chain {
    /// The chain to `value`. Its indices join `given`, each once.
    pub fn of(defs: &Definitions, function: &Function, value: Value, constants: Constants, given: &mut Args) -> Chain {
        let (root, steps) = walk_back(defs, function, value);
        let steps = steps.into_iter().rev().map(|id| {
            let inst = &function.insts[id];
            let picks_resource = defs.space_of(function, inst.args[0]) == Some(Space::Handle);
            let index = inst.args.get(1).map(|&index| match (index, function.definition(index)) {
                (Value::Constant(_), _) if picks_resource && constants == Constants::Kept => Index::Constant(index),
                (_, definition) => {
                    let marked = definition.filter(|inst| inst.op == Op::NonUniform).map(|inst| inst.args[0]);
                    let index = marked.unwrap_or(index);
                    let known = given.iter().position(|&other| other == index && matches!(index, Value::Local(_)));
                    let position = known.unwrap_or(given.len());
                    given.extend(known.is_none().then_some(index));
                    Index::Given { position, is_non_uniform: marked.is_some() }
                }
            });
            Step { op: inst.op.clone(), index, ty: function.locals[inst.results[0]].ty }
        });
        Chain { root, steps: steps.collect() }
    }

    pub fn mark_non_uniform(&mut self) {
        for step in &mut self.steps {
            if let Some(Index::Given { is_non_uniform, .. }) = &mut step.index {
                *is_non_uniform = true;
            }
        }
    }

    pub fn follow(&self, builder: &mut Builder, given: &[Value]) -> Value {
        self.steps.iter().fold(self.root, |from, step| {
            let index = step.index.map(|index| match index {
                Index::Constant(value) => value,
                Index::Given { position, is_non_uniform: false } => given[position],
                Index::Given { position, is_non_uniform: true } => non_uniform(builder, given[position]),
            });
            builder.value(step.op.clone(), &[from].into_iter().chain(index).collect::<Args>(), step.ty)
        })
    }
}

pub fn non_uniform(builder: &mut Builder, index: Value) -> Value {
    builder.value(Op::NonUniform, &[index], builder.type_of(index))
}
