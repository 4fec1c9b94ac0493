//! One compilation: a single pass of the front end, then lowering and emitting for each product.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bumpalo::Bump;

use super::profile::Profile;
use super::units::{join_modules, marks_entry_point};
use super::{Diagnostic, Error, Format, Options, Severity, disk, emitters, report};
use crate::emit::Job;
use crate::emit::templates::{Override, Templates};
use crate::ir::{self, Module};
use crate::source::{FileId, Span};
use crate::syntax::{FileLoader, Loaded, Settings, Syntax};
use crate::target::Target;
use crate::{check, link, lower, passes};

/// Enough for every phase at the nesting limits, unoptimised. Only the pages that are touched cost anything.
const STACK_BYTES: usize = 256 << 20;

/// Moves to a stack that is deep enough, unless this one is.
pub fn with_deep_stack<R>(work: impl FnOnce() -> R) -> R {
    stacker::maybe_grow(STACK_BYTES, STACK_BYTES + (1 << 20), work)
}

/// One output to make.
#[derive(Clone, Debug)]
pub struct Product {
    pub format: Format,
    pub profile: Profile,
    pub entries: Entries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entries {
    Together,
    /// By its place among the options' entry points.
    #[cfg(feature = "cli")]
    Only(usize),
    /// Each compiled alone.
    Apart,
}

impl Entries {
    /// A GLSL file holds one entry point.
    pub fn usual_for(format: Format) -> Self {
        if format == Format::Glsl { Entries::Apart } else { Entries::Together }
    }
}

pub struct Artifact {
    /// Its place among the request's products.
    pub product: usize,
    /// For [`Entries::Apart`].
    pub entry: Option<String>,
    pub bytes: Vec<u8>,
}

pub struct Request<'r> {
    pub inputs: &'r [String],
    pub options: &'r Options,
    /// With none, the source is only checked.
    pub products: &'r [Product],
    pub extras: Extras,
}

/// What the command line can ask for beside the products.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extras {
    /// The preprocessed text is then the one output.
    pub only_preprocesses: bool,
    pub dumps_ir: bool,
    pub keeps_model: bool,
    pub keeps_modules: bool,
    /// A file that marks no entry point gives nothing, and is not checked.
    pub needs_marked_entry: bool,
}

#[derive(Default)]
pub struct Compiled {
    pub artifacts: Vec<Artifact>,
    /// Of the first product.
    pub reflection: Option<String>,
    /// Of the last product that has templates.
    pub model: Option<String>,
    /// Each product as it was lowered, where they are kept.
    pub modules: Vec<(Module, Target)>,
    pub ir_dump: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub files_read: Vec<PathBuf>,
    pub timings: Vec<(&'static str, Duration)>,
}

impl Compiled {
    /// Moves the diagnostics into an error if any is one. The dump and the model stay, since they help to find why.
    pub fn check(&mut self) -> Result<(), Error> {
        if self.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error) {
            return Ok(());
        }
        Err(Error {
            diagnostics: std::mem::take(&mut self.diagnostics),
            files_read: std::mem::take(&mut self.files_read),
        })
    }
}

pub fn compile(loader: &dyn FileLoader, request: &Request) -> Compiled {
    let templates = match request.options.template_dir.as_deref().map(disk::read_templates).transpose() {
        Ok(templates) => templates.unwrap_or_default(),
        Err(error) => return Compiled { diagnostics: error.diagnostics, ..Compiled::default() },
    };
    let Extras { dumps_ir, keeps_model, .. } = request.extras;
    let compiled =
        Compiled { ir_dump: dumps_ir.then(String::new), model: keeps_model.then(String::new), ..Compiled::default() };
    let mut pipeline = Pipeline { request, templates, compiled, phase_start: Instant::now() };
    with_deep_stack(|| pipeline.run(loader));
    pipeline.compiled
}

struct Pipeline<'r> {
    request: &'r Request<'r>,
    templates: Vec<Override>,
    compiled: Compiled,
    phase_start: Instant,
}

impl Pipeline<'_> {
    fn run(&mut self, loader: &dyn FileLoader) {
        let Request { inputs, options, extras, .. } = *self.request;
        let arena = Bump::with_capacity(256 << 10);
        let settings =
            Settings { loader, search_paths: &options.search_paths, macros: &options.macros, is_hlsl: options.is_hlsl };
        let mut syntax = Syntax::new(&arena, settings);
        let files: Vec<FileId> = inputs.iter().filter_map(|path| syntax.open_root(path)).collect();
        match (inputs, &files[..]) {
            _ if files.len() < inputs.len() => {}
            _ if extras.only_preprocesses => {
                let text: String = files.iter().map(|&file| syntax.preprocessed_text(file)).collect();
                self.compiled.artifacts.push(Artifact { product: 0, entry: None, bytes: text.into_bytes() });
            }
            ([path], &[file]) if path.ends_with(".ir") => self.compile_ir(&mut syntax, file),
            _ => syntax = self.compile_source(syntax),
        }
        self.compiled.diagnostics = report::collect(&mut syntax, &options.warnings);
        let templates = self.templates.iter().map(|template| template.path.as_str());
        self.compiled.files_read = syntax.files_read().chain(templates).map(PathBuf::from).collect();
    }

    fn end_phase(&mut self, name: &'static str) {
        let start = std::mem::replace(&mut self.phase_start, Instant::now());
        self.compiled.timings.push((name, self.phase_start - start));
    }

    fn compile_source<'a>(&mut self, mut syntax: Syntax<'a>) -> Syntax<'a> {
        let load = |path: &String| match syntax.load(Span::NONE, &[path]) {
            Loaded::Found(file, unit) => Some((file, unit)),
            Loaded::Unreadable | Loaded::Missing => None,
        };
        let units: Vec<_> = self.request.inputs.iter().filter_map(load).collect();
        let units = join_modules(&syntax, units);
        self.end_phase("parse");
        let is_module = || {
            self.request.options.entry_requests().is_empty()
                && !units.iter().any(|(_, unit)| marks_entry_point(unit.decls))
        };
        if self.request.extras.needs_marked_entry && is_module() {
            return syntax;
        }
        let options = self.request.options;
        let settings =
            check::Options { language_version: options.language_version, unscoped_enums: options.unscoped_enums };
        let mut checker = check::Checker::new(syntax, settings);
        let entries: Vec<_> =
            options.entry_requests().into_iter().map(|(name, stage)| link::EntryRequest { name, stage }).collect();
        let modules: Vec<_> = units.iter().map(|&(file, unit)| checker.load_module(file, unit)).collect();
        for (_, declared) in checker.modules_to_validate() {
            checker.validate_module(declared);
        }
        let program = link::link(&mut checker, &modules, &entries, &options.conformances);
        self.end_phase("check");
        for product in self.request.products {
            if checker.syntax.diagnostics.has_errors() {
                break;
            }
            let target = self.target(product);
            let module = lower::lower(&mut checker, &program, &target);
            self.end_phase("lower");
            self.make(product, module, &target, &mut checker.syntax);
        }
        checker.syntax
    }

    fn compile_ir(&mut self, syntax: &mut Syntax, file: FileId) {
        let mut module = match ir::parse(syntax.sources.text(file), syntax.sources.span(file).start) {
            Ok(module) => module,
            Err(error) => return syntax.diagnostics.push(error),
        };
        self.end_phase("parse");
        let mut chosen = Vec::new();
        for (name, _) in &self.request.options.entries {
            match module.entry_points.iter().find(|entry| *entry.name == **name) {
                Some(entry) => chosen.push(entry.clone()),
                None => return syntax.diagnostics.error(Span::NONE, format!("the module has no entry point `{name}`")),
            }
        }
        if !chosen.is_empty() {
            module.entry_points = chosen;
        }
        for product in self.request.products {
            self.make(product, module.clone(), &self.target(product), syntax);
        }
    }

    fn target(&self, product: &Product) -> Target {
        let mut target = Target { language: product.format.language(), ..self.request.options.target.clone() };
        product.profile.configure(&mut target);
        target
    }

    fn refusal(&self, product: &Product, module: &Module, target: &Target) -> Option<String> {
        if module.entry_points.is_empty() && product.format != Format::Ir {
            let advice = "mark a function `[shader(\"...\")]`, or name one with `-entry`";
            return Some(format!("`{}` has no entry point: {advice}", self.request.inputs[0]));
        }
        (target.is_precise && target.language.is_translated())
            .then(|| format!("`-fp-mode precise` is not supported for {}", target.language.title()))
    }

    fn make(&mut self, product: &Product, mut module: Module, target: &Target, syntax: &mut Syntax) {
        if syntax.diagnostics.has_errors() {
            return;
        }
        if self.request.extras.keeps_modules {
            self.compiled.modules.push((module.clone(), target.clone()));
        }
        if let Some(message) = self.refusal(product, &module, target) {
            return syntax.diagnostics.error(Span::NONE, message);
        }
        let Compiled { ir_dump, model, artifacts, reflection, .. } = &mut self.compiled;
        let mut context = passes::Context::new(target, &mut syntax.diagnostics);
        context.dump = ir_dump.as_mut();
        context.step("lowering", &mut module, |_, _| {});
        let templates = Templates { overrides: &self.templates, model: model.as_mut() };
        let mut job = Job { sources: &syntax.sources, passes: context, templates };
        if self.request.options.reflects && reflection.is_none() {
            *reflection = emitters::reflect(module.clone(), &mut job);
        }
        let mut groups = match product.entries {
            #[cfg(feature = "cli")]
            Entries::Only(index) if index < module.entry_points.len() => vec![vec![module.entry_points[index].clone()]],
            Entries::Apart => module.entry_points.iter().map(|entry| vec![entry.clone()]).collect(),
            _ => vec![module.entry_points.clone()],
        }
        .into_iter();
        // One copy at a time, and none for the last.
        let modules = std::iter::from_fn(|| {
            let entry_points = groups.next()?;
            Some(Module { entry_points, ..if groups.len() > 0 { module.clone() } else { std::mem::take(&mut module) } })
        });
        let index = artifacts.last().map_or(0, |artifact| artifact.product + 1);
        artifacts.extend(modules.map_while(|module| {
            let entry = (product.entries == Entries::Apart).then(|| module.entry_points[0].name.to_string());
            Some(Artifact { product: index, entry, bytes: emitters::emit(product.format, module, &mut job)? })
        }));
        self.end_phase("optimise and emit");
    }
}
