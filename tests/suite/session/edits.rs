//! Whatever a session has seen, it gives the bytes and diagnostics of a compilation that has seen nothing.

use argotc::{Compiler, Error, Format, Options, Output, Session};

use super::KERNEL;
use crate::passes::dice::{Dice, seeds};
use crate::support::{check_each, files_under};

/// Each file with the texts that it may have. Together they hold whatever could leak between modules.
const FILES: &[(&str, &[&str])] = &[
    (
        "shapes.slang",
        &[
            "interface IArea { int area(); } interface IName { int area(); } struct Box { int side; }",
            "interface IName { int area(); } interface IArea { int area(); } struct Box { int side; int more; }",
            "interface IArea { int area(); } interface IName { int area(); } struct Box { int side; } int bad() { return b; }",
        ],
    ),
    (
        "settings.h",
        &[
            "#define SCALE 2",
            "#pragma warning(disable : 30081)\n#define SCALE 2.5",
            "#line 70 \"elsewhere\"\n#warning careful\n#define SCALE __LINE__",
            "#if __has_include(\"extra.h\")\n#include \"extra.h\"\n#else\n#define SCALE 3.5\n#endif",
        ],
    ),
    ("extra.h", &["#define SCALE 9", "#define SCALE 9 +"]),
    (
        "first.slang",
        &[
            "#include \"settings.h\"\nimport shapes; extern static const int count = 2; static int early = data2[0];
            RWStructuredBuffer<int> data2; int first() { int all[count]; all[1] = SCALE; return all[1] + early; }",
            "import shapes; int use<T : IArea>(T it) { return it.area(); } int first() { Box box = {}; return use(box); }",
            "struct { int x; } unnamed; int twin() { return 1; } int first() { return unnamed.x + max(1, 2); }",
            "[vk::constant_id(0)] const int p = 1; [vk::constant_id(1)] const int q = 2; static int early = p;
            int unused() { int a[q]; return 0; } int first() { int b[p * 2 + q]; b[early] = 1; return b[0]; }",
            "[allow(\"parameterBindingsOverlap\")] [vk::binding(7)] RWStructuredBuffer<int> a;
            [allow(\"parameterBindingsOverlap\")] [vk::binding(7)] RWStructuredBuffer<int> b;
            int first() { int unset; return a[0] + b[unset]; }",
        ],
    ),
    (
        "second.slang",
        &[
            "import shapes; extension Box : IArea { int area() { return side; } } int second() { return 2; }",
            "import shapes; extension Box : IArea { int area() { return side * 2; } } int second() { return 2.5; }",
            "import shapes; extension Box { int area() { return side; } } int second() { return 3; }",
            "static const int NEAR = 25; RWStructuredBuffer<int> more; int second() { return more[0] * NEAR; }",
            "struct { int y; } other; int twin() { return 2; } int second() { return other.y; }",
            "namespace max { static const int x = 1; } int second() { return max::x; }",
            "export static const int count = 5; static int late = 3; int second() { return late++; }",
            "int second() { return 4 }",
        ],
    ),
    ("linked.slang", &["", "export static const int count = 1;", "export static const int count = 0;"]),
];

const IMPORTS: &[&str] = &["import first; import second;", "import second; import first;", "import first;"];
const DECLARATIONS: &[&str] = &[
    "",
    "static int own = data[3]++;",
    "int second(float unused = 0) { return 7; }",
    "import shapes; extension Box : IArea { int area() { return 8; } }",
    "struct { float z; } third; static int own = data[3];",
    "export static const int count = 3;",
    "static const int own = 77;",
    "static const int own = 78;",
    "int twin() { return 3; }",
];
const VALUES: &[&str] = &[
    "first()",
    "first()",
    "first() + second()",
    "first() + twin()",
    "first() + own",
    "second() * own",
    "first() * 1.5",
    "first(.",
];

/// All that a caller can see of a result.
fn seen(outcome: &Result<Output, Error>) -> String {
    match outcome {
        Ok(output) => {
            let (code, reflection) = (output.text().unwrap(), output.reflection_json().unwrap());
            format!("{:?}\n{:?}\n{code}\n{reflection}", output.warnings(), output.files_read())
        }
        Err(error) => format!("{error}\n{:?}", error.files_read()),
    }
}

/// `ARGOT_SEEDS=1000..2000` tries other seeds.
#[test]
fn edits_never_change_a_result() {
    check_each(
        &Vec::from_iter(seeds(6)),
        |seed| format!("seed {seed}"),
        |&seed| {
            let (mut dice, mut session) = (Dice(seed), Session::new());
            FILES.iter().for_each(|(path, texts)| session.set_source(path, texts[0]));
            let (mut compiled, mut spared) = (0, 0);
            for step in 0..60 {
                let (path, texts) = dice.pick(FILES);
                match dice.below(12) {
                    _ if step > 0 && dice.below(3) == 0 => {}
                    0 => session.remove_source(path),
                    1..=4 => session.set_source(path, texts[0]),
                    _ => session.set_source(path, dice.pick(texts)),
                }
                let (imports, more, value) = (dice.pick(IMPORTS), dice.pick(DECLARATIONS), dice.pick(VALUES));
                let main = format!("{imports} {more} {KERNEL} void main() {{ data[0] = {value}; }}");
                session.set_source("main.slang", main);
                let options = Options::new(dice.pick(&[Format::SpirvAssembly, Format::Hlsl])).with_reflection();
                let options = options.flags([dice.pick(&["-O1", "-O0", "-O1", "-DOTHER", "-unscoped-enum"])]).unwrap();
                let modules = &["main.slang", "linked.slang"][..=dice.below(2)];

                if dice.below(4) == 0 {
                    _ = session.check("main.slang", &options);
                }
                let mut fresh = session.compiler().session();
                let cold = match modules {
                    [only] => session.compiler().compile(only, &options),
                    _ => fresh.link(modules, &options),
                };
                let warm = session.link(modules, &options);
                assert_eq!(seen(&warm), seen(&cold), "at step {step}");
                compiled += usize::from(warm.is_ok());
                spared += usize::from(session.last_work().modules_checked <= 2);
            }
            assert!(compiled > 0 && spared > 0, "{compiled} compiled, and {spared} were spared any work");
        },
    );
}

/// The second compilation validates nothing, so it shows any later phase that relies on that.
#[test]
fn shaders_compile_the_same_without_being_checked_again() {
    let files = [files_under("shaders", "slang"), files_under("tests/programs", "slang")].concat();
    let chosen = Vec::from_iter(seeds(60).map(|seed| &files[seed as usize * 7 % files.len()]));
    check_each(
        &chosen,
        |path| path.display().to_string(),
        |path| {
            let (mut session, options) = (Session::new(), Options::new(Format::SpirvAssembly).with_reflection());
            let cold = session.compile(path, &options);
            assert_eq!(seen(&session.compile(path, &options)), seen(&cold));
            assert!(cold.is_err() || session.last_work().modules_checked == 0);
        },
    );
}

/// Each finds the built-ins of those before it already read.
#[test]
fn shaders_compile_the_same_after_others() {
    let files = [files_under("shaders", "slang"), files_under("tests/programs", "slang")].concat();
    let (mut session, options) = (Session::new(), Options::new(Format::SpirvAssembly).with_reflection());
    for path in seeds(60).map(|seed| &files[seed as usize * 11 % files.len()]) {
        let (warm, cold) = (session.compile(path, &options), Compiler::new().compile(path, &options));
        assert_eq!(seen(&warm), seen(&cold), "{}", path.display());
    }
}

#[test]
fn a_long_chain_of_constants_is_no_deeper_when_it_is_not_checked_again() {
    let chain: String = (0..600).map(|index| format!("static const int c{} = c{index} + 1;\n", index + 1)).collect();
    let mut session =
        Compiler::new().with_source("chain.slang", format!("static const int c0 = 0;\n{chain}")).session();
    for (edit, more) in ["static const int c1 = 0;", "", "", "namespace other {}"].iter().enumerate() {
        session.set_source(
            "main.slang",
            format!("import chain; {more} {KERNEL} void main() {{ int a[c600]; data[{edit}] = 1; }}"),
        );
        session.compile("main.slang", &Options::new(Format::Spirv)).unwrap();
    }
}

/// Each of these reaches into the import, whose checker is kept from the edit before.
#[test]
fn a_module_can_change_what_it_imports() {
    let library = "extern static const int count = 2; int hook(); struct Box { int side; }
        [Differentiable] float square(float x) { return x * x; }
        [Differentiable] float twice(float x) { return 2 * square(x); }
        int counted() { int all[count + 1]; return all.getCount(); }
        int hooked() { return hook(); }";
    let slope = "int(fwd_diff(twice)(diffPair(float(data[1]), 1.0)).d)";
    let offer = "[ForwardDerivativeOf(square)] DifferentialPair<float> steep(DifferentialPair<float> x)
        { return diffPair(x.p, 99 * x.d); }";
    let edits = [
        ("export static const int count = 6;", "counted()"),
        ("int hook() { return 5; }", "hooked()"),
        ("extension Box { int area() { return side; } }", "Box(3).area()"),
        (offer, slope),
    ];
    let (mut session, options) = (Session::new(), Options::new(Format::Hlsl).with_reflection());
    session.set_source("library.slang", library);
    for (more, value) in edits.into_iter().flat_map(|edit| [("", "counted()"), ("", slope), edit]) {
        session
            .set_source("main.slang", format!("import library; {more} {KERNEL} void main() {{ data[0] = {value}; }}"));
        let (warm, cold) =
            (session.compile("main.slang", &options), session.compiler().compile("main.slang", &options));
        assert!(cold.is_ok(), "{}", seen(&cold));
        assert_eq!(seen(&warm), seen(&cold), "with {more}");
    }
}
