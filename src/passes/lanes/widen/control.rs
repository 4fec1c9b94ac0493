//! Control flow. A branch on a uniform value stays a branch; any other runs each arm in turn under a mask. What exits
//! carry goes through variables, which a later pass turns back into values.

use super::Widener;
use crate::ir::{
    Binary, Case, Compare, ExitKind, Inst, InstId, LocalId, Math, Number, Op, RegionId, Text, TypeId, Value,
};

/// An arm that costs no more than this runs even if no lane takes it, since a branch might be mispredicted.
const CHEAP: u32 = 12;

/// Where exits arrive: after a construct, or at the start of a region.
#[derive(Clone)]
pub struct Landing {
    /// The variable for the lanes that have arrived, unless those are sure to be all that set out.
    mask: Option<Value>,
    variables: Vec<(LocalId, Value)>,
    /// `None` where lanes arrive at different times.
    jump: Option<ExitKind>,
    /// Whether lanes may be waiting there already.
    is_reached: bool,
    loops: u32,
}

impl Widener<'_> {
    fn landing(&mut self, receivers: &[LocalId], keeps_mask: bool) -> Landing {
        let variable = |this: &mut Self, ty, name: Option<Text>| {
            let variable = this.out.variable(ty);
            name.into_iter().for_each(|name| this.out.function.set_name(variable, name));
            variable
        };
        let mask_type = self.out.type_of(self.mask);
        let mask = keeps_mask.then(|| variable(self, mask_type, Some("mask".into())));
        if let Some(mask) = mask {
            let nobody = self.out.defs.zero(mask_type);
            self.out.store(mask, nobody);
        }
        let mut variables = Vec::new();
        for &receiver in receivers {
            let ty = self.widened_type(receiver);
            variables.push((receiver, variable(self, ty, self.source.locals[receiver].name.clone())));
        }
        Landing { mask, variables, jump: None, is_reached: false, loops: self.loops }
    }

    /// Hands the active lanes, and their values, to a landing. `joins` is whether others may be there.
    fn deliver(&mut self, landing: &Landing, args: &[Value], joins: bool) {
        if let Some(variable) = landing.mask {
            let earlier = joins.then(|| self.out.load(variable));
            let mask = earlier.map_or(self.mask, |earlier| self.out.binary(Binary::Or, earlier, self.mask));
            self.out.store(variable, mask);
        }
        for (&(receiver, variable), &arg) in landing.variables.iter().zip(args) {
            let mut value = self.shaped(arg, self.shape(Value::Local(receiver)));
            if joins {
                let earlier = self.out.load(variable);
                value = self.out.select(self.mask, value, earlier);
            }
            self.out.store(variable, value);
        }
    }

    /// Goes on with what has arrived. `entered` is the mask of those that set out.
    fn land(&mut self, landing: &Landing, entered: Value) {
        self.mask = landing.mask.map_or(entered, |variable| self.out.load(variable));
        for &(receiver, variable) in &landing.variables {
            let value = self.out.load(variable);
            self.define(receiver, value);
        }
    }

    /// [`Self::land`] at the place of `exit`, moving on if it can be that nobody came.
    fn land_at(&mut self, exit: ExitKind, entered: Value) {
        let landing = self.landings.remove(&exit).expect("the construct made its landing");
        self.land(&landing, entered);
        if landing.jump.is_none() && landing.mask.is_some() {
            let is_anybody = self.runtime("any", &[self.mask], TypeId::BOOL);
            let is_nobody = self.out.not(is_anybody);
            self.out.exit_if(is_nobody, self.idle);
        }
    }

    /// Makes `jump` the way to the place of `exit`: for all lanes at once, or else once none is left on the way.
    fn expect(&mut self, exit: ExitKind, mut landing: Landing, jump: ExitKind) {
        if self.shapes.is_masked(exit) {
            self.idle = jump;
        } else {
            landing.jump = Some(jump);
        }
        self.landings.insert(exit, landing);
    }

    /// `next` is the case that the region may fall into.
    pub fn region(&mut self, id: RegionId, next: Option<&Landing>) {
        let jump = self.contents(id, next);
        self.out.exit(jump, &[]);
    }

    /// Gives the jump that ends the region.
    fn contents(&mut self, id: RegionId, next: Option<&Landing>) -> ExitKind {
        self.contents_from(id, 0, next)
    }

    /// The same without the instructions before `start`.
    pub fn contents_from(&mut self, id: RegionId, start: usize, next: Option<&Landing>) -> ExitKind {
        let region = &self.source.regions[id];
        region.insts[start..].iter().for_each(|&inst| self.instruction(inst));
        let exit = &region.exit;
        self.out.span = exit.span;
        let landing = match (exit.kind, self.landings.get_mut(&exit.kind)) {
            (ExitKind::FallThrough, _) => next.cloned(),
            (_, Some(landing)) => {
                Some(Landing { is_reached: std::mem::replace(&mut landing.is_reached, true), ..landing.clone() })
            }
            (ExitKind::Return, _) if self.shapes.is_masked(exit.kind) => return self.idle,
            _ => None,
        };
        let Some(landing) = landing else { return exit.kind };
        self.deliver(
            &landing,
            &exit.args,
            landing.jump.is_none() && (landing.is_reached || landing.loops < self.loops),
        );
        landing.jump.unwrap_or(self.idle)
    }

    pub fn construct(&mut self, id: InstId) {
        let inst = &self.source.insts[id];
        let (entered, idle, leave) = (self.mask, self.idle, ExitKind::Leave(id));
        let after = self.landing(&inst.results, self.shapes.is_bypassed(leave));
        let splits = inst.args.first().is_some_and(|&selector| !self.shape(selector).is_uniform());
        match inst.op {
            Op::Loop { body, continuing } => self.repetition(id, body, continuing, after),
            Op::If { then, otherwise } if splits => {
                self.landings.insert(leave, after);
                let condition = self.vector(inst.args[0]);
                for (arm, takes) in [(then, condition), (otherwise, self.out.not(condition))] {
                    self.mask = self.out.binary(Binary::And, entered, takes);
                    self.arm(arm, None);
                }
            }
            Op::Switch(ref cases) if splits => {
                self.landings.insert(leave, after);
                self.masked_switch(inst, cases);
            }
            _ => self.uniform_branch(id, after),
        }
        self.idle = idle;
        self.land_at(leave, entered);
    }

    /// Runs a region for the active lanes, of which there may be none.
    fn arm(&mut self, region: RegionId, next: Option<&Landing>) {
        let cost = |&inst: &InstId| match self.source.insts[inst].op {
            Op::Math(Math::Abs | Math::Min | Math::Max) => 1,
            Op::Binary(Binary::Divide | Binary::Remainder) | Op::Math(_) => CHEAP,
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select | Op::Convert | Op::Bitcast => 1,
            _ => CHEAP + 1,
        };
        if self.source.regions[region].insts.iter().take(CHEAP as usize + 1).map(cost).sum::<u32>() <= CHEAP {
            self.contents(region, next);
            return;
        }
        let is_anybody = self.runtime("any", &[self.mask], TypeId::BOOL);
        let open = self.out.open_if(is_anybody);
        self.idle = open.leave();
        self.region(region, next);
        self.out.close(open);
    }

    /// A landing for each case, which holds the switch's own arguments until another case falls into it.
    fn case_landings(&mut self, inst: &Inst, cases: &[Case]) -> Vec<Landing> {
        let landing = |case: &Case| {
            let landing = self.landing(&self.source.regions[case.region].params, self.lanes > 1);
            self.deliver(&landing, &inst.args[1..], false);
            Landing { is_reached: true, ..landing }
        };
        cases.iter().map(landing).collect()
    }

    fn masked_switch(&mut self, inst: &Inst, cases: &[Case]) {
        let (entered, selector) = (self.mask, self.vector(inst.args[0]));
        let landings = self.case_landings(inst, cases);
        let nobody = self.out.like(entered, Number::from_bool(false));
        let matches = |case: &Case| {
            case.values.iter().fold(nobody, |earlier, &bits| {
                let is_equal = self.out.compare_with(Compare::Equal, selector, bits);
                self.out.binary(Binary::Or, earlier, is_equal)
            })
        };
        let matches: Vec<_> = cases.iter().map(matches).collect();
        let others = cases.iter().zip(&matches).filter(|(case, _)| !case.is_default);
        let listed = others.fold(nobody, |earlier, (_, &matches)| self.out.binary(Binary::Or, earlier, matches));
        for ((case, landing), matches) in cases.iter().zip(&landings).zip(matches) {
            let takes = if case.is_default { self.out.not(listed) } else { matches };
            self.mask = self.out.binary(Binary::And, entered, takes);
            self.deliver(landing, &[], false);
        }
        for (index, case) in cases.iter().enumerate() {
            self.land(&landings[index], entered);
            self.arm(case.region, landings.get(index + 1));
        }
    }

    /// An `If`, a `Switch` or a `Block`.
    fn uniform_branch(&mut self, id: InstId, after: Landing) {
        let (inst, entered) = (&self.source.insts[id], self.mask);
        let mut landings = if let Op::Switch(cases) = &inst.op { self.case_landings(inst, cases) } else { Vec::new() };
        landings.iter_mut().for_each(|landing| landing.jump = Some(ExitKind::FallThrough));
        let mut op = inst.op.clone();
        op.regions_mut().into_iter().for_each(|region| *region = self.out.function.add_region());
        let (copies, selector) = (op.regions(), inst.args.first().map(|&selector| self.value(selector)));
        let open = self.out.open(op, selector.as_slice());
        self.expect(ExitKind::Leave(id), after, open.leave());
        for (index, (region, copy)) in inst.op.regions().zip(copies).enumerate() {
            (self.out.region, self.mask) = (copy, entered);
            if let Some(landing) = landings.get(index) {
                self.land(landing, entered);
            }
            self.region(region, landings.get(index + 1));
        }
        self.out.close(open);
    }

    fn repetition(&mut self, id: InstId, body: RegionId, continuing: RegionId, after: Landing) {
        let (source, entered, next_round) = (self.source, self.mask, ExitKind::Continue(id));
        let loses_lanes = self.shapes.is_bypassed(next_round);
        let top = self.landing(&source.regions[body].params, loses_lanes);
        self.deliver(&top, &source.insts[id].args, false);
        let mut bottom = self.landing(&source.regions[continuing].params, loses_lanes);

        let (body_copy, continuing_copy) = (self.out.function.add_region(), self.out.function.add_region());
        let open = self.out.open(Op::Loop { body: body_copy, continuing: continuing_copy }, &[]);
        self.expect(ExitKind::Leave(id), after, open.leave());
        self.loops += 1;
        bottom.loops = self.loops;
        self.land(&top, entered);
        if self.shapes.is_masked(next_round) {
            self.masked_round(next_round, body, &bottom);
            self.out.exit(ExitKind::Continue(open.inst), &[]);
        } else {
            self.expect(next_round, bottom.clone(), ExitKind::Continue(open.inst));
            self.region(body, None);
        }

        self.out.region = continuing_copy;
        self.land(&top, entered);
        self.land(&bottom, entered);
        self.landings.insert(ExitKind::Repeat(id), Landing { jump: Some(ExitKind::Repeat(open.inst)), ..top });
        self.region(continuing, None);
        self.loops -= 1;
        self.out.close(open);
    }

    /// A loop's body that lanes finish at different times.
    fn masked_round(&mut self, next_round: ExitKind, body: RegionId, bottom: &Landing) {
        let (entered, idle) = (self.mask, self.idle);
        if let Some(variable) = bottom.mask {
            let nobody = self.out.like(entered, Number::from_bool(false));
            self.out.store(variable, nobody);
        }
        let block = self.out.function.add_region();
        let open = self.out.open(Op::Block(block), &[]);
        self.expect(next_round, bottom.clone(), open.leave());
        self.region(body, None);
        self.out.close(open);
        self.idle = idle;
        self.land_at(next_round, entered);
    }
}
