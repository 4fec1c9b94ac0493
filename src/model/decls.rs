//! Declarations, and the tables that name them.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Model;
use super::headers::{Storage, declared_space};
use super::modules::ModuleId;
use super::types::{DeclRef, Ty, TyKind};
use crate::base::{Id, ids};
use crate::ir::Space;
use crate::source::Span;
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::library::Item;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::sites::Sites;

ids!(DeclId, TableId);

pub type DeclList = SmallVec<[DeclId; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A namespace, or a file's top level.
    Namespace,
    Struct,
    /// A `cbuffer`: both a struct and the one parameter that holds it.
    BufferBlock,
    Enum,
    EnumCase,
    Interface,
    Extension,
    Alias,
    AssociatedType,
    GenericParam,
    /// A global, or a static member.
    Variable,
    Field,
    Function,
    Constructor,
    Subscript,
    Property,
    Accessor,
    /// Declares no name: `using`, `import`, `static_assert`.
    Directive,
}

#[derive(Clone, Copy)]
pub struct Decl<'a> {
    pub name: &'a str,
    pub span: Span,
    pub kind: Kind,
    /// For a generic parameter, the declaration that it belongs to.
    pub ast: &'a ast::Decl<'a>,
    pub parent: Option<DeclId>,
    pub module: ModuleId,
    /// The generic parameters of the declarations around it, which are the first `outer`, and then its own.
    pub params: &'a [Ty],
    pub outer: usize,
    /// As `params`, with an interface's `This` after them.
    pub member_params: &'a [Ty],
    /// Whether any of `params` is a pack.
    pub is_variadic: bool,
    pub table: Option<TableId>,
}

/// What a declaration contains. All the blocks of one namespace, in every module, share a table.
#[derive(Clone, Default)]
pub struct Table<'a> {
    pub by_name: FxHashMap<&'a str, DeclList>,
    pub in_order: Vec<DeclId>,
}

impl Kind {
    pub fn site(self) -> Sites {
        match self {
            Kind::Variable | Kind::BufferBlock => Sites::GLOBAL,
            Kind::Field => Sites::FIELD,
            Kind::Function | Kind::Constructor => Sites::FUNCTION,
            Kind::Accessor => Sites::ACCESSOR,
            Kind::Property | Kind::Subscript => Sites::PROPERTY,
            Kind::Struct => Sites::STRUCT,
            Kind::Enum => Sites::ENUM,
            Kind::Interface => Sites::INTERFACE,
            Kind::Alias => Sites::ALIAS,
            Kind::Namespace
            | Kind::EnumCase
            | Kind::Extension
            | Kind::AssociatedType
            | Kind::GenericParam
            | Kind::Directive => Sites::OTHER_DECLARATION,
        }
    }

    pub fn is_callable(self) -> bool {
        matches!(self, Kind::Function | Kind::Constructor | Kind::Subscript)
    }

    /// Whether its members have a `this`.
    pub fn is_type_body(self) -> bool {
        matches!(self, Kind::Struct | Kind::Enum | Kind::Interface | Kind::Extension)
    }
}

impl<'a> Decl<'a> {
    pub fn is_library(&self) -> bool {
        self.module == ModuleId::LIBRARY
    }

    pub fn own_params(&self) -> &'a [Ty] {
        &self.params[self.outer..]
    }

    /// The text in `__intrinsic_type("...")`.
    pub fn intrinsic_type(&self) -> Option<&'a str> {
        self.is_library().then(|| self.ast.modifier(ModifierKind::IntrinsicType))??.args.first()?.as_word()
    }

    pub fn indexed(&self) -> Option<Item> {
        match self.ast.kind {
            DeclKind::Struct { members: Some(ast::Members::Indexed(item)), .. }
            | DeclKind::Interface { members: ast::Members::Indexed(item), .. }
            | DeclKind::Extension { members: ast::Members::Indexed(item), .. } => Some(item),
            _ => None,
        }
    }
}

impl<'a> Model<'a> {
    /// A declaration as its own body sees it.
    pub fn own_ref(&self, decl: DeclId) -> DeclRef<'a> {
        DeclRef { decl, args: self.decls[decl].params }
    }

    /// A struct, enum or interface as the type that its own body sees.
    pub fn own_type(&mut self, decl: DeclId) -> Ty {
        self.types.intern(TyKind::Named(self.own_ref(decl)))
    }

    /// `id` and then the declarations around it, innermost first.
    pub fn enclosing(&self, id: DeclId) -> impl Iterator<Item = DeclId> {
        std::iter::successors(Some(id), |&inner| self.decls[inner].parent)
    }

    /// The type, interface or extension that `member` belongs to; for an accessor, that of its property.
    pub fn owner(&self, member: DeclId) -> Option<DeclId> {
        let steps = 1 + usize::from(self.decls[member].kind == Kind::Accessor);
        self.enclosing(member).nth(steps).filter(|&owner| self.decls[owner].kind.is_type_body())
    }

    pub fn is_requirement(&self, member: DeclId) -> bool {
        self.owner(member).is_some_and(|owner| self.decls[owner].kind == Kind::Interface)
    }

    /// The syntax of a generic parameter; `This` has none.
    pub fn param_syntax(&self, param: Ty) -> Option<&'a ast::GenericParam<'a>> {
        let TyKind::Param(id, _) = self.types[param] else { return None };
        let decl = &self.decls[id];
        decl.ast.generics?.params.get(id.index() - decl.parent?.index() - 1)
    }

    /// The declaration behind a struct, enum or interface type, if it is of that kind.
    pub fn named_of_kind(&self, ty: Ty, kind: Kind) -> Option<DeclRef<'a>> {
        self.types.as_named(ty).filter(|named| self.decls[named.decl].kind == kind)
    }

    pub fn is_interface(&self, ty: Ty) -> bool {
        matches!(self.types[ty], TyKind::Conjunction(_)) || self.named_of_kind(ty, Kind::Interface).is_some()
    }

    /// The text in the `__intrinsic_type` of a library struct, and its arguments.
    pub fn intrinsic_of(&self, ty: Ty) -> Option<(&'a str, &'a [Ty])> {
        let named = self.types.as_named(ty)?;
        Some((self.decls[named.decl].intrinsic_type()?, named.args))
    }

    pub fn has_body(&self, id: DeclId) -> bool {
        self.decls[id].ast.function().is_some_and(|function| !matches!(function.body, ast::Body::Absent))
    }

    pub fn is_static(&self, member: DeclId) -> bool {
        let decl = &self.decls[member];
        match (decl.kind, decl.parent) {
            (Kind::Accessor, Some(storage)) => self.is_static(storage),
            (Kind::Field, _) => false,
            (Kind::Function | Kind::Property | Kind::Subscript, _) => {
                decl.ast.has_modifier(ModifierKind::Static) || self.owner(member).is_none()
            }
            _ => true,
        }
    }

    pub fn storage(&self, id: DeclId) -> Storage {
        let ast = self.decls[id].ast;
        let is_specialized = ast.specialization_attribute().is_some() || ast.layout_argument("constant_id").is_some();
        match declared_space(ast) {
            _ if is_specialized => Storage::SpecializationConstant,
            Some(Space::Private) if ast.is_constant() => Storage::Constant,
            Some(space) => Storage::Variable(space),
            None if ast.is_constant() && ast.initializer().is_some() && !ast.has_modifier(ModifierKind::Uniform) => {
                Storage::Constant
            }
            None if ast.has_modifier(ModifierKind::In) || ast.has_modifier(ModifierKind::Out) => {
                Storage::Varying { is_output: ast.has_modifier(ModifierKind::Out) }
            }
            None => Storage::Parameter,
        }
    }

    /// The type that `requirement` is asked of.
    pub fn implementer(&self, requirement: DeclRef<'a>) -> Option<Ty> {
        let interface = self.owner(requirement.decl).filter(|&owner| self.decls[owner].kind == Kind::Interface)?;
        requirement.args.get(self.decls[interface].params.len()).copied()
    }
}
