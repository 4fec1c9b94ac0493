//! Runs one group of a shader whose parameters are all buffers of words, and gives what the second then holds.

use argot_host::bytemuck::{cast_slice, pod_collect_to_vec};
use argot_host::{Descriptor, vk};

use crate::support::{Scratch, TestGpu, build_cpp, compile, installed};

pub const OUTPUT: usize = 1;

pub struct Buffer {
    pub words: Vec<u32>,
    /// At least the size of an element, in bytes.
    pub stride: usize,
}

pub fn run_on_vulkan(gpu: &TestGpu, module: &[u8], buffers: &[Buffer]) -> Vec<u32> {
    let buffers: Vec<_> = buffers.iter().map(|buffer| gpu.buffer(cast_slice(&buffer.words)).unwrap()).collect();
    let bind = |(index, &buffer)| Descriptor::buffer(vk::DescriptorType::STORAGE_BUFFER, buffer).at(0, index);
    let bindings: Vec<_> = (0..).zip(&buffers).map(bind).collect();
    let shader = gpu.shader(vk::ShaderStageFlags::COMPUTE, module, "main").unwrap();
    gpu.assert_no_complaints();
    let pipeline = gpu.compute_pipeline(&shader, gpu.parameters(&bindings, &[]).unwrap(), &[]).unwrap();
    gpu.dispatch(&pipeline, [1, 1, 1]).unwrap();
    pod_collect_to_vec(&gpu.read_buffer(buffers[OUTPUT]).unwrap())
}

/// The C++ compiler for shaders, then its flags.
fn cpp_command() -> Vec<String> {
    std::env::var("ARGOT_CXX").unwrap_or("g++".into()).split(' ').map(String::from).collect()
}

#[track_caller]
pub fn has_cpp_compiler() -> bool {
    installed(&["g++", &cpp_command()[0]])
}

pub fn run_on_cpu(source: &str, flags: &[&str], buffers: &[Buffer]) -> Vec<u32> {
    let (scratch, mut command) = (Scratch::new(), cpp_command());
    scratch.write("shader.cpp", compile(source, &[&["-target", "cpp"], flags].concat()));
    command.extend(["-std=c++17", "-w", "-shared", "-fPIC", "shader.cpp", "-o", "shader.so"].map(String::from));
    scratch.run(&command[0], &command[1..]).success();
    let mut arguments = ["./shader.so", "1", "1", "1", &OUTPUT.to_string()].map(String::from).to_vec();
    for (index, Buffer { words, stride }) in buffers.iter().enumerate() {
        scratch.write(format!("buffer{index}"), cast_slice(words));
        arguments.extend([stride.to_string(), format!("buffer{index}")]);
    }
    let host = build_cpp(include_str!("../execution/call.cpp"), &["-O0"]);
    pod_collect_to_vec(&scratch.run(host, &arguments).success().stdout)
}
