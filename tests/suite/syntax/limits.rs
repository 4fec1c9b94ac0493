//! Past a limit there is a clear error, and long but flat source is legal.

use super::errors;
use crate::support::Scratch;

#[track_caller]
fn check_refused(source: &str, words: &str) {
    let errors = errors(source);
    assert!(errors.len() == 1 && errors[0].contains(words), "{errors:?}");
}

fn in_function(body: String) -> String {
    format!("int f(int x) {{ {body} return x; }}")
}

#[test]
fn refuses_deep_nesting() {
    let deep = |open: &str, middle: &str, close: &str| {
        in_function([&open.repeat(10_000), middle, &close.repeat(10_000), ";"].concat())
    };
    check_refused(&deep("(", "x", ")"), "brackets are nested more than 256 deep");
    check_refused(&deep("{", "", "}"), "brackets are nested more than 256 deep");
    for source in [
        deep("if (x) ", "", ""),
        deep("- ", "x", ""),
        deep("x = ", "x", ""),
        deep("", "x", ".x"),
        deep("x ? x : ", "x", ""),
    ] {
        check_refused(&source, "nested more than 1024 deep");
    }
    check_refused(&format!("{}int{} a;", "A<".repeat(10_000), " >".repeat(10_000)), "nested more than 1024 deep");
    check_refused(&format!("#define F(x) x\n{}{}", "F(".repeat(300), ")".repeat(300)), "macro calls are nested");
}

#[test]
fn refuses_a_macro_that_doubles_forty_times() {
    let definitions: String = (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    check_refused(&format!("#define M0\n{definitions}M40"), "macros expand to more than");
    let pastes = format!("#define CAT(a) a ## a\n#define TWICE(a) CAT(a)\n{}x{}", "TWICE(".repeat(40), ")".repeat(40));
    check_refused(&pastes, "macros expand to more than");
}

#[test]
fn refuses_a_file_that_includes_itself() {
    check_refused("#include \"shader.slang\"\n#include \"shader.slang\"", "does a file include itself?");
}

#[test]
fn refuses_too_much_source() {
    let scratch = Scratch::new();
    scratch.write("empty.h", "");
    scratch.write("large.h", format!("//{}", " ".repeat(8 << 20)));
    scratch.write("huge.h", " ".repeat((32 << 20) + 1));
    (0..201).for_each(|index| _ = scratch.write(format!("m{index}.slang"), format!("import m{};", index + 1)));
    let parameters: String = (0..256).map(|index| format!("a{index}, ")).collect();
    let cases = [
        ("#include \"huge.h\"".to_string(), "larger than 32 MiB"),
        ("#include \"large.h\"\n".repeat(8), "64 MiB of text"),
        ("#include \"empty.h\"\n".repeat(100_001), "more than 100000 files"),
        (";".repeat(8_000_001), "longer than 8000000 tokens"),
        (format!("#define F({parameters} last)"), "at most 256 parameters"),
        ("import m0;".to_string(), "imported more than 200 deep"),
    ];
    for (source, words) in cases {
        scratch.write("shader.slang", source);
        let report = scratch.argotc(&["shader.slang"]).failure();
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn gives_up_after_twenty_syntax_errors() {
    assert_eq!(errors(&"int ;\n".repeat(30)).len(), 20);
}

#[test]
fn accepts_long_flat_source() {
    let arms: String = (0..2000).map(|arm| format!("if (x == {arm}) x++; else ")).collect();
    let source = in_function(format!("x = x{}; {arms};", " + 1".repeat(10_000)));
    let scratch = Scratch::new();
    scratch.write("shader.slang", format!("static const int table[] = {{ {} }};\n{source}", "1, ".repeat(100_000)));
    scratch.argotc(&["shader.slang"]).success();
}

#[test]
fn a_guarded_header_counts_once() {
    let scratch = Scratch::new();
    scratch
        .write("large.h", format!("#ifndef LARGE\n#define LARGE\nstatic int once;\n//{}\n#endif", " ".repeat(1 << 20)));
    scratch.write("shader.slang", "#include \"large.h\"\n".repeat(100_001));
    scratch.argotc(&["shader.slang"]).success();
}
