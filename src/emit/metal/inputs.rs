//! What Metal hands to an entry point in a form of its own.

use crate::ir::{Access, Binary, BufferKind, BufferOp, BufferType, Builder, Builtin, Decoration, Definitions, Field};
use crate::ir::{
    Function, GlobalId, InstId, Module, Op, Packing, Resource, Rewrite, Scalar, Space, Struct, Substitution,
};
use crate::ir::{Type, TypeId, Value, find_decoration};
use crate::passes::interface::building::at_start;
use crate::passes::{Context, Pass, rewrite_where};
use crate::source::Diagnostic;

/// Makes one struct of the parameters that have a location, for `[[stage_in]]`.
pub const GATHER_STAGE_INPUTS: Pass = Pass {
    name: "gather-stage-inputs",
    run: |module, _| {
        for entry in &module.entry_points {
            gather(&mut module.defs, &mut module.functions[entry.function], &entry.name);
        }
    },
};

/// A buffer is only an address in Metal, so its length comes from a table that the host binds.
pub const READ_BUFFER_SIZES: Pass = Pass { name: "read-buffer-sizes", run: read_sizes };

/// Where the host puts the size in bytes of the buffer at each index: the last of Metal's 31 buffers.
const SIZES_INDEX: u32 = 30;

fn gather(defs: &mut Definitions, function: &mut Function, entry: &str) {
    let is_located = |decoration: &Decoration| matches!(decoration, Decoration::Location(_));
    let located: Vec<_> = function.params.extract_if(.., |it| it.decorations.iter().any(is_located)).collect();
    // Metal has no conservative rasterisation, so no pixel is known to be covered.
    let is_coverage = Decoration::Builtin(Builtin::FullyCovered);
    let coverage = function.params.extract_if(.., |it| it.decorations.contains(&is_coverage)).last();
    let mut replaced = Substitution::default();
    coverage.into_iter().for_each(|parameter| replaced.set(parameter.local, defs.zero(TypeId::BOOL)));
    if !located.is_empty() {
        let fields = located.iter().map(|parameter| {
            let local = &function.locals[parameter.local];
            let (name, decorations) = (local.name.clone().unwrap_or_default(), parameter.decorations.clone());
            Field { name, ty: local.ty, decorations, span: parameter.span }
        });
        let (name, span) = (format!("{entry}_Input").into(), function.span);
        let ty = defs.types.add_struct(Struct { name, fields: fields.collect(), decorations: Vec::new(), span });
        let whole = function.add_param(ty, Some("inputs".into()), Vec::new(), span);
        function.params.rotate_right(1);
        at_start(defs, function, |builder| {
            located
                .iter()
                .zip(0..)
                .for_each(|(parameter, index)| replaced.set(parameter.local, builder.extract(whole, index)));
        });
    }
    replaced.apply(function);
}

fn read_sizes(module: &mut Module, context: &mut Context) {
    let mut table = None;
    let is_length = |op: &Op| *op == Op::Buffer(BufferOp::Length);
    rewrite_where(module, is_length, |builder, id| {
        let table = *table.get_or_insert_with(|| add_table(builder));
        length(builder, id, table).map_or_else(
            || {
                let error =
                    Diagnostic::error(builder.span, "Metal does not know the length of a buffer in a `ParameterBlock`");
                context.diagnostics.push(error.with_note("pass the length in a field beside it"));
                Rewrite::Keep
            },
            Rewrite::Replace,
        )
    });
    let Some(table) = table else { return };
    let has_index = |it: &Decoration| matches!(it, Decoration::Register { class: 'b', index: SIZES_INDEX, .. });
    if let Some((_, other)) =
        module.defs.globals.iter().find(|(id, it)| *id != table && it.decorations.iter().any(has_index))
    {
        context.diagnostics.error(other.span, format!("buffer {SIZES_INDEX} is needed for the lengths of buffers"));
    }
}

fn add_table(builder: &mut Builder) -> GlobalId {
    let buffer = BufferType {
        kind: BufferKind::Structured,
        access: Access::Read,
        element: TypeId::U32,
        packing: Some(Packing::C),
    };
    let ty = builder.defs.types.intern(Type::Resource(Resource::Buffer(buffer)));
    let table = builder.defs.add_global("bufferSizes".into(), Space::Handle, ty, builder.span);
    builder.defs.globals[table].decorations.push(Decoration::Register { class: 'b', index: SIZES_INDEX, space: 0 });
    table
}

/// `None` for a buffer without an index.
fn length(builder: &mut Builder, id: InstId, table: GlobalId) -> Option<Value> {
    let buffer = builder.function.insts[id].args[0];
    let pointer = builder.function.definition(buffer)?.args[0];
    let Value::Global(global) = builder.function.base_pointer(pointer) else { return None };
    let first =
        find_decoration!(builder.defs.globals[global].decorations, Decoration::Register { index, .. } => *index)?;
    let mut index = builder.defs.int(Scalar::U32, first.into());
    if let Some(element) = builder.function.definition(pointer).map(|step| step.args[1]) {
        let element = builder.convert(element, Scalar::U32);
        index = builder.binary(Binary::Add, index, element);
    }
    let (sizes, place) =
        (builder.load(Value::Global(table)), builder.defs.types.pointer(Space::ReadOnlyStorage, TypeId::U32));
    let place = builder.value(Op::Buffer(BufferOp::Element), &[sizes, index], place);
    let bytes = builder.load(place);
    let ty = builder.defs.types[builder.type_of(buffer)];
    if matches!(ty, Type::Resource(Resource::Buffer(it)) if it.kind == BufferKind::ByteAddress) {
        return Some(bytes);
    }
    let stride = builder.value(Op::Buffer(BufferOp::Stride), &[buffer], TypeId::U32);
    Some(builder.binary(Binary::Divide, bytes, stride))
}
