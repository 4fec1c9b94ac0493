//! Calls: how arguments pass, which member a value's type has, and what a generic's parameter stands for.

use super::places::Location;
use super::{Evaluator, Threads, Values};
use crate::passes::random::tree::{CONSTRUCTOR, Expr, Function, Mode, Name, Op, Param, Role, THIS};
use crate::passes::random::types::{Order, Ty};
use crate::passes::random::value::{Value, give_up};

#[derive(Default)]
pub(super) struct Frame {
    pub variables: Vec<(Name, Location)>,
    pub result: Values,
    /// Which element of a pack is being expanded.
    pub turn: usize,
    /// For each thread, the generic argument, where that is a struct.
    arguments: Vec<Option<Ty>>,
}

pub(super) enum Argument {
    Value(Values),
    /// The callee gets a copy, which is written back.
    Copied(Location),
    Address(Location),
}

impl<'u> Evaluator<'u> {
    pub(super) fn function(&self, name: Name) -> &'u Function {
        self.functions.get(&name).unwrap_or_else(|| give_up("a function is not declared"))
    }

    /// The type's own, or else a default from an interface that it conforms to.
    pub(super) fn member(&self, ty: Ty, name: Name, fits: impl Fn(&Function) -> bool) -> Option<&'u Function> {
        let unit = self.unit;
        let owners = std::iter::successors(unit.definition(ty), |owner| unit.definition(owner.conforms_to?));
        owners
            .flat_map(|owner| &owner.members)
            .find(|member| member.name == name && member.body.is_some() && fits(member))
    }

    /// What a type in a generic stands for in this thread.
    pub(super) fn resolve(&self, ty: Ty, thread: usize) -> Ty {
        match ty {
            Ty::Parameter => self.frame.arguments[thread].expect("the argument is a struct"),
            Ty::Associated(Some(&owner)) => {
                let owner = self.unit.definition(self.resolve(owner, thread));
                owner.and_then(|owner| owner.associated).expect("the type has an associated one")
            }
            Ty::Instance(id, &argument) => Ty::Instance(id, self.resolve(argument, thread).interned()),
            _ => ty,
        }
    }

    fn type_at(&self, location: &Location, thread: usize) -> Option<Ty> {
        let Location::Memory { cell, path } = location else { return None };
        if let Value::Struct(ty, _) = self.peek(*cell, path, thread) { Some(*ty) } else { None }
    }

    pub(super) fn call(&mut self, name: Name, args: &[Expr], threads: Threads) -> Values {
        let function = self.function(name);
        if let [Param { ty: Ty::Pack(_), .. }] = function.params[..] {
            let pack = self.pack(args, threads);
            return self.invoke(function, None, &[Argument::Value(pack)], threads);
        }
        let pass = |(arg, mode): (&Expr, Mode)| match mode {
            Mode::In => Argument::Value(self.value(arg, threads)),
            Mode::Out | Mode::InOut | Mode::Buffer => {
                let is_row = arg.op == Op::Index && matches!(arg.args[0].ty, Ty::Matrix(..));
                let place = self.locate(arg, threads);
                let has_address = self.is_shared(&place) && !is_row && !self.is_reordered(arg);
                if has_address { Argument::Address(place) } else { Argument::Copied(place) }
            }
        };
        let args = Vec::from_iter(args.iter().zip(function.params.iter().map(|param| param.mode)).map(pass));
        self.invoke(function, None, &args, threads)
    }

    /// Whether it is a matrix that is declared in another order than parameters are.
    fn is_reordered(&self, place: &Expr) -> bool {
        let declared = match (&place.op, place.args.first().map(|whole| whole.ty.plain())) {
            (&Op::Field(_, index), Some(whole)) => self.unit.fields(whole).nth(index).map(|field| field.1),
            (Op::Index, Some(Ty::Array(element, _))) => Some(*element),
            _ => None,
        };
        matches!(declared, Some(Ty::Ordered(Order::Rows, _) | Ty::Alias(_, Ty::Ordered(Order::Rows, _))))
    }

    pub(super) fn call_method(&mut self, name: Name, is_mutating: bool, args: &[Expr], threads: Threads) -> Values {
        let receiver = if is_mutating {
            self.locate(&args[0], threads)
        } else {
            let copy = self.value(&args[0], threads);
            self.temporary(copy)
        };
        let args = Vec::from_iter(self.values(&args[1..], threads).into_iter().map(Argument::Value));
        self.dispatch(&receiver, name, |_| true, &args, threads)
    }

    pub(super) fn call_static(&mut self, owner: Ty, name: Name, threads: Threads) -> Values {
        let instances = self.each(threads, |thread| Value::Struct(self.resolve(owner, thread), Vec::new()));
        let receiver = self.temporary(instances);
        self.dispatch(&receiver, name, |role| role == Role::Static, &[], threads)
    }

    /// Each thread calls the member of the type that its own receiver has.
    pub(super) fn dispatch(
        &mut self,
        receiver: &Location,
        name: Name,
        fits: impl Fn(Role) -> bool,
        args: &[Argument],
        threads: Threads,
    ) -> Values {
        let (mut results, mut threads) = (self.nothing(), self.running(threads));
        while let Some(first) = threads.each().next() {
            let ty = self.type_at(receiver, first);
            let alike = threads.filter(|thread| self.type_at(receiver, thread) == ty);
            let member = ty.and_then(|ty| self.member(ty, name, |member| fits(member.role)));
            let member = member.unwrap_or_else(|| give_up("a receiver is undefined or lacks a member"));
            alike.copy(self.invoke(member, Some(receiver), args, alike), &mut results);
            threads = threads.without(alike);
        }
        results
    }

    /// Each element of an array gets a call of its own. What has no such constructor is undefined.
    pub(super) fn construct(&mut self, ty: Ty, args: Vec<Values>, threads: Threads) -> Values {
        if let Ty::Array(&element, length) = ty {
            let elements = Vec::from_iter((0..length).map(|_| self.construct(element, Vec::new(), threads)));
            return self.aggregate(ty, elements, threads);
        }
        let constructor = self.member(ty, CONSTRUCTOR, |member| member.params.len() == args.len());
        let (Some(constructor), Some(definition)) = (constructor, self.unit.definition(ty)) else {
            return self.nothing();
        };
        let mut fields = Vec::new();
        for field in &definition.fields {
            fields.push(if let Some(default) = &field.default { self.value(default, threads) } else { self.nothing() });
        }
        let blank = self.aggregate(ty, fields, threads);
        let this = self.temporary(blank);
        self.invoke(constructor, Some(&this), &Vec::from_iter(args.into_iter().map(Argument::Value)), threads);
        self.read(&this, threads)
    }

    /// Runs a `ref` accessor, and gives the place that it returns.
    pub(super) fn refer(
        &mut self,
        accessor: &'u Function,
        receiver: &Location,
        indices: Vec<Values>,
        threads: Threads,
    ) -> Location {
        let args = Vec::from_iter(indices.into_iter().map(Argument::Value));
        self.within(accessor, Some(receiver), &args, threads, |evaluator, threads| {
            evaluator.locate(accessor.result.as_ref().expect("it returns a place"), threads)
        })
    }

    pub(super) fn invoke(
        &mut self,
        function: &Function,
        receiver: Option<&Location>,
        args: &[Argument],
        threads: Threads,
    ) -> Values {
        self.within(function, receiver, args, threads, |evaluator, threads| {
            if let Some(result) = &function.result {
                threads.copy(evaluator.value(result, threads), &mut evaluator.frame.result);
            }
            std::mem::take(&mut evaluator.frame.result)
        })
    }

    /// Runs a function's body in a new frame. `finish` is given the threads that reach its end, before any `defer`.
    fn within<R>(
        &mut self,
        function: &Function,
        receiver: Option<&Location>,
        args: &[Argument],
        threads: Threads,
        finish: impl FnOnce(&mut Self, Threads) -> R,
    ) -> R {
        let (first_cell, mut copies, threads) = (self.cells.len(), Vec::new(), self.running(threads));
        let mut frame = Frame { result: self.nothing(), ..Frame::default() };
        frame.variables.extend(receiver.map(|receiver| (THIS, receiver.clone())));
        for (param, arg) in function.params.iter().zip(args) {
            let location = match arg {
                Argument::Value(values) => self.temporary(values.clone()),
                Argument::Address(place) => place.clone(),
                Argument::Copied(place) => {
                    let first = if param.mode == Mode::Out { self.nothing() } else { self.read(place, threads) };
                    let copy = self.temporary(first);
                    copies.push((copy.clone(), place));
                    copy
                }
            };
            frame.variables.push((param.name, location));
        }
        // A generic's first parameter has the type `T`, and a generic struct's member gets it from the receiver.
        let argument = |thread| match self.type_at(&frame.variables.first()?.1, thread)? {
            Ty::Instance(_, &argument) if receiver.is_some() => Some(argument),
            ty => Some(ty),
        };
        frame.arguments = vec![None; self.unit.threads];
        threads.each().for_each(|thread| frame.arguments[thread] = argument(thread));

        let caller = std::mem::replace(&mut self.frame, frame);
        let (flow, deferred) = self.open_scope(function.body.as_deref().unwrap_or_default(), threads);
        let result = finish(self, flow.onward);
        let thrown = flow.thrown.or(self.take_thrown(threads));
        self.close_scope(deferred);
        self.frame = caller;
        for (copy, place) in copies {
            let last = self.read(&copy, threads);
            self.write(place, last, threads);
        }
        self.thrown = self.thrown.or(thrown);
        self.cells.truncate(first_cell);
        result
    }
}
