//! Random operations on edge values give the same result whether the compiler folds them or a target computes them.

use argot_host::bytemuck::pod_collect_to_vec;

use super::dice::{Dice, seeds};
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_vulkan};
use crate::support::{Scalar, compile, compile_text, gpu};

const INTEGERS: [&str; 8] = ["int8_t", "uint8_t", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t"];
const FLOATS: [&str; 3] = ["half", "float", "double"];

/// Separated by `;`. `T` is the operands' type, `I` any integer type and `F` any float type. No divisor is 0 or -1.
const ON_INTEGERS: &str = "a + b; a - b; a * b; a / ((b & T(62)) + T(2)); a % ((b & T(62)) + T(3)); a / ((b | T(-64)) & T(-2));\
    a & b; a | b; a ^ b; a << b; a >> b; -a; ~a; !a; a < b; a <= b; a == b; a > b ? a : T(1); min(a, b); max(a, b);\
    abs(a); sign(a); clamp(a, T(1), T(100)); countbits(a); reversebits(a); firstbithigh(a); firstbitlow(a); I(a);\
    float(a); double(a); half(a & T(0x7ff)); a + I(b); a < I(b); dot(vector<T, 2>(a, b), vector<T, 2>(b, 3))";
const ON_FLOATS: &str = "a + b; a - b; a * b; -a; a < b; a >= b; a == b; a != b; bool(a); min(a, b); max(a, b); abs(a);\
    sign(a); saturate(a); step(a, b); floor(a); ceil(a); trunc(a); round(a); frac(a); int(a); int64_t(a); uint(abs(a));\
    F(a); f16tof32(f32tof16(float(a))); a % T(4)";
/// On `float`, and right only within a tolerance.
const APPROXIMATE: &str = "a / (abs(b) + 1); sqrt(abs(a)); rsqrt(abs(a) + 1); exp(a / 64); exp2(a / 64);\
    log(abs(a) + 1); log2(abs(a) + 1); pow(abs(a) + 1, b / 128); sin(a / 64); cos(a / 64); tan(a / 256); atan(a);\
    asin(a / 256); acos(a / 256); atan2(a, abs(b) + 1); atan2(abs(a) + 1, b); sinh(a / 64); cosh(a / 64); tanh(a / 64);\
    asinh(abs(a)); acosh(abs(a) + 1); atanh(a / 256); degrees(a); radians(a); lerp(a, b, 0.25); smoothstep(-2.0, 3.0, a);\
    mad(a, b, 1.0); length(float2(a, b)); normalize(float2(a, 1)).x; cross(float3(a, b, 1), float3(2, 1, 3)).y;\
    mul(float2x2(a, 1, 2, b), float2(3, 4)).y; mul(float2(3, 4), float2x2(a, 1, 2, b)).y";

struct Case {
    ty: &'static str,
    expression: String,
    /// As literals.
    operands: [String; 2],
    tolerance: f64,
}

impl Case {
    fn new(seed: u64) -> Case {
        let dice = &mut Dice(seed);
        let (ty, expressions, tolerance) = match dice.below(6) {
            0 => ("float", APPROXIMATE, 2e-3),
            1 | 2 => (dice.pick(&FLOATS), ON_FLOATS, 0.0),
            _ => (dice.pick(&INTEGERS), ON_INTEGERS, 0.0),
        };
        let expression = dice.pick(&expressions.split(';').collect::<Vec<_>>()).trim();
        let expression =
            expression.replace('T', ty).replace('I', dice.pick(&INTEGERS)).replace('F', dice.pick(&FLOATS));
        let operand = |dice: &mut Dice| {
            let bits = dice.bits();
            if FLOATS.contains(&ty) {
                return format!(
                    "{:?}",
                    dice.pick(&[0.0, 1.0, -0.5, 0.5, 1.5, -2.5, 200.0, (bits % 2001) as f64 / 8.0 - 125.0])
                );
            }
            let top = 1 << (8 * Scalar::named(ty).unwrap().size() - 1);
            format!("{:#x}", dice.pick(&[0, 1, 33, bits % 70, u64::MAX, top, top - 1, bits, bits]))
        };
        Case { ty, expression, operands: [operand(dice), operand(dice)], tolerance }
    }

    fn operand_bits(&self, index: usize) -> u64 {
        let scalar = if FLOATS.contains(&self.ty) { Scalar::Float(8) } else { Scalar::Unsigned(8) };
        u64::from_le_bytes(scalar.encode(&self.operands[index]).try_into().unwrap())
    }

    /// Stores the result as a double, and then whole if it is an integer.
    fn statement(&self, place: usize, is_folded: bool) -> String {
        let Case { ty, expression, operands, .. } = self;
        let operand = |index: usize| match (is_folded, FLOATS.contains(ty)) {
            (true, true) => format!("{ty}({}l)", operands[index]),
            (true, false) => format!("{ty}({}ull)", operands[index]),
            (false, true) => format!("{ty}(bit_cast<double>(operands[{}]))", 2 * place + index),
            (false, false) => format!("{ty}(operands[{}])", 2 * place + index),
        };
        let store = format!("results[{}] = bit_cast<uint64_t>(double(r));", 2 * place);
        let has_float = FLOATS.iter().any(|float| ty == float || expression.contains(float));
        let exact = if has_float { "0" } else { "uint64_t(r)" };
        let (a, b, next) = (operand(0), operand(1), 2 * place + 1);
        format!("{{ const {ty} a = {a}, b = {b}; let r = {expression}; {store} results[{next}] = {exact}; }}\n")
    }
}

fn shader(cases: &[Case], is_folded: bool) -> String {
    let body: String = cases.iter().enumerate().map(|(place, case)| case.statement(place, is_folded)).collect();
    format!("RWStructuredBuffer<uint64_t> operands, results;\n[numthreads(1, 1, 1)] void computeMain() {{\n{body}}}")
}

/// `run` gives the output of a shader.
fn compare(run: impl Fn(&str, &[Buffer]) -> Vec<Vec<u8>>) {
    let cases: Vec<_> = seeds(400).map(Case::new).collect();
    let folded = shader(&cases, true);
    let text = compile_text(&folded, &["-target", "ir"]);
    let computes = |line: &&str| line.contains(" = ") && !line.contains("= load") && !line.contains("= buffer.element");
    assert_eq!(text.lines().find(computes), None, "an operation is not folded");

    let operands: Vec<u64> = cases.iter().flat_map(|case| [0, 1].map(|index| case.operand_bits(index))).collect();
    let buffers =
        [&operands, &vec![0; operands.len()]].map(|words| Buffer { bytes: pod_collect_to_vec(words), stride: 8 });
    let [folded, computed] =
        [folded, shader(&cases, false)].map(|source| pod_collect_to_vec::<u8, [u64; 2]>(&run(&source, &buffers)[1]));
    let mut faults = Vec::new();
    for ((case, [folded, folded_bits]), [computed, computed_bits]) in cases.iter().zip(folded).zip(computed) {
        let (folded, computed) = (f64::from_bits(folded), f64::from_bits(computed));
        let is_near = (folded - computed).abs() <= case.tolerance * folded.abs().max(1.0);
        if !is_near || folded_bits != computed_bits {
            let Case { ty, expression, operands, .. } = case;
            faults.push(format!("`{expression}` on {ty} {operands:?} folds to {folded} but gives {computed}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn agrees_with_vulkan() {
    if let Some(gpu) = gpu() {
        compare(|source, buffers| run_on_vulkan(&gpu, &compile(source, &["-target", "spirv"]), buffers));
    }
}

#[test]
fn agrees_with_the_cpu() {
    if has_cpp_compiler() {
        compare(|source, buffers| run_on_cpu(source, &[], buffers));
    }
}
