//! Runs each example under the Khronos validation layer, which must stay silent, and looks at its picture.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use argot_host::{Gpu, Picture, vk};

/// One run of an example, with its picture and the layer's log in cargo's folder for tests' files.
struct Example {
    command: Command,
    picture: PathBuf,
    log: PathBuf,
}

impl Example {
    /// `None` skips the test.
    fn new(program: &str, extensions: &[&std::ffi::CStr]) -> Option<Self> {
        let name = Path::new(program).file_name().unwrap();
        let device = Gpu::open_validated();
        if let Err(lack) = device.and_then(|(gpu, _)| extensions.iter().try_for_each(|name| gpu.require(name))) {
            argot_host::skip(&lack.to_string());
            return None;
        }
        let picture = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("png");
        let log = picture.with_extension("log");
        for stale in [&picture, &log] {
            _ = std::fs::remove_file(stale);
        }
        let mut command = Command::new(program);
        command.env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation").env("VK_LAYER_LOG_FILENAME", &log);
        command.env("VK_LAYER_REPORT_FLAGS", "error,warn").env("VK_LAYER_VALIDATE_SYNC", "1");
        Some(Example { command, picture, log })
    }

    fn run(mut self, arguments: &[&str]) -> Picture {
        assert!(self.command.args(arguments).arg(&self.picture).status().unwrap().success());
        self.assert_layer_was_silent();
        Picture::load(&self.picture).unwrap()
    }

    fn assert_layer_was_silent(&self) {
        assert_eq!(std::fs::read_to_string(&self.log).expect("the layer was loaded"), "");
    }
}

#[test]
fn lit_mesh() {
    let Some(example) = Example::new(env!("CARGO_BIN_EXE_lit_mesh"), &[]) else { return };
    assert!(example.run(&[]).colour_count() > 5000);
}

#[test]
fn galaxy() {
    let Some(example) = Example::new(env!("CARGO_BIN_EXE_galaxy"), &[]) else { return };
    let Picture { size: [side, _], pixels } = example.run(&[]);
    let red = |x: u32, y: u32| pixels[(y * side + x) as usize][0];
    // The stars start along the x axis; gravity has turned them, and has kept them in the disc.
    assert!((side / 10..side / 3).any(|y| red(side / 2, y) > 100));
    assert!(red(side / 2, side / 2) > 150 && red(0, 0) < 20);
}

#[test]
fn fit() {
    let Some(example) = Example::new(env!("CARGO_BIN_EXE_fit"), &[]) else { return };
    let Picture { size: [side, _], pixels } = example.run(&[]);
    // It starts grey; the goal has a sun here and dark hills there.
    assert!(pixels[(51 * side + 79) as usize][1] > 210 && pixels[(120 * side + 64) as usize][0] < 45);
}

#[test]
fn path_tracer() {
    let Some(example) = Example::new(env!("CARGO_BIN_EXE_path_tracer"), &[vk::KHR_RAY_TRACING_PIPELINE_NAME]) else {
        return;
    };
    assert!(example.run(&["--width", "160", "--height", "90", "--samples", "4"]).colour_count() > 2000);
}

#[test]
fn hot_reload() {
    const SHADER: &str = "import paint;
        [vk::binding(1)] [vk::image_format(\"rgba8\")] RWTexture2D<float4> picture;
        [numthreads(8, 8, 1)] void main(uint2 pixel : SV_DispatchThreadID) { picture[pixel] = color(); }";
    let Some(mut example) = Example::new(env!("CARGO_BIN_EXE_hot_reload"), &[]) else { return };
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.persist(folder.path().join(name)).unwrap();
    };
    let paint = |color: &str| save("paint.slang", &format!("float4 color() {{ return float4({color}, 1); }}"));
    save("shader.slang", SHADER);
    paint("1, 0, 0");

    let command = example.command.arg(folder.path().join("shader.slang")).arg(&example.picture);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next =
        || (lines.next().unwrap().unwrap().starts_with("Compiled"), Picture::load(&example.picture).unwrap().pixels[0]);
    assert_eq!(next(), (true, [255, 0, 0, 255]));
    paint("oops");
    assert_eq!(next(), (false, [255, 0, 0, 255]));
    paint("0, 0, 1");
    assert_eq!(next(), (true, [0, 0, 255, 255]));
    // Waiting closes its input, which ends it.
    assert!(child.wait().unwrap().success());
    example.assert_layer_was_silent();
}
