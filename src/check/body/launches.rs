//! `__dispatch_kernel(kernel, grid, block)(arguments)`, which launches a CUDA kernel from a `[TorchEntryPoint]`.

use super::BodyChecker;
use super::expr::{Exprs, Term};
use crate::model::Ty;
use crate::model::tree::{Expr, ExprKind};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;

impl<'a> BodyChecker<'_, 'a> {
    /// It is checked as a call, and becomes one of the library's `__launchKernel`.
    pub fn launch_expr(&mut self, sizes: &'a [ast::Expr<'a>], written: &'a [ast::Expr<'a>], span: Span) -> Expr<'a> {
        let (Some(Term::Functions(kernel)), [_, _, _]) = (sizes.first().map(|kernel| self.term(kernel)), sizes) else {
            self.error(span, "`__dispatch_kernel` takes a kernel, the size of the grid and the size of a block");
            return Expr::error(span);
        };
        let extent = self.types.vector(Ty::UINT, 3);
        let mut given: Exprs = self.values(&sizes[1..]).into_iter().map(|size| self.convert(size, extent)).collect();
        let args = self.values(written);
        let ExprKind::Call(&(callee, converted)) = self.call(kernel, &args, span).kind else {
            return Expr::error(span);
        };
        let decl = self.decls[callee.decl];
        if !decl.ast.has_attribute(AttributeKind::CudaKernel) {
            let error = Diagnostic::error(sizes[0].span, format!("`{}` is not a kernel", decl.name));
            self.report(error.with_label(decl.span, "mark this `[CudaKernel]`"));
            return Expr::error(span);
        }
        given.extend(converted.iter().copied());
        let args = [Expr { kind: ExprKind::String(decl.name), ty: Ty::STRING, span }, self.make_tuple(&given, span)];
        self.call_built_in("__launchKernel", &args, span)
    }
}
