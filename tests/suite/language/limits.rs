//! Programs that grow without end get an error; long but flat ones compile.

use crate::support::{check_each, compile, compile_error};

fn shader(declarations: &str, body: &str) -> String {
    format!("RWStructuredBuffer<int> data;\n{declarations}\n[numthreads(1, 1, 1)] void main() {{ {body} }}\n")
}

fn repeated(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

#[test]
fn endless_programs_are_refused() {
    let doubling_struct = repeated(40, |i| format!("struct S{} {{ S{i} a; S{i} b; }}\n", i + 1));
    let doubling_generic = repeated(40, |i| format!("typealias T{} = P<T{i}, T{i}>;\n", i + 1));
    let cases = [
        (shader("struct S<T> { S<S<T>> next; }", "S<int> s;"), "nest more than"),
        (shader("struct S<let N : int> { S<N + 1> next; }", "S<0> s;"), "nest more than"),
        (shader("int f<let N : int>() { return f<N + 1>(); }", "data[0] = f<0>();"), "ever new generic arguments"),
        (
            shader("int f<let N : int>() { return f<2 * N>() + f<2 * N + 1>(); }", "data[0] = f<1>();"),
            "ever new generic arguments",
        ),
        (
            shader("struct C<let N : int> { static const int v = C<N + 1>.v; }", "data[0] = C<0>.v;"),
            "in terms of itself",
        ),
        (shader("interface I : J {} interface J : I {}", ""), "inherits from itself"),
        (shader("struct A : B {} struct B : A {}", "A a = {}; a.x = 1;"), "inherits from itself"),
        (shader("struct A<T> : A<A<T>> {}", "A<int> a; a.x = 1;"), "nest more than"),
        (shader("typealias A = B; typealias B = A;", "A a;"), "in terms of itself"),
        (shader("int f(int x = f()) { return x; }", "data[0] = f();"), "work out itself"),
        (shader("", "int huge[1000000000];"), "at most"),
        (shader("", "int huge[60000][60000]; huge[data[0]][0] = 1;"), "a type holds"),
        (shader(&format!("struct S0 {{ int a; }}\n{doubling_struct}"), "S40 s = {};"), "too large"),
        (
            shader(&format!("struct P<A, B> {{ A a; B b; }} typealias T0 = int;\n{doubling_generic}"), "T40 t;"),
            "too large",
        ),
        (
            shader(
                "interface I { I wrap(); } struct W<T> : I { I wrap() { return W<W<T>>(); } } I first() { return W<int>(); }",
                "I i = first(); while (data[0] > 0) i = i.wrap();",
            ),
            "ever more types",
        ),
    ];
    check_each(
        &cases,
        |case| case.0.chars().take(120).collect(),
        |(source, words)| {
            let diagnostics = compile_error(source, &["-target", "spirv"]);
            assert!(diagnostics.contains(words), "{}", diagnostics.chars().take(600).collect::<String>());
        },
    );
}

#[test]
fn long_flat_programs_compile() {
    let cases = [
        shader("", &format!("int x = data[0]; data[0] = x{};", " + x".repeat(10_000))),
        shader("", &format!("data[0] = data[0] > 0{};", " && data[1] > 0".repeat(2_000))),
        shader(
            "",
            &format!(
                "int x = data[0]; {} data[1] = 0;",
                repeated(2_000, |i| format!("if (x == {i}) data[1] = {i}; else "))
            ),
        ),
        shader(
            &format!("static const int table[] = {{ {} }};", repeated(60_000, |i| format!("{i},"))),
            "data[0] = table[data[0]];",
        ),
        shader(&format!("enum E {{ {} }}", repeated(5_000, |i| format!("c{i},"))), "data[0] = E.c4999;"),
        shader(
            &format!(
                "static const int c0 = 0; {}",
                repeated(3_000, |i| format!("static const int c{} = c{i} + 1;", i + 1))
            ),
            "data[0] = c3000;",
        ),
        shader(
            &format!(
                "int f0() {{ return 1; }} {}",
                repeated(3_000, |i| format!("int f{}() {{ return f{i}(); }}", i + 1))
            ),
            "data[0] = f3000();",
        ),
    ];
    check_each(
        &cases,
        |source| source.chars().take(120).collect(),
        |source| {
            assert!(compile(source, &["-target", "spirv"]).starts_with(&0x0723_0203_u32.to_le_bytes()));
        },
    );
}
