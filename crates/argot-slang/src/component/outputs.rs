//! What a component gives for one target. Each is made when it is first asked for, and kept.

use std::sync::{Arc, OnceLock};

use argotc::reflect::Reflection;
use argotc::{FileLoader, Format, Options, Output};

use super::conformances::Conformance;
use super::results::Metadata;
use super::{Component, Role};
use crate::abi::object::Ref;
use crate::abi::values::Status;
use crate::blob::{Blob, Failure, Outcome, digest};
use crate::reflection::program::ProgramLayout;

pub struct Code {
    pub blob: Ref<Blob>,
    pub warnings: String,
}

#[derive(Default)]
pub struct Outputs {
    reflection: OnceLock<Outcome<Arc<Reflection>>>,
    layout: OnceLock<ProgramLayout>,
    /// All are made at once, since they share the checking and the lowering.
    entries: OnceLock<Outcome<Vec<Code>>>,
    whole: OnceLock<Outcome<Code>>,
}

const OPEN: &str = "warning: the entry points have no layout until the generic ones are specialised\n";

fn kept<T>(cell: &OnceLock<Outcome<T>>, make: impl FnOnce() -> Outcome<T>) -> Outcome<&T> {
    cell.get_or_init(make).as_ref().map_err(Failure::clone)
}

impl Component {
    /// Without a target, for checking alone.
    pub(super) fn options(&self, format: Format, target: Option<isize>) -> Outcome<Options> {
        let none = Default::default();
        let target = target.map(|index| self.session.target(index)).transpose()?.unwrap_or(&none);
        let options = self.session.settings.options(format, target)?.flags(&self.parts.flags)?;
        Ok(self.conformances().iter().fold(options, |options, it| options.conformance(&it.ty, &it.interface, it.id)))
    }

    fn conformances(&self) -> &[Conformance] {
        self.conformances.get_or_init(|| self.session.conformances.of_program(&self.parts))
    }

    /// An entry point that lacks generic arguments has no layout, and the places of the others may depend on it.
    fn is_open(&self) -> bool {
        self.parts.entries.iter().any(|entry| entry.generics > 0)
    }

    fn reflection(&self, target: isize) -> Outcome<&Arc<Reflection>> {
        let format = self.session.target(target)?.layout_format()?;
        kept(&self.outputs[target as usize].reflection, || {
            let options = self.options(format, Some(target))?;
            let mut program = self.parts.program();
            program.entry_points.retain(|_| !self.is_open());
            Ok(Arc::new(self.session.compile(|it| it.reflect_program(&program, &options))?))
        })
    }

    /// Hosts look types up in what they have yet to specialise or link, so that has a layout with parts missing.
    pub fn layout(&'static self, target: isize) -> Outcome<&'static ProgramLayout> {
        let (reflection, lack) = match self.reflection(target) {
            Ok(reflection) if self.is_open() => (Some(&**reflection), OPEN.into()),
            Ok(reflection) => (Some(&**reflection), String::new()),
            Err(failure) if failure.status == Status::FAIL && self.role == Role::Module => (None, failure.text),
            Err(failure) => return Err(failure),
        };
        let program = self.parts.program();
        let catalog = self.session.catalog(program.modules)?;
        let make = || ProgramLayout::new(catalog, target, reflection, &program.entry_points, lack);
        Ok(self.outputs[target as usize].layout.get_or_init(make))
    }

    fn entry_index(&self, entry: isize) -> Outcome<usize> {
        let missing = || Failure::new(Status::FAIL, format_args!("the program has no entry point {entry}"));
        usize::try_from(entry).ok().filter(|&index| index < self.parts.entries.len()).ok_or_else(missing)
    }

    /// Of one entry point, or of all in one module.
    pub fn code(&self, entry: Option<isize>, target: isize) -> Outcome<&Code> {
        let format = self.session.target(target)?.code_format()?;
        let outputs = &self.outputs[target as usize];
        let Some(entry) = entry else {
            return kept(&outputs.whole, || {
                let options = self.options(format, Some(target))?;
                Ok(self.wrap(format, &self.session.compile(|it| it.compile_program(&self.whole_program(), &options))?))
            });
        };
        let entry = self.entry_index(entry)?;
        let all = kept(&outputs.entries, || {
            let options = self.options(format, Some(target))?;
            let all = self.session.compile(|it| it.compile_entry_points(&self.parts.program(), &options))?;
            Ok(all.iter().map(|output| self.wrap(format, output)).collect())
        });
        Ok(&all?[entry])
    }

    /// As in Slang, modules that come with no entry point give all that they mark.
    fn whole_program(&self) -> argotc::Program {
        let mut parts = self.parts.clone();
        for &module in self.parts.modules.iter().filter(|_| self.parts.entries.is_empty()) {
            let marked = module.checked.entry_points.iter().filter(|it| it.generic_parameters.is_empty());
            let found = marked.filter_map(|it| module.entry(&it.name, Some(it.stage)).ok());
            parts.entries.extend(found.flat_map(|entry| entry.parts.entries.clone()));
        }
        parts.program()
    }

    /// Adds the prelude, and leaves out the warnings that loading the modules gave.
    fn wrap(&self, format: Format, output: &Output) -> Code {
        let is_new = |warning: &_| !self.parts.loaded_modules().any(|it| it.checked.warnings.contains(warning));
        let warnings = output.warnings().iter().filter(|it| is_new(it)).map(ToString::to_string).collect();
        let prelude = self.session.global.prelude_for(format);
        let blob = match output.text().filter(|_| !prelude.is_empty()) {
            Some(text) => {
                let after_version = text.find('\n').filter(|_| text.starts_with("#version")).map_or(0, |end| end + 1);
                Blob::new(format!("{}{prelude}\n{}", &text[..after_version], &text[after_version..]))
            }
            None => Blob::new(output.bytes()),
        };
        Code { blob, warnings }
    }

    pub fn metadata(&self, entry: Option<isize>, target: isize) -> Outcome<Ref<Metadata>> {
        if self.is_open() {
            return Err(Failure::new(Status::FAIL, "a generic entry point has yet to be specialised"));
        }
        let reflection = self.reflection(target)?.clone();
        let entry = entry.map(|entry| self.entry_index(entry)).transpose()?;
        let entries = entry.map_or(0..self.parts.entries.len(), |entry| entry..entry + 1);
        Ok(Ref::new(Metadata { reflection, entries }))
    }

    /// Of all that the code depends on. It compiles nothing, so that a host can look in its cache first.
    pub(super) fn hash(&self, entry: isize, target: isize) -> Outcome<Ref<Blob>> {
        let (session, program) = (self.session, self.parts.program());
        let (flags, conformances) = (&self.parts.flags, self.conformances());
        let settings = (self.entry_index(entry)?, session.target(target)?, &session.settings.flags, flags);
        let prelude = session.target(target)?.layout_format().map(|format| session.global.prelude_for(format)).ok();
        let described = format!("{settings:?} {prelude:?} {program:?} {conformances:?}").into_bytes();
        let modules = session.modules.iter().filter(|module| {
            program.modules.iter().any(|path| module.checked.files_read.contains(path))
                && (program.modules.contains(&module.path) || !self.parts.needed.is_empty())
        });
        let files = std::collections::BTreeSet::from_iter(modules.flat_map(|module| &module.checked.files_read));
        let contents = files.into_iter().map(|path| session.files.read(path).unwrap_or_default());
        Ok(digest(contents.chain([described])))
    }
}
