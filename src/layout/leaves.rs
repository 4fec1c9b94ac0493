//! The separate things that a parameter is bound as, each with its final slot.

use super::bindings::Scope;
use super::bytes;
use super::shapes::{self, Group, Shape, TypeLayout, Variable};
use super::slots::{Kind, Offsets, Slot, UNBOUNDED, Usage};
use crate::ir::{Decoration, Decorations, Packing, Resource, Text, Types, find_decoration, image_format};
use crate::source::Span;
use crate::target::Target;

/// A resource or an array of them. A constant buffer without bytes is a leaf too, but has no slot.
pub struct Leaf {
    /// The path to it, as in `material_albedo`.
    pub name: Text,
    pub slot: Option<(Kind, Slot)>,
    /// Of a constant buffer's contents.
    pub packing: Option<Packing>,
    /// What the source says of it that an emitter needs.
    pub decorations: Decorations,
    pub span: Span,
}

impl Leaf {
    /// Its decorations, with the one that binds it.
    pub fn bound_decorations(&self, target: &Target) -> Decorations {
        let binding = self.slot.map(|(kind, Slot { index, space })| match (kind, kind.class()) {
            (Kind::PushConstant, _) => Decoration::PushConstant,
            (Kind::ShaderRecord, _) => Decoration::ShaderRecord,
            (_, Some(class)) if !bytes::has_descriptor_sets(target) => Decoration::Register { class, index, space },
            _ => Decoration::Binding { set: space, binding: index },
        });
        binding.into_iter().chain(self.decorations.iter().cloned()).collect()
    }
}

impl Scope {
    /// The buffer of the scope's plain data.
    pub fn buffer_leaf(&self, name: &str, span: Span) -> Leaf {
        let (packing, decorations) = (Some(self.rules.packing), vec![Decoration::BareFields]);
        Leaf { name: name.into(), slot: self.buffer, packing, decorations, span }
    }

    /// In the order of the fields, a buffer before the resources beside it.
    pub fn leaves(&self, variable: &Variable) -> Vec<Leaf> {
        let mut leaves = Vec::new();
        let (name, decorations) = (variable.field.name.clone(), variable.field.decorations.clone());
        let start = advance(self.base, variable.offsets, variable.layout.usage);
        Cursor { name, decorations, span: variable.field.span, start }.collect(&variable.layout, &mut leaves);
        leaves
    }
}

impl Variable {
    /// The number of a specialisation constant on Vulkan.
    pub fn constant_id(&self) -> Option<u32> {
        (self.layout.usage[Kind::Specialization] > 0).then_some(self.offsets[Kind::Specialization].index)
    }

    /// Whether its first leaf is a buffer that its type does not show.
    pub fn is_bare_block(&self, types: &Types) -> bool {
        shapes::is_bare_block(types, &self.field)
    }
}

/// The slots of a part that lies at `offsets` in something that starts at `base`.
fn advance(mut base: Offsets, offsets: Offsets, usage: Usage) -> Offsets {
    let first_space = base[Kind::Space].index;
    for (kind, count) in usage.kinds() {
        let from = if count == UNBOUNDED { Slot { index: 0, space: first_space } } else { base[kind] };
        let Slot { index, space } = offsets[kind];
        base[kind] = Slot { index: from.index.saturating_add(index), space: from.space.saturating_add(space) };
    }
    base
}

/// A place inside a parameter.
struct Cursor {
    name: Text,
    decorations: Decorations,
    span: Span,
    start: Offsets,
}

impl Cursor {
    fn collect(&self, layout: &TypeLayout, leaves: &mut Vec<Leaf>) {
        match &layout.shape {
            Shape::Data => {}
            Shape::Array(element) => self.collect(element, leaves),
            Shape::Resource(resource, kinds) => self.collect_resource(*resource, kinds, layout.usage, leaves),
            Shape::Group(group) => self.collect_group(group, leaves),
            Shape::Struct(fields) => {
                for Variable { field, layout, offsets } in fields {
                    let is_bare = self.decorations.contains(&Decoration::BareFields);
                    let name =
                        if is_bare { field.name.clone() } else { format!("{}_{}", self.name, field.name).into() };
                    let decorations = field.decorations.iter().cloned().chain(self.inherited()).collect();
                    let start = advance(self.start, *offsets, layout.usage);
                    Cursor { name, decorations, span: field.span.or(self.span), start }.collect(layout, leaves);
                }
            }
        }
    }

    fn inherited(&self) -> impl Iterator<Item = Decoration> {
        self.decorations.iter().filter(|decoration| decoration.is_memory_qualifier()).cloned()
    }

    fn collect_resource(&self, resource: Resource, kinds: &[Kind], usage: Usage, leaves: &mut Vec<Leaf>) {
        // In an argument buffer it takes no slot.
        let has_slots = usage[kinds[0]] > 0;
        let mut leaf = self.leaf(has_slots.then_some(kinds[0]), self.start);
        if usage[Kind::InputAttachment] > 0 {
            leaf.decorations.push(Decoration::InputAttachment(self.start[Kind::InputAttachment].index));
        }
        leaves.push(leaf);
        if let Some(&kind) = kinds.get(1) {
            let mut slot = self.start[kind];
            let role = if matches!(resource, Resource::Buffer(_)) { "counter" } else { "sampler" };
            if kind == kinds[0] {
                // In Metal an array of buffers takes an index for each element, and their counters follow.
                let declared = find_decoration!(self.decorations, Decoration::CounterBinding(index) => *index);
                slot.index =
                    declared.unwrap_or(slot.index.saturating_add(if usage[kind] > 3 { usage[kind] / 3 } else { 1 }));
            }
            let name = format!("{}_{role}", self.name).into();
            leaves.push(Leaf {
                name,
                slot: has_slots.then_some((kind, slot)),
                packing: None,
                decorations: Vec::new(),
                span: self.span,
            });
        }
    }

    fn collect_group(&self, group: &Group, leaves: &mut Vec<Leaf>) {
        let mut start = self.start;
        if group.owns_space {
            let space = start[Kind::Space].index;
            Kind::ALL
                .into_iter()
                .filter(|kind| kind.is_in_space())
                .for_each(|kind| start[kind] = Slot { index: 0, space });
        }
        leaves.push(Leaf { packing: Some(group.rules.packing), ..self.leaf(group.buffer, start) });
        let start = advance(start, group.element_offsets, group.element.usage);
        let (name, decorations) = (self.name.clone(), self.decorations.clone());
        Cursor { name, decorations, span: self.span, start }.collect(&group.element, leaves);
    }

    fn leaf(&self, kind: Option<Kind>, start: Offsets) -> Leaf {
        let is_kept = |decoration: &&Decoration| {
            use Decoration::{BareFields, ImageFormat, Normalized};
            matches!(decoration, ImageFormat(_) | Normalized { .. } | BareFields) || decoration.is_memory_qualifier()
        };
        let respelled = |decoration: &Decoration| match decoration {
            Decoration::ImageFormat(name) => Decoration::ImageFormat(image_format::named(name).unwrap_or(name).into()),
            other => other.clone(),
        };
        let decorations = self.decorations.iter().filter(is_kept).map(respelled).collect();
        let slot = kind.map(|kind| (kind, start[kind]));
        Leaf { name: self.name.clone(), slot, packing: None, decorations, span: self.span }
    }
}
