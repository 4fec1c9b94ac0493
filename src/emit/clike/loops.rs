//! Loops as `for`, `while` or `do`, whichever their shape allows.

use super::{Dialect, Printer, comma_list};
use crate::ir::{ExitKind, InstId, LocalId, Origin, RegionId, Value};

/// A loop's test: it leaves when `condition` is `leaves_on`.
#[derive(Clone, Copy)]
struct Test {
    condition: Value,
    leaves_on: bool,
}

impl<D: Dialect> Printer<'_, D> {
    /// `if (condition) break;`
    fn as_test(&self, statement: InstId, repetition: InstId) -> Option<Test> {
        let (condition, then, otherwise) = self.arms(statement)?;
        let leaves = |out, on| {
            self.only_exits(out, ExitKind::Leave(repetition)) && self.only_exits(on, ExitKind::Leave(statement))
        };
        (leaves(then, otherwise) || leaves(otherwise, then))
            .then(|| Test { condition, leaves_on: leaves(then, otherwise) })
    }

    /// `counter` is the variable that a `for` declares, and the store that does.
    pub(super) fn repetition(
        &mut self,
        id: InstId,
        body: RegionId,
        continuing: RegionId,
        counter: Option<(LocalId, InstId)>,
    ) {
        let statements: Vec<_> = self.statements_of(body).collect();
        let steps: Vec<_> = self.statements_of(continuing).collect();
        let steps_fit_header =
            steps.iter().all(|&step| self.is_expression_statement(step)) && !(D::HAS_CONTINUING && steps.len() > 1);
        if !steps_fit_header && !D::HAS_GOTO && self.continues_early(id, body) {
            if let Some((variable, store)) = counter {
                let declaration = self.initialization(variable, store);
                self.statement(declaration);
            }
            return match D::HAS_CONTINUING {
                true => self.loop_with_continuing(id, body, &statements, &steps),
                false => self.loop_with_steps_first(id, body, &statements, &steps),
            };
        }
        let test = statements.first().and_then(|&first| self.as_test(first, id));
        let is_bare = test.is_none() && steps.is_empty() && counter.is_none();
        if is_bare && !D::HAS_CONTINUING && self.do_while(id, body, &statements) {
            return;
        }
        let scope = self.names.open_scope();
        let start = counter.map(|(variable, store)| self.initialization(variable, store)).unwrap_or_default();
        let condition = test.map(|test| self.condition(test.condition, test.leaves_on).text);
        let (in_header, in_body) = steps.split_at(if steps_fit_header { steps.len() } else { 0 });
        let step = comma_list(in_header.iter().map(|&step| self.result_of(&self.function.insts[step])));
        let header = if start.is_empty() && step.is_empty() {
            format!("while ({})", condition.as_deref().unwrap_or("true"))
        } else {
            format!("for ({})", format!("{start}; {}; {step}", condition.unwrap_or_default()).trim_end())
        };
        self.header(id, &header);
        self.in_braces(|printer| {
            let round = |printer: &mut Self| {
                printer.statements_and_exit(&statements[usize::from(test.is_some())..], body, ExitKind::Continue(id));
                "}".to_owned()
            };
            // A `goto` may not jump over a declaration that is still in scope at its label.
            match printer.jumps.label(ExitKind::Continue(id)) {
                Some(_) => printer.in_braces(round),
                None => _ = round(printer),
            }
            printer.label(ExitKind::Continue(id));
            printer.statements(in_body);
            "}".to_owned()
        });
        if !D::LEAKS_COUNTERS {
            self.names.close_scope(scope);
        }
    }

    fn continues_early(&self, id: InstId, body: RegionId) -> bool {
        let mut found = false;
        self.function.visit_regions(body, &mut |region, contents| {
            found |= region != body && contents.exit.kind == ExitKind::Continue(id);
        });
        found
    }

    /// Writes the loop as `do … while` if it ends in a test that needs nothing declared in its body.
    fn do_while(&mut self, id: InstId, body: RegionId, statements: &[InstId]) -> bool {
        let Some((&last, before)) = statements.split_last() else { return false };
        let Some(test) = self.as_test(last, id) else { return false };
        let goes_round = self.function.regions[body].exit.kind == ExitKind::Continue(id);
        if !goes_round || self.continues_early(id, body) || self.names_something_in(test.condition, id) {
            return false;
        }
        self.header(id, "do");
        self.in_braces(|printer| {
            printer.statements(before);
            format!("}} while ({});", printer.condition(test.condition, test.leaves_on))
        });
        true
    }

    /// Whether the expression for `value` uses a name that is declared inside `construct`.
    fn names_something_in(&self, value: Value, construct: InstId) -> bool {
        let Value::Local(local) = value else { return false };
        let Origin::Result(id) = self.function.locals[local].origin else { return false };
        let Some(inst) = self.folded(value) else {
            return self.plan.comes_after(self.plan.declaring_store(self.function, local).unwrap_or(id), construct);
        };
        let arms = inst.op.regions().map(|arm| self.function.regions[arm].exit.args[0]);
        inst.args.iter().copied().chain(arms).any(|operand| self.names_something_in(operand, construct))
    }

    fn loop_with_continuing(&mut self, id: InstId, body: RegionId, statements: &[InstId], steps: &[InstId]) {
        self.header(id, "loop");
        self.in_braces(|printer| {
            printer.statements_and_exit(statements, body, ExitKind::Continue(id));
            printer.line("continuing");
            printer.in_braces(|printer| {
                printer.statements(steps);
                "}".to_owned()
            });
            "}".to_owned()
        });
    }

    /// Steps that need statements of their own must also follow a `continue`, so they open every round but the first.
    fn loop_with_steps_first(&mut self, id: InstId, body: RegionId, statements: &[InstId], steps: &[InstId]) {
        let started = self.names.local("started");
        self.header(id, &format!("for (bool {started} = false; ; {started} = true)"));
        self.in_braces(|printer| {
            printer.line(&format!("if ({started})"));
            printer.in_braces(|printer| {
                printer.statements(steps);
                "}".to_owned()
            });
            printer.statements_and_exit(statements, body, ExitKind::Continue(id));
            "}".to_owned()
        });
    }
}
