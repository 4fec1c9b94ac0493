//! Parts of things: members, swizzles and subscripts.

use super::BodyChecker;
use super::derivatives::operator_direction;
use super::expr::{Overloads, Term};
use crate::check::foreign;
use crate::check::solve::numeric::{Class, Form};
use crate::ir::Swizzle;
use crate::model::tree::{Expr, ExprKind, OPTIONAL_FLAG, OPTIONAL_VALUE};
use crate::model::{DeclRef, Kind, Ty, TyKind};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::ast::{self, Name};

fn swizzle_components(name: &str) -> Option<Swizzle> {
    let component = |letter| b"xyzwrgba".iter().position(|&known| known == letter).map(|index| index as u8 % 4);
    (name.len() <= 4).then(|| name.bytes().map(component).collect())?
}

/// `_m00_m12` counts from 0, and `_11_23` from 1.
fn matrix_cells(name: &str) -> Option<Vec<(u8, u8)>> {
    let is_from_zero = name.starts_with("_m");
    let cells = name.strip_prefix('_')?.split('_').map(|cell| match *cell.as_bytes() {
        [b'm', row @ b'0'..=b'3', column @ b'0'..=b'3'] if is_from_zero => Some((row - b'0', column - b'0')),
        [row @ b'1'..=b'4', column @ b'1'..=b'4'] if !is_from_zero => Some((row - b'1', column - b'1')),
        _ => None,
    });
    cells.collect::<Option<Vec<_>>>().filter(|cells| cells.len() <= 4)
}

impl<'a> BodyChecker<'_, 'a> {
    pub fn member_term(&mut self, base: Term<'a>, name: Name<'a>, span: Span) -> Term<'a> {
        match base {
            _ if base.is_error() || name.text.is_empty() => Term::error(span),
            Term::Value(value) => self.value_member(value, name, span),
            Term::Functions(overloads) if let Some(direction) = operator_direction(name.text) => {
                self.derivatives_of(overloads, direction, span)
            }
            Term::Namespace(namespace) => {
                let found = self.found_in_namespace(namespace, name.text);
                if found.is_empty() {
                    let names = self.all_members(namespace).into_iter().map(|member| self.decls[member].name).collect();
                    return self.report_no_member(&self.describe(base), "member", name, names);
                }
                self.found_term(&found, None, name)
            }
            _ => {
                let ty = self.as_type(base, span);
                self.static_member(ty, name)
            }
        }
    }

    fn static_member(&mut self, ty: Ty, name: Name<'a>) -> Term<'a> {
        if self.types.has_error(ty) {
            return Term::error(name.span);
        }
        if name.text == "__Tag" && self.named_of_kind(ty, Kind::Enum).is_some() {
            return Term::Type(self.tag_type(ty));
        }
        // `Base::method()` inside a method is a call on `this`.
        let receiver = |body: &mut Self| {
            body.this_expr(name.span).filter(|this| this.ty == ty || body.ancestors(this.ty).contains(&ty))
        };
        match self.member_of(ty, name, receiver) {
            Some(term) => term,
            None if name.text == "This" => Term::Type(ty),
            None => {
                let names = self.member_names(ty);
                self.report_no_member(&format!("`{}`", self.show(ty)), "member", name, names)
            }
        }
    }

    pub fn value_member(&mut self, value: Expr<'a>, name: Name<'a>, span: Span) -> Term<'a> {
        if self.types.has_error(value.ty) {
            return Term::error(span);
        }
        // A constant buffer has no members besides those of its contents, unless the user has extended it.
        if let Some(contents) = self.contents(value)
            && self
                .user_extensions(value.ty, name.text)
                .into_iter()
                .all(|it| self.extension_arguments(it, value.ty).is_none())
        {
            return self.value_member(contents, name, span);
        }
        let name = self.glsl_member(value.ty, name);
        if let Some(part) = self.builtin_member(value, name, span) {
            return Term::Value(part);
        }
        let value = self.open(value);
        let is_pointees =
            self.types.pointee(value.ty).is_some_and(|pointee| !self.find_members(pointee, name.text).is_empty());
        if !is_pointees && let Some(term) = self.member_of(value.ty, name, |_| Some(value)) {
            return match term {
                Term::Value(member) => Term::Value(Expr { span, ..member }),
                other => other,
            };
        }
        if let Some(inner) = self.look_through(value).or_else(|| self.as_equal_type(value)) {
            return self.value_member(inner, name, span);
        }
        if name.text == "This" {
            return Term::Type(value.ty);
        }
        if let Some(advice) = self.head_name(value.ty).and_then(|head| foreign::for_member(head, name.text)) {
            self.error(name.span, format!("`{}` has no member `{}`; {advice}", self.show(value.ty), name.text));
            return Term::error(span);
        }
        let (names, shown) = (self.member_names(value.ty), self.erased(value.ty));
        let word = if self.named_of_kind(shown, Kind::Struct).is_some_and(|named| !self.decls[named.decl].is_library())
        {
            "field"
        } else {
            "member"
        };
        self.report_no_member(&format!("`{}`", self.show(shown)), word, name, names)
    }

    fn report_no_member(&mut self, owner: &str, word: &str, name: Name<'a>, names: Vec<&'a str>) -> Term<'a> {
        if self.syntax.damage.may_hide(name.text) {
            return Term::error(name.span);
        }
        if names.contains(&name.text) {
            self.error(
                name.span,
                format!(
                    "an interface of {owner} requires `{}`, but only a type that meets the requirement has it",
                    name.text
                ),
            );
        } else {
            let meant = closest(name.text, names).map(|meant| format!("; did you mean `{meant}`?"));
            self.error(name.span, format!("{owner} has no {word} `{}`{}", name.text, meant.unwrap_or_default()));
        }
        Term::error(name.span)
    }

    pub fn contents(&mut self, value: Expr<'a>) -> Option<Expr<'a>> {
        Some(Expr { ty: self.contents_type(value.ty)?, kind: ExprKind::Contents(self.alloc(value)), span: value.span })
    }

    /// What a pointer, a handle, a constant buffer or a parameter block stands for.
    pub fn look_through(&mut self, value: Expr<'a>) -> Option<Expr<'a>> {
        let Some(ty) = self.types.pointee(value.ty) else {
            return self.contents(value).or_else(|| self.described(value));
        };
        Some(Expr { kind: ExprKind::Dereference(self.alloc(value)), ty, span: value.span })
    }

    /// `value` as the type that a `where T == U` says it is, if one does.
    pub fn as_equal_type(&mut self, value: Expr<'a>) -> Option<Expr<'a>> {
        let ty = self.canonical(value.ty);
        (!self.is_abstract(ty) && self.is_abstract(value.ty)).then_some(Expr { ty, ..value })
    }

    pub fn builtin_member(&mut self, value: Expr<'a>, name: Name<'a>, span: Span) -> Option<Expr<'a>> {
        let arena = self.arena;
        let whole = || &*arena.alloc(value);
        let (kind, ty) = match (self.types[value.ty], name.text) {
            (TyKind::Optional(ty), "value") => (ExprKind::Part(whole(), OPTIONAL_VALUE), ty),
            (TyKind::Optional(_), "hasValue") => (ExprKind::Part(whole(), OPTIONAL_FLAG), Ty::BOOL),
            (TyKind::Tuple(parts), _) => {
                let indices = name
                    .text
                    .strip_prefix('_')?
                    .split('_')
                    .map(|index| index.parse().ok())
                    .collect::<Option<Vec<u32>>>()?;
                let parts = &parts[..parts.iter().take_while(|&&part| !self.types.is_run(part)).count()];
                let types =
                    indices.iter().map(|&index| parts.get(index as usize).copied()).collect::<Option<Vec<_>>>()?;
                match indices[..] {
                    [index] => (ExprKind::Part(whole(), index), types[0]),
                    _ => (ExprKind::Parts(whole(), self.alloc(self.alloc_slice(&indices))), self.types.tuple(&types)),
                }
            }
            (TyKind::Matrix(element, rows, columns, _), _) => {
                let cells = matrix_cells(name.text)?;
                let fits = |index: u8, count| self.types.as_int(count).is_none_or(|count| i64::from(index) < count);
                cells.iter().all(|&(row, column)| fits(row, rows) && fits(column, columns)).then_some(())?;
                (
                    ExprKind::Cells(whole(), self.alloc(self.alloc_slice(&cells))),
                    self.scalar_or_vector(element, cells.len()),
                )
            }
            _ => {
                let (swizzle, shape) = (swizzle_components(name.text)?, self.shape(value.ty)?);
                let count = self.component_count(shape.form).or(matches!(shape.form, Form::Vector(_)).then_some(4))?;
                swizzle.components().iter().all(|&component| i64::from(component) < count).then_some(())?;
                (ExprKind::Swizzle(whole(), swizzle), self.scalar_or_vector(shape.element, swizzle.components().len()))
            }
        };
        Some(Expr { kind, ty, span })
    }

    fn scalar_or_vector(&mut self, element: Ty, count: usize) -> Ty {
        if count == 1 { element } else { self.types.vector(element, count) }
    }

    /// A field or property of `receiver`, or a field of a `cbuffer`.
    pub fn stored_member(&mut self, member: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Expr<'a> {
        let (decl, ty) = (self.decls[member.decl], self.type_of_ref(member));
        if let Some(block) = decl.parent.filter(|&parent| self.decls[parent].kind == Kind::BufferBlock) {
            let buffer = Expr {
                kind: ExprKind::Global(self.alloc(DeclRef { decl: block, args: &[] })),
                ty: self.type_of(block),
                span,
            };
            return self.contents(buffer).map_or(Expr::error(span), |fields| Expr {
                kind: ExprKind::Field(self.alloc(fields), member.decl),
                ty,
                span,
            });
        }
        if self.is_static(member.decl) {
            let opened = receiver.filter(|receiver| matches!(receiver.kind, ExprKind::Open(..)));
            let property =
                Expr { kind: ExprKind::Access(self.alloc((member, self.alloc_slice(opened.as_slice())))), ty, span };
            return self.after_unused(receiver.filter(|_| opened.is_none()), property);
        }
        let Some(this) = self.this_argument(member, receiver, span) else { return Expr::error(span) };
        let kind = match decl.kind {
            Kind::Field => ExprKind::Field(self.alloc(this), member.decl),
            _ => {
                let this = self.accessor_receiver(member.decl, this);
                ExprKind::Access(self.alloc((member, self.alloc_slice(&[this]))))
            }
        };
        Expr { kind, ty, span }
    }

    /// A static `member` that is reached through a value. That value is still evaluated, if it may have effects.
    pub fn after_unused(&self, receiver: Option<Expr<'a>>, member: Expr<'a>) -> Expr<'a> {
        let acts = |part: &Expr| match part.kind {
            ExprKind::Access(&(storage, _)) => !self.decls[storage.decl].is_library(),
            kind => matches!(kind, ExprKind::Call(_) | ExprKind::Assign(..) | ExprKind::Update(_)),
        };
        receiver.filter(|receiver| receiver.any_part(acts)).map_or(member, |receiver| self.sequence(receiver, member))
    }

    /// `receiver` as the type that declares `member`.
    pub fn this_argument(&mut self, member: DeclRef<'a>, receiver: Option<Expr<'a>>, span: Span) -> Option<Expr<'a>> {
        let owner = self.owner(member.decl)?;
        let owner = self.self_type(owner);
        let Some(receiver) = receiver else {
            let decl = self.decls[member.decl];
            let message = format!("`{}` is not static, so it needs a value of type `{}`", decl.name, self.show(owner));
            self.report(Diagnostic::error(span, message).with_label(decl.span, "declared here"));
            return None;
        };
        let owner = self.substitute(owner, member.args);
        Some(self.convert(receiver, owner))
    }

    pub fn index_term(&mut self, base: &'a ast::Expr<'a>, indices: &'a [ast::Expr<'a>], span: Span) -> Term<'a> {
        let term = self.term(base);
        if let Term::Value(value) = term {
            let indices = self.values(indices);
            return Term::Value(self.index(value, &indices, span));
        }
        let element = self.as_type(term, base.span);
        let length = indices.first().map(|length| self.value(length)).map(|length| self.integer_argument(length));
        if let Some(extra) = indices.get(1) {
            self.error(extra.span, "an array type has one length in each pair of brackets");
        }
        Term::Type(self.array_type(element, length, span))
    }

    pub fn index(&mut self, base: Expr<'a>, indices: &[Expr<'a>], span: Span) -> Expr<'a> {
        if self.types.has_error(base.ty) {
            return Expr::error(span);
        }
        let builtin = match self.types[base.ty] {
            TyKind::Vector(element, count) => Some((element, Some(count))),
            TyKind::Matrix(element, rows, columns, _) => {
                Some((self.types.intern(TyKind::Vector(element, columns)), Some(rows)))
            }
            TyKind::Pointer { pointee, .. } => Some((pointee, None)),
            _ => self.array_parts(base.ty),
        };
        if let (Some((element, length)), &[index]) = (builtin, indices) {
            return self.element(base, index, (element, length), span);
        }
        let base = self.open(base);
        if let Some(subscripts) = self.member_operator(base, Name { text: "__subscript", span }) {
            return self.call(&Overloads { name: Name { text: "operator[]", span }, ..subscripts }, indices, span);
        }
        if let Some(inner) = self.contents(base).or_else(|| self.described(base)) {
            return self.index(inner, indices, span);
        }
        let problem = if builtin.is_some() { "takes one index" } else { "cannot be indexed" };
        self.error(span, format!("a value of type `{}` {problem}", self.show(base.ty)));
        Expr::error(span)
    }

    fn element(&mut self, base: Expr<'a>, index: Expr<'a>, (ty, length): (Ty, Option<Ty>), span: Span) -> Expr<'a> {
        let index = self.integer_index(index);
        if let TyKind::Pointer { .. } = self.types[base.ty] {
            let address = Expr { kind: ExprKind::Offset(self.alloc(base), self.alloc(index)), ty: base.ty, span };
            return Expr { kind: ExprKind::Dereference(self.alloc(address)), ty, span };
        }
        match (index.as_number().map(|index| index.to_int()), length.and_then(|length| self.types.as_int(length))) {
            (Some(at), Some(length))
                if !(0..length.into()).contains(&at) && !self.decls[self.here.scope].is_library() =>
            {
                self.error(span, format!("index {at} is out of range for `{}`", self.show(base.ty)));
            }
            // Indexing at run time needs the array in memory. Giving it a variable saves a copy at each access.
            (None, _) if !matches!(self.types[base.ty], TyKind::Vector(..)) => self.give_storage(&base),
            _ => {}
        }
        Expr { kind: ExprKind::Index(self.alloc(base), self.alloc(index)), ty, span }
    }

    /// An integer scalar of any width stays as it is; anything else becomes an `int`.
    pub fn integer_index(&mut self, index: Expr<'a>) -> Expr<'a> {
        let tag = self.tag_type(index.ty);
        let is_integer = self.is_scalar(tag) && self.is_in_class(tag, Class::Integer);
        self.convert(index, if is_integer { tag } else { Ty::INT })
    }
}
