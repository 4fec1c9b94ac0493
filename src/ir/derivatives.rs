//! What lowering tells differentiation: which derivatives the program calls, and what the source says of the functions
//! and structs that they pass through. It is empty once they have been made.

use rustc_hash::FxHashMap;

use super::{Decoration, Definitions, Function, FunctionId, Math, Space, StructId, TypeId, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub const BOTH: [Direction; 2] = [Direction::Forward, Direction::Backward];

    /// The operator that asks for such a derivative.
    pub fn operator(self) -> &'static str {
        match self {
            Direction::Forward => "fwd_diff",
            Direction::Backward => "bwd_diff",
        }
    }

    /// What such a derivative of the function `name` is called in the output.
    pub fn name_of(self, name: &str) -> String {
        match self {
            Direction::Forward => format!("{name}_fwd"),
            Direction::Backward => format!("{name}_bwd"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Derivatives {
    /// Functions that have the parameters of `fwd_diff(f)` or `bwd_diff(f)`, and no body yet.
    pub requests: FxHashMap<FunctionId, Request>,
    /// No derivative passes through a function that is not listed.
    pub functions: FxHashMap<FunctionId, Differentiable>,
    /// In a struct that is not listed, such as a tuple, every field that can have a derivative has one.
    pub structs: FxHashMap<StructId, Differential>,
    /// Of the structs with a hand-written `dzero` or `dadd`.
    pub own_sums: FxHashMap<StructId, OwnSums>,
    pub preferences: FxHashMap<FunctionId, Preference>,
    /// The functions that compute an operation on one double, where no target has it.
    pub double_routines: FxHashMap<Math, FunctionId>,
}

/// A struct's `dzero` and `dadd`, as functions that take and give its `Differential` by value.
#[derive(Clone, Copy, Debug)]
pub struct OwnSums {
    pub differential: TypeId,
    pub zero: FunctionId,
    pub add: FunctionId,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub direction: Direction,
    pub of: FunctionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    pub flow: Flow,
    /// Whether the function's derivatives take a derivative for this parameter.
    pub is_paired: bool,
    /// Whether an argument's derivative goes into a call: for those, and for what a lambda has captured.
    pub is_followed: bool,
}

/// Where a function's derivative comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Body,
    Zero,
    /// A function with the parameters that a request has.
    Custom(FunctionId),
}

/// What reverse mode does about a call's intermediate values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Recompute,
    Checkpoint,
}

#[derive(Clone, Debug)]
pub struct Differentiable {
    pub params: Vec<Pairing>,
    pub is_result_paired: bool,
    /// By [`Direction`].
    pub rules: [Rule; 2],
    /// What derivatives call in its place; it has the same parameters.
    pub substitute: Option<FunctionId>,
}

impl Differentiable {
    /// For a function that the compiler wrote, where whatever can have a derivative has one.
    pub fn transparent(defs: &Definitions, function: &Function) -> Self {
        let params = function.params.iter().map(|param| {
            let flow = match defs.space_of(function, Value::Local(param.local)) {
                Some(Space::Function) if param.decorations.contains(&Decoration::Out) => Flow::Out,
                Some(Space::Function) => Flow::InOut,
                _ => Flow::In,
            };
            Pairing { flow, is_paired: true, is_followed: true }
        });
        Differentiable { params: params.collect(), is_result_paired: true, rules: [Rule::Body; 2], substitute: None }
    }
}

#[derive(Clone, Debug)]
pub enum Differential {
    None,
    /// An `IDifferentiable`, with its `Differential` and the field there that belongs to each of its own.
    Value(TypeId, Vec<Option<u32>>),
    /// The same for an `IDifferentiablePtrType`.
    Pointer(TypeId, Vec<Option<u32>>),
}
