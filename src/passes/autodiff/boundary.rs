//! Between derivatives as the source declares them, which take pairs, and as they are made here, which take values.
//! A request goes the one way, and a custom derivative the other.

use super::code::{Code, at_end, bundle_type, derivative_name};
use super::flatten::copy_body;
use super::form::{Form, FormParam};
use super::tangents::{Tangents, present};
use super::{Differentiator, Mask, Outcome};
use crate::ir::{Builder, Decoration, Direction, ExitKind, Flow, Function, FunctionId, Op, Request, TypeId, Value};

const PRIMAL: u32 = 0;
const DIFFERENTIAL: u32 = 1;

/// What the source's derivative takes in the place of one parameter.
#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Dropped,
    Plain,
    Pair,
    /// A pair whose derivative is a shadow.
    PointerPair,
    /// Only the derivative of an output.
    Differential,
}

/// For each parameter, what stands for it and at which position.
fn slots(form: &Form, direction: Direction) -> Vec<(Slot, usize)> {
    let mut next = 0;
    let slot = |(at, param): (usize, &FormParam)| {
        let slot = match (param.flow == Flow::Out && direction == Direction::Backward, param.is_paired) {
            _ if form.shadows.iter().any(|&(shadowed, _)| shadowed == at) => Slot::PointerPair,
            (true, true) => Slot::Differential,
            (true, false) => Slot::Dropped,
            (false, true) => Slot::Pair,
            (false, false) => Slot::Plain,
        };
        let position = next;
        next += usize::from(slot != Slot::Dropped);
        (slot, position)
    };
    form.params.iter().enumerate().map(slot).collect()
}

/// The position in the source's backward derivative of what is passed on unchanged for a parameter.
pub fn parameter_behind(form: &Form, position: usize) -> Option<usize> {
    slots(form, Direction::Backward).iter().position(|&slot| slot == (Slot::Plain, position))
}

/// `value`, or what it points to, as a parameter of type `wanted` takes it.
fn fitted(b: &mut Builder, value: Value, wanted: TypeId) -> Value {
    let ty = b.type_of(value);
    match (b.defs.types.as_pointer(ty), b.defs.types.as_pointer(wanted)) {
        _ if ty == wanted => value,
        (Some((_, pointee)), _) if pointee == wanted => b.load(value),
        (Some((_, pointee)), Some((_, other))) if pointee == other => {
            let value = b.load(value);
            b.variable_of(value)
        }
        _ => b.variable_of(value),
    }
}

fn read(b: &mut Builder, value: Value) -> Value {
    let ty = b.defs.types.without_pointer(b.type_of(value));
    fitted(b, value, ty)
}

fn param(b: &Builder, position: usize) -> Value {
    Value::Local(b.function.params[position].local)
}

struct Translator<'t> {
    b: Builder<'t>,
    tangents: &'t mut Tangents,
    form: &'t Form,
}

impl Translator<'_> {
    /// For a pack of type `primal`, which comes as a tuple with a pair for each element: how many those are.
    fn pack_length(&mut self, pair: TypeId, primal: TypeId) -> Option<u32> {
        let types = &mut self.b.defs.types;
        Some(types.part_count(pair).unwrap_or(0)).filter(|&count| count != 2 || types.part(pair, PRIMAL) != primal)
    }

    fn pair(&mut self, ty: TypeId, primal: Value, tangent: Option<Value>) -> Value {
        let whole = self.b.type_of(primal);
        if let Some(length) = self.pack_length(ty, whole) {
            let element = |index| {
                let member = self.tangents.member(&mut self.b.defs.types, whole, index);
                let tangent = tangent.zip(member).map(|(tangent, member)| self.b.extract(tangent, member));
                let (ty, primal) = (self.b.defs.types.part(ty, index), self.b.extract(primal, index));
                self.pair(ty, primal, tangent)
            };
            let pairs: Vec<_> = (0..length).map(element).collect();
            return self.b.value(Op::Construct, &pairs, ty);
        }
        let wanted = self.b.defs.types.part(ty, DIFFERENTIAL);
        let differential = self.tangents.export(&mut self.b, primal, tangent, wanted);
        self.b.value(Op::Construct, &[primal, differential], ty)
    }

    /// The value of type `ty` in a pair, and its derivative.
    fn unpair(&mut self, pair: Value, ty: TypeId) -> (Value, Option<Value>) {
        let pair = read(&mut self.b, pair);
        if let Some(length) = self.pack_length(self.b.type_of(pair), ty) {
            let zero = self.tangents.of(&mut self.b.defs.types, ty).map(|tangent| self.b.defs.zero(tangent));
            return (0..length).fold((self.b.defs.zero(ty), zero), |(primals, tangents), index| {
                let (element, element_type) = (self.b.extract(pair, index), self.b.defs.types.part(ty, index));
                let (primal, tangent) = self.unpair(element, element_type);
                let part = self.tangents.member(&mut self.b.defs.types, ty, index).zip(tangent);
                let filled = |whole| part.map_or(whole, |(member, tangent)| self.b.insert(whole, member, tangent));
                let tangents = tangents.map(filled);
                (self.b.insert(primals, index, primal), tangents)
            });
        }
        let (primal, differential) = (self.b.extract(pair, PRIMAL), self.b.extract(pair, DIFFERENTIAL));
        (primal, self.tangents.import(&mut self.b, ty, differential))
    }

    /// From the derivative of the bundled result, that of one part.
    fn part_of(&mut self, bundle: Option<Value>, position: usize) -> Option<Value> {
        if self.form.part_count() == 1 {
            return bundle;
        }
        let member = self.tangents.member(&mut self.b.defs.types, self.form.result, position as u32)?;
        Some(self.b.extract(bundle?, member))
    }

    /// The derivative of the bundled result, from those of its parts by position.
    fn bundled(&mut self, parts: Vec<(Option<usize>, Option<Value>)>) -> Option<Value> {
        let zero = self.tangents.zero(&mut self.b, self.form.result)?;
        Some(parts.into_iter().filter_map(|(position, part)| position.zip(part)).fold(
            zero,
            |whole, (position, part)| {
                if self.form.part_count() == 1 {
                    return part;
                }
                let member = self.tangents.member(&mut self.b.defs.types, self.form.result, position as u32);
                member.map_or(whole, |member| self.b.insert(whole, member, part))
            },
        ))
    }

    /// In a request: the form's inputs and shadows, and the derivative that came with each parameter.
    fn arguments(&mut self, slots: &[(Slot, usize)]) -> (Vec<Value>, Vec<Option<Value>>) {
        let (mut inputs, mut shadows, mut derivatives) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &(slot, position)) in slots.iter().enumerate() {
            let (FormParam { ty, .. }, is_input) = (self.form.params[at], self.form.input_position(at).is_some());
            let given = (slot != Slot::Dropped).then(|| param(&self.b, position));
            let (value, derivative) = match (slot, given) {
                (Slot::Differential, Some(given)) => (None, self.tangents.import(&mut self.b, ty, given)),
                (_, None) => (None, None),
                _ if !is_input => (None, None),
                (Slot::Plain, given) => (given, None),
                (Slot::PointerPair, Some(given)) => {
                    let pair = read(&mut self.b, given);
                    shadows.push(self.b.extract(pair, DIFFERENTIAL));
                    (Some(self.b.extract(pair, PRIMAL)), None)
                }
                (_, Some(given)) => {
                    let (value, derivative) = self.unpair(given, self.b.defs.types.without_pointer(ty));
                    (Some(value), derivative)
                }
            };
            inputs.extend(value.map(|value| fitted(&mut self.b, value, ty)));
            derivatives.push(derivative);
        }
        inputs.extend(shadows);
        (inputs, derivatives)
    }

    /// Stores and returns what a forward derivative gave.
    fn finish_forward(&mut self, slots: &[(Slot, usize)], given: Value) {
        let has_tangent = self.b.type_of(given) != self.form.result;
        let dual = self.b.unbundle(given, 1 + usize::from(has_tangent));
        let parts = self.b.unbundle(dual[0], self.form.part_count());
        let translated = |translator: &mut Self, position: usize, ty: TypeId, is_paired: bool| {
            let tangent = translator.part_of(dual.get(1).copied(), position);
            if is_paired { translator.pair(ty, parts[position], tangent) } else { parts[position] }
        };
        for (at, &(slot, position)) in slots.iter().enumerate() {
            if let Some(output) = self.form.output_position(Some(at)) {
                let place = param(&self.b, position);
                let value = translated(self, output, self.b.pointer_type(place).1, slot != Slot::Plain);
                self.b.store(place, value);
            }
        }
        let (ty, is_paired) = (self.b.function.result, self.form.is_result_paired);
        let result = self.form.output_position(None).map(|own| translated(self, own, ty, is_paired));
        self.b.exit(ExitKind::Return, result.as_slice());
    }

    /// What a backward request was given for the outputs, bundled.
    fn seed(&mut self, derivatives: &[Option<Value>]) -> Option<Value> {
        let form = self.form;
        let mut parts: Vec<_> =
            form.outputs.iter().map(|&at| (form.output_position(Some(at)), derivatives[at])).collect();
        if form.is_result_paired && form.own_result != TypeId::VOID {
            let last = param(&self.b, self.b.function.params.len() - 1);
            parts.push((Some(0), self.tangents.import(&mut self.b, form.own_result, last)));
        }
        self.bundled(parts)
    }

    fn finish_backward(&mut self, slots: &[(Slot, usize)], inputs: &[Value], mask: &Mask, given: Value) {
        let mut gradients = self.b.unbundle(given, mask.iter().filter(|&&is_varied| is_varied).count()).into_iter();
        for ((&at, &input), &is_varied) in self.form.inputs.iter().zip(inputs).zip(mask) {
            let gradient = if is_varied { gradients.next() } else { None };
            if let (Slot::Pair, position) = slots[at] {
                let (place, input) = (param(&self.b, position), read(&mut self.b, input));
                let ty = self.b.pointer_type(place).1;
                let pair = self.pair(ty, input, gradient);
                if self.pack_length(ty, self.b.type_of(input)).is_some() {
                    self.b.store(place, pair);
                } else {
                    let (place, differential) =
                        (self.b.field_pointer(place, DIFFERENTIAL), self.b.extract(pair, DIFFERENTIAL));
                    self.b.store(place, differential);
                }
            }
        }
        self.b.exit(ExitKind::Return, &[]);
    }

    /// In an adaptor: the argument of type `wanted` that a custom derivative takes for a parameter. `derivative` is of
    /// its input, forward, and of its output, backward.
    fn argument(&mut self, at: usize, slot: Slot, wanted: TypeId, derivative: Option<Value>) -> Value {
        let (form, ty) = (self.form, self.b.defs.types.without_pointer(wanted));
        let input = form.input_position(at).map(|position| param(&self.b, position));
        let value = match (slot, input) {
            (Slot::Differential, _) => {
                let stand_in = self.b.defs.types.without_pointer(form.params[at].ty);
                return self.output_differential(stand_in, derivative, wanted);
            }
            (_, None) => return self.b.variable(ty),
            (Slot::PointerPair, Some(input)) => {
                let shadow = form.shadows.iter().position(|&(shadowed, _)| shadowed == at).unwrap_or_default();
                let parts = [read(&mut self.b, input), param(&self.b, form.inputs.len() + shadow)];
                self.b.value(Op::Construct, &parts, ty)
            }
            (Slot::Pair, Some(input)) => {
                let input = read(&mut self.b, input);
                self.pair(ty, input, derivative)
            }
            (_, Some(input)) => input,
        };
        fitted(&mut self.b, value, wanted)
    }

    /// The `Differential` of an output of type `ty`, whose value a backward derivative does not have. An optional's
    /// derivative is then always present.
    fn output_differential(&mut self, ty: TypeId, derivative: Option<Value>, wanted: TypeId) -> Value {
        let stand_in = present(&mut self.b, ty);
        self.tangents.export(&mut self.b, stand_in, derivative, wanted)
    }

    /// Returns from a forward adaptor what the custom derivative gave and stored.
    fn give_forward(&mut self, slots: &[(Slot, usize)], args: &[Value], result: Value) {
        let (form, mut primals, mut tangents) = (self.form, Vec::new(), Vec::new());
        let own = form.output_position(None).map(|_| (result, form.own_result, form.is_result_paired));
        let outputs =
            form.outputs.iter().map(|&at| (args[slots[at].1], form.params[at].ty, slots[at].0 != Slot::Plain));
        for (position, (value, ty, is_paired)) in own.into_iter().chain(outputs).enumerate() {
            let (primal, tangent) = match is_paired {
                true => self.unpair(value, ty),
                false if position == 0 && own.is_some() => (value, None),
                false => (self.b.load(value), None),
            };
            primals.push(primal);
            tangents.push((Some(position), tangent));
        }
        if primals.len() > 1 {
            primals = vec![self.b.value(Op::Construct, &primals, form.result)];
        }
        primals.extend(self.bundled(tangents));
        self.b.return_bundle(&primals);
    }
}

impl Differentiator<'_> {
    /// Writes the body of a requested derivative.
    pub(super) fn fulfil(&mut self, id: FunctionId, Request { direction, mut of }: Request) -> Outcome<()> {
        while let Some(substitute) = self.known.functions.get(&of).and_then(|known| known.substitute) {
            of = substitute;
        }
        self.summary(of)?;
        let form = self.form(of);
        let inputs = form.inputs.iter().map(|&at| form.params[at]);
        let can_vary = |param: FormParam| self.tangents.of(&mut self.module.defs.types, param.ty).is_some();
        let mask: Mask = inputs.clone().map(can_vary).zip(inputs).map(|(can, param)| can && param.is_paired).collect();
        let derivative = self.derivative(of, direction, &mask)?;

        let (mut function, slots) = (self.module.functions[id].clone(), slots(&form, direction));
        let b = at_end(&mut self.module.defs, &mut function);
        let mut translator = Translator { b, tangents: &mut self.tangents, form: &form };
        let (mut args, derivatives) = translator.arguments(&slots);
        match direction {
            Direction::Forward => args.extend(form.inputs.iter().filter_map(|&at| derivatives[at])),
            Direction::Backward => args.extend(translator.seed(&derivatives)),
        }
        let Builder { region, span, .. } = translator.b;
        let (_, given) = copy_body(translator.b.function, region, span, &self.module.functions[derivative], &args);
        let given = given.unwrap_or_else(|| translator.b.defs.undefined(TypeId::VOID));
        match direction {
            Direction::Forward => translator.finish_forward(&slots, given),
            Direction::Backward => translator.finish_backward(&slots, &args, &mask, given),
        }
        self.clean(&mut function, false);
        function.compact();
        self.module.functions[id] = function;
        Ok(())
    }

    /// Turns the header of a form into that of its backward derivative.
    pub(super) fn extend_backward(&mut self, function: &mut Function, mask: &Mask) {
        let types = &mut self.module.defs.types;
        let varied = function.params.iter().zip(mask).filter(|(_, is_varied)| **is_varied).enumerate();
        let gradients = varied.map(|(position, (param, _))| {
            let local = &function.locals[param.local];
            let ty = self.tangents.of(types, local.ty).expect("only what can have a derivative is in a mask");
            (derivative_name(&local.name).unwrap_or_else(|| format!("d{position}").into()), ty)
        });
        let gradients: Vec<_> = gradients.collect();
        if let Some(ty) = self.tangents.of(types, function.result) {
            function.add_param(ty, Some("d_result".into()), Vec::new(), function.span);
        }
        function.result = bundle_type(types, &format!("{}.Gradients", function.name), &gradients);
        function.name = Direction::Backward.name_of(&function.name).into();
    }

    /// The derivative of `id` that calls `custom`.
    pub(super) fn adapt(
        &mut self,
        id: FunctionId,
        direction: Direction,
        mask: &Mask,
        custom: FunctionId,
    ) -> Outcome<Function> {
        self.summary(custom)?;
        let (form, mut function) = (self.form(id), self.header(id));
        let (slots, first_extra) = (slots(&form, direction), function.params.len());
        match direction {
            Direction::Forward => self.extend_forward(&mut function, mask),
            Direction::Backward => self.extend_backward(&mut function, mask),
        }
        function.decorations = vec![Decoration::ForceInline, Decoration::Library];
        let extras: Vec<_> = function.params[first_extra..].iter().map(|param| Value::Local(param.local)).collect();
        let varied: Vec<_> =
            form.inputs.iter().zip(mask).filter(|(_, is_varied)| **is_varied).map(|it| *it.0).collect();
        let callee = &self.module.functions[custom];
        let wanted = |position: usize| callee.locals[callee.params[position].local].ty;
        let b = at_end(&mut self.module.defs, &mut function);
        let mut translator = Translator { b, tangents: &mut self.tangents, form: &form };
        let mut args = Vec::new();
        for (at, &(slot, position)) in slots.iter().enumerate().filter(|(_, (slot, _))| *slot != Slot::Dropped) {
            let derivative = match direction {
                Direction::Forward => varied.iter().position(|&it| it == at).map(|index| extras[index]),
                Direction::Backward => form
                    .output_position(Some(at))
                    .and_then(|output| translator.part_of(extras.first().copied(), output)),
            };
            args.push(translator.argument(at, slot, wanted(position), derivative));
        }
        if args.len() < callee.params.len() {
            let derivative = translator.part_of(extras.first().copied(), 0);
            args.push(translator.output_differential(form.own_result, derivative, wanted(args.len())));
        }
        let result = translator.b.value(Op::Call(custom), &args, callee.result);
        match direction {
            Direction::Forward => translator.give_forward(&slots, &args, result),
            Direction::Backward => {
                let gradients: Vec<_> = varied
                    .iter()
                    .filter_map(|&at| translator.unpair(args[slots[at].1], form.params[at].ty).1)
                    .collect();
                translator.b.return_bundle(&gradients);
            }
        }
        Ok(function)
    }
}
