//! What a module that imports `glsl` reads in another way: the names of types and swizzles, `*` and `==`, and the
//! constructors of matrices. `syntax/glsl/` rewrites its declarations, and `stdlib/glsl/` has its built-ins.

use super::BodyChecker;
use super::expr::Term;
use crate::check::solve::numeric::Form;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{DeclId, Ty, TyKind};
use crate::source::Span;
use crate::syntax::ast::{self, Annotation, BinaryOp, Name};
use crate::syntax::glsl::{MEMBER_OF, split_type_name};

impl<'a> BodyChecker<'_, 'a> {
    pub fn uses_glsl(&self) -> bool {
        self.modules[self.current_module()].uses_glsl
    }

    /// GLSL's columns are Slang's rows, so that `m[i]` means the same in both.
    pub fn glsl_type(&mut self, name: &str) -> Option<Ty> {
        let (scalar, shape) = self.uses_glsl().then(|| split_type_name(name))??;
        let size = &shape[3..];
        let is_square = shape.starts_with("mat") && size.len() == 1;
        let name = if is_square { format!("{scalar}{size}x{size}") } else { format!("{scalar}{size}") };
        let name = self.arena.alloc_str(&name);
        self.builtin_type(name)
    }

    /// What a variable stands for, if it is a member of a block without a name.
    pub fn block_member(&mut self, variable: DeclId, span: Span) -> Option<Term<'a>> {
        let decl = self.decls[variable];
        let [Annotation::Semantic(semantic)] = decl.ast.annotations else { return None };
        let block = semantic.text.strip_prefix(MEMBER_OF)?;
        let block = self.in_scope(decl.parent?, |checker| checker.blank_body().name_term(block, span));
        Some(self.member_term(block, Name { text: decl.name, span }, span))
    }

    /// Slang's name for a member of a vector, a matrix, an array or a buffer.
    pub fn glsl_member(&mut self, of: Ty, name: Name<'a>) -> Name<'a> {
        if !self.uses_glsl() || self.types.as_named(of).is_some_and(|named| !self.decls[named.decl].is_library()) {
            return name;
        }
        let component = |letter| "stpq".find(letter).map(|index| &"xyzw"[index..=index]);
        match name.text.chars().map(component).collect::<Option<String>>() {
            Some(swizzle) if self.shape(of).is_some() => Name { text: self.arena.alloc_str(&swizzle), ..name },
            _ if name.text == "length" && self.contents_type(of).is_none() => Name { text: "getCount", ..name },
            _ => name,
        }
    }

    fn call_library(&mut self, name: &'a str, explicit: &[Ty], args: &[Expr<'a>], span: Span) -> Option<Expr<'a>> {
        let root = self.library_root;
        let Term::Functions(overloads) = self.in_scope(root, |checker| checker.blank_body().name_term(name, span))
        else {
            return None;
        };
        let explicit = (!explicit.is_empty()).then(|| self.alloc_slice(explicit));
        let overloads = super::Overloads { explicit, ..*overloads };
        self.best_overload(&overloads, args).ok().map(|best| self.finish_call(best, &overloads, span))
    }

    /// A product with a matrix is the linear one, and `==` and `!=` give one answer for a whole vector or matrix.
    pub fn glsl_binary(&mut self, op: BinaryOp, left: Expr<'a>, right: Expr<'a>, span: Span) -> Option<Expr<'a>> {
        if !self.uses_glsl() {
            return None;
        }
        let forms = [self.shape(left.ty)?.form, self.shape(right.ty)?.form];
        match (op, forms) {
            (
                BinaryOp::Multiply,
                [Form::Matrix(..), Form::Matrix(..) | Form::Vector(_)] | [Form::Vector(_), Form::Matrix(..)],
            ) => {
                let product = self.call_library("__glslProduct", &[], &[left, right], span);
                Some(product.unwrap_or_else(|| {
                    let [left, right] = [left, right].map(|operand| self.show(operand.ty));
                    self.error(span, format!("the sizes of `{left}` and `{right}` do not suit a product"));
                    Expr::error(span)
                }))
            }
            (BinaryOp::Equal | BinaryOp::NotEqual, _) if forms != [Form::Scalar; 2] => {
                let each = self.builtin_binary(op, left, right, span)?;
                self.call_library(if op == BinaryOp::Equal { "all" } else { "any" }, &[], &[each], span)
            }
            _ => None,
        }
    }

    /// Where a type has GLSL's name, one number makes a diagonal matrix, a smaller matrix is padded from the identity,
    /// and the last argument may have more components than are needed.
    pub fn glsl_construct(&mut self, callee: &ast::Expr, ty: Ty, args: &[Expr<'a>], span: Span) -> Option<Expr<'a>> {
        let name = callee.as_word().filter(|_| self.uses_glsl())?;
        if name.trim_start_matches(['i', 'u']).starts_with("sampler") && args.len() == 2 {
            return self.call_library("__combine", &[ty], args, span);
        }
        split_type_name(name)?;
        let (shape, (last, before)) = (self.shape(ty)?, args.split_last()?);
        let last_shape = self.shape(last.ty)?;
        if let (Form::Matrix(rows, columns, _), Form::Scalar | Form::Matrix(..), []) =
            (shape.form, last_shape.form, before)
        {
            let made = self.call_library("__glslMatrix", &[shape.element, rows, columns], args, span)?;
            return Some(self.convert(made, ty));
        }
        let mut needed = self.component_count(shape.form)?;
        for arg in before {
            let form = self.shape(arg.ty)?.form;
            needed -= self.component_count(form)?;
        }
        let is_longer =
            matches!(self.types[last.ty], TyKind::Vector(..)) && needed < self.component_count(last_shape.form)?;
        if !is_longer || needed < 1 {
            return None;
        }
        let cut = if needed == 1 { last_shape.element } else { self.types.vector(last_shape.element, needed as usize) };
        let cut = Expr { kind: ExprKind::Convert(self.alloc(*last)), ty: cut, span: last.span };
        Some(self.construct(ty, &[before, &[cut]].concat(), span))
    }
}
