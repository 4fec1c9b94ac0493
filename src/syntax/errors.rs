//! Puts pest's failures into the user's words.

use super::kind::{Class, Kind};
use super::pairs::{Mismatch, Rule};
use super::token::Token;
use crate::base::limits;
use crate::source::{Diagnostic, Sources, Span};

/// Runs of tokens, any one of which might be what is missing.
pub type Remedies = &'static [&'static [Kind]];

const NAME: Remedies = &[&[Kind::Identifier]];
const BRACES: Remedies = &[&[Kind::LBrace, Kind::RBrace]];

/// Of the rules that failed at one place, the first listed here is named.
const EXPECTATIONS: &[(&[Rule], &str, Remedies)] = &[
    (&[Rule::missing_while], "`while`", &[&[Kind::KwWhile]]),
    (&[Rule::missing_comma], "`,` or `)`", &[&[Kind::RParen], &[Kind::Comma]]),
    (&[Rule::missing_r_paren], "`)`", &[&[Kind::RParen], &[Kind::Comma]]),
    (&[Rule::missing_r_bracket], "`]`", &[&[Kind::RBracket]]),
    (&[Rule::missing_r_brace], "`}`", &[&[Kind::Comma]]),
    (&[Rule::missing_l_brace], "`{`", BRACES),
    (&[Rule::missing_colon], "`:`", &[&[Kind::Colon]]),
    (&[Rule::missing_assign], "`=`", &[&[Kind::Assign]]),
    (&[Rule::missing_semicolon], "`;`", &[&[Kind::Semicolon]]),
    (&[Rule::missing_l_paren, Rule::parameters, Rule::arguments], "`(`", &[&[Kind::LParen]]),
    (&[Rule::missing_greater], "`>`", &[&[Kind::Greater]]),
    (&[Rule::missing_end], "an operator", &[]),
    (&[Rule::statement], "a statement", &[]),
    (&[Rule::declaration, Rule::top_level], "a declaration", &[]),
    (&[Rule::expr, Rule::list, Rule::atom, Rule::generic_argument, Rule::whole_expression], "an expression", NAME),
    (&[Rule::parameter], "a parameter", NAME),
    (&[Rule::ty, Rule::type_name], "a type", NAME),
    (&[Rule::members], "`{`", BRACES),
    (&[Rule::name, Rule::word, Rule::declarator, Rule::attribute], "a name", NAME),
    (&[Rule::strings], "a string", &[]),
];

/// The syntax errors of one parse.
pub struct Faults {
    pub errors: Vec<Diagnostic>,
    /// The errors may all follow from one that was reported before.
    pub is_muted: bool,
    pub has_guessed_braces: bool,
    /// What was being built is too deep for later phases to walk.
    pub is_too_deep: bool,
    /// Errors that were found and left out, as they follow from others.
    pub dropped: usize,
    /// How many more tokens recovery may parse on trial.
    pub budget: usize,
}

impl Default for Faults {
    fn default() -> Self {
        Faults {
            errors: Vec::new(),
            is_muted: false,
            has_guessed_braces: false,
            is_too_deep: false,
            dropped: 0,
            budget: limits::RECOVERY_WORK,
        }
    }
}

impl Faults {
    pub fn are_too_many(&self) -> bool {
        self.is_too_deep || self.errors.len() >= limits::SYNTAX_ERRORS || self.dropped >= MOST_DROPPED
    }

    pub fn report(&mut self, error: Diagnostic) {
        if !self.are_too_many() {
            self.errors.push(error);
        }
    }

    pub fn give_up(&mut self, too_deep: Diagnostic) {
        self.report(too_deep);
        self.is_too_deep = true;
    }

    /// Those to show, in source order. A second one on a line is nearly always the same mistake.
    pub fn into_errors(mut self, sources: &Sources) -> Vec<Diagnostic> {
        // A fault in a macro's body belongs where the macro is used, which its label tells.
        let place = |error: &Diagnostic| error.labels.iter().find(|(_, text)| text == IN_MACRO).map(|&(span, _)| span);
        self.errors.sort_by_key(|error| sources.order(place(error).unwrap_or(error.span)));
        self.errors.dedup_by_key(|error| sources.line(place(error).unwrap_or(error.span)));
        self.errors.truncate(if self.is_muted { 0 } else { limits::SYNTAX_ERRORS });
        if let Some(last) = self.errors.get_mut(limits::SYNTAX_ERRORS - 1) {
            last.notes.push(format!("only the first {} syntax errors of a file are shown", limits::SYNTAX_ERRORS));
        }
        self.errors
    }
}

/// Finding an error takes a scan of the file, whether it is shown or not.
const MOST_DROPPED: usize = 200;
const IN_MACRO: &str = "where this macro is used";

fn expectation(failed: &[Rule]) -> Option<(&'static str, Remedies)> {
    let found = EXPECTATIONS.iter().find(|(rules, ..)| rules.iter().any(|rule| failed.contains(rule)));
    found.map(|&(_, words, remedies)| (words, remedies))
}

/// Where a parse failed, and what might let it go on. `None` if the text is too deep to read.
pub fn remedies(mismatch: &Mismatch) -> Option<(usize, Remedies)> {
    let place = mismatch.position;
    Some((place, expectation(mismatch.expected.as_ref()?).filter(|_| place > 0).map_or(&[], |(_, remedies)| remedies)))
}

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
pub fn explain(mismatch: &Mismatch, tokens: &[Token], start: usize, rule: Rule) -> (usize, Diagnostic) {
    let index = mismatch.position;
    let (found, previous) = (tokens.get(index), index.checked_sub(1).map(|previous| &tokens[previous]));
    let span = found.or(previous).map_or(Span::NONE, |token| token.span);
    let Some(failed) = &mismatch.expected else { return (index, too_deep(span)) };
    if let Some(invalid) = found.filter(|token| token.kind == Kind::Invalid) {
        return (index, invalid_token(invalid));
    }
    if let Some(advice) = foreign_syntax(&tokens[start..]) {
        return (index, Diagnostic::error(tokens[start].span, advice));
    }
    if let Some([.., parameters, semicolon, body]) = tokens.get(..=index)
        && (parameters.kind, semicolon.kind, body.kind) == (Kind::RParen, Kind::Semicolon, Kind::LBrace)
    {
        return (index, Diagnostic::error(semicolon.span, "remove this `;`, which parts the function from its body"));
    }
    let failed = if index == start { &[rule][..] } else { failed };
    let expected = expectation(failed).map(|(words, _)| words);
    let message = match expected {
        Some(expected) => format!("expected {expected}, found {}", describe(found)),
        None => format!("did not expect {} here", describe(found)),
    };
    let mut diagnostic = Diagnostic::error(span, message);
    if let (Some("`;`"), Some(previous), Some(_)) = (expected, previous, found) {
        diagnostic = diagnostic.with_label(previous.span, "add `;` after this");
    }
    (index, diagnostic)
}

/// What to write in place of a declaration of HLSL's or GLSL's that Slang lacks.
fn foreign_syntax(tokens: &[Token]) -> Option<&'static str> {
    match (tokens.first()?.text, tokens.get(1)?.text) {
        ("template", "<") => Some("Slang has generics, not templates; write `T f<T : IArithmetic>(T x)`"),
        ("precision", "highp" | "mediump" | "lowp") => {
            Some("Slang has no `precision` statement; remove it, or use `half`")
        }
        _ => None,
    }
}

/// Moves a report about a token of a macro's body from where the macro was used to where the token is written.
pub fn point_into_macro(diagnostic: Diagnostic, token: &Token, sources: &Sources) -> Diagnostic {
    match sources.span_of(token.text).filter(|&written| written != token.span) {
        Some(span) => Diagnostic { span, ..diagnostic }.with_label(token.span, IN_MACRO),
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
