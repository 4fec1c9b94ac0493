//! The globals and small functions that every program can use, and how the entry point runs a program.

use super::Generator;
use super::classes::Classes;
use super::overloads::Overloads;
use crate::passes::random::layout::Packing;
use crate::passes::random::tree::{
    BufferKind, Expr, Function, Generic, Global, Mode, Name, Op, Param, Stmt, Storage, call, declare, expr, literal,
    name, uint, variable,
};
use crate::passes::random::types::{BOOL, INT, Scalar, Ty, UINT};

pub const INDEX: Param = Param::new(Mode::In, "index", UINT);
/// Words of the output, beyond one for each thread, that all of a program's threads update.
pub const TALLIES: usize = 3;
/// How many words of `bytes` each thread has to itself.
pub const OWN_WORDS: usize = 8;

#[derive(Default)]
pub struct World {
    /// The structs, arrays and interfaces that variables may have, each with a function that makes one from an `int`.
    pub makers: Vec<(Ty, Name)>,
    /// The struct in the buffers.
    pub record: Ty,
    /// The two structs that are thrown.
    pub errors: [Ty; 2],
    pub classes: Classes,
    pub overloads: Overloads,
}

/// The thread's index, which the compiler cannot see through as it can the entry point's parameter.
pub fn thread() -> Expr {
    variable(name("thread"), UINT)
}

/// Which element of each buffer is the thread's own in this program.
pub fn slot() -> Expr {
    variable(name("slot"), UINT)
}

pub fn trace() -> Expr {
    variable(name("trace"), UINT)
}

/// Adds a word to the trace, so that its value and its turn show in the result.
pub fn note(word: Expr) -> Expr {
    call(UINT, name("note"), [word])
}

pub fn barrier() -> Stmt {
    Stmt::Expr(expr(Ty::Void, Op::Barrier, []))
}

impl Generator {
    pub(super) fn global(&self, stem: &str) -> Expr {
        let global = self.unit.globals.iter().find(|global| global.name.stem == stem).expect("it is declared");
        variable(global.name, global.ty)
    }

    fn add_global(&mut self, stem: &'static str, ty: Ty, storage: Storage, contents: Vec<Expr>) {
        self.unit.globals.push(Global { name: name(stem), ty, storage, contents });
    }

    pub(super) fn build_world(&mut self, programs: usize) {
        let slots = programs * (self.settings.threads + TALLIES);
        self.add_plain_globals(slots);
        self.add_functions();
        self.add_data_types();
        self.add_records(slots);
        self.add_classes();
        self.add_overloads();
        self.add_lambda_takers();
        self.add_variadics();
        self.world.errors = [self.world.makers[0].0, self.world.classes.plain];
        self.add_global("keptObject", self.world.classes.plain, Storage::Static, Vec::new());
        self.add_global("keptStepper", self.world.classes.stepper, Storage::Static, Vec::new());
    }

    fn add_plain_globals(&mut self, slots: usize) {
        let (threads, int4) = (self.settings.threads, Ty::Vector(Scalar::Int(32), 4));
        let writable = Storage::Buffer(BufferKind::Structured { is_writable: true, packing: None });
        let edges = [0, 1, 2, 77, 0x7fff_ffff, 0x8000_0000, 0xffff_fffd].into_iter();
        let input = edges.chain(std::iter::repeat_with(|| self.dice.bits().into())).take(96);
        let input = input.map(|word| literal(Scalar::Uint(32), word)).collect();
        self.add_global("inputBuffer", UINT.array(96), writable, input);
        self.add_global("outputBuffer", UINT.array(slots), writable, vec![uint(0)]);
        let vector = self.constant(int4);
        self.add_global("vectors", int4.array(slots), writable, vec![vector]);
        self.add_global("bytes", UINT.array(slots * OWN_WORDS), Storage::Buffer(BufferKind::Bytes), vec![uint(9)]);
        for (stem, ty) in [("exchange", UINT), ("sharedTally", UINT), ("sharedWords", Ty::Vector(Scalar::Uint(32), 4))]
        {
            self.add_global(stem, ty.array(threads), Storage::Shared, Vec::new());
        }
        let grid = Ty::Matrix(Scalar::Float(32), 3, 3);
        for (stem, ty) in [("thread", UINT), ("slot", UINT), ("trace", UINT), ("keptGrid", grid)] {
            self.add_global(stem, ty, Storage::Static, Vec::new());
        }
        for (stem, ty) in [("table", INT.array(4)), ("vectorTable", Ty::Vector(Scalar::Int(32), 2).array(3).array(2))] {
            let contents = vec![self.constant(ty)];
            self.add_global(stem, ty, Storage::Constant, contents);
        }
    }

    fn add_records(&mut self, slots: usize) {
        let record = self.world.record;
        let mut structured = |is_writable| {
            let packing = self.dice.pick(&[None, None, Some(Packing::Std140), Some(Packing::Scalar)]);
            BufferKind::Structured { is_writable, packing }
        };
        let buffers = [
            ("records", record.array(slots), structured(true)),
            ("given", record.array(2), structured(false)),
            ("packed", record.array(slots), BufferKind::Bytes),
            ("constants", record, BufferKind::Constant),
        ];
        for (stem, ty, kind) in buffers {
            // As many as a program has slots, so that its contents do not depend on its place in the shader.
            let contents = [self.constant(record), self.constant(record)].into_iter().cycle();
            self.add_global(stem, ty, Storage::Buffer(kind), contents.take(self.settings.threads + TALLIES).collect());
        }
        self.add_global("sharedRecords", record.array(self.settings.threads), Storage::Shared, Vec::new());
    }

    fn add_functions(&mut self) {
        let (value, distance) = (Param::new(Mode::In, "value", UINT), Param::new(Mode::In, "distance", UINT));
        let noted = vec![trace().set(trace().with("*", 31).infix("+", value.get()))];

        let buffer = Param::new(Mode::Buffer, "target", self.global("outputBuffer").ty);
        let (own, before) = (buffer.get().at(slot()), variable(name("before"), UINT));
        let bumped = own.clone().set(before.clone().with("*", 3).infix("+", value.get()));
        let bumped = vec![declare(name("before"), own), bumped];

        let source = self.global("exchange").at(thread().infix("+", distance.get()).with("%", self.settings.threads));
        let offered = self.global("exchange").at(thread()).set(value.get());
        let rotated = vec![Stmt::Together(vec![offered, barrier(), value.get().set(source), barrier()])];

        let [a, b] = ["a", "b"].map(|stem| Param::new(Mode::In, stem, Ty::Parameter));
        let is_first = Param::new(Mode::In, "isFirst", BOOL);
        let chosen = vec![Stmt::If(is_first.get(), vec![Stmt::Return(a.get())], Vec::new())];
        let held = variable(name("held"), Ty::Parameter);
        let swapped = vec![declare(name("held"), a.get()), a.get().set(b.get()), b.get().set(held)];
        let both = [a, b].map(|param| Param { mode: Mode::InOut, ..param });

        let generic = Some(Generic { constraint: None });
        self.unit.functions.extend([
            Function::new(name("note"), &[value], noted, Some(trace())),
            Function::new(name("bump"), &[buffer, value], bumped, Some(before)),
            Function::new(name("rotate"), &[value, distance], rotated, Some(value.get())),
            Function { generic, ..Function::new(name("choose"), &[a, b, is_first], chosen, Some(b.get())) },
            Function { generic, ..Function::new(name("swapValues"), &both, swapped, None) },
        ]);
    }

    /// What the entry point does for the program at this place in the shader.
    pub(super) fn run(&self, program: Name, place: usize) -> Stmt {
        let (tally, output) = (self.global("sharedTally").at(thread()), self.global("outputBuffer").at(slot()));
        let result = call(UINT, program, [INDEX.get()]).infix("+", tally.clone());
        Stmt::Together(vec![
            thread().set(INDEX.get()),
            slot().set(INDEX.get().with("+", place * (self.settings.threads + TALLIES))),
            trace().set(INDEX.get()),
            tally.set(uint(5)),
            Stmt::Expr(output.assign("+", result)),
        ])
    }
}
