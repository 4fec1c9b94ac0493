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
use super::hosts::{Buffer, has_cpp_compiler, run_on_cpu, run_on_metal, run_on_vulkan};
use crate::support::{TestGpu, compile, compile_text, glslang, gpu, installed, naga_to_spirv, spirv_val};

/// Where the interpreter runs, a full wave and one thread more.
const INTERPRETED_LANES: usize = 2;
const METAL_THREADS: usize = 4;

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

fn settings(threads: usize, wave_company: Company) -> Settings {
    Settings { threads, wave_company, ..Settings::default() }
}

/// A route that interprets the IR which `compile` gives.
fn interpreted(platform: Platform, compile: impl Fn(&Shader) -> Program) -> Route<impl Fn(&Shader) -> Vec<Vec<u8>>> {
    let interpret = if platform == Platform::Direct3d { Program::interpret_as_hlsl } else { Program::interpret };
    let run = move |shader: &Shader| {
        let mut buffers = Vec::from_iter(shader.buffers.iter().map(|buffer| (buffer.name.stem, buffer.before.clone())));
        interpret(&mut compile(shader), INTERPRETED_LANES, &mut buffers).unwrap_or_else(|error| give_up(error));
        buffers.into_iter().map(|(_, bytes)| bytes).collect()
    };
    // HLSL has no way to keep a byte in a constant buffer.
    let least_stored_bits = if platform == Platform::Direct3d { 16 } else { 8 };
    let settings = Settings { least_stored_bits, ..settings(INTERPRETED_LANES + 1, Company::Wave) };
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
    on_vulkan("spirv-val", gpu(), Settings::default(), 8..10, |source, level| {
        let module = compile(source, &["-target", "spirv", level]);
        spirv_val(&module, &["--scalar-block-layout"]);
        module
    });
}

#[test]
fn glsl() {
    on_vulkan("glslang", gpu(), Settings::default(), 10..12, |source, level| {
        glslang(&compile_text(source, &["-target", "glsl", level]), "comp")
    });
}

/// Dawn judges whatever `compile_text` makes, and naga translates it.
#[test]
fn wgsl() {
    let lacking =
        Settings { least_stored_bits: 32, lacks_doubles: true, lacks_long_integers: true, ..Settings::default() };
    on_vulkan("dawn", gpu().map(TestGpu::for_naga), lacking, 12..14, |source, level| {
        naga_to_spirv(&compile_text(source, &["-target", "wgsl", level]))
    });
}

/// The stand-in has SIMD groups of one thread, and no wave operations on 64 bits.
#[test]
fn metal() {
    if installed(&["g++", "clang++"]) {
        let run = |shader: &Shader| {
            run_on_metal(
                &compile_text(&shader.source, &["-target", "metal", shader.level()]),
                METAL_THREADS,
                &shader.inputs(),
            )
        };
        let settings =
            Settings { lacks_doubles: true, lacks_long_integers: true, ..settings(METAL_THREADS, Company::Wave) };
        Route { platform: Platform::Metal, lanes: 1, settings, batch: FAMILY, run }.compare(samples(14..16, 4));
    }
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
        let settings = settings(lanes + 3, Company::Wave);
        Route { platform: Platform::Cpu, lanes, settings, batch: FAMILY, run }
    });
    compare::in_turns(&routes, [0, 3, 4, 7].into_iter().flat_map(|family| samples(family..family + 1, 4)));
}

/// Programs that cannot tell their wave size. With `-march=native` in `ARGOT_CXX` they run wider than 8 lanes.
#[test]
fn cpp_without_waves() {
    if has_cpp_compiler() {
        let run = |shader: &Shader| run_on_cpu(&shader.source, &[shader.level()], &shader.inputs());
        let settings = settings(19, Company::Dispatch);
        compare::in_turns(
            &[Route { platform: Platform::Cpu, lanes: 8, settings, batch: FAMILY, run }],
            samples(1..2, 4),
        );
    }
}

fn on_vulkan(
    judge: &str,
    gpu: Option<TestGpu>,
    lacking: Settings,
    families: Range<u64>,
    compile: impl Fn(&str, &str) -> Vec<u8>,
) {
    if let Some(gpu) = gpu.filter(|_| installed(&[judge])) {
        let run = |shader: &Shader| run_on_vulkan(&gpu, &compile(&shader.source, shader.level()), &shader.inputs());
        let lanes = wave_size(&gpu);
        // A driver's time grows faster than the shader, so batches are small.
        let settings = Settings { threads: lanes + 3, wave_company: Company::Group, ..lacking };
        Route { platform: Platform::Vulkan, lanes, settings, batch: 4, run }.compare(samples(families, 4));
    }
}

fn wave_size(gpu: &TestGpu) -> usize {
    let source = "RWStructuredBuffer<uint> size; [numthreads(1, 1, 1)] void main() { size[0] = WaveGetLaneCount(); }";
    let buffers = [Buffer { bytes: vec![0; 4], stride: 4 }];
    run_on_vulkan(gpu, &compile(source, &["-target", "spirv"]), &buffers)[0][0].into()
}
