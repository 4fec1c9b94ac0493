//! A file's text, and the lines and columns that editors count in it.

use std::ops::Range;
use std::sync::OnceLock;

use crate::source::decode;

/// What a column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl Encoding {
    pub fn length(self, text: &str) -> usize {
        if text.is_ascii() { text.len() } else { text.chars().map(|character| self.width(character)).sum() }
    }

    fn width(self, character: char) -> usize {
        match self {
            Encoding::Utf8 => character.len_utf8(),
            Encoding::Utf16 => character.len_utf16(),
            Encoding::Utf32 => 1,
        }
    }
}

/// Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Its lines end in `\n`, as the compiler's do. That moves no line or column.
#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Text {
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Text { text: decode(bytes.as_ref()).into_owned(), line_starts: OnceLock::new() }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub(super) fn replace(&mut self, range: Range<usize>, new: &str) {
        self.text.replace_range(range.clone(), new);
        if let Some(starts) = self.line_starts.get_mut() {
            let [first, after] =
                [range.start, range.end].map(|offset| starts.partition_point(|&start| start <= offset));
            starts[after..].iter_mut().for_each(|start| *start = *start - range.len() + new.len());
            starts.splice(first..after, new.match_indices('\n').map(|(offset, _)| range.start + offset + 1));
        }
    }

    fn line_starts(&self) -> &[usize] {
        let after_breaks = || self.text.match_indices('\n').map(|(offset, _)| offset + 1);
        self.line_starts.get_or_init(|| std::iter::once(0).chain(after_breaks()).collect())
    }

    /// A position beyond the end of its line, or of the text, means that end.
    pub fn offset(&self, position: Position, encoding: Encoding) -> usize {
        let Some(&start) = self.line_starts().get(position.line as usize) else { return self.text.len() };
        let mut column = 0;
        let is_reached = |character: char| {
            column += encoding.width(character);
            character == '\n' || column > position.column as usize
        };
        self.text[start..].find(is_reached).map_or(self.text.len(), |length| start + length)
    }

    pub fn position(&self, offset: usize, encoding: Encoding) -> Position {
        let offset = self.boundary(offset);
        let line = self.line_starts().partition_point(|&start| start <= offset) - 1;
        let column = encoding.length(&self.text[self.line_starts()[line]..offset]);
        Position { line: line as u32, column: column as u32 }
    }

    /// The nearest offset, not after this one, that is inside no character.
    pub(super) fn boundary(&self, offset: usize) -> usize {
        (0..=offset.min(self.text.len())).rfind(|&offset| self.text.is_char_boundary(offset)).unwrap_or(0)
    }

    /// The word that touches `offset`, which may be empty.
    pub(super) fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(self.boundary(offset));
        before.trim_end_matches(is_word_part).len()..self.text.len() - after.trim_start_matches(is_word_part).len()
    }
}

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Where `word` stands in `text` as a whole word.
pub fn find_word<'t>(text: &'t str, word: &'t str) -> impl Iterator<Item = usize> + 't {
    let is_whole = move |&start: &usize| {
        !text[..start].ends_with(is_word_part) && !text[start + word.len()..].starts_with(is_word_part)
    };
    text.match_indices(word).map(|(start, _)| start).filter(is_whole)
}

/// Where the line begins that holds `offset`.
pub fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |end| end + 1)
}
