//! Loops, switches, and the statements that leave them.

use rustc_hash::FxHashMap;

use super::BodyChecker;
use super::locals::Meaning;
use crate::base::Id;
use crate::check::solve::numeric::Class;
use crate::model::tree::{Case, Hints, JumpId, LocalId, Loop, Stmt, StmtKind, Switch};
use crate::model::{Kind, Ty};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{self, Name};
use crate::target::{Capability, Language};

#[derive(Clone, Copy, PartialEq)]
pub enum Construct {
    Loop,
    Switch,
    Block,
    /// A deferred statement, which no `break`, `continue` or `return` may leave.
    Defer,
}

struct Open<'a> {
    id: JumpId,
    construct: Construct,
    label: Option<&'a str>,
    is_continued: bool,
}

#[derive(Default)]
pub struct Jumps<'a> {
    open: Vec<Open<'a>>,
    count: usize,
    /// A label that has been read, and that belongs to the next loop, switch or block.
    pub label: Option<&'a str>,
    pub loop_depth: u32,
}

impl Jumps<'_> {
    /// Of the next construct to open.
    pub fn next_id(&self) -> JumpId {
        JumpId::from_index(self.count)
    }

    /// Whether no `defer` lies between here and the construct `id`.
    pub fn can_leave(&self, id: JumpId) -> bool {
        self.open.iter().rev().take_while(|open| open.construct != Construct::Defer).any(|open| open.id == id)
    }

    pub fn in_defer(&self) -> bool {
        self.open.iter().any(|open| open.construct == Construct::Defer)
    }
}

impl<'a> BodyChecker<'_, 'a> {
    /// Checks the inside of a construct. Also says whether a `continue` goes to it.
    pub fn inside<T>(&mut self, construct: Construct, check: impl FnOnce(&mut Self) -> T) -> (JumpId, bool, T) {
        let (jumps, is_loop) = (&mut self.jumps, u32::from(construct == Construct::Loop));
        let id = jumps.next_id();
        jumps.open.push(Open { id, construct, label: jumps.label.take(), is_continued: false });
        jumps.count += 1;
        jumps.loop_depth += is_loop;
        let inside = match construct {
            Construct::Loop => self.in_loop(id, check),
            Construct::Defer => self.in_defer(id, check),
            Construct::Switch | Construct::Block => check(self),
        };
        self.jumps.loop_depth -= is_loop;
        (id, self.jumps.open.pop().is_some_and(|open| open.is_continued), inside)
    }

    fn jump_target(&mut self, wanted: impl Fn(&Open) -> bool) -> Option<&mut Open<'a>> {
        self.jumps.open.iter_mut().rev().take_while(|open| open.construct != Construct::Defer).find(|open| wanted(open))
    }

    pub fn break_stmt(&mut self, label: Option<Name<'a>>, span: Span) -> StmtKind<'a> {
        let wanted =
            |open: &Open| label.map_or(open.construct != Construct::Block, |label| open.label == Some(label.text));
        if let Some(open) = self.jump_target(wanted) {
            return StmtKind::Break(open.id);
        }
        let problem = label.map(|label| format!("no statement around this one is labelled `{}`", label.text));
        self.error(span, problem.unwrap_or("`break` belongs inside a loop or a switch".into()));
        StmtKind::Block(&[])
    }

    pub fn continue_stmt(&mut self, span: Span) -> StmtKind<'a> {
        if let Some(open) = self.jump_target(|open| open.construct == Construct::Loop) {
            open.is_continued = true;
            return StmtKind::Continue(open.id);
        }
        self.error(span, "`continue` belongs inside a loop");
        StmtKind::Block(&[])
    }

    pub fn loop_stmt(
        &mut self,
        whole: &'a ast::Stmt<'a>,
        hints: Hints,
        [condition, step]: [Option<&'a ast::Expr<'a>>; 2],
        body: &'a ast::Stmt<'a>,
    ) -> StmtKind<'a> {
        let tests_last = matches!(whole.kind, ast::StmtKind::DoWhile { .. });
        let (id, is_continued, (condition, step, body)) = self.inside(Construct::Loop, |checker| {
            let condition = condition.map(|condition| checker.value(condition)).map(|value| checker.condition(value));
            let body = checker.scoped(std::slice::from_ref(body), body.span);
            checker.throwing.is_in_step = true;
            let step = step.map(|step| checker.dropped_value(step));
            checker.throwing.is_in_step = false;
            (condition, step, body)
        });
        StmtKind::Loop(self.alloc(Loop { id, condition, tests_last, is_continued, step, body, hints }))
    }

    pub fn static_for(
        &mut self,
        name: Name<'a>,
        range: [Option<&'a ast::Expr<'a>>; 2],
        body: &'a ast::Stmt<'a>,
    ) -> StmtKind<'a> {
        let [start, end] = range.map(|bound| match bound {
            Some(bound) => self.generic_argument(bound),
            None => self.types.int(0),
        });
        let (mark, counter) = (self.names.enter(), self.add_local(name.text, Ty::INT, false));
        self.bind_name(name, Meaning::Local(counter));
        let body = self.scoped(std::slice::from_ref(body), body.span);
        self.names.leave(mark);
        StmtKind::StaticFor { counter, start, end, body: self.alloc(body) }
    }

    pub fn switch_stmt(
        &mut self,
        hints: Hints,
        selector: &'a ast::Expr<'a>,
        body: &'a [ast::Stmt<'a>],
    ) -> StmtKind<'a> {
        let written = self.value(selector);
        let plain = self.tag_type(written.ty);
        let is_integer = self.is_scalar(plain) && self.is_in_class(plain, Class::Logical);
        if !is_integer && !self.types.has_error(plain) {
            self.error(written.span, format!("`switch` takes an integer or an enum, not `{}`", self.show(plain)));
        }
        let selector = self.numeric_cast(written, if plain == Ty::BOOL { Ty::INT } else { plain });
        let mark = self.names.enter();
        let mut declared = Vec::new();
        let (id, _, cases) = self.inside(Construct::Switch, |checker| checker.cases(body, written.ty, &mut declared));
        self.names.leave(mark);
        let mut shared = Vec::new();
        let shares_any = declared.iter().any(|&(local, uses)| self.locals[local].uses > uses);
        for (local, uses) in declared {
            // A shared variable's type may belong to an interface value of its own case.
            if self.locals[local].uses > uses || shares_any && self.is_interface(self.locals[local].ty) {
                self.locals[local].needs_storage = true;
                shared.push(local);
            }
        }
        StmtKind::Switch(self.alloc(Switch {
            id,
            selector,
            shared: self.alloc_slice(&shared),
            cases: self.alloc_slice(&cases),
            hints,
        }))
    }

    /// `declared` receives each case's own variables, with how often that case uses them.
    fn cases(&mut self, body: &'a [ast::Stmt<'a>], selector: Ty, declared: &mut Vec<(LocalId, u32)>) -> Vec<Case<'a>> {
        let (mut cases, mut seen) = (Vec::new(), FxHashMap::<Option<Ty>, Span>::default());
        for (labels, statements) in labelled_runs(body) {
            let (mut values, mut is_default) = (Vec::new(), false);
            for label in labels {
                let value = if let ast::StmtKind::Case(written) = label.kind {
                    Some(self.case_value(written, selector))
                } else {
                    None
                };
                if let Some(earlier) = seen.insert(value, label.span).filter(|_| value != Some(Ty::ERROR)) {
                    self.report(
                        Diagnostic::error(label.span, "this case is already handled")
                            .with_label(earlier, "first handled here"),
                    );
                }
                values.extend(value);
                is_default |= value.is_none();
            }
            let span = labels.first().or(statements.first()).map_or(Span::NONE, |first| first.span);
            let statements = self.statements(statements);
            for statement in statements {
                if let StmtKind::Let(local, _) = statement.kind {
                    declared.push((local, self.locals[local].uses));
                }
            }
            cases.push(Case {
                values: self.alloc_slice(&values),
                is_default,
                body: Stmt { kind: StmtKind::Block(statements), span },
            });
        }
        cases
    }

    fn case_value(&mut self, written: &'a ast::Expr<'a>, ty: Ty) -> Ty {
        let value = self.value(written);
        if self.integer_argument(value) == Ty::ERROR || self.types.has_error(ty) {
            return Ty::ERROR;
        }
        let is_of_enum = self.named_of_kind(ty, Kind::Enum).is_some();
        if is_of_enum && value.ty != ty || self.needs_enum_cast(value.ty, ty) {
            self.error(
                value.span,
                format!("expected a case of type `{}`, found `{}`", self.show(ty), self.show(value.ty)),
            );
            return Ty::ERROR;
        }
        let converted =
            if ty.as_scalar().is_some_and(|scalar| scalar.is_integer()) { self.numeric_cast(value, ty) } else { value };
        self.integer_argument(converted)
    }

    /// A misspelt case would silently never be taken.
    pub fn target_switch(&mut self, body: &'a [ast::Stmt<'a>]) -> StmtKind<'a> {
        for label in body.iter().filter(|_| !self.decls[self.here.scope].is_library()).collect::<Vec<_>>() {
            let ast::StmtKind::Case(name) = label.kind else { continue };
            let is_language = |name| Language::ALL.iter().any(|language| language.name() == name);
            if !name.as_word().is_some_and(|name| is_language(name) || Capability::find(name).is_some()) {
                self.error(name.span, "this is neither a target nor a capability");
            }
        }
        StmtKind::TargetSwitch(self.named_cases(body))
    }

    /// The cases of `__target_switch` or `__stage_switch`.
    pub fn named_cases(&mut self, body: &'a [ast::Stmt<'a>]) -> &'a [(&'a [&'a str], Stmt<'a>)] {
        let mut cases = Vec::new();
        for (labels, statements) in labelled_runs(body) {
            let named = labels
                .iter()
                .map(|label| if let ast::StmtKind::Case(name) = label.kind { name.as_word() } else { Some("default") });
            let names: Vec<_> = named.flatten().collect();
            let span = labels.first().map_or(Span::NONE, |label| label.span);
            let (id, _, body) = self.inside(Construct::Switch, |checker| checker.scoped(statements, span));
            cases.push((self.alloc_slice(&names), Stmt { kind: StmtKind::Labelled(id, self.alloc(body)), span }));
        }
        self.alloc_slice(&cases)
    }
}

/// A switch's body as runs of labels, each with the statements after it.
fn labelled_runs<'a>(
    mut body: &'a [ast::Stmt<'a>],
) -> impl Iterator<Item = (&'a [ast::Stmt<'a>], &'a [ast::Stmt<'a>])> {
    let is_label = |statement: &ast::Stmt| matches!(statement.kind, ast::StmtKind::Case(_) | ast::StmtKind::Default);
    std::iter::from_fn(move || {
        let (labels, rest) = body.split_at(body.iter().take_while(|&statement| is_label(statement)).count());
        let statements;
        (statements, body) = rest.split_at(rest.iter().take_while(|&statement| !is_label(statement)).count());
        (labels.len() + statements.len() > 0).then_some((labels, statements))
    })
}
