//! Recompiles a shader inside the running program whenever it, or a file that it imports, is saved.
//!
//! The shader is like `shaders/mandelbrot.slang`: 8 by 8 threads that fill a picture at binding 1, with its uniforms at
//! binding 0. One that fails to compile leaves the last good picture in place. Enter or Ctrl-D ends the program.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use argot_host::{Descriptor, Gpu, Image, ImageShape, Parameters, Result, vk};
use argotc::{Compiler, Options};

const SIDE: u32 = 512;

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [shader, output] = &arguments[..] else { return Err("hot_reload SHADER.slang OUT.png".into()) };
    let gpu = Gpu::open()?;
    let picture = gpu.image(ImageShape::picture([SIDE; 2]), vk::ImageUsageFlags::STORAGE)?;
    let bindings = [
        gpu.constant_buffer(&[0; 256])?.at(0, 0),
        Descriptor::image(vk::DescriptorType::STORAGE_IMAGE, picture).at(0, 1),
    ];
    let parameters = gpu.parameters(&bindings, &[])?;
    let input = std::thread::spawn(|| std::io::stdin().read_line(&mut String::new()));

    let compiler = Compiler::new();
    loop {
        let start = Instant::now();
        let compiled = compiler.compile(shader, &Options::default());
        let time = start.elapsed();
        // A failed compile says what it read too, so that mending an imported file is noticed.
        let read = compiled.as_ref().map_or_else(|error| error.files_read(), |output| output.files_read());
        let times = || read.iter().chain([shader]).map(|path| modified(path)).collect::<Vec<_>>();
        let seen = times();
        match &compiled {
            Ok(module) => {
                draw(&gpu, module.bytes(), &parameters, picture, output)?;
                println!("Compiled in {time:.1?}, and drew {}.", output.display());
            }
            Err(error) => {
                eprintln!("{error}");
                println!("Kept the last picture.");
            }
        }
        while times() == seen {
            if input.is_finished() {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

fn draw(gpu: &Gpu, spirv: &[u8], parameters: &Parameters, picture: Image, output: &Path) -> Result<()> {
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, spirv, "main")?;
    gpu.dispatch(&gpu.compute_pipeline(&shader, parameters.clone(), &[])?, [SIDE / 8, SIDE / 8, 1])?;
    gpu.read_picture(picture)?.save(output)
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
