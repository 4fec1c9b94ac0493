//! Other people's programs that judge our output. `scripts/judges` installs them; each helper panics on a bad verdict.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::{Scratch, skip};

/// Whether all these programs are on `PATH`; if not, the test is skipped: `if !installed(&["glslang"]) { return; }`.
#[track_caller]
pub fn installed(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_missing = |program: &&&str| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let missing = programs.iter().find(is_missing);
    if let Some(program) = missing {
        skip(&format!("{program} is not installed"));
    }
    missing.is_none()
}

/// Validates a module for Vulkan 1.3. `flags` go to spirv-val: `--scalar-block-layout`, for one.
#[track_caller]
pub fn spirv_val(module: &[u8], flags: &[&str]) {
    let scratch = Scratch::new();
    scratch.write("module.spv", module);
    scratch.run("spirv-val", &[&["--target-env", "vulkan1.3", "module.spv"], flags].concat()).success();
}

#[track_caller]
pub fn spirv_dis(module: &[u8]) -> String {
    let scratch = Scratch::new();
    scratch.write("module.spv", module);
    scratch.run("spirv-dis", &["module.spv"]).success().text()
}

/// Compiles Vulkan GLSL to SPIR-V. `stage` is glslang's name for it: `comp`, `vert`, `rgen` and so on.
#[track_caller]
pub fn glslang(source: &str, stage: &str) -> Vec<u8> {
    let scratch = Scratch::new();
    scratch.write("shader.glsl", source);
    scratch.run("glslang", &["--target-env", "vulkan1.3", "-S", stage, "shader.glsl", "-o", "module.spv"]).success();
    scratch.read("module.spv")
}

/// Has DXC compile and validate HLSL. `entries` are its entry points, each with its stage as the source names it.
#[track_caller]
pub fn dxc(source: &str, entries: &[(&str, &str)], flags: &[&str]) {
    const PROFILES: [(&str, &str); 8] = [
        ("vertex", "vs_6_8"),
        ("hull", "hs_6_8"),
        ("domain", "ds_6_8"),
        ("geometry", "gs_6_8"),
        ("fragment", "ps_6_8"),
        ("compute", "cs_6_8"),
        ("amplification", "as_6_8"),
        ("mesh", "ms_6_8"),
    ];
    let profile = |&(name, stage)| match PROFILES.iter().find(|profile| profile.0 == stage) {
        Some(&(_, profile)) => vec!["-T", profile, "-E", name],
        None => vec!["-T", "lib_6_8"],
    };
    let (scratch, stand_in) = (Scratch::new(), source.contains("dx::").then_some(include_str!("hit_object.hlsl")));
    scratch.write("shader.hlsl", [stand_in.unwrap_or_default(), source].concat());
    for profile in entries.iter().map(profile).collect::<BTreeSet<_>>() {
        scratch.run("dxc", &[&["shader.hlsl", "-enable-16bit-types"], &profile[..], flags].concat()).success();
    }
}

/// Has Dawn compile WGSL files. Starting it takes longer than they do.
#[track_caller]
pub fn dawn(files: &[PathBuf]) {
    Scratch::new().run("dawn", files).success();
}

/// Has naga validate WGSL and translate it as wgpu would. Its first entry point is called `main` there.
#[track_caller]
pub fn naga_to_spirv(source: &str) -> Vec<u8> {
    let source = &source.replace("enable subgroups;", "");
    let mut module = naga::front::wgsl::parse_str(source).unwrap_or_else(|it| panic!("{}", it.emit_to_string(source)));
    module.entry_points.iter_mut().take(1).for_each(|entry| entry.name = "main".into());
    let info = naga_validate(&module, source);
    let (module, info) =
        naga::back::pipeline_constants::process_overrides(&module, &info, None, &Default::default()).unwrap();
    let options =
        naga::back::spv::Options { lang_version: (1, 3), use_storage_input_output_16: false, ..Default::default() };
    naga::back::spv::write_vec(&module, &info, &options, None).unwrap().into_iter().flat_map(u32::to_le_bytes).collect()
}

#[track_caller]
fn naga_validate(module: &naga::Module, source: &str) -> naga::valid::ModuleInfo {
    use naga::valid::{Capabilities, ShaderStages, SubgroupOperationSet, ValidationFlags, Validator};
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    validator.subgroup_stages(ShaderStages::all()).subgroup_operations(SubgroupOperationSet::all());
    validator.validate(module).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// What slangc writes for a file. `flags` include the target.
#[track_caller]
pub fn slangc(file: &Path, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    // The slangc that `scripts/judges` installs has no optimiser to load.
    scratch.run("slangc", &[&[file.to_str().unwrap(), "-O0"], flags, &["-o", "output"]].concat()).success();
    scratch.read("output")
}

/// Compiles our HLSL to SPIR-V with slangc, so that it can be run. `flags` name the entry point.
#[track_caller]
pub fn read_hlsl_back(source: &str, flags: &[&str]) -> Vec<u8> {
    let scratch = Scratch::new();
    slangc(&scratch.write("shader.hlsl", source), &[&["-target", "spirv"], flags].concat())
}

/// Builds a self-contained C++ file with g++, allowing no warning.
///
/// Results are kept between runs under a hash of what went in, since g++ takes far longer than all the rest.
#[track_caller]
pub fn build_cpp(source: &str, flags: &[&str]) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (source, flags).hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let built = folder.join(format!("cpp-{:016x}", hasher.finish()));
    if !built.exists() {
        let (scratch, unfinished) = (Scratch::new(), tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path());
        scratch.write("source.cpp", source);
        let always = ["-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread", "source.cpp"];
        scratch.run("g++", &[&always, flags, &["-ldl", "-o", unfinished.to_str().unwrap()]].concat()).success();
        unfinished.persist(&built).unwrap();
    }
    built
}
