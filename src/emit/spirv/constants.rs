//! Constants, and specialisation constants with what is computed from them.

use rspirv::spirv::{Decoration as Mark, Op as Spv, Word};

use super::Emitter;
use super::control::Body;
use super::limits::MAX_PARTS;
use super::types::{Form, Holds, Shape};
use super::writer::Words;
use crate::ir::{
    ConstantId, ConstantKind, Decoration, ExitKind, FunctionId, GlobalId, Initializer, Number, Op, RegionId, Scalar,
    Space, Type, TypeId, Value, find_decoration,
};

const NOT_SPECIALIZABLE: &str =
    "an array length or group size can be computed from specialisation constants only by integer and bool operators";

/// A number as `OpConstant` and `OpSwitch` take it: low word first, and a narrow signed one extended.
pub fn number_words(number: Number) -> Words {
    let bits = if number.scalar.is_signed() { number.to_int() as u64 } else { number.bits };
    Words::from_slice(&[bits as Word, (bits >> 32) as Word][..number.scalar.bits().div_ceil(32) as usize])
}

impl Emitter<'_> {
    pub fn number(&mut self, number: Number) -> Word {
        let ty = self.scalar_type(number.scalar);
        match number.scalar {
            Scalar::Bool if number.is_true() => self.out.constant(Spv::ConstantTrue, ty, &[]),
            Scalar::Bool => self.out.constant(Spv::ConstantFalse, ty, &[]),
            _ => self.out.constant(Spv::Constant, ty, &number_words(number)),
        }
    }

    pub fn uint(&mut self, value: u32) -> Word {
        self.number(Number { scalar: Scalar::U32, bits: value.into() })
    }

    /// `value` in every component.
    pub fn filled(&mut self, shape: Shape, value: f64) -> Word {
        let component = self.number(Number::from_float(shape.scalar, value));
        if shape.count == 1 {
            return component;
        }
        let ty = self.shape_type(shape);
        self.out.constant(Spv::ConstantComposite, ty, &[component; 4][..shape.count.into()])
    }

    pub fn undefined(&mut self, ty: TypeId) -> Word {
        let ty = self.ty(ty);
        self.out.constant(Spv::Undef, ty, &[])
    }

    /// A device address cannot be a constant, so one that holds any is computed in the current block.
    pub fn constant(&mut self, id: ConstantId) -> Word {
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let constant = &self.module.defs.constants[id];
        let has_address = self.holds(constant.ty).contains(Holds::POINTER);
        let declared = match &constant.kind {
            ConstantKind::Number(number) => self.number(*number),
            ConstantKind::String(text) => self.out.string(text),
            ConstantKind::Undefined => self.undefined(constant.ty),
            ConstantKind::Zero => self.zero(constant.ty),
            ConstantKind::Composite(parts) => {
                self.limit(parts.len(), MAX_PARTS, "elements in a constant array that is used as a whole");
                let parts: Words = parts.iter().map(|&part| self.constant(part)).collect();
                let ty = self.ty(constant.ty);
                if has_address {
                    self.value(Spv::CompositeConstruct, ty, &parts)
                } else {
                    self.out.constant(Spv::ConstantComposite, ty, &parts)
                }
            }
        };
        if !has_address {
            self.constants.insert(id, declared);
        }
        declared
    }

    fn zero(&mut self, ty: TypeId) -> Word {
        let declared = self.ty(ty);
        if !self.holds(ty).contains(Holds::POINTER) {
            self.out.constant(Spv::ConstantNull, declared, &[])
        } else if let Type::Pointer(..) = self.module.defs.types[ty] {
            let address = self.filled(Shape::one(Scalar::U64), 0.0);
            self.value(Spv::ConvertUToPtr, declared, &[address])
        } else {
            let parts: Words = self.parts(ty, Form::Logical).into_iter().map(|(part, _)| self.zero(part)).collect();
            self.value(Spv::CompositeConstruct, declared, &parts)
        }
    }

    /// The value of a global in `Space::Specialization`, as code reads it. SPIR-V can compute few things ahead, so
    /// what is computed is a call, which the driver folds.
    pub fn load_specialized(&mut self, global: GlobalId) -> Word {
        match self.module.defs.globals[global].initializer {
            Some(Initializer::Computed(function)) if !self.body.is_specialization => {
                let (ty, callee) = (self.ty(self.module.functions[function].result), self.function_id(function));
                self.value(Spv::FunctionCall, ty, &[callee])
            }
            _ => self.specialized_constant(global),
        }
    }

    /// The value of a global in `Space::Specialization`, where only a constant will do.
    pub fn specialized_constant(&mut self, id: GlobalId) -> Word {
        if let Some(&known) = self.specialized.get(&id) {
            return known;
        }
        let global = &self.module.defs.globals[id];
        let outer = std::mem::replace(&mut self.span, global.span);
        let declared = match global.initializer {
            Some(Initializer::Computed(function)) => self.compute_ahead(function, &[]),
            Some(Initializer::Constant(default)) => {
                self.specializable(id, self.module.defs.as_number(Value::Constant(default)))
            }
            None => {
                let scalar = self.module.defs.types.scalar_of(global.ty);
                self.specializable(id, scalar.map(|scalar| Number::from_int(scalar, 0)))
            }
        };
        self.span = outer;
        self.specialized.insert(id, declared);
        declared
    }

    fn specializable(&mut self, id: GlobalId, default: Option<Number>) -> Word {
        let global = &self.module.defs.globals[id];
        let Some(default) = default else { return self.error("a specialisation constant must be a scalar") };
        let ty = self.scalar_type(default.scalar);
        let declared = match default.scalar {
            Scalar::Bool if default.is_true() => self.out.declare(Spv::SpecConstantTrue, ty, &[]),
            Scalar::Bool => self.out.declare(Spv::SpecConstantFalse, ty, &[]),
            _ => self.out.declare(Spv::SpecConstant, ty, &number_words(default)),
        };
        self.out.name(declared, &global.name);
        if let Some(number) = find_decoration!(global.decorations, Decoration::ConstantId(Some(number)) => *number) {
            self.out.decorate(declared, Mark::SpecId, &[number]);
        }
        declared
    }

    /// Writes a call as `OpSpecConstantOp`s.
    fn compute_ahead(&mut self, function: FunctionId, args: &[Word]) -> Word {
        let function = &self.module.functions[function];
        let outer = std::mem::replace(&mut self.body, Body::new(function));
        self.body.is_specialization = true;
        function.params.iter().zip(args).for_each(|(param, &arg)| self.define(param.local, arg));
        let results = self.compute_region_ahead(function.body, ExitKind::Return);
        self.body = outer;
        results.first().copied().unwrap_or_else(|| self.error(NOT_SPECIALIZABLE))
    }

    /// Gives the arguments of the region's exit, which must be `exit`. Both sides of an `If` are computed.
    fn compute_region_ahead(&mut self, region: RegionId, exit: ExitKind) -> Words {
        let function = self.body.function;
        let region = &function.regions[region];
        for &id in &region.insts {
            let inst = &function.insts[id];
            match inst.op {
                Op::If { then, otherwise } => {
                    let condition = self.operand(inst.args[0]);
                    let [then, otherwise] =
                        [then, otherwise].map(|arm| self.compute_region_ahead(arm, ExitKind::Leave(id)));
                    for ((&result, then), otherwise) in inst.results.iter().zip(then).zip(otherwise) {
                        let chosen = self.select(function.locals[result].ty, condition, then, otherwise);
                        self.define(result, chosen);
                    }
                }
                Op::Call(callee) if inst.results.len() == 1 => {
                    let args = self.operands(&inst.args);
                    let result = self.compute_ahead(callee, &args);
                    self.define(inst.results[0], result);
                }
                Op::Load if self.space_of(inst.args[0]) == Some(Space::Specialization) => self.instruction(inst),
                Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Bitcast => {
                    self.instruction(inst);
                }
                Op::Construct | Op::Splat | Op::Extract(_) | Op::Swizzle(_) | Op::Math(_) => self.instruction(inst),
                _ => _ = self.error(NOT_SPECIALIZABLE),
            }
        }
        if region.exit.kind != exit {
            self.error(NOT_SPECIALIZABLE);
        }
        self.operands(&region.exit.args)
    }

    pub fn specialized_value(&mut self, op: Spv, ty: Word, operands: &[Word]) -> Word {
        let operation = |op: Spv, operands: &[Word]| [op as Word].iter().chain(operands).copied().collect::<Words>();
        let words = match op {
            Spv::CompositeConstruct => return self.out.declare(Spv::SpecConstantComposite, ty, operands),
            // Spv::Only kernels may cast ahead, but a sum may have either sign.
            Spv::Bitcast if [Scalar::I32, Scalar::U32].into_iter().any(|scalar| self.scalar_type(scalar) == ty) => {
                operation(Spv::IAdd, &[operands[0], self.uint(0)])
            }
            Spv::UConvert if self.out.minor >= 4 => operation(op, operands),
            Spv::SConvert
            | Spv::FConvert
            | Spv::SNegate
            | Spv::Not
            | Spv::IAdd
            | Spv::ISub
            | Spv::IMul
            | Spv::UDiv
            | Spv::SDiv
            | Spv::UMod
            | Spv::ShiftRightLogical
            | Spv::ShiftRightArithmetic
            | Spv::ShiftLeftLogical
            | Spv::BitwiseOr
            | Spv::BitwiseXor
            | Spv::BitwiseAnd
            | Spv::VectorShuffle
            | Spv::CompositeExtract
            | Spv::LogicalOr
            | Spv::LogicalAnd
            | Spv::LogicalNot
            | Spv::LogicalEqual
            | Spv::LogicalNotEqual
            | Spv::Select
            | Spv::IEqual
            | Spv::INotEqual
            | Spv::ULessThan
            | Spv::SLessThan
            | Spv::UGreaterThan
            | Spv::SGreaterThan
            | Spv::ULessThanEqual
            | Spv::SLessThanEqual
            | Spv::UGreaterThanEqual
            | Spv::SGreaterThanEqual => operation(op, operands),
            _ => return self.error(NOT_SPECIALIZABLE),
        };
        self.out.constant(Spv::SpecConstantOp, ty, &words)
    }
}
