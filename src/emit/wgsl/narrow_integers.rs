//! WGSL has no integers of 8 or 16 bits, though the bits of a `half` go through them. Outside buffers they become
//! 32-bit ones that are always extended as their sign asks, and each operation that could overflow wraps its result.

use rustc_hash::FxHashMap;

use crate::ir::{
    Args, Binary, Builder, Constant, ConstantId, ConstantKind, Definitions, Function, FunctionId, Initializer, InstId,
};
use crate::ir::{Math, Module, Number, Op, Resource, Rewrite, Scalar, Space, Type, TypeId, Types, Value};
use crate::passes::printable::repack;
use crate::passes::{Context, Pass};

/// Run it after varyings are made and dead code is gone.
pub const WIDEN: Pass = Pass { name: "widen-narrow-integers", run };

fn is_narrow(scalar: Scalar) -> bool {
    scalar.is_integer() && scalar.bits() < 32
}

fn is_narrow_type(ty: &Type) -> bool {
    ty.scalar().is_some_and(is_narrow)
}

fn widened(scalar: Scalar) -> Scalar {
    if is_narrow(scalar) { Scalar::integer(32, scalar.is_signed()) } else { scalar }
}

fn has_narrow_integers(module: &Module, functions: &[FunctionId]) -> bool {
    let types = &module.defs.types;
    let locals = functions.iter().flat_map(|&id| module.functions[id].locals.iter()).map(|(_, local)| local.ty);
    let fields = types.structs.iter().flat_map(|(_, definition)| &definition.fields).map(|field| field.ty);
    locals.chain(fields).any(|ty| is_narrow_type(&types.innermost(types.without_pointer(ty))))
}

fn run(module: &mut Module, context: &mut Context) {
    let functions = module.reachable_functions();
    if !has_narrow_integers(module, &functions) {
        return;
    }
    for &id in &functions {
        refuse_buffers(&module.defs, &module.functions[id], context);
    }
    let mut widener = Widener::default();
    for &id in &functions {
        module.functions[id].rewrite(&mut module.defs, |builder, id| {
            let inst = &builder.function.insts[id];
            let is_narrow = |ty| is_narrow_type(&builder.defs.types[ty]);
            let is_cast = inst.op == Op::Bitcast
                && (is_narrow(builder.type_of(inst.args[0])) || is_narrow(builder.function.result_type(inst)));
            if is_cast { repack(builder, id).unwrap_or(Rewrite::Keep) } else { Rewrite::Keep }
        });
    }
    widener.declarations(&mut module.defs);
    for id in functions {
        widener.function(&mut module.defs, &mut module.functions[id]);
    }
}

fn refuse_buffers(defs: &Definitions, function: &Function, context: &mut Context) {
    let mut found = None;
    function.visit_uses(function.body, &mut |value| {
        if let Value::Global(id) = value
            && defs.globals[id].space == Space::Handle
            && let Type::Resource(Resource::Buffer(buffer)) = defs.types.innermost(defs.globals[id].ty)
            && found.is_none()
            && defs.types.contains(buffer.element, &is_narrow_type)
        {
            found = Some(defs.globals[id].span);
        }
    });
    if let Some(span) = found.filter(|_| !context.diagnostics.has_errors()) {
        context.diagnostics.error(span, "in WGSL a buffer cannot hold integers of 8 or 16 bits");
    }
}

#[derive(Default)]
struct Widener {
    constants: FxHashMap<ConstantId, ConstantId>,
}

/// Structs are changed in place.
fn wide_type(types: &mut Types, ty: TypeId) -> TypeId {
    let wide = match types[ty] {
        Type::Array(element, length) => Type::Array(wide_type(types, element), length),
        Type::Pointer(space, pointee) => Type::Pointer(space, wide_type(types, pointee)),
        other => other.scalar().and_then(|scalar| other.with_scalar(widened(scalar))).unwrap_or(other),
    };
    types.intern(wide)
}

impl Widener {
    fn constant(&mut self, defs: &mut Definitions, id: ConstantId) -> ConstantId {
        if let Some(&known) = self.constants.get(&id) {
            return known;
        }
        let Constant { ty, mut kind } = defs.constants[id].clone();
        match &mut kind {
            ConstantKind::Number(number) => *number = number.convert(widened(number.scalar)),
            ConstantKind::Composite(parts) => parts.iter_mut().for_each(|part| *part = self.constant(defs, *part)),
            _ => {}
        }
        let wide = defs.constants.intern(wide_type(&mut defs.types, ty), kind);
        self.constants.insert(id, wide);
        wide
    }

    fn declarations(&mut self, defs: &mut Definitions) {
        for id in defs.types.structs.ids() {
            for index in 0..defs.types.structs[id].fields.len() {
                let ty = defs.types.structs[id].fields[index].ty;
                defs.types.structs[id].fields[index].ty = wide_type(&mut defs.types, ty);
            }
        }
        for id in defs.globals.ids() {
            let ty = wide_type(&mut defs.types, defs.globals[id].ty);
            defs.retype_global(id, defs.globals[id].space, ty);
            if let Some(Initializer::Constant(first)) = defs.globals[id].initializer {
                defs.globals[id].initializer = Some(Initializer::Constant(self.constant(defs, first)));
            }
        }
    }

    fn function(&mut self, defs: &mut Definitions, function: &mut Function) {
        // The scalars that each instruction's first operand and result had.
        let mut scalars = function.insts.table((None, None));
        for (id, inst) in function.insts.iter() {
            let first = inst.args.first().and_then(|&first| defs.types.scalar_of(defs.type_of(function, first)));
            scalars[id] = (first, defs.types.scalar_of(function.result_type(inst)));
        }
        function.locals.iter_mut().for_each(|(_, local)| local.ty = wide_type(&mut defs.types, local.ty));
        function.result = wide_type(&mut defs.types, function.result);
        let args = function.insts.iter_mut().flat_map(|(_, inst)| &mut inst.args);
        for arg in args.chain(function.regions.iter_mut().flat_map(|(_, region)| &mut region.exit.args)) {
            if let Value::Constant(constant) = arg {
                *constant = self.constant(defs, *constant);
            }
        }
        function.rewrite(defs, |builder, id| match scalars[id] {
            (Some(from), to) if is_narrow(from) || to.is_some_and(is_narrow) => {
                replacement(builder, id, from, to).map_or(Rewrite::Keep, Rewrite::Replace)
            }
            _ => Rewrite::Keep,
        });
    }
}

fn replacement(builder: &mut Builder, id: InstId, from: Scalar, to: Option<Scalar>) -> Option<Value> {
    if let Op::Switch(cases) = &mut builder.function.insts[id].op {
        let labels = cases.iter_mut().flat_map(|case| &mut case.values);
        labels.for_each(|label| *label = Number::from_bits(from, *label).convert(widened(from)).bits);
        return None;
    }
    let inst = &builder.function.insts[id];
    let (op, mut args, ty, to) = (inst.op.clone(), inst.args.clone(), builder.function.result_type(inst), to?);
    let result = match op {
        Op::Bitcast if from == Scalar::F16 || to == Scalar::F16 => cast_half(builder, args[0], ty),
        Op::Bitcast | Op::Convert => builder.convert(args[0], widened(to)),
        Op::Binary(Binary::ShiftLeft | Binary::ShiftRight) => {
            args[1] = with(builder, Binary::And, args[1], to.bits() - 1);
            builder.value(op, &args, ty)
        }
        Op::Binary(Binary::And | Binary::Or | Binary::Xor | Binary::Remainder) => return None,
        Op::Unary(_) | Op::Binary(_) | Op::Math(Math::Abs) | Op::Wave(_) => builder.value(op, &args, ty),
        _ => return None,
    };
    Some(match to {
        _ if !is_narrow(to) => result,
        _ if to.is_unsigned() => with(builder, Binary::And, result, (1 << to.bits()) - 1),
        _ => {
            let raised = with(builder, Binary::ShiftLeft, result, 32 - to.bits());
            with(builder, Binary::ShiftRight, raised, 32 - to.bits())
        }
    })
}

fn with(builder: &mut Builder, op: Binary, left: Value, right: u32) -> Value {
    let (ty, right) = (builder.type_of(left), Number::from_bits(Scalar::U32, right.into()));
    let right = builder.defs.constants.splat(&mut builder.defs.types, ty, right);
    builder.binary(op, left, Value::Constant(right))
}

/// Between halves and the low bits of words, through pairs of halves.
fn cast_half(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    let (pair, to) = (builder.defs.types.vector(Scalar::F16, 2), builder.defs.types.part(ty, 0));
    let parts = builder.components(value).into_iter().map(|part| {
        if to == TypeId::scalar(Scalar::F16) {
            let both = builder.bitcast(part, pair);
            return builder.extract(both, 0);
        }
        let zero = builder.defs.zero(builder.type_of(part));
        let both = builder.value(Op::Construct, &[part, zero], pair);
        builder.bitcast(both, to)
    });
    let parts: Args = parts.collect();
    if to == ty { parts[0] } else { builder.value(Op::Construct, &parts, ty) }
}
