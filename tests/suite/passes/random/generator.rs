//! Writes a random, well-defined program from a seed. Each statement has a line to itself and each variable a first
//! value, so that whatever still compiles after lines are deleted is well-defined too.

use super::expressions::{BOOL, INT, Place, Ty, UINT};
use crate::passes::dice::Dice;

/// One full wave and one partial, where waves have eight lanes.
pub const THREADS: usize = 12;
pub const INPUTS: usize = 8;

/// Marks a line that a shrunk program cannot do without.
pub const NEEDED: &str = " //";

/// Where threads are sure to be together.
#[derive(Clone, Copy, PartialEq)]
pub enum Convergence {
    /// Outside all control flow, which is what Vulkan promises.
    Uniform,
    /// Wherever the structure of the code brings them, apart from a switch.
    Maximal,
}

#[derive(Clone)]
struct Helper {
    name: String,
    result: Ty,
    /// With `inout`, `out` or no qualifier.
    params: Vec<(&'static str, Ty)>,
}

/// What encloses a statement.
#[derive(Clone, Default)]
struct Context {
    depth: u32,
    /// Of a helper; the main function never returns early.
    result: Option<Ty>,
    loops: u32,
    may_break: bool,
    labels: Vec<String>,
    is_divergent: bool,
}

pub struct Generator {
    pub dice: Dice,
    pub places: Vec<Place>,
    pub allows_waves: bool,
    convergence: Convergence,
    helpers: Vec<Helper>,
    lines: Vec<String>,
    names: u32,
    /// Calls and statements still to be written, which keeps programs quick to run.
    calls_left: u32,
    statements_left: u32,
}

/// The lines of `uint programSEED()` and of its helpers.
pub fn generate(seed: u64, convergence: Convergence) -> Vec<String> {
    let (places, helpers, lines) = Default::default();
    let mut generator = Generator {
        dice: Dice(seed),
        places,
        allows_waves: false,
        convergence,
        helpers,
        lines,
        names: 0,
        calls_left: 0,
        statements_left: 0,
    };
    (0..generator.dice.below(3)).for_each(|index| generator.helper(format!("helper{seed}_{index}")));
    generator.allows_waves = true;
    generator.function(format!("uint program{seed}()"), &[], None, 14);
    generator.lines
}

impl Generator {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, context: &Context, text: String) {
        self.lines.push("    ".repeat(context.depth as usize) + &text);
    }

    fn declare(&mut self, name: &str, ty: Ty, is_mutable: bool) {
        let fields = [
            (".inner.narrow", Ty::Vector("int16_t", 1)),
            (".inner.vec", Ty::Vector("uint", 3)),
            (".inner.list[#3]", INT),
            (".tiny", Ty::Vector("uint8_t", 1)),
            (".grid", Ty::Matrix("int", 2, 2)),
            (".wide", Ty::Vector("int64_t", 1)),
        ];
        let parts = fields.into_iter().filter(|_| ty == Ty::Outer).chain([("", ty)]);
        self.places.extend(parts.map(|(path, ty)| Place { text: format!("{name}{path}"), ty, is_mutable }));
    }

    fn helper(&mut self, name: String) {
        let result = if self.dice.one_in(2) { self.any_type() } else { self.dice.pick(&[INT, UINT, BOOL]) };
        let params =
            (0..=self.dice.below(3)).map(|_| (self.dice.pick(&["", "", "inout ", "inout ", "out "]), self.any_type()));
        let params: Vec<_> = params.collect();
        let list: Vec<_> =
            params.iter().enumerate().map(|(index, (mode, ty))| format!("{mode}{ty} p{index}")).collect();
        let attribute = self.dice.pick(&["", "", "[ForceInline] ", "[noinline] "]);
        self.function(format!("{attribute}{result} {name}({})", list.join(", ")), &params, Some(result), 7);
        self.helpers.push(Helper { name, result, params });
    }

    fn function(&mut self, head: String, params: &[(&str, Ty)], result: Option<Ty>, size: u32) {
        let context = Context { depth: 1, result, is_divergent: result.is_some(), ..Context::default() };
        self.lines.push(head + " {");
        self.places.clear();
        self.declare("table[#4]", INT, false);
        self.declare(&format!("inputBuffer[#{INPUTS}]"), UINT, false);
        self.declare("outputBuffer[slot]", UINT, true);
        self.declare("trace", UINT, true);
        self.declare("thread", UINT, false);
        (self.calls_left, self.statements_left) = (if result.is_some() { 1 } else { 4 }, size);
        for (index, &(mode, ty)) in params.iter().enumerate() {
            if mode == "out " {
                let value = self.value(ty, 1);
                self.line(&context, format!("p{index} = {value};{NEEDED}"));
            }
            self.declare(&format!("p{index}"), ty, true);
        }
        let first = self.places.len();
        (0..2).for_each(|_| self.variable(&context));
        while self.statements_left > 0 {
            self.statement(&context);
        }
        self.observe(&context, first);
        let value = result.map_or("trace".into(), |ty| self.value(ty, 1));
        self.line(&context, format!("return {value};{NEEDED}"));
        self.lines.push("}".into());
    }

    /// Makes the places from `first` on show in the result.
    fn observe(&mut self, context: &Context, first: usize) {
        for Place { text, ty, .. } in self.places.split_off(first).into_iter().filter(|place| !place.text.contains('.'))
        {
            let text = text.replace("#3", "thread % 3");
            let word = |scalar: String| {
                if ty.scalar().contains("64") {
                    format!("uint({scalar} >> 17)")
                } else {
                    format!("uint(int({scalar}))")
                }
            };
            let words = match ty {
                Ty::Outer => vec![format!("digest({text})")],
                Ty::Vector(_, 1) => vec![word(text)],
                Ty::Vector(_, count) => (0..count).map(|index| word(format!("{text}[{index}]"))).collect(),
                Ty::Matrix(_, rows, columns) => {
                    (0..rows).map(|row| word(format!("{text}[{row}][{}]", (row + 1) % columns))).collect()
                }
            };
            self.line(context, format!("note({});", words.join(" * 3 + ")));
        }
    }

    pub fn call_giving(&mut self, ty: Ty, depth: u32) -> Option<String> {
        let helper = self.helpers.iter().find(|helper| helper.result == ty)?.clone();
        self.call(&helper, depth)
    }

    fn call(&mut self, helper: &Helper, depth: u32) -> Option<String> {
        self.calls_left = self.calls_left.checked_sub(1)?;
        let argument =
            |&(mode, ty): &(&str, Ty)| if mode.is_empty() { Some(self.value(ty, depth)) } else { self.target_of(ty) };
        let args = helper.params.iter().map(argument).collect::<Option<Vec<_>>>()?;
        Some(format!("{}({})", helper.name, args.join(", ")))
    }

    fn variable(&mut self, context: &Context) {
        let ty = self.any_type();
        if self.dice.one_in(6) {
            let (name, values) = (self.name("a"), [(); 3].map(|()| self.value(ty, 1)));
            self.line(context, format!("{ty} {name}[3] = {{ {} }};", values.join(", ")));
            return self.places.push(Place { text: format!("{name}[#3]"), ty, is_mutable: true });
        }
        let value = self.value(ty, 2);
        self.variable_from(context, ty, &value);
    }

    fn variable_from(&mut self, context: &Context, ty: Ty, value: &str) {
        let name = self.name("v");
        self.line(context, format!("{ty} {name} = {value};"));
        self.declare(&name, ty, true);
    }

    fn statement(&mut self, context: &Context) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let may_nest = context.depth < 5 && self.statements_left > 0;
        match self.dice.below(20) {
            0..=2 => self.variable(context),
            3..=5 if may_nest => self.branch(context),
            6..=8 if may_nest && context.loops < 2 => self.repetition(context),
            9 | 10 if may_nest => self.switch(context),
            11..=13 if context.depth > 1 || context.result.is_some() => self.early_exit(context),
            11 | 14 if !context.is_divergent => self.exchange(context),
            15 | 16 if !self.helpers.is_empty() => self.call_statement(context),
            _ => self.assignment(context),
        }
    }

    fn body(&mut self, context: &Context) {
        let (context, first, allowed_waves) =
            (Context { depth: context.depth + 1, ..context.clone() }, self.places.len(), self.allows_waves);
        self.allows_waves &= !context.is_divergent || self.convergence == Convergence::Maximal;
        (0..=self.dice.below(3)).for_each(|_| self.statement(&context));
        self.observe(&context, first);
        self.allows_waves = allowed_waves;
    }

    fn assignment(&mut self, context: &Context) {
        let Some(Place { text, ty, .. }) = self.find_place(|place| place.is_mutable) else { return };
        let statement = match self.target_of(ty) {
            Some(other) if self.dice.one_in(8) => format!("exchangeValues({text}, {other});"),
            _ if ty.is_integer() => {
                format!("{text} {} {};", self.dice.pick(&["=", "=", "+=", "^=", "*=", ">>="]), self.value(ty, 3))
            }
            _ => format!("{text} = {};", self.value(ty, 3)),
        };
        self.line(context, statement);
    }

    fn call_statement(&mut self, context: &Context) {
        let helper = self.dice.pick(&self.helpers);
        for &(mode, ty) in &helper.params {
            if !mode.is_empty() && self.target_of(ty).is_none() {
                let value = self.value(ty, 0);
                self.variable_from(context, ty, &value);
            }
        }
        if let Some(call) = self.call(&helper, 1) {
            self.variable_from(context, helper.result, &call);
        }
    }

    fn exchange(&mut self, context: &Context) {
        let (value, distance) = (self.value(UINT, 2), 1 + self.dice.below(THREADS - 1));
        let (name, sync) = (self.name("e"), "GroupMemoryBarrierWithGroupSync();");
        let read = format!("uint {name} = exchange[(thread + {distance}) % {THREADS}];");
        self.line(context, format!("exchange[thread] = {value}; {sync} {read} {sync}"));
        self.declare(&name, UINT, true);
    }

    fn branch(&mut self, context: &Context) {
        let (condition, inner) = (self.expression(BOOL, 2), Context { is_divergent: true, ..context.clone() });
        self.line(context, format!("if ({condition}) {{"));
        self.body(&inner);
        if self.dice.one_in(2) {
            self.line(context, "} else {".into());
            self.body(&inner);
        }
        self.line(context, "}".into());
    }

    fn early_exit(&mut self, context: &Context) {
        let mut exits: Vec<_> = context.labels.iter().map(|label| format!("break {label};")).collect();
        exits.extend(context.may_break.then(|| "break;".into()));
        exits.extend((context.loops > 0 && context.may_break).then(|| "continue;".into()));
        exits.extend(context.result.map(|ty| format!("return {};", self.value(ty, 1))));
        if !exits.is_empty() {
            let (condition, exit) = (self.expression(BOOL, 2), self.dice.pick(&exits));
            self.line(context, format!("if ({condition}) {exit}"));
        }
    }

    fn repetition(&mut self, context: &Context) {
        let (counter, count) = (self.name("i"), 1 + self.dice.below(3));
        let mut inner = Context { loops: context.loops + 1, ..context.clone() };
        let mut head = String::new();
        // Every thread takes each turn of a uniform loop, so it may hold barriers.
        let is_uniform = !context.is_divergent && self.dice.one_in(3);
        if !is_uniform {
            (inner.is_divergent, inner.may_break) = (true, true);
            if self.dice.one_in(2) {
                inner.labels.push(self.name("label"));
                head = format!("{}: ", inner.labels[inner.labels.len() - 1]);
            }
        }
        let allowed_waves = self.allows_waves;
        self.allows_waves &= self.convergence == Convergence::Maximal;
        let (condition, bound) = (self.expression(BOOL, 1), format!("{} % 4", self.expression(UINT, 0)));
        self.allows_waves = allowed_waves;
        let counted = |bound| format!("for (uint {counter} = 0; {counter} < {bound}; {counter}++) {{");
        let (head, tail) = match self.dice.below(if is_uniform { 2 } else { 5 }) {
            0 => (head + &counted(count.to_string()), "}".into()),
            1 => (
                format!("{head}[{}] {}", self.dice.pick(&["ForceUnroll", "unroll"]), counted(count.to_string())),
                "}".into(),
            ),
            2 => (head + &counted(bound), "}".into()),
            3 => (format!("uint {counter} = 0; {head}while ({counter}++ < {count} && {condition}) {{"), "}".into()),
            _ => (
                format!("uint {counter} = 0; {head}do {{"),
                format!("}} while ({condition} && ++{counter} < {count});"),
            ),
        };
        self.line(context, head);
        self.declare(&counter, UINT, false);
        self.body(&inner);
        self.places.pop();
        self.line(context, tail);
    }

    fn switch(&mut self, context: &Context) {
        let ty = Ty::Vector(self.dice.pick(&["int", "uint", "uint16_t", "int64_t"]), 1);
        let selector = self.expression(ty, 1);
        self.line(context, format!("switch ({selector} & {ty}(3)) {{"));
        let inner = Context { is_divergent: true, may_break: true, depth: context.depth + 1, ..context.clone() };
        let allowed_waves = std::mem::replace(&mut self.allows_waves, false);
        let mut labels = vec!["case 0:", "case 1:", "case 2: case 5:", "default:"];
        for _ in 0..=self.dice.below(3) {
            let label = labels.remove(self.dice.below(labels.len()));
            self.line(&inner, format!("{label} {{"));
            self.body(&inner);
            let ending = if self.dice.one_in(2) { "} break;" } else { "}" };
            self.line(&inner, ending.into());
        }
        self.allows_waves = allowed_waves;
        self.line(context, "}".into());
    }
}
