//! A fuzzer's input as a set of files, so that it can `#include` and `import` without touching the disk.

use std::io::{self, ErrorKind};
use std::path::Path;

use argotc::FileLoader;

/// The name of the input's first file.
pub const ROOT: &str = "main.slang";

/// A form feed starts another file, whose first line is its name. Folders count for nothing.
pub struct Files(Vec<u8>);

impl Files {
    pub fn new(input: &[u8]) -> Self {
        Files(input.to_vec())
    }
}

impl FileLoader for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let name = path.file_name().ok_or(ErrorKind::NotFound)?;
        let mut files = self.0.split(|&byte| byte == b'\x0c');
        let root = files.next().filter(|_| name == ROOT);
        let text =
            root.or_else(|| files.find_map(|file| file.strip_prefix(name.as_encoded_bytes())?.strip_prefix(b"\n")));
        Ok(text.ok_or(ErrorKind::NotFound)?.to_vec())
    }
}
