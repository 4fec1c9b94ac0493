//! Finds the exits that are written as `goto`, in a dialect that has it, and numbers their labels.

use rustc_hash::FxHashMap;

use crate::ir::{ExitKind, Function, InstId, Op, RegionId};

#[derive(Default)]
pub struct Jumps {
    labels: FxHashMap<ExitKind, usize>,
    gotos: FxHashMap<RegionId, ExitKind>,
}

impl Jumps {
    pub fn new(function: &Function) -> Jumps {
        let mut jumps = Jumps::default();
        jumps.search(function, function.body, None, None);
        jumps
    }

    /// `owner` is the construct that `region` belongs to, and `breakable` the one that a `break` there would leave.
    fn search(&mut self, function: &Function, region: RegionId, owner: Option<InstId>, breakable: Option<InstId>) {
        for &id in &function.regions[region].insts {
            let op = &function.insts[id].op;
            let breakable = if let Op::If { .. } = op { breakable } else { Some(id) };
            op.regions().for_each(|nested| self.search(function, nested, Some(id), breakable));
        }
        let exit = function.regions[region].exit.kind;
        let is_far = match exit {
            ExitKind::Leave(target) => ![owner, breakable].contains(&Some(target)),
            // Unlike `continue`, a label also works where the loop's steps are statements at the end of its body.
            ExitKind::Continue(target) => owner != Some(target),
            ExitKind::Repeat(_) | ExitKind::FallThrough | ExitKind::Return | ExitKind::Unreachable => false,
        };
        if is_far {
            let next = self.labels.len();
            self.labels.entry(exit).or_insert(next);
            self.gotos.insert(region, exit);
        }
    }

    /// The label that stands where `exit` leads, if any `goto` needs one.
    pub fn label(&self, exit: ExitKind) -> Option<String> {
        let stem = if let ExitKind::Continue(_) = exit { "next" } else { "done" };
        self.labels.get(&exit).map(|number| format!("{stem}_{number}"))
    }

    pub fn goto_from(&self, region: RegionId) -> Option<String> {
        self.label(*self.gotos.get(&region)?)
    }
}
