//! `[require]`. What a function declares must cover what it uses, and what an entry point uses must suit its target,
//! stage and profile. As in slangc, a function that declares nothing needs whatever its body does, and a call through
//! an interface needs only what the interface declares.

use rustc_hash::FxHashSet;

use crate::base::Named;
use crate::check::Checker;
use crate::ir::Stage;
use crate::model::tree::{Expr, ExprKind, Stmt, StmtKind};
use crate::model::{DeclId, Kind};
use crate::source::{Diagnostic, Span, closest};
use crate::syntax::ast::{self, DeclKind};
use crate::syntax::attributes::AttributeKind;
use crate::target::{Capability, Language, Needs, Target};

/// The capabilities in each `[require]` on a declaration and around it.
type Requirement = Vec<Vec<Capability>>;

/// A declaration that some code names, with the index of the use that led into that code.
#[derive(Clone, Copy)]
struct Use {
    decl: DeclId,
    span: Span,
    outer: Option<usize>,
}

fn requires<'d>(decl: &'d ast::Decl) -> impl Iterator<Item = &'d ast::Attribute<'d>> {
    decl.attributes.iter().filter(|attribute| attribute.kind == Some(AttributeKind::Require))
}

fn capabilities(attribute: &ast::Attribute) -> Vec<Capability> {
    attribute.args.iter().filter_map(|arg| Capability::find(arg.as_word()?)).collect()
}

/// Empty if the target cannot meet it.
fn alternatives(requirement: &Requirement, language: Language) -> Vec<Needs> {
    requirement.iter().filter_map(|all| Needs::of(all, language)).collect()
}

/// `None` if no alternative allows the stage.
fn atoms_in(alternatives: &[Needs], stage: Stage) -> Option<Vec<&'static str>> {
    let mut allowing = alternatives.iter().filter(|needs| needs.allows(stage.name())).peekable();
    allowing.peek()?;
    Some(allowing.flat_map(|needs| needs.atoms.iter().copied()).collect())
}

/// The first of `needed` that is neither held nor a part of the stage itself.
fn first_missing(needed: &[&'static str], held: &[&str], stage: Stage, language: Language) -> Option<&'static str> {
    let mut missing = needed.iter().copied().filter(|atom| !held.contains(atom)).peekable();
    missing.peek()?;
    let own = match stage {
        Stage::Mesh | Stage::Amplification => Capability::find("meshshading"),
        _ => Capability::find("raytracing").filter(|_| stage.is_ray_tracing()),
    };
    let own = Needs::of(own.as_slice(), language).map_or(Vec::new(), |needs| needs.atoms);
    missing.find(|atom| !own.contains(atom))
}

impl<'a> Checker<'a> {
    pub(super) fn check_requirements(&mut self, id: DeclId) {
        let decl = self.decls[id];
        requires(decl.ast).for_each(|attribute| self.check_require_attribute(attribute));
        if self.options.ignores_capabilities {
            return;
        }
        if decl.kind.is_callable() || decl.kind == Kind::Accessor {
            let fault =
                Some(self.requirement(id)).filter(|own| !own.is_empty()).and_then(|own| self.undeclared_use(id, &own));
            fault.into_iter().for_each(|fault| self.report(fault));
        } else if matches!(decl.kind, Kind::Struct | Kind::Interface) && requires(decl.ast).next().is_some() {
            self.check_against_bases(id);
        }
    }

    fn check_require_attribute(&mut self, attribute: &ast::Attribute) {
        for arg in attribute.args.iter().filter(|arg| arg.as_word().and_then(Capability::find).is_none()) {
            let likely = arg.as_word().and_then(|name| closest(name, Capability::all().map(|known| known.name)));
            let hint = likely.map(|likely| format!("; did you mean `{likely}`?"));
            self.error(arg.span, format!("this is not the name of a capability{}", hint.unwrap_or_default()));
        }
        let all = capabilities(attribute);
        let is_possible = |all: &[Capability]| Language::ALL.iter().any(|&language| Needs::of(all, language).is_some());
        if !is_possible(&all) && all.chunks(1).all(is_possible) {
            self.error(attribute.args[0].span, "no target has all of these; give each target a `[require]` of its own");
        }
    }

    fn requirement(&self, id: DeclId) -> Requirement {
        let file = self.modules[self.decls[id].module].files.first();
        let module = file.and_then(|file| self.syntax.parsed(file.source)?.decls.first());
        let module = module.filter(|decl| matches!(decl.kind, DeclKind::Module(_)));
        self.enclosing(id)
            .map(|outer| self.decls[outer].ast)
            .chain(module)
            .flat_map(requires)
            .map(capabilities)
            .collect()
    }

    fn undeclared_use(&mut self, id: DeclId, own: &Requirement) -> Option<Diagnostic> {
        let names = |requirement: &Requirement| Vec::from_iter(requirement.iter().flatten().map(|it| it.name));
        let is_entry = self.decls[id].ast.has_attribute(AttributeKind::Shader);
        for &language in Language::ALL.iter() {
            let offered = alternatives(own, language);
            let uses = if offered.is_empty() { Vec::new() } else { self.uses(id, language, None) };
            let names_stages = !is_entry && offered.iter().all(|needs| needs.stages.is_some());
            for (index, used) in uses.iter().enumerate() {
                let theirs = self.requirement(used.decl);
                if theirs.is_empty() || names(&theirs) == names(own) {
                    continue;
                }
                let (needed, target) = (alternatives(&theirs, language), language.name());
                let fault =
                    Stage::ALL.iter().find_map(|&stage| match (atoms_in(&offered, stage)?, atoms_in(&needed, stage)) {
                        _ if needed.is_empty() => Some(format!("cannot be used on the {target} target")),
                        (_, None) => names_stages.then(|| format!("cannot be used in the {} stage", stage.name())),
                        (held, Some(atoms)) => first_missing(&atoms, &held, stage, language)
                            .map(|atom| format!("needs `{atom}` on the {target} target")),
                    });
                if let Some(fault) = fault {
                    let error = Diagnostic::error(
                        self.decls[id].span,
                        format!("{}, which {fault}", self.who_uses(id, used.decl)),
                    );
                    let note = format!("the `[require]` of `{}` must cover all that it uses", self.decls[id].name);
                    return Some(self.with_chain(error, &uses, index).with_note(note));
                }
            }
        }
        None
    }

    /// A type that declares what it needs has the targets of its bases, and needs no more than they do.
    fn check_against_bases(&mut self, id: DeclId) {
        let own = self.requirement(id);
        for &base in self.bases(id) {
            let named = self.types.as_named(base).filter(|named| requires(self.decls[named.decl].ast).next().is_some());
            let Some(theirs) = named.map(|named| self.requirement(named.decl)) else { continue };
            let fault = Language::ALL.iter().find_map(|&language| {
                let (needed, offered) = (alternatives(&own, language), alternatives(&theirs, language));
                if needed.is_empty() != offered.is_empty() {
                    return Some(format!("only one of them is for the {} target", language.name()));
                }
                let missing =
                    |&stage| first_missing(&atoms_in(&needed, stage)?, &atoms_in(&offered, stage)?, stage, language);
                Stage::ALL.iter().find_map(missing).map(|atom| format!("it needs `{atom}` too"))
            });
            if let Some(fault) = fault {
                let message = format!(
                    "the `[require]` of `{}` does not fit that of `{}`: {fault}",
                    self.decls[id].name,
                    self.show(base)
                );
                self.error(self.decls[id].span, message);
            }
        }
    }

    /// What is amiss with the `[require]`s that these entry points have or reach.
    pub fn unmet_requirements(&mut self, entries: &[(DeclId, Stage)], target: &Target) -> Vec<Diagnostic> {
        let is_asked = self.decls.iter().any(|(_, decl)| !decl.is_library() && requires(decl.ast).next().is_some());
        if target.ignores_capabilities || !is_asked {
            return Vec::new();
        }
        entries.iter().flat_map(|&(entry, stage)| self.unmet_in_entry(entry, stage, target)).collect()
    }

    fn unmet_in_entry(&mut self, entry: DeclId, stage: Stage, target: &Target) -> Vec<Diagnostic> {
        let (language, span) = (target.language, self.decls[entry].span);
        let mut uses = self.uses(entry, language, Some(stage));
        uses.push(Use { decl: entry, span, outer: None });
        let mut faults = Vec::new();
        for (index, used) in uses.iter().enumerate() {
            let Some(theirs) = Some(self.requirement(used.decl)).filter(|theirs| !theirs.is_empty()) else { continue };
            let subject = match used.decl == entry {
                true => format!("`{}` has a `[require]`, so it", self.decls[entry].name),
                false => format!("{}, which", self.who_uses(entry, used.decl)),
            };
            let (needed, refuse) =
                (alternatives(&theirs, language), |place| format!("{subject} cannot be used {place}"));
            let fault = match atoms_in(&needed, stage) {
                _ if needed.is_empty() => {
                    Some(Diagnostic::error(span, refuse(format!("on the {} target", language.name()))))
                }
                None => Some(Diagnostic::error(span, refuse(format!("in the {} stage", stage.name())))),
                Some(atoms) => first_missing(&atoms, target.capabilities.atoms(), stage, language)
                    .and_then(|atom| target.beyond_profile(span, &subject, atom, target.keeps_to_profile)),
            };
            faults.extend(
                fault.map(|fault| if used.decl == entry { fault } else { self.with_chain(fault, &uses, index) }),
            );
        }
        faults
    }

    fn who_uses(&self, user: DeclId, used: DeclId) -> String {
        format!("`{}` uses `{}`", self.decls[user].name, self.decls[used].name)
    }

    fn with_chain(&self, diagnostic: Diagnostic, uses: &[Use], index: usize) -> Diagnostic {
        let outer = std::iter::successors(uses[index].outer, |&outer| uses[outer].outer).map(|outer| uses[outer]);
        outer.fold(diagnostic.with_label(uses[index].span, "used here"), |diagnostic, call| {
            diagnostic.with_label(call.span, format!("reached through this call of `{}`", self.decls[call.decl].name))
        })
    }

    /// The user's declarations that a function names, each once, also through functions that declare no requirement.
    fn uses(&mut self, root: DeclId, language: Language, stage: Option<Stage>) -> Vec<Use> {
        let (mut uses, mut seen, mut outer) = (Vec::<Use>::new(), FxHashSet::from_iter([root]), None);
        loop {
            let id = outer.map_or(root, |outer: usize| uses[outer].decl);
            let has_one_body =
                self.decls[id].kind != Kind::Variable && !self.is_requirement(id) && self.versions(id).len() <= 1;
            let is_inferred = has_one_body && (outer.is_none() || self.requirement(id).is_empty());
            if let Some(body) = is_inferred.then(|| self.body(id)).flatten() {
                visit_statement(&body.root, language, stage, &mut |expr| {
                    if let ExprKind::Call(&(used, _)) | ExprKind::Access(&(used, _)) | ExprKind::Global(&used) =
                        expr.kind
                        && !self.decls[used.decl].is_library()
                        && seen.insert(used.decl)
                    {
                        uses.push(Use { decl: used.decl, span: expr.span, outer });
                    }
                });
            }
            outer = Some(outer.map_or(0, |outer| outer + 1)).filter(|&next| next < uses.len());
            if outer.is_none() {
                return uses;
            }
        }
    }
}

/// Every expression that certainly belongs to this target and stage.
fn visit_statement<'a>(
    statement: &Stmt<'a>,
    language: Language,
    stage: Option<Stage>,
    visit: &mut impl FnMut(&Expr<'a>),
) {
    let (mut values, mut inner) = (Vec::new(), Vec::new());
    let chosen = |cases: &'a [(&[&str], Stmt<'a>)], name: &str| {
        let named = |name: &str| cases.iter().find(|case| case.0.contains(&name));
        named(name).or(named("default")).map(|case| &case.1)
    };
    match statement.kind {
        StmtKind::Block(statements) => inner.extend(statements),
        StmtKind::Let(_, value) | StmtKind::Static(_, _, value) | StmtKind::Return(value) => values.extend(value),
        StmtKind::Expr(value) => values.push(value),
        StmtKind::If { arms, otherwise, .. } => {
            values.extend(arms.iter().map(|arm| &arm.0));
            inner.extend(arms.iter().map(|arm| &arm.1).chain(otherwise));
        }
        StmtKind::Loop(parts) => {
            values.extend(parts.condition.iter().chain(&parts.step));
            inner.push(&parts.body);
        }
        StmtKind::Switch(parts) => {
            values.push(&parts.selector);
            inner.extend(parts.cases.iter().map(|case| &case.body));
        }
        StmtKind::TargetSwitch(cases) => {
            // Which case applies is not known where one names a capability.
            let is_plain =
                |name: &&str| *name == "default" || Language::ALL.iter().any(|language| language.name() == *name);
            inner.extend(chosen(cases, language.name()).filter(|_| cases.iter().flat_map(|case| case.0).all(is_plain)));
        }
        StmtKind::StageSwitch(cases) => inner.extend(stage.and_then(|stage| chosen(cases, stage.name()))),
        StmtKind::StaticFor { body, .. } | StmtKind::Labelled(_, body) | StmtKind::Defer(body) => inner.push(body),
        StmtKind::Break(_) | StmtKind::Continue(_) | StmtKind::Discard | StmtKind::Spelling(_) => {}
    }
    for value in values {
        value.any_part(|part| {
            visit(part);
            false
        });
    }
    inner.into_iter().for_each(|inner| visit_statement(inner, language, stage, visit));
}
