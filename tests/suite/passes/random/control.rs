//! Random branches, loops, switches and early exits. Barriers and wave operations only go where the threads that
//! meet at them are known.

use std::mem::replace;

use super::generator::Generator;
use super::types::{BOOL, Ty, UINT};

/// The threads that are sure to be together.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Company {
    /// In a switch whose threads take different cases, where even maximal reconvergence promises little.
    #[default]
    Alone,
    /// Those of the wave that the structure of the code brings here.
    Wave,
    Group,
}

#[derive(Clone, PartialEq)]
pub enum Jump {
    Break,
    Continue,
    Label(String),
    Return(Ty),
}

#[derive(Clone)]
pub struct Exit {
    pub jump: Jump,
    /// It may skip a barrier, so all threads take it or none.
    pub is_for_group: bool,
}

/// What encloses a statement.
#[derive(Clone, Default)]
pub struct Context {
    pub depth: usize,
    pub loops: u32,
    pub company: Company,
    pub exits: Vec<Exit>,
    /// Of the loops whose turns the whole group takes together.
    pub counters: Vec<String>,
}

impl Context {
    fn within(&self, company: Company) -> Context {
        Context { depth: self.depth + 1, company: self.company.min(company), ..self.clone() }
    }

    fn allow(&mut self, jump: Jump) {
        self.exits.retain(|exit| exit.jump != jump);
        self.exits.push(Exit { jump, is_for_group: self.company == Company::Group });
    }
}

impl Generator {
    /// Decides whether the group goes through a new construct as one, or else as `apart`.
    fn enter(&mut self, apart: Company) -> Context {
        let stays_together = self.context.company == Company::Group && self.dice.one_in(3);
        self.context.within(if stays_together { Company::Group } else { apart })
    }

    /// A `uint` that is the same in every thread, though the compiler cannot always tell.
    fn uniform(&mut self) -> String {
        let hidden_zero = if self.wave_company == Company::Wave { "thread / 64" } else { "0" };
        let mut terms = [&self.context.counters[..], &["0".into(), hidden_zero.into()]].concat();
        let term = terms.swap_remove(self.dice.below(terms.len()));
        format!("(inputBuffer[{term} + {}] >> {})", self.dice.below(16), self.dice.below(3))
    }

    pub fn allows_waves(&self) -> bool {
        self.context.company >= self.wave_company
    }

    /// An expression that only some of the threads here may evaluate.
    pub fn conditional(&mut self, ty: Ty, depth: u32) -> String {
        let company = self.context.company;
        self.context.company = company.min(Company::Wave);
        let expression = self.expression(ty, depth);
        self.context.company = company;
        expression
    }

    fn test(&mut self, is_for_group: bool, depth: u32) -> String {
        if is_for_group { format!("({} & 1) == 1", self.uniform()) } else { self.conditional(BOOL, depth) }
    }

    fn body(&mut self, inner: &Context) {
        let (outer, first) = (replace(&mut self.context, inner.clone()), self.places.len());
        (0..=self.dice.below(3)).for_each(|_| self.statement());
        self.observe(first);
        if let Some((exit, _)) = self.dice.one_in(8).then(|| self.any_exit()).flatten() {
            self.line(exit);
        }
        self.context = outer;
    }

    /// Its statement, and whether it is for the whole group.
    fn any_exit(&mut self) -> Option<(String, bool)> {
        let Context { exits, company, .. } = &self.context;
        let exits: Vec<_> = exits.iter().filter(|exit| !exit.is_for_group || *company == Company::Group).collect();
        let exit = (!exits.is_empty()).then(|| self.dice.pick(&exits))?.clone();
        let statement = match exit.jump {
            Jump::Break => "break;".into(),
            Jump::Continue => "continue;".into(),
            Jump::Label(label) => format!("break {label};"),
            Jump::Return(ty) => format!("return {};", self.value(ty, 1)),
        };
        Some((statement, exit.is_for_group))
    }

    pub fn early_exit(&mut self) {
        if let Some((exit, is_for_group)) = self.any_exit() {
            let condition = self.test(is_for_group, 2);
            self.line(format!("if ({condition}) {exit}"));
        }
    }

    pub fn branch(&mut self) {
        let inner = self.enter(Company::Wave);
        let condition = self.test(inner.company == Company::Group, 2);
        self.line(format!("if ({condition}) {{"));
        self.body(&inner);
        if self.dice.one_in(2) {
            self.line("} else {".into());
            self.body(&inner);
        }
        self.line("}".into());
    }

    pub fn repetition(&mut self) {
        let (i, count, mut inner) = (self.name("i"), 1 + self.dice.below(3), self.enter(Company::Wave));
        let (is_for_group, mut label) = (inner.company == Company::Group, String::new());
        inner.loops += 1;
        inner.counters.extend(is_for_group.then(|| i.clone()));
        inner.allow(Jump::Break);
        inner.allow(Jump::Continue);
        if self.dice.one_in(2) {
            inner.allow(Jump::Label(format!("{i}Loop")));
            label = format!("{i}Loop: ");
        }
        let (condition, mut tail) = (self.test(is_for_group, 1), "}".to_owned());
        let bound = if is_for_group { self.uniform() } else { self.conditional(UINT, 0) };
        let counted = |bound: &dyn std::fmt::Display| format!("for (uint {i} = 0; {i} < {bound}; {i}++) {{");
        let head = match self.dice.below(7) {
            0 => label + &counted(&count),
            1 => format!("{label}[{}] {}", self.dice.pick(&["ForceUnroll", "unroll"]), counted(&count)),
            2 => label + &counted(&format!("{bound} % 4")),
            3 => format!("uint {i} = 0; {label}while ({i}++ < {count} && {condition}) {{"),
            4 => format!("{label}for (uint {i} = {bound} % 4; {i} > 0; note({i}--)) {{"),
            5 => {
                tail += " }";
                format!("{label}for (uint {i} = 0; ; {i} += {condition} ? 1 : 2) {{ if ({i} > {count}) break; {{")
            }
            _ => {
                tail = format!("}} while ({condition} && ++{i} < {count});");
                format!("uint {i} = 0; {label}do {{")
            }
        };
        self.line(head);
        self.declare(&i, UINT, false);
        self.body(&inner);
        self.places.pop();
        self.line(tail);
    }

    pub fn switch(&mut self) {
        let ty = Ty::Vector(self.dice.pick(&["int", "uint", "int8_t", "uint16_t", "int64_t"]), 1);
        let mut inner = self.enter(Company::Alone);
        let is_for_group = inner.company == Company::Group;
        let selector = if is_for_group { format!("{ty}{}", self.uniform()) } else { self.expression(ty, 1) };
        inner.allow(Jump::Break);
        inner.depth += 1;
        self.line(format!("switch ({selector} & {ty}(3)) {{"));
        let mut labels = vec!["case 0:", "case 1:", "case 2: case 5:", "default:"];
        for _ in 0..=self.dice.below(3) {
            let (label, ending) = (labels.remove(self.dice.below(labels.len())), self.dice.pick(&["", " break;"]));
            self.line(format!("    {label} {{"));
            self.body(&inner);
            self.line(format!("    }}{ending}"));
        }
        self.line("}".into());
    }
}
