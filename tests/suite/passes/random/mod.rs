//! Random programs, run on each target and compared with the interpreter's result for the unoptimised IR.
//! `ARGOT_SEEDS=1000..2000` runs others than the usual few.

mod compare;
mod control;
mod expressions;
mod generator;
mod places;
mod shrink;
mod types;

use compare::{Route, Shader, unoptimised};
use control::Company;

use super::cases::assert_round_trip;
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_vulkan};
use crate::support::{TestGpu, compile, compile_text, glslang, gpu, installed, spirv_val};

const LEVELS: [&str; 2] = ["-O0", "-O2"];

#[test]
fn passes_keep_the_meaning() {
    const LEGALIZE: &str = "remove-empty-types expand-byte-access replace-odd-matrices split-matrix-operations \
                            mask-shifts hoist-constant-tables";
    const LANES: usize = 4;
    let pipelines = [
        (2, format!("clean-up {LEGALIZE} spill-indexed-arrays flatten-exits-for-spirv tidy")),
        (1, format!("clean-up-readably {LEGALIZE} flatten-exits-for-c tidy-readably")),
    ];
    let run = |shader: &Shader| {
        let run = |(level, passes): &(u8, String)| {
            let mut program = shader.unoptimised.clone();
            assert_round_trip(&program);
            program.run_passes(&passes.split(' ').collect::<Vec<_>>(), *level).unwrap();
            assert_round_trip(&program);
            (format!("-O{level}"), shader.interpret(program, LANES))
        };
        pipelines.iter().map(run).collect()
    };
    Route { lanes: LANES, wave_company: Company::Wave, batch: 8, run }.compare(16);
}

#[test]
fn spirv_and_glsl() {
    let Some(gpu) = installed(&["spirv-val", "glslang"]).then(gpu).flatten() else { return };
    let run = |shader: &Shader| {
        // NVIDIA's driver 580 often hangs on a module with a `DontInline` function.
        let (source, mut outputs) = (shader.source.replace("[noinline] ", ""), Vec::new());
        for level in LEVELS {
            let spirv = compile(&source, &["-target", "spirv", level]);
            spirv_val(&spirv, &[]);
            let glsl = glslang(&compile_text(&source, &["-target", "glsl", level]), "comp");
            for (name, module) in [("spirv", spirv), ("glsl", glsl)] {
                outputs.push((format!("{name} {level}"), run_on_vulkan(&gpu, &module, &shader.buffers())));
            }
        }
        outputs
    };
    Route { lanes: wave_size(&gpu), wave_company: Company::Group, batch: 8, run }.compare(8);
}

/// Argot reads its own HLSL back, since slangc makes invalid SPIR-V of too many of these programs.
#[test]
fn hlsl() {
    const LANES: usize = 2;
    let run = |shader: &Shader| {
        let run = |level: &str| {
            let program = unoptimised(&compile_text(&shader.source, &["-target", "hlsl", level]));
            (level.to_owned(), shader.interpret(program, LANES))
        };
        LEVELS.map(run).into()
    };
    Route { lanes: LANES, wave_company: Company::Wave, batch: 16, run }.compare(8);
}

#[test]
fn cpp_01_lane() {
    on_cpu(1);
}

#[test]
fn cpp_04_lanes() {
    on_cpu(4);
}

#[test]
fn cpp_08_lanes() {
    on_cpu(8);
}

#[test]
fn cpp_16_lanes() {
    on_cpu(16);
}

fn wave_size(gpu: &TestGpu) -> usize {
    let source =
        "RWStructuredBuffer<uint> unused, size; [numthreads(1, 1, 1)] void main() { size[0] = WaveGetLaneCount(); }";
    let buffers = [(); 2].map(|()| Buffer { words: vec![0], stride: 4 });
    run_on_vulkan(gpu, &compile(source, &["-target", "spirv"]), &buffers)[0] as usize
}

/// The C++ compiler takes nearly all the time, so batches take turns at the levels.
fn on_cpu(lanes: usize) {
    const BATCH: usize = 64;
    let run = |shader: &Shader| {
        let turn = shader.first_seed as usize / BATCH + lanes.ilog2() as usize;
        let level = LEVELS[(turn + 1) % 2];
        let flags = [level, "-cpu-lanes", &lanes.to_string()];
        vec![(level.to_owned(), run_on_cpu(&shader.source, &flags, &shader.buffers()))]
    };
    if has_cpp_compiler() {
        Route { lanes, wave_company: Company::Wave, batch: BATCH, run }.compare(4);
    }
}
