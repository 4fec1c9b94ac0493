//! The Rust interface.

use std::io;
use std::path::{Path, PathBuf};

use argotc::{Compiler, FileLoader, Format, Options, Severity, Stage};

use super::{SHADER, project, words};

struct Header;

impl FileLoader for Header {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let text = b"#warning generated\n#define FROM_HEADER 1234";
        if path == Path::new("virtual/common.h") { Ok(text.to_vec()) } else { Err(io::ErrorKind::NotFound.into()) }
    }
}

#[test]
fn gives_the_command_lines_bytes_from_memory_on_any_thread() {
    let expected =
        project().argotc(&words("a.slang -target spirv -DVALUE=3 -entry second -stage compute -O2")).success().stdout;
    let compiler = Compiler::new().with_loader(Header).with_source("a.slang", SHADER);
    let options =
        Options::new(Format::Spirv).search_path("virtual").define("VALUE", "3").entry_point("second", Stage::Compute);
    let options = options.flags(["-O2"]).unwrap();
    let check = || {
        let output = compiler.compile("a.slang", &options).unwrap();
        assert!(output.bytes() == expected && output.text().is_none());
        assert_eq!(output.spirv_words().unwrap()[0], 0x0723_0203);
        assert_eq!(output.files_read(), ["a.slang", "virtual/common.h"].map(PathBuf::from));
        assert_eq!(output.warnings()[0].code, Some(15901));
    };
    std::thread::scope(|scope| drop([scope.spawn(check), scope.spawn(check)]));
}

#[test]
fn an_error_is_data_and_text() {
    let error =
        Compiler::new().with_source("e.slang", "\nint a = ;").compile("e.slang", &Options::default()).unwrap_err();
    let [diagnostic] = error.diagnostics() else { panic!("{error}") };
    let place = diagnostic.location.as_ref().unwrap();
    assert_eq!(
        (diagnostic.severity, place.path.as_str(), place.line, place.column),
        (Severity::Error, "e.slang", 2, 9)
    );
    assert!(error.to_string().contains("2 | int a = ;"));
    assert_eq!(error.files_read(), [PathBuf::from("e.slang")]);
    assert!(Options::default().flags(["-o", "a.spv"]).is_err());
}

#[test]
fn nesting_at_the_limit_is_safe_on_a_small_stack() {
    let (conditions, value) =
        ("if (data[0] > 0) ".repeat(500), format!("{}data[1]{}", "-(".repeat(250), ")".repeat(250)));
    let source = format!(
        "RWStructuredBuffer<int> data; [numthreads(1, 1, 1)] void main() {{ {conditions} data[0] = {value}; }}"
    );
    let compile =
        || Compiler::new().with_source("deep.slang", source).compile("deep.slang", &Options::new(Format::Hlsl));
    let output = std::thread::Builder::new().stack_size(128 << 10).spawn(compile).unwrap().join().unwrap().unwrap();
    assert!(output.text().unwrap().contains("data[0] = "));
}
