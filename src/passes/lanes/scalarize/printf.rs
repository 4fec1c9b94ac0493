//! `printf`. The format is rewritten to fit the arguments, since C's is undefined where the two disagree.

use super::super::routines::{Purity, Routine};
use super::Scalarizer;
use super::values::Flat;
use crate::ir::{Args, ConstantKind, Scalar, Type, TypeId, Value};

/// `%-8.3v2lf`
struct Conversion<'a> {
    /// Flags, width and precision.
    style: &'a str,
    letter: char,
    length: usize,
}

/// What follows a `%`.
fn conversion(text: &str) -> Option<Conversion<'_>> {
    let after_flags = text.trim_start_matches(['-', '+', ' ', '#', '0']);
    let after_width = after_flags.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let precision = after_width.strip_prefix('.');
    let after_style =
        precision.map_or(after_width, |rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    let rest = after_style.trim_start_matches(['v', '2', '3', '4', 'h', 'l', 'z']);
    let letter = rest.chars().next().filter(|&letter| "diuoxXfFeEgGaAcsp".contains(letter))?;
    let mut length = text.len() - rest.len() + 1;
    // Vulkan writes a 64-bit integer as `%ul`.
    if letter == 'u' && rest[1..].starts_with('l') && !rest[2..].starts_with(char::is_alphabetic) {
        length += 1;
    }
    Some(Conversion { style: &text[..text.len() - after_style.len()], letter, length })
}

impl Scalarizer<'_, '_> {
    pub fn printf(&mut self, args: &[Value]) -> Flat {
        let Some(text) = self.out.defs.as_string(args[0]).cloned() else {
            return self.unsupported("a format that is not constant", TypeId::VOID);
        };
        let (mut format, mut printed) = (String::new(), Args::new());
        let (mut rest, mut values) = (text.split('\0').next().unwrap_or_default(), args[1..].iter());
        while let Some((before, after)) = rest.split_once('%') {
            format += before;
            match conversion(after).and_then(|conversion| Some((conversion, *values.next()?))) {
                Some((conversion, value)) => {
                    format += &self.printable(&conversion, value, &mut printed);
                    rest = &after[conversion.length..];
                }
                None => {
                    format += "%%";
                    rest = after.strip_prefix('%').unwrap_or(after);
                }
            }
        }
        format += rest;
        if !format.is_empty() {
            let string = self.out.defs.types.intern(Type::String);
            printed.insert(
                0,
                Value::Constant(self.out.defs.constants.intern(string, ConstantKind::String(format.into()))),
            );
            self.out.call(Routine::plain("print", Purity::Writes), &printed, TypeId::VOID);
        }
        Flat::nothing()
    }

    /// Adds the components of `value` to `printed`, as 64-bit numbers, and gives their part of the format.
    fn printable(&mut self, conversion: &Conversion, value: Value, printed: &mut Args) -> String {
        let Conversion { style, letter, .. } = *conversion;
        if let Some(text) = self.out.defs.as_string(value).cloned() {
            return text.replace('%', "%%").replace('\0', "");
        }
        let ty = self.type_of(value);
        if self.out.defs.types.scalar_of(ty).is_none() && self.out.defs.types.as_pointer(ty).is_none() {
            self.error("`printf` prints scalars, vectors, matrices and strings");
            return String::new();
        }
        let scalar = self.scalar_of(value);
        let (from, to, specifier) = match letter {
            'c' => (scalar, Scalar::U32, "%c".to_owned()),
            'd' | 'i' if scalar == Scalar::U32 => (Scalar::I32, Scalar::I64, format!("%{style}lld")),
            'd' | 'i' => (scalar, Scalar::I64, format!("%{style}lld")),
            'u' | 'o' | 'x' | 'X' if scalar == Scalar::I32 => (Scalar::U32, Scalar::U64, format!("%{style}ll{letter}")),
            'u' | 'o' | 'x' | 'X' => (scalar, Scalar::U64, format!("%{style}ll{letter}")),
            's' | 'p' => (scalar, Scalar::U64, "0x%llx".to_owned()),
            _ => (scalar, Scalar::F64, format!("%{style}{letter}")),
        };
        let leaves = self.leaves(value);
        printed.extend(leaves.iter().map(|&leaf| self.convert(leaf, from, to)));
        vec![specifier; leaves.len()].join(", ")
    }
}
