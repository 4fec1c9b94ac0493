//! Draws `examples/scene.txt` with `shaders/path_tracer.slang` on a Vulkan ray-tracing pipeline.

use std::path::{Path, PathBuf};

use argot_host::path_tracer::{ENTRIES, PathTracer, Scene};
use argot_host::rays::{Khr, Nv, RayTracing};
use argot_host::{Gpu, Result};
use argotc::{Compiler, Format, Options};

const USAGE: &str = "path_tracer [--nv] [--modules FOLDER] [--width N] [--height N] [--samples N] [--frames N] OUT.png";
const SHADER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shaders/path_tracer.slang");

fn main() -> Result<()> {
    let mut arguments = pico_args::Arguments::from_env();
    let uses_nv = arguments.contains("--nv");
    let folder: Option<PathBuf> = arguments.opt_value_from_str("--modules")?;
    let mut number = |flag, usual: u32| arguments.opt_value_from_str(flag).map(|given| given.unwrap_or(usual).max(1));
    let size = [number("--width", 640)?, number("--height", 360)?];
    let (samples, frames) = (number("--samples", 16)?, number("--frames", 1)?);
    let [output] = arguments.finish().try_into().map_err(|_| USAGE)?;

    let module = |&(entry, _): &(&str, _)| match &folder {
        Some(folder) => load(&folder.join(entry).with_extension("spv")),
        None => compile(entry, uses_nv),
    };
    let modules = ENTRIES.iter().map(module).collect::<Result<Vec<_>>>()?;

    let gpu = Gpu::open()?;
    let rays: Box<dyn RayTracing> = if uses_nv { Box::new(Nv::new(&gpu)?) } else { Box::new(Khr::new(&gpu)?) };
    let scene = Scene::parse(include_str!("../../../scene.txt"))?;
    let tracer = PathTracer::new(&gpu, &*rays, &modules, &scene, size, samples)?;
    let mut times = (0..frames).map(|_| tracer.draw()).collect::<Result<Vec<_>>>()?;
    times.sort();
    println!("{}: {:.2?} a frame (median of {frames})", gpu.name(), times[times.len() / 2]);
    tracer.picture()?.save(output)
}

fn compile(entry: &str, uses_nv: bool) -> Result<Vec<u8>> {
    let flags: &[&str] = if uses_nv { &["-capability", "spvRayTracingNV"] } else { &[] };
    let options = Options::new(Format::Spirv).entry_point(entry, None).flags(flags.iter().copied())?;
    Ok(Compiler::new().compile(SHADER, &options)?.bytes().to_vec())
}

fn load(path: &Path) -> Result<Vec<u8>> {
    Ok(std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
}
