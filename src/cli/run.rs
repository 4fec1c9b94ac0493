//! `argotc run FILE ...`: executes a compute shader, or draws with a fragment shader.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::console::{self, Console};
use super::gradient;
use crate::driver::disk;
use crate::driver::flags::{self, Arguments};
use crate::driver::pipeline::{Compiled, Entries, Extras, Product, Request};
use crate::link::GradientHarness;
use crate::run::{self, Difference, Report, Values};
use crate::source::{self, Sources, Span};
use crate::{Error, Format, Options, Session};

const HELP: &str = include_str!("run.txt");
const DEVICES: &[(&str, Format)] = &[("vulkan", Format::Spirv), ("cpu", Format::Cpp), ("cuda", Format::Cuda)];
const WATCH_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Invocation {
    inputs: Vec<String>,
    options: Options,
    device: Option<Format>,
    compares: bool,
    tolerance: Option<f64>,
    watches: bool,
    prints_json: bool,
    groups: Option<[u32; 3]>,
    /// In the order given, since a later one overrides.
    settings: Vec<Setting>,
    saves: Vec<(String, String)>,
}

enum Setting {
    File(PathBuf),
    Value(String, String),
}

pub fn main(arguments: Arguments, console: &Console) -> Result<(), Error> {
    let Some(invocation) = Invocation::read(arguments)? else { return console::print(HELP.as_bytes()) };
    let mut session = Session::new();
    if !invocation.watches {
        return invocation.run(&mut session, console, &mut Vec::new());
    }
    loop {
        let mut watched = invocation.inputs.iter().map(|path| Watched::new(path.into())).collect();
        if let Err(error) = invocation.run(&mut session, console, &mut watched) {
            console.show(error.diagnostics());
        }
        // Its own outputs would start the next run at once.
        watched.retain(|file| !invocation.saves.iter().any(|(_, saved)| file.path == Path::new(saved)));
        console::tell("Waiting for a change; press Ctrl-C to stop.\n");
        while !watched.iter().any(Watched::has_changed) {
            std::thread::sleep(WATCH_INTERVAL);
        }
    }
}

/// A file as it was when a run used it.
struct Watched {
    path: PathBuf,
    modified: Option<SystemTime>,
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        Watched { modified: path.metadata().and_then(|metadata| metadata.modified()).ok(), path }
    }

    fn has_changed(&self) -> bool {
        Watched::new(self.path.clone()).modified != self.modified
    }
}

pub(super) fn plain(problem: impl Display) -> Error {
    Error::plain(problem.to_string())
}

fn device_name(device: Format) -> &'static str {
    match device {
        Format::Cpp => "the CPU",
        Format::Cuda => "CUDA",
        _ => "Vulkan",
    }
}

fn warn_of_forgotten(names: &[String], console: &Console) {
    if !names.is_empty() {
        let message = format!("no value was given for `{}`, so the shader reads zeros", names.join("`, `"));
        let warning = source::Diagnostic::error(Span::NONE, message);
        let warning = source::Diagnostic { severity: source::Severity::Warning, ..warning };
        console.show(Error::located(warning, &Sources::default()).diagnostics());
    }
}

impl Invocation {
    /// `None` asks for help.
    fn read(mut arguments: Arguments) -> Result<Option<Self>, Error> {
        let mut invocation = Invocation::default();
        while let Some(word) = arguments.next() {
            if matches!(&word[..], "-h" | "-help" | "--help") {
                return Ok(None);
            } else if !word.starts_with('-') {
                invocation.inputs.push(word);
            } else if !invocation.apply_flag(&word, &mut arguments)? {
                return Err(flags::unknown(&word, &[HELP, flags::HELP]));
            }
        }
        if invocation.inputs.is_empty() {
            return Err(plain("no input file; `argotc run -h` shows the usage"));
        }
        let checks_gradient = invocation.options.checked_gradient.is_some();
        if invocation.tolerance.is_some() && !invocation.compares && !checks_gradient {
            return Err(plain("`--tolerance` needs `--compare` or `--check-gradient`"));
        }
        let shapes_output = invocation.prints_json || invocation.groups.is_some() || !invocation.saves.is_empty();
        if checks_gradient && (invocation.compares || shapes_output) {
            return Err(plain("`--check-gradient` does not go with `--compare`, `--groups`, `--save` or `--json`"));
        }
        Ok(Some(invocation))
    }

    fn apply_flag(&mut self, flag: &str, arguments: &mut Arguments) -> Result<bool, Error> {
        match flag {
            "--on" => self.device = Some(arguments.choice(flag, DEVICES)?),
            "--compare" => self.compares = true,
            "--check-gradient" => self.options.checked_gradient = Some(arguments.value(flag)?),
            "--watch" => self.watches = true,
            "--json" => self.prints_json = true,
            "--tolerance" => {
                let tolerance = arguments.value(flag)?.parse().ok().filter(|&tolerance| tolerance >= 0.0);
                self.tolerance = Some(tolerance.ok_or_else(|| plain("`--tolerance` takes a number such as 1e-3"))?);
            }
            "--groups" => self.groups = run::extent("--groups", &arguments.value(flag)?.into()).map_err(plain)?,
            "--vertices" => {
                self.settings.push(Setting::Value(format!("{}.size", run::VERTICES), arguments.value(flag)?))
            }
            "--parameters" => self.settings.push(Setting::File(arguments.value(flag)?.into())),
            "--set" | "--size" | "--save" => {
                let word = arguments.value(flag)?;
                let (name, value) = word
                    .split_once('=')
                    .or((flag != "--set").then_some((run::PICTURE, &word)))
                    .ok_or_else(|| plain(format!("`{flag}` takes NAME=..., not `{word}`")))?;
                match flag {
                    "--set" => self.settings.push(Setting::Value(name.into(), value.into())),
                    "--size" => self.settings.push(Setting::Value(format!("{name}.size"), value.into())),
                    _ => self.saves.push((name.into(), value.into())),
                }
            }
            _ => return self.options.apply_flag(flag, arguments),
        }
        Ok(true)
    }

    /// The one whose results are shown comes first.
    fn devices(&self) -> Vec<Format> {
        match (self.device, self.compares) {
            (Some(Format::Cpp), true) => vec![Format::Cpp, Format::Spirv],
            (device, true) => vec![device.unwrap_or(Format::Spirv), Format::Cpp],
            (Some(device), false) => vec![device],
            (None, false) => vec![if run::has_vulkan() { Format::Spirv } else { Format::Cpp }],
        }
    }

    /// Adds each file that it reads to `watched`, even if it then fails.
    fn run(&self, session: &mut Session, console: &Console, watched: &mut Vec<Watched>) -> Result<(), Error> {
        let mut values = Values::default();
        let outcome = self.settings.iter().try_for_each(|setting| match setting {
            Setting::File(path) => values.load(path),
            Setting::Value(name, text) => values.set(name, text),
        });
        watched.extend(values.files.iter().cloned().map(Watched::new));
        outcome.map_err(plain)?;
        if self.options.checked_gradient.is_some() {
            return self.check_gradient(session, console, watched, values);
        }

        let mut compiled = self.compile(session, &self.options);
        watched.extend(compiled.files_read.iter().cloned().map(Watched::new));
        compiled.check()?;
        console.show(&compiled.diagnostics);

        let runs = compiled.modules.iter().zip(compiled.artifacts.iter().map(|artifact| &artifact.bytes));
        let reports = runs.map(|((module, target), code)| run::execute(module, target, code, &values, self.groups));
        let mut reports = reports.collect::<run::Result<Vec<_>>>().map_err(plain)?;
        warn_of_forgotten(&reports[0].forgotten, console);
        let complaint = self.disagreement(&reports);
        self.deliver(reports.swap_remove(0), &compiled.files_read)?;
        if let Some(complaint) = complaint {
            return Err(plain(complaint));
        }
        if self.compares {
            let other = self.devices().into_iter().find(|&device| device != Format::Cpp).unwrap_or(Format::Spirv);
            console::tell(&format!("{} and the CPU agree.\n", device_name(other)));
        }
        Ok(())
    }

    /// Sums up how the second device's results differ from the first's, if there are two and they do.
    fn disagreement(&self, reports: &[Report]) -> Option<String> {
        let (mut count, mut first, mut largest) = (0, None, None::<Difference>);
        reports[0].compare(reports.get(1)?, self.tolerance.unwrap_or(1e-4), &mut |difference| {
            count += 1;
            first.get_or_insert_with(|| difference.clone());
            if largest.as_ref().is_none_or(|largest| difference.distance > largest.distance) {
                largest = Some(difference);
            }
        });
        let names = Vec::from_iter(self.devices().into_iter().map(device_name));
        let describe = |Difference { place, values: [one, other], .. }: &Difference| {
            format!("{place} is {one} on {} but {other} on {}", names[0], names[1])
        };
        let (first, largest) = (describe(&first?), largest?);
        if count == 1 {
            return Some(format!("1 value differs: {first}"));
        }
        let (distance, largest) = (largest.distance as f32, describe(&largest));
        Some(format!("{count} values differ\n  the first: {first}\n  the most, by {distance}: {largest}"))
    }

    /// Checks the files once to learn the function's types, and compiles them again with an entry point that calls it.
    fn check_gradient(
        &self,
        session: &mut Session,
        console: &Console,
        watched: &mut Vec<Watched>,
        mut values: Values,
    ) -> Result<(), Error> {
        let (file, extras) = (&self.inputs[0], Extras { only_checks: true, ..Extras::default() });
        session.remove_source(file);
        let mut checked = session.run(&Request { inputs: &self.inputs, options: &self.options, products: &[], extras });
        watched.extend(checked.files_read.iter().cloned().map(Watched::new));
        checked.check()?;
        console.show(&checked.diagnostics);
        let harness =
            checked.gradient_harness.ok_or_else(|| plain("`--check-gradient` needs a file of source code"))?;

        session.set_source(file, disk::read_text(file.as_ref())? + "\n" + &harness.source);
        let entries = vec![(GradientHarness::ENTRY.into(), None)];
        let mut compiled = self.compile(session, &Options { entries, default_stage: None, ..self.options.clone() });
        compiled.check()?;
        let ((module, target), groups) =
            (&compiled.modules[0], gradient::prepare(&harness, &mut values).map_err(plain)?);
        let report =
            run::execute(module, target, &compiled.artifacts[0].bytes, &values, Some(groups)).map_err(plain)?;
        warn_of_forgotten(&report.forgotten, console);
        console::print(
            gradient::judge(&harness, &report, self.tolerance.unwrap_or(gradient::USUAL_TOLERANCE))?.as_bytes(),
        )
    }

    fn compile(&self, session: &mut Session, options: &Options) -> Compiled {
        let product =
            |&format: &Format| Product { format, profile: self.options.profile.clone(), entries: Entries::Together };
        let (products, extras) =
            (Vec::from_iter(self.devices().iter().map(product)), Extras { keeps_modules: true, ..Extras::default() });
        session.run(&Request { inputs: &self.inputs, options, products: &products, extras })
    }

    fn deliver(&self, mut report: Report, sources: &[PathBuf]) -> Result<(), Error> {
        let file = |(name, path): &(String, String)| Ok((path.into(), report.file(name, Path::new(path))?));
        disk::write_files(&self.saves.iter().map(file).collect::<run::Result<Vec<_>>>().map_err(plain)?, sources)?;
        report.retain(|name| !self.saves.iter().any(|(saved, _)| saved == name));
        let mut text = Vec::new();
        if self.prints_json { report.write_json(&mut text) } else { report.write_tables(&mut text) }.map_err(plain)?;
        console::print(&text)
    }
}
