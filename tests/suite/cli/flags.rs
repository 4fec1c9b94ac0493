//! How flags are read, and how diagnostics are shown.

use serde_json::{Value, json};

use super::{is_spirv, project, words};
use crate::support::repository;

#[test]
fn refuses_faulty_flags_helpfully() {
    let cases = [
        ("-entyr first", "unknown option `-entyr`; did you mean `-entry`?"),
        ("-target sprv", "did you mean `spirv`?"),
        ("-target dxbc", "the target `dxbc` is not supported"),
        ("-Xfxc -Zi", "slangc's `-Xfxc` is not supported"),
        ("-specialize int", "`-specialize` must follow an `-entry`"),
        ("-source-embed-name code", "needs `-source-embed-style`"),
        ("-o a.spv -depfile ./a.spv", "two outputs have this name"),
        ("-fp-mode precise -target wgsl", "`-fp-mode precise` is not supported for WGSL"),
        ("-profile sm_six", "unknown profile `sm_six`"),
        ("-cpu-lanes 3", "`-cpu-lanes` takes 1, 4, 8, 16, not `3`"),
        ("-fvk-t-shift all 0", "takes a whole number, not `all`"),
        ("-o", "`-o` needs a value"),
        ("-o a.xyz", "add `-target`"),
        ("absent.slang", "cannot read `absent.slang`"),
    ];
    let scratch = project();
    for (flags, expected) in cases {
        let report = scratch.argotc(&words(&format!("a.slang {flags}"))).failure();
        assert!(report.contains(expected), "{flags}: {report}");
    }
}

#[test]
fn success_prints_nothing_and_idle_flags_change_nothing() {
    let scratch = project();
    let done = scratch.argotc(&words("a.slang -o plain.spv")).success();
    assert!(done.stdout.is_empty() && done.stderr.is_empty());
    scratch
        .argotc(&words(
            "a.slang -emit-spirv-directly -module-name m -Wall -capability SPV_KHR_ray_query+raytracing -o idle.spv",
        ))
        .success();
    assert!(is_spirv(&scratch.read("plain.spv")) && scratch.read("plain.spv") == scratch.read("idle.spv"));
}

#[test]
fn profiles_choose_the_spirv_version() {
    let cases = [
        ("", 5),
        ("-profile spirv_1_0", 0),
        ("-profile glsl_450", 3),
        ("-profile sm_6_6", 4),
        ("-profile sm_6_6+spirv_1_6", 6),
        ("-profile glsl_450 -capability SPIRV_1_4", 4),
    ];
    let scratch = project();
    for (flags, minor) in cases {
        assert_eq!(
            scratch.argotc(&words(&format!("a.slang -target spirv {flags}"))).success().stdout[5],
            minor,
            "{flags}"
        );
    }
    scratch
        .argotc(&words(
            "a.slang -target spirv -profile spirv_1_3 -o old.spv -target spirv -profile spirv_1_6 -o new.spv",
        ))
        .success();
    assert_eq!((scratch.read("old.spv")[5], scratch.read("new.spv")[5]), (3, 6));
}

#[test]
fn a_profile_with_a_stage_compiles_main() {
    let scratch = project();
    scratch.write("b.hlsl", "float4 main() : SV_Target { return __HLSL__; }");
    assert!(is_spirv(&scratch.argotc(&words("b.hlsl -profile ps_6_0 -target spirv")).success().stdout));
    assert!(scratch.argotc(&words("b.hlsl -target spirv")).failure().contains("entry point"));
}

#[test]
fn slang_files_named_together_are_one_module() {
    let scratch = project();
    let user = "[numthreads(1, 1, 1)] void main() { shared_data[0] = helper(); }";
    scratch.write("my-helpers.slang", "RWStructuredBuffer<int> shared_data; int helper() { return 4321; }");
    scratch.write("user.slang", user);
    scratch.write("importer.slang", format!("import my_helpers; {user}"));
    scratch.write("user.hlsl", user);
    let compile = |files: &str| scratch.argotc(&words(&format!("my-helpers.slang {files} -target hlsl")));
    for files in ["user.slang", "importer.slang", "user.slang ./user.slang"] {
        assert!(compile(files).success().text().contains("4321"), "{files}");
    }
    assert!(compile("user.hlsl").failure().contains("unknown name"));
}

#[cfg(unix)]
#[test]
fn a_file_is_known_under_another_name_and_apart_from_one_of_its_length() {
    let scratch = project();
    let one = scratch.write("one.h", "#pragma once\nint one() { return 1; }");
    scratch.write("two.h", "#pragma once\nint two() { return 2; }");
    std::os::unix::fs::symlink(one, scratch.path("link.h")).unwrap();
    let includes = ["one.h", "two.h", "link.h", "./two.h"].map(|name| format!("#include \"{name}\"\n"));
    scratch.write("user.slang", includes.concat());
    assert_eq!(scratch.argotc(&words("user.slang -E")).success().text().matches("return").count(), 2);
}

#[test]
fn warnings_can_be_silenced_or_made_errors() {
    let scratch = project();
    scratch.write("w.slang", "#warning careful");
    assert!(scratch.argotc(&words("w.slang")).success().stderr.starts_with("warning[15901]: #warning careful"));
    for silencing in ["-Wno-15901", "-warnings-disable 1,15901", "-warnings-as-errors all -Wno-15901"] {
        assert_eq!(scratch.argotc(&words(&format!("w.slang {silencing}"))).success().stderr, "");
    }
    for raising in ["all", "15901"] {
        assert!(scratch.argotc(&["w.slang", "-warnings-as-errors", raising]).failure().starts_with("error[15901]"));
    }
}

#[test]
fn shows_diagnostics_in_three_formats() {
    let scratch = project();
    scratch.write("e.slang", "int a\nint b;");
    let show = |flags: &str| scratch.argotc(&words(&format!("e.slang {flags}"))).failure();
    assert!(show("").contains("--> e.slang:2:1\n") && show("").contains("2 | int b;\n") && !show("").contains('\x1b'));
    assert!(show("-diagnostic-color always").contains('\x1b'));
    assert_eq!(show("-diagnostic-format short"), "e.slang:2:1: error: expected `;`, found `int`\n");
    let report: Value = serde_json::from_str(&show("-diagnostic-format json")).unwrap();
    assert_eq!(report["severity"], "error");
    assert_eq!(report["location"], json!({ "path": "e.slang", "line": 2, "column": 1 }));
    assert_eq!(report["notes"][0]["location"]["line"], 1);
    scratch.write("e.slang", "int a b; // \x1b[2J");
    assert!(!show("-diagnostic-color always").contains("\x1b[2J"));
}

#[test]
fn the_manual_names_every_flag_that_the_help_does() {
    let manual = std::fs::read_to_string(repository("docs/command-line.md")).unwrap();
    let help = project().argotc(&["-h"]).success().text();
    let usages = help.lines().filter(|line| line.starts_with("  -")).filter_map(|line| line.trim().split("  ").next());
    for flag in usages.flat_map(|usage| usage.split([' ', ','])).filter(|word| word.starts_with('-')) {
        assert!(manual.contains(&format!("`{flag}")), "{flag}");
    }
}
