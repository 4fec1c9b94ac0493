//! Puts pest's failures into the user's words.

use pest::error::{ErrorVariant, InputLocation};

use super::kind::{Class, Kind};
use super::limits;
use super::parser::{Error, Rule};
use super::token::Token;
use crate::source::{Diagnostic, Sources, Span};

/// Of the rules that failed at one place, the first listed here is named.
const EXPECTATIONS: &[(&[Rule], &str)] = &[
    (&[Rule::missing_while], "`while`"),
    (&[Rule::missing_comma], "`,` or `)`"),
    (&[Rule::missing_r_paren], "`)`"),
    (&[Rule::missing_r_bracket], "`]`"),
    (&[Rule::missing_r_brace], "`}`"),
    (&[Rule::missing_l_brace], "`{`"),
    (&[Rule::missing_colon], "`:`"),
    (&[Rule::missing_assign], "`=`"),
    (&[Rule::missing_semicolon], "`;`"),
    (&[Rule::missing_l_paren, Rule::parameters, Rule::arguments], "`(`"),
    (&[Rule::missing_greater], "`>`"),
    (&[Rule::missing_end], "an operator"),
    (&[Rule::statement], "a statement"),
    (&[Rule::declaration, Rule::top_level], "a declaration"),
    (&[Rule::expr, Rule::list, Rule::atom, Rule::generic_argument, Rule::whole_expression], "an expression"),
    (&[Rule::parameter], "a parameter"),
    (&[Rule::ty, Rule::type_name], "a type"),
    (&[Rule::members], "`{`"),
    (&[Rule::name, Rule::word, Rule::declarator, Rule::attribute], "a name"),
    (&[Rule::strings], "a string"),
];

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("this is nested more than {} deep", limits::TREE_DEPTH))
        .with_note("split it up with local variables or functions")
}

pub fn invalid_token(token: &Token) -> Diagnostic {
    let first = token.text.chars().next().unwrap_or_default();
    let message = match first {
        '/' => "this comment is never closed".to_string(),
        '"' | 'R' => "this string is never closed".to_string(),
        '\'' => "this character literal is never closed".to_string(),
        '\0' | char::REPLACEMENT_CHARACTER => {
            "the file is not UTF-8 here; save it as UTF-8, or as UTF-16 with a byte-order mark".to_string()
        }
        _ if first.is_ascii_graphic() => format!("unexpected character `{first}`"),
        _ if first.is_control() => format!("unexpected character U+{:04X}", first as u32),
        _ => format!("unexpected character `{first}` (U+{:04X})", first as u32),
    };
    let start = Span { end: token.span.end.min(token.span.start + first.len_utf8() as u32), ..token.span };
    Diagnostic::error(start, message)
}

/// The index of the token at which a parse of `rule` that began at `start` failed, and what to say.
pub fn explain(error: &Error, tokens: &[Token], start: usize, rule: Rule) -> (usize, Diagnostic) {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = error.location;
    let index = start + offset;
    let (found, previous) = (tokens.get(index), index.checked_sub(1).map(|previous| &tokens[previous]));
    let span = found.or(previous).map_or(Span::NONE, |token| token.span);
    let ErrorVariant::ParsingError { positives, .. } = &error.variant else { return (index, too_deep(span)) };
    if let Some(invalid) = found.filter(|token| token.kind == Kind::Invalid) {
        return (index, invalid_token(invalid));
    }
    let failed = if offset == 0 { &[rule][..] } else { positives };
    let expected = EXPECTATIONS.iter().find(|(rules, _)| rules.iter().any(|rule| failed.contains(rule)));
    let message = match expected {
        Some((_, expected)) => format!("expected {expected}, found {}", describe(found)),
        None => format!("did not expect {} here", describe(found)),
    };
    let mut diagnostic = Diagnostic::error(span, message);
    if let (Some((_, "`;`")), Some(previous), Some(_)) = (expected, previous, found) {
        diagnostic = diagnostic.with_label(previous.span, "add `;` after this");
    }
    (index, diagnostic)
}

/// Moves a report about a token of a macro's body from where the macro was used to where the token is written.
pub fn point_into_macro(diagnostic: Diagnostic, token: &Token, sources: &Sources) -> Diagnostic {
    match sources.span_of(token.text).filter(|&written| written != token.span) {
        Some(span) => Diagnostic { span, ..diagnostic }.with_label(token.span, "where this macro is used"),
        None => diagnostic,
    }
}

fn describe(token: Option<&Token>) -> String {
    match token {
        None => "the end of the input".to_string(),
        Some(token) if token.kind == Kind::String => "a string".to_string(),
        Some(token) if token.kind == Kind::HalfShift => "`>>`".to_string(),
        Some(token) if token.kind > Class::NAME.1 => format!("the keyword `{}`", token.text),
        Some(token) => format!("`{}`", token.text),
    }
}
