//! Random statements without control flow: declarations, assignments, atomics, and exchanges between threads.

use super::Generator;
use super::control::Company;
use super::places::Access;
use super::world::{OWN_WORDS, TALLIES, barrier, note, slot, thread};
use crate::passes::random::layout::Packing;
use crate::passes::random::tree::{Expr, Op, Stmt, call, declare, expr, name, uint, variable};
use crate::passes::random::types::{Scalar, Ty, UINT};

fn atomic(update: &'static str, args: impl Into<Vec<Expr>>) -> Stmt {
    Stmt::Expr(expr(Ty::Void, Op::Atomic(update), args))
}

impl Generator {
    pub(super) fn statements(&mut self, count: u32) {
        self.statements_left = count;
        self.variable();
        if self.favours_objects && self.dice.one_in(3) {
            self.opening();
        }
        while self.statements_left > 0 {
            self.statement();
        }
    }

    pub(super) fn statement(&mut self) {
        self.statements_left = self.statements_left.saturating_sub(1);
        let may_nest = self.context.depth < 4 && self.statements_left > 0;
        match self.dice.below(if self.favours_objects { 31 } else { 25 }) {
            0..=2 => self.variable(),
            3..=5 if may_nest => self.branch(),
            6..=8 if may_nest && self.context.loops < 2 => self.repetition(),
            9 | 10 if may_nest => self.switch(),
            11..=13 if !self.context.exits.is_empty() => self.early_exit(),
            11 | 14 if self.context.company == Company::Group => self.exchange(),
            15..=17 if !self.helpers.is_empty() => self.call_statement(),
            18 => self.atomic_statement(),
            19 => self.byte_statement(),
            20 if may_nest => self.deferral(),
            21 if may_nest && self.dice.one_in(2) => self.lambda_variable(),
            22 if self.dice.one_in(3) => self.tuple_variable(),
            23 if may_nest && self.dice.one_in(3) => {
                let error = self.dice.pick(&self.world.errors);
                self.catching(error, Self::early_exit);
            }
            25 => self.opening(),
            26..=28 => self.reassignment(),
            29 => self.constructed_variable(),
            _ => self.assignment(3),
        }
    }

    fn variable(&mut self) {
        let ty = self.any_type();
        if !self.dice.one_in(6) {
            self.new_variable(ty, 2);
            return;
        }
        let (name, is_table) = (self.name("a"), ty.scalar().is_some() && self.dice.one_in(4));
        let values = [(); 3].map(|()| if is_table { self.constant(ty) } else { self.value(ty, 1) });
        self.block.push(declare(name, expr(ty.array(3), Op::List, values)));
        self.declare(variable(name, ty.array(3)), !is_table);
    }

    pub(super) fn new_variable(&mut self, ty: Ty, depth: u32) -> Expr {
        let value = self.value(ty, depth);
        self.variable_from(value)
    }

    pub(super) fn variable_from(&mut self, value: Expr) -> Expr {
        let (name, ty) = (self.name("v"), value.ty);
        self.block.push(declare(name, value));
        self.declare(variable(name, ty), true);
        variable(name, ty)
    }

    pub(super) fn assignment(&mut self, depth: u32) {
        let Some(target) = self.any_place(Access::Write) else { return };
        let (ty, operator) = (target.ty, self.dice.pick(&["", "", "", "+", "^", "*", ">>", "<<"]));
        let effect = match self.dice.one_in(8).then(|| self.place_of(ty, Access::Write)).flatten() {
            // Matrices of two orders leave the argument open.
            Some(other) => {
                let argument = matches!(ty, Ty::Matrix(..)).then_some(ty);
                expr(Ty::Void, Op::Call(name("swapValues"), argument), [target, other])
            }
            None => target.assign(if ty.is_integer() { operator } else { "" }, self.value(ty, depth)),
        };
        self.block.push(Stmt::Expr(effect));
    }

    /// Several threads only share a word that takes one kind of update, whose order does not matter.
    fn atomic_statement(&mut self) {
        let own = [self.global("outputBuffer").at(slot()), self.global("sharedTally").at(thread())];
        let (value, own) = (self.expression(UINT, 2), self.dice.pick(&own));
        let statement = match self.dice.below(3) {
            0 => {
                let tally = self.dice.below(TALLIES);
                let index = slot().infix("-", thread()).with("+", self.settings.threads + tally);
                atomic(["Add", "Xor", "Max"][tally], [self.global("outputBuffer").at(index), value])
            }
            1 => {
                let (name, update) = (self.name("v"), self.dice.pick(&["Add", "Min", "And", "Or", "Exchange"]));
                self.block.push(Stmt::Variable { name, ty: UINT, is_let: false, value: None });
                self.declare(variable(name, UINT), true);
                atomic(update, [own, value, variable(name, UINT)])
            }
            _ => atomic("CompareStore", [own.clone(), own.with("|", self.dice.below(2)), value]),
        };
        self.block.push(statement);
    }

    /// Of up to four of the thread's own words in `bytes`.
    pub(super) fn word_offset(&mut self) -> Expr {
        slot().with("*", OWN_WORDS).infix("+", self.index(OWN_WORDS - 3).cast(UINT)).with("*", 4)
    }

    fn byte_statement(&mut self) {
        if self.dice.one_in(2) {
            return self.record_in_bytes();
        }
        let ty = Ty::Vector(self.dice.pick(&[Scalar::Int(32), Scalar::Uint(32)]), 1 + self.dice.below(4));
        let store = expr(Ty::Void, Op::Store(name("bytes"), ty), [self.word_offset(), self.expression(ty, 1)]);
        let load = note(expr(UINT, Op::Load(name("bytes"), UINT), [self.word_offset()]));
        self.block.extend([store, load].map(Stmt::Expr));
    }

    /// Loads or stores the thread's own record in `packed`, or one field of it at the offset where that must lie.
    fn record_in_bytes(&mut self) {
        let (record, buffer) = (self.world.record, name("packed"));
        let (layout, offsets) = Packing::Scalar.record(&self.unit, record);
        let fields = self.unit.fields(record).map(|(_, ty)| ty).zip(offsets);
        let choices = fields.filter(|(ty, _)| ty.plain().scalar().is_some()).chain([(record, 0)]);
        let (declared, offset) = self.dice.pick(&Vec::from_iter(choices));
        let offset = slot().with("*", Packing::Scalar.stride(&layout)).infix("+", uint(offset));
        if self.dice.one_in(2) {
            self.variable_from(expr(declared.plain(), Op::Load(buffer, declared), [offset]));
        } else {
            let value = self.value(declared.plain(), 1);
            self.block.push(Stmt::Expr(expr(Ty::Void, Op::Store(buffer, declared), [offset, value])));
        }
    }

    fn exchange(&mut self) {
        let (value, distance) = (self.value(UINT, 2), 1 + self.dice.below(11));
        if self.dice.one_in(4) {
            self.variable_from(call(UINT, name("rotate"), [value, uint(distance)]));
            return;
        }
        let (shared, threads) = (self.global("exchange"), self.settings.threads);
        let mut steps = if self.dice.one_in(3) {
            let added = atomic("Add", [shared.clone().at(self.expression(UINT, 1).with("%", threads)), value]);
            vec![shared.clone().at(thread()).set(thread()), barrier(), added]
        } else {
            vec![shared.clone().at(thread()).set(value)]
        };
        let received = self.new_variable(UINT, 0).set(shared.at(thread().with("+", distance).with("%", threads)));
        steps.extend([barrier(), received, barrier()]);
        self.block.push(Stmt::Together(steps));
    }
}
