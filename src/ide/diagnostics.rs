//! A file's errors and warnings, and the edits that mend them where the message knows one.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::text::{is_word_part, line_start};
use super::{Place, Workspace};
use crate::Options;
use crate::base::limits;
use crate::driver::report;
use crate::source::{Diagnostic, Severity, Span};
use crate::syntax::WarningLevel;
use crate::syntax::scan::{self, Kind, Lexer};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub place: Place,
    pub is_error: bool,
    /// For a warning, the number that `-Wno-N` takes.
    pub code: Option<u32>,
    pub message: String,
    pub related: Vec<(Place, String)>,
    pub fix: Option<Fix>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub title: String,
    pub place: Place,
    pub text: String,
}

impl Workspace {
    /// Those of an open file, and the errors of the closed files that it reads. A body that had none is not checked
    /// again until it changes, or something outside bodies does.
    pub fn problems(&mut self, path: &Path) -> Vec<Problem> {
        let batches = self.revise(path).map(|file| file.document.batches(|body| !body.is_clean)).unwrap_or_default();
        let mut all = Vec::new();
        for batch in batches {
            let mut found = self.problems_in(path, batch).unwrap_or_default();
            found.retain(|problem| !all.contains(problem));
            all.extend(found);
        }
        all.retain(|found| found.place.path == path || found.is_error && !self.open.contains_key(&found.place.path));
        all.sort_by_key(|found| found.place.range.start);
        all
    }

    /// Those of the bodies in `batch`, and of all that is outside bodies.
    fn problems_in(&mut self, path: &Path, batch: Range<usize>) -> Option<Vec<Problem>> {
        let text = self.text_keeping(path, |body| !body.is_clean && body.touches(&batch))?;
        let (options, folders) = (self.settings.options.clone(), self.search_paths());
        let (problems, is_complete, lacks_file, read) = self.analyze(path, &text, |analysis| {
            let problems = analysis.problems(&options, &folders);
            // A syntax error silences others, and so does a long list of them.
            let is_complete = analysis.syntax.damage.is_empty() && problems.len() < limits::SYNTAX_ERRORS;
            Some((problems, is_complete, analysis.syntax.damage.has_gap, analysis.files_read()))
        })?;
        let file = self.rest_on(path, read)?;
        // Nothing tells when a missing file appears.
        file.is_diagnosed = !lacks_file;
        let places = problems.iter().flat_map(|it| it.related.iter().map(|(place, _)| place).chain([&it.place]));
        let marked = Vec::from_iter(places.filter(|place| place.path == path).map(|place| &place.range));
        for body in file.document.bodies.iter_mut().filter(|body| is_complete && body.touches(&batch)) {
            body.is_clean |= !marked.iter().any(|range| body.touches(range));
        }
        Some(problems)
    }
}

impl Analysis<'_, '_> {
    fn problems(&mut self, options: &Options, folders: &[PathBuf]) -> Vec<Problem> {
        self.validate();
        let (mut problems, mut seen) = (Vec::new(), FxHashSet::default());
        for mut diagnostic in std::mem::take(&mut self.syntax.diagnostics).into_vec() {
            report::move_out_of_library(&mut diagnostic, &self.syntax);
            let level = report::level(&diagnostic, &self.syntax, &options.warnings);
            if matches!(level, WarningLevel::Disabled) || !seen.insert((diagnostic.span, diagnostic.message.clone())) {
                continue;
            }
            diagnostic.labels.extend(self.syntax.macro_behind(diagnostic.span).map(|it| (it, "in this macro".into())));
            let own = Some(diagnostic.span).filter(|&span| !self.syntax.is_library(span));
            let Some(place) = own.and_then(|span| self.place(span)).or_else(|| self.place(self.span(0..0))) else {
                continue;
            };
            let related =
                diagnostic.labels.iter().filter_map(|(span, label)| Some((self.place(*span)?, label.clone())));
            problems.push(Problem {
                place,
                is_error: diagnostic.severity == Severity::Error || matches!(level, WarningLevel::Error),
                code: diagnostic.code,
                message: [&[diagnostic.message.clone()], &diagnostic.notes[..]].concat().join("\n"),
                related: related.collect(),
                fix: self.fix(&diagnostic, folders),
            });
        }
        problems
    }

    fn fix(&self, diagnostic: &Diagnostic, folders: &[PathBuf]) -> Option<Fix> {
        let Diagnostic { message, span, labels, .. } = diagnostic;
        let label = |words: &str| labels.iter().find(|(_, label)| label.contains(words)).map(|&(span, _)| span);
        let (title, span, text) = if let Some((_, rest)) = message.split_once("did you mean `") {
            let meant = rest.split('`').next()?.trim_matches(['#', '[', ']']);
            // The span of a name from a macro is that of the macro's use.
            let written = self.syntax.sources.snippet(*span)?;
            message.contains(written).then(|| (format!("Change to `{meant}`"), *span, meant.to_string()))?
        } else if let Some(before) = label("add `;` after this") {
            ("Add `;`".into(), Span { start: before.end, ..before }, ";".into())
        } else if let Some(declared) = label("does not import") {
            let module = module_name(&self.place(declared)?.path, &self.place(*span)?.path, folders)?;
            (format!("Import `{module}`"), self.span(import_place(self.text())), format!("import {module};\n"))
        } else if message.contains("mark it `public`") {
            ("Mark it `public`".into(), self.modifier_place(label("declared here")?)?, "public ".into())
        } else {
            return None;
        };
        Some(Fix { title, place: self.place(span)?, text })
    }

    /// Where a modifier goes for the declaration that is named at `name`, if that has its line to itself.
    fn modifier_place(&self, name: Span) -> Option<Span> {
        let (file, range) = self.syntax.sources.range(name)?;
        let text = self.syntax.sources.text(file);
        let before = &text[line_start(text, range.start)..range.start];
        let header = before.rsplit(['{', ';', ']']).next()?.trim_start();
        let start = name.start - header.len() as u32;
        (!header.is_empty() && !header.contains("internal")).then_some(Span { start, end: start })
    }
}

/// How `importer` names the module in `file`.
fn module_name(file: &Path, importer: &Path, folders: &[PathBuf]) -> Option<String> {
    let mut bases = importer.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
    let relative =
        bases.find_map(|base| file.strip_prefix(base).ok()).filter(|it| it.extension() == Some("slang".as_ref()))?;
    let parts = Vec::from_iter(relative.iter().filter_map(|part| part.to_str()));
    let dotted = parts.join(".").strip_suffix(".slang")?.to_string();
    let is_plain = dotted.split('.').count() == parts.len() && dotted.chars().all(|it| is_word_part(it) || it == '.');
    Some(if is_plain { dotted } else { format!("\"{}\"", parts.join("/")) })
}

/// The start of the line after the last import, or else after the line that names the module.
fn import_place(text: &str) -> Range<usize> {
    let last =
        scan::directives(text).links.into_iter().rfind(|link| link.kind != Kind::Hash).map(|link| link.range.end);
    let named = || Lexer::new(text).next().filter(|first| first.kind == Kind::KwModule).map(|first| first.offset);
    let start = last.or_else(named).and_then(|offset| Some(offset + text[offset..].find('\n')? + 1)).unwrap_or(0);
    start..start
}
