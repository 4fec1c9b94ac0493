//! What a target is said to have, and what a `[require]` asks of one.

use super::Language;
use super::atoms::{Atoms, Capability};

/// The capabilities that were named for a target, and the atoms that they imply there.
#[derive(Clone, Debug, Default)]
pub struct Capabilities {
    named: Vec<&'static str>,
    atoms: Atoms,
}

impl Capabilities {
    pub fn new(names: impl IntoIterator<Item = Capability>, language: Language) -> Self {
        let mut all = Capabilities::default();
        for capability in names {
            // A bare target or stage says nothing about a device.
            if capability.implied(language.name()).is_some_and(|mut implied| implied.next().is_some()) {
                all.named.push(capability.name);
                capability.add_atoms(language.name(), &mut all.atoms);
            }
        }
        all
    }

    /// Whether it was named or is implied. An alias for no more than a version of SPIR-V must have been named.
    pub fn has(&self, name: &str, language: Language) -> bool {
        let Some(capability) = Capability::find(name) else { return false };
        if capability.is_atom(language.name()) || name.starts_with('_') && !name.starts_with("_GL_") {
            return self.atoms.contains(&capability.name);
        }
        let mut atoms = Atoms::new();
        capability.add_atoms(language.name(), &mut atoms);
        let is_in_every_module = |atom: &&str| atom.starts_with("spirv_1_") || SPIRV_1_5_BRINGS.contains(atom);
        self.is_named(capability.name)
            || !atoms.iter().all(is_in_every_module) && atoms.iter().all(|atom| self.atoms.contains(atom))
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.named.contains(&name)
    }

    pub fn atoms(&self) -> &[&'static str] {
        &self.atoms
    }
}

const SPIRV_1_5_BRINGS: [&str; 3] =
    ["SPV_EXT_physical_storage_buffer", "SPV_EXT_descriptor_indexing", "spvShaderNonUniformEXT"];

/// One `[require]`, on a target that can meet it.
pub struct Needs {
    /// `None` is every stage.
    pub stages: Option<Vec<&'static str>>,
    pub atoms: Atoms,
}

impl Needs {
    pub fn of(capabilities: &[Capability], language: Language) -> Option<Needs> {
        let mut needs = Needs { stages: None, atoms: Atoms::new() };
        for capability in capabilities {
            let _ = capability.implied(language.name())?;
            capability.add_atoms(language.name(), &mut needs.atoms);
            needs.stages = match (needs.stages, capability.stages()) {
                (Some(first), Some(second)) => {
                    let common: Vec<_> = first.iter().copied().filter(|stage| second.contains(stage)).collect();
                    // Stages that exclude each other are alternatives, as the user guide writes them.
                    Some(if common.is_empty() { [first, second].concat() } else { common })
                }
                (first, second) => first.or(second),
            };
        }
        Some(needs)
    }

    pub fn allows(&self, stage: &str) -> bool {
        self.stages.as_ref().is_none_or(|stages| stages.contains(&stage))
    }
}
