//! Control flow, as nested regions.

use rustc_hash::FxHashSet;
use thin_vec::ThinVec;

use super::Lowerer;
use super::defer::Way;
use crate::ir::{Binary, Case, Compare, Decoration, ExitKind, InstId, Number, Op, RegionId, Scalar, TypeId, Value};
use crate::model::tree::{self, Expr, Hints, JumpId, LocalId, Loop, Stmt, Switch};

/// A longer `else if` chain becomes a row of tests in one block, since every later phase recurses on nesting.
const MAX_NESTED_ARMS: usize = 24;

pub struct Jump {
    id: JumpId,
    construct: InstId,
    /// Where `continue` goes.
    next: ExitKind,
    /// How many blocks of `defer` are open around the construct.
    deferred: usize,
    is_left: bool,
    is_continued: bool,
    /// A switch's variables that were made before it.
    pub shared: Vec<LocalId>,
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn exit(&mut self, kind: ExitKind, args: &[Value]) {
        if std::mem::take(&mut self.code.is_reached) {
            self.build().exit(kind, args);
        }
    }

    /// Fills `region`. Control that reaches its end takes `exit`, with the value that `lower` gives; says if any does.
    pub(super) fn fill_region(
        &mut self,
        region: RegionId,
        exit: ExitKind,
        lower: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> bool {
        let (outer, span) = (std::mem::replace(&mut self.code.region, region), self.code.span);
        self.code.is_reached = true;
        let value = lower(self).filter(|&value| self.type_of(value) != TypeId::VOID);
        let reaches_end = self.code.is_reached;
        self.exit(exit, value.as_slice());
        (self.code.region, self.code.span) = (outer, span);
        reaches_end
    }

    fn hinted(&mut self, inst: InstId, hints: Hints) {
        let decorations =
            hints.hint.map(Decoration::Hint).into_iter().chain(hints.max_iterations.map(Decoration::MaxIterations));
        let expected = hints.expected_iterations.map(|formula| self.concrete(formula));
        let expected = expected.and_then(|count| self.model.as_int(count)?.try_into().ok());
        self.code.function.insts[inst]
            .decorations
            .extend(decorations.chain(expected.map(Decoration::ExpectedIterations)));
    }

    /// Runs `side` for `true` or for `false`, and gives its value. A side that a constant rules out is not lowered.
    pub(super) fn branch(
        &mut self,
        condition: Value,
        side: impl FnMut(&mut Self, bool) -> Option<Value>,
    ) -> Option<Value> {
        self.hinted_branch(condition, Hints::default(), side)
    }

    fn hinted_branch(
        &mut self,
        condition: Value,
        hints: Hints,
        mut side: impl FnMut(&mut Self, bool) -> Option<Value>,
    ) -> Option<Value> {
        if let Some(known) = self.module.defs.as_number(condition) {
            return side(self, known.is_true());
        }
        let (then, otherwise) = (self.code.function.add_region(), self.code.function.add_region());
        let inst = self.build().effect(Op::If { then, otherwise }, &[condition]);
        self.hinted(inst, hints);
        let mut ty = None;
        let reached = [(then, true), (otherwise, false)].map(|(region, is_true)| {
            self.fill_region(region, ExitKind::Leave(inst), |lowerer| {
                side(lowerer, is_true).inspect(|&value| ty = Some(lowerer.type_of(value)))
            })
        });
        self.code.is_reached = reached.contains(&true);
        ty.filter(|&ty| ty != TypeId::VOID).map(|ty| Value::Local(self.code.function.add_result(inst, ty)))
    }

    pub(super) fn if_stmt(&mut self, arms: &[(Expr<'a>, Stmt<'a>)], otherwise: Option<&Stmt<'a>>, hints: Hints) {
        if arms.len() > MAX_NESTED_ARMS {
            return self.flat_chain(arms, otherwise);
        }
        let Some(((condition, body), rest)) = arms.split_first() else {
            return otherwise.into_iter().for_each(|body| self.statement(body));
        };
        let condition = self.value(condition);
        self.hinted_branch(condition, hints, |lowerer, is_true| {
            if is_true {
                lowerer.statement(body)
            } else {
                lowerer.if_stmt(rest, otherwise, hints)
            }
            None
        });
    }

    fn flat_chain(&mut self, arms: &[(Expr<'a>, Stmt<'a>)], otherwise: Option<&Stmt<'a>>) {
        let region = self.code.function.add_region();
        let (done, mut is_left) = (ExitKind::Leave(self.build().effect(Op::Block(region), &[])), false);
        let reaches_end = self.fill_region(region, done, |lowerer| {
            for (condition, body) in arms {
                if lowerer.code.is_reached {
                    let condition = lowerer.value(condition);
                    lowerer.branch(condition, |lowerer, is_true| {
                        if is_true {
                            lowerer.statement(body);
                            is_left |= lowerer.code.is_reached;
                            lowerer.exit(done, &[]);
                        }
                        None
                    });
                }
            }
            lowerer.if_stmt(&[], otherwise, Hints::default());
            None
        });
        self.code.is_reached = reaches_end || is_left;
    }

    fn enter(&mut self, id: JumpId, construct: InstId, next: ExitKind, shared: &[LocalId]) {
        let deferred = self.code.deferred.len();
        self.code.jumps.push(Jump {
            id,
            construct,
            next,
            deferred,
            is_left: false,
            is_continued: false,
            shared: shared.to_vec(),
        });
    }

    /// Says whether anything broke out of the construct.
    fn leave(&mut self) -> bool {
        self.code.jumps.pop().is_some_and(|jump| jump.is_left)
    }

    pub(super) fn jump(&mut self, id: JumpId, continues: bool) {
        let Some(jump) = self.code.jumps.iter_mut().rev().find(|jump| jump.id == id) else { return };
        if self.code.deferred.len() > jump.deferred {
            return self.leave_deferring(if continues { Way::Continue(id) } else { Way::Break(id) }, None);
        }
        *(if continues { &mut jump.is_continued } else { &mut jump.is_left }) = true;
        let kind = if continues { jump.next } else { ExitKind::Leave(jump.construct) };
        self.exit(kind, &[]);
    }

    /// A block that `break` can leave.
    pub(super) fn breakable(&mut self, id: JumpId, shared: &[LocalId], body: impl FnOnce(&mut Self)) {
        let region = self.code.function.add_region();
        let block = self.build().effect(Op::Block(region), &[]);
        self.enter(id, block, ExitKind::Unreachable, shared);
        let reaches_end = self.fill_region(region, ExitKind::Leave(block), |lowerer| {
            body(lowerer);
            None
        });
        let is_left = self.leave();
        self.code.is_reached = reaches_end || is_left;
        if !is_left {
            self.dissolve(region, reaches_end);
        }
    }

    /// Puts the contents of the block just written in its place, as nothing leaves it early.
    pub(super) fn dissolve(&mut self, block: RegionId, reaches_end: bool) {
        let regions = &mut self.code.function.regions;
        let inner = std::mem::take(&mut regions[block]);
        let outer = &mut regions[self.code.region];
        outer.insts.pop();
        outer.insts.extend(inner.insts);
        if !reaches_end {
            outer.exit = inner.exit;
        }
    }

    pub(super) fn switch_stmt(&mut self, parts: &Switch<'a>) {
        let selector = self.value(&parts.selector);
        let scalar = self.module.defs.types.scalar_of(self.type_of(selector)).unwrap_or(Scalar::I32);
        parts.shared.iter().for_each(|&local| _ = self.declare_local(local));
        let written: Vec<_> = parts.cases.iter().filter(|case| case.is_default || !case.values.is_empty()).collect();
        let values = self.case_values(&written, scalar);
        // A case that a constant rules out is not lowered.
        if let Some(known) = self.module.defs.as_number(selector) {
            let first = values.iter().position(|values| values.contains(&known.bits));
            let first = first.or_else(|| written.iter().position(|case| case.is_default)).unwrap_or(written.len());
            return self.breakable(parts.id, parts.shared, |lowerer| {
                written[first..].iter().for_each(|case| lowerer.statement(&case.body))
            });
        }
        let heads = values.into_iter().zip(written.iter().map(|case| case.is_default));
        let heads = heads.chain(written.iter().all(|case| !case.is_default).then_some((Vec::new(), true)));
        let cases: ThinVec<Case> = heads
            .map(|(values, is_default)| Case { values, is_default, region: self.code.function.add_region() })
            .collect();
        let inst = self.build().effect(Op::Switch(cases.clone()), &[selector]);
        self.hinted(inst, parts.hints);
        self.enter(parts.id, inst, ExitKind::Unreachable, parts.shared);
        let mut reaches_end = false;
        for (index, case) in cases.iter().enumerate() {
            let falls_through = index + 1 < written.len();
            let exit = if falls_through { ExitKind::FallThrough } else { ExitKind::Leave(inst) };
            let is_open = self.fill_region(case.region, exit, |lowerer| {
                written.get(index).into_iter().for_each(|case| lowerer.statement(&case.body));
                None
            });
            reaches_end |= is_open && !falls_through;
        }
        self.code.is_reached = self.leave() || reaches_end;
    }

    /// The bits of each case's values.
    fn case_values(&mut self, cases: &[&tree::Case<'a>], scalar: Scalar) -> Vec<Vec<u64>> {
        let (mut all, mut seen) = (vec![Vec::new(); cases.len()], FxHashSet::default());
        for (case, values) in cases.iter().zip(&mut all) {
            for &value in case.values {
                let value = self.concrete(value);
                match self.model.as_int(value).map(|value| Number::from_int(scalar, value.into()).bits) {
                    Some(bits) if seen.insert(bits) => values.push(bits),
                    _ => self
                        .error_at(case.body.span, "each case needs a value of its own that is known while compiling"),
                }
            }
        }
        all
    }

    pub(super) fn loop_stmt(&mut self, parts: &Loop<'a>) {
        let (body, continuing) = (self.code.function.add_region(), self.code.function.add_region());
        let inst = self.build().effect(Op::Loop { body, continuing }, &[]);
        self.hinted(inst, parts.hints);
        self.enter(parts.id, inst, ExitKind::Continue(inst), &[]);
        self.fill_region(body, ExitKind::Continue(inst), |lowerer| {
            if parts.tests_last {
                lowerer.body_before_test(parts);
                lowerer.test(parts);
            } else {
                lowerer.test(parts);
                lowerer.statement(&parts.body);
            }
            None
        });
        self.fill_region(continuing, ExitKind::Repeat(inst), |lowerer| {
            parts.step.iter().for_each(|step| lowerer.evaluate(step));
            None
        });
        self.code.is_reached = self.leave();
    }

    /// Runs `step` for each `int` from `start` up to `end`.
    pub(super) fn counted_loop(&mut self, start: Value, end: Value, step: impl FnOnce(&mut Self, Value)) {
        let counter = self.temporary(start);
        let (body, continuing) = (self.code.function.add_region(), self.code.function.add_region());
        let inst = self.build().effect(Op::Loop { body, continuing }, &[]);
        self.fill_region(body, ExitKind::Continue(inst), |lowerer| {
            let index = lowerer.build().load(counter);
            let is_done = lowerer.compare(Compare::GreaterEqual, index, end);
            lowerer.branch(is_done, |lowerer, is_true| {
                is_true.then(|| lowerer.exit(ExitKind::Leave(inst), &[])).and(None)
            });
            step(lowerer, index);
            let next = lowerer.binary_with(Binary::Add, index, 1);
            lowerer.store(counter, next);
            None
        });
        self.fill_region(continuing, ExitKind::Repeat(inst), |_| None);
        self.code.is_reached = true;
    }

    fn test(&mut self, parts: &Loop<'a>) {
        let Some(condition) = parts.condition.filter(|_| self.code.is_reached) else { return };
        let condition = self.value(&condition);
        self.branch(condition, |lowerer, is_true| {
            if !is_true {
                lowerer.jump(parts.id, false);
            }
            None
        });
    }

    /// In `do ... while`, `continue` goes to the test, which is still in the body.
    fn body_before_test(&mut self, parts: &Loop<'a>) {
        if !parts.is_continued {
            return self.statement(&parts.body);
        }
        let (region, position) = (self.code.function.add_region(), self.code.jumps.len() - 1);
        let to_test = ExitKind::Leave(self.build().effect(Op::Block(region), &[]));
        self.code.jumps[position].next = to_test;
        let reaches_end = self.fill_region(region, to_test, |lowerer| {
            lowerer.statement(&parts.body);
            None
        });
        self.code.is_reached = reaches_end || self.code.jumps[position].is_continued;
    }
}
