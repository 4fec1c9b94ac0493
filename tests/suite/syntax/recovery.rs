//! After a syntax error the checker goes on, and is silent about whatever merely follows from it.

use std::io;
use std::path::Path;

use argotc::FileLoader;

use super::errors;

/// Has one type error, on its first line, and uses what `DECLARATIONS` declares.
const USER: &str = "float3 wrong(float2 place) { return place; }
float use(Light light) { Light other = { 1, 2 }; return twice(light.power) + light.scaled(other.range) + LIMIT; }
";

const DECLARATIONS: &str = "static const float LIMIT = 2 * (1 + 3);
struct Light
{
    float power;
    float range;
    float scaled(float by) { return power * by; }
};
float twice(float value)
{
    float doubled = value * 2;
    for (int i = 0; i < 2; i++)
    {
        if (doubled > LIMIT) { break; }
        doubled += max(value, 1.0);
    }
    return doubled;
}
";

fn lines(source: &str) -> Vec<usize> {
    errors(source).iter().map(|error| error.split(':').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn a_syntax_error_hides_no_type_error_and_brings_none() {
    let damages = [
        ("value * 2;", "value * 2"),
        ("value * 2;", "value *"),
        ("value * 2;", "value."),
        ("value * 2;", "max(value, "),
        ("value * 2;", "value @ 2;"),
        ("value * 2;", "\"value * 2;"),
        ("value * 2;", "09;"),
        ("i++)", "i++"),
        ("(1 + 3);", "(1 + 3;"),
        ("(1 + 3);", "(1 + 3)"),
        ("(1 + 3);", ""),
        ("float power;", "float power"),
        ("float range;", "float range[;"),
        ("(float by)", "(float by,, )"),
        ("(float value)", "(float value"),
        ("(float value)", "(float value int)"),
        ("struct Light", "struct Light :"),
        ("1.0);\n    }", "1.0);"),
        ("i++)\n    {", "i++)"),
        ("value)\n{", "value)"),
        ("doubled;\n}", "doubled;"),
        ("doubled;\n}", "doubled;\n}}"),
        ("by; }\n};", "by; }"),
        ("float twice", "#pragma once more\nfloat twice"),
        ("float twice", "#include \"absent.h\"\nMACRO(of, absent) float twice"),
        ("static const float LIMIT = 2 * (1 + 3);", "#if 1 +\n#define LIMIT 1\n#endif"),
        ("static const float LIMIT = 2 * (1 + 3);", "import limits;"),
    ];
    for (whole, broken) in damages {
        assert!(DECLARATIONS.contains(whole));
        let declarations = DECLARATIONS.replacen(whole, broken, 1);
        let source = format!("{declarations}{USER}");
        let type_error = declarations.lines().count() + 1;
        let is_as_expected = matches!(lines(&source)[..], [first, second] if first <= second && second == type_error);
        assert!(is_as_expected, "with `{broken}`: {:#?}", errors(&source));
    }
}

#[test]
fn the_statements_beside_a_broken_one_are_checked() {
    let source = "void f(float2 place) {
        float3 before = place;
        float2 kept = place.
        return kept;
        float3 after = kept;
        switch (1) { case 1: kept.x = 1
        case 2: break; }
        float4 last = place
    }";
    assert_eq!(lines(source), [4, 7, 9, 2, 5]);
}

#[test]
fn each_missing_semicolon_is_reported() {
    assert_eq!(lines("int f() {\n int a = 1\n int b = 2\n int c = a + b\n return c;\n}"), [3, 4, 5]);
}

#[test]
fn a_missing_brace_is_placed_by_indentation() {
    let source = "void f(bool b)\n{\n    if (b) {\n        b = false;\n    b = true;\n}\nvoid g() { f(true); }";
    assert_eq!(errors(source), ["3:12: error: this `{` is never closed"]);
}

#[test]
fn a_broken_member_does_not_break_a_conformance() {
    let source = "interface I { int f(int a, int b); }\nstruct S : I { int f(int a int b) { return a; } }
        int g(I i) { return i.f(1, 2); }\nint h() { S s; return g(s); }";
    assert_eq!(lines(source), [2]);
}

struct Text(String);

impl FileLoader for Text {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.clone().into())
    }
}

/// An editor completes names in such trees.
#[test]
fn a_half_typed_statement_keeps_what_was_typed() {
    let member = r#"Member(Expr { kind: Name("light") }, Name { text: "" })"#;
    let call = r#"Call((Expr { kind: Name("shade") }, [Expr { kind: Name("light") }]))"#;
    let cases = [
        ("light.", member),
        ("float x = 1 + max(2, light.", member),
        ("if (light.", member),
        ("for (int i = 0; i < light.", member),
        ("return table[light.", member),
        ("float2 v = { 1, light.", member),
        ("shade(light, ", call),
        ("x = -shade(light, );", call),
    ];
    for (typed, kept) in cases {
        for after in ["", "\n}", "\n    return x;\n}\nvoid g() {}"] {
            let tree = argotc::testing::tree(Text(format!("void f()\n{{\n    {typed}{after}")), "shader.slang");
            assert!(tree.contains(kept), "`{typed}{after}` gave {tree}");
        }
    }
}

#[test]
fn a_flood_of_faults_ends() {
    for fault in ["}\n", "a b c ", "return;\n", "f(\n", "@", "[", "int a\n"] {
        assert!(errors(&format!("}}\n{}", fault.repeat(20_000))).len() <= 50, "for {fault}");
    }
}
