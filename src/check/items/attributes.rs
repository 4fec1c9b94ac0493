//! What attributes and modifiers say: users' own attributes, hints on statements, words in types. Lowering turns the
//! rest into decorations.

use crate::check::Checker;
use crate::model::{DeclId, Kind};
use crate::syntax::ast;

impl<'a> Checker<'a> {
    /// The struct that defines `attribute`: `RangeAttribute` for `[Range(...)]`.
    pub fn user_attribute(&mut self, attribute: &ast::Attribute<'a>) -> Option<DeclId> {
        let names = &self.tables[self.global_table].by_name;
        let named = [format!("{}Attribute", attribute.name.text), attribute.name.text.to_string()];
        let mut candidates = named.iter().filter_map(|name| names.get(name.as_str())).flatten().copied();
        candidates.find(|&id| {
            self.decls[id].ast.has_attribute("__AttributeUsage") || self.decls[id].ast.has_attribute("AttributeUsage")
        })
    }

    /// The modifiers on a declaration in `scope` and in its written type, through aliases: `row_major`, `unorm`.
    pub fn type_modifiers(&mut self, decl: &ast::Decl<'a>, mut scope: DeclId) -> Vec<&'a str> {
        let mut words: Vec<_> = decl.modifiers.iter().map(|modifier| modifier.name.text).collect();
        let (mut aliases, mut next) = (Vec::new(), decl.written_type());
        while let Some(written) = next {
            let generic = if let ast::ExprKind::Specialize(generic, _) = written.kind { generic } else { written };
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
                (_, ast::ExprKind::Index(element, _)) => Some(element),
                (_, ast::ExprKind::Specialize(_, args)) => args.first(),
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
