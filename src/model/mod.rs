//! What checking has found, as data: declarations, types, attributes and checked bodies. Nothing here checks anything;
//! `check/` fills the model, and later phases read it.

pub mod attributes;
mod constants;
mod decls;
mod derivatives;
mod display;
mod fields;
mod headers;
mod kinds;
mod modules;
mod packs;
mod scalars;
pub mod tree;
mod types;
mod written;

use bumpalo::Bump;
use rustc_hash::FxHashMap;

use crate::base::Arena;
use crate::source::Diagnostic;
use tree::{Body, Initializer};

pub use attributes::Attribute;
pub use constants::Constant;
pub use decls::{Decl, DeclId, DeclList, Kind, Table, TableId};
pub use derivatives::{Carries, Derived, KnownDerivatives, Pairings, Passage, Role};
pub use fields::{Bits, Fields, Member, Slot};
pub use headers::{Constraint, Mode, Param, Signature, Storage, declared_space};
pub use kinds::{DEVICE, GROUP_SHARED, READ_WRITE};
pub use modules::{File, Module, ModuleId, Visibility, declared_visibility};
pub use packs::{Elements, PackQuery};
pub use scalars::{SCALARS, scalar_name, scalar_names};
pub use types::{DeclRef, IntOp, Opener, Ty, TyKind, Types};

/// One that a session keeps has `()` for its arena, since a reference to that could not go to another thread.
#[derive(Clone)]
pub struct Model<'a, A = &'a Bump> {
    pub arena: A,
    pub types: Types<'a, A>,
    pub decls: Arena<DeclId, Decl<'a>>,
    pub tables: Arena<TableId, Table<'a>>,
    /// The top level of every module. Look-up leaves out what the current module does not import.
    pub global_table: TableId,
    pub modules: Arena<ModuleId, Module>,
    pub known: Known<'a>,
}

/// `None` marks an answer that is still being worked out.
pub type Memo<T> = FxHashMap<DeclId, Option<T>>;

/// What is known of each declaration so far. A question is answered when it is first asked.
#[derive(Clone, Default)]
pub struct Known<'a> {
    /// The type of a variable, field or generic value; what an alias or extension stands for; an enum's tag type.
    pub types: Memo<Ty>,
    pub bases: Memo<&'a [Ty]>,
    pub signatures: Memo<Signature<'a>>,
    pub fields: Memo<&'a Fields<'a>>,
    pub constants: Memo<Option<Constant>>,
    pub initializers: Memo<Option<Initializer<'a>>>,
    /// The namespace that a `using` names.
    pub usings: FxHashMap<DeclId, DeclId>,
    pub constraints: FxHashMap<DeclId, &'a [Constraint]>,
    pub param_defaults: FxHashMap<Ty, Ty>,
    /// The error to give if a declaration is used whose header needs a feature that is not supported.
    pub unsupported_headers: FxHashMap<DeclId, Diagnostic>,
    /// By the address of the syntax, since parameters and locals have attributes but no ids.
    pub attributes: FxHashMap<usize, &'a [Attribute<'a>]>,
    pub bodies: FxHashMap<DeclId, Option<Body<'a>>>,
    pub derivatives: KnownDerivatives<'a>,
    pub default_arguments: FxHashMap<(DeclId, u32), Initializer<'a>>,
}

impl<'a, A> Model<'a, A> {
    pub fn with_arena<B: Copy>(self, arena: B) -> Model<'a, B> {
        let Model { types, decls, tables, global_table, modules, known, .. } = self;
        Model { arena, types: types.with_arena(arena), decls, tables, global_table, modules, known }
    }
}

impl<'a> Model<'a> {
    /// Holds only the standard library's module, with nothing in it yet.
    pub fn new(arena: &'a Bump) -> Self {
        let (mut tables, mut modules) = (Arena::default(), Arena::default());
        let global_table = tables.push(Table::default());
        modules.push(Module::default());
        let (types, decls, known) = (Types::new(arena), Arena::default(), Known::default());
        Model { arena, types, decls, tables, global_table, modules, known }
    }

    pub fn alloc<T>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }
}
