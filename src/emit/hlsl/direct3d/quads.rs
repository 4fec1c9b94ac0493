//! Only some stages run in quads or in groups. In the others a sample takes the top level, as it does in SPIR-V and
//! GLSL, a quad is four lanes in a row, and a barrier orders only the device's memory.

use crate::ir::{
    Barrier, Binary, Builder, Builtin, Decoration, EntryPoint, Extent, Function, InstId, Math, Module, Op,
};
use crate::ir::{Rewrite, Scalar, Stage, TextureAction, TextureArguments, TextureOp, TextureOperands, TypeId, WaveOp};
use crate::passes::interface::inlining::mark_where;
use crate::passes::{CLEAN_UP_READABLY, Context};

/// What an entry point can do.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Abilities {
    groups: bool,
    quads: bool,
    derivatives: bool,
}

impl Abilities {
    fn of(module: &Module, entry: &EntryPoint) -> Abilities {
        let (groups, is_fragment) = (entry.stage.has_groups(), entry.stage == Stage::Fragment);
        let derivatives = is_fragment || groups && forms_quads(&module.functions[entry.function]);
        Abilities { groups, quads: groups || is_fragment, derivatives }
    }

    fn lack(self, op: &Op) -> bool {
        match op {
            Op::Barrier(barrier) => !self.groups && *barrier != Barrier::Device,
            Op::Wave(op) => !self.quads && *op >= WaveOp::QuadReadLane,
            _ => !self.derivatives && takes_derivatives(op),
        }
    }
}

/// Direct3D takes four threads in a row if the group is one row, and else squares of two by two.
fn forms_quads(entry: &Function) -> bool {
    let [x, y, z] = entry.group_size().map(|extent| if let Extent::Fixed(count) = extent { count } else { 1 });
    let wants_rows = entry.decorations.contains(&Decoration::Mode("derivativegrouplinear".into()));
    if y == 1 && z == 1 { x % 4 == 0 } else { x % 2 == 0 && y % 2 == 0 && (x == 2 || !wants_rows) }
}

fn takes_derivatives(op: &Op) -> bool {
    match op {
        Op::Texture(TextureOp { action: TextureAction::Sample, operands }) => {
            !operands.intersects(TextureOperands::LEVEL | TextureOperands::GRADIENTS)
        }
        Op::Texture(op) => matches!(op.action, TextureAction::Lod | TextureAction::LodUnclamped),
        _ => matches!(op, Op::Derivative(_)),
    }
}

pub fn fit_stages(module: &mut Module, context: &mut Context) {
    for entry in module.entry_points.clone() {
        let able = Abilities::of(module, &entry);
        let is_unfit = |function: &Function| function.mentions(|op| able.lack(op));
        let mut reached = module.functions_reached_from([entry.function]);
        if !reached.iter().any(|&id| is_unfit(&module.functions[id])) {
            continue;
        }
        // Another stage may share these functions, and must keep them as they are.
        if module.entry_points.iter().any(|other| Abilities::of(module, other) != able)
            && mark_where(module, &reached, |_, function, calls_unfit| calls_unfit || is_unfit(function))
        {
            (CLEAN_UP_READABLY.run)(module, context);
            return fit_stages(module, context);
        }
        reached.retain(|&id| is_unfit(&module.functions[id]));
        let has_vulkan_quads = module.functions[entry.function].implied_derivative_group().is_some();
        let samples_top_level = !able.groups || entry.stage != Stage::Compute && !has_vulkan_quads;
        for id in reached {
            module.functions[id].rewrite(&mut module.defs, |builder, inst| match builder.function.insts[inst].op {
                ref op if !able.lack(op) => Rewrite::Keep,
                Op::Barrier(Barrier::Group | Barrier::GroupSync) => Rewrite::Remove,
                Op::Barrier(_) => {
                    builder.effect(Op::Barrier(Barrier::Device), &[]);
                    Rewrite::Remove
                }
                Op::Wave(op) => read_in_quad(builder, inst, op),
                Op::Texture(op) if op.action == TextureAction::Sample && samples_top_level => {
                    sample_at_level(builder, inst, op)
                }
                _ => {
                    let message = "in HLSL, derivatives need a fragment shader, or a group that is one row of a \
                                   multiple of 4 threads, or squares of 2 by 2";
                    context.diagnostics.error(builder.span, message);
                    Rewrite::Keep
                }
            });
        }
    }
}

fn read_in_quad(builder: &mut Builder, id: InstId, op: WaveOp) -> Rewrite {
    let args = builder.function.insts[id].args.clone();
    let own = builder.value(Op::SystemValue(Builtin::SubgroupLocalInvocationId), &[], TypeId::U32);
    let (step, bits) = match op {
        WaveOp::QuadAcrossX => (Binary::Xor, 1),
        WaveOp::QuadAcrossY => (Binary::Xor, 2),
        WaveOp::QuadAcrossDiagonal => (Binary::Xor, 3),
        _ => (Binary::And, !3),
    };
    let bits = builder.defs.int(Scalar::U32, bits);
    let lane = builder.binary(step, own, bits);
    let lane = args.get(1).map_or(lane, |&in_quad| builder.binary(Binary::Or, lane, in_quad));
    Rewrite::Replace(builder.value(Op::Wave(WaveOp::ReadLane), &[args[0], lane], builder.type_of(args[0])))
}

/// The level is 0 plus any bias, and no lower than any clamp.
fn sample_at_level(builder: &mut Builder, id: InstId, op: TextureOp) -> Rewrite {
    let args = builder.function.insts[id].args.clone();
    let given = TextureArguments::new(builder.defs.types[builder.type_of(args[0])], op, &args);
    let level = given.bias.unwrap_or_else(|| builder.defs.zero(TypeId::F32));
    let level = given.clamp.map_or(level, |lowest| builder.value(Op::Math(Math::Max), &[level, lowest], TypeId::F32));
    let leading = [Some(given.texture), given.sampler, given.coordinate, given.compare, Some(level)];
    let operands = (op.operands - TextureOperands::BIAS - TextureOperands::CLAMP) | TextureOperands::LEVEL;
    let inst = &mut builder.function.insts[id];
    inst.args = leading.into_iter().flatten().chain(given.offsets.iter().copied()).chain(given.status).collect();
    inst.op = Op::Texture(TextureOp { operands, ..op });
    Rewrite::Keep
}
