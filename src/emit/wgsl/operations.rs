//! Arithmetic, conversions, calls and memory access.

use super::Printer;
use crate::emit::clike::{Expr, Precedence, binary_operator};
use crate::ir::Value;
use crate::ir::{Binary, FunctionId, Inst, Math, Named, Op, Scalar, Space, Type, TypeId, Unary};

/// WGSL would read `f(a < b, c > d)` as a template, so a `<` before a `>` goes in parentheses.
pub fn call(name: &str, mut args: Vec<Expr>) -> Expr {
    let mut is_before_closer = false;
    for arg in args.iter_mut().rev() {
        let closes = arg.text.contains(" >");
        if is_before_closer && arg.text.contains(" < ") {
            *arg = Expr::atom(arg.clone().at(Precedence::Shift));
        }
        is_before_closer |= closes;
    }
    Expr::call(name, args)
}

impl Printer<'_> {
    pub(super) fn spell_operation(&mut self, inst: &Inst) -> Expr {
        if let Some(source) = self.round_trip(inst) {
            return self.value(source);
        }
        let (args, ty) = (&inst.args[..], self.result_type(inst));
        let scalar = self.module.defs.types.scalar_of(ty);
        // An operation can be all that mentions a type which WGSL lacks or must enable.
        _ = scalar.map(|scalar| self.scalar_names(scalar));
        match inst.op {
            // Only changes of order are left.
            Op::Convert if matches!(self.kind(ty), Type::Matrix { .. }) => self.value(args[0]),
            Op::Unary(op) => self.unary(op, inst),
            Op::Binary(op) => self.binary(op, inst),
            Op::Select => {
                let mut operands = self.operands(inst);
                operands.reverse();
                call("select", operands)
            }
            Op::Convert => {
                let operands = self.operands(inst);
                self.construct(ty, operands)
            }
            Op::Construct | Op::Splat => {
                let parts = self.values(args);
                self.construct(ty, parts)
            }
            Op::Bitcast => call(&format!("bitcast<{}>", self.name_of_type(ty)), self.operands(inst)),
            Op::Math(op) => self.math(op, inst),
            Op::FieldPointer(_) if self.is_spelled_struct(self.pointee(args[0])) => self.place(args[0]),
            Op::Call(callee) if self.spelling(callee).is_none() => self.call_function(callee, args),
            Op::Call(_) if ty != TypeId::VOID && !self.is_result_used(inst) => {
                Expr::atom(format!("_ = {}", self.common_operation(inst)))
            }
            Op::Buffer(op) => self.buffer(op, inst),
            Op::Texture(op) => self.texture(op, inst),
            Op::Atomic(op) => self.atomic(op, inst),
            Op::Wave(op) => self.wave(op, inst),
            Op::Derivative(op) => self.derivative(op, inst),
            Op::Stage(op) => self.stage_operation(op),
            Op::Ray(_) => self.unsupported("ray tracing"),
            Op::Printf => self.unsupported("`printf`"),
            Op::OffsetPointer => self.unsupported("a pointer"),
            _ => self.common_operation(inst),
        }
    }

    pub(super) fn construct(&mut self, ty: TypeId, parts: Vec<Expr>) -> Expr {
        call(&self.name_of_type(ty), parts)
    }

    fn call_function(&mut self, callee: FunctionId, args: &[Value]) -> Expr {
        if self.is_at_file_scope {
            return self.unsupported("a length or a group size that is computed in several steps");
        }
        let mut printed: Vec<_> = args.iter().map(|&arg| self.argument(arg)).collect();
        for &global in self.passed_to(callee).iter() {
            let is_value = self.module.defs.globals[global].space == Space::Input;
            let name = Expr::atom(&*self.global_name(global));
            printed.push(if self.entry_point().is_some() && !is_value { Expr::prefix("&", name) } else { name });
        }
        call(&self.function_name(callee), printed)
    }

    fn argument(&mut self, arg: Value) -> Expr {
        let is_pointer = matches!(self.kind(self.type_of(arg)), Type::Pointer(Space::Function, _));
        let is_parameter = self.function.definition(arg).is_none();
        if is_pointer && !is_parameter { Expr::prefix("&", self.place(arg)) } else { self.value(arg) }
    }

    /// `scalar` in the shape of `like`.
    pub(super) fn shaped(&mut self, scalar: Scalar, like: Value, value: Expr) -> Expr {
        match self.width(self.type_of(like)) {
            1 => value,
            width => Expr::call(&self.vector_name(scalar, width), [value]),
        }
    }

    fn unary(&mut self, op: Unary, inst: &Inst) -> Expr {
        let scalar = self.scalar_of(inst.args[0]).unwrap_or(Scalar::I32);
        if op == Unary::Not && self.type_of(inst.args[0]) == TypeId::BOOL {
            return self.condition(inst.args[0], true);
        }
        let operand = self.operands(inst).remove(0);
        match op {
            Unary::Negate if scalar.is_unsigned() => Expr::infix(Expr::atom("0u"), "-", operand),
            Unary::Negate => Expr::prefix("-", operand),
            Unary::Not => Expr::prefix(if scalar == Scalar::Bool { "!" } else { "~" }, operand),
        }
    }

    fn binary(&mut self, op: Binary, inst: &Inst) -> Expr {
        let (left, right) = (inst.args[0], inst.args[1]);
        if self.type_of(left) == TypeId::BOOL {
            return self.common_operation(inst);
        }
        let is_arithmetic =
            !matches!(op, Binary::And | Binary::Or | Binary::Xor | Binary::ShiftLeft | Binary::ShiftRight);
        let [first, second] = match self.operand_to_delay(inst) {
            None if is_arithmetic => self.narrowed_operands(left, right),
            _ => self.operands(inst).try_into().expect("it has two operands"),
        };
        match op {
            Binary::Xor if self.scalar_of(left) == Some(Scalar::Bool) => Expr::infix(first, "!=", second),
            Binary::ShiftLeft | Binary::ShiftRight => {
                // Shifts do not chain in WGSL.
                let first = Expr::atom(first.at(Precedence::Prefix));
                Expr::infix(first, binary_operator(op), self.shift_count(right, second))
            }
            _ => Expr::infix(first, binary_operator(op), second),
        }
    }

    /// It must be unsigned. WGSL takes it modulo 32 only when it is not constant.
    fn shift_count(&mut self, count: Value, printed: Expr) -> Expr {
        if let Some(number) = self.module.defs.as_splat(count) {
            return self.shaped(Scalar::U32, count, Expr::atom(format!("{}u", number.bits % 32)));
        }
        let source = self.with_any_sign(count);
        let unsigned = match (self.scalar_of(count), self.scalar_of(source)) {
            (Some(Scalar::U32), _) => printed,
            (_, Some(Scalar::U32)) => self.value(source),
            _ => Expr::call(&self.vector_name(Scalar::U32, self.width(self.type_of(count))), [printed]),
        };
        match self.is_constant(count) || self.is_built_with(source, |part| part.bits >= 32) {
            true => Expr::infix(unsigned, "&", self.shaped(Scalar::U32, count, Expr::atom("31u"))),
            false => unsigned,
        }
    }

    fn math(&mut self, op: Math, inst: &Inst) -> Expr {
        let (first, ty) = (inst.args[0], self.result_type(inst));
        let mut operands = self.operands(inst);
        let name = match op {
            Math::MatrixProduct => return Expr::infix(operands.remove(1), "*", operands.remove(0)),
            Math::IsNan | Math::IsInf => return self.test_bits(op, first, operands.remove(0)),
            Math::HalfToFloat | Math::FloatToHalf => return self.convert_half_bits(op, ty, operands.remove(0)),
            Math::Frac => "fract",
            Math::Rsqrt => "inverseSqrt",
            Math::Lerp => "mix",
            Math::FaceForward => "faceForward",
            Math::CountBits => "countOneBits",
            Math::ReverseBits => "reverseBits",
            Math::FirstBitHigh => "firstLeadingBit",
            Math::FirstBitLow => "firstTrailingBit",
            _ => op.name(),
        };
        let result = call(name, operands);
        let gives_bits = (Math::CountBits..=Math::FirstBitLow).contains(&op);
        if gives_bits && self.type_of(first) != ty { self.construct(ty, vec![result]) } else { result }
    }

    /// WGSL may assume that no float is infinite or NaN, so only the bits can tell.
    fn test_bits(&mut self, test: Math, value: Value, mut printed: Expr) -> Expr {
        let width = self.width(self.type_of(value));
        if self.scalar_of(value) != Some(Scalar::F32) {
            printed = Expr::call(&self.vector_name(Scalar::F32, width), [printed]);
        }
        let bits = Expr::call(&format!("bitcast<{}>", self.vector_name(Scalar::U32, width)), [printed]);
        let [mask, infinity] = ["0x7FFFFFFFu", "0x7F800000u"].map(|it| self.shaped(Scalar::U32, value, Expr::atom(it)));
        Expr::infix(Expr::infix(bits, "&", mask), if test == Math::IsNan { ">" } else { "==" }, infinity)
    }

    fn convert_half_bits(&mut self, op: Math, ty: TypeId, value: Expr) -> Expr {
        let convert = |part: Expr| match op {
            Math::HalfToFloat => Expr::call("unpack2x16float", [part]).member("x"),
            _ => Expr::atom(format!("pack2x16float(vec2f({part}, 0.0))")),
        };
        match self.width(ty) {
            1 => convert(value),
            width => self.construct(ty, (0..width).map(|index| convert(value.clone().swizzle(&[index]))).collect()),
        }
    }
}
