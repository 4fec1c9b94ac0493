//! The program as a whole: its modules, its entry points, and the conformances that it is linked with.

use rustc_hash::FxHashMap;

use super::Checker;
use super::decls::{DeclId, Kind};
use super::expr::Term;
use super::headers::Storage;
use super::types::{DeclRef, Ty};
use crate::ir::{Named, Stage};
use crate::source::{Diagnostic, FileId, Span, closest};
use crate::syntax::ast;

const CONFLICTING_STAGE_WARNING: u32 = 38006;

#[derive(Clone, Debug)]
pub struct EntryRequest {
    pub name: String,
    pub stage: Option<Stage>,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub function: DeclRef<'a>,
    pub stage: Stage,
}

/// A type that values of an interface may hold though no code of the program puts it there.
#[derive(Clone, Copy, Debug)]
pub struct LinkedConformance {
    pub ty: Ty,
    pub interface: Ty,
    /// The number that hosts and `createDynamicObject` know it by.
    pub id: Option<u32>,
}

#[derive(Debug, Default)]
pub struct Program<'a> {
    pub entries: Vec<Entry<'a>>,
    /// Shader parameters and specialisation constants, in the order that layout takes them.
    pub parameters: Vec<DeclId>,
    pub conformances: Vec<LinkedConformance>,
    /// Global `in` and `out` variables.
    pub varyings: Vec<DeclId>,
}

impl<'a> Checker<'a> {
    /// With no request, every function marked as an entry point in `units` is one.
    pub fn check_program(
        &mut self,
        units: &[(FileId, &'a ast::Unit<'a>)],
        requests: &[EntryRequest],
        conformances: &[String],
    ) -> Program<'a> {
        let modules: Vec<_> = units.iter().map(|&(file, unit)| self.load_module(file, unit)).collect();
        let mut program = Program::default();
        if self.is_incomplete || self.syntax.diagnostics.has_errors() {
            self.flush_diagnostics();
            return program;
        }
        self.validate_all();
        let end = units.last().map_or(0, |unit| self.syntax.sources.span(unit.0).end);
        let end = Span { start: end, end };
        let roots: Vec<_> = modules.iter().map(|&module| self.modules[module].files[0].root).collect();
        let mut declared: Vec<_> = self.decls.iter().filter(|(_, decl)| !decl.is_library()).map(|(id, _)| id).collect();
        declared.sort_by_key(|&id| (!modules.contains(&self.decls[id].module), self.decls[id].module));
        program.parameters = declared.iter().copied().filter(|&id| self.is_parameter(id)).collect();
        self.sort_for_layout(&mut program.parameters, &modules);
        let is_varying =
            |&id: &DeclId| self.decls[id].kind == Kind::Variable && matches!(self.storage(id), Storage::Varying { .. });
        program.varyings = declared.iter().copied().filter(is_varying).collect();
        program.entries = requests.iter().filter_map(|request| self.requested_entry(request, &roots, end)).collect();
        if requests.is_empty() {
            let own = declared.iter().filter(|&&id| modules.contains(&self.decls[id].module));
            let marked: Vec<_> = own.copied().filter(|&id| self.is_marked_entry(id)).collect();
            program.entries = marked.into_iter().filter_map(|id| self.entry(id, &[], None)).collect();
        }
        self.check_entry_names(&program.entries);
        if let Some(&root) = roots.first() {
            program.conformances = conformances.iter().filter_map(|text| self.linked_conformance(text, root)).collect();
        }
        program.conformances.extend(declared.into_iter().flat_map(|id| self.exported_conformances(id)));
        self.check_obligations();
        self.flush_diagnostics();
        program
    }

    fn is_parameter(&self, id: DeclId) -> bool {
        match self.decls[id].kind {
            Kind::BufferBlock => true,
            Kind::Variable => matches!(self.storage(id), Storage::Parameter | Storage::SpecializationConstant),
            _ => false,
        }
    }

    fn is_marked_entry(&self, id: DeclId) -> bool {
        let decl = &self.decls[id];
        decl.kind == Kind::Function
            && self.has_body(id)
            && (decl.ast.has_attribute("shader") || decl.ast.has_attribute("numthreads") && decl.params.is_empty())
    }

    fn check_entry_names(&mut self, entries: &[Entry<'a>]) {
        let mut seen = FxHashMap::default();
        for entry in entries {
            let decl = self.decls[entry.function.decl];
            if let Some(first) = seen.insert((decl.name, entry.stage), decl.span) {
                let error = Diagnostic::error(
                    decl.span,
                    format!("there are two {} entry points named `{}`", entry.stage.name(), decl.name),
                );
                self.report(error.with_label(first, "the first"));
            }
        }
    }

    /// `end` is that of the last file, where the search gives up.
    fn requested_entry(&mut self, request: &EntryRequest, roots: &[DeclId], end: Span) -> Option<Entry<'a>> {
        let written = self.syntax.parse_expression("-entry", &request.name)?;
        let found = roots.iter().find_map(|&root| {
            self.in_scope(root, |checker| match checker.quietly(|checker| checker.term(written)).0 {
                Term::Functions(overloads) => {
                    Some(overloads).filter(|overloads| !checker.decls[overloads.found[0].decl].is_library())
                }
                _ => None,
            })
        });
        let Some(overloads) = found else {
            let functions = self.decls.iter().filter(|(_, decl)| decl.kind == Kind::Function && !decl.is_library());
            let meant = closest(&request.name, functions.map(|(_, decl)| decl.name))
                .map(|meant| format!("; did you mean `{meant}`?"));
            self.error(
                end,
                format!("there is no function `{}` to be the entry point{}", request.name, meant.unwrap_or_default()),
            );
            return None;
        };
        let mut defined: Vec<_> = overloads
            .found
            .iter()
            .filter(|found| self.has_body(found.decl) && !self.decls[found.decl].is_library())
            .collect();
        if defined.iter().any(|found| self.is_marked_entry(found.decl)) {
            defined.retain(|found| self.is_marked_entry(found.decl));
        }
        let [only] = defined[..] else {
            let problem = if defined.is_empty() { "has no body" } else { "is overloaded" };
            self.error(
                self.decls[overloads.found[0].decl].span,
                format!("the entry point `{}` {problem}", request.name),
            );
            return None;
        };
        self.entry(only.decl, &[only.outer, overloads.explicit.unwrap_or_default()].concat(), request.stage)
    }

    fn entry(&mut self, id: DeclId, given: &[Ty], requested: Option<Stage>) -> Option<Entry<'a>> {
        let decl = self.decls[id];
        let problem = match self.solve(self.start_inference(id, given)) {
            _ if self.signature(id).this.is_some() => "an entry point cannot be a method".to_string(),
            _ if self.returns_opaque(id) => {
                "an entry point cannot return a resource, a stream or a mesh output".to_string()
            }
            Err(param) => format!(
                "the entry point needs an argument for `{}`, as in `-entry \"{}<...>\"`",
                self.show(param),
                decl.name
            ),
            Ok(args) => match self.broken_constraint(id, args) {
                Some(problem) => problem,
                None => {
                    return Some(Entry {
                        function: DeclRef { decl: id, args },
                        stage: self.entry_stage(id, requested)?,
                    });
                }
            },
        };
        self.error(decl.span, problem);
        None
    }

    fn returns_opaque(&mut self, function: DeclId) -> bool {
        let result = self.signature(function).result;
        self.contains(result, &|checker, part| checker.intrinsic_of(part).is_some())
    }

    fn entry_stage(&mut self, id: DeclId, requested: Option<Stage>) -> Option<Stage> {
        let decl = self.decls[id];
        let Some(written) = decl.ast.attribute("shader").and_then(|shader| shader.args.first()) else {
            let grouped = if decl.ast.has_attribute("outputtopology") { Stage::Mesh } else { Stage::Compute };
            let stage = requested.or(decl.ast.has_attribute("numthreads").then_some(grouped));
            if stage.is_none() {
                let error = Diagnostic::error(decl.span, format!("the stage of `{}` is not known", decl.name));
                self.report(error.with_note("mark it, as in `[shader(\"vertex\")]`, or pass `-stage`"));
            }
            return stage;
        };
        let declared = written.as_word().and_then(Stage::from_source_name);
        match (declared, requested) {
            (None, _) => self.error(written.span, "this is not the name of a stage that Argot compiles"),
            (Some(declared), Some(requested)) if declared != requested => {
                let name = requested.name();
                self.warn(
                    CONFLICTING_STAGE_WARNING,
                    written.span,
                    format!("`{}` is compiled as a {name} shader, as the command line asks", decl.name),
                );
            }
            _ => {}
        }
        requested.or(declared)
    }

    /// `Type:Interface` or `Type:Interface=7`
    fn linked_conformance(&mut self, text: &str, root: DeclId) -> Option<LinkedConformance> {
        let (types, id) =
            text.split_once('=').map_or((text, None), |(types, id)| (types, Some(id.trim().parse::<u32>())));
        let types = types.replace("::", ".");
        let (Some((ty, interface)), Ok(id)) = (types.split_once(':'), id.transpose()) else {
            self.error(
                Span::NONE,
                format!("`-conformance {text}` should look like `Type:Interface` or `Type:Interface=1`"),
            );
            return None;
        };
        let (ty, interface) = (
            self.syntax.parse_expression("-conformance", ty)?,
            self.syntax.parse_expression("-conformance", interface)?,
        );
        self.in_scope(root, |checker| {
            checker.cx.sees_all = true;
            let (span, ty, interface) = (ty.span, checker.type_expr(ty), checker.type_expr(interface));
            if ty == Ty::ERROR || interface == Ty::ERROR {
                return None;
            }
            if checker.is_interface(ty) || !checker.is_interface(interface) {
                checker.error(span, format!("`-conformance {text}` must name a concrete type, and then an interface"));
            } else if !checker.conforms(ty, interface) {
                checker
                    .error(span, format!("`{}` does not conform to `{}`", checker.show(ty), checker.show(interface)));
            }
            Some(LinkedConformance { ty, interface, id })
        })
    }

    fn exported_conformances(&mut self, id: DeclId) -> Vec<LinkedConformance> {
        let decl = self.decls[id];
        if decl.kind != Kind::Struct || !decl.ast.has_modifier("export") || !decl.params.is_empty() {
            return Vec::new();
        }
        let ty = self.self_type(id);
        self.supertypes(ty).iter().map(|&interface| LinkedConformance { ty, interface, id: None }).collect()
    }

    /// The function that `[patchconstantfunc("name")]` on `entry` names.
    pub fn function_named(&mut self, entry: DeclId, name: &'a str, span: Span) -> Option<DeclRef<'a>> {
        self.in_scope(entry, |checker| match checker.name_term(name, span) {
            Term::Functions(overloads) if checker.decls[overloads.found[0].decl].params.is_empty() => {
                Some(DeclRef { decl: overloads.found[0].decl, args: &[] })
            }
            term => {
                if !term.is_error() {
                    checker.error(span, format!("`{name}` is not a plain function"));
                }
                None
            }
        })
    }
}
