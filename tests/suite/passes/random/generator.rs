//! Writes a random, well-defined program from a seed. Each statement has a line to itself and each variable a first
//! value, so that whatever still compiles after lines are deleted is well-defined too.

use super::control::{Company, Context, Exit, Jump};
use super::places::Place;
use super::types::{BOOL, INT, OUTER, RECORD, Ty, UINT};
use crate::passes::dice::Dice;

/// Marks a line that a shrunk program cannot do without.
pub const NEEDED: &str = " //";

/// What every function can read.
const CONSTANTS: [(&str, Ty); 5] = [
    ("table[#4]", INT),
    ("vectorTable[#2][#3]", Ty::Vector("int", 2)),
    ("inputBuffer[#8]", UINT),
    ("thread", UINT),
    ("index", UINT),
];

/// A thread's own memory outside its functions. Each program uses a few.
const STORES: [(&str, Ty); 6] = [
    ("records[slot]", RECORD),
    ("sharedRecords[thread]", RECORD),
    ("sharedWords[thread]", Ty::Vector("uint", 4)),
    ("vectors[slot]", Ty::Vector("int", 4)),
    ("keptOuter", OUTER),
    ("keptGrid", Ty::Matrix("float", 3, 3)),
];

#[derive(Clone)]
struct Helper {
    name: String,
    result: Ty,
    /// With `inout`, `out` or no qualifier.
    params: Vec<(&'static str, Ty)>,
    /// Who must call it together.
    company: Company,
}

#[derive(Default)]
pub struct Generator {
    pub dice: Dice,
    pub places: Vec<Place>,
    pub context: Context,
    /// Who must be together for a wave operation.
    pub wave_company: Company,
    stores: Vec<(&'static str, Ty)>,
    helpers: Vec<Helper>,
    lines: Vec<String>,
    names: u32,
    /// Calls and statements still to be written, which keeps programs quick to run.
    calls_left: u32,
    statements_left: u32,
}

/// The lines of `uint programSEED(uint index)` and of its helpers.
pub fn generate(seed: u64, wave_company: Company) -> Vec<String> {
    let mut generator = Generator { dice: Dice(seed), wave_company, ..Generator::default() };
    generator.stores = STORES.into_iter().filter(|_| generator.dice.one_in(7)).collect();
    (0..generator.dice.below(3)).for_each(|index| generator.helper(format!("helper{seed}_{index}")));
    generator.program(seed);
    generator.lines
}

impl Generator {
    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn line(&mut self, text: String) {
        self.lines.push("    ".repeat(self.context.depth) + &text);
    }

    fn program(&mut self, seed: u64) {
        self.open(format!("uint program{seed}(uint index)"), Company::Group);
        let first = self.places.len();
        for (name, ty) in self.stores.clone() {
            let value = self.value(ty, 0);
            self.line(format!("{name} = {value};{NEEDED}"));
            self.declare(name, ty, true);
        }
        self.calls_left = 4;
        self.statements(14);
        self.observe(first);
        self.close("trace");
    }

    fn helper(&mut self, name: String) {
        let result = if self.dice.one_in(2) { self.any_type() } else { self.dice.pick(&[INT, UINT, BOOL]) };
        let params =
            (0..=self.dice.below(3)).map(|_| (self.dice.pick(&["", "", "inout ", "inout ", "out "]), self.any_type()));
        let params: Vec<_> = params.collect();
        let list: Vec<_> =
            params.iter().enumerate().map(|(index, (mode, ty))| format!("{mode}{ty} p{index}")).collect();
        let attribute = self.dice.pick(&["", "", "[ForceInline] ", "[noinline] "]);
        let company = self.dice.pick(&[Company::Alone, Company::Wave, Company::Wave, Company::Group]);
        self.open(format!("{attribute}{result} {name}(uint index, {})", list.join(", ")), company);
        self.context.exits.push(Exit { jump: Jump::Return(result), is_for_group: company == Company::Group });
        self.stores.clone().into_iter().for_each(|(name, ty)| self.declare(name, ty, true));
        self.calls_left = 1;
        for (index, &(mode, ty)) in params.iter().enumerate() {
            if mode == "out " {
                let value = self.value(ty, 1);
                self.line(format!("p{index} = {value};{NEEDED}"));
            }
            self.declare(&format!("p{index}"), ty, true);
        }
        let first = self.places.len();
        self.statements(7);
        self.observe(first);
        let value = self.value(result, 1);
        self.close(&value);
        self.helpers.push(Helper { name, result, params, company });
    }

    fn open(&mut self, head: String, company: Company) {
        self.lines.push(head + " {");
        self.context = Context { depth: 1, company, ..Context::default() };
        self.places.clear();
        CONSTANTS.into_iter().for_each(|(name, ty)| self.declare(name, ty, false));
        ["outputBuffer[slot]", "trace"].into_iter().for_each(|name| self.declare(name, UINT, true));
    }

    fn statements(&mut self, count: u32) {
        self.statements_left = count;
        (0..2).for_each(|_| self.variable());
        while self.statements_left > 0 {
            self.statement();
        }
    }

    fn close(&mut self, result: &str) {
        self.line(format!("return {result};{NEEDED}"));
        self.lines.push("}".into());
    }

    /// For an expression, parts of which only some threads may run.
    pub fn call_giving(&mut self, ty: Ty, depth: u32) -> Option<String> {
        let company = self.context.company.min(Company::Wave);
        let helper = self.helpers.iter().find(|helper| helper.result == ty && helper.company <= company)?.clone();
        self.call(&helper, depth)
    }

    fn call(&mut self, helper: &Helper, depth: u32) -> Option<String> {
        self.calls_left = self.calls_left.checked_sub(1)?;
        let argument =
            |&(mode, ty): &(&str, Ty)| if mode.is_empty() { Some(self.value(ty, depth)) } else { self.target_of(ty) };
        let args = helper.params.iter().map(argument).collect::<Option<Vec<_>>>()?;
        Some(format!("{}(index, {})", helper.name, args.join(", ")))
    }

    fn variable(&mut self) {
        let ty = self.any_type();
        if self.dice.one_in(6) {
            let (name, is_table) = (self.name("a"), self.dice.one_in(4));
            let values = [(); 3].map(|()| if is_table { self.constant(ty) } else { self.value(ty, 1) });
            self.line(format!("{ty} {name}[3] = {{ {} }};", values.join(", ")));
            return self.declare(&format!("{name}[#3]"), ty, !is_table);
        }
        let value = self.value(ty, 2);
        self.variable_from(ty, &value);
    }

    fn variable_from(&mut self, ty: Ty, value: &str) {
        let name = self.name("v");
        self.line(format!("{ty} {name} = {value};"));
        self.declare(&name, ty, true);
    }

    pub fn statement(&mut self) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let may_nest = self.context.depth < 5 && self.statements_left > 0;
        match self.dice.below(22) {
            0..=2 => self.variable(),
            3..=5 if may_nest => self.branch(),
            6..=8 if may_nest && self.context.loops < 2 => self.repetition(),
            9 | 10 if may_nest => self.switch(),
            11..=13 if !self.context.exits.is_empty() => self.early_exit(),
            11 | 14 if self.context.company == Company::Group => self.exchange(),
            15 | 16 if !self.helpers.is_empty() => self.call_statement(),
            17 => self.memory_statement(),
            _ => self.assignment(),
        }
    }

    fn assignment(&mut self) {
        const OPERATORS: [&str; 8] = ["=", "=", "=", "+=", "^=", "*=", ">>=", "<<="];
        let Some(Place { text, ty, .. }) = self.find_place(|place| place.is_mutable) else { return };
        let statement = match self.target_of(ty) {
            Some(other) if self.dice.one_in(8) => format!("exchangeValues({text}, {other});"),
            _ if ty.is_integer() => format!("{text} {} {};", self.dice.pick(&OPERATORS), self.value(ty, 3)),
            _ => format!("{text} = {};", self.value(ty, 3)),
        };
        self.line(statement);
    }

    fn call_statement(&mut self) {
        let helper = self.dice.pick(&self.helpers);
        if helper.company > self.context.company {
            return self.assignment();
        }
        for &(mode, ty) in &helper.params {
            if !mode.is_empty() && self.target_of(ty).is_none() {
                let value = self.value(ty, 0);
                self.variable_from(ty, &value);
            }
        }
        if let Some(call) = self.call(&helper, 1) {
            self.variable_from(helper.result, &call);
        }
    }

    /// Several threads only share a word that takes one kind of update, whose order does not matter.
    fn memory_statement(&mut self) {
        let (value, own) = (self.expression(UINT, 2), self.dice.pick(&["outputBuffer[slot]", "sharedTally[thread]"]));
        let statement = match self.dice.below(4) {
            0 => {
                let tally = self.dice.below(3);
                let update = ["Add", "Xor", "Max"][tally];
                format!("Interlocked{update}(outputBuffer[slot - thread + THREADS + {tally}], {value});")
            }
            1 => {
                let (name, update) = (self.name("v"), self.dice.pick(&["Add", "Min", "And", "Or", "Exchange"]));
                self.line(format!("uint {name}; Interlocked{update}({own}, {value}, {name});"));
                return self.declare(&name, UINT, true);
            }
            2 => format!("InterlockedCompareStore({own}, {own} & ~{}u, {value});", self.dice.below(2)),
            _ => {
                let ty = Ty::Vector(self.dice.pick(&["int", "uint"]), 1 + self.dice.below(4));
                let (offset, value) = (self.byte_offset(), self.expression(ty, 1));
                format!("bytes.Store<{ty}>({offset}, {value}); note(bytes.Load({}));", self.byte_offset())
            }
        };
        self.line(statement);
    }

    /// Of up to four of the thread's own words.
    pub fn byte_offset(&mut self) -> String {
        format!("slot * 32 + 4 * uint({})", self.index(5))
    }

    fn exchange(&mut self) {
        const SYNC: &str = "GroupMemoryBarrierWithGroupSync();";
        let (value, distance, name) = (self.value(UINT, 2), 1 + self.dice.below(11), self.name("e"));
        let read = format!("uint {name} = exchange[(thread + {distance}) % THREADS];");
        let statement = match self.dice.below(4) {
            0 => format!("uint {name} = rotate({value}, {distance});"),
            1 => {
                let update = format!("InterlockedAdd(exchange[{} % THREADS], {value});", self.expression(UINT, 1));
                format!("exchange[thread] = thread; {SYNC} {update} {SYNC} {read} {SYNC}")
            }
            _ => format!("exchange[thread] = {value}; {SYNC} {read} {SYNC}"),
        };
        self.line(statement);
        self.declare(&name, UINT, true);
    }
}
