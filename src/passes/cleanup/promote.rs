//! Turns variables into values. A variable that a construct stores to becomes one of its results, and in a loop, a
//! parameter of its regions. A store to a field or to a constant index becomes an `Insert` into the whole.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::survey::{Promotion, Slot, Variables, constant_index};
use crate::ir::{Builder, Definitions, ExitKind, Function, InstId, Op, Origin, RegionId, Substitution, Swizzle, Value};

#[derive(Default)]
pub struct Outcome {
    pub promoted: usize,
    pub kept: usize,
}

pub fn promote(defs: &mut Definitions, function: &mut Function, promotion: Promotion) -> Outcome {
    if !function.insts.iter().any(|(_, inst)| matches!(inst.op, Op::Variable)) {
        return Outcome::default();
    }
    let variables = Variables::of(defs, function, promotion);
    let slots = &variables.slots;
    let promoted = slots.iter().filter(|slot| slot.is_promoted).count();
    let outcome = Outcome { promoted, kept: slots.len() - promoted };
    if promoted > 0 {
        let current = slots.iter().map(|slot| Value::Local(slot.variable)).collect();
        let (region, span) = (function.body, function.span);
        let builder = Builder { defs, function, region, span };
        let (replaced, arrivals) = Default::default();
        Promoter { builder, variables, current, replaced, arrivals }.region(region, None);
    }
    outcome
}

type Values = SmallVec<[Value; 4]>;

struct Promoter<'a> {
    builder: Builder<'a>,
    variables: Variables,
    /// What each slot holds at this point.
    current: Vec<Value>,
    replaced: Substitution,
    /// The regions that have taken an exit, each with what the slots that its target stores to held there.
    arrivals: FxHashMap<ExitKind, Vec<(RegionId, Values)>>,
}

impl Promoter<'_> {
    fn region(&mut self, region: RegionId, owner: Option<InstId>) {
        let insts = &mut self.builder.function.regions[region].insts;
        for id in std::mem::replace(insts, Vec::with_capacity(insts.len())) {
            let inst = &mut self.builder.function.insts[id];
            self.replaced.resolve_all(&mut inst.args);
            (self.builder.region, self.builder.span) = (region, inst.span);
            if inst.op.has_regions() {
                self.construct(id);
            } else if self.access(id) {
                continue;
            }
            self.builder.function.regions[region].insts.push(id);
        }
        let exit = &mut self.builder.function.regions[region].exit;
        self.replaced.resolve_all(&mut exit.args);
        let target = if exit.kind == ExitKind::FallThrough { owner } else { exit.kind.target() };
        let values: Values =
            target.iter().flat_map(|id| &self.variables.stored[id]).map(|&slot| self.current[slot]).collect();
        match exit.kind {
            ExitKind::Leave(_) | ExitKind::Continue(_) if !values.is_empty() => {
                self.arrivals.entry(exit.kind).or_default().push((region, values))
            }
            _ => exit.args.extend(values),
        }
    }

    /// Gives whether the instruction was a promoted variable's, and is now done with.
    fn access(&mut self, id: InstId) -> bool {
        let inst = &self.builder.function.insts[id];
        let pointer = match inst.op {
            Op::Variable => Value::Local(inst.results[0]),
            _ if inst.op.is_access() => inst.args[0],
            _ => return false,
        };
        let Some(slot) = self.variables.slot_of(pointer).filter(|&slot| self.variables.slots[slot].is_promoted) else {
            return false;
        };
        let whole = self.current[slot];
        match inst.op {
            Op::Variable => self.current[slot] = self.builder.defs.undefined(self.variables.slots[slot].ty),
            Op::Load => {
                let result = inst.results[0];
                let value = self.path(pointer).iter().fold(whole, |part, &index| self.builder.extract(part, index));
                self.builder.function.pass_on_name(result, value);
                self.replaced.set(result, value);
            }
            Op::Store | Op::StoreSwizzle(_) => {
                let swizzle = if let Op::StoreSwizzle(swizzle) = inst.op { Some(swizzle) } else { None };
                self.current[slot] = self.inserted(whole, &self.path(pointer), swizzle, inst.args[1]);
                self.builder.function.pass_on_name(self.variables.slots[slot].variable, self.current[slot]);
            }
            _ => {}
        }
        true
    }

    /// The indices that lead from a variable to where `pointer` points.
    fn path(&self, mut pointer: Value) -> SmallVec<[u32; 4]> {
        let mut path = SmallVec::new();
        while let Some(inst) = self.builder.function.definition(pointer).filter(|inst| !matches!(inst.op, Op::Variable))
        {
            path.extend(constant_index(self.builder.defs, self.builder.function, inst));
            pointer = inst.args[0];
        }
        path.reverse();
        path
    }

    fn inserted(&mut self, whole: Value, path: &[u32], swizzle: Option<Swizzle>, value: Value) -> Value {
        match (path, swizzle) {
            ([], None) => value,
            ([], Some(swizzle)) => swizzle.components().iter().zip(0..).fold(whole, |whole, (&to, from)| {
                let component = self.builder.extract(value, from);
                self.builder.insert(whole, to.into(), component)
            }),
            (&[index], None) => self.builder.insert(whole, index, value),
            (&[index, ref rest @ ..], _) => {
                let part = self.builder.extract(whole, index);
                let part = self.inserted(part, rest, swizzle, value);
                self.builder.insert(whole, index, part)
            }
        }
    }

    fn construct(&mut self, id: InstId) {
        let slots = self.variables.stored[&id].clone();
        let before: Values = slots.iter().map(|&slot| self.current[slot]).collect();
        let op = &self.builder.function.insts[id].op;
        let regions: SmallVec<[RegionId; 2]> = op.regions().collect();
        let falls_through =
            |&region: &RegionId| self.builder.function.regions[region].exit.kind == ExitKind::FallThrough;
        if let Op::Loop { body, continuing } = *op {
            self.builder.function.insts[id].args.extend_from_slice(&before);
            let at_top = self.receive_all(&slots, body);
            self.region(body, Some(id));
            self.merge(ExitKind::Continue(id), &slots, &at_top, Origin::Parameter(continuing));
            self.region(continuing, Some(id));
        } else if regions.iter().any(falls_through) {
            self.builder.function.insts[id].args.extend_from_slice(&before);
            for case in regions {
                self.receive_all(&slots, case);
                self.region(case, Some(id));
            }
        } else {
            for region in regions {
                slots.iter().zip(&before).for_each(|(&slot, &value)| self.current[slot] = value);
                self.region(region, Some(id));
            }
        }
        self.merge(ExitKind::Leave(id), &slots, &before, Origin::Result(id));
    }

    /// Makes a new result or parameter what the slot holds.
    fn receive(&mut self, slot: usize, origin: Origin) -> Value {
        let (function, Slot { variable, ty, .. }) = (&mut *self.builder.function, &self.variables.slots[slot]);
        self.current[slot] = Value::Local(match origin {
            Origin::Result(inst) => function.add_result(inst, *ty),
            Origin::Parameter(region) => function.add_region_param(region, *ty),
        });
        function.pass_on_name(*variable, self.current[slot]);
        self.current[slot]
    }

    fn receive_all(&mut self, slots: &[usize], region: RegionId) -> Values {
        slots.iter().map(|&slot| self.receive(slot, Origin::Parameter(region))).collect()
    }

    /// Has the exits of one kind pass on each slot that may no longer hold what it did `before`.
    fn merge(&mut self, kind: ExitKind, slots: &[usize], before: &[Value], origin: Origin) {
        let arrivals = self.arrivals.remove(&kind).unwrap_or_default();
        for (index, (&slot, &unchanged)) in slots.iter().zip(before).enumerate() {
            self.current[slot] = unchanged;
            if arrivals.iter().any(|(_, values)| values[index] != unchanged) {
                self.receive(slot, origin);
                for (region, values) in &arrivals {
                    self.builder.function.regions[*region].exit.args.push(values[index]);
                }
            }
        }
    }
}
