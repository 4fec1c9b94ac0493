//! Which modules need no validation, because nothing that it depends on has changed since they passed it.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use crate::base::{Id, Recent};
use crate::check::{Checker, Options};
use crate::model::{Kind, ModuleId};
use crate::source::{Diagnostic, FileId, Severity, Span, Warning};
use crate::syntax::Syntax;
use crate::syntax::modifiers::ModifierKind;

/// All that validating a module left behind.
struct Verdict {
    warnings: Vec<Diagnostic>,
    allowed: Vec<(Warning, Span)>,
}

#[derive(Default)]
pub struct Verdicts {
    /// By the hash of all that each depends on.
    passed: Recent<u64, Verdict>,
    /// Of the present compilation.
    validated: usize,
    validated_files: FxHashSet<FileId>,
    has_skipped: bool,
}

/// For a compilation that keeps nothing.
pub fn validate_all(checker: &mut Checker) {
    for (_, declared) in checker.modules_to_validate() {
        checker.validate_module(declared);
    }
}

impl Verdicts {
    /// Validates the modules that need it, and repeats what was said of the others.
    pub fn validate(&mut self, checker: &mut Checker, options: &Options) {
        let modules = checker.modules_to_validate();
        let keys = keys(checker, options, &Vec::from_iter(modules.iter().map(|&(module, _)| module)));
        // An error is reported once, so after one a faulty module may seem to pass. Damage silences errors too.
        let mut is_sound = checker.syntax.damage.is_empty();
        let settled = std::mem::replace(&mut checker.settled_modules, modules.len());
        self.has_skipped |= settled > 0;
        // What an abandoned checker has validated does not count for a new one.
        self.validated_files.retain(|_| settled > 0);
        // A checkpoint holds what was said of these, but their verdicts may be needed again without it.
        keys[..settled].iter().for_each(|key| _ = self.passed.get(key));
        for ((module, declared), key) in modules.into_iter().zip(keys).skip(settled) {
            if let Some(Verdict { warnings, allowed }) = self.passed.get(&key) {
                warnings.iter().for_each(|warning| checker.report(warning.clone()));
                checker.syntax.allowed_warnings.extend(allowed);
                self.has_skipped = true;
                continue;
            }
            self.validated += 1;
            self.validated_files.extend(checker.modules[module].files.iter().map(|file| file.source));
            let allowed_before = checker.syntax.allowed_warnings.len();
            let warnings = checker.validate_module(declared).to_vec();
            is_sound &= warnings.iter().all(|diagnostic| diagnostic.severity != Severity::Error);
            if is_sound {
                let allowed = checker.syntax.allowed_warnings[allowed_before..].to_vec();
                self.passed.insert(key, Verdict { warnings, allowed });
            }
        }
    }

    /// Whether an error lies in code that may have been skipped. Asked in another order, a question can meet a limit on
    /// depth or blame another place, so such a compilation is done again in full.
    pub fn may_mislead(&self, syntax: &Syntax) -> bool {
        let is_elsewhere =
            |span| syntax.sources.file_of(span).is_some_and(|file| !self.validated_files.contains(&file));
        self.has_skipped && syntax.diagnostics.errors().any(|error| is_elsewhere(error.span))
    }

    /// Ends a compilation, and gives how many modules it validated.
    pub(super) fn age(&mut self) -> usize {
        self.passed.age();
        self.validated_files.clear();
        self.has_skipped = false;
        std::mem::take(&mut self.validated)
    }
}

/// Of a module together with all that it imports.
#[derive(Clone, Copy, Default)]
struct Summary {
    text: u64,
    outline: u64,
    has_extern: bool,
    /// These two are of the module alone.
    has_export: bool,
    has_extension: bool,
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// A module depends on its text and its imports. Three things reach it from modules that it does not import: an
/// `export` settles its `extern`, an extension's conformance holds everywhere, and namespaces are shared.
/// `modules` has each after those that it imports.
fn keys(checker: &Checker, options: &Options, modules: &[ModuleId]) -> Vec<u64> {
    let mut summaries = vec![Summary::default(); checker.modules.len()];
    let mut namespaces = BTreeSet::new();
    for (id, decl) in checker.decls.iter().filter(|(_, decl)| !decl.is_library()) {
        let summary = &mut summaries[decl.module.index()];
        summary.has_extern |= decl.ast.has_modifier(ModifierKind::Extern);
        summary.has_export |= decl.ast.has_modifier(ModifierKind::Export);
        summary.has_extension |= decl.kind == Kind::Extension;
        if decl.kind == Kind::Namespace {
            namespaces.insert(Vec::from_iter(checker.enclosing(id).map(|scope| checker.decls[scope].name)));
        }
    }
    for &module in modules {
        let files = &checker.modules[module].files;
        let imported: Vec<Summary> =
            files.iter().flat_map(|file| &file.imports).map(|it| summaries[it.index()]).collect();
        let own = files.iter().map(|file| checker.syntax.version(file.source)).map(|it| (it.text, it.outline));
        let (texts, outlines): (Vec<u64>, Vec<u64>) =
            own.chain(imported.iter().map(|it| (it.text, it.outline))).unzip();
        let summary = &mut summaries[module.index()];
        (summary.text, summary.outline) = (hash(texts), hash(outlines));
        summary.has_extern |= imported.iter().any(|it| it.has_extern);
    }
    let summaries = || modules.iter().map(|module| summaries[module.index()]);
    let extensions = Vec::from_iter(summaries().filter(|it| it.has_extension).map(|it| it.outline));
    let exports = hash(Vec::from_iter(summaries().filter(|it| it.has_export).map(|it| it.text)));
    let shared = hash((options, namespaces, extensions));
    summaries().map(|it| hash((it.text, shared, it.has_extern.then_some(exports)))).collect()
}
