//! Decides whether a wave should cover a tile of its group and not a stretch of one row.
//!
//! A wave stays in a loop until its last lane leaves. Neighbours tend to leave together, and those of a tile lie closer
//! than those of a row. The price is that none of a tile's accesses is contiguous.

use rustc_hash::FxHashMap;

use super::routines::{Program, Routine};
use super::scalarize::Thread;
use super::shapes::{Shape, Shapes};
use super::width::{Spread, weight};
use crate::ir::{Definitions, ExitKind, Function, FunctionId, Op, RegionId};

/// A wider group fills most of a wave with one row anyway.
const WIDEST_GROUP: u32 = 16;
/// The most lanes that a shader with such a loop gets. A group must fill them.
const LANES: u32 = 64;
/// How often a loop is taken to run. A tile saves about one of so many turns.
const TURNS: u32 = 8;

/// `thread` was written for rows.
pub fn are_faster(defs: &Definitions, program: &Program, thread: &Thread) -> bool {
    let [columns, rows, _] = thread.group_size;
    if thread.spread != Spread::Row || columns > WIDEST_GROUP || !(columns * rows).is_multiple_of(LANES) {
        return false;
    }
    let mut survey = Survey { defs, program, calls: FxHashMap::default(), saved: 0, lost: 0 };
    for &id in thread.functions.iter().rev() {
        let (function, (params, around)) = (&program.functions[id], survey.calls.remove(&id).unwrap_or_default());
        survey.region(function, &Shapes::new(defs, program, function, &params, 8), function.body, around);
    }
    survey.saved > survey.lost
}

#[derive(Clone, Copy, Default)]
struct Around {
    is_in_loop: bool,
    is_in_divergent_loop: bool,
}

struct Survey<'a> {
    defs: &'a Definitions,
    program: &'a Program,
    /// What each function's callers pass, and where they call it.
    calls: FxHashMap<FunctionId, (Vec<Shape>, Around)>,
    saved: u32,
    lost: u32,
}

impl Survey<'_> {
    fn region(&mut self, function: &Function, shapes: &Shapes, region: RegionId, around: Around) {
        let (defs, program) = (self.defs, self.program);
        for &id in &function.regions[region].insts {
            let inst = &function.insts[id];
            let (weight, args) =
                (weight(defs, program, function, inst), inst.args.iter().map(|&it| shapes.of(defs, it)));
            self.saved += if around.is_in_divergent_loop { weight } else { 0 };
            let mut inside = around;
            match (&inst.op, program.routine_of(inst)) {
                (_, Some(Routine::Load(_) | Routine::Store(_) | Routine::Wide(_)))
                    if args.clone().any(|shape| matches!(shape, Shape::Linear { step: 1.., .. })) =>
                {
                    self.lost += if around.is_in_loop { TURNS * weight } else { weight };
                }
                (&Op::Call(callee), None) => {
                    let (params, known) = self.calls.entry(callee).or_insert_with(|| (args.clone().collect(), around));
                    params.iter_mut().zip(args).for_each(|(param, arg)| *param = param.join(arg));
                    known.is_in_loop |= around.is_in_loop;
                    known.is_in_divergent_loop |= around.is_in_divergent_loop;
                }
                (Op::Loop { .. }, _) => {
                    inside.is_in_loop = true;
                    inside.is_in_divergent_loop |= shapes.is_masked(ExitKind::Leave(id));
                }
                _ => {}
            }
            inst.op.regions().for_each(|nested| self.region(function, shapes, nested, inside));
        }
    }
}
