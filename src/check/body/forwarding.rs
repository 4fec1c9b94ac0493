//! The small body through which a type meets a requirement. It uses the member of that name as a user would, so a
//! field can serve as a property, and a static or generic method as a plain one.

use super::BodyChecker;
use super::expr::{Overloads, Term};
use crate::check::items::lookup::FoundList;
use crate::model::tree::{Expr, Stmt, StmtKind};
use crate::model::{DeclRef, Kind, Param, Ty};
use crate::source::Span;
use crate::syntax::ast::Name;

impl<'a> BodyChecker<'_, 'a> {
    pub fn forward(&mut self, requirement: DeclRef<'a>, this: Ty, span: Span) -> Option<Stmt<'a>> {
        let signature = self.signature(requirement.decl);
        let mut params = Vec::new();
        if let Some(param) = signature.this {
            self.add_this(this, param.mode.writes());
        }
        for param in signature.params {
            let ty = self.substitute(param.ty, requirement.args);
            params.push(self.add_param(Param { ty, ..*param }));
        }
        let start = signature.throws.map(|param| {
            let ty = self.substitute(param.ty, requirement.args);
            self.add_error_param(Param { ty, ..param }, span)
        });
        let args = self.passed_on(&params, span);
        let value = self.trying(span, |checker| checker.use_member(requirement, this, &args, span)).0?;
        let result = self.substitute(signature.result, requirement.args);
        let kind = if result == Ty::VOID {
            StmtKind::Expr(self.alloc(value))
        } else {
            let value = self.convert(value, result);
            StmtKind::Return(Some(self.alloc(value)))
        };
        let used = Stmt { kind, span };
        Some(start.map_or(used, |start| self.block(&[start, used], span)))
    }

    pub fn use_member(
        &mut self,
        requirement: DeclRef<'a>,
        this: Ty,
        args: &[Expr<'a>],
        span: Span,
    ) -> Option<Expr<'a>> {
        let (decl, receiver) = (self.decls[requirement.decl], self.this_expr(span));
        let storage = decl.parent.filter(|_| decl.kind == Kind::Accessor).unwrap_or(requirement.decl);
        let name = Name { text: self.decls[storage].name, span };
        let mut found = self.candidates_for(storage, this);
        if decl.kind == Kind::Function && decl.own_params().is_empty() && found.len() > 1 {
            self.keep_same_result(requirement, args, &mut found);
        }
        let is_structural =
            decl.kind != Kind::Function && (self.head_name(this).is_some() || decl.kind == Kind::Constructor);
        if found.is_empty() && (!is_structural || self.has_default_body(storage)) {
            return None;
        }
        let (indices, new_value) = if decl.kind == Kind::Accessor && decl.name == "set" {
            (&args[..args.len() - 1], args.last())
        } else {
            (args, None)
        };
        let used = match (self.decls[storage].kind, receiver) {
            (Kind::Constructor, _) => self.construct(this, args, span),
            (Kind::Subscript, Some(receiver)) => self.index(receiver, indices, span),
            (Kind::Property, Some(receiver)) if found.is_empty() => {
                let member = self.value_member(receiver, name, span);
                self.as_value(member, span)
            }
            _ if found.is_empty() => return None,
            (kind, _) => match self.found_term(&found, receiver, name) {
                Term::Functions(overloads) if kind.is_callable() => {
                    let written = self.written_arguments(decl.own_params(), &requirement.args[decl.outer..]);
                    let explicit = Overloads { explicit: Some(self.alloc_slice(&written)), ..*overloads };
                    let takes_explicit = !decl.own_params().is_empty() && self.best_overload(&explicit, args).is_ok();
                    self.call(if takes_explicit { &explicit } else { overloads }, indices, span)
                }
                Term::Value(_) if kind.is_callable() => return None,
                term => self.as_value(term, span),
            },
        };
        Some(new_value.map_or(used, |&value| self.assignment(None, used, value, span)))
    }

    /// Methods that meet `IConvert<int>` and `IConvert<float>` may differ in nothing but their results.
    pub fn keep_same_result(&mut self, requirement: DeclRef<'a>, args: &[Expr<'a>], found: &mut FoundList<'a>) {
        let wanted = self.signature(requirement.decl).result;
        let wanted = self.substitute(wanted, requirement.args);
        let exact = found.iter().copied().filter(|found| {
            let decl = self.decls[found.decl];
            if decl.kind != Kind::Function || !decl.own_params().is_empty() {
                return false;
            }
            let signature = self.signature(found.decl);
            let params = signature.params.iter().map(|param| param.ty).chain([signature.result]);
            params.map(|ty| self.substitute(ty, found.outer)).eq(args.iter().map(|arg| arg.ty).chain([wanted]))
        });
        let exact: FoundList = exact.collect();
        if !exact.is_empty() {
            *found = exact;
        }
    }
}
