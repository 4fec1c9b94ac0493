//! What `npm/index.js` calls. A request and its reply are JSON, which takes turns in one buffer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::Path;

use argotc::{Compiler, Diagnostic, Error, FileLoader, Format, Location, Options, Output, Severity};
use serde::Deserialize;
use serde_json::{Value, json};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

#[derive(Deserialize)]
struct Request {
    path: String,
    files: BTreeMap<String, String>,
    target: String,
    flags: Vec<String>,
}

struct NoFiles;

impl FileLoader for NoFiles {
    fn read(&self, _: &Path) -> io::Result<Vec<u8>> {
        Err(ErrorKind::NotFound.into())
    }
}

/// Makes the buffer this long.
#[unsafe(no_mangle)]
pub extern "C" fn resize_buffer(length: usize) {
    BUFFER.set(vec![0; length]);
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_start() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

#[unsafe(no_mangle)]
pub extern "C" fn buffer_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

/// Replaces the request with its reply. A panic cannot unwind here: it leaves its message in the buffer and traps.
#[unsafe(no_mangle)]
pub extern "C" fn compile() {
    std::panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into_bytes())));
    let request = serde_json::from_slice(&BUFFER.take()).expect("the package writes whole requests");
    let reply = match run(request) {
        Ok(output) => json!({
            "code": output.text(),
            "reflection": output.reflection_json(),
            "diagnostics": describe_all(output.warnings()),
        }),
        Err(error) => json!({ "diagnostics": describe_all(error.diagnostics()) }),
    };
    BUFFER.set(reply.to_string().into_bytes());
}

fn run(request: Request) -> Result<Output, Error> {
    let options = Options::new(request.target.parse::<Format>()?).with_reflection().flags(request.flags)?;
    let add = |compiler: Compiler, (path, text)| compiler.with_source(path, text);
    request.files.into_iter().fold(Compiler::new().with_loader(NoFiles), add).compile(request.path, &options)
}

fn describe_all(diagnostics: &[Diagnostic]) -> Value {
    let describe = |diagnostic: &Diagnostic| {
        let notes = diagnostic.notes.iter();
        let notes = notes.map(|note| json!({ "message": note.message, "location": locate(note.location.as_ref()) }));
        json!({
            "severity": if diagnostic.severity == Severity::Warning { "warning" } else { "error" },
            "code": diagnostic.code,
            "message": diagnostic.message,
            "location": locate(diagnostic.location.as_ref()),
            "notes": Value::from_iter(notes),
            "text": diagnostic.to_string(),
        })
    };
    diagnostics.iter().map(describe).collect()
}

fn locate(location: Option<&Location>) -> Value {
    location.map(|place| json!({ "path": place.path, "line": place.line, "column": place.column })).into()
}
