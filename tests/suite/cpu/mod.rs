//! The C++ target. Each shader in `hosted` has a C++ program that includes its header, runs it and checks the results.

mod output;

use crate::support::{Scratch, check_each, compile_file, installed, repository, skip};

/// One way to build a shader and its host.
struct Build {
    /// For `-cpu-lanes`, or [`UNSET`].
    lanes: u32,
    compiler: &'static str,
    flags: &'static [&'static str],
}

const fn gcc(lanes: u32, flags: &'static [&'static str]) -> Build {
    Build { lanes, compiler: "g++", flags }
}

const fn clang(lanes: u32, flags: &'static [&'static str]) -> Build {
    Build { lanes, compiler: "clang++", flags }
}

/// Leaves a shader that cannot tell its wave size as wide as suits the machine.
const UNSET: u32 = 0;

const SANITIZED: &[&str] = &["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"];
const NATIVE: &[&str] = &["-O2", "-march=native"];
const WITHOUT_AVX_512: &[&str] =
    if cfg!(target_arch = "x86_64") { &["-O1", "-march=native", "-mno-avx512f"] } else { NATIVE };

/// Between them, these take every path through the runtime's lanes.
const EVERY_BUILD: [Build; 8] = [
    gcc(1, &["-O1"]),
    gcc(4, &["-O1", "-DARGOT_PLAIN_ARRAYS"]),
    gcc(UNSET, SANITIZED),
    gcc(UNSET, NATIVE),
    gcc(UNSET, WITHOUT_AVX_512),
    clang(UNSET, NATIVE),
    clang(4, &["-O1"]),
    clang(16, NATIVE),
];

impl Build {
    /// Leaves the program `host` in the folder.
    fn make(&self, shader: &str, host: &str) -> Scratch {
        let (scratch, lanes) = (Scratch::new(), self.lanes.to_string());
        for target in ["cpp", "hpp"] {
            let flags = ["-target", target, "-cpu-lanes", &lanes];
            let text = compile_file(&repository(shader), &flags[..if self.lanes == UNSET { 2 } else { 4 }]);
            scratch.write(format!("shader.{target}"), text);
        }
        let host = repository(host).display().to_string();
        let always =
            ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread", "-I.", "shader.cpp", &host, "-o", "host"];
        scratch.run(self.compiler, &[&always, self.flags].concat()).success();
        scratch
    }

    /// Gives what the host printed.
    fn run(&self, name: &str) -> String {
        let stem = format!("tests/suite/cpu/hosted/{name}");
        let scratch = self.make(&format!("{stem}.slang"), &format!("{stem}.cpp"));
        scratch.run(scratch.path("host"), &[""; 0]).success().text()
    }
}

fn passes(name: &str, builds: &[Build]) {
    if installed(&["g++", "clang++"]) {
        let describe = |build: &Build| format!("{} {} at {} lanes", build.compiler, build.flags.join(" "), build.lanes);
        check_each(builds, describe, |build| _ = build.run(name));
    }
}

#[test]
fn entry_points_and_parameters() {
    passes("interface", &[gcc(UNSET, SANITIZED), clang(4, &["-O1"])]);
}

#[test]
fn memory_is_reached_in_every_pattern_and_never_outside() {
    passes("memory", &EVERY_BUILD);
}

#[test]
fn arithmetic_is_defined_and_precise() {
    passes("arithmetic", &EVERY_BUILD);
}

#[test]
fn threads_cooperate() {
    passes("cooperation", &EVERY_BUILD);
}

#[test]
fn groups_run_in_parallel_without_races() {
    passes("cooperation", &[gcc(8, &["-O1", "-fsanitize=thread"])]);
}

#[test]
fn texel_formats() {
    passes("formats", &[gcc(8, SANITIZED)]);
}

#[test]
fn a_wave_samples_as_its_threads_do() {
    passes(
        "sampling",
        &[
            gcc(UNSET, SANITIZED),
            gcc(UNSET, &["-O1", "-march=native"]),
            gcc(4, &["-DARGOT_PLAIN_ARRAYS"]),
            clang(UNSET, WITHOUT_AVX_512),
        ],
    );
}

#[test]
fn lanes_fit_the_shader_and_the_machine() {
    passes("widths", &[gcc(UNSET, SANITIZED), gcc(UNSET, NATIVE), gcc(UNSET, WITHOUT_AVX_512), clang(UNSET, NATIVE)]);
}

#[test]
fn ray_pipelines_and_queries() {
    passes("rays", &[gcc(8, SANITIZED), gcc(4, &["-DARGOT_PLAIN_ARRAYS"]), gcc(UNSET, NATIVE), clang(16, NATIVE)]);
}

#[test]
fn rays_through_embree() {
    if !installed(&["g++"]) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("probe.cpp", "#include <embree4/rtcore.h>");
    if scratch.run("g++", &["-E", "probe.cpp"]).code != Some(0) {
        return skip("Embree 4 is not installed");
    }
    gcc(8, &["-O1", "-DARGOT_EMBREE", "-lembree4"]).run("rays");
}

#[test]
fn printf_and_target_intrinsics() {
    if installed(&["g++"]) {
        let printed = gcc(4, SANITIZED).run("printing");
        let lines = [
            "thread 0: -1  2.0 ff",
            "thread 2: 1  3.5 101",
            "1.5, 2.0 text 18446744073709551615 100% %n %d",
            "5 8 2, 1",
        ];
        assert_eq!(printed.lines().collect::<Vec<_>>(), lines);
    }
}

#[test]
fn the_example_host_draws_the_mandelbrot_set() {
    if installed(&["g++"]) {
        let scratch = gcc(UNSET, &["-O1"]).make("shaders/mandelbrot.slang", "examples/cpp/mandelbrot.cpp");
        scratch.run(scratch.path("host"), &["picture.ppm"]).success();
        let file = scratch.read("picture.ppm");
        let pixels = file.strip_prefix(b"P6\n1280 900\n255\n").expect("it is a PPM file").as_chunks::<3>().0;
        // The set has an area of 1.507, and the view one of 8.526.
        let share = pixels.iter().filter(|&&pixel| pixel == [0; 3]).count() as f64 / pixels.len() as f64;
        assert!((0.175..0.185).contains(&share), "{share} of the picture is black");
    }
}

#[test]
fn the_example_host_fits_a_picture() {
    if installed(&["g++"]) {
        let scratch = gcc(UNSET, NATIVE).make("examples/shaders/fit.slang", "examples/cpp/fit.cpp");
        let printed = scratch.run(scratch.path("host"), &["picture.png"]).success().text();
        let losses: Vec<f64> = printed.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect();
        assert!(losses[6] < losses[0] / 50.0, "{printed}");
        let picture = argot_host::Picture::load(scratch.path("picture.png")).unwrap();
        assert!(picture.pixels[51 * 128 + 79][1] > 210, "the sun is where it should be");
    }
}
