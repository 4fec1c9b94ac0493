//! Cuts a lane program at its barriers. It becomes a switch on a resume point, in a loop: at a barrier it returns the
//! point to go on from, and at its end zero. Only constructs that hold a barrier are taken apart, and only what one
//! piece leaves for another is kept in the frame.
//!
//! It relies on regions having no parameters or results.

use std::mem::{replace, take};

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::routines::{Program, Purity};
use super::writer::Writer;
use super::{FrameSize, Input, Shader};
use crate::ir::{
    Binary, Case, Definitions, ExitKind, Function, Inst, InstId, Length, LocalId, Op, Region, RegionId, Scalar, Type,
    TypeId, Types, Value,
};
use crate::source::Span;

pub fn run(defs: &mut Definitions, program: &mut Program, shader: &mut Shader) {
    let kernel = &mut shader.wave;
    let mut cut = FxHashSet::default();
    if !find_barriers(&program.functions[kernel.function], program.functions[kernel.function].body, &mut cut) {
        return;
    }
    let placeholder = Function::new("".into(), TypeId::VOID, Span::NONE);
    let mut function = replace(&mut program.functions[kernel.function], placeholder);
    function.result = TypeId::U32;
    if !shader.inputs.contains(&Input::Frame) {
        shader.inputs.push(Input::Frame);
        function.add_param(TypeId::scalar(Scalar::U64), Some(Input::Frame.name().into()), Vec::new(), Span::NONE);
    }
    let position = shader.inputs.iter().position(|&input| input == Input::Frame).unwrap_or_default();
    let frame = Value::Local(function.params[position].local);

    let mut out = Writer::new(defs, &mut function, program);
    let (dispatcher, pieces) = Cutter::cut(&mut out, cut);
    let (lanes, size) = (kernel.width.lanes, kernel.frame_size);
    let mut keeper = Keeper { frame, lanes, size, offsets: FxHashMap::default(), dispatcher };
    keeper.keep(&mut out, &pieces);
    (kernel.frame_size, kernel.is_resumable) = (keeper.size, true);
    program.functions[kernel.function] = function;
}

/// Adds the constructs that hold a barrier to `found`, and gives whether `region` does.
fn find_barriers(function: &Function, region: RegionId, found: &mut FxHashSet<InstId>) -> bool {
    let mut has_barrier = false;
    for &id in &function.regions[region].insts {
        let op = &function.insts[id].op;
        if op.regions().fold(false, |any, nested| any | find_barriers(function, nested, found)) {
            found.insert(id);
        }
        has_barrier |= matches!(op, Op::Barrier(_)) || found.contains(&id);
    }
    has_barrier
}

struct Cutter<'a, 'm> {
    out: &'a mut Writer<'m>,
    cut: FxHashSet<InstId>,
    /// The n-th starts at point n + 1.
    pieces: Vec<RegionId>,
    /// The points that stand for the exits to constructs that were cut.
    points: FxHashMap<ExitKind, u32>,
    variable: Value,
    dispatcher: InstId,
}

impl Cutter<'_, '_> {
    fn cut(out: &mut Writer, cut: FxHashSet<InstId>) -> (InstId, Vec<RegionId>) {
        let (body, original) = (out.function.body, out.function.add_region());
        out.function.regions[original] = take(&mut out.function.regions[body]);
        let start = out.function.add_param(TypeId::U32, Some("point".into()), Vec::new(), Span::NONE);
        let variable = out.variable(TypeId::U32);
        out.store(variable, start);
        let (round, continuing) = (out.function.add_region(), out.function.add_region());
        let dispatcher = out.open(Op::Loop { body: round, continuing }, &[]).inst;
        out.function.regions[continuing].exit.kind = ExitKind::Repeat(dispatcher);

        let mut cutter = Cutter { out, cut, pieces: Vec::new(), points: FxHashMap::default(), variable, dispatcher };
        let first = cutter.new_point();
        cutter.go_on_at(first);
        cutter.region(original, None);

        let Cutter { out, pieces, .. } = cutter;
        let case = |(point, &region)| Case {
            values: if point == 1 { Vec::new() } else { vec![point] },
            is_default: point == 1,
            region,
        };
        out.region = round;
        let (point, end) = (out.load(variable), out.word(0));
        out.effect(Op::Switch((1..).zip(&pieces).map(case).collect()), &[point]);
        out.exit(ExitKind::Return, &[end]);
        (dispatcher, pieces)
    }

    fn new_point(&mut self) -> u32 {
        self.pieces.push(self.out.function.add_region());
        self.pieces.len() as u32
    }

    fn point_for(&mut self, exit: ExitKind) -> u32 {
        let point = self.new_point();
        self.points.insert(exit, point);
        point
    }

    fn go_on_at(&mut self, point: u32) {
        self.out.region = self.pieces[point as usize - 1];
    }

    fn jump(&mut self, point: u32) {
        let point = self.out.word(point);
        self.out.store(self.variable, point);
        self.out.exit(ExitKind::Continue(self.dispatcher), &[]);
    }

    fn give(&mut self, point: u32) {
        let point = self.out.word(point);
        self.out.exit(ExitKind::Return, &[point]);
    }

    /// Moves a region's contents to where the writer is. `next` is the point of the case that it may fall into.
    fn region(&mut self, id: RegionId, next: Option<u32>) {
        let Region { insts, exit, .. } = take(&mut self.out.function.regions[id]);
        for inst in insts {
            self.out.span = self.out.function.insts[inst].span;
            let op = self.out.function.insts[inst].op.clone();
            if let Op::Barrier(_) = op {
                let point = self.new_point();
                self.give(point);
                self.go_on_at(point);
            } else if self.cut.contains(&inst) {
                self.take_apart(inst, &op);
            } else {
                self.place(inst, &op);
            }
        }
        match (exit.kind, self.points.get(&exit.kind).copied(), next) {
            (ExitKind::FallThrough, _, Some(point)) | (_, Some(point), _) => self.jump(point),
            // It may lie in a loop's step, where nothing can return.
            (ExitKind::Unreachable, ..) if self.out.region == id => self.out.exit(exit.kind, &[]),
            (ExitKind::Return | ExitKind::Unreachable, ..) => self.give(0),
            _ => self.out.exit(exit.kind, &[]),
        }
    }

    /// Keeps an instruction, and goes through its regions where they are.
    fn place(&mut self, inst: InstId, op: &Op) {
        let here = self.out.region;
        self.out.function.regions[here].insts.push(inst);
        for region in op.regions() {
            self.out.region = region;
            self.region(region, None);
        }
        self.out.region = here;
    }

    fn take_apart(&mut self, inst: InstId, op: &Op) {
        let after = self.point_for(ExitKind::Leave(inst));
        match *op {
            Op::Block(region) => self.region(region, None),
            Op::Loop { body, continuing } => {
                let (top, bottom) = (self.point_for(ExitKind::Repeat(inst)), self.point_for(ExitKind::Continue(inst)));
                self.jump(top);
                for (point, region) in [(top, body), (bottom, continuing)] {
                    self.go_on_at(point);
                    self.region(region, None);
                }
            }
            Op::Switch(ref cases) => {
                let here = self.out.region;
                self.out.function.regions[here].insts.push(inst);
                let points: Vec<_> = cases.iter().map(|_| self.new_point()).collect();
                for (index, case) in cases.iter().enumerate() {
                    self.go_on_at(points[index]);
                    self.region(case.region, points.get(index + 1).copied());
                    self.out.region = case.region;
                    self.jump(points[index]);
                }
            }
            _ => self.place(inst, op),
        }
        self.go_on_at(after);
    }
}

/// Gives a place in the frame to each value or variable that one piece defines and another uses. A piece reads those
/// that it uses when it starts, and writes back those that it assigns when it ends.
struct Keeper {
    frame: Value,
    lanes: u32,
    size: FrameSize,
    /// In the part of the frame where the value belongs.
    offsets: FxHashMap<LocalId, u64>,
    dispatcher: InstId,
}

/// What stands for the kept values and variables within one piece.
#[derive(Default)]
struct Copies {
    of: FxHashMap<Value, Value>,
    assigned: IndexSet<LocalId>,
}

impl Keeper {
    fn keep(&mut self, out: &mut Writer, pieces: &[RegionId]) {
        let mut homes = out.function.locals.table(None);
        for &piece in pieces {
            let mut settle = |_, inst: &Inst| inst.results.iter().for_each(|&result| homes[result] = Some(piece));
            out.function.visit_insts(piece, &mut settle);
        }
        let imports = |&piece: &RegionId| {
            let mut imports = IndexSet::<LocalId>::default();
            out.function.visit_uses(piece, &mut |value| match value {
                Value::Local(local) if homes[local].is_some_and(|home| home != piece) => _ = imports.insert(local),
                _ => {}
            });
            imports
        };
        let imports: Vec<_> = pieces.iter().map(imports).collect();
        for &local in imports.iter().flatten() {
            let (bytes, has_lanes) = size_of_value(&out.defs.types, out.function.locals[local].ty);
            let size = if has_lanes { &mut self.size.each_lane } else { &mut self.size.uniform };
            self.offsets.entry(local).or_insert_with(|| replace(size, *size + bytes));
        }
        for (&piece, mut imports) in pieces.iter().zip(imports) {
            // A piece treats its own kept variables like the others, since they may be declared in a nested region.
            let is_kept_variable = |inst: &Inst| inst.op == Op::Variable && self.offsets.contains_key(&inst.results[0]);
            out.function
                .visit_insts(piece, &mut |_, inst| imports.extend(is_kept_variable(inst).then(|| inst.results[0])));
            let insts = take(&mut out.function.regions[piece].insts);
            out.region = piece;
            let of = imports.into_iter().map(|local| (Value::Local(local), self.restore(out, local))).collect();
            self.rewrite(out, piece, insts, &mut Copies { of, assigned: IndexSet::new() });
        }
    }

    fn address(&self, out: &mut Writer, local: LocalId) -> [Value; 2] {
        let (offset, (_, has_lanes)) =
            (self.offsets[&local], size_of_value(&out.defs.types, out.function.locals[local].ty));
        let (in_each_lane, after) = if has_lanes { (offset, 0) } else { (self.size.each_lane, offset) };
        let in_each_lane = out.word(in_each_lane as u32);
        let start = out.times_lanes(in_each_lane, self.lanes);
        [self.frame, out.with(Binary::Add, start, after)]
    }

    fn restore(&self, out: &mut Writer, local: LocalId) -> Value {
        let (ty, address) = (out.function.locals[local].ty, self.address(out, local));
        let held = out.defs.types.as_pointer(ty).map(|(_, held)| held);
        let mut copy = out.peek(address, held.unwrap_or(ty), Purity::Reads);
        if let Some(held) = held {
            let value = replace(&mut copy, out.variable(held));
            out.store(copy, value);
        }
        out.function.pass_on_name(local, copy);
        copy
    }

    fn rewrite(&self, out: &mut Writer, region: RegionId, insts: Vec<InstId>, copies: &mut Copies) {
        for id in insts {
            let Inst { op, results, span, .. } = out.function.insts[id].clone();
            if let Op::Loop { .. } = op {
                // An exit early in a loop comes after the stores of earlier rounds.
                op.regions()
                    .for_each(|nested| out.function.visit_insts(nested, &mut |_, inst| self.note_store(inst, copies)));
            }
            self.note_store(&out.function.insts[id], copies);
            out.function.insts[id].args.iter_mut().for_each(|arg| *arg = copies.of.get(arg).copied().unwrap_or(*arg));
            out.function.regions[region].insts.push(id);
            (out.region, out.span) = (region, span);
            if let Some(&result) =
                results.first().filter(|result| op != Op::Variable && self.offsets.contains_key(result))
            {
                let address = self.address(out, result);
                out.poke(address, Value::Local(result));
            }
            for nested in op.regions() {
                let insts = take(&mut out.function.regions[nested].insts);
                self.rewrite(out, nested, insts, copies);
            }
        }
        self.write_back(out, region, copies);
    }

    fn note_store(&self, inst: &Inst, copies: &mut Copies) {
        if let (Op::Store, Some(&Value::Local(variable))) = (&inst.op, inst.args.first())
            && self.offsets.contains_key(&variable)
        {
            copies.assigned.insert(variable);
        }
    }

    fn write_back(&self, out: &mut Writer, region: RegionId, copies: &Copies) {
        let exit = &out.function.regions[region].exit;
        let is_end = exit.args.first().and_then(|&point| out.known(point)).is_some_and(|point| point.bits == 0);
        if exit.kind == ExitKind::Continue(self.dispatcher) || exit.kind == ExitKind::Return && !is_end {
            out.region = region;
            for &local in &copies.assigned {
                let (address, value) = (self.address(out, local), out.load(copies.of[&Value::Local(local)]));
                out.poke(address, value);
            }
        }
    }
}

/// Of a variable, what it holds; and whether it has that size in each lane.
fn size_of_value(types: &Types, ty: TypeId) -> (u64, bool) {
    match types[ty] {
        Type::Scalar(scalar) => (u64::from(scalar.bits() / 8), false),
        Type::Vector(scalar, _) => (u64::from(scalar.bits() / 8), true),
        Type::Array(element, Length::Fixed(count)) => {
            let (bytes, has_lanes) = size_of_value(types, element);
            (bytes * u64::from(count), has_lanes)
        }
        Type::Pointer(_, pointee) => size_of_value(types, pointee),
        _ => (8, false),
    }
}
