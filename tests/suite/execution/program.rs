//! A file in `tests/programs`: a compute shader whose comments give its input and its expected output.
//!
//! `docs/testing.md` describes the format.

use std::path::PathBuf;

use super::parameter::{Declaration, Parameter};
use crate::support::{Scalar, files_under, repository};

/// The wave size of lavapipe.
pub const GPU_LANES: u32 = 8;
const OUTPUT: &str = "outputBuffer";

pub struct Program {
    pub path: PathBuf,
    source: String,
}

impl Program {
    /// The programs in a folder of `tests`. `ARGOT_PROGRAMS=a,b` keeps those whose names contain a or b.
    pub fn all_in(folder: &str) -> Vec<Self> {
        let wanted = std::env::var("ARGOT_PROGRAMS").unwrap_or_default();
        let read = |path| Program { source: std::fs::read_to_string(&path).unwrap(), path };
        let mut programs: Vec<_> = files_under(format!("tests/{folder}"), "slang").into_iter().map(read).collect();
        programs.retain(|program| !program.is_module() && wanted.split(',').any(|part| program.name().contains(part)));
        assert!(!programs.is_empty(), "nothing in tests/{folder} is named like `{wanted}`");
        programs
    }

    /// Whether it is only there to be imported.
    fn is_module(&self) -> bool {
        !self.source.contains("computeMain") && !self.source.contains("[shader(")
    }

    pub fn name(&self) -> String {
        self.path.strip_prefix(repository("tests")).unwrap().with_extension("").display().to_string()
    }

    /// The words of all the `// KEY:` lines.
    pub fn words(&self, key: &str) -> Vec<&str> {
        let start = format!("// {key}:");
        let lines = self.source.lines().filter_map(|line| line.trim().strip_prefix(&start));
        lines.flat_map(str::split_whitespace).collect()
    }

    pub fn groups(&self) -> [u32; 3] {
        let counts = self.words("groups");
        std::array::from_fn(|axis| counts.get(axis).map_or(1, |count| count.parse().expect("a count of groups")))
    }

    /// All the parameters in order, and the index of the output among them.
    pub fn parameters(&self, lanes: u32) -> (Vec<Parameter>, usize) {
        let (mut parameters, mut output) = (Vec::new(), None);
        for declaration in self.declarations() {
            let values = match declaration.name {
                OUTPUT => {
                    output = Some(parameters.len());
                    vec!["0"; self.expected(lanes).len()]
                }
                "inputBuffer" => self.words("input"),
                name => self.words(name),
            };
            let scalar = self.scalar_of(&declaration);
            let stride = self.words("stride").first().map(|word| word.parse().expect("a size in bytes"));
            parameters
                .extend(declaration.parameters(values.iter().flat_map(|word| scalar.encode(word)).collect(), stride));
        }
        (parameters, output.expect("the program declares `outputBuffer`"))
    }

    fn declarations(&self) -> impl Iterator<Item = Declaration<'_>> {
        self.source.lines().filter_map(Declaration::parse)
    }

    fn scalar_of(&self, declaration: &Declaration) -> Scalar {
        let stated = || Scalar::named(self.words("type").first().unwrap_or(&"int")).expect("a scalar type");
        declaration.element.map_or_else(stated, |(scalar, _)| scalar)
    }

    fn expected(&self, lanes: u32) -> Vec<&str> {
        let for_width = self.words(&format!("expect at {lanes}"));
        let expected = if for_width.is_empty() { self.words("expect") } else { for_width };
        assert!(expected.iter().any(|&word| word != "_"), "the program expects nothing at {lanes} lanes");
        expected
    }

    pub fn check(&self, lanes: u32, output: &[u8]) {
        let scalar = self.scalar_of(&self.declarations().find(|declaration| declaration.name == OUTPUT).unwrap());
        let tolerance = self.words("tolerance").first().map_or(scalar.usual_tolerance(), |word| word.parse().unwrap());
        let expected = self.expected(lanes);
        assert_eq!(output.len(), expected.len() * scalar.size());
        let wrong: Vec<_> = (output.chunks(scalar.size()).zip(expected).enumerate())
            .filter(|&(_, (actual, word))| word != "_" && !scalar.agree(actual, &scalar.encode(word), tolerance))
            .map(|(index, (actual, word))| format!("value {index} is {}, not {word}", scalar.show(actual)))
            .collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
