//! Publishes problems, and offers their fixes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use argotc::ide::Problem;
use lsp_types::notification::PublishDiagnostics;
use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity,
    NumberOrString, PublishDiagnosticsParams,
};

use crate::server::Server;

/// The problems that each open file has shown, some of which may lie in closed files.
pub type Published = HashMap<PathBuf, Vec<Problem>>;

impl Server {
    pub fn diagnose(&mut self, path: &Path) {
        let problems = self.workspace.problems(path);
        self.publish(path, problems);
    }

    pub fn publish(&mut self, source: &Path, problems: Vec<Problem>) {
        let before = self.published.insert(source.into(), problems).unwrap_or_default();
        let closed = before.iter().chain(&self.published[source]).map(|problem| problem.place.path.clone());
        let mut paths = Vec::from_iter(closed.filter(|path| !self.versions.contains_key(path)).chain([source.into()]));
        paths.sort();
        paths.dedup();
        for path in paths {
            let version = self.versions.get(&path).copied();
            let mut shown = Vec::new();
            // An open file speaks for itself.
            for (_, problems) in self.published.iter().filter(|(source, _)| version.is_none() || **source == path) {
                let new =
                    Vec::from_iter(problems.iter().filter(|it| it.place.path == path && !shown.contains(*it)).cloned());
                shown.extend(new);
            }
            let diagnostics = shown.iter().filter_map(|problem| self.diagnostic(problem)).collect();
            if let Some(uri) = self.addresses.uri(&path) {
                crate::transport::notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
            }
        }
    }

    fn diagnostic(&mut self, problem: &Problem) -> Option<Diagnostic> {
        let related = problem.related.iter().filter_map(|(place, message)| {
            Some(DiagnosticRelatedInformation { location: self.location(place)?, message: message.clone() })
        });
        let related = Vec::from_iter(related);
        Some(Diagnostic {
            range: self.location(&problem.place)?.range,
            severity: Some(if problem.is_error { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
            code: problem.code.map(|code| NumberOrString::Number(code as i32)),
            source: Some("argot".into()),
            message: problem.message.clone(),
            related_information: (!related.is_empty()).then_some(related),
            ..Diagnostic::default()
        })
    }

    /// For the problems on the lines of the range, as the text is now.
    pub fn quick_fixes(&mut self, params: CodeActionParams) -> Option<Vec<CodeAction>> {
        let file = self.document(&params.text_document.uri)?;
        if params.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
            return Some(Vec::new());
        }
        if self.workspace.undiagnosed().contains(&file.path) {
            self.diagnose(&file.path);
        }
        let is_near = |problem: &&Problem| {
            let lines = file.range(&problem.place.range);
            let is_on_lines = lines.start.line <= params.range.end.line && params.range.start.line <= lines.end.line;
            problem.place.path == file.path && is_on_lines
        };
        let near = Vec::from_iter(self.published.get(&file.path)?.iter().filter(is_near).cloned());
        let action = |problem: &Problem| {
            let fix = problem.fix.as_ref()?;
            Some(CodeAction {
                title: fix.title.clone(),
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![self.diagnostic(problem)?]),
                edit: Some(self.workspace_edit(std::slice::from_ref(&fix.place), &fix.text)),
                is_preferred: Some(true),
                ..CodeAction::default()
            })
        };
        Some(near.iter().filter_map(action).collect())
    }
}
