//! `IGlobalSession`, and the functions that belong to no object.

use std::collections::HashMap;
use std::ffi::{CStr, c_char};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use argotc::{Compiler, Format};

use crate::abi::foreign::{Borrowed, Foreign};
use crate::abi::object::{Class, Method, Ref, Uuid};
use crate::abi::values::{List, Out, Status, Text, Unused, Versioned};
use crate::abi::{LAST_PANIC, exports, lock, methods, table};
use crate::blob::{Blob, OutBlob, deliver, digest};
use crate::request::Request;
use crate::session::Session;
use crate::settings::descriptors::{SessionDesc, Storage};
use crate::settings::{Settings, Target, names};

/// The release of Slang whose interface this is, which hosts parse, and then our own.
pub const BUILD_TAG: &CStr = match CStr::from_bytes_with_nul(TAG.as_bytes()) {
    Ok(tag) => tag,
    Err(_) => panic!("the tag has one zero, at its end"),
};
const TAG: &str = concat!("2026.12-argot-", env!("CARGO_PKG_VERSION"), "\0");

#[derive(Default)]
pub struct Global {
    /// Those that no call is using. They know files by their contents, so a new session gains from what the last read.
    idle: Mutex<Vec<argotc::Session>>,
    time_compiling: Mutex<Duration>,
    library_loader: Mutex<Option<Foreign>>,
    /// By `SlangSourceLanguage`.
    preludes: Mutex<HashMap<u32, String>>,
    /// `addBuiltins` is not built and cannot fail, so later sessions refuse to load modules.
    pub has_added_built_ins: AtomicBool,
}

impl Global {
    pub fn compile<T>(&self, files: &Compiler, work: impl FnOnce(&mut argotc::Session) -> T) -> T {
        let (mut compiler, start) = (lock(&self.idle).pop().unwrap_or_default(), Instant::now());
        compiler.set_compiler(files.clone());
        let result = work(&mut compiler);
        // Or else it would keep the host's file system alive.
        compiler.set_compiler(Compiler::new());
        lock(&self.idle).push(compiler);
        *lock(&self.time_compiling) += start.elapsed();
        result
    }

    fn prelude(&self, language: u32) -> String {
        lock(&self.preludes).get(&language).cloned().unwrap_or_default()
    }

    /// The host's text for the top of an output. Slang's prelude for C++ or CUDA is its runtime, and we have our own.
    pub fn prelude_for(&self, format: Format) -> String {
        match format {
            Format::Hlsl => self.prelude(HLSL),
            Format::Glsl => self.prelude(GLSL),
            Format::Metal => self.prelude(METAL),
            Format::Wgsl => self.prelude(WGSL),
            _ => String::new(),
        }
    }
}

// Cases of `SlangSourceLanguage`.
pub const SLANG: u32 = 1;
pub const HLSL: u32 = 2;
const GLSL: u32 = 3;
const CPP: u32 = 5;
const CUDA: u32 = 6;
const METAL: u32 = 8;
const WGSL: u32 = 9;

/// The language that a `SlangPassThrough` reads.
fn language_of(compiler: u32) -> u32 {
    match compiler {
        1 | 2 => HLSL,
        3 => GLSL,
        5..=8 | 10 => CPP,
        9 => CUDA,
        12 => METAL,
        13 => WGSL,
        _ => 0,
    }
}

impl Class for Global {
    fn interfaces(&self) -> (&'static [Method], &'static [Uuid]) {
        (table!(Global: GLOBAL), const { &[Uuid::new(0xc140b5fd_0c78_452e_ba7c_1a1e70c7f71c)] })
    }
}

// The core module is part of the library, so there is none to compile, and any that the host offers is passed over.
// No other compiler is ever called, so their paths change nothing.
methods! {
    GLOBAL for global: Global;
    createSession(description: Versioned<SessionDesc>, out: Out<Option<Ref<Session>>>) -> Status =
        out.set(Some(Session::new(global.share(), description.settings()?, None)));
    findProfile(name: Text) as spFindProfile -> u32 = names::number("-profile", name.get()?);
    setDownstreamCompilerPath(_: u32, _: Text) = ();
    setDownstreamCompilerPrelude(compiler: u32, text: Text) =
        _ = lock(&global.preludes).insert(language_of(compiler), text.get().unwrap_or_default());
    getDownstreamCompilerPrelude(compiler: u32, out: OutBlob) =
        _ = out.set(Some(Blob::new(global.prelude(language_of(compiler)))));
    getBuildTagString() -> *const c_char = BUILD_TAG.as_ptr();
    setDefaultDownstreamCompiler(_: u32, _: u32) -> Status = Status::NOT_IMPLEMENTED;
    getDefaultDownstreamCompiler(_: u32) -> u32 = 0;
    setLanguagePrelude(language: u32, text: Text) =
        _ = lock(&global.preludes).insert(language, text.get().unwrap_or_default());
    getLanguagePrelude(language: u32, out: OutBlob) = _ = out.set(Some(Blob::new(global.prelude(language))));
    createCompileRequest(out: Out<Option<Ref<Request>>>) -> Status = out.set(Some(Request::new(global, None)));
    addBuiltins(_: Text, _: Text) as spAddBuiltins = global.has_added_built_ins.store(true, Ordering::Relaxed);
    setSharedLibraryLoader(loader: Borrowed) as spSessionSetSharedLibraryLoader =
        lock(&global.library_loader).clone_from(&loader);
    getSharedLibraryLoader() as spSessionGetSharedLibraryLoader -> Unused =
        lock(&global.library_loader).as_ref()?.address();
    checkCompileTargetSupport(format: u32) as spSessionCheckCompileTargetSupport -> Status =
        Target { format, flags: Vec::new() }.code_format().map_or(Status::NOT_IMPLEMENTED, |_| Status::OK);
    checkPassThroughSupport(compiler: u32) as spSessionCheckPassThroughSupport -> Status =
        if compiler == 0 { Status::OK } else { Status::NOT_FOUND };
    compileCoreModule(_: u32) -> Status = Status::OK;
    loadCoreModule(_: Unused, _: usize) -> Status = Status::OK;
    saveCoreModule(_: u32, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    findCapability(name: Text) as spFindCapability -> u32 = names::number("-capability", name.get()?);
    setDownstreamCompilerForTransition(_: u32, _: u32, _: u32) = ();
    getDownstreamCompilerForTransition(_: u32, _: u32) -> u32 = 0;
    getCompilerElapsedTime(total: Out<f64>, downstream: Out<f64>) =
        _ = (total.set(lock(&global.time_compiling).as_secs_f64()), downstream.set(0.0));
    setSPIRVCoreGrammar(_: Text) -> Status = Status::NOT_IMPLEMENTED;
    parseCommandLineArguments(
        count: i32, words: List<Text>, description: Out<SessionDesc>, storage: Out<Option<Ref<Storage>>>
    ) -> Status = {
        let mut settings = Settings::default();
        storage.is_wanted().then_some(())?;
        let described = settings.read_command_line(&words.words(count)?).map(|_| Storage::describe(&settings));
        deliver(described.map(|(made, kept)| (description.set(made), kept).1), storage)
    };
    getSessionDescDigest(description: Versioned<SessionDesc>, out: OutBlob) -> Status = {
        let Settings { flags, targets, .. } = description.settings()?;
        out.set(Some(digest([format!("{flags:?} {targets:?}")])))
    };
    compileBuiltinModule(module: u32, _: u32) -> Status =
        if module == 0 { Status::OK } else { Status::NOT_IMPLEMENTED };
    loadBuiltinModule(module: u32, _: Unused, _: usize) -> Status =
        if module == 0 { Status::OK } else { Status::NOT_IMPLEMENTED };
    saveBuiltinModule(_: u32, _: u32, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
}

type OutGlobal = Out<Option<Ref<Global>>>;

fn create(api_version: isize, out: OutGlobal) -> Status {
    if api_version == 0 { out.set(Some(Ref::new(Global::default()))) } else { out.clear(Status::NOT_IMPLEMENTED) }
}

exports! {
    slang_createGlobalSession(version: isize, out: OutGlobal) -> Status = create(version, out);
    slang_createGlobalSessionWithoutCoreModule(version: isize, out: OutGlobal) -> Status = create(version, out);
    slang_createGlobalSession2(description: List<u32>, out: OutGlobal) -> Status = {
        let has_version = description.take(1)?[0] >= 8;
        create(if has_version { description.take(2)?[1] as isize } else { 0 }, out)
    };
    spCreateSession(_: Text) -> Option<Ref<Global>> = Some(Ref::new(Global::default()));
    spDestroySession(global: Option<Ref<Global>>) = drop(global);
    slang_shutdown() = ();
    spGetBuildTagString() -> *const c_char = BUILD_TAG.as_ptr();
    slang_getLastInternalErrorMessage() -> *const c_char = LAST_PANIC.with_borrow(|message| message.as_ptr());
    spComputeStringHash(text: List<u8>, size: usize) -> i32 = argotc::reflect::string_hash(text.take(size)?);

    // Recording calls, coverage and the byte code interpreter are not built.
    slang_enableRecordLayer(_: bool) = ();
    slang_isRecordLayerEnabled() -> bool = false;
    slang_setReplayDirectory(_: Text) = ();
    slang_getReplayDirectory() -> Unused = None?;
    slang_getCurrentReplayPath() -> Unused = None?;
    slang_loadReplay(_: Text) -> Status = Status::NOT_IMPLEMENTED;
    slang_loadLatestReplay() -> Status = Status::NOT_IMPLEMENTED;
    slang_replayMarker(_: Text) = ();
    slang_writeCoverageManifestJson(_: Unused, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    slang_createByteCodeRunner(_: Unused, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    slang_disassembleByteCode(_: Unused, out: OutBlob) -> Status = out.clear(Status::NOT_IMPLEMENTED);
    spExtractRepro(_: Unused, _: Unused, _: usize, _: Unused) -> Status = Status::NOT_IMPLEMENTED;
    spLoadReproAsFileSystem(_: Unused, _: Unused, _: usize, _: Unused, out: OutBlob) -> Status =
        out.clear(Status::NOT_IMPLEMENTED);
}

/// The header declares this outside `extern "C"`.
#[cfg_attr(target_env = "msvc", unsafe(export_name = "?slang_getEmbeddedCoreModule@@YAPEAUISlangBlob@@XZ"))]
#[cfg_attr(not(target_env = "msvc"), unsafe(export_name = "_Z27slang_getEmbeddedCoreModulev"))]
extern "C" fn slang_getEmbeddedCoreModule() -> Unused {
    std::ptr::null()
}
