//! Chooses how many threads run side by side.
//!
//! A shader that cannot tell its wave size is compiled for the most lanes that suit it, and its C++ settles on a power
//! of two from 8 up to that once the machine is known. What `shapes` finds for some lanes also holds for fewer.

use super::prepare::waits_for_group;
use super::routines::{Program, Routine};
use super::scalarize::Thread;
use super::shapes::{Shape, Shapes};
use crate::ir::{
    Binary, Builtin, Decoration, Definitions, EntryPoint, ExitKind, Function, FunctionId, Inst, Math, Module, Op,
    Scalar, Space, Stage, TypeId, Value, find_decoration,
};
use crate::target::Target;

/// Every ray-tracing shader has the same, since they call each other, even from file to file.
const RAY_LANES: u32 = 32;
/// A row of a group that is shorter than this would leave most lanes empty in a dispatch that is one group wide.
const SHORTEST_ROW: u32 = 4;
/// An index that grows by this much from thread to thread is taken to count rows.
const SHORTEST_PITCH: u32 = 64;
/// How many operations back an index is looked into.
const SEARCH_DEPTH: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Width {
    pub lanes: u32,
    /// Whether `lanes` is only the most.
    pub is_fitted: bool,
}

impl Width {
    pub const ONE: Width = Width { lanes: 1, is_fitted: false };
}

/// Which threads may share a vector.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Spread {
    /// Those of a wave of the size that the shader sees.
    #[default]
    Wave,
    /// Any number of one group's, in the order of their indices.
    Group,
    /// Any number along x, from neighbouring groups too, so that the rows of a picture stay contiguous.
    Row,
    /// As `Group`, but over several rows; `tiles` says where.
    Tile,
}

/// `functions` are those that the entry point reaches.
pub fn spread(
    module: &Module,
    entry: &EntryPoint,
    functions: &[FunctionId],
    size: [u32; 3],
    target: &Target,
) -> Spread {
    let main = &module.functions[entry.function];
    let (mut sees_waves, mut cooperates) = (target.cpu_lanes.is_some(), false);
    sees_waves |= find_decoration!(main.decorations, Decoration::WaveSize(_) => ()).is_some();
    sees_waves |= main.params.iter().any(|param| names_wave(module, &param.decorations, main.locals[param.local].ty));
    let (mut has_loop, mut reads_atomically) = (false, false);
    for function in functions.iter().map(|&id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            has_loop |= matches!(inst.op, Op::Loop { .. });
            sees_waves |= shows_wave_size(module, inst);
            cooperates |= matches!(inst.op, Op::Barrier(_));
        });
        function.visit_uses(function.body, &mut |value| {
            cooperates |= matches!(value, Value::Global(id) if module.defs.globals[id].space == Space::Workgroup);
            reads_atomically |= function.definition(value).is_some_and(|inst| matches!(inst.op, Op::Atomic(_)));
        });
    }
    // A thread may be waiting for another, which must then be in another wave.
    if sees_waves || has_loop && reads_atomically || entry.stage != Stage::Compute {
        Spread::Wave
    } else if cooperates || size[0] < SHORTEST_ROW {
        Spread::Group
    } else {
        Spread::Row
    }
}

fn names_wave(module: &Module, decorations: &[Decoration], ty: TypeId) -> bool {
    let fields = module.defs.types.as_struct(ty).into_iter().flat_map(|definition| &definition.fields);
    find_decoration!(decorations, Decoration::Semantic(name) => name.to_ascii_lowercase())
        .is_some_and(|name| name.starts_with("sv_wave"))
        || fields.into_iter().any(|field| names_wave(module, &field.decorations, field.ty))
}

fn shows_wave_size(module: &Module, inst: &Inst) -> bool {
    match inst.op {
        Op::Wave(_) => true,
        Op::SystemValue(builtin) => matches!(
            builtin,
            Builtin::SubgroupSize | Builtin::NumSubgroups | Builtin::SubgroupId | Builtin::SubgroupLocalInvocationId
        ),
        // A fence also stands before each read of coherent memory, which a thread may watch.
        Op::Barrier(barrier) => !waits_for_group(barrier),
        // These show the order in which threads run.
        Op::Printf => true,
        Op::Call(callee) => {
            let callee = &module.functions[callee];
            !callee.has_body() && !callee.decorations.contains(&Decoration::ReadNone)
        }
        _ => false,
    }
}

/// Whether the entry point of a group with several rows has an index in which x counts whole rows. The cache then holds
/// only a few columns at a time.
pub fn walks_columns(defs: &Definitions, program: &Program, thread: &Thread) -> bool {
    let (Spread::Row, Some(&entry), 2..) = (thread.spread, thread.functions.last(), thread.group_size[1]) else {
        return false;
    };
    let (function, mut is_found) = (&program.functions[entry], false);
    let shapes = Shapes::new(defs, program, function, &[], 8);
    function.visit_insts(function.body, &mut |_, inst| {
        is_found |= matches!(program.routine_of(inst), Some(Routine::Load(_) | Routine::Store(_)))
            && counts_rows(defs, function, &shapes, inst.args[2], SEARCH_DEPTH);
    });
    is_found
}

fn counts_rows(defs: &Definitions, function: &Function, shapes: &Shapes, index: Value, depth: u32) -> bool {
    let step = |value| if let Shape::Linear { step, .. } = shapes.of(defs, value) { Some(step) } else { None };
    let (None, Some(inst), 1..) = (step(index), function.definition(index), depth) else {
        return step(index).is_some_and(|step| step.cast_signed().unsigned_abs() >= SHORTEST_PITCH);
    };
    match inst.op {
        Op::Binary(Binary::Multiply) => inst.args.iter().all(|&arg| step(arg).is_some()),
        Op::Binary(Binary::Add | Binary::Subtract) => {
            inst.args.iter().any(|&arg| counts_rows(defs, function, shapes, arg, depth - 1))
        }
        _ => false,
    }
}

pub fn choose(defs: &Definitions, program: &Program, thread: &Thread, stage: Stage, walks_columns: bool) -> Width {
    let [row, ..] = thread.group_size;
    let threads: u32 = thread.group_size.iter().product();
    let limit = match thread.spread {
        _ if stage != Stage::Compute => return Width { lanes: RAY_LANES, is_fitted: true },
        _ if threads == 1 && !thread.cooperates => return Width::ONE,
        Spread::Wave => return Width { lanes: thread.wave_size, is_fitted: false },
        Spread::Row if walks_columns => row.next_power_of_two(),
        // A host may run one group at a time.
        Spread::Row => 8 * row.next_power_of_two(),
        // Accesses stay contiguous while a wave keeps to one row.
        Spread::Group if row < threads && row.is_multiple_of(8) => 1 << row.trailing_zeros(),
        Spread::Group | Spread::Tile => threads.next_power_of_two(),
    };
    let lanes = suitable_lanes(defs, program, thread).min(limit).max(8);
    Width { lanes, is_fitted: lanes > 8 }
}

/// Roughly the instructions that an operation takes for each register.
pub fn weight(defs: &Definitions, program: &Program, function: &Function, inst: &Inst) -> u32 {
    let ty = inst.args.first().map(|&first| defs.type_of(function, first));
    match (&inst.op, program.routine_of(inst)) {
        (_, Some(Routine::Load(access) | Routine::Store(access))) => 8 * access.count.max(access.stride.min(16) / 4),
        (_, Some(Routine::Wide(_) | Routine::Atomic(_) | Routine::Plain(..))) => 8,
        _ if ty == Some(TypeId::scalar(Scalar::F64)) => 2,
        (Op::Math(Math::Abs | Math::Min | Math::Max | Math::Floor | Math::Sqrt), _) => 1,
        (Op::Math(_), _) => 12,
        (Op::Binary(Binary::Divide | Binary::Remainder), _)
            if defs.as_number(inst.args[1]).is_none() && ty != Some(TypeId::F32) =>
        {
            12
        }
        _ => 1,
    }
}

/// Several registers for each value hide the latency of a loop that is one chain of operations, but only while its
/// values stay in registers and the frame in the cache. They also multiply the code, and the time to compile it.
fn suitable_lanes(defs: &Definitions, program: &Program, thread: &Thread) -> u32 {
    let (mut size, mut carried, mut has_chain, mut has_other_loop, mut has_overhead) = (0, 0, false, false, false);
    for function in thread.functions.iter().map(|&id| &program.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            let weight = |inst| weight(defs, program, function, inst);
            size += weight(inst);
            // These cost much the same for any number of lanes.
            has_overhead |=
                matches!(inst.op, Op::Barrier(_)) || matches!(program.routine_of(inst), Some(Routine::Wide(_)));
            if let Op::Loop { body, .. } = inst.op {
                let mut is_chain = true;
                function.visit_insts(body, &mut |_, inner| is_chain &= weight(inner) == 1);
                (has_chain, has_other_loop) = (has_chain | is_chain, has_other_loop | !is_chain);
                carried = carried.max(inst.args.len());
            }
        });
    }
    // Lanes that leave a loop at different times wait for more others, the more there are.
    let stays_together = || {
        let &[only] = &thread.functions[..] else { return false };
        let (function, mut is_together) = (&program.functions[only], true);
        let shapes = Shapes::new(defs, program, function, &[], 16);
        function.visit_insts(function.body, &mut |id, inst| {
            is_together &= !matches!(inst.op, Op::Loop { .. }) || !shapes.is_masked(ExitKind::Leave(id));
        });
        is_together
    };
    match (size, carried, thread.frame_size) {
        (..=80, ..=3, 0) if has_chain && !has_other_loop && stays_together() => 128,
        (..=50, 0, _) => 64,
        (..=300, ..=8, ..=0x2000) if has_chain || has_overhead => 64,
        (..=1000, _, ..=0x4000) => 32,
        (_, _, ..=0x10000) => 16,
        _ => 8,
    }
}
