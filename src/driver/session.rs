//! Compilations that remember: the public [`Session`].

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::pipeline::{self, Compiled, Extras, Product, Request};
use super::{Compiler, Diagnostic, Error, Options, Output, unicode};
use crate::reflect::Stage;
use crate::session::{Store, Work};
use crate::syntax::normalize;

/// Compiles many times, and does again only what an edit reaches. Its results are those of [`Compiler::compile`],
/// whatever it has seen before.
///
/// Each call reads its files anew, so an edit on disk needs no announcement. A session is `Send`; for several threads,
/// give each its own.
///
/// ```
/// use argotc::{Format, Options, Session};
///
/// let mut session = Session::new();
/// session.set_source("blur.slang", "extern static const int taps; RWStructuredBuffer<int> data;
///     [numthreads(1, 1, 1)] void main() { data[0] = taps; }");
/// for taps in [3, 5, 9] {
///     session.set_source("settings.slang", format!("export static const int taps = {taps};"));
///     let output = session.link(&["blur.slang", "settings.slang"], &Options::new(Format::Hlsl))?;
///     assert!(output.text().unwrap().contains(&format!("= {taps};")));
/// }
/// assert_eq!(session.last_work().files_parsed, 1);
/// # Ok::<(), argotc::Error>(())
/// ```
#[derive(Default)]
pub struct Session {
    compiler: Compiler,
    store: Store,
}

/// A module that has passed [`Session::check`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckedModule {
    /// The functions that it marks as entry points, in source order.
    pub entry_points: Vec<MarkedEntryPoint>,
    /// Its own and those of its imports.
    pub warnings: Vec<Diagnostic>,
    /// Every file that it includes or imports, and itself.
    pub files_read: Vec<PathBuf>,
}

/// A function that is marked `[shader("...")]` or `[numthreads]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MarkedEntryPoint {
    /// With its namespaces, as [`Options::entry_point`] takes it.
    pub name: String,
    /// As its attributes tell.
    pub stage: Stage,
    /// The names of those that need arguments, as in `entry_point("shade<Lambert, 4>", None)`.
    pub generic_parameters: Vec<String>,
}

impl Compiler {
    /// A session that reads the files that this compiler does.
    pub fn session(&self) -> Session {
        Session { compiler: self.clone(), store: Store::default() }
    }
}

impl Session {
    /// A session that reads from the file system.
    pub fn new() -> Self {
        Session::default()
    }

    /// Gives `path` this text from now on, whatever the file system or the loader holds.
    pub fn set_source(&mut self, path: impl AsRef<Path>, text: impl Into<String>) {
        self.compiler.set_source(path.as_ref(), text.into());
    }

    /// Takes back [`Self::set_source`], so that `path` is read from the file system or the loader again.
    pub fn remove_source(&mut self, path: impl AsRef<Path>) {
        Arc::make_mut(&mut self.compiler.loader).in_memory.remove(&normalize(path.as_ref()));
    }

    /// Reads the files that `compiler` does from now on. What it remembers is known by its contents, so it stays of
    /// use.
    pub fn set_compiler(&mut self, compiler: Compiler) {
        self.compiler = compiler;
    }

    /// Compiles the file at `path`, with all that it includes and imports.
    pub fn compile(&mut self, path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
        self.link(&[path], options)
    }

    /// Compiles several modules as one program, though none need import another. What one `export`s settles what
    /// another declares `extern`. Entry points, their generic arguments and conformances may come from any of them.
    pub fn link(&mut self, modules: &[impl AsRef<Path>], options: &Options) -> Result<Output, Error> {
        let inputs = modules.iter().map(|path| unicode(path.as_ref())).collect::<Result<Vec<_>, _>>()?;
        if inputs.is_empty() {
            return Err(Error::plain("a program needs at least one module"));
        }
        let extras = Extras { keeps_inputs_apart: true, ..Extras::default() };
        let compiled = self.run(&Request { inputs: &inputs, options, products: &[Product::whole(options)], extras });
        Output::new(compiled, options)
    }

    /// Checks a module and its imports, and makes no output. It need have no entry point.
    pub fn check(&mut self, path: impl AsRef<Path>, options: &Options) -> Result<CheckedModule, Error> {
        let extras = Extras { only_checks: true, ..Extras::default() };
        let mut compiled = self.run(&Request { inputs: &[unicode(path.as_ref())?], options, products: &[], extras });
        compiled.check()?;
        let entry_points = compiled.marked_entries.into_iter().map(|marked| MarkedEntryPoint {
            name: marked.name,
            stage: Stage::of(marked.stage),
            generic_parameters: marked.generic_parameters,
        });
        let (warnings, files_read) = (compiled.diagnostics, compiled.files_read);
        Ok(CheckedModule { entry_points: entry_points.collect(), warnings, files_read })
    }

    /// Reads the files that this session does just now, and keeps nothing.
    pub fn compiler(&self) -> &Compiler {
        &self.compiler
    }

    /// What the latest call could not take from earlier ones.
    pub fn last_work(&self) -> Work {
        self.store.work
    }

    /// The size of the arenas that hold its trees, which are most of its memory between calls.
    pub fn allocated_bytes(&self) -> usize {
        self.store.allocated_bytes()
    }

    pub(crate) fn run(&mut self, request: &Request) -> Compiled {
        pipeline::compile(self.compiler.loader.clone(), request, Some(&mut self.store))
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Session").finish_non_exhaustive()
    }
}
