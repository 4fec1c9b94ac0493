//! Random programs, run on each target and compared with the interpreter's result for the unoptimised IR. A program
//! that differs is shrunk and printed. `ARGOT_SEEDS=1000..2000` runs others than the usual few.

mod expressions;
mod generator;
mod shrink;

use std::panic::{AssertUnwindSafe, catch_unwind};

use argot_host::bytemuck::cast_slice;
use argot_host::{Descriptor, vk};
use argotc::testing::Program;
use generator::{Convergence, INPUTS, THREADS, generate};

use super::cases::assert_round_trip;
use super::dice::seeds;
use crate::support::{Scratch, TestGpu, build_cpp, compile, compile_text, glslang, gpu, installed, spirv_val};

const INPUT: [u32; INPUTS] = [0, 1, 2, 77, 0x7fff_ffff, 0x8000_0000, 0xffff_fffd, 0x9e37_79b9];

/// The wave size of lavapipe.
const GPU_LANES: usize = 8;

/// Programs that are compiled together, since starting a compiler and a driver costs more than one of them.
const BATCH: usize = 8;

#[test]
fn passes_keep_the_meaning() {
    const LEGALIZE: &str = "replace-odd-matrices split-matrix-operations mask-shifts hoist-constant-tables";
    let pipelines = [
        (2, format!("clean-up {LEGALIZE} spill-indexed-arrays flatten-exits-for-spirv tidy")),
        (1, format!("clean-up-readably {LEGALIZE} flatten-exits-for-c tidy-readably")),
    ];
    compare(24, GPU_LANES, Convergence::Maximal, |shader| {
        let run = |(level, passes): &(u8, String)| {
            let mut program = shader.unoptimised.clone();
            program.run_passes(&passes.split(' ').collect::<Vec<_>>(), *level).unwrap();
            assert_round_trip(&program);
            interpret(program, GPU_LANES, shader.words).unwrap()
        };
        pipelines.iter().map(run).collect()
    });
}

#[test]
fn spirv() {
    on_vulkan("spirv-val", |source, level| {
        let module = compile(source, &["-target", "spirv", level]);
        spirv_val(&module, &[]);
        module
    });
}

#[test]
fn glsl() {
    on_vulkan("glslang", |source, level| glslang(&compile_text(source, &["-target", "glsl", level]), "comp"));
}

#[test]
fn cpp_01_lane() {
    on_cpu(1, "-O2");
}

#[test]
fn cpp_04_lanes() {
    on_cpu(4, "-O0");
}

#[test]
fn cpp_08_lanes() {
    on_cpu(8, "-O2");
}

#[test]
fn cpp_16_lanes() {
    on_cpu(16, "-O1");
}

fn on_vulkan(judge: &str, build: impl Fn(&str, &str) -> Vec<u8>) {
    let Some(gpu) = installed(&[judge]).then(gpu).flatten() else { return };
    compare(8, GPU_LANES, Convergence::Uniform, |shader| {
        ["-O0", "-O2"].map(|level| dispatch(&gpu, &build(&shader.source, level), shader.words)).into()
    });
}

fn dispatch(gpu: &TestGpu, module: &[u8], words: usize) -> Vec<u32> {
    let buffers = [cast_slice(&INPUT), &vec![0; 4 * words][..]].map(|bytes| gpu.buffer(bytes).unwrap());
    let bindings =
        [0, 1].map(|index| Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, buffers[index]).at(0, index as u32));
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, module, "main").unwrap();
    gpu.assert_no_complaints();
    let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
    gpu.dispatch(&pipeline, [1, 1, 1]).unwrap();
    to_words(&gpu.read_buffer(buffers[1]).unwrap())
}

fn to_words(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()
}

fn on_cpu(lanes: usize, level: &str) {
    if !installed(&["g++"]) {
        return;
    }
    let host = build_cpp(include_str!("../../execution/call.cpp"), &["-O0"]);
    compare(4, lanes, Convergence::Maximal, |shader| {
        let scratch = Scratch::new();
        scratch
            .write("shader.cpp", compile(&shader.source, &["-target", "cpp", level, "-cpu-lanes", &lanes.to_string()]));
        scratch.write("input", cast_slice(&INPUT));
        scratch.write("output", vec![0; 4 * shader.words]);
        scratch.run("g++", &["-std=c++17", "-w", "-shared", "-fPIC", "shader.cpp", "-o", "shader.so"]).success();
        let arguments = ["./shader.so", "1", "1", "1", "1", "4", "input", "4", "output"];
        vec![to_words(&scratch.run(&host, &arguments).success().stdout)]
    });
}

/// Some programs under one entry point.
struct Shader {
    source: String,
    unoptimised: Program,
    /// Of its output.
    words: usize,
    expected: Vec<u32>,
}

impl Shader {
    /// Panics if the programs are refused, or do what is not defined.
    fn new(programs: &[(u64, Vec<String>)], lanes: usize) -> Shader {
        let mut source = format!("#define THREADS {THREADS}\n{}\n", include_str!("prelude.slang"));
        programs.iter().flat_map(|(_, lines)| lines).for_each(|line| source += &format!("{line}\n"));
        source += "[shader(\"compute\")] [numthreads(THREADS, 1, 1)] void computeMain(uint index : SV_GroupIndex) {\n";
        for (index, (seed, _)) in programs.iter().enumerate() {
            source += &format!("    thread = index; slot = {index} * THREADS + index; trace = index;\n");
            source += &format!("    uint result{index} = program{seed}(); outputBuffer[slot] += result{index};\n");
        }
        source += "}\n";
        let unoptimised = Program::parse(&compile_text(&source, &["-target", "ir", "-O0"])).unwrap();
        let words = programs.len() * THREADS;
        let expected = interpret(unoptimised.clone(), lanes, words).unwrap();
        Shader { source, unoptimised, words, expected }
    }
}

fn interpret(mut program: Program, lanes: usize, words: usize) -> Result<Vec<u32>, String> {
    let mut buffers = [INPUT.to_vec(), vec![0; words]];
    program.interpret(lanes, &mut buffers)?;
    Ok(std::mem::take(&mut buffers[1]))
}

/// How programs fared. A shrunk one must fare the same.
#[derive(PartialEq, Debug)]
enum Verdict {
    Agrees,
    Differs,
    /// With the first line of the complaint that says `error`, less its numbers.
    Fails(String),
}

fn judge(programs: &[(u64, Vec<String>)], lanes: usize, run: impl Fn(&Shader) -> Vec<Vec<u32>>) -> Verdict {
    let attempt = || {
        let shader = Shader::new(programs, lanes);
        run(&shader).iter().all(|output| *output == shader.expected)
    };
    match catch_unwind(AssertUnwindSafe(attempt)) {
        Ok(true) => Verdict::Agrees,
        Ok(false) => Verdict::Differs,
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map_or("", String::as_str);
            let line = message.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(message);
            Verdict::Fails(line.chars().filter(|character| !character.is_ascii_digit()).take(200).collect())
        }
    }
}

/// `run` gives one output for each way that it has to run a shader.
fn compare(count: u64, lanes: usize, convergence: Convergence, run: impl Fn(&Shader) -> Vec<Vec<u32>>) {
    let seeds: Vec<_> = seeds(count).collect();
    for batch in seeds.chunks(BATCH) {
        let programs: Vec<_> = batch.iter().map(|&seed| (seed, generate(seed, convergence))).collect();
        if judge(&programs, lanes, &run) == Verdict::Agrees {
            continue;
        }
        for (seed, lines) in programs {
            let fares = |lines: &[String]| judge(&[(seed, lines.to_vec())], lanes, &run);
            let verdict = fares(&lines);
            if verdict != Verdict::Agrees {
                eprintln!("shrinking seed {seed}: {verdict:?}");
                let shrunk = shrink::shrink(lines, |lines| fares(lines) == verdict);
                panic!("seed {seed}: {verdict:?}\n{}", shrunk.join("\n"));
            }
        }
        panic!("the programs of seeds {batch:?} go wrong only together");
    }
}
