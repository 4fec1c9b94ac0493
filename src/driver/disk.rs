//! The file system: sources, template folders and outputs.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Error;
use crate::base::limits;
use crate::emit::templates::{self, Override};
use crate::source::decode;
use crate::syntax::{FileLoader, normalize};

/// Files given in memory, in front of the caller's loader or the disk.
#[derive(Clone, Default)]
pub struct Loader {
    /// By their normalised paths.
    pub in_memory: FxHashMap<PathBuf, Arc<str>>,
    pub custom: Option<Arc<dyn FileLoader>>,
}

impl FileLoader for Loader {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let in_memory = if self.in_memory.is_empty() { None } else { self.in_memory.get(&normalize(path)) };
        match (in_memory, &self.custom) {
            (Some(text), _) => Ok(text.as_bytes().to_vec()),
            (None, Some(loader)) => loader.read(path),
            (None, None) => File::open(path).and_then(|file| read_bounded(&file, file.metadata()?.len())),
        }
    }

    fn module_file(&self, name: &str) -> Option<PathBuf> {
        self.custom.as_ref()?.module_file(name)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let normal = normalize(path);
        match &self.custom {
            _ if self.in_memory.contains_key(&normal) => normal,
            Some(loader) => loader.identity(path),
            None => fs::canonicalize(path).unwrap_or(normal),
        }
    }
}

/// Stops one byte past the limit, since a device or a pipe may have no end.
fn read_bounded(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(most) as usize);
    reader.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    decode_all(File::open(path)).map_err(|error| cannot("read", path, &error))
}

/// All of a file or a stream, as text.
pub fn decode_all(reader: io::Result<impl Read>) -> io::Result<String> {
    let bytes = read_bounded(reader?, 0)?;
    if bytes.len() > limits::FILE_BYTES {
        Err(io::ErrorKind::FileTooLarge.into())
    } else {
        Ok(decode(&bytes).into_owned())
    }
}

/// In any case, as on Windows.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub fn cannot(action: &str, path: &Path, error: &io::Error) -> Error {
    Error::plain(format!("cannot {action} `{}`: {error}", path.display()))
}

/// Every file under `folder` that is not hidden, in order. Links to folders are not followed.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let list =
        || fs::read_dir(folder)?.map(|entry| entry.and_then(|entry| Ok((entry.path(), entry.file_type()?)))).collect();
    let entries: io::Result<Vec<_>> = list();
    let mut files = Vec::new();
    for (path, kind) in entries.map_err(|error| cannot("read the folder", folder, &error))? {
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        if kind.is_dir() {
            files.extend(files_under(&path)?);
        } else if path.is_file() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The files under `folder` that replace a template, and those that they include.
pub fn read_templates(folder: &Path) -> Result<Vec<Override>, Error> {
    let read = |path: PathBuf| {
        let name = path.strip_prefix(folder).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        Ok(Override { name, path: path.display().to_string(), text: read_text(&path)? })
    };
    let files = files_under(folder)?.into_iter().map(read).collect::<Result<_, Error>>()?;
    templates::keep_used(files).map_err(Error::plain)
}

/// Writes each file beside its place and then moves them all in, so that a failure leaves none half-written.
pub fn write_files(files: &[(PathBuf, Vec<u8>)], sources: &[PathBuf]) -> Result<(), Error> {
    if let Some((path, _)) = files.iter().find(|(path, _)| sources.iter().any(|source| is_same_file(source, path))) {
        return Err(Error::plain(format!("the output `{}` would overwrite a source file", path.display())));
    }
    let mut staged = Vec::new();
    let mut outcome = files
        .iter()
        .try_for_each(|(path, bytes)| stage(path, bytes, &mut staged).map_err(|error| cannot("write", path, &error)));
    for (temporary, path) in staged {
        outcome = outcome.and_then(|()| fs::rename(&temporary, &path).map_err(|error| cannot("write", &path, &error)));
        if outcome.is_err() {
            // The first failure is the one to report.
            _ = fs::remove_file(temporary);
        }
    }
    outcome
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first.file_name() == second.file_name()
        && matches!((first.canonicalize(), second.canonicalize()), (Ok(first), Ok(second)) if first == second)
}

fn stage(path: &Path, bytes: &[u8], staged: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
    let path = match fs::symlink_metadata(path) {
        // `/dev/stdout` is a link to whatever the shell opened.
        Ok(found) if found.is_symlink() && path.is_file() && !path.starts_with("/dev") => fs::canonicalize(path)?,
        // A device or a pipe cannot be replaced, and a folder should fail.
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        _ => path.to_path_buf(),
    };
    if staged.iter().any(|(_, earlier)| normalize(earlier) == normalize(&path)) {
        return Err(io::Error::other("two outputs have this name"));
    }
    let mut temporary = path.clone().into_os_string();
    temporary.push(format!(".{}-{}.tmp", std::process::id(), staged.len()));
    staged.push((temporary.clone().into(), path));
    fs::write(temporary, bytes)
}
