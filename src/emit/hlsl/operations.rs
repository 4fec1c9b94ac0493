//! Arithmetic and conversions.

use super::direct3d::LOAD_ATTACHMENT;
use super::doubles::Routine;
use super::intrinsics::{barrier_name, derivative_name};
use super::types::braced;
use super::{Hlsl, Printer};
use crate::emit::clike::{Dialect, Expr, binary_operator, comparison_operator};
use crate::ir::{Binary, BufferOp, Inst, Math, Named, Op, Scalar, Text, Type, TypeId, Unary, Value};

impl Printer<'_> {
    pub(super) fn spell_operation(&mut self, inst: &Inst) -> Expr {
        if let Some(source) = self.round_trip(inst) {
            return self.value(source);
        }
        let args = &inst.args[..];
        let ty = self.result_type(inst);
        if let Some(name) = self.routine_for_doubles(inst) {
            return Expr::call(&name, self.values(args));
        }
        let is_wide_bool = ty != TypeId::BOOL && self.module.defs.types.scalar_of(ty) == Some(Scalar::Bool);
        match inst.op {
            Op::Unary(Unary::Not) if is_wide_bool => Expr::prefix("!", self.value(args[0])),
            // slangc has `and` and `or` for vectors only.
            Op::Binary(op) if is_wide_bool && matches!(self.kind(ty), Type::Matrix { .. }) => {
                let words = self.shape_name(ty, Scalar::U32);
                self.spell(&format!("($TR)(({words})$0 {} ({words})$1)", binary_operator(op)), inst)
            }
            Op::Binary(Binary::And) if is_wide_bool => self.spell("and", inst),
            Op::Binary(Binary::Or) if is_wide_bool => self.spell("or", inst),
            Op::Binary(_) if is_wide_bool => self.spell("$0 != $1", inst),
            Op::Binary(op @ (Binary::ShiftLeft | Binary::ShiftRight)) => {
                let count = self.splat_scalar(args[1]).unwrap_or(args[1]);
                Expr::infix(self.typed(args[0]), binary_operator(op), self.shift_count(count))
            }
            Op::Binary(op) if ty != TypeId::BOOL => {
                let [left, right] = self.narrowed_operands(args[0], args[1]);
                Expr::infix(left, binary_operator(op), right)
            }
            // slangc, reading HLSL, crashes on a matrix that is compared with a scalar.
            Op::Compare(op) if matches!(self.kind(ty), Type::Matrix { .. }) => {
                Expr::infix(self.value(args[0]), comparison_operator(op), self.value(args[1]))
            }
            Op::Compare(op) => {
                let [left, right] = self.narrowed_operands(args[0], args[1]);
                Expr::infix(left, comparison_operator(op), right)
            }
            Op::Select if self.type_of(args[0]) != TypeId::BOOL => self.spell("select", inst),
            Op::Convert if matches!(self.kind(ty), Type::Matrix { .. }) => self.cast_value(ty, args[0]),
            Op::Splat => self.cast_value(ty, args[0]),
            Op::Construct if self.is_aggregate(ty) => braced(args.iter().map(|&part| self.listed(part))),
            Op::Construct => match self.truncated_matrix(inst).map(|matrix| self.whole(matrix)) {
                Some(matrix) => self.cast(ty, matrix),
                None => self.common_operation(inst),
            },
            Op::Bitcast => self.bitcast(inst),
            Op::Math(op) => self.math(op, inst),
            Op::OffsetPointer => self.refuse_pointers(),
            Op::NonUniform => self.spell("NonUniformResourceIndex", inst),
            Op::Buffer(op) => self.buffer(op, inst),
            Op::Texture(op) => self.texture(op, inst),
            Op::Barrier(barrier) => Expr::call(barrier_name(barrier), []),
            Op::Wave(op) => self.wave(op, inst),
            Op::Derivative(op) => self.spell(derivative_name(op), inst),
            Op::Stage(op) => self.stage_operation(op, inst),
            Op::Ray(op) => self.ray(op, inst),
            Op::SystemValue(builtin) => self.system_value(builtin),
            Op::Printf => {
                self.warn_of_omission("Direct3D has no `printf`, so this prints only if DXC compiles it for Vulkan");
                self.stand_in("printf(...)", "");
                Expr::call("printf", self.values(args))
            }
            Op::Call(callee) if self.spelling(callee) == Some(LOAD_ATTACHMENT) => self.load_attachment(inst),
            _ => self.common_operation(inst),
        }
    }

    pub(super) fn refuse_pointers(&mut self) -> Expr {
        self.error("HLSL has no pointers; index a buffer instead, or compile for a target that has them".to_owned());
        Expr::atom("pointer")
    }

    /// Between braces, DXC counts a `ConstantBuffer` as one element and does not convert it to its contents.
    fn listed(&mut self, part: Value) -> Expr {
        let place = self.folded(part).filter(|inst| inst.op == Op::Load).and_then(|load| self.folded(load.args[0]));
        if place.is_some_and(|inst| inst.op == Op::Buffer(BufferOp::Contents)) {
            return self.cast_value(self.type_of(part), part);
        }
        Hlsl::initial_value(self, part)
    }

    fn cast_value(&mut self, ty: TypeId, value: Value) -> Expr {
        let value = self.value(value);
        self.cast(ty, value)
    }

    fn routine_for_doubles(&mut self, inst: &Inst) -> Option<Text> {
        let routine = match inst.op {
            Op::Math(op) => Routine::Math(op),
            Op::Binary(Binary::Remainder) => Routine::Remainder,
            _ => return None,
        };
        self.double_routine(routine, self.type_of(inst.args[0]))
    }

    /// DXC leaves the width of a bare integer literal open, and would shift it or pass it on in 64 bits.
    pub(super) fn typed(&mut self, value: Value) -> Expr {
        let printed = self.value(value);
        let is_bare = self.type_of(value) == TypeId::I32 && self.is_literal(value) && !printed.text.starts_with("int(");
        if is_bare { Expr::call("int", [printed]) } else { printed }
    }

    /// A choice between literals, and arithmetic on such choices, has no width either.
    fn is_literal(&self, value: Value) -> bool {
        let Some(inst) = self.folded(value) else { return value.as_constant().is_some() };
        match inst.op {
            Op::Select => inst.args[1..].iter().all(|&arm| self.is_literal(arm)),
            Op::If { .. } => inst.op.regions().all(|arm| self.is_literal(self.function.regions[arm].exit.args[0])),
            Op::Unary(_) | Op::Binary(_) => inst.args.iter().all(|&operand| self.is_literal(operand)),
            _ => false,
        }
    }

    fn shift_count(&mut self, count: Value) -> Expr {
        let is_known = self.module.defs.as_number(count).is_some_and(|number| number.scalar.bits() >= 32);
        if is_known { self.plain_integer(count) } else { self.value(count) }
    }

    fn bitcast(&mut self, inst: &Inst) -> Expr {
        let ty = self.result_type(inst);
        let (Some(from), Some(to)) = (self.scalar_of(inst.args[0]), self.module.defs.types.scalar_of(ty)) else {
            return self.refuse_pointers();
        };
        let name = match to {
            _ if from.is_integer() && to.is_integer() => return self.spell("$TR($0)", inst),
            Scalar::F16 => "asfloat16",
            Scalar::I16 => "asint16",
            Scalar::U16 => "asuint16",
            Scalar::F32 => "asfloat",
            Scalar::I32 => "asint",
            Scalar::U32 => "asuint",
            _ => return self.bitcast_64(inst),
        };
        self.spell(name, inst)
    }

    /// HLSL takes a double apart, and puts it together, in halves.
    fn bitcast_64(&mut self, inst: &Inst) -> Expr {
        let (from, to) = (self.type_of(inst.args[0]), self.result_type(inst));
        let [words, bits] = [Scalar::U32, Scalar::U64].map(|scalar| self.shape_name(to, scalar));
        let [source, result] = [from, to].map(|ty| self.name_of_type(ty));
        let lines = match self.scalar_of(inst.args[0]) {
            Some(Scalar::F64) => vec![
                format!("{words} low, high;"),
                "asuint(x, low, high);".to_owned(),
                format!("return {result}(({bits}(high) << 32) | {bits}(low));"),
            ],
            // `asdouble` makes two at most.
            _ if self.width(to) > 2 => {
                let part = |index| format!("asdouble(uint(x[{index}]), uint(x[{index}] >> 32))");
                let parts: Vec<_> = (0..self.width(to)).map(part).collect();
                vec![format!("return {result}({});", parts.join(", "))]
            }
            _ => vec![format!("return asdouble({words}(x), {words}(x >> 32));")],
        };
        let lines: Vec<_> = lines.iter().map(String::as_str).collect();
        let name = self.helper(&format!("as_{result}"), &result, &[format!("{source} x")], &lines);
        self.spell(&name, inst)
    }

    fn math(&mut self, op: Math, inst: &Inst) -> Expr {
        let scalar = self.scalar_of(inst.args[0]).unwrap_or(Scalar::F32);
        let pattern = match op {
            Math::Abs if scalar.is_unsigned() => "$0",
            Math::Sign if scalar != Scalar::I32 => "$TR(sign($0))",
            Math::Fma if scalar != Scalar::F64 => "mad",
            Math::FirstBitHigh if scalar.is_signed() => "$TR(firstbithigh($0))",
            Math::CountBits | Math::ReverseBits | Math::FirstBitLow if scalar.is_signed() => {
                &format!("{}($TR($0))", op.name())
            }
            Math::Asinh => return self.formula(op, "sign(x) * log(abs(x) + sqrt(x * x + 1))", inst),
            Math::Acosh => return self.formula(op, "log(x + sqrt(x * x - 1))", inst),
            Math::Atanh => return self.formula(op, "log((1 + x) / (1 - x)) / 2", inst),
            Math::Clamp | Math::Min | Math::Max | Math::Lerp | Math::Pow | Math::Step | Math::Smoothstep => {
                return self.call_narrowing(op.name(), &inst.args);
            }
            _ => op.name(),
        };
        self.spell(pattern, inst)
    }

    fn formula(&mut self, op: Math, formula: &str, inst: &Inst) -> Expr {
        let ty = self.name_of_type(self.result_type(inst));
        // DXC cannot choose between overloads for a vector and for a matrix of one row or column.
        let is_matrix = matches!(self.kind(self.result_type(inst)), Type::Matrix { .. });
        let hint = if is_matrix { &format!("{}_{ty}", op.name()) } else { op.name() };
        let name = self.helper(hint, &ty, &[format!("{ty} x")], &[&format!("return {formula};")]);
        self.spell(&name, inst)
    }

    /// A call with scalars for its splats, as long as one argument is left to give the shape.
    fn call_narrowing(&mut self, name: &str, args: &[Value]) -> Expr {
        let keeps_shape = args.iter().any(|&arg| self.splat_scalar(arg).is_none());
        let args: Vec<_> =
            args.iter().map(|&arg| self.splat_scalar(arg).filter(|_| keeps_shape).unwrap_or(arg)).collect();
        Expr::call(name, self.values(&args))
    }
}
