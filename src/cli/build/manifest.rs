//! The TOML manifest: shaders, their targets and flags, and permutations of their macros.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Value;

use super::Overrides;
use crate::driver::batch::Task;
use crate::driver::disk;
use crate::source::{Diagnostic, Sources, Span};
use crate::{Error, Options};

const MAX_TASKS: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    output: Option<PathBuf>,
    #[serde(default)]
    targets: Vec<String>,
    #[serde(default)]
    flags: Vec<String>,
    #[serde(default)]
    reflection: bool,
    shader: Vec<Shader>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shader {
    /// A file or a folder.
    source: PathBuf,
    name: Option<PathBuf>,
    targets: Option<Vec<String>>,
    #[serde(default)]
    flags: Vec<String>,
    #[serde(default)]
    defines: BTreeMap<String, Value>,
}

/// The output folder and all that is to be built there.
pub(super) fn tasks(path: &Path, overrides: &Overrides) -> Result<(PathBuf, Vec<Task>), Error> {
    let manifest = read(path)?;
    let home = path.parent().unwrap_or(Path::new(""));
    let output = overrides.output.clone().or(manifest.output.as_ref().map(|output| home.join(output)));
    let output =
        output.ok_or_else(|| Error::plain("say where the outputs go with `output` in the manifest, or with `-o`"))?;
    let mut tasks = Vec::new();
    for shader in &manifest.shader {
        let task = overrides.apply(shader.task(&manifest, home, &output)?)?;
        let mut variants = if task.source.is_dir() { task.for_each_file()? } else { vec![task] };
        for (name, values) in &shader.defines {
            variants = permute(variants, name, values, MAX_TASKS.saturating_sub(tasks.len()))?;
        }
        tasks.extend(variants);
    }
    Ok((output, tasks))
}

fn read(path: &Path) -> Result<Manifest, Error> {
    let (name, text) = (path.to_string_lossy(), disk::read_text(path)?);
    toml::from_str(&text).map_err(|error| {
        let mut sources = Sources::default();
        let file = sources.add(&name, &text);
        let (start, range) = (sources.span(file).start, error.span().unwrap_or_default());
        let span = Span { start: start + range.start as u32, end: start + range.end as u32 };
        Error::located(Diagnostic::error(span, error.message()), &sources)
    })
}

impl Shader {
    fn task(&self, manifest: &Manifest, home: &Path, output: &Path) -> Result<Task, Error> {
        let mut options = Options::default().flags(&manifest.flags)?.flags(&self.flags)?;
        for folder in options.search_paths.iter_mut().chain(&mut options.template_dir) {
            *folder = home.join(&folder);
        }
        options.reflects = manifest.reflection;
        let source = home.join(&self.source);
        let usual_name = if source.is_dir() { "".as_ref() } else { source.file_stem().unwrap_or_default() };
        let stem = output.join(self.name.as_deref().unwrap_or(usual_name.as_ref()));
        let formats = self.targets.as_ref().unwrap_or(&manifest.targets).iter().map(|name| name.parse());
        Ok(Task { source, options, formats: formats.collect::<Result<_, _>>()?, stem, may_be_module: false })
    }
}

/// Each task with each value of a macro. A list's values go into the outputs' names.
fn permute(tasks: Vec<Task>, name: &str, values: &Value, room: usize) -> Result<Vec<Task>, Error> {
    let choices = values.as_array().map_or(std::slice::from_ref(values), Vec::as_slice);
    if choices.is_empty() {
        return Err(Error::plain(format!("the manifest lists no value for `{name}`")));
    }
    if tasks.len() * choices.len() > room {
        return Err(Error::plain(format!("the manifest asks for more than {MAX_TASKS} permutations")));
    }
    let mut permuted = Vec::new();
    for (task, choice) in tasks.iter().flat_map(|task| choices.iter().map(move |choice| (task, choice))) {
        let text = match choice {
            Value::Boolean(is_defined) => is_defined.then(|| "1".to_string()),
            Value::Integer(number) => Some(number.to_string()),
            Value::Float(number) => Some(format!("{number:?}")),
            Value::String(text) => Some(text.clone()),
            _ => return Err(Error::plain(format!("`{name}` takes a number, a string, true, false or a list of them"))),
        };
        let mut task = task.clone();
        if values.is_array() {
            let suffix = format!("{name}_{}", text.as_deref().unwrap_or("0"));
            let is_awkward = |next: char| !next.is_alphanumeric() && !"-.".contains(next);
            task.stem.as_mut_os_string().push(format!("-{}", suffix.replace(is_awkward, "_")));
        }
        task.options.macros.push((name.to_string(), text));
        permuted.push(task);
    }
    Ok(permuted)
}
