//! `defer`. What follows one in its scope goes into an IR block, and the deferred statement is lowered once, after that
//! block. A `return`, `break` or `continue` leaves the block first, and says where it was going; at the end of the
//! scope, a test sends it on.

use smallvec::{SmallVec, smallvec};

use super::Lowerer;
use crate::ir::{Compare, ExitKind, Id, InstId, Op, RegionId, Scalar, TypeId, Value};
use crate::model::tree::{JumpId, Stmt, StmtKind};

/// Later phases recurse on nesting, and SPIR-V allows 1,023 levels.
const MAX_OPEN_BLOCKS: usize = 1000;

/// Where control goes once the deferred statements have run.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    /// On to the statement after the scope.
    End,
    Return,
    Break(JumpId),
    Continue(JumpId),
}

/// An open block, and the statements that run after it. Its results are a [`Way`]'s number and, unless the function
/// gives nothing, the value being returned.
pub struct Deferred<'a> {
    statements: Vec<&'a Stmt<'a>>,
    block: InstId,
    outer: RegionId,
    /// Those that have left the block so far.
    ways: Ways,
}

type Ways = SmallVec<[Way; 4]>;
type Carried = SmallVec<[Value; 2]>;

fn add_way(ways: &mut Ways, way: Way) {
    if !ways.contains(&way) {
        ways.push(way);
    }
}

impl<'a> Lowerer<'_, 'a> {
    pub(super) fn scope(&mut self, statements: &[Stmt<'a>]) {
        self.describe_block(statements);
        let depth = self.code.deferred.len();
        for statement in statements {
            match statement.kind {
                StmtKind::Defer(deferred) if self.code.is_reached => self.defer(deferred, depth),
                _ => self.statement(statement),
            }
        }
        if self.code.deferred.len() > depth {
            self.end_scope(depth);
        }
    }

    /// `depth` blocks were open where the scope began.
    fn defer(&mut self, statement: &'a Stmt<'a>, depth: usize) {
        self.set_span(statement.span);
        // Deferred statements with no exit between them share one block.
        let is_in_scope = self.code.deferred.len() > depth;
        let mut statements = Vec::new();
        if let Some(unused) = self.code.deferred.pop_if(|last| is_in_scope && last.ways.is_empty()) {
            let inner = std::mem::replace(&mut self.code.region, unused.outer);
            self.dissolve(inner, true);
            statements = unused.statements;
        }
        if self.code.deferred.len() >= MAX_OPEN_BLOCKS {
            if !self.has_failed() {
                self.error(format!("at most {MAX_OPEN_BLOCKS} `defer` statements with exits between them can wait"));
            }
            return;
        }
        statements.push(statement);
        let inner = self.code.function.add_region();
        let block = self.build().effect(Op::Block(inner), &[]);
        let outer = std::mem::replace(&mut self.code.region, inner);
        self.code.deferred.push(Deferred { statements, block, outer, ways: Ways::new() });
    }

    /// Takes `way` by leaving the innermost open block, so that its deferred statements run first.
    pub(super) fn leave_deferring(&mut self, way: Way, returned: Option<Value>) {
        let carried = self.carried(way, returned);
        if let Some(last) = self.code.deferred.last_mut().filter(|_| self.code.is_reached) {
            add_way(&mut last.ways, way);
            let block = last.block;
            self.exit(ExitKind::Leave(block), &carried);
        }
    }

    fn carried(&mut self, way: Way, returned: Option<Value>) -> Carried {
        let (mut carried, result) = (smallvec![self.way_number(way)], self.code.function.result);
        if result != TypeId::VOID && self.frame.constructed.is_none() {
            Carried::push(&mut carried, returned.unwrap_or_else(|| self.module.defs.undefined(result)));
        }
        carried
    }

    fn way_number(&mut self, way: Way) -> Value {
        let number = match way {
            Way::End => 0,
            Way::Return => 1,
            Way::Break(id) => 2 + 2 * id.index(),
            Way::Continue(id) => 3 + 2 * id.index(),
        };
        self.module.defs.int(Scalar::I32, number as i128)
    }

    /// Closes the scope's blocks, innermost first, each followed by its deferred statements.
    fn end_scope(&mut self, depth: usize) {
        let (span, mut carried) = (self.code.span, self.carried(Way::End, None));
        let mut ways = Ways::from_iter(self.code.is_reached.then_some(Way::End));
        for closed in self.code.deferred.split_off(depth).into_iter().rev() {
            self.close_block(&closed, &mut carried);
            closed.ways.into_iter().for_each(|way| add_way(&mut ways, way));
            closed.statements.into_iter().rev().for_each(|statement| self.statement(statement));
        }
        self.code.span = span;
        for (index, &way) in ways.iter().enumerate().rev() {
            // The first way needs no test, as no other is left.
            if index == 0 || !self.code.is_reached {
                return self.go_on(way, &carried);
            }
            let number = self.way_number(way);
            let is_taken = self.build().compare(Compare::Equal, carried[0], number);
            self.branch(is_taken, |lowerer, is_true| {
                if is_true {
                    lowerer.go_on(way, &carried);
                }
                None
            });
        }
    }

    /// `carried` is what the end of the block gives, and becomes what the whole block gives.
    fn close_block(&mut self, closed: &Deferred<'a>, carried: &mut Carried) {
        if closed.ways.is_empty() {
            let inner = std::mem::replace(&mut self.code.region, closed.outer);
            return self.dissolve(inner, self.code.is_reached);
        }
        self.exit(ExitKind::Leave(closed.block), carried);
        (self.code.region, self.code.is_reached) = (closed.outer, true);
        for (value, name) in carried.iter_mut().zip(["exit", "returned"]) {
            let ty = self.type_of(*value);
            *value = Value::Local(self.code.function.add_result(closed.block, ty));
            self.name(*value, name);
        }
    }

    fn go_on(&mut self, way: Way, carried: &[Value]) {
        match way {
            Way::End => {}
            Way::Return => self.return_value(carried.get(1).copied()),
            Way::Break(id) => self.jump(id, false),
            Way::Continue(id) => self.jump(id, true),
        }
    }
}
