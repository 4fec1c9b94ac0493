//! Comparisons of what counts up with the lane to what is uniform, with which a shader stays within its data. One
//! scalar test settles them for nearly every wave.

use super::super::shapes::Shape;
use super::Widener;
use crate::ir::{Compare, InstId, Number, Op, TypeId, Value};

/// In a function of more instructions than this, masks cost little beside the work.
const SHORT: usize = 40;

#[derive(Clone, Copy)]
pub struct Guard {
    /// The first lane's count, and the limit.
    operands: [Value; 2],
    /// The result where the count is below the limit.
    holds_below: bool,
}

impl Widener<'_> {
    pub fn guard(&self, id: InstId) -> Option<Guard> {
        let inst = &self.source.insts[id];
        let (count, limit, holds_below) = match (&inst.op, &inst.args[..]) {
            (Op::Compare(Compare::Less), &[count, limit]) | (Op::Compare(Compare::Greater), &[limit, count]) => {
                (count, limit, true)
            }
            (Op::Compare(Compare::GreaterEqual), &[count, limit])
            | (Op::Compare(Compare::LessEqual), &[limit, count]) => (count, limit, false),
            _ => return None,
        };
        let is_signed = self.out.defs.type_of(self.source, count) == TypeId::I32;
        let conversion = self.source.definition(count).filter(|inst| is_signed && inst.op == Op::Convert);
        let count = conversion.map_or(count, |inst| inst.args[0]);
        let is_guard = matches!(self.shape(count), Shape::Linear { step: 1, .. }) && self.shape(limit).is_uniform();
        is_guard.then(|| Guard { operands: [self.value(count), self.value(limit)], holds_below })
    }

    pub fn guarded_lanes(&mut self, guard: Guard, ty: TypeId) -> Value {
        let below = self.runtime("counts_below", &guard.operands, ty);
        if guard.holds_below { below } else { self.out.not(below) }
    }

    /// A short function is written twice from its first guard on: for waves that are wholly below the limit, and so
    /// need no mask, and for the rest.
    pub fn body(&mut self) {
        let (source, mut size) = (self.source, 0);
        source.visit_insts(source.body, &mut |_, inst| size += if let Op::Barrier(_) = inst.op { SHORT } else { 1 });
        let mut next = 0;
        for &id in source.regions[source.body].insts.iter().take_while(|_| size <= SHORT) {
            if let Some(guard) = self.guard(id) {
                self.wholly_below(id, guard, next + 1);
                break;
            }
            self.instruction(id);
            next += 1;
        }
        let jump = self.contents_from(source.body, next, None);
        self.out.exit(jump, &[]);
    }

    /// `rest` is the position of the instruction after the comparison.
    fn wholly_below(&mut self, comparison: InstId, guard: Guard, rest: usize) {
        let (mask, is_below) = (self.mask, self.runtime("all_count_below", &guard.operands, TypeId::BOOL));
        let (open, ty) = (self.out.open_if(is_below), self.lanes_of(TypeId::BOOL));
        let known = self.out.filled(ty, Number::from_bool(guard.holds_below));
        self.define(self.source.insts[comparison].results[0], known);
        let jump = self.contents_from(self.source.body, rest, None);
        self.out.exit(jump, &[]);
        self.out.close(open);
        self.mask = mask;
    }
}
