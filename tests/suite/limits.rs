//! Just past each stated limit on types, generics and interfaces, there is an error that names it.

use crate::support::{check_each, compile_error};

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

/// Each case has declarations, a body, and words of its error.
fn check_refused(cases: &[(String, &str, &str)], flags: &[&str]) {
    check_each(
        cases,
        |(.., words)| words.to_string(),
        |(declarations, body, words)| {
            let source =
                format!("RWStructuredBuffer<int> data; {declarations} [numthreads(1, 1, 1)] void main() {{ {body} }}");
            let report = compile_error(&source, flags);
            assert!(report.contains(words), "{}", report.chars().take(600).collect::<String>());
        },
    );
}

#[test]
fn types_and_generics() {
    let nested = repeated(129, |n| format!("struct S{} {{ S{n} inner; }}", n + 1));
    let waiting = repeated(502, |n| format!("static const int c{n} = c{} + 1;", n + 1));
    let large = "struct A { int a[16385]; } struct B { float a[16385]; } RWStructuredBuffer<A> x; ByteAddressBuffer y;";
    let cases = [
        (format!("static int a{};", "[1]".repeat(129)), "", "nest more than 128"),
        (format!("struct S0 {{ int a; }} {nested}"), "S129 s = {};", "nest more than 128"),
        (format!("{waiting} static const int c502 = 0;"), "data[0] = c0;", "more than 500 declarations"),
        ("[anyValueSize(4100)] interface I {}".into(), "", "from 0 to 4096"),
        (large.into(), "data[0] = (int)reinterpret<B>(x[0]).a[0];", "65536 bytes"),
        (large.into(), "x[0] = y.Load<A>(0);", "65536 bytes"),
        (String::new(), "$for (i in Range(4097)) data[i] = i;", "at most 4096"),
    ];
    check_refused(&cases, &["-target", "spirv"]);
}

#[test]
fn what_spirv_can_hold() {
    let fields = repeated(16_384, |n| format!("int a{n};"));
    let switch = format!("switch (data[0]) {{ {} }}", repeated(16_384, |n| format!("case {n}: data[1] = {n}; break;")));
    let table = repeated(65_533, |n| format!("{},", n % 2));
    let cases = [
        (format!("struct S {{ {fields} }} RWStructuredBuffer<S> s;"), "s[0].a1 = 1;", "16383 fields"),
        (String::new(), &switch[..], "16383 cases"),
        (
            format!("struct S {{ int a[65533]; }} RWStructuredBuffer<S> s; static const int t[] = {{ {table} }};"),
            "s[0].a = t;",
            "65532 elements",
        ),
    ];
    check_refused(&cases, &["-target", "spirv"]);
}

#[test]
fn resources_in_arguments() {
    let fields = repeated(1_001, |n| format!("Texture2D<int> t{n};"));
    let declarations = format!("struct P {{ {fields} }} P p, r; [noinline] void f(P q) {{ data[0] += q.t0.Load(0); }}");
    check_refused(
        &[(declarations, &"f(data[0] > 0 ? p : r);".repeat(1_000), "1000000 resources")],
        &["-target", "spirv"],
    );
}

#[test]
fn sets_in_host_bindings() {
    let cases = [("[[vk::binding(0, 4096)]] RWStructuredBuffer<int> far;".into(), "far[0] = 1;", "descriptor sets")];
    check_refused(&cases, &["-target", "rust-bindings"]);
}
