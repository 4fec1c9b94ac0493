//! `VK_KHR_ray_tracing_pipeline` and `VK_KHR_acceleration_structure`.

use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk::{self, BufferUsageFlags as Usage, Handle};

use super::{HANDLE_SIZE, Instance, Program, RayTracing, Shape, Tracer, instance_bytes};
use crate::{Descriptor, Gpu, Parameters, Result, Shader};

pub struct Khr<'a> {
    gpu: &'a Gpu,
    structures: acceleration_structure::Device,
    pipelines: ray_tracing_pipeline::Device,
}

impl<'a> Khr<'a> {
    pub fn new(gpu: &'a Gpu) -> Result<Self> {
        gpu.require(ray_tracing_pipeline::NAME)?;
        let structures = acceleration_structure::Device::new(&gpu.instance, &gpu.device);
        Ok(Khr { gpu, structures, pipelines: ray_tracing_pipeline::Device::new(&gpu.instance, &gpu.device) })
    }

    fn upload(&self, bytes: &[u8]) -> Result<vk::DeviceOrHostAddressConstKHR> {
        let buffer = self.gpu.buffer_for(Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR, bytes)?;
        Ok(vk::DeviceOrHostAddressConstKHR { device_address: self.gpu.address(buffer) })
    }

    /// Returns the address by which instances refer to it.
    fn build_shape(&self, shape: &Shape) -> Result<u64> {
        let data = self.upload(shape.bytes())?;
        let geometry = vk::AccelerationStructureGeometryKHR::default().flags(shape.flags());
        let geometry = match shape {
            Shape::Triangles { corners, .. } => {
                let triangles = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
                    .vertex_format(vk::Format::R32G32B32_SFLOAT)
                    .vertex_data(data)
                    .vertex_stride(size_of::<[f32; 4]>() as u64)
                    .max_vertex(corners.len() as u32 - 1)
                    .index_type(vk::IndexType::NONE_KHR);
                let triangles = vk::AccelerationStructureGeometryDataKHR { triangles };
                geometry.geometry_type(vk::GeometryTypeKHR::TRIANGLES).geometry(triangles)
            }
            Shape::Boxes(_) => {
                let stride = size_of::<[f32; 6]>() as u64;
                let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default().data(data).stride(stride);
                geometry
                    .geometry_type(vk::GeometryTypeKHR::AABBS)
                    .geometry(vk::AccelerationStructureGeometryDataKHR { aabbs })
            }
        };
        let structure =
            self.build(vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL, geometry, shape.primitive_count())?;
        let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(structure);
        // SAFETY: the structure was just built.
        Ok(unsafe { self.structures.get_acceleration_structure_device_address(&info) })
    }

    fn build(
        &self,
        level: vk::AccelerationStructureTypeKHR,
        geometry: vk::AccelerationStructureGeometryKHR,
        count: u32,
    ) -> Result<vk::AccelerationStructureKHR> {
        let (gpu, structures, geometries) = (self.gpu, self.structures.clone(), [geometry]);
        let mut build = vk::AccelerationStructureBuildGeometryInfoKHR::default()
            .ty(level)
            .flags(vk::BuildAccelerationStructureFlagsKHR::PREFER_FAST_TRACE)
            .geometries(&geometries);
        let (on_device, mut sizes) = (vk::AccelerationStructureBuildTypeKHR::DEVICE, Default::default());
        // SAFETY: the storage and the scratch space have the sizes that the driver asks for.
        unsafe {
            structures.get_acceleration_structure_build_sizes(on_device, &build, &[count], &mut sizes);
            let size = sizes.acceleration_structure_size;
            let storage = gpu.buffer_for(Usage::ACCELERATION_STRUCTURE_STORAGE_KHR, &vec![0; size as usize])?;
            let info = vk::AccelerationStructureCreateInfoKHR::default().ty(level).buffer(storage.handle).size(size);
            let structure = structures.create_acceleration_structure(&info, None)?;
            gpu.on_close(move |_| structures.destroy_acceleration_structure(structure, None));

            build.dst_acceleration_structure = structure;
            build.scratch_data.device_address = gpu.address(gpu.buffer(&vec![0; sizes.build_scratch_size as usize])?);
            let range = vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count);
            gpu.submit(|commands| self.structures.cmd_build_acceleration_structures(commands, &[build], &[&[range]]))?;
            Ok(structure)
        }
    }
}

impl RayTracing for Khr<'_> {
    fn build_scene(&self, shapes: &[Shape], instances: &[Instance]) -> Result<Descriptor> {
        let references = shapes.iter().map(|shape| self.build_shape(shape)).collect::<Result<Vec<_>>>()?;
        let data = self.upload(&instance_bytes(instances, &references))?;
        let list = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(data);
        let geometry = vk::AccelerationStructureGeometryKHR::default()
            .geometry_type(vk::GeometryTypeKHR::INSTANCES)
            .geometry(vk::AccelerationStructureGeometryDataKHR { instances: list });
        let scene = self.build(vk::AccelerationStructureTypeKHR::TOP_LEVEL, geometry, instances.len() as u32)?;
        let kind = vk::DescriptorType::ACCELERATION_STRUCTURE_KHR;
        Ok(Descriptor { kind, acceleration_structure: scene.as_raw(), ..Descriptor::default() })
    }

    fn tracer(&self, program: &Program, parameters: Parameters) -> Result<Tracer> {
        let stages: Vec<_> = program.shaders.iter().map(Shader::stage_info).collect();
        let groups: Vec<_> = program.groups.iter().map(|group| group.info()).collect();
        let info = vk::RayTracingPipelineCreateInfoKHR::default()
            .stages(&stages)
            .groups(&groups)
            .max_pipeline_ray_recursion_depth(program.recursion_depth)
            .layout(parameters.layout);
        // SAFETY: the create info outlives the call, and one handle is asked for for each group.
        unsafe {
            let created =
                self.pipelines.create_ray_tracing_pipelines(Default::default(), Default::default(), &[info], None);
            let created = created.map_err(|(_, error)| error);
            let pipeline = self.gpu.own_pipeline(created, vk::PipelineBindPoint::RAY_TRACING_KHR, parameters)?;
            let (count, size) = (groups.len() as u32, groups.len() * HANDLE_SIZE);
            let handles = self.pipelines.get_ray_tracing_shader_group_handles(pipeline.handle, 0, count, size)?;
            Tracer::new(self.gpu, program, pipeline, &handles)
        }
    }

    fn trace(&self, tracer: &Tracer, [width, height]: [u32; 2]) -> Result<()> {
        let table = self.gpu.address(tracer.table);
        let [generation, miss, hit, callable] = tracer.regions.map(|region| match region.size {
            0 => Default::default(),
            _ => region.device_address(table + region.device_address),
        });
        self.gpu.submit(|commands| {
            self.gpu.bind(commands, &tracer.pipeline);
            // SAFETY: the regions lie in the table that was made for this pipeline.
            unsafe { self.pipelines.cmd_trace_rays(commands, &generation, &miss, &hit, &callable, width, height, 1) }
        })
    }
}
