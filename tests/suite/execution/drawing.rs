//! Draws the raster samples from our SPIR-V, our GLSL and slangc's SPIR-V, and compares the pictures.

use argot_host::bytemuck::cast_slice;
use argot_host::glam::{Mat4, Vec3};
use argot_host::props::{self, Vertex};
use argot_host::raster::{BACKGROUND, Draw, Primitives};
use argot_host::{Binding, Descriptor, Gpu, Picture, Shader, vk};

use super::sample::{Route, Sample, Tolerance, assert_agree};
use crate::support::{Scratch, build_cpp, gpu, installed, skip};

const SIZE: [u32; 2] = [384, 256];
/// Rounding may move an edge across a pixel's centre.
const TOLERANCE: Tolerance = Tolerance { levels: 2, share: 0.002 };
const OPENGL_PROFILES: [&str; 4] = ["opengl_330", "opengl_450", "gles_300", "gles_310"];

const ATTRIBUTES: [vk::VertexInputAttributeDescription; 3] = [
    vk::VertexInputAttributeDescription { location: 0, binding: 0, format: vk::Format::R32G32B32_SFLOAT, offset: 0 },
    vk::VertexInputAttributeDescription { location: 1, binding: 0, format: vk::Format::R32G32B32_SFLOAT, offset: 12 },
    vk::VertexInputAttributeDescription { location: 2, binding: 0, format: vk::Format::R32G32_SFLOAT, offset: 24 },
];

/// One sample, built by one route.
struct Painter<'a> {
    gpu: &'a Gpu,
    sample: &'a Sample,
    route: Route,
}

impl Painter<'_> {
    fn shader(&self, entry: &str) -> Shader {
        self.gpu.shader(self.sample.entry(entry).stage, &self.sample.module(entry, self.route), "main").unwrap()
    }

    fn constants(&self, binding: u32, values: &[f32]) -> Binding {
        self.gpu.constant_buffer(cast_slice(values)).unwrap().at(0, binding)
    }

    /// The shader reads the first `attributes` of each vertex.
    fn triangles(&self, vertices: &[Vertex], attributes: usize) -> Primitives<'static> {
        let vertices = self.gpu.buffer_for(vk::BufferUsageFlags::VERTEX_BUFFER, cast_slice(vertices)).unwrap();
        Primitives::Triangles { vertices, stride: size_of::<Vertex>() as u32, attributes: &ATTRIBUTES[..attributes] }
    }

    /// Draws with every `...Main` but the shadow caster. The view is at binding 0.
    fn draw(&self, primitives: Primitives, more_bindings: &[Binding]) -> Picture {
        let entries = self.sample.entries.iter().filter(|entry| entry.name != "casterMain");
        let shaders: Vec<_> = entries.map(|entry| self.shader(&entry.name)).collect();
        let parameters = self.gpu.parameters(&[&[self.constants(0, &view())], more_bindings].concat(), &[]).unwrap();
        self.gpu.draw_picture(&Draw { shaders: &shaders, parameters, primitives }, SIZE).unwrap()
    }
}

fn view() -> Vec<f32> {
    let [eye, to_sun] = [props::EYE, props::TO_SUN].map(|vector| vector.extend(0.0).to_array());
    [&props::world_to_clip(SIZE).to_cols_array()[..], &eye, &to_sun].concat()
}

fn model() -> Vec<f32> {
    [&Mat4::from_rotation_x(-0.4).to_cols_array()[..], &[1.0, 0.95, 0.9, 0.5]].concat()
}

fn compare_routes(name: &str, draw: impl Fn(&Painter) -> Picture) {
    let Some(gpu) = gpu() else { return };
    let sample = Sample::named(name);
    let by = |route| (format!("{route:?}"), draw(&Painter { gpu: &gpu, sample: &sample, route }));
    assert_agree(name, &Route::available().into_iter().map(by).collect::<Vec<_>>(), TOLERANCE);
}

fn draw_lit(painter: &Painter) -> Picture {
    let bindings = [painter.constants(1, &model()), painter.gpu.texture(&props::tiles()).unwrap().at(0, 2)];
    painter.draw(painter.triangles(&props::knot(120, 20), 3), &bindings)
}

#[test]
fn textured_lit_material() {
    compare_routes("lit", draw_lit);
}

#[test]
fn shadow_pass() {
    const MAP_SIZE: u32 = 256;
    compare_routes("shadow", |painter| {
        let lens = Mat4::orthographic_rh(-2.0, 2.0, -2.0, 2.0, -50.0, 50.0);
        let sun = lens * Mat4::look_at_rh(props::TO_SUN, Vec3::ZERO, Vec3::Y);
        let sun = painter.constants(1, &[&sun.to_cols_array()[..], &[0.05, 1.0 / MAP_SIZE as f32, 0.0, 0.0]].concat());
        let (gpu, knot) = (painter.gpu, props::knot(120, 20));

        let (parameters, primitives) = (gpu.parameters(&[sun], &[]).unwrap(), painter.triangles(&knot, 1));
        let caster = Draw { shaders: &[painter.shader("casterMain")], parameters, primitives };
        let map = Descriptor::image(vk::DescriptorType::SAMPLED_IMAGE, gpu.draw_depth(&caster, [MAP_SIZE; 2]).unwrap());
        let sampler = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_EDGE)
            .compare_enable(true)
            .compare_op(vk::CompareOp::LESS);
        let bindings = [sun, map.at(0, 2), Descriptor::sampler(gpu.sampler(&sampler).unwrap()).at(0, 3)];
        painter.draw(painter.triangles(&[&knot[..], &props::floor()].concat(), 2), &bindings)
    });
}

#[test]
fn tessellation() {
    compare_routes("terrain", |painter| painter.draw(Primitives::Patches { count: 64, corners: 4 }, &[]));
}

#[test]
fn geometry_shader() {
    compare_routes("wireframe", |painter| painter.draw(painter.triangles(&props::knot(30, 5), 1), &[]));
}

#[test]
fn mesh_shader() {
    match gpu().map(|gpu| gpu.require(vk::EXT_MESH_SHADER_NAME)) {
        Some(Ok(())) => compare_routes("grass", |painter| painter.draw(Primitives::Tasks(32), &[])),
        Some(Err(lack)) => skip(&lack.to_string()),
        None => {}
    }
}

fn opengl_source(sample: &Sample, entry: &str, profile: &str) -> String {
    sample.text(&["-entry", entry, "-target", "glsl", "-profile", profile])
}

#[test]
fn samples_link_in_every_opengl_profile() {
    if !installed(&["glslang"]) {
        return;
    }
    for sample in ["lit", "shadow"].map(Sample::named) {
        for profile in OPENGL_PROFILES {
            let scratch = Scratch::new();
            scratch.write("shader.frag", opengl_source(&sample, "fragmentMain", profile));
            scratch.write("shader.vert", opengl_source(&sample, "vertexMain", profile));
            scratch.run("glslang", &["-l", "shader.vert", "shader.frag"]).success();
        }
    }
    for profile in OPENGL_PROFILES {
        let scratch = Scratch::new();
        scratch.write("shader.vert", opengl_source(&Sample::named("shadow"), "casterMain", profile));
        scratch.run("glslang", &["-l", "shader.vert"]).success();
    }
}

#[test]
fn opengl_draws_the_vulkan_picture() {
    let Some(gpu) = gpu().filter(|_| installed(&["g++", "spirv-val"])) else { return };
    let (scratch, sample) = (Scratch::new(), Sample::named("lit"));
    scratch.write("headers.cpp", "#include <EGL/egl.h>\n#include <GLES3/gl3.h>\n");
    if scratch.run("g++", &["-fsyntax-only", "headers.cpp"]).code != Some(0) {
        return skip("the EGL and OpenGL ES headers are not installed");
    }
    let host = build_cpp(include_str!("draw_opengl.cpp"), &["-lEGL", "-lGLESv2"]);
    scratch.write("vertices", cast_slice(&props::knot(120, 20)));
    scratch.write("view", cast_slice(&view()));
    scratch.write("model", cast_slice(&model()));
    scratch.write("texels", props::tiles().pixels.as_flattened());
    scratch.write("background", cast_slice(&BACKGROUND));

    let mut pictures = vec![("vulkan".into(), draw_lit(&Painter { gpu: &gpu, sample: &sample, route: Route::Spirv }))];
    for profile in OPENGL_PROFILES {
        scratch.write("shader.vert", opengl_source(&sample, "vertexMain", profile));
        scratch.write("shader.frag", opengl_source(&sample, "fragmentMain", profile));
        let numbers = [SIZE[0], SIZE[1], props::tiles().size[0]].map(|number| number.to_string());
        let pixels = scratch.run(&host, &numbers).success().stdout;
        pictures.push((profile.into(), Picture::from_bytes(SIZE, &pixels)));
    }
    assert_agree("lit", &pictures, TOLERANCE);
}
