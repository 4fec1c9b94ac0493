//! Compiling shaders from a cargo build script.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::batch::{self, Task};
use super::{Compiler, Error, Options};

impl Compiler {
    /// For `build.rs`: compiles each `.slang` and `.hlsl` file under `folder` that has an entry point into `OUT_DIR`,
    /// and gives the files written. `shaders/post/blur.slang` becomes `post/blur.spv`; GLSL gets a file for each entry
    /// point, such as `post/blur.computeMain.glsl`.
    ///
    /// It tells cargo to run the script again when the folder or any file that was read changes, and passes warnings
    /// on to it. The error holds the diagnostics of every shader that failed, and prints readably from `main`.
    ///
    /// ```no_run
    /// use argotc::{Compiler, Format, Options};
    ///
    /// fn main() -> Result<(), argotc::Error> {
    ///     Compiler::new().build_folder("shaders", &Options::new(Format::Spirv))?;
    ///     Ok(())
    /// }
    /// ```
    pub fn build_folder(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Vec<PathBuf>, Error> {
        let out_dir = std::env::var_os("OUT_DIR")
            .ok_or_else(|| Error::plain("OUT_DIR is not set, as cargo sets it for a build script"))?;
        let source = folder.as_ref().to_path_buf();
        let mut watched = BTreeSet::from([source.clone()]);
        let pattern = Task {
            source,
            options: options.clone(),
            formats: vec![options.format],
            stem: out_dir.into(),
            may_be_module: true,
        };
        let tasks = pattern.for_each_file()?;
        batch::check_distinct(&tasks)?;
        let threads =
            std::env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or_else(batch::all_cores);

        let (mut outputs, mut failures) = (Vec::new(), Vec::new());
        for outcome in batch::in_parallel(&tasks, threads, |task, store| task.build(self.loader.clone(), store)) {
            match outcome {
                Ok(built) => {
                    built.warnings.iter().for_each(|warning| println!("cargo::warning={}", warning.one_line()));
                    watched.extend(built.files_read);
                    outputs.extend(built.outputs.into_iter().map(|(path, _)| path));
                }
                Err(error) => {
                    watched.extend(error.files_read);
                    // A faulty module fails every shader that imports it in the same words.
                    let is_new = |diagnostic: &_| !failures.contains(diagnostic);
                    failures.extend(error.diagnostics.into_iter().filter(is_new).collect::<Vec<_>>());
                }
            }
        }
        // Cargo would always rerun for a file that exists only in memory.
        for path in watched.iter().filter(|path| path.exists()) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
        if failures.is_empty() {
            Ok(outputs)
        } else {
            Err(Error { diagnostics: failures, files_read: Vec::from_iter(watched) })
        }
    }
}
