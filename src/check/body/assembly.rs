//! The pieces of Slang in a `spirv_asm` block. The parser has checked the instructions.

use super::BodyChecker;
use crate::model::Ty;
use crate::model::tree::{Expr, ExprKind};
use crate::source::Span;
use crate::syntax::assembly::items::Use;
use crate::syntax::ast;

impl<'a> BodyChecker<'_, 'a> {
    pub fn assembly(&mut self, block: &'a ast::Assembly<'a>, span: Span) -> Expr<'a> {
        let pieces: Vec<_> = block.quotes.iter().map(|&(usage, written)| self.piece(usage, written)).collect();
        let ty = block.result_type.map_or(Ty::VOID, |index| pieces[index as usize].ty);
        Expr { kind: ExprKind::Assembly(block, self.alloc(self.alloc_slice(&pieces))), ty, span }
    }

    fn piece(&mut self, usage: Use, written: &'a ast::Expr<'a>) -> Expr<'a> {
        if usage.takes_type() {
            return Expr { kind: ExprKind::Zero, ty: self.type_expr(written), span: written.span };
        }
        let value = self.value(written);
        match usage {
            Use::Address => self.take_address(&value),
            Use::Literal if !self.types.has_error(value.ty) => {
                let plain = self.tag_type(value.ty);
                if !self.is_scalar(plain) {
                    self.error(value.span, format!("expected a constant integer, found `{}`", self.show(value.ty)));
                }
            }
            _ if value.ty == Ty::LIST => self.error(value.span, "a list has no type here"),
            _ => {}
        }
        value
    }

    /// An instruction may only read through the address, so read-only memory has one too.
    fn take_address(&mut self, target: &Expr<'a>) {
        self.mark_unread(target);
        self.give_storage(target);
        let is_in_memory = matches!(
            target.root().kind,
            ExprKind::Global(_) | ExprKind::Access(_) | ExprKind::Contents(_) | ExprKind::Dereference(_)
        );
        let write = |checker: &mut Self| checker.require_writable(target, "take the address of this");
        if is_in_memory || self.holds_resource(target.ty) || self.decls[self.here.scope].is_library() {
            self.quietly(write);
        } else {
            write(self);
        }
    }
}
