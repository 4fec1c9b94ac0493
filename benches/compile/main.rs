//! Compile time: whole processes beside slangc, each phase, growth with the input, sessions, and `argotc build`.
//!
//! `cargo bench --bench compile` runs every section; `-- race`, `features`, `gradients`, `phases`, `growth`, `session` or
//! `build` runs one. slangc is raced where it is on the `PATH`, with `-O0`, its fastest.

mod features;
mod generate;
mod session;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use argotc::{Compiler, Format, Options};

use generate::{Shape, generate};
use timing::{ARGOTC, SPIRV, beside_slangc, best_of, compile, header, ours, peak_mebibytes, succeed};

const SHADERS: &[&str] =
    &["lit.slang", "blur.slang", "mandelbrot.slang", "terrain.slang", "materials/preview.slang", "path_tracer.slang"];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    let sections = [
        ("race", race as fn(&Path)),
        ("features", features::features),
        ("gradients", gradients),
        ("phases", phases),
        ("growth", growth),
        ("session", session::session),
        ("build", build),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            section(scratch.path());
            println!();
        }
    }
}

fn shader(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("shaders").join(name)
}

fn race(scratch: &Path) {
    race_each(SHADERS.iter().map(|name| shader(name)), scratch);
}

/// The gradient kernels of the CPU benchmark.
fn gradients(scratch: &Path) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cpu/kernels");
    let names = ["network", "brdf", "march", "splats", "spring"];
    race_each(names.into_iter().map(|name| folder.join(format!("gradient_{name}.slang"))), scratch);
}

fn race_each(sources: impl Iterator<Item = PathBuf>, scratch: &Path) {
    header(&["shader", "in process, ms", "process, ms", "peak MiB", "slangc, ms", "times as fast"]);
    for source in sources {
        let (name, options) = (source.file_name().unwrap().display(), Options::new(Format::Spirv));
        let in_process = best_of(50, || drop(Compiler::new().compile(&source, &options).unwrap()));
        let (process, memory) = (ours(&source, SPIRV, scratch, 30), peak_mebibytes(&source, scratch));
        println!(
            "| {name} | {in_process:.2} | {process:.2} | {memory} | {} |",
            beside_slangc(&source, SPIRV, scratch, process)
        );
    }
}

/// The name and milliseconds of each phase of one run.
fn phase_times(source: &Path, scratch: &Path) -> Vec<(String, f64)> {
    let done = compile(ARGOTC, source, SPIRV, scratch).arg("-report-perf-benchmark").output().unwrap();
    assert!(done.status.success(), "{} failed", source.display());
    let report = String::from_utf8_lossy(&done.stderr);
    let phases = report.lines().filter_map(|line| line.split_once(" ms "));
    phases.map(|(time, name)| (name.trim().to_string(), time.trim().parse().unwrap())).collect()
}

fn phases(scratch: &Path) {
    let generated = [Shape::Many, Shape::One].map(|shape| generate(shape, 10_000, scratch));
    for (row, source) in SHADERS.iter().map(|name| shader(name)).chain(generated).enumerate() {
        let runs: Vec<_> = (0..10).map(|_| phase_times(&source, scratch)).collect();
        if row == 0 {
            header(&std::iter::once("ms").chain(runs[0].iter().map(|(name, _)| name.as_str())).collect::<Vec<_>>());
        }
        let least = |phase: usize| format!("{:.2}", runs.iter().map(|run| run[phase].1).fold(f64::INFINITY, f64::min));
        let cells: Vec<String> = (0..runs[0].len()).map(least).collect();
        println!("| {} | {} |", source.file_name().unwrap().display(), cells.join(" | "));
    }
}

fn growth(scratch: &Path) {
    header(&["functions", "lines", "process, ms", "peak MiB", "slangc, ms", "times as fast"]);
    for (shape, lines) in
        [Shape::Many, Shape::One].into_iter().flat_map(|shape| [1000, 10_000, 100_000].map(|lines| (shape, lines)))
    {
        let source = generate(shape, lines, scratch);
        let (process, memory) = (ours(&source, SPIRV, scratch, 5), peak_mebibytes(&source, scratch));
        // slangc takes minutes over the rest.
        let is_raced = lines <= if shape == Shape::Many { 10_000 } else { 1000 };
        let peer = if is_raced { beside_slangc(&source, SPIRV, scratch, process) } else { "not run |".to_string() };
        println!("| {} | {lines} | {process:.1} | {memory} | {peer} |", format!("{shape:?}").to_lowercase());
    }
}

fn build(scratch: &Path) {
    let values: Vec<u32> = (0..10).collect();
    let (source, manifest) = (shader("lit.slang"), scratch.join("permutations.toml"));
    let defines = format!("A = {values:?}, B = {values:?}, C = {values:?}");
    std::fs::write(&manifest, format!("output = 'built'\n[[shader]]\nsource = {source:?}\ndefines = {{ {defines} }}"))
        .unwrap();
    let run = |threads: &str| succeed(Command::new(ARGOTC).arg("build").arg(&manifest).args(["-j", threads]));
    let afresh = |threads: &str| {
        let timed = |_| {
            _ = std::fs::remove_dir_all(scratch.join("built"));
            best_of(1, || run(threads))
        };
        (0..5).map(timed).fold(f64::INFINITY, f64::min)
    };
    let (one, two, idle) = (afresh("1"), afresh("2"), best_of(5, || run("2")));
    header(&["1,000 permutations", "one thread, ms", "two, ms", "times as fast", "up to date, ms"]);
    println!("| lit.slang | {one:.0} | {two:.0} | {:.2} | {idle:.0} |", one / two);
}
