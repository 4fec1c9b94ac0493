//! Calls to functions that `__target_intrinsic(spirv, "...")` spells as one instruction.
//!
//! A spelling starts with a core instruction's name (`OpIAdd`) or opcode (`128`), a name from `GLSL.std.450`
//! (`PackHalf2x16`), or another set and a number in it (`NonSemantic.DebugBreak:1`). Its operands follow: `$0` for an
//! argument, `const(3)` for a `uint` constant, `3` for a literal, `builtin(ViewIndex)` for an input variable of the
//! result's type. `hit_objectEXT` or `hit_objectNV` is the variable that the first argument numbers, and
//! `attributes($1)` one that is exchanged with what that argument points at. `sampled_image` joins the first two
//! arguments. With no operands, the arguments follow in order. The result and its type are implied.

mod assembly;

use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE, Instruction, LogicalOperand};
use rspirv::grammar::{OperandKind, OperandQuantifier, reflect};
use rspirv::spirv::{BuiltIn, Decoration as Mark, Op as Spv, Word};

use super::Emitter;
use super::math::GLSL_SET;
use super::memory::Place;
use super::writer::Words;
use crate::ir::{Decoration, Function, TypeId, Value, find_decoration};
use crate::syntax::assembly::items::from_spelling;
use crate::target::Language;
use assembly::Given;

impl Emitter<'_> {
    pub fn spelled_call(&mut self, callee: &Function, args: &[Value]) -> Option<Word> {
        let Some(spelling) = find_decoration!(callee.decorations, Decoration::Spelling(Language::Spirv, text) => text)
        else {
            return Some(self.unsupported(format_args!("`{}`", callee.name)));
        };
        if let Some(block) = from_spelling(spelling) {
            return self.inline_assembly(&block, Given::Arguments(args), callee.result);
        }
        self.try_spelled_call(callee, spelling, args)
            .unwrap_or_else(|fault| Some(self.error(format!("in the SPIR-V spelling of `{}`: {fault}", callee.name))))
    }

    fn require_for(&mut self, callee: &Function) -> Result<(), String> {
        for decoration in &callee.decorations {
            match decoration {
                Decoration::Requires(Language::Spirv, name) if name.starts_with("SPV_") => self.out.extension(name),
                Decoration::Requires(Language::Spirv, name) => {
                    self.out.require(name.parse().map_err(|()| format!("there is no capability `{name}`"))?);
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn try_spelled_call(&mut self, callee: &Function, spelling: &str, args: &[Value]) -> Result<Option<Word>, String> {
        self.require_for(callee)?;
        // slangc's notation writes out the result, and `OpExtInst glsl450` before a name or number of that set.
        let words: Vec<_> =
            spelling.split_whitespace().filter(|&word| word != "resultType" && word != "resultId").collect();
        let (name, words) = match &words[..] {
            ["OpExtInst", "glsl450", name, rest @ ..] => (format!("{GLSL_SET}:{name}"), rest),
            [name, rest @ ..] => (name.to_string(), rest),
            [] => return Err("it is empty".to_owned()),
        };
        if name == "OpAbortKHR" {
            self.abort(args);
            return Ok(None);
        }
        let mut copies = Vec::new();
        let operands = words.iter().map(|word| self.spelled_operand(word, args, callee.result, &mut copies));
        let mut operands = operands.collect::<Result<Words, _>>()?;
        if operands.is_empty() {
            operands = self.operands(args);
        }

        let is_named = |entry: &&Instruction| {
            name.strip_prefix("Op") == Some(entry.opname) || name.parse() == Ok(entry.opcode as Word)
        };
        let core = INSTRUCTION_TABLE.iter().find(is_named);
        if let Some(entry) = core {
            check_operand_count(&name, entry.operands, operands.len())?;
        }
        let op = match core {
            Some(entry) if reflect::is_block_terminator(entry.opcode) => return Err(format!("`{name}` ends a block")),
            Some(entry) if entry.operands.iter().any(|operand| operand.kind == OperandKind::IdResult) => entry.opcode,
            Some(entry) if callee.result == TypeId::VOID => {
                copies.iter().for_each(|(given, own)| self.copy(given, own));
                self.effect(entry.opcode, &operands);
                copies.iter().for_each(|(given, own)| self.copy(own, given));
                return Ok(None);
            }
            Some(_) => return Err(format!("`{name}` has no result")),
            None if name.parse::<Word>().is_ok() => return Err(format!("there is no opcode {name}")),
            None => {
                let (set, number) = extended_instruction(&name).ok_or(format!("there is no instruction `{name}`"))?;
                if let Some(entry) = GLSL_STD_450_INSTRUCTION_TABLE
                    .iter()
                    .find(|entry| set == GLSL_SET && Word::from(entry.opcode) == number)
                {
                    check_operand_count(&name, entry.operands, operands.len())?;
                }
                operands.insert_from_slice(0, &[self.out.import(set), number]);
                Spv::ExtInst
            }
        };
        let ty = self.ty(callee.result);
        Ok(Some(self.value(op, ty, &operands)))
    }

    /// `copies` gets each argument that the instruction reaches through a variable of its own, with that variable.
    fn spelled_operand(
        &mut self,
        word: &str,
        args: &[Value],
        result: TypeId,
        copies: &mut Vec<(Place, Place)>,
    ) -> Result<Word, String> {
        let number = |digits: &str| digits.parse::<u32>().map_err(|_| format!("`{word}` is not an operand"));
        let inside = |opening| word.strip_prefix(opening).and_then(|rest: &str| rest.strip_suffix(')'));
        let argument =
            |index| args.get(number(index)? as usize).ok_or_else(|| format!("there is no argument `{word}`"));
        if let Some(index) = word.strip_prefix(['$', '_']) {
            Ok(self.operand(*argument(index)?))
        } else if word == "sampled_image" {
            self.sampled_operand(args).ok_or_else(|| "the first arguments are no texture and sampler".into())
        } else if let Some(form) = word.strip_prefix("hit_object") {
            let number = self.module.defs.as_number(*argument("0")?).ok_or("the first argument is no hit object")?;
            Ok(self.hit_object(number.bits, form == "NV"))
        } else if let Some(index) = inside("attributes($") {
            let given = self.place(*argument(index)?);
            let own = self.hit_object_attributes(given.ty);
            let variable = self.address(&own);
            copies.push((given, own));
            Ok(variable)
        } else if let Some(digits) = inside("const(") {
            Ok(self.uint(number(digits)?))
        } else if let Some(name) = inside("builtin(") {
            let code: BuiltIn = name.parse().map_err(|()| format!("there is no built-in `{name}`"))?;
            Ok(self
                .builtin_input(name, result, |emitter, new| emitter.out.decorate(new, Mark::BuiltIn, &[code as Word])))
        } else {
            number(word)
        }
    }
}

/// An operand that is no id may take several words, or bring further operands.
fn check_operand_count(name: &str, grammar: &[LogicalOperand], given: usize) -> Result<(), String> {
    let written = || grammar.iter().filter(|it| !matches!(it.kind, OperandKind::IdResult | OperandKind::IdResultType));
    let needed = written().filter(|it| it.quantifier == OperandQuantifier::One).count();
    let is_exact = written().all(|it| it.quantifier == OperandQuantifier::One && it.kind == OperandKind::IdRef);
    if given < needed || is_exact && given > needed {
        return Err(format!("`{name}` takes {needed} operand(s), not {given}"));
    }
    Ok(())
}

/// Its set and its number there.
fn extended_instruction(name: &str) -> Option<(&str, Word)> {
    let (set, name) = name.split_once(':').unwrap_or((GLSL_SET, name));
    let named = GLSL_STD_450_INSTRUCTION_TABLE.iter().find(|entry| set == GLSL_SET && entry.opname == name);
    Some((set, named.map(|entry| entry.opcode.into()).or(name.parse().ok())?))
}
