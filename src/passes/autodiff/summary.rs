//! What differentiation needs to know of a function and all that it calls. Asking for the summary of a requested
//! derivative is what makes it, so each is made after those that it needs.

use std::rc::Rc;

use super::footprint::Footprint;
use super::{Differentiator, Outcome};
use crate::ir::{Direction, FunctionId, Op, Rule};

/// A function with more instructions than this is not copied into its callers' derivatives unless it must be.
pub const MAX_COPIED_SIZE: usize = 20_000;

#[derive(Clone, Default)]
pub struct Summary {
    /// In instructions, with its callees copied in.
    pub size: usize,
    pub has_loop: bool,
    /// By direction: whether differentiating it meets a custom derivative or a substitute. Its derivative then matters
    /// even where no argument has one.
    pub is_customized: [bool; 2],
    pub footprint: Footprint,
}

impl Differentiator<'_> {
    pub(super) fn summary(&mut self, id: FunctionId) -> Outcome<Rc<Summary>> {
        match self.summaries.get(&id) {
            Some(Some(known)) => return Ok(known.clone()),
            Some(None) => return Err(self.circular(id)),
            None => self.summaries.insert(id, None),
        };
        if let Some(&request) = self.known.requests.get(&id) {
            self.fulfil(id, request)?;
        }
        let mut callees = Vec::new();
        let function = &self.module.functions[id];
        callees.extend(function.operations().iter().filter_map(|(op, _)| match *op {
            Op::Call(callee) => Some(callee),
            _ => None,
        }));
        callees.into_iter().try_for_each(|callee| self.summary(callee).map(drop))?;
        self.effects.update(&self.module.defs, id, &self.module.functions[id]);
        let summary = Rc::new(self.summarize(id));
        self.summaries.insert(id, Some(summary.clone()));
        Ok(summary)
    }

    pub(super) fn known_summary(&self, id: FunctionId) -> &Summary {
        self.summaries[&id].as_deref().expect("a callee is summarised before its caller")
    }

    fn summarize(&self, id: FunctionId) -> Summary {
        let (function, mut summary) = (&self.module.functions[id], Summary::default());
        if !function.has_body() {
            summary.footprint.add(self.effects.of_function(id), |place| place);
        }
        function.visit_insts(function.body, &mut |_, inst| {
            summary.size += 1;
            summary.has_loop |= matches!(inst.op, Op::Loop { .. });
            self.add_footprint(function, inst, &mut summary.footprint);
            if let Op::Call(callee) = inst.op {
                let inner = self.known_summary(callee);
                summary.size += if inner.size > MAX_COPIED_SIZE { 0 } else { inner.size };
                summary.has_loop |= inner.has_loop;
                summary.is_customized.iter_mut().zip(inner.is_customized).for_each(|(own, inner)| *own |= inner);
            }
        });
        let has_substitute = self.known.functions.get(&id).is_some_and(|known| known.substitute.is_some());
        for direction in Direction::BOTH {
            let is_customized = &mut summary.is_customized[direction as usize];
            *is_customized = match self.rule(id, direction) {
                Rule::Custom(_) => true,
                Rule::Body => *is_customized || has_substitute,
                Rule::Zero => has_substitute,
            };
        }
        summary
    }
}
