//! The speed of the C++ target beside slangc's C++, lavapipe and ISPC, each on one thread; docs/cpu.md has the method.
//!
//! `cargo bench --bench cpu [-- NAME...]` runs the kernels, and `rays`, whose names are given; by default all.

mod kernels;
mod rays;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use argot_host::{Gpu, Result};

/// Without the last, a shared library could not inline its own functions.
const CPP_FLAGS: [&str; 7] =
    ["-std=c++17", "-O3", "-march=native", "-fno-math-errno", "-pthread", "-w", "-fno-semantic-interposition"];

/// A folder to build in.
struct Workshop(tempfile::TempDir);

impl Workshop {
    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Gives what the program printed.
    fn run(&self, program: &str, arguments: &[&str]) -> Result<String> {
        let output = Command::new(program).args(arguments).current_dir(self.0.path()).output();
        let output = output.map_err(|error| format!("cannot start {program}: {error}"))?;
        if !output.status.success() {
            return Err(format!("{program} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
        }
        Ok(String::from_utf8(output.stdout)?)
    }

    fn argotc(&self, arguments: &[&str]) -> Result<String> {
        self.run(&std::env::var("ARGOTC").unwrap_or_else(|_| env!("CARGO_BIN_EXE_argotc").to_owned()), arguments)
    }

    fn build(&self, arguments: &[&str]) -> Result<String> {
        self.run(&std::env::var("CXX").unwrap_or_else(|_| "g++".to_owned()), &[&CPP_FLAGS, arguments].concat())
    }

    fn spirv(&self, source: &str, entry: &str) -> Result<Vec<u8>> {
        self.argotc(&[source, "-entry", entry, "-o", "shader.spv"])?;
        Ok(std::fs::read(self.path("shader.spv"))?)
    }
}

/// A file of this benchmark.
fn source(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/cpu").join(name).display().to_string()
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&word| f32::from_ne_bytes(word)).collect()
}

#[derive(Clone, Copy)]
struct Times {
    /// Of all the process's threads, which depends less on what else the machine does.
    processor: Duration,
    wall: Duration,
}

fn processor_time() -> Duration {
    unsafe extern "C" {
        /// In microseconds, by POSIX.
        safe fn clock() -> std::ffi::c_long;
    }
    Duration::from_micros(clock() as u64)
}

/// The least of at least five runs.
fn fastest(mut run: impl FnMut() -> Result<()>) -> Result<Times> {
    let (start, mut runs, mut least) = (Instant::now(), 0, Times { processor: Duration::MAX, wall: Duration::MAX });
    while runs < 5 || start.elapsed() < Duration::from_millis(400) {
        let (processor, wall) = (processor_time(), Instant::now());
        run()?;
        least.wall = least.wall.min(wall.elapsed());
        least.processor = least.processor.min(processor_time() - processor);
        runs += 1;
    }
    Ok(least)
}

/// Rounding may send a few threads another way, as at the edge of the Mandelbrot set.
fn check_agreement(what: &str, ours: &[f32], theirs: &[f32]) -> Result<()> {
    let agree = |(a, b): &(&f32, &f32)| (*a - *b).abs() <= 2e-3 * a.abs().max(1.0);
    let share = ours.iter().zip(theirs).filter(agree).count() as f64 / ours.len() as f64;
    if share < 0.97 {
        Err(format!("{what} agrees on only {:.1}% of the results", 100.0 * share).into())
    } else {
        Ok(())
    }
}

fn main() -> Result<()> {
    // SAFETY: no other thread has started.
    unsafe { std::env::set_var("LP_NUM_THREADS", "1") };
    let names: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted == name);
    let (workshop, gpu) = (Workshop(tempfile::tempdir()?), Gpu::open()?);
    println!("Vulkan device: {}\n", gpu.name());
    kernels::report(&workshop, &gpu, is_wanted)?;
    if is_wanted("rays") { rays::report(&workshop, &gpu) } else { Ok(()) }
}
