//! Puts checked modules together as one program: its entry points, its shader parameters, and the conformances that it
//! is linked with.

mod entries;
#[cfg(all(feature = "cli", feature = "run"))]
mod gradient;
mod kernels;
mod order;
mod queries;

#[cfg(all(feature = "cli", feature = "run"))]
pub use gradient::{GradientHarness, gradient_harness};
pub use kernels::Kernel;
pub use queries::Queries;

use crate::check::Checker;
use crate::ir::Stage;
use crate::model::{DeclId, DeclRef, Kind, ModuleId, Storage, Ty};
use crate::source::Span;
use crate::syntax::modifiers::ModifierKind;

#[derive(Clone, Debug)]
pub struct EntryRequest {
    pub name: String,
    pub stage: Option<Stage>,
}

/// A request with what only a host's program can add to it.
#[derive(Clone, Debug)]
pub struct Choice {
    pub request: EntryRequest,
    /// The place among the linked modules of the only one to look in.
    pub module: Option<usize>,
    pub new_name: Option<String>,
    /// It gets an output of its own, so another may have its name.
    pub is_apart: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub function: DeclRef<'a>,
    pub stage: Stage,
}

/// An entry point as its module declares it.
pub struct MarkedEntry {
    /// With its namespaces.
    pub name: String,
    pub stage: Stage,
    pub generic_parameters: Vec<String>,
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
    /// Further entry points, and the structs marked `[PyExport]`, for a target that has kernels.
    pub kernels: Vec<Kernel<'a>>,
    pub exported_types: Vec<Ty>,
    /// Shader parameters and specialisation constants, in the order that layout takes them.
    pub parameters: Vec<DeclId>,
    pub conformances: Vec<LinkedConformance>,
    /// Global `in` and `out` variables.
    pub varyings: Vec<DeclId>,
    /// A type whose layout is asked for. It is lowered as a parameter without a name.
    pub measured: Option<Ty>,
    /// Only its layout is wanted, and a host may still link other values for its `extern` constants.
    pub is_provisional: bool,
}

/// With no request, every function marked as an entry point in `modules` is one.
pub fn link<'a>(
    checker: &mut Checker<'a>,
    modules: &[ModuleId],
    requests: &[EntryRequest],
    conformances: &[String],
) -> Program<'a> {
    let plain = |request| Choice { request, module: None, new_name: None, is_apart: false };
    let choices: Vec<_> = requests.iter().cloned().map(plain).collect();
    Linker { checker }.link(modules, (!choices.is_empty()).then_some(&choices), conformances)
}

/// With these entry points, even if there are none.
pub fn link_exactly<'a>(
    checker: &mut Checker<'a>,
    modules: &[ModuleId],
    choices: &[Choice],
    conformances: &[String],
) -> Program<'a> {
    Linker { checker }.link(modules, Some(choices), conformances)
}

/// The functions that `modules` mark as entry points, generic ones too.
pub fn marked_entries(checker: &mut Checker, modules: &[ModuleId]) -> Vec<MarkedEntry> {
    let own = checker.decls.iter().filter(|(_, decl)| modules.contains(&decl.module));
    let own: Vec<_> = own.map(|(id, _)| id).collect();
    let mut linker = Linker { checker };
    own.into_iter().filter_map(|id| linker.marked_entry(id)).collect()
}

struct Linker<'c, 'a> {
    checker: &'c mut Checker<'a>,
}

impl<'a> Linker<'_, 'a> {
    fn link(&mut self, modules: &[ModuleId], requests: Option<&[Choice]>, conformances: &[String]) -> Program<'a> {
        let mut program = Program::default();
        // After a syntax error, the missing declaration may be in the text that could not be parsed.
        if !self.checker.syntax.damage.is_empty() {
            self.checker.flush_diagnostics();
            return program;
        }
        let last_file = modules.last().map(|&module| self.checker.modules[module].files[0].source);
        let end = last_file.map_or(0, |file| self.checker.syntax.sources.span(file).end);
        let end = Span { start: end, end };
        let roots: Vec<_> = modules.iter().map(|&module| self.checker.modules[module].files[0].root).collect();
        let mut declared: Vec<_> =
            self.checker.decls.iter().filter(|(_, decl)| !decl.is_library()).map(|(id, _)| id).collect();
        declared.sort_by_key(|&id| (!modules.contains(&self.checker.decls[id].module), self.checker.decls[id].module));
        program.parameters = declared.iter().copied().filter(|&id| self.is_parameter(id)).collect();
        self.sort_for_layout(&mut program.parameters, modules);
        let is_varying = |&id: &DeclId| {
            self.checker.decls[id].kind == Kind::Variable && matches!(self.checker.storage(id), Storage::Varying { .. })
        };
        program.varyings = declared.iter().copied().filter(is_varying).collect();
        program.entries =
            requests.into_iter().flatten().filter_map(|request| self.requested_entry(request, &roots, end)).collect();
        if requests.is_none() {
            let own = declared.iter().filter(|&&id| modules.contains(&self.checker.decls[id].module));
            let marked: Vec<_> = own.copied().filter(|&id| self.is_marked_entry(id)).collect();
            program.entries = marked.into_iter().filter_map(|id| self.entry(id, &[], None)).collect();
        }
        if !requests.into_iter().flatten().any(|request| request.is_apart) {
            self.check_entry_names(&program.entries);
        }
        program.kernels = self.kernels(&declared);
        program.exported_types = self.exported_types(&declared);
        if let Some(&root) = roots.first() {
            program.conformances = conformances.iter().filter_map(|text| self.linked_conformance(text, root)).collect();
        }
        program.conformances.extend(declared.into_iter().flat_map(|id| self.exported_conformances(id)));
        self.checker.check_obligations();
        self.checker.flush_diagnostics();
        program
    }

    fn is_parameter(&self, id: DeclId) -> bool {
        match self.checker.decls[id].kind {
            Kind::BufferBlock => true,
            Kind::Variable => matches!(self.checker.storage(id), Storage::Parameter | Storage::SpecializationConstant),
            _ => false,
        }
    }

    /// `Type:Interface` or `Type:Interface=7`
    fn linked_conformance(&mut self, text: &str, root: DeclId) -> Option<LinkedConformance> {
        let (types, id) =
            text.split_once('=').map_or((text, None), |(types, id)| (types, Some(id.trim().parse::<u32>())));
        let types = types.replace("::", ".");
        let (Some((ty, interface)), Ok(id)) = (types.split_once(':'), id.transpose()) else {
            self.checker.error(
                Span::NONE,
                format!("`-conformance {text}` should look like `Type:Interface` or `Type:Interface=1`"),
            );
            return None;
        };
        let (ty, interface) = (
            self.checker.syntax.parse_expression("-conformance", ty)?,
            self.checker.syntax.parse_expression("-conformance", interface)?,
        );
        self.checker.in_scope(root, |checker| {
            let span = ty.span;
            let [ty, interface] =
                [ty, interface].map(|ty| checker.seeing_all(|checker| checker.blank_body().type_expr(ty)));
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
        let decl = self.checker.decls[id];
        if decl.kind != Kind::Struct || !decl.ast.has_modifier(ModifierKind::Export) || !decl.params.is_empty() {
            return Vec::new();
        }
        let ty = self.checker.self_type(id);
        self.checker.supertypes(ty).iter().map(|&interface| LinkedConformance { ty, interface, id: None }).collect()
    }
}
