//! Finds a function's variables and where each is stored to, and chooses those to promote.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{
    Arena, Definitions, Function, Inst, InstId, Length, LocalId, Op, Region, RegionId, Type, TypeId, Types, Value,
};

/// A variable with more scalars than this is cheaper to change in place than to rebuild.
const MAX_REBUILT_SCALARS: u32 = 64;

/// How many arguments promotion may leave a function's exits with, and how many more for each instruction.
const EXIT_ARGUMENTS: usize = 1 << 16;
const EXIT_ARGUMENTS_PER_INST: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Promotion {
    All,
    /// Only variables that hold resources, or are given one whole value, or that the user did not name.
    Unobtrusive,
}

pub struct Variables {
    pub slots: Vec<Slot>,
    /// The slot that a pointer points into.
    places: Arena<LocalId, Option<u32>>,
    /// For each construct, the promoted variables from outside that it stores to.
    pub stored: FxHashMap<InstId, Slots>,
}

impl Variables {
    pub fn of(defs: &Definitions, function: &Function, promotion: Promotion) -> Self {
        let found = Variables { slots: Vec::new(), places: function.locals.table(None), stored: FxHashMap::default() };
        let mut survey = Survey { defs, function, found };
        survey.region(function.body, 0, &mut Vec::new());
        let mut found = survey.found;
        found.slots.iter_mut().for_each(|slot| slot.is_promoted = slot.is_worth_promoting(defs, function, promotion));
        found.keep_costliest(defs, function);
        found.stored.values_mut().for_each(|stored| stored.retain(|slot| found.slots[*slot].is_promoted));
        found
    }

    pub fn slot_of(&self, pointer: Value) -> Option<usize> {
        let Value::Local(pointer) = pointer else { return None };
        self.places.get(pointer).copied().flatten().map(|slot| slot as usize)
    }

    /// Each exit from a construct passes on every variable that the construct stores to. Where thousands of both would
    /// make that quadratic, the variables that cost most for each store stay in memory.
    fn keep_costliest(&mut self, defs: &Definitions, function: &Function) {
        let mut budget = EXIT_ARGUMENTS + EXIT_ARGUMENTS_PER_INST * function.insts.len();
        if self.slots.len() * function.regions.len() <= budget {
            return;
        }
        let mut exits = function.insts.table(0u32);
        for (_, Region { exit, .. }) in function.regions.iter() {
            budget = budget.saturating_sub(exit.args.len());
            exit.kind.target().into_iter().for_each(|target| exits[target] += 1);
        }
        let mut costs = vec![0; self.slots.len()];
        for (&construct, stored) in &self.stored {
            let cost = function.insts[construct].op.regions().count().max(exits[construct] as usize);
            stored.iter().for_each(|&slot| costs[slot] += cost);
        }
        let mut chosen: Vec<_> = self.slots.iter_mut().zip(costs).filter(|(slot, _)| slot.is_promoted).collect();
        chosen.sort_by_key(|(slot, cost)| cost / slot.stores.max(1) as usize);
        for (slot, cost) in chosen {
            slot.is_promoted = cost <= budget || slot.cannot_be_in_memory(&defs.types);
            budget = budget.saturating_sub(cost);
        }
    }
}

/// What is known of one variable.
pub struct Slot {
    pub variable: LocalId,
    pub ty: TypeId,
    depth: u32,
    /// Its address goes somewhere, or is indexed by what is not a constant.
    escapes: bool,
    stores: u32,
    has_partial_stores: bool,
    has_nested_stores: bool,
    pub is_promoted: bool,
}

pub type Slots = SmallVec<[usize; 4]>;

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

    fn cannot_be_in_memory(&self, types: &Types) -> bool {
        types.contains(self.ty, &|ty| matches!(ty, Type::Resource(_) | Type::Pointer(..) | Type::String))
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
    found: Variables,
}

/// The field or element that a `FieldPointer` or `ElementPointer` picks, if it is constant and in range.
pub fn constant_index(defs: &Definitions, function: &Function, inst: &Inst) -> Option<u32> {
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
                let mut own: Slots =
                    stores.drain(first..).filter(|&slot| self.found.slots[slot].depth <= depth).collect();
                own.sort_unstable();
                own.dedup();
                stores.extend_from_slice(&own);
                self.found.stored.insert(id, own);
            } else if inst.op.is_access()
                && let Some(slot) = self.found.slot_of(inst.args[0])
            {
                self.access(inst, slot, depth, stores);
            }
        }
        self.escape(&function.regions[region].exit.args);
    }

    fn declare(&mut self, inst: &Inst, depth: u32) {
        let variable = inst.results[0];
        let (_, ty) = self.defs.types.as_pointer(self.function.locals[variable].ty).expect("a variable is a pointer");
        self.found.places[variable] = Some(self.found.slots.len() as u32);
        self.found.slots.push(Slot {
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
        let slot = &mut self.found.slots[index];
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
                self.found.places[inst.results[0]] = Some(index as u32);
            }
        }
    }

    fn escape(&mut self, values: &[Value]) {
        for &value in values {
            if let Some(slot) = self.found.slot_of(value) {
                self.found.slots[slot].escapes = true;
            }
        }
    }
}
