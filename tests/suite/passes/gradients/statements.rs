//! Random statements and functions. Each is made together with the closure that runs it.

use std::rc::Rc;

use super::expressions::{Code, Expr, Place, applied, code, detached, loaded};
use super::machine::{Dual, Machine};
use super::operations::{NUDGES, SUMS, Ty};
use crate::passes::dice::Dice;

const TYPES: [Ty; 8] = [Ty::Float, Ty::Float, Ty::Float, Ty::Vector, Ty::Vector, Ty::Matrix, Ty::Array, Ty::Record];

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Ty,
    /// Its place in the frame.
    pub first: usize,
}

pub enum Flow {
    Next,
    Break,
    Continue,
    Return(Vec<Dual>),
}

type Statement = Code<Flow>;

pub struct Function {
    pub name: String,
    /// Each with its modifier.
    params: Vec<(&'static str, Variable)>,
    result: Ty,
    body: Statement,
    /// It uses the value of a side effect.
    uses_ticks: bool,
}

/// What surrounds the statement being made.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    depth: u32,
    can_break: bool,
    can_continue: bool,
    is_unbounded: bool,
    is_long: bool,
}

#[derive(Default)]
pub struct Generator {
    pub dice: Dice,
    pub scope: Vec<Variable>,
    /// Nothing stops or replaces a derivative, so the second derivative is the slope of the first.
    pub is_smooth: bool,
    pub text: String,
    functions: Vec<Rc<Function>>,
    frame_size: usize,
    result: Option<Ty>,
    uses_ticks: bool,
    around: Surroundings,
}

impl Function {
    /// Gives the result, and the frame with the parameters' last values.
    pub fn call(&self, machine: &mut Machine, args: Vec<Dual>) -> (Vec<Dual>, Vec<Dual>) {
        let outer = std::mem::replace(&mut machine.frame, args);
        let Flow::Return(result) = (self.body.run)(machine) else { unreachable!("a body ends in `return`") };
        (result, std::mem::replace(&mut machine.frame, outer))
    }
}

fn assigned(text: String, place: Place, value: Expr) -> Statement {
    code(text + "\n", move |machine| {
        let (value, places) = ((value.run)(machine), (place.run)(machine));
        machine.store(places, &value);
        Flow::Next
    })
}

fn sequence(statements: Vec<Statement>) -> Statement {
    code(statements.iter().map(|statement| &statement.text[..]).collect(), move |machine| {
        let mut flows = statements.iter().map(|statement| (statement.run)(machine));
        flows.find(|flow| !matches!(flow, Flow::Next)).unwrap_or(Flow::Next)
    })
}

fn returned(Code { text, run }: Expr) -> Statement {
    code(format!("return {text};\n"), move |machine| Flow::Return(run(machine)))
}

impl Generator {
    /// The last function takes two floats, a vector and a count, and gives a float.
    pub fn program(seed: u64) -> (Self, Rc<Function>) {
        let mut generator = Generator { dice: Dice(seed), is_smooth: seed.is_multiple_of(4), ..Generator::default() };
        for index in 0..generator.dice.below(3) {
            let modifiers = ["", "", "inout ", "out ", if generator.is_smooth { "" } else { "no_diff " }];
            let mut params = vec![("", Ty::Float), ("", Ty::Int)];
            params.extend((0..2).map(|_| (generator.dice.pick(&modifiers), generator.dice.pick(&TYPES))));
            let result = generator.dice.pick(&TYPES);
            generator.function(format!("f{seed}_{index}"), &params, result);
        }
        let params = [Ty::Float, Ty::Float, Ty::Vector, Ty::Int].map(|ty| ("", ty));
        let main = generator.function(format!("f{seed}"), &params, Ty::Float);
        (generator, main)
    }

    fn variable(&mut self, ty: Ty) -> Variable {
        self.frame_size += ty.width();
        Variable { name: format!("v{}", self.frame_size), ty, first: self.frame_size - ty.width() }
    }

    fn function(&mut self, name: String, params: &[(&'static str, Ty)], result: Ty) -> Rc<Function> {
        (self.frame_size, self.result, self.uses_ticks) = (0, Some(result), false);
        let params: Vec<_> = params.iter().map(|&(modifier, ty)| (modifier, self.variable(ty))).collect();
        let (outputs, inputs): (Vec<_>, Vec<_>) = params.iter().partition(|(modifier, _)| *modifier == "out ");
        self.scope = inputs.into_iter().map(|(_, variable)| variable.clone()).collect();
        let mut body: Vec<_> = outputs.into_iter().map(|(_, output)| self.initialized("", output.clone())).collect();
        body.extend((0..3 + self.dice.below(3)).map(|_| self.statement()));
        let mut value = self.expr(result, 1);
        for variable in self.scope.clone().iter().filter(|_| result == Ty::Float) {
            if let Some((sum, part)) = SUMS.iter().rev().find_map(|sum| Some((sum, self.place_in(variable, sum.1[1])?)))
            {
                value = applied(sum, vec![value, loaded(&part)]);
            }
        }
        body.push(returned(value));
        let (body, hints) = (sequence(body), ["", "", "[PreferRecompute]", "[PreferCheckpoint]", "[noinline]"]);
        let list: Vec<_> =
            params.iter().map(|(modifier, it)| format!("{modifier}{} {}", it.ty.name(), it.name)).collect();
        let (hint, list) = (self.dice.pick(&hints), list.join(", "));
        self.text += &format!("[Differentiable] {hint}\n{} {name}({list}) {{\n{}}}\n", result.name(), body.text);
        self.functions.push(Rc::new(Function { name, params, result, body, uses_ticks: self.uses_ticks }));
        self.functions.last().unwrap().clone()
    }

    /// Gives a variable its first value, after `prefix`, and puts it in scope.
    fn initialized(&mut self, prefix: &str, variable: Variable) -> Statement {
        let value = self.expr(variable.ty, 2);
        self.declared(prefix, variable, value)
    }

    fn declared(&mut self, prefix: &str, variable: Variable, value: Expr) -> Statement {
        self.scope.push(variable.clone());
        assigned(format!("{prefix} {} = {};", variable.name, value.text), variable.whole(), value)
    }

    fn block(&mut self, around: Surroundings) -> Statement {
        let inner = Surroundings { depth: around.depth + 1, ..around };
        let (outer, known) = (std::mem::replace(&mut self.around, inner), self.scope.len());
        let Code { text, run } = sequence((0..1 + self.dice.below(3)).map(|_| self.statement()).collect());
        self.scope.truncate(known);
        self.around = outer;
        Code { text: format!("{{\n{text}}}\n"), run }
    }

    fn statement(&mut self) -> Statement {
        let (around, ty) = (self.around, self.dice.pick(&TYPES));
        let special = match self.dice.below(20) {
            0..4 if around.depth < 3 => Some(self.repetition()),
            4..6 if around.depth < 3 => Some(self.branch()),
            6 if around.depth < 2 => Some(self.switch()),
            7..9 if around.depth > 0 => Some(self.early_exit()),
            9..12 => self.call(),
            12 => Some(self.effect()),
            13..15 => None,
            _ if around.is_long => self.nudge(),
            _ => self.place(ty).map(|place| {
                let value = self.expr(ty, 2);
                assigned(format!("{} = {};", place.text, value.text), place, value)
            }),
        };
        special.unwrap_or_else(|| {
            let variable = self.variable(ty);
            self.initialized(ty.name(), variable)
        })
    }

    fn nudge(&mut self) -> Option<Statement> {
        let nudge = &NUDGES[self.dice.below(NUDGES.len())];
        let place = self.place(nudge.2)?;
        let value = applied(nudge, vec![loaded(&place), self.expr(nudge.2, 1)]);
        Some(assigned(value.text.clone(), place, value))
    }

    /// Beside a custom derivative, which a smooth program lacks, each loop around such a use needs a small bound.
    fn may_use_ticks(&self) -> bool {
        self.is_smooth || !(self.around.is_unbounded || self.around.is_long)
    }

    fn effect(&mut self) -> Statement {
        let tick = code("tick()".into(), |machine| {
            machine.ticks += 1;
            vec![Dual::constant(machine.ticks.into())]
        });
        if !self.may_use_ticks() {
            return assigned("tick();".into(), code(String::new(), |_| Vec::new()), tick);
        }
        self.uses_ticks = true;
        let variable = self.variable(Ty::Int);
        self.declared("int", variable, tick)
    }

    fn branch(&mut self) -> Statement {
        let (test, then) = (self.condition(), self.block(self.around));
        let otherwise = if self.dice.one_in(2) { self.block(self.around) } else { code("{}\n".into(), |_| Flow::Next) };
        code(format!("if ({}) {}else {}", test.text, then.text, otherwise.text), move |machine| {
            if (test.run)(machine) { (then.run)(machine) } else { (otherwise.run)(machine) }
        })
    }

    fn early_exit(&mut self) -> Statement {
        let exit = match self.dice.below(5) {
            0 | 1 if self.around.can_break && !self.around.is_long => code("break;\n".into(), |_| Flow::Break),
            0..4 if self.around.can_continue => code("continue;\n".into(), |_| Flow::Continue),
            _ => returned(self.expr(self.result.unwrap(), 2)),
        };
        let test = self.condition();
        code(format!("if ({}) {}", test.text, exit.text), move |machine| {
            if (test.run)(machine) { (exit.run)(machine) } else { Flow::Next }
        })
    }

    fn switch(&mut self) -> Statement {
        let (selector, around) = (self.integer(), Surroundings { can_break: true, ..self.around });
        let mut text = format!("switch ({} % 3) {{\n", selector.text);
        let cases = ["case 0", "case 1", "default"].map(|label| {
            let (body, ends) = (self.block(around), !self.dice.one_in(3));
            text += &format!("{label}: {}{}", body.text, if ends { "break;\n" } else { "" });
            (body, ends)
        });
        code(text + "}\n", move |machine| {
            for (body, ends) in &cases[(selector.run)(machine) % 3..] {
                match (body.run)(machine) {
                    Flow::Next if !ends => {}
                    Flow::Next | Flow::Break => break,
                    flow => return flow,
                }
            }
            Flow::Next
        })
    }

    /// A long loop has more iterations than there is room to keep, and `[MaxIters]` may promise too few.
    fn repetition(&mut self) -> Statement {
        let (counter, form) = (self.variable(Ty::Int), self.dice.below(5));
        let (is_long, is_fixed) = (!self.around.is_long && self.dice.one_in(3), self.dice.one_in(2));
        let least = if is_long { 20 + self.dice.below(130) } else { self.dice.below(4) };
        let more = if is_fixed { code("0".into(), |_| 0) } else { self.integer() };
        let limit = self.variable(Ty::Int).name;
        let test = (form == 1).then(|| self.condition());
        let is_unbounded = self.around.is_unbounded || !is_fixed || form > 0 && form < 4;
        self.scope.push(counter.clone());
        let is_long = is_long || self.around.is_long;
        let body =
            self.block(Surroundings { can_break: true, can_continue: true, is_unbounded, is_long, ..self.around });
        self.scope.pop();
        let can_unroll = is_fixed && least < 4 && form == 4;
        let hint = self.dice.pick(&["", "[MaxIters(3)]", if can_unroll { "[ForceUnroll]" } else { "[MaxIters(200)]" }]);
        let (i, inside) = (&counter.name, &body.text);
        let text = match (form, &test) {
            (_, Some(test)) => format!("{hint} while ({i} < {limit} && !({})) {{ {i}++; {inside}}}", test.text),
            (2, _) => format!("{hint} do {{ {i}++; {inside}}} while ({i} < {limit});"),
            (3, _) => format!("{hint} for (;;) {{ if ({i}++ >= {limit}) break; {inside}}}"),
            _ => format!("{hint} for (; {i} < {limit}; {i}++) {inside}"),
        };
        code(format!("int {i} = 0, {limit} = {least} + {} % 4;\n{text}\n", more.text), move |machine| {
            let limit = least + (more.run)(machine) % 4;
            for index in 0..limit.max((form == 2).into()) {
                if machine.is_doubtful || test.as_ref().is_some_and(|test| (test.run)(machine)) {
                    break;
                }
                let shown = index + usize::from((1..4).contains(&form));
                machine.store([counter.first], &[Dual::constant(shown as f64)]);
                match (body.run)(machine) {
                    Flow::Next | Flow::Continue => {}
                    Flow::Break => break,
                    flow => return flow,
                }
            }
            Flow::Next
        })
    }

    /// What is written to is a whole variable, and no variable twice.
    fn call(&mut self) -> Option<Statement> {
        let callee = (!self.functions.is_empty()).then(|| self.dice.pick(&self.functions))?;
        if callee.uses_ticks && !self.may_use_ticks() {
            return None;
        }
        self.uses_ticks |= callee.uses_ticks;
        let (mut statements, mut args, mut written) = (Vec::new(), Vec::new(), Vec::<(Variable, usize)>::new());
        for (modifier, param) in &callee.params {
            args.push(match (*modifier, param.ty) {
                (_, Ty::Int) => {
                    let Code { text, run } = self.integer();
                    code(text, move |machine| vec![Dual::constant(run(machine) as f64)])
                }
                ("", ty) => self.expr(ty, 1),
                ("no_diff ", ty) => {
                    let Code { text, run } = self.expr(ty, 1);
                    code(text, move |machine| detached(&run(machine)))
                }
                (_, ty) => {
                    let is_free =
                        |it: &&Variable| it.ty == ty && written.iter().all(|(taken, _)| taken.first != it.first);
                    let variable = self.scope.iter().rfind(is_free).cloned().unwrap_or_else(|| {
                        let variable = self.variable(ty);
                        statements.push(self.initialized(ty.name(), variable.clone()));
                        variable
                    });
                    written.push((variable.clone(), param.first));
                    loaded(&variable.whole())
                }
            });
        }
        let text = format!("{}({})", callee.name, Vec::from_iter(args.iter().map(|arg| &arg.text[..])).join(", "));
        let result = self.variable(callee.result);
        let value = code(text, move |machine| {
            let args = args.iter().flat_map(|arg| (arg.run)(machine)).collect();
            let (result, frame) = callee.call(machine, args);
            for (variable, from) in &written {
                machine.store(variable.first..variable.first + variable.ty.width(), &frame[*from..]);
            }
            result
        });
        statements.push(self.declared(result.ty.name(), result, value));
        Some(sequence(statements))
    }
}
