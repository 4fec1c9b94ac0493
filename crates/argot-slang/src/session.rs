//! `ISession`: settings, the modules that are loaded with them, and what is known of their types.

use std::collections::HashMap;
use std::ffi::c_char;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering;

use argotc::{Compiler, Options};
use elsa::sync::{FrozenMap, FrozenVec};

use crate::abi::foreign::Borrowed;
use crate::abi::object::{Class, Method, Object, Ref, Uuid};
use crate::abi::values::{List, Out, Status, Text};
use crate::abi::{exports, methods, table};
use crate::blob::{Failure, OutBlob, Outcome, Said};
use crate::component::conformances::Conformances;
use crate::component::specialize::Argument;
use crate::component::{Component, OutComponent};
use crate::files::Files;
use crate::global::Global;
use crate::module::Module;
use crate::reflection::catalog::Catalog;
use crate::reflection::declarations::Declaration;
use crate::reflection::layouts::TypeLayout;
use crate::reflection::types::Type;
use crate::request::Request;
use crate::settings::{Settings, Target};

pub struct Session {
    pub global: Ref<Global>,
    pub settings: Settings,
    front_options: Outcome<Options>,
    pub files: Files,
    compiler: Compiler,
    pub modules: FrozenVec<Box<Module>>,
    /// The place in `modules` of each name that has been loaded. A load holds this from start to end.
    pub names: Mutex<HashMap<String, usize>>,
    catalogs: FrozenMap<Vec<PathBuf>, Box<Catalog>>,
    pub conformances: Conformances,
}

impl Session {
    /// With `files`, it sees what another session has read and loaded.
    pub fn new(global: Ref<Global>, settings: Settings, files: Option<Files>) -> Ref<Session> {
        let files = files.unwrap_or_else(|| Files::new(settings.file_system.clone()));
        let is_refused = global.has_added_built_ins.load(Ordering::Relaxed);
        let front_options =
            if is_refused { Err(Failure::not_built("`addBuiltins`")) } else { settings.front_options() };
        let compiler = Compiler::new().with_loader(files.clone());
        let (modules, names, catalogs, conformances) = Default::default();
        Ref::new(Session { global, settings, front_options, files, compiler, modules, names, catalogs, conformances })
    }

    pub fn front_options(&self) -> Outcome<&Options> {
        self.front_options.as_ref().map_err(Failure::clone)
    }

    pub fn target(&self, index: isize) -> Outcome<&Target> {
        let missing = || Failure::new(Status::INVALID_ARGUMENT, format_args!("the session has no target {index}"));
        self.settings.targets.get(index as usize).ok_or_else(missing)
    }

    pub fn compile<T>(&self, work: impl FnOnce(&mut argotc::Session) -> T) -> T {
        self.global.compile(&self.compiler, work)
    }
}

impl Object<Session> {
    /// What these modules declare when they are linked together.
    pub fn catalog(&'static self, modules: Vec<PathBuf>) -> Outcome<&'static Catalog> {
        if let Some(known) = self.catalogs.get(&modules) {
            return Ok(known);
        }
        let inspector = self.compiler.inspect(&modules, self.front_options()?)?;
        Ok(self.catalogs.insert(modules.clone(), Box::new(Catalog::new(self, modules, inspector))))
    }
}

impl Class for Session {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Session: SESSION), const { &[Uuid::new(0x67618701_d116_468f_ab3b_474bedce0e3d)] })
    }
}

type Loaded = Option<&'static Object<Component>>;
type TypeRef = Option<&'static Type>;

fn answer(loaded: Outcome<&'static Module>, said: Said) -> Loaded {
    let module = said.report(loaded)?;
    said.tell(&module.take_warnings());
    Some(module.component())
}

fn from_text(session: &'static Object<Session>, name: Text, path: Text, text: &[u8], said: Said) -> Loaded {
    let path = path.get().unwrap_or_default();
    answer(session.load_text(&name.get().unwrap_or_else(|| path.clone()), &path, text), said)
}

#[repr(C)]
struct SourceLocation(*const c_char, isize, isize);

methods! {
    SESSION for session: Session;
    getGlobalSession() -> Option<&'static Object<Global>> = Some(&*session.global);
    loadModule(name: Text, said: Said) -> Loaded = answer(session.load(&name.get()?), said);
    loadModuleFromSource(name: Text, path: Text, text: Borrowed, said: Said) -> Loaded = match &*text {
        Some(text) => from_text(session, name, path, text.bytes(), said),
        None => answer(session.load(&path.get()?), said),
    };
    createCompositeComponentType(parts: List<Loaded>, count: isize, out: OutComponent, _: Said) -> Status = {
        let parts = parts.take(count)?.iter().map(|part| part.filter(|part| std::ptr::eq(part.session, session)));
        out.set(Some(Component::composite(session, &parts.collect::<Option<Vec<_>>>()?)))
    };
    specializeType(ty: TypeRef, arguments: List<Argument>, count: isize, said: Said) -> TypeRef = {
        let arguments = arguments.take(count)?.iter().map(Argument::read).collect::<Option<Vec<_>>>()?;
        said.report(ty?.specialize(&arguments))
    };
    getTypeLayout(ty: TypeRef, target: isize, rules: u32, said: Said) -> Option<&'static TypeLayout> =
        said.report(ty?.layout(target, rules));
    getContainerType(ty: TypeRef, container: u32, said: Said) -> TypeRef = {
        let patterns = ["@", "@[]", "StructuredBuffer<@>", "ConstantBuffer<@>", "ParameterBlock<@>"];
        said.report(ty?.inside(patterns.get(container as usize)?))
    };
    getDynamicType() -> TypeRef = None;
    getTypeRTTIMangledName(_: TypeRef, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    getTypeConformanceWitnessMangledName(_: TypeRef, _: TypeRef, out: OutBlob) -> Status =
        out.clear(Status::NOT_IMPLEMENTED);
    getTypeConformanceWitnessSequentialID(ty: TypeRef, interface: TypeRef, out: Out<u32>) -> Status =
        session.conformances.ask(ty?, interface?).map_or(Status::FAIL, |id| out.set(id));
    createCompileRequest(out: Out<Option<Ref<Request>>>) -> Status =
        out.set(Some(Request::new(&session.global, Some(session))));
    createTypeConformanceComponentType(
        ty: TypeRef, interface: TypeRef, out: OutComponent, id: isize, said: Said
    ) -> Status = said.deliver(Component::conformance(session, ty?, interface?, u32::try_from(id).ok()), out);
    loadModuleFromIRBlob(name: Text, path: Text, bytes: Borrowed, said: Said) -> Loaded =
        from_text(session, name, path, bytes.as_ref()?.bytes(), said);
    getLoadedModuleCount() -> isize = session.load_imports().len() as isize;
    getLoadedModule(index: isize) -> Loaded = Some(session.load_imports().get(index as usize)?.component());
    isBinaryModuleUpToDate(path: Text, bytes: Borrowed) -> bool =
        session.is_up_to_date(&path.get()?, bytes.as_ref()?.bytes());
    loadModuleFromSourceString(name: Text, path: Text, text: Text, said: Said) -> Loaded =
        from_text(session, name, path, text.bytes()?, said);
    getDynamicObjectRTTIBytes(ty: TypeRef, interface: TypeRef, out: Out<[u32; 4]>, size: u32) -> Status =
        match session.conformances.ask(ty?, interface?) {
            _ if size < 16 => Status::BUFFER_TOO_SMALL,
            Ok(id) => out.set([1, 0, id, 0]),
            Err(failure) => failure.status,
        };
    loadModuleInfoFromIRBlob(_: Borrowed, _: Out<isize>, _: Out<Text>, _: Out<Text>) -> Status =
        Status::NOT_IMPLEMENTED;
    getDeclSourceLocation(declaration: Option<&'static Declaration>, out: Out<SourceLocation>) -> Status =
        match &declaration?.place {
            Some((path, line, column)) => out.set(SourceLocation(path.as_ptr(), *line as isize, *column as isize)),
            None => Status::NOT_FOUND,
        };
}

exports! {
    for session: Object<Session>;
    slang_loadModuleFromSource(name: Text, path: Text, text: List<u8>, size: usize, said: Said) -> Loaded =
        from_text(session, name, path, text.take(size)?, said);
    slang_loadModuleFromIRBlob(name: Text, path: Text, bytes: List<u8>, size: usize, said: Said) -> Loaded =
        from_text(session, name, path, bytes.take(size)?, said);
    slang_loadModuleInfoFromIRBlob(_: List<u8>, _: usize, _: Out<isize>, _: Out<Text>, _: Out<Text>) -> Status =
        Status::NOT_IMPLEMENTED;
}
