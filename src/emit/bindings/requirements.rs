//! The device features and extensions that a SPIR-V module needs, by the Vulkan specification's names.

use std::collections::BTreeSet;

use rspirv::spirv::Capability;
use serde::Serialize;

#[derive(Serialize)]
pub struct Requirements {
    /// The `x` of the least Vulkan 1.x.
    pub vulkan_minor: u32,
    pub features: BTreeSet<&'static str>,
    pub extensions: BTreeSet<&'static str>,
}

impl Requirements {
    pub fn new(spirv_minor: u8, capabilities: impl Iterator<Item = Capability>) -> Self {
        let vulkan_minor = match spirv_minor {
            ..=3 => 1,
            4 | 5 => 2,
            _ => 3,
        };
        let mut requirements = Requirements { vulkan_minor, features: BTreeSet::new(), extensions: BTreeSet::new() };
        for capability in capabilities {
            requirements.features.extend(features(capability).split_whitespace());
            let (extensions, core_since) = extensions(capability);
            if core_since.is_none_or(|minor| minor > vulkan_minor) {
                requirements.extensions.extend(extensions.split_whitespace());
            }
        }
        requirements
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
        Int64Atomics => "shaderBufferInt64Atomics",
        Int64ImageEXT => "shaderImageInt64Atomics",
        AtomicFloat16AddEXT => "shaderBufferFloat16AtomicAdd",
        AtomicFloat32AddEXT => "shaderBufferFloat32AtomicAdd",
        AtomicFloat64AddEXT => "shaderBufferFloat64AtomicAdd",
        AtomicFloat16MinMaxEXT => "shaderBufferFloat16AtomicMinMax",
        AtomicFloat32MinMaxEXT => "shaderBufferFloat32AtomicMinMax",
        AtomicFloat64MinMaxEXT => "shaderBufferFloat64AtomicMinMax",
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
        PhysicalStorageBufferAddresses => "bufferDeviceAddress",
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
        AtomicFloat32AddEXT | AtomicFloat64AddEXT => "VK_EXT_shader_atomic_float",
        AtomicFloat16AddEXT | AtomicFloat16MinMaxEXT | AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT => {
            "VK_EXT_shader_atomic_float VK_EXT_shader_atomic_float2"
        }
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
        _ => "",
    };
    (names, None)
}
