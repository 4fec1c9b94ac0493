//! `argotc build`: a folder or a manifest of shaders, on all cores.

mod manifest;
mod record;

use std::path::PathBuf;

use indicatif::ProgressBar;
use rustc_hash::FxHashSet;

use super::console::{self, Console};
use crate::driver::batch::{self, Task};
use crate::driver::flags::{self, Arguments};
use crate::{Error, Format, Options};
use record::Record;

const HELP: &str = include_str!("help.txt");

/// What the command line says. It comes after the manifest, and so wins.
#[derive(Default)]
struct Overrides {
    output: Option<PathBuf>,
    formats: Vec<Format>,
    reflects: bool,
    flags: Vec<String>,
}

impl Overrides {
    fn apply(&self, task: Task) -> Result<Task, Error> {
        let mut options = task.options.flags(&self.flags)?;
        options.reflects |= self.reflects;
        let formats = [self.formats.clone(), task.formats].into_iter().find(|formats| !formats.is_empty());
        Ok(Task { options, formats: formats.unwrap_or(vec![Format::Spirv]), ..task })
    }
}

pub fn main(mut arguments: Arguments, console: &Console) -> Result<(), Error> {
    let (mut input, mut threads, mut overrides) = (None, None, Overrides::default());
    while let Some(word) = arguments.next() {
        let unread = arguments.rest().to_vec();
        match word.as_str() {
            "-h" | "-help" | "--help" => return console::print([HELP, flags::HELP].concat().as_bytes()),
            "-o" => overrides.output = Some(arguments.value(&word)?.into()),
            "-target" => overrides.formats.push(arguments.value(&word)?.parse()?),
            "-reflection" => overrides.reflects = true,
            _ if word.starts_with("-j") => threads = Some(flags::number("-j", &arguments.joined_value(&word)?)?),
            _ if !word.starts_with('-') && input.is_none() => input = Some(PathBuf::from(word)),
            _ if !word.starts_with('-') => return Err(Error::plain("`argotc build` takes one folder or manifest")),
            _ if Options::default().apply_flag(&word, &mut arguments)? => {
                let values = unread.len() - arguments.rest().len();
                overrides.flags.extend(std::iter::once(word).chain(unread.into_iter().take(values)));
            }
            _ => return Err(flags::unknown(&word, &[HELP, flags::HELP])),
        }
    }
    let input = input.ok_or_else(|| Error::plain("`argotc build` needs a folder or a manifest"))?;
    if batch::is_source(&input) && !input.is_dir() {
        return Err(Error::plain("`argotc build` takes a folder or a manifest; leave `build` out to compile one file"));
    }
    let (output, tasks) =
        if input.is_dir() { folder_tasks(input, &overrides)? } else { manifest::tasks(&input, &overrides)? };
    batch::check_distinct(&tasks)?;
    build(&tasks, Record::load(&output), threads.unwrap_or_else(batch::all_cores), console)
}

fn folder_tasks(source: PathBuf, overrides: &Overrides) -> Result<(PathBuf, Vec<Task>), Error> {
    let output = overrides.output.clone().ok_or_else(|| Error::plain("say where the outputs go with `-o FOLDER`"))?;
    let pattern =
        Task { source, options: Options::default(), formats: Vec::new(), stem: output.clone(), may_be_module: true };
    let tasks = overrides.apply(pattern.clone())?.for_each_file()?;
    if tasks.is_empty() {
        return Err(Error::plain(format!("`{}` holds no .slang or .hlsl file", pattern.source.display())));
    }
    Ok((output, tasks))
}

fn build(tasks: &[Task], record: Record, threads: usize, console: &Console) -> Result<(), Error> {
    // It draws only on a terminal.
    let progress = ProgressBar::new(tasks.len() as u64);
    let outcomes = batch::in_parallel(tasks, threads, |task, store| {
        let outcome = record.build_if_stale(task, store);
        progress.inc(1);
        outcome
    });
    progress.finish_and_clear();

    let (mut seen, mut failed) = (FxHashSet::default(), Vec::new());
    for (task, outcome) in tasks.iter().zip(outcomes) {
        failed.extend(outcome.is_err().then(|| task.stem.display().to_string()));
        let mut diagnostics = outcome.unwrap_or_else(|error| error.diagnostics);
        // Permutations of one shader, and shaders that share a module, repeat each other.
        diagnostics.retain(|diagnostic| seen.insert(diagnostic.to_string()));
        console.show(&diagnostics);
    }
    record.save()?;
    if failed.is_empty() {
        return Ok(());
    }
    Err(Error::plain(format!("{} of {} failed:\n  {}", failed.len(), tasks.len(), failed.join("\n  "))))
}
