//! What an entry point takes from its host: two C structs of parameters, laid out as slangc's are, and for ray
//! tracing a shader record.

use crate::ir::{Decoration, Decorations, Definitions, EntryPoint, Extent, Field, GlobalId, Length, Module};
use crate::ir::{Space, Struct, StructId, Type, find_decoration};
use crate::layout::bytes::{Rules, element_count};
use crate::layout::is_uniform;
use crate::source::Span;
use crate::target::Target;

/// A struct whose fields stand for globals, or for an entry point's parameters by their position.
pub struct Block<Member> {
    pub id: StructId,
    pub size: u32,
    members: Vec<Member>,
    offsets: Vec<u32>,
}

impl<Member: Ord> Block<Member> {
    fn new(name: String, members: Vec<(Member, Field)>, defs: &mut Definitions, target: &Target) -> Self {
        let (members, fields) = members.into_iter().unzip();
        let definition = Struct { name: name.into(), fields, decorations: Decorations::new(), span: Span::NONE };
        let id = defs.types.structs.push(definition);
        let (ty, rules) = (defs.types.intern(Type::Struct(id)), Rules::cpu(target));
        Block { id, size: rules.footprint(defs, ty).size, members, offsets: rules.field_offsets(defs, id) }
    }

    pub fn offset(&self, member: Member) -> Option<u32> {
        self.members.binary_search(&member).ok().map(|index| self.offsets[index])
    }

    pub fn members(&self) -> &[Member] {
        &self.members
    }
}

pub fn global_block(defs: &mut Definitions, target: &Target) -> Block<GlobalId> {
    let members = defs.globals.iter().filter_map(|(id, global)| {
        let is_member = match global.space {
            Space::Parameter => !global.decorations.contains(&Decoration::ShaderRecord),
            _ => find_decoration!(global.decorations, Decoration::ConstantId(_) => ()).is_some(),
        };
        let (name, decorations) = (global.name.clone(), global.decorations.clone());
        is_member.then_some((id, Field { name, ty: global.ty, decorations, span: global.span }))
    });
    Block::new("GlobalParams".into(), members.collect(), defs, target)
}

/// The uniform parameters, which a ray-tracing shader finds in its record.
pub fn entry_block(module: &mut Module, entry: &EntryPoint, target: &Target) -> Block<usize> {
    let function = &module.functions[entry.function];
    let members = function.params.iter().enumerate().filter_map(|(index, param)| {
        let local = &function.locals[param.local];
        let name = local.name.clone().unwrap_or_else(|| "parameter".into());
        let field = Field { name, ty: local.ty, decorations: param.decorations.clone(), span: param.span };
        is_uniform(&module.defs, entry.stage, function, param).then_some((index, field))
    });
    Block::new(format!("{}_Params", entry.name), members.collect(), &mut module.defs, target)
}

/// A specialisation constant counts as its default.
pub fn group_size(module: &Module, entry: &EntryPoint) -> [u32; 3] {
    module.functions[entry.function].group_size().map(|extent| match extent {
        Extent::Fixed(count) => count,
        Extent::Specialized(global) => element_count(&module.defs, Length::Specialized(global)).unwrap_or(1),
    })
}
