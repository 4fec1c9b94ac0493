//! The way back through regions and operations.

use super::Reverser;
use super::shape::Segment;
use crate::ir::{ExitKind, Inst, InstId, Op, RegionId, Swizzle, Type, Value};
use crate::passes::autodiff::activity::{derivative_place, holder};
use crate::passes::autodiff::code::Code;
use crate::passes::autodiff::{linear, rules};

impl Reverser<'_> {
    /// Leaves the adjoints of the region's parameters to be taken.
    pub(super) fn back_region(&mut self, id: RegionId) {
        let (facts, outer) = (self.facts, self.segment);
        let region = &facts.source.regions[id];
        let mut segments: Vec<_> = region.insts.split_inclusive(|inst| facts.shape.abrupt.contains(inst)).collect();
        if region.insts.last().is_none_or(|last| facts.shape.abrupt.contains(last)) {
            segments.push(&[]);
        }
        self.with_prologue(|this, prologue| {
            this.prologues.insert(id, prologue);
            for (index, insts) in segments.iter().enumerate().rev() {
                let back_segment = |this: &mut Self| {
                    this.segment = Some(Segment { region: id, index: index as u32 });
                    if index + 1 == segments.len() && region.exit.kind != ExitKind::Unreachable {
                        this.b.span = region.exit.span;
                        for (&arg, adjoint) in region.exit.args.iter().zip(this.arriving[&region.exit.kind].clone()) {
                            adjoint.into_iter().for_each(|adjoint| this.accumulate(arg, adjoint));
                        }
                    }
                    insts.iter().rev().for_each(|&inst| this.back_inst(inst));
                };
                match index.checked_sub(1).and_then(|before| segments[before].last()) {
                    Some(abrupt) => this.if_raised(this.passed[abrupt], back_segment),
                    None => back_segment(this),
                }
            }
        });
        self.segment = outer;
    }

    pub(super) fn if_raised(&mut self, flag: Value, build: impl FnOnce(&mut Self)) {
        let is_raised = self.b.load(flag);
        let branch = self.b.branch(is_raised);
        self.within(branch.then, build);
    }

    fn back_inst(&mut self, id: InstId) {
        let inst = &self.facts.source.insts[id];
        self.b.span = inst.span;
        match inst.op {
            _ if inst.op.has_regions() => self.back_construct(id, inst),
            Op::Call(_) => self.back_call(id, inst),
            Op::Store | Op::StoreSwizzle(_) => self.back_store(inst),
            Op::Variable => {}
            _ => {
                if let Some(adjoint) = inst.results.first().and_then(|&result| self.take(result)) {
                    self.back_operation(inst, adjoint);
                }
            }
        }
    }

    fn back_construct(&mut self, id: InstId, inst: &Inst) {
        let adjoints = inst.results.iter().map(|&result| self.take(result)).collect();
        self.arriving.insert(ExitKind::Leave(id), adjoints);
        match (&inst.op, self.facts.shape.tests.get(&id)) {
            (Op::Loop { .. }, _) => self.back_loop(id),
            (&Op::Block(region), _) | (_, Some(&region)) => self.back_region(region),
            _ => {
                let mut op = inst.op.clone();
                op.regions_mut().into_iter().for_each(|region| *region = self.b.function.add_region());
                let copy = self.b.effect(op.clone(), &[self.selectors[&id]]);
                self.hint_like(copy, inst);
                for (source, region) in inst.op.regions().zip(op.regions()) {
                    self.within(region, |this| {
                        this.back_region(source);
                        this.b.exit(ExitKind::Leave(copy), &[]);
                    });
                }
            }
        }
    }

    fn back_call(&mut self, id: InstId, inst: &Inst) {
        let Some(call) = self.facts.activity.calls.get(&id) else { return };
        let callee = &self.functions[call.function];
        let mut args: Vec<_> = inst.args.iter().map(|&arg| self.value(arg)).collect();
        if let Some(&result) = inst.results.first().filter(|_| callee.params.len() > args.len()) {
            let adjoint = self.take(result);
            // A custom derivative may have effects, which its author expects even for an adjoint of zero.
            if adjoint.is_none() && !call.is_customized {
                return;
            }
            args.extend(adjoint.or_else(|| self.zero_adjoint(result)));
        }
        let gradients = self.b.value(Op::Call(call.function), &args, callee.result);
        for (&arg, gradient) in call.varied.iter().zip(self.b.unbundle(gradients, call.varied.len())) {
            self.accumulate(arg, gradient);
        }
    }

    /// Where the adjoint of what `pointer` points to is, if it has one.
    fn adjoint_at(&mut self, pointer: Value) -> Option<Value> {
        let variable = holder(self.tangents, self.b.defs, self.facts.source, pointer)?;
        let base = self.facts.activity.is_varied(Value::Local(variable)).then(|| self.adjoint_variable(variable))?;
        let steps = self.steps_to(pointer);
        derivative_place(&mut self.b, self.tangents, &steps, base)
    }

    /// What was in the place before the store had no part in what came after.
    fn back_store(&mut self, inst: &Inst) {
        let Some(place) = self.adjoint_at(inst.args[0]) else { return };
        let (mut adjoint, ty) = (self.b.load(place), self.b.defs.type_of(self.facts.source, inst.args[1]));
        if let Op::StoreSwizzle(swizzle) = inst.op {
            adjoint = self.b.value(Op::Swizzle(swizzle), &[adjoint], ty);
        }
        let zero = self.tangents.zero(&mut self.b, ty).expect("what has an adjoint has a zero");
        self.b.effect(inst.op.clone(), &[place, zero]);
        self.accumulate(inst.args[1], adjoint);
    }

    fn back_operation(&mut self, inst: &Inst, adjoint: Value) {
        let (source, args) = (self.facts.source, &inst.args[..]);
        let ty = source.result_type(inst);
        match inst.op {
            Op::Load => {
                let place = self.adjoint_at(args[0]).expect("a varied load is from a varied variable");
                self.tangents.add_into(&mut self.b, ty, place, adjoint);
            }
            Op::Extract(_) | Op::ExtractDynamic => {
                let place = self.place_in_whole(inst);
                self.tangents.add_into(&mut self.b, ty, place, adjoint);
            }
            Op::Swizzle(swizzle) => {
                let whole = self.adjoint_place(args[0]);
                for (&component, part) in swizzle.components().iter().zip(self.b.components(adjoint)) {
                    let place = self.b.part_pointer(whole, component.into());
                    let scalar = self.b.type_of(part);
                    self.tangents.add_into(&mut self.b, scalar, place, part);
                }
            }
            Op::Insert(index) => {
                let mut rest = adjoint;
                if let Some(member) = self.tangents.member(&mut self.b.defs.types, ty, index) {
                    let (part, field) = (self.b.extract(adjoint, member), self.b.defs.types.part(ty, index));
                    let zero = self.tangents.zero(&mut self.b, field).expect("what has an adjoint has a zero");
                    rest = self.b.insert(adjoint, member, zero);
                    self.accumulate(args[1], part);
                }
                self.accumulate(args[0], rest);
            }
            Op::Construct => self.back_construction(inst, adjoint),
            _ => {
                let values: Vec<_> = args.iter().map(|&arg| self.value(arg)).collect();
                for (index, &arg) in args.iter().enumerate() {
                    if self.facts.activity.is_varied(arg) && rules::has_partial(&inst.op, index) {
                        for chain in rules::partial(&mut self.b, &inst.op, &values, self.values[inst.results[0]], index)
                        {
                            let term = linear::apply_transposed(&mut self.b, &chain, adjoint);
                            self.accumulate(arg, term);
                        }
                    }
                }
            }
        }
    }

    fn back_construction(&mut self, inst: &Inst, adjoint: Value) {
        let (ty, mut next) = (self.facts.source.result_type(inst), 0);
        for &arg in &inst.args {
            let (index, part_type) = (next, self.b.defs.type_of(self.facts.source, arg));
            let width = match (self.b.defs.types[ty], self.b.defs.types[part_type]) {
                (Type::Vector(..), Type::Vector(_, width)) => u32::from(width),
                _ => 1,
            };
            next += width;
            let member = self.tangents.member(&mut self.b.defs.types, ty, index);
            let part = match member.filter(|_| self.facts.activity.is_varied(arg)) {
                Some(member) if width == 1 => self.b.extract(adjoint, member),
                Some(_) => self.b.value(
                    Op::Swizzle((index..next).map(|it| it as u8).collect::<Swizzle>()),
                    &[adjoint],
                    part_type,
                ),
                None => continue,
            };
            self.accumulate(arg, part);
        }
    }
}
