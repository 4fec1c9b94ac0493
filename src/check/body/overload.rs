//! Overload resolution: which candidates take the arguments, which is best, and what to say when none is.

use smallvec::SmallVec;

use super::BodyChecker;
use super::expr::{Exprs, Overloads};
use crate::check::foreign;
use crate::check::items::lookup::Found;
use crate::check::solve::cost;
use crate::check::solve::overloads::Match;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, DeclRef, Kind, Mode, Param, Ty, TyKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::attributes::AttributeKind;

const MAX_CANDIDATES_SHOWN: usize = 8;

pub enum NoMatch {
    None,
    Ambiguous(DeclId, DeclId),
}

enum Mismatch<'a> {
    Count,
    GenericCount,
    Sort(Ty, Ty),
    Unknown(Ty),
    Constraint(DeclId, &'a [Ty]),
    /// Its position, the argument, and the type that it must have.
    Argument(usize, Expr<'a>, Ty),
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn best_overload(&mut self, overloads: &Overloads<'a>, args: &[Expr<'a>]) -> Result<Match<'a>, NoMatch> {
        let (mut best, mut rival) = (None::<Match>, None);
        for &found in self.candidates(overloads, args).iter() {
            if best.as_ref().is_some_and(|best| self.outranks(best, found.decl)) {
                continue;
            }
            let Ok(new) = self.attempt(found, overloads.explicit, args) else { continue };
            let order = best.as_ref().map(|best| {
                let both_are_users = [&new, best].iter().all(|found| !self.decls[found.callee.decl].is_library());
                let [ours, theirs] = [&new, best]
                    .map(|found| found.cost + if both_are_users { self.vagueness(found.callee.decl) } else { 0 });
                ours.cmp(&theirs).then_with(|| self.preference(&new).cmp(&self.preference(best)))
            });
            match order {
                None | Some(std::cmp::Ordering::Less) => (best, rival) = (Some(new), None),
                Some(std::cmp::Ordering::Equal)
                    if best.as_ref().is_some_and(|best| !self.are_interchangeable(best, &new)) =>
                {
                    rival = Some(new.callee.decl)
                }
                _ => {}
            }
        }
        match (best, rival) {
            (None, _) => Err(NoMatch::None),
            (Some(best), Some(rival)) if !args.iter().any(|arg| self.types.has_error(arg.ty)) => {
                Err(NoMatch::Ambiguous(best.callee.decl, rival))
            }
            (Some(best), _) => Ok(best),
        }
    }

    fn attempt(
        &mut self,
        found: Found<'a>,
        explicit: Option<&[Ty]>,
        args: &[Expr<'a>],
    ) -> Result<Match<'a>, Mismatch<'a>> {
        let decl = self.decls[found.decl];
        let written = decl.ast.params();
        // The arguments are counted first, since that can refuse a candidate without checking its signature.
        let takes_rest = written.last().is_some_and(|last| last.is_rest());
        let required = written
            .iter()
            .take_while(|param| param.initializer().is_none() && !param.is_rest() && !param.is_void())
            .count();
        if !decl.is_variadic && (args.len() < required || args.len() > written.len() && !takes_rest) {
            return Err(Mismatch::Count);
        }
        let params = self.signature(found.decl).params;
        let explicit =
            self.explicit_arguments(found.decl, explicit.unwrap_or_default()).ok_or(Mismatch::GenericCount)?;
        let mut args: Exprs = match decl.is_variadic {
            true => self
                .packed_arguments((found.decl, &[found.outer, &explicit].concat()), params, args)
                .ok_or(Mismatch::Count)?,
            false => Exprs::from_slice(args),
        };
        if args.len() > params.len() && !takes_rest {
            return Err(Mismatch::Count);
        }
        let key = self.inference_key(found, &explicit, params, &args);
        let generic_args = match key.and_then(|key| self.caches.inferred.get(&key)) {
            Some(known) => known,
            None => {
                let inferred = self.generic_arguments(found, &explicit, params, &mut args)?;
                self.caches.inferred.extend(key.map(|key| (key, inferred)));
                inferred
            }
        };
        let mut matched = Match {
            callee: DeclRef { decl: found.decl, args: generic_args },
            cost: 0,
            args: Vec::with_capacity(args.len()),
            distance: found.distance,
        };
        for (index, &arg) in args.iter().enumerate() {
            let param = params[index.min(params.len() - 1)];
            let ty = self.substitute(param.ty, generic_args);
            let is_refused = match decl.is_library() {
                true => param.ast.has_attribute(AttributeKind::SignedInHlsl) && !self.is_signed_in_hlsl(&arg),
                false => self.needs_enum_cast(arg.ty, ty),
            };
            let (cost, converted) =
                self.pass(arg, ty, param.mode).filter(|_| !is_refused).ok_or(Mismatch::Argument(index, arg, ty))?;
            matched.cost += cost;
            matched.args.push((arg, cost, converted));
        }
        Ok(matched)
    }

    /// As in DXC, a literal counts as signed only if it is negative.
    fn is_signed_in_hlsl(&self, arg: &Expr<'a>) -> bool {
        let is_signed = arg.ty.as_scalar().is_some_and(|scalar| scalar.is_signed());
        self.is_hlsl() && is_signed && arg.as_literal().is_none_or(|literal| literal.to_int() < 0)
    }

    /// Most calls are of a generic built-in on a few scalars and vectors, which mean the same everywhere. The order of
    /// a matrix would not.
    fn inference_key(
        &self,
        found: Found<'a>,
        explicit: &[Ty],
        params: &[Param<'a>],
        args: &[Expr<'a>],
    ) -> Option<(DeclId, [Ty; 4])> {
        let (decl, mut types) = (&self.decls[found.decl], [Ty::VOID; 4]);
        let is_inferred = !decl.params.is_empty() && found.outer.is_empty() && explicit.is_empty();
        if !decl.is_library() || !is_inferred || args.len() > types.len() {
            return None;
        }
        for (slot, arg) in types.iter_mut().zip(args) {
            let element = if let TyKind::Vector(element, _) = self.types[arg.ty] { element } else { arg.ty };
            *slot = element.as_scalar().and(Some(arg.ty)).filter(|&ty| !self.types.is_dependent(ty))?;
        }
        params.iter().all(|param| !self.types.has_matrix(param.ty)).then_some((found.decl, types))
    }

    #[inline(never)]
    fn generic_arguments(
        &mut self,
        found: Found<'a>,
        explicit: &[Ty],
        params: &[Param<'a>],
        args: &mut [Expr<'a>],
    ) -> Result<&'a [Ty], Mismatch<'a>> {
        let decl = self.decls[found.decl];
        if explicit.len() > decl.own_params().len() {
            return Err(Mismatch::GenericCount);
        }
        if let Some((&param, &arg)) =
            decl.own_params().iter().zip(explicit).find(|&(&param, &arg)| self.wrong_sort(param, arg).is_some())
        {
            return Err(Mismatch::Sort(param, arg));
        }
        let mut all = found.outer;
        if all.len() < decl.params.len() {
            let given: SmallVec<[Ty; 8]> = found.outer.iter().chain(explicit).copied().collect();
            let mut inference = self.start_inference(found.decl, &given);
            for (param, arg) in params.iter().zip(args.iter_mut()) {
                if self.is_interface(arg.ty) && self.is_constrained(found.decl, param.ty, given.len()) {
                    *arg = self.open(*arg);
                }
                // Only a pack takes a run.
                if !self.types.is_run(arg.ty) {
                    self.unify(param.ty, arg.ty, &mut inference);
                }
            }
            // What is written through fixes its type; the other arguments are converted to suit.
            let fixes_type = |mode| matches!(mode, Mode::Ref | Mode::InOut) || mode == Mode::Out && !decl.is_library();
            for (param, arg) in params.iter().zip(args.iter()).rev().filter(|(param, _)| fixes_type(param.mode)) {
                inference.forget(&self.types[param.ty]);
                self.unify(param.ty, arg.ty, &mut inference);
            }
            all = self.solve(inference).map_err(Mismatch::Unknown)?;
        }
        let inferred_owner = decl.parent.filter(|_| found.outer.len() < decl.outer);
        match [Some(found.decl), inferred_owner]
            .into_iter()
            .flatten()
            .find(|&scope| !self.meets_constraints(scope, all))
        {
            Some(scope) => Err(Mismatch::Constraint(scope, all)),
            None => Ok(all),
        }
    }

    fn pass(&mut self, arg: Expr<'a>, ty: Ty, mode: Mode) -> Option<(u32, Expr<'a>)> {
        if ty == Ty::REST {
            return Some((0, arg));
        }
        // As in slangc, a generic that takes the type held is the better match.
        if arg.ty == ty && !mode.writes() && self.is_interface(ty) {
            return Some((cost::RESHAPE, arg));
        }
        let is_numeric = self.shape(arg.ty).is_some() && self.shape(ty).is_some();
        if !mode.writes() || !is_numeric || arg.ty == ty || self.differ_in_order(arg.ty, ty) {
            return self.try_convert(arg, ty);
        }
        // The callee works on a copy of its own type, which is converted back.
        self.try_convert(arg, ty)?;
        let (back, _) = self.try_convert(Expr { kind: ExprKind::Zero, ty, span: arg.span }, arg.ty)?;
        let (given, wanted) = (self.scalar_of(arg.ty), self.scalar_of(ty));
        let is_integer = |element: Ty| element.as_scalar().is_some_and(|scalar| scalar.is_integer());
        let is_allowed = given == wanted
            || is_integer(given) && is_integer(wanted)
            || self.is_hlsl()
            || self.decls[self.here.scope].is_library();
        let converted = Expr { kind: ExprKind::Convert(self.alloc(arg)), ty, span: arg.span };
        (is_allowed && mode != Mode::Ref).then_some((back + cost::USER, converted))
    }

    pub fn report_no_match(&mut self, problem: NoMatch, overloads: &Overloads<'a>, args: &[Expr<'a>], span: Span) {
        let explicit = overloads.explicit.unwrap_or_default();
        if args.iter().map(|arg| arg.ty).chain(explicit.iter().copied()).any(|ty| self.types.has_error(ty)) {
            return;
        }
        let (name, given) = (overloads.name.text, self.show_arguments(args));
        if let NoMatch::Ambiguous(first, second) = problem {
            let error = Diagnostic::error(span, format!("the call of `{name}` with `({given})` is ambiguous"));
            let error = self.with_candidate(error, first, &[], "it may be this one");
            let error = self.with_candidate(error, second, &[], "or this one");
            return self.report(error);
        }
        if let Some(advice) = foreign::for_call(name, args.len())
            && overloads.found.iter().all(|found| self.decls[found.decl].is_library())
        {
            return self.error(span, format!("no overload of `{name}` takes `({given})`; {advice}"));
        }
        let mut failures: Vec<_> = overloads
            .found
            .iter()
            .filter_map(|&found| Some((found, self.attempt(found, overloads.explicit, args).err()?)))
            .collect();
        failures.sort_by_key(|(_, why)| matches!(why, Mismatch::Count));
        let mut error = Diagnostic::error(span, format!("no overload of `{name}` takes `({given})`"));
        if let [(found, why)] = &failures[..] {
            error.message = format!("cannot call `{name}`: {}", self.explain(found.decl, why, args));
            if let Mismatch::Argument(_, arg, _) = *why {
                error.span = arg.span.or(span);
            }
            error = self.with_candidate(error, found.decl, found.outer, "");
            return self.report(error);
        }
        for (found, why) in failures.iter().take(MAX_CANDIDATES_SHOWN) {
            let why = self.explain(found.decl, why, args);
            error = self.with_candidate(error, found.decl, found.outer, &why);
        }
        if failures.len() > MAX_CANDIDATES_SHOWN {
            error = error.with_note(format!("and {} more", failures.len() - MAX_CANDIDATES_SHOWN));
        }
        self.report(error);
    }

    fn explain(&mut self, id: DeclId, why: &Mismatch<'a>, args: &[Expr<'a>]) -> String {
        match *why {
            Mismatch::Count if self.decls[id].is_variadic => {
                format!("{} argument(s) do not fill its parameters", args.len())
            }
            Mismatch::Count => format!("it takes {} argument(s), not {}", self.signature(id).params.len(), args.len()),
            Mismatch::GenericCount
                if self.decls[id].kind == Kind::Function && self.decls[id].own_params().is_empty() =>
            {
                "it is not generic".into()
            }
            Mismatch::GenericCount => format!("it takes {} generic argument(s)", self.decls[id].own_params().len()),
            Mismatch::Sort(param, arg) => self.wrong_sort(param, arg).unwrap_or_default(),
            Mismatch::Unknown(param) => format!("the arguments do not say what `{}` is", self.show(param)),
            Mismatch::Constraint(scope, all) => self.broken_constraint(scope, all).unwrap_or_default(),
            Mismatch::Argument(index, arg, ty) => {
                format!("argument {} must be `{}`, not `{}`", index + 1, self.show(ty), self.show(arg.ty))
            }
        }
    }
}
