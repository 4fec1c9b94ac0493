//! Slang's capabilities, by the names that `-capability`, `[require]` and `__target_switch` use.

/// Each capability that implies others, with those that it implies directly.
#[rustfmt::skip]
pub const IMPLYING: &[(&str, &str)] = &[
    ("SPIRV_1_1", "SPIRV_1_0"),
    ("SPIRV_1_2", "SPIRV_1_1"),
    ("SPIRV_1_3", "SPIRV_1_2"),
    ("SPIRV_1_4", "SPIRV_1_3"),
    ("SPIRV_1_5", "SPIRV_1_4 SPV_EXT_physical_storage_buffer spvShaderNonUniformEXT"),
    ("SPIRV_1_6", "SPIRV_1_5 SPV_KHR_non_semantic_info spvDemoteToHelperInvocationEXT"),
    ("spirv_latest", "SPIRV_1_6"),
    ("glsl_spirv_1_0", "SPIRV_1_0"),
    ("glsl_spirv_1_1", "SPIRV_1_1"),
    ("glsl_spirv_1_2", "SPIRV_1_2"),
    ("glsl_spirv_1_3", "SPIRV_1_3"),
    ("glsl_spirv_1_4", "SPIRV_1_4"),
    ("glsl_spirv_1_5", "SPIRV_1_5"),
    ("glsl_spirv_1_6", "SPIRV_1_6"),
    ("sm_4_1", "sm_4_0"),
    ("sm_5_0", "sm_4_1 spvDerivativeControl spvImageQuery spvImageGatherExtended spvSparseResidency spvMinLod \
        spvFragmentFullyCoveredEXT SPV_KHR_non_semantic_info SPV_GOOGLE_user_type"),
    ("sm_5_1", "sm_5_0"),
    ("sm_6_0", "sm_5_1 subgroup_ballot subgroup_shuffle subgroup_arithmetic subgroup_quad subgroup_vote \
        nonuniformqualifier"),
    ("sm_6_1", "sm_6_0"),
    ("sm_6_2", "sm_6_1 fragmentshaderbarycentric"),
    ("sm_6_3", "sm_6_2 raytracing spvRayTracingPositionFetchKHR"),
    ("sm_6_4", "sm_6_3"),
    ("sm_6_5", "sm_6_4 meshshading rayquery spvRayQueryPositionFetchKHR"),
    ("sm_6_6", "sm_6_5"),
    ("sm_6_7", "sm_6_6"),
    ("sm_6_8", "sm_6_7"),
    ("sm_6_9", "sm_6_8"),
    ("sm_6_10", "sm_6_9"),
    ("sm_latest", "sm_6_10"),
    ("DX_4_0", "sm_4_0"),
    ("sm_4_0_version", "sm_4_0"),
    ("DX_4_1", "sm_4_1"),
    ("sm_4_1_version", "sm_4_1"),
    ("DX_5_0", "sm_5_0"),
    ("sm_5_0_version", "sm_5_0"),
    ("DX_5_1", "sm_5_1"),
    ("sm_5_1_version", "sm_5_1"),
    ("DX_6_0", "sm_6_0"),
    ("sm_6_0_version", "sm_6_0"),
    ("DX_6_1", "sm_6_1"),
    ("sm_6_1_version", "sm_6_1"),
    ("DX_6_2", "sm_6_2"),
    ("sm_6_2_version", "sm_6_2"),
    ("DX_6_3", "sm_6_3"),
    ("sm_6_3_version", "sm_6_3"),
    ("DX_6_4", "sm_6_4"),
    ("sm_6_4_version", "sm_6_4"),
    ("DX_6_5", "sm_6_5"),
    ("sm_6_5_version", "sm_6_5"),
    ("DX_6_6", "sm_6_6"),
    ("sm_6_6_version", "sm_6_6"),
    ("DX_6_7", "sm_6_7"),
    ("sm_6_7_version", "sm_6_7"),
    ("DX_6_8", "sm_6_8"),
    ("sm_6_8_version", "sm_6_8"),
    ("DX_6_9", "sm_6_9"),
    ("sm_6_9_version", "sm_6_9"),
    ("DX_6_10", "sm_6_10"),
    ("sm_6_10_version", "sm_6_10"),
    ("GLSL_140", "GLSL_130"),
    ("GLSL_150", "GLSL_140"),
    ("GLSL_330", "GLSL_150"),
    ("GLSL_400", "GLSL_330"),
    ("GLSL_410", "GLSL_400"),
    ("GLSL_420", "GLSL_410"),
    ("GLSL_430", "GLSL_420"),
    ("GLSL_440", "GLSL_430"),
    ("GLSL_450", "GLSL_440 spvDerivativeControl spvImageQuery spvImageGatherExtended"),
    ("GLSL_460", "GLSL_450"),
    ("GLSL_latest", "GLSL_460"),
    ("cuda_sm_2_0", "cuda_sm_1_0"),
    ("cuda_sm_3_0", "cuda_sm_2_0"),
    ("cuda_sm_3_5", "cuda_sm_3_0"),
    ("cuda_sm_4_0", "cuda_sm_3_5"),
    ("cuda_sm_5_0", "cuda_sm_4_0"),
    ("cuda_sm_6_0", "cuda_sm_5_0"),
    ("cuda_sm_7_0", "cuda_sm_6_0"),
    ("cuda_sm_8_0", "cuda_sm_7_0"),
    ("cuda_sm_8_9", "cuda_sm_8_0"),
    ("cuda_sm_9_0", "cuda_sm_8_9"),
    ("metallib_2_4", "metallib_2_3"),
    ("metallib_3_0", "metallib_2_4"),
    ("metallib_3_1", "metallib_3_0"),
    ("metallib_3_2", "metallib_3_1"),
    ("metallib_4_0", "metallib_3_2"),
    ("metallib_latest", "metallib_4_0"),
    ("METAL_2_3", "metallib_2_3"),
    ("METAL_2_4", "metallib_2_4"),
    ("METAL_3_0", "metallib_3_0"),
    ("METAL_3_1", "metallib_3_1"),
    ("METAL_4_0", "metallib_4_0"),
    ("spvAbort", "SPV_KHR_abort"),
    ("spvDeviceGroup", "SPV_KHR_device_group"),
    ("spvAtomicFloat32AddEXT", "SPV_EXT_shader_atomic_float_add"),
    ("spvAtomicFloat64AddEXT", "SPV_EXT_shader_atomic_float_add"),
    ("spvAtomicFloat16AddEXT", "SPV_EXT_shader_atomic_float16_add"),
    ("spvAtomicFloat16MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("spvAtomicFloat32MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("spvAtomicFloat64MinMaxEXT", "SPV_EXT_shader_atomic_float_min_max"),
    ("spvImageFootprintNV", "SPV_NV_shader_image_footprint"),
    ("spvFloat8EXT", "SPV_EXT_float8"),
    ("spvBFloat16KHR", "SPV_KHR_bfloat16"),
    ("spvFragmentShaderPixelInterlockEXT", "SPV_EXT_fragment_shader_interlock"),
    ("spvFragmentBarycentricKHR", "SPV_KHR_fragment_shader_barycentric"),
    ("spvFragmentFullyCoveredEXT", "SPV_EXT_fragment_fully_covered"),
    ("spvGroupNonUniformBallot", "spvGroupNonUniform"),
    ("spvGroupNonUniformShuffle", "spvGroupNonUniform"),
    ("spvGroupNonUniformShuffleRelative", "spvGroupNonUniform"),
    ("spvGroupNonUniformClustered", "spvGroupNonUniform"),
    ("spvGroupNonUniformArithmetic", "spvGroupNonUniform"),
    ("spvGroupNonUniformQuad", "spvGroupNonUniform"),
    ("spvGroupNonUniformVote", "spvGroupNonUniform"),
    ("GL_KHR_shader_subgroup_basic", "spvGroupNonUniform"),
    ("spvGroupNonUniformPartitionedNV", "SPV_NV_shader_subgroup_partitioned"),
    ("spvGroupNonUniformRotateKHR", "SPV_KHR_subgroup_rotate"),
    ("spvMeshShadingEXT", "SPV_EXT_mesh_shader"),
    ("spvRayTracingKHR", "SPV_KHR_ray_tracing"),
    ("spvRayQueryKHR", "SPV_KHR_ray_query"),
    ("spvRayTracingPositionFetchKHR", "SPV_KHR_ray_tracing_position_fetch spvRayTracingKHR"),
    ("spvRayQueryPositionFetchKHR", "SPV_KHR_ray_tracing_position_fetch spvRayQueryKHR"),
    ("spvRayTracingMotionBlurNV", "SPV_NV_ray_tracing_motion_blur"),
    ("spvShaderInvocationReorderEXT", "SPV_EXT_shader_invocation_reorder"),
    ("spvShaderInvocationReorderNV", "SPV_NV_shader_invocation_reorder GL_NV_shader_invocation_reorder"),
    ("spvRayTracingClusterAccelerationStructureNV", "SPV_NV_cluster_acceleration_structure"),
    ("spvRayTracingLinearSweptSpheresGeometryNV", "SPV_NV_linear_swept_spheres"),
    ("spvRayTracingSpheresGeometryNV", "SPV_NV_linear_swept_spheres"),
    ("spvShaderClockKHR", "SPV_KHR_shader_clock"),
    ("spvShaderNonUniformEXT", "SPV_EXT_descriptor_indexing"),
    ("spvShaderNonUniform", "spvShaderNonUniformEXT"),
    ("GL_EXT_nonuniform_qualifier", "spvShaderNonUniformEXT"),
    ("spvDemoteToHelperInvocationEXT", "SPV_EXT_demote_to_helper_invocation"),
    ("spvDemoteToHelperInvocation", "spvDemoteToHelperInvocationEXT"),
    ("GL_EXT_demote_to_helper_invocation", "spvDemoteToHelperInvocationEXT"),
    ("helper_lane", "GL_EXT_demote_to_helper_invocation"),
    ("spvReplicatedCompositesEXT", "SPV_EXT_replicated_composites"),
    ("spvCooperativeVectorNV", "SPV_NV_cooperative_vector"),
    ("spvCooperativeVectorTrainingNV", "SPV_NV_cooperative_vector"),
    ("spvCooperativeMatrixKHR", "SPV_KHR_cooperative_matrix"),
    ("spvCooperativeMatrixReductionsNV", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixConversionsNV", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixPerElementOperationsNV", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixTensorAddressingNV", "SPV_NV_cooperative_matrix2"),
    ("spvCooperativeMatrixBlockLoadsNV", "SPV_NV_cooperative_matrix2"),
    ("spvTensorAddressingNV", "SPV_NV_tensor_addressing"),
    ("spvMaximalReconvergenceKHR", "SPV_KHR_maximal_reconvergence"),
    ("spvQuadControlKHR", "SPV_KHR_quad_control"),
    ("spvVulkanMemoryModelKHR", "SPV_KHR_vulkan_memory_model"),
    ("spvVulkanMemoryModelDeviceScopeKHR", "SPV_KHR_vulkan_memory_model"),
    ("vk_mem_model", "spvVulkanMemoryModelKHR spvVulkanMemoryModelDeviceScopeKHR"),
    ("mem_model", "vk_mem_model"),
    ("spvBindlessTextureNV", "SPV_NV_bindless_texture"),
    ("spvDescriptorHeapEXT", "SPV_EXT_descriptor_heap"),
    ("spvShader64BitIndexingEXT", "SPV_EXT_shader_64bit_indexing"),
    ("spvRayTracingNV", "GL_NV_ray_tracing"),
    ("GL_NV_ray_tracing", "spvRayTracingNV"),
    ("GL_NV_shader_invocation_reorder", "spvShaderInvocationReorderNV"),
    ("GL_EXT_shader_invocation_reorder", "spvShaderInvocationReorderEXT"),
    ("GL_EXT_ray_tracing", "spvRayTracingKHR"),
    ("GL_EXT_ray_query", "spvRayQueryKHR"),
    ("GL_EXT_ray_tracing_position_fetch", "spvRayTracingPositionFetchKHR spvRayQueryPositionFetchKHR"),
    ("GL_EXT_mesh_shader", "spvMeshShadingEXT"),
    ("GL_NV_ray_tracing_motion_blur", "spvRayTracingMotionBlurNV"),
    ("GL_EXT_shader_realtime_clock", "spvShaderClockKHR"),
    ("GL_ARB_shader_clock", "spvShaderClockKHR"),
    ("GL_EXT_fragment_shader_barycentric", "spvFragmentBarycentricKHR"),
    ("GL_ARB_fragment_shader_interlock", "spvFragmentShaderPixelInterlockEXT"),
    ("GL_EXT_shader_atomic_int64", "spvInt64Atomics"),
    ("GL_EXT_shader_atomic_float", "spvAtomicFloat32AddEXT"),
    ("GL_ARB_derivative_control", "spvDerivativeControl"),
    ("GL_ARB_sparse_texture", "spvSparseResidency"),
    ("GL_ARB_sparse_texture2", "spvSparseResidency"),
    ("GL_ARB_sparse_texture_clamp", "spvSparseResidency spvMinLod"),
    ("GL_KHR_shader_subgroup_arithmetic", "spvGroupNonUniformArithmetic"),
    ("GL_KHR_shader_subgroup_ballot", "spvGroupNonUniformBallot"),
    ("GL_KHR_shader_subgroup_clustered", "spvGroupNonUniformClustered"),
    ("GL_KHR_shader_subgroup_quad", "spvGroupNonUniformQuad"),
    ("GL_KHR_shader_subgroup_shuffle", "spvGroupNonUniformShuffle"),
    ("GL_KHR_shader_subgroup_shuffle_relative", "spvGroupNonUniformShuffleRelative"),
    ("GL_KHR_shader_subgroup_vote", "spvGroupNonUniformVote"),
    ("GL_KHR_shader_subgroup_rotate", "spvGroupNonUniformRotateKHR"),
    ("subgroup_basic", "GL_KHR_shader_subgroup_basic"),
    ("subgroup_arithmetic", "GL_KHR_shader_subgroup_arithmetic"),
    ("subgroup_ballot", "GL_KHR_shader_subgroup_ballot"),
    ("subgroup_basic_ballot", "GL_KHR_shader_subgroup_ballot"),
    ("subgroup_clustered", "GL_KHR_shader_subgroup_clustered"),
    ("subgroup_quad", "GL_KHR_shader_subgroup_quad"),
    ("subgroup_shuffle", "GL_KHR_shader_subgroup_shuffle"),
    ("subgroup_shufflerelative", "GL_KHR_shader_subgroup_shuffle_relative"),
    ("subgroup_vote", "GL_KHR_shader_subgroup_vote"),
    ("subgroup_rotate", "GL_KHR_shader_subgroup_rotate"),
    ("nonuniformqualifier", "GL_EXT_nonuniform_qualifier"),
    ("raytracing", "GL_EXT_ray_tracing"),
    ("rayquery", "GL_EXT_ray_query"),
    ("raytracing_position", "spvRayTracingPositionFetchKHR raytracing"),
    ("rayquery_position", "spvRayQueryPositionFetchKHR rayquery"),
    ("motionblur_nv", "GL_NV_ray_tracing_motion_blur"),
    ("raytracing_motionblur", "motionblur_nv raytracing"),
    ("ser", "GL_EXT_shader_invocation_reorder raytracing"),
    ("ser_nv", "GL_NV_shader_invocation_reorder raytracing"),
    ("ser_motion", "ser motionblur_nv"),
    ("ser_nv_motion", "ser_nv motionblur_nv"),
    ("meshshading", "GL_EXT_mesh_shader"),
    ("shaderclock", "GL_EXT_shader_realtime_clock"),
    ("fragmentshaderbarycentric", "GL_EXT_fragment_shader_barycentric"),
    ("fragmentshaderinterlock", "GL_ARB_fragment_shader_interlock"),
    ("atomic64", "GL_EXT_shader_atomic_int64"),
    ("atomicfloat", "GL_EXT_shader_atomic_float"),
    ("cooperative_vector", "spvCooperativeVectorNV"),
    ("cooperative_vector_training", "spvCooperativeVectorTrainingNV"),
    ("cooperative_matrix", "spvCooperativeMatrixKHR"),
    ("nvapi", "hlsl_nvapi"),
];

/// Those that imply no other.
pub const PLAIN: &str = "metallib_2_3 hlsl_nvapi hlsl_2018 optix_coopvec optix_multilevel_traversal \
    SPV_EXT_fragment_shader_interlock SPV_EXT_physical_storage_buffer SPV_KHR_physical_storage_buffer \
    SPV_EXT_fragment_fully_covered SPV_EXT_descriptor_indexing SPV_EXT_shader_atomic_float_add \
    SPV_EXT_shader_atomic_float16_add SPV_EXT_shader_atomic_float_min_max SPV_EXT_mesh_shader \
    SPV_EXT_demote_to_helper_invocation SPV_KHR_maximal_reconvergence SPV_KHR_quad_control \
    SPV_KHR_fragment_shader_barycentric SPV_KHR_non_semantic_info SPV_KHR_abort SPV_KHR_device_group \
    SPV_KHR_variable_pointers SPV_KHR_ray_tracing SPV_KHR_ray_query SPV_KHR_ray_tracing_position_fetch \
    SPV_KHR_shader_clock SPV_NV_shader_subgroup_partitioned SPV_KHR_subgroup_rotate SPV_NV_ray_tracing_motion_blur \
    SPV_EXT_shader_invocation_reorder SPV_NV_shader_invocation_reorder SPV_NV_cluster_acceleration_structure \
    SPV_NV_linear_swept_spheres SPV_NV_shader_image_footprint SPV_KHR_compute_shader_derivatives \
    SPV_GOOGLE_user_type SPV_EXT_replicated_composites SPV_KHR_vulkan_memory_model SPV_NV_cooperative_vector \
    SPV_KHR_cooperative_matrix SPV_NV_tensor_addressing SPV_NV_cooperative_matrix2 SPV_NV_bindless_texture \
    SPV_EXT_float8 SPV_EXT_descriptor_heap SPV_KHR_untyped_pointers SPV_KHR_bfloat16 SPV_EXT_shader_64bit_indexing \
    spvInt64Atomics spvDerivativeControl spvImageQuery spvImageGatherExtended spvSparseResidency spvMinLod \
    spvGroupNonUniform ser_hlsl_native dxil_lib cuda_glsl_nvapi SPV_NV_compute_shader_derivatives \
    spvShaderInvocationReorderMotionNV spvShaderInvocationReorderMotionEXT GL_EXT_buffer_reference \
    GL_EXT_buffer_reference_uvec2 GL_EXT_debug_printf GL_EXT_shader_abort GL_EXT_maximal_reconvergence \
    GL_EXT_shader_quad_control GL_EXT_device_group GL_EXT_ray_tracing_position_fetch_ray_tracing \
    GL_EXT_ray_tracing_position_fetch_ray_query GL_EXT_samplerless_texture_functions \
    GL_EXT_shader_atomic_float_min_max GL_EXT_shader_atomic_float2 GL_EXT_shader_explicit_arithmetic_types \
    GL_EXT_shader_explicit_arithmetic_types_int64 GL_EXT_shader_image_load_store GL_EXT_texture_query_lod \
    GL_EXT_texture_shadow_lod GL_ARB_gpu_shader5 GL_ARB_shader_image_load_store GL_ARB_shader_image_size \
    GL_ARB_texture_multisample GL_ARB_shader_texture_image_samples GL_ARB_texture_gather GL_ARB_texture_query_levels \
    GL_ARB_shader_clock64 GL_ARB_gpu_shader_int64 GL_KHR_memory_scope_semantics GL_NV_compute_shader_derivatives \
    GL_NV_fragment_shader_barycentric GL_NV_gpu_shader5 GL_NV_linear_swept_spheres GL_NV_shader_atomic_fp16_vector \
    GL_NV_shader_invocation_reorder_motion GL_EXT_shader_invocation_reorder_motion GL_NV_shader_subgroup_partitioned \
    GL_NV_shader_texture_footprint GL_NV_cluster_acceleration_structure GL_NV_cooperative_vector ser_nvapi ser_dxr \
    atomicfloat2 shadermemorycontrol bufferreference bufferreference_int64 cooperative_matrix_spirv \
    cooperative_matrix_reduction cooperative_matrix_conversion cooperative_matrix_map_element \
    cooperative_matrix_tensor_addressing cooperative_matrix_block_load tensor_addressing cooperative_matrix_2 \
    descriptor_handle shadermemorycontrol_compute subpass SPIRV_1_0 sm_4_0 GLSL_130 GLSL_410_SPIRV_1_0 \
    GLSL_420_SPIRV_1_0 GLSL_430_SPIRV_1_0 cuda_sm_1_0 atomic_reduce atomic_bfloat16 appendstructuredbuffer \
    atomic_hlsl atomic_hlsl_nvapi atomic_hlsl_sm_6_6 byteaddressbuffer byteaddressbuffer_rw consumestructuredbuffer \
    structuredbuffer structuredbuffer_rw implicit_derivatives_sampling fragmentprocessing \
    fragmentprocessing_derivativecontrol getattributeatvertex memorybarrier texture_sm_4_0 texture_sm_4_1 \
    texture_sm_4_1_samplerless texture_sm_4_1_compute_fragment texture_sm_4_0_fragment texture_sm_4_1_clamp_fragment \
    texture_sm_4_1_vertex_fragment_geometry texture_gather image_samples image_size texture_size texture_querylod \
    texture_querylevels texture_shadowlod texture_shadowlod_ext texture_shadowgrad atomic_glsl_float1 \
    atomic_glsl_float2 atomic_glsl_halfvec atomic_glsl atomic_glsl_int64 GLSL_430_SPIRV_1_0_compute image_loadstore \
    printf abort texturefootprint texturefootprintclamp shader5_sm_4_0 shader5_sm_5_0 pack_vector \
    subgroup_workgroup_index subgroup_ballot_activemask shaderinvocationgroup subgroup_partitioned \
    atomic_glsl_hlsl_nvapi_cuda_metal_float1 atomic_glsl_hlsl_nvapi_cuda5_int64 atomic_glsl_hlsl_nvapi_cuda6_int64 \
    atomic_glsl_hlsl_nvapi_cuda9_int64 atomic_glsl_hlsl_cuda_metal atomic_glsl_hlsl_cuda9_int64 quad_control \
    breakpoint raytracing_allstages raytracing_anyhit raytracing_intersection raytracing_anyhit_closesthit \
    raytracing_lss rayquery_sphere_nv rayquery_lss_nv raytracing_lss_ho raytracing_anyhit_closesthit_intersection \
    raytracing_object_space_ray raytracing_raygen_closesthit_miss raytracing_anyhit_closesthit_intersection_miss \
    raytracing_raygen_closesthit_miss_callable raytracing_motionblur_anyhit_closesthit_intersection_miss \
    raytracing_motionblur_raygen_closesthit_miss ser_raygen ser_raygen_closesthit_miss ser_nv_raygen \
    ser_nv_raygen_closesthit_miss ser_nv_motion_raygen_closesthit_miss ser_any_closesthit_intersection_miss \
    ser_anyhit_closesthit_intersection ser_anyhit_closesthit ser_motion_raygen_closesthit_miss ser_motion_raygen \
    ser_dxr_raygen_closesthit_miss ser_dxr_raygen all";

/// Targets and stages. Several of them joined by `_` are a capability too, which any one of them meets.
pub const PLACES: &str = "c cpp cuda glsl hlsl llvm metal spirv wgsl slangvm vertex fragment compute hull domain \
    geometry dispatch pixel tesscontrol tesseval raygen raygeneration intersection anyhit closesthit callable miss \
    mesh task amplification node raytracingstages textualTarget any_target any_textual_target any_gfx_target \
    any_cpp_target any_stage raytracing_stages";
