//! Programs that a host puts together from modules and entry points, as Slang's library has it do.

use std::path::{Path, PathBuf};

use super::pipeline::{Compiled, Entries, Extras, Product, Request};
use super::{Error, Options, Output, Session, unicode};
use crate::base::with_deep_stack;
use crate::link::{Choice, EntryRequest};
use crate::reflect::{self, Reflection, Stage};
use crate::source::{Sources, Span};
use crate::syntax::FileLoader;
use crate::syntax::ast::ModulePath;

/// Modules, and exactly the entry points to take from them. It replaces the entry points of the [`Options`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Program {
    /// The parameters get their slots in this order.
    pub modules: Vec<PathBuf>,
    /// There may be none, and several may have one name.
    pub entry_points: Vec<ProgramEntry>,
}

/// One entry point of a [`Program`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ProgramEntry {
    /// An index into [`Program::modules`].
    pub module: usize,
    /// With any generic arguments, as [`Options::entry_point`] takes it.
    pub name: String,
    /// Without one, its attributes tell.
    pub stage: Option<Stage>,
    /// What the output and reflection call it, in place of the function's name.
    pub new_name: Option<String>,
}

impl Session {
    /// The file that `import` would find by this name, looking in the working directory and then on the search path.
    pub fn find_module(&self, name: &str, options: &Options) -> Option<PathBuf> {
        let names = ModulePath { text: name, is_quoted: true, span: Span::NONE }.file_names();
        let folders = std::iter::once(Path::new("")).chain(options.search_paths.iter().map(PathBuf::as_path));
        let mut paths = names.iter().flat_map(|name| folders.clone().map(move |folder| folder.join(name)));
        paths.find(|path| self.compiler().loader.read(path).is_ok())
    }

    /// Finds the entry points, and checks their generic arguments and the conformances.
    pub fn check_program(&mut self, program: &Program, options: &Options) -> Result<(), Error> {
        self.run_program(program, options, None).map(drop)
    }

    /// The program's layout, without the cost of its code.
    pub fn reflect_program(&mut self, program: &Program, options: &Options) -> Result<Reflection, Error> {
        let (module, target) = self.run_program(program, options, Some(Entries::Nothing))?.modules.swap_remove(0);
        Ok(with_deep_stack(|| reflect::build::reflect(&module, &target)))
    }

    /// All entry points in one output.
    pub fn compile_program(&mut self, program: &Program, options: &Options) -> Result<Output, Error> {
        Output::new(self.run_program(program, options, Some(Entries::Together))?, options)
    }

    /// An output for each entry point, with the layout of the whole program. Each has the warnings of all.
    pub fn compile_entry_points(&mut self, program: &Program, options: &Options) -> Result<Vec<Output>, Error> {
        let Compiled { artifacts, reflection, diagnostics, files_read, .. } =
            self.run_program(program, options, Some(Entries::Each))?;
        let output = |bytes| {
            let (reflection, warnings, files_read) = (reflection.clone(), diagnostics.clone(), files_read.clone());
            Output { format: options.format, bytes, reflection, warnings, files_read }
        };
        Ok(artifacts.into_iter().map(|artifact| output(artifact.bytes)).collect())
    }

    fn run_program(&mut self, program: &Program, options: &Options, made: Option<Entries>) -> Result<Compiled, Error> {
        let inputs = &program.modules.iter().map(|path| unicode(path)).collect::<Result<Vec<_>, _>>()?;
        if inputs.is_empty() {
            return Err(Error::plain("a program needs at least one module"));
        }
        let request = |entry: &ProgramEntry| Choice {
            request: EntryRequest { name: entry.name.clone(), stage: entry.stage.map(Into::into) },
            module: Some(entry.module),
            new_name: entry.new_name.clone(),
            is_apart: made != Some(Entries::Together),
        };
        let options = &Options { choices: Some(program.entry_points.iter().map(request).collect()), ..options.clone() };
        let products = Vec::from_iter(made.map(|entries| Product { entries, ..Product::whole(options) }));
        let keeps_modules = made == Some(Entries::Nothing);
        let extras = Extras { keeps_inputs_apart: true, keeps_modules, ..Extras::default() };
        let mut compiled = self.run(&Request { inputs, options, products: &products, extras });
        compiled.check()?;
        Ok(compiled)
    }
}

impl Reflection {
    /// What `-reflection-json` writes.
    pub fn to_json(&self) -> Result<String, Error> {
        with_deep_stack(|| reflect::json::text(self)).map_err(|error| Error::located(error, &Sources::default()))
    }
}
