//! The declarations that checking makes up for differentiation: derivatives, and `Differential` types.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{DeclId, DeclList, Memo};
use crate::ir::Direction;

/// What a made-up function is to the function that it is made from. Each is static, and takes `this` first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Derivative(Direction),
    /// It calls what `[PrimalSubstitute]` names.
    Substitute,
    /// It calls the function itself, which may be an operation or a requirement.
    Primal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Derived {
    pub of: DeclId,
    pub role: Role,
    /// As in `fwd_diff(value.method)`, where the value comes without a derivative.
    pub detaches_this: bool,
}

/// What a parameter or a result has beside it in a derivative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carries {
    Nothing,
    /// In a `DifferentialPair`.
    Value,
    /// In a `DifferentialPtrPair`.
    Pointer,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairings<'a> {
    /// `this` and then the parameters.
    pub params: &'a [Carries],
    pub result: Carries,
}

/// What becomes of a derivative that goes into a function of the standard library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    Passes,
    /// It is rightly zero afterwards.
    Vanishes,
    IsLost,
}

#[derive(Clone, Default)]
pub struct KnownDerivatives<'a> {
    pub functions: FxHashMap<Derived, DeclId>,
    /// The same, the other way round.
    pub origins: FxHashMap<DeclId, Derived>,
    pub pairings: FxHashMap<DeclId, Pairings<'a>>,
    /// For a struct or an extension that conforms without saying what its `Differential` is.
    pub differentials: Memo<Option<DeclId>>,
    /// The functions marked `[BackwardDerivativeOf(name)]` or the like, by that name.
    pub offers: FxHashMap<&'a str, DeclList>,
    /// The function that each such mark turns out to mean.
    pub targets: FxHashMap<(DeclId, Role), Option<DeclId>>,
    /// The `operator()` of each lambda that loses no derivative.
    pub lambdas: FxHashSet<DeclId>,
    pub passages: FxHashMap<DeclId, Passage>,
}
