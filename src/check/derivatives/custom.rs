//! Custom derivatives and primal substitutes: which function has one, and the body that calls it.

use std::sync::Arc;

use crate::check::body::Overloads;
use crate::check::items::lookup::Found;
use crate::check::{Checker, Term};
use crate::ir::Direction;
use crate::model::tree::{Body, Checked, Expr, Stmt};
use crate::model::{Decl, DeclId, DeclRef, Derived, Kind, Role};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, Name};
use crate::syntax::attributes::AttributeKind;

/// Each role, with the attribute that names a function for it and the one that such a function has.
pub const CUSTOM: [(Role, AttributeKind, AttributeKind); 3] = [
    (Role::Derivative(Direction::Forward), AttributeKind::ForwardDerivative, AttributeKind::ForwardDerivativeOf),
    (Role::Derivative(Direction::Backward), AttributeKind::BackwardDerivative, AttributeKind::BackwardDerivativeOf),
    (Role::Substitute, AttributeKind::PrimalSubstitute, AttributeKind::PrimalSubstituteOf),
];

fn attributes_of(role: Role) -> Option<(AttributeKind, AttributeKind)> {
    CUSTOM.iter().find(|entry| entry.0 == role).map(|entry| (entry.1, entry.2))
}

/// Whether it is `[BackwardDerivativeOf]` or the like.
pub fn is_offer(attribute: &ast::Attribute) -> bool {
    CUSTOM.iter().any(|entry| attribute.kind == Some(entry.2))
}

/// The `f` of `f`, `S.f` or `f<T>`.
pub fn last_name<'a>(written: &ast::Expr<'a>) -> Option<&'a str> {
    match written.kind {
        ast::ExprKind::Name(name) | ast::ExprKind::GlobalName(name) => Some(name),
        ast::ExprKind::Member(_, name) => Some(name.text),
        ast::ExprKind::Specialize(&(inner, _)) | ast::ExprKind::Paren(inner) => last_name(inner),
        ast::ExprKind::Undecided(undecided) => last_name(undecided.guess),
        _ => None,
    }
}

/// The library's `__CoopVec_exp` is an overload of `exp`.
fn called_name<'a>(decl: &Decl<'a>) -> &'a str {
    let own = decl.name.strip_prefix("__").filter(|_| decl.is_library()).and_then(|name| name.split_once('_'));
    own.map_or(decl.name, |(_, name)| name)
}

/// How a function comes by a custom derivative or a substitute.
#[derive(Clone, Copy)]
enum Provider<'a> {
    /// An attribute on this declaration of it names one.
    Named(DeclId, &'a ast::Expr<'a>),
    /// This function says that it is one.
    Offered(DeclId),
}

/// A body that calls a custom function.
pub struct Forwarding<'a> {
    pub body: Body<'a>,
    pub callee: DeclId,
    cost: u32,
}

impl<'a> Checker<'a> {
    /// Lists a function under the names of those that it offers to be a derivative of.
    pub fn note_offers(&mut self, id: DeclId) {
        for attribute in self.decls[id].ast.attributes {
            if is_offer(attribute)
                && let Some(name) = attribute.args.first().and_then(last_name)
            {
                self.known.derivatives.offers.entry(name).or_default().push(id);
            }
        }
    }

    /// False, at little cost, for nearly every function.
    pub fn may_have_custom(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        CUSTOM.iter().any(|entry| decl.ast.has_attribute(entry.1))
            || self.known.derivatives.offers.contains_key(called_name(decl))
    }

    pub fn has_custom(&mut self, id: DeclId, role: Role) -> bool {
        self.provider(id, role).is_some()
    }

    pub(super) fn substitute_for(&mut self, id: DeclId) -> Option<DeclId> {
        Some(self.custom(id, Role::Substitute)?.ok()?.callee)
    }

    fn provider(&mut self, id: DeclId, role: Role) -> Option<Provider<'a>> {
        let (attribute, _) = attributes_of(role).filter(|_| !self.known.derivatives.origins.contains_key(&id))?;
        let versions = if self.decls[id].is_library() { [id][..].into() } else { self.versions(id) };
        let named = |&version: &DeclId| Some((version, self.decls[version].ast.attribute(attribute)?.args.first()?));
        if let Some((version, written)) = versions.iter().find_map(named) {
            return Some(Provider::Named(version, written));
        }
        let offers = self.known.derivatives.offers.get(called_name(&self.decls[id])).cloned()?;
        let is_for_it = |&offer: &DeclId| self.target_of(offer, role).is_some_and(|target| versions.contains(&target));
        offers.into_iter().find(is_for_it).map(Provider::Offered)
    }

    /// `None` if the function has nothing in that role.
    pub(super) fn custom(&mut self, id: DeclId, role: Role) -> Option<Result<Forwarding<'a>, Diagnostic>> {
        Some(match self.provider(id, role)? {
            Provider::Named(version, written) => self
                .functions_named(version, written)
                .and_then(|overloads| self.forwarding(Derived { of: id, role, detaches_this: false }, overloads)),
            Provider::Offered(offer) => self.forwarding_to_offer(id, role, offer),
        })
    }

    /// The body of a made-up function, unless the IR passes are to write it.
    pub fn derived_body(&mut self, derived: Derived) -> Option<Result<Body<'a>, Diagnostic>> {
        let Derived { of, role, detaches_this } = derived;
        let forwarding = match role {
            Role::Primal => {
                let decl = self.decls[of];
                let found = self.alloc_slice(&[Found { decl: of, outer: &decl.params[..decl.outer], distance: 0 }]);
                let name = Name { text: decl.name, span: decl.span };
                self.forwarding(derived, Overloads { name, found, receiver: None, explicit: None })
            }
            _ if detaches_this || (role != Role::Substitute && self.has_custom(of, Role::Substitute)) => return None,
            _ => self.custom(of, role)?,
        };
        Some(forwarding.map(|forwarding| forwarding.body))
    }

    /// What an attribute of `scope` names.
    fn functions_named(&mut self, scope: DeclId, written: &'a ast::Expr<'a>) -> Result<Overloads<'a>, Diagnostic> {
        let (term, problem) = self.in_scope(scope, |checker| checker.blank_body().quietly(|body| body.term(written)));
        match (term, problem) {
            (Term::Functions(overloads), None) => Ok(Overloads { receiver: None, ..*overloads }),
            (_, problem) => Err(problem.unwrap_or_else(|| Diagnostic::error(written.span, "expected a function"))),
        }
    }

    /// The function that `offer` says it has this role for.
    fn target_of(&mut self, offer: DeclId, role: Role) -> Option<DeclId> {
        if let Some(&known) = self.known.derivatives.targets.get(&(offer, role)) {
            return known;
        }
        self.known.derivatives.targets.insert((offer, role), None);
        let target = self.find_target(offer, role)?.ok();
        self.known.derivatives.targets.insert((offer, role), target);
        target
    }

    /// Of several overloads, it is the one whose derivative `offer` fits best.
    pub(super) fn find_target(&mut self, offer: DeclId, role: Role) -> Option<Result<DeclId, Diagnostic>> {
        let written = self.decls[offer].ast.attribute(attributes_of(role)?.1)?.args.first()?;
        Some(self.functions_named(offer, written).and_then(|overloads| {
            let pair = self.signature(offer).params.first().and_then(|first| self.types.as_named(first.ty));
            let first = pair.and_then(|pair| pair.args.first()).map(|&ty| Expr { ty, ..Expr::error(written.span) });
            let overloads = self.alloc(overloads);
            let (overloads, mut fits) =
                (self.blank_body().with_type_overloads(overloads, first.as_slice()), Vec::new());
            for found in overloads.found {
                let fit = self.forwarding_to_offer(found.decl, role, offer);
                fits.push(fit.map(|forwarding| (forwarding.cost, found.distance, found.decl)));
            }
            let best = fits.iter().flatten().min().copied();
            best.map_or_else(|| fits.swap_remove(0), Ok).map(|(_, _, target)| target)
        }))
    }

    fn forwarding_to_offer(&mut self, of: DeclId, role: Role, offer: DeclId) -> Result<Forwarding<'a>, Diagnostic> {
        let (original, decl) = (self.decls[of], self.decls[offer]);
        let mut found = Found { decl: offer, outer: &[], distance: 0 };
        if decl.parent == original.parent {
            found.outer = &original.params[..original.outer];
        } else if let Some(this) = self.owner(of).map(|owner| self.self_type(owner)) {
            let members = self.in_scope(of, |it| it.seeing_all(|checker| checker.find_members(this, decl.name)));
            found = members.into_iter().find(|member| member.decl == offer).unwrap_or(found);
        }
        let span = attributes_of(role).and_then(|(_, it)| decl.ast.attribute(it)).map_or(decl.span, |it| it.name.span);
        let (name, found) = (Name { text: decl.name, span }, self.alloc_slice(&[found]));
        self.forwarding(
            Derived { of, role, detaches_this: false },
            Overloads { name, found, receiver: None, explicit: None },
        )
    }

    fn forwarding(&mut self, derived: Derived, overloads: Overloads<'a>) -> Result<Forwarding<'a>, Diagnostic> {
        let id = self.derived(derived);
        let checked = self.checked(id, |body| {
            body.here.sees_all = true;
            body.quietly(|body| body.forward_derived(id, derived, overloads))
        });
        match checked.root {
            (Some((root, callee, cost)), None) => {
                let body: Checked<'a, Stmt<'a>> =
                    Checked { locals: checked.locals, root, unsupported: checked.unsupported };
                Ok(Forwarding { body: Arc::new(body), callee, cost })
            }
            (_, reason) => Err(self.misfit(self.own_ref(id), derived, overloads.name, reason)),
        }
    }

    fn misfit(&mut self, wanted: DeclRef<'a>, derived: Derived, name: Name<'a>, why: Option<Diagnostic>) -> Diagnostic {
        let role = match derived.role {
            Role::Derivative(Direction::Forward) => "the forward derivative",
            Role::Derivative(Direction::Backward) => "the backward derivative",
            Role::Substitute | Role::Primal => "the substitute",
        };
        let original = self.decls[derived.of];
        let shown =
            if original.kind == Kind::Constructor { "this constructor".into() } else { format!("`{}`", original.name) };
        let mut error = Diagnostic::error(name.span, format!("`{}` cannot be {role} of {shown}", name.text));
        error.notes.push(format!("it must fit `{}`", self.show_signature(wanted.decl, &[])));
        error.notes.extend(why.map(|why| why.message));
        error.labels.extend(
            (!original.is_library() && original.span != Span::NONE).then(|| (original.span, "declared here".into())),
        );
        error
    }
}
