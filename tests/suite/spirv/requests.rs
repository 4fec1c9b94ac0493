//! No flag and no capability is dropped in silence: each changes the output or the messages.

use argotc::testing::{capability_names, flag_names};
use argotc::{Compiler, Format, Options};

use super::modules::{JUDGES, compute, disassembled, fragment, operands};
use crate::support::{Scratch, compile, compile_error, compile_file, installed, repository, spirv_val};

/// Something for every flag to act on.
const SHADER: &str = r#"#warning careful
enum Shade { Dark }
interface IShape { float area(); }
struct Disc : IShape { float radius; float area() { return radius; } }
struct Data { bool on; float a; float3 b; float2x3 m; float tail[2]; }
uniform float loose;
ConstantBuffer<Data> data : register(b1);
Texture2D image : register(t2);
SamplerState filter : register(s3);
RWByteAddressBuffer bytes : register(u4);
float twice(float x) { return x * loose + x; }
[numthreads(1, 1, 1)] void generic<T>() {}
[Differentiable] float power(float x) { for (int i = 0; i < loose; i++) x *= x; return x; }
float slope(float x) { var pair = diffPair(x); bwd_diff(power)(pair, 1); return pair.d; }
float unset() { float x; return x; }
[require(hlsl)] float elsewhere() { return 1; }
[shader("vertex")] float4 place(float4 at : AT) : SV_Position { return at * twice(at.x) + twice(data.tail[1]); }
[shader("fragment")] float4 shade(float4 at : SV_Position) : SV_Target { return at.w + bytes.Load<Data>(0).b.x; }
[shader("compute")] [numthreads(8, 1, 1)] void sum(uint i : SV_GroupIndex)
{
#ifdef USE
    bytes.Store<float>(0, float(USE));
#endif
#if __has_include("rejects/names.slang") || __HLSL__
    bytes.Store(8, 1);
#endif
    bytes.Store(4, WaveActiveSum(i));
}
"#;

const FROM_HEAPS: &str = "-capability spvDescriptorHeapEXT \
    -DUSE=Texture2D(ResourceDescriptorHeap[0]).SampleLevel(SamplerDescriptorHeap[0],0,0).x";

/// Each flag, the values that follow it, the flags that both compilations start with, and the target.
const TRIALS: &[(&str, &str, &str, Format)] = &[
    ("-entry", "place", "", Format::Spirv),
    ("-stage", "fragment", "-entry place", Format::Spirv),
    ("-lang", "hlsl", "", Format::Spirv),
    ("-std", "2026", "-DUSE=(1,2)", Format::Spirv),
    ("-conformance", "Disc:IShape", "-DUSE=createDynamicObject<IShape>(0,loose).area()", Format::Spirv),
    ("-spirv-resource-heap-stride", "64", FROM_HEAPS, Format::Spirv),
    ("-spirv-sampler-heap-stride", "64", FROM_HEAPS, Format::Spirv),
    ("-spirv-unified-descriptor-heap-stride", "", FROM_HEAPS, Format::Spirv),
    ("-unscoped-enum", "", "-DUSE=int(Dark)", Format::Spirv),
    ("-report-checkpoint-intermediates", "", "-DUSE=slope(loose)", Format::Spirv),
    ("-allow-glsl", "", "-DUSE=vec2(1).x", Format::Spirv),
    ("-validate", "", "", Format::Spirv),
    ("-specialize", "int", "-entry generic", Format::Spirv),
    ("-disable-short-circuit", "", "-DUSE=i>1&&WaveActiveAnyTrue(i>2)", Format::Spirv),
    ("-zero-initialize", "", "-DUSE=unset()", Format::Spirv),
    ("-preserve-params -obfuscate -no-codegen -skip-codegen", "", "", Format::Spirv),
    ("-dxc-path", "absent", "-entry sum", Format::Dxil),
    ("-I*", "TESTS", "", Format::Spirv),
    ("-D*", "USE=1", "", Format::Spirv),
    ("-U*", "USE", "-DUSE=1", Format::Spirv),
    ("-profile", "spirv_1_6", "", Format::Spirv),
    ("-capability", "vk_mem_model", "", Format::Spirv),
    ("-restrictive-capability-check", "", "-profile spirv_1_3", Format::Spirv),
    ("-ignore-capabilities", "", "-DUSE=elsewhere()", Format::Spirv),
    ("-O0 -Onone", "", "", Format::Ir),
    ("-O -O1 -Odefault -O2 -Ohigh -O3 -Omaximal", "", "-O0", Format::Ir),
    ("-g0 -gnone", "", "-g", Format::Spirv),
    ("-g1 -gminimal -g -g2 -gstandard -g3 -gmaximal", "", "", Format::Spirv),
    ("-line-directive-mode", "standard", "", Format::Hlsl),
    ("-fp-mode -floating-point-mode", "precise", "", Format::Spirv),
    ("-denorm-mode-fp16 -denorm-mode-fp32 -denorm-mode-fp64", "ftz", "", Format::Spirv),
    ("-cpu-lanes", "4", "-entry sum", Format::Cpp),
    ("-template-dir", "absent", "", Format::Hlsl),
    ("-matrix-layout-row-major", "", "", Format::Spirv),
    ("-matrix-layout-column-major", "", "-matrix-layout-row-major", Format::Spirv),
    ("-fvk-use-scalar-layout -force-glsl-scalar-layout -fvk-use-dx-layout", "", "", Format::Spirv),
    ("-fvk-use-gl-layout -fvk-use-c-layout -fvk-invert-y -fvk-use-dx-position-w", "", "", Format::Spirv),
    ("-fvk-use-entrypoint-name", "", "-entry place", Format::Spirv),
    ("-fvk-bind-globals", "7 1", "", Format::Spirv),
    ("-fvk-b-shift -fvk-t-shift -fvk-s-shift -fvk-u-shift", "10 all", "", Format::Spirv),
    ("-bindless-space-index", "7", "", Format::Spirv),
    ("-warnings-disable -warnings-as-errors -Wno-*", "15901", "", Format::Spirv),
    ("-W*", "15901", "-Wno-15901", Format::Spirv),
];

/// The flags that change nothing, with the reason.
const IDLE: &[(&str, &str)] = &[
    ("-Wall -Wextra -Wpedantic", "every warning is on already"),
    (
        "-experimental-feature -enable-experimental-rich-diagnostics -enable-experimental-dynamic-dispatch \
        -enable-experimental-passes -parameter-blocks-use-register-spaces -no-mangle",
        "what they turn on is always on",
    ),
    ("-Xdxc -Xdxc...", "they are DXC's, and `cli::dxil` tries them where it is installed"),
    ("-emit-ir", "the name of the output asks for a module file"),
    ("-emit-spirv-directly -emit-spirv-via-glsl -emit-cpu-via-cpp", "there is one way to each target"),
    (
        "-skip-spirv-validation -disable-non-essential-validations -validate-ir -validate-ir-detailed -serial-ir \
        -verify-debug-serial-ir -minimum-slang-optimization -disable-specialization -disable-source-map \
        -verbose-paths -report-downstream-time -module-name -file-system -spirv-core-grammar",
        "they steer parts of slangc that Argot does not have",
    ),
];

fn outcome(source: &str, format: Format, flags: &[String]) -> Result<(Vec<u8>, String), String> {
    let options = Options::new(format).with_reflection().flags(flags).expect("the flags are well formed");
    let output = Compiler::new().with_source("a.slang", source).compile("a.slang", &options);
    let output = output.map_err(|error| error.to_string())?;
    Ok((output.bytes().to_vec(), format!("{:?} {:?}", output.reflection_json(), output.warnings())))
}

#[test]
fn every_flag_changes_the_output_or_the_messages() {
    let lists = |list: &str, name| list.split_whitespace().any(|listed| listed == name);
    for name in flag_names().into_iter().filter(|&name| !IDLE.iter().any(|(list, _)| lists(list, name))) {
        let Some(&(_, values, common, format)) = TRIALS.iter().find(|trial| lists(trial.0, name)) else {
            let refusal = Options::default().flags([name.replace('*', "x")]).err().map(|error| error.to_string());
            assert!(refusal.is_some_and(|text| text.contains("is not supported")), "`{name}` needs a trial");
            continue;
        };
        let words = |line: String| -> Vec<_> {
            line.split_whitespace().map(|word| word.replace("TESTS", repository("tests").to_str().unwrap())).collect()
        };
        let given = format!("{common} {name} {values}").replace("* ", "");
        let (without, with) = (outcome(SHADER, format, &words(common.into())), outcome(SHADER, format, &words(given)));
        assert!(without != with, "`{name}` changes nothing: {:?}", with.err());
    }
}

#[test]
fn every_capability_can_choose_code() {
    for name in capability_names() {
        let source = compute("", &format!("__target_switch {{ case {name}: b[0] = 4321; break; default: break; }}"));
        let chooses = |&format: &Format| {
            let (text, _) = outcome(&source, format, &["-capability".into(), name.into()]).expect(name);
            String::from_utf8(text).unwrap().contains("4321")
        };
        let targets = ["spirv-asm", "glsl", "hlsl", "metal", "cuda"].map(str::parse);
        assert!(targets.iter().flatten().any(chooses), "`{name}` changes nothing");
    }
}

#[test]
fn a_capability_holds_with_what_it_implies_and_only_on_its_own_targets() {
    let chooses = |case: &str, target: &str, flags: &str| {
        let source = compute("", &format!("__target_switch {{ case {case}: b[0] = 4321; break; default: break; }}"));
        let flags: Vec<_> = ["-target", target].into_iter().chain(flags.split_whitespace()).collect();
        String::from_utf8(compile(&source, &flags)).unwrap().contains("4321")
    };
    assert!(chooses("SPV_KHR_ray_query", "spirv-asm", "-profile sm_6_6"));
    assert!(!chooses("SPV_KHR_ray_query", "spirv-asm", "-profile sm_6_4"));
    assert!(chooses("spirv_1_4", "spirv-asm", "") && !chooses("spirv_1_6", "spirv-asm", ""));
    assert!(chooses("sm_6_2", "hlsl", "-profile cs_6_6"));
    assert!(!chooses("spvRayQueryKHR", "hlsl", "-capability spvRayQueryKHR"));
    assert!(!chooses("hlsl", "spirv-asm", "-capability hlsl"));
    let refusal = compile_error(&compute("", ""), &["-capability", "spvRayQeuryKHR"]);
    assert!(refusal.contains("unknown capability `spvRayQeuryKHR`; did you mean `spvRayQueryKHR`?"), "{refusal}");
}

#[test]
fn an_old_version_is_kept_unless_the_code_needs_more() {
    if !installed(JUDGES) {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("plain.slang", compute("RWStructuredBuffer<half> h;", "b[i] = uint(h[i]);"));
    assert_eq!(scratch.argotc(&["plain.slang", "-profile", "spirv_1_0", "-o", "a.spv"]).success().stderr, "");
    scratch.run("spirv-val", &["--target-env", "vulkan1.0", "a.spv"]).success();

    scratch.write("waves.slang", compute("", "b[i] = WaveActiveSum(i);"));
    let flags = ["waves.slang", "-profile", "spirv_1_0", "-o", "a.spv", "-restrictive-capability-check"];
    assert!(scratch.argotc(&flags[..5]).success().stderr.contains("needs `spirv_1_3`"));
    scratch.run("spirv-val", &["--target-env", "vulkan1.1", "a.spv"]).success();
    assert!(scratch.argotc(&flags).failure().contains("needs `spvGroupNonUniformArithmetic`"));
}

#[test]
fn vulkans_memory_model_moves_coherence_to_each_access() {
    if !installed(JUDGES) {
        return;
    }
    let declarations = "globallycoherent RWStructuredBuffer<uint> flags; volatile RWTexture2D<uint> image;
        groupshared uint near; struct Box { globallycoherent uint ready; }; uniform Box* box;";
    let body = "near = flags[0]; AllMemoryBarrierWithGroupSync(); image[int2(0)] = image[int2(1)] + near;
        box.ready = 1; InterlockedAdd(b[0], 1);";
    let text = disassembled(&compute(declarations, body), &["-capability", "vk_mem_model"]);
    assert_eq!(operands(&text, "OpMemoryModel"), ["PhysicalStorageBuffer64 Vulkan"]);
    let count = |word| text.matches(word).count();
    let words = ["MakePointerVisible", "MakePointerAvailable", "MakeTexelVisible", "MakeTexelAvailable", "Coherent"];
    assert_eq!(words.map(count), [2, 2, 1, 1, 0], "{text}");

    let ordered = fragment("RasterizerOrderedTexture2D<float4> t;", "t[int2(uv)] += 1; return IsHelperLane();");
    disassembled(&ordered, &["-profile", "spirv_1_6+vk_mem_model"]);
    for sample in ["shaders/terrain.slang", "shaders/grass.slang", "shaders/path_tracer.slang"] {
        let flags = ["-target", "spirv", "-capability", "vk_mem_model"];
        spirv_val(&compile_file(&repository(sample), &flags), &[]);
    }
}

#[test]
fn hlsl_is_held_against_its_shader_model() {
    let scratch = Scratch::new();
    scratch.write("a.slang", compute("", "b[i] = WaveActiveSum(i);"));
    let compile = |flags: &[&str]| scratch.argotc(&[&["a.slang", "-target", "hlsl", "-profile"], flags].concat());
    assert_eq!(compile(&["sm_6_0", "-restrictive-capability-check"]).success().stderr, "");
    assert!(compile(&["sm_5_1"]).success().stderr.contains("a wave operation needs `sm_6_0`"));
    assert!(compile(&["sm_5_1", "-restrictive-capability-check"]).failure().contains("a.slang:2:"));
}

#[test]
fn a_require_is_held_against_the_profile_with_its_chain_of_calls() {
    let scratch = Scratch::new();
    let declarations = "[require(spvShaderClockKHR)] void timed() {}\nvoid between() { timed(); }";
    scratch.write("a.slang", compute(declarations, "between();"));
    let compile = |flags: &str| {
        scratch.argotc(&["a.slang", "-o", "a.spv"].into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>())
    };
    assert_eq!(compile("-restrictive-capability-check").success().stderr, "");
    assert_eq!(compile("-profile spirv_1_5+shaderclock -restrictive-capability-check").success().stderr, "");
    assert!(compile("-profile spirv_1_5").success().stderr.contains("needs `spvShaderClockKHR`"));
    let report = compile("-profile spirv_1_5 -restrictive-capability-check").failure();
    assert!(report.contains("`main` uses `timed`") && report.contains("this call of `between`"), "{report}");
}

#[test]
fn what_lies_behind_an_interface_is_not_refused() {
    let declarations = "interface ISum { uint of(uint x); } uint sum<S : ISum>(S s, uint x) { return s.of(x); }
        struct Wave : ISum { [require(spvMinLod)] uint of(uint x) { return WaveActiveSum(x); } };";
    let flags = ["-target", "spirv", "-profile", "spirv_1_6", "-restrictive-capability-check"];
    compile(&compute(declarations, "b[i] = sum(Wave(), i);"), &flags);
    assert!(compile_error(&compute(declarations, "b[i] = Wave().of(i);"), &flags).contains("spvMinLod"));
}
