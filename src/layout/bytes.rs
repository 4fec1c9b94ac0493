//! Which rules each kind of memory is laid out by on a target. The algorithm itself is in [`crate::ir::packing`].

use crate::ir::packing::REGISTER_SIZE;
pub use crate::ir::packing::{Footprint, Rules, element_count};
use crate::ir::{BufferKind, BufferType, Decoration, Definitions, Field, Packing, Type};
use crate::source::Diagnostic;
use crate::target::{BindingModel, BufferPacking, MemoryModel, Target};

impl Rules {
    pub fn new(packing: Packing, target: &Target) -> Rules {
        let (holds_resources, holds_pointers) =
            (target.language.has_resources_in_memory(), target.language.has_pointers());
        let heeds_vulkan_offsets = !matches!(target.language.memory_model(), MemoryModel::WebGpu | MemoryModel::Metal);
        Rules {
            holds_resources,
            holds_pointers,
            heeds_positions: !holds_resources,
            heeds_vulkan_offsets,
            ..Rules::of(packing)
        }
    }

    /// Of a byte-address buffer's `Load<T>` and `Store<T>`.
    pub fn byte_address(target: &Target) -> Rules {
        let is_gl = target.packing == BufferPacking::Gl;
        Rules::new(if is_gl { Packing::Std430 } else { Packing::Scalar }, target)
    }

    /// Of what a user's pointer points at.
    pub fn device_pointer(target: &Target) -> Rules {
        if target.language.has_resources_in_memory() {
            return Rules::cpu(target);
        }
        let is_c = matches!(target.language.memory_model(), MemoryModel::Metal) || target.packing == BufferPacking::C;
        Rules::new(if is_c { Packing::C } else { Packing::Scalar }, target)
    }

    /// Of everything that the CPU target, or CUDA, shares with its host.
    pub fn cpu(target: &Target) -> Rules {
        Rules::new(if target.language.memory_model() == MemoryModel::Cuda { Packing::Cuda } else { Packing::C }, target)
    }

    /// Of a buffer's element. After the interface passes every buffer type names its packing, a push-constant
    /// block's included, so this is all that an emitter needs.
    pub fn buffer(target: &Target, buffer: &BufferType) -> Rules {
        let is_constant = buffer.is_constant();
        let packing = match target.language.memory_model() {
            MemoryModel::C => Packing::C,
            MemoryModel::Cuda => Packing::Cuda,
            MemoryModel::Direct3d if is_constant || buffer.kind == BufferKind::Texture => Packing::Direct3dConstant,
            MemoryModel::Direct3d => Packing::Scalar,
            MemoryModel::WebGpu => {
                buffer.packing.unwrap_or(if is_constant { Packing::Std140 } else { Packing::Std430 })
            }
            MemoryModel::Metal => buffer.packing.unwrap_or(match buffer.kind {
                BufferKind::ParameterBlock => Packing::MetalArguments,
                BufferKind::Constant | BufferKind::Texture => Packing::Metal,
                _ => Packing::C,
            }),
            MemoryModel::Vulkan => buffer.packing.unwrap_or(match target.packing {
                BufferPacking::Scalar => Packing::Scalar,
                BufferPacking::C => Packing::C,
                BufferPacking::Direct3d if is_constant => Packing::Direct3dConstant,
                BufferPacking::Direct3d => Packing::Scalar,
                BufferPacking::Standard | BufferPacking::Gl if is_constant => Packing::Std140,
                BufferPacking::Standard | BufferPacking::Gl => Packing::Std430,
            }),
        };
        Rules::new(packing, target)
    }

    /// Of a constant buffer that is bound as push constants, and of an entry point's uniform parameters.
    pub fn push_constants(target: &Target, buffer: &BufferType) -> Rules {
        let rules = Rules::buffer(target, buffer);
        let is_default = binds_as_vulkan(target) && buffer.packing.is_none() && rules.packing == Packing::Std140;
        if is_default { Rules { packing: Packing::Std430, ..rules } } else { rules }
    }

    /// Of the first field that `packoffset` or `[vk::offset]` puts where Vulkan does not allow it.
    pub fn check_declared_offsets(self, defs: &Definitions, fields: &[Field]) -> Result<(), Diagnostic> {
        let is_offset =
            |decoration: &Decoration| matches!(decoration, Decoration::PackOffset(_) | Decoration::DeclaredOffset(_));
        if !fields.iter().any(|field| field.decorations.iter().any(is_offset)) {
            return Ok(());
        }
        let mut placed: Vec<_> = self.place_fields(defs, fields).0.into_iter().zip(fields).collect();
        placed.sort_by_key(|&(offset, _)| offset);
        let mut end = 0;
        for (offset, field) in placed {
            let Footprint { size, alignment } = self.footprint(defs, field.ty);
            let is_aligned = match defs.types[field.ty] {
                // A vector may lie anywhere within 16 bytes.
                Type::Vector(scalar, _) if offset % REGISTER_SIZE + size <= REGISTER_SIZE => {
                    offset % self.scalar_size(scalar) == 0
                }
                _ => offset % alignment == 0,
            };
            if offset < end || !is_aligned {
                let fault = if is_aligned { "overlaps another field" } else { "is misaligned" };
                return Err(Diagnostic::error(field.span, format!("at offset {offset}, `{}` {fault}", field.name)));
            }
            end = offset.saturating_add(size);
        }
        Ok(())
    }
}

/// Or is like it in having numbered locations, specialisation constants and counters in buffers of their own.
pub fn is_vulkan(target: &Target) -> bool {
    matches!(target.language.memory_model(), MemoryModel::Vulkan | MemoryModel::WebGpu | MemoryModel::Metal)
}

/// Whether there are push constants, shader records and combined samplers.
pub fn binds_as_vulkan(target: &Target) -> bool {
    target.language.binding_model() == BindingModel::Vulkan
}

/// Whether resources are numbered together in descriptor sets, and not by their class.
pub fn has_descriptor_sets(target: &Target) -> bool {
    matches!(target.language.binding_model(), BindingModel::Vulkan | BindingModel::WebGpu)
}
