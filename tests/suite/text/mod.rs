//! GLSL and HLSL: how they read, that their compilers accept them, and the templates behind them.

mod accepted;
mod profiles;
mod templates;
mod users_text;

use std::path::Path;

use crate::support::compile_file;

/// Slang's name for each stage, and glslang's.
const STAGES: [(&str, &str); 14] = [
    ("vertex", "vert"),
    ("hull", "tesc"),
    ("domain", "tese"),
    ("geometry", "geom"),
    ("fragment", "frag"),
    ("compute", "comp"),
    ("amplification", "task"),
    ("mesh", "mesh"),
    ("raygeneration", "rgen"),
    ("intersection", "rint"),
    ("anyhit", "rahit"),
    ("closesthit", "rchit"),
    ("miss", "rmiss"),
    ("callable", "rcall"),
];

struct Entry {
    name: String,
    stage: &'static str,
    extension: &'static str,
}

impl Entry {
    fn flags(&self) -> [&str; 4] {
        ["-entry", &self.name, "-stage", self.stage]
    }

    #[track_caller]
    fn compile(&self, file: &Path, flags: &[&str]) -> String {
        String::from_utf8(compile_file(file, &[&self.flags(), flags].concat())).unwrap()
    }
}

/// The functions that a file marks `[shader("...")]`.
fn entries(file: &Path) -> Vec<Entry> {
    let source = std::fs::read_to_string(file).unwrap();
    let entry = |marked: &str| {
        let &(stage, extension) = STAGES.iter().find(|(stage, _)| marked.starts_with(stage)).unwrap();
        let signature = marked.lines().skip(1).find(|line| !line.starts_with('[')).unwrap();
        Entry { name: signature.split([' ', '(']).nth(1).unwrap().to_owned(), stage, extension }
    };
    let entries: Vec<_> = source.split("[shader(\"").skip(1).map(entry).collect();
    assert!(!entries.is_empty(), "{} marks no entry point", file.display());
    entries
}
