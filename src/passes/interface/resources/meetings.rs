//! Which values may hold the same handle, so that a use need only choose among the resources that can reach it.
//!
//! Values meet where one flows into another: through an instruction, an exit, a call or a variable. The direction of
//! the flow is ignored, which keeps the analysis linear and can only add candidates.

use rustc_hash::{FxHashMap, FxHashSet};

use super::chains::walk_back;
use super::parts::innermost_handle;
use crate::ir::{ExitKind, FunctionId, GlobalId, Inst, LocalId, Module, Op, RegionId, Space, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Holder {
    Local(FunctionId, LocalId),
    Static(GlobalId),
}

/// Disjoint sets, each named by one of its members.
#[derive(Default)]
pub struct Meetings {
    parents: FxHashMap<Holder, Holder>,
}

impl Meetings {
    /// `codes` are the values that have taken the place of handles, and are no longer of a handle's type.
    pub fn of(module: &Module, functions: &[FunctionId], codes: &FxHashSet<Holder>) -> Self {
        let mut meetings = Meetings::default();
        for &id in functions {
            let (function, mut flow) = (&module.functions[id], Flow { module, id, codes, meetings: &mut meetings });
            function.visit_insts(function.body, &mut |_, inst| flow.inst(inst));
            function.visit_regions(function.body, &mut |region, _| flow.exit(region));
        }
        meetings
    }

    pub fn set_of(&mut self, mut holder: Holder) -> Holder {
        while let Some(&parent) = self.parents.get(&holder) {
            // Pointing past the parent halves the path for the next search.
            let Some(&grandparent) = self.parents.get(&parent) else { return parent };
            self.parents.insert(holder, grandparent);
            holder = grandparent;
        }
        holder
    }

    fn join(&mut self, first: Holder, second: Holder) {
        let (first, second) = (self.set_of(first), self.set_of(second));
        if first != second {
            self.parents.insert(first, second);
        }
    }
}

struct Flow<'f> {
    module: &'f Module,
    id: FunctionId,
    codes: &'f FxHashSet<Holder>,
    meetings: &'f mut Meetings,
}

impl Flow<'_> {
    /// `None` unless `value` is a chosen handle, an array of them, or the address of either.
    fn holder(&self, value: Value) -> Option<Holder> {
        let (defs, function) = (&self.module.defs, &self.module.functions[self.id]);
        let holder = match value {
            Value::Local(local) => Holder::Local(self.id, local),
            Value::Global(global) => Holder::Static(global),
            Value::Constant(_) => return None,
        };
        let ty = defs.type_of(function, value);
        let held = defs.types.as_pointer(ty).map_or(ty, |(_, pointee)| pointee);
        let is_bound = |root| matches!(root, Value::Global(global) if defs.globals[global].space == Space::Handle);
        let is_chosen = innermost_handle(&defs.types, held).is_some() && !is_bound(walk_back(defs, function, value).0);
        (is_chosen || self.codes.contains(&holder)).then_some(holder)
    }

    /// Each value flows into the local in its position, which belongs to the function `owner`.
    fn pass(&mut self, values: &[Value], owner: FunctionId, receivers: impl IntoIterator<Item = LocalId>) {
        for (&value, receiver) in values.iter().zip(receivers) {
            if let Some(holder) = self.holder(value) {
                self.meetings.join(holder, Holder::Local(owner, receiver));
            }
        }
    }

    fn pass_to_region(&mut self, values: &[Value], region: RegionId) {
        self.pass(values, self.id, self.module.functions[self.id].regions[region].params.iter().copied());
    }

    fn inst(&mut self, inst: &Inst) {
        match &inst.op {
            &Op::Call(callee) => {
                self.pass(&inst.args, callee, self.module.functions[callee].params.iter().map(|param| param.local))
            }
            &Op::Loop { body, .. } => self.pass_to_region(&inst.args, body),
            Op::Switch(cases) => {
                let regions = &self.module.functions[self.id].regions;
                cases.iter().for_each(|case| self.pass_to_region(&inst.args[1..], case.region));
                for pair in cases.windows(2).filter(|pair| regions[pair[0].region].exit.kind == ExitKind::FallThrough) {
                    self.pass_to_region(&regions[pair[0].region].exit.args, pair[1].region);
                }
            }
            Op::If { .. } | Op::Block(_) | Op::Buffer(_) | Op::Texture(_) | Op::Ray(_) => {}
            _ => {
                let values = inst.args.iter().copied().chain(inst.results.iter().map(|&result| Value::Local(result)));
                let holders: Vec<_> = values.filter_map(|value| self.holder(value)).collect();
                holders.windows(2).for_each(|pair| self.meetings.join(pair[0], pair[1]));
            }
        }
    }

    fn exit(&mut self, region: RegionId) {
        let function = &self.module.functions[self.id];
        let exit = &function.regions[region].exit;
        let Some(target) = exit.kind.target().map(|target| &function.insts[target]) else { return };
        match (exit.kind, &target.op) {
            (ExitKind::Continue(_), &Op::Loop { continuing, .. }) => self.pass_to_region(&exit.args, continuing),
            (ExitKind::Repeat(_), &Op::Loop { body, .. }) => self.pass_to_region(&exit.args, body),
            _ => self.pass(&exit.args, self.id, target.results.iter().copied()),
        }
    }
}
