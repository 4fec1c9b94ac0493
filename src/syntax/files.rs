//! Finds and reads the files that a compilation names, each once however it is spelled.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use rustc_hash::FxHashMap;

use super::precompiled::{Unpacked, is_module_file};
use super::{Syntax, library};
use crate::base::limits;
use crate::source::{FileId, Span, decode_source};

/// Where a compiler gets its source files.
pub trait FileLoader: Send + Sync {
    /// The file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// An error of kind [`ErrorKind::NotFound`] lets the search go on to the next folder.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    /// A path that is equal for all spellings of one file, so that `import` and `#pragma once` take it once.
    ///
    /// By default, the path with its `.` and `..` parts resolved.
    fn identity(&self, path: &Path) -> PathBuf {
        normalize(path)
    }

    /// The file that an `import` of this name means, wherever it stands. `a.b` comes as `a/b`.
    ///
    /// By default there is none, and the file is searched for.
    fn module_file(&self, _name: &str) -> Option<PathBuf> {
        None
    }
}

/// Resolves `.` and `..` without asking the file system.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(component),
        }
    }
    normal
}

#[derive(Clone, Copy)]
pub(super) enum Opened {
    File(FileId),
    /// An error was reported.
    Unreadable,
    Missing,
}

#[derive(Default)]
pub(super) struct Files {
    by_path: FxHashMap<OsString, Opened>,
    from_loader: Vec<FileId>,
    /// Identities cost system calls, so a file gets one only when another looks like it. Until then it is listed here.
    by_look: FxHashMap<Look, Option<FileId>>,
    by_identity: FxHashMap<PathBuf, FileId>,
    built_in: Vec<FileId>,
    /// The macros that every file starts with: for Slang, and for HLSL.
    pub predefinitions: [Option<FileId>; 2],
    /// All such texts, with those that module files bring.
    pub all_predefinitions: Vec<FileId>,
    pub unpacked: Unpacked,
}

/// Two spellings of one file share at least one of these.
#[derive(PartialEq, Eq, Hash)]
enum Look {
    Length(usize),
    /// Without its folder, in lower case.
    Name(OsString),
}

impl Files {
    pub fn read(&self) -> impl Iterator<Item = FileId> {
        self.from_loader.iter().copied()
    }

    pub fn is_built_in(&self, file: FileId) -> bool {
        self.built_in.contains(&file)
    }
}

impl Syntax<'_> {
    /// Looks beside the file of `from`, on the search path and among the built-in modules. Without `from`, the name is
    /// a path from the working directory. A `<name>` is looked for on the search path first.
    pub(super) fn find(&mut self, from: Span, name: &str) -> Opened {
        let Some(asker) = self.sources.file_of(from) else { return self.open(from, name.into()) };
        let name = name.replace('\\', "/");
        let stored = self.files.unpacked.home(asker).map(|(folder, _)| folder.to_path_buf());
        if let Some(included) = stored.as_ref().and_then(|_| self.files.unpacked.included(asker, &name)) {
            return included;
        }
        let angled = name.strip_prefix('<').and_then(|name| name.strip_suffix('>'));
        let name = angled.unwrap_or(&name);
        let folder = stored.as_deref().or(Path::new(self.sources.path(asker)).parent()).unwrap_or(Path::new(""));
        if self.files.is_built_in(asker) {
            return self
                .open_built_in(name)
                .or_else(|| self.open_built_in(&format!("argot/{name}")))
                .unwrap_or(Opened::Missing);
        }
        let search_paths = self.settings.search_paths.clone();
        let (first, last) = if angled.is_some() { (None, Some(folder)) } else { (Some(folder), None) };
        for folder in first.into_iter().chain(search_paths.iter().map(PathBuf::as_path)).chain(last) {
            match self.open(from, folder.join(name)) {
                Opened::Missing => {}
                found => return found,
            }
        }
        self.open_built_in(name).unwrap_or(Opened::Missing)
    }

    fn open_built_in(&mut self, path: &str) -> Option<Opened> {
        let text = library::module(path)?;
        let label = format!("<stdlib>/{path}");
        let known = self.files.built_in.iter().copied().find(|&file| self.sources.path(file) == label);
        Some(Opened::File(known.unwrap_or_else(|| {
            let file = self.add_source(&label, text);
            self.files.built_in.push(file);
            file
        })))
    }

    fn open(&mut self, from: Span, path: PathBuf) -> Opened {
        if let Some(&known) = self.files.by_path.get(path.as_os_str()) {
            return known;
        }
        let opened = match self.settings.loader.read(&path).and_then(|bytes| self.add_file(&path, &bytes)) {
            Ok(file) => Opened::File(self.files.unpacked.first_file(file)),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Opened::Missing,
            Err(error) if error.kind() == ErrorKind::IsADirectory && !from.is_none() => Opened::Missing,
            Err(error) => {
                self.diagnostics.error(from, format!("cannot read `{}`: {error}", path.display()));
                Opened::Unreadable
            }
        };
        self.files.by_path.insert(path.into(), opened);
        opened
    }

    fn add_file(&mut self, path: &Path, bytes: &[u8]) -> io::Result<FileId> {
        let loader = &self.settings.loader;
        let looks = [Look::Length(bytes.len()), Look::Name(path.file_name().unwrap_or_default().to_ascii_lowercase())];
        for alike in looks.iter().filter_map(|look| self.files.by_look.get_mut(look)?.take()) {
            self.files.by_identity.insert(loader.identity(Path::new(self.sources.path(alike))), alike);
        }
        let identity = looks.iter().any(|look| self.files.by_look.contains_key(look)).then(|| loader.identity(path));
        if let Some(&known) = identity.as_ref().and_then(|identity| self.files.by_identity.get(identity)) {
            return Ok(known);
        }
        if bytes.len() > limits::FILE_BYTES {
            return Err(io::Error::other(format!("it is larger than {} MiB", limits::FILE_BYTES >> 20)));
        }
        if self.sources.bytes() + bytes.len() > limits::COMPILATION_BYTES {
            return Err(io::Error::other(format!(
                "the sources come to more than {} MiB",
                limits::COMPILATION_BYTES >> 20
            )));
        }
        let file = match is_module_file(path, bytes) {
            true => self.unpack(path, bytes)?,
            false => self.add_source(&path.to_string_lossy(), &decode_source(bytes)),
        };
        self.files.from_loader.push(file);
        self.files.by_look.extend(looks.map(|look| (look, identity.is_none().then_some(file))));
        self.files.by_identity.extend(identity.map(|identity| (identity, file)));
        Ok(file)
    }
}
