//! Checks that a type has everything that its interfaces require, where it says that it conforms.

use crate::check::{Checker, Witness};
use crate::model::tree::{ExprKind, StmtKind};
use crate::model::{DeclId, DeclRef, Kind, Mode, Storage, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{ConstraintKind, DeclKind};
use crate::syntax::modifiers::ModifierKind;

impl<'a> Checker<'a> {
    /// `id` is a struct, an enum or an extension, and the current scope.
    pub(super) fn check_conformances(&mut self, id: DeclId) {
        let (decl, this) = (self.decls[id], self.self_type(id));
        let span = decl.ast.bases().first().map_or(decl.span, |base| base.span);
        if matches!(decl.ast.kind, DeclKind::Struct { members: None, .. }) {
            return;
        }
        let mut interfaces = Vec::new();
        for &base in self.bases(id) {
            if self.is_interface(base) {
                self.add_with_bases(base, this, &mut interfaces);
            }
        }
        for interface in interfaces {
            let Some(named) = self.types.as_named(interface).filter(|_| !self.types.has_error(this)) else { continue };
            if self.head_name(interface).and_then(|name| self.conforms_by_structure(this, name)) == Some(false) {
                self.error(span, format!("only built-in types conform to `{}`", self.show(interface)));
            }
            self.check_may_conform(id, named.decl);
            if self.head_name(interface) == Some("IDifferentiable") {
                self.check_differential(this, span);
            }
            let args = self.alloc_slice(&[named.args, &[this]].concat());
            for decl in self.all_members(named.decl) {
                if let Err(reason) = self.check_requirement(DeclRef { decl, args }, this, span) {
                    self.report_unmet(DeclRef { decl, args }, interface, reason, span);
                }
            }
        }
    }

    fn report_unmet(&mut self, requirement: DeclRef<'a>, interface: Ty, reason: Option<String>, span: Span) {
        let (required, this) = (self.decls[requirement.decl], self.self_type(self.here.scope));
        let wanted = match required.kind {
            kind if kind.is_callable() => self.show_signature(requirement.decl, requirement.args),
            _ if required.name.is_empty() => "__constraint".into(),
            _ => required.name.into(),
        };
        let message =
            format!("`{}` does not conform to `{}`: it needs `{wanted}`", self.show(this), self.show(interface));
        let mut error = Diagnostic::error(self.near_miss(requirement, self.here.scope).unwrap_or(span), message);
        error.labels.extend((!required.is_library()).then(|| (required.span, "required here".into())));
        error.notes.extend(reason);
        self.report(error);
    }

    /// Where `implementer` declares its one member of the requirement's name, or the one with its parameter types.
    fn near_miss(&mut self, requirement: DeclRef<'a>, implementer: DeclId) -> Option<Span> {
        let required = self.decls[requirement.decl];
        let namesakes = self.own_members(implementer, required.name);
        match (required.kind, &namesakes[..]) {
            (Kind::AssociatedType | Kind::Constructor, _) => return None,
            (_, &[only]) => return Some(self.decls[only].span),
            _ => {}
        }
        let wanted: Vec<_> = self
            .signature(requirement.decl)
            .params
            .iter()
            .map(|param| self.substitute(param.ty, requirement.args))
            .collect();
        let member = namesakes.into_iter().find(|&member| {
            self.decls[member].kind == Kind::Function
                && self.signature(member).params.iter().map(|param| param.ty).eq(wanted.iter().copied())
        })?;
        Some(self.decls[member].span)
    }

    fn check_requirement(&mut self, requirement: DeclRef<'a>, this: Ty, span: Span) -> Result<(), Option<String>> {
        let decl = self.decls[requirement.decl];
        match decl.kind {
            Kind::AssociatedType => self.check_associated_type(requirement),
            Kind::Variable if self.is_met_by_variable(decl.name, this) => Err(Some("it must be `static const`".into())),
            Kind::Variable if self.is_met_by_fraction(requirement, this) => Err(Some("it must be an integer".into())),
            Kind::Function | Kind::Constructor | Kind::Subscript if !decl.own_params().is_empty() => {
                self.check_generic_requirement(requirement, this, span)
            }
            Kind::Property | Kind::Subscript => {
                let accessors = self.all_members(requirement.decl).into_iter();
                accessors.into_iter().try_for_each(|decl| self.check_witness(DeclRef { decl, ..requirement }, span))
            }
            Kind::Function | Kind::Constructor | Kind::Variable => self.check_witness(requirement, span),
            _ => Ok(()),
        }
    }

    fn is_met_by_variable(&mut self, name: &str, this: Ty) -> bool {
        let found = self.implemented_members(this, name);
        found
            .iter()
            .any(|found| self.decls[found.decl].kind == Kind::Variable && self.storage(found.decl) != Storage::Constant)
    }

    fn is_met_by_fraction(&mut self, requirement: DeclRef<'a>, this: Ty) -> bool {
        let is_float = |ty: Ty| ty.as_scalar().map(|scalar| scalar.is_float());
        let found = self.implemented_members(this, self.decls[requirement.decl].name);
        is_float(self.type_of_ref(requirement)) == Some(false)
            && found
                .iter()
                .any(|it| self.decls[it.decl].kind == Kind::Variable && is_float(self.type_of(it.decl)) == Some(true))
    }

    /// Tries a generic method with its own parameters as arguments, taking its constraints as given.
    fn check_generic_requirement(
        &mut self,
        requirement: DeclRef<'a>,
        this: Ty,
        span: Span,
    ) -> Result<(), Option<String>> {
        let (decl, constraints) = (self.decls[requirement.decl], self.constraints(requirement.decl));
        let own = decl.own_params();
        let is_there = self.candidates_for(requirement.decl, this).iter().any(|found| {
            let theirs = self.decls[found.decl].own_params();
            !theirs.is_empty()
                && (theirs.len() != own.len()
                    || own.iter().zip(theirs).all(|(&a, &b)| self.is_value(a) == self.is_value(b)))
        });
        if !is_there {
            return if self.has_default_body(requirement.decl) { Ok(()) } else { Err(None) };
        }
        // What cannot be assumed here is checked for each use instead.
        if decl.kind == Kind::Subscript
            || constraints.iter().any(|constraint| constraint.kind != ConstraintKind::Conforms)
        {
            return Ok(());
        }
        let args = self.alloc_slice(&[requirement.args, own].concat());
        let given: Vec<_> = constraints
            .iter()
            .map(|given| (self.substitute(given.subject, args), self.substitute(given.bound, args)))
            .collect();
        let assumed = self.assume(&given);
        let outcome = self.check_witness(DeclRef { args, ..requirement }, span);
        self.forget_assumptions(assumed);
        outcome
    }

    fn check_associated_type(&mut self, requirement: DeclRef<'a>) -> Result<(), Option<String>> {
        let (ty, name) = (self.associated(requirement), self.decls[requirement.decl].name);
        if ty == Ty::ERROR && !name.is_empty() {
            return Err(Some(format!("declare it, as in `typealias {name} = ...;`")));
        }
        for &bound in self.bases(requirement.decl) {
            let bound = self.substitute(bound, requirement.args);
            if !self.conforms(ty, bound) {
                return Err(Some(format!("`{}` does not conform to `{}`", self.show(ty), self.show(bound))));
            }
        }
        self.broken_constraint(requirement.decl, requirement.args).map_or(Ok(()), |problem| Err(Some(problem)))
    }

    fn check_witness(&mut self, requirement: DeclRef<'a>, span: Span) -> Result<(), Option<String>> {
        let body = match self.witness(requirement, span) {
            Witness::Forward(body) => body,
            Witness::Default => return Ok(()),
            Witness::Missing(problem) => return Err(problem.map(|problem| problem.message)),
        };
        self.missing_derivative(requirement.decl, &body).map_or(Ok(()), |reason| Err(Some(reason)))?;
        let (StmtKind::Expr(value) | StmtKind::Return(Some(value))) = body.root.kind else { return Ok(()) };
        let ExprKind::Call(&(callee, _)) = value.kind else { return Ok(()) };
        let (required, member) = (self.decls[requirement.decl], self.decls[callee.decl]);
        if required.kind != Kind::Function || member.parent != Some(self.here.scope) || required.is_library() {
            return Ok(());
        }
        if self.has_body(requirement.decl) && !member.ast.has_modifier(ModifierKind::Override) {
            self.error(
                member.span,
                format!("`{}` replaces the interface's default body, so mark it `override`", member.name),
            );
        }
        let (wanted, given) = (self.signature(requirement.decl), self.signature(callee.decl));
        // A method may leave alone what it is allowed to change.
        let suits = |wanted: Mode, given: Mode| wanted == given || !given.writes() && wanted != Mode::Out;
        if !wanted.params.iter().zip(given.params).all(|(a, b)| suits(a.mode, b.mode)) {
            return Err(Some("its parameters must be `in`, `out` or `inout` just as the interface's are".into()));
        }
        if wanted.result == Ty::VOID && given.result != Ty::VOID && !self.is_abstract(given.result) {
            return Err(Some("it must return `void`".into()));
        }
        Ok(())
    }
}
