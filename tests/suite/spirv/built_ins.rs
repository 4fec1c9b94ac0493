//! Calls every public function in `stdlib/`, generic ones with several types, and hands each target's output to its
//! judge. Arguments come from a buffer and results go to one, so that nothing is folded away.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use argotc::{Compiler, Format, Options};

use super::declarations::{self, Declaration, Generic, Parameter};
use crate::support::{Scratch, check_each, compile, compile_text, files_under, glslang, installed};
use crate::support::{compile_error, slangc, spirv_val};

/// A call matches a pattern if its description has every word of it.
struct Target {
    name: &'static str,
    /// How many choices of generic arguments to try; fewer where the judge is slow.
    variants: usize,
    /// What the target has no way to do.
    refuses: &'static [&'static str],
    /// What the target has, but its judge does not know.
    unjudged: &'static [&'static str],
}

const SPIRV: Target = Target {
    name: "spirv",
    variants: 6,
    refuses: &[
        "GatherCmpGreen",
        "GatherCmpBlue",
        "GatherCmpAlpha",
        "FloatBitwise(__ref",
        "crementCounter",
        "direct3d.",
    ],
    unjudged: &[],
};

#[rustfmt::skip]
const GLSL: Target = Target {
    name: "glsl",
    variants: 6,
    refuses: &[
        "GatherCmpGreen", "GatherCmpBlue", "GatherCmpAlpha", "FloatBitwise(__ref", "crementCounter", "OpAbort",
        "status shape=1,1,", "SampleCmpBias lowest shape=4,3,0,1,", "SampleCmpLevel status shape=4,3,",
        "SampleCmpGrad shape=4,3,0,1,", "direct3d.", "debugBreak",
    ],
    unjudged: &[],
};

#[rustfmt::skip]
const HLSL: Target = Target {
    name: "hlsl",
    variants: 4,
    refuses: &[
        "OpAbort", "getRealtimeClock", "VertexPosition", "WorkgroupCount", "ARB(", "debugBreak",
        "ray_extensions.", "footprints.",
    ],
    unjudged: &[
        "EvaluateAttribute Centroid", "SampleBias lowest", "SampleCmp lowest", "SampleCmp status", "lowest shape=4,3,",
        "shape=2,2,1,0,1,", "shape=2,2,1,1,1,", "geometry.slang matrix<uint,", "sampling.slang status shape=4,3,",
        "SampleCmpGrad shape=4,3,0,1,", "TessFactors", "ReorderThread(",
    ],
};

#[rustfmt::skip]
const CPP: Target = Target {
    name: "cpp",
    variants: 3,
    refuses: &[
        "OpAbort", "getRealtimeClock", "ARB(", "debugBreak", "ray_extensions.", "ReorderThread(", "crementCounter",
        "direct3d.", "footprints.",
    ],
    unjudged: &[],
};

/// The two below lack so much that their calls are sorted by what the compiler says of each.
const WGSL: Target = Target { name: "wgsl", variants: 2, refuses: &[], unjudged: &[] };
const METAL: Target = Target { name: "metal", ..WGSL };

/// A stage's name, glslang's name for it, and its entry point up to the calls.
const ENTRIES: &[(&str, &str, &str)] = &[
    ("compute", "comp", "[numthreads(4, 2, 1)] void entry() {"),
    ("fragment", "frag", "void entry(float2 varying : A, nointerpolation float2 flat : B) {"),
    ("geometry", "geom", "[maxvertexcount(3)] void entry(point Vertex given[1], inout STREAM stream) {"),
    ("amplification", "task", "[numthreads(1, 1, 1)] void entry() {"),
    (
        "mesh",
        "mesh",
        "[numthreads(1, 1, 1)] [outputtopology(\"triangle\")] void entry(out vertices Vertex v[3], out indices uint3 i[1]) {",
    ),
    ("raygeneration", "rgen", "void entry() {"),
    ("intersection", "rint", "void entry() {"),
    ("anyhit", "rahit", "void entry(inout Item data, BuiltInTriangleIntersectionAttributes attributes) {"),
];

const PRELUDE: &str = "struct Item { float3 a; int b; };
struct Vertex { float4 position : SV_Position; };
ByteAddressBuffer source;
RWByteAddressBuffer sink;
groupshared Item sharedItem;
void keep<T>(T value) { sink.Store<T>(source.Load(0), value); }
";

/// What a generic parameter stands for in one variant.
fn argument(declaration: &Declaration, generic: &Generic, variant: usize) -> &'static str {
    let Declaration { name, text, .. } = declaration;
    let receiver = declaration.receiver.as_deref().unwrap_or("");
    let is_texture = receiver.starts_with("__Texture");
    let compares = text.contains("float depth") || text.contains("SamplerComparisonState");
    let filters = name.starts_with("Sample") || name.starts_with("Calculate") || name.contains("Footprint") || compares;
    let choices: &[&str] = match (&*generic.name, &*generic.constraint) {
        ("L", _) => &["DefaultDataLayout", "Std430DataLayout"],
        ("Flags", _) => &["RAY_FLAG_NONE", "RAY_FLAG_FORCE_OPAQUE"],
        ("N" | "S", _) if is_texture && compares => &["2", "1"],
        ("N" | "S", _) if is_texture => &["2", "1", "3"],
        ("A", "int") => &["0", "1", "0", "1", "0", "0"],
        ("C", "int") if is_texture => &["0", "1", "1", "0", "0", "0"],
        ("Access", _) if receiver.contains("T, 4, 3") => &["0"],
        ("Access", _) => &["0", "0", "0", "1"],
        ("Shadow", _) if compares => &["1"],
        ("Shadow", _) => &["0"],
        ("R", _) => &["4", "2", "3", "1"],
        (_, "int") => &["3", "4", "2"],
        ("U", _) => &["uint", "float", "int"],
        (_, _) if is_texture && compares => &["float"],
        (_, _) if is_texture && filters => &["float4", "float", "half2", "float3"],
        (_, _) if is_texture => &["float4", "uint", "int2", "half4", "float"],
        (_, _) if name == "workgroupUniformLoad" => &["Item"],
        (_, _) if receiver.contains("Stream") => &["Vertex"],
        (_, _) if text.contains("(T input") => &["float2"],
        (_, _) if text.contains("__ref") && generic.name == "T" || receiver.starts_with("Atomic") => {
            &["uint", "int", "uint64_t"]
        }
        (_, "__Bytes") => &["ByteAddressBuffer", "RWByteAddressBuffer"],
        (_, "__WritableBytes") => &["RWByteAddressBuffer"],
        (_, "__Floats") => &["float", "float3", "half2", "double", "float2x3", "half"],
        (_, "__Integers") => &["uint", "int3", "int16_t2", "uint64_t", "int2x2", "int64_t2"],
        (_, "__Numbers") => &["int", "float4", "uint2", "double2", "float3x2", "half"],
        (_, "__Values") => &["bool", "float2", "int", "uint3", "float2x2", "bool3"],
        (_, "__BuiltinFloatingPointType") => &["float", "half", "double"],
        (_, "__BuiltinIntegerType") => &["int", "uint16_t"],
        (_, "__BuiltinArithmeticType") => &["float", "int", "half", "uint", "double"],
        (_, "__BuiltinType") => &["float", "int", "bool"],
        (_, "") if text.contains("non_uniform") => &["uint"],
        (_, "") if name == "abort" => &["float3", "bool", "double"],
        (_, "") if receiver.contains("Buffer") || receiver == "B" => &["Item", "float2", "uint"],
        (_, "") => &["Item"],
        (_, constraint) => panic!("no types are listed for `{constraint}`"),
    };
    choices[variant % choices.len()]
}

/// One shader, which calls the functions of one file in one stage.
#[derive(Default)]
struct Shader {
    /// One global for each type of resource.
    resources: Vec<String>,
    calls: BTreeSet<String>,
    /// The first call to match each pattern of refusal.
    refused: BTreeMap<&'static str, String>,
}

impl Shader {
    fn resource(&mut self, ty: &str) -> String {
        let index = self.resources.iter().position(|known| known == ty).unwrap_or_else(|| {
            self.resources.push(ty.to_owned());
            self.resources.len() - 1
        });
        format!("resource{index}")
    }

    /// An expression for a parameter of type `ty`, which may be a variable that `before` declares.
    fn value(&mut self, parameter: &Parameter, ty: &str, before: &mut String, after: &mut String) -> String {
        let (name, ty) = (&parameter.name, ty.trim_start_matches("constexpr "));
        let is_offset = ty.contains("int") && ty != "uint" && (name == "offset" || ty == "int2" && name.len() == 1);
        match (&*parameter.mode, ty) {
            ("__ref", "Item") => "sharedItem".into(),
            ("__ref", _) => self.resource(&format!("RWStructuredBuffer<{ty}>")) + "[1]",
            ("out" | "inout", _) => {
                write!(before, "{ty} {name}_ = source.Load<{ty}>(0); ").unwrap();
                write!(after, " keep({name}_);").unwrap();
                format!("{name}_")
            }
            _ if name == "alignment" => "16".into(),
            (_, "String") => "\"%f %d\"".into(),
            (_, "__Rest") => "1.5, 2".into(),
            (_, "MemoryOrder") => "MemoryOrder.SeqCst".into(),
            (_, "SamplerState" | "SamplerComparisonState" | "RaytracingAccelerationStructure") => self.resource(ty),
            _ if name == "input" => "varying".into(),
            _ if is_offset || name == "vertex" && ty == "uint" => format!("{ty}(1)"),
            _ => format!("source.Load<{ty}>({})", 64 * name.len()),
        }
    }

    /// Statements that make the call, and the type of its receiver.
    fn call(&mut self, declaration: &Declaration, variant: usize) -> (String, String) {
        let Declaration { name, generics, parameters, text, .. } = declaration;
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let substitute = |ty: &str| -> String {
            let replace = |piece: &str| {
                let word = piece.trim_end_matches(|c| !is_word(c));
                let generic = generics.iter().find(|generic| generic.name == word);
                generic.map_or(word, |generic| argument(declaration, generic, variant)).to_owned()
                    + &piece[word.len()..]
            };
            ty.split_inclusive(|c| !is_word(c)).map(replace).collect()
        };
        let (mut before, mut after) = (String::new(), String::new());
        let receiver_type = declaration.receiver.as_deref().map(substitute);
        let receiver = receiver_type.as_deref().map(|ty| match ty.split('<').next().unwrap() {
            "Atomic" => self.resource(&format!("RWStructuredBuffer<{ty}>")) + "[1]",
            "RayQuery" => {
                let scene = self.resource("RaytracingAccelerationStructure");
                before = format!("{ty} query; query.TraceRayInline({scene}, 0, 255, source.Load<RayDesc>(0)); ");
                "query".into()
            }
            _ if ty.contains("Stream") => "stream".into(),
            _ => self.resource(ty),
        });
        let receiver_type = receiver_type.unwrap_or_default();
        let value = |parameter: &Parameter| self.value(parameter, &substitute(&parameter.ty), &mut before, &mut after);
        let values: Vec<_> = parameters.iter().map(value).collect();
        let (result, list) = (substitute(&declaration.result), values.join(", "));

        let call = match (receiver, name.strip_prefix("operator")) {
            (Some(receiver), _) if name == "__subscript" => {
                let store = format!("{receiver}[{list}] = source.Load<{result}>(0)");
                match (text.contains(" set"), text.contains(" get") || text.contains(" ref")) {
                    (true, false) => return (store + ";", receiver_type),
                    (true, true) => after += &(store + ";"),
                    (false, _) => {}
                }
                format!("{receiver}[{list}]")
            }
            (Some(receiver), _) if declaration.result == "T" && text.contains("<T>(") => {
                format!("{receiver}.{name}<{result}>({list})")
            }
            (Some(receiver), _) => format!("{receiver}.{name}({list})"),
            (None, Some(operator)) if text.contains("__prefix") => format!("{operator}{list}"),
            (None, Some(operator)) => format!("{} {operator} {}", values[0], values[1..].concat()),
            (None, None) if name == "GetAttributeAtVertex" => format!("{name}({})", list.replace("varying", "flat")),
            (None, None) => format!("{name}({list})"),
        };
        let statement = match &*result {
            "void" if text.contains("_hit\")") || name == "abort" => {
                format!("if (source.Load({}) != 0) {call}", 4 * name.len())
            }
            "void" => call,
            _ => format!("keep({call})"),
        };
        (format!("{before}{statement};{after}"), receiver_type)
    }

    fn source(&self, stage: &str, stream: &str, calls: &[&String]) -> String {
        let mut source = PRELUDE.to_owned();
        for (index, ty) in self.resources.iter().enumerate() {
            let attachment =
                if ty.contains(", 6, 2,") { format!("[vk::input_attachment_index({index})] ") } else { "".into() };
            writeln!(source, "{attachment}{ty} resource{index};").unwrap();
        }
        let entry = ENTRIES.iter().find(|entry| entry.0 == stage).expect("the stage has an entry").2;
        writeln!(source, "[shader(\"{stage}\")] {}", entry.replace("STREAM", &format!("{stream}<Vertex>"))).unwrap();
        calls.iter().for_each(|call| writeln!(source, "    {{ {call} }}").unwrap());
        source + "}\n"
    }

    /// Metal has few slots, so this declares only the resources that the calls name. naga gives no lane an index in a
    /// group of several rows.
    fn source_for(&self, stage: &str, calls: &[&String]) -> String {
        let source = self.source(stage, "", calls).replace("numthreads(4, 2, 1)", "numthreads(8, 1, 1)");
        let words: BTreeSet<_> = calls.iter().flat_map(|call| call.split(|it: char| !it.is_alphanumeric())).collect();
        let is_unused = |line: &str| {
            let name = line.strip_suffix(';').and_then(|line| line.rsplit(' ').next());
            name.is_some_and(|name| name.starts_with("resource") && !words.contains(name))
        };
        source.lines().filter(|line| !is_unused(line)).flat_map(|line| [line, "\n"]).collect()
    }
}

struct Case {
    name: String,
    stage: String,
    source: String,
    is_refused: bool,
}

/// The stage that a declaration is tried in; a library body inherits the limits of what it calls.
fn stage_of<'d>(declaration: &'d Declaration, file: &str) -> &'d str {
    let receiver = declaration.receiver.as_deref().unwrap_or("");
    match declaration.stage.as_deref() {
        Some(stage) => stage,
        None if file == "ray_values.slang" => "intersection",
        None if declaration.name.starts_with("Evaluate") => "fragment",
        None if receiver.contains("RasterizerOrdered") || receiver.contains("N, 2, A") => "fragment",
        None => "compute",
    }
}

/// By file, stage and kind of stream.
fn shaders(target: &Target) -> BTreeMap<[String; 3], Shader> {
    let mut shaders = BTreeMap::<_, Shader>::new();
    for path in files_under("stdlib", "slang") {
        let file = path.file_name().unwrap().to_str().unwrap();
        // The language's own types are tested with the language, tensors with CUDA, and Argot's module with the CPU.
        let is_language =
            file.starts_with("core") || matches!(file, "derivatives.slang" | "functions.slang" | "ordered.slang");
        if is_language || file.starts_with("tensor") || !path.parent().unwrap().ends_with("stdlib") {
            continue;
        }
        for declaration in declarations::read(&path) {
            let stage = stage_of(&declaration, file);
            if target.name == "cpp" && matches!(stage, "fragment" | "geometry" | "amplification" | "mesh") {
                continue;
            }
            let stream = declaration.receiver.as_deref().and_then(|ty| ty.strip_suffix("Stream<T>")).unwrap_or("");
            let shader = shaders.entry([file, stage, stream].map(String::from)).or_default();
            for variant in 0..target.variants {
                let (call, receiver) = shader.call(&declaration, variant);
                let shape = receiver.split_once(',').map_or("", |(_, shape)| shape).replace(' ', "");
                let description = format!("{file} shape={shape} {} {call}", declaration.text);
                let matches = |pattern: &&&str| pattern.split(' ').all(|word| description.contains(word));
                if let Some(pattern) = target.refuses.iter().find(matches) {
                    shader.refused.entry(pattern).or_insert(call);
                } else if !target.unjudged.iter().any(|pattern| matches(&pattern)) {
                    shader.calls.insert(call);
                }
            }
        }
    }
    shaders
}

fn check_all(target: &Target, judge: &str, check: impl Fn(&Case) + Sync) {
    if !installed(&[judge]) {
        return;
    }
    let (shaders, mut cases) = (shaders(target), Vec::new());
    let calls: usize = shaders.values().map(|shader| shader.calls.len()).sum();
    assert!(calls > 1000, "only {calls} calls were derived from the library");
    for ([file, stage, stream], shader) in &shaders {
        let case = |what: &str, calls: &[&String], is_refused| Case {
            name: format!("{file} in {stage}: {what}"),
            source: shader.source(stage, &format!("{stream}Stream"), calls),
            stage: stage.clone(),
            is_refused,
        };
        cases.push(case("all", &Vec::from_iter(&shader.calls), false));
        cases.extend(shader.refused.iter().map(|(pattern, call)| case(pattern, &[call], true)));
    }
    let check_case = |case: &Case| {
        if !case.is_refused {
            return check(case);
        }
        let error = compile_error(&case.source, &["-target", target.name]);
        let place = format!("shader.slang:{}:", case.source.lines().count() - 1);
        assert!(error.contains(&place) && !error.contains("internal"), "not an error at the call: {error}");
    };
    check_each(&cases, |case| case.name.clone(), check_case);
}

#[test]
fn all_are_valid_in_spirv() {
    check_all(&SPIRV, "spirv-val", |case| spirv_val(&compile(&case.source, &["-target", "spirv"]), &[]));
}

#[test]
fn all_are_valid_in_glsl() {
    check_all(&GLSL, "glslang", |case| {
        let stage = ENTRIES.iter().find(|entry| entry.0 == case.stage).unwrap().1;
        glslang(&compile_text(&case.source, &["-target", "glsl"]), stage);
    });
}

#[test]
fn all_are_valid_in_hlsl() {
    check_all(&HLSL, "slangc", |case| {
        let scratch = Scratch::new();
        let file = scratch.write("shader.hlsl", compile(&case.source, &["-target", "hlsl"]));
        slangc(&file, &["-target", "hlsl", "-entry", "entry", "-stage", &case.stage]);
    });
}

#[test]
fn all_are_valid_in_cpp() {
    check_all(&CPP, "g++", |case| {
        let scratch = Scratch::new();
        scratch.write("shader.cpp", compile(&case.source, &["-target", "cpp"]));
        scratch.run("g++", &["-std=c++17", "-fsyntax-only", "shader.cpp"]).success();
    });
}

/// Compiling hands the output to its judges. A call may be refused for what the language lacks, but only at its line or
/// at that of its resource.
fn check_what_is_accepted(target: &Target, stages: &[&str], least: usize) {
    let mut shaders: Vec<_> = shaders(target).into_iter().collect();
    shaders.retain(|([_, stage, _], _)| stages.contains(&stage.as_str()));
    let accepted = AtomicUsize::new(0);
    check_each(
        &shaders,
        |([file, stage, _], _)| format!("{file} in {stage}"),
        |([file, stage, _], shader)| {
            // Neither language has derivatives in a compute shader.
            let takes_derivatives = stage == "compute" && file.contains("sampling");
            let source =
                |calls: &[&String]| shader.source_for(if takes_derivatives { "fragment" } else { stage }, calls);
            let is_accepted = |call: &&String| {
                let (options, source) = (Options::new(format_of(target)), source(&[call]));
                let result = Compiler::new().with_source("shader.slang", &source).compile("shader.slang", &options);
                let error = result.as_ref().err().map(ToString::to_string);
                let is_clear = |error: &String| {
                    error.contains("shader.slang:") && !error.contains("internal") && !error.contains("the operation `")
                };
                assert!(error.iter().all(is_clear), "{source}{error:?}");
                result.is_ok()
            };
            let calls: Vec<_> = shader.calls.iter().filter(is_accepted).collect();
            accepted.fetch_add(calls.len(), Relaxed);
            for calls in calls.chunks(150) {
                compile(&source(calls), &["-target", target.name]);
            }
        },
    );
    let accepted = accepted.into_inner();
    assert!(accepted >= least, "only {accepted} calls were accepted");
}

fn format_of(target: &Target) -> Format {
    if target.name == "wgsl" { Format::Wgsl } else { Format::Metal }
}

#[test]
fn all_are_valid_or_refused_in_wgsl() {
    check_what_is_accepted(&WGSL, &["compute", "fragment"], 300);
}

#[test]
fn all_are_valid_or_refused_in_metal() {
    check_what_is_accepted(&METAL, &["compute", "fragment", "amplification", "mesh"], 300);
}
