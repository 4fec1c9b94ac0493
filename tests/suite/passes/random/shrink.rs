//! Makes a failing shader smaller: it deletes functions, members, globals and statements, unwraps blocks, and replaces
//! expressions by their operands. The evaluator gives up on a result that has no meaning.

use std::rc::Rc;

use super::tree::{ENTRY, Expr, Function, Op, Stmt, Unit};

pub fn shrink(mut unit: Unit, still_fails: impl Fn(&Unit) -> bool) -> Unit {
    loop {
        let (mut tried, mut has_shrunk) = (0, false);
        loop {
            let mut smaller = unit.clone();
            if !(Editor { skips: tried }).unit(&mut smaller) {
                break;
            }
            if still_fails(&smaller) { (unit, has_shrunk) = (smaller, true) } else { tried += 1 }
        }
        if !has_shrunk {
            return unit;
        }
    }
}

/// Passes over so many of the possible edits and makes the next. Each method returns whether it has.
struct Editor {
    skips: usize,
}

impl Editor {
    fn is_due(&mut self) -> bool {
        let is_due = self.skips == 0;
        self.skips = self.skips.saturating_sub(1);
        is_due
    }

    /// From the end, since a declaration can only go after its uses.
    fn unit(&mut self, unit: &mut Unit) -> bool {
        self.functions(&mut unit.functions)
            || unit.structs.iter_mut().rev().any(|each| self.functions(&mut each.members))
            || (0..unit.globals.len()).find(|_| self.is_due()).map(|index| unit.globals.remove(index)).is_some()
    }

    fn functions(&mut self, functions: &mut Vec<Function>) -> bool {
        (0..functions.len()).rev().any(|index| {
            if functions[index].name != ENTRY && self.is_due() {
                functions.remove(index);
                return true;
            }
            self.function(&mut functions[index])
        })
    }

    fn function(&mut self, Function { body, result, .. }: &mut Function) -> bool {
        body.iter_mut().any(|body| self.block(body)) || result.iter_mut().any(|result| self.expr(result))
    }

    fn block(&mut self, block: &mut Vec<Stmt>) -> bool {
        (0..block.len()).rev().any(|index| {
            let (expr, mut inner) = parts(&mut block[index]);
            let kept = match self.is_due() {
                true => Some(Vec::new()),
                false => inner.iter().find(|_| self.is_due()).map(|inner| inner.to_vec()),
            };
            let Some(kept) = kept else {
                return inner.iter_mut().any(|inner| self.block(inner)) || expr.is_some_and(|expr| self.expr(expr));
            };
            block.splice(index..=index, kept);
            true
        })
    }

    fn expr(&mut self, expr: &mut Expr) -> bool {
        if let Op::Lambda(function) = &mut expr.op {
            return self.function(Rc::make_mut(function));
        }
        // The operands of these keep threads apart, floats exact or counts in range.
        let is_guarded = matches!(
            expr.op,
            Op::Index | Op::Atomic(_) | Op::Load(..) | Op::Store(..) | Op::Infix("<<" | ">>" | "/" | "%")
        );
        if expr.op != Op::Builtin("clamp")
            && let Some(operand) = expr.args.iter().find(|operand| operand.ty == expr.ty && self.is_due())
        {
            *expr = operand.clone();
            return true;
        }
        !is_guarded && expr.args.iter_mut().any(|operand| self.expr(operand))
    }
}

/// The expression and the blocks of a statement that may be edited.
fn parts(statement: &mut Stmt) -> (Option<&mut Expr>, Vec<&mut Vec<Stmt>>) {
    match statement {
        Stmt::Variable { value, .. } => (value.as_mut(), Vec::new()),
        Stmt::Expr(expr) | Stmt::Return(expr) | Stmt::Throw(expr) => (Some(expr), Vec::new()),
        Stmt::If(test, then, other) => (Some(test), vec![then, other]),
        Stmt::Loop(repeated) => (None, vec![&mut repeated.body]),
        Stmt::Switch(selector, cases) => (Some(selector), cases.iter_mut().map(|case| &mut case.body).collect()),
        Stmt::Catch(body, handlers) => {
            (None, [body].into_iter().chain(handlers.iter_mut().map(|handler| &mut handler.body)).collect())
        }
        Stmt::Block(body) | Stmt::Defer(body) => (None, vec![body]),
        Stmt::Jump(_) | Stmt::Together(_) => (None, Vec::new()),
    }
}
