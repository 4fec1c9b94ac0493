//! What a syntax error says, and where.

use super::errors;

#[test]
fn names_what_is_missing_in_a_body() {
    let cases = [
        ("int a = 1 int b;", "11: error: expected `;`, found `int`"),
        ("f(1, 2;", "7: error: expected `)`, found `;`"),
        ("a[1 = 2;", "8: error: expected `]`, found `;`"),
        ("a = 1 + ;", "9: error: expected an expression, found `;`"),
        ("a = b ? 1;", "10: error: expected `:`, found `;`"),
        ("a.;", "3: error: expected a name, found `;`"),
        ("if a { }", "4: error: expected `(`, found `a`"),
        ("for (int i = 0; i < 3) { }", "22: error: expected `;`, found `)`"),
        ("do { } (a);", "8: error: expected `while`, found `(`"),
        ("switch (a) { case 1 break; }", "21: error: expected `:`, found the keyword `break`"),
        ("else { }", "1: error: expected a statement, found the keyword `else`"),
        ("return 1", "10: error: expected `;`, found `}`"),
        ("a = \"text;\n", "5: error: this string is never closed"),
        ("a = 1 @ 2;", "7: error: unexpected character `@`"),
        ("a = \u{201c}b\u{201d};", "5: error: unexpected character `\u{201c}` (U+201C)"),
        ("a = 09;", "5: error: `09` is not a valid number"),
        ("a = 18446744073709551616;", "5: error: `18446744073709551616` does not fit in 64 bits"),
    ];
    for (body, expected) in cases {
        assert_eq!(errors(&format!("void f(int a) {{\n{body} }}")), [format!("2:{expected}")], "for {body}");
    }
}

#[test]
fn names_what_is_missing_in_a_declaration() {
    let cases = [
        ("void f(int a int b) { }", "14: error: expected `,` or `)`, found `int`"),
        ("struct S { int a }", "18: error: expected `;`, found `}`"),
        ("struct S : { }", "12: error: expected a type, found `{`"),
        ("typealias A int;", "13: error: expected `=`, found `int`"),
        ("Texture2D<float t;", "17: error: expected `>`, found `t`"),
        ("[numthreads(1, 1, 1) ;", "22: error: expected `]`, found `;`"),
        ("Texture2D t : register(t0, 1);", "15: error: expected `register(t0)` or `register(t0, space1)`"),
        ("precision highp float;", "1: error: Slang has no `precision` statement; remove it, or use `half`"),
        (
            "template<typename T>\nT f(T x) { return x; } int g() { return f(1); }",
            "1: error: Slang has generics, not templates; write `T f<T : IArithmetic>(T x)`",
        ),
        ("}", "1: error: this `}` closes nothing"),
        ("void f() { if (a) { }", "10: error: this `{` is never closed"),
        ("void f() { /* }", "12: error: this comment is never closed"),
    ];
    for (source, expected) in cases {
        assert_eq!(errors(source), [format!("1:{expected}")], "for {source}");
    }
}

#[test]
fn reports_each_mistake_once_and_goes_on() {
    let source = "struct S { int a int b; float c; };\n\
        void f() {\n  for (a b c; ; ) { x; }\n  if (1 +) { } else { }\n  { g(; }\n}\nint 5;";
    let lines: Vec<String> = errors(source).iter().map(|error| error.split(':').next().unwrap().to_string()).collect();
    assert_eq!(lines, ["1", "3", "4", "5", "7"]);
}
