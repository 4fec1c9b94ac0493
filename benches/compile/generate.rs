//! Programs of any size.

use std::fmt::Write;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Ten-line functions that call each other as a binary tree.
    Many,
    One,
    /// As `Many`, under a backward derivative.
    Gradient,
}

/// Seven lines of ordinary arithmetic and control flow, with constants that differ from step to step.
pub fn step(index: usize) -> String {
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

pub const FIELD: &str = "struct Field { float3 axis; float limit; uint turns; };
ConstantBuffer<Field> field;
RWStructuredBuffer<float4> particles;\n";

pub fn generate(shape: Shape, lines: usize, scratch: &Path) -> PathBuf {
    let mut text = FIELD.to_string();
    let functions = if shape == Shape::One { 1 } else { lines / 10 };
    for index in 0..functions {
        let steps: String = if shape == Shape::One { (0..lines / 7).map(step).collect() } else { step(index) };
        let callees = [2 * index + 1, 2 * index + 2].into_iter().filter(|&callee| callee < functions);
        let calls: String = callees.map(|callee| format!(" + stir{callee}(velocity, heat)")).collect();
        writeln!(text, "float stir{index}(float3 velocity, float heat) {{\n{steps}    return heat{calls};\n}}")
            .unwrap();
    }
    let mut body = "particles[id].w = stir0(particles[id].xyz, particles[id].w);";
    if shape == Shape::Gradient {
        text = text.replace("float stir", "[Differentiable] float stir").replace("for (", "[MaxIters(8)] for (");
        // slangc cannot differentiate it.
        text = text.replace("smoothstep", "lerp");
        body = "var velocity = diffPair(particles[id].xyz); var heat = diffPair(particles[id].w);
            bwd_diff(stir0)(velocity, heat, 1.0); particles[id] = float4(velocity.d, heat.d);";
    }
    text += "[shader(\"compute\")] [numthreads(64, 1, 1)] void stirAll(uint id : SV_DispatchThreadID)";
    writeln!(text, " {{\n    {body}\n}}").unwrap();
    let path = scratch.join(format!("{shape:?}-{lines}.slang").to_lowercase());
    std::fs::write(&path, text).unwrap();
    path
}
