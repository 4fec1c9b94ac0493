//! The device features and extensions that a SPIR-V module needs, by the Vulkan specification's names.

use std::collections::BTreeSet;

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Capability, Decoration, ExecutionMode, ExecutionModel, Op, StorageClass, Word};
use rustc_hash::FxHashMap;
use serde::Serialize;

#[derive(Serialize)]
pub struct Requirements {
    /// The `x` of the least Vulkan 1.x.
    vulkan_minor: u32,
    pub features: BTreeSet<String>,
    pub extensions: BTreeSet<&'static str>,
}

/// The instruction that gives each id.
type Definitions<'m> = FxHashMap<Word, &'m Instruction>;

impl Requirements {
    pub fn new(module: &Module) -> Self {
        let vulkan_minor = match module.header.as_ref().map(|header| header.version().1) {
            None | Some(..=3) => 1,
            Some(4 | 5) => 2,
            Some(_) => 3,
        };
        let mut requirements = Requirements { vulkan_minor, features: BTreeSet::new(), extensions: BTreeSet::new() };
        let definitions = module.all_inst_iter().filter_map(|inst| Some((inst.result_id?, inst))).collect();
        module.all_inst_iter().for_each(|inst| _ = requirements.instruction(inst, &definitions));
        requirements
    }

    /// Several are separated by spaces.
    pub fn add_features(&mut self, names: &str) {
        self.features.extend(names.split_whitespace().map(String::from));
    }

    /// The extensions are not needed from the Vulkan 1.x that took them in.
    fn add(&mut self, features: &str, (extensions, core_since): (&'static str, Option<u32>)) {
        self.add_features(features);
        if core_since.is_none_or(|minor| minor > self.vulkan_minor) {
            self.extensions.extend(extensions.split_whitespace());
        }
    }

    fn instruction(&mut self, inst: &Instruction, definitions: &Definitions) -> Option<()> {
        match (inst.class.opcode, &inst.operands[..]) {
            (_, &[Operand::Capability(capability)]) => self.add(features(capability), extensions(capability)),
            (Op::Extension, [Operand::LiteralString(name)]) => match name.as_str() {
                "SPV_KHR_abort" => self.add("shaderAbort", ("VK_KHR_shader_abort", None)),
                "SPV_KHR_non_semantic_info" => self.add("", ("VK_KHR_shader_non_semantic_info", Some(3))),
                "SPV_KHR_maximal_reconvergence" => {
                    self.add("shaderMaximalReconvergence", ("VK_KHR_shader_maximal_reconvergence", None));
                }
                _ => {}
            },
            (_, [Operand::ExecutionModel(ExecutionModel::TaskEXT), ..]) => self.add_features("taskShader"),
            (_, [_, Operand::ExecutionMode(ExecutionMode::LocalSizeId), ..]) => {
                self.add("maintenance4", ("VK_KHR_maintenance4", Some(3)));
            }
            (_, [_, Operand::Decoration(Decoration::Index), Operand::LiteralBit32(1)]) => {
                self.add_features("dualSrcBlend")
            }
            (Op::ReadClockKHR, [scope]) => {
                let is_device = definitions.get(&scope.id_ref_any()?)?.operands[..] == [Operand::LiteralBit32(1)];
                self.add_features(if is_device { "shaderDeviceClock" } else { "shaderSubgroupClock" });
            }
            (op, [pointer, ..]) if inst.class.opname.starts_with("Atomic") => {
                let ty = definitions.get(&definitions.get(&pointer.id_ref_any()?)?.result_type?)?;
                let [Operand::StorageClass(class), Operand::IdRef(pointee)] = ty.operands[..] else { return None };
                self.atomic(op, class, number_type(definitions.get(&pointee)?)?);
            }
            _ if inst.class.opname.starts_with("GroupNonUniform") => {
                let ty = definitions.get(&inst.result_type?)?;
                let component = ty.operands.first().and_then(Operand::id_ref_any).and_then(|id| definitions.get(&id));
                if !matches!(number_type(component.unwrap_or(ty))?, (_, 32) | ("Float", 64)) {
                    self.add("shaderSubgroupExtendedTypes", ("VK_KHR_shader_subgroup_extended_types", Some(2)));
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Each kind of memory, of number and of operation has a feature of its own.
    fn atomic(&mut self, op: Op, class: StorageClass, (kind, bits): (&str, u32)) {
        let memory = match class {
            StorageClass::Image => "Image",
            StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => "Shared",
            _ => "Buffer",
        };
        let operation = match op {
            Op::AtomicFAddEXT => "AtomicAdd",
            Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
            _ => "Atomics",
        };
        let extensions = match (kind, bits) {
            ("Int", 32) => return,
            ("Int", _) => "",
            _ if bits == 16 || operation == "AtomicMinMax" => "VK_EXT_shader_atomic_float VK_EXT_shader_atomic_float2",
            _ => "VK_EXT_shader_atomic_float",
        };
        self.add(&format!("shader{memory}{kind}{bits}{operation}"), (extensions, None));
    }
}

/// `Int` or `Float`, and the width.
fn number_type(ty: &Instruction) -> Option<(&'static str, u32)> {
    match (ty.class.opcode, &ty.operands[..]) {
        (Op::TypeInt | Op::TypeFloat, &[Operand::LiteralBit32(bits), ..]) => {
            Some((ty.class.opname.strip_prefix("Type")?, bits))
        }
        _ => None,
    }
}

fn features(capability: Capability) -> &'static str {
    use Capability::*;
    match capability {
        Geometry => "geometryShader",
        Tessellation => "tessellationShader",
        Float64 => "shaderFloat64",
        Float16 => "shaderFloat16",
        Int64 => "shaderInt64",
        Int16 => "shaderInt16",
        Int8 => "shaderInt8",
        AtomicFloat16VectorNV => "shaderFloat16VectorAtomics",
        TessellationPointSize | GeometryPointSize => "shaderTessellationAndGeometryPointSize",
        ImageGatherExtended => "shaderImageGatherExtended",
        StorageImageMultisample | ImageMSArray => "shaderStorageImageMultisample",
        UniformBufferArrayDynamicIndexing => "shaderUniformBufferArrayDynamicIndexing",
        SampledImageArrayDynamicIndexing => "shaderSampledImageArrayDynamicIndexing",
        StorageBufferArrayDynamicIndexing => "shaderStorageBufferArrayDynamicIndexing",
        StorageImageArrayDynamicIndexing => "shaderStorageImageArrayDynamicIndexing",
        UniformBufferArrayNonUniformIndexing => "shaderUniformBufferArrayNonUniformIndexing",
        SampledImageArrayNonUniformIndexing => "shaderSampledImageArrayNonUniformIndexing",
        StorageBufferArrayNonUniformIndexing => "shaderStorageBufferArrayNonUniformIndexing",
        StorageImageArrayNonUniformIndexing => "shaderStorageImageArrayNonUniformIndexing",
        UniformTexelBufferArrayNonUniformIndexing => "shaderUniformTexelBufferArrayNonUniformIndexing",
        StorageTexelBufferArrayNonUniformIndexing => "shaderStorageTexelBufferArrayNonUniformIndexing",
        InputAttachmentArrayNonUniformIndexing => "shaderInputAttachmentArrayNonUniformIndexing",
        RuntimeDescriptorArray => "runtimeDescriptorArray",
        ClipDistance => "shaderClipDistance",
        CullDistance => "shaderCullDistance",
        ImageCubeArray | SampledCubeArray => "imageCubeArray",
        SampleRateShading | InterpolationFunction => "sampleRateShading",
        SparseResidency => "shaderResourceResidency",
        MinLod => "shaderResourceMinLod",
        StorageImageReadWithoutFormat => "shaderStorageImageReadWithoutFormat",
        StorageImageWriteWithoutFormat => "shaderStorageImageWriteWithoutFormat",
        MultiViewport => "multiViewport",
        DrawParameters => "shaderDrawParameters",
        MultiView => "multiview",
        ShaderLayer => "shaderOutputLayer",
        ShaderViewportIndex => "shaderOutputViewportIndex",
        StorageBuffer16BitAccess => "storageBuffer16BitAccess",
        UniformAndStorageBuffer16BitAccess => "uniformAndStorageBuffer16BitAccess",
        StoragePushConstant16 => "storagePushConstant16",
        StorageInputOutput16 => "storageInputOutput16",
        StorageBuffer8BitAccess => "storageBuffer8BitAccess",
        UniformAndStorageBuffer8BitAccess => "uniformAndStorageBuffer8BitAccess",
        StoragePushConstant8 => "storagePushConstant8",
        // What a pointer reaches is packed as scalars.
        PhysicalStorageBufferAddresses => "bufferDeviceAddress scalarBlockLayout",
        VulkanMemoryModel => "vulkanMemoryModel",
        DemoteToHelperInvocation => "shaderDemoteToHelperInvocation",
        FragmentBarycentricKHR => "fragmentShaderBarycentric",
        FragmentShadingRateKHR => "pipelineFragmentShadingRate",
        FragmentDensityEXT => "fragmentDensityMap",
        FragmentShaderPixelInterlockEXT => "fragmentShaderPixelInterlock",
        ComputeDerivativeGroupQuadsKHR => "computeDerivativeGroupQuads",
        ComputeDerivativeGroupLinearKHR => "computeDerivativeGroupLinear",
        QuadControlKHR => "shaderQuadControl",
        MeshShadingEXT => "meshShader",
        RayTracingKHR => "rayTracingPipeline accelerationStructure bufferDeviceAddress",
        RayQueryKHR => "rayQuery accelerationStructure bufferDeviceAddress",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => "rayTracingPositionFetch",
        RayTraversalPrimitiveCullingKHR => "rayTraversalPrimitiveCulling",
        RayTracingMotionBlurNV => "rayTracingMotionBlur",
        RayTracingOpacityMicromapEXT => "micromap",
        RayTracingSpheresGeometryNV => "spheres",
        RayTracingLinearSweptSpheresGeometryNV => "linearSweptSpheres",
        RayTracingClusterAccelerationStructureNV => "clusterAccelerationStructure",
        ShaderInvocationReorderEXT | ShaderInvocationReorderNV => "rayTracingInvocationReorder",
        _ => "",
    }
}

/// With the Vulkan 1.x that took them in.
fn extensions(capability: Capability) -> (&'static str, Option<u32>) {
    use Capability::*;
    let names = match capability {
        Float16 | Int8 => return ("VK_KHR_shader_float16_int8", Some(2)),
        Int64Atomics => return ("VK_KHR_shader_atomic_int64", Some(2)),
        ShaderNonUniform | RuntimeDescriptorArray => return ("VK_EXT_descriptor_indexing", Some(2)),
        PhysicalStorageBufferAddresses => return ("VK_KHR_buffer_device_address", Some(2)),
        StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 => {
            return ("VK_KHR_8bit_storage", Some(2));
        }
        DemoteToHelperInvocation => return ("VK_EXT_shader_demote_to_helper_invocation", Some(3)),
        ShaderViewportIndexLayerEXT => "VK_EXT_shader_viewport_index_layer",
        Int64ImageEXT => "VK_EXT_shader_image_atomic_int64",
        AtomicFloat16VectorNV => "VK_NV_shader_atomic_float16_vector",
        StencilExportEXT => "VK_EXT_shader_stencil_export",
        SampleMaskPostDepthCoverage => "VK_EXT_post_depth_coverage",
        FragmentFullyCoveredEXT => "VK_EXT_conservative_rasterization",
        FragmentBarycentricKHR => "VK_KHR_fragment_shader_barycentric",
        FragmentShadingRateKHR => "VK_KHR_fragment_shading_rate",
        FragmentDensityEXT => "VK_EXT_fragment_density_map",
        FragmentShaderPixelInterlockEXT => "VK_EXT_fragment_shader_interlock",
        ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR => "VK_KHR_compute_shader_derivatives",
        QuadControlKHR => "VK_KHR_shader_quad_control VK_KHR_shader_maximal_reconvergence",
        GroupNonUniformPartitionedEXT => "VK_NV_shader_subgroup_partitioned",
        ShaderClockKHR => "VK_KHR_shader_clock",
        MeshShadingEXT => "VK_EXT_mesh_shader",
        RayTracingNV => "VK_NV_ray_tracing",
        RayTracingKHR => "VK_KHR_ray_tracing_pipeline VK_KHR_acceleration_structure VK_KHR_deferred_host_operations",
        RayQueryKHR => "VK_KHR_ray_query VK_KHR_acceleration_structure VK_KHR_deferred_host_operations",
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => "VK_KHR_ray_tracing_position_fetch",
        RayTracingMotionBlurNV => "VK_NV_ray_tracing_motion_blur",
        RayTracingOpacityMicromapEXT => "VK_EXT_opacity_micromap",
        RayTracingSpheresGeometryNV | RayTracingLinearSweptSpheresGeometryNV => {
            "VK_NV_ray_tracing_linear_swept_spheres"
        }
        RayTracingClusterAccelerationStructureNV => "VK_NV_cluster_acceleration_structure",
        ShaderInvocationReorderEXT => "VK_EXT_ray_tracing_invocation_reorder",
        ShaderInvocationReorderNV => "VK_NV_ray_tracing_invocation_reorder",
        _ => "",
    };
    (names, None)
}
