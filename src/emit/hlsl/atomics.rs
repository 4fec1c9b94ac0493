//! The `Interlocked` functions, which give the earlier value through an argument.

use super::Printer;
use crate::emit::clike::Expr;
use crate::ir::{AtomicOp, BufferOp, Inst, Number, Op, Scalar, Value};

impl Printer<'_> {
    pub(super) fn atomic(&mut self, op: AtomicOp, inst: &Inst) {
        let pointer = inst.args[0];
        let scalar = self.module.defs.types.scalar_of(self.pointee(pointer)).unwrap_or(Scalar::U32);
        if scalar.bits() < 32 || scalar == Scalar::F64 {
            let name = self.scalar_name(scalar);
            self.unsupported(&format!("an atomic operation on a `{name}`"));
        }
        let mut operands = self.values(&inst.args[1..]);
        let zero = self.literal(Number::from_int(scalar, 0));
        let (name, must_give_original) = match op {
            AtomicOp::Load if scalar.is_float() => {
                operands = vec![zero; 2];
                ("CompareExchange", true)
            }
            AtomicOp::Load => {
                operands = vec![zero];
                ("Or", true)
            }
            AtomicOp::Store | AtomicOp::Exchange => ("Exchange", true),
            AtomicOp::CompareExchange => ("CompareExchange", true),
            _ if scalar.is_float() => return self.update_float(op, inst, operands.remove(0)),
            AtomicOp::Subtract => {
                operands = vec![Expr::prefix("-", operands.remove(0))];
                ("Add", false)
            }
            AtomicOp::Add => ("Add", false),
            AtomicOp::Min => ("Min", false),
            AtomicOp::Max => ("Max", false),
            AtomicOp::And => ("And", false),
            AtomicOp::Or => ("Or", false),
            AtomicOp::Xor => ("Xor", false),
        };
        if must_give_original || self.is_result_used(inst) {
            operands.push(self.original(inst, scalar));
        }
        let call = self.interlocked(name, pointer, scalar, operands);
        self.statement(call);
    }

    /// Such an operation may be a loop, which writes its operands in each round.
    pub(super) fn is_on_floats(&self, atomic: &Inst) -> bool {
        self.module.defs.types.scalar_of(self.pointee(atomic.args[0])).is_some_and(Scalar::is_float)
    }

    /// Declares the variable that receives the earlier value.
    fn original(&mut self, inst: &Inst, scalar: Scalar) -> Expr {
        if self.is_result_used(inst) {
            return self.declare_result(inst, None);
        }
        let (ty, name) = (self.scalar_name(scalar), self.names.local("original"));
        self.statement(format_args!("{ty} {name}"));
        Expr::atom(&*name)
    }

    fn interlocked(&mut self, name: &str, pointer: Value, scalar: Scalar, operands: Vec<Expr>) -> Expr {
        let in_bytes = self.folded(pointer).filter(|step| step.op == Op::Buffer(BufferOp::BytePointer));
        let ending = match (scalar, name, in_bytes) {
            (Scalar::F32, "CompareExchange", _) => "FloatBitwise",
            (Scalar::F32, _, Some(_)) => "Float",
            (Scalar::I64 | Scalar::U64, _, Some(_)) => "64",
            _ => "",
        };
        let name = format!("Interlocked{name}{ending}");
        match in_bytes {
            Some(step) => {
                let offset = self.plain_integer(step.args[1]);
                self.value(step.args[0]).method(&name, [offset].into_iter().chain(operands))
            }
            None => Expr::call(&name, [self.place(pointer)].into_iter().chain(operands)),
        }
    }

    /// Direct3D can only exchange floats, so this tries until no other thread comes between the read and the write.
    fn update_float(&mut self, op: AtomicOp, inst: &Inst, operand: Expr) {
        let original = self.original(inst, Scalar::F32);
        let expected = Expr::atom(&*self.names.local("expected"));
        let updated = match op {
            AtomicOp::Min => Expr::call("min", [expected.clone(), operand]),
            AtomicOp::Max => Expr::call("max", [expected.clone(), operand]),
            AtomicOp::Subtract => Expr::infix(expected.clone(), "-", operand),
            _ => Expr::infix(expected.clone(), "+", operand),
        };
        let operands = vec![expected.clone(), updated, original.clone()];
        let attempt = self.interlocked("CompareExchange", inst.args[0], Scalar::F32, operands);
        self.statement(format_args!("float {expected}"));
        self.statement(format_args!("{original} = 0.0f"));
        self.line("do");
        self.line("{");
        self.statement(format_args!("    {expected} = {original}"));
        self.statement(format_args!("    {attempt}"));
        self.statement(format_args!("}} while (asuint({original}) != asuint({expected}))"));
    }
}
