//! Works out operations on constants. Where the targets could disagree on the answer, it gives none.

use half::f16;
use smallvec::SmallVec;

use super::{
    Binary, Compare, ConstantId, ConstantKind, Definitions, GlobalId, Initializer, Math, Module, Number, Op, Scalar,
    Type, TypeId, Unary, Value,
};
use crate::base::Arena;

/// Of a scalar, a vector, or a matrix row by row.
pub type Components = SmallVec<[Number; 4]>;

/// Inserting into a longer constant array would copy too much.
const MAX_INSERTED_LENGTH: u32 = 256;

impl Definitions {
    /// `None` where the constant has another type, or an undefined part.
    pub fn components(&self, constant: ConstantId) -> Option<Components> {
        let constant = &self.constants[constant];
        self.types.scalar_of(constant.ty)?;
        match &constant.kind {
            ConstantKind::Number(number) => Some(smallvec::smallvec![*number]),
            ConstantKind::Composite(parts) => parts.iter().try_fold(Components::new(), |mut all, &part| {
                all.extend(self.components(part)?);
                Some(all)
            }),
            _ => None,
        }
    }

    /// The scalar, vector or matrix with exactly these components.
    pub fn assemble(&mut self, ty: TypeId, components: &[Number]) -> ConstantId {
        let Some(count) = self.types.part_count(ty) else { return self.constants.number(components[0]) };
        let part = self.types.part(ty, 0);
        let parts = components.chunks(components.len() / count as usize).map(|chunk| self.assemble(part, chunk));
        let kind = ConstantKind::Composite(parts.collect());
        self.constants.intern(ty, kind)
    }

    /// The result, of type `ty`, of an operation without effects.
    pub fn evaluate(&mut self, op: &Op, args: &[ConstantId], ty: TypeId) -> Option<ConstantId> {
        let number = |index: usize| self.as_number(Value::Constant(args[index]));
        match *op {
            Op::Extract(index) => self.constants.part(&mut self.types, args[0], index),
            Op::ExtractDynamic => {
                let index = u32::try_from(number(1)?.to_int()).ok()?;
                self.constants.part(&mut self.types, args[0], index)
            }
            Op::Insert(index) => {
                let count = self.types.part_count(ty).filter(|&count| count <= MAX_INSERTED_LENGTH)?;
                let parts = (0..count).map(|part| self.constants.part(&mut self.types, args[0], part));
                let mut parts = parts.collect::<Option<Vec<_>>>()?;
                parts[index as usize] = args[1];
                Some(self.composite(ty, parts))
            }
            Op::Construct if !matches!(self.types[ty], Type::Vector(..)) => Some(self.composite(ty, args.to_vec())),
            Op::Splat => {
                let number = number(0)?;
                Some(self.constants.splat(&mut self.types, ty, number))
            }
            Op::Select if number(0).is_some() => Some(if number(0)?.is_true() { args[1] } else { args[2] }),
            Op::NonUniform => Some(args[0]),
            _ => {
                let scalar = self.types.scalar_of(ty)?;
                let operands = args.iter().map(|&arg| self.components(arg)).collect::<Option<SmallVec<[_; 3]>>>()?;
                let components =
                    compute(op, &operands, self.types[self.constants[*args.first()?].ty], self.types[ty], scalar)?;
                Some(self.assemble(ty, &components))
            }
        }
    }

    /// Zero stands in for an undefined part, so that the others can be computed with.
    fn composite(&mut self, ty: TypeId, mut parts: Vec<ConstantId>) -> ConstantId {
        for part in &mut parts {
            if self.constants[*part].kind == ConstantKind::Undefined {
                let ty = self.constants[*part].ty;
                *part = self.constants.zero(&mut self.types, ty);
            }
        }
        self.constants.intern(ty, ConstantKind::Composite(parts))
    }
}

impl Module {
    /// The value of a specialisation constant, or of a formula of them, where the host sets those that `given` answers
    /// for. `None` if it has none, as when it divides by zero.
    pub fn specialized_number(&self, id: GlobalId, given: &impl Fn(GlobalId) -> Option<Number>) -> Option<Number> {
        let function = match self.defs.globals[id].initializer? {
            Initializer::Constant(default) => return given(id).or(self.defs.as_number(Value::Constant(default))),
            Initializer::Computed(function) => &self.functions[function],
        };
        let (body, mut locals) = (&function.regions[function.body], function.locals.table(None));
        let number = |locals: &Arena<_, _>, value| match value {
            Value::Local(local) => locals[local],
            _ => self.defs.as_number(value),
        };
        for inst in body.insts.iter().map(|&inst| &function.insts[inst]) {
            let ty = self.defs.types[function.result_type(inst)];
            locals[*inst.results.first()?] = match (&inst.op, &inst.args[..]) {
                (Op::Load, &[Value::Global(source)]) => self.specialized_number(source, given),
                // The side that is not chosen may have no value.
                (Op::Select, &[condition, then, otherwise]) => number(&locals, condition)
                    .and_then(|condition| number(&locals, if condition.is_true() { then } else { otherwise })),
                (op, args) => {
                    let args = args.iter().map(|&arg| Some(smallvec::smallvec![number(&locals, arg)?]));
                    let args: Option<Vec<Components>> = args.collect();
                    args.and_then(|args| compute(op, &args, ty, ty, ty.scalar()?)?.pop())
                }
            };
        }
        number(&locals, *body.exit.args.first()?)
    }
}

fn compute(op: &Op, args: &[Components], first: Type, result: Type, scalar: Scalar) -> Option<Components> {
    let each = |apply: &dyn Fn(&[Number]) -> Option<Number>| -> Option<Components> {
        (0..args[0].len()).map(|index| apply(&args.iter().map(|arg| arg[index]).collect::<Components>())).collect()
    };
    match *op {
        Op::Unary(op) => each(&|x| Some(x[0].unary(op))),
        Op::Binary(op) => each(&|x| x[0].binary(op, x[1])),
        Op::Compare(op) => each(&|x| Some(Number::from_bool(x[0].compare(op, x[1])))),
        Op::Select => each(&|x| Some(if x[0].is_true() { x[1] } else { x[2] })),
        Op::Convert => each(&|x| convert(x[0], scalar)),
        Op::Bitcast => Some(bitcast(&args[0], scalar)),
        Op::Construct => Some(args.iter().flatten().copied().collect()),
        Op::Swizzle(swizzle) => Some(swizzle.components().iter().map(|&index| args[0][index as usize]).collect()),
        Op::Math(op) if op.is_componentwise() => each(&|x| op.evaluate(x)),
        Op::Math(op) => linear_algebra(op, args, first, result),
        _ => None,
    }
}

pub(super) fn convert(number: Number, to: Scalar) -> Option<Number> {
    let converted = number.convert(to);
    let overflows = number.scalar.is_float() && to.is_integer() && converted.to_float() != number.to_float().trunc();
    (!overflows).then_some(converted)
}

fn bitcast(from: &[Number], to: Scalar) -> Components {
    let bytes = from.iter().flat_map(|part| part.bits.to_le_bytes().into_iter().take(part.scalar.bits() as usize / 8));
    let bytes: SmallVec<[u8; 32]> = bytes.collect();
    let join = |bytes: &[u8]| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    bytes.chunks(to.bits() as usize / 8).map(|chunk| Number::from_bits(to, join(chunk))).collect()
}

impl Math {
    /// Of scalars. `None` where targets might differ.
    pub fn evaluate(self, args: &[Number]) -> Option<Number> {
        let x = args[0];
        let word = |bits: u32| Some(Number::from_bits(Scalar::U32, bits.into()));
        let bits = x.bits as u32;
        match self {
            Math::IsNan => Some(Number::from_bool(x.to_float().is_nan())),
            Math::IsInf => Some(Number::from_bool(x.to_float().is_infinite())),
            _ if args.iter().any(|arg| !arg.to_float().is_finite()) => None,
            Math::Min => Some(if args[1].compare(Compare::Less, x) { args[1] } else { x }),
            Math::Max => Some(if args[1].compare(Compare::Greater, x) { args[1] } else { x }),
            Math::Clamp if args[1].compare(Compare::Greater, args[2]) => None,
            Math::Clamp => Math::Min.evaluate(&[Math::Max.evaluate(&args[..2])?, args[2]]),
            Math::Abs => Some(if x.to_float().is_sign_negative() { x.unary(Unary::Negate) } else { x }),
            Math::Sign => Some(Number::from_int(x.scalar, x.to_float().partial_cmp(&0.0)? as i128)),
            Math::CountBits => word(bits.count_ones()),
            Math::ReverseBits => word(bits.reverse_bits()),
            Math::FirstBitHigh => word(if x.to_int() < 0 { !bits } else { bits }.checked_ilog2().unwrap_or(u32::MAX)),
            Math::FirstBitLow => word(if bits == 0 { u32::MAX } else { bits.trailing_zeros() }),
            Math::HalfToFloat => Some(Number::from_bits(Scalar::F16, x.bits).convert(Scalar::F32)),
            Math::FloatToHalf => word(f16::from_f64(x.to_float()).to_bits().into()),
            _ => {
                let [x, y, z] = [0, 1, 2].map(|index| args.get(index).map_or(0.0, |arg| arg.to_float()));
                finite(args[0].scalar, real(self, x, y, z)?)
            }
        }
    }
}

fn finite(scalar: Scalar, value: f64) -> Option<Number> {
    Some(Number::from_float(scalar, value)).filter(|number| number.to_float().is_finite())
}

/// The `libm` crate gives the same digits on every system, where the C libraries differ.
fn real(op: Math, x: f64, y: f64, z: f64) -> Option<f64> {
    Some(match op {
        Math::Saturate => x.clamp(0.0, 1.0),
        Math::Floor => x.floor(),
        Math::Ceil => x.ceil(),
        Math::Trunc => x.trunc(),
        Math::Round => x.round_ties_even(),
        Math::Frac => x - x.floor(),
        Math::Sqrt => x.sqrt(),
        Math::Rsqrt => x.sqrt().recip(),
        Math::Exp => libm::exp(x),
        Math::Exp2 => libm::exp2(x),
        Math::Log => libm::log(x),
        Math::Log2 => libm::log2(x),
        Math::Pow if x > 0.0 => libm::pow(x, y),
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
        Math::Atan2 if (x, y) != (0.0, 0.0) => libm::atan2(x, y),
        Math::Sinh => libm::sinh(x),
        Math::Cosh => libm::cosh(x),
        Math::Tanh => libm::tanh(x),
        Math::Asinh => libm::asinh(x),
        Math::Acosh if x >= 1.0 => libm::acosh(x),
        Math::Atanh => libm::atanh(x),
        Math::Degrees => x.to_degrees(),
        Math::Radians => x.to_radians(),
        Math::Lerp => x * (1.0 - z) + y * z,
        Math::Step => f64::from(y >= x),
        Math::Smoothstep if x < y => {
            let t = ((z - x) / (y - x)).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        }
        Math::Fma => x.mul_add(y, z),
        _ => return None,
    })
}

fn dot(pairs: impl Iterator<Item = (Number, Number)>) -> Option<Number> {
    pairs.map(|(a, b)| a.binary(Binary::Multiply, b)).reduce(|sum, term| sum?.binary(Binary::Add, term?))?
}

fn linear_algebra(op: Math, args: &[Components], first: Type, result: Type) -> Option<Components> {
    let (a, b) = (&args[0], &args[args.len() - 1]);
    let one = |number: Option<Number>| Some(smallvec::smallvec![number?]);
    let length = || a.iter().map(|x| x.to_float() * x.to_float()).sum::<f64>().sqrt();
    // A vector on the left of a product is one row.
    let inner = if let Type::Matrix { columns, .. } = first { columns.into() } else { a.len() };
    match (op, result) {
        (Math::Any, _) => one(Some(Number::from_bool(a.iter().any(|x| x.is_true())))),
        (Math::All, _) => one(Some(Number::from_bool(a.iter().all(|x| x.is_true())))),
        (Math::Dot, _) => one(dot(a.iter().copied().zip(b.iter().copied()))),
        (Math::Length, _) => one(finite(a[0].scalar, length())),
        (Math::Normalize, _) => a.iter().map(|x| finite(x.scalar, x.to_float() / length())).collect(),
        (Math::Cross, Type::Vector(_, 3)) => {
            let terms = |(i, j): (usize, usize)| dot([(a[i], b[j]), (a[j].unary(Unary::Negate), b[i])].into_iter());
            [(1, 2), (2, 0), (0, 1)].into_iter().map(terms).collect()
        }
        (Math::Transpose, _) => {
            Some((0..inner).flat_map(|column| a[column..].iter().step_by(inner).copied()).collect())
        }
        (Math::MatrixProduct, _) => {
            let columns = b.len() / inner;
            let cell =
                |row: &[Number], column| dot(row.iter().copied().zip(b[column..].iter().step_by(columns).copied()));
            a.chunks(inner).flat_map(|row| (0..columns).map(move |column| cell(row, column))).collect()
        }
        _ => None,
    }
}
