//! What is in scope, and random parts of it: fields, elements, swizzles, properties and subscripts.

use super::Generator;
use super::world::{note, thread};
use crate::passes::random::tree::{Expr, Function, Name, Op, Role, SUBSCRIPT, Stmt, expr, int};
use crate::passes::random::types::{INT, Scalar, Ty, UINT};

/// A variable, or another expression without effects that can be used again and again.
#[derive(Clone)]
pub struct Root {
    pub expr: Expr,
    pub is_mutable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    /// The place may be read too.
    Write,
}

/// A way into a value.
#[derive(Clone, Copy)]
enum Way {
    Element,
    Field(usize),
    Accessor(Name),
    /// Of so many components.
    Swizzle(usize),
}

/// What a place may be, and how it may be reached.
#[derive(Clone, Copy)]
struct Search {
    wanted: Option<Ty>,
    access: Access,
    is_mutable: bool,
}

impl Generator {
    pub(super) fn declare(&mut self, expr: Expr, is_mutable: bool) {
        self.roots.push(Root { expr, is_mutable });
    }

    pub(super) fn index(&mut self, limit: usize) -> Expr {
        match self.dice.below(16) {
            0..8 => int(self.dice.below(limit)),
            8 => note(self.simple_word()).with("%", limit),
            9 => {
                let scalar = self.dice.pick(&[Scalar::Uint(8), Scalar::Uint(16), Scalar::Int(32), Scalar::Uint(64)]);
                let scalar = self.available(scalar);
                self.simple_word().with("%", limit).cast(scalar.ty())
            }
            _ => self.simple_word().with("%", limit),
        }
    }

    fn simple_word(&mut self) -> Expr {
        let words = Vec::from_iter(self.roots.iter().filter(|root| root.expr.ty == UINT));
        if words.is_empty() { thread() } else { self.dice.pick(&words).expr.clone() }
    }

    /// Gives each way to `visit`, with the type that it leads to, until that returns true.
    fn any_way(&self, ty: Ty, search: Search, mut visit: impl FnMut(Way, Ty) -> bool) -> bool {
        let allows = |member: &Function| match (member.role, search.access) {
            (Role::Get, Access::Read) => search.is_mutable || !member.is_mutating,
            (Role::Ref, _) | (Role::Set, Access::Write) => search.is_mutable,
            _ => false,
        };
        match ty {
            Ty::Vector(_, 1) => false,
            Ty::Vector(scalar, count) => {
                visit(Way::Element, scalar.ty())
                    || (1..=count).any(|taken| visit(Way::Swizzle(taken), Ty::Vector(scalar, taken)))
            }
            Ty::Matrix(scalar, _, columns) => {
                visit(Way::Element, Ty::Vector(scalar, columns)) || visit(Way::Swizzle(2), Ty::Vector(scalar, 2))
            }
            Ty::Array(element, _) => visit(Way::Element, element.plain()),
            _ => {
                let owner = self.unit.definition(if ty == Ty::Parameter { self.world.classes.stepper } else { ty });
                let mut accessors = owner.into_iter().flat_map(|owner| &owner.members).filter(|member| allows(member));
                self.unit.fields(ty).enumerate().any(|(index, (_, field))| visit(Way::Field(index), field.plain()))
                    || accessors.any(|accessor| visit(Way::Accessor(accessor.name), accessor.ty))
            }
        }
    }

    /// Whether a place may end in this type: the one that is wanted, or else any that has values to assign.
    fn is_goal(&self, ty: Ty, search: Search) -> bool {
        let has_values = || ty.scalar().is_some() || ty == Ty::Parameter || self.maker_of(ty).is_some();
        search.wanted.map_or_else(has_values, |wanted| wanted == ty)
    }

    fn leads_to_goal(&self, ty: Ty, search: Search) -> bool {
        self.is_goal(ty, search) || self.any_way(ty, search, |_, next| next != ty && self.leads_to_goal(next, search))
    }

    fn follow(&mut self, whole: Expr, way: Way, ty: Ty) -> Expr {
        match (way, whole.ty) {
            // The parts of a matrix swizzle lie too far apart for an index.
            (Way::Element, _) if is_scattered(&whole) => self.follow(whole, Way::Swizzle(1), ty),
            (Way::Element, _) => {
                let index = self.index(whole.ty.elements().expect("it has elements").1);
                whole.at(index)
            }
            (Way::Field(index), _) => whole.field(&self.unit, index),
            (Way::Accessor(SUBSCRIPT), _) => expr(INT, Op::Accessor(SUBSCRIPT), [whole, self.index(2).cast(UINT)]),
            (Way::Accessor(name), _) => expr(ty, Op::Accessor(name), [whole]),
            (Way::Swizzle(_), Ty::Matrix(_, rows, columns)) => {
                expr(ty, Op::MatrixSwizzle(vec![[0, columns - 1], [rows - 1, 0]]), [whole])
            }
            (Way::Swizzle(taken), _) => {
                let mut left = Vec::from_iter(0..whole.ty.elements().expect("it is a vector").1);
                let picks = (0..taken).map(|_| left.remove(self.dice.below(left.len()))).collect();
                expr(ty, Op::Swizzle(picks), [whole])
            }
        }
    }

    fn find(&mut self, wanted: Option<Ty>, access: Access) -> Option<Expr> {
        let search = |root: &Root| Search { wanted, access, is_mutable: root.is_mutable };
        let fits = |root: &&Root| {
            (root.is_mutable || access == Access::Read) && self.leads_to_goal(root.expr.ty, search(root))
        };
        let roots = Vec::from_iter(self.roots.iter().rev().filter(fits));
        let recent = roots.len().min(self.dice.pick(&[3, 100]));
        let root = (recent > 0).then(|| self.dice.pick(&roots[..recent]))?;
        let (mut place, search) = (root.expr.clone(), search(root));
        while !self.is_goal(place.ty, search) || self.dice.one_in(if wanted.is_some() { 6 } else { 2 }) {
            let mut ways = Vec::new();
            self.any_way(place.ty, search, |way, next| {
                ways.extend(self.leads_to_goal(next, search).then_some((way, next)));
                false
            });
            if ways.is_empty() {
                break;
            }
            let (way, ty) = self.dice.pick(&ways);
            place = self.follow(place, way, ty);
        }
        Some(place)
    }

    pub(super) fn place_of(&mut self, ty: Ty, access: Access) -> Option<Expr> {
        self.find(Some(ty), access)
    }

    pub(super) fn any_place(&mut self, access: Access) -> Option<Expr> {
        self.find(None, access)
    }

    pub(super) fn integer_place(&mut self, access: Access) -> Option<Expr> {
        (0..4).filter_map(|_| self.any_place(access)).find(|place| place.ty.is_integer() && place.ty.is_scalar())
    }

    /// Makes the roots from `first` on show in the result, and takes them out of scope.
    pub(super) fn observe(&mut self, first: usize) {
        for Root { mut expr, .. } in self.roots.split_off(first) {
            while let Ty::Array(_, length) = expr.ty {
                expr = expr.at(thread().with("%", length));
            }
            self.block.push(Stmt::Expr(note(self.digest(expr))));
        }
    }
}

fn is_scattered(place: &Expr) -> bool {
    matches!(place.op, Op::MatrixSwizzle(_)) || matches!(place.op, Op::Swizzle(_)) && is_scattered(&place.args[0])
}
