//! Keeps finished functions small. A large module does not fit in the processor's caches, and then each pass takes as
//! long as it takes to fetch what it reads.

use super::{Function, Origin, Value};

impl Function {
    /// For when work on it begins. Most functions then never outgrow their lists.
    pub fn make_room(&mut self) {
        self.insts.reserve(128);
        self.locals.reserve(128);
    }

    /// Gives back spare room.
    pub fn trim(&mut self) {
        self.insts.trim();
        self.locals.trim();
    }

    /// For when a pass is done with it: trims it, and lists its operations while they are in the cache.
    pub fn set_aside(&mut self) {
        self.trim();
        self.operations();
    }

    /// Removes the instructions, values and regions that the body no longer holds. The others get new ids, in the
    /// same order.
    pub fn compact(&mut self) {
        let (mut insts, mut locals, mut regions) =
            (self.insts.table(false), self.locals.table(false), self.regions.table(false));
        self.params.iter().for_each(|param| locals[param.local] = true);
        self.visit_regions(self.body, &mut |id, region| {
            regions[id] = true;
            region.params.iter().for_each(|&param| locals[param] = true);
            for &inst in &region.insts {
                insts[inst] = true;
                self.insts[inst].results.iter().for_each(|&result| locals[result] = true);
            }
        });
        let (insts, locals, regions) =
            (self.insts.retain(&insts), self.locals.retain(&locals), self.regions.retain(&regions));

        let renumber = |value: &mut Value| {
            if let Value::Local(local) = value {
                *local = locals[*local];
            }
        };
        self.body = regions[self.body];
        self.params.iter_mut().for_each(|param| param.local = locals[param.local]);
        for (_, inst) in self.insts.iter_mut() {
            inst.args.iter_mut().for_each(renumber);
            inst.results.iter_mut().for_each(|result| *result = locals[*result]);
            if inst.op.has_regions() {
                inst.op.regions_mut().into_iter().for_each(|region| *region = regions[*region]);
            }
        }
        for (_, local) in self.locals.iter_mut() {
            local.origin = match local.origin {
                Origin::Result(inst) => Origin::Result(insts[inst]),
                Origin::Parameter(region) => Origin::Parameter(regions[region]),
            };
        }
        for (_, region) in self.regions.iter_mut() {
            region.params.iter_mut().for_each(|param| *param = locals[*param]);
            region.insts.iter_mut().for_each(|inst| *inst = insts[*inst]);
            region.exit.args.iter_mut().for_each(renumber);
            region.exit.kind = region.exit.kind.retargeted(|target| insts[target]);
        }
    }
}
