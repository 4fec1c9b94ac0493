//! The built-ins that take types, or any number of values of any type, and so cannot be declared in the library.

use super::BodyChecker;
use super::expr::Term;
use crate::ir::Scalar;
use crate::model::tree::Expr;
use crate::model::{IntOp, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast;

impl<'a> BodyChecker<'_, 'a> {
    /// Checks a call that the checker handles itself; `None` if `callee` is an ordinary function or type.
    pub fn special_call(
        &mut self,
        callee: &'a ast::Expr<'a>,
        written: &'a [ast::Expr<'a>],
        span: Span,
    ) -> Option<Expr<'a>> {
        let (name, types) = match callee.kind {
            ast::ExprKind::Name(name) => (name, None),
            ast::ExprKind::Specialize(&(&ast::Expr { kind: ast::ExprKind::Name(name), .. }, types)) => {
                (name, Some(types))
            }
            ast::ExprKind::Call(&(&ast::Expr { kind: ast::ExprKind::Name("__dispatch_kernel"), .. }, sizes)) => {
                return Some(self.launch_expr(sizes, written, span));
            }
            _ => return None,
        };
        let is_special =
            matches!(name, "sizeof" | "alignof" | "countof" | "__getAddress" | "concat" | "makeTuple" | "makeArray");
        if !is_special || self.user_names.contains(name) && self.calls_users_own(callee, written) {
            return None;
        }
        Some(match (name, types, written) {
            ("sizeof", None, _) => self.measure(IntOp::SizeOf, written, span),
            ("alignof", None, _) => self.measure(IntOp::AlignOf, written, span),
            ("countof", None, _) => self.measure(IntOp::CountOf, written, span),
            ("__getAddress", None, [target]) => self.unary_expr(ast::UnaryOp::AddressOf, target, span),
            ("concat", None, _) => self.concatenate(written, span)?,
            ("makeTuple", None, _) => self.tuple_expr(written, span),
            ("makeTuple", Some(types), _) => {
                let types = self.generic_argument_list(types);
                let (tuple, args) = (self.types.tuple(&types), self.values(written));
                self.construct(tuple, &args, span)
            }
            ("makeArray", None, _) => {
                let items = self.values(written);
                let element = items.iter().map(|item| item.ty).reduce(|a, b| self.common_type(a, b).unwrap_or(a))?;
                let array = self.array_type(element, None, span);
                self.list_by_parts(&items, array, span)
            }
            _ => return None,
        })
    }

    /// Whether the user declares something here under the callee's name that can take these arguments.
    fn calls_users_own(&mut self, callee: &'a ast::Expr<'a>, written: &'a [ast::Expr<'a>]) -> bool {
        let (is_taken, _) = self.quietly(|checker| match checker.term(callee) {
            Term::Functions(overloads) => {
                let args = checker.values(written);
                !args.iter().any(|arg| arg.ty == Ty::ERROR) && checker.best_overload(overloads, &args).is_ok()
            }
            term => !term.is_error(),
        });
        is_taken
    }

    fn concatenate(&mut self, tuples: &'a [ast::Expr<'a>], span: Span) -> Option<Expr<'a>> {
        let (mut steps, mut items) = (Vec::new(), Vec::new());
        for tuple in self.values(tuples) {
            let TyKind::Tuple(_) = self.types[tuple.ty] else { return None };
            let (bind, whole) = self.evaluate_once(tuple);
            steps.push(bind);
            items.extend(self.items(whole));
        }
        let joined = self.make_tuple(&items, span);
        Some(steps.into_iter().rev().fold(joined, |rest, step| self.sequence(step, rest)))
    }

    fn measure(&mut self, op: IntOp, written: &'a [ast::Expr<'a>], span: Span) -> Expr<'a> {
        let [subject, layout @ ..] = written else {
            self.error(span, "expected a type or a value to measure");
            return Expr::error(span);
        };
        let ty = match self.term(subject) {
            Term::Value(value) => {
                self.mark_unread(&value);
                value.ty
            }
            term => self.as_type(term, subject.span),
        };
        let layout = layout.first().map_or(Ty::VOID, |layout| self.type_expr(layout));
        let interface = self.library_interface("IBufferDataLayout");
        if layout != Ty::VOID && layout != Ty::ERROR && !self.conforms(layout, interface) || written.len() > 2 {
            self.error(span, "after the type comes at most a layout, such as `Std430DataLayout`");
        }
        match self.int_operation(op, Scalar::I32, &[ty, layout]) {
            Ty::ERROR if !self.types.has_error(ty) => {
                self.error(span, format!("`{}` has no size that a shader can know", self.show(ty)));
                Expr::error(span)
            }
            size => self.argument_expr(size, Ty::INT, span),
        }
    }
}
