//! Compares what a route makes of random shaders with the evaluator's results, and finds the programs to blame.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::evaluate::{Buffer, evaluate};
use super::generate::{FAMILY, Settings, generate};
use super::layout::Platform;
use super::shrink::shrink;
use super::tree::Unit;
use crate::passes::dice::seeds;

pub struct Shader {
    pub source: String,
    pub buffers: Vec<Buffer>,
    /// Tells apart the families, so that they can take turns at a route's settings.
    pub family: usize,
}

/// How programs fared. A shrunk one must fare the same.
#[derive(PartialEq, Debug)]
enum Verdict {
    Agrees,
    /// With each buffer that does.
    Differs(Vec<&'static str>),
    /// With the first line of the complaint that says `error`, less its numbers.
    Fails(String),
}

/// A way to run shaders.
pub struct Route<Run> {
    pub platform: Platform,
    pub lanes: usize,
    pub settings: Settings,
    /// Programs that are compiled together, since starting a compiler and a driver costs more than one of them. It
    /// divides [`FAMILY`].
    pub batch: u64,
    /// Gives the bytes of each buffer afterwards.
    pub run: Run,
}

/// Runs the programs of `usual`, or those of `ARGOT_SEEDS`, each pair of families on the next route. It goes on after
/// a difference, and shrinks the program if it has only one.
pub fn in_turns<Run: Fn(&Shader) -> Vec<Vec<u8>>>(routes: &[Route<Run>], usual: impl Iterator<Item = Range<u64>>) {
    let (chosen, size, mut faults) = (seeds(0), routes[0].batch, Vec::new());
    let route = |seed: u64| &routes[(seed / FAMILY / 2) as usize % routes.len()];
    for all in if chosen.is_empty() { Vec::from_iter(usual) } else { vec![chosen.clone()] } {
        for first in (all.start / size * size..all.end).step_by(size as usize) {
            route(first).blame(all.start.max(first)..all.end.min(first + size), &mut faults);
        }
    }
    if chosen.end == chosen.start + 1 && !faults.is_empty() {
        let route = route(chosen.start);
        let (unit, fares) = (generate(chosen.clone(), route.settings), |unit: &Unit| route.judge(unit, &chosen));
        let verdict = fares(&unit);
        panic!("{verdict:?}\n{}", shrink(unit, |smaller| fares(smaller) == verdict));
    }
    assert!(faults.is_empty(), "{} failed; run one seed alone to shrink it:\n{}", faults.len(), faults.join("\n"));
}

impl<Run: Fn(&Shader) -> Vec<Vec<u8>>> Route<Run> {
    pub fn compare(self, usual: impl Iterator<Item = Range<u64>>) {
        in_turns(&[self], usual);
    }

    fn blame(&self, seeds: Range<u64>, faults: &mut Vec<String>) {
        let (verdict, known) = (self.judge(&generate(seeds.clone(), self.settings), &seeds), faults.len());
        if verdict == Verdict::Agrees {
            return;
        }
        let is_hopeless = matches!(&verdict, Verdict::Fails(complaint) if complaint.contains("DEVICE_LOST"));
        assert!(!is_hopeless, "ARGOT_SEEDS={seeds:?}: {verdict:?}");
        // One program to blame is enough, and a fault in the world would be blamed on all.
        let middle = seeds.start.midpoint(seeds.end);
        for half in [seeds.start..middle, middle..seeds.end].into_iter().filter(|_| middle > seeds.start) {
            if faults.len() == known {
                self.blame(half, faults);
            }
        }
        if faults.len() == known {
            faults.push(format!("ARGOT_SEEDS={seeds:?}: {verdict:?}"));
            eprintln!("{}", faults[known]);
        }
    }

    fn judge(&self, unit: &Unit, seeds: &Range<u64>) -> Verdict {
        let attempt = || {
            let buffers = evaluate(unit, self.lanes, self.platform);
            let shader = Shader { buffers, source: unit.to_string(), family: (seeds.start / FAMILY) as usize };
            let outputs = (self.run)(&shader);
            assert_eq!(outputs.len(), shader.buffers.len());
            let differing = shader.buffers.iter().zip(outputs).filter(|(buffer, bytes)| !buffer.ends_as(bytes));
            Vec::from_iter(differing.map(|(buffer, _)| buffer.name.stem))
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
