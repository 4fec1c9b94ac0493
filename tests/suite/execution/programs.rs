//! Runs every file in `tests/programs` on every target.

use std::collections::HashMap;
use std::sync::Mutex;

use argot_host::vk;

use super::parameter::Parameter;
use super::program::{GPU_LANES, Program};
use crate::support::{
    Scratch, TestGpu, build_cpp, build_metal, check_each, check_metal, compile_file, dawn, glslang, gpu, installed,
    naga_to_spirv, read_hlsl_back, spirv_val,
};

const ENTRY: [&str; 4] = ["-entry", "computeMain", "-stage", "compute"];
const REGISTER_SHIFTS: [(char, u32); 4] = [('u', 0), ('t', 40), ('s', 80), ('b', 120)];
const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

#[test]
fn spirv_unoptimised() {
    on_spirv(&["-O0"]);
}

#[test]
fn spirv_optimised() {
    on_spirv(&["-O2"]);
}

#[test]
fn spirv_with_debug_information() {
    on_spirv(&["-g2"]);
}

#[test]
fn glsl() {
    if installed(&["glslang"]) {
        on_vulkan("glsl", in_order, |program| glslang(&text(program, &["-target", "glsl"]), "comp"));
    }
}

#[test]
fn hlsl() {
    if installed(&["slangc"]) {
        let shifts = REGISTER_SHIFTS.map(|(class, shift)| format!("-fvk-{class}-shift {shift} all")).join(" ");
        let flags: Vec<_> = ENTRY.into_iter().chain(shifts.split(' ')).collect();
        on_vulkan("hlsl", by_register, |program| read_hlsl_back(&text(program, &["-target", "hlsl"]), &flags));
    }
}

#[test]
fn wgsl() {
    let (scratch, programs) = (Scratch::new(), programs_for(&["wgsl"]));
    let translated: HashMap<_, _> =
        programs.iter().filter_map(|it| Some((it.name(), if_expressible(it, "wgsl")?))).collect();
    if installed(&["dawn"]) {
        dawn(&translated.iter().map(|(name, text)| scratch.write(name, text)).collect::<Vec<_>>());
    }
    let programs: Vec<_> = programs.into_iter().filter(|program| translated.contains_key(&program.name())).collect();
    run_on_vulkan(gpu().map(TestGpu::for_naga), &programs, split_in_order, |program| {
        naga_to_spirv(&translated[&program.name()])
    });
}

/// The stand-in has SIMD groups of one thread, and only declares textures.
#[test]
fn metal() {
    if !installed(&["g++", "clang++"]) {
        return;
    }
    let host = build_cpp(include_str!("../support/metal/dispatch.cpp"), &["-rdynamic"]);
    let with_one_lane: Vec<_> = programs_for(&["metal", "cpp", "cpp1"]).iter().map(Program::name).collect();
    check_each(&Program::all_in("programs"), Program::name, |program| {
        let Some(source) = if_expressible(program, "metal") else { return };
        if !with_one_lane.contains(&program.name())
            || ["[[texture(", "quad_shuffle", "raytracing"].iter().any(|it| source.contains(it))
        {
            return check_metal(&source);
        }
        let (scratch, (parameters, output)) = (Scratch::new(), program.parameters(1));
        let mut arguments = vec![build_metal(&scratch, &source, "computeMain").display().to_string()];
        let flags =
            [&ENTRY[..], &["-target", "metal", "-reflection-json", "out.json"], &program.words("flags")].concat();
        scratch.argotc(&[&[program.path.to_str().unwrap()], &flags[..]].concat()).success();
        let reflection: serde_json::Value = serde_json::from_slice(&scratch.read("out.json")).unwrap();
        arguments.extend(program.groups().map(|count| count.to_string()));
        arguments.extend((0..3).map(|axis| reflection["entryPoints"][0]["threadGroupSize"][axis].to_string()));
        let buffers: Vec<_> = metal_buffers(&reflection).into_iter().zip(&parameters).collect();
        arguments.push(buffers[output].0.clone());
        for (index, parameter) in buffers {
            scratch.write(&index, parameter.on_cpu().1);
            arguments.push(index);
        }
        program.check(1, &scratch.run(&host, &arguments).success().stdout);
    });
}

/// The index of each buffer in order, with its counter's after it.
fn metal_buffers(reflection: &serde_json::Value) -> Vec<String> {
    let bindings = reflection["parameters"].as_array().unwrap().iter().map(|parameter| &parameter["binding"]);
    let indices = bindings.filter(|binding| binding["kind"] == "constantBuffer").flat_map(|binding| {
        let first = binding["index"].as_u64().unwrap();
        first..first + binding["count"].as_u64().unwrap_or(1).min(2)
    });
    indices.map(|index| index.to_string()).collect()
}

/// With no GPU to run it on, NVRTC only builds it.
#[test]
fn cuda() {
    if installed(&["nvrtc-is-installed"]) {
        check_each(&programs_for(&["cuda"]), Program::name, |program| {
            assert!(if_expressible(program, "ptx").is_none_or(|ptx| ptx.contains(".entry")));
        });
    }
}

/// `None` where the program uses what the language lacks, such as `double`.
fn if_expressible(program: &Program, target: &str) -> Option<String> {
    const LACKS: &[&str] = &[
        "is not supported in",
        "a buffer cannot hold",
        "a compute shader cannot",
        "can size only",
        "on 32 bits only",
        "GPUs have no",
        "is not available on the",
        "needs the spirv target",
    ];
    let flags = [&[program.path.to_str().unwrap(), "-target", target], &ENTRY[..], &program.words("flags")].concat();
    let finished = Scratch::new().argotc(&flags);
    let is_lacking = |line: &str| LACKS.iter().any(|words| line.contains(words)) && !line.contains("the operation");
    let mut errors = finished.stderr.lines().filter(|line| line.starts_with("error"));
    (finished.code != Some(1) || !errors.all(is_lacking)).then(|| finished.success().text())
}

#[test]
fn cpp_01_lane() {
    on_cpu(Some(1), &["-O0"]);
}

#[test]
fn cpp_04_lanes() {
    on_cpu(Some(4), &["-O0"]);
}

#[test]
fn cpp_08_lanes_sanitized() {
    on_cpu(None, &["-O0", SANITIZERS[0], SANITIZERS[1]]);
}

#[test]
fn cpp_16_lanes() {
    on_cpu(Some(16), &["-O1"]);
}

#[test]
fn cpp_widest() {
    on_cpu(None, &["-O1", "-march=native"]);
}

/// The programs that run on a target, which `// targets:` may call by any of `names`.
fn programs_for(names: &[&str]) -> Vec<Program> {
    const TARGETS: &[&str] =
        &["spirv", "glsl", "hlsl", "wgsl", "metal", "cuda", "cpp", "cpp1", "cpp4", "cpp8", "cpp16"];
    let mut programs = Program::all_in("programs");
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

fn on_spirv(flags: &[&str]) {
    if installed(&["spirv-val"]) {
        on_vulkan("spirv", in_order, |program| {
            let module = compile(program, &[&["-target", "spirv"], flags].concat());
            let is_repacked = program.words("flags").iter().any(|flag| flag.ends_with("-layout"));
            spirv_val(&module, if is_repacked { &["--scalar-block-layout"] } else { &[] });
            module
        });
    }
}

/// Every parameter takes the next binding.
fn in_order(parameters: &[Parameter]) -> Vec<(u32, &Parameter)> {
    (0..).zip(parameters).collect()
}

/// The same, with a combined sampler as two.
fn split_in_order(parameters: &[Parameter]) -> Vec<(u32, &Parameter)> {
    (0..).zip(parameters.iter().flat_map(Parameter::split)).collect()
}

/// Every parameter takes the next register of its class, which is then shifted to a binding.
fn by_register(parameters: &[Parameter]) -> Vec<(u32, &Parameter)> {
    let mut next = HashMap::from(REGISTER_SHIFTS);
    let place = |part| {
        let register = next.get_mut(&Parameter::register_class(part)).unwrap();
        *register += 1;
        (*register - 1, part)
    };
    parameters.iter().flat_map(Parameter::split).map(place).collect()
}

fn on_vulkan(
    target: &str,
    place: fn(&[Parameter]) -> Vec<(u32, &Parameter)>,
    build: impl Fn(&Program) -> Vec<u8> + Sync,
) {
    run_on_vulkan(gpu(), &programs_for(&[target]), place, build);
}

fn run_on_vulkan(
    gpu: Option<TestGpu>,
    programs: &[Program],
    place: fn(&[Parameter]) -> Vec<(u32, &Parameter)>,
    build: impl Fn(&Program) -> Vec<u8> + Sync,
) {
    let Some(gpu) = gpu else { return };
    let gpu = Mutex::new(gpu);
    check_each(programs, Program::name, |program| {
        let (module, (parameters, output)) = (build(program), program.parameters(GPU_LANES));
        let gpu = gpu.lock().unwrap_or_else(|failed_before| failed_before.into_inner());
        let (mut bindings, mut output_buffer) = (Vec::new(), None);
        for (binding, parameter) in place(&parameters) {
            let (descriptor, buffer) = parameter.on_vulkan(&gpu);
            bindings.push(descriptor.at(0, binding));
            if std::ptr::eq(parameter, &parameters[output]) {
                output_buffer = buffer;
            }
        }
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &module, "main").unwrap();
        // A driver may crash on a module that the layer has refused.
        gpu.assert_no_complaints();
        let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]);
        gpu.assert_no_complaints();
        gpu.dispatch(&pipeline.unwrap(), program.groups()).unwrap();
        gpu.assert_no_complaints();
        program.check(GPU_LANES, &gpu.read_buffer(output_buffer.unwrap()).unwrap());
    });
}

/// Without a `choice` of lanes, waves have 8, or more where the program cannot tell.
fn on_cpu(choice: Option<u32>, flags: &[&str]) {
    if !installed(&["g++"]) {
        return;
    }
    let (host, lanes) = (build_cpp(include_str!("call.cpp"), flags), choice.unwrap_or(8));
    check_each(&programs_for(&["cpp", &format!("cpp{lanes}")]), Program::name, |program| {
        let source = text(
            program,
            &["-target", "cpp", "-cpu-lanes", &lanes.to_string()][..if choice.is_some() { 4 } else { 2 }],
        );
        let library = build_cpp(&source, &[flags, &["-shared", "-fPIC"]].concat());
        let (scratch, (parameters, output)) = (Scratch::new(), program.parameters(lanes));
        let mut arguments = vec![library.display().to_string()];
        arguments.extend(program.groups().map(|count| count.to_string()));
        arguments.push(parameters[..output].iter().flat_map(Parameter::split).count().to_string());
        for (index, (kind, bytes)) in parameters.iter().flat_map(Parameter::split).map(Parameter::on_cpu).enumerate() {
            scratch.write(index.to_string(), bytes);
            arguments.extend([kind, index.to_string()]);
        }
        program.check(lanes, &scratch.run(&host, &arguments).success().stdout);
    });
}
