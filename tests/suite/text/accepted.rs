//! The shaders in `readable/` are kept as text to be read; those and the ones in `accepted/` go to each language's judge.

use crate::execution::sample::{Entry, Sample};
use crate::support::{assert_golden, check_each, files_under, glslang, installed};
use crate::support::{read_hlsl_back, repository, spirv_val};

fn check_entries(folder: &str, check: impl Fn(&Sample, &Entry) + Sync) {
    let samples: Vec<_> = files_under(folder, "slang").into_iter().map(Sample::read).collect();
    assert!(samples.iter().all(|sample| !sample.entries.is_empty()), "a file in {folder} marks no entry point");
    let cases: Vec<_> =
        samples.iter().flat_map(|sample| sample.entries.iter().map(move |entry| (sample, entry))).collect();
    check_each(
        &cases,
        |(sample, entry)| format!("{} {}", sample.path.display(), entry.name),
        |(sample, entry)| check(sample, entry),
    );
}

#[test]
fn output_reads_as_the_source_does() {
    check_entries("tests/suite/text/readable", |sample, entry| {
        for target in ["glsl", "hlsl"] {
            assert_golden(sample.path.with_extension(target), &sample.text_of(entry, &["-target", target]));
        }
    });
}

#[test]
fn glslang_accepts_the_glsl() {
    if installed(&["glslang", "spirv-val"]) {
        check_entries("tests/suite/text", |sample, entry| {
            spirv_val(&glslang(&sample.text_of(entry, &["-target", "glsl"]), entry.extension), &[]);
        });
    }
}

#[test]
fn slangc_reads_the_hlsl_back() {
    if installed(&["slangc"]) {
        check_entries("tests/suite/text", |sample, entry| {
            read_hlsl_back(&sample.text_of(entry, &["-target", "hlsl"]), &entry.flags());
        });
    }
}

#[test]
fn ray_tracing_takes_the_nv_form_on_request() {
    let sample = Sample::read(repository("tests/suite/text/accepted/rays.slang"));
    let mut all = String::new();
    for entry in &sample.entries {
        let text = sample.text_of(entry, &["-target", "glsl", "-capability", "GL_NV_ray_tracing"]);
        assert!(text.starts_with("#version 460\n#extension GL_NV_ray_tracing") && !text.contains("EXT"), "{text}");
        assert_eq!(text.contains("gl_HitTNV"), entry.extension == "rchit", "{text}");
        if installed(&["glslang"]) {
            glslang(&text, entry.extension);
        }
        all += &text;
    }
    for expected in ["layout(location = 1) rayPayloadNV Shadow", "100.0, 1);", "gl_RayTmaxNV", "shaderRecordNV"] {
        assert!(all.contains(expected), "no {expected} in\n{all}");
    }
}
