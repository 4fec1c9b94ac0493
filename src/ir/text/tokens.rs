//! Splits IR text into tokens, and hands them out with errors that say what was expected.

use crate::ir::{Named, Text};
use crate::source::{Diagnostic, Span};

pub type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword, a number, or the name of an operation or a type.
    Word,
    /// `%value`, `@global`, `$struct` or `'label`.
    Name,
    String,
    Punctuation,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    pub span: Span,
    pub starts_line: bool,
}

pub struct Tokens<'t> {
    pub all: Vec<Token<'t>>,
    next: usize,
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '.')
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> Option<usize> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    strings.next()?.ok().map(|_| strings.byte_offset())
}

fn word_length(text: &str) -> usize {
    text.find(|character| !is_word_character(character)).unwrap_or(text.len())
}

fn measure(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    Some(match first {
        '"' => (Kind::String, string_length(text)?),
        '%' | '@' | '$' | '\'' => {
            let quoted = 1 + if text[1..].starts_with('"') { string_length(&text[1..])? } else { 0 };
            (Kind::Name, quoted + word_length(&text[quoted..]))
        }
        _ if text.starts_with("->") || text.starts_with("#[") => (Kind::Punctuation, 2),
        '-' | '0'..='9' => {
            let length = 1 + word_length(&text[1..]);
            let has_negative_exponent = text[..length].ends_with('e') && text[length..].starts_with('-');
            (Kind::Word, if has_negative_exponent { length + 1 + word_length(&text[length + 1..]) } else { length })
        }
        _ if is_word_character(first) => (Kind::Word, word_length(text)),
        _ => (Kind::Punctuation, first.len_utf8()),
    })
}

/// The name that a token such as `%sum.2` or `@"Pair<int>"` suggests; a bare number suggests none.
pub fn hint(token: &str) -> Option<Text> {
    let name = &token[1..];
    if name.starts_with('"') {
        return serde_json::Deserializer::from_str(name).into_iter::<String>().next()?.ok().map(Text::from);
    }
    let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let stem = name.rsplit_once('.').filter(|(_, suffix)| is_number(suffix)).map_or(name, |(stem, _)| stem);
    (!is_number(stem)).then(|| stem.into())
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str, start: u32) -> Parsed<Self> {
        let span = |from: usize, to: usize| Span { start: start + from as u32, end: start + to as u32 };
        let (mut all, mut offset, mut starts_line) = (Vec::new(), 0, true);
        while let Some(first) = text[offset..].chars().next() {
            let rest = &text[offset..];
            if first.is_whitespace() {
                starts_line |= first == '\n';
                offset += first.len_utf8();
            } else if rest.starts_with("//") {
                offset += rest.find('\n').unwrap_or(rest.len());
            } else {
                let malformed = || Diagnostic::error(span(offset, offset + 1), "malformed string");
                let (kind, length) = measure(rest).ok_or_else(malformed)?;
                all.push(Token { kind, text: &rest[..length], span: span(offset, offset + length), starts_line });
                (offset, starts_line) = (offset + length, false);
            }
        }
        all.push(Token { kind: Kind::End, text: "", span: span(offset, offset), starts_line: true });
        Ok(Tokens { all, next: 0 })
    }

    pub fn peek(&self) -> Token<'t> {
        self.all[self.next]
    }

    pub fn take(&mut self) -> Token<'t> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    pub fn accept(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text;
        self.next += usize::from(is_next);
        is_next
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let found = if token.kind == Kind::End { "the end".into() } else { format!("`{}`", token.text) };
        Diagnostic::error(token.span, format!("expected {what}, found {found}"))
    }

    /// The next token, if `read` makes something of it.
    pub fn read<T>(&mut self, what: &str, read: impl FnOnce(&'t str) -> Option<T>) -> Parsed<T> {
        let value = read(self.peek().text).ok_or_else(|| self.expected(what))?;
        self.take();
        Ok(value)
    }

    pub fn name(&mut self, sigil: char) -> Parsed<Token<'t>> {
        if self.peek().text.starts_with(sigil) {
            Ok(self.take())
        } else {
            Err(self.expected(&format!("a name that starts with `{sigil}`")))
        }
    }

    pub fn string(&mut self) -> Parsed<Text> {
        self.read("a string", |text| serde_json::from_str::<String>(text).ok().map(Text::from))
    }

    pub fn number<T: std::str::FromStr>(&mut self) -> Parsed<T> {
        self.read("a number in range", |text| text.parse().ok())
    }

    pub fn named<T: Named>(&mut self) -> Parsed<T> {
        let Some(value) = T::from_name(self.peek().text) else {
            let names: Vec<_> = T::ALL.iter().map(|value| value.name()).collect();
            return Err(self.expected(&format!("one of {}", names.join(", "))));
        };
        self.take();
        Ok(value)
    }
}
