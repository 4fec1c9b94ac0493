//! Picks the pieces of a C++ runtime that a program needs. `templates/cpp/runtime/lanes.hpp` says how they are marked.

use rustc_hash::{FxHashMap, FxHashSet};

fn identifiers(code: &str) -> impl Iterator<Item = &str> {
    let words = code.split(|character: char| !character.is_ascii_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty())
}

fn outside_strings_and_comments(line: &str) -> impl Iterator<Item = &str> {
    let (mut is_escaped, mut is_comment) = (false, false);
    let pieces = line.split(move |next| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = next == '\\' && !was_escaped;
        next == '"' && !was_escaped
    });
    pieces.step_by(2).map_while(move |code| {
        let kept = code.split("//").next().filter(|_| !is_comment);
        is_comment = code.contains("//");
        kept
    })
}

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
        for word in code.lines().flat_map(outside_strings_and_comments).flat_map(identifiers) {
            match self.defined_in.get(word) {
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
