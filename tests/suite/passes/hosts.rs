//! Runs one group of a shader whose parameters are all buffers, and gives what each then holds.

use argot_host::{Descriptor, vk};

use crate::support::{Scratch, TestGpu, build_cpp, build_metal, compile, installed};

pub struct Buffer {
    pub bytes: Vec<u8>,
    /// The size of an element: 1 in a byte-address buffer, and 0 for a constant buffer.
    pub stride: usize,
}

pub fn run_on_vulkan(gpu: &TestGpu, module: &[u8], buffers: &[Buffer]) -> Vec<Vec<u8>> {
    use vk::DescriptorType as Kind;
    let uploads: Vec<_> = buffers.iter().map(|buffer| gpu.buffer(&buffer.bytes).unwrap()).collect();
    let kind = |index: usize| if buffers[index].stride == 0 { Kind::UNIFORM_BUFFER } else { Kind::STORAGE_BUFFER };
    let bind = |(index, &upload)| Descriptor::buffer(kind(index), upload).at(0, index as u32);
    let bindings: Vec<_> = uploads.iter().enumerate().map(bind).collect();
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, module, "main").unwrap();
    gpu.assert_no_complaints();
    let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
    gpu.dispatch(&pipeline, [1, 1, 1]).unwrap();
    uploads.into_iter().map(|upload| gpu.read_buffer(upload).unwrap()).collect()
}

/// The C++ compiler for shaders, then its flags.
fn cpp_command() -> Vec<String> {
    std::env::var("ARGOT_CXX").unwrap_or("g++".into()).split(' ').map(String::from).collect()
}

#[track_caller]
pub fn has_cpp_compiler() -> bool {
    installed(&["g++", &cpp_command()[0]])
}

pub fn run_on_cpu(source: &str, flags: &[&str], buffers: &[Buffer]) -> Vec<Vec<u8>> {
    let (scratch, mut command) = (Scratch::new(), cpp_command());
    scratch.write("shader.cpp", compile(source, &[&["-target", "cpp"], flags].concat()));
    command.extend(["-std=c++17", "-w", "-shared", "-fPIC", "shader.cpp", "-o", "shader.so"].map(String::from));
    scratch.run(&command[0], &command[1..]).success();
    let mut parameters = Vec::new();
    for (index, Buffer { bytes, stride }) in buffers.iter().enumerate() {
        scratch.write(format!("buffer{index}"), bytes);
        parameters.extend([stride.to_string(), format!("buffer{index}")]);
    }
    let host = build_cpp(include_str!("../execution/call.cpp"), &["-O0"]);
    let printing = |index: usize| ["./shader.so", "1", "1", "1", &index.to_string()].map(String::from);
    let run = |index| scratch.run(&host, &[&printing(index)[..], &parameters].concat()).success().stdout;
    (0..buffers.len()).map(run).collect()
}

/// `source` is Metal, whose kernel has this many threads in a row.
pub fn run_on_metal(source: &str, threads: usize, buffers: &[Buffer]) -> Vec<Vec<u8>> {
    let (scratch, host) = (Scratch::new(), build_cpp(include_str!("../support/metal/dispatch.cpp"), &["-rdynamic"]));
    let (library, threads) = (build_metal(&scratch, source, "computeMain").display().to_string(), threads.to_string());
    let indices: Vec<_> = (0..buffers.len()).map(|index| index.to_string()).collect();
    indices.iter().zip(buffers).for_each(|(index, buffer)| _ = scratch.write(index, &buffer.bytes));
    let printing = |index: &String| [&*library, "1", "1", "1", &threads, "1", "1", index].map(String::from);
    let run = |index| scratch.run(&host, &[&printing(index)[..], &indices].concat()).success().stdout;
    indices.iter().map(run).collect()
}
