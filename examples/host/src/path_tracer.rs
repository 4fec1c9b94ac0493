//! Draws a scene file with `shaders/path_tracer.slang`.

use std::time::{Duration, Instant};

use ash::vk::{self, ShaderStageFlags as Stage};
use glam::{Mat4, Quat, Vec3};

use crate::rays::{Group, Instance, Program, RayTracing, Record, Shape, Tracer};
use crate::{Descriptor, Gpu, Image, ImageShape, Picture, Result};

/// The shader's entry points with their stages.
pub const ENTRIES: [(&str, Stage); 11] = [
    ("cameraMain", Stage::RAYGEN_KHR),
    ("skyMiss", Stage::MISS_KHR),
    ("shadowMiss", Stage::MISS_KHR),
    ("matteMaterial", Stage::CALLABLE_KHR),
    ("metalMaterial", Stage::CALLABLE_KHR),
    ("glassMaterial", Stage::CALLABLE_KHR),
    ("triangleHit", Stage::CLOSEST_HIT_KHR),
    ("sphereHit", Stage::CLOSEST_HIT_KHR),
    ("latticeAnyHit", Stage::ANY_HIT_KHR),
    ("latticeShadowAnyHit", Stage::ANY_HIT_KHR),
    ("sphereIntersection", Stage::INTERSECTION_KHR),
];

const BOUNCES: u32 = 6;

/// `examples/scene.txt` describes the format.
#[derive(Default)]
pub struct Scene {
    eye: [f32; 3],
    target: [f32; 3],
    shapes: Vec<Shape>,
    instances: Vec<Instance>,
    /// The shader's `Object` for each instance.
    objects: Vec<[f32; 6]>,
}

pub struct PathTracer<'a> {
    gpu: &'a Gpu,
    rays: &'a dyn RayTracing,
    tracer: Tracer,
    picture: Image,
}

impl Scene {
    pub fn parse(text: &str) -> Result<Self> {
        let mut scene = Scene::default();
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
            scene.add(line).ok_or_else(|| format!("the scene has a faulty line: {line}"))?;
        }
        Ok(scene)
    }

    fn add(&mut self, line: &str) -> Option<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let numbers: Vec<f32> = words[1..].iter().map_while(|word| word.parse().ok()).collect();
        match (&words[..], &numbers[..]) {
            (["camera", ..], &[x, y, z, ref target @ ..]) => {
                (self.eye, self.target) = ([x, y, z], target.try_into().ok()?)
            }
            (["shape", "sphere"], _) => self.shapes.push(Shape::Boxes(vec![[-1.0, -1.0, -1.0, 1.0, 1.0, 1.0]])),
            (["shape", kind @ ("solid" | "lattice")], _) => {
                self.shapes.push(Shape::Triangles { corners: Vec::new(), is_opaque: *kind == "solid" })
            }
            (["triangle", ..], _) if numbers.len() == 9 => {
                let Shape::Triangles { corners, .. } = self.shapes.last_mut()? else { return None };
                corners.extend(numbers.chunks(3).map(|corner| [corner[0], corner[1], corner[2], 1.0]));
            }
            (["object", ..], &[.., degrees, red, green, blue, material, roughness, checks]) if numbers.len() == 13 => {
                let (position, scale) = (Vec3::from_slice(&numbers), Vec3::from_slice(&numbers[3..]));
                let rotation = Quat::from_rotation_y(degrees.to_radians());
                let rows = Mat4::from_scale_rotation_translation(scale, rotation, position).transpose().to_cols_array();
                let shape = self.shapes.len().checked_sub(1)?;
                self.instances.push(Instance {
                    shape,
                    transform: *rows.first_chunk()?,
                    custom_index: corners_of(&self.shapes[..shape]).len() as u32 / 3,
                    first_hit_record: 2 * self.instances.len() as u32,
                });
                self.objects.push([red, green, blue, f32::from_bits(material as u32), roughness, checks]);
            }
            _ => return None,
        }
        Some(())
    }

    /// The groups, and the ray-generation, miss, hit and callable records that use them.
    fn shader_table(&self) -> (Vec<Group>, [Vec<Record>; 4]) {
        let index = |name: &str| ENTRIES.iter().position(|&(entry, _)| entry == name).map(|index| index as u32);
        let mut groups = Vec::new();
        let mut record = |group, data: &[u8]| {
            groups.push(group);
            Record { group: groups.len() - 1, data: data.to_vec() }
        };
        let [generation, miss, callable] = [Stage::RAYGEN_KHR, Stage::MISS_KHR, Stage::CALLABLE_KHR].map(|wanted| {
            let shaders = (0..).zip(ENTRIES).filter(|&(_, (_, stage))| stage == wanted);
            shaders.map(|(shader, _)| record(Group::General(shader), &[])).collect()
        });
        let mut hit = Vec::new();
        for (instance, object) in self.instances.iter().zip(&self.objects) {
            let (closest, [any, shadow_any], intersection) = match self.shapes[instance.shape] {
                Shape::Triangles { is_opaque: true, .. } => (index("triangleHit"), [None; 2], None),
                Shape::Triangles { .. } => {
                    (index("triangleHit"), ["latticeAnyHit", "latticeShadowAnyHit"].map(index), None)
                }
                Shape::Boxes(_) => (index("sphereHit"), [None; 2], index("sphereIntersection")),
            };
            hit.push(record(Group::Hit { closest, any, intersection }, bytemuck::bytes_of(object)));
            hit.push(record(Group::Hit { closest: None, any: shadow_any, intersection }, &[]));
        }
        (groups, [generation, miss, hit, callable])
    }
}

fn corners_of(shapes: &[Shape]) -> Vec<[f32; 4]> {
    let of = |shape: &Shape| match shape {
        Shape::Triangles { corners, .. } => corners.clone(),
        Shape::Boxes(_) => Vec::new(),
    };
    shapes.iter().flat_map(of).collect()
}

impl<'a> PathTracer<'a> {
    /// `modules` has SPIR-V for each of [`ENTRIES`], with the entry point named `main`.
    pub fn new(
        gpu: &'a Gpu,
        rays: &'a dyn RayTracing,
        modules: &[Vec<u8>],
        scene: &Scene,
        size: [u32; 2],
        samples: u32,
    ) -> Result<Self> {
        let camera = [&scene.eye[..], &[f32::from_bits(samples)], &scene.target, &[f32::from_bits(BOUNCES)]].concat();
        let picture = gpu.image(ImageShape::picture(size), vk::ImageUsageFlags::STORAGE)?;
        let bindings = [
            rays.build_scene(&scene.shapes, &scene.instances)?.at(0, 0),
            gpu.constant_buffer(bytemuck::cast_slice(&camera))?.at(0, 1),
            gpu.storage_buffer(bytemuck::cast_slice(&corners_of(&scene.shapes)))?.at(0, 2),
            Descriptor::image(vk::DescriptorType::STORAGE_IMAGE, picture).at(0, 3),
        ];
        let shaders = ENTRIES.iter().zip(modules).map(|(&(_, stage), module)| gpu.shader(stage, module, "main"));
        let (groups, records) = scene.shader_table();
        // A path's closest hit traces a shadow ray.
        let program = Program { shaders: shaders.collect::<Result<_>>()?, groups, records, recursion_depth: 2 };
        Ok(PathTracer { gpu, rays, tracer: rays.tracer(&program, gpu.parameters(&bindings, &[])?)?, picture })
    }

    /// Draws one frame and says how long it took.
    pub fn draw(&self) -> Result<Duration> {
        let ([width, height, _], start) = (self.picture.shape.extent, Instant::now());
        self.rays.trace(&self.tracer, [width, height])?;
        Ok(start.elapsed())
    }

    pub fn picture(&self) -> Result<Picture> {
        self.gpu.read_picture(self.picture)
    }
}
