//! Arithmetic, conversions and memory access.

use super::{Printer, features};
use crate::emit::clike::{Expr, binary_operator, comparison_operator};
use crate::ir::{Binary, Compare, Decoration, FunctionId, Inst, Math, Named, Op, Scalar, Type, TypeId, Unary, Value};
use crate::target::Language;

impl Printer<'_> {
    pub(super) fn spell_operation(&mut self, inst: &Inst) -> Expr {
        if let Some(source) = self.round_trip(inst) {
            return self.value(source);
        }
        let args = &inst.args[..];
        let ty = self.result_type(inst);
        match inst.op {
            Op::Unary(Unary::Not) if matches!(self.kind(ty), Type::Vector(Scalar::Bool, _)) => self.spell("not", inst),
            Op::Binary(op) if ty != TypeId::BOOL => self.binary(op, args[0], args[1]),
            Op::Compare(op) => self.compare(op, inst),
            Op::Select if self.selects_by_component(inst) => self.by_component(ty, |printer, component| {
                let [condition, then, otherwise] =
                    [0, 1, 2].map(|index| printer.value(args[index]).swizzle(&[component]));
                Expr::conditional(condition, then, otherwise)
            }),
            Op::Select if self.type_of(args[0]) != TypeId::BOOL => self.spell("mix($2, $1, $0)", inst),
            Op::Bitcast => self.bitcast(args[0], ty),
            Op::Math(op) => self.math(op, inst),
            Op::Splat if !matches!(self.kind(ty), Type::Vector(..)) => self.matrix_splat(ty, args[0]),
            Op::Construct => match self.truncated_matrix(inst).map(|matrix| self.whole(matrix)) {
                Some(matrix) => self.construct(ty, [matrix]),
                None => self.common_operation(inst),
            },
            Op::Load => self.load(inst),
            Op::ElementPointer => self.element(inst),
            Op::OffsetPointer => self.pointer_arithmetic(inst),
            Op::NonUniform => {
                self.need(features::NON_UNIFORM);
                self.spell("nonuniformEXT", inst)
            }
            Op::Buffer(op) => self.buffer(op, inst),
            Op::Texture(op) => self.texture(op, inst),
            Op::Atomic(op) => self.atomic(op, inst),
            Op::Barrier(_) => Expr::atom("barrier()"),
            Op::Wave(op) => self.wave(op, inst),
            Op::Derivative(op) => self.derivative(op, inst),
            Op::Stage(op) => self.stage_operation(op, inst),
            Op::Ray(op) => self.ray(op, inst),
            Op::SystemValue(builtin) => self.system_value(builtin, ty),
            Op::Printf => {
                self.need(features::PRINTF);
                self.spell("debugPrintfEXT", inst)
            }
            Op::Call(callee) => {
                self.need_for_call(callee);
                self.spirv_instruction(callee, args).unwrap_or_else(|| self.common_operation(inst))
            }
            _ => self.common_operation(inst),
        }
    }

    fn need_for_call(&mut self, callee: FunctionId) {
        for decoration in &self.module.functions[callee].decorations {
            match decoration {
                Decoration::Requires(Language::Glsl, name) if name.starts_with("GL_") => {
                    let name = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
                    self.dialect.needs.extensions.insert(name.to_owned());
                }
                Decoration::Spelling(_, pattern) if pattern.contains("2x16(") => self.need(features::PACK_16),
                Decoration::Spelling(_, pattern) if pattern.contains("norm4x8(") => self.need(features::PACK_8),
                _ => {}
            }
        }
    }

    fn scalar_and_width(&self, value: Value) -> (Scalar, u8) {
        (self.scalar_of(value).unwrap_or(Scalar::U64), self.width(self.type_of(value)))
    }

    fn by_component(&mut self, ty: TypeId, mut component: impl FnMut(&mut Self, u8) -> Expr) -> Expr {
        let parts: Vec<_> = (0..self.width(ty)).map(|index| component(self, index)).collect();
        self.construct(ty, parts)
    }

    /// Older versions can `mix` only floats.
    pub(super) fn selects_by_component(&self, select: &Inst) -> bool {
        let is_float = self.scalar_of(select.args[1]).is_some_and(Scalar::is_float);
        self.type_of(select.args[0]) != TypeId::BOOL && !is_float && !self.has(features::INTEGER_MIX)
    }

    /// A matrix made from one scalar would have it on the diagonal only.
    fn matrix_splat(&mut self, ty: TypeId, value: Value) -> Expr {
        let Type::Matrix { scalar, rows, columns, .. } = self.kind(ty) else { return self.value(value) };
        let value = self.value(value);
        let row = self.vector(scalar, columns, [value]);
        self.construct(ty, vec![row; rows.into()])
    }

    fn binary(&mut self, op: Binary, left: Value, right: Value) -> Expr {
        let (scalar, width) = self.scalar_and_width(left);
        let ty = self.type_of(left);
        let is_matrix = matches!(self.kind(ty), Type::Matrix { .. });
        let scales = self.splat_scalar(left).or(self.splat_scalar(right)).is_some();
        match op {
            Binary::Xor if scalar == Scalar::Bool => Expr::call("notEqual", self.values(&[left, right])),
            _ if scalar == Scalar::Bool => {
                let [left, right] = [left, right].map(|side| Expr::call(&format!("uvec{width}"), [self.value(side)]));
                self.construct(ty, [Expr::infix(left, binary_operator(op), right)])
            }
            Binary::Remainder if !scalar.is_unsigned() => self.remainder(scalar, left, right),
            Binary::Multiply if is_matrix && !scales => Expr::call("matrixCompMult", self.values(&[left, right])),
            Binary::ShiftLeft | Binary::ShiftRight => {
                let count = self.splat_scalar(right).unwrap_or(right);
                Expr::infix(self.value(left), binary_operator(op), self.plain_integer(count))
            }
            _ => {
                let [left, right] = self.narrowed_operands(left, right);
                Expr::infix(left, binary_operator(op), right)
            }
        }
    }

    /// GLSL's `%` and `mod` do not take the sign of the left operand.
    fn remainder(&mut self, scalar: Scalar, left: Value, right: Value) -> Expr {
        let ty = self.name_of_type(self.type_of(left));
        let (hint, body) = if scalar.is_float() {
            ("fmod", "return a - b * trunc(a / b);")
        } else {
            ("rem", "return a - b * (a / b);")
        };
        let name = self.helper(hint, &ty, &[format!("{ty} a"), format!("{ty} b")], &[body]);
        Expr::call(&name, self.values(&[left, right]))
    }

    fn compare(&mut self, op: Compare, inst: &Inst) -> Expr {
        match self.kind(self.type_of(inst.args[0])) {
            Type::Vector(..) => {
                let name = match op {
                    Compare::Equal => "equal",
                    Compare::NotEqual => "notEqual",
                    Compare::Less => "lessThan",
                    Compare::LessEqual => "lessThanEqual",
                    Compare::Greater => "greaterThan",
                    Compare::GreaterEqual => "greaterThanEqual",
                };
                self.spell(name, inst)
            }
            Type::Pointer(..) => {
                Expr::infix(self.address(inst.args[0]), comparison_operator(op), self.address(inst.args[1]))
            }
            _ => self.common_operation(inst),
        }
    }

    fn bitcast(&mut self, value: Value, ty: TypeId) -> Expr {
        let (from, width) = self.scalar_and_width(value);
        let to = self.module.defs.types.scalar_of(ty).unwrap_or(Scalar::U64);
        let word = |scalar| match scalar {
            Scalar::F16 => "Float16",
            Scalar::F32 => "Float",
            Scalar::F64 => "Double",
            Scalar::I16 => "Int16",
            Scalar::U16 => "Uint16",
            Scalar::I64 => "Int64",
            Scalar::U64 => "Uint64",
            _ if scalar.is_signed() => "Int",
            _ => "Uint",
        };
        // The functions come with the types' extensions.
        _ = [from, to].map(|scalar| self.vector_name(scalar, width));
        let printed = self.value(value);
        if from.is_float() == to.is_float() {
            return self.construct(ty, [printed]);
        }
        Expr::call(&format!("{}BitsTo{}", word(from).to_lowercase(), word(to)), [printed])
    }

    fn math(&mut self, op: Math, inst: &Inst) -> Expr {
        let args = &inst.args[..];
        let (scalar, width) = self.scalar_and_width(args[0]);
        let ty = self.result_type(inst);
        match op {
            Math::Abs if scalar.is_unsigned() => self.value(args[0]),
            Math::Sign if scalar.is_unsigned() => {
                Expr::call("min", [self.value(args[0]), self.small_literal(scalar, 1)])
            }
            Math::Any | Math::All if width == 1 => self.value(args[0]),
            Math::Min | Math::Max | Math::Clamp | Math::Saturate if scalar.is_float() && !self.is_at_file_scope => {
                self.extreme(op, scalar, inst)
            }
            Math::Saturate => {
                Expr::call("clamp", [self.value(args[0]), self.small_literal(scalar, 0), self.small_literal(scalar, 1)])
            }
            Math::Min | Math::Max => self.call_narrowing(op.name(), args, 1..2),
            Math::Clamp => self.call_narrowing("clamp", args, 1..3),
            Math::Lerp => self.call_narrowing("mix", args, 2..3),
            Math::Step => self.call_narrowing("step", args, 0..1),
            Math::Smoothstep => self.call_narrowing("smoothstep", args, 0..2),
            Math::Fma if !self.has(features::FMA) => self.spell("$0 * $1 + $2", inst),
            Math::CountBits | Math::ReverseBits | Math::FirstBitHigh | Math::FirstBitLow => {
                self.need(features::BIT_FUNCTIONS);
                let pattern = match op {
                    Math::CountBits => "$TR(bitCount($0))",
                    Math::FirstBitHigh => "$TR(findMSB($0))",
                    Math::FirstBitLow => "$TR(findLSB($0))",
                    _ if scalar.is_signed() => "$TR(bitfieldReverse($0))",
                    _ => "bitfieldReverse",
                };
                self.spell(pattern, inst)
            }
            Math::HalfToFloat | Math::FloatToHalf => {
                self.need(features::PACK_16);
                let convert = |part: Expr| match op {
                    Math::HalfToFloat => Expr::call("unpackHalf2x16", [part]).member("x"),
                    _ => Expr::atom(format!("packHalf2x16(vec2({part}, 0.0))")),
                };
                match width {
                    1 => convert(self.value(args[0])),
                    _ => self
                        .by_component(ty, |printer, component| convert(printer.value(args[0]).swizzle(&[component]))),
                }
            }
            Math::MatrixProduct => Expr::infix(self.value(args[1]), "*", self.value(args[0])),
            Math::Round => self.spell("roundEven", inst),
            Math::Frac => self.spell("fract", inst),
            Math::Rsqrt => self.spell("inversesqrt", inst),
            _ => {
                let name = if op == Math::Atan2 { "atan" } else { op.name() };
                if scalar == Scalar::F64 && (Math::Exp..=Math::Radians).contains(&op) {
                    return self.unsupported(&format!("`{name}` of a double"));
                }
                self.spell(name, inst)
            }
        }
    }

    /// A call whose arguments in `narrow` may be scalars beside vectors, if all of those are.
    fn call_narrowing(&mut self, name: &str, args: &[Value], narrow: std::ops::Range<usize>) -> Expr {
        let mut args = args.to_vec();
        if let Some(scalars) =
            args[narrow.clone()].iter().map(|&arg| self.splat_scalar(arg)).collect::<Option<Vec<_>>>()
        {
            args[narrow].copy_from_slice(&scalars);
        }
        Expr::call(name, self.values(&args))
    }
}
