//! Mesh and object shaders.
//!
//! Metal takes a mesh's vertices and primitives only whole, while the source may write them field by field from any
//! thread. So the outputs stay arrays in group memory, and the group hands them over when it is done.

use crate::ir::find_decoration;
use crate::ir::{
    Args, Binary, Builder, Builtin, Compare, Decoration, EntryPoint, ExitKind, Field, Function, FunctionId,
};
use crate::ir::{
    Barrier, GlobalId, Module, Op, Rewrite, Scalar, Space, Stage, StageOp, Struct, Type, TypeId, Types, Value,
};
use crate::passes::explicit::loops::{index, repeat};
use crate::passes::interface::building::{rewrite_exits, store_parts};
use crate::passes::{Context, Pass, rewrite_where};
use crate::source::Span;
use crate::target::Language;

pub const EMIT_MESHES: Pass = Pass { name: "emit-meshes", run };

pub fn is_mesh(definition: &Struct) -> bool {
    find_decoration!(definition.decorations, Decoration::Spelling(_, text) => text.starts_with("mesh<")) == Some(true)
}

fn run(module: &mut Module, _: &mut Context) {
    if module.entry_points.iter().any(|entry| entry.stage == Stage::Amplification) {
        dispatch_through_grid(module);
    }
    if module.entry_points.iter().all(|entry| entry.stage != Stage::Mesh) {
        return;
    }
    let pair = module.defs.types.vector(Scalar::U32, 2);
    let counts = Value::Global(module.defs.add_global("outputCounts".into(), Space::Workgroup, pair, Span::NONE));
    let sets_counts = |op: &Op| *op == Op::Stage(StageOp::SetMeshOutputCounts);
    rewrite_where(module, sets_counts, |builder, id| {
        let both = builder.value(Op::Construct, &builder.function.insts[id].args.clone(), pair);
        builder.store(counts, both);
        Rewrite::Remove
    });
    for entry in module.entry_points.clone().iter().filter(|entry| entry.stage == Stage::Mesh) {
        Mesh::new(module, entry).hand_over(module, entry.function, counts);
    }
}

/// A parameter of the entry point that has a type of Metal's own.
fn built_in_object(module: &mut Module, name: &str, pattern: String, fields: Vec<Field>) -> Value {
    let decorations = vec![Decoration::Spelling(Language::Metal, pattern.into())];
    let ty = module.defs.types.add_struct(Struct { name: name.into(), fields, decorations, span: Span::NONE });
    Value::Global(module.defs.add_global(name.into(), Space::Input, ty, Span::NONE))
}

/// A function that stands for a method of `object`.
fn method(module: &mut Module, object: Value, name: &str, parameters: &[TypeId]) -> FunctionId {
    let mut function = Function::new(name.into(), TypeId::VOID, Span::NONE);
    for ty in [module.defs.type_of(&function, object)].iter().chain(parameters) {
        function.add_param(*ty, None, Vec::new(), Span::NONE);
    }
    let arguments: Vec<_> = (1..=parameters.len()).map(|number| format!("${number}")).collect();
    function
        .decorations
        .push(Decoration::Spelling(Language::Metal, format!("$0.{name}({})", arguments.join(", ")).into()));
    module.functions.push(function)
}

fn dispatch_through_grid(module: &mut Module) {
    let grid = built_in_object(module, "meshGrid", "mesh_grid_properties".to_owned(), Vec::new());
    let size = module.defs.types.vector(Scalar::U32, 3);
    let set_size = method(module, grid, "set_threadgroups_per_grid", &[size]);
    let dispatches = |op: &Op| *op == Op::Stage(StageOp::DispatchMesh);
    rewrite_where(module, dispatches, |builder, id| {
        let groups = builder.value(Op::Construct, &builder.function.insts[id].args.clone()[..3], size);
        builder.effect(Op::Call(set_size), &[grid, groups]);
        Rewrite::Remove
    });
}

/// The arrays that hold the fields of each vertex, or of each primitive, and the struct that Metal wants of them.
struct Elements {
    arrays: Vec<GlobalId>,
    ty: TypeId,
}

impl Elements {
    fn new(module: &mut Module, name: String, arrays: Vec<GlobalId>) -> Self {
        let defs = &mut module.defs;
        let field = |&id: &GlobalId| {
            let global = defs.globals[id].clone();
            Field {
                name: global.name,
                ty: defs.types.part(global.ty, 0),
                decorations: global.decorations,
                span: global.span,
            }
        };
        let fields = arrays.iter().map(field).collect();
        let ty = defs.types.add_struct(Struct { name: name.into(), fields, decorations: Vec::new(), span: Span::NONE });
        Elements { arrays, ty }
    }

    fn load(&self, builder: &mut Builder, at: Value) -> Value {
        let fields: Args = self.arrays.iter().map(|&array| load_element(builder, array, at)).collect();
        let is_array = |types: &Types, ty: TypeId| matches!(types[ty], Type::Array(..));
        if !fields.iter().any(|&field| is_array(&builder.defs.types, builder.type_of(field))) {
            return builder.value(Op::Construct, &fields, self.ty);
        }
        // Clip distances are an array as C has them, which cannot be copied whole.
        let whole = builder.variable(self.ty);
        for (field, position) in fields.into_iter().zip(0..) {
            let place = builder.field_pointer(whole, position);
            store_parts(builder, place, field, is_array);
        }
        builder.load(whole)
    }
}

fn load_element(builder: &mut Builder, array: GlobalId, index: Value) -> Value {
    let element = builder.element_pointer(Value::Global(array), index);
    builder.load(element)
}

struct Mesh {
    object: Value,
    vertices: Elements,
    primitives: Option<Elements>,
    indices: Option<GlobalId>,
}

impl Mesh {
    fn new(module: &mut Module, entry: &EntryPoint) -> Self {
        let globals = &module.defs.globals;
        let is_index = |id: &GlobalId| {
            let kinds =
                [Builtin::PrimitivePointIndices, Builtin::PrimitiveLineIndices, Builtin::PrimitiveTriangleIndices];
            kinds.into_iter().any(|kind| globals[*id].decorations.contains(&Decoration::Builtin(kind)))
        };
        let outputs = entry.varyings.iter().copied().filter(|&id| globals[id].space == Space::Output);
        let indices = outputs.clone().find(is_index);
        let (primitives, vertices): (Vec<_>, Vec<_>) = (outputs.filter(|id| !is_index(id)))
            .partition(|&id| globals[id].decorations.contains(&Decoration::PerPrimitive));
        let vertices = Elements::new(module, format!("{}_Vertex", entry.name), vertices);
        let primitives =
            (!primitives.is_empty()).then(|| Elements::new(module, format!("{}_Primitive", entry.name), primitives));

        let decorations = &module.functions[entry.function].decorations;
        let pattern = format!(
            "mesh<$T0, {}, {}, {}, topology::{}>",
            if primitives.is_some() { "$T1" } else { "void" },
            find_decoration!(decorations, Decoration::MaxVertexCount(count) => *count).unwrap_or(0),
            find_decoration!(decorations, Decoration::MaxPrimitiveCount(count) => *count).unwrap_or(0),
            find_decoration!(decorations, Decoration::OutputTopology(name) => &**name).unwrap_or("triangle"),
        );
        let field =
            |it: &Elements| Field { name: "element".into(), ty: it.ty, decorations: Vec::new(), span: Span::NONE };
        let fields = [&vertices].into_iter().chain(&primitives).map(field).collect();
        Mesh { object: built_in_object(module, "outputMesh", pattern, fields), vertices, primitives, indices }
    }

    /// Puts the entry function's code into a block, and the handing over after that.
    fn hand_over(&self, module: &mut Module, id: FunctionId, counts: Value) {
        let mut method = |name, parameters: &[TypeId]| Op::Call(method(module, self.object, name, parameters));
        let set_count = method("set_primitive_count", &[TypeId::U32]);
        let set_vertex = method("set_vertex", &[TypeId::U32, self.vertices.ty]);
        let set_index = method("set_index", &[TypeId::U32, TypeId::scalar(Scalar::U8)]);
        let set_primitive = self.primitives.as_ref().map(|it| (it, method("set_primitive", &[TypeId::U32, it.ty])));

        let (defs, function) = (&mut module.defs, &mut module.functions[id]);
        let (inner, span) = (function.add_region(), function.span);
        let block = function.add_inst(Op::Block(inner), Args::new(), span);
        rewrite_exits(defs, function, |_, exit| {
            if exit.kind == ExitKind::Return {
                exit.kind = ExitKind::Leave(block);
            }
        });
        function.regions[inner] = std::mem::take(&mut function.regions[function.body]);
        let builder = &mut Builder { defs, region: function.body, function, span };
        let none = builder.defs.zero(builder.pointer_type(counts).1);
        builder.store(counts, none);
        builder.effect(Op::Barrier(Barrier::GroupSync), &[]);
        builder.function.regions[builder.region].insts.push(block);
        builder.effect(Op::Barrier(Barrier::GroupSync), &[]);

        let counts = builder.load(counts);
        let [vertex_count, primitive_count] = [0, 1].map(|index| builder.extract(counts, index));
        builder.effect(set_count, &[self.object, primitive_count]);
        share_out(builder, vertex_count, |builder, at| {
            let vertex = self.vertices.load(builder, at);
            builder.effect(set_vertex, &[self.object, at, vertex]);
        });
        share_out(builder, primitive_count, |builder, at| {
            let corners = self.indices.map(|indices| load_element(builder, indices, at));
            let corners = corners.map(|corners| builder.components(corners)).unwrap_or_default();
            let count = index(builder, corners.len() as u32);
            for (corner, number) in corners.into_iter().zip(0..) {
                let (first, number) = (builder.binary(Binary::Multiply, at, count), index(builder, number));
                let args =
                    [self.object, builder.binary(Binary::Add, first, number), builder.convert(corner, Scalar::U8)];
                builder.effect(set_index.clone(), &args);
            }
            if let Some((primitives, set_primitive)) = set_primitive {
                let primitive = primitives.load(builder, at);
                builder.effect(set_primitive, &[self.object, at, primitive]);
            }
        });
        builder.exit(ExitKind::Return, &[]);
    }
}

/// Has the threads of the group take turns at the numbers below `count`.
fn share_out(builder: &mut Builder, count: Value, body: impl FnOnce(&mut Builder, Value)) {
    let thread = builder.value(Op::SystemValue(Builtin::LocalInvocationIndex), &[], TypeId::U32);
    let is_done = |builder: &mut Builder, at: &[Value]| {
        builder.function.set_name(at[0], "i".into());
        builder.compare(Compare::GreaterEqual, at[0], count)
    };
    repeat(builder, &[thread], is_done, |builder, at| {
        body(builder, at[0]);
        let ty = builder.defs.types.vector(Scalar::U32, 3);
        let size = builder.value(Op::SystemValue(Builtin::WorkgroupSize), &[], ty);
        let extents = builder.components(size);
        let threads = extents[1..].iter().fold(extents[0], |all, &more| builder.binary(Binary::Multiply, all, more));
        vec![builder.binary(Binary::Add, at[0], threads)]
    });
}
