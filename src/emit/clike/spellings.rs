//! Calls written from a pattern, such as `mix($0, $1, $2)`: `$0` is an argument, `$T0` its type, `$TR` the result's.

use super::{Dialect, Expr, Precedence, Printer};
use crate::ir::{Decoration, FunctionId, Inst, Space, StructId, Type, TypeId, Value, find_decoration};

/// What follows a `$`.
struct Placeholder<'p> {
    letters: &'p str,
    argument: Option<usize>,
    /// The text up to the next `$`.
    rest: &'p str,
}

fn placeholders(pattern: &str) -> impl Iterator<Item = Placeholder<'_>> {
    pattern.split('$').skip(1).map(|piece| {
        let letter_count =
            if piece.starts_with("TR") { 2 } else { usize::from(piece.starts_with(|c: char| c.is_ascii_uppercase())) };
        let (letters, numbered) = piece.split_at(letter_count);
        let rest = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        Placeholder { letters, argument: numbered[..numbered.len() - rest.len()].parse().ok(), rest }
    })
}

pub fn repeats_an_argument(pattern: &str) -> bool {
    let mut arguments: Vec<_> =
        placeholders(pattern).filter(|it| it.letters.is_empty()).map(|it| it.argument).collect();
    arguments.sort();
    arguments.windows(2).any(|pair| pair[0] == pair[1])
}

/// The names in a pattern, which nothing else may take.
pub fn called_names(pattern: &str) -> impl Iterator<Item = &str> {
    let words = pattern.split(|character| !is_word_character(character) && character != '$' && character != '.');
    words.filter_map(|word| word.split('.').next()).filter(|word| word.starts_with(char::is_alphabetic))
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn precedence(pattern: &str) -> Precedence {
    let operand = pattern.trim_start_matches(['+', '-', '!', '~']);
    match is_primary(operand.trim_end_matches(['+', '-'])) {
        true if operand.len() == pattern.len() => Precedence::Postfix,
        true => Precedence::Prefix,
        false => Precedence::Conditional,
    }
}

/// Whether a pattern has no operator outside its brackets, and is no cast.
fn is_primary(pattern: &str) -> bool {
    let (mut depth, mut previous) = (0, ' ');
    pattern.chars().all(|character| {
        let follows_cast = depth == 0 && previous == ')' && character != '.' && character != '[';
        depth += i32::from("([".contains(character)) - i32::from(")]".contains(character));
        previous = character;
        !follows_cast && (depth > 0 || is_word_character(character) || "$.)]".contains(character))
    })
}

impl<'a, D: Dialect> Printer<'a, D> {
    pub fn spelling(&self, callee: FunctionId) -> Option<&'a str> {
        find_decoration!(self.module.functions[callee].decorations, Decoration::Spelling(_, pattern) => &**pattern)
    }

    /// Whether it stands for a type of the language's own.
    pub fn is_spelled_struct(&self, ty: TypeId) -> bool {
        let is_spelling = |decoration: &Decoration| matches!(decoration, Decoration::Spelling(..));
        self.module.defs.types.as_struct(ty).is_some_and(|definition| definition.decorations.iter().any(is_spelling))
    }

    /// The name of such a struct. In its spelling, `$T0` is the type of its first field, and so on.
    pub fn spelled_struct(&mut self, id: StructId) -> Option<String> {
        let definition = &self.module.defs.types.structs[id];
        let pattern = find_decoration!(definition.decorations, Decoration::Spelling(_, text) => text.to_string())?;
        let fields = definition.fields.iter().enumerate();
        Some(
            fields.fold(pattern, |text, (index, field)| {
                text.replace(&format!("$T{index}"), &D::type_name(self, field.ty))
            }),
        )
    }

    /// Fills a pattern in from an instruction's operands and result. A bare name is called with all the operands.
    pub fn spell(&mut self, pattern: &str, inst: &Inst) -> Expr {
        let pattern = pattern.trim().trim_end_matches(';');
        if !inst.args.is_empty() && pattern.chars().all(is_word_character) {
            return Expr::call(pattern, inst.args.iter().map(|&arg| D::argument(self, arg)));
        }
        let mut text = pattern.split('$').next().unwrap_or_default().to_owned();
        for Placeholder { letters, argument, rest } in placeholders(pattern) {
            let filled = match (letters, argument.and_then(|index| inst.args.get(index).copied())) {
                ("TR", None) => Some(D::type_name(self, self.result_type(inst))),
                ("T", Some(operand)) => Some(self.type_of_argument(operand)),
                ("", Some(operand)) => {
                    let stands_alone =
                        text.trim_end().ends_with(['(', '[', ',']) && rest.trim_start().starts_with([')', ']', ',']);
                    Some(D::argument(self, operand).at(if stands_alone {
                        Precedence::Conditional
                    } else {
                        Precedence::Postfix
                    }))
                }
                (_, Some(operand)) => letters.chars().next().and_then(|letter| D::placeholder(self, letter, operand)),
                (_, None) => None,
            };
            if filled.is_none() {
                self.error(format!("a `$` in the spelling {pattern:?} names no argument; use `$0`, `$T0` or `$TR`"));
            }
            text.extend([filled.as_deref().unwrap_or_default(), rest]);
        }
        Expr::new(precedence(pattern), text)
    }

    /// An `out` or `inout` argument has the type of its place.
    fn type_of_argument(&mut self, argument: Value) -> String {
        let ty = self.type_of(argument);
        D::type_name(
            self,
            if let Type::Pointer(Space::Device, _) = self.kind(ty) { ty } else { self.pointee(argument) },
        )
    }
}
