//! The derivative of an `IDifferentiablePtrType` says where derivatives are kept, so it is an input in both modes. It
//! is passed beside the value, as its shadow, from the parameter that brought it to the custom derivatives that use it.

use super::code::Code;
use super::tangents::Tangents;
use super::{Differentiator, Outcome};
use crate::ir::{Builder, Function, FunctionId, Op, Rewrite, Value};
use crate::source::Diagnostic;

impl Differentiator<'_> {
    /// Fills in the shadows that the calls in the flattened `function` take.
    pub(super) fn pass_shadows(&mut self, id: FunctionId, function: &mut Function) -> Outcome<()> {
        let form_of = |op: &Op| match op {
            Op::Call(wrapper) => Some(&self.forms[self.wrapped.get(wrapper)?]).filter(|form| !form.shadows.is_empty()),
            _ => None,
        };
        if !function.mentions(|op| form_of(op).is_some()) {
            return Ok(());
        }
        let (own, param) = (&self.forms[&id], |position: usize| Value::Local(function.params[position].local));
        let given = own.shadows.iter().zip(own.inputs.len()..);
        let given = given.filter_map(|(&(at, _), shadow)| Some((param(own.input_position(at)?), param(shadow))));
        let finder = Finder { tangents: &self.tangents, given: given.collect(), detaching: &self.detaching };
        let mut lost = None;
        function.rewrite(&mut self.module.defs, |b, call| {
            let Some(form) = form_of(&b.function.insts[call].op) else { return Rewrite::Keep };
            for (&(at, _), position) in form.shadows.iter().zip(form.inputs.len()..) {
                let value = form.input_position(at).map(|input| b.function.insts[call].args[input]);
                match value.and_then(|value| finder.shadow(b, value)) {
                    Some(shadow) => b.function.insts[call].args[position] = shadow,
                    None => lost = lost.or(Some(b.span)),
                }
            }
            Rewrite::Keep
        });
        lost.map_or(Ok(()), |span| {
            let note = "an `IDifferentiablePtrType` must be a parameter of the differentiated function, or part of one";
            Err(Diagnostic::error(span, "the derivative of a pointer in this call is not known").with_note(note))
        })
    }
}

struct Finder<'f> {
    tangents: &'f Tangents,
    /// Parameters, each with its shadow.
    given: Vec<(Value, Value)>,
    detaching: &'f rustc_hash::FxHashSet<FunctionId>,
}

impl Finder<'_> {
    fn shadow(&self, b: &mut Builder, value: Value) -> Option<Value> {
        if let Some(&(_, shadow)) = self.given.iter().find(|(param, _)| *param == value) {
            return Some(shadow);
        }
        let (inst, ty) = (b.function.definition(value)?.clone(), b.type_of(value));
        match inst.op {
            Op::Load | Op::NonUniform => self.shadow(b, inst.args[0]),
            Op::Call(callee) if self.detaching.contains(&callee) => self.shadow(b, inst.args[0]),
            Op::Extract(index) | Op::FieldPointer(index) => {
                let (whole, shadow) = (b.type_of(inst.args[0]), self.shadow(b, inst.args[0])?);
                let whole = b.defs.types.without_pointer(whole);
                let member = self.tangents.declared_member(&b.defs.types, whole, b.type_of(shadow), index)?;
                Some(b.extract(shadow, member))
            }
            Op::ExtractDynamic | Op::ElementPointer => {
                let shadow = self.shadow(b, inst.args[0])?;
                Some(b.element(shadow, inst.args[1]))
            }
            Op::Select => {
                let (then, otherwise) = (self.shadow(b, inst.args[1])?, self.shadow(b, inst.args[2])?);
                Some(b.select(inst.args[0], then, otherwise))
            }
            Op::Construct => {
                let wanted = self.tangents.shadow(&mut b.defs.types, ty)?;
                let mut members = inst.args.iter().zip(0..).filter_map(|(&part, index)| {
                    Some((part, self.tangents.declared_member(&b.defs.types, ty, wanted, index)?))
                });
                let parts: Vec<_> = members.by_ref().collect();
                let zero = b.defs.zero(wanted);
                let covers_all = Some(parts.len() as u32) == b.defs.types.part_count(wanted);
                parts.into_iter().try_fold(covers_all.then_some(zero)?, |whole, (part, member)| {
                    let shadow = self.shadow(b, part)?;
                    Some(b.insert(whole, member, shadow))
                })
            }
            _ => None,
        }
    }
}
