//! The intermediate representation: typed SSA in structured regions, with decorations. It knows nothing of syntax.

mod builder;
mod cloner;
mod compact;
mod constants;
pub mod debug;
mod decoration;
mod derivatives;
mod effects;
mod evaluate;
mod function;
pub mod image_format;
mod intrinsic;
mod module;
mod number;
mod op;
pub mod packing;
mod query;
mod results;
mod rewrite;
mod text;
mod texture_arguments;
mod types;
mod verify;
mod words;

pub use crate::base::{Arena, Id, Named};
pub(crate) use crate::base::{ids, named_enum};
pub use builder::Builder;
pub use cloner::Cloner;
pub use constants::{Constant, ConstantId, ConstantKind, Constants};
pub(crate) use decoration::find_decoration;
pub use decoration::{Builtin, Decoration, Decorations, Extent, Hint, Interpolation, Recast, Role};
pub use derivatives::{
    Derivatives, Differentiable, Differential, Direction, Flow, OwnSums, Pairing, Preference, Request, Rule,
};
pub use effects::{EffectAnalysis, Effects};
pub use function::{
    Args, Exit, ExitKind, Function, FunctionId, Inst, InstId, Local, LocalId, Origin, Parameter, Region, RegionId,
    Value,
};
pub use intrinsic::{
    AtomicOp, Barrier, BufferOp, Derivative, Math, RayOp, StageOp, TextureAction, TextureOp, TextureOperands, WaveOp,
};
pub use module::{Definitions, EntryPoint, Global, GlobalId, Initializer, Module, Stage, string_hash};
pub use number::Number;
pub use op::{Binary, Case, Compare, Op, Swizzle, Unary};
pub use results::Results;
pub use rewrite::{Rewrite, Substitution};
pub use text::{parse, print, print_type};
pub use texture_arguments::TextureArguments;
pub use types::{
    Access, BufferKind, BufferType, Field, Length, Packing, Resource, Scalar, Space, StreamTopology, Struct, StructId,
    TextureShape, TextureType, Type, TypeId, Types, feedback_name,
};
pub use verify::{is_well_typed, verify};
pub use words::Leaves;

/// A name or string, cheap to copy, in one word.
pub type Text = arcstr::ArcStr;
