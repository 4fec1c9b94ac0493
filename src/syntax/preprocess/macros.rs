//! Defining and expanding macros.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use crate::base::limits;
use crate::source::{Diagnostic, Span, Warning};
use crate::syntax::kind::Kind;
use crate::syntax::token::{Marks, Token, tokenize};
use crate::syntax::{errors, literal};

const SPACING: Marks = Marks::STARTS_LINE.union(Marks::FOLLOWS_SPACE);

#[derive(Clone, Copy, Default)]
pub struct Macro<'a> {
    /// None for `__LINE__` and `__FILE__`, which have no body.
    span: Span,
    /// `None` without parentheses.
    params: Option<&'a [&'a str]>,
    /// Whether the last parameter takes all further arguments.
    is_variadic: bool,
    body: &'a [Piece<'a>],
    is_expanding: bool,
}

/// A token of a macro's body.
#[derive(Clone, Copy)]
struct Piece<'a> {
    token: Token<'a>,
    /// The index of the parameter that it names.
    parameter: Option<usize>,
}

impl Macro<'_> {
    fn is_same(&self, other: &Self) -> bool {
        self.params == other.params
            && self.body.iter().map(|piece| piece.token.text).eq(other.body.iter().map(|piece| piece.token.text))
    }
}

pub fn built_in<'a>() -> FxHashMap<&'a str, Macro<'a>> {
    let mut macros = FxHashMap::with_capacity_and_hasher(28, Default::default());
    macros.extend(["__LINE__", "__FILE__"].map(|name| (name, Macro::default())));
    macros
}

pub fn initial(name: &str) -> u64 {
    1 << (name.bytes().next().unwrap_or_default() % 64)
}

struct Argument<'a> {
    written: Vec<Token<'a>>,
    expanded: OnceCell<Vec<Token<'a>>>,
}

impl<'a> Preprocessor<'_, 'a> {
    /// `line` is what follows the name.
    pub(super) fn define(&mut self, name: Token<'a>, line: &[Token<'a>]) -> Result<(), Diagnostic> {
        let mut definition = Macro { span: name.span, ..Macro::default() };
        let mut body = line;
        if let [open, rest @ ..] = line
            && open.kind == Kind::LParen
            && !open.marks.contains(Marks::FOLLOWS_SPACE)
        {
            let close = rest.iter().position(|token| token.kind == Kind::RParen);
            let close =
                close.ok_or_else(|| Diagnostic::error(open.span, "expected `)` after the macro's parameters"))?;
            definition.is_variadic = close > 0 && rest[close - 1].kind == Kind::Ellipsis;
            definition.params = Some(self.syntax.arena.alloc_slice_copy(&parameters(open, &rest[..close])?));
            body = &rest[close + 1..];
        }
        let indices: FxHashMap<&str, usize> = definition.params.unwrap_or_default().iter().copied().zip(0..).collect();
        let pieces = body.iter().map(|&token| Piece { token, parameter: indices.get(token.text).copied() });
        definition.body = self.syntax.arena.alloc_slice_fill_iter(pieces);
        check_operators(definition.body)?;
        self.macro_initials |= initial(name.text);
        if let Some(earlier) = self.macros.insert(name.text, definition).filter(|earlier| !earlier.is_same(&definition))
        {
            let warning = Diagnostic::warning(
                Warning::MacroRedefined,
                name.span,
                format!("the macro `{}` is redefined", name.text),
            );
            self.report(warning.with_label(earlier.span, "it was defined here"));
        }
        Ok(())
    }

    /// Replaces a use of the macro that `name` names with its expansion, unless this is no use of it.
    pub(super) fn expand(&mut self, name: &mut Token<'a>) -> bool {
        let definition = self.macros[name.text];
        if definition.is_expanding || name.marks.contains(Marks::NEVER_EXPANDS) {
            name.marks |= Marks::NEVER_EXPANDS;
            return false;
        }
        if definition.span.is_none() {
            self.expand_place(name);
            return false;
        }
        let is_in_file = self.pending.is_empty();
        let mut arguments = Vec::new();
        if definition.params.is_some() {
            let next = self.next_unexpanded();
            if next.kind != Kind::LParen {
                self.pending.push(next);
                return false;
            }
            let Some(read) = self.arguments(name, &definition) else { return true };
            arguments = read;
        }
        if is_in_file {
            self.notes.macro_uses.push((name.span, definition.span));
        }
        let mut expansion = self.substitute(name, &definition, definition.body, &arguments);
        if let Some(first) = expansion.first_mut() {
            space_like(first, name);
        }
        self.macros.entry(name.text).and_modify(|definition| definition.is_expanding = true);
        self.pending.push(Token { kind: Kind::EndOfMacro, ..*name });
        self.pending.extend(expansion.into_iter().rev());
        true
    }

    pub(super) fn finish_expansion(&mut self, name: &'a str) {
        self.macros.entry(name).and_modify(|definition| definition.is_expanding = false);
    }

    /// `__LINE__` and `__FILE__`.
    fn expand_place(&mut self, name: &mut Token<'a>) {
        let (path, line) = self.syntax.sources.line(name.span).unwrap_or_default();
        let (kind, text) = if name.text == "__LINE__" {
            (Kind::Number, line.to_string())
        } else {
            (Kind::String, literal::quote(path))
        };
        (name.kind, name.text) = (kind, self.syntax.arena.alloc_str(&text));
    }

    /// Charges for tokens that a macro reads or makes, and says whether to go on.
    fn spend(&mut self, name: &Token, work: usize) -> bool {
        self.used.macro_work += work;
        if self.used.macro_work > limits::MACRO_WORK {
            self.stop(name.span, format!("macros expand to more than {} tokens here", limits::MACRO_WORK));
        }
        !self.has_stopped
    }

    /// Reads up to the `)` that ends a macro call.
    fn arguments(&mut self, name: &Token, definition: &Macro) -> Option<Vec<Argument<'a>>> {
        let expected = definition.params?.len();
        let mut arguments = vec![Vec::new()];
        let mut depth = 0;
        while self.spend(name, 1) {
            let token = self.next_unexpanded();
            match token.kind {
                Kind::End => {
                    self.pending.push(token);
                    self.error(name.span, format!("expected `)` after the arguments of the macro `{}`", name.text));
                    return None;
                }
                Kind::RParen if depth == 0 => break,
                Kind::Comma if depth == 0 && !(definition.is_variadic && arguments.len() == expected) => {
                    arguments.push(Vec::new());
                    continue;
                }
                Kind::LParen => depth += 1,
                Kind::RParen => depth -= 1,
                _ => {}
            }
            arguments.last_mut()?.push(token);
        }
        let given = if expected == 0 && arguments.len() == 1 && arguments[0].is_empty() { 0 } else { arguments.len() };
        if given != expected && !(definition.is_variadic && given + 1 == expected) {
            let plural = if expected == 1 { "" } else { "s" };
            let message = format!("the macro `{}` takes {expected} argument{plural}, not {given}", name.text);
            let error = Diagnostic::error(name.span, message).with_label(definition.span, "it is defined here");
            self.report(errors::point_into_macro(error, name, &self.syntax.sources));
            return None;
        }
        arguments.resize(expected, Vec::new());
        Some(arguments.into_iter().map(|written| Argument { written, expanded: OnceCell::new() }).collect())
    }

    /// Expands tokens as if nothing followed them.
    pub(super) fn expand_alone(&mut self, tokens: &[Token<'a>]) -> Vec<Token<'a>> {
        self.isolate(tokens);
        std::iter::repeat_with(|| self.next_expanded()).take_while(|token| token.kind != Kind::End).collect()
    }

    /// Makes `tokens` the next to be read, with an `End` after them.
    pub(super) fn isolate(&mut self, tokens: &[Token<'a>]) {
        self.pending.push(Token::end(Span::NONE));
        self.pending.extend(tokens.iter().rev());
    }

    fn expanded<'r>(&mut self, name: &Token, argument: &'r Argument<'a>) -> &'r [Token<'a>] {
        argument.expanded.get_or_init(|| {
            if self.used.argument_depth == limits::BRACKET_DEPTH {
                self.stop(name.span, format!("macro calls are nested more than {} deep", limits::BRACKET_DEPTH));
                return Vec::new();
            }
            self.used.argument_depth += 1;
            let tokens = self.expand_alone(&argument.written);
            self.used.argument_depth -= 1;
            tokens
        })
    }

    /// `body` with its parameters replaced and its `#` and `##` done.
    fn substitute(
        &mut self,
        name: &Token,
        definition: &Macro<'a>,
        mut body: &[Piece<'a>],
        arguments: &[Argument<'a>],
    ) -> Vec<Token<'a>> {
        let mut out: Vec<Token> = Vec::with_capacity(body.len());
        let rest_argument = arguments.last().filter(|_| definition.is_variadic);
        // Where the left operand of a `##` would start in `out`, and whether one has just been passed.
        let (mut left, mut pastes) = (0, false);
        while let [Piece { token, parameter }, rest @ ..] = body {
            body = rest;
            if token.kind == Kind::HashHash {
                pastes = true;
                continue;
            }
            let start = out.len();
            let stringized = rest.first().filter(|_| token.kind == Kind::Hash).and_then(|next| next.parameter);
            if let Some(index) = stringized {
                body = &rest[1..];
                out.push(self.stringize(name, &arguments[index].written));
            } else if let Some(index) = *parameter {
                let is_operand = pastes || rest.first().is_some_and(|next| next.token.kind == Kind::HashHash);
                out.extend(if is_operand { &arguments[index].written } else { self.expanded(name, &arguments[index]) });
                // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if nothing follows.
                let is_rest = definition.is_variadic && index + 1 == arguments.len();
                if pastes && is_rest && start > left && out[start - 1].kind == Kind::Comma {
                    out.truncate(if out.len() == start { start - 1 } else { out.len() });
                    pastes = false;
                }
            } else if let (Some(rest_argument), Some((optional, after))) = (rest_argument, optional_part(token, rest)) {
                body = after;
                if !self.expanded(name, rest_argument).is_empty() {
                    out.extend(self.substitute(name, definition, optional, arguments));
                }
            } else {
                out.push(Token { span: name.span, ..*token });
            }
            if let Some(first) = out.get_mut(start) {
                space_like(first, token);
            }
            if !std::mem::take(&mut pastes) {
                left = start.min(out.len());
            } else if left < start && start < out.len() {
                self.paste(name, &mut out, start);
            }
            if !self.spend(name, 1 + out.len().saturating_sub(start)) {
                break;
            }
        }
        out
    }

    fn stringize(&mut self, name: &Token, argument: &[Token]) -> Token<'a> {
        let mut text = String::new();
        for token in argument {
            if !text.is_empty() && token.marks.intersects(SPACING) {
                text.push(' ');
            }
            text += token.text;
        }
        self.spend(name, text.len());
        let text = self.syntax.arena.alloc_str(&literal::quote(&text));
        Token { text, kind: Kind::String, ..Token::end(name.span) }
    }

    /// Joins the token at `right` to the one before it. Text that is no single token gives several, as in slangc.
    fn paste(&mut self, name: &Token, out: &mut Vec<Token<'a>>, right: usize) {
        // `>>` is two tokens here, but one to the user.
        let left = right - 1 - usize::from(right >= 2 && out[right - 2].kind == Kind::HalfShift);
        let (first, text) = (out[left], out[left..=right].iter().map(|token| token.text).collect::<String>());
        self.spend(name, text.len());
        let mut pasted = tokenize(self.syntax.arena.alloc_str(&text), 0);
        for (index, token) in pasted.iter_mut().enumerate() {
            (token.span, token.marks) = (name.span, if index == 0 { first.marks & SPACING } else { Marks::empty() });
        }
        out.splice(left..=right, pasted);
    }
}

/// Gives a token the spacing of the one that it replaces.
fn space_like(token: &mut Token, replaced: &Token) {
    token.marks = (token.marks - SPACING) | (replaced.marks & SPACING);
}

/// That each `#` and `##` has its operands.
fn check_operators(body: &[Piece]) -> Result<(), Diagnostic> {
    for (index, Piece { token, .. }) in body.iter().enumerate() {
        let next = body.get(index + 1);
        let fault = match token.kind {
            Kind::HashHash if index == 0 || next.is_none() => "`##` needs a token on each side",
            Kind::Hash if next.is_none_or(|next| next.parameter.is_none()) => {
                "`#` needs one of the macro's parameters after it"
            }
            _ => continue,
        };
        return Err(Diagnostic::error(token.span, fault));
    }
    Ok(())
}

fn parameters<'a>(open: &Token, list: &[Token<'a>]) -> Result<Vec<&'a str>, Diagnostic> {
    let mut names = Vec::new();
    let mut written = list.split(|token| token.kind == Kind::Comma).filter(|_| !list.is_empty()).peekable();
    while let Some(parameter) = written.next() {
        let span = parameter.first().unwrap_or(open).span;
        let is_last = written.peek().is_none();
        let name = match parameter {
            [name] if name.is_word() => name.text,
            [dots] if is_last && dots.kind == Kind::Ellipsis => "__VA_ARGS__",
            [name, dots] if is_last && name.is_word() && dots.kind == Kind::Ellipsis => name.text,
            _ => return Err(Diagnostic::error(span, "expected the name of a macro parameter")),
        };
        if names.len() == limits::MACRO_PARAMETERS {
            return Err(Diagnostic::error(span, format!("a macro has at most {} parameters", names.len())));
        }
        if names.contains(&name) {
            return Err(Diagnostic::error(span, format!("the macro has two parameters named `{name}`")));
        }
        names.push(name);
    }
    Ok(names)
}

/// What `__VA_OPT__(...)` holds and what follows it. It does not nest.
fn optional_part<'t, 'a>(token: &Token, rest: &'t [Piece<'a>]) -> Option<(&'t [Piece<'a>], &'t [Piece<'a>])> {
    if token.text != "__VA_OPT__" || rest.first()?.token.kind != Kind::LParen {
        return None;
    }
    let mut depth = 0;
    let close =
        rest.iter().take_while(|inner| inner.token.text != token.text).position(|Piece { token, .. }| {
            depth += i32::from(token.kind == Kind::LParen) - i32::from(token.kind == Kind::RParen);
            depth == 0
        })?;
    Some((&rest[1..close], &rest[close + 1..]))
}
