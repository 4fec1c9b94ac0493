//! The runtime's functions. A program calls them as functions without a body, one for each signature that it uses.

use std::fmt;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::{Arena, Decoration, Function, FunctionId, Named, Scalar, Text, TypeId};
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

/// All but `Plain` have a meaning of their own across lanes. Addresses are `u64`s.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Routine {
    /// `wave index`: the thread's index in its group.
    ThreadIndex,
    LaneIndex,
    /// `bool`: one bit for each active lane that passes true.
    Ballot,
    /// `frame, offset`, where the offset is in one thread's view of the frame.
    LoadPrivate,
    /// `frame, offset, value`
    StorePrivate,
    /// `frame, offset`: where the thread's own object of this size is.
    PrivateAddress(u32),
    /// `base, limit, index`, giving an array: zeros unless the index is below the limit.
    Load(Access),
    /// `base, limit, index, values...`
    Store(Access),
    /// `value`, given back in a way that keeps it from being fused into its use.
    Precise,
    /// Takes and gives what one thread has, or else is already part of the lane program.
    Plain(Text, Purity),
}

impl Routine {
    pub fn plain(name: impl Into<Text>, purity: Purity) -> Routine {
        Routine::Plain(name.into(), purity)
    }

    pub fn purity(&self) -> Purity {
        match self {
            Routine::ThreadIndex | Routine::LaneIndex | Routine::PrivateAddress(_) | Routine::Precise => Purity::Pure,
            Routine::Ballot | Routine::LoadPrivate => Purity::Reads,
            Routine::StorePrivate | Routine::Store(_) => Purity::Writes,
            Routine::Load(Access { purity, .. }) | Routine::Plain(_, purity) => *purity,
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
            Routine::Plain(name, _) => out.write_str(name),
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
