//! Operations across the running threads of a wave.

use super::{Evaluator, Threads, Values};
use crate::passes::random::tree::Expr;
use crate::passes::random::types::{Scalar, Ty};
use crate::passes::random::value::{Value, give_up};

/// What a wave or atomic operation of this name combines values with.
pub(super) fn operator(name: &str) -> &'static str {
    let endings = [
        ("Sum", "+"),
        ("Add", "+"),
        ("Product", "*"),
        ("Min", "min"),
        ("Max", "max"),
        ("And", "&"),
        ("Or", "|"),
        ("Xor", "^"),
    ];
    endings.into_iter().find(|(ending, _)| name.ends_with(ending)).expect("it combines values").1
}

impl Evaluator<'_> {
    pub(super) fn wave(&mut self, name: &str, ty: Ty, args: &[Expr], threads: Threads) -> Values {
        let (operands, size) = (self.values(args, threads), self.wave_size);
        let word = |number: usize| Value::whole(Scalar::Uint(32), number as i128);
        self.each(threads, |thread| {
            let is_prefix = name.starts_with("Prefix");
            let peers = threads.filter(|other| other / size == thread / size && (!is_prefix || other < thread));
            let mut given = peers.each().map(|peer| &operands[0][peer]);
            let combine = |total: Value, next: &Value| total.infix(operator(name), next);
            match name {
                "GetLaneIndex" => word(thread % size),
                "IsFirstLane" => (peers.each().next() == Some(thread)).into(),
                "ActiveAnyTrue" => given.any(Value::is_true).into(),
                "ActiveAllTrue" => given.all(Value::is_true).into(),
                "ActiveAllEqual" => given.all(|value| *value == operands[0][thread]).into(),
                "ActiveCountBits" | "PrefixCountBits" => word(given.filter(|vote| vote.is_true()).count()),
                "ActiveBallot" => {
                    let votes = peers.filter(|peer| operands[0][peer].is_true()).0 >> (thread - thread % size);
                    Value::List([votes as usize, 0, 0, 0].map(word).into())
                }
                "ReadLaneFirst" => given.next().expect("this thread is running").clone(),
                "ReadLaneAt" => {
                    let source = peers.each().find(|peer| (peer % size) as i128 == operands[1][thread].int());
                    operands[0][source.unwrap_or_else(|| give_up("a lane that is read is not running"))].clone()
                }
                _ if is_prefix => {
                    let number = |number| Value::whole(ty.scalar().expect("it is a number"), number);
                    let zeros = operands[0][thread].infix("*", &number(0));
                    given.fold(zeros.infix("+", &number((name == "PrefixProduct").into())), combine)
                }
                _ => {
                    let first = given.next().expect("this thread is running").clone();
                    given.fold(first, combine)
                }
            }
        })
    }
}
