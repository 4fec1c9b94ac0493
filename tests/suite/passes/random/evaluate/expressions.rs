//! The value of an expression. Operands are evaluated from left to right.

use super::{Evaluator, Threads, Values};
use crate::passes::random::layout::Packing;
use crate::passes::random::tree::{Expr, Name, Op};
use crate::passes::random::types::{Scalar, Ty};
use crate::passes::random::value::{Value, apply_builtin, give_up};

impl Evaluator<'_> {
    pub(super) fn values(&mut self, operands: &[Expr], threads: Threads) -> Vec<Values> {
        operands.iter().map(|operand| self.value(operand, threads)).collect()
    }

    pub(super) fn value(&mut self, expr: &Expr, threads: Threads) -> Values {
        let (&Expr { ty, ref op, ref args }, threads) = (expr, self.running(threads));
        match *op {
            _ if threads.is_empty() => self.nothing(),
            Op::Literal(ref value) => vec![value.clone(); self.unit.threads],
            Op::Variable(_) | Op::Field(..) | Op::Index | Op::Swizzle(_) | Op::MatrixSwizzle(_) | Op::Accessor(_) => {
                let location = self.locate(expr, threads);
                self.read(&location, threads)
            }
            Op::Infix(operator @ ("&&" | "||")) => {
                let mut truths = self.value(&args[0], threads);
                let undecided = self.running(threads).filter(|thread| truths[thread].is_true() == (operator == "&&"));
                undecided.copy(self.value(&args[1], undecided), &mut truths);
                truths
            }
            Op::Conditional => {
                let taken = self.test(&args[0], threads);
                let (mut values, others) = (self.value(&args[1], taken), threads.without(taken));
                others.copy(self.value(&args[2], others), &mut values);
                values
            }
            Op::Assign(operator) => self.assign(operator, &args[0], &args[1], threads),
            Op::Step { operator, is_prefix } => {
                let (place, mut seen) = (self.locate(&args[0], threads), self.nothing());
                self.modify(&place, threads, |thread, value| {
                    let old = std::mem::replace(value, value.infix(operator, &Value::whole(Scalar::Int(32), 1)));
                    seen[thread] = if is_prefix { value.clone() } else { old };
                });
                seen
            }
            Op::List => {
                let mut parts = self.values(args, threads);
                for left_out in self.unit.parts(ty).into_iter().skip(args.len()) {
                    parts.push(self.construct(left_out, Vec::new(), threads));
                }
                self.aggregate(ty, parts, threads)
            }
            Op::New => {
                let args = self.values(args, threads);
                self.construct(ty, args, threads)
            }
            Op::Call(name, _) => self.call(name, args, threads),
            Op::Method { name, is_mutating } => self.call_method(name, is_mutating, args, threads),
            Op::Static(owner, name) => self.call_static(owner, name, threads),
            Op::Try => self.value(&args[0], threads),
            Op::Lambda(ref function) => self.make_lambda(function, args, threads),
            Op::Apply => self.apply(args, threads),
            Op::Expand => self.expand(&args[0], &args[1], threads),
            Op::Wave(name) => self.wave(name, ty, args, threads),
            Op::Atomic(name) => self.atomic(name, args, threads),
            Op::Barrier if threads == self.group() => self.nothing(),
            Op::Barrier => give_up("only some threads reach a barrier"),
            Op::Store(buffer, declared) => self.store(buffer, declared, args, threads),
            _ => {
                let operands = self.values(args, threads);
                let mut own = Vec::new();
                self.each(threads, |thread| {
                    own.clear();
                    own.extend(operands.iter().map(|operand| &operand[thread]));
                    self.compute(op, ty, &own)
                })
            }
        }
    }

    /// An operation of one thread that has no effect.
    fn compute(&self, op: &Op, ty: Ty, operands: &[&Value]) -> Value {
        match (op, ty.scalar()) {
            (Op::Prefix(operator), _) => operands[0].prefix(operator),
            (Op::Infix(operator), _) => operands[0].infix(operator, operands[1]),
            (Op::Builtin(name), Some(scalar)) => apply_builtin(name, operands, scalar),
            (Op::Implicit, None) => operands[0].clone(),
            (Op::Construct, Some(scalar)) if ty.is_scalar() => operands[0].convert(scalar),
            // A lone scalar repeats.
            (Op::Construct | Op::Implicit, Some(scalar)) => {
                let scalars = Vec::from_iter(operands.iter().flat_map(|operand| operand.scalars()));
                self.assemble(ty, &mut scalars.iter().cycle().map(|given| given.convert(scalar)))
            }
            (Op::BitCast, Some(scalar)) => {
                let width = scalar.bits() / 2;
                let [low, high] = [0, 1].map(|index| operands[0].part(index).convert(Scalar::Uint(width)).int());
                Value::whole(scalar, high << width | low)
            }
            (Op::Each, _) => operands[0].part(self.frame.turn).clone(),
            (Op::Count, Some(scalar)) => Value::whole(scalar, operands[0].elements().len() as i128),
            (Op::Tuple, _) => Value::List(operands.iter().copied().cloned().collect()),
            (Op::Is(tested), _) => matches!(operands[0], Value::Struct(held, _) if held == tested).into(),
            (&Op::Load(buffer, declared), _) => {
                let bytes = &self.bytes[&buffer][operands[0].int() as usize..];
                self.assemble(ty, &mut Packing::Scalar.lay_out(self.unit, declared).read(bytes))
            }
            _ => unreachable!("it has an effect, or the wrong type"),
        }
    }

    fn assemble(&self, ty: Ty, scalars: &mut dyn Iterator<Item = Value>) -> Value {
        if ty.is_scalar() {
            return scalars.next().expect("there are enough scalars");
        }
        let parts = self.unit.parts(ty).into_iter().map(|part| self.assemble(part, scalars)).collect();
        if ty.elements().is_some() { Value::List(parts) } else { Value::Struct(ty, parts) }
    }

    pub(super) fn aggregate(&self, ty: Ty, mut parts: Vec<Values>, threads: Threads) -> Values {
        self.each(threads, |thread| {
            let own = parts.iter_mut().map(|part| std::mem::take(&mut part[thread])).collect();
            if ty.elements().is_some() { Value::List(own) } else { Value::Struct(self.resolve(ty, thread), own) }
        })
    }

    /// The target is located first, and read last.
    fn assign(&mut self, operator: &str, target: &Expr, value: &Expr, threads: Threads) -> Values {
        let (place, mut values) = (self.locate(target, threads), self.value(value, threads));
        if !operator.is_empty() {
            let old = self.read(&place, threads);
            values = self.each(threads, |thread| old[thread].infix(operator, &values[thread]));
        }
        self.write(&place, values.clone(), threads);
        values
    }

    fn atomic(&mut self, name: &str, args: &[Expr], threads: Threads) -> Values {
        let (place, operand) = (self.locate(&args[0], threads), self.value(&args[1], threads));
        let stored = (name == "CompareStore").then(|| self.value(&args[2], threads));
        let mut originals = self.nothing();
        for thread in threads.each() {
            self.modify(&place, Threads(1 << thread), |_, value| {
                let operand = &operand[thread];
                let new = match (name, &stored) {
                    (_, Some(stored)) => if value == operand { &stored[thread] } else { &*value }.clone(),
                    ("Exchange", _) => operand.clone(),
                    _ => value.infix(super::waves::operator(name), operand),
                };
                originals[thread] = std::mem::replace(value, new);
            });
        }
        if let (None, Some(original)) = (stored, args.get(2)) {
            let original = self.locate(original, threads);
            self.write(&original, originals, threads);
        }
        self.nothing()
    }

    fn store(&mut self, buffer: Name, declared: Ty, args: &[Expr], threads: Threads) -> Values {
        let (operands, layout) = (self.values(args, threads), Packing::Scalar.lay_out(self.unit, declared));
        let threads = self.running(threads);
        let bytes = self.bytes.get_mut(&buffer).expect("the buffer is declared");
        for thread in threads.each() {
            layout.write(&operands[1][thread], &mut bytes[operands[0][thread].int() as usize..]);
        }
        self.nothing()
    }
}
