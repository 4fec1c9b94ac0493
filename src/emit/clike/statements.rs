//! Regions as statements: declarations, `if` and `else if`, and `switch`.

use std::rc::Rc;

use super::folding::Fate;
use super::{Dialect, Expr, Printer, comma_list};
use crate::ir::{Case, ExitKind, Inst, InstId, LocalId, Number, Op, RegionId, Scalar, Value};
use crate::passes::printable::is_undefined;
use crate::source::Span;

impl<'a, D: Dialect> Printer<'a, D> {
    /// Writes `text` and a semicolon as a line of the function.
    pub fn statement(&mut self, text: impl std::fmt::Display) {
        self.line(&format!("{text};"));
    }

    /// Writes one line as it is.
    pub fn line(&mut self, text: &str) {
        self.lines.write(self.span, text);
    }

    /// Declares the variable for an instruction's result, and gives its name.
    pub fn declare_result(&mut self, inst: &Inst, initial: Option<Expr>) -> Expr {
        let declaration = self.declare(inst.results[0]);
        match initial {
            Some(initial) => self.statement(format_args!("{declaration} = {initial}")),
            None => self.statement(declaration + D::UNASSIGNED),
        }
        self.value(Value::Local(inst.results[0]))
    }

    pub fn is_result_used(&self, inst: &Inst) -> bool {
        inst.results.first().is_some_and(|&result| self.plan.is_used(result))
    }

    /// An instruction without regions as a declaration or an expression statement.
    pub fn common_statement(&mut self, inst: &Inst) {
        if let Op::Insert(index) = inst.op {
            let initial =
                (!is_undefined(&self.module.defs, inst.args[0])).then(|| D::initial_value(self, inst.args[0]));
            let whole = self.declare_result(inst, initial);
            let part = self.part(whole, self.result_type(inst), index);
            let assignment = self.assignment(part, inst.args[1]);
            return self.statement(assignment);
        }
        let printed = self.result_of(inst);
        if self.is_result_used(inst) {
            self.declare_result(inst, Some(printed));
        } else {
            self.statement(printed);
        }
    }

    pub(super) fn print_body(&mut self) {
        let body = self.function.body;
        let statements: Vec<_> = self.statements_of(body).collect();
        self.statements(&statements);
        let exit = &self.function.regions[body].exit;
        if !exit.args.is_empty() {
            self.exit(body);
        }
    }

    /// The instructions of a region that print something where they stand.
    pub(super) fn statements_of(&self, region: RegionId) -> impl Iterator<Item = InstId> + use<'a, D> {
        let (function, plan) = (self.function, Rc::clone(&self.plan));
        function.regions[region].insts.iter().copied().filter(move |&id| {
            let inst = &function.insts[id];
            let is_declared_later =
                inst.op == Op::Variable && plan.declaring_store(function, inst.results[0]).is_some();
            plan.fates[id] == Fate::Statement && !is_declared_later
        })
    }

    fn declare(&mut self, local: LocalId) -> String {
        let value = Value::Local(local);
        let is_variable = self.function.definition(value).is_some_and(|inst| inst.op == Op::Variable);
        let ty = if is_variable { self.pointee(value) } else { self.type_of(value) };
        let name = self.name_local(local);
        D::local_declaration(self, local, ty, &name)
    }

    /// The variable that a store declares.
    fn declared_by(&self, id: InstId) -> Option<LocalId> {
        let &[Value::Local(variable), _] = &self.function.insts[id].args[..] else { return None };
        (self.plan.declaring_store(self.function, variable) == Some(id)).then_some(variable)
    }

    fn adopt_parameter(&mut self, variable: LocalId) -> bool {
        let parameter = self.plan.adopted_parameter(self.function, variable).filter(|_| D::HAS_REFERENCES);
        self.local_names.extend(parameter.map(|parameter| (variable, self.local_names[&parameter].clone())));
        parameter.is_some()
    }

    pub(super) fn initialization(&mut self, variable: LocalId, store: InstId) -> String {
        let value = self.function.insts[store].args[1];
        let initial =
            (!is_undefined(&self.module.defs, value)).then(|| format!(" = {}", D::initial_value(self, value)));
        self.declare(variable) + initial.as_deref().unwrap_or(D::UNASSIGNED)
    }

    pub(super) fn statements(&mut self, statements: &[InstId]) {
        let mut rest = statements;
        while let [id, later @ ..] = rest {
            rest = later;
            let inst = &self.function.insts[*id];
            self.span = inst.span;
            match inst.op {
                Op::Variable => _ = self.declare_result(inst, None),
                Op::If { .. } if inst.results.is_empty() => self.branch(*id),
                Op::Loop { body, continuing } => self.repetition(*id, body, continuing, None),
                Op::Switch(ref cases) => self.switch(*id, cases),
                Op::Block(region) => self.skippable(*id, region),
                _ => match (self.declared_by(*id), later.first().map(|&next| &self.function.insts[next].op)) {
                    (Some(variable), _) if self.adopt_parameter(variable) => {}
                    (declared, _) if self.is_copied_in_parts(inst) => {
                        if let Some(declaration) = declared.map(|variable| self.declare(variable)) {
                            self.statement(declaration);
                        }
                        self.statement_in_parts(inst);
                    }
                    (Some(variable), Some(&Op::Loop { body, continuing }))
                        if self.plan.is_counter(variable, body, continuing) =>
                    {
                        self.repetition(later[0], body, continuing, Some((variable, *id)));
                        self.label(ExitKind::Leave(later[0]));
                        rest = &later[1..];
                    }
                    (Some(variable), _) => {
                        let declaration = self.initialization(variable, *id);
                        self.statement(declaration);
                    }
                    (None, _) if self.form(inst).is_statement() => D::statement(self, inst),
                    (None, _) => self.common_statement(inst),
                },
            }
            self.label(ExitKind::Leave(*id));
        }
    }

    pub(super) fn label(&mut self, exit: ExitKind) {
        if let Some(label) = self.jumps.label(exit) {
            self.lines.write(Span::NONE, &format!("{label}:;"));
        }
    }

    /// `region` in braces. `natural` is the exit that running off its end takes.
    fn block(&mut self, region: RegionId, natural: ExitKind, close: &str) {
        let statements: Vec<_> = self.statements_of(region).collect();
        self.in_braces(|printer| {
            printer.statements_and_exit(&statements, region, natural);
            close.to_owned()
        });
    }

    /// `contents` gives the closing line.
    pub fn in_braces(&mut self, contents: impl FnOnce(&mut Self) -> String) {
        self.lines.write(Span::NONE, "{");
        let scope = self.names.open_scope();
        self.lines.depth += 1;
        let close = contents(self);
        self.lines.depth -= 1;
        self.names.close_scope(scope);
        self.lines.write(Span::NONE, &close);
    }

    pub(super) fn statements_and_exit(&mut self, statements: &[InstId], region: RegionId, natural: ExitKind) {
        self.statements(statements);
        if self.function.regions[region].exit.kind != natural {
            self.exit(region);
        }
    }

    fn exit(&mut self, region: RegionId) {
        let exit = &self.function.regions[region].exit;
        self.span = exit.span;
        if let Some(label) = self.jumps.goto_from(region) {
            return self.statement(format_args!("goto {label}"));
        }
        match (exit.kind, exit.args.first()) {
            (ExitKind::Leave(_), _) => self.statement("break"),
            (ExitKind::Continue(_), _) => self.statement("continue"),
            (ExitKind::Return, None) => self.statement("return"),
            (ExitKind::Return, Some(&result)) => {
                let result = self.value(result);
                self.statement(format_args!("return {result}"));
            }
            (ExitKind::Repeat(_) | ExitKind::FallThrough | ExitKind::Unreachable, _) => {}
        }
    }

    /// The line that opens a construct, after its attribute if it has one.
    pub(super) fn header(&mut self, construct: InstId, text: &str) {
        let inst = &self.function.insts[construct];
        self.span = inst.span;
        match D::hint(self, inst) {
            Some(hint) => self.line(&format!("{hint} {text}")),
            None => self.line(text),
        }
    }

    pub(super) fn only_exits(&self, region: RegionId, kind: ExitKind) -> bool {
        self.function.regions[region].exit.kind == kind && self.statements_of(region).next().is_none()
    }

    pub(super) fn arms(&self, id: InstId) -> Option<(Value, RegionId, RegionId)> {
        let inst = &self.function.insts[id];
        let Op::If { then, otherwise } = inst.op else { return None };
        inst.results.is_empty().then(|| (inst.args[0], then, otherwise))
    }

    fn branch(&mut self, first: InstId) {
        let (mut id, mut keyword) = (first, "if");
        while let Some((condition, mut then, mut otherwise)) = self.arms(id) {
            let natural = ExitKind::Leave(id);
            let is_negated = self.only_exits(then, natural);
            if is_negated {
                (then, otherwise) = (otherwise, then);
            }
            self.span = self.function.insts[id].span;
            let condition = self.condition(condition, is_negated);
            self.header(id, &format!("{keyword} ({condition})"));
            self.block(then, natural, "}");
            if self.only_exits(otherwise, natural) {
                return;
            }
            let Some(chained) = self.only_branch(otherwise, natural) else {
                self.lines.write(Span::NONE, "else");
                return self.block(otherwise, natural, "}");
            };
            (id, keyword) = (chained, "else if");
        }
    }

    fn skippable(&mut self, id: InstId, region: RegionId) {
        let statements: Vec<_> = self.statements_of(region).collect();
        let done = ExitKind::Leave(id);
        let arms = self.leaving_arms(&statements, region, done);
        if arms.is_empty() {
            // Dawn takes a `while` to go round again even if it always breaks, and then refuses a barrier in it.
            let endless = if D::HAS_CONTINUING { "loop" } else { "while (true)" };
            self.line(if D::HAS_DO_ONCE { "do" } else { endless });
            let (natural, close) =
                if D::HAS_DO_ONCE { (done, "} while (false);") } else { (ExitKind::Unreachable, "}") };
            return self.block(region, natural, close);
        }
        for (index, &(condition, then)) in arms.iter().enumerate() {
            self.span = self.function.insts[statements[index]].span;
            let condition = self.value(condition);
            self.line(&format!("{}if ({condition})", if index == 0 { "" } else { "else " }));
            self.block(then, done, "}");
        }
        if statements.len() > arms.len() || self.function.regions[region].exit.kind != done {
            self.lines.write(Span::NONE, "else");
            self.in_braces(|printer| {
                printer.statements_and_exit(&statements[arms.len()..], region, done);
                "}".to_owned()
            });
        }
    }

    /// A long `else if` chain arrives as a block that opens with `if`s which leave it. These are their conditions and
    /// regions, unless something else leaves it early too.
    fn leaving_arms(&self, statements: &[InstId], block: RegionId, done: ExitKind) -> Vec<(Value, RegionId)> {
        let exit = |region| self.function.regions[region].exit.kind;
        let arms: Vec<_> = (statements.iter())
            .map_while(|&id| {
                let (condition, then, otherwise) = self.arms(id)?;
                let is_plain =
                    self.only_exits(otherwise, ExitKind::Leave(id)) && self.jumps.label(ExitKind::Leave(id)).is_none();
                (is_plain && exit(then) != ExitKind::Leave(id)).then_some((condition, then))
            })
            .collect();
        let mut early_exits = 0;
        self.function
            .visit_regions(block, &mut |region, _| early_exits += usize::from(region != block && exit(region) == done));
        if early_exits == arms.iter().filter(|&&(_, then)| exit(then) == done).count() { arms } else { Vec::new() }
    }

    /// The `if` that is all there is to a region.
    fn only_branch(&self, region: RegionId, natural: ExitKind) -> Option<InstId> {
        let mut statements = self.statements_of(region);
        let id = statements.next().filter(|&id| self.arms(id).is_some())?;
        let runs_off_end = [natural, ExitKind::Unreachable].contains(&self.function.regions[region].exit.kind);
        let is_plain =
            self.function.insts[id].decorations.is_empty() && self.jumps.label(ExitKind::Leave(id)).is_none();
        (runs_off_end && is_plain && statements.next().is_none()).then_some(id)
    }

    pub(super) fn is_expression_statement(&self, id: InstId) -> bool {
        let inst = &self.function.insts[id];
        let declares = self.is_result_used(inst) || self.declared_by(id).is_some();
        !declares && !inst.op.has_regions() && !self.form(inst).is_statement()
    }

    fn switch(&mut self, id: InstId, cases: &[Case]) {
        let selector = self.function.insts[id].args[0];
        let scalar = self.module.defs.types.scalar_of(self.type_of(selector)).unwrap_or(Scalar::I32);
        let selector = self.value(selector);
        self.header(id, &format!("switch ({selector})"));
        self.lines.write(Span::NONE, "{");
        let mut is_fallen_into = false;
        for (index, case) in cases.iter().enumerate() {
            if !D::HAS_FALL_THROUGH {
                self.separate_case(id, case, scalar);
                continue;
            }
            let is_implied =
                case.is_default && case.values.is_empty() && self.only_exits(case.region, ExitKind::Leave(id));
            if is_implied && !is_fallen_into && cases.len() > 1 {
                continue;
            }
            for &bits in &case.values {
                let label = D::number(self, Number::from_bits(scalar, bits));
                self.lines.write(Span::NONE, &format!("case {label}:"));
            }
            if case.is_default {
                self.lines.write(Span::NONE, "default:");
            }
            self.case_body(case.region, index + 1 == cases.len());
            is_fallen_into = self.function.regions[case.region].exit.kind == ExitKind::FallThrough;
        }
        self.lines.write(Span::NONE, "}");
    }

    fn separate_case(&mut self, switch: InstId, case: &Case, scalar: Scalar) {
        let labels = case.values.iter().map(|&bits| D::number(self, Number::from_bits(scalar, bits)));
        let header = if case.is_default { "default:".to_owned() } else { format!("case {}:", comma_list(labels)) };
        self.lines.depth += 1;
        self.lines.write(Span::NONE, &header);
        self.block(case.region, ExitKind::Leave(switch), "}");
        self.lines.depth -= 1;
    }

    fn case_body(&mut self, region: RegionId, is_last: bool) {
        let statements: Vec<_> = self.statements_of(region).collect();
        let declares = statements.iter().any(|&id| {
            let inst = &self.function.insts[id];
            !self.is_expression_statement(id) && (!inst.op.has_regions() || !inst.results.is_empty())
        });
        let contents = |printer: &mut Self| {
            printer.statements_and_exit(&statements, region, ExitKind::FallThrough);
            // A switch cannot end in a label.
            if is_last && statements.is_empty() && printer.only_exits(region, ExitKind::Unreachable) {
                printer.statement("break");
            }
            "}".to_owned()
        };
        if declares {
            self.in_braces(contents);
        } else {
            self.lines.depth += 1;
            contents(self);
            self.lines.depth -= 1;
        }
    }
}
