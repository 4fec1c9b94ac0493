//! Keeps what each sample compiles to in `tests/golden`, and hands each of those files to its target's judge.

use argot_host::vk::ShaderStageFlags as Stage;

use super::sample::Sample;
use crate::support::{Scratch, assert_golden, build_cpp, check_each, glslang, installed, read_hlsl_back, spirv_val};

const NV: [&str; 2] = ["-capability", "GL_NV_ray_tracing"];

fn traces_rays(sample: &Sample) -> bool {
    sample.entries.iter().any(|entry| entry.stage == Stage::RAYGEN_KHR)
}

/// The flags of each form that a sample takes on Vulkan, with what goes into its file names.
fn forms(sample: &Sample) -> Vec<(&'static str, &'static [&'static str])> {
    if traces_rays(sample) { vec![("", &[]), (".nv", &NV)] } else { vec![("", &[])] }
}

#[test]
fn spirv() {
    let is_judged = installed(&["spirv-as", "spirv-val"]);
    check_each(&Sample::all(), Sample::name, |sample| {
        for (form, flags) in forms(sample) {
            let listing = sample.text(&[&["-target", "spirv-asm"], flags].concat());
            if is_judged {
                let scratch = Scratch::new();
                scratch.write("listing", &listing);
                scratch.run("spirv-as", &["--target-env", "spv1.5", "listing", "-o", "module"]).success();
                spirv_val(&scratch.read("module"), &[]);
            }
            assert_golden(format!("tests/golden/spirv/{}{form}.spvasm", sample.name()), &listing);
        }
    });
}

#[test]
fn glsl() {
    let is_judged = installed(&["glslang"]);
    check_each(&Sample::all(), Sample::name, |sample| {
        for (form, flags) in forms(sample) {
            for entry in &sample.entries {
                let source = sample.text(&[&["-target", "glsl", "-entry", &entry.name], flags].concat());
                if is_judged {
                    glslang(&source, entry.extension);
                }
                let file = format!("{}{form}/{}.{}", sample.name(), entry.name, entry.extension);
                assert_golden(format!("tests/golden/glsl/{file}"), &source);
            }
        }
    });
}

#[test]
fn hlsl() {
    let is_judged = installed(&["slangc", "spirv-val"]);
    check_each(&Sample::all(), Sample::name, |sample| {
        let source = sample.text(&["-target", "hlsl"]);
        if is_judged {
            spirv_val(&read_hlsl_back(&source, &[]), &[]);
        }
        assert_golden(format!("tests/golden/hlsl/{}.hlsl", sample.name()), &source);
    });
}

/// Compiling them hands them to their judges.
#[test]
fn wgsl_and_metal() {
    let raster = Stage::VERTEX | Stage::FRAGMENT | Stage::COMPUTE;
    for (target, stages) in [("wgsl", raster), ("metal", raster | Stage::TASK_EXT | Stage::MESH_EXT)] {
        let mut samples = Sample::all();
        samples.retain(|sample| sample.entries.iter().all(|entry| stages.contains(entry.stage)));
        check_each(&samples, Sample::name, |sample| {
            assert_golden(
                format!("tests/golden/{target}/{}.{target}", sample.name()),
                &sample.text(&["-target", target]),
            );
        });
    }
}

#[test]
fn cpp() {
    let is_judged = installed(&["g++"]);
    let mut samples = Sample::all();
    samples.retain(|sample| traces_rays(sample) || sample.entries[0].stage == Stage::COMPUTE);
    check_each(&samples, Sample::name, |sample| {
        let source = sample.text(&["-target", "cpp"]);
        if is_judged {
            build_cpp(&source, &["-c"]);
        }
        // The runtime before this is a copy of parts of `templates/cpp`.
        let own_part = source.rfind("namespace argot {\nnamespace {").expect("the shader's code has a namespace");
        let sections = source[own_part..].split("// The runtime for this width.\n");
        let own: String = sections.filter_map(|text| text.rsplit("// The shaders of this width.\n").next()).collect();
        assert_golden(format!("tests/golden/cpp/{}.cpp", sample.name()), &own);
    });
}
