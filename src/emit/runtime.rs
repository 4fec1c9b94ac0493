//! Picks the pieces of a C++ runtime that a program needs. `templates/cpp/runtime/lanes.hpp` says how they are marked.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::scan::{Class, Lexer};

#[derive(Clone)]
pub struct Runtime {
    pieces: Vec<&'static str>,
    defined_in: FxHashMap<&'static str, usize>,
    wanted: FxHashSet<usize>,
}

impl Runtime {
    pub fn new(files: &[&'static str]) -> Runtime {
        let (mut pieces, mut defined_in) = (Vec::new(), FxHashMap::default());
        for (names, code) in
            files.iter().flat_map(|file| file.split("\n//: ").skip(1)).filter_map(|piece| piece.split_once('\n'))
        {
            defined_in.extend(names.split(' ').map(|name| (name, pieces.len())));
            pieces.push(code);
        }
        Runtime { pieces, defined_in, wanted: FxHashSet::default() }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.defined_in.keys().copied()
    }

    /// Adds the pieces that `code` mentions, and those that they do.
    pub fn serve(&mut self, code: &str) {
        self.add(code, self.pieces.len());
    }

    /// A piece can only mean earlier ones; a later name in it is one of its own variables.
    fn add(&mut self, code: &str, end: usize) {
        // Slang has the words, strings and comments of C++.
        for word in Lexer::new(code).filter(|lexeme| Class::WORD.has(lexeme.kind)) {
            match self.defined_in.get(word.text) {
                Some(&piece) if piece < end && self.wanted.insert(piece) => self.add(self.pieces[piece], piece),
                _ => {}
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.defined_in.get(name).is_some_and(|piece| self.wanted.contains(piece))
    }

    pub fn text(&self) -> String {
        let wanted = self.pieces.iter().enumerate().filter(|(index, _)| self.wanted.contains(index));
        wanted.map(|(_, code)| *code).collect::<Vec<_>>().join("\n")
    }
}
