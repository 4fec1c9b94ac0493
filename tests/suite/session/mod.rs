//! Sessions: what they keep, how they link, and that they never change a result.

mod edits;

use std::io;
use std::path::Path;

use argotc::{Compiler, FileLoader, Format, Options, Session, Stage};

use crate::support::Scratch;

const KERNEL: &str = "RWStructuredBuffer<int> data; [shader(\"compute\")] [numthreads(1, 1, 1)]";

fn session(files: &[(&str, &str)]) -> Session {
    let mut session = Session::new();
    files.iter().for_each(|(path, text)| session.set_source(path, *text));
    session
}

fn hlsl() -> Options {
    Options::new(Format::Hlsl)
}

#[track_caller]
fn linked(session: &mut Session, modules: &[&str], options: &Options) -> String {
    session.link(modules, options).unwrap().text().unwrap().to_string()
}

#[test]
fn does_again_only_what_an_edit_reaches() {
    let main = |sum: &str| {
        format!(
            "import left; import right; extension int {{ int one() {{ return 1; }} }} {KERNEL} void main() {{ data[0] = {sum}; }}"
        )
    };
    let mut session = session(&[
        ("base.slang", "int base() { return 1; }"),
        ("left.slang", "import base; int left() { return base(); }"),
        ("right.slang", "#include \"value.h\"\nint right() { return VALUE; }"),
        ("value.h", "#define VALUE 2"),
    ]);
    let steps = [
        ("main.slang", main("left() + right()"), (4, 4)),
        ("main.slang", main("left() + right()"), (0, 0)),
        ("main.slang", main("left() + right() * 2"), (1, 1)),
        ("base.slang", "int base() { return 10; }".into(), (1, 3)),
        ("value.h", "#define VALUE 20".into(), (1, 2)),
    ];
    for (path, text, expected) in steps {
        session.set_source(path, text);
        let code = linked(&mut session, &["main.slang"], &hlsl());
        let work = session.last_work();
        assert_eq!((work.files_parsed, work.modules_checked), expected, "after an edit of {path}");
        assert_eq!(code, session.compiler().compile("main.slang", &hlsl()).unwrap().text().unwrap());
    }
}

#[test]
fn notices_edits_on_disk_and_files_that_appear() {
    let scratch = Scratch::new();
    let main = scratch.write("main.slang", format!("import value; {KERNEL} void main() {{ data[0] = value; }}"));
    let far = scratch.write("far/value.slang", "static const int value = 111;");
    let (mut session, options) = (Session::new(), hlsl().search_path(far.parent().unwrap()));
    let expect = |session: &mut Session, value: &str| {
        assert!(session.compile(&main, &options).unwrap().text().unwrap().contains(value));
    };
    expect(&mut session, "111");
    scratch.write("far/value.slang", "static const int value = 222;");
    expect(&mut session, "222");
    let near = scratch.write("value.slang", "static const int value = 333;");
    expect(&mut session, "333");
    session.set_source(&near, "static const int value = 444;");
    expect(&mut session, "444");
    session.remove_source(&near);
    expect(&mut session, "333");
}

const GAINS: &str = "interface IGain { int gain(); }";
const LOUD: &str = "import gains; struct Loud : IGain { int gain() { return 777; } }";
const QUIET: &str = "import gains; struct Quiet : IGain { int gain() { return 555; } }";

#[test]
fn links_a_module_with_the_constants_and_types_of_others() {
    let main = format!(
        "import gains; extern struct Gain : IGain; extern static const int slot = 0;
        {KERNEL} void main() {{ Gain gain; int table[slot + 1]; table[slot] = gain.gain(); data[slot] = table[slot]; }}"
    );
    let mut session = session(&[("gains.slang", GAINS), ("loud.slang", LOUD), ("quiet.slang", QUIET)]);
    session.set_source("main.slang", main);
    session.set_source("one.slang", "import gains; import loud; export struct Gain : IGain = Loud;");
    session.set_source("other.slang", "import gains; import quiet; export struct Gain : IGain = Quiet;");
    session.set_source("slot.slang", "export static const int slot = 42;");
    let code = linked(&mut session, &["main.slang", "one.slang", "slot.slang"], &hlsl());
    assert!(code.contains("777") && code.contains("data[42"), "{code}");
    let code = linked(&mut session, &["main.slang", "other.slang"], &hlsl());
    assert!(code.contains("555") && !code.contains("777") && code.contains("data[0"), "{code}");
}

#[test]
fn links_conformances() {
    let main =
        format!("import gains; {KERNEL} void main() {{ data[0] = createDynamicObject<IGain>(data[1], 0).gain(); }}");
    let mut session = session(&[("gains.slang", GAINS), ("loud.slang", LOUD), ("quiet.slang", QUIET)]);
    session.set_source("main.slang", main);
    let (modules, loud) = (["main.slang", "loud.slang", "quiet.slang"], hlsl().conformance("Loud", "IGain", 3));
    let code = linked(&mut session, &modules, &loud.clone().conformance("Quiet", "IGain", None));
    assert!(code.contains("777") && code.contains("555"), "{code}");
    assert!(!linked(&mut session, &modules, &loud).contains("555"));
}

#[test]
fn lists_and_specialises_a_generic_entry_point() {
    let main = format!(
        "import gains; namespace fx {{ {KERNEL} void run<G : IGain, let N : int>() {{ G g; data[N] = g.gain(); }} }}"
    );
    let mut session = session(&[("gains.slang", GAINS), ("loud.slang", LOUD), ("main.slang", &main)]);
    let module = session.check("main.slang", &hlsl()).unwrap();
    let [entry] = &module.entry_points[..] else { panic!("{module:?}") };
    assert_eq!((&entry.name[..], entry.stage), ("fx::run", Stage::Compute));
    assert_eq!(entry.generic_parameters, ["G", "N"]);

    let options = hlsl().entry_point("fx::run<Loud, 42>", None);
    let code = linked(&mut session, &["main.slang", "loud.slang"], &options);
    assert!(code.contains("777") && code.contains("data[42"), "{code}");
    let error = session.compile("main.slang", &options).unwrap_err();
    assert!(error.diagnostics()[0].message.starts_with("unknown name `Loud`"), "{error}");
}

#[test]
fn memory_stays_bounded_over_ten_thousand_edits() {
    let mut session = session(&[("gains.slang", GAINS)]);
    let padding = " ".repeat(4 << 10);
    let mut most = 0;
    for edit in 0..10_000 {
        session.set_source("main.slang", format!("import gains; struct S{edit} {{}} //{padding}"));
        session.check("main.slang", &hlsl()).unwrap();
        most = most.max(session.allocated_bytes());
    }
    assert!(most < 16 << 20, "it held {most} bytes, of 40 MiB of text");
}

#[test]
fn sessions_move_between_threads_and_run_side_by_side() {
    let threads = (1000..1004).map(|value| {
        let mut session = session(&[("main.slang", &format!("{KERNEL} void main() {{ data[0] = {value}; }}"))]);
        session.check("main.slang", &hlsl()).unwrap();
        (value, std::thread::spawn(move || linked(&mut session, &["main.slang"], &hlsl())))
    });
    for (value, thread) in Vec::from_iter(threads) {
        assert!(thread.join().unwrap().contains(&value.to_string()));
    }
}

struct Panics;

impl FileLoader for Panics {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        panic!("out of luck")
    }
}

#[test]
fn a_panic_comes_back_as_an_error_and_the_session_goes_on() {
    let compiler = Compiler::new().with_loader(Panics).with_source("main.slang", "import absent;");
    let mut session = compiler.session();
    for outcome in [compiler.compile("main.slang", &hlsl()), session.compile("main.slang", &hlsl())] {
        let report = outcome.unwrap_err().to_string();
        assert!(report.contains("internal error: out of luck") && report.contains("please report"), "{report}");
    }
    session.set_source("main.slang", format!("{KERNEL} void main() {{ data[0] = 123; }}"));
    assert!(linked(&mut session, &["main.slang"], &hlsl()).contains("123"));
}
