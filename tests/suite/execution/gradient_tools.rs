//! What tells a user about derivatives: `argotc run --check-gradient`, the report of checkpoints, and the errors that
//! only making a derivative finds.

use crate::support::{Scratch, compile_error, gpu};

const FUNCTIONS: &str = "
    struct Blob : IDifferentiable { int copies; no_diff float weight; float2 center; float2x2 spread[2]; }
    [Differentiable] float2 pull(Blob blob, inout float scale, out float reach, no_diff float bias, int turns) {
        for (int turn = 0; turn < turns; turn++) scale = sin(scale) + blob.center.x;
        reach = length(blob.center) * blob.weight + bias;
        return mul(blob.spread[1], blob.center) * abs(scale);
    }
    [BackwardDerivative(cube_backward)] [Differentiable] float cube(float x) { return x * x * x; }
    void cube_backward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 2 * x.p * x.p * d); }
    float plain(float x) { return x; }";

fn functions() -> Option<Scratch> {
    let scratch = gpu().map(|_| Scratch::new())?;
    scratch.write("shader.slang", FUNCTIONS);
    Some(scratch)
}

fn check<'a>(function: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["run", "shader.slang", "--check-gradient", function], more].concat()
}

#[test]
fn right_derivatives_pass_at_random_points() {
    let Some(scratch) = functions() else { return };
    let text = scratch.argotc(&check("pull", &["--set", "turns=3"])).success().text();
    // 11 inputs, 4 outputs and 16 points.
    assert!(text.starts_with("All 704 derivatives agree"), "{text}");
}

#[test]
fn a_wrong_custom_derivative_is_found() {
    let Some(scratch) = functions() else { return };
    let text = scratch.argotc(&check("cube", &["--set", "x=2"])).failure();
    for part in ["of `result` by `x`, where x = 2", "forward mode        12\n", "reverse mode        8\n"] {
        assert!(text.contains(part), "{text}");
    }
    assert!(scratch.argotc(&check("plain", &[])).failure().contains("`plain` has no derivative"));
    assert!(scratch.argotc(&check("absent", &[])).failure().contains("there is no function `absent`"));
}

fn differentiating(body: &str) -> String {
    format!(
        "RWStructuredBuffer<float> data;
         [BackwardDerivative(back)] float custom(float x) {{ return x; }}
         void back(inout DifferentialPair<float> x, float d) {{ x = diffPair(x.p, d); }}
         [Differentiable] float f(float x, int count) {{\n{body}\nreturn x; }}
         [numthreads(1, 1, 1)] void main() {{ var x = diffPair(data[0]); bwd_diff(f)(x, int(data[1]), 1); data[2] = x.d; }}"
    )
}

#[test]
fn only_what_the_way_back_reads_is_stored() {
    let report = |body: &str| {
        let flags = ["-target", "spirv", "-report-checkpoint-intermediates", "-warnings-as-errors", "all"];
        compile_error(&differentiating(body), &flags)
    };
    let text = report("for (int i = 0; i < 10; i++) x = sin(x);");
    assert!(text.contains("of `f` keeps 40 bytes") && text.contains("40 bytes for 10 values of `x`"), "{text}");
    assert!(report("for (int i = 0; i < count; i++) x = 2 * x + i;").contains("keeps 0 bytes"));
}

#[test]
fn what_cannot_be_gone_back_through_is_an_error() {
    for (body, words) in [
        ("for (int i = 0; i < count; i++) x *= custom(x) * data[3]++;", "has no room for it"),
        ("[MaxIters(4)] for (int i = 0; i < count; i++) x *= custom(x) * data[3]++;", "`[MaxIters]` is a limit"),
        ("for (;;) x *= x;", "never returns"),
    ] {
        let text = compile_error(&differentiating(body), &["-target", "spirv", "-warnings-as-errors", "90018"]);
        assert!(text.contains(words), "{text}");
    }
}
