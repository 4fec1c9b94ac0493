//! Draws `examples/scene.txt` with the path tracer on every target that can, and compares the pictures.

use argot_host::path_tracer::{ENTRIES, PathTracer, Scene};
use argot_host::rays::Khr;

use super::sample::{Route, Sample, Tolerance, assert_agree};
use crate::support::{gpu, repository, skip};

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
    let pictures: Vec<_> = Route::available().into_iter().map(on_vulkan).collect();
    assert_agree("path_tracer", &pictures, TOLERANCE);
}
