//! `argotc run --check-gradient`: holds a function's derivatives against each other and against finite differences.

use std::path::Path;

use super::run::plain;
use crate::Error;
use crate::link::GradientHarness;
use crate::run::{self, Report, Values};

/// How many points are tried where a parameter is drawn at random.
const TRIALS: u32 = 16;

pub const USUAL_TOLERANCE: f64 = 1e-2;

/// One derivative of one output by one input, at one point.
struct Sample {
    trial: usize,
    output: usize,
    input: usize,
    /// The input's value.
    at: f64,
    /// Forward, then backward.
    derivatives: [f64; 2],
    difference: f64,
    /// How far off the finite difference may be, by rounding or since the function bends or jumps within its reach.
    doubt: f64,
}

/// Completes `values` for the harness, and gives how many groups to run.
pub fn prepare(harness: &GradientHarness, values: &mut Values) -> run::Result<[u32; 3]> {
    let drawn = harness.parameters.iter().rev().fold(0u32, |bits, name| bits << 1 | u32::from(!values.has(name)));
    let is_random = |input: &String| !values.has(input.split(['.', '[']).next().unwrap_or(input));
    let trials = if harness.inputs.iter().any(is_random) { TRIALS } else { 1 };
    let groups = [harness.inputs.len() as u32, harness.outputs.len() as u32, trials];
    let size = groups.iter().map(|&count| count as usize).product::<usize>() * GradientHarness::SAMPLE_WIDTH;
    values.set("__drawn", &drawn.to_string())?;
    values.set("__samples.size", &size.to_string())?;
    Ok(groups)
}

/// Those where the function has a value all around.
fn samples(harness: &GradientHarness, bytes: &[u8]) -> Vec<Sample> {
    let numbers: Vec<_> = bytes.as_chunks().0.iter().map(|&bytes| f64::from(f32::from_le_bytes(bytes))).collect();
    let (inputs, outputs) = (harness.inputs.len(), harness.outputs.len());
    let sample = |(index, numbers): (usize, &[f64; GradientHarness::SAMPLE_WIDTH])| {
        let [at, step, far_below, below, value, above, far_above, forward, backward] = *numbers;
        let (near, far) = ((above - below) / (2.0 * step), (far_above - far_below) / (4.0 * step));
        let bend = (far_above + far_below - 2.0 * value).abs() / (4.0 * step);
        let doubt = (near - far).abs() + bend + 4.0 * f64::from(f32::EPSILON) * value.abs() / step;
        let (trial, output, input) = (index / inputs / outputs, index / inputs % outputs, index % inputs);
        let difference = (4.0 * near - far) / 3.0;
        doubt.is_finite().then_some(Sample {
            trial,
            output,
            input,
            at,
            derivatives: [forward, backward],
            difference,
            doubt,
        })
    };
    numbers.as_chunks().0.iter().enumerate().filter_map(sample).collect()
}

/// Gives what to print if all agree. The tolerance is relative to an output's steepest slope at a point.
pub fn judge(harness: &GradientHarness, report: &Report, tolerance: f64) -> Result<String, Error> {
    let samples = samples(harness, &report.file("__samples", Path::new("samples.bin")).map_err(plain)?);
    let (ways, mut errors) = (Vec::from_iter((0..2).filter(|&way| harness.directions[way])), Vec::new());
    for gradient in samples.chunk_by(|one, other| (one.trial, one.output) == (other.trial, other.output)) {
        let found = |sample: &Sample| Vec::from_iter(ways.iter().map(|&way| sample.derivatives[way]));
        let slopes = gradient.iter().flat_map(found);
        let scale = slopes.fold(f64::from(f32::MIN_POSITIVE), |most, slope| most.max(slope.abs()));
        for sample in gradient {
            let found = found(sample);
            let apart = (found[0] - found[found.len() - 1]).abs();
            let off = found.iter().map(|slope| (slope - sample.difference).abs() - sample.doubt).fold(apart, f64::max);
            let is_defined = found.iter().all(|slope| slope.is_finite());
            let error = if is_defined { off / scale.max(sample.difference.abs()) } else { f64::INFINITY };
            errors.push((error, (found[0] - sample.difference).abs() / scale, sample));
        }
    }
    let worst = errors.iter().max_by(|one, other| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
    let Some(&(.., worst)) = worst else {
        return Err(plain("the function has no finite value near any point that was tried; choose one with `--set`"));
    };
    let point = samples.iter().filter(|sample| (sample.trial, sample.output) == (worst.trial, worst.output));
    let point: Vec<_> =
        point.map(|sample| format!("{} = {}", harness.inputs[sample.input], sample.at as f32)).collect();
    let (output, input) = (&harness.outputs[worst.output], &harness.inputs[worst.input]);
    let mut text = format!("the worst is of `{output}` by `{input}`, where {}\n", point.join(", "));
    for way in ways {
        text += &format!("  {} mode        {}\n", ["forward", "reverse"][way], worst.derivatives[way] as f32);
    }
    text += &format!("  finite differences  {} ± {:.0e}", worst.difference as f32, worst.doubt);
    match errors.iter().filter(|(error, ..)| *error > tolerance).count() {
        0 => Ok(format!("All {} derivatives agree; {text}\n", errors.len())),
        wrong => Err(plain(format!("{wrong} of {} derivatives disagree; {text}", errors.len()))),
    }
}
