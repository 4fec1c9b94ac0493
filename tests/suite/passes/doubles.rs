//! The functions of doubles are right to a few units in the last place over their whole range, on every target.

use std::f64::consts::{FRAC_PI_2, LN_2, PI};

use argot_host::bytemuck::pod_collect_to_vec;

use super::dice::{Dice, seeds};
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_vulkan};
use crate::support::{compile, compile_text, glslang, gpu, installed, read_hlsl_back, spirv_val};

const MAX_UNITS: u64 = 4;
const THREADS: usize = 64;

type Reference = fn(f64, f64) -> f64;

/// Each with what Rust gives, or the `libm` crate where Rust's own is not exact enough.
const FUNCTIONS: &[(&str, Reference)] = &[
    ("sin(x)", |x, _| x.sin()),
    ("cos(x)", |x, _| libm::cos(x)),
    ("tan(x)", |x, _| libm::tan(x)),
    ("asin(x)", |x, _| x.asin()),
    ("acos(x)", |x, _| x.acos()),
    ("atan(x)", |x, _| x.atan()),
    ("atan2(x, y)", f64::atan2),
    ("sinh(x)", |x, _| x.sinh()),
    ("cosh(x)", |x, _| x.cosh()),
    ("tanh(x)", |x, _| x.tanh()),
    ("asinh(x)", |x, _| libm::asinh(x)),
    ("acosh(x)", |x, _| if x < 1.0 { f64::NAN } else { libm::acosh(x) }),
    ("atanh(x)", |x, _| libm::atanh(x)),
    ("exp(x)", |x, _| x.exp()),
    ("exp2(x)", |x, _| x.exp2()),
    ("exp10(x)", |x, _| 10f64.powf(x)),
    ("log(x)", |x, _| x.ln()),
    ("log2(x)", |x, _| x.log2()),
    ("log10(double2x2(1, 2, x, 4))[1][0]", |x, _| x.log10()),
    ("pow(double2(y, x), double2(x, y)).y", f64::powf),
    ("sinpi(x)", |x, _| sine_of_half_turns(x % 2.0)),
    ("cospi(x)", |x, _| cosine_of_half_turns((x % 2.0).abs())),
];

/// From -2 to 2. Each difference is exact.
fn sine_of_half_turns(x: f64) -> f64 {
    if x.abs() <= 0.5 { (x * PI).sin() } else { sine_of_half_turns_beyond_a_half(x.abs()) * x.signum() }
}

fn sine_of_half_turns_beyond_a_half(x: f64) -> f64 {
    (PI * if x < 1.5 { 1.0 - x } else { x - 2.0 }).sin()
}

/// From 0 to 2.
fn cosine_of_half_turns(x: f64) -> f64 {
    if x < 0.25 { (x * PI).cos() } else { sine_of_half_turns(0.5 - x) }
}

/// Pairs of edge values, then random ones: any bits, ordinary sizes, near 1, and near multiples of a quarter turn.
fn arguments() -> Vec<[f64; 2]> {
    // The last is the double that lies nearest to a multiple of a quarter turn.
    let edges = [0.0, 5e-324, 1e-310, 0.5, 1.0, 2.0, 3.0, 709.7, 710.4, 745.0, 1074.0, 1e22, f64::MAX];
    let edges = edges.into_iter().chain([f64::INFINITY, f64::NAN, 6381956970095103.0 * 2f64.powi(797)]);
    let edges: Vec<_> = edges.flat_map(|edge| [edge, -edge]).collect();
    let mut all: Vec<_> = edges.iter().flat_map(|&x| edges.iter().map(move |&y| [x, y])).collect();
    all.extend(seeds(4096).map(|seed| {
        let dice = &mut Dice(seed);
        let [a, b] = [dice.bits(), dice.bits()].map(|bits| bits.cast_signed() as f64 / 2f64.powi(63));
        let x = match dice.below(4) {
            0 => f64::from_bits(dice.bits()),
            1 => a * 2f64.powi(dice.below(44) as i32 - 32),
            2 => 1.0 + a * 0.5f64.powi(dice.below(52) as i32),
            _ => (a * 2f64.powi(dice.below(40) as i32)).round() * FRAC_PI_2,
        };
        // The second kind of exponent takes a power anywhere in its range.
        let spanning = b * 1100.0 * LN_2 / x.abs().ln();
        let any = f64::from_bits(dice.bits());
        [x, dice.pick(&[b * 4.0, spanning, spanning.round(), any])]
    }));
    all.resize(all.len().next_multiple_of(THREADS), [1.0; 2]);
    all
}

/// How many doubles lie between two. All NaNs are one.
fn units_apart(a: f64, b: f64) -> u64 {
    let rank = |x: f64| x.abs().to_bits().cast_signed() * if x < 0.0 { -1 } else { 1 };
    if a.is_nan() || b.is_nan() { u64::MAX * u64::from(a.is_nan() != b.is_nan()) } else { rank(a).abs_diff(rank(b)) }
}

/// The second buffer has the bits of every function's value for each pair in turn.
fn check(arguments: &[[f64; 2]], buffers: &[Vec<u8>]) {
    let results: Vec<f64> = pod_collect_to_vec(&buffers[1]);
    let mut faults = Vec::new();
    for (index, (expression, reference)) in FUNCTIONS.iter().enumerate() {
        let outcomes = arguments.iter().zip(results.chunks(FUNCTIONS.len())).map(|(&[x, y], results)| {
            (units_apart(results[index], reference(x, y)), x, y, results[index], reference(x, y))
        });
        let (units, x, y, given, wanted) = outcomes.max_by_key(|outcome| outcome.0).unwrap();
        if units > MAX_UNITS {
            faults.push(format!("`{expression}` of {x:e}, {y:e} gives {given:e}, {units} units from {wanted:e}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// In `calls`, `ALL` stands for storing every function of `x` and `y` as the results of the pair `at`.
fn shader(threads: usize, calls: &str) -> String {
    let count = FUNCTIONS.len();
    let store = |(index, (expression, _))| format!("results[at * {count} + {index}] = {expression};\n");
    let stores: String = FUNCTIONS.iter().copied().enumerate().map(store).collect();
    let calls = calls.replace("ALL", &stores);
    format!(
        "RWStructuredBuffer<double> arguments, results;
        [numthreads({threads}, 1, 1)] void computeMain(uint thread : SV_GroupIndex) {{ {calls} }}"
    )
}

fn buffers(arguments: &[[f64; 2]]) -> [Buffer; 2] {
    let results = vec![0; 8 * arguments.len() * FUNCTIONS.len()];
    [pod_collect_to_vec(arguments), results].map(|bytes| Buffer { bytes, stride: 8 })
}

/// `run` gives what a shader leaves in its buffers.
fn compare(run: impl Fn(&str, &[Buffer]) -> Vec<Vec<u8>>) {
    let arguments = arguments();
    let each = "let x = arguments[2 * at]; let y = arguments[2 * at + 1]; ALL";
    let source =
        shader(THREADS, &format!("for (uint at = thread; at < {}; at += {THREADS}) {{ {each} }}", arguments.len()));
    check(&arguments, &run(&source, &buffers(&arguments)));
}

fn on_vulkan(judge: &str, build: impl Fn(&str) -> Vec<u8>) {
    if let Some(gpu) = gpu().filter(|_| installed(&[judge])) {
        compare(|source, buffers| run_on_vulkan(&gpu, &build(source), buffers));
    }
}

#[test]
fn on_spirv() {
    on_vulkan("spirv-val", |source| {
        let module = compile(source, &["-target", "spirv"]);
        spirv_val(&module, &[]);
        module
    });
}

#[test]
fn on_glsl() {
    on_vulkan("glslang", |source| glslang(&compile_text(source, &["-target", "glsl"]), "comp"));
}

#[test]
fn on_hlsl() {
    let flags = ["-entry", "computeMain", "-stage", "compute", "-fvk-u-shift", "0", "all"];
    on_vulkan("slangc", |source| read_hlsl_back(&compile_text(source, &["-target", "hlsl"]), &flags));
}

#[test]
fn on_the_cpu() {
    if has_cpp_compiler() {
        compare(|source, buffers| run_on_cpu(source, &[], buffers));
    }
}

#[test]
fn when_folded() {
    let arguments = [[0.3, 7.5], [1.0000001, 1e9], [-0.9999999, 3.0], [1e300, 0.5]];
    let call =
        |(at, [x, y]): (usize, [f64; 2])| format!("{{ let at = {at}; const double x = {x:e}l, y = {y:e}l; ALL }}");
    let source = shader(1, &arguments.into_iter().enumerate().map(call).collect::<String>());
    if let Some(gpu) = gpu() {
        check(&arguments, &run_on_vulkan(&gpu, &compile(&source, &["-target", "spirv"]), &buffers(&arguments)));
    }
}
