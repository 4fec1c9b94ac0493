//! Builds random, well-defined programs from seeds.
//!
//! The seeds of one family share a world of types, buffers and functions, so that their programs can be compiled as
//! one shader. A program depends only on its own seed, whichever others stand beside it.

mod classes;
mod control;
mod data;
mod expressions;
mod functions;
mod lambdas;
mod numbers;
mod objects;
mod overloads;
mod packs;
mod places;
mod statements;
mod world;

use std::ops::Range;

pub use control::Company;
use control::Context;
use functions::Helper;
use places::Root;
use world::{INDEX, World};

use super::tree::{ENTRY, Function, Name, Stmt, Unit};
use crate::passes::dice::Dice;

/// How many seeds in a row share a world.
pub const FAMILY: u64 = 32;

/// What a target's programs must keep to.
#[derive(Clone, Copy, Default)]
pub struct Settings {
    pub threads: usize,
    /// Who must be together for a wave operation. Vulkan only promises that the whole group comes together again.
    pub wave_company: Company,
    /// The bits of the narrowest integer that a buffer can hold.
    pub least_stored_bits: u32,
    pub lacks_doubles: bool,
    pub lacks_long_integers: bool,
}

#[derive(Default)]
struct Generator {
    settings: Settings,
    dice: Dice,
    unit: Unit,
    world: World,
    names: u32,
    /// What is in scope, with the latest last.
    roots: Vec<Root>,
    /// The statements so far of the innermost block.
    block: Vec<Stmt>,
    context: Context,
    helpers: Vec<Helper>,
    /// A thread's own memory outside its functions, of which each program uses a little.
    stores: Vec<Root>,
    /// Whether this program leans to structs and interfaces, or to numbers.
    favours_objects: bool,
    /// Of the integers that may be chosen just now.
    least_bits: u32,
    /// Calls and statements still to be written, which keeps programs quick to run.
    calls_left: u32,
    statements_left: u32,
}

/// One shader that runs the programs of these seeds, which are of one family.
pub fn generate(seeds: Range<u64>, settings: Settings) -> Unit {
    let unit = Unit { threads: settings.threads, ..Unit::default() };
    let mut generator = Generator { settings, dice: Dice(!(seeds.start / FAMILY)), unit, ..Generator::default() };
    generator.build_world((seeds.end - seeds.start) as usize);
    let mut body = Vec::new();
    for (place, seed) in seeds.enumerate() {
        (generator.dice, generator.names) = (Dice(seed), 1000 * (1 + seed % FAMILY) as u32);
        let program = generator.program();
        body.push(generator.run(program, place));
    }
    generator.unit.functions.push(Function::new(ENTRY, &[INDEX], body, None));
    generator.unit
}

impl Generator {
    fn name(&mut self, stem: &'static str) -> Name {
        self.names += 1;
        Name { number: self.names, overload: 0, stem }
    }

    /// The statements that `write` adds.
    fn collect(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Stmt> {
        let outer = std::mem::take(&mut self.block);
        write(self);
        std::mem::replace(&mut self.block, outer)
    }
}
