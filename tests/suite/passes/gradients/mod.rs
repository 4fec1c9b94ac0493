//! Random differentiable programs. Forward mode, reverse mode and reverse over forward must each give what dual
//! numbers give, and each must have the program's side effects once.

mod expressions;
mod machine;
mod operations;
mod statements;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use argotc::testing::Program;
use machine::{Dual, INPUTS, Machine};
use operations::PRELUDE;
use statements::{Function, Generator};

use super::dice::seeds;
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_vulkan};
use crate::support::{compile, compile_text, glslang, gpu, installed, spirv_val};

/// For each thread, the floats and then the count.
const ARGUMENTS: [[f32; INPUTS + 1]; 2] =
    [[0.61, -0.37, 0.83, 0.22, -0.94, 2.0], [-0.48, 1.13, 0.15, -0.71, 0.56, 7.0]];

/// The way that forward mode is asked to go.
const DIRECTION: [f64; INPUTS] = [0.5, -1.0, 0.25, 2.0, 0.75];

const TOLERANCE: f64 = 2e-3;

/// A program that is fit to be a test.
struct Case {
    seed: u64,
    text: String,
    /// By thread: the value, its forward derivative and the effects; the gradient and the effects; and in a smooth
    /// program the gradient of the forward derivative.
    expected: Vec<Vec<f64>>,
}

fn evaluate(main: &Function, arguments: [f32; INPUTS + 1], is_smooth: bool, noise: f64) -> Option<Vec<f64>> {
    const STEP: f64 = 1e-4;
    let at = |distance: f64| {
        let (mut machine, mut inputs) = (Machine::with_noise(noise), arguments.map(|it| Dual::constant(it.into())));
        for (index, input) in inputs[..INPUTS].iter_mut().enumerate() {
            (input.value, input.slopes[index]) = (input.value + distance * DIRECTION[index], 1.0);
        }
        let result = main.call(&mut machine, inputs.into()).0[0];
        (!machine.is_doubtful).then_some((result, f64::from(machine.ticks)))
    };
    let (Dual { value, slopes }, ticks) = at(0.0)?;
    let forward = slopes.iter().zip(DIRECTION).map(|(slope, part)| slope * part).sum();
    let mut expected = [&[value, forward, ticks], &slopes[..], &[ticks]].concat();
    if is_smooth {
        let (below, above) = (at(-STEP)?.0.slopes, at(STEP)?.0.slopes);
        expected.extend(below.iter().zip(above).map(|(below, above)| (above - below) / (2.0 * STEP)));
    }
    Some(expected)
}

fn agree(expected: &[f64], actual: &[f64], tolerance: f64) -> bool {
    let scale = expected[3..3 + INPUTS].iter().fold(1.0f64, |most, slope| most.max(slope.abs()));
    expected.iter().zip(actual).all(|(one, other)| (one - other).abs() <= tolerance * scale.max(one.abs()))
}

impl Case {
    /// `None` where rounding may change the answer.
    fn new(seed: u64) -> Option<Self> {
        let (Generator { text, is_smooth, .. }, main) = Generator::program(seed);
        let steady = |&arguments: &_| {
            let [exact, shaken] = [0.0, 2e-6].map(|noise| evaluate(&main, arguments, is_smooth, noise));
            exact.filter(|exact| shaken.is_some_and(|shaken| agree(exact, &shaken, TOLERANCE / 8.0)))
        };
        let expected = ARGUMENTS.iter().map(steady).collect::<Option<_>>()?;
        let (name, [a, b, c, d, e]) = (&main.name, DIRECTION);
        let second = if is_smooth { format!("ticks = 0; GRADIENT(along{seed});") } else { String::new() };
        let text = format!(
            "{text}#define FORWARD fwd_diff({name})(diffPair(x, float({a})), diffPair(y, float({b})), \\
                 diffPair(v, float3({c}, {d}, {e})), n)
             [Differentiable] float along{seed}(float x, float y, float3 v, int n) {{ return FORWARD.d; }}
             void check{seed}(float x, float y, float3 v, int n) {{
                 ticks = 0; let forward = FORWARD; put(forward.p); put(forward.d); put(ticks);
                 ticks = 0; GRADIENT({name}); put(ticks); {second}
             }}
             #undef FORWARD\n"
        );
        Some(Case { seed, text, expected })
    }
}

/// Where effects are counted: reverse mode runs a copy of the first again, and must record what it reads of the second.
const COUNTERS: [&str; 2] = ["static int ticks;", "groupshared int counts[2];\n#define ticks counts[lane]"];

fn shader(cases: &[Case], room: usize) -> String {
    let counter = COUNTERS[cases[0].seed as usize / 8 % 2];
    let calls: String = cases.iter().map(|case| format!("check{}(a[0], a[1], v, int(a[5]));\n", case.seed)).collect();
    format!(
        "StructuredBuffer<float[6]> arguments;
         RWStructuredBuffer<float> results;
         static uint written, lane;
         {counter}
         void put(float value) {{ results[written++] = value; }}
         #define GRADIENT(f) {{ var p = diffPair(x); var q = diffPair(y); var r = diffPair(v); \\
             bwd_diff(f)(p, q, r, n, 1.0); put(p.d); put(q.d); put(r.d.x); put(r.d.y); put(r.d.z); }}
         {PRELUDE}{}
         [numthreads(2, 1, 1)] void computeMain(uint thread : SV_GroupIndex) {{
             written = thread * {room}; lane = thread;
             let a = arguments[thread]; let v = float3(a[2], a[3], a[4]);\n{calls}}}",
        cases.iter().map(|case| &case.text[..]).collect::<String>()
    )
}

/// Runs the cases as one shader, and says what is wrong with the first that fails.
fn fault(cases: &[Case], run: &impl Fn(&str, &str, &[Buffer]) -> Vec<u8>) -> Option<String> {
    let room: usize = cases.iter().map(|case| case.expected[0].len()).sum();
    let arguments = ARGUMENTS.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let buffers = [Buffer { bytes: arguments, stride: 24 }, Buffer { bytes: vec![0; 2 * room * 4], stride: 4 }];
    let (source, level) = (shader(cases, room), ["-O2", "-O0"][cases[0].seed as usize / 4 % 2]);
    let Ok(bytes) = catch_unwind(AssertUnwindSafe(|| run(&source, level, &buffers))) else {
        return Some(format!("seeds from {} do not run at {level}:\n{source}", cases[0].seed));
    };
    let mut results = bytes.chunks(4).map(|bytes| f64::from(f32::from_le_bytes(bytes.try_into().unwrap())));
    (0..ARGUMENTS.len()).flat_map(|thread| cases.iter().map(move |case| (thread, case))).find_map(|(thread, case)| {
        let (expected, seed) = (&case.expected[thread], case.seed);
        let actual: Vec<_> = results.by_ref().take(expected.len()).collect();
        (!agree(expected, &actual, TOLERANCE)).then(|| {
            format!("seed {seed}, thread {thread}, {level}: expected\n{expected:.4?}, got\n{actual:.4?}\n{source}")
        })
    })
}

/// `run` takes the source, the level of optimisation and the buffers, and gives the results.
fn compare(usual: Range<u64>, batch: usize, run: impl Fn(&str, &str, &[Buffer]) -> Vec<u8>) {
    let chosen = if seeds(0).is_empty() { usual } else { seeds(0) };
    let (mut cases, mut count, mut faults) = (chosen.clone().filter_map(Case::new).peekable(), 0, Vec::new());
    while cases.peek().is_some() {
        let cases: Vec<_> = cases.by_ref().take(batch).collect();
        count += cases.len();
        faults.extend(fault(&cases, &run));
    }
    let summary: Vec<_> = faults.iter().filter_map(|fault| fault.lines().next()).collect();
    assert!(faults.is_empty(), "{}\n{summary:#?}", faults.iter().min_by_key(|fault| fault.len()).unwrap());
    assert!(count * 4 >= chosen.clone().count(), "only {count} of the seeds {chosen:?} are fit to be tests");
    println!("{count} programs agree");
}

fn interpret(text: &str, as_hlsl: bool, buffers: &[Buffer]) -> Vec<u8> {
    let interpret = if as_hlsl { Program::interpret_as_hlsl } else { Program::interpret };
    let mut named = [("arguments", buffers[0].bytes.clone()), ("results", buffers[1].bytes.clone())];
    interpret(&mut Program::parse(text).unwrap(), 2, &mut named).unwrap();
    std::mem::take(&mut named[1].1)
}

#[test]
fn interpreted() {
    let run = |source: &str, _: &str, buffers: &[Buffer]| {
        interpret(&compile_text(source, &["-target", "ir", "-O0"]), false, buffers)
    };
    compare(400..480, 8, run);
}

/// HLSL keeps more calls, so its derivatives are made differently.
#[test]
fn hlsl() {
    // DXC finds an undefined value in the first four, unless what is carried to the way back starts as zero.
    compare(30193..30209, 4, |source, level, buffers| {
        let hlsl = compile_text(source, &["-target", "hlsl", level]);
        interpret(&compile_text(&hlsl, &["-target", "ir", "-O0"]), true, buffers)
    });
}

#[test]
fn spirv_and_glsl() {
    let Some(gpu) = installed(&["spirv-val", "glslang"]).then(gpu).flatten() else { return };
    compare(200..210, 1, |source, level, buffers| {
        let module = compile(source, &["-target", "spirv", level]);
        spirv_val(&module, &[]);
        run_on_vulkan(&gpu, &module, buffers).remove(1)
    });
    compare(300..306, 1, |source, level, buffers| {
        let module = glslang(&compile_text(source, &["-target", "glsl", level]), "comp");
        run_on_vulkan(&gpu, &module, buffers).remove(1)
    });
}

#[test]
fn cpp() {
    if has_cpp_compiler() {
        compare(500..510, 8, |source, level, buffers| run_on_cpu(source, &[level], buffers).remove(1));
    }
}
