//! Loading modules, and `IModule`. A session owns its modules, and each module its entry points.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use argotc::{CheckedModule, FileLoader, Format, Stage};
use elsa::sync::FrozenMap;

use crate::abi::object::Object;
use crate::abi::values::{Status, Text, c_string};
use crate::abi::{lock, methods, numbers};
use crate::blob::{Blob, Failure, OutBlob, Outcome, Said, deliver};
use crate::component::{Component, Entry, OutComponent};
use crate::files::{import_name, portable};
use crate::reflection::catalog::Catalog;
use crate::reflection::declarations::Declaration;
use crate::session::Session;

pub struct Module {
    pub session: &'static Object<Session>,
    name: CString,
    pub path: PathBuf,
    c_path: CString,
    pub checked: CheckedModule,
    /// The identities of the files that it reads, its own first.
    dependencies: OnceLock<Vec<CString>>,
    imports: OnceLock<Vec<&'static Module>>,
    has_warned: AtomicBool,
    component: OnceLock<Box<Object<Component>>>,
    entries: FrozenMap<(String, Stage), Box<Object<Component>>>,
}

impl Object<Session> {
    pub fn load(&'static self, name: &str) -> Outcome<&'static Module> {
        let mut names = lock(&self.names);
        if let Some(known) = names.get(name).and_then(|&index| self.modules.get(index)) {
            return Ok(known);
        }
        let options = self.front_options()?;
        let found = self.files.module_file(name).or_else(|| self.compile(|it| it.find_module(name, options)));
        let Some(path) = found else {
            self.forget_unused_files();
            return Err(Failure::new(Status::NOT_FOUND, format_args!("cannot find the module `{name}`")));
        };
        self.load_path(&mut names, name, path)
    }

    /// From source text, or from a serialised module.
    pub fn load_text(&'static self, name: &str, path: &str, text: &[u8]) -> Outcome<&'static Module> {
        let mut names = lock(&self.names);
        if let Some(known) = names.get(name).and_then(|&index| self.modules.get(index)) {
            let message = format_args!("the module `{name}` is already loaded, with other text");
            let is_same = self.files.read(&known.path).is_ok_and(|known| known == text);
            return if is_same { Ok(known) } else { Err(Failure::new(Status::FAIL, message)) };
        }
        let path = if path.is_empty() { format!("{}.slang", import_name(name)) } else { path.into() };
        let path = self.files.add(path.into(), text, |path| self.modules.iter().any(|module| module.path == path));
        self.load_path(&mut names, name, path)
    }

    fn load_path(
        &'static self,
        names: &mut HashMap<String, usize>,
        name: &str,
        path: PathBuf,
    ) -> Outcome<&'static Module> {
        let is_same =
            |module: &Module| module.path == path || self.files.identity(&module.path) == self.files.identity(&path);
        let index = match self.modules.iter().position(is_same) {
            Some(index) => index,
            None => {
                let options = self.front_options()?;
                let checked =
                    self.compile(|it| it.check(&path, options)).inspect_err(|_| self.forget_unused_files())?;
                // A module that is loaded must go on importing the file that it did.
                let file_name = format!("{}.slang", import_name(name));
                if !self.files_in_use().any(|used| used.ends_with(&file_name)) {
                    self.files.name_module(name, &path);
                }
                self.modules.push_get_index(Box::new(Module::new(self, name, path, checked)))
            }
        };
        names.insert(name.into(), index);
        Ok(self.modules.get(index).expect("the index is of this list"))
    }

    fn files_in_use(&self) -> impl Iterator<Item = &PathBuf> {
        self.modules.iter().flat_map(|module| &module.checked.files_read)
    }

    fn forget_unused_files(&self) {
        let used: std::collections::HashSet<&Path> = self.files_in_use().map(PathBuf::as_path).collect();
        self.files.keep_only(|path| used.contains(path));
    }

    /// Every module, each after those that it imports. An imported one becomes an object only here.
    pub fn load_imports(&'static self) -> Vec<&'static Module> {
        let (mut all, mut seen) = (Vec::new(), std::collections::HashSet::new());
        for module in self.modules.iter().collect::<Vec<_>>() {
            if !seen.contains(&module.path) {
                all.extend(module.with_imports().iter().filter(|it| seen.insert(&it.path)));
            }
        }
        all
    }

    /// Whether serialising the source at `path` would give these bytes.
    pub fn is_up_to_date(&'static self, path: &str, bytes: &[u8]) -> bool {
        let source = Path::new(path).with_extension("slang");
        let found = self.front_options().ok().and_then(|it| self.compile(|c| c.find_module(source.to_str()?, it)));
        found.and_then(|path| self.serialize(&path).ok()).is_some_and(|fresh| fresh == bytes)
    }

    fn serialize(&self, path: &Path) -> Outcome<Vec<u8>> {
        let options = self.settings.options(Format::Module, &Default::default())?;
        Ok(self.compile(|it| it.compile(path, &options))?.bytes().to_vec())
    }
}

impl Module {
    fn new(session: &'static Object<Session>, name: &str, path: PathBuf, checked: CheckedModule) -> Self {
        let (name, c_path) = (c_string(name), c_string(&portable(&path)));
        let (dependencies, imports, has_warned, component, entries) = Default::default();
        Module { session, name, path, c_path, checked, dependencies, imports, has_warned, component, entries }
    }

    pub fn component(&'static self) -> &'static Object<Component> {
        self.component.get_or_init(|| Object::owned(Component::of_module(self), self.session))
    }

    pub fn catalog(&self) -> Outcome<&'static Catalog> {
        self.session.catalog(vec![self.path.clone()])
    }

    /// Only the first load reports them.
    pub fn take_warnings(&self) -> String {
        let has_warned = self.has_warned.swap(true, Ordering::Relaxed);
        self.checked.warnings.iter().filter(|_| !has_warned).map(ToString::to_string).collect()
    }

    pub fn dependencies(&self) -> &[CString] {
        let identity = |path: &PathBuf| c_string(&portable(&self.session.files.identity(path)));
        self.dependencies.get_or_init(|| self.checked.files_read.iter().map(identity).collect())
    }

    fn with_imports(&'static self) -> &'static [&'static Module] {
        self.imports.get_or_init(|| {
            let files = self.catalog().map(|catalog| catalog.ask(|it| it.module_files())).unwrap_or_default();
            let load = |file: String| {
                let path = PathBuf::from(file);
                let inside = self.path.parent().and_then(|folder| path.strip_prefix(folder).ok());
                let name = portable(&inside.or(path.file_name().map(Path::new))?.with_extension(""));
                // These names are guesses, so the host's own are left as they are.
                let _loading = lock(&self.session.names);
                self.session.load_path(&mut HashMap::new(), &name, path).ok()
            };
            files.into_iter().filter_map(load).collect()
        })
    }

    /// Without a stage, the function must be marked as an entry point.
    pub fn entry(&'static self, name: &str, stage: Option<Stage>) -> Outcome<&'static Object<Component>> {
        let marked = self
            .checked
            .entry_points
            .iter()
            .find(|marked| marked.name == name.replace('.', "::") || marked.name.rsplit("::").next() == Some(name));
        let fail = |problem| Failure::new(Status::FAIL, format_args!("`{name}` {problem}"));
        let (name, generics) = match marked {
            Some(marked) => (marked.name.as_str(), marked.generic_parameters.len()),
            None => {
                let found = self.catalog()?.find_function(Some(0), name);
                (name, found.ok_or_else(|| fail("is no function of the module"))?.open_generic_count())
            }
        };
        let stage = stage.or(marked.map(|it| it.stage)).ok_or_else(|| fail("is not marked with a stage"))?;
        let entry = Entry { module: self, name: name.into(), stage, generics, new_name: None, is_settled: false };
        Ok(self.entries.insert_with((name.into(), stage), || Object::owned(Component::of_entry(entry), self.session)))
    }
}

methods! {
    MODULE for this: Component;
    findEntryPointByName(name: Text, out: OutComponent) -> Status =
        deliver(this.module()?.entry(&name.get()?, None).map(Object::share), out);
    getDefinedEntryPointCount() -> i32 = this.module()?.checked.entry_points.len() as i32;
    getDefinedEntryPoint(index: i32, out: OutComponent) -> Status = {
        let marked = this.module()?.checked.entry_points.get(index as usize)?;
        deliver(this.module()?.entry(&marked.name, Some(marked.stage)).map(Object::share), out)
    };
    serialize(out: OutBlob) -> Status = deliver(this.session.serialize(&this.module()?.path).map(Blob::new), out);
    writeToFile(path: Text) -> Status = match this.session.serialize(&this.module()?.path) {
        Ok(bytes) => std::fs::write(path.get()?, bytes).map_or(Status::CANNOT_OPEN, |()| Status::OK),
        Err(failure) => failure.status,
    };
    getName() -> *const c_char = this.module()?.name.as_ptr();
    getFilePath() -> *const c_char = this.module()?.c_path.as_ptr();
    getUniqueIdentity() -> *const c_char = this.module()?.dependencies().first()?.as_ptr();
    findAndCheckEntryPoint(name: Text, stage: u32, out: OutComponent, said: Said) -> Status =
        said.deliver(this.module()?.entry(&name.get()?, numbers::stage(stage)).map(Object::share), out);
    getDependencyFileCount() -> i32 = this.module()?.dependencies().len() as i32;
    getDependencyFilePath(index: i32) -> *const c_char = this.module()?.dependencies().get(index as usize)?.as_ptr();
    getModuleReflection() -> Option<&'static Declaration> = {
        let module = this.module()?;
        module.catalog().ok()?.module(&module.name)
    };
    disassemble(out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
}
