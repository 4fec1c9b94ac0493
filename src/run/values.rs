//! What the user gives for a shader's parameters: one JSON tree, built from files and from `name=value` settings.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use super::Result;
use crate::driver::disk::has_extension;
use crate::source::decode;

/// No resource is made larger than this many bytes.
const LARGEST: usize = 1 << 30;

#[derive(Default)]
pub struct Values {
    root: Value,
    /// Every file that the values come from or refer to.
    pub files: Vec<PathBuf>,
}

impl Values {
    pub(super) fn root(&self) -> &Value {
        &self.root
    }

    pub fn has(&self, parameter: &str) -> bool {
        !self.root[parameter].is_null()
    }

    /// Merges in a JSON object of parameters.
    pub fn load(&mut self, path: &Path) -> Result<()> {
        let value = self.read_json(path)?;
        if !value.is_object() {
            return Err(format!("{} must hold an object with a key for each parameter", path.display()).into());
        }
        self.merge(value)
    }

    /// `name` may be a path such as `light.color`. `text` is JSON, a bare word, a list without its brackets, or
    /// `@FILE`.
    pub fn set(&mut self, name: &str, text: &str) -> Result<()> {
        let value = match text.strip_prefix('@') {
            Some(path) if has_extension(Path::new(path), &["json"]) => self.read_json(Path::new(path))?,
            _ => {
                let mut value = parse(text).map_err(|error| format!("the value of `{name}` is not JSON: {error}"))?;
                self.find_files(&mut value, Path::new(""));
                value
            }
        };
        let nested = name.rsplit('.').fold(value, |inner, key| Map::from_iter([(key.into(), inner)]).into());
        self.merge(nested)
    }

    fn merge(&mut self, parameters: Value) -> Result<()> {
        check_given("", &parameters)?;
        merge(&mut self.root, parameters);
        Ok(())
    }

    fn read_json(&mut self, path: &Path) -> Result<Value> {
        self.files.push(path.into());
        let mut value =
            serde_json::from_str(&decode(&read(path)?)).map_err(|error| format!("{}: {error}", path.display()))?;
        self.find_files(&mut value, path.parent().unwrap_or(path));
        Ok(value)
    }

    /// Makes each `@FILE` count from `folder`.
    fn find_files(&mut self, value: &mut Value, folder: &Path) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.find_files(item, folder)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.find_files(field, folder)),
            _ => {
                if let Some(path) = file_of(value).map(|path| folder.join(path)) {
                    *value = format!("@{}", path.display()).into();
                    self.files.push(path);
                }
            }
        }
    }
}

fn parse(text: &str) -> serde_json::Result<Value> {
    if text.starts_with(['[', '{']) {
        serde_json::from_str(text)
    } else if text.contains(',') && !text.starts_with('@') {
        Ok(text.split_terminator(',').map(word).collect())
    } else {
        Ok(word(text))
    }
}

fn word(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|_| text.trim().into())
}

/// Refuses what would pass for a value that was left out, and so become zero. JavaScript writes NaN as `null`.
fn check_given(name: &str, value: &Value) -> Result<()> {
    let dot = if name.is_empty() { "" } else { "." };
    match value {
        Value::Null => Err(format!("`{name}` takes a value, not null; a float may be \"nan\" or \"inf\"").into()),
        Value::Array(items) if items.is_empty() => Err(format!("`{name}` takes a value, not an empty list").into()),
        Value::Array(items) => (items.iter().enumerate().filter(|(_, item)| !item.is_number()))
            .try_for_each(|(index, item)| check_given(&format!("{name}[{index}]"), item)),
        Value::Object(fields) => {
            fields.iter().try_for_each(|(key, field)| check_given(&format!("{name}{dot}{key}"), field))
        }
        _ => Ok(()),
    }
}

fn merge(into: &mut Value, value: Value) {
    match (into, value) {
        (Value::Object(old), Value::Object(new)) => {
            new.into_iter().for_each(|(key, field)| merge(old.entry(key).or_insert(Value::Null), field));
        }
        (into, value) => *into = value,
    }
}

pub fn file_of(value: &Value) -> Option<&Path> {
    value.as_str()?.strip_prefix('@').map(Path::new)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // A device or a pipe may have no end.
    let size = File::open(path).and_then(|file| file.take(LARGEST as u64 + 1).read_to_end(&mut bytes));
    match size.map_err(|error| format!("cannot read `{}`: {error}", path.display()))? {
        ..=LARGEST => Ok(bytes),
        _ => Err(format!("`{}` is larger than 1 GiB", path.display()).into()),
    }
}

/// Refuses to take for a buffer's own bytes a file whose name says that it is text or a picture.
pub fn check_raw(name: &str, path: &Path) -> Result<()> {
    if has_extension(path, &["json", "csv", "tsv", "txt", "png", "jpg", "jpeg", "bmp", "exr", "hdr"]) {
        let advice = "name a file of raw bytes `.bin`, or use JSON for a buffer and PNG for a texture";
        return Err(format!("`{name}` would be raw bytes in `{}`; {advice}", path.display()).into());
    }
    Ok(())
}

/// Accepts nothing, or an object whose keys are all `known`. `name` is empty for the parameters themselves.
pub fn check_keys(name: &str, value: &Value, known: &[&str]) -> Result<()> {
    let listed = || if known.is_empty() { "none".into() } else { format!("`{}`", known.join("`, `")) };
    let fields = match value {
        Value::Null => return Ok(()),
        Value::Object(fields) => fields,
        _ => return Err(format!("`{name}` takes an object with any of {}, not {}", listed(), brief(value)).into()),
    };
    match fields.keys().find(|key| !known.contains(&key.as_str())) {
        None => Ok(()),
        Some(key) if name.is_empty() => Err(format!("the shader has no parameter `{key}`; it has {}", listed()).into()),
        Some(key) => Err(format!("`{name}` has no `{key}`; it has {}", listed()).into()),
    }
}

/// A `size`: one to three counts, alone, in a list or as `640x480`.
pub fn extent(name: &str, size: &Value) -> Result<Option<[u32; 3]>> {
    let counts: Vec<Value> = match size {
        Value::Null => return Ok(None),
        Value::String(text) => text.split(['x', ',']).map(word).collect(),
        Value::Array(counts) => counts.clone(),
        count => vec![count.clone()],
    };
    let count = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|&count| count > 0);
    match counts.iter().map(count).collect::<Option<Vec<_>>>() {
        Some(counts) if (1..=3).contains(&counts.len()) => {
            Ok(Some(std::array::from_fn(|axis| counts.get(axis).copied().unwrap_or(1))))
        }
        _ => Err(format!("`{name}` takes a size of one to three counts above zero, such as 640x480").into()),
    }
}

/// Zeros for `extent` elements of `stride` bytes.
pub fn zeros(name: &str, extent: [u32; 3], stride: usize) -> Result<Vec<u8>> {
    let size = extent.iter().fold(stride, |size, &count| size.saturating_mul(count as usize));
    if size > LARGEST { Err(format!("`{name}` would take more than 1 GiB").into()) } else { Ok(vec![0; size]) }
}

/// The start of a value, for a message.
pub fn brief(value: &Value) -> String {
    format!("{:.40}", value.to_string())
}
