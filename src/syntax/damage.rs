//! What syntax errors and missing files have made unreliable. The checker asks here, so that it stays silent about
//! anything that merely follows from them. For a valid program all of it is empty.

use rustc_hash::FxHashSet;

use super::kind::Kind;
use super::token::Token;
use crate::source::{Diagnostic, Sources, Span, Warning};

#[derive(Default)]
pub struct Damage<'a> {
    /// Text whose tree is a guess. Outside a parse they are sorted and apart.
    pub(super) spans: Vec<Span>,
    /// The names in that text, any of which it may have meant to declare.
    pub(super) names: FxHashSet<&'a str>,
    /// Declarations whose type, parameters or members are a guess, by the places of their names.
    pub(super) declarations: FxHashSet<Span>,
    /// Text is missing altogether, and may have declared any name.
    pub has_gap: bool,
}

impl<'a> Damage<'a> {
    pub(super) fn add(&mut self, tokens: &[Token<'a>], sources: &Sources) {
        let share_file = |a: &Token, b: &Token| sources.file_of(a.span) == sources.file_of(b.span);
        for run in tokens.chunk_by(share_file) {
            self.spans.push(run.iter().fold(run[0].span, |span, token| span.to(token.span)));
        }
        // A string or a comment that is never closed may have swallowed names too.
        let is_name_part = |next: char| next.is_alphanumeric() || next == '_';
        let named = tokens.iter().filter(|token| token.is_word() || token.kind == Kind::Invalid);
        self.names.extend(named.flat_map(|token| token.text.split(|next| !is_name_part(next))));
    }

    pub(super) fn sort(&mut self) {
        self.spans.sort_by_key(|span| span.start);
        self.spans.dedup_by(|next, earlier| {
            let touches = next.start <= earlier.end;
            *earlier = if touches { earlier.to(*next) } else { *earlier };
            touches
        });
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty() && !self.has_gap
    }

    /// Whether a declaration of this name may have been lost.
    pub fn may_hide(&self, name: &str) -> bool {
        self.has_gap || self.names.contains(name)
    }

    /// Whether nothing but its name can be trusted of the declaration that is named here.
    pub fn breaks(&self, name: Span) -> bool {
        self.declarations.contains(&name)
    }

    /// Whether the checker's report may be only a consequence of the damage.
    pub fn explains(&self, diagnostic: &Diagnostic) -> bool {
        let covers = |place: Span| {
            let before = &self.spans[..self.spans.partition_point(|span| span.start <= place.start)];
            before.last().is_some_and(|span| place.start <= span.end)
        };
        // The statement that gives a variable its value may be the broken one.
        let is_about_flow = diagnostic.code == Some(Warning::Uninitialized.into());
        is_about_flow && !self.is_empty()
            || covers(diagnostic.span)
            || diagnostic.labels.iter().any(|&(span, _)| covers(span))
    }
}
