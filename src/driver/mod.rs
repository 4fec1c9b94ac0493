//! The library's interface, and the only layer that reads or writes files.

pub(crate) mod batch;
mod build_script;
pub(crate) mod disk;
mod dxil;
mod emitters;
mod flag_table;
pub(crate) mod flags;
mod format;
mod inspector;
#[cfg(feature = "naga")]
mod naga;
mod options;
pub(crate) mod pipeline;
pub(crate) mod profile;
mod program;
pub(crate) mod report;
mod session;
mod units;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use format::Format;
pub use inspector::{Inspector, Measured};
pub use options::Options;
pub use program::{Program, ProgramEntry};
pub use report::{Diagnostic, Error, Location, Note, Severity};
pub use session::{CheckedModule, MarkedEntryPoint, Session};

use crate::reflect::Reflection;
use crate::syntax::{FileLoader, normalize};
use emitters::Reflected;
use pipeline::{Compiled, Extras, Product, Request};

/// Compiles shaders. It holds only where their files come from, so it is cheap to make and to clone, and one can
/// serve many threads at once.
#[derive(Clone, Default)]
pub struct Compiler {
    loader: Arc<disk::Loader>,
}

impl Compiler {
    /// A compiler that reads from the file system.
    pub fn new() -> Self {
        Compiler::default()
    }

    /// Reads sources through `loader` in place of the file system, which still holds any `-template-dir`.
    pub fn with_loader(mut self, loader: impl FileLoader + 'static) -> Self {
        Arc::make_mut(&mut self.loader).custom = Some(Arc::new(loader));
        self
    }

    /// What it reads its files through, for a loader of your own to fall back on.
    pub fn loader(&self) -> Arc<dyn FileLoader> {
        self.loader.clone()
    }

    /// Gives `path` this text, whatever the file system or the loader holds. It can be compiled, included or imported.
    pub fn with_source(mut self, path: impl AsRef<Path>, text: impl Into<String>) -> Self {
        self.set_source(path.as_ref(), text.into());
        self
    }

    fn set_source(&mut self, path: &Path, text: String) {
        Arc::make_mut(&mut self.loader).in_memory.insert(normalize(path), text.into());
    }

    /// Compiles the file at `path`, with all that it includes and imports.
    pub fn compile(&self, path: impl AsRef<Path>, options: &Options) -> Result<Output, Error> {
        let inputs = &[unicode(path.as_ref())?];
        let request = Request { inputs, options, products: &[Product::whole(options)], extras: Extras::default() };
        Output::new(self.run(&request), options)
    }

    pub(crate) fn run(&self, request: &Request) -> Compiled {
        pipeline::compile(self.loader.clone(), request, None)
    }
}

fn unicode(path: &Path) -> Result<String, Error> {
    path.to_str().map(String::from).ok_or_else(|| Error::plain(format!("the path `{}` is not Unicode", path.display())))
}

impl std::fmt::Debug for Compiler {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Compiler").finish_non_exhaustive()
    }
}

/// A compiled shader.
#[derive(Clone, Debug)]
pub struct Output {
    format: Format,
    bytes: Vec<u8>,
    reflection: Option<Reflected>,
    warnings: Vec<Diagnostic>,
    files_read: Vec<PathBuf>,
}

impl Output {
    /// Of a compilation with one product.
    fn new(mut compiled: Compiled, options: &Options) -> Result<Output, Error> {
        compiled.check()?;
        let Compiled { mut artifacts, reflection, diagnostics: warnings, files_read, .. } = compiled;
        Ok(Output { format: options.format, bytes: artifacts.swap_remove(0).bytes, reflection, warnings, files_read })
    }

    /// What the command line would write to a file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The module as Vulkan takes it, for [`Format::Spirv`].
    pub fn spirv_words(&self) -> Option<Vec<u32>> {
        let words = self.bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        (self.format == Format::Spirv).then(|| words.collect())
    }

    /// The output of any format but SPIR-V, DXIL and modules.
    pub fn text(&self) -> Option<&str> {
        (!self.format.is_binary()).then(|| str::from_utf8(&self.bytes).ok())?
    }

    /// [`Format::Wgsl`] as naga reads it, for wgpu's `ShaderSource::Naga`.
    #[cfg(feature = "naga")]
    pub fn naga_module(&self) -> Result<::naga::Module, Error> {
        let text = self.text().filter(|_| self.format == Format::Wgsl);
        let text = text.ok_or_else(|| Error::plain("only WGSL output can become a naga module"))?;
        naga::read(text).map_err(|refusal| Error::located(refusal, &Default::default()))
    }

    /// Where each parameter lies, if [`Options::with_reflection`] asked for it.
    pub fn reflection(&self) -> Option<&Reflection> {
        self.reflection.as_ref().map(|reflected| &reflected.data)
    }

    /// What `-reflection-json` writes, if [`Options::with_reflection`] asked for it.
    pub fn reflection_json(&self) -> Option<&str> {
        self.reflection.as_ref().map(|reflected| reflected.json.as_str())
    }

    /// In the order that they were found.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every source file and template that the output depends on.
    pub fn files_read(&self) -> &[PathBuf] {
        &self.files_read
    }
}
