//! Runs and times compilers.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const ARGOTC: &str = env!("CARGO_BIN_EXE_argotc");
pub const SPIRV: &str = "-target spirv";

/// The least of several runs, in milliseconds, which is the one that other work on the machine disturbed least.
pub fn best_of(runs: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3
}

pub fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?} failed");
}

pub fn compile(program: &str, source: &Path, flags: &str, scratch: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(source).args(flags.split(' ')).args(["-o", "output"]).current_dir(scratch);
    command
}

pub fn ours(source: &Path, flags: &str, scratch: &Path, runs: usize) -> f64 {
    best_of(runs, || succeed(&mut compile(ARGOTC, source, flags, scratch)))
}

/// Two table cells: slangc's time, and how many times ours goes into it.
pub fn beside_slangc(source: &Path, flags: &str, scratch: &Path, ours: f64) -> String {
    if Command::new("slangc").arg("-v").output().is_err() {
        return "not installed |".to_string();
    }
    let theirs = best_of(3, || succeed(compile("slangc", source, flags, scratch).arg("-O0").stderr(Stdio::null())));
    format!("{theirs:.0} | {:.0}", theirs / ours)
}

/// By GNU time, where that is installed.
pub fn peak_mebibytes(source: &Path, scratch: &Path) -> String {
    let command = compile(ARGOTC, source, SPIRV, scratch);
    let report =
        Command::new("time").args(["-f", "%M", ARGOTC]).args(command.get_args()).current_dir(scratch).output().ok();
    let kibibytes =
        report.and_then(|report| String::from_utf8_lossy(&report.stderr).lines().last()?.parse::<f64>().ok());
    kibibytes.map_or("unknown".to_string(), |kibibytes| format!("{:.1}", kibibytes / 1024.0))
}

pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
