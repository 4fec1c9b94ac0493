//! Simulates a disc of stars with `shaders/galaxy.slang`, and draws it once its two arms have wound up.

use std::f32::consts::PI;

use argot_examples::galaxy::{self, Simulation, Star, attract_main, bindings, draw_main, drift_main};
use argot_host::glam::Vec2;
use argot_host::{Descriptor, Gpu, ImageShape, Result, bytemuck, vk};

const STARS: u32 = 2048;
const STEPS: u32 = 60;
const SIDE: u32 = 384;

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).ok_or("galaxy OUT.png")?;
    let gpu = Gpu::open()?;

    let stars: Vec<u8> = (0..STARS).flat_map(|index| star(index).as_bytes().to_vec()).collect();
    let picture = gpu.image(ImageShape::picture([SIDE; 2]), vk::ImageUsageFlags::STORAGE)?;
    let resources = [
        (bindings::STARS, gpu.storage_buffer(&stars)?),
        (bindings::PICTURE, Descriptor::image(bindings::PICTURE.descriptor_type, picture)),
    ]
    .map(|(slot, descriptor)| descriptor.at(slot.set, slot.binding));
    // SAFETY: the device is open, and `adopt_layouts` has it destroy the layouts.
    let mut parameters = unsafe {
        let sets = galaxy::create_set_layouts(&gpu.device)?;
        gpu.adopt_layouts(&sets, galaxy::create_pipeline_layout(&gpu.device, &sets)?, &resources)?
    };
    parameters.push_constants = Simulation { star_count: STARS, time_step: 0.03 }.as_bytes().to_vec();
    parameters.push_stages = galaxy::PUSH_CONSTANT_RANGES[0].stage_flags;

    let pipeline = |entry: &std::ffi::CStr| {
        let shader =
            gpu.shader(vk::ShaderStageFlags::COMPUTE, bytemuck::cast_slice(&galaxy::SPIRV), entry.to_str()?)?;
        gpu.compute_pipeline(&shader, parameters.clone(), &[])
    };
    let (attract, drift) = (pipeline(attract_main::NAME)?, pipeline(drift_main::NAME)?);
    for _ in 0..STEPS {
        gpu.dispatch(&attract, [STARS / attract_main::GROUP_SIZE[0], 1, 1])?;
        gpu.dispatch(&drift, [STARS / drift_main::GROUP_SIZE[0], 1, 1])?;
    }
    let [width, height, _] = draw_main::GROUP_SIZE;
    gpu.dispatch(&pipeline(draw_main::NAME)?, [SIDE / width, SIDE / height, 1])?;
    gpu.read_picture(picture)?.save(output)
}

/// The first star is the heavy core. The others start on circular orbits, crowded along a straight bar.
fn star(index: u32) -> Star {
    const DISC_MASS: f32 = 0.1;
    if index == 0 {
        return Star { mass: 1.0, warmth: 1.0, ..Star::default() };
    }
    let share = index as f32 / STARS as f32;
    let scatter = 2.0 * (index as f32 * 0.618_034).fract() - 1.0;
    let outward = Vec2::from_angle(PI * index as f32 + 0.4 * scatter + 1.1 * scatter.powi(5));
    let radius = 0.04 + 1.3 * share;
    let speed = radius * ((1.0 + DISC_MASS * share) / (radius * radius + 0.01).powf(1.5)).sqrt();
    Star {
        position: (outward * radius).extend(0.0).into(),
        mass: DISC_MASS / STARS as f32,
        velocity: (outward.perp() * speed).extend(0.0).into(),
        warmth: (1.0 - share).powi(3),
    }
}
