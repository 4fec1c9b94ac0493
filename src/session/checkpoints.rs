//! Checkers that a later compilation goes on from: one that has a module's imports and built-ins, for when only that
//! module is edited, and one that has a whole program, for when it is checked and then compiled.

use super::verdicts::{Verdicts, hash};
use crate::check::{Checker, Checkpoint, Missed, Options, keeps_to_itself};
use crate::source::{FileId, Span, Warning};
use crate::syntax::{Syntax, used_bytes};

/// The modules of one compilation, and how to check them.
pub struct Task<'t> {
    pub files: &'t [FileId],
    pub options: &'t Options,
    /// The same program is likely to come next.
    pub is_kept_whole: bool,
}

#[derive(Default)]
pub struct Checkpoints<'a> {
    imports: Option<Saved<'a>>,
    whole: Option<Saved<'a>>,
    /// What `imports` lacked when it was last used.
    missed: Missed,
    /// The present compilation has gone on from `imports`.
    is_resumed: bool,
    /// The next compilation is to ask its questions in the very order of one without a session.
    is_shunned: bool,
    /// The most that they have taken of the arena. Starting afresh would take as much again.
    most_bytes: usize,
}

struct Saved<'a> {
    /// Of the options, and of each file with the version of its tree.
    key: u64,
    checker: Checkpoint<'a>,
    allowed: Vec<(Warning, Span)>,
    /// What its checking took of the arena.
    bytes: usize,
}

impl<'a> Saved<'a> {
    fn of(checker: Checker<'a>, key: u64, bytes: usize) -> (Self, Syntax<'a>) {
        let (checker, mut syntax) = checker.pause();
        (Saved { key, checker, allowed: std::mem::take(&mut syntax.allowed_warnings), bytes }, syntax)
    }

    fn resume(&self, mut syntax: Syntax<'a>) -> Checker<'a> {
        syntax.allowed_warnings.clone_from(&self.allowed);
        self.checker.clone().resume(syntax)
    }
}

fn key(syntax: &Syntax, options: &Options, own: &[FileId]) -> u64 {
    let versions = |files: &[FileId]| Vec::from_iter(files.iter().map(|&file| (file, syntax.version(file).text)));
    hash((options, versions(syntax.imported()), versions(own)))
}

impl<'a> Checkpoints<'a> {
    pub fn shunned_once() -> Self {
        Checkpoints { is_shunned: true, ..Checkpoints::default() }
    }

    /// A checker that has loaded and validated the modules of `task`.
    pub fn check(&mut self, syntax: Syntax<'a>, task: &Task, verdicts: &mut Verdicts) -> Checker<'a> {
        let key = key(&syntax, task.options, task.files);
        if let Some(whole) = self.whole.as_ref().filter(|whole| whole.key == key) {
            let mut checker = whole.resume(syntax);
            verdicts.validate(&mut checker, task.options);
            return checker;
        }
        let mut checker = self.with_imports(syntax, task, verdicts);
        let before = used_bytes(checker.arena);
        checker.load_modules(task.files);
        verdicts.validate(&mut checker, task.options);
        if !task.is_kept_whole || !checker.is_sound() {
            return checker;
        }
        let bytes = used_bytes(checker.arena) - before;
        let (whole, syntax) = Saved::of(checker, key, bytes);
        self.whole.insert(whole).resume(syntax)
    }

    /// Where the imports can be checked ahead of the module, a checker that has done so; else a new one.
    fn with_imports(&mut self, mut syntax: Syntax<'a>, task: &Task, verdicts: &mut Verdicts) -> Checker<'a> {
        if !std::mem::take(&mut self.is_shunned)
            && let &[file] = task.files
            && let decls = syntax.unit(file).decls
            && keeps_to_itself(decls)
        {
            let (key, missed) = (key(&syntax, task.options, &[]), std::mem::take(&mut self.missed));
            let known = self.imports.take().filter(|known| known.key == key);
            (self.imports, syntax) = match known {
                Some(known) if missed.is_empty() => (Some(known), syntax),
                _ => Self::check_imports(syntax, task, known.map(|known| (known, &missed)), verdicts),
            };
            if let Some(imports) = self.imports.as_ref().filter(|it| !it.checker.shares_a_name_with(decls)) {
                self.is_resumed = true;
                return imports.resume(syntax);
            }
        }
        Checker::new(syntax, task.options.clone())
    }

    /// From the start, or from `earlier` with what it lacked. Nothing is kept of imports with an error, since its
    /// message may depend on the module's own names.
    fn check_imports(
        syntax: Syntax<'a>,
        task: &Task,
        earlier: Option<(Saved<'a>, &Missed)>,
        verdicts: &mut Verdicts,
    ) -> (Option<Saved<'a>>, Syntax<'a>) {
        let (key, before) = (key(&syntax, task.options, &[]), used_bytes(syntax.arena));
        let mut checker = match &earlier {
            Some((saved, _)) => saved.resume(syntax),
            None => Checker::new(syntax, task.options.clone()),
        };
        let decls = checker.syntax.unit(task.files[0]).decls;
        checker.load_imports_of(decls);
        verdicts.validate(&mut checker, task.options);
        earlier.iter().for_each(|(_, missed)| checker.catch_up(missed));
        let is_usable = checker.is_sound() && !checker.has_loaded(task.files[0]);
        let bytes = earlier.map_or(0, |(saved, _)| saved.bytes) + used_bytes(checker.arena) - before;
        let (saved, syntax) = Saved::of(checker, key, bytes);
        (is_usable.then_some(saved), syntax)
    }

    /// Ends a compilation that `checker` has served, and gives how much of the arena counts as in use.
    pub fn finish(&mut self, checker: &Checker) -> usize {
        if let Some(imports) = self.imports.as_ref().filter(|_| std::mem::take(&mut self.is_resumed)) {
            self.missed = imports.checker.missed(checker);
        }
        self.most_bytes = self.most_bytes.max(self.imports.iter().chain(&self.whole).map(|saved| saved.bytes).sum());
        self.most_bytes
    }
}
