//! Says in the source's words what WGSL, or naga's Metal, has no way to express.

use crate::ir::{
    Builtin, Decoration, Definitions, Function, Global, Inst, Module, Named, Op, Resource, Scalar, Space, Stage,
    StageOp, TextureAction, TextureOperands, TextureShape, Type, TypeId, Value, find_decoration,
};
use crate::passes::Context;
use crate::source::Span;
use crate::target::Language;

pub fn check(module: &mut Module, context: &mut Context) {
    let language = context.target.language;
    let mut reported = Vec::new();
    let mut refuse = |span: Span, what: String| {
        if !reported.contains(&what) {
            context.diagnostics.error(span, format!("the {} target does not support {what}", language.title()));
            reported.push(what);
        }
    };
    for entry in &module.entry_points {
        if !matches!(entry.stage, Stage::Vertex | Stage::Fragment | Stage::Compute) {
            return refuse(module.functions[entry.function].span, format!("the {} stage", entry.stage.name()));
        }
    }
    let defs = &module.defs;
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            if let Op::Call(callee) = inst.op
                && find_decoration!(module.functions[callee].decorations, Decoration::Spelling(of, _) => *of)
                    == Some(language)
            {
                refuse(
                    inst.span,
                    format!("`{}`, which is written in that language itself", module.functions[callee].name),
                );
            }
            let results = inst.results.iter().map(|&result| function.locals[result].ty);
            let args = inst.args.iter().map(|&arg| defs.type_of(function, arg));
            let of_types = results.chain(args).filter_map(|ty| in_type(defs, ty, language));
            in_operation(inst)
                .into_iter()
                .chain(in_atomic(defs, function, inst, language))
                .chain(of_types)
                .for_each(|what| refuse(inst.span, what.into()));
            if let Some(&Value::Global(global)) = inst.args.first()
                && let Some(what) = in_global(defs, &defs.globals[global], language)
            {
                refuse(defs.globals[global].span.or(inst.span), what);
            }
        });
    }
}

fn in_operation(inst: &Inst) -> Option<&'static str> {
    Some(match inst.op {
        Op::Ray(_) => "ray tracing",
        Op::Printf => "`printf`",
        Op::Stage(StageOp::InterpolateAtCentroid | StageOp::InterpolateAtSample | StageOp::InterpolateAtOffset) => {
            "interpolating an input anew"
        }
        Op::Stage(StageOp::IsHelperLane) => "asking whether a lane is a helper",
        Op::Stage(StageOp::BeginInterlock) => "fragment interlocks",
        Op::Texture(op) if op.action == TextureAction::TexelPointer => "atomic operations on textures",
        Op::Texture(op) if matches!(op.action, TextureAction::Lod | TextureAction::LodUnclamped) => {
            "computing a level of detail"
        }
        Op::Texture(op) if op.operands.contains(TextureOperands::STATUS) => "sparse residency",
        Op::Texture(op) if op.operands.contains(TextureOperands::CLAMP) => "clamping the level of detail",
        Op::Texture(op) if op.operands.contains(TextureOperands::OFFSETS) => "a gather with four offsets",
        _ => return None,
    })
}

fn in_atomic(defs: &Definitions, function: &Function, inst: &Inst, language: Language) -> Option<&'static str> {
    let Op::Atomic(_) = inst.op else { return None };
    let pointee = |pointer| defs.types.as_pointer(defs.type_of(function, pointer)).map(|(_, ty)| defs.types[ty]);
    let step = function.definition(inst.args[0]).filter(|step| step.op == Op::ElementPointer);
    match (step.and_then(|step| pointee(step.args[0])), pointee(inst.args[0])?) {
        (Some(Type::Vector(..)), _) => Some("atomic operations on a component of a vector"),
        (_, Type::Scalar(Scalar::F32)) if language == Language::Wgsl => Some("atomic operations on floats"),
        _ => None,
    }
}

fn in_type(defs: &Definitions, ty: TypeId, language: Language) -> Option<&'static str> {
    match defs.types.scalar_of(ty) {
        Some(Scalar::F64) => Some("`double`"),
        Some(Scalar::I8 | Scalar::U8) => Some("8-bit integers"),
        Some(Scalar::I16 | Scalar::U16) if language == Language::Wgsl => Some("16-bit integers"),
        Some(Scalar::I64 | Scalar::U64) if language == Language::Wgsl => Some("64-bit integers"),
        _ => matches!(defs.types[ty], Type::Pointer(Space::Device, _)).then_some("pointers"),
    }
}

fn in_global(defs: &Definitions, global: &Global, language: Language) -> Option<String> {
    if let Some(builtin) = find_decoration!(global.decorations, Decoration::Builtin(builtin) => *builtin) {
        return (!has_builtin(builtin, language)).then(|| format!("the built-in `{}`", builtin.name()));
    }
    let what = match (global.space, defs.types[global.ty]) {
        (Space::Handle, Type::Array(..)) => "arrays of resources",
        (Space::Handle, Type::Resource(Resource::Texture(texture))) => match texture.shape {
            TextureShape::Subpass => "subpass inputs",
            TextureShape::Buffer => "typed buffers",
            TextureShape::D1 if texture.is_array && language == Language::Wgsl => "`Texture1DArray`",
            _ => return None,
        },
        (Space::Input | Space::Output, Type::Array(..) | Type::Matrix { .. }) => "an array or a matrix between stages",
        _ => return None,
    };
    Some(what.into())
}

fn has_builtin(builtin: Builtin, language: Language) -> bool {
    use Builtin::{
        BaryCoord, BaryCoordNoPersp, ClipDistance, FragCoord, FragDepth, FrontFacing, GlobalInvocationId,
        InstanceIndex, LocalInvocationId, LocalInvocationIndex, PointCoord, PointSize, Position, PrimitiveId, SampleId,
        SampleMask, SubgroupId, SubgroupLocalInvocationId, SubgroupSize, VertexIndex, ViewIndex, WorkgroupId,
    };
    match builtin {
        Position | FragCoord | FragDepth | FrontFacing | SampleId | SampleMask | PrimitiveId | ClipDistance => true,
        VertexIndex | InstanceIndex | SubgroupId | SubgroupSize | SubgroupLocalInvocationId => true,
        GlobalInvocationId | LocalInvocationId | LocalInvocationIndex | WorkgroupId => true,
        PointSize | PointCoord | ViewIndex | BaryCoord | BaryCoordNoPersp => language == Language::Metal,
        _ => false,
    }
}
