//! All that lowering may ask about a program. Each question has one answer, whenever it is asked. Many are worked out
//! only when first needed, such as the body of a built-in, so the checker stands behind them; but whoever asks can
//! neither see nor change its state.

use std::cell::RefCell;

use super::Entry;
use crate::check::{Checker, Source, Witness};
use crate::ir::packing::Rules;
use crate::ir::{Direction, Number, Packing};
use crate::model::tree::{Body, Expr, Initializer};
use crate::model::{Attribute, Decl, DeclId, DeclList, DeclRef, Fields, Kind, Signature, Storage, Ty, TyKind};
use crate::model::{Carries, Derived, Pairings, Param, Role};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::sites::Sites;
use crate::target::{MatrixOrder, Target};

pub struct Queries<'q, 'a>(RefCell<&'q mut Checker<'a>>);

/// Each is documented where the checker, the model or its `types` defines it.
macro_rules! queries {
    ($(fn $($part:ident).+($($arg:ident: $ty:ty),*) -> $answer:ty;)*) => {
        $(queries!(@one [] $($part)+; ($($arg: $ty),*) -> $answer);)*
    };
    (@one [$($path:ident)*] $first:ident $($rest:ident)+; $($signature:tt)*) => {
        queries!(@one [$($path)* $first] $($rest)+; $($signature)*);
    };
    (@one [$($path:ident)*] $name:ident; ($($arg:ident: $ty:ty),*) -> $answer:ty) => {
        pub fn $name(&self, $($arg: $ty),*) -> $answer {
            self.0.borrow_mut()$(.$path)*.$name($($arg),*)
        }
    };
}

impl<'q, 'a> Queries<'q, 'a> {
    pub fn new(checker: &'q mut Checker<'a>) -> Self {
        Queries(RefCell::new(checker))
    }

    pub fn unmet_requirements(&self, entries: &[Entry<'a>], target: &Target) -> Vec<Diagnostic> {
        let entries: Vec<_> = entries.iter().map(|entry| (entry.function.decl, entry.stage)).collect();
        self.0.borrow_mut().unmet_requirements(&entries, target)
    }

    pub fn decl(&self, id: DeclId) -> Decl<'a> {
        self.0.borrow().decls[id]
    }

    pub fn kind(&self, ty: Ty) -> TyKind<'a> {
        self.0.borrow().types[ty]
    }

    pub fn alloc_slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.0.borrow().alloc_slice(values)
    }

    /// The error to give for a type that an unsupported feature left unknown.
    pub fn first_unsupported(&self) -> Option<Diagnostic> {
        self.0.borrow().first_unsupported.clone()
    }

    /// The function whose attributes are what `layout(...) in;` says in the module of `entry`.
    pub fn glsl_modes(&self, entry: DeclId) -> Option<DeclId> {
        let checker = self.0.borrow();
        let is_own = |id: &DeclId| checker.decls[*id].module == checker.decls[entry].module;
        checker.named_in(checker.global_table, crate::syntax::glsl::MODES_FUNCTION).iter().copied().find(is_own)
    }

    pub fn holds_atomic(&self, ty: Ty) -> bool {
        self.0.borrow_mut().contains(ty, &|checker, part| checker.is_atomic(part))
    }

    pub fn holds_pair(&self, ty: Ty) -> bool {
        self.0.borrow_mut().holds_pair(ty)
    }

    pub fn holds_string(&self, ty: Ty) -> bool {
        self.0.borrow_mut().contains(ty, &|_, part| part == Ty::STRING)
    }

    pub fn holds_interface(&self, ty: Ty) -> bool {
        self.0.borrow_mut().contains(ty, &|checker, part| checker.is_interface(part))
    }

    // Types.
    queries! {
        fn types.intern(kind: TyKind<'a>) -> Ty;
        fn types.tuple(parts: &[Ty]) -> Ty;
        fn types.as_int(value: Ty) -> Option<i64>;
        fn types.as_order(value: Ty) -> Option<MatrixOrder>;
        fn types.as_named(ty: Ty) -> Option<DeclRef<'a>>;
        fn types.depth(ty: Ty) -> u32;
        fn types.is_dependent(ty: Ty) -> bool;
        fn types.find_dependent(ty: Ty, wanted: &impl Fn(&TyKind) -> bool) -> Option<Ty>;
        fn types.find_opened(ty: Ty) -> Option<Ty>;
        fn types.find_opened_besides(ty: Ty, is_known: &impl Fn(Ty) -> bool) -> Option<Ty>;
        fn show(ty: Ty) -> String;
        fn substitute(ty: Ty, args: &[Ty]) -> Ty;
        fn rewrite(ty: Ty, replacement: &dyn Fn(Ty, &TyKind) -> Option<Ty>) -> Ty;
        fn argument_expr(argument: Ty, ty: Ty, span: Span) -> Expr<'a>;
        fn at_element(pattern: Ty, position: usize) -> Ty;
        fn erased(ty: Ty) -> Ty;
        fn tag_type(ty: Ty) -> Ty;
        fn without_conditional(ty: Ty) -> Ty;
        fn stored_types(ty: Ty) -> Vec<Ty>;
        fn named_of_kind(ty: Ty, kind: Kind) -> Option<DeclRef<'a>>;
        fn intrinsic_of(ty: Ty) -> Option<(&'a str, &'a [Ty])>;
        fn is_interface(ty: Ty) -> bool;
        fn is_optional_pointer(ty: Ty) -> bool;
        fn holds_resource(ty: Ty) -> bool;
        fn packing(layout: Ty) -> Option<Packing>;
        fn measuring_rules(layout: Ty) -> Rules;
    }

    // Declarations.
    queries! {
        fn syntax.is_library(span: Span) -> bool;
        fn syntax.sources.order(span: Span) -> impl Ord + use<>;
        fn library_type(name: &str) -> DeclId;
        fn type_of(id: DeclId) -> Ty;
        fn type_of_ref(declared: DeclRef<'a>) -> Ty;
        fn self_type(owner: DeclId) -> Ty;
        fn owner(member: DeclId) -> Option<DeclId>;
        fn signature(id: DeclId) -> Signature<'a>;
        fn storage(id: DeclId) -> Storage;
        fn fields(id: DeclId) -> &'a Fields<'a>;
        fn versions(id: DeclId) -> DeclList;
        fn accessor(storage: DeclId, name: &str) -> Option<DeclId>;
        fn place_accessor(storage: DeclId, wants_address: bool) -> Option<DeclId>;
        fn attribute(id: DeclId, kind: AttributeKind) -> Option<&'a Attribute<'a>>;
        fn attributes(id: DeclId) -> &'a [Attribute<'a>];
        fn attributes_at(decl: &'a ast::Decl<'a>, scope: DeclId, site: Sites) -> &'a [Attribute<'a>];
        fn type_modifiers(decl: &ast::Decl<'a>, scope: DeclId) -> Vec<&'a str>;
    }

    // Code.
    queries! {
        fn has_body(id: DeclId) -> bool;
        fn body(id: DeclId) -> Option<Body<'a>>;
        fn initializer(id: DeclId) -> Option<Initializer<'a>>;
        fn known_number(declared: DeclRef<'a>) -> Option<Number>;
        fn default_argument(function: DeclId, index: u32) -> Initializer<'a>;
        fn has_defaults(ty: Ty) -> bool;
        fn default_constructor(ty: Ty, span: Span) -> Option<Expr<'a>>;
        fn default_parts(named: DeclRef<'a>, span: Span) -> Vec<Expr<'a>>;
        fn can_stay_generic(function: DeclRef<'a>) -> bool;
    }

    // Derivatives.
    queries! {
        fn derived(derived: Derived) -> DeclId;
        fn origin_of(id: DeclId) -> Option<Derived>;
        fn derived_body(derived: Derived) -> Option<Result<Body<'a>, Diagnostic>>;
        fn derivative_source(id: DeclId, direction: Direction) -> Source;
        fn takes_function(function: DeclId, param: Param<'a>) -> bool;
        fn may_have_custom(id: DeclId) -> bool;
        fn has_custom(id: DeclId, role: Role) -> bool;
        fn pairings(id: DeclId) -> Pairings<'a>;
        fn differential_of(ty: Ty) -> Option<(Carries, Ty)>;
        fn derivative_members(ty: Ty, differential: Ty, carries: Carries) -> Vec<Option<u32>>;
        fn writes_own_sums(ty: Ty) -> bool;
        fn holds_own_sums(ty: Ty) -> bool;
        fn library_requirement(interface: &str, name: &str, this: Ty) -> DeclRef<'a>;
    }

    // Interfaces.
    queries! {
        fn conforms(ty: Ty, interface: Ty) -> bool;
        fn associated(member: DeclRef<'a>) -> Ty;
        fn is_requirement(member: DeclId) -> bool;
        fn implementer(requirement: DeclRef<'a>) -> Option<Ty>;
        fn witness(requirement: DeclRef<'a>, span: Span) -> Witness<'a>;
    }
}
