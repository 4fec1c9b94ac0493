//! Turns the token table into the pest rules that `grammar.pest` is written in.

use crate::kind::{Class, KINDS, Kind};

pub const PATH: &str = "src/syntax/grammar.pest";

/// Each is one rule that matches any token in its ranges.
const CLASSES: &[(&str, &[Class])] = &[
    ("any_name", &[Class::NAME]),
    ("any_plain_name", &[Class(Kind::Identifier, Kind::ModifierWithArguments)]),
    ("any_word", &[Class::WORD]),
    ("any_atom", &[Class(Class::LITERAL.0, Kind::ModifierWithArguments)]),
    ("any_l_paren", &[Class(Kind::LCast, Kind::LParen)]),
    ("any_greater", &[Class(Kind::HalfShift, Kind::Greater)]),
    ("any_infix", &[Class(Kind::Greater, Kind::Ampersand)]),
    ("any_assignment", &[Class::ASSIGNMENT]),
    ("any_prefix", &[Class(Kind::Plus, Kind::Decrement)]),
    ("any_continuation", &[Class(Kind::Question, Kind::LParen), Class(Kind::KwIs, Kind::KwAs)]),
    ("any_type_continuation", &[Class(Kind::Less, Kind::LBracket)]),
    ("any_modifier", &[Class(Kind::KwIn, Kind::KwNoDiff)]),
    ("any_decoration_start", &[Class(Kind::KwGeneric, Kind::KwNoDiff), one(Kind::LBracket)]),
    ("any_declaration_start", &[Class(Kind::KwVar, Kind::KwSyntax), Class(Kind::KwStruct, Kind::KwTypedef)]),
    ("any_statement_keyword", &[Class(Kind::KwIf, Kind::KwIntrinsicAsm)]),
];

const fn one(kind: Kind) -> Class {
    Class(kind, kind)
}

/// pest's parser for the grammar, and the matcher's methods.
pub fn parsers(grammar: &str) -> String {
    let mut rules = String::new();
    let mut define = |name: &str, classes: &[Class]| {
        let ranges: Vec<String> = classes.iter().map(|&class| range(class)).collect();
        rules += &format!("{name} = _{{ {} }}\n", ranges.join(" | "));
    };
    KINDS.iter().for_each(|&kind| define(&snake_case(&format!("{kind:?}")), &[one(kind)]));
    CLASSES.iter().for_each(|(name, classes)| define(name, classes));
    let attributes = format!("#[grammar = {PATH:?}]\n#[grammar_inline = {rules:?}]");
    let methods = crate::matcher::methods(&format!("{grammar}\n{rules}"));
    format!("#[derive(pest_derive::Parser)]\n{attributes}\nstruct Grammar;\n{methods}")
}

/// A range even for one token: pest matches a string by calling `memcmp`.
fn range(Class(first, last): Class) -> String {
    format!(r"'\x{:02x}'..'\x{:02x}'", first as u8, last as u8)
}

fn snake_case(camel: &str) -> String {
    let mut snake = String::new();
    for letter in camel.chars() {
        if letter.is_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
