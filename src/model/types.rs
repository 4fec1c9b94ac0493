//! Interned types. A generic argument is a type or an integer, so integer expressions that types depend on are
//! interned here too, and one substitution serves both.

use std::ops::Index;

use bumpalo::Bump;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::decls::DeclId;
use super::packs::PackQuery;
use super::tree::LocalId;
use crate::base::{Id, Named, ids};
use crate::ir::{self, Scalar};
use crate::target::MatrixOrder;

ids!(Ty);

/// A declaration with an argument for each generic parameter around and on it, outermost first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeclRef<'a> {
    pub decl: DeclId,
    pub args: &'a [Ty],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TyKind<'a> {
    /// The type of something whose error has been reported. It converts to and from any type, so no further error
    /// follows.
    Error,
    Void,
    String,
    /// These three are the types of `{ ... }`, `none` and `nullptr`, until they are converted.
    List,
    None,
    Null,
    /// The type of a library parameter that takes any further arguments.
    Rest,
    Scalar(Scalar),
    /// HLSL's `min16float` and its kin. Overloads tell one from its 32-bit scalar; in all else it is that scalar, and
    /// indexing [`Types`] gives it as such.
    AtLeast16(Scalar),
    Vector(Ty, Ty),
    /// The element, the rows, the columns and the order. [`Types::matrix`] makes one.
    Matrix(Ty, Ty, Ty, Ty),
    Array(Ty, Option<Ty>),
    /// With the values of the library's `Access` and `AddressSpace`, and one of its layout types.
    Pointer {
        pointee: Ty,
        access: Ty,
        space: Ty,
        layout: Ty,
    },
    Optional(Ty),
    Tuple(&'a [Ty]),
    /// A struct, an enum or an interface.
    Named(DeclRef<'a>),
    /// `I & J`
    Conjunction(&'a [Ty]),
    /// A generic parameter, or an interface's `This`, with its place in argument lists.
    Param(DeclId, u32),
    /// An associated type or constant. The arguments are the interface's, then the type that implements it.
    Associated(DeclRef<'a>),
    /// The type that one interface value holds at run time.
    Opened(Ty, Opener),
    /// A scalar, vector or matrix with the shape of the first type, and the second type for its components.
    Like(Ty, Ty),
    ScalarOf(Ty),
    /// A run in a tuple: the first type once for each element of the pack that is the second. [`Types::run`] makes one.
    Expand(Ty, Ty),
    /// In the pattern of a run, the current element of a pack.
    Each(Ty),
    /// About the pack that is the first operand.
    Query(PackQuery, &'a [Ty]),

    Int(i64),
    /// Computed in the given scalar type, once its operands are known.
    Operation(IntOp, Scalar, &'a [Ty]),
    SpecializationConstant(DeclId),
}

/// Says which interface value an opened type belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opener {
    /// An immutable local of the current body, which may be one that the checker made for the purpose.
    Local(LocalId),
    /// Only in lowering: one of the tags that the current function was given.
    Given(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntOp {
    Unary(ir::Unary),
    Binary(ir::Binary),
    Compare(ir::Compare),
    Convert,
    Select,
    /// These three measure a type. The first two do so under the rules of a layout type.
    SizeOf,
    AlignOf,
    CountOf,
}

#[derive(Clone, Copy)]
struct Facts<'a> {
    kind: TyKind<'a>,
    is_dependent: bool,
    has_error: bool,
    has_matrix: bool,
    depth: u32,
}

#[derive(Clone)]
pub struct Types<'a, A = &'a Bump> {
    arena: A,
    interned: FxHashMap<TyKind<'a>, Ty>,
    facts: Vec<Facts<'a>>,
    /// Of a matrix that names none.
    pub default_order: MatrixOrder,
    /// Whether any matrix has another order, without which no two types differ in order.
    pub has_other_orders: bool,
}

impl<'a, A> Types<'a, A> {
    pub(super) fn with_arena<B>(self, arena: B) -> Types<'a, B> {
        let Types { interned, facts, default_order, has_other_orders, .. } = self;
        Types { arena, interned, facts, default_order, has_other_orders }
    }
}

/// As the last argument of `matrix`, which count from 1; 0 stands for the default.
const ORDERS: [MatrixOrder; 2] = [MatrixOrder::RowMajor, MatrixOrder::ColumnMajor];

const FIXED: [TyKind; 7] =
    [TyKind::Error, TyKind::Void, TyKind::String, TyKind::List, TyKind::None, TyKind::Null, TyKind::Rest];

const AT_LEAST_16: [Scalar; 3] = [Scalar::I32, Scalar::U32, Scalar::F32];

impl Ty {
    pub const ERROR: Ty = Ty(0);
    pub const VOID: Ty = Ty(1);
    pub const STRING: Ty = Ty(2);
    pub const LIST: Ty = Ty(3);
    pub const NONE: Ty = Ty(4);
    pub const NULL: Ty = Ty(5);
    pub const REST: Ty = Ty(6);
    pub const BOOL: Ty = Ty::scalar(Scalar::Bool);
    pub const INT: Ty = Ty::scalar(Scalar::I32);
    pub const UINT: Ty = Ty::scalar(Scalar::U32);
    pub const FLOAT: Ty = Ty::scalar(Scalar::F32);

    pub const fn scalar(scalar: Scalar) -> Ty {
        Ty(FIXED.len() as u32 + scalar as u32)
    }

    pub fn as_scalar(self) -> Option<Scalar> {
        Scalar::ALL.get(self.index().checked_sub(FIXED.len())?).copied().or_else(|| self.as_at_least_16())
    }

    pub fn as_at_least_16(self) -> Option<Scalar> {
        AT_LEAST_16.get(self.index().checked_sub(FIXED.len() + Scalar::ALL.len())?).copied()
    }
}

impl<'a> TyKind<'a> {
    pub fn for_each_part(&self, mut visit: impl FnMut(Ty)) {
        match *self {
            TyKind::Optional(a) | TyKind::ScalarOf(a) | TyKind::Opened(a, _) => visit(a),
            TyKind::Array(a, None) | TyKind::Each(a) => visit(a),
            TyKind::Expand(a, b) => [a, b].into_iter().for_each(visit),
            TyKind::Query(_, parts) => parts.iter().copied().for_each(visit),
            TyKind::Vector(a, b) | TyKind::Array(a, Some(b)) | TyKind::Like(a, b) => [a, b].into_iter().for_each(visit),
            TyKind::Matrix(a, b, c, d) => [a, b, c, d].into_iter().for_each(visit),
            TyKind::Pointer { pointee: a, access: b, space: c, layout: d } => [a, b, c, d].into_iter().for_each(visit),
            TyKind::Tuple(parts) | TyKind::Conjunction(parts) | TyKind::Operation(_, _, parts) => {
                parts.iter().copied().for_each(visit)
            }
            TyKind::Named(named) | TyKind::Associated(named) => named.args.iter().copied().for_each(visit),
            _ => {}
        }
    }
}

impl<'a> Index<Ty> for Types<'a> {
    type Output = TyKind<'a>;

    fn index(&self, ty: Ty) -> &TyKind<'a> {
        &self.facts[ty.index()].kind
    }
}

impl<'a> Types<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let mut types = Types {
            arena,
            interned: FxHashMap::with_capacity_and_hasher(112, FxBuildHasher),
            facts: Vec::with_capacity(112),
            default_order: MatrixOrder::default(),
            has_other_orders: false,
        };
        let scalars = Scalar::ALL.iter().map(|&scalar| TyKind::Scalar(scalar));
        for kind in FIXED.into_iter().chain(scalars).chain(AT_LEAST_16.map(TyKind::AtLeast16)) {
            types.intern(kind);
        }
        types
    }

    pub fn intern(&mut self, kind: TyKind<'a>) -> Ty {
        self.interned.get(&kind).copied().unwrap_or_else(|| self.add(kind))
    }

    #[inline(never)]
    fn add(&mut self, kind: TyKind<'a>) -> Ty {
        let is_dependent =
            matches!(kind, TyKind::Param(..) | TyKind::Opened(..) | TyKind::Associated(_) | TyKind::Each(_));
        let mut facts = Facts {
            kind: if let TyKind::AtLeast16(scalar) = kind { TyKind::Scalar(scalar) } else { kind },
            is_dependent,
            has_error: kind == TyKind::Error,
            has_matrix: matches!(kind, TyKind::Matrix(..)),
            depth: 0,
        };
        kind.for_each_part(|part| {
            let inner = self.facts[part.index()];
            facts.is_dependent |= inner.is_dependent;
            facts.has_error |= inner.has_error;
            facts.has_matrix |= inner.has_matrix;
            facts.depth = facts.depth.max(inner.depth + 1);
        });
        let ty = Ty::from_index(self.facts.len());
        self.facts.push(facts);
        self.interned.insert(kind, ty);
        ty
    }

    /// Whether substitution can change it.
    pub fn is_dependent(&self, ty: Ty) -> bool {
        self.facts[ty.index()].is_dependent
    }

    pub fn has_error(&self, ty: Ty) -> bool {
        self.facts[ty.index()].has_error
    }

    /// Whether it is a matrix, or is written with one.
    pub fn has_matrix(&self, ty: Ty) -> bool {
        self.facts[ty.index()].has_matrix
    }

    pub fn depth(&self, ty: Ty) -> u32 {
        self.facts[ty.index()].depth
    }

    pub fn int(&mut self, value: i64) -> Ty {
        self.intern(TyKind::Int(value))
    }

    pub fn as_int(&self, value: Ty) -> Option<i64> {
        if let TyKind::Int(value) = self[value] { Some(value) } else { None }
    }

    pub fn as_named(&self, ty: Ty) -> Option<DeclRef<'a>> {
        if let TyKind::Named(named) = self[ty] { Some(named) } else { None }
    }

    pub fn vector(&mut self, element: Ty, count: usize) -> Ty {
        let count = self.int(count as i64);
        self.intern(TyKind::Vector(element, count))
    }

    pub fn order(&mut self, order: MatrixOrder) -> Ty {
        self.int(if order == ORDERS[0] { 1 } else { 2 })
    }

    pub fn as_order(&self, order: Ty) -> Option<MatrixOrder> {
        ORDERS.get(usize::try_from(self.as_int(order)?).ok()?.checked_sub(1)?).copied()
    }

    pub fn matrix(&mut self, element: Ty, rows: Ty, columns: Ty, order: Ty) -> Ty {
        let order = if self.as_int(order) == Some(0) { self.order(self.default_order) } else { order };
        self.has_other_orders |= self.as_order(order) != Some(self.default_order);
        self.intern(TyKind::Matrix(element, rows, columns, order))
    }

    pub fn pointee(&self, ty: Ty) -> Option<Ty> {
        if let TyKind::Pointer { pointee, .. } = self[ty] { Some(pointee) } else { None }
    }

    pub fn named(&mut self, decl: DeclId, args: &[Ty]) -> Ty {
        self.intern(TyKind::Named(DeclRef { decl, args: self.arena.alloc_slice_copy(args) }))
    }

    pub fn tuple(&mut self, parts: &[Ty]) -> Ty {
        self.intern(TyKind::Tuple(self.arena.alloc_slice_copy(parts)))
    }

    /// The first type inside `ty` that only an interface value knows.
    pub fn find_opened(&self, ty: Ty) -> Option<Ty> {
        self.find_opened_besides(ty, &|_| false)
    }

    /// As [`Self::find_opened`], but it passes over those that `is_known` picks, and all that is inside them.
    pub fn find_opened_besides(&self, ty: Ty, is_known: &impl Fn(Ty) -> bool) -> Option<Ty> {
        match self[ty] {
            _ if !self.is_dependent(ty) => None,
            TyKind::Opened(..) => (!is_known(ty)).then_some(ty),
            kind => {
                let mut found = None;
                kind.for_each_part(|part| found = found.or_else(|| self.find_opened_besides(part, is_known)));
                found
            }
        }
    }

    /// The first dependent type inside `ty`, itself included, that `wanted` picks.
    pub fn find_dependent(&self, ty: Ty, wanted: &impl Fn(&TyKind) -> bool) -> Option<Ty> {
        if !self.is_dependent(ty) {
            return None;
        }
        let mut found = wanted(&self[ty]).then_some(ty);
        self[ty].for_each_part(|part| found = found.or_else(|| self.find_dependent(part, wanted)));
        found
    }
}
