//! Statements.

use smallvec::SmallVec;

use super::Builder;
use crate::syntax::ast::{Attribute, Expr, IfArm, Stmt, StmtKind};
use crate::syntax::kind::Kind;
use crate::syntax::pairs::{Pair, Pairs, Rule};

impl<'a> Builder<'_, 'a> {
    pub fn statement_ref(&mut self, pair: Pair) -> &'a Stmt<'a> {
        self.arena.alloc(self.statement(pair))
    }

    pub(super) fn statement(&mut self, mut pair: Pair) -> Stmt<'a> {
        let mut attributes = Stmt::NO_ATTRIBUTES;
        if pair.rule() == Rule::attributed {
            let mut children = pair.children();
            attributes = self.arena.alloc(self.attributes(&mut children));
            pair = children.required();
        }
        let span = self.span(pair);
        let kind = self.nested(span, |builder| builder.statement_kind(pair, attributes));
        Stmt { attributes, kind: kind.unwrap_or(StmtKind::Empty), span }
    }

    fn statements(&mut self, block: Pair) -> &'a [Stmt<'a>] {
        let mut statements: SmallVec<[Stmt; 8]> = SmallVec::new();
        for pair in block.children() {
            match pair.rule() {
                Rule::bad_statement => statements.extend(self.recover_statements(pair)),
                _ => statements.push(self.statement(pair)),
            }
        }
        self.arena.alloc_slice_copy(&statements)
    }

    fn condition(&mut self, list: Pair) -> &'a Expr<'a> {
        self.list(list.children())
    }

    fn statement_kind(&mut self, pair: Pair, attributes: &'a [Attribute<'a>]) -> StmtKind<'a> {
        match pair.rule() {
            Rule::expression_statement => StmtKind::Expr(self.list(pair.children())),
            Rule::local_declaration => {
                let mut decls = std::mem::take(&mut self.spare_decls);
                self.declaration(pair, attributes, &mut decls);
                let kept = self.arena.alloc_slice_copy(&decls);
                decls.clear();
                self.spare_decls = decls;
                StmtKind::Decls(kept)
            }
            Rule::block => StmtKind::Block(self.statements(pair)),
            Rule::compile_time_switch => {
                let keyword = self.first_token(pair).kind;
                let body = self.statements(pair.children().required());
                if keyword == Kind::KwTargetSwitch { StmtKind::TargetSwitch(body) } else { StmtKind::StageSwitch(body) }
            }
            rule => self.keyword_statement(rule, pair.children()),
        }
    }

    fn keyword_statement(&mut self, rule: Rule, mut children: Pairs) -> StmtKind<'a> {
        match rule {
            Rule::if_statement => self.if_statement(children),
            Rule::for_statement => StmtKind::For {
                init: self.statement_ref(children.required()),
                control: self.arena.alloc(
                    [Rule::list, Rule::for_step].map(|rule| children.optional(rule).map(|list| self.condition(list))),
                ),
                body: self.statement_ref(children.required()),
            },
            Rule::static_for => self.static_for(children),
            Rule::while_statement => StmtKind::While {
                condition: self.condition(children.required()),
                body: self.statement_ref(children.required()),
            },
            Rule::do_statement => match (self.statement_ref(children.required()), children.optional(Rule::list)) {
                (body, Some(list)) => StmtKind::DoWhile { body, condition: self.condition(list) },
                (body, None) => self.catch_clauses(body, children),
            },
            Rule::switch_statement => StmtKind::Switch {
                selector: self.condition(children.required()),
                body: self.statements(children.required()),
            },
            Rule::case_label => StmtKind::Case(self.expr_ref(children.required())),
            Rule::default_label => StmtKind::Default,
            Rule::labelled => {
                StmtKind::Labelled(self.name_ref(children.required()), self.statement_ref(children.required()))
            }
            Rule::break_statement => StmtKind::Break(children.next().map(|label| self.name(label))),
            Rule::continue_statement => StmtKind::Continue,
            Rule::return_statement => StmtKind::Return(children.next().map(|list| self.condition(list))),
            Rule::discard_statement => StmtKind::Discard,
            Rule::defer_statement => StmtKind::Defer(self.statement_ref(children.required())),
            Rule::throw_statement => StmtKind::Throw(self.expr_ref(children.required())),
            Rule::empty_statement => StmtKind::Empty,
            Rule::intrinsic_asm => match (self.strings(children.required()), children.next()) {
                (text, None) => StmtKind::IntrinsicAsm(text),
                (_, Some(_)) => StmtKind::Unsupported("`__intrinsic_asm` with arguments"),
            },
            rule => unreachable!("{rule:?} is no statement"),
        }
    }

    fn if_statement(&mut self, mut children: Pairs) -> StmtKind<'a> {
        let mut arms: SmallVec<[IfArm; 2]> = SmallVec::new();
        while let Some(mut arm) = children.optional(Rule::if_arm).map(Pair::children) {
            arms.push(IfArm {
                binding: arm.optional(Rule::name).map(|name| self.name(name)),
                condition: self.condition(arm.required()),
                body: self.statement_ref(arm.required()),
            });
        }
        let otherwise = children.next().map(|statement| self.statement_ref(statement));
        StmtKind::If { arms: self.arena.alloc_slice_copy(&arms), otherwise }
    }

    fn catch_clauses(&mut self, body: &'a Stmt<'a>, clauses: Pairs) -> StmtKind<'a> {
        let mut whole = *body;
        self.height = 0;
        for mut clause in clauses.map(Pair::children) {
            let caught = clause.optional(Rule::parameter).map(|pair| &*self.arena.alloc(self.parameter(pair)));
            let (depth, handler) = (self.height, self.statement_ref(clause.required()));
            whole = Stmt { kind: StmtKind::Catch { body: self.arena.alloc(whole), caught, handler }, ..*body };
            self.height = depth;
            self.grow(handler.span);
        }
        whole.kind
    }

    fn static_for(&mut self, mut children: Pairs) -> StmtKind<'a> {
        let (name, range) = (self.name_ref(children.required()), self.name(children.required()));
        let bounds = self.exprs(children.required().children());
        let body = self.statement_ref(children.required());
        match (range.text, bounds) {
            ("Range", [start @ .., end]) if start.len() <= 1 => {
                StmtKind::StaticFor { name, bounds: self.arena.alloc([start.first(), Some(end)]), body }
            }
            _ => {
                self.error(range.span, "expected `Range(end)` or `Range(start, end)`");
                StmtKind::Empty
            }
        }
    }
}
