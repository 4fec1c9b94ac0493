//! The form in which derivatives call a function: it takes values and gives values. What was passed by address is then
//! promoted like any variable, and an unused call can be removed.

use std::rc::Rc;

use super::code::{Code, at_end, bundle_type, derivative_name};
use super::summary::Summary;
use super::{Differentiator, Outcome};
use crate::ir::{Decoration, Differentiable, ExitKind, Flow, Function, FunctionId, Op, Resource, Space, Text, Type};
use crate::ir::{TypeId, Value};
use crate::source::Span;

pub struct Form {
    pub params: Vec<FormParam>,
    /// The parameters that are passed, in order. Their shadows follow them.
    pub inputs: Vec<usize>,
    /// The inputs of an `IDifferentiablePtrType`, each with the type of the shadow that says where derivatives are.
    pub shadows: Vec<(usize, TypeId)>,
    /// The parameters whose last values are given, after the function's own result.
    pub outputs: Vec<usize>,
    pub own_result: TypeId,
    pub is_result_paired: bool,
    /// All that it gives, bundled.
    pub result: TypeId,
}

#[derive(Clone, Copy)]
pub struct FormParam {
    pub ty: TypeId,
    pub flow: Flow,
    pub is_paired: bool,
    pub is_followed: bool,
    /// The function takes the address of a variable of type `ty`.
    pub is_copied: bool,
}

impl Form {
    /// Of the bundled result.
    pub fn part_count(&self) -> usize {
        usize::from(self.own_result != TypeId::VOID) + self.outputs.len()
    }

    /// Where in the bundled result a parameter's last value is; `None` stands for the function's own result.
    pub fn output_position(&self, param: Option<usize>) -> Option<usize> {
        let first = usize::from(self.own_result != TypeId::VOID);
        param.map_or((first == 1).then_some(0), |param| Some(first + self.outputs.iter().position(|&it| it == param)?))
    }

    pub fn input_position(&self, param: usize) -> Option<usize> {
        self.inputs.iter().position(|&input| input == param)
    }
}

impl Differentiator<'_> {
    pub(super) fn form(&mut self, id: FunctionId) -> Rc<Form> {
        if let Some(known) = self.forms.get(&id) {
            return known.clone();
        }
        let (function, types) = (&self.module.functions[id], &mut self.module.defs);
        let transparent = Differentiable::transparent(types, function);
        let (known, types) = (self.known.functions.get(&id), &mut types.types);
        let is_query = |part: &Type| matches!(part, Type::Resource(Resource::RayQuery { .. }));
        let params = function.params.iter().zip(&known.unwrap_or(&transparent).params).map(|(param, pairing)| {
            let ty = function.locals[param.local].ty;
            let copied =
                types.as_pointer(ty).filter(|&(space, to)| space == Space::Function && !types.contains(to, &is_query));
            FormParam {
                ty: copied.map_or(ty, |(_, to)| to),
                flow: pairing.flow,
                is_paired: pairing.is_paired && known.is_some(),
                is_followed: pairing.is_followed && known.is_some(),
                is_copied: copied.is_some(),
            }
        });
        let params: Vec<_> = params.collect();
        let all = || 0..params.len();
        let inputs: Vec<_> = all().filter(|&at| !params[at].is_copied || params[at].flow != Flow::Out).collect();
        let outputs: Vec<_> = all().filter(|&at| params[at].is_copied && params[at].flow != Flow::In).collect();
        let paired = inputs.iter().filter(|&&at| params[at].is_paired);
        let shadow = |&at: &usize| Some((at, self.tangents.shadow(types, types.without_pointer(params[at].ty))?));
        let shadows = paired.filter_map(shadow).collect();
        let own = Some(("result".into(), function.result)).filter(|_| function.result != TypeId::VOID);
        let parts = own.into_iter().chain(outputs.iter().map(|&at| (param_name(function, at), params[at].ty)));
        let result = bundle_type(types, &format!("{}.Outputs", function.name), &parts.collect::<Vec<_>>());
        let is_result_paired = known.is_some_and(|known| known.is_result_paired);
        let form = Form { params, inputs, shadows, outputs, own_result: function.result, is_result_paired, result };
        self.forms.entry(id).or_insert(Rc::new(form)).clone()
    }

    /// A function with the inputs and the result of `id`'s form, and no code.
    pub(super) fn header(&mut self, id: FunctionId) -> Function {
        let (form, original) = (self.form(id), &self.module.functions[id]);
        let mut function = Function::new(original.name.clone(), form.result, original.span);
        let name = |at: usize| original.locals[original.params[at].local].name.clone();
        let inputs = form.inputs.iter().map(|&at| (form.params[at].ty, name(at), at));
        for (ty, name, at) in inputs.chain(form.shadows.iter().map(|&(at, ty)| (ty, derivative_name(&name(at)), at))) {
            function.add_param(ty, name, Vec::new(), original.params[at].span);
        }
        let is_inherited = |decoration: &&Decoration| {
            matches!(decoration, Decoration::Library | Decoration::ForceInline | Decoration::NoInline)
        };
        function.decorations.extend(original.decorations.iter().filter(is_inherited).cloned());
        function
    }

    /// A function of `id`'s form that calls it.
    pub(super) fn wrap(&mut self, id: FunctionId) -> Function {
        let (form, mut function) = (self.form(id), self.header(id));
        let mut b = at_end(&mut self.module.defs, &mut function);
        let args = form.params.iter().enumerate().map(|(at, param)| {
            let input = form.input_position(at).map(|position| Value::Local(b.function.params[position].local));
            if !param.is_copied {
                return input.expect("what is not copied is an input");
            }
            let variable = b.variable(param.ty);
            b.function.set_name(variable, param_name(&self.module.functions[id], at));
            input.into_iter().for_each(|input| b.store(variable, input));
            variable
        });
        let args: Vec<_> = args.collect();
        let own = Some(b.value(Op::Call(id), &args, form.own_result)).filter(|_| form.own_result != TypeId::VOID);
        let parts: Vec<_> = own.into_iter().chain(form.outputs.iter().map(|&at| b.load(args[at]))).collect();
        b.return_bundle(&parts);
        function
    }

    /// What to call for `id` in its form. Activity analysis follows the call only if it `is_differentiated`.
    pub(super) fn wrapper(&mut self, id: FunctionId, is_differentiated: bool) -> Outcome<FunctionId> {
        if let Some(&known) = self.wrappers.get(&(id, is_differentiated)) {
            return Ok(known);
        }
        let (form, mut function) = (self.form(id), self.wrap(id));
        function.decorations = vec![Decoration::ForceInline, Decoration::Library];
        let wrapper = self.add(function)?;
        // The copies in the wrapper hide where a resource in an `inout` struct comes from.
        let footprint = self.known_summary(id).footprint.renumbered(|at| form.input_position(at));
        let summary = Summary { footprint, ..self.known_summary(wrapper).clone() };
        self.summaries.insert(wrapper, Some(Rc::new(summary)));
        if is_differentiated {
            self.wrapped.insert(wrapper, id);
        } else {
            self.known.functions.remove(&wrapper);
        }
        self.wrappers.insert((id, is_differentiated), wrapper);
        Ok(wrapper)
    }

    /// The function that stops the derivative of a `ty`, if there can be one.
    pub(super) fn detacher(&mut self, ty: TypeId) -> Outcome<Option<FunctionId>> {
        if self.tangents.of(&mut self.module.defs.types, ty).is_none() || self.detachers.contains_key(&ty) {
            return Ok(self.detachers.get(&ty).copied());
        }
        let id = self.identity("detach", ty)?;
        self.known.functions.remove(&id);
        self.detachers.insert(ty, id);
        self.detaching.insert(id);
        Ok(Some(id))
    }

    /// A new function that gives back its argument.
    pub(super) fn identity(&mut self, name: &str, ty: TypeId) -> Outcome<FunctionId> {
        let mut function = Function::new(name.into(), ty, Span::NONE);
        function.decorations = vec![Decoration::ForceInline, Decoration::Library];
        let value = function.add_param(ty, None, Vec::new(), Span::NONE);
        at_end(&mut self.module.defs, &mut function).exit(ExitKind::Return, &[value]);
        self.add(function)
    }
}

pub fn param_name(function: &Function, at: usize) -> Text {
    function.locals[function.params[at].local].name.clone().unwrap_or_else(|| format!("argument{at}").into())
}
