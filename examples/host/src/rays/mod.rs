//! Ray-tracing pipelines through either of Vulkan's two extensions.

mod khr;
mod nv;

use ash::vk;

pub use khr::Khr;
pub use nv::Nv;

use crate::{Buffer, Descriptor, Gpu, Parameters, Pipeline, Result, Shader};

/// The one geometry of a bottom-level structure.
pub enum Shape {
    /// Three corners for each triangle; the fourth number is padding.
    Triangles { corners: Vec<[f32; 4]>, is_opaque: bool },
    /// The least corner, then the greatest, of each box that an intersection shader fills.
    Boxes(Vec<[f32; 6]>),
}

pub struct Instance {
    pub shape: usize,
    /// Three rows of four.
    pub transform: [f32; 12],
    pub custom_index: u32,
    pub first_hit_record: u32,
}

/// Indices into a pipeline's shaders.
#[derive(Clone, Copy)]
pub enum Group {
    General(u32),
    Hit { closest: Option<u32>, any: Option<u32>, intersection: Option<u32> },
}

#[derive(Clone)]
pub struct Record {
    pub group: usize,
    /// What the shader reads as its shader record.
    pub data: Vec<u8>,
}

pub struct Program {
    pub shaders: Vec<Shader>,
    pub groups: Vec<Group>,
    /// The ray-generation, miss, hit and callable records, in that order.
    pub records: [Vec<Record>; 4],
    pub recursion_depth: u32,
}

/// A program that is ready to trace.
pub struct Tracer {
    pipeline: Pipeline,
    table: Buffer,
    /// Where the four kinds of record lie, with offsets in `table` for addresses.
    regions: [vk::StridedDeviceAddressRegionKHR; 4],
}

pub trait RayTracing {
    fn build_scene(&self, shapes: &[Shape], instances: &[Instance]) -> Result<Descriptor>;
    fn tracer(&self, program: &Program, parameters: Parameters) -> Result<Tracer>;
    /// Launches one ray-generation shader for each pixel and waits.
    fn trace(&self, tracer: &Tracer, size: [u32; 2]) -> Result<()>;
}

/// Fixed by the specification.
const HANDLE_SIZE: usize = 32;
/// The most that a device may ask of a table's start.
const RECORD_ALIGNMENT: usize = 64;

impl Shape {
    /// The number of triangles or boxes.
    pub fn primitive_count(&self) -> u32 {
        match self {
            Shape::Triangles { corners, .. } => corners.len() as u32 / 3,
            Shape::Boxes(boxes) => boxes.len() as u32,
        }
    }

    fn bytes(&self) -> &[u8] {
        match self {
            Shape::Triangles { corners, .. } => bytemuck::cast_slice(corners),
            Shape::Boxes(boxes) => bytemuck::cast_slice(boxes),
        }
    }

    fn flags(&self) -> vk::GeometryFlagsKHR {
        match self {
            Shape::Triangles { is_opaque: false, .. } => vk::GeometryFlagsKHR::empty(),
            _ => vk::GeometryFlagsKHR::OPAQUE,
        }
    }
}

impl Group {
    /// Both extensions take the same five fields.
    fn info(self) -> vk::RayTracingShaderGroupCreateInfoKHR<'static> {
        use vk::RayTracingShaderGroupTypeKHR as Type;
        let (ty, shaders) = match self {
            Group::General(shader) => (Type::GENERAL, [Some(shader), None, None, None]),
            Group::Hit { closest, any, intersection: None } => (Type::TRIANGLES_HIT_GROUP, [None, closest, any, None]),
            Group::Hit { closest, any, intersection } => {
                (Type::PROCEDURAL_HIT_GROUP, [None, closest, any, intersection])
            }
        };
        let [general, closest, any, intersection] = shaders.map(|shader| shader.unwrap_or(vk::SHADER_UNUSED_KHR));
        vk::RayTracingShaderGroupCreateInfoKHR::default()
            .ty(ty)
            .general_shader(general)
            .closest_hit_shader(closest)
            .any_hit_shader(any)
            .intersection_shader(intersection)
    }
}

impl Tracer {
    /// `handles` holds those of all the program's groups.
    fn new(gpu: &Gpu, program: &Program, pipeline: Pipeline, handles: &[u8]) -> Result<Self> {
        let mut table = Vec::new();
        let regions = program.records.each_ref().map(|records| {
            let longest = records.iter().map(|record| record.data.len()).max().unwrap_or(0);
            let (start, stride) = (table.len(), (HANDLE_SIZE + longest).next_multiple_of(RECORD_ALIGNMENT));
            for (index, record) in records.iter().enumerate() {
                table.extend(&handles[record.group * HANDLE_SIZE..][..HANDLE_SIZE]);
                table.extend(&record.data);
                table.resize(start + (index + 1) * stride, 0);
            }
            let [device_address, stride, size] = [start, stride, table.len() - start].map(|bytes| bytes as u64);
            vk::StridedDeviceAddressRegionKHR { device_address, stride, size }
        });
        Ok(Tracer { pipeline, table: gpu.buffer_for(vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR, &table)?, regions })
    }
}

/// Instances as both extensions lay them out. `references` has one for each shape.
fn instance_bytes(instances: &[Instance], references: &[u64]) -> Vec<u8> {
    const VISIBLE_TO_ALL: u32 = 0xff << 24;
    let mut bytes = Vec::new();
    for instance in instances {
        bytes.extend(bytemuck::bytes_of(&instance.transform));
        bytes.extend((instance.custom_index | VISIBLE_TO_ALL).to_ne_bytes());
        bytes.extend(instance.first_hit_record.to_ne_bytes());
        bytes.extend(references[instance.shape].to_ne_bytes());
    }
    bytes
}
