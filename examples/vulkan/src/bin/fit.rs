//! Fits a picture with the blobs of `examples/shaders/fit.slang`, prints the loss as it falls, and saves the result.

use argot_examples::fit::{self, Learner, bindings, descend_main, draw_main, start_main};
use argot_host::{Descriptor, Gpu, ImageShape, Result, bytemuck, vk};

/// As in the shader.
const SIDE: u32 = 128;
const BLOBS: u32 = 256;

const STEPS: u32 = 150;

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).ok_or("fit OUT.png")?;
    let gpu = Gpu::open()?;

    let picture = gpu.image(ImageShape::picture([SIDE; 2]), vk::ImageUsageFlags::STORAGE)?;
    let errors = gpu.buffer(&vec![0; (SIDE * SIDE) as usize * size_of::<[f32; 4]>()])?;
    let resources = [
        (bindings::LEARNERS, gpu.storage_buffer(&vec![0; BLOBS as usize * size_of::<Learner>()])?),
        (bindings::ERRORS, Descriptor::buffer(bindings::ERRORS.descriptor_type, errors)),
        (bindings::PICTURE, Descriptor::image(bindings::PICTURE.descriptor_type, picture)),
    ]
    .map(|(slot, descriptor)| descriptor.at(slot.set, slot.binding));
    let pipeline = |entry: &std::ffi::CStr| {
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, bytemuck::cast_slice(&fit::SPIRV), entry.to_str()?)?;
        gpu.compute_pipeline(&shader, gpu.parameters(&resources, &[])?, &[])
    };
    let (draw, descend) = (pipeline(draw_main::NAME)?, pipeline(descend_main::NAME)?);

    gpu.dispatch(&pipeline(start_main::NAME)?, [BLOBS / start_main::GROUP_SIZE[0], 1, 1])?;
    for step in 0..=STEPS {
        gpu.dispatch(&draw, [SIDE / draw_main::GROUP_SIZE[0], SIDE / draw_main::GROUP_SIZE[1], 1])?;
        if step % 25 == 0 {
            let sum = |bytes: &mut [u8]| bytemuck::cast_slice::<_, [f32; 4]>(bytes).iter().map(|it| it[3]).sum::<f32>();
            println!("step {step:3}: loss {:.5}", gpu.with_contents(errors, sum)? / (SIDE * SIDE) as f32);
        }
        gpu.dispatch(&descend, [BLOBS / descend_main::GROUP_SIZE[0], 1, 1])?;
    }
    gpu.read_picture(picture)?.save(output)
}
