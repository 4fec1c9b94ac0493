//! What a target is said to have: the capabilities that were named for it, and all that they imply.

use super::Language;
use super::atoms::{IMPLYING, PLACES, PLAIN};

/// A capability that holds only on some targets starts with one of these words.
const FAMILIES: &[(&str, &[Language])] = &[
    ("spv SPV_ SPIRV_ spirv_ glsl_spirv_ vk_", &[Language::Spirv]),
    ("GL_ GLSL_", &[Language::Glsl, Language::Spirv]),
    ("hlsl_ nvapi dxil_", &[Language::Hlsl]),
    ("metallib_ METAL_", &[Language::Metal]),
    ("cuda_", &[Language::Cuda]),
    ("optix_", &[]),
];

#[derive(Clone, Debug, Default)]
pub struct Capabilities(Vec<&'static str>);

impl Capabilities {
    /// Every capability but the targets and stages.
    pub fn names() -> impl Iterator<Item = &'static str> {
        IMPLYING.iter().map(|&(name, _)| name).chain(PLAIN.split_whitespace())
    }

    /// Whether it names only targets or stages, as `hlsl` and `anyhit_closesthit` do.
    pub fn is_place(name: &str) -> bool {
        let is_listed = |word: &str| PLACES.split_whitespace().any(|place| place.eq_ignore_ascii_case(word));
        is_listed(name) || name.split('_').all(is_listed)
    }

    /// Adds a capability and what it implies, and gives whether there is one of that name.
    pub fn add(&mut self, name: &str) -> bool {
        let name = without_underscore(name);
        let Some(known) = Capabilities::names().find(|known| known.eq_ignore_ascii_case(name)) else { return false };
        let mut pending = vec![known];
        while let Some(next) = pending.pop() {
            if !self.0.contains(&next) {
                self.0.push(next);
                let row = IMPLYING.iter().find(|&&(name, _)| name == next);
                pending.extend(row.into_iter().flat_map(|(_, implied)| implied.split_whitespace()));
            }
        }
        true
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|held| held.eq_ignore_ascii_case(without_underscore(name)))
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// Drops those that belong to other languages.
    pub fn narrow_to(&mut self, language: Language) {
        self.0.retain(|name| {
            let family = FAMILIES.iter().find(|(starts, _)| starts.split(' ').any(|start| name.starts_with(start)));
            family.is_none_or(|(_, languages)| languages.contains(&language))
        });
    }
}

/// Slang's own library writes `_sm_6_6` for the atom behind the alias `sm_6_6`.
fn without_underscore(name: &str) -> &str {
    name.strip_prefix('_').unwrap_or(name)
}
