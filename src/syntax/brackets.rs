//! Passes over the tokens before parsing. They bound nesting and decide which `<` opens generic arguments and which `(`
//! opens a cast, which lets the grammar read any expression without backtracking. Where only the meaning of a name can
//! tell, the token is marked doubtful and the checker has the last word.

use super::kind::{Class, Kind};
use super::token::{Marks, Token};
use crate::base::limits;
use crate::source::Diagnostic;

/// Refuses brackets that are nested too deeply. Otherwise says whether every brace has its partner.
pub fn check_nesting(tokens: &[Token]) -> Result<bool, Diagnostic> {
    // The depth outside each open brace.
    let mut braces: Vec<usize> = Vec::new();
    let (mut depth, mut is_balanced) = (0, true);
    for token in tokens {
        match token.kind {
            Kind::LParen | Kind::LBracket => depth += 1,
            Kind::RParen | Kind::RBracket => depth = usize::saturating_sub(depth, 1),
            Kind::LBrace => {
                braces.push(depth);
                depth += 1;
            }
            Kind::RBrace => {
                is_balanced &= !braces.is_empty();
                depth = braces.pop().unwrap_or(0);
            }
            _ => continue,
        }
        if depth > limits::BRACKET_DEPTH {
            let message = format!("brackets are nested more than {} deep", limits::BRACKET_DEPTH);
            return Err(Diagnostic::error(token.span, message));
        }
    }
    Ok(is_balanced && braces.is_empty())
}

pub fn disambiguate(tokens: &mut [Token]) {
    // Open brackets, and the `<`s that may yet prove to be such.
    let mut open: Vec<usize> = Vec::new();
    for index in 0..tokens.len() {
        let kind = tokens[index].kind;
        match kind {
            Kind::KwDefault | Kind::KwEach | Kind::WordPrefix if is_plain_name(tokens, index) => {
                tokens[index].kind = Kind::Identifier
            }
            Kind::LParen | Kind::LBracket | Kind::LBrace => open.push(index),
            Kind::Less if index > 0 && Class::NAME.has(tokens[index - 1].kind) => open.push(index),
            Kind::Greater | Kind::HalfShift => {
                let Some(opener) = open.pop_if(|&mut opener| tokens[opener].kind == Kind::Less) else { continue };
                tokens[opener].closer = index as u32;
                let is_nested = open.last().is_some_and(|&outer| tokens[outer].kind == Kind::Less);
                let reading = read_angle(kind_at(tokens, index + 1), is_nested);
                reading.apply(&mut tokens[opener], Kind::LAngle);
            }
            Kind::RParen | Kind::RBracket | Kind::RBrace => {
                drop_angles(&mut open, tokens);
                let Some(opener) = open.pop() else { continue };
                tokens[opener].closer = index as u32;
                if kind == Kind::RParen && tokens[opener].kind == Kind::LParen {
                    read_parenthesis(tokens, opener).apply(&mut tokens[opener], Kind::LCast);
                }
            }
            Kind::Semicolon | Kind::Question | Kind::Colon => drop_angles(&mut open, tokens),
            _ if Class::ASSIGNMENT.has(kind) => drop_angles(&mut open, tokens),
            _ => {}
        }
    }
}

/// Whether a word that can be a keyword is used as a name here. `default` is one unless it labels a case, and a
/// function may be called `each`, `expand`, `try` or `new`.
fn is_plain_name(tokens: &[Token], index: usize) -> bool {
    /// Bounds the search in a long statement.
    const REACH: usize = 256;
    let is_in_statement = |token: &&Token| !matches!(token.kind, Kind::Semicolon | Kind::LBrace | Kind::RBrace);
    let (before, after) = (tokens[..index].iter().rev().take(REACH), tokens[index + 1..].iter().take(REACH));
    let next = kind_at(tokens, index + 1);
    match tokens[index].text {
        "default" => {
            let starts_statement = before.take(1).all(|last| !is_in_statement(&last) || last.kind == Kind::Colon);
            !starts_statement || !(matches!(next, Kind::Colon | Kind::LBrace) || Class::WORD.has(next))
        }
        _ if next != Kind::LParen => false,
        "each" => !before.take_while(is_in_statement).any(|token| token.kind == Kind::WordPrefix),
        "expand" => !after.take_while(is_in_statement).any(|token| token.kind == Kind::KwEach),
        _ => true,
    }
}

fn drop_angles(open: &mut Vec<usize>, tokens: &[Token]) {
    while open.pop_if(|&mut opener| tokens[opener].kind == Kind::Less).is_some() {}
}

fn kind_at(tokens: &[Token], index: usize) -> Kind {
    tokens.get(index).map_or(Kind::End, |token| token.kind)
}

/// Whether a token has its special meaning.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    No,
    Unlikely,
    Likely,
    Yes,
}

impl Reading {
    fn apply(self, token: &mut Token, special: Kind) {
        if matches!(self, Reading::Likely | Reading::Yes) {
            token.kind = special;
        }
        token.marks.set(Marks::DOUBTFUL, matches!(self, Reading::Unlikely | Reading::Likely));
    }
}

/// Whether `kind` begins an operand and cannot continue an expression.
fn begins_operand(kind: Kind) -> bool {
    let is_name = Class::NAME.has(kind) && !matches!(kind, Kind::KwIs | Kind::KwAs);
    is_name || Class::LITERAL.has(kind) || matches!(kind, Kind::String | Kind::Bang | Kind::Tilde)
}

fn is_prefix_or_infix(kind: Kind) -> bool {
    matches!(kind, Kind::Plus | Kind::Minus | Kind::Star | Kind::Ampersand)
}

/// For `name<...>`, by the token that follows. A declaration's type needs no mark, since there any `<` will do.
fn read_angle(next: Kind, is_nested: bool) -> Reading {
    match next {
        Kind::Greater | Kind::HalfShift if is_nested => Reading::Likely,
        Kind::Greater | Kind::HalfShift | Kind::Increment | Kind::Decrement => Reading::No,
        _ if matches!(next, Kind::LParen | Kind::Scope) || is_prefix_or_infix(next) => Reading::Likely,
        _ if begins_operand(next) => Reading::No,
        _ => Reading::Yes,
    }
}

/// For `(...)`, by what it holds and what follows. The mark matters only where an operand begins.
fn read_parenthesis(tokens: &[Token], opener: usize) -> Reading {
    let closer = tokens[opener].closer as usize;
    let next = kind_at(tokens, closer + 1);
    let steps = matches!(next, Kind::Increment | Kind::Decrement);
    let is_certain =
        begins_operand(next) || next == Kind::LBrace || steps && begins_operand(kind_at(tokens, closer + 2));
    let may_be_operand =
        matches!(next, Kind::LParen | Kind::Scope) || steps && kind_at(tokens, closer + 2) == Kind::LParen;
    if !(is_certain || may_be_operand || is_prefix_or_infix(next)) {
        return Reading::No;
    }
    match read_type(tokens, opener + 1, closer) {
        Reading::No => Reading::No,
        Reading::Yes => Reading::Yes,
        _ if is_certain => Reading::Yes,
        _ if next == Kind::LParen => Reading::Likely,
        reading => reading,
    }
}

/// Whether the tokens from `start` up to `end` are a type.
fn read_type(tokens: &[Token], start: usize, end: usize) -> Reading {
    let is_name = |index: usize| Class::NAME.has(tokens[index].kind);
    let mut index = start;
    while index < end && is_name(index + 1) && Class(Kind::TypeModifier, Kind::Signedness).has(tokens[index].kind) {
        index += 1;
    }
    // `(each v)` may be a value too.
    let is_element = index > start && tokens[start].kind == Kind::KwEach;
    let is_modified = index > start && !is_element;
    if tokens[start].kind == Kind::WordPrefix && index > start {
        return Reading::No;
    }
    index += usize::from(tokens[index].kind == Kind::Scope);
    if !is_name(index) {
        return Reading::No;
    }
    let name = tokens[index].text;
    let is_made_of =
        |scalar| name.strip_prefix(scalar).is_some_and(|rest: &str| !rest.starts_with(char::is_alphabetic));
    let mut is_pointer = false;
    index += 1;
    while index < end {
        match tokens[index].kind {
            Kind::Dot | Kind::Scope if is_name(index + 1) && !is_pointer => index += 1,
            Kind::LAngle | Kind::LBracket => index = index.max(tokens[index].closer as usize),
            Kind::Star => is_pointer = true,
            Kind::IntegerWord if is_modified => {}
            _ => return Reading::No,
        }
        index += 1;
    }
    match () {
        () if is_modified || is_pointer => Reading::Yes,
        () if ["float", "int", "uint", "half", "double", "bool"].into_iter().any(is_made_of) => Reading::Likely,
        () => Reading::Unlikely,
    }
}
