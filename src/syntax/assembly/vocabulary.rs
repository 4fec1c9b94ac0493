//! The names of SPIR-V's instructions and enumerants, from rspirv's grammar.

use rspirv::dr::Operand;
use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, Instruction, LogicalOperand, OperandKind};
use rspirv::spirv::{self, Word};

const VENDORS: [&str; 5] = ["KHR", "EXT", "NV", "GOOGLE", "AMD"];

fn without_vendor(name: &str) -> &str {
    VENDORS.iter().find_map(|vendor| name.strip_suffix(vendor)).unwrap_or(name)
}

/// The grammar keeps one name for an instruction that has gone from vendor to vendor, so any vendor's will do.
pub fn instruction(name: &str) -> Option<&'static Instruction<'static>> {
    let name = match name.strip_prefix("Op")? {
        "TypeCooperativeVectorNV" => "TypeVectorIdEXT",
        name => name,
    };
    let exact = INSTRUCTION_TABLE.iter().find(|entry| entry.opname == name);
    exact.or_else(|| INSTRUCTION_TABLE.iter().find(|entry| without_vendor(entry.opname) == without_vendor(name)))
}

pub fn glsl_instruction(name: &str) -> Option<Word> {
    GLSL_STD_450_INSTRUCTION_TABLE.iter().find(|entry| entry.opname == name).map(|entry| entry.opcode.into())
}

/// rspirv spells the flag `AcquireRelease` as `ACQUIRE_RELEASE`.
fn flag<F: bitflags::Flags<Bits = Word>>(name: &str) -> Option<Word> {
    let is_named = |known: &str| without_vendor(&known.replace('_', "")).eq_ignore_ascii_case(without_vendor(name));
    let known = F::FLAGS.iter().find(|flag| is_named(flag.name()));
    known.map(|flag| flag.value().bits()).or((name == "None").then_some(0))
}

macro_rules! enumerations {
    (values: $($values:ident)*; flags: $($flags:ident)*;) => {
        const KINDS: &[(&str, OperandKind)] =
            &[$((stringify!($values), OperandKind::$values),)* $((stringify!($flags), OperandKind::$flags),)*];

        fn enumerant_of(kind: OperandKind, name: &str) -> Option<Word> {
            match kind {
                $(OperandKind::$values => name.parse::<spirv::$values>().ok().map(|value| value as Word),)*
                $(OperandKind::$flags => flag::<spirv::$flags>(name),)*
                _ => None,
            }
        }
    };
}

enumerations! {
    values: Scope Capability Decoration BuiltIn StorageClass ExecutionMode ExecutionModel GroupOperation Dim
        ImageFormat SourceLanguage AddressingModel MemoryModel FPRoundingMode FPEncoding LinkageType AccessQualifier
        RayQueryIntersection RayQueryCommittedIntersectionType RayQueryCandidateIntersectionType PackedVectorFormat
        CooperativeMatrixLayout CooperativeMatrixUse CooperativeVectorMatrixLayout ComponentType TensorClampMode;
    flags: MemorySemantics MemoryAccess ImageOperands SelectionControl LoopControl FunctionControl FPFastMathMode
        RayFlags FragmentShadingRate RawAccessChainOperands CooperativeMatrixOperands CooperativeMatrixReduce
        TensorAddressingOperands;
}

/// A name of the kind that the operand has, or any other with its kind in front, as in `ScopeDevice`.
pub fn enumerant(expected: Option<OperandKind>, name: &str) -> Option<Word> {
    let expected = expected.map(|kind| match kind {
        OperandKind::IdScope => OperandKind::Scope,
        OperandKind::IdMemorySemantics => OperandKind::MemorySemantics,
        kind => kind,
    });
    let qualified = |&(prefix, kind): &(&str, OperandKind)| {
        enumerant_of(kind, name.strip_prefix(prefix)?).or_else(|| enumerant_of(kind, name))
    };
    expected.and_then(|kind| enumerant_of(kind, name)).or_else(|| KINDS.iter().find_map(qualified))
}

/// The operands that an enumerant brings with it; `None` where the grammar does not know the enumerant.
pub fn further_operands(kind: OperandKind, value: Word) -> Option<Vec<LogicalOperand>> {
    let operand = match kind {
        OperandKind::Decoration => Operand::Decoration(spirv::Decoration::from_u32(value)?),
        OperandKind::ExecutionMode => Operand::ExecutionMode(spirv::ExecutionMode::from_u32(value)?),
        OperandKind::ImageOperands => Operand::ImageOperands(spirv::ImageOperands::from_bits(value)?),
        OperandKind::MemoryAccess => Operand::MemoryAccess(spirv::MemoryAccess::from_bits(value)?),
        OperandKind::LoopControl => Operand::LoopControl(spirv::LoopControl::from_bits(value)?),
        OperandKind::TensorAddressingOperands | OperandKind::LiteralSpecConstantOpInteger => return None,
        _ => return Some(Vec::new()),
    };
    Some(operand.additional_operands())
}
