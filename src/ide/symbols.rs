//! The outline of a file, and a search through those of all files. Only syntax is needed.

use std::ops::Range;
use std::path::{Path, PathBuf};

use bumpalo::Bump;

use super::comments::start_of;
use super::navigation::Cancelled;
use super::text::line_start;
use super::{Sort, Workspace, with_deep_stack};
use crate::source::{FileId, Sources};
use crate::syntax::Syntax;
use crate::syntax::ast::{Decl, DeclKind, Members};
use crate::syntax::scan::{self, Kind, Lexer};

const MOST_MATCHES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    pub sort: Sort,
    /// Its type or its result, as written.
    pub detail: String,
    /// Of the whole declaration.
    pub range: Range<usize>,
    pub name_range: Range<usize>,
    pub members: Vec<Symbol>,
}

impl Symbol {
    /// This one and all inside it, each with the name of the one that holds it.
    pub fn flattened(&self) -> impl Iterator<Item = (Option<&str>, &Symbol)> {
        let mut pending = vec![(None, self)];
        std::iter::from_fn(move || {
            let (holder, symbol) = pending.pop()?;
            pending.extend(symbol.members.iter().rev().map(|member| (Some(&symbol.name[..]), member)));
            Some((holder, symbol))
        })
    }
}

impl Workspace {
    pub fn symbols(&mut self, path: &Path) -> Vec<Symbol> {
        let Some(text) = self.text_keeping(path, |_| false) else { return Vec::new() };
        let arena = Bump::new();
        let mut syntax = Syntax::new(&arena, self.syntax_settings(path, &text));
        let Some(file) = path.to_str().and_then(|path| syntax.open_root(path)) else { return Vec::new() };
        let mut all = with_deep_stack(|| {
            let decls = syntax.unit(file).decls;
            Outliner { sources: &syntax.sources, file }.symbols(decls, false)
        });
        all.extend(scan::directives(&text).defines.into_iter().map(|define| Symbol {
            name: define.name.text.into(),
            sort: Sort::Macro,
            detail: String::new(),
            range: define.name.offset..define.name.offset + define.text.len(),
            name_range: define.name.range(),
            members: Vec::new(),
        }));
        all.sort_by_key(|symbol| symbol.name_range.start);
        all
    }

    /// Each symbol whose name has the letters of `query` in their order, with its file and the name of what holds it.
    /// The closest matches come first.
    pub fn find_symbols(&mut self, query: &str, cancelled: Cancelled) -> Vec<(PathBuf, Option<String>, Symbol)> {
        let (query, mut found) = (query.to_lowercase(), Vec::new());
        let matches = |name: &str| {
            let mut letters = name.chars().flat_map(char::to_lowercase);
            query.chars().all(|wanted| letters.any(|letter| letter == wanted))
        };
        for path in self.all_files().into_iter().take_while(|_| !cancelled()) {
            let stamp = self.stamp(&path);
            // An edit in a body moves symbols, and leaves the stamp.
            if self.open.contains_key(&path) || self.symbols.get(&path).is_none_or(|(known, _)| *known != stamp) {
                let symbols = self.symbols(&path);
                self.symbols.insert(path.clone(), (stamp, symbols));
            }
            for (holder, symbol) in
                self.symbols[&path].1.iter().flat_map(Symbol::flattened).filter(|it| matches(&it.1.name))
            {
                found.push((path.clone(), holder.map(String::from), Symbol { members: Vec::new(), ..symbol.clone() }));
            }
        }
        found.sort_by_cached_key(|(.., it)| (!it.name.to_lowercase().contains(&query), it.name.len()));
        found.truncate(MOST_MATCHES);
        found
    }
}

struct Outliner<'s, 'a> {
    sources: &'s Sources<'a>,
    file: FileId,
}

impl Outliner<'_, '_> {
    fn symbols(&self, decls: &[Decl], is_in_type: bool) -> Vec<Symbol> {
        decls.iter().filter_map(|decl| self.symbol(decl, is_in_type)).collect()
    }

    fn symbol(&self, decl: &Decl, is_in_type: bool) -> Option<Symbol> {
        let (_, name_range) = self.sources.range(decl.name.span).filter(|&(file, _)| file == self.file)?;
        let parsed = |members| if let Some(Members::Parsed(members)) = members { members } else { &[][..] };
        let mut name = if decl.name.text.starts_with("__anonymous") { "(unnamed)" } else { decl.name.text }.to_string();
        let (sort, members) = match decl.kind {
            DeclKind::Variable { .. } if decl.is_constant() && decl.initializer().is_some() => {
                (Sort::Constant, &[][..])
            }
            DeclKind::Variable { .. } if !is_in_type => (Sort::Variable, &[][..]),
            DeclKind::Variable { .. } | DeclKind::Property { .. } => (Sort::Field, &[][..]),
            DeclKind::Function(_) if !is_in_type => (Sort::Function, &[][..]),
            DeclKind::Function(_) | DeclKind::Subscript { .. } => (Sort::Method, &[][..]),
            DeclKind::Constructor(_) => (Sort::Constructor, &[][..]),
            DeclKind::Struct { members, .. } => (Sort::Struct, parsed(members)),
            DeclKind::Interface { members, .. } => (Sort::Interface, parsed(Some(members))),
            DeclKind::Extension { target, members, .. } => {
                name = format!("extension {}", self.sources.snippet(target.span)?);
                (Sort::Struct, parsed(Some(members)))
            }
            DeclKind::Enum { cases, .. } => (Sort::Enum, cases),
            DeclKind::EnumCase { .. } => (Sort::EnumCase, &[][..]),
            DeclKind::Alias(_) | DeclKind::AssociatedType { .. } => (Sort::Type, &[][..]),
            DeclKind::BufferBlock { fields, .. } => (Sort::Struct, fields),
            DeclKind::Namespace(members) => (Sort::Namespace, members),
            _ => return None,
        };
        let (text, whole) = (self.sources.text(self.file), self.sources.span(self.file));
        let first = (start_of(decl, whole) - whole.start) as usize;
        // Keywords and the brackets of attributes are not in the tree.
        let line = &text[line_start(text, first)..first];
        let start = first - line.rsplit(['{', '}', ';', ',']).next()?.trim_start().len();
        let members = self.symbols(members, sort != Sort::Namespace);
        let end = members
            .iter()
            .map(|member| member.range.end)
            .fold(name_range.end + length(&text[name_range.end..], sort), usize::max);
        let detail = decl.written_type().and_then(|ty| self.sources.snippet(ty.span)).filter(|it| !it.contains(&name));
        let (range, detail) = (start..end, detail.unwrap_or_default().into());
        (!name.is_empty()).then_some(Symbol { name, sort, detail, range, name_range, members })
    }
}

/// How much of the text after a declaration's name belongs to it.
fn length(rest: &str, sort: Sort) -> usize {
    let (mut depth, mut end) = (0, 0);
    let ends_at_comma = matches!(sort, Sort::EnumCase | Sort::Variable | Sort::Constant | Sort::Field);
    for lexeme in Lexer::new(rest) {
        match lexeme.kind {
            Kind::LBrace | Kind::LParen | Kind::LBracket => depth += 1,
            Kind::RBrace | Kind::RParen | Kind::RBracket if depth == 0 => break,
            Kind::Comma if depth == 0 && ends_at_comma => break,
            Kind::RBrace | Kind::RParen | Kind::RBracket => depth -= 1,
            _ => {}
        }
        end = lexeme.range().end;
        if depth == 0 && matches!(lexeme.kind, Kind::RBrace | Kind::Semicolon) {
            break;
        }
    }
    end
}
