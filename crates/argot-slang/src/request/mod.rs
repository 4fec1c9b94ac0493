//! `ICompileRequest`, the older way to compile, and its `sp` functions. A request collects settings and inputs, and
//! `compile` does with a session what a newer host would.

mod compile;

use std::ffi::c_char;
use std::sync::{Mutex, MutexGuard, OnceLock};

use elsa::sync::FrozenVec;

use crate::abi::foreign::{Borrowed, Foreign};
use crate::abi::object::{Class, Method, Object, Ref, Uuid};
use crate::abi::values::{List, Out, Status, Text, Unused};
use crate::abi::{exports, lock, methods, numbers, table};
use crate::blob::{Blob, OutBlob, Outcome, deliver};
use crate::component::OutComponent;
use crate::global::Global;
use crate::reflection::program::ProgramLayout;
use crate::session::Session;
use crate::settings::entries::{self, define, flags, matrix_layout};
use crate::settings::{Flags, Settings, Target};
use compile::{Compiled, Inputs, Unit, Wanted};

type Callback = extern "C" fn(*const c_char, usize);

pub struct Request {
    inputs: Mutex<Inputs>,
    /// Where diagnostics go as well, with the host's own argument for the function.
    callback: Mutex<Option<(Callback, usize)>>,
    writers: Mutex<[Option<Foreign>; 3]>,
    diagnostics: FrozenVec<Box<Ref<Blob>>>,
    compiled: OnceLock<Outcome<Compiled>>,
    /// The last is the present one. A host may ask for it and then change the settings, which makes another.
    sessions: FrozenVec<Box<Ref<Session>>>,
    global: Ref<Global>,
    parent: Option<Ref<Session>>,
}

impl Request {
    /// With a session, it starts from that one's settings and can import its modules.
    pub fn new(global: &Object<Global>, parent: Option<&Object<Session>>) -> Ref<Request> {
        let usual = || Settings { flags: flags(entries::MATRIX_ROWS, 1), ..Settings::default() };
        let settings = parent.map_or_else(usual, |session| session.settings.clone());
        let inputs = Mutex::new(Inputs { settings, ..Inputs::default() });
        let (callback, writers, diagnostics, compiled, sessions) = Default::default();
        let (global, parent) = (global.share(), parent.map(Object::share));
        Ref::new(Request { inputs, callback, writers, diagnostics, compiled, sessions, global, parent })
    }

    fn inputs(&self) -> MutexGuard<'_, Inputs> {
        lock(&self.inputs)
    }

    fn add(&self, more: Flags) {
        self.inputs().settings.flags.extend(more);
    }

    fn add_to_target(&self, target: impl TryInto<usize>, more: Flags) -> Option<()> {
        self.inputs().settings.targets.get_mut(target.try_into().ok()?)?.flags.extend(more);
        Some(())
    }

    fn add_source(&self, unit: i32, path: Text, text: Option<&[u8]>) -> Option<()> {
        let source = (path.get().unwrap_or_default(), text.map(<[u8]>::to_vec));
        self.inputs().units.get_mut(unit as usize)?.sources.push(source);
        Some(())
    }

    fn add_entry(&self, unit: i32, name: Text, stage: u32, arguments: Vec<String>) -> Option<i32> {
        let inputs = &mut *self.inputs();
        let unit = usize::try_from(unit).ok().filter(|&unit| unit < inputs.units.len())?;
        inputs.entries.push(Wanted { unit, name: name.get()?, stage: numbers::stage(stage), arguments });
        Some(inputs.entries.len() as i32 - 1)
    }

    /// Adds to the diagnostics. Each version stays, since the host may still point at an earlier one.
    fn tell(&self, text: &str) {
        if text.is_empty() {
            return;
        }
        let all = [self.said().map_or(&[][..], |blob| blob.bytes()), text.as_bytes()].concat();
        self.diagnostics.push(Box::new(Blob::new(all)));
        lock(&self.writers)[0].iter().for_each(|writer| writer.write(text.as_bytes()));
        if let Some((callback, argument)) = *lock(&self.callback) {
            callback(Blob::new(text).start(), argument);
        }
    }

    fn said(&self) -> Option<&Ref<Blob>> {
        self.diagnostics.get(self.diagnostics.len().checked_sub(1)?)
    }

    fn status<T>(&self, outcome: Outcome<T>) -> Status {
        outcome.inspect_err(|failure| self.tell(&failure.text)).map_or_else(|failure| failure.status, |_| Status::OK)
    }

    fn done(&self) -> Option<&Compiled> {
        self.compiled.get()?.as_ref().ok()
    }

    fn code(&self, entry: Option<i32>, target: i32) -> Option<Outcome<&Ref<Blob>>> {
        Some(self.done()?.program.code(entry.map(|it| it as isize), target as isize).map(|code| &code.blob))
    }

    fn bytes(&self, entry: Option<i32>, size: Option<Out<usize>>) -> Option<*const c_char> {
        size.iter().for_each(|size| _ = size.set(0));
        let blob = self.code(entry, 0)?.ok()?;
        size.iter().for_each(|size| _ = size.set(blob.size()));
        Some(blob.start())
    }
}

impl Class for Request {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Request: REQUEST), const { &[Uuid::new(0x96d33993_317c_4db5_afd8_666ee77248e2)] })
    }
}

const NO_CODE: u32 = 1 << 4;
const OBFUSCATES: u32 = 1 << 5;
const WHOLE_PROGRAM: u32 = 1 << 8;
const WARNINGS_AS_ERRORS: i32 = 2;

methods! {
    REQUEST for this: Request;
    setFileSystem(files: Borrowed) as spSetFileSystem = this.inputs().settings.file_system.clone_from(&files);
    setCompileFlags(bits: u32) as spSetCompileFlags = {
        this.inputs().compile_flags = bits;
        this.add(flags(entries::OBFUSCATE, bits & OBFUSCATES));
    };
    getCompileFlags() as spGetCompileFlags -> u32 = this.inputs().compile_flags;
    setDumpIntermediates(on: i32) as spSetDumpIntermediates = this.add(flags(entries::DUMP_INTERMEDIATES, on));
    setDumpIntermediatePrefix(_: Text) as spSetDumpIntermediatePrefix = ();
    setLineDirectiveMode(mode: u32) as spSetLineDirectiveMode = this.add(flags(entries::LINE_DIRECTIVES, mode));
    setCodeGenTarget(format: u32) as spSetCodeGenTarget =
        this.inputs().settings.targets = vec![Target { format, flags: Vec::new() }];
    addCodeGenTarget(format: u32) as spAddCodeGenTarget -> i32 = {
        let targets = &mut this.inputs().settings.targets;
        targets.push(Target { format, flags: Vec::new() });
        targets.len() as i32 - 1
    };
    setTargetProfile(target: i32, profile: u32) as spSetTargetProfile =
        this.add_to_target(target, flags(entries::PROFILE, profile))?;
    setTargetFlags(_: i32, bits: u32) as spSetTargetFlags = this.inputs().is_whole |= bits & WHOLE_PROGRAM != 0;
    setTargetFloatingPointMode(target: i32, mode: u32) as spSetTargetFloatingPointMode =
        this.add_to_target(target, flags(entries::FLOAT_MODE, mode))?;
    setTargetMatrixLayoutMode(target: i32, mode: u32) as spSetTargetMatrixLayoutMode =
        this.add_to_target(target, matrix_layout(mode))?;
    setMatrixLayoutMode(mode: u32) as spSetMatrixLayoutMode = this.add(matrix_layout(mode));
    setDebugInfoLevel(level: u32) as spSetDebugInfoLevel = this.add(flags(entries::DEBUG_LEVEL, level));
    setOptimizationLevel(level: u32) as spSetOptimizationLevel = this.add(flags(entries::OPTIMIZATION, level));
    setOutputContainerFormat(_: u32) as spSetOutputContainerFormat = ();
    setPassThrough(compiler: u32) as spSetPassThrough = this.add(flags(entries::PASS_THROUGH, compiler));
    setDiagnosticCallback(callback: Option<Callback>, argument: usize) as spSetDiagnosticCallback =
        *lock(&this.callback) = callback.map(|callback| (callback, argument));
    setWriter(channel: u32, writer: Borrowed) as spSetWriter =
        lock(&this.writers).get_mut(channel as usize)?.clone_from(&writer);
    getWriter(channel: u32) as spGetWriter -> Unused = lock(&this.writers).get(channel as usize)?.as_ref()?.address();
    addSearchPath(folder: Text) as spAddSearchPath = this.add(vec!["-I".into(), folder.get()?]);
    addPreprocessorDefine(name: Text, value: Text) as spAddPreprocessorDefine =
        this.add(define(&name.get()?, &value.get().unwrap_or_default()));
    processCommandLineArguments(words: List<Text>, count: i32) as spProcessCommandLineArguments -> Status = {
        let outcome = this.inputs().read_command_line(&words.words(count)?);
        this.status(outcome)
    };
    addTranslationUnit(language: u32, name: Text) as spAddTranslationUnit -> i32 = {
        let units = &mut this.inputs().units;
        units.push(Unit { language, name: name.get().filter(|name| !name.is_empty()), ..Unit::default() });
        units.len() as i32 - 1
    };
    setDefaultModuleName(name: Text) as spSetDefaultModuleName = this.inputs().default_name = name.get();
    addTranslationUnitPreprocessorDefine(unit: i32, name: Text, value: Text)
        as spTranslationUnit_addPreprocessorDefine =
        this.inputs().units.get_mut(unit as usize)?.macros.push((name.get()?, value.get().unwrap_or_default()));
    addTranslationUnitSourceFile(unit: i32, path: Text) as spAddTranslationUnitSourceFile =
        this.add_source(unit, path, None)?;
    addTranslationUnitSourceString(unit: i32, path: Text, text: Text) as spAddTranslationUnitSourceString =
        this.add_source(unit, path, Some(text.bytes()?))?;
    addLibraryReference(_: Text, _: Unused, _: usize) as spAddLibraryReference -> Status = Status::NOT_IMPLEMENTED;
    addTranslationUnitSourceStringSpan(unit: i32, path: Text, start: Text, end: Text)
        as spAddTranslationUnitSourceStringSpan = this.add_source(unit, path, Some(start.until(end)?))?;
    addTranslationUnitSourceBlob(unit: i32, path: Text, text: Borrowed) as spAddTranslationUnitSourceBlob =
        this.add_source(unit, path, Some(text.as_ref()?.bytes()))?;
    addEntryPoint(unit: i32, name: Text, stage: u32) as spAddEntryPoint -> i32 =
        this.add_entry(unit, name, stage, Vec::new()).unwrap_or(-1);
    addEntryPointEx(unit: i32, name: Text, stage: u32, count: i32, arguments: List<Text>) as spAddEntryPointEx -> i32 =
        arguments.words(count).and_then(|arguments| this.add_entry(unit, name, stage, arguments)).unwrap_or(-1);
    setGlobalGenericArgs(count: i32, _: List<Text>) as spSetGlobalGenericArgs -> Status =
        if count == 0 { Status::OK } else { Status::NOT_IMPLEMENTED };
    setTypeNameForGlobalExistentialTypeParam(_: i32, _: Text) as spSetTypeNameForGlobalExistentialTypeParam -> Status =
        Status::NOT_IMPLEMENTED;
    setTypeNameForEntryPointExistentialTypeParam(_: i32, _: i32, _: Text)
        as spSetTypeNameForEntryPointExistentialTypeParam -> Status = Status::NOT_IMPLEMENTED;
    setAllowGLSLInput(on: bool) = this.add(flags(entries::ALLOW_GLSL, on));
    compile() as spCompile -> Status = {
        let mut warnings = String::new();
        let compiled = this.compiled.get_or_init(|| this.compile(&mut warnings));
        this.tell(&warnings);
        this.status(compiled.as_ref().map_err(Clone::clone))
    };
    getDiagnosticOutput() as spGetDiagnosticOutput -> *const c_char = this.said().map_or(c"".as_ptr(), |it| it.start());
    getDiagnosticOutputBlob(out: OutBlob) as spGetDiagnosticOutputBlob -> Status =
        out.set(Some(this.said().map_or_else(|| Blob::new(""), |blob| blob.share())));
    getDependencyFileCount() as spGetDependencyFileCount -> i32 = this.done()?.dependencies.len() as i32;
    getDependencyFilePath(index: i32) as spGetDependencyFilePath -> *const c_char =
        this.done()?.dependencies.get(index as usize)?.as_ptr();
    getTranslationUnitCount() as spGetTranslationUnitCount -> i32 = this.inputs().units.len() as i32;
    getEntryPointSource(entry: i32) as spGetEntryPointSource -> *const c_char = this.bytes(Some(entry), None)?;
    getEntryPointCode(entry: i32, size: Out<usize>) as spGetEntryPointCode -> *const c_char =
        this.bytes(Some(entry), Some(size))?;
    getEntryPointCodeBlob(entry: i32, target: i32, out: OutBlob) as spGetEntryPointCodeBlob -> Status =
        deliver(this.code(Some(entry), target)?.map(|blob| blob.share()), out);
    getEntryPointHostCallable(_: i32, _: i32, out: OutBlob) as spGetEntryPointHostCallable -> Status =
        out.clear(Status::NOT_IMPLEMENTED);
    getTargetCodeBlob(target: i32, out: OutBlob) as spGetTargetCodeBlob -> Status =
        deliver(this.code(None, target)?.map(|blob| blob.share()), out);
    getTargetHostCallable(_: i32, out: OutBlob) as spGetTargetHostCallable -> Status =
        out.clear(Status::NOT_IMPLEMENTED);
    getCompileRequestCode(size: Out<usize>) as spGetCompileRequestCode -> *const c_char = this.bytes(None, Some(size))?;
    getCompileRequestResultAsFileSystem() -> Unused = None?;
    getContainerCode(out: OutBlob) as spGetContainerCode -> Status = out.clear(Status::NOT_IMPLEMENTED);
    loadRepro(_: Unused, _: Unused, _: usize) as spLoadRepro -> Status = Status::NOT_IMPLEMENTED;
    saveRepro(out: OutBlob) as spSaveRepro -> Status = out.clear(Status::NOT_IMPLEMENTED);
    enableReproCapture() as spEnableReproCapture -> Status = Status::NOT_IMPLEMENTED;
    getProgram(out: OutComponent) as spCompileRequest_getProgram -> Status =
        out.set(Some(this.done()?.globals.share()));
    getEntryPoint(index: isize, out: OutComponent) as spCompileRequest_getEntryPoint -> Status =
        out.set(Some(this.done()?.entries.get(index as usize)?.share()));
    getModule(unit: isize, out: OutComponent) as spCompileRequest_getModule -> Status =
        out.set(Some(this.done()?.modules.get(unit as usize)?.component().share()));
    getSession(out: Out<Option<Ref<Session>>>) as spCompileRequest_getSession -> Status =
        out.set(Some(this.session().share()));
    getReflection() as spGetReflection -> Option<&'static ProgramLayout> = this.done()?.program.layout(0).ok();
    setCommandLineCompilerMode() = ();
    addTargetCapability(target: isize, capability: u32) -> Status =
        this.add_to_target(target, flags(entries::CAPABILITY, capability)).map(|()| Status::OK)?;
    getProgramWithEntryPoints(out: OutComponent) as spCompileRequest_getProgramWithEntryPoints -> Status =
        out.set(Some(this.done()?.program.share()));
    isParameterLocationUsed(entry: isize, target: isize, category: u32, space: usize, index: usize, out: Out<bool>)
        as spIsParameterLocationUsed -> Status =
        this.done()?.program.metadata(Some(entry), target).ok()?.tell_use(category, space, index, out)?;
    setTargetLineDirectiveMode(target: isize, mode: u32) =
        this.add_to_target(target, flags(entries::LINE_DIRECTIVES, mode))?;
    setTargetForceGLSLScalarBufferLayout(target: i32, on: bool) as spSetTargetForceGLSLScalarBufferLayout =
        this.add_to_target(target, flags(entries::SCALAR_LAYOUT, on))?;
    overrideDiagnosticSeverity(code: isize, severity: u32) as spOverrideDiagnosticSeverity = this.add(match severity {
        0 => vec![format!("-Wno-{code}")],
        1 | 2 => vec![format!("-W{code}")],
        _ => vec!["-warnings-as-errors".into(), code.to_string()],
    });
    getDiagnosticFlags() as spGetDiagnosticFlags -> i32 = this.inputs().diagnostic_flags;
    setDiagnosticFlags(bits: i32) as spSetDiagnosticFlags = this.inputs().diagnostic_flags = bits;
    setDebugInfoFormat(_: u32) as spSetDebugInfoFormat = ();
    setEnableEffectAnnotations(on: bool) = this.add(flags(entries::EFFECT_ANNOTATIONS, on));
    setReportDownstreamTime(_: bool) = ();
    setReportPerfBenchmark(_: bool) = ();
    setSkipSPIRVValidation(_: bool) = ();
    setTargetUseMinimumSlangOptimization(_: i32, _: bool) as spSetTargetUseMinimumSlangOptimization = ();
    setIgnoreCapabilityCheck(on: bool) as spSetIgnoreCapabilityCheck =
        this.add(flags(entries::IGNORE_CAPABILITIES, on));
    getCompileTimeProfile(out: OutBlob, _: bool) as spGetCompileTimeProfile -> Status =
        out.clear(Status::NOT_IMPLEMENTED);
    setTargetGenerateWholeProgram(_: i32, on: bool) = this.inputs().is_whole |= on;
    setTargetForceDXLayout(target: i32, on: bool) = this.add_to_target(target, flags(entries::DX_LAYOUT, on))?;
    setTargetEmbedDownstreamIR(target: i32, on: bool) =
        this.add_to_target(target, flags(entries::EMBED_DOWNSTREAM, on))?;
    setTargetForceCLayout(target: i32, on: bool) = this.add_to_target(target, flags(entries::C_LAYOUT, on))?;
}

// The first two take a narrower index than their methods do.
exports! {
    for this: Object<Request>;
    spAddTargetCapability(target: i32, capability: u32) =
        this.add_to_target(target, flags(entries::CAPABILITY, capability))?;
    spSetTargetLineDirectiveMode(target: i32, mode: u32) =
        this.add_to_target(target, flags(entries::LINE_DIRECTIVES, mode))?;
    spGetTranslationUnitSource(_: i32) -> Unused = None?;
}

exports! {
    spCreateCompileRequest(global: Option<&'static Object<Global>>) -> Option<Ref<Request>> =
        Some(Request::new(global?, None));
    spDestroyCompileRequest(request: Option<Ref<Request>>) = drop(request);
}
