//! Finds the entry points, with their generic arguments and stages.

use rustc_hash::FxHashMap;

use super::{Choice, Entry, Linker, MarkedEntry};
use crate::base::Named;
use crate::check::{Checker, Term};
use crate::ir::Stage;
use crate::model::{DeclId, DeclRef, Kind, Ty};
use crate::source::{Diagnostic, Span, Warning, closest};
use crate::syntax::ast::{Expr, ExprKind};
use crate::syntax::attributes::AttributeKind;

impl<'a> Linker<'_, 'a> {
    pub(super) fn is_marked_entry(&self, id: DeclId) -> bool {
        let decl = &self.checker.decls[id];
        decl.kind == Kind::Function
            && self.checker.has_body(id)
            && (decl.ast.has_attribute(AttributeKind::Shader)
                || decl.ast.has_attribute(AttributeKind::NumThreads) && decl.params.is_empty())
    }

    pub(super) fn marked_entry(&mut self, id: DeclId) -> Option<MarkedEntry> {
        let stage = self.is_marked_entry(id).then(|| self.entry_stage(id, None))??;
        let mut path: Vec<_> = self.checker.enclosing(id).map(|scope| self.checker.decls[scope].name).collect();
        path.retain(|name| !name.is_empty());
        path.reverse();
        let generic_parameters = self.checker.decls[id].params.iter().map(|&param| self.checker.show(param)).collect();
        Some(MarkedEntry { name: path.join("::"), stage, generic_parameters })
    }

    pub(super) fn check_entry_names(&mut self, entries: &[Entry<'a>]) {
        let mut seen = FxHashMap::default();
        for entry in entries {
            let decl = self.checker.decls[entry.function.decl];
            if let Some(first) = seen.insert((entry.name, entry.stage), decl.span) {
                let error = Diagnostic::error(
                    decl.span,
                    format!("there are two {} entry points named `{}`", entry.stage.name(), entry.name),
                );
                self.checker.report(error.with_label(first, "the first"));
            }
        }
    }

    /// Finds the entry point that `choice` names. If there is none, the error points at `end`, the end of the last
    /// file.
    pub(super) fn requested_entry(&mut self, choice: &Choice, roots: &[DeclId], end: Span) -> Option<Entry<'a>> {
        let request = &choice.request;
        let written = self.checker.syntax.parse_expression("-entry", &request.name)?;
        let (written, arguments) = match written.kind {
            ExprKind::Specialize(&(function, arguments)) => (function, arguments),
            _ => (written, &[][..]),
        };
        let searched = choice.module.map_or(roots, |index| roots.get(index..=index).unwrap_or_default());
        let found = searched.iter().find_map(|&root| {
            self.checker.in_scope(root, |checker| match checker.blank_body().quietly(|body| body.term(written)).0 {
                Term::Functions(overloads) => {
                    Some((root, overloads)).filter(|_| !checker.decls[overloads.found[0].decl].is_library())
                }
                _ => None,
            })
        });
        let Some((root, overloads)) = found else {
            let decls = &self.checker.decls;
            let functions = || decls.as_slice().iter().filter(|it| it.kind == Kind::Function && !it.is_library());
            let home = functions().find(|it| it.name == request.name).and_then(|it| Some(decls[it.parent?]));
            let hint = match home.filter(|home| !home.name.is_empty()) {
                Some(home) => Some(format!("; the one of that name is inside `{}`", home.name)),
                None => closest(&request.name, functions().map(|it| it.name).filter(|&name| name != request.name))
                    .map(|meant| format!("; did you mean `{meant}`?")),
            };
            let message = format!("there is no function `{}` to be the entry point", request.name);
            self.checker.error(end, message + &hint.unwrap_or_default());
            return None;
        };
        let mut defined: Vec<_> = overloads
            .found
            .iter()
            .filter(|found| self.checker.has_body(found.decl) && !self.checker.decls[found.decl].is_library())
            .collect();
        if defined.iter().any(|found| self.is_marked_entry(found.decl)) {
            defined.retain(|found| self.is_marked_entry(found.decl));
        }
        let [only] = defined[..] else {
            let problem = if defined.is_empty() { "has no body" } else { "is overloaded" };
            self.checker.error(
                self.checker.decls[overloads.found[0].decl].span,
                format!("the entry point `{}` {problem}", request.name),
            );
            return None;
        };
        let mut given = only.outer.to_vec();
        for argument in arguments {
            given.push(self.entry_argument(argument, root, roots)?);
        }
        let entry = self.entry(only.decl, &given, request.stage)?;
        let new_name = choice.new_name.as_deref().map(|name| &*self.checker.arena.alloc_str(name));
        Some(Entry { name: new_name.unwrap_or(entry.name), ..entry })
    }

    /// A generic argument as the entry point's own module reads it, or else as the first linked module that can.
    fn entry_argument(&mut self, written: &'a Expr<'a>, own: DeclId, roots: &[DeclId]) -> Option<Ty> {
        let mut first_error = None;
        for &root in std::iter::once(&own).chain(roots) {
            let read = |checker: &mut Checker<'a>| checker.blank_body().quietly(|body| body.generic_argument(written));
            match self.checker.in_scope(root, read) {
                (argument, None) => return Some(argument),
                (_, error) => first_error = first_error.or(error),
            }
        }
        self.checker.report(first_error?);
        None
    }

    pub(super) fn entry(&mut self, id: DeclId, given: &[Ty], requested: Option<Stage>) -> Option<Entry<'a>> {
        let decl = self.checker.decls[id];
        let problem = match self.checker.solve(self.checker.start_inference(id, given)) {
            _ if self.checker.signature(id).this.is_some() => "an entry point cannot be a method".to_string(),
            _ if self.checker.signature(id).throws.is_some() => "an entry point cannot throw".to_string(),
            _ if self.returns_opaque(id) => {
                "an entry point cannot return a resource, a stream or a mesh output".to_string()
            }
            Err(param) => format!(
                "the entry point needs an argument for `{}`, as in `-entry \"{}<...>\"`",
                self.checker.show(param),
                decl.name
            ),
            Ok(args) => match self.checker.broken_constraint(id, args) {
                Some(problem) => problem,
                None => {
                    return Some(Entry {
                        name: decl.name,
                        function: DeclRef { decl: id, args },
                        stage: self.entry_stage(id, requested)?,
                    });
                }
            },
        };
        self.checker.error(decl.span, problem);
        None
    }

    fn returns_opaque(&mut self, function: DeclId) -> bool {
        let result = self.checker.signature(function).result;
        self.checker
            .contains(result, &|checker, part| checker.intrinsic_of(part).is_some_and(|(kind, _)| kind != "handle"))
    }

    fn entry_stage(&mut self, id: DeclId, requested: Option<Stage>) -> Option<Stage> {
        let decl = self.checker.decls[id];
        let Some(written) = decl.ast.attribute(AttributeKind::Shader).and_then(|shader| shader.args.first()) else {
            let grouped =
                if decl.ast.has_attribute(AttributeKind::OutputTopology) { Stage::Mesh } else { Stage::Compute };
            let stage = requested.or(decl.ast.has_attribute(AttributeKind::NumThreads).then_some(grouped));
            if stage.is_none() {
                let error = Diagnostic::error(decl.span, format!("the stage of `{}` is not known", decl.name));
                self.checker.report(error.with_note("mark it, as in `[shader(\"vertex\")]`, or pass `-stage`"));
            }
            return stage;
        };
        let declared = written.as_word().and_then(Stage::from_source_name);
        match (declared, requested) {
            (None, _) => self.checker.error(written.span, "this is not the name of a stage that Argot compiles"),
            (Some(declared), Some(requested)) if declared != requested => {
                let name = requested.name();
                self.checker.warn(
                    Warning::StageOverridden,
                    written.span,
                    format!("`{}` is compiled as a {name} shader, as the command line asks", decl.name),
                );
            }
            _ => {}
        }
        requested.or(declared)
    }
}
