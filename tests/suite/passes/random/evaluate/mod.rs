//! Runs the tree for one thread group, by the rules of `docs/language.md`: the reference for the whole compiler.
//!
//! All the threads that reach a node take it together. So a barrier has nothing to do, and a wave operation sees just
//! the threads that the structure of the code brings there.

mod calls;
mod expressions;
mod functional;
mod places;
mod statements;
mod waves;

use std::collections::HashMap;
use std::rc::Rc;

use calls::{Argument, Frame};
use places::Location;

use super::layout::{Layout, Platform};
use super::tree::{BufferKind, ENTRY, Function, Global, Name, Storage, Unit};
use super::types::{Scalar, Ty};
use super::value::Value;

/// A bit for each thread.
#[derive(Clone, Copy, Default, PartialEq)]
struct Threads(u128);

/// A value for each thread of the group. Those of threads that are not running mean nothing.
type Values = Vec<Value>;

/// What a buffer holds before and after the shader has run.
pub struct Buffer {
    pub name: Name,
    pub kind: BufferKind,
    pub layout: Layout,
    /// Of its elements, if it has any.
    pub stride: usize,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

struct Evaluator<'u> {
    unit: &'u Unit,
    functions: HashMap<Name, &'u Function>,
    wave_size: usize,
    /// Variables and temporaries, with the globals first. One that the group shares has a single value.
    cells: Vec<Values>,
    /// The contents of the byte-address buffers.
    bytes: HashMap<Name, Vec<u8>>,
    frame: Frame,
    lambdas: HashMap<Ty, Rc<Function>>,
    /// The threads that have thrown in the statement that is running, and so skip the rest of it.
    thrown: Threads,
    /// What each thread threw last.
    errors: Values,
    turns_left: u32,
}

impl Threads {
    fn each(self) -> impl Iterator<Item = usize> {
        (0..(u128::BITS - self.0.leading_zeros()) as usize).filter(move |thread| self.0 >> thread & 1 == 1)
    }

    fn filter(self, is_kept: impl Fn(usize) -> bool) -> Threads {
        Threads(self.each().filter(|&thread| is_kept(thread)).map(|thread| 1_u128 << thread).sum())
    }

    fn or(self, other: Threads) -> Threads {
        Threads(self.0 | other.0)
    }

    fn without(self, other: Threads) -> Threads {
        Threads(self.0 & !other.0)
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn copy(self, mut from: Values, to: &mut Values) {
        self.each().for_each(|thread| to[thread] = std::mem::take(&mut from[thread]));
    }
}

pub fn evaluate(unit: &Unit, wave_size: usize, platform: Platform) -> Vec<Buffer> {
    let functions = unit.functions.iter().map(|function| (function.name, function)).collect();
    let (cells, bytes, frame, lambdas, thrown) = Default::default();
    let errors = vec![Value::Undefined; unit.threads];
    let mut evaluator =
        Evaluator { unit, functions, wave_size, cells, bytes, frame, lambdas, thrown, errors, turns_left: 10_000 };
    let mut buffers = Vec::new();
    for (cell, global) in unit.globals.iter().enumerate() {
        let value = evaluator.first_value(global);
        if let Storage::Buffer(kind) = global.storage {
            let buffer = Buffer::new(unit, global, kind, platform, &value);
            evaluator.bytes.extend((kind == BufferKind::Bytes).then(|| (global.name, buffer.before.clone())));
            buffers.push((cell, buffer));
        }
        evaluator.cells.push(vec![value; if global.storage == Storage::Static { unit.threads } else { 1 }]);
    }

    let indices = evaluator.each(evaluator.group(), |thread| Value::whole(Scalar::Uint(32), thread as i128));
    evaluator.invoke(evaluator.function(ENTRY), None, &[Argument::Value(indices)], evaluator.group());
    let finish = |(cell, mut buffer): (usize, Buffer)| {
        match evaluator.bytes.remove(&buffer.name) {
            Some(bytes) => buffer.after = bytes,
            None => buffer.layout.write(&evaluator.cells[cell][0], &mut buffer.after),
        }
        buffer
    };
    buffers.into_iter().map(finish).collect()
}

impl Buffer {
    fn new(unit: &Unit, global: &Global, kind: BufferKind, platform: Platform, value: &Value) -> Buffer {
        let packing = platform.packing(kind);
        let layout = packing.lay_out(unit, global.ty);
        let element = if let Ty::Array(&element, _) = global.ty { element } else { global.ty };
        let stride = packing.stride(&packing.lay_out(unit, element));
        let mut before = vec![0; layout.size.next_multiple_of(stride).next_multiple_of(16)];
        layout.write(value, &mut before);
        Buffer { name: global.name, kind, layout, stride, after: before.clone(), before }
    }

    /// Padding may hold anything, and a zero either sign.
    pub fn ends_as(&self, bytes: &[u8]) -> bool {
        self.after == bytes || self.layout.read(&self.after).eq(self.layout.read(bytes))
    }
}

impl Evaluator<'_> {
    fn group(&self) -> Threads {
        Threads((1 << self.unit.threads) - 1)
    }

    fn running(&self, threads: Threads) -> Threads {
        threads.without(self.thrown)
    }

    /// Those of these threads that have thrown. They run again, for the sake of `defer` and `catch`.
    fn take_thrown(&mut self, threads: Threads) -> Threads {
        let thrown = threads.without(self.running(threads));
        self.thrown = self.thrown.without(thrown);
        thrown
    }

    fn each(&self, threads: Threads, mut value: impl FnMut(usize) -> Value) -> Values {
        let mut values = vec![Value::Undefined; self.unit.threads];
        self.running(threads).each().for_each(|thread| values[thread] = value(thread));
        values
    }

    fn nothing(&self) -> Values {
        vec![Value::Undefined; self.unit.threads]
    }

    fn temporary(&mut self, values: Values) -> Location {
        self.cells.push(values);
        Location::whole(self.cells.len() - 1)
    }

    fn first_value(&mut self, global: &Global) -> Value {
        let contents = Vec::from_iter(global.contents.iter().map(|item| self.value(item, Threads(1)).swap_remove(0)));
        match (global.storage, global.ty) {
            (Storage::Buffer(_), Ty::Array(_, length)) => {
                Value::List(contents.iter().cycle().take(length).cloned().collect())
            }
            (Storage::Shared, Ty::Array(_, length)) => Value::List(vec![Value::Undefined; length]),
            _ => contents.into_iter().next().unwrap_or_default(),
        }
    }
}
