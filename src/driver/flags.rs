//! The flags that say how to compile, spelled as slangc spells them. The library, manifests and the command line all
//! take them. slangc's single dashes and meaningful order rule out an argument parsing crate.

use std::str::FromStr;

use super::flag_table::{Effect, FLAGS};
use super::{Error, Options};
use crate::source::closest;

pub const HELP: &str = include_str!("flags.txt");

/// The words of a command line that are still to be read.
pub struct Arguments(std::vec::IntoIter<String>);

impl Iterator for Arguments {
    type Item = String;

    fn next(&mut self) -> Option<String> {
        self.0.next()
    }
}

impl Arguments {
    pub fn new(words: Vec<String>) -> Self {
        Arguments(words.into_iter())
    }

    #[cfg(feature = "cli")]
    pub fn rest(&self) -> &[String] {
        self.0.as_slice()
    }

    pub fn value(&mut self, flag: &str) -> Result<String, Error> {
        self.next().ok_or_else(|| Error::plain(format!("`{flag}` needs a value")))
    }

    pub fn number<T: FromStr>(&mut self, flag: &str) -> Result<T, Error> {
        number(flag, &self.value(flag)?)
    }

    pub fn choice<T: Copy>(&mut self, flag: &str, choices: &[(&str, T)]) -> Result<T, Error> {
        choose(flag, &self.value(flag)?, choices)
    }

    /// The value of a one-letter flag, joined to it or apart.
    pub fn joined_value(&mut self, flag: &str) -> Result<String, Error> {
        if flag.len() > 2 { Ok(flag[2..].trim_start().to_string()) } else { self.value(flag) }
    }
}

pub fn number<T: FromStr>(flag: &str, text: &str) -> Result<T, Error> {
    text.parse().map_err(|_| Error::plain(format!("`{flag}` takes a whole number, not `{text}`")))
}

fn choose<T: Copy>(flag: &str, text: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    choices.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice).ok_or_else(|| {
        let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
        Error::plain(format!("`{flag}` takes {}, not `{text}`", names.join(", ")))
    })
}

/// The error for a flag that nothing took, with a suggestion from among those that the help texts name.
pub fn unknown(flag: &str, help_texts: &[&str]) -> Error {
    let words =
        help_texts.iter().flat_map(|text| text.split([' ', ',', '\n'])).chain(names().map(|name| -> &str { name }));
    // Any one letter is close to any other.
    let words = words.filter(|word| word.starts_with('-') && (word.len() > 2 || word.eq_ignore_ascii_case(flag)));
    let hint =
        closest(flag, words.filter(|word| !word.ends_with('*'))).map(|likely| format!("; did you mean `{likely}`?"));
    Error::plain(format!("unknown option `{flag}`{}", hint.unwrap_or_default()))
}

/// Every name in the table of flags. A `*` stands for any ending.
pub fn names() -> impl Iterator<Item = &'static str> {
    FLAGS.iter().flat_map(|(names, _)| names.iter().copied())
}

impl Options {
    /// Whether the flag is one of these; if so, its values have been read too.
    pub(crate) fn apply_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        let is_named = |name: &str| name.strip_suffix('*').map_or(name == flag, |start| flag.starts_with(start));
        let Some((_, effect)) = FLAGS.iter().find(|(names, _)| names.iter().copied().any(is_named)) else {
            return Ok(false);
        };
        match effect {
            Effect::Set(set) => set(self),
            Effect::Read(read) => read(self, flag, arguments)?,
            Effect::Idle => {}
            Effect::IdleWithValue => drop(arguments.value(flag)?),
            Effect::NotBuilt => return Err(Error::plain(format!("slangc's `{flag}` is not supported"))),
        }
        Ok(true)
    }
}
