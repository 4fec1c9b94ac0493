//! Identifiers and types as each host language spells them.

use rustc_hash::FxHashSet;

use super::HostLanguage;
use crate::emit::clike::{CPP_WORDS, is_listed};
use crate::ir::Scalar;

const RUST_WORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield _";

/// Those that a host's own headers are likely to define.
const HOST_MACROS: &str = "ARGOT_NAMESPACE BUFSIZ CHAR_BIT CONST DELETE EOF ERROR FALSE IN INFINITE INFINITY NAN \
    NULL OPAQUE OPTIONAL OUT TRANSPARENT TRUE VOID errno far interface linux near small stderr stdin stdout unix";

/// C and Vulkan keep all names that start so for themselves.
const RESERVED_STARTS: &[&str] =
    &["__", "VK_", "VKAPI_", "VULKAN_", "STD_VIDEO_", "vulkan_video_", "PFN_vk", "M_PI", "FLT_", "DBL_"];

/// The integer types, as the macros for their limits name them.
const LIMITED_TYPES: &str = "CHAR LLONG LONG PATH PTRDIFF RAND SCHAR SHRT SIG_ATOMIC SIZE SSIZE UCHAR ULLONG ULONG \
    USHRT WCHAR WINT";

/// Whether it is a macro such as `SIZE_MAX` or `INT_FAST8_WIDTH`.
fn is_limit(name: &str) -> bool {
    let Some((ty, "MIN" | "MAX" | "WIDTH")) = name.rsplit_once('_') else { return false };
    let kind = ty.strip_prefix("UINT").or(ty.strip_prefix("INT"));
    let kind = kind.map(|kind| kind.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    is_listed(LIMITED_TYPES, ty) || matches!(kind, Some("" | "_FAST" | "_LEAST" | "MAX" | "PTR"))
}

fn has_reserved_start(name: &str) -> bool {
    RESERVED_STARTS.iter().any(|start| name.starts_with(start))
        || matches!(name.as_bytes(), [b'_', b'A'..=b'Z', ..] | [b'V', b'k', b'A'..=b'Z', ..])
}

/// Not every C++ compiler takes letters outside ASCII, so each becomes its code point: `é` is `u00e9`.
fn in_ascii(name: &str) -> String {
    let spell = |letter: char| if letter.is_ascii() { letter.into() } else { format!("u{:04x}", u32::from(letter)) };
    name.chars().map(spell).collect()
}

/// The names of one scope of the output.
pub struct Names {
    language: HostLanguage,
    taken: FxHashSet<String>,
}

impl Names {
    pub fn new(language: HostLanguage, taken: &[&str]) -> Self {
        Names { language, taken: taken.iter().map(|&name| name.to_owned()).collect() }
    }

    /// `hint` as an identifier, with a number after it if that is taken or reserved.
    pub fn claim(&mut self, hint: &str) -> String {
        let hint = in_ascii(hint);
        let words = hint.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
            || self.language == HostLanguage::Cpp && has_reserved_start(&stem)
        {
            stem.insert(0, 'x');
        }
        let is_reserved = match self.language {
            HostLanguage::Rust => is_listed(RUST_WORDS, &stem),
            HostLanguage::Cpp => is_listed(CPP_WORDS, &stem) || is_listed(HOST_MACROS, &stem) || is_limit(&stem),
        };
        if is_reserved {
            stem.push('_');
        }
        let mut name = stem.clone();
        let mut number = 1;
        while !self.taken.insert(name.clone()) {
            number += 1;
            name = format!("{stem}_{number}");
        }
        name
    }

    pub fn is_taken(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// `albedoMap` becomes `ALBEDO_MAP`.
    pub fn claim_constant(&mut self, hint: &str) -> String {
        self.claim(&in_ascii(&snake_case(hint)).to_ascii_uppercase())
    }

    /// Rust's fields are in snake case, and C++'s as the shader has them.
    pub fn claim_field(&mut self, hint: &str) -> String {
        if self.language == HostLanguage::Rust { self.claim(&snake_case(hint)) } else { self.claim(hint) }
    }
}

pub fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    let mut previous = '_';
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && previous.is_ascii_lowercase() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
        previous = letter;
    }
    snake
}

impl HostLanguage {
    /// A half is its bits. `scalar` is no bool.
    pub(super) fn scalar(self, scalar: Scalar) -> String {
        let (sign, bits) = (if scalar.is_signed() { "" } else { "u" }, scalar.bits());
        match (self, scalar) {
            (HostLanguage::Rust, Scalar::F32 | Scalar::F64) => format!("f{bits}"),
            (HostLanguage::Rust, _) => format!("{}{bits}", if scalar.is_signed() { 'i' } else { 'u' }),
            (HostLanguage::Cpp, Scalar::F32) => "float".into(),
            (HostLanguage::Cpp, Scalar::F64) => "double".into(),
            (HostLanguage::Cpp, _) => format!("std::{sign}int{bits}_t"),
        }
    }

    /// `text` as the inside of a string literal.
    pub(super) fn escape(self, text: &str) -> String {
        let escape = |byte: u8| match self {
            _ if byte.is_ascii_alphanumeric() || byte == b'_' => char::from(byte).into(),
            HostLanguage::Rust => format!("\\x{byte:02x}"),
            HostLanguage::Cpp => format!("\\{byte:03o}"),
        };
        text.bytes().map(escape).collect()
    }

    pub(super) fn array(self, element: &str, count: u32) -> String {
        match self {
            HostLanguage::Rust => format!("[{element}; {count}]"),
            HostLanguage::Cpp => format!("std::array<{element}, {count}>"),
        }
    }
}
