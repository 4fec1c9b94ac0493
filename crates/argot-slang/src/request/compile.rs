//! What a compile request has collected, and carrying it out.

use std::ffi::CString;
use std::path::{Path, PathBuf};

use argotc::{FileLoader, Stage};

use super::{NO_CODE, Request, WARNINGS_AS_ERRORS};
use crate::abi::foreign::Foreign;
use crate::abi::object::{Object, Ref};
use crate::abi::values::Status;
use crate::blob::{Failure, Outcome};
use crate::component::Component;
use crate::component::specialize::Given;
use crate::global::{HLSL, SLANG};
use crate::module::Module;
use crate::session::Session;
use crate::settings::Settings;
use crate::settings::command_line::Input;

#[derive(Clone, Default)]
pub struct Inputs {
    pub settings: Settings,
    pub units: Vec<Unit>,
    pub entries: Vec<Wanted>,
    pub default_name: Option<String>,
    pub compile_flags: u32,
    pub diagnostic_flags: i32,
    /// Whether all entry points go into one output.
    pub is_whole: bool,
}

/// The files of one module.
#[derive(Clone, Default)]
pub struct Unit {
    pub language: u32,
    pub name: Option<String>,
    /// Each path, with its text unless it is to be read.
    pub sources: Vec<(String, Option<Vec<u8>>)>,
    pub macros: Vec<(String, String)>,
}

#[derive(Clone)]
pub struct Wanted {
    pub unit: usize,
    pub name: String,
    pub stage: Option<Stage>,
    pub arguments: Vec<String>,
}

pub struct Compiled {
    pub modules: Vec<&'static Module>,
    pub entries: Vec<Ref<Component>>,
    /// The modules alone, and with the entry points.
    pub globals: Ref<Component>,
    pub program: Ref<Component>,
    pub dependencies: Vec<&'static CString>,
}

impl Inputs {
    pub fn read_command_line(&mut self, words: &[String]) -> Outcome<()> {
        for input in self.settings.read_command_line(words)? {
            match input {
                Input::File(path) => {
                    let language = if path.ends_with(".slang") { SLANG } else { HLSL };
                    if language != SLANG || self.units.last().is_none_or(|unit| unit.language != SLANG) {
                        self.units.push(Unit { language, ..Unit::default() });
                    }
                    self.units.last_mut().into_iter().for_each(|unit| unit.sources.push((path.clone(), None)));
                }
                Input::Entry(name) => self.want(name),
                Input::Stage(stage) => {
                    if self.entries.is_empty() {
                        self.want("main".into());
                    }
                    self.entries.last_mut().into_iter().for_each(|entry| entry.stage = Some(stage));
                }
            }
        }
        Ok(())
    }

    fn want(&mut self, name: String) {
        let unit = self.units.len().saturating_sub(1);
        self.entries.push(Wanted { unit, name, stage: None, arguments: Vec::new() });
    }
}

impl Request {
    pub(super) fn session(&self) -> &Ref<Session> {
        let Inputs { mut settings, units, diagnostic_flags, .. } = self.inputs().clone();
        if !units.is_empty() && units.iter().all(|unit| unit.language == HLSL) {
            settings.flags.extend(["-lang", "hlsl"].map(String::from));
        }
        if diagnostic_flags & WARNINGS_AS_ERRORS != 0 {
            settings.flags.extend(["-warnings-as-errors", "all"].map(String::from));
        }
        let files = |settings: &Settings| settings.file_system.as_ref().map(Foreign::address);
        let latest = self.sessions.iter().last().or(self.parent.as_ref());
        match latest.filter(|latest| files(&latest.settings) == files(&settings)) {
            Some(own)
                if !self.sessions.is_empty()
                    && (&own.settings.flags, &own.settings.targets) == (&settings.flags, &settings.targets) =>
            {
                own
            }
            earlier => {
                let session = Session::new(self.global.share(), settings, earlier.map(|it| it.files.copy()));
                self.sessions.push_get(Box::new(session))
            }
        }
    }

    pub(super) fn compile(&'static self, warnings: &mut String) -> Outcome<Compiled> {
        let (session, inputs) = (self.session(), self.inputs().clone());
        let (mut modules, mut dependencies) = (Vec::new(), Vec::new());
        for (index, unit) in inputs.units.iter().enumerate() {
            let name = unit.name.clone().or(inputs.default_name.clone().filter(|_| index == 0));
            let (module, is_wrapped) = load_unit(session, unit, name.unwrap_or_else(|| format!("tu{index}")))?;
            *warnings += &module.take_warnings();
            for file in &module.dependencies()[usize::from(is_wrapped)..] {
                dependencies.extend((!dependencies.contains(&file)).then_some(file));
            }
            modules.push(module);
        }
        let entries = find_entries(&modules, &inputs.entries)?;
        let own: Vec<_> = modules.iter().map(|module| module.component()).collect();
        let all: Vec<_> = own.iter().copied().chain(entries.iter().map(|entry| &**entry)).collect();
        let (globals, program) = (Component::composite(session, &own), Component::composite(session, &all));
        let has_code = inputs.compile_flags & NO_CODE == 0 && !entries.is_empty();
        for target in (0..session.settings.targets.len()).filter(|_| has_code) {
            *warnings += &program.code((!inputs.is_whole).then_some(0), target as isize)?.warnings;
        }
        Ok(Compiled { modules, entries, globals, program, dependencies })
    }
}

/// A unit with several files, or with macros of its own, is loaded through a file that includes them. Says if it was.
fn load_unit(session: &'static Object<Session>, unit: &Unit, name: String) -> Outcome<(&'static Module, bool)> {
    if unit.language > HLSL {
        return Err(Failure::not_built("source languages other than Slang and HLSL"));
    }
    if let ([(path, text)], []) = (&unit.sources[..], &unit.macros[..]) {
        let unreadable = |error| Failure::new(Status::CANNOT_OPEN, format_args!("cannot read `{path}`: {error}"));
        let text = text.clone().map_or_else(|| session.files.read(Path::new(path)).map_err(unreadable), Ok)?;
        return Ok((session.load_text(&name, path, &text)?, false));
    }
    let mut lines: String = unit.macros.iter().map(|(name, value)| format!("#define {name} {value}\n")).collect();
    for (path, text) in &unit.sources {
        let path = PathBuf::from(if path.is_empty() { "source.slang" } else { path });
        let path = text.as_ref().map_or(path.clone(), |text| session.files.add(path, text, |_| false));
        lines += &format!("#include \"{}\"\n", path.display());
    }
    Ok((session.load_text(&name, &format!("<{}>", name.replace(['/', '\\'], "_")), lines.as_bytes())?, true))
}

/// With none wanted, all that the modules mark.
fn find_entries(modules: &[&'static Module], wanted: &[Wanted]) -> Outcome<Vec<Ref<Component>>> {
    if wanted.is_empty() {
        let marked = modules.iter().flat_map(|module| module.checked.entry_points.iter().map(move |it| (module, it)));
        return marked.map(|(module, it)| Ok(module.entry(&it.name, Some(it.stage))?.share())).collect();
    }
    let find = |Wanted { unit, name, stage, arguments }: &Wanted| {
        let module = modules.get(*unit).ok_or_else(|| Failure::new(Status::FAIL, "the request has no source"))?;
        let (entry, arguments) = (module.entry(name, *stage)?, arguments.iter().cloned().map(Given::Text));
        if arguments.len() == 0 { Ok(entry.share()) } else { entry.specialized(&arguments.collect::<Vec<_>>()) }
    };
    wanted.iter().map(find).collect()
}
