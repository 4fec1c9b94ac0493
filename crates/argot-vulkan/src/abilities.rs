//! The features and extensions that a device has, by the Vulkan specification's names.

use std::collections::HashSet;
use std::fmt::Debug;

#[derive(Default)]
pub struct Abilities {
    /// In lower case and without underscores, where ash's names and the specification's agree.
    features: HashSet<String>,
    pub(crate) extensions: HashSet<String>,
}

impl Abilities {
    /// Adds the members of a struct of features that are true. Only its debug form has their names.
    pub(crate) fn add_features(&mut self, features: &dyn Debug) {
        let text = format!("{features:#?}");
        self.features.extend(text.lines().filter_map(|line| Some(line.trim().strip_suffix(": 1,")?.replace('_', ""))));
    }

    /// Whether a feature such as `shaderInt64` is enabled.
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.contains(&name.to_lowercase().replace('_', ""))
    }

    /// Whether the device offers an extension such as `VK_KHR_shader_clock`.
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }
}
