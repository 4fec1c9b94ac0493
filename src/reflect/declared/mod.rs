//! What a program declares, whatever the target: types, functions, generics and attributes.
//!
//! An [`Inspector`](crate::Inspector) gives these one at a time. Each names the others by ids, which mean something
//! only to the inspector that gave them.

mod declarations;
mod names;
mod types;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Access, Attribute, AttributeValue, BlockKind, BufferKind, ScalarType, TextureShape};
use crate::check::Checker;
use crate::link::{self, Program};
use crate::model::{DeclId, DeclRef, ModuleId, Ty};

/// A type, or an integer that is a generic argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(Ty);

/// A declaration, with arguments for its generic parameters and for those around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclarationId(usize);

/// A type apart from any layout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Type {
    /// What it is, and its parts.
    pub shape: Shape,
    /// Of what it is made from, such as `vector` or `Light`; `None` for the fields of a `cbuffer`.
    pub name: Option<String>,
    /// With its namespaces and generic arguments, as source text can name it.
    pub full_name: String,
    /// Of a struct, an enum, an interface or a generic parameter.
    pub declaration: Option<DeclarationId>,
}

/// What a [`Type`] is. A count is `None` where a generic parameter or a specialisation constant decides it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "these mirror `TypeKind`, which describes them")]
pub enum Shape {
    Void,
    String,
    Scalar(ScalarType),
    Vector {
        element: TypeId,
        count: Option<u32>,
    },
    Matrix {
        element: TypeId,
        rows: Option<u32>,
        columns: Option<u32>,
    },
    /// The count is 0 for an array without a length.
    Array {
        element: TypeId,
        count: Option<u32>,
    },
    Struct,
    Enum {
        tag: TypeId,
    },
    Interface,
    /// A generic parameter, or a type that only its argument settles.
    Parameter,
    Pointer {
        pointee: TypeId,
    },
    Block {
        kind: BlockKind,
        element: TypeId,
    },
    Buffer {
        kind: BufferKind,
        access: Access,
        element: Option<TypeId>,
    },
    Texture {
        shape: TextureShape,
        access: Access,
        texel: TypeId,
        is_array: bool,
        is_multisampled: bool,
        is_combined: bool,
        is_shadow: bool,
    },
    Sampler,
    AccelerationStructure,
    Stream {
        element: TypeId,
    },
    Patch {
        element: TypeId,
    },
    MeshOutput {
        element: TypeId,
    },
    /// An integer as a generic argument.
    Value(Option<i64>),
}

/// Something that has a name.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// As it is written; empty for a module.
    pub name: String,
    /// What it declares.
    pub kind: DeclarationKind,
    /// What it stands in; `None` for a module.
    pub parent: Option<DeclarationId>,
    /// A variable's type, a function's result, or the type that it declares.
    pub ty: Option<TypeId>,
    /// The words before it and its built-in attributes, as they are written.
    pub modifiers: Vec<String>,
    /// Those that the user defined, each with the types of its arguments.
    pub attributes: Vec<(Attribute, Vec<TypeId>)>,
    /// Whether it has an initialiser.
    pub has_default: bool,
    /// That of the initialiser or the enum's case, if it is a number that is known while compiling.
    pub value: Option<AttributeValue>,
    /// Its own generic parameters, each with its argument. One that has none yet stands for itself.
    pub generics: Vec<(DeclarationId, TypeId)>,
    /// The interfaces that a generic parameter must conform to.
    pub bounds: Vec<TypeId>,
    /// The file, line and column of its name.
    pub place: Option<(String, u32, u32)>,
}

/// What a [`Declaration`] declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclarationKind {
    /// The top level of a module.
    Module,
    /// A namespace.
    Namespace,
    /// A struct.
    Struct,
    /// An enum.
    Enum,
    /// One of an enum's cases.
    Case,
    /// A function, a method or a constructor.
    Function,
    /// A global, a field, a constant or a function's parameter.
    Variable,
    /// A generic parameter that is a type.
    TypeParameter,
    /// A generic parameter that is an integer.
    ValueParameter,
    /// An interface, an alias, an extension, a property and the like.
    Other,
}

/// One member that a struct stores, in the order of its layout's fields.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stored {
    /// `None` for the base, for the integers that hold bit-fields, and for the parts of a tuple.
    pub declaration: Option<DeclarationId>,
    /// With the struct's generic arguments in it.
    pub ty: TypeId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Item<'a> {
    declared: DeclRef<'a>,
    /// A function's parameters have no ids of their own.
    parameter: Option<usize>,
}

/// Answers from a checker that stays alive.
pub(crate) struct Catalog<'a> {
    pub checker: Checker<'a>,
    modules: Vec<ModuleId>,
    /// It has no entry point.
    program: Program<'a>,
    items: IndexSet<Item<'a>, FxBuildHasher>,
}

impl<'a> Catalog<'a> {
    pub fn new(mut checker: Checker<'a>, modules: Vec<ModuleId>) -> Self {
        let program = link::link_exactly(&mut checker, &modules, &[], &[]);
        Catalog { checker, modules, program, items: IndexSet::default() }
    }

    fn id(&mut self, declared: DeclRef<'a>) -> DeclarationId {
        DeclarationId(self.items.insert_full(Item { declared, parameter: None }).0)
    }

    /// `decl` with as many of `args` as it has parameters. Those that are left over stand for themselves.
    fn applied(&mut self, decl: DeclId, args: &[Ty]) -> DeclarationId {
        let params = self.checker.decls[decl].params;
        let args: Vec<_> = params.iter().enumerate().map(|(index, own)| *args.get(index).unwrap_or(own)).collect();
        let args = self.checker.alloc_slice(&args);
        self.id(DeclRef { decl, args })
    }

    fn root(&self, module: ModuleId) -> DeclId {
        self.checker.modules[module].files[0].root
    }
}
