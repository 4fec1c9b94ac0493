//! How expressions and declarations are read, judged by `static_assert`.

use crate::support::{Scratch, compile_error};

#[track_caller]
fn check(declarations: &str, truths: &[&str]) {
    let assertions: String = truths.iter().map(|truth| format!("static_assert({truth}, \"\");\n")).collect();
    let scratch = Scratch::new();
    scratch.write("shader.slang", format!("{declarations}\n[numthreads(1, 1, 1)] void main() {{\n{assertions}}}"));
    scratch.argotc(&["shader.slang", "-o", "shader.spv"]).success();
}

#[test]
fn a_false_assertion_fails() {
    compile_error("[numthreads(1, 1, 1)] void main() { static_assert(1 + 2 * 3 == 9, \"\"); }", &["-target", "spirv"]);
}

#[test]
fn operators_bind_as_in_c() {
    check("", &["1 + 2 * 3 == 7", "8 - 3 - 2 == 3", "1 << 2 + 1 == 8", "(1 | 2 ^ 3 & 5) == 3", "-8 >> 1 == -4"]);
    check("", &["true || false && false", "(true ? 1 : false ? 2 : 3) == 1", "- -2 == 2", "~0 + 1 == 0"]);
}

#[test]
fn reads_literals() {
    check("", &["0x1F == 31", "017 == 15", "0b101 == 5", "1_000 == 1000", "'\\n' == 10", "0x1e+1 == 31"]);
    check(
        "",
        &["sizeof(1ul) == 4", "sizeof(1ull) == 8", "sizeof(1.0h) == 2", "sizeof(1.0lf) == 8", "sizeof(1.xxx) == 12"],
    );
    check("", &["0x1.8p1 == 3.0", "25e-2 == .25f", "8388608.5000000000000000001f == 8388609.0", "1.#INF > 3e38"]);
}

#[test]
fn names_decide_between_a_cast_and_arithmetic() {
    let declarations = "typedef uint8_t Byte; static const int count = 5; static const int int_like = 7;";
    check(declarations, &["(Byte) -1 == 255", "(count) - 1 == 4", "(int_like) - 1 == 6", "(Byte)(257) * (count) == 5"]);
}

#[test]
fn names_decide_between_generic_arguments_and_comparisons() {
    let declarations = "struct Box<let N : int> { static const int value = N; }\nstatic const int a = 1, b = 2, c = 8;";
    check(declarations, &["a < b && c > (b)", "a < b && c > -b", "a < b && a < c >> b", "a < c >> b"]);
    check(declarations, &["Box<3>::value == 3", "Box<(b) - 1>.value == 1", "sizeof(Array<vector<int, 2>, 3>) == 24"]);
}

#[test]
fn keywords_of_other_places_are_names() {
    let declarations = "static const int sample = 1, line = 2, point = 3, module = 4, property = 5, is = 6, get = 7;";
    check(declarations, &["sample + line + point + module + property + is + get == 28"]);
}

#[test]
fn declarators_are_read_as_in_c() {
    let declarations =
        "typedef int Row[3], Grid[2][3]; typedef struct { int a, b[2]; } Three; static const Grid grid = {};";
    check(
        declarations,
        &["sizeof(Row) == 12", "sizeof(grid[0]) == 12", "sizeof(Three) == 12", "sizeof(unsigned short) == 2"],
    );
}
