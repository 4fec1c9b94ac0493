//! Constructs keep their shape. What their exits carry becomes leaves, or if it is large, a copy into the frame.

use super::values::Flat;
use super::{Scalarizer, values};
use crate::ir::{Args, ExitKind, Function, Inst, InstId, LocalId, Number, Op, RegionId, TypeId, Value};

impl Scalarizer<'_, '_> {
    pub fn region(&mut self, id: RegionId) {
        self.region_before(id, None);
    }

    /// `next` is the case that the region may fall into.
    fn region_before(&mut self, id: RegionId, next: Option<RegionId>) {
        let source = self.source;
        source.regions[id].insts.iter().for_each(|&inst| self.instruction(inst));
        let exit = &source.regions[id].exit;
        self.out.span = exit.span;
        let copy = |target| self.constructs[target].expect("an exit names a construct around it");
        let params = |target: InstId, index| {
            source.insts[target].op.regions().nth(index).map(|id| &source.regions[id].params[..])
        };
        let (kind, receivers) = match exit.kind {
            ExitKind::Leave(target) => (ExitKind::Leave(copy(target)), Some(&source.insts[target].results[..])),
            ExitKind::Continue(target) => (ExitKind::Continue(copy(target)), params(target, 1)),
            ExitKind::Repeat(target) => (ExitKind::Repeat(copy(target)), params(target, 0)),
            ExitKind::FallThrough => (exit.kind, next.map(|next| &source.regions[next].params[..])),
            ExitKind::Return | ExitKind::Unreachable => (exit.kind, None),
        };
        if let (ExitKind::Return, &[result]) = (kind, &exit.args[..]) {
            let place = self.in_frame(self.result);
            self.store(place, result);
        }
        let args = self.hand_over(&exit.args, receivers.unwrap_or_default());
        self.out.exit(kind, &args);
    }

    /// Gives the leaves to pass, after copying each large value to where its receiver is kept.
    fn hand_over(&mut self, args: &[Value], receivers: &[LocalId]) -> Args {
        let mut leaves = Args::new();
        let mut large = Vec::new();
        for (&arg, &receiver) in args.iter().zip(receivers) {
            match self.values[receiver] {
                Flat::Place(_) if arg == Value::Local(receiver) => {}
                Flat::Place(place) => large.push((place, arg)),
                Flat::Leaves(_) => leaves.extend(self.leaves(arg)),
            }
        }
        if let [(place, arg)] = large[..] {
            self.store(place, arg);
        } else {
            // One may be where another is going.
            let copies: Vec<_> = large.iter().map(|&(_, arg)| self.copy_of(arg)).collect();
            large.iter().zip(copies).for_each(|(&(place, arg), copy)| self.copy(place, copy, self.type_of(arg)));
        }
        leaves
    }

    /// Makes the leaves of a region's parameter or a construct's result.
    fn receive(&mut self, local: LocalId, mut add: impl FnMut(&mut Function, TypeId) -> LocalId) {
        let ty = self.source.locals[local].ty;
        let flat = if self.is_large(ty) {
            self.temporary(ty).into()
        } else {
            let scalars = self.leaf_scalars(ty).into_iter();
            Flat::Leaves(scalars.map(|scalar| Value::Local(add(self.out.function, TypeId::scalar(scalar)))).collect())
        };
        self.define(local, flat);
    }

    pub fn construct(&mut self, id: InstId) {
        let source = self.source;
        let inst = &source.insts[id];
        let mut op = inst.op.clone();
        for region in op.regions_mut() {
            let copy = self.out.function.add_region();
            for &param in &source.regions[*region].params {
                self.receive(param, |function, ty| function.add_region_param(copy, ty));
            }
            *region = copy;
        }
        let regions: Vec<_> = inst.op.regions().zip(op.regions()).collect();
        let args = self.construct_args(inst, &mut op);
        let open = self.out.open(op, &args);
        self.constructs[id] = Some(open.inst);
        for &result in &inst.results {
            self.receive(result, |function, ty| function.add_result(open.inst, ty));
        }
        for (index, &(region, copy)) in regions.iter().enumerate() {
            self.out.region = copy;
            self.region_before(region, regions.get(index + 1).map(|&(next, _)| next));
        }
        self.out.close(open);
    }

    fn construct_args(&mut self, inst: &Inst, copy: &mut Op) -> Args {
        let source = self.source;
        match (&inst.op, copy) {
            (Op::Loop { body, .. }, _) => self.hand_over(&inst.args, &source.regions[*body].params),
            (Op::Switch(cases), Op::Switch(copies)) => {
                let scalar = self.scalar_of(inst.args[0]);
                for bits in copies.iter_mut().flat_map(|case| &mut case.values) {
                    *bits = values::carried(Number::from_bits(scalar, *bits)).bits;
                }
                let mut carried = Args::new();
                for case in cases {
                    carried = self.hand_over(&inst.args[1..], &source.regions[case.region].params);
                }
                carried.insert(0, self.leaf(inst.args[0]));
                carried
            }
            _ => inst.args.iter().map(|&condition| self.leaf(condition)).collect(),
        }
    }
}
