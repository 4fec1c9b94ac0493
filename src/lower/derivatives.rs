//! What the differentiation pass needs from the source. It is gathered once everything else is lowered, and only for
//! the functions and structs that a requested derivative may meet, so other programs pay nothing.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Lowerer;
use super::functions::{Instance, Passing};
use super::passing::Operand;
use super::places::Place;
use crate::check::Source;
use crate::ir::{
    Decoration, Differentiable, Differential, Direction, ExitKind, Flow, Function, FunctionId, Math, Named,
};
use crate::ir::{Op, OwnSums, Pairing, Preference, Request, Rule, Scalar, Space, StructId, Type, TypeId, Value};
use crate::model::tree::Body;
use crate::model::{Carries, DeclId, DeclRef, Derived, Mode, Param, Role, Ty};
use crate::source::Span;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::library;

const DOUBLE: Ty = Ty::scalar(Scalar::F64);

/// The operations that derivative rules bring in, and that doubles need a routine for.
const RULE_OPERATIONS: [Math; 5] = [Math::Sin, Math::Cos, Math::Sinh, Math::Cosh, Math::Log];

const PREFERENCES: [(AttributeKind, Preference); 2] = [
    (AttributeKind::PreferRecompute, Preference::Recompute),
    (AttributeKind::PreferCheckpoint, Preference::Checkpoint),
];

#[derive(Default)]
pub struct Wanted<'a> {
    /// The derivatives that have no body, each with the functions that its body will call.
    requests: IndexMap<FunctionId, Vec<FunctionId>, FxBuildHasher>,
    /// The instance that each function is of.
    origins: FxHashMap<FunctionId, Instance<'a>>,
    /// For each type, a function that gives back its argument and has no derivative.
    pub detachers: FxHashMap<TypeId, FunctionId>,
    /// The types that have been asked whether they have sums of their own.
    asked: FxHashSet<Ty>,
    /// The function being lowered must have its body, though the target has a spelling for it.
    pub needs_body: bool,
}

/// A function that a derivative passes through.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    function: FunctionId,
    direction: Direction,
    /// The directions in which that derivative is differentiated in turn.
    outer: [bool; 2],
}

/// The search from one request.
#[derive(Default)]
struct Search {
    pending: Vec<Visit>,
    /// The functions that no call in the IR leads to yet.
    reached: Vec<FunctionId>,
}

impl<'a> Lowerer<'_, 'a> {
    /// For a function that the checker made up: its body, or `None` if that is left to the differentiation pass.
    pub(super) fn derived_body(&mut self, id: FunctionId, derived: Derived) -> Option<Body<'a>> {
        let Some(body) = self.model.derived_body(derived) else {
            self.derivatives.requests.insert(id, Vec::new());
            return None;
        };
        self.code.function.decorations.push(Decoration::ForceInline);
        body.map_err(|error| self.diagnostics.push(error)).ok()
    }

    /// A custom derivative takes a pair of interface values, so its function must take one too.
    pub(super) fn box_for_custom_derivative(&mut self, callee: DeclRef<'a>, operands: &mut [Operand<'a>]) {
        if self.model.may_have_custom(callee.decl) {
            let params = self.model.signature(callee.decl).all().zip(self.model.pairings(callee.decl).params);
            for ((param, _), operand) in params.zip(operands).filter(|((_, carries), _)| **carries != Carries::Nothing)
            {
                self.box_operand(operand, self.model.substitute(param.ty, callee.args));
            }
        }
    }

    /// Describes the functions that the requests meet, as far as they are lowered. Says whether it asked for more.
    pub(super) fn follow_derivatives(&mut self) -> bool {
        if self.derivatives.requests.is_empty() || self.has_failed() {
            return false;
        }
        self.derivatives.origins.extend(self.instances.iter().map(|(instance, &id)| (id, instance.clone())));
        let dispatchers: FxHashMap<_, _> = self.dispatchers.calls().map(|(id, calls)| (id, calls.to_vec())).collect();
        let known = self.module.functions.len();
        for request in self.derivatives.requests.keys().copied().collect::<Vec<_>>() {
            let Some(Request { direction, of }) = self.request(request) else { continue };
            let (mut search, mut seen) = (Search::default(), FxHashSet::default());
            search.reach(Visit { function: of, direction, outer: [false; 2] });
            while let Some(visit) = search.pending.pop() {
                let calls = dispatchers.get(&visit.function).or(self.uses.get(&visit.function).map(|it| &it.callees));
                if let Some(calls) = calls.filter(|_| seen.insert(visit)).cloned() {
                    self.visit(visit, &calls, &mut search);
                }
            }
            self.derivatives.requests[&request] = search.reached;
        }
        self.find_own_sums();
        self.module.functions.len() > known
    }

    /// Lowers `dzero` and `dadd` for each struct that writes one itself.
    fn find_own_sums(&mut self) {
        let mut asked = std::mem::take(&mut self.derivatives.asked);
        let mut new: Vec<_> = self.lowered_types().filter(|&(ty, _)| asked.insert(ty)).collect();
        self.derivatives.asked = asked;
        new.sort_by_key(|&(_, lowered)| lowered);
        for (ty, lowered) in new {
            if let Some(id) = self.declared_struct(ty, lowered).filter(|_| self.model.writes_own_sums(ty))
                && let Some((_, differential)) = self.model.differential_of(ty)
            {
                let [zero, add] = [("dzero", 0), ("dadd", 2)].map(|it| self.sum_function(ty, differential, it.0, it.1));
                let differential = self.ir_type(differential);
                self.module.derivatives.own_sums.insert(id, OwnSums { differential, zero, add });
            }
        }
    }

    /// A function that calls the requirement `name` of `ty` with its `count` arguments.
    fn sum_function(&mut self, ty: Ty, differential: Ty, name: &str, count: usize) -> FunctionId {
        let (lowered, callee) =
            (self.ir_type(differential), self.model.library_requirement("IDifferentiable", name, ty));
        self.code.span = self.model.as_named(ty).map_or(self.code.span, |named| self.model.decl(named.decl).span);
        self.plumbing(name, lowered, count, |lowerer, args| {
            let operands = args.iter().map(|&arg| Operand { place: Place::Value(arg), ty: differential });
            lowerer.invoke(callee, operands.collect())
        })
    }

    /// A function that is always inlined, from `count` values of type `ty` to the one that `compute` makes of them.
    fn plumbing(
        &mut self,
        name: &str,
        ty: TypeId,
        count: usize,
        compute: impl FnOnce(&mut Self, &[Value]) -> Value,
    ) -> FunctionId {
        let mut function = Function::new(name.into(), ty, self.code.span);
        function.decorations.extend([Decoration::ForceInline, Decoration::Library]);
        let args: Vec<_> = (0..count).map(|_| function.add_param(ty, None, Vec::new(), function.span)).collect();
        let (code, ()) = self.in_function(function, |lowerer| {
            let value = compute(lowerer, &args);
            lowerer.exit(ExitKind::Return, &[value]);
        });
        self.add_function(code)
    }

    /// Tells the search for what entry points reach about the calls to come, and describes the structs.
    pub(super) fn finish_derivatives(&mut self) {
        if self.derivatives.requests.is_empty() || self.has_failed() {
            return;
        }
        let mut sums: Vec<_> = self.module.derivatives.own_sums.values().flat_map(|own| [own.zero, own.add]).collect();
        sums.sort();
        for (request, mut reached) in std::mem::take(&mut self.derivatives.requests) {
            reached.extend(&sums);
            let span = self.module.functions[request].span;
            self.uses.entry(request).or_default().callees.extend(reached.into_iter().map(|callee| (callee, span)));
        }
        let mut described = FxHashSet::default();
        loop {
            let mut new: Vec<_> = self.lowered_types().filter(|&(ty, _)| described.insert(ty)).collect();
            if new.is_empty() {
                return;
            }
            new.sort_by_key(|&(_, lowered)| lowered);
            new.into_iter().for_each(|(ty, lowered)| self.describe_struct(ty, lowered));
        }
    }

    /// The struct that `ty` is lowered to, if a declaration gives it.
    fn declared_struct(&mut self, ty: Ty, lowered: TypeId) -> Option<StructId> {
        let Type::Struct(id) = self.module.defs.types[lowered] else { return None };
        let is_declared = self.model.as_named(ty).is_some() && !self.is_variant(ty);
        let is_itself = self.model.without_conditional(ty) == ty && self.model.intrinsic_of(ty).is_none();
        (is_declared && is_itself).then_some(id)
    }

    fn describe_struct(&mut self, ty: Ty, lowered: TypeId) {
        if let Some(id) = self.declared_struct(ty, lowered) {
            let differential = self.model.differential_of(ty).map_or(Differential::None, |(carries, differential)| {
                let kind = if carries == Carries::Pointer { Differential::Pointer } else { Differential::Value };
                kind(self.ir_type(differential), self.model.derivative_members(ty, differential, carries))
            });
            self.module.derivatives.structs.insert(id, differential);
        }
    }

    /// `None` until the function that it is of has been lowered.
    fn request(&mut self, function: FunctionId) -> Option<Request> {
        if let Some(&known) = self.module.derivatives.requests.get(&function) {
            return Some(known);
        }
        let instance = self.derivatives.origins[&function].clone();
        let derived = self.model.origin_of(instance.callee.decl)?;
        let Role::Derivative(direction) = derived.role else { return None };
        let primal = self.related(function, &instance, Derived { role: Role::Primal, ..derived });
        self.uses.get(&primal)?;
        let of = self.only_callee(primal, derived.of).filter(|_| !derived.detaches_this).unwrap_or(primal);
        self.module.functions[function].name = direction.name_of(&self.module.functions[of].name).into();
        Some(*self.module.derivatives.requests.entry(function).or_insert(Request { direction, of }))
    }

    /// The instance of `decl` that `id` only hands its parameters to.
    fn only_callee(&self, id: FunctionId, decl: DeclId) -> Option<FunctionId> {
        let function = &self.module.functions[id];
        let &[call] = &function.regions[function.body].insts[..] else { return None };
        let (call, params) = (&function.insts[call], function.params.iter().map(|param| Value::Local(param.local)));
        let Op::Call(callee) = call.op else { return None };
        let is_of_decl =
            self.model.decl(self.derivatives.origins.get(&callee)?.callee.decl).name == self.model.decl(decl).name;
        (is_of_decl && call.args.iter().copied().eq(params)).then_some(callee)
    }

    /// The made-up function `derived`, for the generic arguments of `instance`, which `function` is. Parameters that
    /// the two have in common arrive in the same way.
    fn related(&mut self, function: FunctionId, instance: &Instance<'a>, derived: Derived) -> FunctionId {
        let callee = DeclRef { decl: self.model.derived(derived), args: instance.callee.args };
        let (own, theirs) = (self.model.signature(callee.decl), self.model.signature(instance.callee.decl));
        self.code.span = self.module.functions[function].span;
        let passing = own.params.iter().map(|param| {
            let key = |it: &Param<'a>| (it.ast.name.text, it.ast.name.span, it.ty, it.mode);
            let shared = theirs.all().zip(&instance.passing).find(|(other, _)| key(other) == key(param));
            shared.map(|(_, &passing)| passing).unwrap_or_else(|| {
                let ty = self.ir_type(self.model.substitute(param.ty, callee.args));
                match param.mode {
                    Mode::In => Passing::Value(ty),
                    _ => Passing::Address(self.module.defs.types.pointer(Space::Function, ty)),
                }
            })
        });
        let related = Instance { callee, passing: passing.collect() };
        self.instance(related, self.model.substitute(own.result, callee.args))
    }

    fn visit(&mut self, visit: Visit, calls: &[(FunctionId, Span)], search: &mut Search) {
        let Visit { function, direction, mut outer } = visit;
        let instance = self.derivatives.origins.get(&function).cloned();
        let Some(known) = self.describe(function, instance.as_ref()) else { return };
        let is_custom = |it: &Instance| self.model.derivative_source(it.callee.decl, direction) == Source::Custom;
        if let Some(substitute) = known.substitute {
            search.reach(Visit { function: substitute, ..visit });
        } else if let Some(instance) = instance.filter(is_custom) {
            let derived = Derived { of: instance.callee.decl, role: Role::Derivative(direction), detaches_this: false };
            let custom = self.related(function, &instance, derived);
            let entry = self.module.derivatives.functions.entry(function);
            entry.and_modify(|known| known.rules[direction as usize] = Rule::Custom(custom));
            search.reached.push(custom);
            let again = Direction::BOTH.into_iter().filter(|&direction| outer[direction as usize]);
            search.pending.extend(again.map(|direction| Visit { function: custom, direction, outer }));
        } else if self.derivatives.requests.contains_key(&function) {
            let Some(inner) = self.request(function) else { return };
            // A forward derivative keeps the calls that need none, and the outer derivative goes through those too.
            search.pending.push(Visit { function: inner.of, ..visit });
            outer[direction as usize] = true;
            search.pending.push(Visit { function: inner.of, direction: inner.direction, outer });
        } else if known.rules[direction as usize] == Rule::Body {
            search.pending.extend(calls.iter().map(|&(function, _)| Visit { function, ..visit }));
        }
    }

    /// `None` for a function that has no derivative. A custom derivative is left for [`Self::visit`] to add.
    fn describe(&mut self, id: FunctionId, instance: Option<&Instance<'a>>) -> Option<Differentiable> {
        if let Some(known) = self.module.derivatives.functions.get(&id) {
            return Some(known.clone());
        }
        let mut known = Differentiable::transparent(&self.module.defs, &self.module.functions[id]);
        if let Some(instance) = instance {
            self.describe_instance(id, instance, &mut known)?;
        }
        self.module.derivatives.functions.insert(id, known.clone());
        Some(known)
    }

    fn describe_instance(&mut self, id: FunctionId, instance: &Instance<'a>, known: &mut Differentiable) -> Option<()> {
        let (of, decl) = (instance.callee.decl, self.model.decl(instance.callee.decl));
        let preference = PREFERENCES.into_iter().find(|entry| decl.ast.has_attribute(entry.0));
        self.module.derivatives.preferences.extend(preference.map(|entry| (id, entry.1)));
        self.code.span = self.module.functions[id].span;

        let sources = Direction::BOTH.map(|direction| self.model.derivative_source(of, direction));
        let is_spelled = !self.module.functions[id].has_body();
        if self.model.has_custom(of, Role::Substitute) {
            known.substitute =
                Some(self.related(id, instance, Derived { of, role: Role::Substitute, detaches_this: false }));
        } else if let Some(name) = decl.name.strip_prefix("__double_").filter(|_| decl.is_library()) {
            known.substitute = self.plain_double_function(name, instance);
        } else if sources == [Source::None; 2] {
            return None;
        } else if is_spelled && sources == [Source::Body; 2] {
            known.substitute = Some(self.with_body(instance)?);
        }
        known.rules = sources.map(|source| if source == Source::Body && !is_spelled { Rule::Body } else { Rule::Zero });
        let (signature, pairings) = (self.model.signature(of), self.model.pairings(of));
        for ((param, &carries), pairing) in signature.all().zip(pairings.params).zip(&mut known.params) {
            let flow = match param.mode {
                Mode::In | Mode::ConstRef => Flow::In,
                Mode::Out => Flow::Out,
                Mode::InOut | Mode::Ref => Flow::InOut,
            };
            let is_paired = carries != Carries::Nothing;
            *pairing = Pairing { flow, is_paired, is_followed: is_paired || self.model.takes_function(of, param) };
        }
        known.is_result_paired = pairings.result != Carries::Nothing;
        Some(())
    }

    /// A function like a spelled one, with the body that the source gives for other targets.
    fn with_body(&mut self, instance: &Instance<'a>) -> Option<FunctionId> {
        let DeclRef { decl, args } = instance.callee;
        let result = self.model.substitute(self.model.signature(decl).result, args);
        let site = Some(self.code.span).filter(|_| self.model.decl(decl).is_library());
        let function = self.model.has_body(decl).then(|| self.declare_function(instance.callee, result))?;
        self.derivatives.needs_body = true;
        self.define_function(function, instance, 0, site);
        self.derivatives.needs_body = false;
        self.derivatives.origins.insert(function, instance.clone());
        self.module.functions[function].has_body().then_some(function)
    }

    /// The operation or the formula that a routine for doubles computes, since the routine works on their bits.
    fn plain_double_function(&mut self, name: &str, routine: &Instance<'a>) -> Option<FunctionId> {
        let Some(op) = Math::from_name(name) else {
            let callee = DeclRef { decl: self.model.library_type(name), args: self.model.alloc_slice(&[DOUBLE]) };
            return Some(self.instance(Instance { callee, passing: routine.passing.clone() }, DOUBLE));
        };
        let ty = TypeId::scalar(Scalar::F64);
        for op in RULE_OPERATIONS.into_iter().chain([op]) {
            let name = format!("__double_{}", op.name());
            library::find(&name).next()?;
            let callee = DeclRef { decl: self.model.library_type(&name), args: &[] };
            let passing = self.model.signature(callee.decl).params.iter().map(|_| Passing::Value(ty)).collect();
            let routine = self.instance(Instance { callee, passing }, DOUBLE);
            self.module.derivatives.double_routines.insert(op, routine);
        }
        Some(
            self.plumbing(name, ty, routine.passing.len(), |lowerer, args| {
                lowerer.build().value(Op::Math(op), args, ty)
            }),
        )
    }
}

impl Search {
    fn reach(&mut self, visit: Visit) {
        self.reached.push(visit.function);
        self.pending.push(visit);
    }
}
