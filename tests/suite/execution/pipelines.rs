//! Runs the files in `tests/pipelines`: programs with several stages, or with a scene to trace.

use argot_host::raster::{Draw, Primitives};
use argot_host::rays::{self, Group, Instance, Khr, RayTracing, Record, Shape};
use argot_host::vk::{self, ShaderStageFlags as Stage};
use argot_host::{Binding, Gpu, Result, Shader};

use super::program::{GPU_LANES, Program};
use super::sample::{Route, Sample};
use crate::support::{check_each, gpu, skip};

#[test]
fn give_the_expected_values() {
    let programs = Program::all_in("pipelines");
    let cases: Vec<_> = programs.iter().flat_map(|program| [(program, Route::Spirv), (program, Route::Glsl)]).collect();
    check_each(
        &cases,
        |(program, route)| format!("{} from {route:?}", program.name()),
        |&(program, route)| {
            let Some(gpu) = gpu().filter(|_| route.is_available()) else { return };
            let sample = Sample::read(program.path.clone());
            let needs = program.words("needs").into_iter().map(|name| std::ffi::CString::new(name).unwrap());
            if let Some(lack) = needs.map(|name| gpu.require(&name)).find_map(Result::err) {
                return skip(&lack.to_string());
            }
            let (parameters, output) = program.parameters(GPU_LANES);
            let (descriptors, buffers): (Vec<_>, Vec<_>) =
                parameters.iter().map(|parameter| parameter.on_vulkan(&gpu)).unzip();
            let bindings = (0..).zip(descriptors).map(|(binding, descriptor)| descriptor.at(0, binding)).collect();
            let shaders =
                sample.entries.iter().map(|entry| gpu.shader(entry.stage, &sample.module(&entry.name, route), "main"));
            let shaders = shaders.collect::<Result<Vec<_>>>().unwrap();
            gpu.assert_no_complaints();
            let traces = [Stage::RAYGEN_KHR, Stage::COMPUTE].contains(&shaders[0].stage);
            if traces { trace(&gpu, shaders, bindings) } else { draw(&gpu, &shaders, &bindings) }.unwrap();
            program.check(GPU_LANES, &gpu.read_buffer(buffers[output].unwrap()).unwrap());
        },
    );
}

/// Draws two triangles, two patches of three corners, or one group of tasks, on 8 by 4 pixels.
fn draw(gpu: &Gpu, shaders: &[Shader], bindings: &[Binding]) -> Result<()> {
    let has = |stage| shaders.iter().any(|shader| shader.stage == stage);
    let primitives = if has(Stage::MESH_EXT) {
        Primitives::Tasks(1)
    } else if has(Stage::TESSELLATION_CONTROL) {
        Primitives::Patches { count: 2, corners: 3 }
    } else {
        let vertices = gpu.buffer_for(vk::BufferUsageFlags::VERTEX_BUFFER, &[0; 6 * 4])?;
        Primitives::Triangles { vertices, stride: 4, attributes: &[] }
    };
    gpu.draw_picture(&Draw { shaders, parameters: gpu.parameters(bindings, &[])?, primitives }, [8, 4]).map(drop)
}

/// The scene is bound after the other parameters. It has three instances, with custom indices 70 to 72:
///
/// - two triangles that are not opaque, with corners (0, 0), (1, 0) and (0, 1), at z = 5 and 6;
/// - the same at twice the size, turned a quarter about z and moved to (10, 0, 8);
/// - a box from -1 to 1, moved to (20, 0, 5).
fn trace(gpu: &Gpu, shaders: Vec<Shader>, mut bindings: Vec<Binding>) -> Result<()> {
    let triangle = |z| [[0.0, 0.0, z, 0.0], [1.0, 0.0, z, 0.0], [0.0, 1.0, z, 0.0]];
    let triangles = Shape::Triangles { corners: [triangle(0.0), triangle(1.0)].concat(), is_opaque: false };
    let shapes = [triangles, Shape::Boxes(vec![[-1.0, -1.0, -1.0, 1.0, 1.0, 1.0]])];
    let transforms: [[i8; 12]; 3] = [
        [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 5],
        [0, -2, 0, 10, 2, 0, 0, 0, 0, 0, 2, 8],
        [1, 0, 0, 20, 0, 1, 0, 0, 0, 0, 1, 5],
    ];
    let instances = [0, 1, 2].map(|index| Instance {
        shape: index as usize / 2,
        transform: transforms[index as usize].map(f32::from),
        custom_index: 70 + index,
        first_hit_record: index,
    });
    let rays = Khr::new(gpu)?;
    bindings.push(rays.build_scene(&shapes, &instances)?.at(0, bindings.len() as u32));
    let parameters = gpu.parameters(&bindings, &[])?;
    match shaders[0].stage {
        Stage::COMPUTE => gpu.dispatch(&gpu.compute_pipeline(&shaders[0], parameters, &[])?, [1; 3]),
        _ => rays.trace(&rays.tracer(&ray_program(shaders), parameters)?, [3, 2]),
    }
}

/// The first closest-hit shader is for triangles, and the second for the box. Each record holds 100 plus its index.
fn ray_program(shaders: Vec<Shader>) -> rays::Program {
    let all =
        |stage| Vec::from_iter((0..).zip(&shaders).filter(|(_, shader)| shader.stage == stage).map(|(index, _)| index));
    let nth = |stage, index: usize| all(stage).get(index).copied();
    let general = |stage| all(stage).into_iter().map(Group::General).collect();
    let triangles =
        Group::Hit { closest: nth(Stage::CLOSEST_HIT_KHR, 0), any: nth(Stage::ANY_HIT_KHR, 0), intersection: None };
    let boxes = Group::Hit {
        closest: nth(Stage::CLOSEST_HIT_KHR, 1),
        any: None,
        intersection: nth(Stage::INTERSECTION_KHR, 0),
    };
    let kinds: [Vec<Group>; 4] = [
        general(Stage::RAYGEN_KHR),
        general(Stage::MISS_KHR),
        vec![triangles, triangles, boxes],
        general(Stage::CALLABLE_KHR),
    ];
    let mut groups = Vec::new();
    let records = kinds.map(|kind| {
        let first = groups.len();
        groups.extend(kind);
        (100u32..)
            .zip(first..groups.len())
            .map(|(value, group)| Record { group, data: value.to_ne_bytes().into() })
            .collect()
    });
    rays::Program { shaders, groups, records, recursion_depth: 1 }
}
