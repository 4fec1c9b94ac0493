//! Draws a textured, lit knot with `shaders/lit.slang`. Every offset, binding and layout comes from the shader.

use argot_examples::lit::{self, bindings, fragment_main, vertex_main};
use argot_host::glam::Mat4;
use argot_host::raster::{Draw, Primitives};
use argot_host::{Gpu, Result, bytemuck, props, vk};

const SIZE: [u32; 2] = [768, 512];

fn main() -> Result<()> {
    let output = std::env::args_os().nth(1).ok_or("lit_mesh OUT.png")?;
    let gpu = Gpu::open()?;

    let view = lit::View {
        world_to_clip: props::world_to_clip(SIZE).to_cols_array_2d(),
        eye: props::EYE.into(),
        to_sun: props::TO_SUN.into(),
        ..Default::default()
    };
    let model =
        lit::Model { to_world: Mat4::from_rotation_x(-0.4).to_cols_array_2d(), tint: [1.0; 3], texture_scale: 1.0 };
    let resources = [
        (bindings::VIEW, gpu.constant_buffer(view.as_bytes())?),
        (bindings::MODEL, gpu.constant_buffer(model.as_bytes())?),
        (bindings::ALBEDO_MAP, gpu.texture(&props::tiles())?),
    ]
    .map(|(slot, descriptor)| descriptor.at(slot.set, slot.binding));
    // SAFETY: the device is open, and `adopt_layouts` has it destroy the layouts.
    let parameters = unsafe {
        let sets = lit::create_set_layouts(&gpu.device)?;
        gpu.adopt_layouts(&sets, lit::create_pipeline_layout(&gpu.device, &sets)?, &resources)?
    };

    let spirv = bytemuck::cast_slice(&lit::SPIRV);
    let shaders = [
        gpu.shader(vertex_main::STAGE, spirv, vertex_main::NAME.to_str()?)?,
        gpu.shader(fragment_main::STAGE, spirv, fragment_main::NAME.to_str()?)?,
    ];
    let attributes = [(vertex_main::POSITION, 0), (vertex_main::NORMAL, 12), (vertex_main::UV, 24)].map(
        |(lit::VertexAttribute { location, format }, offset)| vk::VertexInputAttributeDescription {
            location,
            binding: 0,
            format,
            offset,
        },
    );
    let vertices = gpu.buffer_for(vk::BufferUsageFlags::VERTEX_BUFFER, bytemuck::cast_slice(&props::knot(240, 32)))?;
    let primitives =
        Primitives::Triangles { vertices, stride: size_of::<props::Vertex>() as u32, attributes: &attributes };

    gpu.draw_picture(&Draw { shaders: &shaders, parameters, primitives }, SIZE)?.save(output)
}
