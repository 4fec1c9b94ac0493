//! `-source-embed-style`: an output as a C array, declared as slangc declares it.

use std::path::{Path, PathBuf};

use crate::driver::disk::has_extension;
use crate::{Error, Format};

#[derive(Clone, Copy, Debug)]
pub enum Style {
    /// Words for SPIR-V, otherwise a string.
    Natural,
    String,
    /// Of so many bytes each.
    Integers(usize),
}

pub const STYLES: &[(&str, Option<Style>)] = &[
    ("none", None),
    ("default", Some(Style::Natural)),
    ("text", Some(Style::Natural)),
    ("binary-text", Some(Style::String)),
    ("u8", Some(Style::Integers(1))),
    ("u16", Some(Style::Integers(2))),
    ("u32", Some(Style::Integers(4))),
    ("u64", Some(Style::Integers(8))),
];

pub fn checked_name(name: String) -> Result<String, Error> {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
    if is_identifier { Ok(name) } else { Err(Error::plain(format!("`{name}` cannot name a C array"))) }
}

/// slangc adds `.h` to a path that does not already name a header.
pub fn header_path(path: &Path) -> PathBuf {
    let mut header = path.as_os_str().to_owned();
    if !has_extension(path, &["h", "hpp", "hxx", "h++", "hh"]) {
        header.push(".h");
    }
    header.into()
}

pub fn declare(name: &str, style: Style, format: Format, bytes: &[u8]) -> String {
    let array = match style {
        Style::Natural if format == Format::Spirv => integers(name, 4, bytes),
        Style::Natural if format.is_binary() => integers(name, 1, bytes),
        Style::Natural | Style::String => string(name, bytes),
        Style::Integers(width) => integers(name, width, bytes),
    };
    format!("{array}\nconst size_t {name}_sizeInBytes = {};\n", bytes.len())
}

fn integers(name: &str, width: usize, bytes: &[u8]) -> String {
    let element = |bytes: &[u8]| {
        let value = bytes.iter().rev().fold(0u64, |value, &byte| value << 8 | u64::from(byte));
        format!(" 0x{value:0digits$x},", digits = 2 * width)
    };
    let line = |bytes: &[u8]| format!("   {}\n", bytes.chunks(width).map(element).collect::<String>());
    let ty = if width == 1 { "unsigned char".to_string() } else { format!("uint{}_t", 8 * width) };
    format!("const {ty} {name}[] =\n{{\n{}}};\n", bytes.chunks(16 * width.min(2)).map(line).collect::<String>())
}

fn string(name: &str, bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'\n' => "\\n".to_string(),
        // `?` could start a trigraph.
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b' '..=b'~' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').flat_map(|line| line.chunks(200));
    let literals: String =
        lines.map(|line| format!("\n    \"{}\"", line.iter().map(escape).collect::<String>())).collect();
    format!("const char {name}[] ={};\n", if bytes.is_empty() { " \"\"" } else { &literals })
}
