//! Automatic differentiation: writes the bodies of the derivatives that lowering asked for.
//!
//! A function is first flattened to a form that takes and gives only values, and an activity analysis finds the values
//! that have a derivative. Each operation has one rule, a linear map that forward mode applies and reverse mode
//! transposes. What comes out is ordinary IR, so a derivative of a forward derivative needs nothing more.

mod activity;
mod boundary;
mod code;
mod flatten;
mod footprint;
mod form;
mod forward;
mod linear;
mod reverse;
mod rules;
mod shadows;
mod statics;
mod structs;
mod summary;
mod sums;
mod tangents;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::cleanup::clean_generated;
use crate::ir::{Derivatives, Differentiable, Direction, EffectAnalysis, Function, FunctionId, Module, Op, Rewrite};
use crate::ir::{Rule, Scalar, TypeId};
use crate::source::Diagnostic;
use crate::target::Target;
use form::Form;
use summary::Summary;
use tangents::Tangents;

type Outcome<T> = Result<T, Diagnostic>;

/// For each input of a function's [`Form`], whether it has a derivative.
type Mask = Vec<bool>;

pub fn differentiate(module: &mut Module, context: &mut Context) {
    if module.derivatives.requests.is_empty() {
        return;
    }
    let mut known = std::mem::take(&mut module.derivatives);
    let mut requests: Vec<_> = known.requests.keys().copied().collect();
    requests.sort();
    let mut sums: Vec<_> = known.own_sums.values().flat_map(|own| [own.zero, own.add]).collect();
    sums.sort();
    let mut differentiator = Differentiator {
        effects: EffectAnalysis::unknown(module),
        tangents: Tangents::new(std::mem::take(&mut known.structs), std::mem::take(&mut known.own_sums)),
        module,
        target: context.target,
        known,
        summaries: FxHashMap::default(),
        forms: FxHashMap::default(),
        wrappers: FxHashMap::default(),
        wrapped: FxHashMap::default(),
        detachers: FxHashMap::default(),
        detaching: FxHashSet::default(),
        gatherers: FxHashMap::default(),
        derivatives: FxHashMap::default(),
        pairs: FxHashMap::default(),
        checkpoint_step: None,
        reports: Vec::new(),
    };
    match sums.into_iter().chain(requests).try_for_each(|id| differentiator.summary(id).map(drop)) {
        Ok(()) => differentiator.finish(),
        Err(error) => context.diagnostics.push(error),
    }
    differentiator.reports.into_iter().for_each(|report| context.diagnostics.push(report));
}

struct Differentiator<'m> {
    module: &'m mut Module,
    target: &'m Target,
    known: Derivatives,
    tangents: Tangents,
    /// Of every function that has a summary.
    effects: EffectAnalysis,
    /// `None` while it is being made.
    summaries: FxHashMap<FunctionId, Option<Rc<Summary>>>,
    forms: FxHashMap<FunctionId, Rc<Form>>,
    /// The function that calls another in its [`Form`], for calls that derivatives pass through and for the rest.
    wrappers: FxHashMap<(FunctionId, bool), FunctionId>,
    /// What each wrapper of the first kind calls.
    wrapped: FxHashMap<FunctionId, FunctionId>,
    /// For each type, a function that gives back its argument and so marks where a derivative stops.
    detachers: FxHashMap<TypeId, FunctionId>,
    detaching: FxHashSet<FunctionId>,
    /// What [`Self::gatherer`] has made.
    gatherers: FxHashMap<TypeId, FunctionId>,
    /// `None` while it is being made.
    derivatives: FxHashMap<(FunctionId, Direction, Mask), Option<FunctionId>>,
    /// For each type, the struct in which a forward derivative gives such a result with its derivative.
    pairs: FxHashMap<TypeId, TypeId>,
    checkpoint_step: Option<FunctionId>,
    reports: Vec<Diagnostic>,
}

impl Differentiator<'_> {
    fn rule(&self, function: FunctionId, direction: Direction) -> Rule {
        self.known.functions.get(&function).map_or(Rule::Zero, |known| known.rules[direction as usize])
    }

    /// A function that takes the inputs of `function`'s form. Forward, it also takes the derivatives of those in
    /// `mask`, and gives the output with its derivative. Backward, it also takes the output's derivative, and gives the
    /// derivatives of those in `mask`.
    fn derivative(&mut self, function: FunctionId, direction: Direction, mask: &Mask) -> Outcome<FunctionId> {
        let key = (function, direction, mask.clone());
        match self.derivatives.get(&key) {
            Some(&Some(known)) => return Ok(known),
            Some(None) => return Err(self.circular(function)),
            None => self.derivatives.insert(key.clone(), None),
        };
        let made = match (self.rule(function, direction), direction) {
            (Rule::Custom(custom), _) => self.adapt(function, direction, mask, custom)?,
            (_, Direction::Forward) => self.forward(function, mask)?,
            (_, Direction::Backward) => self.reverse(function, mask)?,
        };
        let id = self.add(made)?;
        self.derivatives.insert(key, Some(id));
        Ok(id)
    }

    fn circular(&self, id: FunctionId) -> Diagnostic {
        let function = &self.module.functions[id];
        let error =
            Diagnostic::error(function.span, format!("`{}` is needed to make its own derivative", function.name));
        error.with_note("a shader cannot call itself, nor can a derivative or a substitute lead back to itself")
    }

    /// Makes a function part of the module, and open to being differentiated in turn.
    fn add(&mut self, mut function: Function) -> Outcome<FunctionId> {
        function.compact();
        let known = Differentiable::transparent(&self.module.defs, &function);
        let id = self.module.functions.push(function);
        self.known.functions.insert(id, known);
        self.summary(id)?;
        Ok(id)
    }

    /// Promotes, folds and prunes a function that is being made. Instructions keep their ids unless `unrolls`.
    fn clean(&mut self, function: &mut Function, unrolls: bool) {
        structs::split_variables(&mut self.module.defs, &self.tangents, function);
        clean_generated(&mut self.module.defs, function, &self.effects, unrolls);
    }

    /// Nothing is differentiated after this pass, so the marks that stop derivatives go, and operations on doubles
    /// become the calls that lowering makes of them.
    fn finish(&mut self) {
        let is_mark = |op: &Op| matches!(op, Op::Call(callee) if self.detaching.contains(callee));
        let routine = |op: &Op, ty: TypeId| match op {
            Op::Math(op) if ty == TypeId::scalar(Scalar::F64) => self.known.double_routines.get(op).copied(),
            _ => None,
        };
        let Module { defs, functions, .. } = &mut *self.module;
        for (id, function) in functions.iter_mut() {
            let is_affected = |(op, ty): &(Op, TypeId)| is_mark(op) || routine(op, *ty).is_some();
            if self.summaries.contains_key(&id) && function.operations().iter().any(is_affected) {
                function.rewrite(defs, |builder, id| {
                    let inst = &builder.function.insts[id];
                    if is_mark(&inst.op) {
                        return Rewrite::Replace(inst.args[0]);
                    } else if let Some(routine) = routine(&inst.op, builder.function.result_type(inst)) {
                        builder.function.insts[id].op = Op::Call(routine);
                    }
                    Rewrite::Keep
                });
            }
        }
    }
}
