//! The attributes of declarations, and the modifiers that their types carry.

use crate::check::Checker;
use crate::model::{Attribute, DeclId, Kind};
use crate::source::{Span, Warning};
use crate::syntax::ast;
use crate::syntax::attributes::AttributeKind;
use crate::syntax::modifiers::ModifierKind;
use crate::syntax::sites::Sites;

/// Of the language, in a module that names none.
const LEGACY_VERSION: u32 = 2018;

impl<'a> Checker<'a> {
    pub fn attributes(&mut self, id: DeclId) -> &'a [Attribute<'a>] {
        let decl = self.decls[id];
        self.attributes_at(decl.ast, id, decl.kind.site())
    }

    /// The checked attributes of `decl`. For a parameter or a local, `scope` is its function.
    pub fn attributes_at(&mut self, decl: &'a ast::Decl<'a>, scope: DeclId, site: Sites) -> &'a [Attribute<'a>] {
        if decl.attributes.is_empty() && !decl.has_modifier(ModifierKind::Layout) {
            return &[];
        }
        let key = std::ptr::from_ref(decl).addr();
        if let Some(known) = self.known.attributes.get(&key) {
            return known;
        }
        // Checking an argument may ask for these same attributes, so an empty list stands in meanwhile.
        self.known.attributes.insert(key, &[]);
        let checked = self.in_scope(scope, |checker| {
            let mut body = checker.blank_body();
            let mut checked = body.check_attributes(decl.attributes, site);
            body.add_layout_qualifiers(decl, site, &mut checked);
            body.alloc_slice(&checked)
        });
        self.known.attributes.insert(key, checked);
        checked
    }

    pub fn attribute(&mut self, id: DeclId, kind: AttributeKind) -> Option<&'a Attribute<'a>> {
        self.decls[id].ast.has_attribute(kind).then(|| self.attributes(id).iter().find(|found| found.is(kind)))?
    }

    pub fn report_if_outdated(&mut self, used: DeclId, span: Span) {
        if let Some(reason) = self.attribute(used, AttributeKind::Deprecated).and_then(|found| found.text(0)) {
            self.warn(Warning::Deprecated, span, format!("`{}` is deprecated: {reason}", self.decls[used].name));
        }
        if let Some(removal) = self.attribute(used, AttributeKind::RemovedSince)
            && removal.integer(0).is_some_and(|version| version <= self.language_version().max(LEGACY_VERSION).into())
        {
            let reason = removal.text(1).unwrap_or_default();
            self.error(
                span,
                format!("`{}` is gone from this version of the language: {reason}", self.decls[used].name),
            );
        }
    }

    /// The struct that defines an attribute: `RangeAttribute` for `[Range(...)]`.
    pub fn user_attribute(&self, name: &str) -> Option<DeclId> {
        let is_visible = |id: DeclId| self.is_imported(id) && !self.decls[self.here.scope].is_library();
        self.attribute_definitions.get(name)?.iter().copied().find(|&id| is_visible(id))
    }

    /// Notes a struct that defines an attribute, under both names that it may be used by.
    pub fn note_attribute_definition(&mut self, id: DeclId) {
        let name = self.decls[id].name;
        for name in name.strip_suffix("Attribute").into_iter().chain([name]) {
            self.attribute_definitions.entry(name).or_default().push(id);
        }
    }

    /// The modifiers on a declaration in `scope` and in its written type, through aliases: `row_major`, `unorm`.
    pub fn type_modifiers(&mut self, decl: &ast::Decl<'a>, mut scope: DeclId) -> Vec<&'a str> {
        let mut words: Vec<_> = decl.modifiers.iter().map(|modifier| modifier.name.text).collect();
        let (mut aliases, mut next) = (Vec::new(), decl.written_type());
        if let ast::DeclKind::Alias(target) = decl.kind {
            next = Some(target);
        }
        while let Some(written) = next {
            let generic = if let ast::ExprKind::Specialize(&(generic, _)) = written.kind { generic } else { written };
            let alias = self.named_by(generic, scope).filter(|named| !aliases.contains(named));
            next = match (alias.map(|alias| (alias, self.decls[alias].ast)), written.kind) {
                (Some((alias, &ast::Decl { kind: ast::DeclKind::Alias(target), modifiers, .. })), _) => {
                    words.extend(modifiers.iter().map(|modifier| modifier.name.text));
                    aliases.push(alias);
                    scope = alias;
                    Some(target)
                }
                (_, ast::ExprKind::Modified(word, inner)) => {
                    words.push(word.text);
                    Some(inner)
                }
                (_, ast::ExprKind::Index(&(element, _))) => Some(element),
                (_, ast::ExprKind::Specialize(&(_, args))) => args.first(),
                (_, ast::ExprKind::Undecided(undecided)) => Some(undecided.guess),
                _ => None,
            };
        }
        words
    }

    /// The user's declaration that a plain or qualified name in `scope` stands for.
    fn named_by(&mut self, written: &ast::Expr<'a>, scope: DeclId) -> Option<DeclId> {
        let (containers, name) = match written.kind {
            ast::ExprKind::Name(name) | ast::ExprKind::GlobalName(name) if self.user_names.contains(name) => {
                (self.enclosing(scope).collect(), name)
            }
            ast::ExprKind::Member(container, name) => (vec![self.named_by(container, scope)?], name.text),
            _ => return None,
        };
        self.in_scope(scope, |checker| {
            containers.into_iter().find_map(|container| match checker.decls[container].kind {
                Kind::Namespace => checker.found_in_namespace(container, name).first().map(|found| found.decl),
                _ => checker.own_members(container, name).first().copied(),
            })
        })
    }
}
