//! `IComponentType` and its kin: a module, an entry point, a conformance, or any of these put together.
//!
//! A component only lists its parts. They are linked and compiled when the host asks for a layout or for code.

pub mod conformances;
mod outputs;
mod results;
pub mod specialize;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use argotc::{Program, ProgramEntry, Stage};

use crate::abi::foreign::Foreign;
use crate::abi::object::{Class, Method, Object, Ref, Uuid};
use crate::abi::values::{List, Out, Status, Text};
use crate::abi::{methods, table};
use crate::blob::{Blob, Failure, OutBlob, Outcome, Said};
use crate::module::{MODULE, Module};
use crate::reflection::declarations::Declaration;
use crate::reflection::program::ProgramLayout;
use crate::reflection::types::Type;
use crate::session::Session;
use crate::settings::descriptors::flags_of;
use crate::settings::{Flags, entries};
use conformances::Conformance;
use outputs::Outputs;
use results::{Metadata, Results};
use specialize::Argument;

pub type OutComponent = Out<Option<Ref<Component>>>;

#[derive(Clone)]
pub struct Entry {
    pub module: &'static Module,
    /// With its namespaces, and its generic arguments once it has them.
    pub name: String,
    pub stage: Stage,
    /// How many generic arguments it still needs.
    pub generics: usize,
    pub new_name: Option<String>,
    /// Whether its parameters of interface type have been given types.
    pub is_settled: bool,
}

#[derive(Clone, Default)]
pub struct Parts {
    modules: Vec<&'static Module>,
    pub entries: Vec<Entry>,
    conformances: Vec<Conformance>,
    /// The modules that declare the types which the entry points and conformances name.
    needed: Vec<PathBuf>,
    /// From `linkWithOptions`.
    flags: Flags,
    /// As for an [`Entry`], of the global parameters.
    is_settled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Module,
    EntryPoint,
    Conformance,
    Composite,
}

pub struct Component {
    pub session: &'static Object<Session>,
    role: Role,
    pub parts: Parts,
    /// They are fixed when first needed, so that its layout and its code agree.
    conformances: OnceLock<Vec<Conformance>>,
    /// One for each of the session's targets.
    outputs: Vec<Outputs>,
    /// `None` where the session owns the component.
    _keeps_alive: Option<Ref<Session>>,
}

impl Component {
    fn new(session: &'static Object<Session>, role: Role, parts: Parts) -> Self {
        let outputs = session.settings.targets.iter().map(|_| Outputs::default()).collect();
        let _keeps_alive = matches!(role, Role::Conformance | Role::Composite).then(|| session.share());
        Component { session, role, parts, conformances: OnceLock::new(), outputs, _keeps_alive }
    }

    pub fn of_module(module: &'static Module) -> Self {
        Component::new(module.session, Role::Module, Parts { modules: vec![module], ..Parts::default() })
    }

    pub fn of_entry(entry: Entry) -> Self {
        Component::new(entry.module.session, Role::EntryPoint, Parts { entries: vec![entry], ..Parts::default() })
    }

    pub fn conformance(
        session: &'static Object<Session>,
        ty: &'static Type,
        interface: &'static Type,
        id: Option<u32>,
    ) -> Outcome<Ref<Component>> {
        let conformance = session.conformances.link(ty, interface, id)?;
        let parts = Parts { needed: conformance.files.clone(), conformances: vec![conformance], ..Parts::default() };
        Ok(Ref::new(Component::new(session, Role::Conformance, parts)))
    }

    pub fn composite(session: &'static Object<Session>, components: &[&Object<Component>]) -> Ref<Component> {
        if let [only] = components {
            return only.share();
        }
        let mut all = Parts::default();
        for Parts { modules, entries, conformances, needed, flags, is_settled } in
            components.iter().map(|component| component.parts.clone())
        {
            all.modules.extend(modules);
            all.entries.extend(entries);
            all.conformances.extend(conformances);
            all.needed.extend(needed);
            all.flags.extend(flags);
            all.is_settled |= is_settled;
        }
        Ref::new(Component::new(session, Role::Composite, all))
    }

    fn with_parts(&self, parts: Parts) -> Ref<Component> {
        Ref::new(Component::new(self.session, Role::Composite, parts))
    }

    pub fn module(&self) -> Option<&'static Module> {
        self.parts.modules.first().copied().filter(|_| self.role == Role::Module)
    }

    fn renamed(&self, name: String) -> Outcome<Ref<Component>> {
        let mut parts = self.parts.clone();
        let [entry] = &mut parts.entries[..] else {
            return Err(Failure::new(Status::FAIL, "only one entry point can be renamed"));
        };
        entry.new_name = Some(name);
        Ok(self.with_parts(parts))
    }
}

impl Parts {
    /// Those that the host names, then those of the entry points.
    fn loaded_modules(&self) -> impl Iterator<Item = &'static Module> {
        self.modules.iter().copied().chain(self.entries.iter().map(|entry| entry.module))
    }

    fn reads(&self, file: &Path) -> bool {
        self.loaded_modules().any(|module| module.checked.files_read.iter().any(|read| read == file))
    }

    pub fn program(&self) -> Program {
        let mut modules: Vec<PathBuf> = Vec::new();
        // To name one that is imported would move its parameters forward.
        let needed = self.needed.iter().filter(|file| !self.reads(file));
        for path in self.loaded_modules().map(|module| &module.path).chain(needed) {
            modules.extend((!modules.contains(path)).then(|| path.clone()));
        }
        let entry = |entry: &Entry| ProgramEntry {
            module: modules.iter().position(|path| *path == entry.module.path).unwrap_or_default(),
            name: entry.name.clone(),
            stage: Some(entry.stage),
            new_name: entry.new_name.clone(),
        };
        let entry_points = self.entries.iter().map(entry).collect();
        Program { modules, entry_points }
    }
}

const COMPONENT_ID: Uuid = Uuid::new(0x5bc42be8_5c50_4929_9e5e_d15e7c24015f);
const MODULE_ID: Uuid = Uuid::new(0x0c720e64_8722_4d31_8990_638a98b1c279);
const ENTRY_POINT_ID: Uuid = Uuid::new(0x8f241361_f5bd_4ca0_a3ac_02f7fa2402b8);
const CONFORMANCE_ID: Uuid = Uuid::new(0x73eb3147_e544_41b5_b8f0_a244df21940b);

impl Class for Component {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        // Hosts cast a specialised entry point back to `IEntryPoint`, so all but modules have its method.
        let usual: &[Method] = table!(Component: COMPONENT, ENTRY_POINT);
        match self.role {
            Role::Module => (table!(Component: COMPONENT, MODULE), &[COMPONENT_ID, MODULE_ID]),
            Role::EntryPoint => (usual, &[COMPONENT_ID, ENTRY_POINT_ID]),
            Role::Conformance => (usual, &[COMPONENT_ID, CONFORMANCE_ID]),
            Role::Composite => (usual, &[COMPONENT_ID]),
        }
    }

    fn delegate(this: &'static Object<Self>, id: Uuid) -> Option<Foreign> {
        (id == results::RESULTS_ID).then(|| Ref::new(Results(this.share())).into_foreign())
    }
}

fn give_code(code: Outcome<&outputs::Code>, out: OutBlob, said: Said) -> Status {
    said.deliver(code.inspect(|code| said.tell(&code.warnings)).map(|code| code.blob.share()), out)
}

methods! {
    COMPONENT for this: Component;
    getSession() -> Option<&'static Object<Session>> = Some(this.session);
    getLayout(target: isize, said: Said) -> Option<&'static ProgramLayout> =
        said.report(this.layout(target)).inspect(|layout| said.tell(&layout.lack));
    getSpecializationParamCount() -> isize = this.open_parameter_count().ok()? as isize;
    getEntryPointCode(entry: isize, target: isize, out: OutBlob, said: Said) -> Status =
        give_code(this.code(Some(entry), target), out, said);
    getResultAsFileSystem(_: isize, _: isize, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    getEntryPointHash(entry: isize, target: isize, out: Out<Option<Ref<Blob>>>) =
        _ = out.set(this.hash(entry, target).ok());
    specialize(arguments: List<Argument>, count: isize, out: OutComponent, said: Said) -> Status = {
        let arguments = arguments.take(count)?.iter().map(Argument::read).collect::<Option<Vec<_>>>()?;
        said.deliver(this.specialized(&arguments), out)
    };
    link(out: OutComponent, _: Said) -> Status = out.set(Some(this.with_parts(this.parts.clone())));
    getEntryPointHostCallable(_: i32, _: i32, out: OutBlob, said: Said) -> Status =
        said.deliver(Err(Failure::not_built("host-callable code")), out);
    renameEntryPoint(name: Text, out: OutComponent) -> Status = crate::blob::deliver(this.renamed(name.get()?), out);
    linkWithOptions(out: OutComponent, count: u32, options: List<entries::Entry>, _: Said) -> Status = {
        let flags = [this.parts.flags.clone(), flags_of(&options, count)?].concat();
        out.set(Some(this.with_parts(Parts { flags, ..this.parts.clone() })))
    };
    getTargetCode(target: isize, out: OutBlob, said: Said) -> Status = give_code(this.code(None, target), out, said);
    getTargetMetadata(target: isize, out: Out<Option<Ref<Metadata>>>, said: Said) -> Status =
        said.deliver(this.metadata(None, target), out);
    getEntryPointMetadata(entry: isize, target: isize, out: Out<Option<Ref<Metadata>>>, said: Said) -> Status =
        said.deliver(this.metadata(Some(entry), target), out);
}

methods! {
    ENTRY_POINT for this: Component;
    getFunctionReflection() -> Option<&'static Declaration> = {
        let program = this.parts.program();
        this.session.catalog(program.modules).ok()?.entry_function(program.entry_points.first()?)
    };
}
