//! What surrounds a declaration: attributes, modifiers, annotations, generic parameters and constraints.

use smallvec::SmallVec;

use super::Builder;
use crate::syntax::ast::{
    Annotation, Attribute, Constraint, ConstraintKind, Decl, DeclKind, Expr, ExprKind, GenericParam, GenericParamKind,
    Generics, Modifier, Name,
};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::kind::Kind;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::pairs::{Pair, Pairs, Rule};
use crate::syntax::token::{Marks, Token};

/// Gathered from before a declaration, within it and after it.
#[derive(Clone, Default)]
pub(super) struct Decorations<'a> {
    pub attributes: Vec<Attribute<'a>>,
    modifiers: Vec<Modifier<'a>>,
    pub annotations: Vec<Annotation<'a>>,
    /// `None` without angle brackets.
    params: Option<Vec<GenericParam<'a>>>,
    constraints: Vec<Constraint<'a>>,
}

impl<'a> Decorations<'a> {
    /// Adds what `#pragma pack_matrix` said where `token` stands, unless a modifier says otherwise.
    pub fn add_matrix_order(&mut self, token: &Token) {
        let (kind, text) = match token.marks {
            marks if marks.contains(Marks::PACK_ROW_MAJOR) => (ModifierKind::PackRowMajor, "__pack_row_major"),
            marks if marks.contains(Marks::PACK_COLUMN_MAJOR) => (ModifierKind::PackColumnMajor, "__pack_column_major"),
            _ => return,
        };
        if !self
            .modifiers
            .iter()
            .any(|modifier| matches!(modifier.kind, ModifierKind::RowMajor | ModifierKind::ColumnMajor))
        {
            self.modifiers.push(Modifier { kind, name: Name { text, span: token.span }, args: &[] });
        }
    }

    /// Splits those before `struct S {} s;` into the type's and the variable's. Both have the visibility.
    pub fn split_for_variables(&mut self) -> Decorations<'a> {
        let modifiers = self.modifiers.clone();
        self.modifiers.retain(|modifier| {
            matches!(modifier.kind, ModifierKind::Public | ModifierKind::Internal | ModifierKind::Private)
        });
        Decorations { attributes: std::mem::take(&mut self.attributes), modifiers, ..Decorations::default() }
    }
}

impl<'a> Builder<'_, 'a> {
    pub(super) fn decl(&self, name: Name<'a>, decorations: &Decorations<'a>, kind: DeclKind<'a>) -> Decl<'a> {
        let Decorations { attributes, modifiers, annotations, params, constraints } = decorations;
        let generics = (params.is_some() || !constraints.is_empty()).then(|| {
            let params = self.arena.alloc_slice_copy(params.as_deref().unwrap_or_default());
            &*self.arena.alloc(Generics { params, constraints: self.arena.alloc_slice_copy(constraints) })
        });
        let (attributes, modifiers, annotations) =
            (self.keep(attributes), self.keep(modifiers), self.keep(annotations));
        Decl { name, attributes, modifiers, annotations, generics, kind }
    }

    /// Copies into the arena a list that is usually empty.
    fn keep<T: Copy>(&self, items: &[T]) -> &'a [T] {
        if items.is_empty() { &[] } else { self.arena.alloc_slice_copy(items) }
    }

    /// Takes whatever decorations come next.
    pub(super) fn decorate(&mut self, children: &mut Pairs, into: &mut Decorations<'a>) {
        while let Some(rule) = children.peek().map(Pair::rule) {
            match rule {
                Rule::attribute => into.attributes.push(self.attribute(children.required())),
                Rule::modifier => into.modifiers.push(self.modifier(children.required())),
                Rule::annotation => into.annotations.extend(self.annotation(children.required())),
                Rule::generics => self.generic_parameters(children.required(), into),
                Rule::where_clause => self.constraints(children.required(), into),
                _ => return,
            }
        }
    }

    pub(super) fn attributes(&mut self, children: &mut Pairs) -> &'a [Attribute<'a>] {
        let mut decorations = Decorations::default();
        self.decorate(children, &mut decorations);
        self.arena.alloc_slice_copy(&decorations.attributes)
    }

    fn arguments(&mut self, children: &mut Pairs) -> &'a [Expr<'a>] {
        children.next().map_or(&[], |arguments| self.exprs(arguments.children()))
    }

    fn attribute(&mut self, pair: Pair) -> Attribute<'a> {
        let mut children = pair.children();
        let name = self.joined_words(&mut children, "_");
        Attribute { kind: AttributeKind::from_name(name.text), name, args: self.arguments(&mut children) }
    }

    pub(super) fn joined_words(&self, children: &mut Pairs, separator: &str) -> Name<'a> {
        let first = self.name(children.required());
        let mut span = first.span;
        let mut parts: SmallVec<[&str; 4]> = smallvec::smallvec![first.text];
        while let Some(part) = children.optional(Rule::word).map(|word| self.name(word)) {
            parts.push(part.text);
            span = span.to(part.span);
        }
        if parts.len() == 1 { first } else { Name { text: self.arena.alloc_str(&parts.join(separator)), span } }
    }

    fn modifier(&mut self, pair: Pair) -> Modifier<'a> {
        let token = self.first_token(pair);
        let kind = ModifierKind::from_word(token.text).expect("the lexer and the table know the same words");
        Modifier { kind, name: token.name(), args: self.arguments(&mut pair.children()) }
    }

    fn annotation(&mut self, pair: Pair) -> Option<Annotation<'a>> {
        let mut children = pair.children();
        let first = children.required();
        if first.rule() == Rule::atom {
            return Some(Annotation::BitWidth(self.arena.alloc(self.atom(self.first_token(first)))));
        }
        let name = self.name(first);
        if children.peek().is_none() {
            return Some(Annotation::Semantic(name));
        }
        let args = self.arguments(&mut children);
        let names: Option<Vec<Name>> = args.iter().map(as_name).collect();
        let (annotation, example) = match name.text {
            "register" => (names.and_then(|names| register(&names)), "`register(t0)` or `register(t0, space1)`"),
            "packoffset" => (pack_offset(args), "`packoffset(c0)` or `packoffset(c0.y)`"),
            "read" | "write" => {
                let stages = names.map(|names| &*self.arena.alloc_slice_copy(&names));
                (stages.map(|stages| Annotation::PayloadAccess { access: name, stages }), "the names of stages")
            }
            _ => (None, "a semantic, `register(...)` or `packoffset(...)`"),
        };
        if annotation.is_none() {
            self.error(name.span, format!("expected {example}"));
        }
        annotation
    }

    fn generic_parameters(&mut self, pair: Pair, into: &mut Decorations<'a>) {
        into.params.get_or_insert_default();
        for parameter in pair.children() {
            let (rule, tokens) = (parameter.rule(), self.tokens_of(parameter));
            let mut children = parameter.children();
            let leading_type = children.optional(Rule::ty).map(|ty| self.ty(ty));
            let name = children.required();
            let is_pack = tokens.len() > 1 && self.tokens[name.range().start - 1].kind == Kind::KwEach;
            let name = self.name(name);
            let ty = children.optional(Rule::ty).map(|ty| self.ty(ty));
            let kind = match rule {
                Rule::type_parameter => GenericParamKind::Type,
                _ => GenericParamKind::Value(leading_type.or(ty)),
            };
            if let (Rule::type_parameter, Some(bound)) = (rule, ty) {
                let subject = self.arena.alloc(Expr { kind: ExprKind::Name(name.text), span: name.span });
                into.constraints.push(Constraint { subject, kind: ConstraintKind::Conforms, bound });
            }
            let default = children.next().map(|default| self.expr_ref(default));
            into.params.get_or_insert_default().push(GenericParam { name, kind, is_pack, default });
        }
    }

    /// Of a `where_clause` or a `constraint`.
    pub(super) fn constraints(&mut self, pair: Pair, into: &mut Decorations<'a>) {
        let keyword = pair.range().start;
        let mut children = pair.children();
        let first = children.required();
        let range = first.range();
        let first = self.ty(first);
        let kind = match self.tokens[range.end].kind {
            Kind::Colon if range.start > keyword + 1 => ConstraintKind::MayConform,
            Kind::Colon => ConstraintKind::Conforms,
            Kind::Equal => ConstraintKind::Equals,
            _ => ConstraintKind::Converts,
        };
        while let Some(other) = children.next() {
            let (after, other) = (other.range().end, self.ty(other));
            into.constraints.push(match (kind, children.optional(Rule::generic_argument)) {
                // `countof(T) == N`
                (_, Some(count)) => {
                    let call = ExprKind::Call(self.arena.alloc((first, std::slice::from_ref(other))));
                    let subject = self.arena.alloc(Expr { kind: call, span: first.span.to(other.span) });
                    Constraint { subject, kind: ConstraintKind::Equals, bound: self.expr_ref(count) }
                }
                (ConstraintKind::Converts, _) if matches!(first.kind, ExprKind::Name("nonempty")) => {
                    Constraint { subject: other, kind: ConstraintKind::NonEmpty, bound: other }
                }
                (ConstraintKind::Converts, _) => {
                    let is_implicit = self.tokens.get(after + 1).is_some_and(|token| token.text == "implicit");
                    let kind = if is_implicit { ConstraintKind::ConvertsImplicitly } else { kind };
                    Constraint { subject: other, kind, bound: first }
                }
                _ => Constraint { subject: first, kind, bound: other },
            });
        }
    }
}

fn as_name<'a>(expr: &Expr<'a>) -> Option<Name<'a>> {
    if let ExprKind::Name(text) = expr.kind { Some(Name { text, span: expr.span }) } else { None }
}

fn register<'a>(names: &[Name<'a>]) -> Option<Annotation<'a>> {
    let is_space = |name: &Name| name.text.starts_with("space");
    let (slot, space) = match *names {
        [space] if is_space(&space) => (None, Some(space)),
        [slot, space] | [_, slot, space] if is_space(&space) => (Some(slot), Some(space)),
        [slot] => (Some(slot), None),
        [profile, slot] if profile.text.len() == 2 && profile.text.ends_with('s') || profile.text.contains('_') => {
            (Some(slot), None)
        }
        _ => return None,
    };
    Some(Annotation::Register { slot, space })
}

fn pack_offset<'a>(args: &[Expr<'a>]) -> Option<Annotation<'a>> {
    let (register, component) = match args {
        [Expr { kind: ExprKind::Member(register, component), .. }] => (*register, Some(**component)),
        [register] => (register, None),
        _ => return None,
    };
    Some(Annotation::PackOffset { register: as_name(register)?, component })
}
