//! Where a session's text comes from. As in Slang, a session reads each file once, so its modules outlive an edit.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use argotc::{Compiler, FileLoader};

use crate::abi::foreign::Foreign;
use crate::abi::lock;
use crate::abi::values::c_string;

/// The host's `ISlangFileSystem`.
struct Hosted(Foreign);

impl FileLoader for Hosted {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.load_file(&c_string(&portable(path))).ok_or(io::ErrorKind::NotFound)?.bytes().to_vec())
    }
}

/// The same, which may know better than its paths tell which are one file.
struct Identified(Hosted);

impl FileLoader for Identified {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let told = self.0.0.file_identity(&c_string(&portable(path)));
        told.map_or_else(|| self.0.identity(path), |blob| String::from_utf8_lossy(blob.bytes()).into_owned().into())
    }
}

/// With `/` between its parts, and without the `\\?\` that Windows puts before a canonical path.
pub fn portable(path: &Path) -> String {
    let text = path.to_string_lossy();
    if !cfg!(windows) {
        return text.into_owned();
    }
    text.replacen(r"\\?\UNC\", r"\\", 1).trim_start_matches(r"\\?\").replace('\\', "/")
}

#[derive(Clone)]
pub struct Files(Arc<Mutex<Seen>>);

#[derive(Clone)]
struct Seen {
    behind: Arc<dyn FileLoader>,
    /// `None` for a file that is missing.
    contents: HashMap<PathBuf, Option<Vec<u8>>>,
    identities: HashMap<PathBuf, PathBuf>,
    /// The modules that the host has loaded, by the names that `import` knows them by.
    modules: HashMap<String, PathBuf>,
}

impl Files {
    pub fn new(hosted: Option<Foreign>) -> Self {
        let behind = match hosted {
            Some(system) => Arc::new(Identified(Hosted(system))),
            None => Compiler::new().loader(),
        };
        let (contents, identities, modules) = Default::default();
        Files(Arc::new(Mutex::new(Seen { behind, contents, identities, modules })))
    }

    /// One that starts with all that this has seen.
    pub fn copy(&self) -> Self {
        Files(Arc::new(Mutex::new(lock(&self.0).clone())))
    }

    /// Puts the host's own text at `path`. Hosts give one path to many modules, so where it is taken the text gets
    /// another in the same folder.
    pub fn add(&self, mut path: PathBuf, bytes: &[u8], is_taken: impl Fn(&Path) -> bool) -> PathBuf {
        let contents = &mut lock(&self.0).contents;
        let (stem, extension) = (path.file_stem().unwrap_or_default().to_owned(), path.extension().map(PathBuf::from));
        for number in 2.. {
            if !is_taken(&path) && contents.get(&path).and_then(Option::as_deref).is_none_or(|known| known == bytes) {
                break;
            }
            let ending = extension.as_ref().map(|it| format!(".{}", it.display())).unwrap_or_default();
            path.set_file_name(format!("{}({number}){ending}", stem.display()));
        }
        contents.insert(path.clone(), Some(bytes.to_vec()));
        path
    }

    pub fn name_module(&self, name: &str, path: &Path) {
        lock(&self.0).modules.entry(import_name(name)).or_insert_with(|| path.into());
    }

    /// After a failed load, so that the next attempt sees the files as they are then.
    pub fn keep_only(&self, is_kept: impl Fn(&Path) -> bool) {
        lock(&self.0).contents.retain(|path, _| is_kept(path));
    }
}

pub fn import_name(name: &str) -> String {
    name.strip_suffix(".slang").unwrap_or(name).replace(['.', '\\'], "/")
}

impl FileLoader for Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let Seen { behind, contents, .. } = &mut *lock(&self.0);
        if !contents.contains_key(path) {
            let read = match behind.read(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                read => Some(read?),
            };
            contents.insert(path.into(), read);
        }
        Ok(contents[path].clone().ok_or(io::ErrorKind::NotFound)?)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let Seen { behind, identities, .. } = &mut *lock(&self.0);
        identities.entry(path.into()).or_insert_with(|| behind.identity(path)).clone()
    }

    fn module_file(&self, name: &str) -> Option<PathBuf> {
        lock(&self.0).modules.get(&import_name(name)).cloned()
    }
}
