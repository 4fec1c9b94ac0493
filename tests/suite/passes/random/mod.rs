//! Random programs. The generator builds a typed tree, the evaluator says what it must compute, and the printer hands
//! it to the compiler, whose IR and whose targets must compute the same. `ARGOT_SEEDS=1000..2000` runs others than
//! the usual few.
//!
//! A new feature of the language needs a node in `tree.rs`, its spelling in `print.rs`, its meaning in `evaluate/`,
//! and a use in `generate/`.

mod compare;
mod evaluate;
mod generate;
mod layout;
mod print;
mod shrink;
mod tree;
mod types;
mod value;

use std::ops::Range;

use argotc::testing::Program;
use argotc::{Compiler, Options};
use compare::{Route, Shader};
use generate::{Company, FAMILY, Settings};
use layout::Platform;
use tree::BufferKind;
use value::give_up;

use super::cases::assert_round_trip;
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_vulkan};
use crate::support::{TestGpu, compile, compile_text, glslang, gpu, installed, spirv_val};

/// Where the interpreter runs, a full wave and one thread more.
const INTERPRETED_LANES: usize = 2;

/// The first few programs of each of some families.
fn samples(families: Range<u64>, programs: u64) -> impl Iterator<Item = Range<u64>> {
    families.map(move |family| family * FAMILY..family * FAMILY + programs)
}

/// In this process, unless another compiler is under test.
fn unoptimised(source: &str) -> Program {
    let text = if std::env::var_os("ARGOTC").is_some() {
        compile_text(source, &["-target", "ir", "-O0"])
    } else {
        let options = Options::new("ir".parse().unwrap()).flags(["-O0"]).unwrap();
        let output = Compiler::new().with_source("shader.slang", source).compile("shader.slang", &options);
        output.unwrap_or_else(|error| give_up(error.to_string())).text().unwrap().into()
    };
    Program::parse(&text).unwrap()
}

impl Shader {
    fn level(&self) -> &'static str {
        ["-O2", "-O0"][self.family % 2]
    }

    fn inputs(&self) -> Vec<Buffer> {
        let input = |buffer: &evaluate::Buffer| {
            let stride = match buffer.kind {
                BufferKind::Structured { .. } => buffer.stride,
                BufferKind::Bytes => 1,
                BufferKind::Constant => 0,
            };
            Buffer { bytes: buffer.before.clone(), stride }
        };
        self.buffers.iter().map(input).collect()
    }
}

/// A route that interprets the IR which `compile` gives.
fn interpreted(platform: Platform, compile: impl Fn(&Shader) -> Program) -> Route<impl Fn(&Shader) -> Vec<Vec<u8>>> {
    let interpret = if platform == Platform::Direct3d { Program::interpret_as_hlsl } else { Program::interpret };
    let run = move |shader: &Shader| {
        let mut buffers = Vec::from_iter(shader.buffers.iter().map(|buffer| (buffer.name.stem, buffer.before.clone())));
        interpret(&mut compile(shader), INTERPRETED_LANES, &mut buffers).unwrap_or_else(|error| give_up(error));
        buffers.into_iter().map(|(_, bytes)| bytes).collect()
    };
    let stores_8_bit_numbers = platform != Platform::Direct3d;
    let settings = Settings { threads: INTERPRETED_LANES + 1, wave_company: Company::Wave, stores_8_bit_numbers };
    Route { platform, lanes: INTERPRETED_LANES, settings, batch: FAMILY, run }
}

#[test]
fn front_half() {
    interpreted(Platform::Vulkan, |shader| unoptimised(&shader.source)).compare(samples(0..12, 16));
}

#[test]
fn passes_keep_the_meaning() {
    const LEGALIZE: &str = "remove-empty-types expand-byte-access split-matrix-operations mask-shifts \
                            hoist-constant-tables";
    let pipelines = [
        (2, format!("clean-up {LEGALIZE} spill-indexed-arrays flatten-exits-for-spirv tidy")),
        (1, format!("clean-up-readably {LEGALIZE} flatten-exits-for-c tidy-readably")),
    ];
    let compile = |shader: &Shader| {
        let ((level, passes), mut program) = (&pipelines[shader.family % 2], unoptimised(&shader.source));
        assert_round_trip(&program);
        program.run_passes(&passes.split(' ').collect::<Vec<_>>(), *level).unwrap();
        assert_round_trip(&program);
        program
    };
    interpreted(Platform::Vulkan, compile).compare(samples(0..4, 8));
}

/// DXC judges whatever `compile_text` makes. To run it, Argot reads it back, since slangc makes invalid SPIR-V of too
/// many of these programs.
#[test]
fn hlsl() {
    let compile = |shader: &Shader| unoptimised(&compile_text(&shader.source, &["-target", "hlsl", shader.level()]));
    interpreted(Platform::Direct3d, compile).compare(samples(4..8, 4));
}

#[test]
fn spirv() {
    on_vulkan("spirv-val", 8..10, |source, level| {
        let module = compile(source, &["-target", "spirv", level]);
        spirv_val(&module, &["--scalar-block-layout"]);
        module
    });
}

#[test]
fn glsl() {
    on_vulkan("glslang", 10..12, |source, level| glslang(&compile_text(source, &["-target", "glsl", level]), "comp"));
}

/// Each pair of families has the next width.
#[test]
fn cpp() {
    const WIDTHS: [usize; 4] = [1, 4, 8, 16];
    if !has_cpp_compiler() {
        return;
    }
    let routes = WIDTHS.map(|lanes| {
        let run = move |shader: &Shader| {
            run_on_cpu(&shader.source, &[shader.level(), "-cpu-lanes", &lanes.to_string()], &shader.inputs())
        };
        let settings = Settings { threads: lanes + 3, wave_company: Company::Wave, stores_8_bit_numbers: true };
        Route { platform: Platform::Cpu, lanes, settings, batch: FAMILY, run }
    });
    compare::in_turns(&routes, [0, 3, 4, 7].into_iter().flat_map(|family| samples(family..family + 1, 4)));
}

/// Programs that cannot tell their wave size. With `-march=native` in `ARGOT_CXX` they run wider than 8 lanes.
#[test]
fn cpp_without_waves() {
    if has_cpp_compiler() {
        let run = |shader: &Shader| run_on_cpu(&shader.source, &[shader.level()], &shader.inputs());
        let settings = Settings { threads: 19, wave_company: Company::Dispatch, stores_8_bit_numbers: true };
        compare::in_turns(
            &[Route { platform: Platform::Cpu, lanes: 8, settings, batch: FAMILY, run }],
            samples(1..2, 4),
        );
    }
}

fn on_vulkan(judge: &str, families: Range<u64>, compile: impl Fn(&str, &str) -> Vec<u8>) {
    if let Some(gpu) = installed(&[judge]).then(gpu).flatten() {
        let run = |shader: &Shader| run_on_vulkan(&gpu, &compile(&shader.source, shader.level()), &shader.inputs());
        let lanes = wave_size(&gpu);
        // A driver's time grows faster than the shader, so batches are small.
        let settings = Settings { threads: lanes + 3, wave_company: Company::Group, stores_8_bit_numbers: true };
        Route { platform: Platform::Vulkan, lanes, settings, batch: 4, run }.compare(samples(families, 4));
    }
}

fn wave_size(gpu: &TestGpu) -> usize {
    let source = "RWStructuredBuffer<uint> size; [numthreads(1, 1, 1)] void main() { size[0] = WaveGetLaneCount(); }";
    let buffers = [Buffer { bytes: vec![0; 4], stride: 4 }];
    run_on_vulkan(gpu, &compile(source, &["-target", "spirv"]), &buffers)[0][0].into()
}
