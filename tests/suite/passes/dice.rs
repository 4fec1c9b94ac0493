//! Seeded random choices that stay the same on every machine, so that a seed names one program for good.

use std::ops::Range;

/// SplitMix64.
#[derive(Default)]
pub struct Dice(pub u64);

impl Dice {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }
}

/// The seeds in `ARGOT_SEEDS`, such as `1000..2000`, or else the first `count`.
pub fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("ARGOT_SEEDS") else { return 0..count };
    let (first, end) = range.split_once("..").expect("ARGOT_SEEDS is like 1000..2000");
    first.parse().unwrap()..end.parse().unwrap()
}
