//! The runtime's functions. A program calls them as functions without a body, one for each signature that it uses.

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Arena, Decoration, Function, FunctionId, Inst, Named, Op, Scalar, Text, TypeId};
use crate::source::Span;
use crate::target::Language;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purity {
    /// Depends on its arguments, and on memory that nothing writes.
    Pure,
    Reads,
    /// Runs once for each active lane, even where all pass the same arguments.
    Writes,
}

/// `count` adjacent values at `base + index * stride`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub stored: Scalar,
    pub count: u32,
    pub stride: u32,
    pub purity: Purity,
}

/// A function of the runtime that also comes in a form for lanes, which takes their mask last.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wide {
    pub name: Text,
    pub purity: Purity,
    /// How many arguments that form takes as scalars, before the others.
    pub shared: usize,
    /// How many at the end it also takes as scalars, if all of those are uniform.
    pub optional: usize,
    /// Whether lanes get different results from the same arguments, so that it has no other form.
    pub varies: bool,
}

/// All but `Plain` have a meaning of their own across lanes. Addresses are `u64`s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    /// `wave index`: the thread's index in its group.
    ThreadIndex,
    /// `thread index, count`: ends the threads from `count` on, which is a multiple of this number. It comes first in
    /// an entry point, and leaves at least one lane.
    KeepBelow(u32),
    LaneIndex,
    /// `bool`: one bit for each active lane that passes true.
    Ballot,
    /// `frame, offset`, where the offset is in one thread's view of the frame.
    LoadPrivate,
    /// `frame, offset, value`
    StorePrivate,
    /// `frame, offset`: where the thread's own object of this size is.
    PrivateAddress(u32),
    /// `base, offset`, of memory that is known to be there.
    Peek(Purity),
    /// `base, limit, index`, giving an array: zeros unless the index is below the limit.
    Load(Access),
    /// `base, limit, index, values...`
    Store(Access),
    /// `base, limit, index, value, expected`, with the name of the runtime's struct for the operation.
    Atomic(Text),
    Wide(Wide),
    /// `value`, given back in a way that keeps it from being fused into its use.
    Precise,
    /// Takes and gives what one thread has, or else is already part of the lane program.
    Plain(Text, Purity),
}

impl Routine {
    pub fn plain(name: impl Into<Text>, purity: Purity) -> Routine {
        Routine::Plain(name.into(), purity)
    }

    pub fn wide(name: impl Into<Text>, purity: Purity, shared: usize) -> Routine {
        Routine::Wide(Wide { name: name.into(), purity, shared, optional: 0, varies: false })
    }

    pub fn purity(&self) -> Purity {
        match self {
            Routine::ThreadIndex | Routine::LaneIndex | Routine::PrivateAddress(_) | Routine::Precise => Purity::Pure,
            Routine::Ballot | Routine::LoadPrivate => Purity::Reads,
            Routine::KeepBelow(_) | Routine::StorePrivate | Routine::Store(_) | Routine::Atomic(_) => Purity::Writes,
            Routine::Load(Access { purity, .. })
            | Routine::Wide(Wide { purity, .. })
            | Routine::Peek(purity)
            | Routine::Plain(_, purity) => *purity,
        }
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Routine::ThreadIndex => out.write_str("thread_index"),
            Routine::LaneIndex => out.write_str("lane_index"),
            Routine::Ballot => out.write_str("ballot"),
            Routine::LoadPrivate => out.write_str("load_private"),
            Routine::StorePrivate => out.write_str("store_private"),
            Routine::PrivateAddress(size) => write!(out, "private_address<{size}>"),
            Routine::Load(access) => write!(out, "load<{}, {}, {}>", access.stored.name(), access.count, access.stride),
            Routine::Store(access) => write!(out, "store<{}, {}>", access.stored.name(), access.stride),
            Routine::Precise => out.write_str("precise"),
            Routine::KeepBelow(multiple) => write!(out, "keep_below<{multiple}>"),
            Routine::Peek(_) => out.write_str("peek<$TR>"),
            Routine::Atomic(name) => write!(out, "{name}::one"),
            Routine::Wide(Wide { name, .. }) | Routine::Plain(name, _) => out.write_str(name),
        }
    }
}

/// The parameters' types, then the result's.
pub type Signature = SmallVec<[TypeId; 6]>;

/// The functions of a program that is being written.
#[derive(Default)]
pub struct Program {
    pub functions: Arena<FunctionId, Function>,
    declared: FxHashMap<(Routine, Signature), FunctionId>,
    routines: FxHashMap<FunctionId, Routine>,
}

impl Program {
    pub fn routine(&self, function: FunctionId) -> Option<&Routine> {
        self.routines.get(&function)
    }

    /// The one that `inst` calls.
    pub fn routine_of(&self, inst: &Inst) -> Option<&Routine> {
        if let Op::Call(callee) = inst.op { self.routine(callee) } else { None }
    }

    pub fn declare(&mut self, routine: Routine, signature: Signature) -> FunctionId {
        *self.declared.entry((routine, signature)).or_insert_with_key(|(routine, signature)| {
            let (&result, params) = signature.split_last().expect("a signature ends in its result");
            let name = Text::from(routine.to_string());
            let mut function = Function::new(name.clone(), result, Span::NONE);
            for &param in params {
                function.add_param(param, None, Vec::new(), Span::NONE);
            }
            function.decorations.push(Decoration::Spelling(Language::Cpp, name));
            function.decorations.extend(match routine.purity() {
                Purity::Pure => Some(Decoration::ReadNone),
                Purity::Reads => Some(Decoration::NoSideEffect),
                Purity::Writes => None,
            });
            let id = self.functions.push(function);
            self.routines.insert(id, routine.clone());
            id
        })
    }
}
