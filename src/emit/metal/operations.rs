//! Arithmetic, conversions, calls and memory access.

use super::Printer;
use crate::emit::clike::{Expr, Precedence, binary_operator};
use crate::ir::{Binary, BufferOp, Inst, Math, Named, Number, Op, Scalar, Type, TypeId, Unary, Value};

impl Printer<'_> {
    pub(super) fn spell_operation(&mut self, inst: &Inst) -> Expr {
        if let Some(source) = self.round_trip(inst) {
            return self.value(source);
        }
        let (args, ty) = (&inst.args[..], self.result_type(inst));
        let scalar = self.module.defs.types.scalar_of(ty);
        if scalar == Some(Scalar::F64) {
            return self.unsupported("`double`");
        }
        match inst.op {
            // Only changes of order are left.
            Op::Convert if matches!(self.kind(ty), Type::Matrix { .. }) => self.value(args[0]),
            Op::Unary(Unary::Not) if scalar == Some(Scalar::Bool) && ty != TypeId::BOOL => {
                Expr::prefix("!", self.value(args[0]))
            }
            Op::Unary(Unary::Negate) if scalar.is_some_and(Scalar::is_signed) => self.wrapping("neg", "-$0", inst),
            Op::Unary(_) => {
                let result = self.common_operation(inst);
                self.undo_promotion(ty, result)
            }
            Op::Binary(op) if ty != TypeId::BOOL => self.binary(op, inst),
            Op::Select if self.type_of(args[0]) != TypeId::BOOL => self.spell("select($2, $1, $0)", inst),
            Op::Select if self.width(ty) > 1 => {
                self.spell(&format!("select($2, $1, bool{}($0))", self.width(ty)), inst)
            }
            Op::Construct => {
                let parts = self.values(args);
                self.construct(ty, parts)
            }
            Op::Bitcast => self.bitcast(args[0], ty),
            Op::Math(op) => self.math(op, inst),
            // A packed vector is a struct around the vector in the IR.
            Op::FieldPointer(_) if self.is_spelled_struct(self.pointee(args[0])) => self.place(args[0]),
            Op::Extract(_) if self.is_spelled_struct(self.type_of(args[0])) => self.spell("$TR($0)", inst),
            Op::Load if self.is_packed(args[0]) => Expr::call(&self.name_of_type(ty), [self.place(args[0])]),
            Op::ElementPointer if self.is_packed(args[0]) => self.place(args[0]).index(self.plain_integer(args[1])),
            Op::Call(callee) if self.spelling(callee).is_none() => {
                let mut printed = self.values(args);
                printed.extend(self.passed_to(callee).iter().map(|&global| Expr::atom(&*self.global_name(global))));
                Expr::call(&self.function_name(callee), printed)
            }
            // A cast that stood alone would read as a declaration.
            Op::Call(_) if ty != TypeId::VOID && !self.is_result_used(inst) => {
                Expr::prefix("(void)", self.common_operation(inst))
            }
            Op::Buffer(BufferOp::Contents) => self.contents_of(args[0]),
            Op::Buffer(BufferOp::Element) => self.value(args[0]).index(self.plain_integer(args[1])),
            Op::Texture(op) => self.texture(op, inst),
            Op::Atomic(op) => self.atomic(op, inst),
            Op::Barrier(barrier) => self.barrier(barrier),
            Op::Wave(op) => self.wave(op, inst),
            Op::Derivative(op) => self.derivative(op, inst),
            Op::Stage(op) => self.stage_operation(op),
            Op::Ray(op) => self.ray(op, inst),
            Op::Printf => {
                self.dialect.model.headers.insert("metal_logging");
                Expr::call("os_log_default.log", self.values(args))
            }
            _ => self.common_operation(inst),
        }
    }

    fn is_packed(&self, pointer: Value) -> bool {
        let step = self.function.definition(pointer).filter(|step| matches!(step.op, Op::FieldPointer(_)));
        step.is_some_and(|step| self.is_spelled_struct(self.pointee(step.args[0])))
    }

    /// A bound constant buffer is a reference; one in an array or an argument buffer is a pointer.
    fn contents_of(&mut self, buffer: Value) -> Expr {
        let is_reference = self.folded(buffer).is_some_and(|load| matches!(load.args[0], Value::Global(_)));
        if is_reference { self.value(buffer) } else { Expr::prefix("*", self.value(buffer)) }
    }

    /// Where a step leads, as a pointer to `pointee`. Metal gives a vector's component no address of its own.
    pub(super) fn address_as(&mut self, step: &Inst, pointee: &str) -> Expr {
        if step.op == Op::ElementPointer && matches!(self.kind(self.pointee(step.args[0])), Type::Vector(..)) {
            let first = format!("reinterpret_cast<{pointee}*>({})", Expr::prefix("&", self.place(step.args[0])));
            return Expr::infix(Expr::atom(first), "+", self.plain_integer(step.args[1]));
        }
        Expr::atom(format!("reinterpret_cast<{pointee}*>({})", Expr::prefix("&", self.spell_operation(step))))
    }

    /// A step along a device pointer, as a value.
    pub(super) fn address(&mut self, step: &Inst) -> Expr {
        let pointer = self.name_of_type(self.result_type(step));
        self.address_as(step, pointer.strip_suffix('*').unwrap_or(&pointer))
    }

    /// C++ computes a narrow scalar as an `int`.
    fn undo_promotion(&mut self, ty: TypeId, result: Expr) -> Expr {
        let is_narrow = matches!(self.kind(ty), Type::Scalar(scalar) if scalar.is_integer() && scalar.bits() < 32);
        if is_narrow { self.construct(ty, vec![result]) } else { result }
    }

    fn binary(&mut self, op: Binary, inst: &Inst) -> Expr {
        let (ty, scalar) = (self.result_type(inst), self.scalar_of(inst.args[0]).unwrap_or(Scalar::I32));
        let operator = match (op, scalar) {
            (Binary::Remainder, _) if scalar.is_float() => return self.spell("fmod", inst),
            (Binary::Add | Binary::Subtract | Binary::Multiply, _) if self.may_overflow(op, scalar, ty) => {
                return self.wrapping(op.name(), &format!("$0 {} $1", binary_operator(op)), inst);
            }
            (Binary::And, Scalar::Bool) => "&&",
            (Binary::Or, Scalar::Bool) => "||",
            (Binary::Xor, Scalar::Bool) => "!=",
            _ => binary_operator(op),
        };
        let [left, right] = match op {
            Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {
                self.narrowed_operands(inst.args[0], inst.args[1])
            }
            _ => [0, 1].map(|index| self.value(inst.args[index])),
        };
        self.undo_promotion(ty, Expr::infix(left, operator, right))
    }

    /// Overflow is undefined for what C++ computes as a signed type.
    fn may_overflow(&self, op: Binary, scalar: Scalar, ty: TypeId) -> bool {
        match (scalar.bits(), self.width(ty)) {
            (16, 1) if scalar.is_unsigned() => op == Binary::Multiply,
            (8 | 16, 1) => false,
            _ => scalar.is_signed(),
        }
    }

    /// Works out `formula`, whose operands are `$0` and `$1`, in unsigned numbers, which wrap.
    fn wrapping(&mut self, hint: &str, formula: &str, inst: &Inst) -> Expr {
        let ty = self.result_type(inst);
        let bits = self.module.defs.types.scalar_of(ty).map_or(32, Scalar::bits).max(32);
        let (name, unsigned) = (self.name_of_type(ty), self.vector_name(Scalar::integer(bits, false), self.width(ty)));
        let formula = formula.replace("$0", &format!("{unsigned}($0)")).replace("$1", &format!("{unsigned}($1)"));
        let pattern = format!("{name}({formula})");
        // A constant's value cannot call a function.
        if self.is_at_file_scope {
            return self.spell(&pattern, inst);
        }
        let parameters: Vec<_> = ["x", "y"].iter().take(inst.args.len()).map(|it| format!("{name} {it}")).collect();
        let body = format!("return {};", pattern.replace("$0", "x").replace("$1", "y"));
        let helper = self.helper(&format!("wrapping_{hint}"), &name, &parameters, &[&body]);
        self.spell(&helper, inst)
    }

    fn bitcast(&mut self, value: Value, to: TypeId) -> Expr {
        let from = self.type_of(value);
        let (name, mut printed) = (self.name_of_type(to), self.value(value));
        let cast = |word: &str, ty: &str, value: Expr| Expr::call(&format!("{word}<{ty}>"), [value]);
        let is_address = |ty| ty == TypeId::scalar(Scalar::U64);
        match (self.kind(from), self.kind(to)) {
            (Type::Pointer(..), Type::Pointer(..)) if self.name_of_type(from) == name => printed,
            (Type::Pointer(..), Type::Pointer(..)) => cast("reinterpret_cast", &name, printed),
            (Type::Pointer(..), _) => {
                printed = cast("reinterpret_cast", "ulong", printed);
                if is_address(to) { printed } else { cast("as_type", &name, printed) }
            }
            (_, Type::Pointer(..)) => cast(
                "reinterpret_cast",
                &name,
                if is_address(from) { printed } else { cast("as_type", "ulong", printed) },
            ),
            _ => cast("as_type", &name, printed),
        }
    }

    fn math(&mut self, op: Math, inst: &Inst) -> Expr {
        let first = inst.args[0];
        let (scalar, width) = (self.scalar_of(first).unwrap_or(Scalar::F32), self.width(self.type_of(first)));
        let pattern = match op {
            // Made anew, so that it never becomes `*=`, which the specification does not give for matrices.
            Math::MatrixProduct => {
                let product = Expr::infix(self.value(inst.args[1]), "*", self.value(first));
                return Expr::new(Precedence::Multiplicative, product.text);
            }
            Math::Degrees | Math::Radians => {
                let factor = if op == Math::Degrees { 1f64.to_degrees() } else { 1f64.to_radians() };
                return Expr::infix(self.value(first), "*", self.literal(Number::from_float(scalar, factor)));
            }
            Math::HalfToFloat | Math::FloatToHalf => {
                let [half, bits] = [Scalar::F16, Scalar::U16].map(|scalar| self.vector_name(scalar, width));
                let (from, to) = if op == Math::HalfToFloat { (bits, half) } else { (half, bits) };
                return self.spell(&format!("$TR(as_type<{to}>({from}($0)))"), inst);
            }
            Math::Min if scalar.is_float() => "fmin",
            Math::Max if scalar.is_float() => "fmax",
            Math::Round => "rint",
            Math::Frac => "fract",
            Math::Lerp => "mix",
            Math::CountBits => "$TR(popcount($0))",
            Math::ReverseBits => "$TR(reverse_bits($0))",
            Math::FirstBitHigh if scalar.is_signed() => "$TR(31 - clz($0 ^ ($0 >> 31)))",
            Math::FirstBitHigh => "31u - clz($0)",
            Math::FirstBitLow => "select($TR(ctz($0)), $TR(~0u), $0 == $T0(0))",
            _ => op.name(),
        };
        self.spell(pattern, inst)
    }
}
