//! Compile time: whole processes beside slangc, each phase, growth with the input, sessions, and `argotc build`.
//!
//! `cargo bench --bench compile` runs every section; `-- race`, `gradients`, `phases`, `growth`, `session` or `build`
//! runs one.
//! slangc is raced where it is on the `PATH`, with `-O0`, its fastest.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use argotc::{Compiler, Format, Options, Session};

const ARGOTC: &str = env!("CARGO_BIN_EXE_argotc");
const SHADERS: &[&str] =
    &["lit.slang", "blur.slang", "mandelbrot.slang", "terrain.slang", "materials/preview.slang", "path_tracer.slang"];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let scratch = tempfile::tempdir().unwrap();
    let sections = [
        ("race", race as fn(&Path)),
        ("gradients", gradients),
        ("phases", phases),
        ("growth", growth),
        ("session", session),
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

/// The least of several runs, in milliseconds, which is the one that other work on the machine disturbed least.
fn best_of(runs: usize, mut work: impl FnMut()) -> f64 {
    let timed = |_| {
        let start = Instant::now();
        work();
        start.elapsed()
    };
    (0..runs).map(timed).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3
}

fn succeed(command: &mut Command) {
    assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?} failed");
}

fn compile(program: &str, source: &Path, scratch: &Path) -> Command {
    let mut command = Command::new(program);
    command.arg(source).args(["-target", "spirv", "-o"]).arg(scratch.join("output.spv"));
    command
}

fn ours(source: &Path, scratch: &Path, runs: usize) -> f64 {
    best_of(runs, || succeed(&mut compile(ARGOTC, source, scratch)))
}

/// Two table cells: slangc's time, and how many times ours goes into it.
fn beside_slangc(source: &Path, scratch: &Path, ours: f64) -> String {
    if Command::new("slangc").arg("-v").output().is_err() {
        return "not installed |".to_string();
    }
    let theirs = best_of(3, || succeed(compile("slangc", source, scratch).arg("-O0").stderr(Stdio::null())));
    format!("{theirs:.0} | {:.0}", theirs / ours)
}

/// By GNU time, where that is installed.
fn peak_mebibytes(source: &Path, scratch: &Path) -> String {
    let command = compile(ARGOTC, source, scratch);
    let report = Command::new("time").args(["-f", "%M", ARGOTC]).args(command.get_args()).output().ok();
    let kibibytes =
        report.and_then(|report| String::from_utf8_lossy(&report.stderr).lines().last()?.parse::<f64>().ok());
    kibibytes.map_or("unknown".to_string(), |kibibytes| format!("{:.1}", kibibytes / 1024.0))
}

fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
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
        let (process, memory) = (ours(&source, scratch, 30), peak_mebibytes(&source, scratch));
        println!(
            "| {name} | {in_process:.2} | {process:.2} | {memory} | {} |",
            beside_slangc(&source, scratch, process)
        );
    }
}

/// The name and milliseconds of each phase of one run.
fn phase_times(source: &Path, scratch: &Path) -> Vec<(String, f64)> {
    let done = compile(ARGOTC, source, scratch).arg("-report-perf-benchmark").output().unwrap();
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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    /// Ten-line functions that call each other as a binary tree.
    Many,
    One,
}

/// Seven lines of ordinary arithmetic and control flow, with constants that differ from step to step.
fn step(index: usize) -> String {
    let [a, b, c] = [3, 5, 7].map(|prime| 0.25 + (index * prime % 997) as f32 / 512.0);
    format!(
        "    float3 push{index} = cross(velocity, field.axis) * {a:.3} - velocity * heat;
    float speed{index} = length(push{index}) + {b:.3};
    if (speed{index} > field.limit) {{ push{index} /= speed{index}; }} else {{ heat += push{index}.y * {c:.3}; }}
    for (uint turn = 0; turn < field.turns; turn++)
        heat = frac(heat + cos(speed{index} * turn));
    velocity = min(velocity + push{index}.yzx * {c:.3}, field.limit);
    heat = smoothstep(0.0, {a:.3}, abs(heat - velocity.x));\n"
    )
}

const FIELD: &str = "struct Field { float3 axis; float limit; uint turns; };
ConstantBuffer<Field> field;
RWStructuredBuffer<float4> particles;\n";

fn generate(shape: Shape, lines: usize, scratch: &Path) -> PathBuf {
    let mut text = FIELD.to_string();
    let functions = if shape == Shape::Many { lines / 10 } else { 1 };
    for index in 0..functions {
        let steps: String = if shape == Shape::Many { step(index) } else { (0..lines / 7).map(step).collect() };
        let callees = [2 * index + 1, 2 * index + 2].into_iter().filter(|&callee| callee < functions);
        let calls: String = callees.map(|callee| format!(" + stir{callee}(velocity, heat)")).collect();
        writeln!(text, "float stir{index}(float3 velocity, float heat) {{\n{steps}    return heat{calls};\n}}")
            .unwrap();
    }
    text += "[shader(\"compute\")] [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    particles[id].w = stir0(particles[id].xyz, particles[id].w);\n}\n";
    let path = scratch.join(format!("{shape:?}-{lines}.slang").to_lowercase());
    std::fs::write(&path, text).unwrap();
    path
}

fn growth(scratch: &Path) {
    header(&["functions", "lines", "process, ms", "peak MiB", "slangc, ms", "times as fast"]);
    for (shape, lines) in
        [Shape::Many, Shape::One].into_iter().flat_map(|shape| [1000, 10_000, 100_000].map(|lines| (shape, lines)))
    {
        let source = generate(shape, lines, scratch);
        let (process, memory) = (ours(&source, scratch, 5), peak_mebibytes(&source, scratch));
        // slangc takes minutes over the rest.
        let is_raced = lines <= if shape == Shape::Many { 10_000 } else { 1000 };
        let peer = if is_raced { beside_slangc(&source, scratch, process) } else { "not run |".to_string() };
        println!("| {} | {lines} | {process:.1} | {memory} | {peer} |", format!("{shape:?}").to_lowercase());
    }
}

const MODULES: usize = 50;
const FUNCTIONS_IN_MODULE: usize = 40;

/// Module 0 holds the entry point and imports the rest. Of each module, the entry point reaches a tenth of the
/// functions. `edit` goes into one of those.
fn module_text(module: usize, edit: usize) -> String {
    let mut text = "import field;\n".to_string();
    for function in 0..FUNCTIONS_IN_MODULE {
        let rest = match function {
            0 => format!(" * {edit}.5 + stir{module}_1(velocity, heat)"),
            _ if function + 1 == FUNCTIONS_IN_MODULE / 10 || function + 1 == FUNCTIONS_IN_MODULE => String::new(),
            _ => format!(" + stir{module}_{}(velocity, heat)", function + 1),
        };
        let steps = step(module * FUNCTIONS_IN_MODULE + function);
        writeln!(
            text,
            "float stir{module}_{function}(float3 velocity, float heat) {{\n{steps}    return heat{rest};\n}}"
        )
        .unwrap();
    }
    if module == 0 {
        text.extend((1..MODULES).map(|other| format!("import part{other};\n")));
        text += "[shader(\"compute\")] [numthreads(64, 1, 1)] void main(uint id : SV_DispatchThreadID) {\n";
        text += "    float4 particle = particles[id];\n";
        text.extend((0..MODULES).map(|each| format!("    particle.w = stir{each}_0(particle.xyz, particle.w);\n")));
        text += "    particles[id] = particle;\n}\n";
    }
    text
}

/// 50 modules of 400 lines on disk, compiled again after an edit to one function.
fn session(scratch: &Path) {
    let path = |module: usize| scratch.join(format!("part{module}.slang"));
    let edit = |module: usize, edit: usize| std::fs::write(path(module), module_text(module, edit)).unwrap();
    std::fs::write(scratch.join("field.slang"), FIELD).unwrap();
    (0..MODULES).for_each(|module| edit(module, 0));
    let (options, mut session) = (Options::new(Format::Spirv), Session::new());
    session.compile(path(0), &options).unwrap();
    header(&["edit in", "cold, ms", "again, ms", "share of cold", "mean of again, ms"]);
    for (name, module) in [("the entry point's module", 0), ("a module that it imports", MODULES / 2)] {
        let (mut cold, mut warm) = (f64::INFINITY, Vec::new());
        for round in 1..=200 {
            edit(module, round);
            warm.push(best_of(1, || drop(session.compile(path(0), &options).unwrap())));
            if round % 5 == 0 {
                cold = cold.min(best_of(1, || drop(Compiler::new().compile(path(0), &options).unwrap())));
            }
        }
        let (least, mean) = (warm.iter().copied().fold(f64::INFINITY, f64::min), warm.iter().sum::<f64>() / 200.0);
        println!("| {name} | {cold:.1} | {least:.1} | {:.2} | {mean:.1} |", least / cold);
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
