//! Forward mode: beside each value that has a derivative, the code that computes it.

use super::activity::{Activity, derivative_place, holder, place_steps, receivers};
use super::code::{Code, at_end, bundle_type, derivative_name};
use super::sums::add_numbers;
use super::tangents::Tangents;
use super::{Differentiator, Mask, Outcome, linear, rules};
use crate::ir::{Arena, Builder, Direction, ExitKind, Function, FunctionId, Inst, InstId, LocalId, Op, RegionId};
use crate::ir::{Substitution, TypeId, Value};

impl Differentiator<'_> {
    pub(super) fn forward(&mut self, id: FunctionId, mask: &Mask) -> Outcome<Function> {
        let mut function = self.flatten(id, Direction::Forward)?;
        let activity = self.activity(&function, mask, Direction::Forward)?;
        let (primal_result, inputs) = (function.result, function.params.len());
        self.extend_forward(&mut function, mask);
        let (body, gives_derivative, params) =
            (function.body, function.result != primal_result, function.params.clone());
        let b = at_end(&mut self.module.defs, &mut function);
        let mut forward = Forward::new(b, &self.module.functions, &mut self.tangents, &activity);
        forward.gives_derivative = gives_derivative;
        let varied = params.iter().zip(mask).filter(|(_, is_varied)| **is_varied);
        for ((param, _), derivative) in varied.zip(&params[inputs..]) {
            forward.define(param.local, Value::Local(derivative.local));
        }
        forward.region(body);
        forward.replaced.apply(forward.b.function);
        self.clean(&mut function, false);
        Ok(function)
    }

    /// Turns the header of a form into that of its forward derivative.
    pub(super) fn extend_forward(&mut self, function: &mut Function, mask: &Mask) {
        let types = &mut self.module.defs.types;
        for position in (0..mask.len()).filter(|&position| mask[position]) {
            let param = function.params[position].clone();
            let (ty, name) = (function.locals[param.local].ty, derivative_name(&function.locals[param.local].name));
            let ty = self.tangents.of(types, ty).expect("only what can have a derivative is in a mask");
            function.add_param(ty, name, Vec::new(), param.span);
        }
        function.name = Direction::Forward.name_of(&function.name).into();
        if let Some(tangent) = self.tangents.of(types, function.result) {
            let primal = function.result;
            function.result = *self
                .pairs
                .entry(primal)
                .or_insert_with(|| bundle_type(types, "Dual", &[("p".into(), primal), ("d".into(), tangent)]));
        }
    }
}

pub struct Forward<'f> {
    pub b: Builder<'f>,
    functions: &'f Arena<FunctionId, Function>,
    tangents: &'f mut Tangents,
    activity: &'f Activity,
    /// For a variable, the variable that holds the derivative.
    derivatives: Arena<LocalId, Option<Value>>,
    replaced: Substitution,
    gives_derivative: bool,
    /// The calls stay beside their derivatives, so that the code can be gone through again for another direction.
    keeps_calls: bool,
}

impl<'f> Forward<'f> {
    pub fn new(
        b: Builder<'f>,
        functions: &'f Arena<FunctionId, Function>,
        tangents: &'f mut Tangents,
        activity: &'f Activity,
    ) -> Self {
        let (derivatives, replaced) = (b.function.locals.table(None), Substitution::default());
        Forward { b, functions, tangents, activity, derivatives, replaced, gives_derivative: false, keeps_calls: false }
    }

    /// Adds one more direction to `region`, whose calls must have no effects, and gives the derivative of `result`.
    pub fn beside_calls(mut self, region: RegionId, result: Value) -> Value {
        self.keeps_calls = true;
        self.region(region);
        self.derivative(result)
    }

    fn tangent_type(&mut self, ty: TypeId) -> TypeId {
        self.tangents.of(&mut self.b.defs.types, ty).expect("the type has a derivative")
    }

    /// Zero for a value that is not varied.
    fn derivative(&mut self, value: Value) -> Value {
        match value {
            Value::Local(local) if self.activity.is_varied(value) => self.derivatives[local].expect("it came first"),
            _ => self.zero(self.b.type_of(value)),
        }
    }

    fn zero(&mut self, ty: TypeId) -> Value {
        self.tangents.zero(&mut self.b, ty).expect("the type has a derivative")
    }

    pub fn define(&mut self, local: LocalId, derivative: Value) {
        self.derivatives[local] = Some(derivative);
        if let Value::Local(heir) = derivative
            && self.b.function.locals[heir].name.is_none()
        {
            self.b.function.locals[heir].name = derivative_name(&self.b.function.locals[local].name);
        }
    }

    /// The derivatives of those `values` whose receivers are varied.
    fn passed(&mut self, values: &[Value], receivers: &[LocalId]) -> Vec<Value> {
        let activity = self.activity;
        let varied = values.iter().zip(receivers).filter(|&(_, &receiver)| activity.is_varied(Value::Local(receiver)));
        varied.map(|(&value, _)| self.derivative(value)).collect()
    }

    /// Adds a derivative, which `add` makes from its type, for each of `locals` that is varied.
    fn receive(&mut self, locals: Vec<LocalId>, mut add: impl FnMut(&mut Function, TypeId) -> LocalId) {
        for local in locals.into_iter().filter(|&local| self.activity.is_varied(Value::Local(local))) {
            let ty = self.tangent_type(self.b.function.locals[local].ty);
            let derivative = add(self.b.function, ty);
            self.define(local, Value::Local(derivative));
        }
    }

    fn region(&mut self, region: RegionId) {
        let params = self.b.function.regions[region].params.clone();
        self.receive(params, |function, ty| function.add_region_param(region, ty));
        for id in std::mem::take(&mut self.b.function.regions[region].insts) {
            let inst = self.b.function.insts[id].clone();
            (self.b.region, self.b.span) = (region, inst.span);
            if self.activity.calls.contains_key(&id) {
                self.call(id, &inst);
                continue;
            }
            if inst.op.has_regions() {
                self.construct(id, &inst);
                continue;
            }
            self.b.function.regions[region].insts.push(id);
            if matches!(inst.op, Op::Store | Op::StoreSwizzle(_)) {
                if let Some(place) = self.place(inst.args[0]) {
                    let derivative = self.derivative(inst.args[1]);
                    self.b.effect(inst.op, &[place, derivative]);
                }
            } else if let Some(&result) = inst.results.first().filter(|&&it| self.activity.is_varied(Value::Local(it)))
            {
                let derivative = self.operation(&inst, result);
                self.define(result, derivative);
            }
        }
        let exit = self.b.function.regions[region].exit.clone();
        (self.b.region, self.b.span) = (region, exit.span);
        if exit.kind == ExitKind::Return && self.gives_derivative {
            let derivative = self.derivative(exit.args[0]);
            return self.b.return_bundle(&[exit.args[0], derivative]);
        }
        let receivers = receivers(self.b.function, exit.kind).to_vec();
        let passed = self.passed(&exit.args, &receivers);
        self.b.function.regions[region].exit.args.extend(passed);
    }

    fn construct(&mut self, id: InstId, inst: &Inst) {
        self.receive(inst.results.to_vec(), |function, ty| function.add_result(id, ty));
        if let Op::Loop { body, .. } = inst.op {
            let first = self.passed(&inst.args, &self.b.function.regions[body].params.clone());
            self.b.function.insts[id].args.extend(first);
        }
        self.b.function.regions[self.b.region].insts.push(id);
        inst.op.regions().for_each(|nested| self.region(nested));
    }

    fn call(&mut self, id: InstId, inst: &Inst) {
        if self.keeps_calls {
            self.b.function.regions[self.b.region].insts.push(id);
        }
        let call = &self.activity.calls[&id];
        let derivatives: Vec<_> = call.varied.iter().map(|&arg| self.derivative(arg)).collect();
        let ty = self.functions[call.function].result;
        let value = self.b.value(Op::Call(call.function), &[&inst.args[..], &derivatives].concat(), ty);
        let Some(&result) = inst.results.first() else { return };
        let is_pair = ty != self.b.function.locals[result].ty;
        let parts = self.b.unbundle(value, 1 + usize::from(is_pair));
        self.b.function.pass_on_name(result, parts[0]);
        self.replaced.set(result, parts[0]);
        parts.get(1).into_iter().for_each(|&derivative| self.define(result, derivative));
    }

    /// Where the derivative of what `pointer` points to is, if it has one.
    fn place(&mut self, pointer: Value) -> Option<Value> {
        let variable = holder(self.tangents, self.b.defs, self.b.function, pointer)?;
        let steps = place_steps(self.b.defs, self.b.function, pointer, |index| index);
        derivative_place(&mut self.b, self.tangents, &steps, self.derivatives[variable]?)
    }

    fn member(&mut self, whole: Value, index: u32) -> Option<u32> {
        let ty = self.b.type_of(whole);
        self.tangents.member(&mut self.b.defs.types, ty, index)
    }

    fn operation(&mut self, inst: &Inst, result: LocalId) -> Value {
        let (value, args) = (Value::Local(result), &inst.args[..]);
        let primal = self.b.defs.types.without_pointer(self.b.type_of(value));
        let ty = self.tangent_type(primal);
        match inst.op {
            Op::Variable => {
                let zero = self.zero(primal);
                self.b.variable_of(zero)
            }
            Op::Load => {
                let place = self.place(args[0]).expect("a varied load is from a varied variable");
                self.b.load(place)
            }
            Op::Construct if self.b.defs.types.as_struct(self.b.type_of(value)).is_some() => {
                let zero = self.zero(primal);
                args.iter().zip(0..).fold(zero, |whole, (&part, index)| self.with_part(value, whole, index, part))
            }
            Op::Construct => {
                let parts: Vec<_> = args.iter().map(|&part| self.derivative(part)).collect();
                self.b.value(Op::Construct, &parts, ty)
            }
            Op::Extract(index) => {
                let (whole, member) = (self.derivative(args[0]), self.member(args[0], index));
                self.b.extract(whole, member.expect("a varied part has a derivative"))
            }
            Op::Insert(index) => {
                let whole = self.derivative(args[0]);
                self.with_part(value, whole, index, args[1])
            }
            Op::ExtractDynamic | Op::Swizzle(_) => {
                let whole = self.derivative(args[0]);
                self.b.value(inst.op.clone(), &[&[whole], &args[1..]].concat(), ty)
            }
            // The two masked halves that its rule would add are one choice.
            Op::Select => {
                let (then, otherwise) = (self.derivative(args[1]), self.derivative(args[2]));
                self.b.select(args[0], then, otherwise)
            }
            _ => self.by_rule(inst, value),
        }
    }

    /// `derivative`, which is that of `whole`, with the derivative of `part` in it.
    fn with_part(&mut self, whole: Value, derivative: Value, index: u32, part: Value) -> Value {
        let Some(member) = self.member(whole, index) else { return derivative };
        let part = self.derivative(part);
        self.b.insert(derivative, member, part)
    }

    fn by_rule(&mut self, inst: &Inst, result: Value) -> Value {
        let mut sum = None;
        for (index, &arg) in inst.args.iter().enumerate() {
            if self.activity.is_varied(arg) && rules::has_partial(&inst.op, index) {
                let derivative = self.derivative(arg);
                for chain in rules::partial(&mut self.b, &inst.op, &inst.args, result, index) {
                    let term = linear::apply(&mut self.b, &chain, derivative);
                    sum = Some(sum.map_or(term, |sum| add_numbers(&mut self.b, sum, term)));
                }
            }
        }
        sum.expect("a varied result has a varied argument")
    }
}
