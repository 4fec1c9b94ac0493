//! How fast a GPU runs our SPIR-V, and its driver makes a pipeline of it, beside slangc's after `spirv-opt -O`. The
//! kernels are those of the CPU benchmark.
//!
//! `cargo bench --bench gpu` does it all. Where the GPU is in another machine, `-- compile FOLDER` leaves the modules
//! in a folder and `-- run FOLDER` times them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use argot_host::{Binding, Buffer, Descriptor, Gpu, Pipeline, Result, bytemuck, vk};

/// Each kernel runs the square of this many threads.
const WIDTH: u32 = 2048;
const STEPS: u32 = 64;
const DISPATCHES_IN_A_BATCH: u32 = 20;
const BATCHES: usize = 15;
const CREATIONS: usize = 4;
const COMPILERS: [&str; 2] = ["argot", "slangc"];

fn main() -> Result<()> {
    // A driver would otherwise remember what it has compiled.
    for (name, value) in [("__GL_SHADER_DISK_CACHE", "0"), ("MESA_SHADER_CACHE_DISABLE", "true")] {
        // SAFETY: no other thread has started.
        unsafe { std::env::set_var(name, value) };
    }
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &words[..] {
        [step, folder] if step == "compile" => compile(folder.as_ref()),
        [step, folder] if step == "run" => report(folder.as_ref()),
        [] => {
            let folder = tempfile::tempdir()?;
            compile(folder.path()).and_then(|()| report(folder.path()))
        }
        _ => Err("the arguments are `compile FOLDER`, `run FOLDER` or none".into()),
    }
}

fn run(command: &mut Command) -> Result<()> {
    let status = command.status().map_err(|error| format!("cannot start {command:?}: {error}"))?;
    if status.success() { Ok(()) } else { Err(format!("{command:?} failed").into()) }
}

/// Makes a folder for each kernel, with both modules.
fn compile(folder: &Path) -> Result<()> {
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cpu/kernels").read_dir()? {
        let source = entry?.path();
        let text = std::fs::read_to_string(&source)?;
        // slangc does not have Argot's own modules, and only buffers are bound here.
        if !text.contains("[numthreads(") || text.contains("import argot.") || text.contains("Texture2D") {
            continue;
        }
        let place = folder.join(source.file_stem().unwrap_or_default());
        std::fs::create_dir_all(&place)?;
        let [ours, theirs] = COMPILERS.map(|name| place.join(name).with_extension("spv"));
        run(Command::new(env!("CARGO_BIN_EXE_argotc")).arg(&source).arg("-o").arg(ours))?;
        run(Command::new("slangc")
            .arg(&source)
            .args(["-entry", "computeMain", "-stage", "compute", "-O0", "-o"])
            .arg(&theirs))?;
        run(Command::new("spirv-opt").arg("-O").arg(&theirs).arg("-o").arg(&theirs))?;
    }
    Ok(())
}

fn report(folder: &Path) -> Result<()> {
    let mut kernels = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    kernels.sort();
    let gpu = Gpu::open()?;
    let input: Vec<f32> =
        (0..4 * WIDTH * WIDTH).map(|index| (index.wrapping_mul(2_654_435_761) >> 8) as f32 / 16_777_216.0).collect();
    let output = gpu.buffer(bytemuck::cast_slice(&input))?;
    let bindings = bindings(&gpu, &input, output)?;
    println!("{}\n", gpu.name());
    println!("| kernel | Argot, µs | slangc, µs | ratio | pipeline of Argot's, ms | of slangc's | ratio |");
    println!("|{}", "---|".repeat(7));
    let cells = |[ours, theirs]: [Duration; 2], scale: f64| {
        let [ours, theirs] = [ours, theirs].map(|time| scale * time.as_secs_f64());
        format!("{ours:.1} | {theirs:.1} | {:.2}", ours / theirs)
    };
    for (kernel, creations) in kernels.iter().zip(creation_times(&kernels)?) {
        let name = kernel.file_name().unwrap_or_default().display();
        let times = measure(&gpu, kernel, &bindings, output).map_err(|error| format!("{name}: {error}"))?;
        println!("| {name} | {} | {} |", cells(times, 1e6), cells(creations, 1e3));
    }
    Ok(())
}

/// The time of one dispatch for each compiler, from the fastest batch. Both use the same buffers, in turn.
fn measure(gpu: &Gpu, kernel: &Path, bindings: &[Binding], output: Buffer) -> Result<[Duration; 2]> {
    let groups = groups(&std::fs::read(kernel.join("slangc.spv"))?)?;
    let (mut pipelines, mut results) = (Vec::new(), Vec::new());
    for name in COMPILERS {
        let pipeline = create_pipeline(gpu, &kernel.join(name), bindings)?.0;
        gpu.with_contents(output, |bytes| bytes.fill(0))?;
        gpu.dispatch(&pipeline, groups)?;
        // Reading a GPU's own memory is slow, so only a sample is compared.
        let sample = |bytes: &mut [u8]| bytemuck::cast_slice(bytes).iter().step_by(1021).copied().collect::<Vec<f32>>();
        results.push(gpu.with_contents(output, sample)?);
        pipelines.push(pipeline);
    }
    let agreeing =
        results[0].iter().zip(&results[1]).filter(|(a, b)| (*a - *b).abs() <= 2e-3 * a.abs().max(1.0)).count();
    if agreeing < results[0].len() * 99 / 100 {
        return Err("the two modules give different results".into());
    }

    let mut fastest = [Duration::MAX; 2];
    for _ in 0..BATCHES {
        for (pipeline, fastest) in pipelines.iter().zip(&mut fastest) {
            *fastest = time_batch(gpu, pipeline, groups)?.min(*fastest);
        }
    }
    Ok(fastest.map(|time| time / DISPATCHES_IN_A_BATCH))
}

fn bindings(gpu: &Gpu, input: &[f32], output: Buffer) -> Result<[Binding; 3]> {
    Ok([
        gpu.constant_buffer(bytemuck::cast_slice(&[WIDTH, STEPS, 0, 0]))?.at(0, 0),
        gpu.storage_buffer(bytemuck::cast_slice(input))?.at(0, 1),
        Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, output).at(0, 2),
    ])
}

/// Also gives the time that the driver took.
fn create_pipeline(gpu: &Gpu, module: &Path, bindings: &[Binding]) -> Result<(Pipeline, Duration)> {
    let (code, parameters) = (std::fs::read(module.with_extension("spv"))?, gpu.parameters(bindings, &[])?);
    let start = Instant::now();
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &code, "main")?;
    Ok((gpu.compute_pipeline(&shader, parameters, &[])?, start.elapsed()))
}

/// The least for each kernel and compiler. A device remembers its pipelines, so each round has a new one.
fn creation_times(kernels: &[PathBuf]) -> Result<Vec<[Duration; 2]>> {
    let mut times = vec![[Duration::MAX; 2]; kernels.len()];
    for round in 0..CREATIONS {
        let gpu = Gpu::open()?;
        let bindings = bindings(&gpu, &[0.0; 4], gpu.buffer(&[0; 16])?)?;
        for (kernel, least) in kernels.iter().zip(&mut times) {
            for index in [round % 2, 1 - round % 2] {
                least[index] = least[index].min(create_pipeline(&gpu, &kernel.join(COMPILERS[index]), &bindings)?.1);
            }
        }
    }
    Ok(times)
}

fn groups(module: &[u8]) -> Result<[u32; 3]> {
    // `OpExecutionMode` with six words, whose third is `LocalSize`.
    let is_group_size = |words: &&[u32]| words[0] == 0x0006_0010 && words[2] == 17;
    let words: Vec<u32> = module.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    match words.windows(6).find(is_group_size) {
        Some(&[.., x, 1, _]) => Ok([WIDTH * WIDTH / x, 1, 1]),
        Some(&[.., x, y, _]) => Ok([WIDTH / x, WIDTH / y, 1]),
        _ => Err("the module has no group size".into()),
    }
}

fn time_batch(gpu: &Gpu, pipeline: &Pipeline, [x, y, z]: [u32; 3]) -> Result<Duration> {
    let start = Instant::now();
    gpu.submit(|commands| {
        gpu.bind(commands, pipeline);
        for _ in 0..DISPATCHES_IN_A_BATCH {
            // SAFETY: a compute pipeline is bound, and these groups have been dispatched before.
            unsafe { gpu.device.cmd_dispatch(commands, x, y, z) };
            gpu.barrier(commands);
        }
    })?;
    Ok(start.elapsed())
}
