//! The types that only SPIR-V has, and the narrow floats. Each of the first is a struct that no code looks into, whose
//! spelling declares it. A narrow float is the integer that holds its bits, except as an element of one of those.

use rspirv::spirv::{Capability, FPEncoding, Op, Word};

use super::Lowerer;
use crate::ir::{Decoration, Field, Scalar, Struct, TypeId};
use crate::model::Ty;
use crate::source::Span;
use crate::syntax::assembly::items::{Item, Use, to_spelling};
use crate::target::Language;

/// The most dimensions of a tensor.
const MAX_DIMENSIONS: Word = 5;

impl Lowerer<'_, '_> {
    /// Few devices have them, so only a capability brings in the instructions.
    pub(super) fn has_cooperative_vectors(&self) -> bool {
        self.target.language == Language::Spirv && self.target.has_capability("SPV_NV_cooperative_vector")
    }

    /// Of `__intrinsic_type("bits.encoding")`.
    pub(super) fn narrow_float_type(&self, kind: &str) -> TypeId {
        TypeId::scalar(if kind == "bits.bfloat16" { Scalar::U16 } else { Scalar::U8 })
    }

    /// Of `__intrinsic_type("spirv.name")`.
    pub(super) fn spirv_type(&mut self, name: &str, args: &[Ty]) -> Option<TypeId> {
        if self.target.language != Language::Spirv {
            self.error(format!("cooperative matrices need the spirv target, not {}", self.target_name()));
            return None;
        }
        let numbers: Vec<_> = args.iter().filter_map(|&arg| self.model.as_int(arg)).map(|it| it as Word).collect();
        let constants = |numbers: &[Word]| numbers.iter().map(|&number| Item::Constant(number)).collect::<Vec<_>>();
        let (title, capability, op, operands) = match (name, &numbers[..]) {
            ("element", _) => return Some(self.element_type(args[0])),
            ("vector", [1..=0x7fff_ffff]) => {
                ("CoopVec", Capability::CooperativeVectorNV, Op::TypeVectorIdEXT, constants(&numbers))
            }
            ("matrix", [_, 1..=0x7fff_ffff, 1..=0x7fff_ffff, _]) => {
                ("CoopMat", Capability::CooperativeMatrixKHR, Op::TypeCooperativeMatrixKHR, constants(&numbers))
            }
            ("tensor_layout", [1..=MAX_DIMENSIONS, _]) => {
                ("TensorLayout", Capability::TensorAddressingNV, Op::TypeTensorLayoutNV, constants(&numbers))
            }
            ("tensor_view", &[count @ 1..=MAX_DIMENSIONS, has_dimensions, ref order @ ..])
                if (0..count).all(|axis| order[..count as usize].contains(&axis)) =>
            {
                let head = [Item::Constant(count), Item::Flag(has_dimensions != 0)];
                let operands = [&head, &constants(&order[..count as usize])[..]].concat();
                ("TensorView", Capability::TensorAddressingNV, Op::TypeTensorViewNV, operands)
            }
            _ => {
                self.error(match name {
                    "vector" | "matrix" => "the size of a cooperative type is a positive constant",
                    _ => "a tensor has 1 to 5 dimensions, and a view of it names each of them once",
                });
                return None;
            }
        };
        let has_element = matches!(name, "vector" | "matrix");
        let element = if has_element { self.element_type(args[0]) } else { TypeId::U32 };
        let mut block = [Item::capability(capability), Item::capability(Capability::VulkanMemoryModel)].concat();
        block.extend([Item::op(op), Item::Result]);
        block.extend(has_element.then_some(Item::Argument(Use::Type, 0)).into_iter().chain(operands));
        Some(self.spelled_struct(title, element, &block))
    }

    fn element_type(&mut self, element: Ty) -> TypeId {
        use Capability::{BFloat16CooperativeMatrixKHR, BFloat16TypeKHR, Float8CooperativeMatrixEXT, Float8EXT};
        let stored = self.ir_type(element);
        let (bits, encoding, capabilities) = match self.model.intrinsic_of(element).map(|(kind, _)| kind) {
            Some("bits.bfloat16") => (16, FPEncoding::BFloat16KHR, [BFloat16TypeKHR, BFloat16CooperativeMatrixKHR]),
            Some("bits.e4m3") => (8, FPEncoding::Float8E4M3EXT, [Float8EXT, Float8CooperativeMatrixEXT]),
            Some("bits.e5m2") => (8, FPEncoding::Float8E5M2EXT, [Float8EXT, Float8CooperativeMatrixEXT]),
            _ => return stored,
        };
        let mut block = capabilities.map(Item::capability).concat();
        block.extend([Item::op(Op::TypeFloat), Item::Result, Item::Word(bits), Item::Word(encoding as Word)]);
        self.spelled_struct(&self.model.show(element), stored, &block)
    }

    fn spelled_struct(&mut self, name: &str, element: TypeId, block: &[Item]) -> TypeId {
        let fields = vec![Field { name: "element".into(), ty: element, decorations: Vec::new(), span: Span::NONE }];
        let decorations = vec![Decoration::Spelling(Language::Spirv, to_spelling(block).into())];
        self.module.defs.types.add_struct(Struct { name: name.into(), fields, decorations, span: Span::NONE })
    }
}
