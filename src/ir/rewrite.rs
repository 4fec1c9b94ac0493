//! Changing a function: replacing values and instructions.

use super::{Builder, Definitions, Function, Id, InstId, LocalId, RegionId, Text, Value};
use crate::source::Span;

/// Values to be replaced by others, which may be replaced in turn.
#[derive(Default)]
pub struct Substitution(Vec<Option<Value>>);

impl Substitution {
    pub fn set(&mut self, old: LocalId, new: Value) {
        if self.0.len() <= old.index() {
            self.0.resize(old.index() + 1, None);
        }
        self.0[old.index()] = (new != Value::Local(old)).then_some(new);
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Value::Local(local) = value
            && let Some(&Some(new)) = self.0.get(local.index())
        {
            value = new;
        }
        value
    }

    pub fn resolve_all(&self, values: &mut [Value]) {
        values.iter_mut().for_each(|value| *value = self.resolve(*value));
    }

    /// Replaces every use in the function.
    pub fn apply(&self, function: &mut Function) {
        if !self.0.is_empty() {
            function.insts.iter_mut().for_each(|(_, inst)| self.resolve_all(&mut inst.args));
            function.regions.iter_mut().for_each(|(_, region)| self.resolve_all(&mut region.exit.args));
        }
    }
}

/// What becomes of an instruction, after whatever was built in front of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    Keep,
    /// It goes; nothing may use its result.
    Remove,
    /// It goes, and this value takes the place and the name of its result.
    Replace(Value),
}

impl Function {
    /// Offers each instruction, in order and with earlier replacements already in its arguments, to `visit`, whose
    /// builder appends in front of it with its span. What `visit` builds is not offered.
    pub fn rewrite(&mut self, defs: &mut Definitions, mut visit: impl FnMut(&mut Builder, InstId) -> Rewrite) {
        let body = self.body;
        let mut builder = Builder { defs, function: self, region: body, span: Span::NONE };
        rewrite_region(&mut builder, body, &mut Substitution::default(), &mut visit);
    }

    /// Only a local value can have a name.
    pub fn set_name(&mut self, value: Value, name: Text) {
        if let Value::Local(local) = value {
            self.locals[local].name = Some(name);
        }
    }

    /// Gives `heir` the name of `local`, unless it has one.
    pub fn pass_on_name(&mut self, local: LocalId, heir: Value) {
        if let Value::Local(heir) = heir
            && self.locals[heir].name.is_none()
        {
            self.locals[heir].name = self.locals[local].name.clone();
        }
    }
}

fn rewrite_region(
    builder: &mut Builder,
    region: RegionId,
    replaced: &mut Substitution,
    visit: &mut impl FnMut(&mut Builder, InstId) -> Rewrite,
) {
    let insts = &mut builder.function.regions[region].insts;
    for id in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
        let inst = &mut builder.function.insts[id];
        replaced.resolve_all(&mut inst.args);
        (builder.region, builder.span) = (region, inst.span);
        match visit(builder, id) {
            Rewrite::Keep => {
                builder.function.regions[region].insts.push(id);
                let op = &builder.function.insts[id].op;
                if op.has_regions() {
                    op.regions().for_each(|nested| rewrite_region(builder, nested, replaced, visit));
                }
            }
            Rewrite::Remove => {}
            Rewrite::Replace(value) => {
                if let Some(&result) = builder.function.insts[id].results.first() {
                    builder.function.pass_on_name(result, value);
                    replaced.set(result, value);
                }
            }
        }
    }
    replaced.resolve_all(&mut builder.function.regions[region].exit.args);
}
