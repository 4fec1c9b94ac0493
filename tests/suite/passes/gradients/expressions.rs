//! Random expressions and places. Each is made together with the closure that evaluates it.

use std::rc::Rc;

use super::machine::{Dual, Machine};
use super::operations::{OPERATIONS, Operation, Ty};
use super::statements::{Generator, Variable};

pub struct Code<T> {
    pub text: String,
    pub run: Rc<dyn Fn(&mut Machine) -> T>,
}

pub fn code<T>(text: String, run: impl Fn(&mut Machine) -> T + 'static) -> Code<T> {
    Code { text, run: Rc::new(run) }
}

pub type Expr = Code<Vec<Dual>>;

/// Gives the numbers of the frame that it names.
pub type Place = Code<Vec<usize>>;

pub fn applied(&(spelling, _, _, function): &Operation, args: Vec<Expr>) -> Expr {
    let text = args.iter().fold(spelling.to_string(), |text, arg| text.replacen('@', &arg.text, 1));
    code(text, move |machine| {
        let numbers: Vec<_> = args.iter().flat_map(|arg| (arg.run)(machine)).collect();
        machine.apply(function, &numbers)
    })
}

pub fn loaded(place: &Place) -> Expr {
    let find = place.run.clone();
    code(place.text.clone(), move |machine| {
        let places = find(machine);
        machine.load(&places)
    })
}

impl Variable {
    pub fn whole(&self) -> Place {
        self.part("", (0..self.ty.width()).collect())
    }

    pub fn part(&self, spelling: &str, offsets: Vec<usize>) -> Place {
        let first = self.first;
        code(format!("{}{spelling}", self.name), move |_| offsets.iter().map(|offset| first + offset).collect())
    }
}

impl Generator {
    /// A whole number from zero up.
    pub fn integer(&mut self) -> Code<usize> {
        let known: Vec<_> = self.scope.iter().filter(|variable| variable.ty == Ty::Int).cloned().collect();
        match self.dice.below(6) {
            0 => {
                let Code { text, run } = self.expr(Ty::Float, 0);
                code(format!("int(2.1 + 2 * sin({text}))"), move |machine| {
                    let number = Dual::constant(2.1 + 2.0 * run(machine)[0].value.sin());
                    (1..5).filter(|&whole| machine.is_less(Dual::constant(whole.into()), number)).count()
                })
            }
            2.. if !known.is_empty() => {
                let Variable { name, first, .. } = self.dice.pick(&known);
                code(name, move |machine| machine.frame[first].value as usize)
            }
            _ => {
                let number = self.dice.below(4);
                code(number.to_string(), move |_| number)
            }
        }
    }

    pub fn condition(&mut self) -> Code<bool> {
        match self.dice.below(6) {
            0 | 1 => {
                let Code { text, run } = self.integer();
                code(format!("{text} % 3 == 1"), move |machine| run(machine) % 3 == 1)
            }
            2 => {
                let (left, right) = (self.condition(), self.condition());
                code(format!("({} || {})", left.text, right.text), move |it| (left.run)(it) || (right.run)(it))
            }
            _ => {
                let (left, right) = (self.expr(Ty::Float, 1), self.literal());
                code(format!("{} < {}", left.text, right.text), move |machine| {
                    let (left, right) = ((left.run)(machine)[0], (right.run)(machine)[0]);
                    machine.is_less(left, right)
                })
            }
        }
    }

    fn literal(&mut self) -> Expr {
        let number = (self.dice.below(251) as f64 - 100.5) / 128.0;
        code(format!("({number})"), move |_| vec![Dual::constant(number)])
    }

    /// Element `index % count` of what begins at `offset` in the variable.
    fn element(&mut self, variable: &Variable, field: &str, offset: usize, count: usize, width: usize) -> Place {
        let (Code { text, run }, first) = (self.integer(), variable.first + offset);
        code(format!("{}{field}[{text} % {count}]", variable.name), move |machine| {
            let start = first + run(machine) % count * width;
            (start..start + width).collect()
        })
    }

    /// A part of `variable`, or all of it.
    pub fn place_in(&mut self, variable: &Variable, ty: Ty) -> Option<Place> {
        Some(match (variable.ty, ty, self.dice.one_in(2)) {
            (Ty::Vector, Ty::Vector, true) => variable.part(".zxy", vec![2, 0, 1]),
            (whole, ..) if whole == ty => variable.whole(),
            (Ty::Vector, Ty::Float, true) => variable.part(".z", vec![2]),
            (Ty::Vector, Ty::Float, false) => self.element(variable, "", 0, 3, 1),
            (Ty::Matrix, Ty::Float, _) => variable.part("[1][2]", vec![5]),
            (Ty::Matrix, Ty::Vector, _) => self.element(variable, "", 0, 3, 3),
            (Ty::Array, Ty::Float, _) => self.element(variable, "", 0, 4, 1),
            (Ty::Record, Ty::Float, true) => variable.part(".a", vec![0]),
            (Ty::Record, Ty::Float, false) => self.element(variable, ".w", 4, 2, 1),
            (Ty::Record, Ty::Vector, _) => variable.part(".v", vec![1, 2, 3]),
            _ => return None,
        })
    }

    pub fn place(&mut self, ty: Ty) -> Option<Place> {
        (0..4).find_map(|_| {
            let variable = self.dice.pick(&self.scope);
            self.place_in(&variable, ty)
        })
    }

    pub fn expr(&mut self, ty: Ty, depth: u32) -> Expr {
        match (self.dice.below(16), ty, depth) {
            (0, Ty::Float, _) => return self.literal(),
            (1, Ty::Float, 1..) => {
                let Code { text, run } = self.integer();
                return code(format!("(0.25 * ({text} % 5))"), move |it| {
                    vec![Dual::constant(0.25 * (run(it) % 5) as f64)]
                });
            }
            (2, Ty::Float | Ty::Vector | Ty::Record, 1..) => {
                let (test, one, other) = (self.condition(), self.expr(ty, depth - 1), self.expr(ty, depth - 1));
                return code(format!("({} ? {} : {})", test.text, one.text, other.text), move |machine| {
                    if (test.run)(machine) { (one.run)(machine) } else { (other.run)(machine) }
                });
            }
            (3, _, 1..) if !self.is_smooth && self.dice.one_in(2) => {
                let Code { text, run } = self.expr(ty, depth - 1);
                return code(format!("detach({text})"), move |machine| detached(&run(machine)));
            }
            (4..8, ..) | (_, _, 0) => match self.place(ty) {
                Some(place) => return loaded(&place),
                None if ty == Ty::Float => return self.literal(),
                None => {}
            },
            _ => {}
        }
        let is_smooth = self.is_smooth;
        let mut fitting = OPERATIONS.iter().filter(|it| it.2 == ty && !(is_smooth && it.0.starts_with("hill")));
        // The first operation for each type makes it from smaller ones.
        let operation = if depth == 0 { fitting.next().unwrap() } else { self.dice.pick(&Vec::from_iter(fitting)) };
        applied(operation, operation.1.iter().map(|&ty| self.expr(ty, depth.saturating_sub(1))).collect())
    }
}

pub fn detached(values: &[Dual]) -> Vec<Dual> {
    values.iter().map(|dual| Dual::constant(dual.value)).collect()
}
