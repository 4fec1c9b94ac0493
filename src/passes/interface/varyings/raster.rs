//! The signatures of the raster and compute stages.
//!
//! A parameter is not copied at the start: indexing it only names a smaller [`Place`], and a place is read or written
//! where code needs it.

use rustc_hash::FxHashMap;

use super::super::building::{at_start, rewrite_exits};
use super::access::{Place, Varyings};
use crate::ir::{
    Barrier, Builder, Builtin, Compare, Decoration, Definitions, ExitKind, Function, FunctionId, InstId, LocalId,
    Module, Named, Op, Resource, Rewrite, Role, Scalar, Space, Stage, StageOp, Substitution, Type, TypeId, Value,
    find_decoration,
};
use crate::layout::{Direction, Form, Port, Signature, SystemValue};
use crate::passes::Context;
use crate::source::Diagnostics;
use crate::target::Target;

pub fn lower(
    module: &mut Module,
    index: usize,
    signature: &Signature,
    system_values: &FxHashMap<Builtin, TypeId>,
    context: &mut Context,
) {
    let (id, stage) = (module.entry_points[index].function, module.entry_points[index].stage);
    let mut varyings = Varyings::new(context.target, stage, system_values);
    let modes = modes(&module.defs, &module.functions[id], &signature.ports);
    module.functions[id].decorations.extend(modes);
    if stage == Stage::Domain {
        settle_spacing(module, id);
    }
    // As in slangc, a geometry shader that reads no vertices takes triangles.
    if stage == Stage::Geometry && signature.ports.iter().all(|port| port.arrayed.is_none()) {
        module.functions[id].decorations.push(Decoration::Role(Role::Triangle));
    }

    let patch = signature.patch.as_ref().map(|(patch, ports)| (*patch, ports));
    for (id, ports) in [(id, &signature.ports)].into_iter().chain(patch) {
        let (places, outputs) = Default::default();
        let lowering = Lowering { varyings: &mut varyings, places, outputs, diagnostics: context.diagnostics };
        lowering.function(&mut module.defs, &mut module.functions[id], ports);
    }
    if stage == Stage::Fragment && signature.ports.iter().any(Port::is_at_sample_rate) {
        read_sample_index(module, id, &mut varyings, context.target);
    }
    if let Some((patch, _)) = patch {
        module.entry_points[index].function = call_patch_function(module, id, patch, &mut varyings);
    }
    module.entry_points[index].varyings.extend(varyings.globals);
}

/// What the parameters say about the whole stage.
fn modes(defs: &Definitions, function: &Function, ports: &[Port]) -> Vec<Decoration> {
    let mut modes = Vec::new();
    for port in ports {
        port.varying.visit_leaves(0, &mut |leaf, _| {
            if let Form::System(SystemValue { builtin: Builtin::FragDepth, mode, .. }) = leaf.form {
                modes.extend(["depthreplacing"].into_iter().chain(mode).map(|mode| Decoration::Mode(mode.into())));
            }
        });
        let Some(parameter) = port.parameter.map(|index| &function.params[index]) else { continue };
        if let Type::Resource(Resource::Stream { topology, .. }) = defs.types[function.locals[parameter.local].ty] {
            modes.push(Decoration::OutputTopology(topology.name().into()));
        }
        modes.extend(match find_decoration!(parameter.decorations, Decoration::Role(role) => *role) {
            Some(Role::Vertices) => port.arrayed.map(Decoration::MaxVertexCount),
            Some(Role::Indices) => port.arrayed.map(Decoration::MaxPrimitiveCount),
            Some(Role::Primitives | Role::InputPatch | Role::OutputPatch) | None => None,
            Some(primitive) => Some(Decoration::Role(primitive)),
        });
    }
    modes
}

/// Vulkan wants a domain shader's spacing to agree with the hull shader's, or to be left unsaid. GLSL cannot leave it
/// unsaid, so the hull shader's is taken where it is known.
fn settle_spacing(module: &mut Module, id: FunctionId) {
    let spacing = |id: FunctionId| {
        let decorations = &module.functions[id].decorations;
        find_decoration!(decorations, Decoration::Partitioning(name) => name.clone())
    };
    let hulls = module.entry_points.iter().filter(|entry| entry.stage == Stage::Hull);
    let named: Vec<_> = hulls.filter_map(|hull| spacing(hull.function)).collect();
    if let (None, Some(agreed)) = (spacing(id), named.first())
        && named.iter().all(|name| name == agreed)
    {
        module.functions[id].decorations.push(Decoration::Partitioning(agreed.clone()));
    }
}

/// Direct3D shades each sample for what a shader declares, but Vulkan only for what it reads, and never for `sample` on
/// the position. So the shader starts by reading its sample's index, in a call that no pass removes.
fn read_sample_index(module: &mut Module, id: FunctionId, varyings: &mut Varyings, target: &Target) {
    let span = module.functions[id].span;
    let mut keeper = Function::new("shadeEachSample".into(), TypeId::I32, span);
    keeper.add_param(TypeId::I32, None, Vec::new(), span);
    let language = target.language;
    let copy = if language.spells_calls() { "$0" } else { "OpCopyObject" };
    keeper.decorations.push(Decoration::Spelling(language, copy.into()));
    let keeper = module.functions.push(keeper);
    at_start(&mut module.defs, &mut module.functions[id], |builder| {
        let index = varyings.builtin_input(builder, SystemValue::plain(Builtin::SampleId));
        let index = builder.convert(index, Scalar::I32);
        builder.value(Op::Call(keeper), &[index], TypeId::I32);
    });
}

fn invocation(builder: &mut Builder, varyings: &mut Varyings) -> Value {
    varyings.builtin_input(builder, SystemValue::plain(Builtin::InvocationId))
}

/// Gives a new entry function: every invocation makes its control point, and then the first makes the patch's
/// constants.
fn call_patch_function(module: &mut Module, id: FunctionId, patch: FunctionId, varyings: &mut Varyings) -> FunctionId {
    let original = &mut module.functions[id];
    let mut entry = Function::new(original.name.clone(), TypeId::VOID, original.span);
    entry.decorations = std::mem::take(&mut original.decorations);
    entry.decorations.retain(|decoration| !matches!(decoration, Decoration::PatchFunction(_)));
    original.name = "makeControlPoint".into();

    at_start(&mut module.defs, &mut entry, |builder| {
        builder.effect(Op::Call(id), &[]);
        builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
        let invocation = invocation(builder, varyings);
        let zero = builder.defs.zero(builder.type_of(invocation));
        let is_first = builder.compare(Compare::Equal, invocation, zero);
        let (then, otherwise) = (builder.function.add_region(), builder.function.add_region());
        let branch = builder.effect(Op::If { then, otherwise }, &[is_first]);
        builder.exit(ExitKind::Return, &[]);
        builder.region = otherwise;
        builder.exit(ExitKind::Leave(branch), &[]);
        builder.region = then;
        builder.effect(Op::Call(patch), &[]);
        builder.exit(ExitKind::Leave(branch), &[]);
    });
    module.functions.push(entry)
}

struct Lowering<'s, 'm, 't> {
    varyings: &'m mut Varyings<'t>,
    /// The values, streams and pointers that stand for a place.
    places: FxHashMap<LocalId, Place<'s>>,
    /// What is written on return: from the variable that takes an `out` parameter's place, or from the result.
    outputs: Vec<(Place<'s>, Option<Value>)>,
    diagnostics: &'m mut Diagnostics,
}

impl<'s> Lowering<'s, '_, '_> {
    fn function(mut self, defs: &mut Definitions, function: &mut Function, ports: &'s [Port]) {
        let mut variables = Substitution::default();
        at_start(defs, function, |builder| {
            ports.iter().for_each(|port| self.open(builder, port, &mut variables));
        });
        variables.apply(function);
        function.rewrite(defs, |builder, inst| self.inst(builder, inst));

        rewrite_exits(defs, function, |builder, exit| {
            exit.args.iter_mut().for_each(|arg| *arg = self.value(builder, *arg));
            if exit.kind == ExitKind::Return {
                self.write_outputs(builder, exit.args.pop());
            }
        });
        function.params.clear();
        function.result = TypeId::VOID;
        function.decorations.retain(|decoration| *decoration != Decoration::ReadNone);
    }

    /// An `inout` parameter's input comes before its output.
    fn open(&mut self, builder: &mut Builder, port: &'s Port, variables: &mut Substitution) {
        let place = Place::whole(builder.defs, port);
        let Some(index) = port.parameter else { return self.outputs.push((place, None)) };
        let local = builder.function.params[index].local;
        let Some((Space::Function, ty)) = builder.defs.types.as_pointer(builder.function.locals[local].ty) else {
            self.places.insert(local, place);
            return;
        };
        if variables.resolve(Value::Local(local)) == Value::Local(local) {
            let variable = builder.variable(ty);
            builder.function.pass_on_name(local, variable);
            variables.set(local, variable);
        }
        let variable = variables.resolve(Value::Local(local));
        if port.direction == Direction::Input || port.reads_control_points() {
            let value = self.varyings.read(builder, &place);
            builder.store(variable, value);
        } else {
            self.outputs.push((place, Some(variable)));
        }
    }

    fn write_outputs(&mut self, builder: &mut Builder, result: Option<Value>) {
        for (place, variable) in &self.outputs {
            let Some(value) = variable.map(|variable| builder.load(variable)).or(result) else { continue };
            if builder.type_of(value) == place.ty {
                self.varyings.write(builder, place, value);
            } else {
                let invocation = invocation(builder, self.varyings);
                let control_point = place.element(builder.defs, invocation);
                self.varyings.write(builder, &control_point, value);
            }
        }
    }

    fn place(&self, value: Value) -> Option<Place<'s>> {
        if let Value::Local(local) = value { self.places.get(&local).cloned() } else { None }
    }

    fn inst(&mut self, builder: &mut Builder, id: InstId) -> Rewrite {
        let inst = &builder.function.insts[id];
        if inst.op == Op::Load && is_mesh_output(builder, inst.args[0]) {
            self.diagnostics.error(inst.span, "a mesh shader cannot read its outputs; keep the value in a variable");
            return Rewrite::Keep;
        }
        if !inst.args.iter().any(|arg| matches!(arg, Value::Local(local) if self.places.contains_key(local))) {
            if is_stream_operation(&inst.op) {
                self.diagnostics.error(inst.span, "this stream must be a parameter of the entry point");
            }
            return Rewrite::Keep;
        }
        let (op, mut args, result) = (inst.op.clone(), inst.args.clone(), inst.results.first().copied());
        let first = self.place(args[0]);
        args[1..].iter_mut().for_each(|arg| *arg = self.value(builder, *arg));
        match (first, op, result) {
            (Some(place), Op::Extract(index) | Op::FieldPointer(index), Some(result)) if !place.is_leaf() => {
                self.places.insert(result, place.part(builder.defs, index));
                return Rewrite::Remove;
            }
            (Some(place), Op::ExtractDynamic | Op::ElementPointer, Some(result)) if !place.is_leaf() => {
                self.places.insert(result, place.element(builder.defs, args[1]));
                return Rewrite::Remove;
            }
            (Some(place), Op::Store, _) if is_mesh_output(builder, args[0]) => {
                self.varyings.write(builder, &place, args[1]);
                return Rewrite::Remove;
            }
            (Some(place), op, _) if is_stream_operation(&op) => {
                args.get(1).into_iter().for_each(|&vertex| self.varyings.write(builder, &place, vertex));
                args.clear();
            }
            _ => args[0] = self.value(builder, args[0]),
        }
        builder.function.insts[id].args = args;
        Rewrite::Keep
    }

    /// What takes the place of an argument.
    fn value(&mut self, builder: &mut Builder, value: Value) -> Value {
        let Some(place) = self.place(value) else { return value };
        let ty = builder.type_of(value);
        let found = if is_mesh_output(builder, value) {
            place.is_leaf().then(|| self.varyings.direct_pointer(builder, &place)).flatten()
        } else {
            (ty == place.ty).then(|| self.varyings.read(builder, &place))
        };
        found.unwrap_or_else(|| {
            let message = format!("the output `{}` can only be assigned as a whole", place.varying.field.name);
            self.diagnostics.error(builder.span, message);
            builder.defs.undefined(ty)
        })
    }
}

fn is_mesh_output(builder: &Builder, value: Value) -> bool {
    builder.defs.space_of(builder.function, value) == Some(Space::Output)
}

fn is_stream_operation(op: &Op) -> bool {
    matches!(op, Op::Stage(StageOp::EmitVertex | StageOp::EndPrimitive))
}
