//! Runs the built compiler in a folder that lasts as long as one test.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::judges::dxc;
use super::{Finished, check_metal, dawn, installed, run};

/// The compiler under test: the one cargo built, unless `ARGOTC` names another.
pub fn argotc() -> Command {
    let built = || env!("CARGO_BIN_EXE_argotc").into();
    Command::new(std::env::var_os("ARGOTC").unwrap_or_else(built))
}

/// A temporary folder. With `ARGOT_KEEP` set it outlives a failing test, which prints its path.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Scratch(tempfile::Builder::new().prefix("argot-").tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Creates the file and any folders above it.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(name);
        std::fs::read(&path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
    }

    #[track_caller]
    pub fn read_text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(name)).expect("the file is UTF-8")
    }

    /// Runs the compiler in this folder.
    #[track_caller]
    pub fn argotc(&self, arguments: &[impl AsRef<OsStr>]) -> Finished {
        run(argotc().args(arguments).current_dir(self.0.path()))
    }

    /// Whatever a test wants HLSL, WGSL or Metal for, their judges must accept it as well.
    #[track_caller]
    fn compile(&self, file: &str, flags: &[&str]) -> Vec<u8> {
        let is_for = |target| flags.windows(2).any(|pair| pair == ["-target", target]);
        let is_judged = is_for("hlsl") && installed(&["dxc"]);
        let naga: &[&str] = if is_for("wgsl") && cfg!(feature = "naga") { &["-validate"] } else { &[] };
        let model: &[&str] = if is_judged { &["-emit-model", "model.json"] } else { &[] };
        self.argotc(&[&[file], flags, model, naga, &["-o", "output"]].concat()).success();
        if is_for("wgsl") && installed(&["dawn"]) {
            dawn(&[self.path("output")]);
        } else if is_for("metal") && installed(&["clang++"]) {
            check_metal(&self.read_text("output"));
        }
        if is_judged {
            let model: serde_json::Value = serde_json::from_slice(&self.read("model.json")).unwrap();
            let entries = model["entry_points"].as_array().unwrap().iter();
            let entries: Vec<_> =
                entries.map(|entry| (entry["name"].as_str().unwrap(), entry["stage"].as_str().unwrap())).collect();
            let text = self.read_text("output");
            dxc(&text, &entries, if text.contains("[raypayload]") { &[] } else { &["-disable-payload-qualifiers"] });
        }
        self.read("output")
    }

    /// Runs a program from `PATH` in this folder.
    #[track_caller]
    pub fn run(&self, program: impl AsRef<OsStr>, arguments: &[impl AsRef<OsStr>]) -> Finished {
        run(Command::new(program).args(arguments).current_dir(self.0.path()))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if std::thread::panicking() && std::env::var_os("ARGOT_KEEP").is_some() {
            self.0.disable_cleanup(true);
            eprintln!("kept {}", self.0.path().display());
        }
    }
}

/// Compiles `source`, saved as `shader.slang`, and returns the output file's bytes.
#[track_caller]
pub fn compile(source: &str, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    scratch.compile("shader.slang", flags)
}

/// The output file's bytes for a shader that is already on disk.
#[track_caller]
pub fn compile_file(path: &Path, flags: &[&str]) -> Vec<u8> {
    Scratch::new().compile(path.to_str().unwrap(), flags)
}

#[track_caller]
pub fn compile_text(source: &str, flags: &[&str]) -> String {
    String::from_utf8(compile(source, flags)).expect("the output is UTF-8")
}

/// The diagnostics for a `shader.slang` that must be refused.
#[track_caller]
pub fn compile_error(source: &str, flags: &[&str]) -> String {
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    scratch.argotc(&[&["shader.slang"], flags].concat()).failure()
}
