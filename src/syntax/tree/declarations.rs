//! Declarations.

use smallvec::SmallVec;

use super::decorations::Decorations;
use super::{Builder, bare_decl};
use crate::source::Span;
use crate::syntax::ast::{Attribute, Body, Decl, DeclKind, Expr, ExprKind, Function, Members, ModulePath, Name};
use crate::syntax::kind::Kind;
use crate::syntax::pairs::{Pair, Pairs, Rule};
use crate::syntax::token::Token;

fn unnamed<'a>(span: Span) -> Name<'a> {
    Name { text: "", span }
}

impl<'a> Builder<'_, 'a> {
    /// One of the declarations of a file, a namespace or a type. Returns whether it is surely as meant.
    pub fn member(&mut self, pair: Pair, out: &mut Vec<Decl<'a>>) -> bool {
        if pair.rule() == Rule::bad_declaration {
            return self.recover_declarations(pair, out);
        }
        self.nested(self.first_token(pair).span, |builder| builder.declaration(pair, &[], out));
        true
    }

    /// With whether they are all surely as meant.
    fn members(&mut self, pair: Pair) -> (&'a [Decl<'a>], bool) {
        let (mut decls, mut are_sound) = (Vec::new(), true);
        pair.children().for_each(|member| are_sound &= self.member(member, &mut decls));
        (self.arena.alloc_slice_copy(&decls), are_sound)
    }

    pub(super) fn declaration(&mut self, pair: Pair, attributes: &[Attribute<'a>], out: &mut Vec<Decl<'a>>) {
        let mut children = pair.children();
        let mut decorations = Decorations::default();
        decorations.attributes.extend(attributes);
        self.decorate(&mut children, &mut decorations);
        let Some(first) = children.next() else { return };
        match first.rule() {
            Rule::ty => {
                let ty = self.ty(first);
                match children.optional(Rule::function) {
                    Some(function) => out.push(self.function(function, decorations, Some(ty))),
                    None => self.declarators(children, &decorations, ty, out),
                }
            }
            Rule::structure | Rule::enumeration if children.peek().is_some() => {
                let for_variables = decorations.split_for_variables();
                let ty = self.inline_type(first, decorations, out);
                self.declarators(children, &for_variables, ty, out);
            }
            Rule::buffer_block if self.tokens[first.range().end - 1].kind == Kind::Semicolon => {
                self.named_buffer_block(first, decorations, out)
            }
            Rule::typedef => self.typedef(first.children(), decorations, out),
            Rule::func | Rule::constructor => out.push(self.function(first, decorations, None)),
            _ => out.push(self.keyword_declaration(first, decorations)),
        }
    }

    /// Declares a struct or an enum and gives its name as a type.
    fn inline_type(&mut self, pair: Pair, decorations: Decorations<'a>, out: &mut Vec<Decl<'a>>) -> &'a Expr<'a> {
        let decl = self.keyword_declaration(pair, decorations);
        out.push(decl);
        self.arena.alloc(Expr { kind: ExprKind::Name(decl.name.text), span: decl.name.span })
    }

    /// `cbuffer B { ... } b;` is a struct and a `ConstantBuffer` of it.
    fn named_buffer_block(&mut self, pair: Pair, mut decorations: Decorations<'a>, out: &mut Vec<Decl<'a>>) {
        let keyword = self.first_token(pair);
        let mut children = pair.children();
        children.optional(Rule::name);
        let mut for_variable = decorations.split_for_variables();
        self.decorate(&mut children, &mut for_variable);
        let (name, members) = (self.implicit_name(Rule::structure, keyword), self.members(children.required()).0);
        out.push(self.decl(
            name,
            &decorations,
            DeclKind::Struct { bases: &[], members: Some(Members::Parsed(members)), alias: None },
        ));
        let expr = |kind| &*self.arena.alloc(Expr { kind, span: keyword.span });
        let buffer = expr(ExprKind::Name(if keyword.text == "tbuffer" { "TextureBuffer" } else { "ConstantBuffer" }));
        let ty = expr(ExprKind::Specialize(
            self.arena.alloc((buffer, std::slice::from_ref(expr(ExprKind::Name(name.text))))),
        ));
        self.declarators(children, &for_variable, ty, out);
    }

    fn typedef(&mut self, mut children: Pairs, mut decorations: Decorations<'a>, out: &mut Vec<Decl<'a>>) {
        let first = children.required();
        let ty = if first.rule() == Rule::ty {
            self.ty(first)
        } else {
            let for_names = decorations.split_for_variables();
            self.inline_type(first, std::mem::replace(&mut decorations, for_names), out)
        };
        let start = out.len();
        self.declarators(children, &decorations, ty, out);
        for decl in &mut out[start..] {
            match decl.kind {
                DeclKind::Variable { ty: Some(ty), init: None, .. } => decl.kind = DeclKind::Alias(ty),
                _ => self.error(decl.name.span, "a `typedef` cannot have an initial value"),
            }
        }
    }

    fn declarators(
        &mut self,
        all: Pairs,
        decorations: &Decorations<'a>,
        mut ty: &'a Expr<'a>,
        out: &mut Vec<Decl<'a>>,
    ) {
        for declarator in all {
            out.push(self.declarator(declarator, decorations.clone(), ty));
            // As in C, the `*` of `int *a, b;` belongs to `a`.
            while let ExprKind::PointerTo(pointee) = ty.kind {
                ty = pointee;
            }
        }
    }

    fn declarator(&mut self, pair: Pair, mut decorations: Decorations<'a>, mut ty: &'a Expr<'a>) -> Decl<'a> {
        decorations.add_matrix_order(self.first_token(pair));
        let mut children = pair.children();
        self.height = 0;
        while children.optional(Rule::pointer).is_some() {
            ty = self.arena.alloc(Expr { kind: ExprKind::PointerTo(ty), span: ty.span });
            self.grow(ty.span);
        }
        let name = self.name(children.required());
        let dimensions: SmallVec<[Pair; 2]> = std::iter::from_fn(|| children.optional(Rule::dimension)).collect();
        for dimension in dimensions.into_iter().rev() {
            let span = ty.span.to(self.span(dimension));
            ty = self
                .arena
                .alloc(Expr { kind: ExprKind::Index(self.arena.alloc((ty, self.exprs(dimension.children())))), span });
            self.grow(span);
        }
        self.decorate(&mut children, &mut decorations);
        let init = children.next().map(|init| self.expr_ref(init));
        self.decl(name, &decorations, DeclKind::Variable { ty: Some(ty), init, is_let: false })
    }

    /// A `function`, a `func`, a `constructor` or an `accessor`.
    fn function(&mut self, pair: Pair, mut decorations: Decorations<'a>, mut result: Option<&'a Expr<'a>>) -> Decl<'a> {
        let (rule, keyword) = (pair.rule(), self.first_token(pair));
        decorations.add_matrix_order(keyword);
        let mut name = keyword.name();
        let (mut params, mut throws, mut body): (&[Decl], _, _) = (&[], None, Body::Absent);
        let mut children = pair.children();
        loop {
            self.decorate(&mut children, &mut decorations);
            let Some(part) = children.next() else { break };
            match part.rule() {
                Rule::parameters => params = self.parameters(part),
                Rule::throws => throws = Some(self.ty(part.children().required())),
                Rule::ty => result = Some(self.ty(part)),
                Rule::block => body = Body::Parsed(self.statement_ref(part)),
                _ => name = self.name(part),
            }
        }
        if rule == Rule::accessor && !matches!(name.text, "get" | "set" | "ref") {
            self.error(name.span, format!("expected `get`, `set` or `ref`, found `{}`", name.text));
        }
        let function = self.arena.alloc(Function { params, result, throws, body });
        let kind =
            if rule == Rule::constructor { DeclKind::Constructor(function) } else { DeclKind::Function(function) };
        self.decl(name, &decorations, kind)
    }

    pub(super) fn parameters(&mut self, pair: Pair) -> &'a [Decl<'a>] {
        if let [_, Token { text: "void", .. }, _] = self.tokens_of(pair) {
            return &[];
        }
        self.slice(pair.children(), Self::parameter)
    }

    pub(super) fn parameter(&mut self, pair: Pair) -> Decl<'a> {
        let mut children = pair.children();
        let mut decorations = Decorations::default();
        self.decorate(&mut children, &mut decorations);
        let first = children.required();
        if first.rule() == Rule::modern_parameter {
            return self.keyword_declaration(first, decorations);
        }
        let ty = self.ty(first);
        match children.next() {
            Some(declarator) => self.declarator(declarator, decorations, ty),
            None => self.decl(
                unnamed(ty.span),
                &decorations,
                DeclKind::Variable { ty: Some(ty), init: None, is_let: false },
            ),
        }
    }

    /// A declaration that makes exactly one `Decl`.
    fn keyword_declaration(&mut self, pair: Pair, mut decorations: Decorations<'a>) -> Decl<'a> {
        let (rule, keyword) = (pair.rule(), self.first_token(pair));
        let (mut name, mut is_broken) = (unnamed(keyword.span), false);
        let kind = match rule {
            Rule::namespace => return self.namespace(pair.children(), &decorations),
            Rule::module_directive => self.module_directive(keyword, pair.children()),
            Rule::constraint => {
                self.constraints(pair, &mut decorations);
                DeclKind::AssociatedType { bounds: &[] }
            }
            Rule::unsupported if keyword.kind == Kind::KwSyntax => DeclKind::Unsupported("extending the syntax"),
            Rule::unsupported => {
                name = self.tokens_of(pair).get(1).unwrap_or(keyword).name();
                DeclKind::Unsupported("a global generic parameter")
            }
            _ => {
                let parts = self.parts(pair.children(), &mut decorations);
                name = parts.name.unwrap_or_else(|| self.implicit_name(rule, keyword));
                is_broken = parts.has_broken_member;
                parts.into_kind(rule, keyword)
            }
        };
        if matches!(
            kind,
            DeclKind::Variable { .. } | DeclKind::Alias(_) | DeclKind::Property { .. } | DeclKind::Subscript { .. }
        ) {
            decorations.add_matrix_order(keyword);
        }
        let decl = self.decl(name, &decorations, kind);
        if is_broken {
            self.mark_broken(&decl);
        }
        decl
    }

    fn implicit_name(&mut self, rule: Rule, keyword: &Token<'a>) -> Name<'a> {
        let text = match rule {
            Rule::subscript => keyword.text,
            Rule::structure | Rule::enumeration | Rule::buffer_block => {
                self.syntax.anonymous_types += 1;
                self.arena.alloc_str(&format!("__anonymous{}", self.syntax.anonymous_types))
            }
            _ => "",
        };
        Name { text, span: keyword.span }
    }

    fn parts(&mut self, mut children: Pairs, decorations: &mut Decorations<'a>) -> Parts<'a> {
        let mut parts = Parts::default();
        let mut cases = Vec::new();
        loop {
            self.decorate(&mut children, decorations);
            let Some(part) = children.next() else { break };
            match part.rule() {
                Rule::name => parts.name = Some(self.name(part)),
                Rule::ty => parts.ty = Some(self.ty(part)),
                Rule::expr if parts.value.is_none() => parts.value = Some(self.expr_ref(part)),
                Rule::expr => parts.message = Some(self.expr_ref(part)),
                Rule::declarator => {
                    let declared = parts.ty.map(|ty| self.declarator(part, Decorations::default(), ty));
                    if let Some(Decl { name, annotations, kind: DeclKind::Variable { ty, init, .. }, .. }) = declared {
                        (parts.name, parts.ty) = (Some(name), ty);
                        decorations.annotations.extend(annotations);
                        init.into_iter()
                            .for_each(|init| self.error(init.span, "a property cannot have an initial value"));
                    }
                }
                Rule::bases => parts.bases = self.slice(part.children(), Self::chain),
                Rule::parameters => parts.params = self.parameters(part),
                Rule::members => {
                    let (members, are_sound) = self.members(part);
                    (parts.members, parts.has_broken_member) = (Some(members), !are_sound);
                }
                Rule::accessors => {
                    let accessor =
                        |builder: &mut Self, pair: Pair| builder.function(pair, Decorations::default(), None);
                    parts.members = Some(self.slice(part.children(), accessor));
                }
                Rule::enum_class => parts.is_class = true,
                Rule::enum_case => cases.push(self.keyword_declaration(part, Decorations::default())),
                rule => unreachable!("{rule:?} is no part of a declaration"),
            }
        }
        if !cases.is_empty() {
            parts.members = Some(self.arena.alloc_slice_copy(&cases));
        }
        parts
    }

    fn namespace(&mut self, mut children: Pairs, decorations: &Decorations<'a>) -> Decl<'a> {
        let outermost = self.name(children.required());
        let inner: Vec<Name> =
            std::iter::from_fn(|| children.optional(Rule::name)).map(|name| self.name(name)).collect();
        self.depth += inner.len();
        let mut members =
            self.nested(outermost.span, |builder| builder.members(children.required()).0).unwrap_or_default();
        self.depth -= inner.len();
        for &name in inner.iter().rev() {
            members = self.arena.alloc_slice_copy(&[bare_decl(name, DeclKind::Namespace(members))]);
        }
        self.decl(outermost, decorations, DeclKind::Namespace(members))
    }

    fn module_directive(&mut self, keyword: &Token, mut children: Pairs) -> DeclKind<'a> {
        let path = if let Some(quoted) = children.optional(Rule::strings) {
            // A backslash in a path is a separator, not an escape.
            ModulePath {
                text: self.first_token(quoted).text.trim_matches('"'),
                is_quoted: true,
                span: self.span(quoted),
            }
        } else {
            let name =
                if children.peek().is_some() { self.joined_words(&mut children, "/") } else { unnamed(keyword.span) };
            ModulePath { text: name.text, is_quoted: false, span: name.span }
        };
        match keyword.kind {
            Kind::KwImport => DeclKind::Import(path),
            Kind::KwInclude => DeclKind::Include(path),
            Kind::KwImplementing => DeclKind::Implementing(path),
            _ => DeclKind::Module(path),
        }
    }
}

/// Whichever of these a declaration's rule has.
#[derive(Default)]
struct Parts<'a> {
    name: Option<Name<'a>>,
    ty: Option<&'a Expr<'a>>,
    value: Option<&'a Expr<'a>>,
    message: Option<&'a Expr<'a>>,
    bases: &'a [Expr<'a>],
    params: &'a [Decl<'a>],
    /// Also accessors and enum cases.
    members: Option<&'a [Decl<'a>]>,
    has_broken_member: bool,
    is_class: bool,
}

impl<'a> Parts<'a> {
    fn into_kind(self, rule: Rule, keyword: &Token) -> DeclKind<'a> {
        let Parts { ty, value, message, bases, params, is_class, .. } = self;
        let decls = self.members.unwrap_or_default();
        let members = Members::Parsed(decls);
        match (rule, ty, value) {
            (Rule::binding, ..) => DeclKind::Variable { ty, init: value, is_let: keyword.kind == Kind::KwLet },
            (Rule::modern_parameter, ..) => DeclKind::Variable { ty, init: value, is_let: false },
            (Rule::structure, ..) => DeclKind::Struct { bases, members: self.members.map(Members::Parsed), alias: ty },
            (Rule::enumeration, ..) => DeclKind::Enum { bases, cases: decls, is_class },
            (Rule::enum_case, ..) => DeclKind::EnumCase { value },
            (Rule::interface, ..) => DeclKind::Interface { bases, members },
            (Rule::associated_type, ..) => DeclKind::AssociatedType { bounds: bases },
            (Rule::buffer_block, ..) => {
                DeclKind::BufferBlock { fields: decls, is_texture_buffer: keyword.text == "tbuffer" }
            }
            (Rule::extension, Some(target), _) => DeclKind::Extension { target, bases, members },
            (Rule::subscript, Some(ty), _) => DeclKind::Subscript { params, ty, accessors: decls },
            (Rule::property, Some(ty), _) => DeclKind::Property { ty, accessors: decls },
            (Rule::typealias, Some(ty), _) => DeclKind::Alias(ty),
            (Rule::using, Some(ty), _) => DeclKind::Using(ty),
            (Rule::static_assert, _, Some(condition)) => DeclKind::StaticAssert { condition, message },
            _ => unreachable!("{rule:?} has these parts in the grammar"),
        }
    }
}
