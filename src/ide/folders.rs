//! The source files under the folders that an editor has open.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use crate::driver::disk::has_extension;

const MODULES: &[&str] = &["slang", "hlsl", "usf", "vfx", "fxc", "fx"];
const HEADERS: &[&str] = &["slangh", "hlsli", "ush", "fxh"];
/// Most files with these are not shaders, but a shader may include one.
const SHARED_HEADERS: &[&str] = &["h", "inc", "inl"];
/// Keeps a workspace such as `/` from stalling the first answer.
const MOST_ENTRIES: usize = 200_000;

#[derive(Clone, Default)]
pub struct Listing {
    pub shaders: IndexSet<PathBuf>,
    /// Each from which a path leads to a shader, and then each from which one leads to a shared header.
    pub folders: IndexSet<PathBuf>,
}

pub fn is_module(path: &Path) -> bool {
    has_extension(path, MODULES)
}

pub fn is_source(path: &Path) -> bool {
    [MODULES, HEADERS, SHARED_HEADERS].iter().any(|extensions| has_extension(path, extensions))
}

/// What a folder holds that is not hidden, in order, each with whether it is a folder and no link to one.
pub fn entries(folder: &Path) -> Vec<(PathBuf, bool)> {
    let shown = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = shown.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut all = Vec::from_iter(shown.map(|entry| (entry.path(), entry.file_type().is_ok_and(|it| it.is_dir()))));
    all.sort();
    all
}

impl Listing {
    /// Shallow files come first. What cannot be read is left out, and so are caches such as Cargo's `target`.
    pub fn of(roots: &[PathBuf]) -> Listing {
        let (mut shaders, mut shared) = (IndexSet::new(), Vec::new());
        let (mut pending, mut count) = (VecDeque::from_iter(roots.iter().cloned()), 0);
        while let Some(folder) = pending.pop_front().filter(|_| count < MOST_ENTRIES) {
            let entries = entries(&folder);
            count += entries.len();
            if entries.iter().any(|(path, _)| path.ends_with("CACHEDIR.TAG")) {
                continue;
            }
            for (path, is_folder) in entries {
                if is_folder {
                    pending.push_back(path);
                } else if has_extension(&path, SHARED_HEADERS) {
                    shared.push(path);
                } else if is_source(&path) {
                    shaders.insert(path);
                }
            }
        }
        let mut folders = IndexSet::from_iter(roots.iter().cloned());
        for file in shaders.iter().chain(&shared) {
            let new = Vec::from_iter(file.ancestors().skip(1).take_while(|&folder| !folders.contains(folder)));
            folders.extend(new.into_iter().rev().map(PathBuf::from));
        }
        Listing { shaders, folders }
    }
}
