//! Text in, text out through `-E`.

use super::errors;
use crate::support::{Scratch, compile_error, compile_text};

fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(on_one_line(&compile_text(source, &["-E"])), expected, "for\n{source}");
}

#[test]
fn expands_arguments_before_substituting_them_and_rescans() {
    check("#define TWICE(x) (x + x)\n#define N 3\nTWICE(TWICE(N))", "((3 + 3) + (3 + 3))");
    check("#define CALL(f) f(1)\n#define ID(x) x\nCALL(ID) ID(ID)(2)", "1 ID(2)");
    check("#define F G\n#define G(x) [x]\nF\n(\n1\n) F;", "[1] G;");
    check("#define FIRST(a, b) a\nFIRST((1, 2), 3) FIRST(, 4) end", "(1, 2) end");
    check("#define SPACED (x) x\nSPACED", "(x) x");
}

#[test]
fn a_macro_does_not_expand_inside_itself() {
    check("#define a a + b\n#define b a\na", "a + a");
    check("#define ID(x) x\n#define loop ID(loop)\nID(ID(loop))", "loop");
}

#[test]
fn pastes_and_stringizes() {
    check(
        "#define CAT(a, b) a ## b\n#define X 1\n#define XY 2\nCAT(X, Y) CAT(, X) CAT(X,) CAT(<, <) CAT(1, .5f)",
        "2 1 1 << 1.5f",
    );
    check("#define CAT3(a, b, c) a ## b ## c\nCAT3(x, , z) CAT3(, , z) CAT3(p q, r, s t)", "xz z p qrs t");
    check("#define S(x) #x\n#define XS(x) S(x)\n#define N 4\nS(N) XS(N) S( a  +\"\\n\" )", r#""N" "4" "a +\"\\n\"""#);
}

#[test]
fn takes_variable_arguments() {
    check("#define F(a, ...) f(a, __VA_ARGS__)\nF(1, 2, 3)", "f(1, 2, 3)");
    check("#define F(a, rest...) f(a, ## rest)\nF(1) F(1, 2)", "f(1) f(1, 2)");
    check("#define F(a, ...) f(a __VA_OPT__(, g(__VA_ARGS__)))\nF(1) F(1, 2)", "f(1) f(1 , g(2))");
}

#[test]
fn keeps_tokens_apart_that_would_merge() {
    check("#define MINUS -\n#define EMPTY\n-MINUS x/EMPTY/ y", "- - x/ / y");
}

#[test]
fn comments_and_blanks_of_any_length_end_where_they_should() {
    let lines = (0..40).map(|length| {
        let (words, blanks) = ("/".repeat(length), " \t".repeat(length + 1));
        format!("a/*{words}*/b{blanks}c//{words}\\\nhidden é\nd/*{blanks}é*/\n")
    });
    check(&String::from_iter(lines), &["a b c d"; 40].join(" "));
}

#[test]
fn evaluates_conditions_as_c_does() {
    let holding = [
        "1 + 2 * 3 == 7 && (1 << 40) >> 39 == 2",
        "-1 < 0 && -1 > 0u && -7 / 2 == -3 && -7 % 2 == -1",
        "0x10 == 020 && 0b11 == 3 && 'a' == 97 && ~0 == -1",
        "defined ONE && defined(ONE) && !defined(TWO) && IS_DEFINED",
        "(ONE) - 1 == 0 && ONE < 2 > (0)",
        "1 || 1 / 0",
        "0 ? 1 / 0 : 1 ? 5 : 0",
        "__has_include(\"shader.slang\") && !__has_include(<absent.h>)",
    ];
    for condition in holding {
        check(
            &format!("#define ONE 1\n#define IS_DEFINED defined(ONE)\n#if {condition}\nyes\n#else\nno\n#endif"),
            "yes",
        );
    }
}

#[test]
fn takes_one_branch_and_reads_nothing_in_the_others() {
    check("#if 0\n#if 1\na\n#else\n#bogus don't\n#endif\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif\ne", "b e");
    check("#define A\n#undef A\n#ifdef A\na\n#elifndef A\nb\n#endif", "b");
    check("/*\n#error no\n*/ // \\\n#error no\nx /* */ # y", "x # y");
}

#[test]
fn continues_lines_anywhere() {
    check("#def\\\nine F\\\n(x) x +\\\n= \\\n lo\\\nng\nF(a) __LINE__", "a += long 7");
}

#[test]
fn line_renames_what_follows() {
    check(
        "#line 40 \"made.x\"\n__LINE__ __FILE__\n#line default\n__LINE__ __FILE__",
        "40 \"made.x\" 4 \"shader.slang\"",
    );
    assert_eq!(errors("#line 40 \"made.x\"\n\nint ;"), ["made.x:41:5: error: expected a name, found `;`"]);
}

#[test]
fn takes_macros_from_the_command_line_in_order() {
    let text = compile_text("A B C F(2) __SLANG__", &["-E", "-DA=1", "-D", "B", "-DC=3", "-UC", "-DF(x)=x=x"]);
    assert_eq!(on_one_line(&text), "1 C 2=2 1");
}

#[test]
fn looks_for_includes_beside_the_includer_and_then_on_the_path() {
    let scratch = Scratch::new();
    scratch.write(
        "src/main.slang",
        "#define NAME \"sub/a.h\"\n#include NAME\n#include <b.h>\n#include \"sub/../sub/b.h\"",
    );
    scratch.write("src/sub/a.h", "a\n#include \"b.h\"");
    scratch.write("src/sub/b.h", "#pragma once\nnear");
    scratch.write("include/b.h", "far");
    assert_eq!(on_one_line(&scratch.argotc(&["src/main.slang", "-E", "-Iinclude"]).success().text()), "a near far");
}

#[test]
fn looks_for_a_name_in_angle_brackets_on_the_path_first() {
    let scratch = Scratch::new();
    scratch.write("src/main.slang", "#include <a.h>\n#include \"a.h\"\n#include <b.h>");
    scratch.write("src/a.h", "near");
    scratch.write("src/b.h", "only");
    scratch.write("include/a.h", "far");
    assert_eq!(on_one_line(&scratch.argotc(&["src/main.slang", "-E", "-Iinclude"]).success().text()), "far near only");
}

#[test]
fn reports_faulty_directives() {
    let cases = [
        ("#incldue \"a\"", "1:2: error: unknown directive `#incldue`; did you mean `#include`?"),
        ("#include \"absent.h\"", "1:1: error: cannot find `absent.h` beside this file or in any -I folder"),
        ("#error it's wrong", "1:1: error: #error it's wrong"),
        ("\n#if 1", "2:2: error: this conditional has no `#endif`"),
        ("#endif", "1:2: error: `#endif` without `#if`"),
        ("#if 0\n#else\n#else\n#endif", "3:2: error: `#else` after `#else`"),
        ("#if 1 / 0\n#endif", "1:9: error: division by zero in a condition"),
        ("#if 1.5\n#endif", "1:5: error: a condition may hold only integers, macros and operators on them"),
        ("#define F(a, a)", "1:14: error: the macro has two parameters named `a`"),
        ("#define F(a) a\nF(1, 2)", "2:1: error: the macro `F` takes 1 argument, not 2"),
        ("#define F(a) a\nF(1", "2:1: error: expected `)` after the arguments of the macro `F`"),
        ("#ifdef A B\n#endif", "1:10: error: did not expect more text after `#ifdef`"),
        ("#define F(a) #b", "1:14: error: `#` needs one of the macro's parameters after it"),
        ("#define F ## a", "1:11: error: `##` needs a token on each side"),
    ];
    for (source, expected) in cases {
        assert_eq!(errors(source), [expected]);
    }
}

#[test]
fn an_error_in_a_macro_shows_its_text_and_its_use() {
    let report = compile_error("#define FIELD(name) int name int\nstruct S { FIELD(a); };", &[]);
    assert!(report.contains("shader.slang:1:30") && report.contains("where this macro is used"), "{report}");
}

#[test]
fn pragma_warning_sets_levels_for_a_region() {
    let source = "#pragma warning(push)\n#pragma warning(disable : 15901)\n#warning a\n#pragma warning(pop)\n#warning b\n\
        #pragma warning(suppress : 15901)\n#warning c\n#pragma warning(error : 15901)\n#warning d";
    assert_eq!(errors(source), ["5:1: warning: #warning b [15901]", "9:1: error: #warning d [15901]"]);
}
