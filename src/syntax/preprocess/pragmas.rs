//! `#pragma once`, `#pragma pack_matrix` and `#pragma warning`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Preprocessor;
use super::directives::span_of;
use crate::source::{Diagnostic, Warning};
use crate::syntax::kind::Kind;
use crate::syntax::token::{Marks, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarningLevel {
    Default,
    Disabled,
    Error,
}

/// One change that a pragma made, on top of those before it.
#[derive(Clone, Copy)]
struct Change {
    code: u32,
    level: WarningLevel,
    earlier: Changes,
}

/// The latest of them, by its place in [`WarningRegions::changes`].
type Changes = Option<usize>;

#[derive(Default)]
pub struct WarningRegions {
    changes: Vec<Change>,
    /// What is in force from each position of the sources on.
    starts: BTreeMap<u32, Changes>,
}

impl WarningRegions {
    pub fn extend(&mut self, other: &WarningRegions) {
        let count = self.changes.len();
        let moved = |changes: Changes| changes.map(|place| place + count);
        self.changes.extend(other.changes.iter().map(|&change| Change { earlier: moved(change.earlier), ..change }));
        self.starts.extend(other.starts.iter().map(|(&position, &changes)| (position, moved(changes))));
    }

    /// What holds at the end of `from_start`, which begins where its file does.
    pub fn level(&self, from_start: RangeInclusive<u32>, code: u32) -> WarningLevel {
        let latest = |changes: Changes| changes.map(|place| self.changes[place]);
        let first = self.starts.range(from_start).next_back().and_then(|(_, &changes)| latest(changes));
        let mut changes = std::iter::successors(first, |change| latest(change.earlier));
        changes.find(|change| change.code == code).map_or(WarningLevel::Default, |change| change.level)
    }
}

#[derive(Default)]
pub struct Warnings {
    current: Changes,
    pushed: Vec<Changes>,
}

impl<'a> Preprocessor<'_, 'a> {
    pub(super) fn pragma(&mut self, line: &[Token<'a>]) -> Result<(), Diagnostic> {
        let [name, rest @ ..] = line else { return Ok(()) };
        let malformed = |form: &str| Diagnostic::error(span_of(name, rest), format!("expected `#pragma {form}`"));
        let arguments = match rest {
            [open, inner @ .., close] if open.kind == Kind::LParen && close.kind == Kind::RParen => inner,
            _ => &[],
        };
        match name.text {
            "once" if !rest.is_empty() => return Err(malformed("once")),
            "once" => drop(self.read_once.insert(self.file.id)),
            "pack_matrix" => {
                self.matrix_order = match arguments {
                    [Token { text: "row_major", .. }] => Marks::PACK_ROW_MAJOR,
                    [Token { text: "column_major", .. }] => Marks::PACK_COLUMN_MAJOR,
                    _ => return Err(malformed("pack_matrix(row_major)` or `#pragma pack_matrix(column_major)")),
                }
            }
            "warning" => self.warning_pragma(arguments).ok_or_else(|| malformed("warning(disable : NUMBER)"))?,
            unknown => self.report(Diagnostic::warning(
                Warning::UnknownPragma,
                name.span,
                format!("`#pragma {unknown}` is ignored"),
            )),
        }
        Ok(())
    }

    /// `None` if it is malformed.
    fn warning_pragma(&mut self, arguments: &[Token]) -> Option<()> {
        for clause in arguments.split(|token| token.kind == Kind::Semicolon) {
            let (action, codes) = clause.split_first()?;
            let level = match action.text {
                "push" => {
                    self.warnings.pushed.push(self.warnings.current);
                    continue;
                }
                "pop" => {
                    self.warnings.current = self.warnings.pushed.pop().flatten();
                    continue;
                }
                "disable" | "suppress" => WarningLevel::Disabled,
                "error" => WarningLevel::Error,
                "default" | "once" => WarningLevel::Default,
                _ => return None,
            };
            let before = self.warnings.current;
            for code in codes.iter().filter(|token| !matches!(token.kind, Kind::Colon | Kind::Comma)) {
                let change = Change { code: code.text.parse().ok()?, level, earlier: self.warnings.current };
                self.warnings.current = Some(self.notes.warning_levels.changes.len());
                self.notes.warning_levels.changes.push(change);
            }
            if action.text == "suppress" {
                self.limit_to_next_line(before);
                return Some(());
            }
        }
        self.note_warning_levels();
        Some(())
    }

    fn limit_to_next_line(&mut self, afterwards: Changes) {
        self.note_warning_levels();
        let rest = &self.syntax.sources.text(self.file.id)[self.file.lexer.offset()..];
        let length = rest.match_indices('\n').nth(1).map_or(rest.len(), |(index, _)| index);
        let end = self.position() + length as u32;
        self.notes.warning_levels.starts.insert(end, afterwards);
        self.warnings.current = afterwards;
    }

    /// Records the levels that hold from here on in the current file.
    pub(super) fn note_warning_levels(&mut self) {
        if self.warnings.current.is_some() || !self.notes.warning_levels.starts.is_empty() {
            let start = self.position();
            self.notes.warning_levels.starts.insert(start, self.warnings.current);
        }
    }
}
