//! Renders a target's model through its Tera templates. The model is data: nothing in it is read as template syntax.

use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use tera::Tera;

use crate::source::{Diagnostic, Diagnostics, Span, closest};

/// A template that ships with the compiler.
#[derive(Clone, Copy, Debug)]
pub struct Template {
    /// Its path under `templates/`, such as `glsl/module.tera`.
    pub name: &'static str,
    pub text: &'static str,
}

/// The [`Template`] at a path under `templates/`.
macro_rules! template {
    ($name:literal) => {
        $crate::emit::templates::Template {
            name: $name,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $name)),
        }
    };
}
pub(crate) use template;

/// A user's file that replaces the built-in template of the same name, or that such a file includes.
#[derive(Clone, Debug)]
pub struct Override {
    /// Its path under the template folder, with forward slashes.
    pub name: String,
    /// As errors show it.
    pub path: String,
    pub text: String,
}

/// Every template that can be replaced.
const REPLACEABLE: &str = "
    cpp/exports.tera cpp/foreign.tera cpp/groups.tera cpp/header.tera cpp/module.tera cpp/ray_shader.tera
    cpp-bindings/module.tera glsl/declarations.tera glsl/function.tera glsl/header.tera glsl/layout.tera
    glsl/module.tera hlsl/declarations.tera hlsl/function.tera hlsl/module.tera hlsl/register.tera
    rust-bindings/module.tera spirv/module.tera
    cuda/declarations.tera cuda/module.tera torch-binding/module.tera
    metal/declarations.tera metal/function.tera metal/module.tera
    wgsl/declarations.tera wgsl/function.tera wgsl/module.tera";

/// Leaves out what no template names, such as a backup, but refuses it where it looks meant to have an effect.
pub fn keep_used(files: Vec<Override>) -> Result<Vec<Override>, String> {
    let is_used = |file: &&Override| {
        REPLACEABLE.split_whitespace().any(|name| name == file.name)
            || files.iter().any(|other| other.text.contains(&file.name) && other.name.ends_with(".tera"))
    };
    let (used, unused): (Vec<_>, Vec<_>) = files.iter().partition(is_used);
    let Some(stray) = unused.iter().find(|file| file.name.ends_with(".tera") || file.name.ends_with(".hpp")) else {
        return Ok(used.into_iter().cloned().collect());
    };
    let hint = closest(&stray.name, REPLACEABLE.split_whitespace()).map(|name| format!("; did you mean `{name}`?"));
    Err(format!("`{}` replaces no template, and none includes it{}", stray.path, hint.unwrap_or_default()))
}

/// What the user asked of the templates in one target's run.
#[derive(Debug, Default)]
pub struct Templates<'a> {
    pub overrides: &'a [Override],
    /// Where `Some`, it receives the model as JSON, even if a template then fails.
    pub model: Option<&'a mut String>,
}

impl Templates<'_> {
    /// Whether anything but the built-in templates reads the model. If not, what they do not use can be left out.
    pub fn are_customised(&self) -> bool {
        !self.overrides.is_empty() || self.model.is_some()
    }

    /// Renders the first of `built_in`, which may include the others. Overrides in other targets' folders are not read.
    pub fn render(
        &mut self,
        built_in: &[Template],
        model: &impl Serialize,
        diagnostics: &mut Diagnostics,
    ) -> Option<String> {
        if let Some(json) = &mut self.model {
            **json = serde_json::to_string_pretty(model).expect("a model's keys are strings") + "\n";
        }
        self.try_render(built_in, model).map_err(|error| diagnostics.push(self.explain(&error))).ok()
    }

    fn try_render(&self, built_in: &[Template], model: &impl Serialize) -> tera::TeraResult<String> {
        let root = built_in[0].name;
        let overrides = Vec::from_iter(self.overrides.iter().filter(|file| folder(&file.name) == folder(root)));
        let tera = if overrides.is_empty() { parse_once(built_in)? } else { Arc::new(parse(built_in, &overrides)?) };
        tera.render(root, &tera::Context::from_serialize(model)?)
    }

    /// Tera's report shows the faulty line under the template's name; the user knows the file by its path.
    fn explain(&self, error: &tera::Error) -> Diagnostic {
        let mut report = error.to_string();
        for file in self.overrides {
            report = report.replace(&format!("--> {}:", file.name), &format!("--> {}:", file.path));
        }
        Diagnostic::error(Span::NONE, format!("in a template: {}", report.trim_start_matches("error: ").trim_end()))
    }
}

fn parse(built_in: &[Template], overrides: &[&Override]) -> tera::TeraResult<Tera> {
    let kept = built_in.iter().filter(|template| overrides.iter().all(|file| file.name != template.name));
    let mut tera = Tera::new();
    tera.autoescape_on(Vec::<&str>::new());
    tera.add_raw_templates(
        kept.map(|template| (template.name, template.text))
            .chain(overrides.iter().map(|file| (file.name.as_str(), file.text.as_str()))),
    )?;
    Ok(tera)
}

/// Parsing takes several times as long as rendering a small shader, so a process does it once for each set.
fn parse_once(built_in: &[Template]) -> tera::TeraResult<Arc<Tera>> {
    static PARSED: Mutex<BTreeMap<Vec<&str>, Arc<Tera>>> = Mutex::new(BTreeMap::new());
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    Ok(match parsed.entry(built_in.iter().map(|template| template.name).collect()) {
        Entry::Occupied(known) => known.get().clone(),
        Entry::Vacant(place) => place.insert(Arc::new(parse(built_in, &[])?)).clone(),
    })
}

fn folder(name: &str) -> &str {
    name.split_once('/').map_or("", |(folder, _)| folder)
}
