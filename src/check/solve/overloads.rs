//! Which of two overloads that both take the arguments is the better.

use std::cmp::Reverse;

use super::cost;
use super::numeric::Class;
use crate::check::Checker;
use crate::model::tree::Expr;
use crate::model::{Decl, DeclId, DeclRef, Kind, Mode, Ty, TyKind};
use crate::source::Diagnostic;
use crate::syntax::ast::ConstraintKind;
use crate::syntax::attributes::AttributeKind;

/// How specific a constraint to built-in types is. It outweighs any other, since in slangc those interfaces inherit
/// from all the general ones.
const BUILT_IN_PROMISES: usize = 1 << 8;

pub struct Match<'a> {
    pub callee: DeclRef<'a>,
    pub cost: u32,
    /// As written, each with the cost of its conversion and the converted value.
    pub args: Vec<(Expr<'a>, u32, Expr<'a>)>,
    pub distance: u32,
}

impl<'a> Checker<'a> {
    /// The extra cost of a generic function for each type parameter without a constraint, so that a more specific
    /// overload wins.
    pub fn vagueness(&mut self, id: DeclId) -> u32 {
        let decl = self.decls[id];
        if decl.own_params().is_empty() {
            return 0;
        }
        let constraints = self.constraints(id);
        let is_open = |&&param: &&Ty| {
            !self.is_value(param)
                && constraints
                    .iter()
                    .all(|constraint| self.source_pack(constraint.subject).unwrap_or(constraint.subject) != param)
        };
        decl.own_params().iter().filter(is_open).count() as u32 * cost::ANY_TYPE
    }

    /// Orders matches of equal cost: the least is best.
    pub fn preference(&mut self, found: &Match<'a>) -> impl Ord + use<> {
        let (id, decl) = (found.callee.decl, self.decls[found.callee.decl]);
        let rank = self.attribute(id, AttributeKind::OverloadRank).and_then(|rank| rank.integer(0)).unwrap_or(0);
        let params = self.signature(id).params;
        let structure: u32 = params.iter().map(|param| if self.is_abstract(param.ty) { 0 } else { 1 }).sum();
        let mut promises = 0;
        for scope in [Some(id), decl.parent].into_iter().flatten() {
            for constraint in self.constraints(scope) {
                let is_built_in =
                    !decl.is_library() && self.head_name(constraint.bound).and_then(Class::of_interface).is_some();
                let own = if is_built_in { BUILT_IN_PROMISES } else { 1 };
                promises += own + self.supertypes(constraint.bound).len();
            }
        }
        let extended = self.owner(id).map(|owner| self.self_type(owner)).map(|ty| self.types.depth(ty));
        // The built-in `printf` is as general as a user's that takes a pack.
        let takes_rest = params.last().is_some_and(|last| last.ty == Ty::REST);
        (
            takes_rest || !decl.own_params().is_empty(),
            takes_rest || params.iter().any(|param| param.is_pack),
            found.distance,
            Reverse(rank),
            params.len(),
            // As in slangc, `f<T>(T)` beats `f<T, let N>(vector<T, N>)`.
            if decl.is_library() { 0 } else { decl.own_params().len() },
            Reverse(structure),
            Reverse(promises),
            Reverse(extended),
            decl.params.len(),
        )
    }

    /// Whether `other` need not be tried. The library ranks only its fallbacks, which yield to any exact match of its
    /// own.
    pub fn outranks(&self, best: &Match<'a>, other: DeclId) -> bool {
        let [chosen, other] = [best.callee.decl, other].map(|id| &self.decls[id]);
        let is_fallback = |decl: &Decl| decl.is_library() && decl.ast.has_attribute(AttributeKind::OverloadRank);
        best.cost == 0 && chosen.is_library() && is_fallback(other) && !is_fallback(chosen)
    }

    /// Whether two equally good matches are really one function, and so not ambiguous: a prototype and its definition,
    /// versions for several targets, or one requirement reached twice.
    pub fn are_interchangeable(&mut self, a: &Match<'a>, b: &Match<'a>) -> bool {
        let (a, b) = (a.callee.decl, b.callee.decl);
        a == b
            || self.decls[a].is_library()
            || self.is_requirement(a)
            || self.versions(a).contains(&b)
            || self.versions(b).contains(&a)
    }

    /// Whether `ty` is a parameter, still to be inferred, that must conform to something.
    pub fn is_constrained(&mut self, decl: DeclId, ty: Ty, given: usize) -> bool {
        matches!(self.types[self.source_pack(ty).unwrap_or(ty)], TyKind::Param(_, index) if index as usize >= given)
            && self
                .constraints(decl)
                .iter()
                .any(|constraint| constraint.subject == ty && constraint.kind == ConstraintKind::Conforms)
    }

    pub fn with_candidate(&mut self, error: Diagnostic, id: DeclId, outer: &[Ty], remark: &str) -> Diagnostic {
        let decl = self.decls[id];
        match (decl.is_library(), remark) {
            (true, "") => error.with_note(format!("it is declared as `{}`", self.show_signature(id, outer))),
            (true, _) => error.with_note(format!("`{}`: {remark}", self.show_signature(id, outer))),
            (false, "") => error.with_label(decl.span, "declared here"),
            (false, _) => error.with_label(decl.span, remark),
        }
    }

    /// `float3 lerp<T>(T a, out T b)`, with `known` in place of the first generic parameters.
    pub fn show_signature(&mut self, id: DeclId, known: &[Ty]) -> String {
        let (decl, signature) = (self.decls[id], self.signature(id));
        let args: Vec<_> = known.iter().chain(decl.params.iter().skip(known.len())).copied().collect();
        let mut params = Vec::new();
        for param in signature.params {
            let ty = self.substitute(param.ty, &args);
            let mode = match param.mode {
                Mode::Out => "out ",
                Mode::InOut | Mode::Ref => "inout ",
                Mode::In | Mode::ConstRef => "",
            };
            let types = if param.is_pack { self.types.elements(ty) } else { [ty][..].into() };
            let shown = |&ty: &Ty| format!("{mode}{} {}", self.show(ty), param.ast.name.text).trim_end().to_string();
            params.extend(types.iter().map(shown));
        }
        let own: Vec<_> = decl.own_params().iter().map(|&param| self.show(param)).collect();
        let generics = if own.is_empty() { String::new() } else { format!("<{}>", own.join(", ")) };
        let result = self.substitute(signature.result, &args);
        let name = if decl.kind == Kind::Constructor { String::new() } else { format!(" {}", decl.name) };
        format!("{}{name}{generics}({})", self.show(result), params.join(", "))
    }
}
