//! What a random differentiable program means, in dual numbers. An operation's partial derivatives are measured from
//! its value in double precision, so no rule is shared with the compiler.

use crate::passes::dice::Dice;

/// How many floats a program takes.
pub const INPUTS: usize = 5;

const MAX_STEPS: u32 = 6000;
const MAX_VALUE: f64 = 200.0;

/// A branch or a kink this close may fall the other way in single precision.
const MARGIN: f64 = 1e-3;

/// An integer is one too, with no slopes.
#[derive(Clone, Copy, Default)]
pub struct Dual {
    pub value: f64,
    pub slopes: [f64; INPUTS],
}

impl Dual {
    pub fn constant(value: f64) -> Self {
        Dual { value, ..Dual::default() }
    }
}

#[derive(Default)]
pub struct Machine {
    /// The variables of the running function, a number at a time.
    pub frame: Vec<Dual>,
    /// How often the program has had its one side effect.
    pub ticks: u32,
    /// The run was too long, or came too near to where rounding decides, so it is no test.
    pub is_doubtful: bool,
    steps: u32,
    /// How much each result is shaken.
    noise: f64,
    dice: Dice,
}

impl Machine {
    pub fn with_noise(noise: f64) -> Self {
        Machine { noise, ..Machine::default() }
    }

    pub fn load(&self, places: &[usize]) -> Vec<Dual> {
        places.iter().map(|&place| self.frame[place]).collect()
    }

    pub fn store(&mut self, places: impl IntoIterator<Item = usize>, values: &[Dual]) {
        for (place, &value) in places.into_iter().zip(values) {
            self.frame.resize(self.frame.len().max(place + 1), Dual::default());
            self.frame[place] = value;
        }
    }

    pub fn is_less(&mut self, left: Dual, right: Dual) -> bool {
        self.is_doubtful |= (left.value - right.value).abs() < MARGIN;
        left.value < right.value
    }

    pub fn apply(&mut self, function: fn(&[f64]) -> Vec<f64>, args: &[Dual]) -> Vec<Dual> {
        const STEP: f64 = 1e-5;
        self.steps += 1;
        let point: Vec<_> = args.iter().map(|arg| arg.value).collect();
        let mut results: Vec<_> = function(&point).into_iter().map(Dual::constant).collect();
        for (index, arg) in args.iter().enumerate().filter(|(_, arg)| arg.slopes != [0.0; INPUTS]) {
            let [far_below, below, above, far_above] = [-MARGIN, -STEP, STEP, MARGIN].map(|offset| {
                let mut moved = point.clone();
                moved[index] += offset;
                function(&moved)
            });
            for (at, result) in results.iter_mut().enumerate() {
                let partial = (above[at] - below[at]) / (2.0 * STEP);
                let bend = (far_above[at] + far_below[at] - 2.0 * result.value) / MARGIN;
                self.is_doubtful |= bend.abs() > 0.05 * partial.abs().max(1.0);
                result.slopes.iter_mut().zip(arg.slopes).for_each(|(sum, slope)| *sum += partial * slope);
            }
        }
        for result in &mut results {
            result.value += self.noise * (result.value.abs() + 0.1) * (self.dice.below(201) as f64 / 100.0 - 1.0);
            let is_tame = |number: &f64| number.abs() < MAX_VALUE;
            self.is_doubtful |= !is_tame(&result.value) || !result.slopes.iter().all(is_tame);
        }
        self.is_doubtful |= self.steps > MAX_STEPS;
        results
    }
}
