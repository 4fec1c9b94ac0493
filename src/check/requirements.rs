//! Checks that a type has everything that its interfaces require, where it says that it conforms.

use super::Checker;
use super::decls::{DeclId, Kind};
use super::headers::written_bases;
use super::tree::{ExprKind, StmtKind};
use super::types::{DeclRef, Ty};
use super::witness::Witness;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::DeclKind;

impl<'a> Checker<'a> {
    /// `id` is a struct, an enum or an extension, and the current scope.
    pub(super) fn check_conformances(&mut self, id: DeclId) {
        let (decl, this) = (self.decls[id], self.self_type(id));
        let span = written_bases(decl.ast).first().map_or(decl.span, |base| base.span);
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
            let args = self.alloc_slice(&[named.args, &[this]].concat());
            for member in self.all_members(named.decl) {
                if let Err(reason) = self.check_requirement(DeclRef { decl: member, args }, this, span) {
                    let (ty, interface, required) = (self.show(this), self.show(interface), self.decls[member]);
                    let wanted = if required.kind.is_callable() {
                        self.show_signature(member, args)
                    } else {
                        required.name.into()
                    };
                    let place = self.near_miss(DeclRef { decl: member, args }, id).unwrap_or(span);
                    let mut error = Diagnostic::error(
                        place,
                        format!("`{ty}` does not conform to `{interface}`: it needs `{wanted}`"),
                    );
                    error.labels.extend((!required.is_library()).then(|| (required.span, "required here".into())));
                    error.notes.extend(reason);
                    self.report(error);
                }
            }
        }
    }

    /// Where `implementer` declares a method with the requirement's name and parameter types.
    fn near_miss(&mut self, requirement: DeclRef<'a>, implementer: DeclId) -> Option<Span> {
        let required = Some(self.decls[requirement.decl]).filter(|decl| decl.kind == Kind::Function)?;
        let wanted: Vec<_> = self
            .signature(requirement.decl)
            .params
            .iter()
            .map(|param| self.substitute(param.ty, requirement.args))
            .collect();
        let mut namesakes = self.own_members(implementer, required.name).into_iter();
        let member = namesakes.find(|&member| {
            self.decls[member].kind == Kind::Function
                && self.signature(member).params.iter().map(|param| param.ty).eq(wanted.iter().copied())
        })?;
        Some(self.decls[member].span)
    }

    fn check_requirement(&mut self, requirement: DeclRef<'a>, this: Ty, span: Span) -> Result<(), Option<String>> {
        let decl = self.decls[requirement.decl];
        match decl.kind {
            Kind::AssociatedType => self.check_associated_type(requirement),
            // A generic method's body is fitted for each use; here it must only be there.
            _ if !decl.own_params().is_empty() && decl.kind.is_callable() => {
                let (count, found) = (decl.ast.params().len(), self.candidates_for(requirement.decl, this));
                let is_there = found.iter().any(|found| {
                    self.decls[found.decl].ast.params().len() >= count
                        && !self.decls[found.decl].own_params().is_empty()
                });
                if is_there || self.has_default_body(requirement.decl) { Ok(()) } else { Err(None) }
            }
            Kind::Property | Kind::Subscript => {
                let accessors = self.all_members(requirement.decl).into_iter();
                accessors.into_iter().try_for_each(|decl| self.check_witness(DeclRef { decl, ..requirement }, span))
            }
            Kind::Function | Kind::Constructor | Kind::Variable => self.check_witness(requirement, span),
            _ => Ok(()),
        }
    }

    fn check_associated_type(&mut self, requirement: DeclRef<'a>) -> Result<(), Option<String>> {
        let (ty, name) = (self.associated(requirement), self.decls[requirement.decl].name);
        if ty == Ty::ERROR {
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
        if let StmtKind::Expr(value) | StmtKind::Return(Some(value)) = body.root.kind
            && let ExprKind::Call(callee, _) = value.kind
            && self.decls[requirement.decl].kind == Kind::Function
            && self.has_body(requirement.decl)
        {
            let member = self.decls[callee.decl];
            if member.parent == Some(self.cx.scope)
                && !member.ast.has_modifier("override")
                && !self.decls[requirement.decl].is_library()
            {
                self.error(
                    member.span,
                    format!("`{}` replaces the interface's default body, so mark it `override`", member.name),
                );
            }
        }
        Ok(())
    }
}
