//! What a host or the next stage sees of a SPIR-V module, as lines of text.

use std::collections::BTreeSet;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Decoration, Op, StorageClass};

pub struct Interface(Module);

impl Interface {
    pub fn new(spirv: &[u8]) -> Self {
        Interface(rspirv::dr::load_bytes(spirv).expect("the output is SPIR-V"))
    }

    /// `set binding type`, or `push`, for each resource.
    pub fn resources(&self) -> BTreeSet<String> {
        let describe = |(id, class, ty): (u32, StorageClass, u32)| {
            let slot = (self.number(id, Decoration::DescriptorSet), self.number(id, Decoration::Binding));
            match slot {
                (Some(set), Some(binding)) => Some(format!("{set} {binding} {class:?} {}", self.type_name(ty))),
                _ => (class == StorageClass::PushConstant).then(|| "push".to_owned()),
            }
        };
        self.variables().filter_map(describe).collect()
    }

    /// `in` or `out`, the type and the decorations, for each varying.
    pub fn varyings(&self) -> BTreeSet<String> {
        let describe = |(id, class, ty)| {
            let side = match class {
                StorageClass::Input => "in",
                StorageClass::Output => "out",
                _ => return None,
            };
            let words: BTreeSet<_> = self.decorations(id).map(words).collect();
            Some(format!("{side} {} {}", self.type_name(ty), words.into_iter().collect::<Vec<_>>().join(" ")))
        };
        self.variables().filter_map(describe).collect()
    }

    pub fn modes(&self) -> BTreeSet<String> {
        self.0.execution_modes.iter().map(|mode| words(&mode.operands[1..])).collect()
    }

    fn variables(&self) -> impl Iterator<Item = (u32, StorageClass, u32)> {
        let variables = self.0.types_global_values.iter().filter(|inst| inst.class.opcode == Op::Variable);
        variables.map(|inst| {
            let pointee = self.definition(inst.result_type.unwrap()).operands[1].unwrap_id_ref();
            (inst.result_id.unwrap(), inst.operands[0].unwrap_storage_class(), pointee)
        })
    }

    fn definition(&self, id: u32) -> &Instruction {
        self.0.types_global_values.iter().find(|inst| inst.result_id == Some(id)).unwrap()
    }

    fn decorations(&self, id: u32) -> impl Iterator<Item = &[Operand]> {
        let own =
            move |inst: &&Instruction| inst.class.opcode == Op::Decorate && inst.operands[0] == Operand::IdRef(id);
        self.0.annotations.iter().filter(own).map(|inst| &inst.operands[1..])
    }

    fn number(&self, id: u32, wanted: Decoration) -> Option<u32> {
        let found = self.decorations(id).find(|operands| operands[0] == Operand::Decoration(wanted));
        found.map(|operands| operands[1].unwrap_literal_bit32())
    }

    fn type_name(&self, id: u32) -> String {
        let Instruction { class, operands, .. } = self.definition(id);
        let inner = || self.type_name(operands[0].unwrap_id_ref());
        match class.opcode {
            Op::TypeInt => format!("i{}", words(&operands[..1])),
            Op::TypeFloat => format!("f{}", words(&operands[..1])),
            Op::TypeVector | Op::TypeMatrix => format!("{}x{}", inner(), words(&operands[1..])),
            Op::TypeArray => format!("{}[{}]", inner(), words(&self.definition(operands[1].unwrap_id_ref()).operands)),
            Op::TypeRuntimeArray => format!("{}[]", inner()),
            _ => class.opname.trim_start_matches("Type").to_lowercase(),
        }
    }
}

fn words(operands: &[Operand]) -> String {
    let words = operands.iter().filter(|operand| **operand != Operand::Decoration(Decoration::BuiltIn));
    words.map(Operand::to_string).collect::<Vec<_>>().join(" ")
}
