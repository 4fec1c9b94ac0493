//! A function's body as a whole: `this`, the parameters, and then the statements.

use super::BodyChecker;
use super::locals::{Meaning, USUAL_LOCALS};
use super::opening::foreseeing_changes;
use crate::check::Checker;
use crate::model::tree::{Checked, LocalId, Stmt};
use crate::model::{DeclId, Kind, Mode, Param, Ty};
use crate::source::Warning;
use crate::syntax::ast;

impl<'a> Checker<'a> {
    pub fn checked_body(&mut self, id: DeclId, written: &'a ast::Stmt<'a>) -> Checked<'a, Stmt<'a>> {
        foreseeing_changes(|changes| {
            self.checked(id, |body| body.watching_changes(changes, |body| body.check_body(id, written)))
        })
    }
}

impl<'a> BodyChecker<'_, 'a> {
    fn check_body(&mut self, id: DeclId, written: &'a ast::Stmt<'a>) -> Stmt<'a> {
        let (decl, signature) = (self.decls[id], self.signature(id));
        self.result = signature.result;
        self.locals.reserve(USUAL_LOCALS);
        match signature.this {
            Some(this) => self.add_this(this.ty, this.mode.writes() || self.gives_place(id)),
            None if decl.kind == Kind::Constructor => self.add_this(signature.result, true),
            None => {}
        }
        for &param in signature.params {
            let local = self.add_param(param);
            self.bind_name(param.ast.name, Meaning::Local(local));
            self.note_variable(local);
        }
        let start = signature.throws.map(|param| self.add_error_param(param, decl.span));
        let body = self.scoped(std::slice::from_ref(written), written.span);
        for local in std::mem::take(&mut self.uninitialized) {
            let local = self.locals[local];
            if !local.first_use.is_none() && !local.is_set_first {
                self.warn(
                    Warning::Uninitialized,
                    local.first_use,
                    format!("`{}` is read before it has a value", local.name),
                );
            }
        }
        start.map_or(body, |start| self.block(&[start, body], written.span))
    }

    pub fn add_param(&mut self, param: Param<'a>) -> LocalId {
        let is_mutable =
            param.mode.writes() || param.mode != Mode::ConstRef && !param.ast.is_constant() && !param.is_pack;
        let local = self.add_local(param.ast.name.text, param.ty, is_mutable);
        self.locals[local].is_pack = param.is_pack;
        local
    }

    pub fn add_this(&mut self, ty: Ty, is_mutable: bool) {
        self.this = Some(self.add_local("this", ty, is_mutable));
    }
}
