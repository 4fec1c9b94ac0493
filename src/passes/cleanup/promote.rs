//! Turns variables into values. A variable that a construct stores to becomes one of its results, and in a loop, a
//! parameter of its regions. A store to a field or to a constant index becomes an `Insert` into the whole.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::*;

/// A variable with more scalars than this is cheaper to change in place than to rebuild.
const MAX_REBUILT_SCALARS: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promotion {
    All,
    /// Only variables that hold resources, or are given one whole value, or that the user did not name.
    Unobtrusive,
}

#[derive(Default)]
pub struct Outcome {
    pub promoted: usize,
    pub kept: usize,
}

pub fn promote(defs: &mut Definitions, function: &mut Function, promotion: Promotion) -> Outcome {
    if !function.insts.iter().any(|(_, inst)| matches!(inst.op, Op::Variable)) {
        return Outcome::default();
    }
    let mut survey =
        Survey { defs, function, slots: Vec::new(), places: function.locals.table(None), stored: FxHashMap::default() };
    survey.region(function.body, 0, &mut Vec::new());
    let Survey { mut slots, places, mut stored, .. } = survey;
    slots.iter_mut().for_each(|slot| slot.is_promoted = slot.is_worth_promoting(defs, function, promotion));
    let promoted = slots.iter().filter(|slot| slot.is_promoted).count();
    let outcome = Outcome { promoted, kept: slots.len() - promoted };
    if promoted > 0 {
        stored.values_mut().for_each(|stored| stored.retain(|slot| slots[*slot].is_promoted));
        let current = slots.iter().map(|slot| Value::Local(slot.variable)).collect();
        let (region, span) = (function.body, function.span);
        let builder = Builder { defs, function, region, span };
        let (replaced, arrivals) = Default::default();
        Promoter { builder, slots, places, stored, current, replaced, arrivals }.region(region, None);
    }
    outcome
}

/// What is known of one variable.
struct Slot {
    variable: LocalId,
    ty: TypeId,
    depth: u32,
    /// Its address goes somewhere, or is indexed by what is not a constant.
    escapes: bool,
    stores: u32,
    has_partial_stores: bool,
    has_nested_stores: bool,
    is_promoted: bool,
}

type Slots = SmallVec<[usize; 4]>;
type Values = SmallVec<[Value; 4]>;

impl Slot {
    fn is_worth_promoting(&self, defs: &Definitions, function: &Function, promotion: Promotion) -> bool {
        let holds_handles = || defs.types.contains(self.ty, &|ty| matches!(ty, Type::Resource(_)));
        let is_cheap = match promotion {
            Promotion::All if self.has_partial_stores || self.has_nested_stores => {
                scalars_left(&defs.types, self.ty, MAX_REBUILT_SCALARS).is_some()
            }
            Promotion::All => true,
            Promotion::Unobtrusive => {
                let is_named = function.locals[self.variable].name.is_some();
                !self.has_partial_stores && !self.has_nested_stores && (self.stores == 1 || !is_named)
            }
        };
        !self.escapes && (is_cheap || holds_handles())
    }
}

/// What is left of `budget` after the scalars of `ty`; anything without parts counts as one.
fn scalars_left(types: &Types, ty: TypeId, budget: u32) -> Option<u32> {
    match types[ty] {
        Type::Vector(_, count) => budget.checked_sub(count.min(4).into()),
        Type::Matrix { rows, columns, .. } => budget.checked_sub((rows * columns).into()),
        Type::Array(element, Length::Fixed(length @ 1..)) => {
            (0..length).try_fold(budget, |left, _| scalars_left(types, element, left))
        }
        Type::Array(_, Length::Specialized(_) | Length::Unbounded) => None,
        Type::Struct(id) if !types.structs[id].fields.is_empty() => {
            types.structs[id].fields.iter().try_fold(budget, |left, field| scalars_left(types, field.ty, left))
        }
        _ => budget.checked_sub(1),
    }
}

struct Survey<'a> {
    defs: &'a Definitions,
    function: &'a Function,
    slots: Vec<Slot>,
    /// The slot that a pointer points into.
    places: Arena<LocalId, Option<u32>>,
    /// For each construct, the variables from outside that it stores to.
    stored: FxHashMap<InstId, Slots>,
}

fn slot_of(places: &Arena<LocalId, Option<u32>>, pointer: Value) -> Option<usize> {
    let Value::Local(pointer) = pointer else { return None };
    places.get(pointer).copied().flatten().map(|slot| slot as usize)
}

/// The field or element that a `FieldPointer` or `ElementPointer` picks, if it is constant and in range.
fn constant_index(defs: &Definitions, function: &Function, inst: &Inst) -> Option<u32> {
    if let Op::FieldPointer(index) = inst.op {
        return Some(index);
    }
    let (_, whole) = defs.types.as_pointer(defs.type_of(function, inst.args[0]))?;
    let index = u32::try_from(defs.as_number(inst.args[1])?.to_int()).ok()?;
    (index < defs.types.part_count(whole)?).then_some(index)
}

impl Survey<'_> {
    fn region(&mut self, region: RegionId, depth: u32, stores: &mut Vec<usize>) {
        let function = self.function;
        for &id in &function.regions[region].insts {
            let inst = &function.insts[id];
            self.escape(&inst.args[usize::from(inst.op.is_access())..]);
            if matches!(inst.op, Op::Variable) {
                self.declare(inst, depth);
            } else if inst.op.has_regions() {
                let first = stores.len();
                inst.op.regions().for_each(|nested| self.region(nested, depth + 1, stores));
                let mut own: Slots = stores.drain(first..).filter(|&slot| self.slots[slot].depth <= depth).collect();
                own.sort_unstable();
                own.dedup();
                stores.extend_from_slice(&own);
                self.stored.insert(id, own);
            } else if inst.op.is_access()
                && let Some(slot) = slot_of(&self.places, inst.args[0])
            {
                self.access(inst, slot, depth, stores);
            }
        }
        self.escape(&function.regions[region].exit.args);
    }

    fn declare(&mut self, inst: &Inst, depth: u32) {
        let variable = inst.results[0];
        let (_, ty) = self.defs.types.as_pointer(self.function.locals[variable].ty).expect("a variable is a pointer");
        self.places[variable] = Some(self.slots.len() as u32);
        self.slots.push(Slot {
            variable,
            ty,
            depth,
            // What is said of a variable, such as `Precise`, would be lost with it.
            escapes: !inst.decorations.is_empty(),
            stores: 0,
            has_partial_stores: false,
            has_nested_stores: false,
            is_promoted: false,
        });
    }

    fn access(&mut self, inst: &Inst, index: usize, depth: u32, stores: &mut Vec<usize>) {
        let slot = &mut self.slots[index];
        match inst.op {
            Op::Load => {}
            Op::Store | Op::StoreSwizzle(_) => {
                slot.stores += 1;
                slot.has_partial_stores |= !matches!(inst.op, Op::Store) || inst.args[0] != Value::Local(slot.variable);
                slot.has_nested_stores |= depth > slot.depth;
                stores.push(index);
            }
            _ => {
                slot.escapes |= constant_index(self.defs, self.function, inst).is_none();
                self.places[inst.results[0]] = Some(index as u32);
            }
        }
    }

    fn escape(&mut self, values: &[Value]) {
        for slot in values.iter().filter_map(|&value| slot_of(&self.places, value)) {
            self.slots[slot].escapes = true;
        }
    }
}

struct Promoter<'a> {
    builder: Builder<'a>,
    slots: Vec<Slot>,
    places: Arena<LocalId, Option<u32>>,
    stored: FxHashMap<InstId, Slots>,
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
        let values: Values = target.iter().flat_map(|id| &self.stored[id]).map(|&slot| self.current[slot]).collect();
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
        let Some(slot) = slot_of(&self.places, pointer).filter(|&slot| self.slots[slot].is_promoted) else {
            return false;
        };
        let whole = self.current[slot];
        match inst.op {
            Op::Variable => self.current[slot] = self.builder.defs.undefined(self.slots[slot].ty),
            Op::Load => {
                let result = inst.results[0];
                let value = self.path(pointer).iter().fold(whole, |part, &index| self.builder.extract(part, index));
                self.builder.function.pass_on_name(result, value);
                self.replaced.set(result, value);
            }
            Op::Store | Op::StoreSwizzle(_) => {
                let swizzle = if let Op::StoreSwizzle(swizzle) = inst.op { Some(swizzle) } else { None };
                self.current[slot] = self.inserted(whole, &self.path(pointer), swizzle, inst.args[1]);
                self.builder.function.pass_on_name(self.slots[slot].variable, self.current[slot]);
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
        let slots = self.stored[&id].clone();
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
        let (function, Slot { variable, ty, .. }) = (&mut *self.builder.function, &self.slots[slot]);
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
