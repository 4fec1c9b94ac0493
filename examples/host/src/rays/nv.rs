//! `VK_NV_ray_tracing`.

use ash::nv::ray_tracing;
use ash::vk::{self, AccelerationStructureMemoryRequirementsTypeNV as Purpose, Handle};

use super::{HANDLE_SIZE, Instance, Program, RayTracing, Shape, Tracer, instance_bytes};
use crate::{Descriptor, Gpu, Parameters, Result, Shader};

pub struct Nv<'a> {
    gpu: &'a Gpu,
    rays: ray_tracing::Device,
}

impl<'a> Nv<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        gpu.require(ray_tracing::NAME)?;
        Ok(Nv { gpu, rays: ray_tracing::Device::new(&gpu.instance, &gpu.device) })
    }

    fn upload(&self, bytes: &[u8]) -> Result<vk::Buffer> {
        Ok(self.gpu.buffer_for(vk::BufferUsageFlags::RAY_TRACING_NV, bytes)?.handle)
    }

    /// Returns the number by which instances refer to it.
    fn build_shape(&self, shape: &Shape) -> Result<u64> {
        let data = self.upload(shape.bytes())?;
        let mut geometry = vk::GeometryNV::default().flags(shape.flags());
        match shape {
            Shape::Triangles { corners, .. } => {
                geometry.geometry_type = vk::GeometryTypeNV::TRIANGLES;
                geometry.geometry.triangles = vk::GeometryTrianglesNV::default()
                    .vertex_format(vk::Format::R32G32B32_SFLOAT)
                    .vertex_data(data)
                    .vertex_stride(size_of::<[f32; 4]>() as u64)
                    .vertex_count(corners.len() as u32)
                    .index_type(vk::IndexType::NONE_NV);
            }
            Shape::Boxes(boxes) => {
                geometry.geometry_type = vk::GeometryTypeNV::AABBS;
                let aabbs = vk::GeometryAABBNV::default().aabb_data(data).stride(size_of::<[f32; 6]>() as u32);
                geometry.geometry.aabbs = aabbs.num_aab_bs(boxes.len() as u32);
            }
        }
        let geometries = [geometry];
        let info = vk::AccelerationStructureInfoNV::default().ty(vk::AccelerationStructureTypeNV::BOTTOM_LEVEL);
        let structure = self.build(info.geometries(&geometries), vk::Buffer::null())?;
        // SAFETY: the structure is bound to memory.
        Ok(unsafe { self.rays.get_acceleration_structure_handle(structure) }?)
    }

    fn build(
        &self,
        info: vk::AccelerationStructureInfoNV,
        instances: vk::Buffer,
    ) -> Result<vk::AccelerationStructureNV> {
        let (gpu, rays, owner) = (self.gpu, &self.rays, self.rays.clone());
        let info = info.flags(vk::BuildAccelerationStructureFlagsNV::PREFER_FAST_TRACE);
        // SAFETY: the memory and the scratch space have the sizes that the driver asks for.
        unsafe {
            let structure =
                rays.create_acceleration_structure(&vk::AccelerationStructureCreateInfoNV::default().info(info), None)?;
            gpu.on_close(move |_| owner.destroy_acceleration_structure(structure, None));
            let needs = |purpose| {
                let query =
                    vk::AccelerationStructureMemoryRequirementsInfoNV::default().acceleration_structure(structure);
                rays.get_acceleration_structure_memory_requirements(&query.ty(purpose)).memory_requirements
            };
            let memory = gpu.allocate(needs(Purpose::OBJECT), vk::MemoryPropertyFlags::empty())?;
            let binding = vk::BindAccelerationStructureMemoryInfoNV::default().acceleration_structure(structure);
            rays.bind_acceleration_structure_memory(&[binding.memory(memory)])?;

            let (scratch, fresh) =
                (self.upload(&vec![0; needs(Purpose::BUILD_SCRATCH).size as usize])?, Default::default());
            gpu.submit(|commands| {
                rays.cmd_build_acceleration_structure(
                    commands, &info, instances, 0, false, structure, fresh, scratch, 0,
                )
            })?;
            Ok(structure)
        }
    }
}

impl RayTracing for Nv<'_> {
    fn build_scene(&self, shapes: &[Shape], instances: &[Instance]) -> Result<Descriptor> {
        let references = shapes.iter().map(|shape| self.build_shape(shape)).collect::<Result<Vec<_>>>()?;
        let info = vk::AccelerationStructureInfoNV::default()
            .ty(vk::AccelerationStructureTypeNV::TOP_LEVEL)
            .instance_count(instances.len() as u32);
        let scene = self.build(info, self.upload(&instance_bytes(instances, &references))?)?;
        let kind = vk::DescriptorType::ACCELERATION_STRUCTURE_NV;
        Ok(Descriptor { kind, acceleration_structure: scene.as_raw(), ..Descriptor::default() })
    }

    fn tracer(&self, program: &Program, parameters: Parameters) -> Result<Tracer> {
        let stages: Vec<_> = program.shaders.iter().map(Shader::stage_info).collect();
        let as_nv = |group: vk::RayTracingShaderGroupCreateInfoKHR| {
            vk::RayTracingShaderGroupCreateInfoNV::default()
                .ty(group.ty)
                .general_shader(group.general_shader)
                .closest_hit_shader(group.closest_hit_shader)
                .any_hit_shader(group.any_hit_shader)
                .intersection_shader(group.intersection_shader)
        };
        let groups: Vec<_> = program.groups.iter().map(|group| as_nv(group.info())).collect();
        let info = vk::RayTracingPipelineCreateInfoNV::default()
            .stages(&stages)
            .groups(&groups)
            .max_recursion_depth(program.recursion_depth)
            .layout(parameters.layout);
        let mut handles = vec![0; groups.len() * HANDLE_SIZE];
        // SAFETY: the create info outlives the call, and there is room for each group's handle.
        unsafe {
            let created = self.rays.create_ray_tracing_pipelines(Default::default(), &[info], None);
            let created = created.map_err(|(_, error)| error);
            let pipeline = self.gpu.own_pipeline(created, vk::PipelineBindPoint::RAY_TRACING_NV, parameters)?;
            self.rays.get_ray_tracing_shader_group_handles(pipeline.handle, 0, groups.len() as u32, &mut handles)?;
            Tracer::new(self.gpu, program, pipeline, &handles)
        }
    }

    fn trace(&self, tracer: &Tracer, [width, height]: [u32; 2]) -> Result<()> {
        let [generation, miss, hit, callable] = tracer.regions.map(|region| match region.size {
            0 => Default::default(),
            _ => (tracer.table.handle, region.device_address, region.stride),
        });
        self.gpu.submit(|commands| {
            self.gpu.bind(commands, &tracer.pipeline);
            // SAFETY: the regions lie in the table that was made for this pipeline.
            unsafe {
                self.rays.cmd_trace_rays(
                    commands,
                    generation.0,
                    generation.1,
                    miss.0,
                    miss.1,
                    miss.2,
                    hit.0,
                    hit.1,
                    hit.2,
                    callable.0,
                    callable.1,
                    callable.2,
                    width,
                    height,
                    1,
                )
            }
        })
    }
}
