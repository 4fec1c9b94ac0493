//! Rays a second through a whole pipeline, inside a closed and bumpy cave.

use std::f32::consts::PI;

use argot_host::rays::{Group, Instance, Khr, Program, RayTracing, Record, Shape};
use argot_host::vk::{DescriptorType, ShaderStageFlags as Stage};
use argot_host::{Descriptor, Gpu, Result, bytemuck};

use crate::{Workshop, check_agreement, fastest, floats, processor_time, source};

/// The cave has twice the square of this many triangles.
const RINGS: u32 = 256;
const WIDTH: u32 = 128;
const RAYS_FOR_A_PIXEL: u32 = 4;

struct Measured {
    result: Vec<f32>,
    /// In seconds.
    building: f64,
    frame: f64,
}

fn cave() -> Vec<[f32; 4]> {
    let corner = |ring: u32, step: u32| {
        let (latitude, longitude) = (PI * ring as f32 / RINGS as f32, 2.0 * PI * (step % RINGS) as f32 / RINGS as f32);
        let [x, y, z] = [latitude.sin() * longitude.cos(), latitude.cos(), latitude.sin() * longitude.sin()];
        let radius = 3.0 + (9.0 * x).sin() * (7.0 * y).sin() * (8.0 * z).cos();
        [radius * x, radius * y, radius * z, 1.0]
    };
    let cells = (0..RINGS).flat_map(|ring| (0..RINGS).map(move |step| (ring, step)));
    let corners = [(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)];
    cells.flat_map(|(ring, step)| corners.map(|(down, along)| corner(ring + down, step + along))).collect()
}

fn by_argot(workshop: &Workshop, flags: &[&str]) -> Result<Measured> {
    workshop.build(&[&[&source("rays_host.cpp"), "shader.cpp", "-I.", "-o", "host"], flags].concat())?;
    let printed = workshop.run(&workshop.path("host").display().to_string(), &[&WIDTH.to_string(), "20"])?;
    let (building, frame) = printed.trim().split_once(' ').ok_or("the host prints two times")?;
    let result = floats(&std::fs::read(workshop.path("result.bin"))?);
    Ok(Measured { result, building: building.parse()?, frame: frame.parse()? })
}

fn by_vulkan(workshop: &Workshop, gpu: &Gpu, corners: &[[f32; 4]]) -> Result<Measured> {
    let (rays, start) = (Khr::new(gpu)?, processor_time());
    let transform = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    let scene = rays.build_scene(
        &[Shape::Triangles { corners: corners.to_vec(), is_opaque: true }],
        &[Instance { shape: 0, transform, custom_index: 0, first_hit_record: 0 }],
    )?;
    let (building, output) =
        ((processor_time() - start).as_secs_f64(), gpu.buffer(&vec![0; (4 * WIDTH * WIDTH) as usize])?);
    let bindings = [
        scene.at(0, 0),
        gpu.storage_buffer(bytemuck::cast_slice(corners))?.at(0, 1),
        Descriptor::buffer(DescriptorType::STORAGE_BUFFER, output).at(0, 2),
    ];
    let entries =
        [("cameraMain", Stage::RAYGEN_KHR), ("missMain", Stage::MISS_KHR), ("hitMain", Stage::CLOSEST_HIT_KHR)];
    let shaders =
        entries.map(|(entry, stage)| gpu.shader(stage, &workshop.spirv(&source("rays.slang"), entry)?, "main"));
    let record = |group| vec![Record { group, data: Vec::new() }];
    let program = Program {
        shaders: shaders.into_iter().collect::<Result<_>>()?,
        groups: vec![
            Group::General(0),
            Group::General(1),
            Group::Hit { closest: Some(2), any: None, intersection: None },
        ],
        records: [record(0), record(1), record(2), Vec::new()],
        recursion_depth: 1,
    };
    let tracer = rays.tracer(&program, gpu.parameters(&bindings, &[])?)?;
    let frame = fastest(|| rays.trace(&tracer, [WIDTH; 2]))?.processor.as_secs_f64();
    Ok(Measured { result: floats(&gpu.read_buffer(output)?), building, frame })
}

pub fn report(workshop: &Workshop, gpu: &Gpu) -> Result<()> {
    let corners = cave();
    std::fs::write(workshop.path("corners.bin"), bytemuck::cast_slice(&corners))?;
    for output in ["shader.cpp", "shader.hpp"] {
        workshop.argotc(&[&source("rays.slang"), "-o", output])?;
    }
    let ours = by_argot(workshop, &[])?;
    println!("| {} triangles | million rays a second | building, ms |\n|---|---|---|", corners.len() / 3);
    let row = |name: &str, measured: &Measured| {
        let rays = f64::from(WIDTH * WIDTH * RAYS_FOR_A_PIXEL);
        println!("| {name} | {:.2} | {:.0} |", rays / measured.frame / 1e6, 1e3 * measured.building);
        check_agreement(name, &ours.result, &measured.result)
    };
    row("Argot, bundled tree", &ours)?;
    match by_argot(workshop, &["-DARGOT_EMBREE", "-lembree4"]) {
        Ok(measured) => row("Argot, Embree", &measured)?,
        Err(error) => eprintln!("Without Embree: {error}"),
    }
    row("lavapipe", &by_vulkan(workshop, gpu, &corners)?)
}
