//! Numbers and strings as C-like languages write them.

use crate::ir::{Number, Scalar};

/// The shortest text that reads back as this finite float, always with a point or an exponent.
pub fn float_digits(number: Number) -> String {
    let value = number.to_float();
    match number.scalar {
        Scalar::F64 => format!("{value:?}"),
        Scalar::F32 => format!("{:?}", value as f32),
        _ => {
            let rounded = (0..8).filter_map(|digits| format!("{value:.digits$e}").parse::<f64>().ok());
            // glslang rounds a half's digits toward zero, so they must not fall short of it.
            let reads_back =
                |short: &f64| Number::from_float(Scalar::F16, *short) == number && short.abs() >= value.abs();
            let shortest = rounded.into_iter().find(reads_back);
            format!("{:?}", shortest.unwrap_or(value))
        }
    }
}

/// In decimal, or in hexadecimal for an unsigned number that looks like a mask or a hash.
pub fn integer_digits(number: Number) -> String {
    let value = number.to_int();
    let is_round = value % 1000 == 0;
    let is_mask = value >= 0xFF && (value + 1) & value == 0;
    if number.scalar.is_unsigned() && !is_round && (value > 0xFF_FFFF || is_mask) {
        format!("{value:#X}")
    } else {
        value.to_string()
    }
}

/// In quotes, on one line, with nothing in it that could end the string early.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' => literal += "\\\"",
            '\\' => literal += "\\\\",
            '\n' => literal += "\\n",
            '\t' => literal += "\\t",
            // A second question mark could start a trigraph.
            '?' if literal.ends_with('?') => literal += "\\?",
            _ if character.is_ascii_control() => literal += &format!("\\{:03o}", character as u32),
            _ => literal.push(character),
        }
    }
    literal + "\""
}
