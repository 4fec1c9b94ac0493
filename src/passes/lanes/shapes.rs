//! Finds how each value of a scalar function varies across a wave, and where its lanes part and meet again.
//!
//! A shape only speaks of the lanes that are active where the value is defined. Values leave a construct only through
//! its exits, so a loop's counter stays uniform even if lanes leave the loop at different times.

use rustc_hash::FxHashSet;

use super::routines::{Program, Purity, Routine};
use crate::ir::{
    Arena, Binary, Definitions, ExitKind, Function, Inst, InstId, LocalId, Op, RegionId, TypeId, Value, WaveOp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `first + lane * step`, wrapping. Only a `u32` has a step other than zero.
    Linear {
        step: u32,
        /// Whether `first` is a multiple of the wave's size.
        is_aligned: bool,
    },
    Varying,
}

impl Shape {
    pub const UNIFORM: Shape = Shape::Linear { step: 0, is_aligned: false };
    const LANES: Shape = Shape::Linear { step: 1, is_aligned: true };

    pub fn is_uniform(self) -> bool {
        matches!(self, Shape::Linear { step: 0, .. })
    }

    pub fn join(self, other: Shape) -> Shape {
        match (self, other) {
            (Shape::Linear { step, is_aligned: a }, Shape::Linear { step: other, is_aligned: b }) if step == other => {
                Shape::Linear { step, is_aligned: a && b }
            }
            _ => Shape::Varying,
        }
    }
}

pub struct Shapes {
    lanes: u32,
    values: Arena<LocalId, Option<Shape>>,
    /// The places that lanes reach at different times. They wait there, and their exits only update masks.
    masked: FxHashSet<ExitKind>,
    /// The places that some lanes pass over, on their way to a masked one farther out.
    bypassed: FxHashSet<ExitKind>,
}

impl Shapes {
    pub fn new(defs: &Definitions, program: &Program, function: &Function, params: &[Shape], lanes: u32) -> Shapes {
        let (masked, bypassed) = Default::default();
        let mut shapes = Shapes { lanes, values: function.locals.table(None), masked, bypassed };
        if lanes > 1 {
            function.params.iter().zip(params).for_each(|(param, &shape)| shapes.values[param.local] = Some(shape));
            let mut analysis =
                Analysis { defs, program, function, shapes: &mut shapes, around: Vec::new(), loops: 0, changes: 0 };
            analysis.within(ExitKind::Return, false, |analysis| analysis.region(function.body, None));
            shapes.find_bypasses(function, function.body, &mut vec![ExitKind::Return]);
        }
        shapes
    }

    pub fn of(&self, defs: &Definitions, value: Value) -> Shape {
        match (value, defs.as_number(value)) {
            (Value::Local(local), _) => self.values[local].unwrap_or(Shape::UNIFORM),
            (_, Some(number)) => Shape::Linear { step: 0, is_aligned: number.bits.is_multiple_of(self.lanes.into()) },
            _ => Shape::UNIFORM,
        }
    }

    pub fn is_masked(&self, place: ExitKind) -> bool {
        self.masked.contains(&place)
    }

    pub fn is_bypassed(&self, place: ExitKind) -> bool {
        self.bypassed.contains(&place)
    }

    fn find_bypasses(&mut self, function: &Function, region: RegionId, around: &mut Vec<ExitKind>) {
        for &id in &function.regions[region].insts {
            let op = &function.insts[id].op;
            let depth = around.len();
            around.push(ExitKind::Leave(id));
            around.extend(matches!(op, Op::Loop { .. }).then_some(ExitKind::Continue(id)));
            op.regions().for_each(|nested| self.find_bypasses(function, nested, around));
            around.truncate(depth);
        }
        let exit = function.regions[region].exit.kind;
        if self.is_masked(exit) {
            self.bypassed.extend(around.iter().rev().take_while(|&&place| place != exit));
        }
    }
}

/// A place that exits from the region in hand can go to.
struct Enclosure {
    place: ExitKind,
    /// Whether its construct branches on a value that is not uniform.
    splits: bool,
    /// Whether an earlier exit may have left lanes waiting there.
    is_reached: bool,
    /// How many loops are around it.
    loops: u32,
}

struct Analysis<'a> {
    defs: &'a Definitions,
    program: &'a Program,
    function: &'a Function,
    shapes: &'a mut Shapes,
    around: Vec<Enclosure>,
    loops: u32,
    /// Of what a loop's next round could depend on.
    changes: u32,
}

impl Analysis<'_> {
    fn shape(&self, value: Value) -> Shape {
        self.shapes.of(self.defs, value)
    }

    fn within(&mut self, place: ExitKind, splits: bool, walk: impl FnOnce(&mut Self)) {
        self.around.push(Enclosure { place, splits, is_reached: false, loops: self.loops });
        walk(self);
        self.around.pop();
    }

    fn merge(&mut self, receivers: &[LocalId], args: &[Value], is_masked: bool) {
        for (&receiver, &arg) in receivers.iter().zip(args) {
            let (known, shape) =
                (self.shapes.values[receiver], if is_masked { Shape::Varying } else { self.shape(arg) });
            self.shapes.values[receiver] = Some(known.map_or(shape, |known| known.join(shape)));
            self.changes += u32::from(known.is_some() && known != self.shapes.values[receiver]);
        }
    }

    /// `next` is the case that the region may fall into.
    fn region(&mut self, id: RegionId, next: Option<RegionId>) {
        let function = self.function;
        for &inst in &function.regions[id].insts {
            self.inst(inst);
        }
        let exit = &function.regions[id].exit;
        let params = |target: InstId, index| function.insts[target].op.regions().nth(index);
        let region = match exit.kind {
            ExitKind::Repeat(target) => params(target, 0),
            ExitKind::Continue(target) => params(target, 1),
            ExitKind::FallThrough => next,
            _ => None,
        };
        let receivers = match (exit.kind, region) {
            (ExitKind::Leave(target), _) => &function.insts[target].results[..],
            (_, Some(region)) => &function.regions[region].params[..],
            _ => &[],
        };
        let is_masked = matches!(exit.kind, ExitKind::Leave(_) | ExitKind::Continue(_) | ExitKind::Return)
            && self.arrive(exit.kind);
        self.merge(receivers, &exit.args, is_masked);
    }

    /// An exit can be a jump only if it takes along every lane that is still on the way to its place.
    fn arrive(&mut self, place: ExitKind) -> bool {
        let mut leaves_some_behind = false;
        for enclosure in self.around.iter_mut().rev() {
            let may_be_reached = enclosure.is_reached || enclosure.loops < self.loops;
            leaves_some_behind |= enclosure.splits || may_be_reached && self.shapes.is_masked(enclosure.place);
            if enclosure.place == place {
                enclosure.is_reached = true;
                break;
            }
        }
        if leaves_some_behind && self.shapes.masked.insert(place) {
            self.changes += 1;
        }
        self.shapes.is_masked(place)
    }

    fn inst(&mut self, id: InstId) {
        let function = self.function;
        let inst = &function.insts[id];
        let splits = inst.args.first().is_some_and(|&selector| !self.shape(selector).is_uniform());
        match inst.op {
            Op::Loop { body, continuing } => self.within(ExitKind::Leave(id), false, |analysis| {
                analysis.merge(&function.regions[body].params, &inst.args, false);
                analysis.loops += 1;
                let mut before = None;
                while before.replace(analysis.changes) != Some(analysis.changes) {
                    analysis.within(ExitKind::Continue(id), false, |analysis| analysis.region(body, None));
                    analysis.region(continuing, None);
                }
                analysis.loops -= 1;
            }),
            Op::Switch(ref cases) => self.within(ExitKind::Leave(id), splits, |analysis| {
                for (index, case) in cases.iter().enumerate() {
                    analysis.merge(&function.regions[case.region].params, &inst.args[1..], splits);
                    analysis.region(case.region, cases.get(index + 1).map(|next| next.region));
                }
            }),
            Op::If { .. } | Op::Block(_) => self.within(ExitKind::Leave(id), splits, |analysis| {
                inst.op.regions().for_each(|region| analysis.region(region, None));
            }),
            _ => {
                let shape = self.result(inst);
                inst.results.iter().for_each(|&result| self.shapes.values[result] = Some(shape));
            }
        }
    }

    fn result(&self, inst: &Inst) -> Shape {
        let is_uniform = |index: usize| self.shape(inst.args[index]).is_uniform();
        let common = if (0..inst.args.len()).all(is_uniform) { Shape::UNIFORM } else { Shape::Varying };
        match inst.op {
            Op::Binary(op) if self.defs.type_of(self.function, inst.args[0]) == TypeId::U32 => {
                self.arithmetic(op, inst.args[0], inst.args[1]).unwrap_or(common)
            }
            Op::Select if is_uniform(0) => self.shape(inst.args[1]).join(self.shape(inst.args[2])),
            Op::Wave(WaveOp::ReadLane) if !is_uniform(0) && !is_uniform(1) => Shape::Varying,
            Op::Wave(op) if (WaveOp::PrefixSum..=WaveOp::PrefixXor).contains(&op) => Shape::Varying,
            Op::Wave(_) => Shape::UNIFORM,
            Op::Call(callee) => match self.program.routine(callee) {
                Some(Routine::ThreadIndex | Routine::LaneIndex) => Shape::LANES,
                Some(Routine::Ballot) => Shape::UNIFORM,
                Some(Routine::LoadPrivate | Routine::PrivateAddress(_)) => Shape::Varying,
                Some(Routine::Wide(wide)) if wide.varies => Shape::Varying,
                Some(routine) if routine.purity() == Purity::Writes => Shape::Varying,
                _ => common,
            },
            _ => common,
        }
    }

    /// Where this gives a shape, the same operation on the operands' first lanes gives the result's.
    fn arithmetic(&self, op: Binary, left: Value, right: Value) -> Option<Shape> {
        let constant = |value| self.defs.as_number(value).map(|number| number.bits as u32);
        if matches!(op, Binary::Multiply | Binary::And) && constant(left).is_some() && constant(right).is_none() {
            return self.arithmetic(op, right, left);
        }
        let Shape::Linear { step: a, is_aligned: left_aligned } = self.shape(left) else { return None };
        let Shape::Linear { step: b, is_aligned: right_aligned } = self.shape(right) else { return None };
        let lanes = self.shapes.lanes;
        let linear = |step, is_aligned| Some(Shape::Linear { step, is_aligned });
        let scaled = |factor: u32| linear(a.wrapping_mul(factor), left_aligned || factor.is_multiple_of(lanes));
        // No lane of such a value crosses a multiple of the wave's size.
        let is_block = a == 1 && left_aligned;
        match (op, constant(right)) {
            (Binary::Add, _) => linear(a.wrapping_add(b), left_aligned && right_aligned),
            (Binary::Subtract, _) => linear(a.wrapping_sub(b), left_aligned && right_aligned),
            (Binary::Multiply, Some(factor)) => scaled(factor),
            (Binary::Multiply, None) if a == 0 && b == 0 => linear(0, left_aligned || right_aligned),
            (Binary::ShiftLeft, Some(count)) => scaled(1 << (count % 32)),
            (Binary::Divide, Some(1..)) if is_block && right_aligned => linear(0, false),
            (Binary::Remainder, Some(1..)) if is_block && right_aligned => linear(1, true),
            (Binary::ShiftRight, Some(count)) if is_block && 1 << (count % 32) >= lanes => linear(0, false),
            (Binary::And, Some(bits)) if is_block && bits.is_multiple_of(lanes) => linear(0, true),
            // Clearing bits below the step's lowest one changes every lane alike.
            (Binary::And, Some(bits)) if a != 0 && !bits >> a.trailing_zeros() == 0 => linear(a, left_aligned),
            (Binary::And, Some(bits)) if is_block && bits % lanes == lanes - 1 => linear(1, true),
            _ => None,
        }
    }
}
