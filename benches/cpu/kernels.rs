//! Compute kernels. Each takes a constant buffer of its width and steps, a source buffer and a result buffer.

use std::ffi::c_void;
use std::ptr::{from_mut, null_mut};

use argot_host::{Gpu, Result, bytemuck, vk};
use libloading::Library;

use crate::{Times, Workshop, check_agreement, fastest, floats, source};

struct Kernel {
    name: &'static str,
    /// It has the square of this many threads.
    width: u32,
    steps: u32,
    group: [u32; 2],
    /// In an element of either buffer.
    floats: usize,
    /// slangc's C++ has neither barriers nor waves.
    has_barriers: bool,
}

const fn kernel(name: &'static str, width: u32, steps: u32, group: [u32; 2]) -> Kernel {
    Kernel { name, width, steps, group, floats: 1, has_barriers: false }
}

const KERNELS: [Kernel; 16] = [
    kernel("mandelbrot", 640, 256, [8, 8]),
    kernel("march", 384, 64, [8, 8]),
    kernel("stencil", 512, 0, [16, 16]),
    kernel("ripples", 768, 8, [64, 1]),
    kernel("hash", 768, 32, [64, 1]),
    kernel("saxpy", 1024, 0, [256, 1]),
    Kernel { floats: 4, ..kernel("particles", 512, 0, [64, 1]) },
    kernel("gather", 512, 16, [64, 1]),
    Kernel { has_barriers: true, ..kernel("matrix", 256, 0, [16, 16]) },
    Kernel { has_barriers: true, ..kernel("reduction", 1024, 0, [256, 1]) },
    Kernel { has_barriers: true, ..kernel("scan", 512, 0, [256, 1]) },
    kernel("gradient_network", 256, 0, [64, 1]),
    kernel("gradient_brdf", 128, 64, [64, 1]),
    kernel("gradient_march", 256, 64, [8, 8]),
    kernel("gradient_splats", 256, 64, [8, 8]),
    kernel("gradient_spring", 128, 64, [64, 1]),
];

const PEERS: [&str; 3] = ["slangc", "lavapipe", "ISPC"];

#[repr(C)]
struct GlobalParams {
    settings: *const [u32; 2],
    source: *const f32,
    source_count: usize,
    result: *mut f32,
    result_count: usize,
}

type Serial = unsafe extern "C" fn(*const [u32; 6], *mut c_void, *mut GlobalParams);
type Parallel = unsafe extern "C" fn(*const [u32; 6], *mut c_void, *mut GlobalParams, u32);
type Ispc = unsafe extern "C" fn(*const f32, *mut f32, u32, u32);

/// The result of the first run, and the time of the fastest.
struct Measured(Vec<f32>, Times);

impl Kernel {
    fn threads(&self) -> usize {
        (self.width * self.width) as usize
    }

    fn groups(&self) -> [u32; 3] {
        let [x, y] = self.group;
        if y == 1 { [self.width * self.width / x, 1, 1] } else { [self.width / x, self.width / y, 1] }
    }

    fn input(&self) -> Vec<f32> {
        (0..(self.threads() * self.floats) as u32)
            .map(|index| (index.wrapping_mul(2654435761) >> 8) as f32 / 16777216.0)
            .collect()
    }

    fn on_host(&self, call: impl Fn(*const [u32; 6], &mut GlobalParams)) -> Result<Measured> {
        let (input, settings, [x, y, z]) = (self.input(), [self.width, self.steps], self.groups());
        let mut output = vec![0.0; input.len()];
        let (source, result, count) = (input.as_ptr(), output.as_mut_ptr(), self.threads());
        let mut globals =
            GlobalParams { settings: &settings, source, source_count: count, result, result_count: count };
        call(&[0, 0, 0, x, y, z], &mut globals);
        let first = output.clone();
        let run = || {
            call(&[0, 0, 0, x, y, z], &mut globals);
            Ok(())
        };
        Ok(Measured(first, fastest(run)?))
    }

    fn by_argot(&self, workshop: &Workshop, file: &str) -> Result<[Measured; 2]> {
        let cpp = format!("{}-argot.cpp", self.name);
        workshop.argotc(&[file, "-o", &cpp])?;
        let library = load(workshop, &cpp)?;
        // SAFETY: this is the documented signature, and the buffers hold as much as `globals` says.
        let run = unsafe { library.get::<Parallel>(b"computeMain_Parallel") }?;
        let on = |threads| self.on_host(|range, globals| unsafe { run(range, null_mut(), from_mut(globals), threads) });
        Ok([on(1)?, on(2)?])
    }

    fn by_slangc(&self, workshop: &Workshop, file: &str) -> Result<Measured> {
        let cpp = format!("{}-slangc.cpp", self.name);
        workshop.run("slangc", &[file, "-entry", "computeMain", "-stage", "compute", "-target", "cpp", "-o", &cpp])?;
        let library = load(workshop, &cpp)?;
        // SAFETY: as for our own, and no kernel reaches outside its buffers.
        let run = unsafe { library.get::<Serial>(b"computeMain") }?;
        self.on_host(|range, globals| unsafe { run(range, null_mut(), from_mut(globals)) })
    }

    fn by_ispc(&self, library: &Library) -> Option<Result<Measured>> {
        // SAFETY: every kernel of `kernels.ispc` has this signature.
        let run = unsafe { library.get::<Ispc>(self.name.as_bytes()) }.ok()?;
        Some(self.on_host(|_, globals| unsafe { run(globals.source, globals.result, self.width, self.steps) }))
    }

    fn by_vulkan(&self, workshop: &Workshop, gpu: &Gpu, file: &str) -> Result<Measured> {
        let input = self.input();
        let output = gpu.buffer(&vec![0; 4 * input.len()])?;
        let bindings = [
            gpu.constant_buffer(bytemuck::cast_slice(&[self.width, self.steps, 0, 0]))?.at(0, 0),
            gpu.storage_buffer(bytemuck::cast_slice(&input))?.at(0, 1),
            argot_host::Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, output).at(0, 2),
        ];
        let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, &workshop.spirv(file, "computeMain")?, "main")?;
        let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[])?, &[])?;
        gpu.dispatch(&pipeline, self.groups())?;
        let first = floats(&gpu.read_buffer(output)?);
        Ok(Measured(first, fastest(|| gpu.dispatch(&pipeline, self.groups()))?))
    }
}

fn load(workshop: &Workshop, input: &str) -> Result<Library> {
    let library = format!("{input}.so");
    workshop.build(&["-shared", "-fPIC", input, "-o", &library])?;
    // SAFETY: it was just built from this benchmark's own sources.
    Ok(unsafe { Library::new(workshop.path(&library)) }?)
}

fn ispc_library(workshop: &Workshop) -> Result<Library> {
    workshop.run(
        "ispc",
        &[&source("kernels/kernels.ispc"), "-O3", "--pic", "--woff", "--target=avx2-i32x8", "-o", "ispc.o"],
    )?;
    load(workshop, "ispc.o")
}

pub fn report(workshop: &Workshop, gpu: &Gpu, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let kernels: Vec<_> = KERNELS.iter().filter(|kernel| is_wanted(kernel.name)).collect();
    if kernels.is_empty() {
        return Ok(());
    }
    let ispc = ispc_library(workshop).inspect_err(|error| println!("Without ISPC: {error}\n")).ok();
    println!("| kernel | Argot, ms | × {} | two threads |\n|---|---|---|---|---|---|", PEERS.join(" | × "));
    let mut ratios = PEERS.map(|_| Vec::new());
    for kernel in kernels {
        let file = source(&format!("kernels/{}.slang", kernel.name));
        let [Measured(ours, time), Measured(_, on_two)] = kernel.by_argot(workshop, &file)?;
        let peers = [
            (!kernel.has_barriers).then(|| kernel.by_slangc(workshop, &file)),
            Some(kernel.by_vulkan(workshop, gpu, &file)),
            ispc.as_ref().and_then(|library| kernel.by_ispc(library)),
        ];
        print!("| {} | {:.2} |", kernel.name, 1e3 * time.processor.as_secs_f64());
        for ((peer, name), ratios) in peers.into_iter().zip(PEERS).zip(&mut ratios) {
            if let Some(Measured(theirs, their_time)) = peer.transpose()? {
                check_agreement(name, &ours, &theirs)?;
                let ratio = their_time.processor.div_duration_f64(time.processor);
                ratios.push(ratio);
                print!(" {ratio:.1}");
            }
            print!(" |");
        }
        println!(" {:.2} |", time.wall.div_duration_f64(on_two.wall));
    }
    let mean = |ratios: Vec<f64>| match ratios.len() {
        0 => String::new(),
        count => format!("{:.1}", ratios.iter().product::<f64>().powf(1.0 / count as f64)),
    };
    println!("| geometric mean | | {} | |\n", ratios.map(mean).join(" | "));
    Ok(())
}
