//! What `-g2` needs from lowering: where the source's blocks are, and a variable for each of the user's names.

use super::Lowerer;
use super::places::{Binding, is_immutable};
use crate::ir::{Length, Space, Type, TypeId, Value};
use crate::model::tree::{LocalId, Stmt, StmtKind};
use crate::source::Span;

/// To the end of the last statement inside it, as its own span may be that of its head.
fn whole_span(statement: &Stmt) -> Span {
    let inner = match statement.kind {
        StmtKind::Block(statements) => statements.last(),
        StmtKind::If { arms, otherwise, .. } => otherwise.or(arms.last().map(|(_, body)| body)),
        StmtKind::Loop(parts) => Some(&parts.body),
        StmtKind::Switch(parts) => parts.cases.last().map(|case| &case.body),
        StmtKind::StaticFor { body, .. } | StmtKind::Labelled(_, body) | StmtKind::Defer(body) => Some(body),
        _ => None,
    };
    inner.map_or(statement.span, |inner| statement.span.to(whole_span(inner)))
}

impl Lowerer<'_, '_> {
    fn is_described(&self) -> bool {
        self.target.describes_source() && self.frame.site.is_none() && self.code.is_reached
    }

    /// At the start of a block statement.
    pub(super) fn describe_block(&mut self, statements: &[Stmt]) {
        if self.is_described() {
            let (span, blocks) = (self.code.span, &mut self.module.defs.debug.blocks);
            blocks.push(statements.last().map_or(span, |last| span.to(whole_span(last))));
            // The counter of a `for` is declared before the loop, and belongs to it.
            blocks.extend(statements.iter().filter(|it| matches!(it.kind, StmtKind::Loop(_))).map(whole_span));
        }
    }

    /// Gives a local that needs no variable one all the same, which nothing reads.
    pub(super) fn describe_binding(&mut self, local: LocalId, binding: Binding) {
        if !self.is_described() || self.local(local).name.is_empty() {
            return;
        }
        let (Binding::Value(value) | Binding::Address(value) | Binding::Unboxed(_, value)) = binding else { return };
        let value = match (binding, self.kind_of(value)) {
            (Binding::Address(_), Type::Pointer(space, held)) if is_immutable(space) && self.fits_variable(held) => {
                self.build().load(value)
            }
            (Binding::Value(_), Type::Pointer(Space::Device, _)) => value,
            (_, Type::Pointer(..)) => return,
            _ => value,
        };
        if self.fits_variable(self.type_of(value)) {
            self.shadow(self.local(local).name, value);
        }
    }

    /// Whether any variable can hold a value of the type.
    fn fits_variable(&self, ty: TypeId) -> bool {
        let types = &self.module.defs.types;
        !matches!(types.innermost(ty), Type::Void | Type::Resource(_))
            && !types.contains(ty, &|part| matches!(part, Type::String | Type::Array(_, Length::Unbounded)))
    }

    fn shadow(&mut self, name: &str, value: Value) {
        let variable = self.named_variable(self.type_of(value), name);
        self.build().store(variable, value);
    }
}
