//! Reads a directive and carries it out.

use super::Preprocessor;
use crate::source::{Diagnostic, Span, Warning, closest};
use crate::syntax::files::Opened;
use crate::syntax::kind::Kind;
use crate::syntax::token::{Marks, Token};
use crate::syntax::{glsl, literal};

const DIRECTIVES: &[&str] = &[
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line", "error", "warning",
    "pragma", "language",
];

/// The year that `#language` or `-std` names.
pub fn language_version(name: &str) -> Option<u32> {
    match name {
        "legacy" | "default" | "2018" => Some(2018),
        "2025" | "202a" => Some(2025),
        "2026" | "202b" | "latest" => Some(2026),
        _ => None,
    }
}

pub(super) fn span_of(first: &Token, rest: &[Token]) -> Span {
    first.span.to(rest.last().unwrap_or(first).span)
}

impl<'a> Preprocessor<'_, 'a> {
    pub(super) fn rest_of_line(&mut self) -> Vec<Token<'a>> {
        let mut line = Vec::with_capacity(16);
        line.extend(std::iter::repeat_with(|| self.file.read(false)).take_while(|token| token.kind != Kind::End));
        line
    }

    pub(super) fn directive(&mut self, hash: Token<'a>) {
        let line = self.rest_of_line();
        let [name, line @ ..] = &line[..] else { return };
        match self.carry_out(name, line, hash.span.to(span_of(name, line))) {
            Ok(()) => {}
            Err(error) if matches!(name.text, "pragma" | "line" | "endif") => self.report_harmless(error),
            Err(error) => self.report(error),
        }
    }

    fn carry_out(&mut self, name: &Token<'a>, line: &[Token<'a>], span: Span) -> Result<(), Diagnostic> {
        match name.text {
            "define" => self.define(macro_name(name, line)?, &line[1..])?,
            "undef" => {
                self.macros.remove(macro_name(name, line)?.text);
                self.refuse_extra(name, &line[1..]);
            }
            "include" => self.include(name, line, span),
            "if" | "ifdef" | "ifndef" => self.open_conditional(name, line),
            "elif" | "elifdef" | "elifndef" | "else" | "endif" => self.end_taken_branch(name, line)?,
            "line" => self.line(line, span)?,
            "error" => return Err(Diagnostic::error(span, format!("#error {}", self.text_of(line)))),
            "warning" => {
                self.report(Diagnostic::warning(Warning::Requested, span, format!("#warning {}", self.text_of(line))))
            }
            "pragma" => self.pragma(line)?,
            "language" | "lang" => self.language(line, span)?,
            "version" => self.version(name, line)?,
            // It asks for nothing in Slang source.
            "extension" => {}
            unknown => {
                let hint =
                    closest(unknown, DIRECTIVES.iter().copied()).map(|known| format!("; did you mean `#{known}`?"));
                return Err(Diagnostic::error(
                    name.span,
                    format!("unknown directive `#{unknown}`{}", hint.unwrap_or_default()),
                ));
            }
        }
        Ok(())
    }

    fn text_of(&self, line: &[Token]) -> String {
        let written = line.split_first().and_then(|(first, rest)| self.syntax.sources.snippet(span_of(first, rest)));
        written.unwrap_or_default().replace("\\\n", "")
    }

    pub(super) fn refuse_extra(&mut self, directive: &Token, extra: &[Token]) {
        if let [first, rest @ ..] = extra {
            let message = format!("did not expect more text after `#{}`", directive.text);
            self.report_harmless(Diagnostic::error(span_of(first, rest), message));
        }
    }

    /// The path of `"a/b.h"` or `<a/b.h>`, which holds no escapes, and the tokens after it.
    pub(super) fn header_name<'t>(line: &'t [Token<'a>]) -> Option<(String, &'t [Token<'a>])> {
        let (first, rest) = line.split_first()?;
        match first.kind {
            Kind::String => Some((first.text.trim_matches('"').to_string(), rest)),
            Kind::Less => {
                let close = rest.iter().position(|token| token.kind == Kind::Greater)?;
                Some((format!("<{}>", super::print(&rest[..close]).trim_end()), &rest[close + 1..]))
            }
            _ => None,
        }
    }

    fn include(&mut self, directive: &Token, line: &[Token<'a>], span: Span) {
        let line = if line.first().is_some_and(Token::is_word) { self.expand_alone(line) } else { line.to_vec() };
        let Some((path, extra)) = Self::header_name(&line) else {
            return self.error(span, "expected a file's name in quotes after `#include`");
        };
        self.refuse_extra(directive, extra);
        match self.find(span, &path) {
            Opened::File(file) if self.read_once.contains(&file) => {}
            Opened::File(file) => self.enter_file(file, span),
            Opened::Missing => {
                let path = path.trim_matches(['<', '>']);
                self.error(span, format!("cannot find `{path}` beside this file or in any -I folder"));
                self.lacks_header = true;
            }
            Opened::Unreadable => (self.has_lost_text, self.lacks_header) = (true, true),
        }
    }

    fn line(&mut self, line: &[Token<'a>], span: Span) -> Result<(), Diagnostic> {
        let malformed =
            || Diagnostic::error(span, "expected `#line NUMBER`, `#line NUMBER \"file\"` or `#line default`");
        let (number, path) = match self.expand_alone(line)[..] {
            [] | [Token { kind: Kind::KwDefault, .. }] => (None, None),
            [number] => (Some(number), None),
            [number, path] if path.kind == Kind::String => {
                (Some(number), Some(literal::string(path.text).map_err(|_| malformed())?))
            }
            // GLSL numbers its files.
            [number, path] if path.kind == Kind::Number => (Some(number), Some(path.text.into())),
            _ => return Err(malformed()),
        };
        let number = number.map(|number| number.text.parse()).transpose().map_err(|_| malformed())?;
        let path = path.map(|path| &*self.syntax.arena.alloc_str(&path));
        let end = Span { start: span.end, ..span };
        self.syntax.sources.renumber(end, number, path);
        self.notes.renumberings.push((end, number, path));
        Ok(())
    }

    /// `#version 450 core` makes the file GLSL.
    fn version(&mut self, directive: &Token<'a>, line: &[Token<'a>]) -> Result<(), Diagnostic> {
        let number = line.first().filter(|number| number.kind == Kind::Number);
        let number = *number.ok_or_else(|| Diagnostic::error(directive.span, "expected a number after `#version`"))?;
        let value = [Token { marks: Marks::FOLLOWS_SPACE, ..number }];
        for text in ["__VERSION__", glsl::MACRO] {
            self.macros.remove(text);
            self.define(Token { text, kind: Kind::Identifier, ..*directive }, &value)?;
        }
        Ok(())
    }

    fn language(&mut self, line: &[Token], span: Span) -> Result<(), Diagnostic> {
        let version = match line {
            [language, version] if language.text.eq_ignore_ascii_case("slang") => language_version(version.text),
            [version] => language_version(version.text),
            _ => None,
        };
        let unknown =
            || Diagnostic::error(span, "expected `#language slang` and one of `legacy`, `2025`, `2026`, `latest`");
        self.language_version = Some(version.ok_or_else(unknown)?);
        Ok(())
    }
}

pub(super) fn macro_name<'a>(directive: &Token, line: &[Token<'a>]) -> Result<Token<'a>, Diagnostic> {
    let span = line.first().unwrap_or(directive).span;
    let missing = || Diagnostic::error(span, format!("expected a macro's name after `{}`", directive.text));
    line.first().copied().filter(Token::is_word).ok_or_else(missing)
}
