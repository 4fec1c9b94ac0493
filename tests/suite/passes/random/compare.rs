//! Puts programs together in one shader, compares what a route makes of it with the interpreter's result, and finds
//! the programs that are to blame.

use std::panic::{AssertUnwindSafe, catch_unwind};

use argotc::testing::Program;

use super::control::Company;
use super::generator::generate;
use super::shrink::shrink;
use crate::passes::dice::{Dice, seeds};
use crate::passes::hosts::{Buffer, OUTPUT};
use crate::support::compile_text;

/// A seed, and its program's lines.
type Seeded = (u64, Vec<String>);

/// Words of the output, beyond one for each thread, that all of a program's threads update.
const TALLIES: usize = 3;

pub fn unoptimised(source: &str) -> Program {
    Program::parse(&compile_text(source, &["-target", "ir", "-O0"])).unwrap()
}

/// Some programs under one entry point.
pub struct Shader {
    pub source: String,
    pub unoptimised: Program,
    pub first_seed: u64,
    /// The length of its output.
    slots: usize,
}

impl Shader {
    fn new(programs: &[Seeded], lanes: usize) -> Shader {
        // A full wave and a partial one.
        let threads = lanes + 3;
        let mut source = format!("#define THREADS {threads}\n{}\n", include_str!("prelude.slang"));
        programs.iter().flat_map(|(_, lines)| lines).for_each(|line| source += &format!("{line}\n"));
        source += "[shader(\"compute\")] [numthreads(THREADS, 1, 1)]\n";
        source += "void computeMain(uint index : SV_GroupIndex) {\n";
        for (place, (seed, _)) in programs.iter().enumerate() {
            source += &format!("    begin(index, {}); end(program{seed}(index));\n", place * (threads + TALLIES));
        }
        source += "}\n";
        let unoptimised = unoptimised(&source);
        Shader { source, unoptimised, first_seed: programs[0].0, slots: programs.len() * (threads + TALLIES) }
    }

    pub fn buffers(&self) -> [Buffer; 5] {
        let (edges, mut dice) = ([0, 1, 2, 77, 0x7fff_ffff, 0x8000_0000, 0xffff_fffd], Dice(0));
        let input = edges.into_iter().chain(std::iter::repeat_with(|| dice.bits() as u32)).take(256).collect();
        let zeros = |bytes: usize, stride| Buffer { words: vec![0; self.slots * bytes / 4], stride };
        [Buffer { words: input, stride: 4 }, zeros(4, 4), zeros(256, 256), zeros(16, 16), zeros(32, 1)]
    }

    /// Panics if the program does what is not defined.
    pub fn interpret(&self, mut program: Program, lanes: usize) -> Vec<u32> {
        let mut buffers =
            self.buffers().map(|Buffer { words, stride }| words[..words.len() * 4 / stride.max(4)].to_vec());
        program.interpret(lanes, &mut buffers).unwrap();
        std::mem::take(&mut buffers[OUTPUT])
    }
}

/// How programs fared. A shrunk one must fare the same.
#[derive(PartialEq, Debug)]
enum Verdict {
    Agrees,
    /// With each of the route's settings that does.
    Differs(Vec<String>),
    /// With the first line of the complaint that says `error`, less its numbers.
    Fails(String),
}

/// A way to run shaders.
pub struct Route<Run> {
    pub lanes: usize,
    /// Who must be together for a wave operation. Vulkan only promises that the whole group comes together again.
    pub wave_company: Company,
    /// Programs that are compiled together, since starting a compiler and a driver costs more than one of them.
    pub batch: usize,
    /// Gives a name and an output for each of its settings.
    pub run: Run,
}

impl<Run: Fn(&Shader) -> Vec<(String, Vec<u32>)>> Route<Run> {
    /// Runs the first `count` programs, or those of `ARGOT_SEEDS`. It goes on after a difference, and shrinks the
    /// program if it has only one.
    pub fn compare(&self, count: u64) {
        let (seeds, mut faults) = (Vec::from_iter(seeds(count)), Vec::new());
        let generate = |seed| generate(seed, self.wave_company);
        for batch in seeds.chunks(self.batch) {
            self.blame(&batch.iter().map(|&seed| (seed, generate(seed))).collect::<Vec<_>>(), &mut faults);
        }
        if let (&[seed], [_]) = (&seeds[..], &faults[..]) {
            let fares = |lines: &[String]| self.judge(&[(seed, lines.to_vec())]);
            let verdict = fares(&generate(seed));
            panic!("{verdict:?}\n{}", shrink(generate(seed), |lines| fares(lines) == verdict).join("\n"));
        }
        assert!(faults.is_empty(), "run one seed alone to shrink its program:\n{}", faults.join("\n"));
    }

    fn blame(&self, programs: &[Seeded], faults: &mut Vec<String>) {
        let (verdict, known) = (self.judge(programs), faults.len());
        if verdict == Verdict::Agrees {
            return;
        }
        let seeds = format!("ARGOT_SEEDS={}..{}", programs[0].0, programs[programs.len() - 1].0 + 1);
        let is_hopeless = matches!(&verdict, Verdict::Fails(complaint) if complaint.contains("DEVICE_LOST"));
        assert!(!is_hopeless, "{seeds}: {verdict:?}");
        if programs.len() > 1 {
            programs.chunks(programs.len().div_ceil(2)).for_each(|half| self.blame(half, faults));
        }
        if faults.len() == known {
            faults.push(format!("{seeds}: {verdict:?}"));
            eprintln!("{}", faults[known]);
        }
    }

    fn judge(&self, programs: &[Seeded]) -> Verdict {
        let attempt = || {
            let shader = Shader::new(programs, self.lanes);
            let expected = shader.interpret(shader.unoptimised.clone(), self.lanes);
            let outputs = (self.run)(&shader).into_iter();
            Vec::from_iter(outputs.filter_map(|(name, output)| (output != expected).then_some(name)))
        };
        match catch_unwind(AssertUnwindSafe(attempt)) {
            Ok(names) if names.is_empty() => Verdict::Agrees,
            Ok(names) => Verdict::Differs(names),
            Err(panic) => {
                let message = panic.downcast_ref::<String>().map_or("", String::as_str);
                let line = message.lines().find(|line| line.to_lowercase().contains("error")).unwrap_or(message);
                Verdict::Fails(line.chars().filter(|character| !character.is_ascii_digit()).take(200).collect())
            }
        }
    }
}
