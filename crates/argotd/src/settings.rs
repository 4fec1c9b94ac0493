//! The settings of Slang's VS Code extension, which any editor may send, and `argot.flags`.

use std::path::PathBuf;

use argotc::Options;
use argotc::ide;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The sections that the editor is asked for.
pub const SECTIONS: [&str; 2] = ["slang", "argot"];

#[derive(Clone, Default, PartialEq)]
pub struct Settings(serde_json::Map<String, Value>);

impl Settings {
    /// Takes in the settings under `prefix`, whether they come as nested objects or with dots in their names.
    pub fn merge(&mut self, prefix: &str, value: &Value) {
        match value {
            Value::Object(fields) => {
                let dot = if prefix.is_empty() { "" } else { "." };
                fields.iter().for_each(|(key, value)| self.merge(&format!("{prefix}{dot}{key}"), value));
            }
            Value::Null => {}
            _ => _ = self.0.insert(prefix.into(), value.clone()),
        }
    }

    /// `None` if it is not set, or has the wrong type.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        serde_json::from_value(self.0.get(name)?.clone()).ok()
    }

    pub fn text(&self, name: &str) -> Option<String> {
        self.get::<String>(name).filter(|text| !text.is_empty())
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name).unwrap_or(true)
    }

    /// Also gives what is wrong with `argot.flags`, which are then left out.
    pub fn for_compiler(&self, roots: &[PathBuf]) -> (ide::Settings, Option<String>) {
        let list = |name| self.get::<Vec<String>>(name).unwrap_or_default();
        let (mut options, complaint) = match Options::default().flags(list("argot.flags")) {
            Ok(options) => (options, None),
            Err(error) => (Options::default(), Some(format!("argot.flags: {}", error.diagnostics()[0].message))),
        };
        for definition in list("slang.predefinedMacros") {
            let (name, value) = definition.split_once('=').unwrap_or((&definition, "1"));
            options = options.define(name.trim(), value);
        }
        for folder in list("slang.additionalSearchPaths") {
            options = options.search_path(folder.replace("${workspaceFolder}", "."));
        }
        let searches_everywhere = self.is_on("slang.searchInAllWorkspaceDirectories");
        (ide::Settings { options, roots: roots.to_vec(), searches_everywhere }, complaint)
    }
}
