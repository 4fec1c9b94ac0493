//! The sections of a module, its ids, and what it requires of the device.

use std::collections::BTreeSet;
use std::ops::Range;

use rspirv::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, MAGIC_NUMBER, MemoryModel, Op as Spv, StorageClass, Word,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::syntax::assembly::items::string_words;

pub type Words = SmallVec<[Word; 8]>;

/// Names are only hints, and a generic instance's may be of any length.
const LONGEST_NAME: usize = 1024;

pub const HEADER_WORDS: usize = 5;

/// The opcode and the words of each instruction of a whole module.
pub fn instructions(words: &[Word]) -> impl Iterator<Item = (Word, Range<usize>)> {
    instructions_from(words, HEADER_WORDS)
}

fn instructions_from(words: &[Word], start: usize) -> impl Iterator<Item = (Word, Range<usize>)> {
    let at = |start: usize| {
        let first = *words.get(start)?;
        Some((first & 0xffff, start..start + (first >> 16).max(1) as usize))
    };
    std::iter::successors(at(start), move |(_, previous)| at(previous.end))
}

#[derive(Default)]
pub struct Section {
    pub words: Vec<Word>,
    has_overflowed: bool,
}

impl Section {
    pub fn push(&mut self, op: Spv, head: &[Word], tail: &[Word]) {
        self.push_by_number(op as Word, head, tail);
    }

    pub fn push_by_number(&mut self, opcode: Word, head: &[Word], tail: &[Word]) {
        let count = 1 + head.len() + tail.len();
        self.has_overflowed |= count > usize::from(u16::MAX);
        // A section is spared its first few doublings.
        self.words.reserve(if self.words.is_empty() { count.max(128) } else { count });
        self.words.push((count as Word) << 16 | opcode);
        self.words.extend_from_slice(head);
        self.words.extend_from_slice(tail);
    }

    /// Leaves out an instruction that the section has already.
    pub fn push_once(&mut self, op: Spv, operands: &[Word]) {
        let first = (operands.len() as Word + 1) << 16 | op as Word;
        let is_same = |(_, range): (_, Range<usize>)| self.words[range].split_first() == Some((&first, operands));
        if !instructions_from(&self.words, 0).any(is_same) {
            self.push(op, &[], operands);
        }
    }

    pub fn append(&mut self, other: &Section) {
        self.has_overflowed |= other.has_overflowed;
        self.words.extend_from_slice(&other.words);
    }
}

pub fn literal(text: &str) -> Words {
    string_words(text)
}

/// The string that [`literal`] made these words of.
pub fn text_of(words: &[Word]) -> String {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    String::from_utf8_lossy(&bytes).into_owned()
}

#[derive(Default)]
pub struct Writer {
    /// The `x` of SPIR-V 1.x.
    pub minor: u8,
    pub has_vulkan_memory_model: bool,
    last_id: Word,
    capabilities: Vec<Word>,
    extensions: BTreeSet<String>,
    imports: Vec<(String, Word)>,
    pub entry_points: Section,
    pub modes: Section,
    pub strings: Section,
    pub names: Section,
    pub annotations: Section,
    pub declarations: Section,
    pub functions: Section,
    interned: FxHashMap<Words, Word>,
    string_ids: FxHashMap<String, Word>,
}

impl Writer {
    pub fn new(minor: u8) -> Writer {
        Writer { minor, capabilities: vec![Capability::Shader as Word], ..Writer::default() }
    }

    pub fn use_vulkan_memory_model(&mut self) {
        self.has_vulkan_memory_model = true;
        self.require(Capability::VulkanMemoryModel);
    }

    pub fn id(&mut self) -> Word {
        self.last_id += 1;
        self.last_id
    }

    /// The id that will be given out next.
    pub fn next_id(&self) -> Word {
        self.last_id + 1
    }

    /// Also asks for the extension that the capability belongs to in this version.
    pub fn require(&mut self, capability: Capability) {
        if self.require_by_number(capability as Word)
            && let Some((extension, core_since)) = extension_of(capability)
            && self.minor < core_since
        {
            self.extension(extension);
        }
    }

    pub fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(&(capability as Word))
    }

    /// Gives whether it was not required before.
    pub fn require_by_number(&mut self, capability: Word) -> bool {
        let is_new = !self.capabilities.contains(&capability);
        self.capabilities.extend(is_new.then_some(capability));
        is_new
    }

    pub fn extension(&mut self, name: &str) {
        self.extensions.insert(name.to_owned());
    }

    /// A set of extended instructions.
    pub fn import(&mut self, name: &str) -> Word {
        if let Some(&(_, id)) = self.imports.iter().find(|(known, _)| known == name) {
            return id;
        }
        if name.starts_with("NonSemantic.") && self.minor < 6 {
            self.extension("SPV_KHR_non_semantic_info");
        }
        let id = self.id();
        self.imports.push((name.to_owned(), id));
        id
    }

    pub fn string(&mut self, text: &str) -> Word {
        if let Some(&id) = self.string_ids.get(text) {
            return id;
        }
        let id = self.id();
        self.strings.push(Spv::String, &[id], &literal(text));
        self.string_ids.insert(text.to_owned(), id);
        id
    }

    pub fn name(&mut self, id: Word, name: &str) {
        if !name.is_empty() && name.len() <= LONGEST_NAME {
            self.names.push(Spv::Name, &[id], &literal(name));
        }
    }

    pub fn forget_names(&mut self) {
        self.names = Section::default();
    }

    pub fn name_member(&mut self, id: Word, member: Word, name: &str) {
        if name.len() <= LONGEST_NAME {
            self.names.push(Spv::MemberName, &[id, member], &literal(name));
        }
    }

    pub fn decorate(&mut self, id: Word, decoration: Decoration, operands: &[Word]) {
        self.annotations.push(Spv::Decorate, &[id, decoration as Word], operands);
    }

    pub fn decorate_member(&mut self, id: Word, member: Word, decoration: Decoration, operands: &[Word]) {
        self.annotations.push(Spv::MemberDecorate, &[id, member, decoration as Word], operands);
    }

    /// A type, declared once for equal operands.
    pub fn ty(&mut self, op: Spv, operands: &[Word]) -> Word {
        self.strided_type(op, operands, None)
    }

    /// An array or pointer type, declared once for equal operands and stride.
    pub fn strided_type(&mut self, op: Spv, operands: &[Word], stride: Option<u32>) -> Word {
        self.intern(op, stride.unwrap_or(0), operands, |writer, id| {
            writer.declarations.push(op, &[id], operands);
            if let Some(stride) = stride {
                writer.decorate(id, Decoration::ArrayStride, &[stride]);
            }
        })
    }

    /// An array without a length whose stride is the constant `stride`, declared once.
    pub fn array_strided_by(&mut self, element: Word, stride: Word) -> Word {
        self.intern(Spv::DecorateId, stride, &[element], |writer, id| {
            writer.declarations.push(Spv::TypeRuntimeArray, &[id, element], &[]);
            writer.annotations.push(Spv::DecorateId, &[id, Decoration::ArrayStrideIdEXT as Word, stride], &[]);
        })
    }

    /// The one variable of a descriptor heap.
    pub fn heap(&mut self, name: BuiltIn, pointer: Word) -> Word {
        self.intern(Spv::UntypedVariableKHR, name as Word, &[], |writer, id| {
            writer.declarations.push(Spv::UntypedVariableKHR, &[pointer, id], &[StorageClass::UniformConstant as Word]);
            writer.decorate(id, Decoration::BuiltIn, &[name as Word]);
        })
    }

    /// A constant, declared once for equal type and operands.
    pub fn constant(&mut self, op: Spv, ty: Word, operands: &[Word]) -> Word {
        self.intern(op, ty, operands, |writer, id| writer.declarations.push(op, &[ty, id], operands))
    }

    /// A variable or specialisation constant, which is distinct from any other.
    pub fn declare(&mut self, op: Spv, ty: Word, operands: &[Word]) -> Word {
        let id = self.id();
        self.declarations.push(op, &[ty, id], operands);
        id
    }

    fn intern(&mut self, op: Spv, first: Word, rest: &[Word], declare: impl FnOnce(&mut Writer, Word)) -> Word {
        let mut key = Words::from_slice(&[op as Word, first]);
        key.extend_from_slice(rest);
        let fresh = self.next_id();
        let id = *self.interned.entry(key).or_insert(fresh);
        if id == fresh {
            self.last_id = fresh;
            declare(self, id);
        }
        id
    }

    /// `None` if an instruction has more words than its header can count.
    pub fn finish(&self) -> Option<Vec<Word>> {
        let version = 1 << 16 | Word::from(self.minor) << 8;
        let mut module = Section { words: vec![MAGIC_NUMBER, version, 0, self.next_id(), 0], has_overflowed: false };
        self.capabilities.iter().for_each(|&capability| module.push(Spv::Capability, &[capability], &[]));
        self.extensions.iter().for_each(|name| module.push(Spv::Extension, &[], &literal(name)));
        self.imports.iter().for_each(|(name, id)| module.push(Spv::ExtInstImport, &[*id], &literal(name)));
        let has_addresses = self.has(Capability::PhysicalStorageBufferAddresses);
        let addressing =
            if has_addresses { AddressingModel::PhysicalStorageBuffer64 } else { AddressingModel::Logical };
        let model = if self.has_vulkan_memory_model { MemoryModel::Vulkan } else { MemoryModel::GLSL450 };
        module.push(Spv::MemoryModel, &[addressing as Word, model as Word], &[]);
        let Writer { entry_points, modes, strings, names, annotations, declarations, functions, .. } = self;
        let sections = [entry_points, modes, strings, names, annotations, declarations, functions];
        module.words.reserve(sections.iter().map(|section| section.words.len()).sum());
        sections.into_iter().for_each(|section| module.append(section));
        (!module.has_overflowed).then_some(module.words)
    }
}

/// With the minor version that took it into the core.
fn extension_of(capability: Capability) -> Option<(&'static str, u8)> {
    use Capability as C;
    const NEVER: u8 = u8::MAX;
    Some(match capability {
        C::DrawParameters => ("SPV_KHR_shader_draw_parameters", 3),
        C::MultiView => ("SPV_KHR_multiview", 3),
        C::DeviceGroup => ("SPV_KHR_device_group", 3),
        C::StorageBuffer16BitAccess
        | C::UniformAndStorageBuffer16BitAccess
        | C::StoragePushConstant16
        | C::StorageInputOutput16 => ("SPV_KHR_16bit_storage", 3),
        C::DenormPreserve | C::DenormFlushToZero => ("SPV_KHR_float_controls", 4),
        C::StorageBuffer8BitAccess | C::UniformAndStorageBuffer8BitAccess | C::StoragePushConstant8 => {
            ("SPV_KHR_8bit_storage", 5)
        }
        C::ShaderNonUniform | C::RuntimeDescriptorArray => ("SPV_EXT_descriptor_indexing", 5),
        C::PhysicalStorageBufferAddresses => ("SPV_KHR_physical_storage_buffer", 5),
        C::VulkanMemoryModel => ("SPV_KHR_vulkan_memory_model", 5),
        C::DemoteToHelperInvocation => ("SPV_EXT_demote_to_helper_invocation", 6),
        C::ShaderViewportIndexLayerEXT => ("SPV_EXT_shader_viewport_index_layer", NEVER),
        C::AtomicFloat16AddEXT => ("SPV_EXT_shader_atomic_float16_add", NEVER),
        C::AtomicFloat32AddEXT | C::AtomicFloat64AddEXT => ("SPV_EXT_shader_atomic_float_add", NEVER),
        C::AtomicFloat16MinMaxEXT | C::AtomicFloat32MinMaxEXT | C::AtomicFloat64MinMaxEXT => {
            ("SPV_EXT_shader_atomic_float_min_max", NEVER)
        }
        C::Int64ImageEXT => ("SPV_EXT_shader_image_int64", NEVER),
        C::StencilExportEXT => ("SPV_EXT_shader_stencil_export", NEVER),
        C::SampleMaskPostDepthCoverage => ("SPV_KHR_post_depth_coverage", NEVER),
        C::FragmentFullyCoveredEXT => ("SPV_EXT_fragment_fully_covered", NEVER),
        C::FragmentBarycentricKHR => ("SPV_KHR_fragment_shader_barycentric", NEVER),
        C::FragmentShadingRateKHR => ("SPV_KHR_fragment_shading_rate", NEVER),
        C::FragmentDensityEXT => ("SPV_EXT_fragment_invocation_density", NEVER),
        C::FragmentShaderPixelInterlockEXT => ("SPV_EXT_fragment_shader_interlock", NEVER),
        C::QuadControlKHR => ("SPV_KHR_quad_control", NEVER),
        C::ComputeDerivativeGroupQuadsKHR | C::ComputeDerivativeGroupLinearKHR => {
            ("SPV_KHR_compute_shader_derivatives", NEVER)
        }
        C::MeshShadingEXT => ("SPV_EXT_mesh_shader", NEVER),
        C::RayTracingKHR => ("SPV_KHR_ray_tracing", NEVER),
        C::RayTracingNV => ("SPV_NV_ray_tracing", NEVER),
        C::RayTracingMotionBlurNV => ("SPV_NV_ray_tracing_motion_blur", NEVER),
        C::RayTracingSpheresGeometryNV | C::RayTracingLinearSweptSpheresGeometryNV => {
            ("SPV_NV_linear_swept_spheres", NEVER)
        }
        C::RayTracingClusterAccelerationStructureNV => ("SPV_NV_cluster_acceleration_structure", NEVER),
        C::RayTracingOpacityMicromapEXT => ("SPV_EXT_opacity_micromap", NEVER),
        C::ShaderInvocationReorderNV => ("SPV_NV_shader_invocation_reorder", NEVER),
        C::ShaderInvocationReorderEXT => ("SPV_EXT_shader_invocation_reorder", NEVER),
        C::UntypedPointersKHR => ("SPV_KHR_untyped_pointers", NEVER),
        C::DescriptorHeapEXT => ("SPV_EXT_descriptor_heap", NEVER),
        C::ImageFootprintNV => ("SPV_NV_shader_image_footprint", NEVER),
        C::ShaderClockKHR => ("SPV_KHR_shader_clock", NEVER),
        C::AtomicFloat16VectorNV => ("SPV_NV_shader_atomic_fp16_vector", NEVER),
        C::CooperativeMatrixKHR => ("SPV_KHR_cooperative_matrix", NEVER),
        C::CooperativeVectorNV | C::CooperativeVectorTrainingNV => ("SPV_NV_cooperative_vector", NEVER),
        C::CooperativeMatrixReductionsNV
        | C::CooperativeMatrixConversionsNV
        | C::CooperativeMatrixPerElementOperationsNV
        | C::CooperativeMatrixTensorAddressingNV
        | C::CooperativeMatrixBlockLoadsNV => ("SPV_NV_cooperative_matrix2", NEVER),
        C::TensorAddressingNV => ("SPV_NV_tensor_addressing", NEVER),
        C::BFloat16TypeKHR | C::BFloat16CooperativeMatrixKHR => ("SPV_KHR_bfloat16", NEVER),
        C::Float8EXT | C::Float8CooperativeMatrixEXT => ("SPV_EXT_float8", NEVER),
        C::RayQueryKHR => ("SPV_KHR_ray_query", NEVER),
        C::RayTracingPositionFetchKHR | C::RayQueryPositionFetchKHR => ("SPV_KHR_ray_tracing_position_fetch", NEVER),
        _ => return None,
    })
}
