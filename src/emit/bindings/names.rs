//! Identifiers and types as each host language spells them.

use rustc_hash::FxHashSet;

use super::HostLanguage;
use crate::emit::clike::{CPP_WORDS, is_listed};
use crate::ir::Scalar;

const RUST_WORDS: &str = "Self abstract as async await become box break const continue crate do dyn else enum extern \
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static \
    struct super trait true try type typeof unsafe unsized use virtual where while yield _";

/// Those that a host's own headers are likely to define.
const HOST_MACROS: &str = "EOF IN NULL OUT far near";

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
        let words = hint.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_') {
            stem.insert(0, 'x');
        }
        let is_reserved = match self.language {
            HostLanguage::Rust => is_listed(RUST_WORDS, &stem),
            HostLanguage::Cpp => is_listed(CPP_WORDS, &stem) || is_listed(HOST_MACROS, &stem),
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
        self.claim(&snake_case(hint).to_ascii_uppercase())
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

    pub(super) fn array(self, element: &str, count: u32) -> String {
        match self {
            HostLanguage::Rust => format!("[{element}; {count}]"),
            HostLanguage::Cpp => format!("std::array<{element}, {count}>"),
        }
    }
}
