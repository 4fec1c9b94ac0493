//! The comment that documents a declaration.

use super::analysis::Analysis;
use super::text::line_start;
use crate::model::{DeclId, DeclList};
use crate::source::Span;
use crate::syntax::ast;
use crate::syntax::library::Namesakes;

/// Where the first of a declaration's attributes, modifiers, type and name begins.
pub fn start_of(decl: &ast::Decl, whole: Span) -> u32 {
    let attributes = decl.attributes.iter().map(|attribute| attribute.name.span);
    let modifiers = decl.modifiers.iter().map(|modifier| modifier.name.span);
    let generics = decl.generics.and_then(|generics| generics.params.first()).map(|param| param.name.span);
    let parts = attributes.chain(modifiers).chain(generics).chain(decl.written_type().map(|ty| ty.span));
    parts.map(|span| span.start).filter(|&start| start >= whole.start).fold(decl.name.span.start, u32::min)
}

impl Analysis<'_, '_> {
    /// Empty if there is none. The overloads of a built-in, and a function and its prototype, share one.
    pub fn comment(&mut self, id: DeclId) -> String {
        let (decl, own) = (self.decls[id], self.own_comment(id));
        let Some(parent) = decl.parent.filter(|_| own.is_empty()) else { return own };
        let others = match self.syntax.is_library(decl.span) {
            true => self.built_in_namesakes(parent, decl.name),
            false if decl.kind.is_callable() => self.versions(id),
            false => return own,
        };
        others.into_iter().map(|other| self.own_comment(other)).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// A built-in type's overloads are spread over its extensions.
    fn built_in_namesakes(&mut self, parent: DeclId, name: &str) -> DeclList {
        let mut homes = DeclList::from_slice(&[parent]);
        if self.decls[parent].kind.is_type_body() {
            let ty = self.self_type(parent);
            homes.extend(self.types.as_named(ty).map(|named| named.decl));
            homes.extend(self.library_extensions(ty, true, |&item| Namesakes::of(name).has_member_of(item)));
        }
        homes.into_iter().flat_map(|home| self.own_members(home, name)).collect()
    }

    fn own_comment(&self, id: DeclId) -> String {
        let (decl, sources) = (&self.decls[id], &self.syntax.sources);
        let Some(file) = sources.file_of(decl.span).filter(|_| decl.ast.name.span == decl.span) else {
            return String::new();
        };
        self.comment_around(Span { start: start_of(decl.ast, sources.span(file)), ..decl.span })
    }

    /// The comment after the code at `span` on its line, or else on the lines just above it.
    pub fn comment_around(&self, span: Span) -> String {
        let Some((file, range)) = self.syntax.sources.range(span) else { return String::new() };
        let text = self.syntax.sources.text(file);
        let (start, rest) = (line_start(text, range.start), text[range.end..].lines().next().unwrap_or_default());
        // In the standard library a plain comment is about how a built-in is made.
        let marker = if self.syntax.is_library(span) { "///" } else { "//" };
        let after = rest.split_once(marker).filter(|(code, _)| !code.contains('{')).map(|(_, words)| clean(words));
        let above = || {
            if text[start..range.start].contains(['{', ';', '(']) { Vec::new() } else { above(&text[..start], marker) }
        };
        after.map_or_else(|| above().join("\n"), String::from).trim().to_string()
    }
}

fn above<'t>(before: &'t str, marker: &str) -> Vec<&'t str> {
    let last = before.lines().next_back().unwrap_or_default().trim();
    if last.ends_with("*/")
        && let Some((code, block)) = before.rsplit_once("/*")
        && code[line_start(code, code.len())..].trim().is_empty()
    {
        let lines = block.trim_end().trim_end_matches("*/").lines();
        return lines.map(|line| clean(line.trim_start().trim_start_matches('*'))).collect();
    }
    let mut lines = Vec::from_iter(before.lines().rev().map_while(|line| line.trim().strip_prefix(marker)).map(clean));
    lines.reverse();
    lines
}

/// Drops what is left of a marker such as `///<` or `//!`.
fn clean(line: &str) -> &str {
    let line = line.trim_start_matches(['/', '!', '<']);
    line.strip_prefix(' ').unwrap_or(line).trim_end()
}
