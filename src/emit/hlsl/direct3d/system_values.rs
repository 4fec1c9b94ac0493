//! Slang lets a system value have any type that fits, and be named twice. Direct3D fixes the type, allows each value
//! once, and has some only as functions. Where the two differ, the entry point is given the signature that Direct3D
//! wants, and converts as it starts and ends.

use rustc_hash::FxHashMap;

use crate::ir::{Builder, Builtin, Decoration, Definitions, ExitKind, Field, Function, FunctionId, Length, Module, Op};
use crate::ir::{Resource, Rewrite, Role, Scalar, Space, Stage, StageOp, Struct, Substitution, Text, Type, TypeId};
use crate::ir::{Types, Value, find_decoration};
use crate::layout::Direction;
use crate::passes::interface::building::{at_start, rewrite_exits};
use crate::passes::{Context, rewrite_where};
use crate::source::Span;

/// How a varying of the type `inner` appears in Direct3D's signature.
pub struct Plan {
    pub inner: TypeId,
    /// `VOID` where it does not appear.
    pub outer: TypeId,
    shape: Shape,
}

enum Shape {
    /// With its semantic, if it is a system value that is read.
    Leaf(Option<String>),
    /// The input with this semantic stands earlier in the signature.
    Repeated(String),
    Computed(Builtin),
    /// The domain has no such factor.
    Absent,
    Fields(Vec<Plan>),
    Elements(u32, Box<Plan>),
}

/// The inputs that were read so far, by their semantics.
type Inputs = FxHashMap<String, Value>;

impl Plan {
    pub fn leaf(inner: TypeId, outer: TypeId) -> Plan {
        Plan { inner, outer, shape: Shape::Leaf(None) }
    }

    pub fn changes(&self) -> bool {
        self.inner != self.outer
    }

    /// The source's value from Direct3D's. `outer` is not looked at where the varying does not appear.
    fn read(&self, builder: &mut Builder, outer: Value, inputs: &mut Inputs) -> Value {
        let parts: Vec<_> = match &self.shape {
            Shape::Leaf(semantic) => {
                inputs.extend(semantic.clone().map(|semantic| (semantic, outer)));
                return reshape(builder, outer, self.inner);
            }
            Shape::Repeated(semantic) => return reshape(builder, inputs[semantic], self.inner),
            Shape::Computed(builtin) => {
                let value = builder.value(Op::SystemValue(*builtin), &[], TypeId::U32);
                return reshape(builder, value, self.inner);
            }
            Shape::Absent => return builder.defs.zero(self.inner),
            Shape::Elements(..) if !self.changes() => return outer,
            Shape::Elements(count, element) => (0..*count)
                .map(|index| {
                    let part = builder.extract(outer, index);
                    element.read(builder, part, inputs)
                })
                .collect(),
            Shape::Fields(fields) => {
                let mut kept = 0..;
                let read = |field: &Plan| {
                    let index = (field.outer != TypeId::VOID).then(|| kept.next()).flatten();
                    let part = index.map_or(outer, |index| builder.extract(outer, index));
                    field.read(builder, part, inputs)
                };
                fields.iter().map(read).collect()
            }
        };
        if self.changes() { builder.value(Op::Construct, &parts, self.inner) } else { outer }
    }

    /// Direct3D's value from the source's.
    pub fn write(&self, builder: &mut Builder, inner: Value) -> Value {
        let plans: Vec<&Plan> = match &self.shape {
            Shape::Fields(fields) if self.changes() => fields.iter().collect(),
            Shape::Elements(count, element) if self.changes() => vec![element; *count as usize],
            _ => return reshape(builder, inner, self.outer),
        };
        let write = |(plan, index): (&Plan, u32)| {
            let part = builder.extract(inner, index);
            plan.write(builder, part)
        };
        let parts: Vec<_> =
            plans.into_iter().zip(0..).filter(|(plan, _)| plan.outer != TypeId::VOID).map(write).collect();
        builder.value(Op::Construct, &parts, self.outer)
    }
}

/// The scalars of `value` in order, converted, and cut short or followed by zeros.
fn reshape(builder: &mut Builder, value: Value, ty: TypeId) -> Value {
    fn flatten(builder: &mut Builder, value: Value, scalars: &mut Vec<Value>) {
        match builder.defs.types[builder.type_of(value)] {
            Type::Scalar(_) => scalars.push(value),
            _ => builder.components(value).into_iter().for_each(|part| flatten(builder, part, scalars)),
        }
    }
    fn fill(builder: &mut Builder, ty: TypeId, scalars: &mut impl Iterator<Item = Value>) -> Value {
        if let Type::Scalar(scalar) = builder.defs.types[ty] {
            return match scalars.next() {
                Some(value) => builder.convert(value, scalar),
                None => builder.defs.zero(ty),
            };
        }
        let (count, part) = (builder.defs.types.part_count(ty).unwrap_or(0), builder.defs.types.part(ty, 0));
        let parts: Vec<_> = (0..count).map(|_| fill(builder, part, scalars)).collect();
        builder.value(Op::Construct, &parts, ty)
    }
    if builder.type_of(value) == ty {
        return value;
    }
    let mut scalars = Vec::new();
    flatten(builder, value, &mut scalars);
    fill(builder, ty, &mut scalars.into_iter())
}

/// Makes the plans for one signature.
pub struct Adapter<'a, 'c> {
    stage: Stage,
    domain: Option<Text>,
    /// How often each system value was met among the inputs.
    met: FxHashMap<String, u32>,
    /// Those that an earlier look at the signature met more than once. They get all their components.
    shared: Vec<String>,
    /// Whether the varying is a part of an array, where each element has a system value of its own.
    is_in_array: bool,
    context: &'a mut Context<'c>,
}

impl<'a, 'c> Adapter<'a, 'c> {
    pub fn new(stage: Stage, domain: Option<Text>, context: &'a mut Context<'c>) -> Self {
        Adapter { stage, domain, met: FxHashMap::default(), shared: Vec::new(), is_in_array: false, context }
    }

    pub fn plan(
        &mut self,
        types: &mut Types,
        ty: TypeId,
        decorations: &[Decoration],
        span: Span,
        side: Direction,
    ) -> Plan {
        match types[ty] {
            Type::Struct(id) => {
                let definition = types.structs[id].clone();
                let plan = |field: &Field| self.plan(types, field.ty, &field.decorations, field.span.or(span), side);
                let plans: Vec<_> = definition.fields.iter().map(plan).collect();
                let outer = if plans.iter().any(Plan::changes) { outer_struct(types, &definition, &plans) } else { ty };
                Plan { inner: ty, outer, shape: Shape::Fields(plans) }
            }
            Type::Array(element, Length::Fixed(count))
                if matches!(types.innermost(ty), Type::Struct(_)) || holds_vertices(decorations) =>
            {
                let own: Vec<_> = decorations.iter().filter(|it| !matches!(it, Decoration::Role(_))).cloned().collect();
                let was_in_array = std::mem::replace(&mut self.is_in_array, true);
                let element = self.plan(types, element, &own, span, side);
                self.is_in_array = was_in_array;
                Plan {
                    inner: ty,
                    outer: types.array(element.outer, count),
                    shape: Shape::Elements(count, element.into()),
                }
            }
            _ => self.leaf(types, ty, decorations, span, side),
        }
    }

    fn leaf(&mut self, types: &mut Types, ty: TypeId, decorations: &[Decoration], span: Span, side: Direction) -> Plan {
        let semantic = find_decoration!(decorations, Decoration::Semantic(name) => name.to_ascii_uppercase());
        let Some(semantic) = semantic.filter(|name| name.starts_with("SV_") && !name.starts_with("SV_TARGET")) else {
            if types.innermost(ty).scalar().is_some_and(|scalar| scalar.bits() == 64) {
                self.context.diagnostics.error(span, "a varying of 64 bits is not supported in HLSL");
            }
            return Plan::leaf(ty, ty);
        };
        let semantic =
            semantic.trim_end_matches('0').replace("SV_VULKANVERTEX", "SV_VERTEX").replace("SV_VULKANINST", "SV_INST");
        let name = semantic.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let without = |shape| Plan { inner: ty, outer: TypeId::VOID, shape };
        match name {
            "SV_WAVELANEINDEX" => return without(Shape::Computed(Builtin::SubgroupLocalInvocationId)),
            "SV_WAVELANECOUNT" => return without(Shape::Computed(Builtin::SubgroupSize)),
            "SV_WAVEINDEX" => return without(Shape::Computed(Builtin::SubgroupId)),
            "SV_INSIDETESSFACTOR" if self.domain.as_deref() == Some("isoline") => return without(Shape::Absent),
            "SV_VULKANSAMPLEPOSITION" => {
                self.context.diagnostics.error(span, "`SV_VulkanSamplePosition` is not supported in HLSL");
            }
            _ => {}
        }
        let outer = self.required_type(types, name, ty, self.shared.contains(&semantic));
        if side == Direction::Output || self.is_in_array {
            return Plan::leaf(ty, outer);
        }
        let count = self.met.entry(semantic.clone()).or_default();
        *count += 1;
        if *count > 1 {
            return without(Shape::Repeated(semantic));
        }
        if self.met.contains_key("SV_COVERAGE")
            && self.met.contains_key("SV_INNERCOVERAGE")
            && name.ends_with("COVERAGE")
        {
            self.context
                .diagnostics
                .error(span, "in HLSL a shader reads `SV_Coverage` or `SV_InnerCoverage`, not both");
        }
        Plan { inner: ty, outer, shape: Shape::Leaf(Some(semantic)) }
    }

    /// `ty` wherever Direct3D takes it, unless others read the value too and so it must be whole.
    fn required_type(&self, types: &mut Types, name: &str, ty: TypeId, is_shared: bool) -> TypeId {
        let (edges, insides, axes) = match self.domain.as_deref() {
            Some("tri") => (3, 1, 3),
            Some("quad") => (4, 2, 2),
            _ => (2, 0, 2),
        };
        let is_word = matches!(types.scalar_of(ty), Some(Scalar::I32 | Scalar::U32));
        let floats = scalar_count(types, ty);
        match name {
            "SV_POSITION" => types.vector(Scalar::F32, 4),
            "SV_BARYCENTRICS" => types.vector(Scalar::F32, 3),
            "SV_DEPTH" | "SV_DEPTHGREATEREQUAL" | "SV_DEPTHLESSEQUAL" => TypeId::F32,
            "SV_CLIPDISTANCE" | "SV_CULLDISTANCE" => match (types[ty], floats) {
                (Type::Array(..), 3..=4) => types.vector(Scalar::F32, floats as u8),
                (Type::Array(..), 5..) => {
                    let row = types.vector(Scalar::F32, 4);
                    types.array(row, 2)
                }
                _ => ty,
            },
            "SV_TESSFACTOR" if self.domain.is_some() => types.array(TypeId::F32, edges),
            "SV_INSIDETESSFACTOR" if self.domain.is_some() && (insides > 1 || floats > 1) => {
                types.array(TypeId::F32, insides)
            }
            "SV_DOMAINLOCATION" if self.domain.is_some() => types.vector(Scalar::F32, axes),
            "SV_DISPATCHTHREADID" | "SV_GROUPID" | "SV_GROUPTHREADID" if is_shared || !is_word => {
                types.vector(Scalar::U32, 3)
            }
            "SV_GROUPINDEX" | "SV_GSINSTANCEID" | "SV_OUTPUTCONTROLPOINTID" if !is_word => TypeId::U32,
            "SV_ISFRONTFACE" if ty != TypeId::U32 => TypeId::BOOL,
            "SV_CULLPRIMITIVE" => TypeId::BOOL,
            "SV_INSTANCEID" if self.stage != Stage::Vertex => TypeId::U32,
            "SV_VERTEXID"
            | "SV_INSTANCEID"
            | "SV_PRIMITIVEID"
            | "SV_VIEWID"
            | "SV_SAMPLEINDEX"
            | "SV_COVERAGE"
            | "SV_INNERCOVERAGE"
            | "SV_STENCILREF"
            | "SV_SHADINGRATE"
            | "SV_RENDERTARGETARRAYINDEX"
            | "SV_VIEWPORTARRAYINDEX"
            | "SV_STARTINSTANCELOCATION" => TypeId::U32,
            "SV_STARTVERTEXLOCATION" => TypeId::I32,
            _ => ty,
        }
    }

    /// For each parameter that is a varying, with its direction.
    fn plan_parameters(&mut self, types: &mut Types, function: &Function) -> Vec<Option<Plan>> {
        let plan = |param: &crate::ir::Parameter| {
            let declared = function.locals[param.local].ty;
            let (ty, side) = match types[declared] {
                Type::Pointer(Space::Function, ty) | Type::Resource(Resource::Stream { vertex: ty, .. }) => {
                    (ty, Direction::Output)
                }
                Type::Pointer(..) => return None,
                _ if param.decorations.contains(&Decoration::Role(Role::Payload)) => return None,
                _ => (declared, Direction::Input),
            };
            Some(self.plan(types, ty, &param.decorations, param.span, side))
        };
        function.params.iter().map(plan).collect()
    }
}

/// Whether it is a patch, or a geometry shader's primitive.
fn holds_vertices(decorations: &[Decoration]) -> bool {
    decorations.iter().any(|decoration| matches!(decoration, Decoration::Role(_)))
}

fn scalar_count(types: &Types, ty: TypeId) -> u32 {
    let count = types.part_count(ty).unwrap_or(1);
    if let Type::Array(element, _) = types[ty] { count.saturating_mul(scalar_count(types, element)) } else { count }
}

/// A hull shader's result and its patch function's input must be one type, so an equal struct is used again.
fn outer_struct(types: &mut Types, inner: &Struct, plans: &[Plan]) -> TypeId {
    let fields = inner.fields.iter().zip(plans).filter(|(_, plan)| plan.outer != TypeId::VOID);
    let fields: Vec<_> = fields.map(|(field, plan)| Field { ty: plan.outer, ..field.clone() }).collect();
    if fields.is_empty() {
        return TypeId::VOID;
    }
    let name = Text::from(format!("{}_D3D", inner.name));
    let is_equal = |other: &Struct| {
        other.name == name
            && other.span == inner.span
            && other.fields.iter().map(|it| it.ty).eq(fields.iter().map(|it| it.ty))
    };
    let known = types.structs.iter().find(|(_, other)| is_equal(other)).map(|(id, _)| id);
    match known {
        Some(id) => types.intern(Type::Struct(id)),
        None => types.add_struct(Struct { name, fields, ..inner.clone() }),
    }
}

pub fn adapt(module: &mut Module, context: &mut Context) {
    for entry in module.entry_points.clone().into_iter().filter(|entry| !entry.stage.is_ray_tracing()) {
        let decorations = &module.functions[entry.function].decorations;
        let domain = find_decoration!(decorations, Decoration::Domain(domain) => domain.clone());
        let patch = find_decoration!(decorations, Decoration::PatchFunction(patch) => *patch);
        for id in [entry.function].into_iter().chain(patch) {
            adapt_signature(module, id, Adapter::new(entry.stage, domain.clone(), context));
        }
    }
}

fn adapt_signature(module: &mut Module, id: FunctionId, mut adapter: Adapter) {
    let (defs, function) = (&mut module.defs, &mut module.functions[id]);
    let mut plans = adapter.plan_parameters(&mut defs.types, function);
    adapter.shared = adapter.met.drain().filter(|&(_, count)| count > 1).map(|(semantic, _)| semantic).collect();
    if !adapter.shared.is_empty() && !adapter.context.diagnostics.has_errors() {
        plans = adapter.plan_parameters(&mut defs.types, function);
    }
    let result =
        adapter.plan(&mut defs.types, function.result, &function.decorations, function.span, Direction::Output);
    if !result.changes() && !plans.iter().flatten().any(Plan::changes) {
        return;
    }
    let written = replace_parameters(defs, function, &plans);
    function.result = result.outer;
    rewrite_exits(defs, function, |builder, exit| {
        if exit.kind == ExitKind::Return {
            for &(plan, inner, outer) in &written {
                let value = builder.load(inner);
                let value = plan.write(builder, value);
                builder.store(outer, value);
            }
            exit.args.retain(|_| result.outer != TypeId::VOID);
            exit.args.iter_mut().for_each(|value| *value = result.write(builder, *value));
        }
    });
    plans.iter().flatten().filter(|plan| plan.changes()).for_each(|plan| adapt_streams(module, id, plan));
}

/// Gives each output's plan, the variable that now stands for it, and the new parameter.
fn replace_parameters<'p>(
    defs: &mut Definitions,
    function: &mut Function,
    plans: &'p [Option<Plan>],
) -> Vec<(&'p Plan, Value, Value)> {
    let (mut written, mut inputs, mut replaced) = (Vec::new(), Inputs::default(), Substitution::default());
    let params = std::mem::take(&mut function.params);
    at_start(defs, function, |builder| {
        for (param, plan) in params.into_iter().zip(plans) {
            let local = builder.function.locals[param.local].clone();
            let declared = builder.defs.types[local.ty];
            let is_output = matches!(declared, Type::Pointer(..));
            let Some(plan) = plan.as_ref().filter(|plan| plan.changes() && !matches!(declared, Type::Resource(_)))
            else {
                if let Some(plan) = plan.as_ref().filter(|plan| plan.inner == local.ty) {
                    plan.read(builder, Value::Local(param.local), &mut inputs);
                }
                builder.function.params.push(param);
                continue;
            };
            let is_only_written = param.decorations.contains(&Decoration::Out);
            let outer = match (plan.outer, is_output) {
                (TypeId::VOID, _) => builder.defs.undefined(TypeId::VOID),
                (ty, _) => {
                    let ty = if is_output { builder.defs.types.pointer(Space::Function, ty) } else { ty };
                    builder.function.add_param(ty, local.name, param.decorations, param.span)
                }
            };
            if !is_output {
                replaced.set(param.local, plan.read(builder, outer, &mut inputs));
                continue;
            }
            let inner = builder.variable(plan.inner);
            replaced.set(param.local, inner);
            if plan.outer != TypeId::VOID {
                written.push((plan, inner, outer));
                if !is_only_written {
                    let given = builder.load(outer);
                    let given = plan.read(builder, given, &mut inputs);
                    builder.store(inner, given);
                }
            }
        }
    });
    replaced.apply(function);
    written
}

/// A stream is passed on to other functions, so its type changes in all of them.
fn adapt_streams(module: &mut Module, entry: FunctionId, plan: &Plan) {
    let is_stream = |ty: Type| matches!(ty, Type::Resource(Resource::Stream { vertex, .. }) if vertex == plan.inner);
    let function = &module.functions[entry];
    if !function.params.iter().any(|param| is_stream(module.defs.types[function.locals[param.local].ty])) {
        return;
    }
    rewrite_where(
        module,
        |op| *op == Op::Stage(StageOp::EmitVertex),
        |builder, id| {
            let args = builder.function.insts[id].args.clone();
            if is_stream(builder.defs.types[builder.type_of(args[0])]) {
                builder.function.insts[id].args[1] = plan.write(builder, args[1]);
            }
            Rewrite::Keep
        },
    );
    for (_, local) in module.functions.iter_mut().flat_map(|(_, function)| function.locals.iter_mut()) {
        if let stream @ Type::Resource(Resource::Stream { topology, .. }) = module.defs.types[local.ty]
            && is_stream(stream)
        {
            local.ty = module.defs.types.intern(Type::Resource(Resource::Stream { topology, vertex: plan.outer }));
        }
    }
}
