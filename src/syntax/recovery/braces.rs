//! Makes braces match. Counting shows only how many are missing, so indentation decides where.

use crate::base::limits;
use crate::source::{Diagnostic, Span};
use crate::syntax::kind::Kind;
use crate::syntax::token::Token;
use crate::syntax::{Syntax, errors};

const CLOSES_NOTHING: &str = "this `}` closes nothing";

/// A `{` that is still open.
struct Open {
    /// Among the mended tokens.
    index: usize,
    /// Of its line.
    indent: usize,
    /// Whether its contents are known to be indented, so that a line which is not lies outside it.
    indents_contents: bool,
}

struct Balancer<'s, 'a> {
    syntax: &'s mut Syntax<'a>,
    mended: Vec<Token<'a>>,
    open: Vec<Open>,
    /// The first token and the indentation of each line so far.
    lines: Vec<(usize, usize)>,
    errors: Vec<Diagnostic>,
}

/// The tokens with a partner for every brace, and what was wrong with them.
pub fn balance<'a>(syntax: &mut Syntax<'a>, tokens: &[Token<'a>]) -> (Vec<Token<'a>>, Vec<Diagnostic>) {
    let (unclosed, strays) = unmatched(tokens);
    let mut strays = strays.into_iter();
    let mut missing = unclosed.len();
    let mut balancer = Balancer { syntax, mended: Vec::new(), open: Vec::new(), lines: Vec::new(), errors: Vec::new() };
    let mut indent = 0;
    for (index, &token) in tokens.iter().enumerate() {
        if token.starts_line() {
            indent = balancer.syntax.sources.indentation(token.span);
            let is_suspect = unclosed.first().is_some_and(|&first| first < index);
            while missing > 0 && is_suspect && balancer.leaves_block(&token, indent) {
                balancer.close();
                missing -= 1;
            }
            balancer.start_line(indent);
        }
        match (token.kind, balancer.open.last()) {
            (Kind::LBrace, _) => {
                // A block that has only just been typed has no contents to judge by. Namespaces are often not indented.
                let is_namespace = index >= 2 && tokens[index - 2].kind == Kind::KwNamespace;
                let indents_contents = !is_namespace && (indent > 0 || unclosed.binary_search(&index).is_ok());
                balancer.open.push(Open { index: balancer.mended.len(), indent, indents_contents });
            }
            (Kind::RBrace, Some(open)) if strays.len() == 0 || balancer.may_close(open, &token, indent) => {
                balancer.open.pop();
            }
            (Kind::RBrace, _) => {
                balancer.mend_stray(token, indent, strays.next().unwrap_or(token.span));
                continue;
            }
            _ => {}
        }
        balancer.mended.push(token);
    }
    while !balancer.open.is_empty() {
        balancer.close();
    }
    // An open comment or string that has swallowed a brace is the better report.
    let swallower = tokens.iter().find(|token| token.kind == Kind::Invalid && token.text.contains(['{', '}']));
    (balancer.mended, swallower.map_or(balancer.errors, |invalid| vec![errors::invalid_token(invalid)]))
}

/// The places of the `{`s that plain matching leaves open, and the `}`s that it finds no `{` for.
fn unmatched(tokens: &[Token]) -> (Vec<usize>, Vec<Span>) {
    let (mut open, mut strays) = (Vec::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::LBrace => open.push(index),
            Kind::RBrace => strays.extend(open.pop().is_none().then_some(token.span)),
            _ => {}
        }
    }
    (open, strays)
}

impl<'a> Balancer<'_, 'a> {
    fn leaves_block(&self, first: &Token, indent: usize) -> bool {
        let may_be_level = matches!(first.kind, Kind::RBrace | Kind::KwCase | Kind::KwDefault);
        let is_outside = |open: &Open| indent < open.indent || indent == open.indent && !may_be_level;
        self.open.last().is_some_and(|open| open.indents_contents && is_outside(open))
    }

    /// Whether `closer` stands where the partner of `open` usually does.
    fn may_close(&self, open: &Open, closer: &Token, indent: usize) -> bool {
        if closer.starts_line() {
            return indent <= open.indent;
        }
        let is_list = |before: &Token| matches!(before.kind, Kind::Assign | Kind::Comma | Kind::LBrace);
        let shares_line = self.lines.last().is_none_or(|&(first, _)| first <= open.index);
        shares_line || self.mended[..open.index].last().is_some_and(is_list)
    }

    fn start_line(&mut self, indent: usize) {
        self.lines.push((self.mended.len(), indent));
        if let Some(open) = self.open.last_mut() {
            open.indents_contents |= indent > open.indent;
        }
    }

    /// Makes up the `}` of the innermost open brace.
    fn close(&mut self) {
        let (Some(open), Some(last)) = (self.open.pop(), self.mended.last()) else { return };
        self.mended.push(Token::made_up(Kind::RBrace, last));
        let error = Diagnostic::error(self.mended[open.index].span, "this `{` is never closed");
        self.blame(open.index, error.with_note("a `}` is missing"));
    }

    /// Makes up a `{` before the lines that are indented further than `closer`, or else leaves `closer` out. By
    /// plain matching, the `}` that is left over is `last`.
    fn mend_stray(&mut self, closer: Token<'a>, indent: usize, last: Span) {
        let inside = self.open.last().map_or(0, |open| open.index);
        let mut start = None;
        if closer.starts_line() && self.errors.len() < limits::SYNTAX_ERRORS {
            self.lines.pop();
            while let Some((first, _)) = self.lines.pop_if(|&mut (first, deeper)| deeper > indent && first > inside) {
                // A line after a comma only continues a list of parameters or arguments.
                start = Some(first).filter(|_| self.mended[first - 1].kind != Kind::Comma).or(start);
            }
        }
        let has_header = |&start: &usize| !matches!(self.mended[start - 1].kind, Kind::LBrace | Kind::Semicolon);
        let Some(start) = start.filter(has_header) else {
            self.syntax.damage.spans.push(closer.span);
            return self.errors.push(Diagnostic::error(closer.span, CLOSES_NOTHING));
        };
        let (first, header) = (self.mended[start].span, self.lines.last().map(|&(first, _)| self.mended[first].kind));
        let error = match header {
            // These need no braces, so the text is not wrong before the `}` that is left over.
            Some(Kind::KwIf | Kind::KwElse | Kind::KwFor | Kind::KwWhile | Kind::KwDo) => {
                Diagnostic::error(last, CLOSES_NOTHING).with_label(first, "a `{` seems to be missing before this")
            }
            _ => Diagnostic::error(first, "expected `{` before this").with_label(closer.span, CLOSES_NOTHING),
        };
        self.mended.insert(start, Token::made_up(Kind::LBrace, &self.mended[start - 1]));
        self.mended.push(closer);
        self.blame(start, error);
    }

    /// Reports the block that begins at `start` and has just ended.
    fn blame(&mut self, start: usize, error: Diagnostic) {
        self.syntax.damage.add(&self.mended[start..], &self.syntax.sources);
        self.errors.push(error);
    }
}
