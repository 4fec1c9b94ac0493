//! One question's compilation: the modules around a file, declared in a fresh checker, with nothing checked yet.

use std::ops::{Deref, DerefMut, Range};
use std::path::{Path, PathBuf};

use super::{Place, Workspace, with_deep_stack};
use crate::check::trace::Trace;
use crate::check::{self, Checker};
use crate::model::DeclId;
use crate::session::Verdicts;
use crate::source::{FileId, Span};
use crate::syntax::ast::Name;
use crate::syntax::{Syntax, normalize};

pub struct Analysis<'v, 'a> {
    checker: &'v mut Checker<'a>,
    verdicts: &'v mut Verdicts,
    options: &'v check::Options,
    /// The one that the question is about.
    pub file: FileId,
    /// The one that is compiled.
    pub host: FileId,
}

impl<'a> Deref for Analysis<'_, 'a> {
    type Target = Checker<'a>;

    fn deref(&self) -> &Checker<'a> {
        self.checker
    }
}

impl DerefMut for Analysis<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.checker
    }
}

impl Workspace {
    /// Asks a question of the program around `path`, with `text` in place of that file's own.
    pub(super) fn analyze<R>(
        &mut self,
        path: &Path,
        text: &str,
        ask: impl FnOnce(&mut Analysis) -> Option<R>,
    ) -> Option<R> {
        let (host, settings) = (self.host(path), self.syntax_settings(path, text));
        let (host, path, options) = (host.to_str()?, path.to_str()?, self.settings.options.check_settings());
        let read = |syntax: &mut Syntax| {
            let mut load = |path| {
                let file = syntax.open_root(path)?;
                let unit = syntax.unit(file);
                syntax.load_imports(unit.decls, 0);
                Some((file, syntax.files_read().map(|read| normalize(Path::new(read))).collect::<Vec<_>>()))
            };
            // The `#include` that made it the host may be in a branch that is not taken.
            let includes = |(_, read): &(FileId, Vec<PathBuf>)| read.iter().any(|read| read == Path::new(path));
            let (host, _) = load(host).filter(includes).or_else(|| load(path))?;
            Some((host, syntax.open_root(path)?))
        };
        let answer = |checker: &mut Checker, files: Option<(FileId, FileId)>, verdicts: &mut Verdicts| {
            let (host, file) = files?;
            checker.load_modules(&[host]);
            ask(&mut Analysis { checker, verdicts, options: &options, file, host })
        };
        with_deep_stack(|| self.store.run((settings, &options), false, |syntax| (read(syntax), Vec::new()), answer))
    }

    /// As [`Self::analyze`], with only the body at `offset`.
    pub(super) fn analyze_at<R>(
        &mut self,
        path: &Path,
        offset: usize,
        ask: impl FnOnce(&mut Analysis) -> Option<R>,
    ) -> Option<R> {
        let text = self.text_keeping(path, |body| body.touches(&(offset..offset)))?;
        self.analyze(path, &text, ask)
    }
}

impl<'a> Analysis<'_, 'a> {
    pub fn text(&self) -> &'a str {
        self.syntax.sources.text(self.file)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        let start = self.syntax.sources.span(self.file).start;
        Span { start: start + range.start as u32, end: start + range.end as u32 }
    }

    /// Where a span lies in the file of the question, if it does.
    pub fn range(&self, span: Span) -> Option<Range<usize>> {
        let whole = self.syntax.sources.span(self.file);
        let offset = |position: u32| (position.clamp(span.start, whole.end) - whole.start) as usize;
        (whole.start..=whole.end).contains(&span.start).then(|| offset(span.start)..offset(span.end))
    }

    /// `None` for text that is in no file, such as a macro from the settings.
    pub fn place(&self, span: Span) -> Option<Place> {
        let (file, range) = self.syntax.sources.range(span)?;
        let path = Path::new(self.syntax.sources.path(file));
        (path.is_absolute() || self.syntax.is_library(span)).then(|| Place { path: normalize(path), range })
    }

    /// Where a name is spelled. One from a macro's body has the span of the macro's use, and a made-up one is nowhere.
    pub fn spelling(&self, name: Name) -> Option<Span> {
        let sources = &self.syntax.sources;
        if sources.snippet(name.span) == Some(name.text) { Some(name.span) } else { sources.span_of(name.text) }
            .filter(|_| !name.text.is_empty())
    }

    pub fn files_read(&self) -> Vec<PathBuf> {
        self.syntax.files_read().map(|path| normalize(Path::new(path))).collect()
    }

    /// Applies every rule, as a compilation does.
    pub fn validate(&mut self) {
        self.verdicts.validate(self.checker, self.options);
        self.checker.flush_diagnostics();
    }

    /// The file's declarations outside bodies, in order, each with the offset of its name.
    pub fn declared(&self) -> Vec<(usize, DeclId)> {
        let all = self.modules_to_validate().into_iter().flat_map(|(_, declared)| declared);
        let mut own = Vec::from_iter(all.filter_map(|id| Some((self.range(self.decls[id].span)?.start, id))));
        own.sort_unstable();
        own
    }

    /// Checks the declarations whose text may reach into `range`: those named in it, and the nearest on each side.
    pub fn trace(&mut self, range: Range<usize>) -> Trace<'a> {
        let declared = self.declared();
        let starts = || declared.iter().map(|&(start, _)| start);
        let first = starts().rfind(|&start| start < range.start).unwrap_or(0);
        let last = starts().find(|&start| start > range.end).unwrap_or(usize::MAX);
        let near = declared.iter().filter(|(start, _)| (first..=last).contains(start)).map(|&(_, id)| id).collect();
        self.checker.trace = Some(Box::default());
        self.validate_module(near);
        self.checker.trace.take().map(|trace| *trace).unwrap_or_default()
    }
}
