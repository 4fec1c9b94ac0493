//! Which changing memory code reads and writes. Reverse mode may repeat a read only if nothing wrote there since.
//!
//! Two globals, or two fields of one thing, are taken to be different memory. Anything else may be the same.

use smallvec::SmallVec;

use super::Differentiator;
use crate::ir::{Access, Effects, Function, GlobalId, Inst, Op, Origin, Resource, Space, Type, Value};

/// Past this many places, a footprint no longer tells them apart.
const MAX_PLACES: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    Global(GlobalId),
    /// Of the function, by position.
    Parameter(usize),
    Unknown,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Place {
    /// The `READS_` flags of the kinds of memory that it may be in.
    memory: Effects,
    pub root: Root,
    /// The fields that lead from the root to it, last first.
    path: SmallVec<[u32; 4]>,
    pub is_atomic: bool,
}

impl Place {
    pub fn may_overlap(&self, other: &Place) -> bool {
        let are_apart = match (self.root, other.root) {
            (Root::Global(one), Root::Global(another)) if one != another => true,
            (Root::Unknown, _) => false,
            (one, another) => {
                one == another && self.path.iter().rev().zip(other.path.iter().rev()).any(|(a, b)| a != b)
            }
        };
        self.memory.intersects(other.memory) && !are_apart
    }
}

#[derive(Clone, Default)]
pub struct Footprint {
    pub reads: Vec<Place>,
    pub writes: Vec<Place>,
}

fn insert(places: &mut Vec<Place>, mut place: Place) {
    if places.len() >= MAX_PLACES || place.root == Root::Unknown {
        (place.root, place.path) = (Root::Unknown, SmallVec::new());
    }
    if !places.contains(&place) {
        places.push(place);
    }
}

impl Differentiator<'_> {
    /// Adds what `inst` touches outside the function's variables. What it calls must have a summary.
    pub(super) fn add_footprint(&self, function: &Function, inst: &Inst, footprint: &mut Footprint) {
        if let Op::Call(callee) = inst.op {
            let inner = &self.known_summary(callee).footprint;
            for (from, to) in [(&inner.reads, &mut footprint.reads), (&inner.writes, &mut footprint.writes)] {
                from.iter().for_each(|place| insert(to, self.seen_from(function, &inst.args, place)));
            }
            return;
        }
        let defs = &self.module.defs;
        let effects = self.effects.of_inst(defs, function, inst);
        let is_read_only = |&first: &Value| match defs.types[defs.type_of(function, first)] {
            Type::Pointer(space, _) => space == Space::ReadOnlyStorage,
            Type::Resource(Resource::Buffer(buffer)) => buffer.access == Access::Read,
            _ => false,
        };
        let is_direct = inst.op.is_access() || matches!(inst.op, Op::Atomic(_) | Op::Buffer(_) | Op::Texture(_));
        let touched = inst.args.first().filter(|_| is_direct);
        if !touched.is_some_and(is_read_only) && inst.op != Op::Printf {
            footprint.add(effects, |mut place| {
                place.is_atomic = matches!(inst.op, Op::Atomic(_));
                touched.map_or(place.clone(), |&value| self.traced(function, value, place))
            });
        }
    }

    /// A place in a callee's terms, in those of `function`, which passes `args`.
    pub(super) fn seen_from(&self, function: &Function, args: &[Value], place: &Place) -> Place {
        match place.root {
            Root::Parameter(index) => self.traced(function, args[index], place.clone()),
            Root::Global(_) | Root::Unknown => place.clone(),
        }
    }

    /// `place`, whose path starts at `value`, with the root that `value` comes from.
    fn traced(&self, function: &Function, mut value: Value, mut place: Place) -> Place {
        let defs = &self.module.defs;
        let is_struct = |value| defs.types.as_struct(defs.type_of(function, value)).is_some();
        while let Some(inst) = function.definition(value) {
            value = match inst.op {
                Op::FieldPointer(index) => {
                    place.path.push(index);
                    inst.args[0]
                }
                Op::Extract(index) => {
                    place.path.extend(is_struct(inst.args[0]).then_some(index));
                    inst.args[0]
                }
                Op::Construct if is_struct(value) => match place.path.pop() {
                    Some(field) => inst.args[field as usize],
                    None => break,
                },
                Op::Call(callee) if self.detaching.contains(&callee) => inst.args[0],
                Op::OffsetPointer | Op::NonUniform | Op::Load | Op::ExtractDynamic => inst.args[0],
                ref op if op.leads_to_pointer() => inst.args[0],
                _ => break,
            };
        }
        // A `static` may hold the handle of any buffer.
        let holds_handle =
            |global| defs.globals[global].space == Space::Private && place.memory != Effects::READS_PRIVATE;
        place.root = match value {
            Value::Global(global) if !holds_handle(global) => Root::Global(global),
            Value::Local(local) if function.locals[local].origin == Origin::Parameter(function.body) => {
                function.params.iter().position(|param| param.local == local).map_or(Root::Unknown, Root::Parameter)
            }
            _ => Root::Unknown,
        };
        place
    }
}

impl Footprint {
    /// Adds the memory that `effects` names, at what `locate` makes of an unknown place.
    pub fn add(&mut self, effects: Effects, locate: impl Fn(Place) -> Place) {
        for (memory, places) in [(effects, &mut self.reads), (effects.invalidated_reads(), &mut self.writes)] {
            let memory = memory & (Effects::READS - Effects::READS_FUNCTION);
            if !memory.is_empty() {
                insert(places, locate(Place { memory, root: Root::Unknown, path: SmallVec::new(), is_atomic: false }));
            }
        }
    }

    /// Whether it may read or write the `static` variable `global`.
    pub fn may_touch(&self, global: GlobalId) -> bool {
        let (memory, root) = (Effects::READS_PRIVATE, Root::Global(global));
        let whole = Place { memory, root, path: SmallVec::new(), is_atomic: false };
        self.reads.iter().chain(&self.writes).any(|place| place.may_overlap(&whole))
    }

    /// For a function that has this one's parameters in other positions, or not at all.
    pub fn renumbered(&self, position: impl Fn(usize) -> Option<usize>) -> Footprint {
        let mut footprint = self.clone();
        for place in footprint.reads.iter_mut().chain(&mut footprint.writes) {
            if let Root::Parameter(index) = place.root {
                place.root = position(index).map_or(Root::Unknown, Root::Parameter);
            }
        }
        footprint
    }
}
