//! Runs every file in `tests/programs` on every target. `ARGOT_PROGRAMS=a,b` keeps those whose names contain a or b.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use argot_host::{Descriptor, vk};

use super::program::Program;
use crate::support::{
    Scratch, check_each, compile_file, files_under, glslang, gpu, installed, read_hlsl_back, spirv_val,
};

/// The wave size of lavapipe.
const GPU_LANES: u32 = 8;
const ENTRY: [&str; 4] = ["-entry", "computeMain", "-stage", "compute"];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

#[test]
fn spirv_unoptimised() {
    on_spirv("-O0");
}

#[test]
fn spirv_optimised() {
    on_spirv("-O2");
}

#[test]
fn glsl() {
    if installed(&["glslang"]) {
        on_vulkan("glsl", |program| glslang(&text(program, &["-target", "glsl"]), "comp"));
    }
}

#[test]
fn hlsl() {
    if installed(&["slangc"]) {
        on_vulkan("hlsl", |program| {
            // A read-only input is in register t0, and the output then in u0.
            let shift = if program.buffers(GPU_LANES)[0].is_writable { "0" } else { "1" };
            let flags = [&ENTRY[..], &["-fvk-t-shift", "0", "all", "-fvk-u-shift", shift, "all"]].concat();
            read_hlsl_back(&text(program, &["-target", "hlsl"]), &flags)
        });
    }
}

#[test]
fn cpp_01_lane() {
    on_cpu(1, &["-O0"]);
}

#[test]
fn cpp_04_lanes() {
    on_cpu(4, &["-O0"]);
}

#[test]
fn cpp_08_lanes_sanitized() {
    on_cpu(8, &["-O0", SANITIZERS[0], SANITIZERS[1]]);
}

#[test]
fn cpp_16_lanes() {
    on_cpu(16, &["-O1"]);
}

/// The programs that run on a target, which `// targets:` may call by any of `names`.
fn programs_for(names: &[&str]) -> Vec<Program> {
    const TARGETS: [&str; 8] = ["spirv", "glsl", "hlsl", "cpp", "cpp1", "cpp4", "cpp8", "cpp16"];
    let wanted = std::env::var("ARGOT_PROGRAMS").unwrap_or_default();
    let mut programs: Vec<_> = files_under("tests/programs", "slang").into_iter().filter_map(Program::read).collect();
    programs.retain(|program| wanted.split(',').any(|part| program.name().contains(part)));
    assert!(!programs.is_empty(), "no program is named like `{wanted}`");
    programs.retain(|program| {
        let targets = program.words("targets");
        assert!(targets.iter().all(|name| TARGETS.contains(name)), "{} names an unknown target", program.name());
        targets.is_empty() || targets.iter().any(|target| names.contains(target))
    });
    programs
}

fn compile(program: &Program, flags: &[&str]) -> Vec<u8> {
    compile_file(&program.path, &[&ENTRY, flags, &program.words("flags")].concat())
}

fn text(program: &Program, flags: &[&str]) -> String {
    String::from_utf8(compile(program, flags)).unwrap()
}

fn on_spirv(level: &str) {
    if installed(&["spirv-val"]) {
        on_vulkan("spirv", |program| {
            let module = compile(program, &["-target", "spirv", level]);
            let is_repacked = program.words("flags").iter().any(|flag| flag.ends_with("-layout"));
            spirv_val(&module, if is_repacked { &["--scalar-block-layout"] } else { &[] });
            module
        });
    }
}

fn on_vulkan(target: &str, build: impl Fn(&Program) -> Vec<u8> + Sync) {
    let Some(gpu) = gpu() else { return };
    let gpu = Mutex::new(gpu);
    check_each(&programs_for(&[target]), Program::name, |program| {
        let module = build(program);
        let gpu = gpu.lock().unwrap_or_else(|failed_before| failed_before.into_inner());
        let buffers: Vec<_> =
            program.buffers(GPU_LANES).iter().map(|buffer| gpu.buffer(&buffer.bytes).unwrap()).collect();
        let bindings: Vec<_> = (buffers.iter().zip(0..))
            .map(|(&buffer, binding)| Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, buffer).at(0, binding))
            .collect();
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &module, "main").unwrap();
        // A driver may crash on a module that the layer has refused.
        gpu.assert_no_complaints();
        let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]);
        gpu.assert_no_complaints();
        gpu.dispatch(&pipeline.unwrap(), program.groups()).unwrap();
        gpu.assert_no_complaints();
        program.check(GPU_LANES, &gpu.read_buffer(*buffers.last().unwrap()).unwrap());
    });
}

fn on_cpu(lanes: u32, flags: &[&str]) {
    if !installed(&["g++"]) {
        return;
    }
    let host = build_cpp(include_str!("call.cpp"), flags);
    check_each(&programs_for(&["cpp", &format!("cpp{lanes}")]), Program::name, |program| {
        let source = text(program, &["-target", "cpp", "-cpu-lanes", &lanes.to_string()]);
        let library = build_cpp(&source, &[flags, &["-shared", "-fPIC"]].concat());
        let (scratch, buffers) = (Scratch::new(), program.buffers(lanes));
        let mut arguments = vec![library.display().to_string()];
        arguments.extend(program.groups().map(|count| count.to_string()));
        for (index, buffer) in buffers.iter().enumerate() {
            scratch.write(index.to_string(), &buffer.bytes);
            arguments.extend([index.to_string(), buffer.stride.to_string()]);
        }
        program.check(lanes, &scratch.run(&host, &arguments).success().stdout);
    });
}

/// Results are kept between runs under a hash of what went in, since g++ takes far longer than all the rest.
fn build_cpp(source: &str, flags: &[&str]) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (source, flags).hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let built = folder.join(format!("cpp-{:016x}", hasher.finish()));
    if !built.exists() {
        let (scratch, unfinished) = (Scratch::new(), tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path());
        scratch.write("source.cpp", source);
        let always = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread", "source.cpp"];
        scratch.run("g++", &[&always, flags, &["-ldl", "-o", unfinished.to_str().unwrap()]].concat()).success();
        unfinished.persist(&built).unwrap();
    }
    built
}
