//! The rules for differentiable functions and types, which hold whether or not anything differentiates them.

use super::custom::CUSTOM;
use super::is_no_diff;
use crate::check::{Checker, Term};
use crate::ir::Direction;
use crate::model::tree::{Body, Expr, ExprKind, StmtKind};
use crate::model::{Carries, DeclId, DeclRef, Kind, Role, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;

impl<'a> Checker<'a> {
    /// For any declaration of the user's, which is the current scope.
    pub fn check_derivative_attributes(&mut self, id: DeclId) {
        let decl = self.decls[id];
        for attribute in decl.ast.attributes {
            let (Some(kind), span) = (attribute.kind, attribute.name.span) else { continue };
            let is_code = matches!(decl.kind, Kind::Function | Kind::Constructor | Kind::Accessor);
            match kind {
                AttributeKind::DerivativeMember => self.check_derivative_member(id, attribute),
                _ if !is_code => {}
                AttributeKind::Differentiable => self.check_differentiable(id, Direction::Backward),
                AttributeKind::ForwardDifferentiable => self.check_differentiable(id, Direction::Forward),
                AttributeKind::MaybeDifferentiable if !self.is_requirement(id) => {
                    self.error(span, "only a requirement of an interface can be `[MaybeDifferentiable]`")
                }
                AttributeKind::TreatAsDifferentiable if self.is_requirement(id) && !self.has_body(id) => {
                    self.error(span, "a requirement has no derivative of its own; mark what meets it instead")
                }
                _ => {
                    let found = CUSTOM.iter().find(|entry| entry.1 == kind || entry.2 == kind);
                    let problem =
                        found.and_then(|&(role, _, offer)| self.check_custom(id, role, offer == kind, span).err());
                    problem.into_iter().for_each(|problem| self.report(problem));
                }
            }
        }
    }

    fn check_custom(&mut self, id: DeclId, role: Role, is_offer: bool, span: Span) -> Result<(), Diagnostic> {
        let target = if is_offer { self.find_target(id, role) } else { Some(Ok(id)) };
        let Some(target) = target.transpose()? else { return Ok(()) };
        let Some(forwarding) = self.custom(target, role).transpose()? else { return Ok(()) };
        let (original, custom) = (self.decls[target], forwarding.callee);
        let problem = if self.is_requirement(target) && !self.has_body(target) {
            format!("`{}` is a requirement, so only what meets it can have a derivative", original.name)
        } else if self.is_requirement(custom) && !self.is_requirement(target) {
            format!("`{}` is a requirement, so it cannot be a derivative", self.decls[custom].name)
        } else if original.ast.intrinsic_op().is_some() {
            format!("`{}` is built in, and so is its derivative; wrap it in a function of your own", original.name)
        } else if is_offer && !self.versions(id).contains(&custom) {
            let error = Diagnostic::error(span, format!("`{}` already has such a function", original.name));
            return Err(error.with_label(self.decls[custom].span, "it is this one"));
        } else if role == Role::Substitute
            && let Some(direction) = self.promised_direction(target)
            && !self.is_differentiable(custom, direction)
        {
            format!("`{}` is differentiable, so its substitute must be too", original.name)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(span, problem))
    }

    /// The most that a function's attributes promise; backward includes forward.
    fn promised_direction(&self, id: DeclId) -> Option<Direction> {
        let has = |kind| self.decls[id].ast.has_attribute(kind);
        let forward = has(AttributeKind::ForwardDifferentiable).then_some(Direction::Forward);
        has(AttributeKind::Differentiable).then_some(Direction::Backward).or(forward)
    }

    fn check_differentiable(&mut self, id: DeclId, direction: Direction) {
        let (signature, pairings) = (self.signature(id), self.pairings(id));
        if signature.throws.is_some() {
            return self.error(self.decls[id].span, "a function that throws cannot be differentiable");
        }
        let mut params = signature.all().zip(pairings.params);
        let output = params.find(|(param, carries)| param.mode.writes() && **carries == Carries::Pointer);
        let has_values = pairings.params.iter().chain([&pairings.result]).any(|&it| it == Carries::Value);
        if let Some((param, _)) =
            output.filter(|_| has_values && !self.has_custom(id, Role::Derivative(Direction::Forward)))
        {
            self.error(
                param.ast.name.span,
                "an `IDifferentiablePtrType` can only be an input of a differentiable function",
            );
        }
        if self.promised_direction(id) == Some(direction) && !self.is_marked(id, AttributeKind::TreatAsDifferentiable) {
            self.check_flow(id, direction);
        }
    }

    fn check_derivative_member(&mut self, id: DeclId, attribute: &'a ast::Attribute<'a>) {
        let Some((owner, written)) = self.owner(id).zip(attribute.args.first()) else { return };
        let (this, ast::ExprKind::Member(container, name)) = (self.self_type(owner), written.kind) else {
            return self.error(written.span, "expected a field of the `Differential`, as in `Differential.x`");
        };
        let carries = self.carries(this);
        let (Term::Type(container), true) = (self.blank_body().term(container), carries != Carries::Nothing) else {
            return self.error(attribute.name.span, "expected a field of the `Differential` of a differentiable type");
        };
        let (differential, own) = (self.differential(this, carries), self.type_of(id));
        let field = self
            .implemented_members(differential, name.text)
            .into_iter()
            .find(|it| self.decls[it.decl].kind == Kind::Field);
        let Some(field) = field.filter(|_| container == differential) else {
            let message = format!("this is no field of `{}`, the `Differential` here", self.show(differential));
            return self.error(attribute.name.span.to(written.span), message);
        };
        let (given, own_carries) =
            (self.type_of_ref(DeclRef { decl: field.decl, args: field.outer }), self.carries(own));
        if own_carries != Carries::Nothing && given != self.differential(own, own_carries) {
            self.error(
                written.span,
                format!("a `{}` cannot hold the derivative of a `{}`", self.show(given), self.show(own)),
            );
        }
    }

    /// For a type that says it is an `IDifferentiable`, at `span`.
    pub fn check_differential(&mut self, this: Ty, span: Span) {
        let differential = self.differential(this, Carries::Value);
        let Some(named) = self.named_of_kind(this, Kind::Struct) else { return };
        let is_made_up = self.types.as_named(differential).is_some_and(|it| self.is_made_up_differential(it.decl));
        if is_made_up || self.types.has_error(differential) || self.carries(differential) != Carries::Value {
            return;
        }
        let second = self.differential(differential, Carries::Value);
        if self.canonical(second) != self.canonical(differential) {
            let (shown, second) = (self.show(differential), self.show(second));
            return self
                .error(span, format!("`{shown}` cannot be a `Differential`: its own is `{second}`, and not itself"));
        }
        let members = self.derivative_members(this, differential, Carries::Value);
        for (slot, member) in self.fields(named.decl).slots.iter().zip(members) {
            let (Some(field), None, ty) = (slot.field, member, self.substitute(slot.ty, named.args)) else { continue };
            let decl = self.decls[field];
            if !is_no_diff(decl.ast)
                && self.carries(ty) == Carries::Value
                && self.derivative_member_attribute(this, field).is_none()
            {
                let message =
                    format!("`{}` has no field for the derivative of `{}`", self.show(differential), decl.name);
                let note = "name one with `[DerivativeMember(Differential.field)]`, or mark this field `no_diff`";
                self.report(Diagnostic::error(decl.span, message).with_note(note));
            }
        }
    }

    /// Why what meets a requirement, through `witness`, is not as differentiable as that asks.
    pub fn missing_derivative(&mut self, requirement: DeclId, witness: &Body<'a>) -> Option<String> {
        let most = self.promised_direction(requirement)?;
        let (StmtKind::Expr(&value) | StmtKind::Return(Some(&value))) = witness.root.kind else { return None };
        let member = self.member_used(value, self.decls[requirement].name)?;
        let wanted = Direction::BOTH.into_iter().filter(|&it| it == Direction::Forward || it == most);
        let missing = wanted.into_iter().find(|&direction| !self.states_derivative(member, direction))?;
        let word = if missing == Direction::Forward { "forward" } else { "backward" };
        Some(format!("it must have a {word} derivative; mark it `[Differentiable]`"))
    }

    fn member_used(&mut self, value: Expr<'a>, accessor: &str) -> Option<DeclId> {
        match value.kind {
            ExprKind::Call(&(callee, _)) => Some(callee.decl),
            ExprKind::Access(&(storage, _)) => self.accessor(storage.decl, accessor),
            ExprKind::Assign(&inner, _) | ExprKind::Convert(&inner) | ExprKind::Erase(&inner) => {
                self.member_used(inner, accessor)
            }
            _ => None,
        }
    }
}
