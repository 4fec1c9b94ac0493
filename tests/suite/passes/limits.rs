//! Inlining and unrolling end in a clear error where they would not end at all.

use crate::support::{compile, compile_error};

fn shader(functions: &str, body: &str) -> String {
    format!("RWStructuredBuffer<int> data;\n{functions}\n[numthreads(1, 1, 1)] void main() {{ {body} }}")
}

fn doubling_calls(attribute: &str) -> String {
    let level = |n: u32| format!("{attribute} void f{}() {{ f{n}(); f{n}(); }}\n", n + 1);
    shader(&format!("{attribute} void f0() {{ data[0]++; }}\n{}", (0..40).map(level).collect::<String>()), "f40();")
}

#[test]
fn a_call_tree_that_doubles_is_left_as_calls() {
    assert!(compile(&doubling_calls(""), &["-target", "spirv", "-O2"]).len() < 100_000);
}

#[test]
fn a_forced_call_tree_that_doubles_is_refused() {
    let errors = compile_error(&doubling_calls("[ForceInline]"), &["-target", "spirv"]);
    assert!(errors.contains("would add more than 1000000 instructions"), "{errors}");
}

#[test]
fn loops_that_cannot_be_unrolled_are_refused() {
    let loops = [
        ("[ForceUnroll] for (;;) data[0]++;", "within 4096 iterations"),
        ("[ForceUnroll] for (int i = 0; i < data[1]; i++) data[0]++;", "within 4096 iterations"),
        ("[ForceUnroll(4)] for (int i = 0; i < 5; i++) data[0]++;", "within 4 iterations"),
    ];
    for (body, reason) in loops {
        let errors = compile_error(&shader("", body), &["-target", "spirv"]);
        assert!(errors.contains("cannot be unrolled") && errors.contains(reason), "{errors}");
    }
}

#[test]
fn a_loop_may_take_all_the_iterations_that_it_names() {
    let text = compile(&shader("", "[ForceUnroll(4)] for (int i = 0; i < 4; i++) data[i] = i;"), &["-target", "ir"]);
    let text = String::from_utf8(text).unwrap();
    assert!(text.matches("store").count() == 4 && !text.contains("loop"), "{text}");
}

#[test]
fn inlining_stops_where_it_would_nest_too_deep() {
    let level =
        |n: u32| format!("[ForceInline] void f{}() {{ {} f{n}(); }}\n", n + 1, "if (data[0]++ > 0)".repeat(700));
    let functions = format!("void f0() {{ data[0]++; }}\n{}", (0..6).map(level).collect::<String>());
    let errors = compile_error(&shader(&functions, "f6();"), &["-target", "spirv"]);
    assert!(errors.contains("nest statements more than 4096 deep"), "{errors}");
}

#[test]
fn many_variables_and_many_exits_do_not_multiply() {
    let each = |line: &dyn Fn(u32) -> String| (0..1000).map(line).collect::<String>();
    let body = format!(
        "{} while (data[0] > 0) {{ {} }} {}",
        each(&|n| format!("int v{n} = 0;")),
        each(&|n| format!("v{n}++; if (data[{n}] > 0) break;")),
        each(&|n| format!("data[{n}] = v{n};")),
    );
    // Every variable at every exit would take 8 MB.
    assert!(compile(&shader("", &body), &["-target", "spirv"]).len() < 2 << 20);
}
