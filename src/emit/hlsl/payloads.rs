//! Direct3D takes ray payloads, callable data, hit attributes and task payloads only as structs that hold something.
//! Any other type becomes the first field of one.

use rustc_hash::FxHashMap;

use crate::ir::{Barrier, Parameter, Role, Scalar, Space, Stage, StageOp, Substitution, Type, TypeId, Types, Value};
use crate::ir::{
    Builder, Decoration, Definitions, Field, Function, InstId, Module, Op, Origin, RayOp, Rewrite, Struct,
};
use crate::passes::interface::building::at_start;
use crate::passes::interface::hit_objects::{calls, spelled_with};
use crate::passes::{Pass, rewrite_where};
use crate::source::Span;

/// Run it before empty types are removed.
pub const WRAP_PAYLOADS: Pass = Pass { name: "wrap-payloads", run: |module, _| wrap_payloads(module) };

/// From shader model 6.7 each field of a payload says which stages use it. Where the source does not, all may.
pub const QUALIFY_PAYLOADS: Pass = Pass {
    name: "qualify-payloads",
    run: |module, context| {
        if context.target.shader_model_minor >= Some(7) {
            qualify_payloads(module);
        }
    },
};

pub fn is_qualified(definition: &Struct) -> bool {
    let mut decorations = definition.fields.iter().flat_map(|field| &field.decorations);
    decorations.any(|decoration| matches!(decoration, Decoration::PayloadAccess { .. }))
}

/// ` : read(caller) : write(miss)`
pub fn access_qualifiers(field: &Field) -> String {
    let qualifier = |decoration: &Decoration| {
        let Decoration::PayloadAccess { writes, stages } = decoration else { return None };
        Some(format!(" : {}({stages})", if *writes { "write" } else { "read" }))
    };
    field.decorations.iter().filter_map(qualifier).collect()
}

/// The built-ins of hit objects whose last argument is a payload.
const TAKE_PAYLOADS: &[&str] = &["dx::HitObject::TraceRay", "dx::HitObject::Invoke"];

fn qualify_payloads(module: &mut Module) {
    let takers = spelled_with(module, TAKE_PAYLOADS);
    let receivers =
        module.entry_points.iter().filter(|it| matches!(it.stage, Stage::AnyHit | Stage::ClosestHit | Stage::Miss));
    let receivers = receivers.map(|entry| &module.functions[entry.function]);
    let mut pointers: Vec<_> =
        receivers.filter_map(|entry| Some(entry.locals[entry.params.first()?.local].ty)).collect();
    for function in module.reachable_functions().into_iter().map(|id| &module.functions[id]) {
        function.visit_insts(function.body, &mut |_, inst| {
            let payload = inst.args.last().filter(|_| inst.op == Op::Ray(RayOp::Trace) || calls(&inst.op, &takers));
            pointers.extend(payload.map(|&payload| module.defs.type_of(function, payload)));
        });
    }
    let types = &mut module.defs.types;
    let access = [false, true]
        .map(|writes| Decoration::PayloadAccess { writes, stages: "caller, anyhit, closesthit, miss".into() });
    for pointer in pointers {
        if let Type::Struct(id) = types[types.without_pointer(pointer)]
            && !is_qualified(&types.structs[id])
        {
            types.structs[id].fields.iter_mut().for_each(|field| field.decorations.extend(access.clone()));
        }
    }
}

fn wrap_payloads(module: &mut Module) {
    let mut wrappers = Wrappers::default();
    let takers = spelled_with(module, &[TAKE_PAYLOADS, &["$0.GetAttributes("]].concat());
    for &taker in &takers {
        let (types, function) = (&mut module.defs.types, &mut module.functions[taker]);
        let Some(data) = function.params.last().map(|param| param.local) else { continue };
        if let Some(wrapper) = wrappers.of(types, types.without_pointer(function.locals[data].ty)) {
            function.locals[data].ty = types.pointer(Space::Function, wrapper);
        }
    }
    let passes_data = |op: &Op| {
        matches!(op, Op::Ray(RayOp::Trace | RayOp::Call | RayOp::ReportHit) | Op::Stage(StageOp::DispatchMesh))
            || calls(op, &takers)
    };
    rewrite_where(module, passes_data, |builder, inst| wrappers.wrap_argument(builder, inst).unwrap_or(Rewrite::Keep));
    for entry in &module.entry_points {
        let (defs, function) = (&mut module.defs, &mut module.functions[entry.function]);
        if entry.stage.is_ray_tracing() {
            gather_parameters(defs, function, entry.stage);
            complete_parameters(&mut defs.types, function, entry.stage);
        }
        for index in 0..function.params.len() {
            if entry.stage.is_ray_tracing()
                || function.params[index].decorations.contains(&Decoration::Role(Role::Payload))
            {
                wrappers.wrap_parameter(defs, function, index);
            }
        }
    }
}

/// Leaves at most an `inout` payload and then the attributes. Several of either are the fields of one, as on Vulkan.
fn gather_parameters(defs: &mut Definitions, function: &mut Function, stage: Stage) {
    let has_attributes = matches!(stage, Stage::AnyHit | Stage::ClosestHit);
    let is_pointer = |param: &Parameter| defs.types.as_pointer(function.locals[param.local].ty).is_some();
    let (payloads, attributes): (Vec<_>, Vec<_>) =
        function.params.iter().cloned().partition(|param| is_pointer(param) || !has_attributes);
    function.params.clear();
    gather(defs, function, payloads, true);
    gather(defs, function, attributes, false);
}

fn gather(defs: &mut Definitions, function: &mut Function, params: Vec<Parameter>, is_payload: bool) {
    let as_field = |param: &Parameter| {
        let local = &function.locals[param.local];
        let name = local.name.clone().unwrap_or_else(|| "value".into());
        Field { name, ty: defs.types.without_pointer(local.ty), decorations: Vec::new(), span: param.span }
    };
    let fields: Vec<_> = params.iter().map(as_field).collect();
    let Some(Field { mut name, mut ty, span, .. }) = fields.first().cloned() else { return };
    if fields.len() > 1 {
        name = if is_payload { "payload" } else { "attributes" }.into();
        ty = defs.types.add_struct(Struct { name: "Parameters".into(), fields, decorations: Vec::new(), span });
    }
    let declared = if is_payload { defs.types.pointer(Space::Function, ty) } else { ty };
    let whole = function.add_param(declared, Some(name), Vec::new(), span);
    let mut places = Substitution::default();
    at_start(defs, function, |builder| {
        for (param, index) in params.iter().zip(0..) {
            let part = match (params.len(), is_payload) {
                (1, _) => whole,
                (_, true) => builder.field_pointer(whole, index),
                (_, false) => builder.extract(whole, index),
            };
            let is_as_declared = builder.type_of(part) == builder.type_of(Value::Local(param.local));
            places.set(param.local, if is_as_declared { part } else { builder.load(part) });
        }
    });
    places.apply(function);
}

/// Direct3D wants the payload, and in a hit shader the attributes, even where the shader reads neither.
fn complete_parameters(types: &mut Types, function: &mut Function, stage: Stage) {
    let is_pointer = |param: &Parameter| types.as_pointer(function.locals[param.local].ty).is_some();
    let (has_payload, has_attributes) =
        (function.params.iter().any(is_pointer), !function.params.iter().all(is_pointer));
    let is_hit = matches!(stage, Stage::AnyHit | Stage::ClosestHit);
    if !has_payload && (is_hit || matches!(stage, Stage::Miss | Stage::Callable)) {
        function.add_param(
            types.pointer(Space::Function, TypeId::U32),
            Some("payload".into()),
            Vec::new(),
            function.span,
        );
        function.params.rotate_right(1);
    }
    if !has_attributes && is_hit {
        function.add_param(types.vector(Scalar::F32, 2), Some("attributes".into()), Vec::new(), function.span);
    }
}

#[derive(Default)]
struct Wrappers(FxHashMap<TypeId, TypeId>);

impl Wrappers {
    /// `None` where `ty` will do as it is.
    fn of(&mut self, types: &mut Types, ty: TypeId) -> Option<TypeId> {
        let has_data = types.contains(ty, &|part| !matches!(part, Type::Struct(_) | Type::Array(..)));
        if has_data && types.as_struct(ty).is_some() {
            return None;
        }
        let field = |(name, ty): (&str, _)| Field { name: name.into(), ty, decorations: Vec::new(), span: Span::NONE };
        let fields =
            [("value", ty)].into_iter().chain((!has_data).then_some(("unused", TypeId::U32))).map(field).collect();
        let wrapper = Struct { name: "RayData".into(), fields, decorations: Vec::new(), span: Span::NONE };
        Some(*self.0.entry(ty).or_insert_with(|| types.add_struct(wrapper)))
    }

    /// The last argument is a pointer to a payload, or the value of the attributes.
    fn wrap_argument(&mut self, builder: &mut Builder, id: InstId) -> Option<Rewrite> {
        let (op, mut args) = (builder.function.insts[id].op.clone(), builder.function.insts[id].args.clone());
        let data = args.pop()?;
        let pointee = builder.defs.types.as_pointer(builder.type_of(data)).map(|(_, pointee)| pointee);
        let ty = pointee.unwrap_or(builder.type_of(data));
        let wrapper = self.of(&mut builder.defs.types, ty)?;
        let variable = builder.variable(wrapper);
        builder.function.set_name(variable, "data".into());
        let inside = builder.field_pointer(variable, 0);
        let ends_shader = op == Op::Stage(StageOp::DispatchMesh);
        if ends_shader && builder.pointer_type(data).0 == Space::Workgroup {
            builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
        }
        let value = if pointee.is_some() { builder.load(data) } else { data };
        builder.store(inside, value);
        if pointee.is_none() {
            args.push(builder.load(variable));
            return Some(Rewrite::Replace(builder.value(op, &args, TypeId::BOOL)));
        }
        args.push(variable);
        let result = builder.value(op, &args, builder.function.result_type(&builder.function.insts[id]));
        if !ends_shader {
            let returned = builder.load(inside);
            builder.store(data, returned);
        }
        Some(Rewrite::Replace(result))
    }

    fn wrap_parameter(&mut self, defs: &mut Definitions, function: &mut Function, index: usize) {
        let inner = function.params[index].local;
        let ty = function.locals[inner].ty;
        let pointer = defs.types.as_pointer(ty);
        let held = pointer.map_or(ty, |(_, pointee)| pointee);
        let Some(wrapper) = self.of(&mut defs.types, held) else { return };

        let mut outer = function.locals[inner].clone();
        outer.ty = pointer.map_or(wrapper, |(space, _)| defs.types.pointer(space, wrapper));
        let outer = function.locals.push(outer);
        function.params[index].local = outer;
        let op = if pointer.is_some() { Op::FieldPointer(0) } else { Op::Extract(0) };
        let unwrap = function.add_inst(op, [Value::Local(outer)][..].into(), function.span);
        function.insts[unwrap].results.push(inner);
        (function.locals[inner].origin, function.locals[inner].name) = (Origin::Result(unwrap), None);
        function.regions[function.body].insts.insert(0, unwrap);
    }
}
