//! Random programs, run on each target and compared with the interpreter's result for the unoptimised IR.
//! `ARGOT_SEEDS=1000..2000` runs others than the usual few.

mod compare;
mod control;
mod expressions;
mod generator;
mod places;
mod shrink;
mod types;

use argot_host::bytemuck::{cast_slice, pod_collect_to_vec};
use argot_host::{Descriptor, vk};
use compare::{Buffer, OUTPUT, Route, Shader, unoptimised};
use control::Company;

use super::cases::assert_round_trip;
use crate::support::{Scratch, TestGpu, build_cpp, compile, compile_text, gpu, installed};
use crate::support::{glslang, read_hlsl_back, spirv_val};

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
    Route { lanes: LANES, wave_company: Company::Wave, batch: 8, run }.compare(24);
}

#[test]
fn spirv_and_glsl() {
    on_vulkan(&["spirv-val", "glslang"], 8, |source, level| {
        let module = compile(source, &["-target", "spirv", level]);
        spirv_val(&module, &[]);
        vec![("spirv", module), ("glsl", glslang(&compile_text(source, &["-target", "glsl", level]), "comp"))]
    });
}

#[test]
fn hlsl() {
    on_vulkan(&["slangc"], 4, |source, level| {
        let flags = ["-entry", "computeMain", "-stage", "compute", "-fvk-u-shift", "0", "all"];
        vec![("hlsl", read_hlsl_back(&compile_text(source, &["-target", "hlsl", level]), &flags))]
    });
}

/// Argot reads its own HLSL too, which needs no driver.
#[test]
fn hlsl_interpreted() {
    const LANES: usize = 2;
    let run = |shader: &Shader| {
        let run = |level: &str| {
            let program = unoptimised(&compile_text(&shader.source, &["-target", "hlsl", level]));
            (level.to_owned(), shader.interpret(program, LANES))
        };
        LEVELS.map(run).into()
    };
    Route { lanes: LANES, wave_company: Company::Wave, batch: 16, run }.compare(16);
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

/// `build` gives named modules for a source and a level.
fn on_vulkan(judges: &[&str], count: u64, build: impl Fn(&str, &str) -> Vec<(&'static str, Vec<u8>)>) {
    let Some(gpu) = installed(judges).then(gpu).flatten() else { return };
    let run = |shader: &Shader| {
        // NVIDIA's driver 580 often hangs on a module with a `DontInline` function.
        let source = shader.source.replace("[noinline] ", "");
        let modules = LEVELS.iter().flat_map(|level| build(&source, level).into_iter().map(move |m| (level, m)));
        modules
            .map(|(level, (name, module))| (format!("{name} {level}"), dispatch(&gpu, &module, &shader.buffers())))
            .collect()
    };
    Route { lanes: wave_size(&gpu), wave_company: Company::Group, batch: 8, run }.compare(count);
}

fn wave_size(gpu: &TestGpu) -> usize {
    let source =
        "RWStructuredBuffer<uint> unused, size; [numthreads(1, 1, 1)] void main() { size[0] = WaveGetLaneCount(); }";
    let buffers = [(); 2].map(|()| Buffer { words: vec![0], stride: 4 });
    dispatch(gpu, &compile(source, &["-target", "spirv"]), &buffers)[0] as usize
}

fn dispatch(gpu: &TestGpu, module: &[u8], buffers: &[Buffer]) -> Vec<u32> {
    let buffers: Vec<_> = buffers.iter().map(|buffer| gpu.buffer(cast_slice(&buffer.words)).unwrap()).collect();
    let bind = |(index, &buffer)| Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, buffer).at(0, index);
    let bindings: Vec<_> = (0..).zip(&buffers).map(bind).collect();
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, module, "main").unwrap();
    gpu.assert_no_complaints();
    let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
    gpu.dispatch(&pipeline, [1, 1, 1]).unwrap();
    pod_collect_to_vec(&gpu.read_buffer(buffers[OUTPUT]).unwrap())
}

/// The C++ compiler takes nearly all the time, so batches take turns at the levels.
fn on_cpu(lanes: usize) {
    const BATCH: usize = 64;
    let compiler = std::env::var("ARGOT_CXX").unwrap_or("g++".into());
    let compiler: Vec<_> = compiler.split(' ').collect();
    if !installed(&["g++", compiler[0]]) {
        return;
    }
    let host = build_cpp(include_str!("../../execution/call.cpp"), &["-O0"]);
    let run = |shader: &Shader| {
        let (scratch, turn) = (Scratch::new(), shader.first_seed as usize / BATCH + lanes.ilog2() as usize);
        let level = LEVELS[(turn + 1) % 2];
        let flags = ["-target", "cpp", level, "-cpu-lanes", &lanes.to_string()];
        scratch.write("shader.cpp", compile(&shader.source, &flags));
        let flags = ["-std=c++17", "-w", "-shared", "-fPIC", "shader.cpp", "-o", "shader.so"];
        scratch.run(compiler[0], &[&compiler[1..], &flags].concat()).success();
        let mut arguments = ["./shader.so", "1", "1", "1", &OUTPUT.to_string()].map(String::from).to_vec();
        for (index, Buffer { words, stride }) in shader.buffers().iter().enumerate() {
            scratch.write(format!("buffer{index}"), cast_slice(words));
            arguments.extend([stride.to_string(), format!("buffer{index}")]);
        }
        vec![(level.to_owned(), pod_collect_to_vec(&scratch.run(&host, &arguments).success().stdout))]
    };
    Route { lanes, wave_company: Company::Wave, batch: BATCH, run }.compare(4);
}
