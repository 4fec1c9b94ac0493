//! Gets a function ready to be differentiated: in its form, with the calls that are best differentiated in place
//! copied in, the others in their callees' forms, and marks where the source's types stop a derivative.

use super::code::Code;
use super::form::FormParam;
use super::structs::holds_resource;
use super::summary::MAX_COPIED_SIZE;
use super::{Differentiator, Outcome};
use crate::ir::{
    Args, Builder, Case, Cloner, Decoration, Direction, Effects, Exit, ExitKind, Flow, Function, Scalar, Space, Types,
};
use crate::ir::{FunctionId, InstId, Op, Preference, RegionId, Rule, Substitution, TypeId, Value};
use crate::source::{Diagnostic, Span};

/// How many instructions one function may have once its calls are copied in.
const MAX_SIZE: usize = 1_000_000;

/// A function without a derivative is copied in up to this size, since it may give a loop's bound.
const MAX_HELPER_SIZE: usize = 24;

impl Differentiator<'_> {
    pub(super) fn flatten(&mut self, id: FunctionId, direction: Direction) -> Outcome<Function> {
        let replays = self.summary(id)?.has_loop && direction == Direction::Backward;
        let localizes = replays && self.effects.of_function(id).contains(Effects::WRITES_PRIVATE);
        let mut function = self.wrap(id);
        let body = function.body;
        let is_opaque = self.rule(id, direction) == Rule::Zero;
        let (replaced, copied) = Default::default();
        let mut flattener = Flattener {
            differentiator: self,
            function: &mut function,
            direction,
            replaced,
            copied,
            is_opaque,
            localizes,
        };
        flattener.region(body)?;
        flattener.replaced.apply(flattener.function);
        if localizes {
            self.localize_statics(&mut function);
        }
        // A custom derivative may act even where its function does not, so no call that has one is dropped or merged.
        let mut pinned = Vec::new();
        function.visit_insts(body, &mut |_, inst| {
            if let Op::Call(wrapper) = inst.op
                && self
                    .wrapped
                    .get(&wrapper)
                    .is_some_and(|&it| self.known_summary(it).is_customized[direction as usize])
            {
                let effects = self.effects.of_function(wrapper) | Effects::BARRIER;
                pinned.push((wrapper, self.effects.assume(wrapper, effects)));
            }
        });
        self.clean(&mut function, true);
        pinned.into_iter().rev().for_each(|(wrapper, effects)| _ = self.effects.assume(wrapper, effects));
        remove_fall_through(&mut function);
        function.compact();
        self.pass_shadows(id, &mut function)?;
        Ok(function)
    }
}

struct Flattener<'f, 'm> {
    differentiator: &'f mut Differentiator<'m>,
    function: &'f mut Function,
    direction: Direction,
    replaced: Substitution,
    /// The functions whose copies are being gone through.
    copied: Vec<FunctionId>,
    /// Inside the copy of a function that has no derivative.
    is_opaque: bool,
    /// `static`s are to become variables, so the code that uses them is copied in.
    localizes: bool,
}

/// A call, and where code goes in its place.
#[derive(Clone, Copy)]
struct Site {
    inst: InstId,
    region: RegionId,
    span: Span,
}

impl Flattener<'_, '_> {
    fn at(&mut self, site: Site) -> Builder<'_> {
        let defs = &mut self.differentiator.module.defs;
        Builder { defs, function: self.function, region: site.region, span: site.span }
    }

    fn region(&mut self, region: RegionId) -> Outcome<()> {
        for id in std::mem::take(&mut self.function.regions[region].insts) {
            let inst = &self.function.insts[id];
            match inst.op {
                Op::Call(callee) if !self.differentiator.detaching.contains(&callee) => {
                    self.call(Site { inst: id, region, span: inst.span }, callee)?
                }
                _ => {
                    self.function.regions[region].insts.push(id);
                    self.function.insts[id].op.regions().try_for_each(|nested| self.region(nested))?;
                }
            }
        }
        Ok(())
    }

    fn call(&mut self, site: Site, mut callee: FunctionId) -> Outcome<()> {
        let (is_root, known) = (self.copied.is_empty(), &self.differentiator.known);
        let mut is_opaque = self.is_opaque;
        if !is_opaque && known.requests.get(&callee).is_some_and(|request| request.direction == Direction::Backward) {
            let note = "for a second derivative, apply `bwd_diff` or `fwd_diff` to code that uses `fwd_diff`";
            return Err(Diagnostic::error(site.span, "a call of `bwd_diff` cannot be differentiated").with_note(note));
        }
        while let Some(substitute) = known.functions.get(&callee).and_then(|known| known.substitute)
            && !is_opaque
        {
            // A substitute may call what it stands in for.
            is_opaque = self.copied.contains(&substitute);
            callee = if is_opaque { callee } else { substitute };
        }
        self.differentiator.summary(callee)?;
        let is_differentiated = !is_opaque && self.may_have_derivative(callee);
        // Some bodies are written only once interface values have their size.
        let function = &self.differentiator.module.functions[callee];
        let body = &function.regions[function.body];
        let has_body = !body.insts.is_empty() || body.exit.kind != ExitKind::Unreachable;
        let value = match (is_root && is_differentiated) || self.is_copied(callee, is_differentiated) {
            true if has_body => self.copy_in(site, callee, is_differentiated)?,
            _ => self.call_in_form(site, callee, is_differentiated)?,
        };
        if let Some(&result) = self.function.insts[site.inst].results.first() {
            self.function.pass_on_name(result, value);
            self.replaced.set(result, value);
        }
        Ok(())
    }

    fn may_have_derivative(&mut self, callee: FunctionId) -> bool {
        let differentiator = &mut *self.differentiator;
        let form = differentiator.form(callee);
        let types = &mut differentiator.module.defs.types;
        let has_input = (form.inputs.iter().map(|&at| form.params[at]))
            .any(|param| param.is_followed && differentiator.tangents.of(types, param.ty).is_some());
        differentiator.rule(callee, self.direction) != Rule::Zero
            && (has_input || differentiator.known_summary(callee).is_customized[self.direction as usize])
    }

    fn is_copied(&mut self, callee: FunctionId, is_differentiated: bool) -> bool {
        let form = self.differentiator.form(callee);
        let differentiator = &*self.differentiator;
        let (summary, function) = (differentiator.known_summary(callee), &differentiator.module.functions[callee]);
        let has = |decoration| function.decorations.contains(&decoration);
        let preference = differentiator.known.preferences.get(&callee).copied();
        // No resource can be stored for later, so it must be seen to come back unchanged.
        let types = &differentiator.module.defs.types;
        let gives_resource = holds_resource(types, form.result);
        let uses_statics =
            differentiator.effects.of_function(callee).intersects(Effects::READS_PRIVATE | Effects::WRITES_PRIVATE);
        if !is_differentiated {
            let is_helper = summary.size <= MAX_HELPER_SIZE && !has(Decoration::NoInline) && preference.is_none();
            return gives_resource
                || (self.localizes && uses_statics && summary.size <= MAX_COPIED_SIZE)
                || (is_helper && (has(Decoration::ForceInline) || !types_have_floats(types, form.result)));
        }
        if differentiator.rule(callee, self.direction) != Rule::Body {
            return false;
        }
        let is_plumbing = has(Decoration::Library) || has(Decoration::ForceInline);
        if self.direction == Direction::Forward {
            return is_plumbing;
        }
        // A backward derivative runs its function again, which only one that neither acts nor observes can bear.
        let effects = differentiator.effects.of_function(callee) - Effects::WRITES_FUNCTION;
        let is_repeatable = !effects.is_observable()
            && !effects.contains(Effects::CONVERGENT)
            && summary.footprint.reads.is_empty()
            && !summary.is_customized[Direction::Backward as usize]
            && form.params.iter().all(|param| !types.as_pointer(param.ty).is_some_and(is_variable));
        let is_better_called = match preference {
            _ if summary.size > MAX_COPIED_SIZE => true,
            Some(preference) => preference == Preference::Recompute && !has(Decoration::Library),
            None if is_plumbing => false,
            None => {
                has(Decoration::NoInline) || (differentiator.target.language.is_read_by_people() && !summary.has_loop)
            }
        };
        !is_repeatable || !is_better_called || gives_resource
    }

    /// `value`, without a derivative unless it `is_paired`.
    fn passed(&mut self, site: Site, value: Value, is_paired: bool) -> Outcome<Value> {
        let ty = self.at(site).type_of(value);
        let detacher =
            if is_paired || value.as_constant().is_some() { None } else { self.differentiator.detacher(ty)? };
        Ok(detacher.map_or(value, |detacher| self.at(site).value(Op::Call(detacher), &[value], ty)))
    }

    fn copy_in(&mut self, site: Site, callee: FunctionId, is_differentiated: bool) -> Outcome<Value> {
        if self.function.insts.len() > MAX_SIZE {
            let message = format!("the derivative of `{}` needs over {MAX_SIZE} instructions", self.function.name);
            return Err(Diagnostic::error(site.span, message));
        }
        let (form, mut args) = (self.differentiator.form(callee), self.function.insts[site.inst].args.clone());
        let mut copies = Vec::new();
        for (arg, param) in args.iter_mut().zip(&form.params) {
            if param.is_followed && is_differentiated {
                *arg = self.gathered(site, *arg, param)?;
                continue;
            } else if self.differentiator.detacher(param.ty)?.is_none() {
                continue;
            } else if !param.is_copied {
                *arg = self.passed(site, *arg, false)?;
                continue;
            }
            let copy = self.at(site).variable(param.ty);
            if param.flow != Flow::Out {
                self.copy_detached(site, *arg, copy)?;
            }
            copies.extend((param.flow != Flow::In).then_some((copy, *arg)));
            *arg = copy;
        }
        let original = &self.differentiator.module.functions[callee];
        let (region, value) = copy_body(self.function, site.region, site.span, original, &args);
        let was_opaque = std::mem::replace(&mut self.is_opaque, !is_differentiated);
        self.copied.push(callee);
        self.region(region)?;
        self.copied.pop();
        self.is_opaque = was_opaque;
        copies.into_iter().try_for_each(|(copy, place)| self.copy_detached(site, copy, place))?;
        match value {
            Some(value) => self.passed(site, value, form.is_result_paired || !is_differentiated),
            None => Ok(self.differentiator.module.defs.undefined(TypeId::VOID)),
        }
    }

    /// An argument of a call that is copied in, [gathered](Differentiator::gatherer) if it has sums of its own.
    fn gathered(&mut self, site: Site, arg: Value, param: &FormParam) -> Outcome<Value> {
        let (tangents, types) = (&mut self.differentiator.tangents, &mut self.differentiator.module.defs.types);
        let is_summed = self.direction == Direction::Backward && param.flow != Flow::Out;
        let is_own = is_summed && tangents.has_own_sums(types, param.ty) && tangents.of(types, param.ty).is_some();
        if !is_own || (holds_resource(types, param.ty) && !self.copied.is_empty()) {
            return Ok(arg);
        }
        let gatherer = self.differentiator.gatherer(param.ty)?;
        let mut b = self.at(site);
        if !param.is_copied {
            return Ok(b.value(Op::Call(gatherer), &[arg], param.ty));
        }
        let value = b.load(arg);
        let value = b.value(Op::Call(gatherer), &[value], param.ty);
        if param.flow == Flow::In {
            return Ok(b.variable_of(value));
        }
        b.store(arg, value);
        Ok(arg)
    }

    fn copy_detached(&mut self, site: Site, from: Value, to: Value) -> Outcome<()> {
        let value = self.at(site).load(from);
        let value = self.passed(site, value, false)?;
        self.at(site).store(to, value);
        Ok(())
    }

    fn call_in_form(&mut self, site: Site, callee: FunctionId, is_differentiated: bool) -> Outcome<Value> {
        let (form, args) = (self.differentiator.form(callee), self.function.insts[site.inst].args.clone());
        if !is_differentiated && form.params.iter().all(|param| !param.is_copied) {
            return Ok(self.at(site).value(Op::Call(callee), &args, form.result));
        }
        let mut inputs = Vec::new();
        for &at in &form.inputs {
            let param = form.params[at];
            let value = if param.is_copied { self.at(site).load(args[at]) } else { args[at] };
            inputs.push(self.passed(site, value, param.is_followed || !is_differentiated)?);
        }
        // Shadows are found once variables have become values.
        inputs.extend(form.shadows.iter().map(|&(_, ty)| self.differentiator.module.defs.undefined(ty)));
        let wrapper = self.differentiator.wrapper(callee, is_differentiated)?;
        let bundle = self.at(site).value(Op::Call(wrapper), &inputs, form.result);
        let parts = self.at(site).unbundle(bundle, form.part_count());
        for (&at, &part) in form.outputs.iter().zip(&parts[parts.len() - form.outputs.len()..]) {
            let value = self.passed(site, part, form.params[at].is_followed || !is_differentiated)?;
            self.at(site).store(args[at], value);
        }
        match form.output_position(None) {
            Some(own) => self.passed(site, parts[own], form.is_result_paired || !is_differentiated),
            None => Ok(bundle),
        }
    }
}

fn is_variable((space, _): (Space, TypeId)) -> bool {
    space == Space::Function
}

fn types_have_floats(types: &Types, ty: TypeId) -> bool {
    types.contains(ty, &|part| part.scalar().is_some_and(Scalar::is_float))
}

/// Appends a block with the code of `callee`, and gives its region and its result.
pub fn copy_body(
    function: &mut Function,
    into: RegionId,
    span: Span,
    callee: &Function,
    args: &[Value],
) -> (RegionId, Option<Value>) {
    let block = function.add_inst(Op::Block(into), Args::new(), span);
    function.regions[into].insts.push(block);
    let mut cloner = Cloner::default();
    cloner.redirect = Some((ExitKind::Return, ExitKind::Leave(block)));
    cloner.span = callee.decorations.contains(&Decoration::Library).then_some(span);
    callee.params.iter().zip(args).for_each(|(param, &arg)| cloner.map(param.local, arg));
    let region = cloner.clone_region(Some(callee), callee.body, function);
    function.insts[block].op = Op::Block(region);
    for decoration in &callee.decorations {
        if matches!(decoration, Decoration::Requires(..)) && !function.decorations.contains(decoration) {
            function.decorations.push(decoration.clone());
        }
    }
    (region, (callee.result != TypeId::VOID).then(|| Value::Local(function.add_result(block, callee.result))))
}

/// Puts the code of a switch that falls through after nested blocks, which its cases leave. No case then has
/// parameters.
fn remove_fall_through(function: &mut Function) {
    let mut switches = Vec::new();
    function.visit_insts(function.body, &mut |id, inst| {
        let falls = |case: &Case| function.regions[case.region].exit.kind == ExitKind::FallThrough;
        if matches!(&inst.op, Op::Switch(cases) if inst.args.len() > 1 || cases.iter().any(falls)) {
            switches.push(id);
        }
    });
    let mut replaced = Substitution::default();
    for id in switches {
        let Op::Switch(mut cases) = function.insts[id].op.clone() else { continue };
        let (mut carried, span) = (std::mem::take(&mut function.insts[id].args), function.insts[id].span);
        let switch = function.add_inst(Op::Variable, [carried.remove(0)].into_iter().collect(), span);
        let mut before = function.add_region();
        function.regions[before].insts.push(switch);
        for case in &mut cases {
            let block = function.add_inst(Op::Block(before), Args::new(), span);
            if function.regions[before].exit.kind == ExitKind::FallThrough {
                function.regions[before].exit.kind = ExitKind::Leave(block);
            }
            before = std::mem::replace(&mut case.region, function.add_region());
            function.regions[case.region].exit = Exit { kind: ExitKind::Leave(block), args: carried.clone(), span };
            function.regions[before].insts.insert(0, block);
            for param in std::mem::take(&mut function.regions[before].params) {
                let result = Value::Local(function.add_result(block, function.locals[param].ty));
                function.pass_on_name(param, result);
                replaced.set(param, result);
            }
        }
        function.insts[switch].op = Op::Switch(cases);
        function.insts[id].op = Op::Block(before);
        function.insts[id].decorations.clear();
    }
    replaced.apply(function);
}
