//! What OpenGL does differently from Vulkan: binding points without sets, and how vertices and instances are counted.

use rustc_hash::FxHashMap;

use crate::ir::{
    Access, Binary, BufferKind, Builder, Builtin, Decoration, Definitions, GlobalId, InstId, Op, Resource,
};
use crate::ir::{Rewrite, Space, Type, Value, find_decoration};
use crate::layout::bytes::element_count;
use crate::passes::{Pass, rewrite_where};
use crate::target::GlslProfile;

/// `SV_VertexID` and `SV_InstanceID` are Vulkan's indices less the draw's bases, which these profiles cannot read.
/// OpenGL's own `gl_VertexID` and `gl_InstanceID` stand for the differences.
pub const DROP_DRAW_BASES: Pass = Pass {
    name: "drop-draw-bases",
    run: |module, context| {
        if context.target.glsl_profile != GlslProfile::Vulkan {
            let is_subtraction = |op: &Op| *op == Op::Binary(Binary::Subtract);
            rewrite_where(module, is_subtraction, |builder, inst| drop_base(builder, inst).unwrap_or(Rewrite::Keep));
        }
    },
};

fn drop_base(builder: &mut Builder, subtraction: InstId) -> Option<Rewrite> {
    let builtin = |mut value| {
        while let Some(inst) = builder.function.definition(value) {
            match inst.op {
                Op::SystemValue(builtin) => return Some(builtin),
                Op::Load | Op::Convert | Op::Bitcast => value = inst.args[0],
                _ => return None,
            }
        }
        let Value::Global(global) = value else { return None };
        find_decoration!(builder.defs.globals[global].decorations, Decoration::Builtin(builtin) => *builtin)
    };
    let args = &builder.function.insts[subtraction].args;
    let pair = (builtin(args[0])?, builtin(args[1])?);
    matches!(pair, (Builtin::VertexIndex, Builtin::BaseVertex) | (Builtin::InstanceIndex, Builtin::BaseInstance))
        .then(|| Rewrite::Replace(args[0]))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    UniformBuffers,
    StorageBuffers,
    Textures,
    Images,
}

/// The binding point or unit of each resource, used or not, so that all stages of a program agree.
pub struct Units(FxHashMap<GlobalId, u32>);

impl Units {
    /// A resource in set 0 keeps its binding unless an array reaches over it; the others follow, in order.
    pub fn new(defs: &Definitions) -> Units {
        let mut resources: Vec<_> = (defs.globals.iter().filter(|(_, global)| global.space == Space::Handle))
            .map(|(id, global)| {
                let slot =
                    find_decoration!(global.decorations, Decoration::Binding { set, binding } => (*set, *binding));
                (slot.unwrap_or((u32::MAX, 0)), id)
            })
            .collect();
        resources.sort();
        let mut next_free = FxHashMap::<Table, u32>::default();
        let units = resources.into_iter().filter_map(|((set, binding), id)| {
            let (ty, count) = match defs.types[defs.globals[id].ty] {
                Type::Array(element, length) => (defs.types[element], element_count(defs, length).unwrap_or(1)),
                single => (single, 1),
            };
            let next = next_free.entry(table(ty)?).or_default();
            let unit = if set == 0 { binding.max(*next) } else { *next };
            *next = unit.saturating_add(count);
            Some((id, unit))
        });
        Units(units.collect())
    }

    pub fn of(&self, resource: GlobalId) -> Option<u32> {
        self.0.get(&resource).copied()
    }
}

fn table(ty: Type) -> Option<Table> {
    Some(match ty {
        Type::Resource(Resource::Buffer(buffer)) if buffer.kind == BufferKind::Constant => Table::UniformBuffers,
        Type::Resource(Resource::Buffer(_)) => Table::StorageBuffers,
        Type::Resource(Resource::Texture(texture)) if texture.access == Access::Read => Table::Textures,
        Type::Resource(Resource::Texture(_)) => Table::Images,
        _ => return None,
    })
}
