//! Draws `examples/scene.txt` with the path tracer on every target that can, and compares the pictures.

use argot_host::Picture;
use argot_host::path_tracer::{ENTRIES, PathTracer, Scene};
use argot_host::rays::Khr;

use super::sample::{Route, Sample, Tolerance, assert_agree};
use crate::support::{Scratch, gpu, installed, repository, skip};

const SIZE: [u32; 2] = [192, 108];
const SAMPLES: u32 = 8;
/// Every target draws the same random numbers, but a path that grazes an edge can go either way.
const TOLERANCE: Tolerance = Tolerance { levels: 4, share: 0.01 };

#[test]
fn every_target_draws_the_same_picture() {
    let Some(gpu) = gpu() else { return };
    let rays = match Khr::new(&gpu) {
        Ok(rays) => rays,
        Err(lack) => return skip(&lack.to_string()),
    };
    let sample = Sample::named("path_tracer");
    let scene = Scene::parse(&std::fs::read_to_string(repository("examples/scene.txt")).unwrap()).unwrap();
    let on_vulkan = |route| {
        let modules = ENTRIES.map(|(entry, _)| sample.module(entry, route));
        let tracer = PathTracer::new(&gpu, &rays, &modules, &scene, SIZE, SAMPLES).unwrap();
        tracer.draw().unwrap();
        (format!("{route:?}"), tracer.picture().unwrap())
    };
    let mut pictures: Vec<_> = Route::available().into_iter().map(on_vulkan).collect();
    if installed(&["g++"]) {
        pictures.push(("cpp".into(), on_cpu(&sample)));
    }
    assert_agree("path_tracer", &pictures, TOLERANCE);
}

fn on_cpu(sample: &Sample) -> Picture {
    let scratch = Scratch::new();
    scratch.write("shader.cpp", sample.text(&["-target", "cpp"]));
    scratch.write("shader.hpp", sample.text(&["-target", "hpp"]));
    let [host, scene] =
        ["examples/cpp/path_tracer.cpp", "examples/scene.txt"].map(|path| repository(path).display().to_string());
    scratch.run("g++", &["-std=c++17", "-O1", "-pthread", "-I.", &host, "shader.cpp", "-o", "host"]).success();
    let [width, height, samples] = [SIZE[0], SIZE[1], SAMPLES].map(|number| number.to_string());
    scratch.run(scratch.path("host"), &[&scene, &width, &height, &samples, "picture.ppm"]).success();

    let file = scratch.read("picture.ppm");
    let after_header = &file[file.len() - 3 * (SIZE[0] * SIZE[1]) as usize..];
    Picture { size: SIZE, pixels: after_header.chunks(3).map(|rgb| [rgb[0], rgb[1], rgb[2], 255]).collect() }
}
