//! A file in `tests/programs`: a compute shader whose comments give its input and its expected output.
//!
//! `docs/testing.md` describes the format.

use std::path::PathBuf;

use crate::support::{Scalar, repository};

pub struct Program {
    pub path: PathBuf,
    source: String,
}

/// One of a program's two buffers.
pub struct Declared {
    pub scalar: Scalar,
    /// Bytes in one element.
    pub stride: usize,
    pub is_writable: bool,
    pub bytes: Vec<u8>,
}

impl Program {
    /// `None` for a module that is only there to be imported.
    pub fn read(path: PathBuf) -> Option<Self> {
        let source = std::fs::read_to_string(&path).unwrap();
        source.contains("computeMain").then_some(Program { path, source })
    }

    pub fn name(&self) -> String {
        self.path.strip_prefix(repository("tests/programs")).unwrap().with_extension("").display().to_string()
    }

    /// The words of all the `// KEY:` lines.
    pub fn words(&self, key: &str) -> Vec<&str> {
        let start = format!("// {key}:");
        self.source
            .lines()
            .filter_map(|line| line.trim().strip_prefix(&start))
            .flat_map(str::split_whitespace)
            .collect()
    }

    pub fn groups(&self) -> [u32; 3] {
        let counts = self.words("groups");
        std::array::from_fn(|axis| counts.get(axis).map_or(1, |count| count.parse().expect("a count of groups")))
    }

    /// `inputBuffer` if there is one, then `outputBuffer`.
    pub fn buffers(&self, lanes: u32) -> Vec<Declared> {
        let input = self.declaration("inputBuffer").map(|mut input| {
            input.bytes = self.words("input").iter().flat_map(|word| input.scalar.encode(word)).collect();
            input
        });
        let mut output = self.declaration("outputBuffer").expect("the program declares `outputBuffer`");
        output.bytes = vec![0; self.expected(lanes).len() * output.scalar.size()];
        input.into_iter().chain([output]).collect()
    }

    fn declaration(&self, name: &str) -> Option<Declared> {
        let line = self.source.lines().find(|line| line.contains(&format!(" {name};")) && !line.starts_with("//"))?;
        let element = line.split(['<', '>']).nth(1);
        let vector = element.and_then(|element| {
            let scalar = element.trim_end_matches(['2', '3', '4']);
            Some((Scalar::named(scalar)?, element[scalar.len()..].parse().unwrap_or(1)))
        });
        let stated = self.words("type").first().map(|name| Scalar::named(name).expect("a scalar type"));
        let (scalar, stride) = match (vector, element) {
            (Some((scalar, count)), _) => (scalar, scalar.size() * count),
            (None, Some(_)) => {
                let stride =
                    self.words("stride").first().expect("a buffer of structs needs `// stride:`").parse().unwrap();
                (stated.unwrap_or(Scalar::Signed(4)), stride)
            }
            (None, None) => (stated.unwrap_or(Scalar::Signed(4)), 1),
        };
        Some(Declared { scalar, stride, is_writable: line.contains("RW"), bytes: Vec::new() })
    }

    fn expected(&self, lanes: u32) -> Vec<&str> {
        let for_width = self.words(&format!("expect at {lanes}"));
        let expected = if for_width.is_empty() { self.words("expect") } else { for_width };
        assert!(expected.iter().any(|&word| word != "_"), "the program expects nothing at {lanes} lanes");
        expected
    }

    pub fn check(&self, lanes: u32, output: &[u8]) {
        let (scalar, expected) = (self.declaration("outputBuffer").unwrap().scalar, self.expected(lanes));
        let tolerance = self.words("tolerance").first().map_or(scalar.usual_tolerance(), |word| word.parse().unwrap());
        assert_eq!(output.len(), expected.len() * scalar.size());
        let wrong: Vec<_> = (output.chunks(scalar.size()).zip(expected).enumerate())
            .filter(|&(_, (actual, word))| word != "_" && !scalar.agree(actual, &scalar.encode(word), tolerance))
            .map(|(index, (actual, word))| format!("value {index} is {}, not {word}", scalar.show(actual)))
            .collect();
        assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    }
}
