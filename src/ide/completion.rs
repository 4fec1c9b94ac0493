//! What may be typed at the cursor. The word there is replaced by a name that the checker looks out for; where that
//! would stand in no expression, the tokens before it tell.

use std::ops::Range;
use std::path::Path;

use indexmap::IndexMap;

use super::text::line_start;
use super::{Sort, Workspace, folders};
use crate::base::Named;
use crate::check::trace::CURSOR;
use crate::syntax::attributes::{AttributeKind, Takes};
use crate::syntax::scan::{Class, Kind, Lexeme, Lexer};
use crate::{ir, layout};

const DIRECTIVES: &str = "define undef include if ifdef ifndef elif else endif line error warning pragma language";

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub sort: Sort,
    /// Its declaration, as code.
    pub summary: String,
    pub comment: String,
}

/// What is being completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// Whatever is in scope.
    Name,
    Member,
    /// An attribute, a semantic, a directive or a path.
    Other,
}

pub struct Completions {
    pub subject: Subject,
    /// The nearest come first. Names in scope that cannot match the first typed letter are left out.
    pub items: Vec<Completion>,
}

impl Completion {
    pub(super) fn plain(label: impl Into<String>, sort: Sort) -> Self {
        Completion { label: label.into(), sort, summary: String::new(), comment: String::new() }
    }
}

impl Completions {
    pub(super) fn new(subject: Subject, items: impl IntoIterator<Item = Completion>) -> Self {
        let mut distinct = IndexMap::new();
        items.into_iter().for_each(|item| _ = distinct.entry(item.label.clone()).or_insert(item));
        Completions { subject, items: distinct.into_values().collect() }
    }

    fn of_words<'w>(words: impl Iterator<Item = &'w str>) -> Self {
        Completions::new(Subject::Other, words.map(|word| Completion::plain(word, Sort::Keyword)))
    }
}

/// Where the cursor is, as far as tokens tell.
enum Site<'t> {
    Directive,
    /// With the folders that have been typed.
    Path {
        folders: &'t str,
        is_module: bool,
    },
    /// With the namespace that has been typed.
    Attribute(Option<&'t str>),
    AttributeText(&'t str),
    Code(Option<Lexeme<'t>>),
}

impl Workspace {
    pub fn complete(&mut self, path: &Path, offset: usize) -> Option<Completions> {
        let document = &self.open.get(path)?.document;
        let word = document.text.word_at(offset);
        let typed = document.text.as_str()[word.start..document.text.boundary(offset)].chars().next();
        let from = document.body_at(offset).map_or(0, |index| document.bodies[index].range.start - 1);
        let mut text = document.keeping(|body| body.touches(&word));
        text.replace_range(word.clone(), CURSOR);
        let (site, cursor) = (site(&text[from..], word.start - from)?, word.start..word.start + CURSOR.len());
        match site {
            _ if typed.is_some_and(|first| first.is_ascii_digit()) && matches!(site, Site::Code(_)) => None,
            Site::Directive => Some(Completions::of_words(DIRECTIVES.split(' '))),
            Site::Path { folders, is_module } => Some(self.paths(path, folders, is_module)),
            Site::AttributeText(name) => attribute_texts(name),
            Site::Attribute(namespace) => {
                let own = self.analyze(path, &text, |analysis| Some(analysis.user_attributes()))?;
                let own = own.into_iter().filter(|_| namespace.is_none());
                Some(Completions::new(Subject::Other, own.chain(attributes(namespace))))
            }
            Site::Code(previous) => self.complete_code(path, &text, cursor, previous, typed),
        }
    }

    fn complete_code(
        &mut self,
        path: &Path,
        text: &str,
        cursor: Range<usize>,
        previous: Option<Lexeme>,
        typed: Option<char>,
    ) -> Option<Completions> {
        // Editors match the first letter at the start of a word, or of a part of one.
        let may_match = |name: &str| {
            let is_hidden = name.starts_with("__") && typed != Some('_');
            let starts_part = |first: char| {
                let is_first = |part: &str| part.starts_with(|letter: char| letter.eq_ignore_ascii_case(&first));
                name.contains(first.to_ascii_uppercase()) || name.split('_').any(is_first)
            };
            !is_hidden && typed.is_none_or(starts_part)
        };
        let mut built_ins = self.built_ins.take();
        let line = &text[line_start(text, cursor.start)..cursor.start];
        let found = self.analyze(path, text, |analysis| {
            let met = analysis.trace(cursor.clone()).cursor;
            if let Some((scope, base)) = met.as_ref().and_then(|met| Some((met.scope, met.base?))) {
                return Some(Completions::new(Subject::Member, analysis.members(base, scope)));
            }
            match previous.filter(|_| met.is_none() && !line.trim().is_empty()).map(|previous| previous.kind) {
                Some(Kind::Colon) => return Some(Completions::of_words(layout::system_value_names())),
                Some(Kind::Dot | Kind::Scope | Kind::Arrow) => return None,
                // A new name is being declared.
                Some(Kind::Identifier | Kind::IntegerWord | Kind::KwLet | Kind::KwVar | Kind::KwStruct)
                    if !line.trim_start().starts_with('#') =>
                {
                    return None;
                }
                _ => {}
            }
            let built_ins = built_ins.get_or_insert_with(|| analysis.built_ins().into());
            let built_ins = built_ins.iter().filter(|item| may_match(&item.label)).cloned();
            let own = analysis.in_view(met, cursor.start, &may_match);
            Some(Completions::new(Subject::Name, own.into_iter().chain(built_ins)))
        });
        self.built_ins = built_ins;
        found
    }

    fn paths(&mut self, path: &Path, typed: &str, is_module: bool) -> Completions {
        let typed = if is_module { typed.replace('.', "/") } else { typed.into() };
        let bases =
            Vec::from_iter(path.parent().map(Path::to_path_buf).into_iter().chain(self.search_paths().to_vec()));
        let entries = bases.iter().flat_map(|base| folders::entries(&base.join(&typed)));
        let items = entries.filter(|(other, _)| other != path).filter_map(|(other, is_folder)| {
            let name = other.file_name()?.to_str()?;
            match (is_folder, is_module) {
                (true, _) => Some(Completion::plain(name, Sort::Folder)),
                (_, true) => Some(Completion::plain(name.strip_suffix(".slang")?.replace('-', "_"), Sort::File)),
                _ => folders::is_source(&other).then(|| Completion::plain(name, Sort::File)),
            }
        });
        Completions::new(Subject::Other, items)
    }
}

/// `None` in a comment, and in a string that nothing is known of.
fn site(text: &str, cursor: usize) -> Option<Site<'_>> {
    let mut before = Vec::from_iter(Lexer::new(text).take_while(|lexeme| lexeme.offset <= cursor));
    let own = before.pop().filter(|own| own.range().contains(&cursor))?;
    let line = &before[if own.starts_line { before.len() } else { before.iter().rposition(|it| it.starts_line)? }..];
    let is_text = own.text.starts_with('"');
    let path = |start: usize, is_module: bool| {
        let typed = text[start..cursor].trim_start().trim_start_matches(['"', '<']);
        let folders = &typed[..typed.rfind(if is_module { '.' } else { '/' }).map_or(0, |last| last + 1)];
        Some(Site::Path { folders, is_module })
    };
    let is_linking = |it: &Lexeme| matches!(it.kind, Kind::KwImport | Kind::KwInclude | Kind::KwImplementing);
    let statement = line.rsplit(|lexeme| lexeme.kind == Kind::Semicolon).next()?;
    if let Some(keyword) = statement.iter().take(2).find(|it| is_linking(it)) {
        return path(keyword.range().end, !is_text);
    }
    match line {
        [hash] if hash.kind == Kind::Hash => Some(Site::Directive),
        [hash, word, ..] if hash.kind == Kind::Hash && word.text == "include" => path(word.range().end, false),
        [.., name, open] if is_text && open.kind == Kind::LParen => Some(Site::AttributeText(name.text)),
        _ if own.offset < cursor => None,
        [.., name, scope] if scope.kind == Kind::Scope && opens_attribute(&before[..before.len() - 2]) => {
            Some(Site::Attribute(Some(name.text)))
        }
        _ if opens_attribute(&before) => Some(Site::Attribute(None)),
        _ => Some(Site::Code(before.last().copied())),
    }
}

/// Whether the last token is a `[` that follows no operand.
fn opens_attribute(before: &[Lexeme]) -> bool {
    let Some((open, earlier)) = before.split_last().filter(|(open, _)| open.kind == Kind::LBracket) else {
        return false;
    };
    match earlier.last() {
        Some(last) if open.starts_line || last.kind == Kind::KwElse => true,
        Some(last) if last.kind == Kind::RBracket => {
            let opener = earlier.iter().rposition(|lexeme| lexeme.kind == Kind::LBracket);
            opener.is_some_and(|opener| opens_attribute(&earlier[..=opener]))
        }
        Some(last) => !Class::WORD.has(last.kind) && !matches!(last.kind, Kind::RParen | Kind::Greater),
        None => true,
    }
}

fn attributes(namespace: Option<&str>) -> impl Iterator<Item = Completion> {
    let spelled = AttributeKind::names().filter(|name| !name.starts_with("__")).filter_map(move |name| {
        let parts = name.split_once('_').filter(|(first, _)| matches!(*first, "vk" | "gl"));
        match namespace {
            Some(typed) => parts.filter(|(first, _)| *first == typed).map(|(_, rest)| rest.to_string()),
            None => Some(parts.map_or(name.into(), |(first, rest)| format!("{first}::{rest}"))),
        }
    });
    spelled.map(|name| Completion::plain(name, Sort::Keyword))
}

fn attribute_texts(name: &str) -> Option<Completions> {
    match (AttributeKind::from_name(name)?, AttributeKind::from_name(name)?.rule().takes) {
        (AttributeKind::Shader, _) => Some(Completions::of_words(ir::Stage::ALL.iter().map(|stage| stage.name()))),
        (_, [Takes::Choice(words), ..]) => Some(Completions::of_words(words.iter().copied())),
        _ => None,
    }
}
