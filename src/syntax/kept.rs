//! The texts and trees that a session keeps between compilations.
//!
//! Each version of a file has positions of its own, so a kept tree's spans stay true, and a position tells a version.
//! A tree is used again if its file, its macros and every file that its preprocessing looked for are as they were.

use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;

use bumpalo::Bump;

use super::Syntax;
use super::ast::{Unit, Version};
use super::files::Opened;
use super::kind::Kind;
use super::library_trees::LibraryTrees;
use super::preprocess::{self, COMMAND_LINE, Notes};
use super::token::Token;
use crate::base::Recent;
use crate::source::{Diagnostic, FileId};

#[derive(Default)]
pub struct Kept<'a> {
    /// The latest version of each, by its path. The text of `-D` and `-U` is its own key.
    files: Recent<&'a str, KeptFile<'a>>,
    /// By a file's path and the position of its macros.
    units: Recent<(&'a str, u32), KeptUnit<'a>>,
    pub(super) library: LibraryTrees<'a>,
    /// No version has had a position from here on.
    end: u32,
    /// How many files have been parsed.
    parses: u64,
}

#[derive(Clone, Copy)]
struct KeptFile<'a> {
    path: &'a str,
    text: &'a str,
    start: u32,
}

struct KeptUnit<'a> {
    unit: &'a Unit<'a>,
    /// Of the version of the file that was parsed.
    start: u32,
    notes: Notes<'a>,
    warnings: Vec<Diagnostic>,
    /// The numbers in the names of its anonymous types.
    anonymous_types: Range<u32>,
    /// What it takes of the arena.
    bytes: usize,
}

/// What an arena has handed out or left unusable.
pub fn used_bytes(arena: &Bump) -> usize {
    arena.allocated_bytes() - arena.chunk_capacity()
}

impl Kept<'_> {
    pub fn parses(&self) -> u64 {
        self.parses
    }

    /// Ends a compilation, and gives how much of the arena may still be of use.
    pub fn age(&mut self) -> usize {
        self.files.age();
        self.units.age();
        let texts = self.files.values().map(|file| file.path.len() + file.text.len());
        texts.chain(self.units.values().map(|kept| kept.bytes)).sum::<usize>() + self.library.bytes
    }
}

impl<'a> Syntax<'a> {
    /// Reads files through `kept` until [`Self::stop_keeping`].
    pub fn keep_in(&mut self, kept: Kept<'a>) {
        self.sources.skip_to(kept.end);
        self.kept = Some(kept);
        self.keep_missed_pieces();
    }

    /// Puts back what is kept. What is parsed from here on goes into `arena`, which need not live as long.
    pub fn stop_keeping<'s>(mut self, kept: &'s mut Kept<'a>, arena: &'s Bump) -> Syntax<'s>
    where
        'a: 's,
    {
        *kept = Kept { end: self.sources.end(), ..self.kept.take().unwrap_or_default() };
        Syntax { arena, library_trees: Some(&kept.library), ..self }
    }

    /// Adds a file to the sources, where it was before if a session has seen this very text.
    pub(super) fn add_source(&mut self, path: &str, text: &str) -> FileId {
        let key = if path == COMMAND_LINE { text } else { path };
        let known = self.kept.as_mut().and_then(|kept| kept.files.get(key)).filter(|known| known.text == text);
        if let Some(&KeptFile { path, text, start }) = known {
            return self.sources.add_at(start, path, text);
        }
        let (path, text) = (&*self.arena.alloc_str(path), &*self.arena.alloc_str(text));
        if let Some(kept) = &mut self.kept {
            let key = if path == COMMAND_LINE { text } else { path };
            kept.files.insert(key, KeptFile { path, text, start: self.sources.end() });
        }
        self.sources.add(path, text)
    }

    pub(super) fn kept_unit(&mut self, file: FileId) -> &'a Unit<'a> {
        let macros = preprocess::predefinitions(self, file);
        let (key, start) = ((self.sources.path(file), self.sources.span(macros).start), self.sources.span(file).start);
        let known = self.kept.as_mut().and_then(|kept| kept.units.remove(&key));
        let entry = match known.filter(|known| known.start == start && self.is_current(known)) {
            Some(known) => self.replay(known),
            None => match self.parse_to_keep(file) {
                Ok(parsed) => parsed,
                Err(faulty) => return faulty,
            },
        };
        let unit = entry.unit;
        self.kept.iter_mut().zip([entry]).for_each(|(kept, entry)| kept.units.insert(key, entry));
        unit
    }

    /// Looks for the same files in the same order as preprocessing would, up to the first that differs.
    fn is_current(&mut self, known: &KeptUnit<'a>) -> bool {
        let are_names_free = known.anonymous_types.is_empty() || known.anonymous_types.start == self.anonymous_types;
        are_names_free
            && known.notes.searches.iter().all(|search| match self.find(search.from, &search.name) {
                Opened::File(file) => search.found == Some(self.sources.span(file).start),
                Opened::Missing => search.found.is_none(),
                Opened::Unreadable => false,
            })
    }

    /// Does all that parsing did beside making the tree.
    fn replay(&mut self, known: KeptUnit<'a>) -> KeptUnit<'a> {
        for &(directive, line, path) in &known.notes.renumberings {
            self.sources.renumber(directive, line, path);
        }
        self.take_notes(&known.notes);
        self.diagnostics.extend(known.warnings.iter().cloned());
        self.anonymous_types += known.anonymous_types.len() as u32;
        known
    }

    /// A tree with errors is not kept, as its file is about to be edited.
    fn parse_to_keep(&mut self, file: FileId) -> Result<KeptUnit<'a>, &'a Unit<'a>> {
        let text = self.kept.as_mut().map_or(0, |kept| {
            kept.parses += 1;
            kept.parses
        });
        let earlier = std::mem::take(&mut self.diagnostics);
        let (bytes, anonymous_types) = (used_bytes(self.arena), self.anonymous_types);
        let (unit, notes) = self.parse(file, |tokens| Version { text, outline: outline(tokens) });
        let reported = std::mem::replace(&mut self.diagnostics, earlier);
        let (has_errors, warnings) = (reported.has_errors(), reported.into_vec());
        self.diagnostics.extend(warnings.iter().cloned());
        if has_errors {
            return Err(unit);
        }
        let (start, bytes) = (self.sources.span(file).start, used_bytes(self.arena) - bytes);
        Ok(KeptUnit { unit, start, notes, warnings, anonymous_types: anonymous_types..self.anonymous_types, bytes })
    }
}

/// A hash of all but the bodies of functions.
fn outline(tokens: &[Token]) -> u64 {
    let (mut hasher, mut depth, mut is_in_header) = (DefaultHasher::new(), 0usize, false);
    for token in tokens {
        match token.kind {
            Kind::LBrace if depth > 0 || is_in_header => depth += 1,
            Kind::RBrace if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            kind => {
                // The parameters of a function, and perhaps its semantic or constraints, lead to its body.
                is_in_header = match kind {
                    Kind::RParen => true,
                    Kind::Identifier | Kind::Colon | Kind::KwWhere | Kind::Arrow | Kind::IntegerWord => is_in_header,
                    _ => false,
                };
                hasher.write(token.text.as_bytes());
                hasher.write_u8(0xff);
            }
        }
    }
    hasher.finish()
}
