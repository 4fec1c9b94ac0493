//! Lambdas and packs.

use std::rc::Rc;

use super::calls::Argument;
use super::{Evaluator, Threads, Values};
use crate::passes::random::tree::{Expr, Function};
use crate::passes::random::types::Ty;
use crate::passes::random::value::{Value, give_up};

impl Evaluator<'_> {
    /// A lambda is a struct of copies of what it captures.
    pub(super) fn make_lambda(&mut self, function: &Rc<Function>, captures: &[Expr], threads: Threads) -> Values {
        let ty = Ty::Lambda(function.name.number);
        self.lambdas.insert(ty, function.clone());
        let copies = self.values(captures, threads);
        self.aggregate(ty, copies, threads)
    }

    pub(super) fn apply(&mut self, args: &[Expr], threads: Threads) -> Values {
        let (lambdas, given) = (self.value(&args[0], threads), self.values(&args[1..], threads));
        let type_of = |thread: usize| match lambdas[thread] {
            Value::Struct(ty, _) => ty,
            _ => give_up("a lambda is undefined"),
        };
        let (mut results, mut threads) = (self.nothing(), self.running(threads));
        while let Some(first) = threads.each().next() {
            let (function, alike) =
                (self.lambdas[&type_of(first)].clone(), threads.filter(|thread| type_of(thread) == type_of(first)));
            let captured = |index| self.each(alike, |thread| lambdas[thread].part(index).clone());
            let captured = (0..function.params.len() - given.len()).map(captured);
            let args = Vec::from_iter(given.iter().cloned().chain(captured).map(Argument::Value));
            alike.copy(self.invoke(&function, None, &args, alike), &mut results);
            threads = threads.without(alike);
        }
        results
    }

    /// One pack of all these arguments, into which those that are packs themselves are spliced.
    pub(super) fn pack(&mut self, args: &[Expr], threads: Threads) -> Values {
        let values = self.values(args, threads);
        self.each(threads, |thread| {
            let items = args.iter().zip(&values).flat_map(|(arg, values)| match arg.ty {
                Ty::Pack(_) => values[thread].elements(),
                _ => std::slice::from_ref(&values[thread]),
            });
            Value::List(items.cloned().collect())
        })
    }

    /// Evaluates the pattern for each element of the pack in turn.
    pub(super) fn expand(&mut self, pack: &Expr, pattern: &Expr, threads: Threads) -> Values {
        let pack = self.value(pack, threads);
        let (mut items, length) = (Vec::new(), threads.each().next().map_or(0, |first| pack[first].elements().len()));
        for turn in 0..length {
            self.frame.turn = turn;
            items.push(self.value(pattern, threads));
        }
        self.each(threads, |thread| Value::List(items.iter().map(|item| item[thread].clone()).collect()))
    }
}
