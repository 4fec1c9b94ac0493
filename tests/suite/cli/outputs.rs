//! Which output goes where, and what happens when it cannot.

use std::fs::File;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use super::{SHADER, is_spirv, project, words};
use crate::support::{Scratch, argotc, installed};

#[test]
fn several_targets_give_what_each_gives_alone() {
    let scratch = project();
    scratch.argotc(&words("a.slang -target hlsl -o a.txt -target spirv -o a.bin -target glsl -o a.comp")).success();
    for (target, file) in [("hlsl", "a.txt"), ("spirv", "a.bin"), ("glsl", "a.comp")] {
        assert!(scratch.read(file) == scratch.argotc(&["a.slang", "-target", target]).success().stdout, "{target}");
    }
}

#[test]
fn each_output_belongs_to_the_entry_point_before_it() {
    let scratch = project();
    scratch.argotc(&words("a.slang -DVALUE=5678 -entry second -o 2.glsl -entry first -o 1.glsl")).success();
    let (first, second) = (scratch.read_text("1.glsl"), scratch.read_text("2.glsl"));
    assert!(first.contains("1234") && !first.contains("5678") && second.contains("5678") && !second.contains("1234"));
    assert_eq!(scratch.argotc(&words("a.slang -DVALUE=5678 -target glsl")).success().text(), first + &second);
}

#[test]
fn printed_ir_compiles_like_its_source() {
    let scratch = project();
    scratch.argotc(&words("a.slang -O0 -o a.ir")).success();
    let from = |input| scratch.argotc(&[input, "-target", "spirv"]).success().stdout;
    assert!(from("a.ir") == from("a.slang"));
    assert!(scratch.argotc(&words("a.slang -o a.spv -dump-ir")).success().stderr.starts_with("// after lowering"));
}

#[test]
fn a_depfile_lists_what_was_read_with_escapes() {
    let scratch = project();
    scratch.write("my é/$a#.slang", SHADER);
    scratch.argotc(&["my é/$a#.slang", "-I.", "-o", "out put.spv", "-depfile", "a.d"]).success();
    let root = scratch.path("").canonicalize().unwrap().display().to_string();
    assert_eq!(scratch.read_text("a.d"), format!("out\\ put.spv: {root}/my\\ é/$$a\\#.slang {root}/common.h\n"));
}

#[cfg(unix)]
#[test]
fn make_and_ninja_read_a_depfile_with_odd_paths() {
    if !installed(&["make", "ninja"]) {
        return;
    }
    let command = format!("'{}' a.slang -I odd* -o a.spv -depfile a.d", argotc().get_program().display());
    let makefile = format!("a.spv:\n\t{command}\n-include a.d\n");
    let ninja = format!("rule shader\n  command = {command}\n  depfile = a.d\nbuild a.spv: shader\n");
    for (tool, name, script) in [("make", "Makefile", makefile), ("ninja", "build.ninja", ninja)] {
        let scratch = Scratch::new();
        scratch.write(name, script);
        scratch.write("a.slang", SHADER);
        let header = scratch.write("odd é:$1 #(2)/common.h", "#define FROM_HEADER 1");
        let rebuilds = || scratch.run(tool, &["a.spv"]).success().text().contains("-depfile");
        assert!(rebuilds() && !rebuilds(), "{tool}");
        let header = File::options().write(true).open(header).unwrap();
        header.set_modified(SystemTime::now() + Duration::from_secs(1)).unwrap();
        assert!(rebuilds(), "{tool}");
    }
}

#[cfg(unix)]
#[test]
fn make_reads_a_depfile_with_any_punctuation() {
    if !installed(&["make"]) {
        return;
    }
    let punctuation = (' '..='~').filter(|mark| !mark.is_alphanumeric() && !"/\\".contains(*mark));
    for mark in punctuation.map(String::from).chain(["[x]".into(), "=;|*".into()]) {
        let (scratch, source, output) = (project(), format!("a{mark}b.slang"), format!("a{mark}b.spv"));
        let date = |name: &str, seconds| {
            let file = File::options().append(true).create(true).open(scratch.path(name)).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        };
        scratch.write(&source, SHADER);
        scratch.write("Makefile", "include a.d\n%.spv: ; @:\n");
        scratch.argotc(&[&source, "-o", &output, "-depfile", "a.d"]).success();
        // A wildcard would match these.
        ["axb.slang", "axb.spv"].iter().for_each(|name| date(name, 9000));
        date("common.h", 1000);
        date(&output, 2000);
        // Make's goal is the output's rule, which comes first, unless it holds a `%`. Status 1 says that it is stale.
        let statuses = [1000, 3000].map(|seconds| {
            date(&source, seconds);
            let goal = Vec::from_iter(mark.contains('%').then_some(&output[..]));
            scratch.run("make", &[&["-q"], &goal[..]].concat()).code
        });
        assert_eq!(statuses, [Some(0), Some(1)], "{}", scratch.read_text("a.d"));
    }
    for output in ["lib(a)", "~a", "a&", "a\\b"] {
        let said = project().argotc(&["a.slang", "-target", "spirv", "-o", output, "-depfile", "a.d"]).failure();
        assert!(said.contains("a dependency file cannot name"), "{said}");
    }
}

#[test]
fn a_dash_is_standard_input() {
    let scratch = project();
    let mut command = argotc();
    command.args(words("-lang slang -target spirv -depfile a.d -- -")).current_dir(scratch.path(""));
    let done = command.stdin(File::open(scratch.path("a.slang")).unwrap()).output().unwrap();
    assert!(done.stdout == scratch.argotc(&words("a.slang -target spirv")).success().stdout, "{done:?}");
    assert!(!scratch.read_text("a.d").contains("stdin"));
}

#[test]
fn embedded_output_holds_the_same_bytes() {
    if !installed(&["g++"]) {
        return;
    }
    let scratch = project();
    let main = "#include <stdint.h>\n#include <stdio.h>\n#include \"a.out.h\"\nint main() { fwrite(code, 1, code_sizeInBytes, stdout); }";
    scratch.write("main.cpp", main);
    for (target, style) in [("spirv", "default"), ("spirv", "binary-text"), ("hlsl", "text"), ("hlsl", "u64")] {
        scratch
            .argotc(&words(&format!(
                "a.slang -target {target} -source-embed-style {style} -source-embed-name code -o a.out"
            )))
            .success();
        scratch.run("g++", &["main.cpp", "-o", "main"]).success();
        let embedded = scratch.run(scratch.path("main"), &[""; 0]).success().stdout;
        assert!(embedded == scratch.argotc(&["a.slang", "-target", target]).success().stdout, "{target} as {style}");
    }
}

#[test]
fn a_failure_leaves_every_file_as_it_was() {
    let scratch = project();
    scratch.write("a.spv", "old");
    scratch.write("a.hlsl", SHADER);
    let files = || scratch.path("").read_dir().unwrap().count();
    let before = files();
    scratch.argotc(&words("a.slang -DVALUE=) -o a.spv")).failure();
    assert!(
        scratch.argotc(&words("a.slang -o a.spv -o absent/a.glsl")).failure().contains("cannot write `absent/a.glsl`")
    );
    assert!(scratch.argotc(&words("a.hlsl -o ./a.hlsl")).failure().contains("would overwrite a source file"));
    assert_eq!(
        (scratch.read_text("a.spv").as_str(), scratch.read_text("a.hlsl").as_str(), files()),
        ("old", SHADER, before)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn writes_through_links_and_to_devices() {
    let scratch = project();
    std::os::unix::fs::symlink(scratch.write("real.spv", "old"), scratch.path("link.spv")).unwrap();
    scratch.argotc(&words("a.slang -o link.spv")).success();
    assert!(is_spirv(&scratch.read("real.spv")));
    assert!(scratch.argotc(&words("a.slang -target spirv -o /dev/full")).failure().contains("No space left"));
}

/// A limit on the size of files stops a write part of the way, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_stops_midway_leaves_no_file_behind() {
    let scratch = project();
    scratch.write("a.cpp", "old");
    let compiler = argotc().get_program().display().to_string();
    for command in ["a.slang -o a.cpp", "build . -target cpp -o ."] {
        let script = format!("trap '' XFSZ; ulimit -f 2; exec \"$0\" {command}");
        assert!(scratch.run("sh", &["-c", &script, &compiler]).failure().contains("a.cpp`: File too large"));
        let names = scratch.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(names.filter(|name| !name.as_encoded_bytes().starts_with(b".")).count(), 3);
        assert_eq!(scratch.read_text("a.cpp"), "old");
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let scratch = project();
    assert!(scratch.argotc(&words("a.slang -o common.h/a.spv")).failure().contains("cannot write `common.h/a.spv`"));
    assert!(
        scratch.argotc(&words("build . -o common.h/out")).failure().contains("cannot make the folder `common.h/out`")
    );
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let scratch = project();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = argotc().arg(scratch.path("a.slang")).arg("-E").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(done.status.success() && done.stderr.is_empty());
}
