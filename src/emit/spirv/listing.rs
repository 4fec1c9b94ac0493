//! A module as text that `spirv-as` reads back, with names for its ids.

use rspirv::binary::Disassemble;
use rspirv::dr::{self, Instruction, Operand};
use rspirv::grammar::{
    ExtInstOp, GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, InstructionTable,
    NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE,
};
use rspirv::spirv::{Capability, ExecutionMode, Op as Spv, Word};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::debug::DEBUG_SET;
use super::math::GLSL_SET;
use super::messages::{ABORT_CAPABILITY, ABORT_OPCODE};
use super::writer::{HEADER_WORDS, instructions};
use crate::emit::Job;
use crate::emit::templates::template;
use crate::ir::{Named, Number, Scalar};
use crate::source::{Diagnostic, Span};

/// What the template receives.
#[derive(Serialize)]
struct Model {
    version: String,
    /// Everything before the functions, in the module's order; empty sections are left out.
    sections: Vec<Section>,
    functions: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    title: String,
    instructions: Vec<String>,
}

/// The text of the module that [`emit`](super::emit) gave.
pub fn listing(words: &[Word], job: &mut Job) -> Option<String> {
    let diagnostics = &mut *job.passes.diagnostics;
    let module = parse(words).map_err(|error| diagnostics.push(error)).ok()?;
    let names = Names::new(&module);
    let section = |title: &str, instructions: &mut dyn Iterator<Item = &Instruction>| Section {
        title: title.to_owned(),
        instructions: instructions.map(|instruction| names.line(instruction)).collect(),
    };
    let needs = module.capabilities.iter().chain(&module.extensions).chain(&module.ext_inst_imports);
    let sections = [
        section("Requirements", &mut needs.chain(&module.memory_model)),
        section("Entry points", &mut module.entry_points.iter().chain(&module.execution_modes)),
        section("Names", &mut module.debug_string_source.iter().chain(&module.debug_names)),
        section("Decorations", &mut module.annotations.iter()),
        section("Types, constants and variables", &mut module.types_global_values.iter()),
    ];
    let function =
        |function: &dr::Function| section(&names.of(function.def_id().unwrap_or(0)), &mut function.all_inst_iter());
    let model = Model {
        version: format!("1.{}", words[1] >> 8 & 0xff),
        sections: sections.into_iter().filter(|section| !section.instructions.is_empty()).collect(),
        functions: module.functions.iter().map(function).collect(),
    };
    job.templates.render(&[template!("spirv/module.tera")], &model, diagnostics)
}

/// rspirv does not know `abort`, so `Kernel` stands for its capability, and a branch on id 0 for its instruction.
/// Neither is otherwise in a module for Vulkan. rspirv also refuses `OpExecutionModeId`, which becomes
/// `OpExecutionMode`. Outside a function, an `OpExtInst` passes as a composite constant, and an untyped variable as a
/// typed one.
pub fn parse(words: &[Word]) -> Result<dr::Module, Diagnostic> {
    let mut readable = words[..HEADER_WORDS].to_vec();
    let (mut disguised, mut has_functions) = (FxHashMap::default(), false);
    for (opcode, range) in instructions(words) {
        has_functions |= opcode == Spv::Function as Word;
        match words[range] {
            [first, ty, id, ref operands @ ..] if opcode == Spv::ExtInst as Word && !has_functions => {
                readable.extend([first - opcode + Spv::ConstantComposite as Word, ty, id].iter().chain(operands));
                disguised.insert(id, Spv::ExtInst);
            }
            [first, ty, id, ref operands @ ..] if opcode == Spv::UntypedVariableKHR as Word && !has_functions => {
                readable.extend([first - opcode + Spv::Variable as Word, ty, id].iter().chain(operands));
                disguised.insert(id, Spv::UntypedVariableKHR);
            }
            [first, ABORT_CAPABILITY] if opcode == Spv::Capability as Word => {
                readable.extend([first, Capability::Kernel as Word]);
            }
            [_, ty, message] if opcode == ABORT_OPCODE => {
                readable.extend([4 << 16 | Spv::BranchConditional as Word, 0, ty, message]);
            }
            [first, ref operands @ ..] if opcode == Spv::ExecutionModeId as Word => {
                readable.push(first - opcode + Spv::ExecutionMode as Word);
                readable.extend(operands);
            }
            ref other => readable.extend(other),
        }
    }
    let mut module = dr::load_words(readable)
        .map_err(|fault| Diagnostic::error(Span::NONE, format!("cannot read the SPIR-V back: {fault}")))?;
    for inst in module.types_global_values.iter_mut() {
        let Some(&op) = inst.result_id.and_then(|id| disguised.get(&id)) else { continue };
        inst.class = INSTRUCTION_TABLE.get(op);
        if op == Spv::ExtInst {
            inst.operands[1] = Operand::LiteralExtInstInteger(inst.operands[1].unwrap_id_ref());
        }
    }
    Ok(module)
}

#[derive(Default)]
struct Names {
    names: FxHashMap<Word, String>,
    /// How often each name has been asked for.
    taken: FxHashMap<String, u32>,
    /// Of number types, and of the values that have one.
    scalars: FxHashMap<Word, Scalar>,
    /// The imported sets whose instructions `spirv-as` knows by name.
    sets: FxHashMap<Word, &'static InstructionTable<ExtInstOp>>,
}

impl Names {
    fn new(module: &dr::Module) -> Names {
        let mut names = Names::default();
        for import in &module.ext_inst_imports {
            let (Some(id), [Operand::LiteralString(set)]) = (import.result_id, &import.operands[..]) else { continue };
            names.sets.extend(match set.as_str() {
                GLSL_SET => Some((id, &GLSL_STD_450_INSTRUCTION_TABLE)),
                DEBUG_SET => Some((id, &NONSEMANTIC_SHADER_DEBUGINFO_100_INSTRUCTION_TABLE)),
                _ => None,
            });
            names.assign(id, set);
        }
        for name in &module.debug_names {
            if let [Operand::IdRef(id), Operand::LiteralString(name)] = &name.operands[..] {
                names.assign(*id, name);
            }
        }
        for instruction in module.all_inst_iter() {
            let Some(id) = instruction.result_id else { continue };
            let scalar = declared_scalar(instruction).or_else(|| names.scalars.get(&instruction.result_type?).copied());
            names.scalars.extend(scalar.map(|scalar| (id, scalar)));
            if let Some(name) = names.describe(instruction) {
                names.assign(id, &name);
            }
        }
        names
    }

    /// The first name offered for an id stands. No name starts with a digit, so none meets a plain number.
    fn assign(&mut self, id: Word, name: &str) {
        if self.names.contains_key(&id) {
            return;
        }
        let words: Vec<_> =
            name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        let mut name = words.join("_");
        if !name.starts_with(|c: char| !c.is_ascii_digit()) {
            name.insert(0, '_');
        }
        while let Some(count) = self.taken.get_mut(&name) {
            *count += 1;
            name = format!("{name}_{count}");
        }
        self.taken.insert(name.clone(), 0);
        self.names.insert(id, name);
    }

    fn of(&self, id: Word) -> String {
        self.names.get(&id).cloned().unwrap_or_else(|| id.to_string())
    }

    /// A name for a type or a scalar constant.
    fn describe(&self, instruction: &Instruction) -> Option<String> {
        let part = |index: usize| match instruction.operands.get(index) {
            Some(Operand::IdRef(id)) => self.of(*id),
            other => other.map(Operand::to_string).unwrap_or_default(),
        };
        Some(match instruction.class.opcode {
            Spv::TypeInt | Spv::TypeFloat => declared_scalar(instruction)?.name().to_owned(),
            Spv::TypeVector | Spv::TypeMatrix => format!("{}x{}", part(0), part(1)),
            Spv::TypeArray => format!("array_{}_{}", part(0), part(1)),
            Spv::TypeRuntimeArray => format!("array_{}", part(0)),
            Spv::TypePointer => format!("ptr_{}_{}", part(0), part(1)),
            Spv::ConstantTrue => "true".to_owned(),
            Spv::ConstantFalse => "false".to_owned(),
            Spv::Constant => {
                let ty = instruction.result_type?;
                format!("{}_{}", self.of(ty), self.operand(&instruction.operands[0], Some(ty)).replace('-', "n"))
            }
            _ => instruction.class.opname.strip_prefix("Type")?.to_lowercase(),
        })
    }

    fn line(&self, instruction: &Instruction) -> String {
        let op = instruction.class.opcode;
        let mut suffix = "";
        match instruction.operands[..] {
            [Operand::Capability(Capability::Kernel)] => return format!("{:24}OpCapability AbortKHR", ""),
            [Operand::IdRef(0), Operand::IdRef(ty), Operand::IdRef(message)] => {
                return format!("{:24}OpAbortKHR %{} %{}", "", self.of(ty), self.of(message));
            }
            [_, Operand::ExecutionMode(ExecutionMode::LocalSizeId), ..] => suffix = "Id",
            _ => {}
        }
        let first = instruction.operands.first().and_then(Operand::id_ref_any);
        let typed_like = match op {
            Spv::Constant | Spv::SpecConstant => instruction.result_type,
            Spv::Switch => first,
            _ => None,
        };
        let mut line = instruction.result_id.map(|id| format!("%{} = ", self.of(id))).unwrap_or_default();
        line = format!("{line:>24}Op{}{suffix}", instruction.class.opname);
        for operand in instruction.result_type.map(Operand::IdRef).iter().chain(&instruction.operands) {
            line.push(' ');
            line += &match *operand {
                Operand::LiteralExtInstInteger(number) => first
                    .and_then(|set| self.sets.get(&set)?.lookup_opcode(number))
                    .map_or_else(|| number.to_string(), |entry| entry.opname.to_owned()),
                _ => self.operand(operand, typed_like),
            };
        }
        line
    }

    /// A literal number has the type of `typed_like`, where that is given.
    fn operand(&self, operand: &Operand, typed_like: Option<Word>) -> String {
        let scalar = typed_like.and_then(|id| self.scalars.get(&id).copied());
        match (operand, scalar) {
            (&Operand::LiteralBit32(bits), Some(scalar)) => spell(Number::from_bits(scalar, bits.into())),
            (&Operand::LiteralBit64(bits), Some(scalar)) => spell(Number::from_bits(scalar, bits)),
            (Operand::LiteralString(text), _) => format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            _ => operand.id_ref_any().map_or_else(|| operand.disassemble(), |id| format!("%{}", self.of(id))),
        }
    }
}

fn declared_scalar(instruction: &Instruction) -> Option<Scalar> {
    match (instruction.class.opcode, &instruction.operands[..]) {
        (Spv::TypeInt, &[Operand::LiteralBit32(bits), Operand::LiteralBit32(sign)]) => {
            Some(Scalar::integer(bits, sign != 0))
        }
        (Spv::TypeFloat, &[Operand::LiteralBit32(bits)]) => {
            [Scalar::F16, Scalar::F32, Scalar::F64].into_iter().find(|scalar| scalar.bits() == bits)
        }
        _ => None,
    }
}

/// The assembler takes an infinity or a NaN as a hexadecimal float with an exponent one too large.
fn spell(number: Number) -> String {
    let value = number.to_float();
    let (fraction_bits, exponent) = match number.scalar {
        Scalar::F16 => (10u32, 16),
        Scalar::F32 => (23, 128),
        Scalar::F64 => (52, 1024),
        _ => return number.to_int().to_string(),
    };
    if value.is_finite() {
        return if number.scalar == Scalar::F32 { format!("{:?}", value as f32) } else { format!("{value:?}") };
    }
    let digits = fraction_bits.div_ceil(4);
    let fraction = (number.bits & ((1 << fraction_bits) - 1)) << (digits * 4 - fraction_bits);
    let sign = if number.bits >> (number.scalar.bits() - 1) == 1 { "-" } else { "" };
    format!("{sign}0x1.{fraction:0width$x}p+{exponent}", width = digits as usize)
}
