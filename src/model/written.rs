//! Questions about a declaration that its syntax alone answers.

use crate::source::Span;
use crate::syntax::ast::{self, Annotation, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;

impl<'a> ast::Decl<'a> {
    pub(crate) fn modifier(&self, kind: ModifierKind) -> Option<&'a ast::Modifier<'a>> {
        self.modifiers.iter().find(|modifier| modifier.kind == kind)
    }

    pub(crate) fn has_modifier(&self, kind: ModifierKind) -> bool {
        self.modifier(kind).is_some()
    }

    pub(crate) fn attribute(&self, kind: AttributeKind) -> Option<&'a ast::Attribute<'a>> {
        self.attributes.iter().find(|attribute| attribute.kind == Some(kind))
    }

    pub(crate) fn has_attribute(&self, kind: AttributeKind) -> bool {
        self.attribute(kind).is_some()
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.has_modifier(ModifierKind::Const)
            || self.has_modifier(ModifierKind::Constexpr)
            || matches!(self.kind, DeclKind::Variable { is_let: true, .. })
    }

    pub(crate) fn initializer(&self) -> Option<&'a ast::Expr<'a>> {
        if let DeclKind::Variable { init, .. } = self.kind { init } else { None }
    }

    pub(crate) fn function(&self) -> Option<&'a ast::Function<'a>> {
        if let DeclKind::Function(function) | DeclKind::Constructor(function) = self.kind {
            Some(function)
        } else {
            None
        }
    }

    pub(crate) fn params(&self) -> &'a [ast::Decl<'a>] {
        if let DeclKind::Subscript { params, .. } = self.kind {
            params
        } else {
            self.function().map_or(&[], |f| f.params)
        }
    }

    /// The type of a variable, field or parameter, or a function's result, as it is written.
    pub(crate) fn written_type(&self) -> Option<&'a ast::Expr<'a>> {
        if let DeclKind::Variable { ty, .. } = self.kind { ty } else { self.function()?.result }
    }

    /// What follows the `:` of a type, extension or associated type.
    pub(crate) fn bases(&self) -> &'a [ast::Expr<'a>] {
        match self.kind {
            DeclKind::Struct { bases, .. }
            | DeclKind::Interface { bases, .. }
            | DeclKind::Extension { bases, .. }
            | DeclKind::Enum { bases, .. }
            | DeclKind::AssociatedType { bounds: bases } => bases,
            _ => &[],
        }
    }

    /// Whether it is a struct without a body, as in `struct S;`.
    pub(crate) fn is_undefined_struct(&self) -> bool {
        matches!(self.kind, DeclKind::Struct { members: None, alias: None, .. })
    }

    pub(crate) fn bit_width(&self) -> Option<&'a ast::Expr<'a>> {
        self.annotations
            .iter()
            .find_map(|found| if let Annotation::BitWidth(width) = *found { Some(width) } else { None })
    }

    /// The parts of GLSL's `layout(name = value, name)`.
    pub(crate) fn layout_qualifiers(
        &self,
    ) -> impl Iterator<Item = (ast::Name<'a>, Option<&'a ast::Expr<'a>>)> + use<'a> {
        let layouts = self.modifiers.iter().filter(|modifier| modifier.kind == ModifierKind::Layout);
        layouts.flat_map(|layout| layout.args).map(|part| {
            let (name, value) = match part.kind {
                ast::ExprKind::Assign { target, value, .. } => (target, Some(value)),
                _ => (part, None),
            };
            (ast::Name { text: name.as_word().unwrap_or("..."), span: name.span }, value)
        })
    }

    pub(crate) fn layout_argument(&self, wanted: &str) -> Option<&'a ast::Expr<'a>> {
        self.layout_qualifiers().find(|(name, _)| name.text == wanted)?.1
    }

    /// The attribute that makes a variable a specialisation constant.
    pub(crate) fn specialization_attribute(&self) -> Option<&'a ast::Attribute<'a>> {
        self.attribute(AttributeKind::ConstantId).or(self.attribute(AttributeKind::SpecializationConstant))
    }

    /// The operation in `__intrinsic_op("...")`.
    pub(crate) fn intrinsic_op(&self) -> Option<&'a str> {
        self.modifier(ModifierKind::IntrinsicOp)?.args.first()?.as_word()
    }

    pub(crate) fn is_rest(&self) -> bool {
        self.written_type().and_then(|ty| ty.as_word()) == Some("__Rest")
    }

    /// Whether this parameter is the `void` of C's `f(void)`, which means that there is none.
    pub(crate) fn is_void(&self) -> bool {
        self.name.text.is_empty() && self.written_type().and_then(|ty| ty.as_word()) == Some("void")
    }

    pub(crate) fn synthetic(name: &'a str, span: Span, kind: DeclKind<'a>) -> Self {
        let name = ast::Name { text: name, span };
        ast::Decl { name, attributes: &[], modifiers: &[], annotations: &[], generics: None, kind }
    }
}

impl<'a> ast::Expr<'a> {
    /// The text of a string literal or a bare name, as attributes and modifiers take them.
    pub(crate) fn as_word(&self) -> Option<&'a str> {
        if let ast::ExprKind::String(text) | ast::ExprKind::Name(text) = self.kind { Some(text) } else { None }
    }
}
