//! The values of number, character and string literals. Errors are messages for the literal's place.

use std::borrow::Cow;
use std::iter::Peekable;
use std::num::IntErrorKind;
use std::str::Chars;

use super::ast::{ExprKind, FloatSuffix, IntSuffix};

pub fn number(written: &str) -> Result<ExprKind<'static>, String> {
    let is_plain = !written.bytes().any(|byte| byte == b'_' || byte.is_ascii_uppercase());
    let text = if is_plain { Cow::Borrowed(written) } else { written.replace('_', "").to_ascii_lowercase().into() };
    let value = match text.as_bytes() {
        bytes if bytes.contains(&b'#') => text.split_once("#inf").and_then(|(_, suffix)| float(f64::INFINITY, suffix)),
        [b'0', b'x', ..] if text.contains(['.', 'p']) => hex_float(&text[2..]),
        [b'0', b'x', ..] => return integer(written, &text[2..], 16),
        [b'0', b'b', ..] => return integer(written, &text[2..], 2),
        bytes if bytes.iter().any(|byte| matches!(byte, b'.' | b'e' | b'f' | b'h')) => decimal_float(&text),
        [b'0', b'0'..=b'9', ..] => return integer(written, &text[1..], 8),
        _ => return integer(written, &text, 10),
    };
    value.ok_or_else(|| malformed(written))
}

fn malformed(written: &str) -> String {
    format!("`{written}` is not a valid number")
}

fn integer(written: &str, text: &str, radix: u32) -> Result<ExprKind<'static>, String> {
    let (digits, suffix) = text.split_at(text.trim_end_matches(['u', 'l', 'z']).len());
    let suffix = match suffix {
        // One `l` is a `long` of 32 bits, as in HLSL.
        "" | "l" => IntSuffix::None,
        "u" | "ul" | "lu" => IntSuffix::Unsigned,
        "ll" => IntSuffix::Long,
        "ull" | "llu" => IntSuffix::UnsignedLong,
        "z" => IntSuffix::Size,
        "uz" | "zu" => IntSuffix::UnsignedSize,
        _ => return Err(malformed(written)),
    };
    match u64::from_str_radix(digits, radix) {
        Ok(value) => Ok(ExprKind::Int { value, suffix, is_decimal: radix == 10 }),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err(format!("`{written}` does not fit in 64 bits")),
        Err(_) => Err(malformed(written)),
    }
}

fn float(value: f64, suffix: &str) -> Option<ExprKind<'static>> {
    let suffix = match suffix {
        "" => FloatSuffix::None,
        "f" => FloatSuffix::Float,
        "h" | "hf" | "fh" => FloatSuffix::Half,
        "l" | "lf" | "fl" => FloatSuffix::Double,
        _ => return None,
    };
    Some(ExprKind::Float { value, suffix })
}

fn split_float_suffix(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(['f', 'h', 'l']).len())
}

fn decimal_float(text: &str) -> Option<ExprKind<'static>> {
    let (digits, suffix) = split_float_suffix(text);
    let value: f64 = digits.parse().ok()?;
    // Rounding to a double and then to a float can give the wrong neighbour.
    // That takes a double that lies halfway between two floats, and so ends in a run of zeros.
    let may_round_twice = matches!(suffix, "" | "f") && value.to_bits().trailing_zeros() >= 28;
    let direct = may_round_twice.then(|| digits.parse::<f32>().ok()).flatten().filter(|&direct| direct != value as f32);
    float(direct.map_or(value, f64::from), suffix)
}

fn hex_float(text: &str) -> Option<ExprKind<'static>> {
    let (digits, rest) = text.split_once('p')?;
    let (exponent, suffix) = split_float_suffix(rest);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&format!("{whole}{fraction}"), 16).ok()?;
    let exponent = (exponent.parse::<i64>().ok()?.saturating_sub(4 * fraction.len() as i64)).clamp(-2000, 2000) as i32;
    // In two steps, since the whole power may be out of range where the product is not.
    float(mantissa as f64 * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2), suffix)
}

pub fn character(written: &str) -> Result<ExprKind<'static>, String> {
    match unescape(written)?.chars().collect::<Vec<char>>()[..] {
        [only] => Ok(ExprKind::Int { value: only.into(), suffix: IntSuffix::Unsigned, is_decimal: false }),
        _ => Err("a character literal holds one character; a string takes double quotes".to_string()),
    }
}

pub fn string(written: &str) -> Result<Cow<'_, str>, String> {
    match written.strip_prefix("R\"").and_then(|raw| raw.split_once('(')) {
        Some((tag, body)) => Ok(body[..body.len() - tag.len() - 2].into()),
        None => unescape(written),
    }
}

fn unescape(quoted: &str) -> Result<Cow<'_, str>, String> {
    let body = &quoted[1..quoted.len() - 1];
    if !body.contains('\\') {
        return Ok(body.into());
    }
    let mut text = String::new();
    let mut chars = body.chars().peekable();
    while let Some(next) = chars.next() {
        if next != '\\' {
            text.push(next);
        } else if chars.next_if_eq(&'\n').is_none() {
            text.push(escape(&mut chars).ok_or("this literal has an escape that stands for no character")?);
        }
    }
    Ok(text.into())
}

fn escape(chars: &mut Peekable<Chars>) -> Option<char> {
    if chars.peek()?.is_digit(8) {
        return code_point(chars, 8, 3);
    }
    Some(match chars.next()? {
        'x' => code_point(chars, 16, 8)?,
        'u' => code_point(chars, 16, 4)?,
        'U' => code_point(chars, 16, 8)?,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'a' => '\x07',
        'b' => '\x08',
        'f' => '\x0c',
        'v' => '\x0b',
        other => other,
    })
}

fn code_point(chars: &mut Peekable<Chars>, radix: u32, most_digits: usize) -> Option<char> {
    let is_braced = chars.next_if_eq(&'{').is_some();
    let count = if is_braced { 8 } else { most_digits };
    let digits: String = std::iter::from_fn(|| chars.next_if(|next| next.is_digit(radix))).take(count).collect();
    if is_braced {
        chars.next_if_eq(&'}')?;
    }
    char::from_u32(u32::from_str_radix(&digits, radix).ok()?)
}

/// The literal that stands for `text`.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
