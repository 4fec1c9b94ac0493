//! What the last build made and from what, kept in the output folder. Contents are compared, never dates.
//! Only the compiler that wrote the record finds anything in it, so its form may change freely.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::driver::batch::Task;
use crate::driver::disk::{self, Loader};
use crate::session::Store;
use crate::{Diagnostic, Error, FileLoader};

const FILE_NAME: &str = ".argotc-build.json";

/// The hash of each file that was looked for. One that was missing counts too: were it there, it would be used.
type Inputs = BTreeMap<PathBuf, Option<u64>>;

#[derive(Clone, Deserialize, Serialize)]
struct Made {
    inputs: Inputs,
    /// With the hashes of the bytes that these inputs gave. Another build, at the same time or one that was
    /// interrupted, may have put others there.
    outputs: Vec<(PathBuf, u64)>,
}

pub struct Record {
    folder: PathBuf,
    /// Changes when the compiler is replaced.
    compiler: String,
    /// Both by the hash of everything about a task but its source files.
    before: BTreeMap<u64, Made>,
    after: Mutex<BTreeMap<u64, Made>>,
    current_hashes: Mutex<Inputs>,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn hash_output(path: &Path) -> Option<u64> {
    std::fs::read(path).ok().map(hash)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Record {
    /// Without a readable record, everything is stale.
    pub fn load(folder: &Path) -> Self {
        let before = std::fs::read(folder.join(FILE_NAME)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let installed = std::env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
        Record {
            folder: folder.to_path_buf(),
            compiler: format!("{} {installed:?}", env!("CARGO_PKG_VERSION")),
            before: before.unwrap_or_default(),
            after: Mutex::default(),
            current_hashes: Mutex::default(),
        }
    }

    /// Gives the warnings, if it had to compile.
    pub fn build_if_stale(&self, task: &Task, store: &mut Store) -> Result<Vec<Diagnostic>, Error> {
        let key = self.key(task)?;
        let (made, warnings) = match self.before.get(&key).filter(|made| self.is_fresh(made)) {
            Some(made) => (made.clone(), Vec::new()),
            None => {
                let watcher = Arc::new(Watcher::default());
                let built = task.build(watcher.clone(), store)?;
                // The templates were read apart from the key, so they may have changed in between.
                if task.options.template_dir.is_some() && self.key(task)? != key {
                    return Ok(built.warnings);
                }
                let outputs = built.outputs.into_iter().map(|(path, bytes)| (path, hash(bytes))).collect();
                (Made { inputs: std::mem::take(&mut locked(&watcher.inputs)), outputs }, built.warnings)
            }
        };
        locked(&self.after).insert(key, made);
        Ok(warnings)
    }

    fn key(&self, task: &Task) -> Result<u64, Error> {
        let templates = task.options.template_dir.as_deref().map(disk::read_templates).transpose()?;
        Ok(hash(format!("{} {task:?} {templates:?}", self.compiler)))
    }

    fn is_fresh(&self, made: &Made) -> bool {
        let current = |path: &PathBuf| {
            *locked(&self.current_hashes)
                .entry(path.clone())
                .or_insert_with(|| Loader::default().read(path).ok().map(hash))
        };
        made.outputs.iter().all(|(path, known)| hash_output(path) == Some(*known))
            && made.inputs.iter().all(|(path, &known)| current(path) == known)
    }

    pub fn save(self) -> Result<(), Error> {
        let path = self.folder.join(FILE_NAME);
        let json =
            serde_json::to_vec(&*locked(&self.after)).map_err(|error| disk::cannot("write", &path, &error.into()))?;
        std::fs::create_dir_all(&self.folder).map_err(|error| disk::cannot("make the folder", &self.folder, &error))?;
        disk::write_files(&[(path, json)], &[])
    }
}

/// Hashes the very bytes that are compiled, so that a file saved during a build is stale in the next.
#[derive(Default)]
struct Watcher {
    disk: Loader,
    inputs: Mutex<Inputs>,
}

impl FileLoader for Watcher {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = self.disk.read(path);
        let seen = bytes.as_ref().ok().map(hash);
        // A file that changed between two readings gets a hash that matches neither.
        let mix = |known: &mut Option<u64>| *known = if *known == seen { seen } else { Some(hash((*known, seen))) };
        locked(&self.inputs).entry(path.to_path_buf()).and_modify(mix).or_insert(seen);
        bytes
    }

    fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }
}
