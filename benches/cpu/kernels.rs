//! Compute kernels. Each takes a constant buffer of its width and steps, a source buffer and a result buffer, and
//! some then a picture and a sampler.

use std::ffi::c_void;
use std::ptr::{from_mut, null, null_mut};

use argot_host::{Descriptor, Gpu, ImageShape, Result, bytemuck, vk};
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
    /// slangc's C++ has neither barriers nor waves, and leaves sampling to its host.
    is_beyond_slangc: bool,
}

const fn kernel(name: &'static str, width: u32, steps: u32, group: [u32; 2]) -> Kernel {
    Kernel { name, width, steps, group, floats: 1, is_beyond_slangc: false }
}

const KERNELS: [Kernel; 18] = [
    kernel("mandelbrot", 640, 256, [8, 8]),
    kernel("march", 384, 64, [8, 8]),
    kernel("stencil", 512, 0, [16, 16]),
    kernel("ripples", 768, 8, [64, 1]),
    kernel("hash", 768, 32, [64, 1]),
    kernel("saxpy", 1024, 0, [256, 1]),
    Kernel { floats: 4, ..kernel("particles", 512, 0, [64, 1]) },
    kernel("gather", 512, 16, [64, 1]),
    Kernel { is_beyond_slangc: true, ..kernel("matrix", 256, 0, [16, 16]) },
    Kernel { is_beyond_slangc: true, ..kernel("reduction", 1024, 0, [256, 1]) },
    Kernel { is_beyond_slangc: true, ..kernel("scan", 512, 0, [256, 1]) },
    Kernel { is_beyond_slangc: true, ..kernel("warp", 512, 4, [16, 16]) },
    Kernel { is_beyond_slangc: true, ..kernel("ground", 512, 0, [8, 8]) },
    kernel("gradient_network", 256, 0, [64, 1]),
    kernel("gradient_brdf", 128, 64, [64, 1]),
    kernel("gradient_march", 256, 64, [8, 8]),
    kernel("gradient_splats", 256, 64, [8, 8]),
    kernel("gradient_spring", 128, 64, [64, 1]),
];

/// Of the picture, which has every mip level.
const SIDE: u32 = 512;
const LEVELS: u32 = SIDE.ilog2() + 1;

/// Those that are worth a try, each with the macro that `-march=native` defines where it can run.
const ISPC_TARGETS: [(&str, &str); 5] = [
    ("avx2-i32x8", "__AVX2__"),
    ("avx2-i32x16", "__AVX2__"),
    ("avx512skx-i32x16", "__AVX512BW__"),
    ("avx512skx-i16x32", "__AVX512BW__"),
    ("avx512skx-i8x64", "__AVX512BW__"),
];

/// The runtime's `argot::Texture`.
#[repr(C)]
struct Texture {
    texels: *const u32,
    format: i32,
    extent: [u32; 3],
    layers: u32,
    levels: u32,
    samples: u32,
}

#[repr(C)]
struct GlobalParams {
    settings: *const [u32; 2],
    source: *const f32,
    source_count: usize,
    result: *mut f32,
    result_count: usize,
    picture: *const Texture,
    /// Null, which filters linearly and repeats.
    sampler: *const c_void,
}

type Serial = unsafe extern "C" fn(*const [u32; 6], *mut c_void, *mut GlobalParams);
type Parallel = unsafe extern "C" fn(*const [u32; 6], *mut c_void, *mut GlobalParams, u32);
type Ispc = unsafe extern "C" fn(*const f32, *mut f32, u32, u32, *const u32, u32);

/// The result of the first run, and the time of the fastest.
struct Measured(Vec<f32>, Times);

/// Smooth, since lavapipe filters with weights of eight bits.
fn picture() -> Vec<u32> {
    let texel = |side: u32, index: u32| {
        let [x, y] = [index % side, index / side].map(|at| std::f32::consts::TAU * (at as f32 + 0.5) / side as f32);
        u32::from_le_bytes([x, 2.0 * y, x + y, x - y].map(|angle| (128.0 + 127.0 * angle.sin()) as u8))
    };
    let sides = (0..LEVELS).map(|level| SIDE >> level);
    sides.flat_map(|side| (0..side * side).map(move |index| texel(side, index))).collect()
}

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
        let (texels, format) = (picture(), vk::Format::R8G8B8A8_UNORM.as_raw());
        let picture =
            Texture { texels: texels.as_ptr(), format, extent: [SIDE, SIDE, 1], layers: 1, levels: LEVELS, samples: 1 };
        let mut globals = GlobalParams {
            settings: &settings,
            source,
            source_count: count,
            result,
            result_count: count,
            picture: &picture,
            sampler: null(),
        };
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
        Some(self.on_host(|_, globals| unsafe {
            run(globals.source, globals.result, self.width, self.steps, (*globals.picture).texels, SIDE)
        }))
    }

    fn by_vulkan(&self, workshop: &Workshop, gpu: &Gpu, file: &str) -> Result<Measured> {
        let input = self.input();
        let output = gpu.buffer(&vec![0; 4 * input.len()])?;
        let shape = ImageShape { levels: LEVELS, ..ImageShape::picture([SIDE; 2]) };
        let image = gpu.filled_image(shape, vk::ImageUsageFlags::SAMPLED, bytemuck::cast_slice(&picture()))?;
        let linear = vk::SamplerCreateInfo::default().mag_filter(vk::Filter::LINEAR).min_filter(vk::Filter::LINEAR);
        let sampler = gpu.sampler(&linear.mipmap_mode(vk::SamplerMipmapMode::LINEAR).max_lod(vk::LOD_CLAMP_NONE))?;
        let bindings = [
            gpu.constant_buffer(bytemuck::cast_slice(&[self.width, self.steps, 0, 0]))?.at(0, 0),
            gpu.storage_buffer(bytemuck::cast_slice(&input))?.at(0, 1),
            Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, output).at(0, 2),
            Descriptor::image(vk::DescriptorType::SAMPLED_IMAGE, image).at(0, 3),
            Descriptor::sampler(sampler).at(0, 4),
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

/// For each target that this machine can run.
fn ispc_libraries(workshop: &Workshop) -> Result<Vec<(&'static str, Library)>> {
    let macros = workshop.build(&["-dM", "-E", "-x", "c++", "/dev/null"])?;
    let library = |&(target, _): &(&'static str, &str)| {
        let (flag, object) = (format!("--target={target}"), format!("{target}.o"));
        workshop.run("ispc", &[&source("kernels/kernels.ispc"), "-O3", "--pic", "--woff", &flag, "-o", &object])?;
        Ok((target, load(workshop, &object)?))
    };
    ISPC_TARGETS.iter().filter(|(_, needed)| macros.contains(needed)).map(library).collect()
}

/// How many times as long each peer takes.
struct Row {
    name: &'static str,
    time: Times,
    slangc: Option<f64>,
    lavapipe: f64,
    /// For each target, or empty.
    ispc: Vec<f64>,
    two_threads: f64,
}

fn measure(kernel: &Kernel, workshop: &Workshop, gpu: &Gpu, ispc: &[(&str, Library)]) -> Result<Row> {
    let (name, file) = (kernel.name, source(&format!("kernels/{}.slang", kernel.name)));
    let [Measured(ours, time), Measured(_, on_two)] = kernel.by_argot(workshop, &file)?;
    let ratio = |peer: &str, measured: Result<Measured>| -> Result<f64> {
        let Measured(theirs, their_time) = measured?;
        check_agreement(&format!("{peer} on {name}"), &ours, &theirs)?;
        Ok(their_time.processor.div_duration_f64(time.processor))
    };
    let ispc = ispc.iter().filter_map(|(target, library)| Some(ratio(target, kernel.by_ispc(library)?)));
    Ok(Row {
        name,
        time,
        ispc: ispc.collect::<Result<_>>()?,
        slangc: (!kernel.is_beyond_slangc).then(|| ratio("slangc", kernel.by_slangc(workshop, &file))).transpose()?,
        lavapipe: ratio("lavapipe", kernel.by_vulkan(workshop, gpu, &file))?,
        two_threads: time.wall.div_duration_f64(on_two.wall),
    })
}

fn geometric_mean(ratios: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<_> = ratios.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

pub fn report(workshop: &Workshop, gpu: &Gpu, is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let kernels: Vec<_> = KERNELS.iter().filter(|kernel| is_wanted(kernel.name)).collect();
    if kernels.is_empty() {
        return Ok(());
    }
    let ispc = ispc_libraries(workshop).inspect_err(|error| println!("Without ISPC: {error}\n")).unwrap_or_default();
    let rows = kernels.iter().map(|kernel| measure(kernel, workshop, gpu, &ispc)).collect::<Result<Vec<_>>>()?;

    let on_target = |target: usize| geometric_mean(rows.iter().filter_map(|row| row.ispc.get(target).copied()));
    let means = (0..ispc.len()).filter_map(|target| Some((target, on_target(target)?)));
    let best = means.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(target, _)| target);
    let columns = |row: &Row| {
        [row.slangc, Some(row.lavapipe), row.ispc.get(best).copied(), row.ispc.iter().copied().reduce(f64::min)]
    };
    let cells =
        |ratios: [Option<f64>; 4]| ratios.map(|it| it.map_or(String::new(), |it| format!("{it:.2}"))).join(" | ");
    let target = ispc.get(best).map_or("", |(target, _)| target);
    println!("| kernel | Argot, ms | × slangc | × lavapipe | × ISPC {target} | × ISPC, any target | two threads |");
    println!("|---|---|---|---|---|---|---|");
    for row in &rows {
        let time = 1e3 * row.time.processor.as_secs_f64();
        println!("| {} | {time:.3} | {} | {:.2} |", row.name, cells(columns(row)), row.two_threads);
    }
    let means = [0, 1, 2, 3].map(|column| geometric_mean(rows.iter().filter_map(|row| columns(row)[column])));
    println!("| geometric mean | | {} | |\n", cells(means));
    Ok(())
}
