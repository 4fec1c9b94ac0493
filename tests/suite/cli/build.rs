//! `argotc build` and the CMake function.

use std::fs::File;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{SHADER, is_spirv, project, words};
use crate::support::{Scratch, argotc, installed, repository};

const MANIFEST: &str = r#"
output = "out"
flags = ["-I", "include"]

[[shader]]
source = "a.slang"
targets = ["hlsl"]
defines = { VALUE = [5678, "8765", false], UNUSED = 1 }
"#;

fn outputs(scratch: &Scratch, folder: &str) -> Vec<String> {
    let names = scratch.path(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| !name.starts_with('.')).collect();
    names.sort();
    names
}

#[test]
fn builds_the_files_of_a_folder_that_have_entry_points() {
    let scratch = project();
    scratch.write("module.slang", "int helper() { return 1; }");
    scratch.write("sub/b.v2.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    scratch.argotc(&words("build . -o out -target spirv -target glsl -D VALUE=1")).success();
    assert_eq!(outputs(&scratch, "out"), ["a.first.glsl", "a.second.glsl", "a.spv", "sub"]);
    assert!(is_spirv(&scratch.read("out/sub/b.v2.spv")));
}

#[test]
fn builds_each_permutation_and_only_when_stale() {
    let scratch = Scratch::new();
    scratch.write("game/shaders.toml", MANIFEST);
    scratch.write("game/a.slang", SHADER);
    scratch.write("game/include/common.h", "#define FROM_HEADER 1111");
    let output = "game/out/a-VALUE_8765.hlsl";
    // The output's text, if it was written again.
    let build = |flags: &str| {
        scratch.argotc(&words(&format!("build game/shaders.toml {flags}"))).success();
        let file = File::options().write(true).open(scratch.path(output)).unwrap();
        let is_new = file.metadata().unwrap().modified().unwrap() != UNIX_EPOCH;
        file.set_modified(UNIX_EPOCH).unwrap();
        if is_new { scratch.read_text(output) } else { "untouched".to_owned() }
    };
    assert!(build("").contains("8765"));
    assert_eq!(outputs(&scratch, "game/out"), ["a-VALUE_0.hlsl", "a-VALUE_5678.hlsl", "a-VALUE_8765.hlsl"]);
    assert_eq!(build("-j 1"), "untouched");
    scratch.write("game/include/common.h", "#define FROM_HEADER 2222");
    assert!(build("").contains("2222"), "a header changed");
    scratch.write("game/common.h", "#define FROM_HEADER 3333");
    assert!(build("").contains("3333"), "a nearer header appeared");
    assert!(build("-O0").contains("3333"), "a flag changed");
    std::fs::remove_file(scratch.path(output)).unwrap();
    assert!(build("-O0").contains("3333"), "the output was deleted");
    scratch.write(output, "from a build that was interrupted");
    assert!(build("-O0").contains("3333"), "the output was replaced");
    scratch.write("game/out/.argotc-build.json", r#"{"version": 2, "tasks": ["#);
    assert!(build("-O0").contains("3333"), "the record is another release's");
}

/// The output is a pipe, so that the test can act as a second build just after the first has written it.
#[cfg(unix)]
#[test]
fn an_output_that_another_build_replaced_is_stale() {
    let scratch = project();
    scratch.write("out/other", "from other inputs");
    scratch.run("mkfifo", &["out/a.spv"]).success();
    let build = || scratch.argotc(&words("build . -o out")).success();
    std::thread::scope(|scope| {
        scope.spawn(build);
        let mut pipe = File::open(scratch.path("out/a.spv")).unwrap();
        std::fs::rename(scratch.path("out/other"), scratch.path("out/a.spv")).unwrap();
        std::io::copy(&mut pipe, &mut std::io::sink()).unwrap();
    });
    build();
    assert!(is_spirv(&scratch.read("out/a.spv")));
}

#[test]
fn takes_manifests_and_names_as_windows_saves_them() {
    let scratch = Scratch::new();
    let manifest = "\u{feff}output = 'out'\r\nflags = ['-I my include']\r\n[[shader]]\r\nsource = 'shäders'";
    scratch.write("m.toml", manifest.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    scratch.write("shäders/A.HLSL", SHADER);
    scratch.write("my include/common.h", "#define FROM_HEADER 1");
    scratch.argotc(&words("build m.toml")).success();
    assert_eq!(outputs(&scratch, "out"), ["A.spv"]);
}

#[test]
fn reports_every_failure_and_builds_the_rest() {
    let scratch = project();
    scratch.write("b.slang", "int b");
    scratch.write("c.slang", "[numthreads(1, 1, 1)] void main() { absent(); }");
    for _ in 0..2 {
        let report = scratch.argotc(&words("build . -o out")).failure();
        assert!(["b.slang:1", "c.slang:1", "2 of 3 failed"].iter().all(|part| report.contains(part)), "{report}");
    }
    assert_eq!(outputs(&scratch, "out"), ["a.spv"]);
}

#[test]
fn refuses_faulty_manifests() {
    let scratch = project();
    let refuse = |manifest: String| {
        scratch.write("m.toml", manifest);
        scratch.argotc(&words("build m.toml")).failure()
    };
    assert!(refuse(MANIFEST.replace("targets", "target")).contains("m.toml:7:1"));
    assert!(refuse(MANIFEST.replace("false", "5678")).contains("would both be built as"));
}

#[test]
fn cmake_rebuilds_when_an_include_changes() {
    if !installed(&["cmake", "ninja"]) {
        return;
    }
    let scratch = project();
    let lists = format!(
        "cmake_minimum_required(VERSION 3.20)\nproject(test NONE)\ninclude(\"{}\")\n\
         argot_add_shader(SOURCE a.slang OUTPUT \"made here/a.hlsl\" FLAGS -DVALUE=5678)\n\
         add_custom_target(shaders ALL DEPENDS \"made here/a.hlsl\")",
        repository("cmake/Argot.cmake").display()
    );
    scratch.write("CMakeLists.txt", lists);
    let compiler = format!("-DARGOTC={}", argotc().get_program().display());
    scratch.run("cmake", &["-G", "Ninja", "-B", "build", &compiler]).success();
    let build = || scratch.run("cmake", &["--build", "build"]).success().text();
    assert!(build().contains("Compiling a.slang") && !build().contains("Compiling a.slang"));
    let header = File::options().write(true).open(scratch.write("common.h", "#define FROM_HEADER 4321")).unwrap();
    // The clock may not have ticked since the last build.
    header.set_modified(SystemTime::now() + Duration::from_secs(1)).unwrap();
    build();
    assert!(scratch.read_text("build/made here/a.hlsl").contains("4321"));
}

#[test]
fn the_cmake_example_embeds_its_shader() {
    if !installed(&["cmake", "ninja", "cc"]) {
        return;
    }
    let (scratch, example) = (Scratch::new(), repository("examples/cmake"));
    let compiler = format!("-DARGOTC={}", argotc().get_program().display());
    scratch.run("cmake", &["-G", "Ninja", "-S", example.to_str().unwrap(), "-B", ".", &compiler]).success();
    scratch.run("cmake", &["--build", "."]).success();
    assert!(scratch.run(scratch.path("embedded"), &[""; 0]).success().text().starts_with("SPIR-V 1.5, "));
}
