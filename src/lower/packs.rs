//! Runs in lists of values, which are written out now that their packs are known.

use super::Lowerer;
use crate::ir::Value;
use crate::model::tree::{Expr, ExprKind};
use crate::model::{Ty, TyKind};

impl<'a> Lowerer<'_, 'a> {
    /// Visits `item`, or if it is a run, its pattern once for each element.
    pub(super) fn for_each_element(&mut self, item: &Expr<'a>, mut visit: impl FnMut(&mut Self, &Expr<'a>)) {
        let ExprKind::Expand(run) = item.kind else { return visit(self, item) };
        run.before.iter().for_each(|step| self.evaluate(step));
        let (pack, outer) = (self.concrete(run.over), self.frame.element);
        let TyKind::Tuple(elements) = self.model.kind(pack) else { return self.report_unknown() };
        for position in 0..elements.len() {
            self.frame.element = Some(position);
            visit(self, &run.pattern);
        }
        self.frame.element = outer;
    }

    /// The position of the element that [`ExprKind::Item`] names.
    pub(super) fn item_position(&mut self, start: Ty, is_in_run: bool) -> u32 {
        let start = self.concrete(start);
        let offset = self.frame.element.filter(|_| is_in_run).unwrap_or(0);
        self.model.as_int(start).unwrap_or(0) as u32 + offset as u32
    }

    pub(super) fn tuple(&mut self, items: &[Expr<'a>], elements: &[Ty], ty: Ty) -> Value {
        let (lowered, mut values) = (self.ir_type(ty), Vec::with_capacity(elements.len()));
        for item in items {
            // A run that was left to its default, as is all that follows it.
            if matches!((item.kind, self.model.kind(item.ty)), (ExprKind::Default, TyKind::Expand(..))) {
                break;
            }
            self.for_each_element(item, |lowerer, element| values.push(lowerer.value(element)));
        }
        if values.len() > elements.len() {
            return self.fail(lowered, "with these generic arguments, the packs of this `expand` differ in length");
        }
        for (position, &element) in elements.iter().enumerate() {
            let stored = if element == Ty::VOID { self.model.tuple(&[]) } else { element };
            match values.get(position) {
                Some(_) if element == Ty::VOID => values[position] = self.default_value(stored),
                Some(_) => {}
                None => values.push(self.default_value(stored)),
            }
        }
        self.construct(&values, lowered)
    }
}
