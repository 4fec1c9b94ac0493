//! The files of one compilation.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u32);

/// A span's place as people name it, after `#line`. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    pub path: &'a str,
    pub line: u32,
    pub column: u32,
}

#[derive(Default)]
pub struct Sources<'a> {
    files: Vec<(&'a str, &'a str, u32)>,
}

impl<'a> Sources<'a> {
    pub fn add(&mut self, path: &'a str, text: &'a str) -> FileId {
        let start = self.files.last().map_or(1, |&(_, text, start)| start + text.len() as u32 + 1);
        self.files.push((path, text, start));
        FileId(self.files.len() as u32 - 1)
    }

    pub fn path(&self, file: FileId) -> &'a str {
        self.files[file.0 as usize].0
    }

    pub fn file_of(&self, span: Span) -> Option<FileId> {
        self.files.partition_point(|file| file.2 <= span.start).checked_sub(1).map(|index| FileId(index as u32))
    }

    pub fn location(&self, span: Span) -> Option<Location<'a>> {
        let (path, text, start) = self.files[self.file_of(span)?.0 as usize];
        let before = text.get(..(span.start - start) as usize)?;
        let column = before.rsplit('\n').next()?.chars().count() as u32 + 1;
        Some(Location { path, line: before.matches('\n').count() as u32 + 1, column })
    }
}
