//! What a Vulkan device must have enabled for each capability of SPIR-V.

use rspirv::spirv::Capability;

/// Device extensions, separated by spaces.
#[derive(Clone, Copy)]
pub enum Need {
    Nothing,
    Always(&'static str),
    /// Those that Vulkan 1.x took into its core.
    Before(u32, &'static str),
}

/// The features, separated by spaces, and the extensions. Where one of several features will do, as for atomics and
/// shading rates, the instruction or built-in that is used decides, and none is listed here.
pub fn needs(capability: Capability) -> (&'static str, Need) {
    use Capability as C;
    use Need::{Always, Before, Nothing};
    match capability {
        C::Geometry => ("geometryShader", Nothing),
        C::Tessellation => ("tessellationShader", Nothing),
        C::Float64 => ("shaderFloat64", Nothing),
        C::Float16 => ("shaderFloat16", Before(2, "VK_KHR_shader_float16_int8")),
        C::Int64 => ("shaderInt64", Nothing),
        C::Int16 => ("shaderInt16", Nothing),
        C::Int8 => ("shaderInt8", Before(2, "VK_KHR_shader_float16_int8")),
        C::Int64Atomics => ("", Before(2, "VK_KHR_shader_atomic_int64")),
        C::Int64ImageEXT => ("shaderImageInt64Atomics", Always("VK_EXT_shader_image_atomic_int64")),
        C::AtomicFloat16VectorNV => ("shaderFloat16VectorAtomics", Always("VK_NV_shader_atomic_float16_vector")),
        C::TessellationPointSize | C::GeometryPointSize => ("shaderTessellationAndGeometryPointSize", Nothing),
        C::ImageGatherExtended => ("shaderImageGatherExtended", Nothing),
        C::StorageImageMultisample | C::ImageMSArray => ("shaderStorageImageMultisample", Nothing),
        C::ShaderNonUniform => ("", Before(2, "VK_EXT_descriptor_indexing")),
        C::RuntimeDescriptorArray => ("runtimeDescriptorArray", Before(2, "VK_EXT_descriptor_indexing")),
        C::UniformBufferArrayDynamicIndexing => ("shaderUniformBufferArrayDynamicIndexing", Nothing),
        C::SampledImageArrayDynamicIndexing => ("shaderSampledImageArrayDynamicIndexing", Nothing),
        C::StorageBufferArrayDynamicIndexing => ("shaderStorageBufferArrayDynamicIndexing", Nothing),
        C::StorageImageArrayDynamicIndexing => ("shaderStorageImageArrayDynamicIndexing", Nothing),
        C::InputAttachmentArrayDynamicIndexing => {
            ("shaderInputAttachmentArrayDynamicIndexing", Before(2, "VK_EXT_descriptor_indexing"))
        }
        C::UniformTexelBufferArrayDynamicIndexing => {
            ("shaderUniformTexelBufferArrayDynamicIndexing", Before(2, "VK_EXT_descriptor_indexing"))
        }
        C::StorageTexelBufferArrayDynamicIndexing => {
            ("shaderStorageTexelBufferArrayDynamicIndexing", Before(2, "VK_EXT_descriptor_indexing"))
        }
        C::UniformBufferArrayNonUniformIndexing => ("shaderUniformBufferArrayNonUniformIndexing", Nothing),
        C::SampledImageArrayNonUniformIndexing => ("shaderSampledImageArrayNonUniformIndexing", Nothing),
        C::StorageBufferArrayNonUniformIndexing => ("shaderStorageBufferArrayNonUniformIndexing", Nothing),
        C::StorageImageArrayNonUniformIndexing => ("shaderStorageImageArrayNonUniformIndexing", Nothing),
        C::InputAttachmentArrayNonUniformIndexing => ("shaderInputAttachmentArrayNonUniformIndexing", Nothing),
        C::UniformTexelBufferArrayNonUniformIndexing => ("shaderUniformTexelBufferArrayNonUniformIndexing", Nothing),
        C::StorageTexelBufferArrayNonUniformIndexing => ("shaderStorageTexelBufferArrayNonUniformIndexing", Nothing),
        C::ClipDistance => ("shaderClipDistance", Nothing),
        C::CullDistance => ("shaderCullDistance", Nothing),
        C::ImageCubeArray | C::SampledCubeArray => ("imageCubeArray", Nothing),
        C::SampleRateShading | C::InterpolationFunction => ("sampleRateShading", Nothing),
        C::SparseResidency => ("shaderResourceResidency", Nothing),
        C::MinLod => ("shaderResourceMinLod", Nothing),
        C::StorageImageReadWithoutFormat => ("shaderStorageImageReadWithoutFormat", Nothing),
        C::StorageImageWriteWithoutFormat => ("shaderStorageImageWriteWithoutFormat", Nothing),
        C::MultiViewport => ("multiViewport", Nothing),
        C::DrawParameters => ("shaderDrawParameters", Nothing),
        C::MultiView => ("multiview", Nothing),
        C::ShaderLayer => ("shaderOutputLayer", Nothing),
        C::ShaderViewportIndex => ("shaderOutputViewportIndex", Nothing),
        C::ShaderViewportIndexLayerEXT => ("", Always("VK_EXT_shader_viewport_index_layer")),
        C::ShaderViewportMaskNV => ("", Always("VK_NV_viewport_array2")),
        C::PerViewAttributesNV => ("", Always("VK_NVX_multiview_per_view_attributes")),
        C::StorageBuffer16BitAccess => ("storageBuffer16BitAccess", Nothing),
        C::UniformAndStorageBuffer16BitAccess => ("uniformAndStorageBuffer16BitAccess", Nothing),
        C::StoragePushConstant16 => ("storagePushConstant16", Nothing),
        C::StorageInputOutput16 => ("storageInputOutput16", Nothing),
        C::StorageBuffer8BitAccess => ("storageBuffer8BitAccess", Before(2, "VK_KHR_8bit_storage")),
        C::UniformAndStorageBuffer8BitAccess => ("uniformAndStorageBuffer8BitAccess", Before(2, "VK_KHR_8bit_storage")),
        C::StoragePushConstant8 => ("storagePushConstant8", Before(2, "VK_KHR_8bit_storage")),
        C::VariablePointersStorageBuffer => ("variablePointersStorageBuffer", Nothing),
        C::VariablePointers => ("variablePointers", Nothing),
        // What a pointer reaches is packed as scalars.
        C::PhysicalStorageBufferAddresses => (
            "bufferDeviceAddress scalarBlockLayout",
            Before(2, "VK_KHR_buffer_device_address VK_EXT_scalar_block_layout"),
        ),
        C::VulkanMemoryModel => ("vulkanMemoryModel", Before(2, "VK_KHR_vulkan_memory_model")),
        C::VulkanMemoryModelDeviceScope => ("vulkanMemoryModelDeviceScope", Before(2, "VK_KHR_vulkan_memory_model")),
        C::DenormPreserve
        | C::DenormFlushToZero
        | C::SignedZeroInfNanPreserve
        | C::RoundingModeRTE
        | C::RoundingModeRTZ => ("", Before(2, "VK_KHR_shader_float_controls")),
        C::FloatControls2 => ("shaderFloatControls2", Before(4, "VK_KHR_shader_float_controls2")),
        C::DotProduct | C::DotProductInputAll | C::DotProductInput4x8Bit | C::DotProductInput4x8BitPacked => {
            ("shaderIntegerDotProduct", Before(3, "VK_KHR_shader_integer_dot_product"))
        }
        C::ExpectAssumeKHR => ("shaderExpectAssume", Before(4, "VK_KHR_shader_expect_assume")),
        C::ReplicatedCompositesEXT => ("shaderReplicatedComposites", Always("VK_EXT_shader_replicated_composites")),
        C::IntegerFunctions2INTEL => ("shaderIntegerFunctions2", Always("VK_INTEL_shader_integer_functions2")),
        C::ShaderClockKHR => ("", Always("VK_KHR_shader_clock")),
        C::ShaderSMBuiltinsNV => ("shaderSMBuiltins", Always("VK_NV_shader_sm_builtins")),
        C::CoreBuiltinsARM => ("shaderCoreBuiltins", Always("VK_ARM_shader_core_builtins")),
        C::SubgroupBallotKHR => ("", Always("VK_EXT_shader_subgroup_ballot")),
        C::SubgroupVoteKHR => ("", Always("VK_EXT_shader_subgroup_vote")),
        C::GroupNonUniformPartitionedEXT => ("", Always("VK_NV_shader_subgroup_partitioned")),
        C::GroupNonUniformRotateKHR => ("shaderSubgroupRotate", Before(4, "VK_KHR_shader_subgroup_rotate")),
        C::Shader64BitIndexingEXT => ("shader64BitIndexing", Always("VK_EXT_shader_64bit_indexing")),
        C::QuadControlKHR => {
            ("shaderQuadControl", Always("VK_KHR_shader_quad_control VK_KHR_shader_maximal_reconvergence"))
        }
        C::ComputeDerivativeGroupQuadsKHR => {
            ("computeDerivativeGroupQuads", Always("VK_KHR_compute_shader_derivatives"))
        }
        C::ComputeDerivativeGroupLinearKHR => {
            ("computeDerivativeGroupLinear", Always("VK_KHR_compute_shader_derivatives"))
        }
        C::ImageReadWriteLodAMD => ("", Always("VK_AMD_shader_image_load_store_lod")),
        C::ImageGatherBiasLodAMD => ("", Always("VK_AMD_texture_gather_bias_lod")),
        C::FragmentMaskAMD => ("", Always("VK_AMD_shader_fragment_mask")),
        C::ImageFootprintNV => ("imageFootprint", Always("VK_NV_shader_image_footprint")),
        C::TransformFeedback => ("transformFeedback", Always("VK_EXT_transform_feedback")),
        C::GeometryStreams => ("geometryStreams", Always("VK_EXT_transform_feedback")),
        C::DemoteToHelperInvocation => {
            ("shaderDemoteToHelperInvocation", Before(3, "VK_EXT_shader_demote_to_helper_invocation"))
        }
        C::StencilExportEXT => ("", Always("VK_EXT_shader_stencil_export")),
        C::SampleMaskPostDepthCoverage => ("", Always("VK_EXT_post_depth_coverage")),
        C::FragmentFullyCoveredEXT => ("", Always("VK_EXT_conservative_rasterization")),
        C::FragmentBarycentricKHR => ("fragmentShaderBarycentric", Always("VK_KHR_fragment_shader_barycentric")),
        C::FragmentShadingRateKHR => ("", Always("VK_KHR_fragment_shading_rate")),
        C::FragmentDensityEXT => ("fragmentDensityMap", Always("VK_EXT_fragment_density_map")),
        C::FragmentShaderPixelInterlockEXT => {
            ("fragmentShaderPixelInterlock", Always("VK_EXT_fragment_shader_interlock"))
        }
        C::FragmentShaderSampleInterlockEXT => {
            ("fragmentShaderSampleInterlock", Always("VK_EXT_fragment_shader_interlock"))
        }
        C::FragmentShaderShadingRateInterlockEXT => {
            ("fragmentShaderShadingRateInterlock", Always("VK_EXT_fragment_shader_interlock"))
        }
        C::MeshShadingEXT => ("meshShader", Always("VK_EXT_mesh_shader")),
        C::RayTracingNV => ("", Always("VK_NV_ray_tracing")),
        C::RayTracingKHR => (
            "rayTracingPipeline accelerationStructure bufferDeviceAddress",
            Always("VK_KHR_ray_tracing_pipeline VK_KHR_acceleration_structure VK_KHR_deferred_host_operations"),
        ),
        C::RayQueryKHR => (
            "rayQuery accelerationStructure bufferDeviceAddress",
            Always("VK_KHR_ray_query VK_KHR_acceleration_structure VK_KHR_deferred_host_operations"),
        ),
        C::RayTracingPositionFetchKHR | C::RayQueryPositionFetchKHR => {
            ("rayTracingPositionFetch", Always("VK_KHR_ray_tracing_position_fetch"))
        }
        C::RayTraversalPrimitiveCullingKHR => ("rayTraversalPrimitiveCulling", Nothing),
        C::RayCullMaskKHR => ("rayTracingMaintenance1", Always("VK_KHR_ray_tracing_maintenance1")),
        C::RayTracingMotionBlurNV => ("rayTracingMotionBlur", Always("VK_NV_ray_tracing_motion_blur")),
        C::RayTracingOpacityMicromapEXT => ("micromap", Always("VK_EXT_opacity_micromap")),
        C::RayTracingSpheresGeometryNV => ("spheres", Always("VK_NV_ray_tracing_linear_swept_spheres")),
        C::RayTracingLinearSweptSpheresGeometryNV => {
            ("linearSweptSpheres", Always("VK_NV_ray_tracing_linear_swept_spheres"))
        }
        C::RayTracingClusterAccelerationStructureNV => {
            ("clusterAccelerationStructure", Always("VK_NV_cluster_acceleration_structure"))
        }
        C::ShaderInvocationReorderEXT => {
            ("rayTracingInvocationReorder", Always("VK_EXT_ray_tracing_invocation_reorder"))
        }
        C::ShaderInvocationReorderNV => ("rayTracingInvocationReorder", Always("VK_NV_ray_tracing_invocation_reorder")),
        C::CooperativeMatrixKHR => ("cooperativeMatrix", Always("VK_KHR_cooperative_matrix")),
        C::CooperativeVectorNV => ("cooperativeVector", Always("VK_NV_cooperative_vector")),
        C::CooperativeVectorTrainingNV => ("cooperativeVectorTraining", Always("VK_NV_cooperative_vector")),
        _ => ("", Nothing),
    }
}
