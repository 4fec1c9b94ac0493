//! What the workspace answers. In a source, `^` is the cursor.

use std::path::PathBuf;

use argotc::ide::{Place, Settings, Sort, Workspace};
use tempfile::TempDir;

const SHAPES: (&str, &str) = (
    "shapes.slang",
    "module shapes;
    public interface IShape { float area(); }
    public interface ISolid : IShape {}
    /// A flat, round thing.
    public struct Disc : IShape {
        public float3 centre;
        public float radius; ///< In metres.
        float secret;
        public float area() { return radius * radius; }
        public static Disc unit() { return {}; }
    }
    public enum Side { Front, Back = 4, Both }
    float hidden() { return 1; }",
);

struct Project {
    folder: TempDir,
    workspace: Workspace,
    /// The first file, which is open.
    path: PathBuf,
    cursor: usize,
}

fn project(main: &str, others: &[(&str, &str)]) -> Project {
    project_of(&[&[("main.slang", main), SHAPES], others].concat())
}

fn project_of(files: &[(&str, &str)]) -> Project {
    let (folder, mut workspace) = (TempDir::new().unwrap(), Workspace::default());
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text.replace('^', "")).unwrap();
    }
    workspace.configure(Settings {
        roots: vec![folder.path().into()],
        searches_everywhere: true,
        ..Settings::default()
    });
    let (path, text) = (folder.path().join(files[0].0), files[0].1);
    workspace.open(&path, &text.replace('^', ""));
    Project { folder, workspace, path, cursor: text.find('^').unwrap_or(0) }
}

impl Project {
    /// Each as its file's stem and its line, from 1.
    fn lines(&self, places: &[Place]) -> String {
        let line = |Place { path, range }: &Place| {
            let line = self.workspace.text(path).unwrap().position(range.start, Default::default()).line + 1;
            format!("{}:{line}", path.file_stem().unwrap().display())
        };
        Vec::from_iter(places.iter().map(line)).join(" ")
    }

    fn messages(&mut self) -> Vec<String> {
        self.workspace.problems(&self.path).into_iter().map(|problem| problem.message).collect()
    }
}

#[track_caller]
fn assert_hover(source: &str, wanted: &[&str]) {
    let mut it = project(source, &[]);
    let hover = it.workspace.hover(&it.path, it.cursor).unwrap_or_else(|| panic!("no hover in {source}"));
    let text = format!("{}\n{}\n{}", hover.summary, hover.comment, hover.facts.join("\n"));
    assert!(wanted.iter().all(|part| text.contains(part)), "{source} gives\n{text}");
}

#[test]
fn hover() {
    assert_hover("import shapes; void f(Di^sc d) {}", &["struct Disc : IShape", "A flat, round thing.", "size 20"]);
    assert_hover("import shapes; static let side = Side.Bo^th;", &["Side.Both = 5"]);
    assert_hover("static const int N = 3; static const int M^ = N * N;", &["int M = 9"]);
    assert_hover("void f() { const float half^way = 1.0 / 2; }", &["float halfway = 0.5"]);
    assert_hover("void f(float3 v) { v.x^y; }", &["float2 xy"]);
    assert_hover("void g(int a) {} void g(float b) {} void f() { g^(1.5); }", &["void g(float b)"]);
    assert_hover("T f<T : IFloat>(^T x) { return x; }", &["T : IFloat"]);
    assert_hover("/** Twice.\n * Really. */\n#define TWICE(x) 2 * x\nstatic int a = TW^ICE(1);", &["2 * x", "Really."]);
    assert_hover("// Waits.\n[ForceInline]\nvoid w^ait() {}", &["Waits."]);
}

#[test]
fn hover_tells_the_layout() {
    assert_hover("Texture2D a; [[vk::binding(3, 1)]] Texture2D b^; void f() { broken }", &["binding 3, set 1"]);
    assert_hover("SamplerState a; cbuffer C { float x; float3 y^; }", &["In `C`: offset 16"]);
    assert_hover("struct S { float a; float3 b^; } ConstantBuffer<S> c;", &["offset 4, size 12", "In `c`: offset 16"]);
    assert_hover("import shapes; void f(Disc d) { d.rad^ius; }", &["In metres.", "offset 12"]);
}

#[test]
fn every_built_in_has_a_comment() {
    assert_hover("float3 f(float3 v) { return norm^alize(v); }", &["float3 normalize(float3", "length 1"]);
    assert_hover("TextureCube t; SamplerState s; void f() { t.Sam^ple(s, 0); }", &["filtered"]);
    let mut it = project("void f() { ^ }", &[]);
    let all = it.workspace.complete(&it.path, it.cursor).unwrap().items.into_iter();
    let bare = all.filter(|item| item.comment.is_empty() && !item.summary.is_empty() && item.sort != Sort::Macro);
    assert_eq!(Vec::from_iter(bare.map(|item| item.label)), ["f"]);
}

#[track_caller]
fn assert_offers(source: &str, wanted: &str, unwanted: &str) {
    let mut it = project(source, &[("deep/noise.slang", ""), ("deep/sizes.slangh", "")]);
    let items = it.workspace.complete(&it.path, it.cursor).map(|found| found.items).unwrap_or_default();
    let labels = Vec::from_iter(items.iter().map(|item| &item.label[..]));
    assert!(wanted.split_whitespace().all(|word| labels.contains(&word)), "{source} gives {labels:?}");
    assert!(!unwanted.split_whitespace().any(|word| labels.contains(&word)), "{source} gives {labels:?}");
}

#[test]
fn completion() {
    assert_offers("import shapes; void f(Disc d) { if (d.^\n}", "centre area", "secret f");
    assert_offers("import shapes; void f(IShape s) { s.^\n s.area(); }", "area", "radius");
    assert_offers("import shapes; void f<T : ISolid>(T s) { s.a^ }", "area", "radius");
    assert_offers("import shapes; ConstantBuffer<Disc> c; static float x = c.^", "radius", "c");
    assert_offers("import shapes; void f() { Disc::^ }", "unit", "radius");
    assert_offers("namespace a { int b; } void f() { a.^ }", "b", "f");
    assert_offers("void f(float2 v) { v.^ }", "x y xy r", "z");
    assert_offers("void f(float2x2 m) { m.^ }", "_m01 _22", "_33");
    assert_offers("Texture2D t; void f() { t.^ }", "Sample Load GetDimensions", "Store");
    assert_offers("ByteAddressBuffer b; void f() { b.^ }", "Load4 GetDimensions", "Store");
    assert_offers("void f(Texture2D.Handle t) { t.^ }", "Sample", "Store");
    assert_offers(
        "import shapes; void f(int a) { { int b; } int c; ^\n int d; }",
        "a c f Disc sin return",
        "b d hidden",
    );
    assert_offers("#define LIMIT 1\nstruct S { int own; void f() { g(^ } }", "own LIMIT", "");
    assert_offers("import shapes;\n^", "Disc struct float4 Texture2D", "");
    assert_offers("void f() { float ^ }", "", "f sin");
    assert_offers("void f() { // a.^\n }", "", "f sin");
    assert_offers("void f(int a[2][2], int i) { a[0][^ }", "i", "unroll");
}

#[test]
fn completion_outside_expressions() {
    assert_offers("[^]\nvoid f() {}", "numthreads vk::binding", "sin");
    assert_offers("[[vk::^]] Texture2D t;", "binding", "numthreads");
    assert_offers("[shader(\"^\")] void f() {}", "compute fragment", "sin");
    assert_offers("void f(uint3 id : ^) {}", "SV_DispatchThreadID", "sin");
    assert_offers("struct S { float4 p : SV_^ }", "SV_Position", "sin");
    assert_offers("import ^", "shapes deep", "main sin");
    assert_offers("import deep.^;", "noise", "shapes sizes");
    assert_offers("#include \"deep/^\"", "sizes.slangh", "shapes.slang");
    assert_offers("#i^", "include ifdef", "int");
}

#[test]
fn signatures() {
    for (source, label, argument) in [
        ("void g(int a) {} void g(int a, int b) {} void f() { g(max(1, 2), ^ }", "void g(int a, int b)", 1),
        ("void g(float2 a, int b) {} void f() { g(vector<float, 2>(1), ^1); }", "void g(float2 a, int b)", 1),
        ("T g<T>(T a) { return a; } void f() { g<int>(^); }", "T g<T>(T a)", 0),
        ("struct S { int a; float b; } void f() { S(1, ^); }", "S(int a, float b)", 1),
        ("#define M(p, q) p\nvoid f() { M(1, ^2); }", "M(p, q)", 1),
    ] {
        let mut it = project(source, &[]);
        let found = it.workspace.signatures(&it.path, it.cursor).unwrap_or_else(|| panic!("none in {source}"));
        assert_eq!((&found.all[found.active].label[..], found.argument), (label, argument));
    }
}

#[test]
fn definitions() {
    for (source, wanted) in [
        ("import sha^pes;", "shapes:1"),
        ("#include \"si^zes.slangh\"", "sizes:1"),
        ("#include \"sizes.slangh\"\n#if SI^ZE\n#endif", "sizes:2"),
        ("#define A 1\nstatic int a = A^;\n#undef A\n#define A 2", "main:1"),
        ("void g();\nvoid f() { g^(); }\nvoid g() {}", "main:3"),
        ("#define SAME(x) x\nstatic int a;\nvoid f() { SAME(a^); }", "main:2"),
        ("import shapes; void f<T : IShape>(T s) { s.ar^ea(); }", "shapes:2"),
        ("void f(int a) {\n{ int a;\n a^; } }", "main:2"),
        ("void f() { s^in(1.0); }", "math:"),
    ] {
        let mut it = project(source, &[("deep/sizes.slangh", "\n#define SIZE 1")]);
        let places = it.workspace.definitions(&it.path, it.cursor);
        assert!(it.lines(&places).starts_with(wanted), "{source} gives {places:?}");
    }
}

#[test]
fn references_reach_through_macros_and_closed_files() {
    let others = [
        ("user.slang", "import main;\n#include \"call.slangh\"\nvoid g() { CALL; }\nvoid h(int tick) { tick; }"),
        ("call.slangh", "#define CALL tick()"),
    ];
    let mut it = project("void tick();\nvoid ti^ck() {}\nvoid tick(int other) { tick(); }", &others);
    let places = it.workspace.references(&it.path, it.cursor, true, &|| false);
    assert_eq!(it.lines(&places), "call:1 main:1 main:2 main:3");
}

#[test]
fn implementations() {
    let ball = [("ball.slang", "import shapes;\nstruct Ball : ISolid {\nfloat area() { return 1; } }")];
    for (source, wanted) in
        [("void f(ISh^ape s) {}", "shapes:5 ball:2"), ("void f(IShape s) { s.a^rea(); }", "shapes:9 ball:3")]
    {
        let mut it = project(&format!("import shapes; {source}"), &ball);
        let places = it.workspace.implementations(&it.path, it.cursor, &|| false);
        assert_eq!(it.lines(&places), wanted);
    }
}

#[test]
fn rename() {
    for (source, new, wanted) in [
        ("import shapes; void f(Disc d) { d.ar^ea(); }", "size", Ok("main:1 shapes:2 shapes:9")),
        ("#define N^ 1\n#if N\nstatic int a = N;\n#endif", "COUNT", Ok("main:1 main:2 main:3")),
        ("T^ f<T : IFloat>(T x) { return x; }", "Number", Ok("main:1 main:1 main:1")),
        ("void f(int a^) { a; } void g(int b) {}", "b", Ok("main:1 main:1")),
        ("void f^(int a) {} void g() {}", "g", Err("already declared")),
        ("void f() { int a^; int b; }", "b", Err("already declared")),
        ("static int b; void f(int a^) { a = b; }", "b", Err("something else")),
        ("void f(int a^) { { int b = 1; b = a; } }", "b", Err("something else")),
        ("float f^(float x) { return sin(x); }", "sin", Err("something else")),
        ("[AttributeUsage(_AttributeTargets.Var)] struct T^agAttribute {} [Tag] int a;", "B", Err("would not do")),
        ("void f(int a^) {}", "return", Err("not a name")),
        ("void f() { s^in(1.0); }", "wave", Err("built in")),
    ] {
        let mut it = project(source, &[]);
        match (it.workspace.rename(&it.path, it.cursor, new, &|| false), wanted) {
            (Ok(places), Ok(wanted)) => assert_eq!(it.lines(&places), wanted, "{source}"),
            (Err(reason), Err(wanted)) => assert!(reason.contains(wanted), "{source} gives {reason}"),
            (found, _) => panic!("{source} gives {found:?}"),
        }
    }
}

#[test]
fn fixes_mend_their_errors() {
    for source in [
        "void f(int count) { cuont++; }",
        "import shapes; void f(Disc d) { d.radios; }",
        "void f() { int a = 1\n a++; }",
        "import shapes; void f() { hidden(); }",
        "import user;\nvoid f(Disc d) {}",
        "[numthread(1, 1, 1)] void f() {}",
        "#defin A",
    ] {
        let mut it = project(source, &[("user.slang", "import shapes;")]);
        it.workspace.open(&it.folder.path().join(SHAPES.0), SHAPES.1);
        let problems = it.workspace.problems(&it.path);
        let fix = problems[0].fix.clone().unwrap_or_else(|| panic!("no fix for {problems:?}"));
        it.workspace.edit(&fix.place.path, fix.place.range, &fix.text);
        assert_eq!(it.messages(), [""; 0], "{source}");
    }
}

#[test]
fn a_part_is_checked_with_the_file_that_includes_it() {
    let host = ("whole.slang", "module whole; struct S {}\n__include part;\n#include \"head.slang\"");
    let part = ("part.slang", "implementing whole; void f(S s) { first; }");
    let head = ("head.slang", "void g(S s) { second; }");
    for (files, wanted) in [([part, head, host], "`first`"), ([head, part, host], "`second`")] {
        let mut it = project_of(&files);
        let own =
            Vec::from_iter(it.workspace.problems(&it.path).into_iter().filter(|found| found.place.path == it.path));
        assert!(own.len() == 1 && own[0].message.contains(wanted), "{own:?}");
    }
}

#[test]
fn a_clean_body_is_checked_again_when_an_import_changes_on_disk() {
    let mut it = project("import other; void f() { g(); }", &[("other.slang", "void g() {}")]);
    assert_eq!((it.messages().len(), it.workspace.undiagnosed().len()), (0, 0));
    std::fs::write(it.folder.path().join("other.slang"), "void gone() {}").unwrap();
    assert_eq!((it.workspace.undiagnosed().len(), it.messages().len()), (1, 1));
}

#[test]
fn a_long_file_is_answered_in_full() {
    let padding = " ".repeat(50_000);
    let source = String::from_iter((0..7).map(|index| format!("void f{index}(int a) {{ a; {padding} missing; }}")));
    let mut it = project(&source, &[]);
    assert_eq!((it.messages().len(), it.workspace.highlights(&it.path).unwrap().len()), (7, 7 * 5));
}

#[test]
fn only_the_bodies_of_functions_are_left_out() {
    let source = "#define BLOCK(name) cbuffer name
        BLOCK(A) { float a; }
        cbuffer B : register(b1) { float b; }
        void defines() {
            #define C 1
        }
        float f() { return a + b + C; }";
    let mut it = project(source, &[]);
    assert_eq!(it.messages(), [""; 0]);
    it.workspace.edit(&it.path, source.len() - 1..source.len() - 1, " ");
    assert_eq!(it.messages(), [""; 0]);
}

#[test]
fn symbols() {
    let source = "[Flags]\nenum E { A = 1, B }\nnamespace n { struct S { int a, b; void f() { ; } } }";
    let mut it = project(source, &[]);
    let symbols = it.workspace.symbols(&it.path);
    let texts = symbols.iter().flat_map(|symbol| symbol.flattened()).map(|(_, symbol)| &source[symbol.range.clone()]);
    let texts = Vec::from_iter(texts);
    assert_eq!(texts[..3], ["[Flags]\nenum E { A = 1, B }", "A = 1", "B"]);
    assert_eq!(texts[5..], ["int a", "int a, b;", "void f() { ; }"]);
    let found = it.workspace.find_symbols("rds", &|| false);
    assert_eq!(
        Vec::from_iter(found.iter().map(|(_, holder, it)| (holder.as_deref(), &it.name[..]))),
        [(Some("Disc"), "radius")]
    );
}

#[test]
fn hints() {
    let source = "void g(int count, int size) {} void f(int size) { let a = 1.0; var b : int = 1; g((1), size); }";
    let mut it = project(source, &[]);
    let hints = it.workspace.hints(&it.path, 0..source.len()).unwrap();
    let shown = Vec::from_iter(hints.iter().map(|hint| (&hint.text[..], &source[hint.offset..][..3])));
    assert_eq!(shown, [("float", " = "), ("count", "(1)")]);
}
