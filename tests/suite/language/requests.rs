//! No attribute or modifier is dropped in silence: each changes the output or the messages, or is excused here.

use argotc::testing::attributes_and_modifiers;
use argotc::{Compiler, Format, Options};

use crate::support::check_each;

/// Those that change nothing by right, each with the reason.
const EXCUSED: &[(&str, &str)] = &[
    ("[vk::aliased_pointer [open linear highp", "asks for the default"),
    ("[CudaKernel [AutoPyBindCUDA [TorchEntryPoint [PyExport", "matters only to CUDA and PyTorch"),
    ("[__requiresNVAPI", "guides only slangc's own checks and passes"),
    ("inline", "means nothing in HLSL or in Slang"),
    ("dyn some dynamic_uniform", "is a promise, which cannot change what a correct program computes"),
    ("__pack_row_major __pack_column_major", "is how `#pragma pack_matrix` is noted, and cannot be written"),
    (
        "[Differentiable [ForwardDifferentiable [PreferRecompute [PreferCheckpoint [ForwardDerivative \
         [BackwardDerivative [ForwardDerivativeOf [BackwardDerivativeOf [PrimalSubstitute [PrimalSubstituteOf \
         [TreatAsDifferentiable [DerivativeMember [NoDiffThis [MaybeDifferentiable [MaxIters no_diff",
        "matters only to a derivative",
    ),
];

const PRELUDE: &str = r#"
RWStructuredBuffer<float> o;
struct V { float4 p : SV_Position; }
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }
#define RUN(...) [shader("compute")] [numthreads(2, 2, 1)] void main() { __VA_ARGS__ }
#define SHADE(...) [shader("fragment")] float4 main(__VA_ARGS__) : SV_Target { return c; }
#define GEOMETRY(input) [shader("geometry")] [maxvertexcount(1)] void main(input, inout PointStream<V> s) {}
#define MESH(...) [shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")] void main(__VA_ARGS__) {}
#define HULL Factors f() { return {}; } [shader("hull")] [domain("tri")]
#define PATCH V main(InputPatch<V, 3> v) { return v[0]; }
#define LOOP for (int i = 0; i < 40; i++) o[i] += i;
#define TWICE float f(int i) { LOOP return o[i]; } RUN(o[0] = f(1) + f(2);)
#define COPY RWStructuredBuffer<float> b; RUN(b[0] = b[1];)
#define TWO_KINDS interface I { float f(); } \
    struct A : I { float f() { return 1; } } struct B : I { float f() { return 2; } }
"#;

const SEALED: &str = "module sealed; [sealed] public interface ISealed {} public interface IFree {}
    internal float hidden() { return 1; } public float shown() { return 2; }";

/// The output and the messages for each target. Places are left out, since removing a word moves them.
fn outcome(program: &str) -> Vec<(Option<Vec<u8>>, Vec<String>)> {
    let source = format!("{PRELUDE}{program}");
    let compiler = Compiler::new().with_source("main.slang", source).with_source("sealed.slang", SEALED);
    let compile = |format| {
        let (bytes, diagnostics) = match compiler.compile("main.slang", &Options::new(format)) {
            Ok(output) => (Some(output.bytes().to_vec()), output.warnings().to_vec()),
            Err(error) => (None, error.diagnostics().to_vec()),
        };
        (bytes, diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect())
    };
    [Format::Spirv, Format::Glsl, Format::Hlsl].map(compile).into()
}

fn programs() -> Vec<&'static str> {
    include_str!("requests.txt").lines().filter(|line| line.contains("<<") && !line.starts_with("//")).collect()
}

/// The attribute or modifier that a program is about.
fn subject(program: &str) -> &str {
    let marked = program.split_once("// ").or(program.split_once("<<")).unwrap().1;
    marked.split(['(', ']', '>']).next().unwrap()
}

#[test]
fn each_attribute_and_modifier_has_a_program_or_an_excuse() {
    let excused = EXCUSED.iter().flat_map(|(words, _)| words.split_whitespace());
    let (mut covered, mut known): (Vec<_>, _) =
        (programs().into_iter().map(subject).chain(excused).collect(), attributes_and_modifiers());
    covered.sort_unstable();
    known.sort_unstable();
    assert_eq!(covered, known);
}

#[test]
fn each_attribute_and_modifier_changes_the_output_or_the_messages() {
    check_each(&programs(), ToString::to_string, |program| {
        let pieces: Vec<_> = program.split("<<").flat_map(|piece| piece.split(">>")).collect();
        let (with, without) =
            (outcome(&pieces.concat()), outcome(&pieces.iter().step_by(2).copied().collect::<String>()));
        assert!(with.iter().chain(&without).any(|(output, _)| output.is_some()), "neither compiles: {with:?}");
        assert!(with != without, "it changes nothing");
    });
}
