//! Calls every public function in `stdlib/`, generic ones with several types, and hands each target's output to its
//! judge. Arguments come from a buffer and results go to one, so that nothing is folded away.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::declarations::{self, Declaration, Generic, Parameter};
use crate::support::{Scratch, check_each, compile, compile_text, files_under, glslang, installed};
use crate::support::{read_hlsl_back, spirv_val};

const VARIANTS: usize = 6;

/// Parts of the declarations that a target refuses.
const MISSING: &[(&str, &[&str])] = &[
    ("spirv", &["GatherCmpGreen", "GatherCmpBlue", "GatherCmpAlpha", "FloatBitwise(__ref", "crementCounter"]),
    ("glsl", &["GatherCmpGreen", "GatherCmpBlue", "GatherCmpAlpha", "FloatBitwise(__ref", "crementCounter"]),
    ("hlsl", &["getRealtimeClock", "InvocationInterlock", "Motion", "CurrentTime", "Reorder", "ClusterID"]),
    ("cpp", &["getRealtimeClock", "Motion", "CurrentTime", "Reorder", "ClusterID"]),
];

/// A stage's name, glslang's name for it, and its entry point up to the calls.
const ENTRIES: &[(&str, &str, &str)] = &[
    ("compute", "comp", "[numthreads(4, 2, 1)] void main() {"),
    ("fragment", "frag", "void main(float2 varying : A, nointerpolation float2 flat : B) {"),
    ("geometry", "geom", "[maxvertexcount(3)] void main(point Vertex given[1], inout STREAM stream) {"),
    ("amplification", "task", "[numthreads(1, 1, 1)] void main() {"),
    (
        "mesh",
        "mesh",
        "[numthreads(1, 1, 1)] [outputtopology(\"triangle\")] void main(out vertices Vertex v[3], out indices uint3 i[1]) {",
    ),
    ("raygeneration", "rgen", "void main() {"),
    ("intersection", "rint", "void main() {"),
    ("anyhit", "rahit", "void main(inout Item data, BuiltInTriangleIntersectionAttributes attributes) {"),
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
    let filters = name.starts_with("Sample") || name.starts_with("Calculate") || compares;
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
        (_, _) if receiver.contains("Stream") => &["Vertex"],
        (_, _) if text.contains("(T input") => &["float2"],
        (_, _) if text.contains("__ref") && generic.name == "T" || receiver.starts_with("Atomic") => {
            &["uint", "int", "uint64_t"]
        }
        (_, "__Floats") => &["float", "float3", "half2", "double", "float2x3", "half"],
        (_, "__Integers") => &["uint", "int3", "int16_t2", "uint64_t", "int2x2", "int64_t2"],
        (_, "__Numbers") => &["int", "float4", "uint2", "double2", "float3x2", "half"],
        (_, "__Values") => &["bool", "float2", "int", "uint3", "float2x2", "bool3"],
        (_, "__BuiltinFloatingPointType") => &["float", "half", "double"],
        (_, "__BuiltinArithmeticType") => &["float", "int", "half", "uint", "double"],
        (_, "__BuiltinType") => &["float", "int", "bool"],
        (_, "") if text.contains("non_uniform") => &["uint"],
        (_, "") if receiver.contains("Buffer") => &["Item", "float2", "uint"],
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
        let name = &parameter.name;
        let is_offset = ty.contains("int") && ty != "uint" && (name == "offset" || ty == "int2" && name.len() == 1);
        match (&*parameter.mode, ty) {
            ("__ref", "Item") => "sharedItem".into(),
            ("__ref", _) => self.resource(&format!("RWStructuredBuffer<{ty}>")) + "[1]",
            ("out" | "inout", _) => {
                write!(before, "{ty} {name}_ = source.Load<{ty}>(0); ").unwrap();
                write!(after, " keep({name}_);").unwrap();
                format!("{name}_")
            }
            (_, "String") => "\"%f %d\"".into(),
            (_, "__Rest") => "1.5, 2".into(),
            (_, "MemoryOrder") => "MemoryOrder.SeqCst".into(),
            (_, "SamplerState" | "SamplerComparisonState" | "RaytracingAccelerationStructure") => self.resource(ty),
            _ if name == "input" => "varying".into(),
            _ if is_offset || name == "vertex" && ty == "uint" => format!("{ty}(1)"),
            _ => format!("source.Load<{ty}>({})", 64 * name.len()),
        }
    }

    fn add_call(&mut self, declaration: &Declaration, variant: usize) {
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
        let receiver = declaration.receiver.as_deref().map(substitute).map(|ty| match ty.split('<').next().unwrap() {
            "Atomic" => self.resource(&format!("RWStructuredBuffer<{ty}>")) + "[1]",
            "RayQuery" => {
                let scene = self.resource("RaytracingAccelerationStructure");
                before = format!("{ty} query; query.TraceRayInline({scene}, 0, 255, source.Load<RayDesc>(0)); ");
                "query".into()
            }
            _ if ty.contains("Stream") => "stream".into(),
            _ => self.resource(&ty),
        });
        let value = |parameter: &Parameter| self.value(parameter, &substitute(&parameter.ty), &mut before, &mut after);
        let values: Vec<_> = parameters.iter().map(value).collect();
        let (result, list) = (substitute(&declaration.result), values.join(", "));

        let call = match (receiver, name.strip_prefix("operator")) {
            (Some(receiver), _) if name == "__subscript" => {
                let store = format!("{receiver}[{list}] = source.Load<{result}>(0)");
                match (text.contains(" set"), text.contains(" get") || text.contains(" ref")) {
                    (true, false) => {
                        self.calls.insert(store + ";");
                        return;
                    }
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
            "void" if text.contains("_hit\")") => format!("if (source.Load({}) != 0) {call}", 4 * name.len()),
            "void" => call,
            _ => format!("keep({call})"),
        };
        self.calls.insert(format!("{before}{statement};{after}"));
    }

    fn source(&self, stage: &str, stream: &str) -> String {
        let mut source = PRELUDE.to_owned();
        for (index, ty) in self.resources.iter().enumerate() {
            let attachment =
                if ty.contains(", 6, 2,") { format!("[vk::input_attachment_index({index})] ") } else { "".into() };
            writeln!(source, "{attachment}{ty} resource{index};").unwrap();
        }
        let entry = ENTRIES.iter().find(|entry| entry.0 == stage).expect("the stage has an entry").2;
        writeln!(source, "[shader(\"{stage}\")] {}", entry.replace("STREAM", &format!("{stream}<Vertex>"))).unwrap();
        self.calls.iter().for_each(|call| writeln!(source, "    {{ {call} }}").unwrap());
        source + "}\n"
    }
}

struct Case {
    name: String,
    stage: String,
    source: String,
}

/// The stage that a declaration is tried in; a library body inherits the limits of what it calls.
fn stage_of<'d>(declaration: &'d Declaration, file: &str) -> &'d str {
    let receiver = declaration.receiver.as_deref().unwrap_or("");
    match declaration.stage.as_deref() {
        Some(stage) => stage,
        None if file == "ray_values" => "intersection",
        None if declaration.name.starts_with("Evaluate") => "fragment",
        None if receiver.contains("RasterizerOrdered") || receiver.contains("N, 2, A") => "fragment",
        None => "compute",
    }
}

fn cases(target: &str) -> Vec<Case> {
    let missing = MISSING.iter().find(|(name, _)| *name == target).unwrap().1;
    let mut shaders = BTreeMap::<_, Shader>::new();
    for path in files_under("stdlib", "slang") {
        let file = path.file_stem().unwrap().to_str().unwrap();
        // The language's own types are tested with the language, and Argot's module with the CPU target.
        if file.starts_with("core") || !path.parent().unwrap().ends_with("stdlib") {
            continue;
        }
        for declaration in declarations::read(&path) {
            let stage = stage_of(&declaration, file);
            let is_raster = matches!(stage, "fragment" | "geometry" | "amplification" | "mesh");
            let whole = format!("{} {}", declaration.receiver.as_deref().unwrap_or(""), declaration.text);
            if missing.iter().any(|part| whole.contains(part)) || target == "cpp" && is_raster {
                continue;
            }
            let stream = declaration.receiver.as_deref().and_then(|ty| ty.strip_suffix("Stream<T>")).unwrap_or("");
            let shader = shaders.entry((file.to_owned(), stage.to_owned(), stream.to_owned())).or_default();
            (0..VARIANTS).for_each(|variant| shader.add_call(&declaration, variant));
        }
    }
    let calls: usize = shaders.values().map(|shader| shader.calls.len()).sum();
    assert!(calls > 1500, "only {calls} calls were derived from the library");
    let case = |((file, stage, stream), shader): ((String, String, String), Shader)| Case {
        name: format!("{file} in {stage} {stream}"),
        source: shader.source(&stage, &format!("{stream}Stream")),
        stage,
    };
    shaders.into_iter().map(case).collect()
}

fn check_all(target: &str, judge: &str, check: impl Fn(&Case) + Sync) {
    if installed(&[judge]) {
        check_each(&cases(target), |case| case.name.clone(), check);
    }
}

#[test]
fn all_are_valid_in_spirv() {
    check_all("spirv", "spirv-val", |case| spirv_val(&compile(&case.source, &["-target", "spirv"]), &[]));
}

#[test]
fn all_are_valid_in_glsl() {
    check_all("glsl", "glslang", |case| {
        let stage = ENTRIES.iter().find(|entry| entry.0 == case.stage).unwrap().1;
        glslang(&compile_text(&case.source, &["-target", "glsl"]), stage);
    });
}

#[test]
fn all_are_valid_in_hlsl() {
    check_all("hlsl", "slangc", |case| {
        read_hlsl_back(&compile_text(&case.source, &["-target", "hlsl"]), &["-entry", "main", "-stage", &case.stage]);
    });
}

#[test]
fn all_are_valid_in_cpp() {
    check_all("cpp", "g++", |case| {
        let scratch = Scratch::new();
        let source = case.source.replace("void main(", "void entry(");
        scratch.write("shader.cpp", compile(&source, &["-target", "cpp"]));
        scratch.run("g++", &["-std=c++17", "-fsyntax-only", "shader.cpp"]).success();
    });
}
