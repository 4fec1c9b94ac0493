//! Many compilations on many threads, for `argotc build` and for build scripts.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::pipeline::{self, Artifact, Entries, Extras, Product, Request};
use super::{Diagnostic, Error, Format, Options, disk};
use crate::base::with_deep_stack;
use crate::session::Store;
use crate::syntax::FileLoader;

/// One source file with one set of macros.
#[derive(Clone, Debug)]
pub struct Task {
    pub source: PathBuf,
    pub options: Options,
    pub formats: Vec<Format>,
    /// The outputs' path without an extension.
    pub stem: PathBuf,
    /// Found in a folder, where a file without entry points is a module for the others.
    pub may_be_module: bool,
}

pub struct Built {
    /// Each with the bytes that were written to it.
    pub outputs: Vec<(PathBuf, Vec<u8>)>,
    pub warnings: Vec<Diagnostic>,
    pub files_read: Vec<PathBuf>,
}

impl Task {
    /// A task like this one for each `.slang` and `.hlsl` file under its source, a folder. Its stem is the folder to
    /// write to, whose own files are no sources.
    pub fn for_each_file(&self) -> Result<Vec<Task>, Error> {
        let output_folder = self
            .stem
            .canonicalize()
            .ok()
            .filter(|stem| self.source.canonicalize().is_ok_and(|source| !source.starts_with(stem)));
        let is_output = |path: &Path| {
            output_folder.as_ref().is_some_and(|folder| path.canonicalize().is_ok_and(|path| path.starts_with(folder)))
        };
        let sources = disk::files_under(&self.source)?.into_iter().filter(|path| is_source(path) && !is_output(path));
        let tasks = sources.map(|source| {
            let stem = self.stem.join(source.strip_prefix(&self.source).unwrap_or(&source)).with_extension("");
            Task { source, stem, may_be_module: true, ..self.clone() }
        });
        Ok(tasks.collect())
    }

    /// Compiles it and writes its outputs.
    pub fn build(&self, loader: Arc<dyn FileLoader>, store: &mut Store) -> Result<Built, Error> {
        let products: Vec<Product> = self.formats.iter().map(|&format| self.product(format)).collect();
        let extras = Extras { needs_marked_entry: self.may_be_module, ..Extras::default() };
        let inputs = &[super::unicode(&self.source)?];
        let mut compiled = pipeline::compile(
            loader,
            &Request { inputs, options: &self.options, products: &products, extras },
            Some(store),
        );
        compiled.check()?;
        let place =
            |Artifact { product, entry, bytes }| (self.output_path(entry, self.formats[product].extension()), bytes);
        let mut files: Vec<_> = compiled.artifacts.into_iter().map(place).collect();
        files.extend(compiled.reflection.map(|it| (self.output_path(None, "json"), it.json.into_bytes())));
        if let Some(folder) = self.stem.parent().filter(|_| !files.is_empty()) {
            std::fs::create_dir_all(folder).map_err(|error| disk::cannot("make the folder", folder, &error))?;
        }
        disk::write_files(&files, &compiled.files_read)?;
        Ok(Built { outputs: files, warnings: compiled.diagnostics, files_read: compiled.files_read })
    }

    fn product(&self, format: Format) -> Product {
        Product { format, profile: self.options.profile.clone(), entries: Entries::usual_for(format) }
    }

    fn output_path(&self, entry: Option<String>, extension: &str) -> PathBuf {
        let mut path = self.stem.clone().into_os_string();
        for part in entry.as_deref().into_iter().chain([extension]) {
            path.push(".");
            path.push(part.replace(|next: char| !next.is_alphanumeric() && !"_-.".contains(next), "_"));
        }
        path.into()
    }
}

pub fn is_source(path: &Path) -> bool {
    disk::has_extension(path, &["slang", "hlsl"])
}

/// Refuses tasks that would write to the same file.
pub fn check_distinct(tasks: &[Task]) -> Result<(), Error> {
    let mut writers = rustc_hash::FxHashMap::default();
    for task in tasks {
        for format in &task.formats {
            let path = task.output_path(None, format.extension());
            if let Some(earlier) = writers.insert(path.clone(), &task.source) {
                let (first, second) = (earlier.display(), task.source.display());
                return Err(Error::plain(format!(
                    "`{first}` and `{second}` would both be built as `{}`",
                    path.display()
                )));
            }
        }
    }
    Ok(())
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The results in the order of the tasks, whichever finishes first. Each thread keeps the modules that it has seen.
pub fn in_parallel<R: Send>(tasks: &[Task], threads: usize, work: impl Fn(&Task, &mut Store) -> R + Sync) -> Vec<R> {
    let mut results: Vec<Option<R>> = tasks.iter().map(|_| None).collect();
    let waiting = Mutex::new(tasks.iter().zip(&mut results));
    let next = || waiting.lock().ok()?.next();
    let worker = || {
        let mut store = Store::default();
        let each = |(task, result): (&Task, &mut Option<R>)| *result = Some(work(task, &mut store));
        with_deep_stack(|| std::iter::from_fn(next).for_each(each))
    };
    std::thread::scope(|scope| {
        for _ in 1..threads.min(tasks.len()) {
            // Without another thread, the rest do its share.
            _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    results.into_iter().flatten().collect()
}
