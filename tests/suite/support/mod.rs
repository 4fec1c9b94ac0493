//! What every test shares: running the compiler, handing its output to outside judges, and golden files.

mod golden;
mod gpu;
mod judges;
mod metal;
mod numbers;
mod process;
mod scratch;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

pub use argot_host::skip;
pub use golden::assert_golden;
pub use gpu::{TestGpu, gpu};
pub use judges::{build_cpp, dawn, glslang, installed, naga_to_spirv, read_hlsl_back, slangc, spirv_dis, spirv_val};
pub use metal::{build_metal, check_metal};
pub use numbers::Scalar;
pub use process::{Finished, run};
pub use scratch::{Scratch, argotc, compile, compile_error, compile_file, compile_text};

/// A path inside the repository.
pub fn repository(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file at any depth under a folder of the repository that has this extension, sorted.
pub fn files_under(folder: impl AsRef<Path>, extension: &str) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in repository(folder).read_dir().expect("the folder exists") {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(path, extension));
        } else if path.extension().is_some_and(|found| found == extension) {
            files.push(path);
        }
    }
    files.sort();
    files
}

/// Checks every case, even after one has panicked, then fails with the names of all that did.
pub fn check_each<Case: Sync>(cases: &[Case], name: impl Fn(&Case) -> String + Sync, check: impl Fn(&Case) + Sync) {
    let waiting = Mutex::new(cases.iter());
    let next = || waiting.lock().unwrap().next();
    let failed = Mutex::new(Vec::new());
    let test = std::thread::current().name().unwrap_or("test").to_owned();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            let worker = || {
                while let Some(case) = next() {
                    if catch_unwind(AssertUnwindSafe(|| check(case))).is_err() {
                        eprintln!("^ in {}", name(case));
                        failed.lock().unwrap().push(name(case));
                    }
                }
            };
            std::thread::Builder::new().name(test.clone()).spawn_scoped(scope, worker).unwrap();
        }
    });
    let mut failed = failed.into_inner().unwrap();
    failed.sort();
    assert!(failed.is_empty(), "{} of {} failed:\n  {}", failed.len(), cases.len(), failed.join("\n  "));
}
