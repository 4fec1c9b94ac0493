//! An open file, and where its functions' bodies lie.
//!
//! Nothing outside a body depends on what it holds. So a question is asked of a copy of the text in which the other
//! bodies are blanks, at the same offsets, and what is known of a body stays true while only other bodies are edited.
//! The search is by tokens alone, and leaves in whatever it is unsure of: a body with a directive, or any body of a
//! file whose braces do not match.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Highlight, Text};
use crate::syntax::scan::{Class, Kind, Lexeme, Lexer};

/// How much code one compilation is given, which bounds the server's memory.
const BATCH_BYTES: usize = 96 << 10;

pub struct Body {
    /// Between its braces.
    pub range: Range<usize>,
    /// It has been checked, and gave no error and no warning.
    pub is_clean: bool,
    /// With offsets from the start of the body.
    pub highlights: Option<Vec<Highlight>>,
}

impl Body {
    pub fn touches(&self, range: &Range<usize>) -> bool {
        self.range.start <= range.end && range.start <= self.range.end
    }
}

pub struct Document {
    pub text: Arc<Text>,
    pub bodies: Vec<Body>,
    without_bodies: OnceLock<Arc<str>>,
}

impl Document {
    pub fn new(text: Arc<Text>) -> Self {
        let ranges = find_bodies(text.as_str()).unwrap_or_default();
        let bodies = ranges.into_iter().map(|range| Body { range, is_clean: false, highlights: None }).collect();
        Document { text, bodies, without_bodies: OnceLock::new() }
    }

    /// Returns whether only the inside of one body has changed.
    pub fn edit(&mut self, range: Range<usize>, new: &str) -> bool {
        Arc::make_mut(&mut self.text).replace(range.clone(), new);
        self.without_bodies.take();
        let shifted = |offset: usize| offset - range.len() + new.len();
        let keeps_its_end = |&index: &usize| {
            let Range { start, end } = self.bodies[index].range;
            range.end <= end && plain_end(&mut Lexer::new(&self.text.as_str()[start..])) == Some(shifted(end) - start)
        };
        let Some(index) = self.body_at(range.start).filter(keeps_its_end) else {
            *self = Document::new(self.text.clone());
            return false;
        };
        let Range { start, end } = self.bodies[index].range;
        self.bodies[index] = Body { range: start..shifted(end), is_clean: false, highlights: None };
        for body in &mut self.bodies[index + 1..] {
            body.range = shifted(body.range.start)..shifted(body.range.end);
        }
        true
    }

    pub fn body_at(&self, offset: usize) -> Option<usize> {
        let index = self.bodies.partition_point(|body| body.range.end < offset);
        self.bodies.get(index).filter(|body| body.range.start <= offset).map(|_| index)
    }

    /// The text with only the bodies that `keeps` picks. Every offset and line stays where it is.
    pub fn keeping(&self, keeps: impl Fn(&Body) -> bool) -> String {
        let mut bytes = self.text.as_str().as_bytes().to_vec();
        for body in self.bodies.iter().filter(|body| !keeps(body)) {
            bytes[body.range.clone()].iter_mut().for_each(|byte| *byte = if *byte == b'\n' { b'\n' } else { b' ' });
        }
        String::from_utf8(bytes).expect("a body holds whole characters")
    }

    /// Stretches of the text that share out the bodies which `is_due` picks. There is at least one.
    pub fn batches(&self, is_due: impl Fn(&Body) -> bool) -> Vec<Range<usize>> {
        let (mut batches, mut start, mut bytes) = (Vec::new(), 0, 0);
        for body in self.bodies.iter().filter(|body| is_due(body)) {
            if bytes >= BATCH_BYTES {
                batches.push(start..body.range.start - 1);
                (start, bytes) = (body.range.start - 1, 0);
            }
            bytes += body.range.len();
        }
        batches.push(start..self.text.as_str().len());
        batches
    }

    /// All that another file can see of this one.
    pub fn without_bodies(&self) -> Arc<str> {
        self.without_bodies.get_or_init(|| self.keeping(|_| false).into()).clone()
    }

    pub fn forget(&mut self) {
        self.bodies.iter_mut().for_each(|body| (body.is_clean, body.highlights) = (false, None));
    }
}

/// Reads on from a `{` to its partner. Gives that one's offset, and whether a directive came between them.
fn closer(lexer: &mut Lexer) -> Option<(usize, bool)> {
    let (mut depth, mut has_directive) = (1, false);
    loop {
        let lexeme = lexer.next()?;
        match lexeme.kind {
            Kind::LBrace => depth += 1,
            Kind::RBrace if depth == 1 => return Some((lexeme.offset, has_directive)),
            Kind::RBrace => depth -= 1,
            Kind::Hash => {
                lexer.rest_of_line();
                has_directive = true;
            }
            _ => {}
        }
    }
}

fn plain_end(lexer: &mut Lexer) -> Option<usize> {
    closer(lexer).filter(|&(_, has_directive)| !has_directive).map(|(end, _)| end)
}

/// `None` if the braces do not match.
fn find_bodies(text: &str) -> Option<Vec<Range<usize>>> {
    let (mut lexer, mut bodies, mut header, mut depth) = (Lexer::new(text), Vec::new(), Vec::new(), 0usize);
    while let Some(lexeme) = lexer.next() {
        match lexeme.kind {
            Kind::Hash => _ = lexer.rest_of_line(),
            Kind::LBrace if is_function(&header) => {
                let (end, has_directive) = closer(&mut lexer)?;
                bodies.extend((!has_directive).then_some(lexeme.offset + 1..end));
            }
            Kind::LBrace => depth += 1,
            Kind::RBrace => depth = depth.checked_sub(1)?,
            _ => header.push(lexeme),
        }
        if matches!(lexeme.kind, Kind::LBrace | Kind::RBrace | Kind::Semicolon) {
            header.clear();
        }
    }
    (depth == 0).then_some(bodies)
}

/// Whether what stands before a `{` is surely the header of a function, and not of a type or a macro that makes one.
fn is_function(header: &[Lexeme]) -> bool {
    let mut depth = 0;
    let is_outermost = |lexeme: &&Lexeme| {
        let was_outside = depth == 0;
        depth += i32::from(matches!(lexeme.kind, Kind::LParen | Kind::LBracket));
        depth -= i32::from(matches!(lexeme.kind, Kind::RParen | Kind::RBracket));
        was_outside && lexeme.kind != Kind::LBracket
    };
    let outermost = Vec::from_iter(header.iter().filter(is_outermost));
    let is_foreign = |lexeme: &&Lexeme| {
        let kind = lexeme.kind;
        kind == Kind::Assign || kind > Class::NAME.1 || Class(Kind::KwSubscript, Kind::KwSyntax).has(kind)
    };
    let Some(open) = outermost.iter().rposition(|lexeme| lexeme.kind == Kind::LParen) else { return false };
    let is_named = match outermost[..open] {
        [.., last] if last.kind == Kind::KwInit => true,
        [_, .., last] => last.kind != Kind::ModifierWithArguments && !is_like_macro(last.text),
        _ => false,
    };
    let ends_well = |next: &&Lexeme| matches!(next.kind, Kind::Colon | Kind::Arrow | Kind::KwWhere | Kind::KwThrows);
    depth == 0 && is_named && outermost.get(open + 1).is_none_or(ends_well) && !outermost.iter().any(is_foreign)
}

fn is_like_macro(word: &str) -> bool {
    word.len() > 2 && !word.contains(char::is_lowercase)
}
