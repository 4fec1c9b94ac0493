//! Reads slangc's command line, in which `-o` and `-profile` belong to the `-target` and `-entry` before them.

use std::path::PathBuf;

use super::embed;
use crate::driver::flags::{self, Arguments};
use crate::driver::pipeline::{Entries, Extras, Product};
use crate::driver::profile::Profile;
use crate::{Error, Format, Options};

pub const HELP: &str = include_str!("help.txt");

#[derive(Default)]
pub struct Invocation {
    pub inputs: Vec<String>,
    pub options: Options,
    pub extras: Extras,
    pub depfile: Option<PathBuf>,
    pub reflection: Option<PathBuf>,
    pub model: Option<PathBuf>,
    pub embed_style: Option<embed::Style>,
    pub embed_name: Option<String>,
    pub reports_time: bool,
    /// What to print in place of compiling.
    pub information: Option<String>,
    pub shows_version: bool,
    /// Each with the profile given before any target, and then its own.
    targets: Vec<(Format, Profile)>,
    outputs: Vec<NamedOutput>,
}

struct NamedOutput {
    path: PathBuf,
    targets_before: usize,
    entries_before: usize,
}

/// Where an output goes; `None` is standard output.
pub type Destination = Option<PathBuf>;

fn destination(path: PathBuf) -> Destination {
    (path.as_os_str() != "-").then_some(path)
}

impl Invocation {
    pub fn read(mut arguments: Arguments) -> Result<Self, Error> {
        let mut invocation = Invocation::default();
        while let Some(word) = arguments.next() {
            if word == "--" {
                invocation.inputs.extend(&mut arguments);
            } else if word == "-" || !word.starts_with('-') {
                invocation.inputs.push(word);
            } else if !invocation.apply_flag(&word, &mut arguments)? {
                return Err(flags::unknown(&word, &[HELP, flags::HELP]));
            }
        }
        if invocation.embed_name.is_some() && invocation.embed_style.is_none() {
            return Err(Error::plain("`-source-embed-name` needs `-source-embed-style`"));
        }
        invocation.options.reflects = invocation.reflection.is_some();
        invocation.extras.keeps_model = invocation.model.is_some();
        Ok(invocation)
    }

    fn apply_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        match flag {
            "-target" => self.targets.push((arguments.value(flag)?.parse()?, self.options.profile.clone())),
            "-profile" | "-capability" if !self.targets.is_empty() => self.refine_last_target(flag, arguments)?,
            "-o" => self.outputs.push(NamedOutput {
                path: arguments.value(flag)?.into(),
                targets_before: self.targets.len(),
                entries_before: self.options.entries.len(),
            }),
            "-r" => self.inputs.push(arguments.value(flag)?),
            "-depfile" => self.depfile = Some(arguments.value(flag)?.into()),
            "-reflection-json" => self.reflection = Some(arguments.value(flag)?.into()),
            "-emit-model" => self.model = Some(arguments.value(flag)?.into()),
            "-source-embed-style" => self.embed_style = arguments.choice(flag, embed::STYLES)?,
            "-source-embed-name" => self.embed_name = Some(embed::checked_name(arguments.value(flag)?)?),
            "-source-embed-language" => arguments.choice(flag, &[("c", ()), ("cpp", ()), ("c++", ())])?,
            "-E" | "-output-preprocessor" => self.extras.only_preprocesses = true,
            "-dump-ir" => self.extras.dumps_ir = true,
            "-report-perf-benchmark" | "-report-detailed-perf-benchmark" => self.reports_time = true,
            "-h" | "-help" | "--help" => self.information = Some([HELP, flags::HELP].concat()),
            "-v" | "-version" | "--version" => {
                self.shows_version = true;
                self.information = Some(format!("argotc {}\n", env!("CARGO_PKG_VERSION")))
            }
            _ => return self.options.apply_flag(flag, arguments),
        }
        Ok(true)
    }

    fn refine_last_target(&mut self, flag: &str, arguments: &mut Arguments) -> Result<(), Error> {
        let last = self.targets.len() - 1;
        std::mem::swap(&mut self.options.profile, &mut self.targets[last].1);
        self.options.apply_flag(flag, arguments)?;
        std::mem::swap(&mut self.options.profile, &mut self.targets[last].1);
        Ok(())
    }

    /// What to make and where each goes.
    pub fn plan(&self) -> Result<(Vec<Product>, Vec<Destination>), Error> {
        if self.extras.only_preprocesses {
            if self.outputs.len() > 1 {
                return Err(Error::plain("`-E` takes one `-o`"));
            }
            return Ok((Vec::new(), vec![self.outputs.first().and_then(|output| destination(output.path.clone()))]));
        }
        let is_per_entry = self.outputs.windows(2).any(|pair| pair[0].entries_before != pair[1].entries_before);
        let mut has_output = vec![false; self.targets.len()];
        let mut planned: Vec<(Product, Destination)> = Vec::new();
        for output in &self.outputs {
            let (format, profile) = match self.target_of(output) {
                Some(index) => {
                    has_output[index] = true;
                    self.targets[index].clone()
                }
                None => (format_of(output)?, self.options.profile.clone()),
            };
            let entry = output.entries_before.checked_sub(1).filter(|_| is_per_entry);
            planned.push((
                Product { format, profile, entries: entry.map_or(Entries::Together, Entries::Only) },
                destination(output.path.clone()),
            ));
        }
        for ((format, profile), _) in self.targets.iter().cloned().zip(has_output).filter(|(_, has_output)| !has_output)
        {
            planned.push((Product { format, profile, entries: Entries::usual_for(format) }, None));
        }
        Ok(planned.into_iter().unzip())
    }

    /// The target before the output, unless its extension names another of them.
    fn target_of(&self, output: &NamedOutput) -> Option<usize> {
        let last = output.targets_before.saturating_sub(1);
        let by_extension = Format::of_path(&output.path);
        if Some(self.targets.get(last)?.0) == by_extension {
            return Some(last);
        }
        self.targets.iter().position(|&(format, _)| Some(format) == by_extension).or(Some(last))
    }
}

fn format_of(output: &NamedOutput) -> Result<Format, Error> {
    let unknown =
        || Error::plain(format!("cannot tell the target from the name `{}`; add `-target`", output.path.display()));
    Format::of_path(&output.path).ok_or_else(unknown)
}
