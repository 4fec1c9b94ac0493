//! One compilation: a single pass of the front end, then lowering and emitting for each product.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bumpalo::Bump;

use super::profile::Profile;
use super::units::Input;
use super::{Diagnostic, Error, Format, Options, Severity, disk, emitters, report};
use crate::base::with_deep_stack;
use crate::check::Checker;
use crate::emit::Job;
use crate::emit::templates::{Override, Templates};
use crate::ir::{self, Module};
use crate::session::{self, Store, Verdicts};
use crate::source::{FileId, Span};
use crate::syntax::{FileLoader, Syntax};
use crate::target::Target;
use crate::{link, lower, passes};

/// Of the arena: enough for a small shader, and little enough to come from the heap without a system call.
const FIRST_ROOM: usize = 100 << 10;

/// One output to make.
#[derive(Clone, Debug)]
pub struct Product {
    pub format: Format,
    pub profile: Profile,
    pub entries: Entries,
}

impl Product {
    /// All entry points together, in the format that the options name.
    pub fn whole(options: &Options) -> Self {
        Product { format: options.format, profile: options.profile.clone(), entries: Entries::Together }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entries {
    Together,
    /// By its place among the options' entry points.
    #[cfg(feature = "cli")]
    Only(usize),
    /// Each compiled alone.
    Apart,
    /// Each in an output of its own, with the layout of them all.
    Each,
    /// The module is only lowered.
    Nothing,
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
    /// Empty where only reflection could be made, or was asked for.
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
    /// Each input is a module of its own.
    pub keeps_inputs_apart: bool,
    /// Nothing is linked, so there need be no entry point and a generic one needs no arguments.
    pub only_checks: bool,
}

#[derive(Default)]
pub struct Compiled {
    pub artifacts: Vec<Artifact>,
    /// Of the first product.
    pub reflection: Option<emitters::Reflected>,
    /// Of the last product that has templates.
    pub model: Option<String>,
    /// Each product as it was lowered, where they are kept.
    pub modules: Vec<(Module, Target)>,
    pub ir_dump: Option<String>,
    pub diagnostics: Vec<Diagnostic>,
    pub files_read: Vec<PathBuf>,
    /// For [`Extras::only_checks`].
    pub marked_entries: Vec<link::MarkedEntry>,
    /// The same, for the function whose gradient the options ask to check.
    #[cfg(all(feature = "cli", feature = "run"))]
    pub gradient_harness: Option<link::GradientHarness>,
    /// See [`Verdicts::may_mislead`].
    pub may_mislead: bool,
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

/// With a `store`, it uses what earlier compilations left there. A panic comes back as an error.
pub fn compile(loader: Arc<dyn FileLoader>, request: &Request, mut store: Option<&mut Store>) -> Compiled {
    let work = || with_deep_stack(|| compile_or_panic(loader, request, store.as_deref_mut()));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        // The store is all that outlives the compilation, and it may be half changed.
        store.into_iter().for_each(|store| *store = Store::default());
        let files_read = request.inputs.iter().map(PathBuf::from).collect();
        Compiled { diagnostics: Error::internal(&*payload).diagnostics, files_read, ..Compiled::default() }
    })
}

fn compile_or_panic(loader: Arc<dyn FileLoader>, request: &Request, store: Option<&mut Store>) -> Compiled {
    let templates = match request.options.template_dir.as_deref().map(disk::read_templates).transpose() {
        Ok(templates) => templates.unwrap_or_default(),
        Err(error) => return Compiled { diagnostics: error.diagnostics, ..Compiled::default() },
    };
    let settings = request.options.syntax_settings(loader);
    let checking = request.options.check_settings();
    let Some(store) = store else {
        let (mut pipeline, trees, texts) =
            (Pipeline::new(request, &templates), Bump::with_capacity(FIRST_ROOM), Bump::new());
        let mut syntax = Syntax::new(&trees, settings);
        let input = Input::read(&mut syntax, request);
        pipeline.end_phase("parse");
        let mut checker = Checker::new(syntax, checking);
        checker.load_modules(input.modules());
        session::validate_all(&mut checker);
        pipeline.start(&mut checker, input);
        // The passes then have the front end's memory.
        let (model, syntax) = checker.pause();
        drop(model);
        let mut syntax = syntax.without_trees(&texts);
        drop(trees);
        return pipeline.finish(&mut syntax, None);
    };
    let attempt = |store: &mut Store| {
        let mut pipeline = Pipeline::new(request, &templates);
        let read = |syntax: &mut Syntax| {
            let input = Input::read(syntax, request);
            let modules = input.modules().to_vec();
            (input, modules)
        };
        store.run((settings.clone(), &checking), request.extras.only_checks, read, |checker, input, verdicts| {
            pipeline.start(checker, input);
            pipeline.finish(&mut checker.syntax, Some(verdicts))
        })
    };
    let compiled = attempt(store);
    if !compiled.may_mislead {
        return compiled;
    }
    store.forget_checking();
    attempt(store)
}

struct Pipeline<'r> {
    request: &'r Request<'r>,
    templates: &'r [Override],
    compiled: Compiled,
    /// The latest product to be lowered, until it is made.
    lowered: Option<(&'r Product, Module, Target)>,
    /// Only the command shows timings, and a browser has no clock to read.
    phase_start: Option<Instant>,
}

impl<'r> Pipeline<'r> {
    fn new(request: &'r Request<'r>, templates: &'r [Override]) -> Self {
        let (ir_dump, model) =
            (request.extras.dumps_ir.then(String::new), request.extras.keeps_model.then(String::new));
        let compiled = Compiled { ir_dump, model, ..Compiled::default() };
        Pipeline { request, templates, compiled, lowered: None, phase_start: cfg!(feature = "cli").then(Instant::now) }
    }

    /// Does all that needs the checker.
    fn start(&mut self, checker: &mut Checker, input: Input) {
        match input {
            Input::Nothing => {}
            Input::Preprocessed(text) => {
                self.compiled.artifacts.push(Artifact { product: 0, entry: None, bytes: text.into_bytes() })
            }
            Input::Ir(file) => self.compile_ir(&mut checker.syntax, file),
            Input::Modules(files) => self.compile_source(checker, &files),
        }
    }

    fn finish(mut self, syntax: &mut Syntax, verdicts: Option<&Verdicts>) -> Compiled {
        self.make_lowered(syntax);
        self.compiled.may_mislead = verdicts.is_some_and(|verdicts| verdicts.may_mislead(syntax));
        self.compiled.diagnostics = report::collect(syntax, &self.request.options.warnings);
        let templates = self.templates.iter().map(|template| template.path.as_str());
        self.compiled.files_read = syntax.files_read().chain(templates).map(PathBuf::from).collect();
        self.compiled
    }

    fn end_phase(&mut self, name: &'static str) {
        let Some(start) = self.phase_start else { return };
        let end = *self.phase_start.insert(Instant::now());
        self.compiled.timings.push((name, end - start));
    }

    /// `checker` has loaded and validated the modules that `files` begin.
    fn compile_source(&mut self, checker: &mut Checker, files: &[FileId]) {
        let (options, modules) = (self.request.options, checker.load_modules(files));
        if self.request.extras.only_checks {
            self.compiled.marked_entries = link::marked_entries(checker, &modules);
            #[cfg(all(feature = "cli", feature = "run"))]
            if let Some(name) = &options.checked_gradient {
                self.compiled.gradient_harness = link::gradient_harness(checker, &modules, name);
            }
            checker.flush_diagnostics();
            return;
        }
        let entries: Vec<_> =
            options.entry_requests().into_iter().map(|(name, stage)| link::EntryRequest { name, stage }).collect();
        let only_packs = matches!(self.request.products, [only] if only.format == Format::Module);
        let mut program = match &options.choices {
            // A module's entry points may be generic, and their arguments come later.
            _ if only_packs => link::link_exactly(checker, &modules, &[], &[]),
            Some(choices) => link::link_exactly(checker, &modules, choices, &options.conformances),
            None => link::link(checker, &modules, &entries, &options.conformances),
        };
        program.is_provisional = matches!(self.request.products, [only] if only.entries == Entries::Nothing);
        self.end_phase("check");
        for product in self.request.products {
            self.make_lowered(&mut checker.syntax);
            if checker.syntax.diagnostics.has_errors() {
                break;
            }
            if product.format == Format::Module {
                self.pack(&mut checker.syntax, files);
                continue;
            }
            let target = self.target(product);
            let shrink = emitters::first_step(product.format, &target);
            let (mut module, diagnostics) = lower::lower(link::Queries::new(checker), &program, &target, shrink);
            // After an error that the checker finds only now, lowering's own would mislead.
            if !checker.flush_diagnostics() {
                checker.syntax.diagnostics.extend(diagnostics.into_vec());
            }
            if options.reflects {
                module.hashed_strings.extend(checker.syntax.hashed_literals());
            }
            self.end_phase("lower");
            self.lowered = Some((product, module, target));
        }
    }

    fn make_lowered(&mut self, syntax: &mut Syntax) {
        if let Some((product, module, target)) = self.lowered.take() {
            self.make(product, module, &target, syntax);
        }
    }

    fn pack(&mut self, syntax: &mut Syntax, modules: &[FileId]) {
        let options = self.request.options;
        // The module files beside it are there to be imported.
        let is_own = |&file: &FileId| modules.len() == 1 || syntax.module_flags(syntax.sources.span(file)).is_none();
        let refusal = match Vec::from_iter(modules.iter().copied().filter(is_own))[..] {
            _ if options.target.obfuscates => "a module file holds the source, so it cannot be obfuscated",
            [first] => return self.add_whole(syntax.pack(first, options.module_flags())),
            _ => "a module file holds one module, and these files make several",
        };
        syntax.diagnostics.error(Span::NONE, refusal);
    }

    /// The next product's one artifact.
    fn add_whole(&mut self, bytes: Vec<u8>) {
        let product = self.compiled.artifacts.last().map_or(0, |artifact| artifact.product + 1);
        self.compiled.artifacts.push(Artifact { product, entry: None, bytes });
    }

    fn compile_ir(&mut self, syntax: &mut Syntax, file: FileId) {
        let mut module = match ir::parse(syntax.sources.text(file), syntax.sources.span(file).start) {
            Ok(module) => module,
            Err(error) => return syntax.diagnostics.push(error),
        };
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
        self.request.options.target_for(product.format, &product.profile)
    }

    fn refusal(&self, product: &Product, module: &Module) -> Option<String> {
        let advice = "mark a function `[shader(\"...\")]`, or name one with `-entry`";
        let Options { reflects, skips_code, .. } = *self.request.options;
        if product.format == Format::Module {
            return Some("a module file is made from source, not from IR".into());
        }
        let wants_code = product.format != Format::Ir && product.entries != Entries::Nothing;
        (module.entry_points.is_empty() && wants_code && !reflects && !skips_code)
            .then(|| format!("`{}` has no entry point: {advice}", self.request.inputs[0]))
    }

    fn make(&mut self, product: &Product, mut module: Module, target: &Target, syntax: &mut Syntax) {
        if syntax.diagnostics.has_errors() {
            return;
        }
        if let Some(message) = self.refusal(product, &module) {
            return syntax.diagnostics.error(Span::NONE, message);
        }
        let Compiled { ir_dump, model, artifacts, reflection, modules, .. } = &mut self.compiled;
        let mut context = passes::Context::new(target, &mut syntax.diagnostics);
        context.dump = ir_dump.as_mut();
        context.step("lowering", &mut module, passes::autodiff::differentiate);
        let first = [passes::PACK_VARIANTS, passes::interface::MARK_USERS, passes::interface::MARK_COHERENT];
        if !passes::run(&first, &mut module, &mut context) {
            return;
        }
        modules.extend(self.request.extras.keeps_modules.then(|| (module.clone(), target.clone())));
        let templates = Templates { overrides: self.templates, model: model.as_mut() };
        let mut job = Job { sources: &syntax.sources, passes: context, templates };
        if self.request.options.reflects && reflection.is_none() {
            *reflection = emitters::reflect(&module, &mut job);
        }
        let has_no_code = module.entry_points.is_empty() && product.format != Format::Ir;
        if product.entries != Entries::Nothing && (has_no_code || self.request.options.skips_code) {
            return self.add_whole(Vec::new());
        }
        let mut groups = match product.entries {
            #[cfg(feature = "cli")]
            Entries::Only(index) if index < module.entry_points.len() => vec![vec![module.entry_points[index].clone()]],
            Entries::Nothing => return,
            Entries::Apart | Entries::Each => module.entry_points.iter().map(|entry| vec![entry.clone()]).collect(),
            _ => vec![module.entry_points.clone()],
        }
        .into_iter();
        // One copy at a time, and none for the last.
        let modules = std::iter::from_fn(|| {
            let entry_points = groups.next()?;
            let mut companions = <[Vec<_>; 2]>::default();
            if product.entries == Entries::Each {
                let own = module.entry_points.len() - groups.len() - 1;
                companions = [module.entry_points[..own].to_vec(), module.entry_points[own + 1..].to_vec()];
            }
            Some(Module {
                entry_points,
                companions,
                ..if groups.len() > 0 { module.clone() } else { std::mem::take(&mut module) }
            })
        });
        let index = artifacts.last().map_or(0, |artifact| artifact.product + 1);
        artifacts.extend(modules.map_while(|module| {
            let entry = (product.entries == Entries::Apart).then(|| module.entry_points[0].name.to_string());
            let bytes = emitters::emit(product.format, module, &self.request.options.dxc, &mut job)?;
            if self.request.options.validates {
                emitters::validate(product.format, &bytes, &mut job);
            }
            Some(Artifact { product: index, entry, bytes })
        }));
        self.end_phase("optimise and emit");
    }
}
