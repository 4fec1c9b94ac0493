//! Judges Metal with clang and the stand-in for its library in `metal/`, since Apple's compiler runs only on its own
//! systems.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{Scratch, repository};

/// Has clang check the types and the address spaces.
#[track_caller]
pub fn check_metal(source: &str) {
    clang(&Scratch::new(), source, &["-fsyntax-only"]);
}

/// Builds a kernel into a library for `metal/dispatch.cpp`.
#[track_caller]
pub fn build_metal(scratch: &Scratch, source: &str, kernel: &str) -> PathBuf {
    let parameters = source.split_once(&format!("kernel void {kernel}(")).expect("the source has this kernel").1;
    let parameters =
        parameters.lines().next().unwrap_or_default().split_terminator("]]").filter(|it| it.contains("[["));
    let arguments: Vec<_> = parameters.map(|parameter| argument(parameter.trim_start_matches(", "))).collect();
    let invoke = format!(
        "struct Position {{ packed_uint3 groups, threads, group; uint index; }};
        extern \"C\" void invoke(device void* device* buffers, device Position* position) {{
            uint3 groups = position->groups, threads = position->threads, group = position->group;
            uint index = position->index;
            uint3 inside = uint3(index, index / threads.x, index / threads.x / threads.y) % threads;
            {kernel}({});
        }}",
        arguments.join(", ")
    );
    // Without F16C, clang needs a library to convert halves.
    let halves: &[&str] = if cfg!(target_arch = "x86_64") { &["-mf16c"] } else { &[] };
    clang(scratch, &format!("{source}{invoke}"), &[halves, &["-O0", "-shared", "-fPIC", "-o", "kernel.so"]].concat());
    scratch.path("kernel.so")
}

fn argument(parameter: &str) -> String {
    let (declaration, attribute) = parameter.split_once(" [[").expect("a kernel's parameter has an attribute");
    let ty = declaration.rsplit_once(' ').expect("a parameter has a type and a name").0;
    let value = match attribute {
        "thread_position_in_grid" => "group * threads + inside",
        "thread_position_in_threadgroup" => "inside",
        "thread_index_in_threadgroup" | "simdgroup_index_in_threadgroup" => "index",
        "threadgroup_position_in_grid" => "group",
        "threads_per_threadgroup" => "threads",
        "threadgroups_per_grid" => "groups",
        "threads_per_simdgroup" => "1",
        "thread_index_in_simdgroup" => "0",
        "simdgroups_per_threadgroup" => "threads.x * threads.y * threads.z",
        _ => {
            let index = attribute.strip_prefix("buffer(").expect("only buffers can be bound").trim_end_matches(')');
            let (star, pointer) = ty.strip_suffix('&').map_or(("", ty.to_owned()), |held| ("*", format!("{held}*")));
            return format!("{star}({pointer})buffers[{index}]");
        }
    };
    value.to_owned()
}

#[track_caller]
fn clang(scratch: &Scratch, source: &str, flags: &[&str]) {
    // A function constant gets no value here, and only a kernel may declare group memory in OpenCL.
    let source = source.replace(" [[function_constant", " = {}; // ").replace("[[mesh]]", "kernel");
    scratch.write("shader.clcpp", source.replace("[[object]]", "kernel"));
    let members = source.split('.').map(|rest| rest.split(|it: char| !it.is_alphanumeric() && it != '_').next());
    let swizzles = members.flatten().collect::<BTreeSet<_>>().into_iter().filter_map(|name| {
        let components: Option<Vec<_>> = name.chars().map(|it| Some("xyzw".find(it)?.to_string())).collect();
        (2..=4).contains(&name.len()).then_some(format!("SWIZZLE({name},{},{})", name.len(), components?.join(",")))
    });
    let swizzles = format!("-DSWIZZLES={}", swizzles.collect::<String>());
    let library = format!("-I{}", repository("tests/suite/support/metal").display());
    let always = ["-cl-std=clc++2021", "-cl-no-stdinc", "-fdeclspec", "-Wno-unknown-attributes", "-Werror=return-type"];
    scratch.run("clang++", &[&always, flags, &[&swizzles, &library, "shader.clcpp"]].concat()).success();
}
