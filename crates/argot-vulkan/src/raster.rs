//! One offscreen draw, with any of the raster stages.

use ash::{ext, vk};

use crate::pipeline::Constants;
use crate::{Buffer, Gpu, Image, ImageShape, Parameters, Pipeline, Result, Shader};

#[derive(Clone, Copy)]
pub enum Primitives<'a> {
    /// Three vertices of `stride` bytes for each triangle.
    Triangles { vertices: Buffer, stride: u32, attributes: &'a [vk::VertexInputAttributeDescription] },
    /// Drawn without a vertex buffer.
    Patches { count: u32, corners: u32 },
    /// Groups of the amplification shader, or of the mesh shader if there is none.
    Tasks(u32),
}

pub struct Draw<'a> {
    pub shaders: &'a [Shader],
    pub parameters: Parameters,
    pub primitives: Primitives<'a>,
}

#[derive(Clone, Copy)]
pub struct Attachment {
    pub image: Image,
    pub background: vk::ClearColorValue,
    /// Those that are written.
    pub channels: vk::ColorComponentFlags,
}

pub struct Targets<'a> {
    pub size: [u32; 2],
    /// By location.
    pub colors: &'a [Option<Attachment>],
    pub depth_test: vk::CompareOp,
}

impl Gpu {
    /// Draws and waits. Gives the depths, in an image that can be sampled. `constants` are as for a compute pipeline.
    pub fn render(&self, draw: &Draw, targets: &Targets, constants: &[(u32, &[u8])]) -> Result<Image> {
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let depth = self.image(ImageShape::flat(vk::Format::D32_SFLOAT, 4, targets.size), usage)?;
        let pipeline = self.raster_pipeline(draw, targets, depth, &Constants::new(constants))?;

        let attachment = |image: Image, clear| {
            vk::RenderingAttachmentInfo::default()
                .image_view(image.view)
                .image_layout(vk::ImageLayout::GENERAL)
                .load_op(vk::AttachmentLoadOp::CLEAR)
                .clear_value(clear)
        };
        let color = |it: Attachment| attachment(it.image, vk::ClearValue { color: it.background });
        let far = vk::ClearValue { depth_stencil: vk::ClearDepthStencilValue { depth: 1.0, stencil: 0 } };
        let (colors, depths) =
            (Vec::from_iter(targets.colors.iter().map(|it| it.map(color).unwrap_or_default())), attachment(depth, far));
        let rendering = vk::RenderingInfo::default()
            .render_area(area_of(depth))
            .layer_count(1)
            .color_attachments(&colors)
            .depth_attachment(&depths);

        let device = &self.device;
        // SAFETY: the pipeline was made for these attachments and this kind of primitive.
        self.submit(|commands| unsafe {
            device.cmd_begin_rendering(commands, &rendering);
            self.bind(commands, &pipeline);
            match draw.primitives {
                Primitives::Triangles { vertices, stride, .. } => {
                    device.cmd_bind_vertex_buffers(commands, 0, &[vertices.handle], &[0]);
                    device.cmd_draw(commands, vertices.size as u32 / stride, 1, 0, 0);
                }
                Primitives::Patches { count, corners } => device.cmd_draw(commands, count * corners, 1, 0, 0),
                Primitives::Tasks(groups) => {
                    ext::mesh_shader::Device::new(&self.instance, device).cmd_draw_mesh_tasks(commands, groups, 1, 1)
                }
            }
            device.cmd_end_rendering(commands);
        })?;
        Ok(depth)
    }

    fn raster_pipeline(&self, draw: &Draw, targets: &Targets, depth: Image, constants: &Constants) -> Result<Pipeline> {
        let specialization = constants.info();
        let stages = Vec::from_iter(draw.shaders.iter().map(|it| it.stage_info().specialization_info(&specialization)));
        let mut buffers = [vk::VertexInputBindingDescription::default()];
        let mut input = vk::PipelineVertexInputStateCreateInfo::default();
        let mut assembly = vk::PipelineInputAssemblyStateCreateInfo::default();
        let mut tessellation = vk::PipelineTessellationStateCreateInfo::default();
        match draw.primitives {
            Primitives::Triangles { stride, attributes, .. } => {
                buffers[0].stride = stride;
                input = input.vertex_binding_descriptions(&buffers).vertex_attribute_descriptions(attributes);
                assembly.topology = vk::PrimitiveTopology::TRIANGLE_LIST;
            }
            Primitives::Patches { corners, .. } => {
                assembly.topology = vk::PrimitiveTopology::PATCH_LIST;
                tessellation.patch_control_points = corners;
            }
            Primitives::Tasks(_) => {}
        }

        let [width, height, _] = depth.shape.extent.map(|size| size as f32);
        let (viewports, scissors) =
            ([vk::Viewport::default().width(width).height(height).max_depth(1.0)], [area_of(depth)]);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(depth.shape.samples);
        let depth_test = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(true)
            .depth_write_enable(true)
            .depth_compare_op(targets.depth_test);
        let replace = |it: Attachment| {
            (vk::PipelineColorBlendAttachmentState::default().color_write_mask(it.channels), it.image.shape.format)
        };
        let (blends, formats): (Vec<_>, Vec<_>) =
            targets.colors.iter().map(|it| it.map(replace).unwrap_or_default()).unzip();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&blends);
        let mut attachments = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(&formats)
            .depth_attachment_format(depth.shape.format);

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&samples)
            .depth_stencil_state(&depth_test)
            .color_blend_state(&blend)
            .layout(draw.parameters.layout)
            .push_next(&mut attachments);
        // SAFETY: all the state outlives the call.
        let created = unsafe { self.device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        self.own_pipeline(created.map_err(|(_, error)| error), vk::PipelineBindPoint::GRAPHICS, draw.parameters.clone())
    }
}

fn area_of(image: Image) -> vk::Rect2D {
    vk::Extent2D { width: image.shape.extent[0], height: image.shape.extent[1] }.into()
}
