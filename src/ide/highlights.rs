//! What an editor draws over the text: the sort of each name, and the types and parameter names that are not written.

use std::ops::Range;
use std::path::Path;

use super::analysis::Analysis;
use super::bodies::Body;
use super::names::Meaning;
use super::text::is_word_part;
use super::{Sort, Workspace};
use crate::check::trace::Call;
use crate::model::{Kind, Ty};
use crate::syntax::ast::{DeclKind, ExprKind, Name};

#[derive(Clone, Debug, PartialEq)]
pub struct Highlight {
    pub range: Range<usize>,
    pub sort: Sort,
    pub is_declaration: bool,
    pub is_built_in: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    pub offset: usize,
    /// A type, or else the name of a parameter.
    pub is_type: bool,
    pub text: String,
}

impl Highlight {
    fn moved(&self, to: impl Fn(usize) -> usize) -> Highlight {
        Highlight { range: to(self.range.start)..to(self.range.end), ..self.clone() }
    }
}

impl Workspace {
    /// In order. Those of a body are kept until it changes, or something outside bodies does.
    pub fn highlights(&mut self, path: &Path) -> Option<Vec<Highlight>> {
        let mut all = Vec::new();
        for batch in self.revise(path)?.document.batches(|body| body.highlights.is_none()) {
            all = self.highlight(path, batch)?;
        }
        for body in &self.open.get(path)?.document.bodies {
            all.extend(body.highlights.iter().flatten().map(|found| found.moved(|offset| offset + body.range.start)));
        }
        all.sort_by_key(|found| found.range.start);
        Some(all)
    }

    /// Gives the bodies in `batch` their highlights, and returns those that are outside bodies.
    fn highlight(&mut self, path: &Path, batch: Range<usize>) -> Option<Vec<Highlight>> {
        let is_due = |body: &Body| body.highlights.is_none() && body.touches(&batch);
        let text = self.text_keeping(path, is_due)?;
        let (mut all, read) = self.analyze(path, &text, |it| Some((it.highlights(), it.files_read())))?;
        let document = &mut self.rest_on(path, read)?.document;
        for body in document.bodies.iter_mut().filter(|body| is_due(body)) {
            let Range { start, end } = body.range;
            let [first, after] = [start, end].map(|offset| all.partition_point(|found| found.range.start < offset));
            body.highlights = Some(all[first..after].iter().map(|found| found.moved(|at| at - start)).collect());
        }
        all.retain(|found| document.body_at(found.range.start).is_none());
        Some(all)
    }

    pub fn hints(&mut self, path: &Path, range: Range<usize>) -> Option<Vec<Hint>> {
        let text = self.text_keeping(path, |body| body.touches(&range))?;
        let mut all = self.analyze(path, &text, |analysis| Some(analysis.hints(range.clone())))?;
        all.retain(|hint| (range.start..=range.end).contains(&hint.offset));
        all.sort_by_key(|hint| hint.offset);
        all.dedup_by_key(|hint| hint.offset);
        Some(all)
    }
}

impl<'a> Analysis<'_, 'a> {
    fn highlights(&mut self) -> Vec<Highlight> {
        let trace = self.trace(0..self.text().len());
        let occurrences = self.occurrences(&trace).into_iter();
        let mut all = Vec::from_iter(occurrences.filter_map(|found| {
            let is_built_in = match found.meaning {
                Meaning::Decl(declared) => self.decls[declared.decl].is_library(),
                meaning => matches!(meaning, Meaning::Intrinsic(_)),
            };
            let (range, sort) = (self.range(found.name.span)?, self.sort(found.meaning));
            let is_name =
                !matches!(sort, Sort::Keyword | Sort::Constructor) && found.name.text.chars().all(is_word_part);
            is_name.then_some(Highlight { range, sort, is_declaration: found.is_declaration, is_built_in })
        }));
        all.dedup_by_key(|found| found.range.start);
        all
    }

    fn hints(&mut self, range: Range<usize>) -> Vec<Hint> {
        let trace = self.trace(range);
        let mut variables = Vec::from_iter(trace.locals.iter().map(|local| (local.name, local.ty)));
        for (_, id) in self.declared() {
            if let DeclKind::Variable { ty: None, .. } = self.decls[id].ast.kind {
                variables.push((self.decls[id].ast.name, self.type_of(id)));
            }
        }
        let mut all = Vec::from_iter(variables.into_iter().filter_map(|(name, ty)| self.type_hint(name, ty)));
        trace.calls.iter().for_each(|call| self.add_parameter_hints(call, &mut all));
        all
    }

    fn type_hint(&self, name: Name, ty: Ty) -> Option<Hint> {
        let (text, range) = (self.text(), self.range(name.span)?);
        let keyword = text.get(..range.start)?.trim_end().rsplit(|it| !is_word_part(it)).next()?;
        let is_deduced = matches!(keyword, "let" | "var") && text.get(range.end..)?.trim_start().starts_with('=');
        (is_deduced && !self.types.has_error(ty)).then(|| Hint {
            offset: range.end,
            is_type: true,
            text: self.show(ty),
        })
    }

    fn add_parameter_hints(&self, call: &Call<'a>, hints: &mut Vec<Hint>) {
        let Some(callee) = call.chosen.map(|chosen| self.decls[chosen.decl]) else { return };
        let is_written_here = self.syntax.sources.snippet(call.name.span) == Some(call.name.text);
        if !is_written_here || callee.name != call.name.text && callee.kind != Kind::Constructor {
            return;
        }
        for (param, arg) in callee.ast.params().iter().zip(call.args) {
            let name = param.name.text;
            // The `x` of `sin(x)` tells nothing, and nor does a name that the argument has too.
            let is_plain = name.is_empty() || callee.is_library() && name.len() == 1 || param.is_rest();
            let is_repeated =
                matches!(arg.kind, ExprKind::Name(text) | ExprKind::Member(_, &Name { text, .. }) if text == name);
            let start = self.range(arg.span).filter(|_| !is_plain && !is_repeated).map(|range| range.start);
            hints.extend(start.map(|offset| Hint { offset, is_type: false, text: name.into() }));
        }
    }
}
