//! CUDA and the PyTorch binding, as far as they can be tested without a GPU. `execution::programs::cuda` builds every
//! test program, and `tests/torch/check.py` runs the modules here on a GPU.

use crate::support::{
    Scratch, check_each, compile_error, compile_file, compile_text, files_under, installed, repository,
};

const CUDA: [&str; 2] = ["-target", "cuda"];

#[test]
fn nvrtc_builds_every_torch_module() {
    if installed(&["nvrtc-is-installed"]) {
        let modules = [files_under("tests/torch", "slang"), files_under("examples/torch", "slang")].concat();
        check_each(
            &modules,
            |path| path.display().to_string(),
            |path| {
                assert!(String::from_utf8(compile_file(path, &["-target", "ptx"])).unwrap().contains(".entry"));
            },
        );
    }
}

/// The bindings are built and called for real. Only PyTorch and the launch are stand-ins.
#[test]
fn the_binding_passes_arguments_and_names_wrong_ones() {
    if !installed(&["g++", "python3", "python3-config"]) {
        return;
    }
    let scratch = Scratch::new();
    let includes = scratch.run("python3-config", &["--includes"]).success().text();
    for name in ["square", "host", "arguments"] {
        let source = compile_file(&repository(format!("tests/torch/{name}.slang")), &["-target", "torch-binding"]);
        scratch.write("binding.cpp", source);
        let (define, launch) = (format!("-DTORCH_EXTENSION_NAME={name}"), repository("tests/suite/cuda/launch.cpp"));
        let fixed = ["-std=c++17", "-shared", "-fPIC", "binding.cpp", launch.to_str().unwrap(), &define, "-o"];
        let flags: Vec<_> = fixed.into_iter().map(String::from).chain([format!("{name}.so")]).collect();
        scratch.run("g++", &[flags, includes.split_whitespace().map(String::from).collect()].concat()).success();
    }
    scratch.write("binding.py", include_str!("binding.py"));
    scratch.run("python3", &["binding.py"]).success();
}

#[test]
fn parameters_lie_where_slangc_puts_them() {
    let source = "
        struct S { float a; float2 b; float3 c; float4 d; half e; half3 f; bool g; bool2 h; double3 i; float2x2 j; };
        Sampler2D combined; RWStructuredBuffer<float> output; uniform S s;
        [shader(\"compute\")] [numthreads(1, 1, 1)] void computeMain() { output[0] = s.j[1][0]; }";
    let scratch = Scratch::new();
    scratch.write("shader.slang", source);
    scratch
        .argotc(&["shader.slang", "-target", "cuda", "-o", "shader.cu", "-reflection-json", "shader.json"])
        .success();
    let reflection: serde_json::Value = serde_json::from_str(&scratch.read_text("shader.json")).unwrap();
    let offsets = |all: &serde_json::Value| -> Vec<_> {
        all.as_array().unwrap().iter().map(|it| it["binding"]["offset"].as_u64().unwrap()).collect()
    };
    assert_eq!(offsets(&reflection["parameters"]), [0, 8, 32]);
    assert_eq!(offsets(&reflection["parameters"][2]["type"]["fields"]), [0, 8, 16, 32, 48, 52, 60, 62, 64, 88]);
}

#[test]
fn only_the_runtime_that_is_used_is_written() {
    let text =
        compile_text("RWStructuredBuffer<float> o; [numthreads(1, 1, 1)] void computeMain() { o[0] = 1; }", &CUDA);
    assert!(!text.contains("half") && !text.contains("__ballot_sync"), "{text}");
}

#[test]
fn what_cannot_be_a_kernel_is_refused() {
    let cases = [
        ("[shader(\"miss\")] void miss() {}", "OptiX is not supported"),
        ("[CudaKernel] float kernel() { return 1; }", "a kernel returns `void`"),
        ("[CudaKernel] [Differentiable] void kernel(float x) {}", "mark it `no_diff`"),
        (
            "[CudaKernel] void kernel(TensorView<float> t) { t[0] = TorchTensor<float>.alloc(1).size(0); }",
            "and not a kernel",
        ),
        (
            "void plain() {} [TorchEntryPoint] void go() { __dispatch_kernel(plain, 1, 1)(); }",
            "`plain` is not a kernel",
        ),
    ];
    for (source, words) in cases {
        let errors = compile_error(source, &CUDA);
        assert!(errors.contains(words), "{errors}");
    }
}
