//! What other invocations may write or read meanwhile. GLSL's memory model says so once, on a variable or a member;
//! Vulkan's says so on each access and barrier.

use rspirv::spirv::{ImageOperands, MemoryAccess, MemorySemantics, Scope, StorageClass, Word};

use super::Emitter;
use super::memory::Place;
use super::types::{Form, Holds};
use super::writer::Words;
use crate::ir::{Access, Decoration, Global, Resource, Type};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug)]
    pub struct Sharing: u8 {
        const COHERENT = 1;
        const VOLATILE = 1 << 1;
    }
}

impl Sharing {
    pub fn of(decorations: &[Decoration]) -> Sharing {
        let each = decorations.iter().map(|decoration| match decoration {
            Decoration::Coherent => Sharing::COHERENT,
            Decoration::Volatile => Sharing::VOLATILE,
            _ => Sharing::empty(),
        });
        each.collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transfer {
    Read,
    Write,
}

impl Emitter<'_> {
    pub fn sharing_of(&self, global: &Global) -> Sharing {
        let access = match self.module.defs.types.innermost(global.ty) {
            Type::Resource(Resource::Buffer(buffer)) => buffer.access,
            Type::Resource(Resource::Texture(texture)) => texture.access,
            _ => Access::ReadWrite,
        };
        let changes = |it: &Decoration| matches!(*it, Decoration::Builtin(builtin) if self.may_change(builtin));
        let mut sharing = Sharing::of(&global.decorations);
        // Overlapping fragments must see each other's writes.
        sharing |= if access == Access::RasterOrdered { Sharing::COHERENT } else { Sharing::empty() };
        sharing |= if global.decorations.iter().any(changes) { Sharing::VOLATILE } else { Sharing::empty() };
        sharing
    }

    /// Vulkan's model asks for a further feature for `Device`, and means by `QueueFamily` what GLSL's means by that.
    pub fn device_scope(&self) -> Scope {
        if self.out.has_vulkan_memory_model { Scope::QueueFamily } else { Scope::Device }
    }

    pub fn barrier_semantics(&self, memory: MemorySemantics) -> MemorySemantics {
        let publishes = MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE;
        if self.out.has_vulkan_memory_model { memory | publishes } else { memory }
    }

    /// The operands that follow those of a load or store.
    pub fn memory_operands(&mut self, place: &Place, transfer: Transfer) -> Words {
        use StorageClass::{Input, PhysicalStorageBuffer, StorageBuffer, TaskPayloadWorkgroupEXT, Workgroup};
        let (mut mask, mut operands) = (MemoryAccess::NONE, Words::new());
        if let Form::Device(rules) = place.form {
            mask |= MemoryAccess::ALIGNED;
            operands.push(rules.footprint(&self.module.defs, place.ty).alignment);
        }
        let has_model = self.out.has_vulkan_memory_model;
        let is_volatile = match place.class {
            PhysicalStorageBuffer | Workgroup | TaskPayloadWorkgroupEXT => {
                place.sharing.contains(Sharing::VOLATILE) || self.holds(place.ty).contains(Holds::VOLATILE)
            }
            StorageBuffer | Input => has_model && place.sharing.contains(Sharing::VOLATILE),
            _ => false,
        };
        mask.set(MemoryAccess::VOLATILE, is_volatile);
        if has_model && matches!(place.class, PhysicalStorageBuffer | StorageBuffer | Workgroup) {
            mask |= MemoryAccess::NON_PRIVATE_POINTER;
            if place.class == Workgroup || !place.sharing.is_empty() {
                mask |= match transfer {
                    Transfer::Read => MemoryAccess::MAKE_POINTER_VISIBLE,
                    Transfer::Write => MemoryAccess::MAKE_POINTER_AVAILABLE,
                };
                let scope = if place.class == Workgroup { Scope::Workgroup } else { self.device_scope() };
                operands.push(self.uint(scope as Word));
            }
        }
        if !mask.is_empty() {
            operands.insert(0, mask.bits());
        }
        operands
    }

    /// The last operands of a read or write of a storage image, with the scope that they take, if any.
    pub fn texel_operands(&mut self, image: &Place, transfer: Transfer) -> (ImageOperands, Option<Word>) {
        if !self.out.has_vulkan_memory_model {
            return (ImageOperands::NONE, None);
        }
        let mut mask = ImageOperands::NON_PRIVATE_TEXEL;
        mask.set(ImageOperands::VOLATILE_TEXEL, image.sharing.contains(Sharing::VOLATILE));
        if image.sharing.is_empty() {
            return (mask, None);
        }
        mask |= match transfer {
            Transfer::Read => ImageOperands::MAKE_TEXEL_VISIBLE,
            Transfer::Write => ImageOperands::MAKE_TEXEL_AVAILABLE,
        };
        (mask, Some(self.uint(self.device_scope() as Word)))
    }
}
