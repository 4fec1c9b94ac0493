//! Follows derivatives through a differentiable function's body, to find where one would be lost without the source
//! saying so: in a call that has no derivative, or in a place that cannot hold one.

use smallvec::SmallVec;

use super::is_no_diff;
use crate::base::Id;
use crate::check::Checker;
use crate::ir::{Direction, Op};
use crate::model::tree::{Expr, ExprKind, LocalId, Stmt, StmtKind};
use crate::model::{Carries, DeclId, Kind, Mode, Param, Passage, Role, Ty};
use crate::source::{Diagnostic, Span, Warning};
use crate::syntax::attributes::AttributeKind;

/// What is known of a value's derivative.
#[derive(Clone, Copy, Default, PartialEq)]
struct Taint {
    /// It may be other than zero.
    carries: bool,
    /// Part of it went missing in this call of this function.
    lost: Option<(Span, DeclId)>,
}

impl Taint {
    fn join(self, other: Taint) -> Taint {
        Taint { carries: self.carries || other.carries, lost: self.lost.or(other.lost) }
    }
}

struct Flow<'f, 'a> {
    checker: &'f mut Checker<'a>,
    direction: Direction,
    /// Library code is generic over all numbers, so any of its values may have a derivative.
    is_library: bool,
    locals: Vec<Taint>,
    /// What assignments have replaced, so that a branch can be undone.
    replaced: Vec<(LocalId, Taint)>,
    /// The locals whose derivatives leave the function.
    outputs: Vec<LocalId>,
    /// The `out` and `inout` parameters that have none.
    detached: Vec<LocalId>,
    is_result_paired: bool,
    /// Inside `no_diff`.
    is_excused: bool,
    /// The result of a custom derivative always carries one, and an `out` argument or a `TensorView` can lose one.
    is_strict: bool,
    found: Findings,
}

#[derive(Default)]
struct Findings {
    /// All that reaches an output.
    given: Taint,
    meets_tolerated: bool,
    problems: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    pub(super) fn check_flow(&mut self, id: DeclId, direction: Direction) {
        let Some(found) = self.follow(id, direction, false) else { return };
        let mut problems = found.problems;
        // slangc tolerates what only the strict pass finds, and programs count on that.
        if problems.is_empty() && found.meets_tolerated {
            let lost = self.follow(id, direction, true).into_iter().flat_map(|found| found.problems);
            let warning = |it: Diagnostic| Diagnostic {
                notes: it.notes,
                ..Diagnostic::warning(Warning::DerivativeLost, it.span, it.message)
            };
            problems = lost.map(warning).collect();
        }
        problems.into_iter().for_each(|problem| self.report(problem));
    }

    /// In the scope of the function.
    fn follow(&mut self, id: DeclId, direction: Direction, is_strict: bool) -> Option<Findings> {
        let body = self.body(id).filter(|body| body.unsupported.is_none())?;
        let (decl, signature, pairings) = (self.decls[id], self.signature(id), self.pairings(id));
        let is_constructor = decl.kind == Kind::Constructor;
        let is_result_paired = pairings.result == Carries::Value;
        let mut flow = Flow {
            is_library: decl.is_library(),
            is_strict,
            is_result_paired,
            ..Flow::new(self, direction, body.locals.len())
        };
        flow.outputs.extend((is_constructor && is_result_paired).then(|| LocalId::from_index(0)));
        for (index, (param, &carries)) in signature.all().zip(pairings.params).enumerate() {
            let (local, is_paired) =
                (LocalId::from_index(index + usize::from(is_constructor)), carries == Carries::Value);
            flow.locals[local.index()].carries = is_paired && param.mode != Mode::Out;
            if param.mode.writes() {
                if is_paired { &mut flow.outputs } else { &mut flow.detached }.push(local);
            }
        }
        flow.statement(&body.root);
        flow.leave();
        Some(flow.found)
    }

    /// Whether a lambda's body passes on the derivatives of all its `inputs`.
    pub fn keeps_derivatives(&mut self, body: &Stmt<'a>, locals: usize, inputs: &[LocalId]) -> bool {
        let mut flow = Flow::new(self, Direction::Backward, locals);
        inputs.iter().for_each(|input| flow.locals[input.index()].carries = true);
        flow.outputs.extend(inputs);
        flow.statement(body);
        flow.leave();
        flow.found.problems.is_empty()
    }

    fn passage(&mut self, id: DeclId) -> Passage {
        if let Some(&known) = self.known.derivatives.passages.get(&id) {
            return known;
        }
        self.known.derivatives.passages.insert(id, Passage::Passes);
        let passage = match self.decls[id].ast.intrinsic_op().map(|name| (name, Op::from_name(name))) {
            _ if self.is_requirement(id) || self.may_have_custom(id) => Passage::Passes,
            _ if self.decls[id].ast.has_attribute(AttributeKind::Differentiable) => Passage::Passes,
            Some((_, Some(Op::Math(op)))) if op.is_piecewise_constant() => Passage::Vanishes,
            Some((_, Some(Op::Math(_) | Op::Unary(_) | Op::Binary(_) | Op::Select | Op::NonUniform))) => {
                Passage::Passes
            }
            Some(("builtin.same", _)) => Passage::Passes,
            Some((_, None)) => Passage::Vanishes,
            Some((_, Some(_))) => Passage::IsLost,
            None => {
                match self.in_scope(id, |checker| checker.follow(id, Direction::Backward, false)).map(|it| it.given) {
                    Some(Taint { lost: None, carries: true }) => Passage::Passes,
                    Some(Taint { lost: None, carries: false }) => Passage::Vanishes,
                    _ => Passage::IsLost,
                }
            }
        };
        self.known.derivatives.passages.insert(id, passage);
        passage
    }
}

impl<'f, 'a> Flow<'f, 'a> {
    fn new(checker: &'f mut Checker<'a>, direction: Direction, locals: usize) -> Self {
        let (replaced, outputs, detached, is_strict, found) = Default::default();
        let locals = vec![Taint::default(); locals];
        let (is_library, is_result_paired, is_excused) = (false, true, false);
        Flow {
            checker,
            direction,
            is_library,
            locals,
            replaced,
            outputs,
            detached,
            is_result_paired,
            is_excused,
            is_strict,
            found,
        }
    }

    fn set(&mut self, local: LocalId, taint: Taint) {
        let before = std::mem::replace(&mut self.locals[local.index()], taint);
        self.replaced.extend((before != taint).then_some((local, before)));
    }

    /// Follows statements of which any one may run, or none. Gives whether that adds to what is known.
    fn alternatives<T>(&mut self, all: impl IntoIterator<Item = T>, mut follow: impl FnMut(&mut Self, T)) -> bool {
        let (start, mut reached) = (self.replaced.len(), Vec::new());
        for alternative in all {
            follow(self, alternative);
            let undone = self.replaced.split_off(start);
            reached.extend(undone.iter().map(|&(local, _)| (local, self.locals[local.index()])));
            undone.into_iter().rev().for_each(|(local, before)| self.locals[local.index()] = before);
        }
        reached.into_iter().for_each(|(local, taint)| self.set(local, self.locals[local.index()].join(taint)));
        self.replaced.len() > start
    }

    fn statement(&mut self, statement: &Stmt<'a>) {
        match statement.kind {
            StmtKind::Block(statements) => statements.iter().for_each(|inner| self.statement(inner)),
            StmtKind::Let(local, value) => {
                let taint = value.map_or(Taint::default(), |value| self.value(value));
                self.set(local, taint);
            }
            StmtKind::Expr(value) => _ = self.value(value),
            StmtKind::If { arms, otherwise, .. } => {
                arms.iter().for_each(|(condition, _)| _ = self.value(condition));
                self.alternatives(arms.iter().map(|(_, body)| body).chain(otherwise), Self::statement);
            }
            StmtKind::Loop(repeated) => {
                let iteration = |flow: &mut Self, ()| {
                    repeated.condition.iter().for_each(|condition| _ = flow.value(condition));
                    flow.statement(&repeated.body);
                    repeated.step.iter().for_each(|step| _ = flow.value(step));
                };
                while self.alternatives([()], iteration) {}
            }
            StmtKind::StaticFor { body, .. } => while self.alternatives([body], Self::statement) {},
            StmtKind::Switch(switch) => {
                self.value(&switch.selector);
                self.alternatives(switch.cases.iter().map(|case| &case.body), Self::statement);
            }
            StmtKind::TargetSwitch(cases) | StmtKind::StageSwitch(cases) => {
                self.alternatives(cases.iter().map(|(_, body)| body), Self::statement);
            }
            StmtKind::Labelled(_, body) | StmtKind::Defer(body) => _ = self.alternatives([body], Self::statement),
            StmtKind::Return(value) => {
                let taint = value.map_or(Taint::default(), |value| self.value(value));
                if self.is_result_paired {
                    self.give(taint);
                }
                self.leave();
            }
            StmtKind::Spelling(_) => {
                self.found.given.lost = self.found.given.lost.or(Some((statement.span, self.checker.here.scope)))
            }
            _ => {}
        }
    }

    fn leave(&mut self) {
        (0..self.outputs.len()).for_each(|index| self.give(self.locals[self.outputs[index].index()]));
    }

    fn give(&mut self, taint: Taint) {
        self.found.given = self.found.given.join(taint);
        self.demand(taint);
    }

    /// For a value whose derivative is used.
    fn demand(&mut self, taint: Taint) {
        if let Some((span, callee)) = taint.lost {
            let (decl, is_forward_only) =
                (self.checker.decls[callee], self.checker.is_differentiable(callee, Direction::Forward));
            let name =
                if decl.kind == Kind::Constructor { "this constructor".into() } else { format!("`{}`", decl.name) };
            let (lack, advice) = match () {
                _ if decl.is_library() => ("has no derivative", ""),
                _ if is_forward_only => ("has only a forward derivative", "mark it `[Differentiable]`, or "),
                _ => ("is not differentiable", "mark it `[Differentiable]`, or "),
            };
            let error = Diagnostic::error(span, format!("a derivative is lost here, since {name} {lack}"));
            self.found
                .problems
                .push(error.with_note(format!("{advice}write `no_diff` before the call if that is meant")));
        }
    }

    fn has_derivative(&mut self, ty: Ty) -> bool {
        self.checker.carries(ty) == Carries::Value || (self.is_library && self.checker.may_be_floats(ty))
    }

    fn is_member_of(&mut self, member: DeclId, library_type: &str) -> bool {
        let owner = self.checker.owner(member).map(|owner| &self.checker.decls[owner]);
        owner.is_some_and(|owner| owner.is_library() && owner.name == library_type)
    }

    /// Whether it loads or stores an element of a `DiffTensorView`, whose derivative is in memory.
    fn moves_gradients(&mut self, function: DeclId) -> bool {
        self.checker.decls[function].ast.has_attribute(AttributeKind::Differentiable)
            && self.is_member_of(function, "DiffTensorView")
    }

    fn value(&mut self, expr: &Expr<'a>) -> Taint {
        let mut taint = Taint::default();
        match expr.kind {
            ExprKind::Local(local) => taint = self.locals[local.index()],
            ExprKind::Field(whole, field) if is_no_diff(self.checker.decls[field].ast) => _ = self.value(whole),
            ExprKind::Detach(inner) => {
                let was_excused = std::mem::replace(&mut self.is_excused, true);
                self.value(inner);
                self.is_excused = was_excused;
            }
            ExprKind::Call(&(callee, args)) => taint = self.call(callee.decl, args, expr.span),
            ExprKind::Access(&(storage, args)) => {
                let getter = self.checker.accessor(storage.decl, "get");
                match getter.filter(|&getter| !self.checker.decls[getter].is_library() || self.moves_gradients(getter))
                {
                    Some(getter) => taint = self.call(getter, args, expr.span),
                    None => args.iter().for_each(|arg| taint = taint.join(self.value(arg))),
                }
            }
            ExprKind::Assign(target, value) => {
                taint = self.value(value);
                self.assign(target, taint, expr.span);
            }
            ExprKind::Update(update) => {
                update.operand.iter().for_each(|operand| _ = self.value(operand));
                let old = self.value(&update.target);
                self.set(update.old, old);
                taint = self.value(&update.new);
                self.assign(&update.target, taint, expr.span);
            }
            ExprKind::Bind(local, value) => {
                let taint = self.value(value);
                self.set(local, taint);
            }
            ExprKind::Statement(statement) => self.statement(statement),
            ExprKind::Sequence(steps) => steps.iter().for_each(|step| taint = self.value(step)),
            ExprKind::Conditional([condition, ..]) if !self.is_library && !self.checker.is_scalar(condition.ty) => {
                let message = "a differentiable function chooses by components with `select`, and not with `?:`";
                self.found.problems.push(Diagnostic::error(expr.span, message));
            }
            _ => expr.for_each_operand(|operand| taint = taint.join(self.value(operand))),
        }
        if taint == Taint::default() || self.has_derivative(expr.ty) { taint } else { Taint::default() }
    }

    /// The local that `place` is part of, if it can hold a derivative there. `Err` if it cannot.
    fn holder(&mut self, place: &Expr<'a>) -> Result<Option<LocalId>, ()> {
        match place.kind {
            ExprKind::Local(local) if !self.detached.contains(&local) => Ok(Some(local)),
            ExprKind::Field(whole, field)
                if is_no_diff(self.checker.decls[field].ast) || !self.has_derivative(whole.ty) =>
            {
                Err(())
            }
            ExprKind::Convert(inner) => self.holder(inner),
            // What a setter of the user's does with a derivative is its own affair.
            ExprKind::Access(&(storage, args)) if !self.checker.decls[storage.decl].is_library() => {
                Ok(args.first().and_then(|receiver| self.holder(receiver).ok().flatten()))
            }
            ExprKind::Access(&(_, [receiver, ..])) if self.has_derivative(receiver.ty) => self.holder(receiver),
            _ => self.holder(place.container().ok_or(())?),
        }
    }

    fn assign(&mut self, place: &Expr<'a>, taint: Taint, span: Span) {
        for part in std::iter::successors(Some(place), |part| part.container()) {
            let ExprKind::Access(&(storage, _)) = part.kind else { continue };
            if self.checker.accessor(storage.decl, "set").is_some_and(|setter| self.moves_gradients(setter)) {
                return self.demand(taint);
            } else if !self.is_strict && self.is_member_of(storage.decl, "TensorView") {
                self.found.meets_tolerated |= taint.carries;
                return;
            }
        }
        match self.holder(place) {
            Ok(Some(local)) if matches!(place.kind, ExprKind::Local(_)) => self.set(local, taint),
            Ok(Some(local)) => self.set(local, self.locals[local.index()].join(taint)),
            Err(()) if taint.carries => {
                let error = Diagnostic::error(span, "a derivative is lost here, since this place cannot hold one");
                self.found.problems.push(error.with_note("store `detach(...)` of the value if that is meant"));
            }
            _ => {}
        }
    }

    fn call(&mut self, callee: DeclId, args: &[Expr<'a>], span: Span) -> Taint {
        let (decl, signature) = (self.checker.decls[callee], self.checker.signature(callee));
        let taints: SmallVec<[_; 4]> = args.iter().map(|arg| self.value(arg)).collect();
        if self.moves_gradients(callee) {
            taints.into_iter().for_each(|taint| self.demand(taint));
            return Taint { carries: true, lost: None };
        } else if decl.kind == Kind::Variable || (decl.is_library() && taints.iter().all(|&it| it == Taint::default()))
        {
            return Taint::default();
        }
        let passage = match decl.is_library() && !self.checker.known.derivatives.origins.contains_key(&callee) {
            true => self.checker.passage(callee),
            false if decl.ast.has_attribute(AttributeKind::TreatAsDifferentiable) => Passage::Vanishes,
            false if self.checker.is_differentiable(callee, self.direction) => Passage::Passes,
            false => Passage::IsLost,
        };
        let params: SmallVec<[_; 4]> = signature.all().zip(self.checker.pairings(callee).params).collect();
        let is_input = |&(param, carries): &(Param, &Carries)| match passage {
            _ if param.mode == Mode::Out => false,
            Passage::IsLost => !is_no_diff(param.ast),
            Passage::Passes | Passage::Vanishes => *carries == Carries::Value,
        };
        let inputs = params.iter().zip(taints).filter(|(param, _)| is_input(param));
        let input = inputs.fold(Taint::default(), |all, (_, taint)| all.join(taint));
        let is_custom = !decl.is_library() && self.checker.has_custom(callee, Role::Derivative(self.direction));
        self.found.meets_tolerated |= is_custom;
        // Such a function can only be sending derivatives to memory.
        if passage == Passage::Passes
            && !decl.is_library()
            && signature.result == Ty::VOID
            && !params.iter().any(|it| it.0.mode.writes())
        {
            self.demand(input);
        }
        let output = match passage {
            Passage::Passes => Taint { carries: input.carries || (is_custom && self.is_strict), ..input },
            Passage::IsLost if input.carries && !self.is_excused => {
                Taint { carries: false, lost: Some((span, callee)) }
            }
            Passage::IsLost | Passage::Vanishes => Taint::default(),
        };
        for (arg, (param, &carries)) in args.iter().zip(params).filter(|(_, (param, _))| param.mode.writes()) {
            let is_paired = passage == Passage::Passes && carries == Carries::Value;
            let is_tolerated = passage == Passage::IsLost && param.mode == Mode::Out;
            self.found.meets_tolerated |= is_tolerated;
            match self.holder(arg) {
                Ok(Some(_)) if is_tolerated && !self.is_strict => self.assign(arg, Taint::default(), span),
                Ok(Some(_)) if is_paired || (passage == Passage::IsLost && !is_no_diff(param.ast)) => {
                    self.assign(arg, output, span)
                }
                Ok(Some(_)) => self.assign(arg, Taint::default(), span),
                Err(()) if is_paired && !self.is_excused && !decl.is_library() => {
                    let error =
                        Diagnostic::error(arg.span, "a derivative is lost here, since this place cannot hold one");
                    self.found
                        .problems
                        .push(error.with_note("pass a variable, and store `detach(...)` of it afterwards"));
                }
                _ => {}
            }
        }
        let is_detached = self.checker.pairings(callee).result != Carries::Value;
        if is_detached && (passage != Passage::IsLost || is_no_diff(decl.ast)) { Taint::default() } else { output }
    }
}
