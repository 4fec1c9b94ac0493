//! What to write in place of the words of GLSL, and of those that HLSL has and Slang does not. Only errors read this.

/// Names that mean the same thing elsewhere, and what to write for them.
const NAMES: &[(&str, &str)] = &[
    // GLSL's functions.
    ("mix", "`lerp(a, b, t)`"),
    ("fract", "`frac(x)`"),
    ("mod", "`x - y * floor(x / y)`; `fmod(x, y)` and `%` differ from it for negative values"),
    ("inversesqrt", "`rsqrt(x)`"),
    ("roundEven", "`round(x)`"),
    ("dFdx", "`ddx(x)`"),
    ("dFdy", "`ddy(x)`"),
    ("dFdxFine", "`ddx_fine(x)`"),
    ("dFdyFine", "`ddy_fine(x)`"),
    ("dFdxCoarse", "`ddx_coarse(x)`"),
    ("dFdyCoarse", "`ddy_coarse(x)`"),
    ("matrixCompMult", "`a * b`, which works on each component"),
    ("outerProduct", "`mul` of a matrix of one column and a matrix of one row"),
    ("inverse", "a function of your own, or pass the inverse in from the host"),
    ("lessThan", "`a < b`"),
    ("lessThanEqual", "`a <= b`"),
    ("greaterThan", "`a > b`"),
    ("greaterThanEqual", "`a >= b`"),
    ("equal", "`a == b`"),
    ("notEqual", "`a != b`"),
    ("not", "`!a`"),
    ("floatBitsToInt", "`asint(x)`"),
    ("floatBitsToUint", "`asuint(x)`"),
    ("intBitsToFloat uintBitsToFloat", "`asfloat(x)`"),
    ("bitCount", "`countbits(x)`"),
    ("bitfieldReverse", "`reversebits(x)`"),
    ("findLSB", "`firstbitlow(x)`"),
    ("findMSB", "`firstbithigh(x)`"),
    ("barrier", "`GroupMemoryBarrierWithGroupSync()`"),
    ("memoryBarrier", "`AllMemoryBarrier()`"),
    ("memoryBarrierShared groupMemoryBarrier", "`GroupMemoryBarrier()`"),
    ("memoryBarrierBuffer memoryBarrierImage", "`DeviceMemoryBarrier()`"),
    ("atomicAdd imageAtomicAdd", "`InterlockedAdd(place, value, before)`"),
    ("atomicMin imageAtomicMin", "`InterlockedMin(place, value, before)`"),
    ("atomicMax imageAtomicMax", "`InterlockedMax(place, value, before)`"),
    ("atomicAnd imageAtomicAnd", "`InterlockedAnd(place, value, before)`"),
    ("atomicOr imageAtomicOr", "`InterlockedOr(place, value, before)`"),
    ("atomicXor imageAtomicXor", "`InterlockedXor(place, value, before)`"),
    ("atomicExchange imageAtomicExchange", "`InterlockedExchange(place, value, before)`"),
    ("atomicCompSwap imageAtomicCompSwap", "`InterlockedCompareExchange(place, expected, value, before)`"),
    ("subgroupElect", "`WaveIsFirstLane()`"),
    ("subgroupAll", "`WaveActiveAllTrue(x)`"),
    ("subgroupAny", "`WaveActiveAnyTrue(x)`"),
    ("subgroupBallot", "`WaveActiveBallot(x)`"),
    ("subgroupAdd", "`WaveActiveSum(x)`"),
    ("subgroupMin", "`WaveActiveMin(x)`"),
    ("subgroupMax", "`WaveActiveMax(x)`"),
    ("subgroupExclusiveAdd", "`WavePrefixSum(x)`"),
    ("subgroupBroadcastFirst", "`WaveReadLaneFirst(x)`"),
    ("subgroupBroadcast subgroupShuffle", "`WaveReadLaneAt(x, lane)`"),
    ("EmitVertex", "`stream.Append(vertex)`"),
    ("EndPrimitive", "`stream.RestartStrip()`"),
    ("nonuniformEXT", "`NonUniformResourceIndex(index)`"),
    ("traceRayEXT", "`TraceRay(...)`"),
    ("debugPrintfEXT", "`printf(...)`"),
    // Textures, in GLSL and in Direct3D 9.
    (
        "texture texture2D textureCube tex1D tex2D tex3D texCUBE",
        "`t.Sample(sampler, uv)`, or `t.Sample(uv)` on a `Sampler2D`",
    ),
    ("textureLod texture2DLod tex1Dlod tex2Dlod tex3Dlod texCUBElod", "`t.SampleLevel(sampler, uv, level)`"),
    ("textureGrad tex1Dgrad tex2Dgrad tex3Dgrad texCUBEgrad", "`t.SampleGrad(sampler, uv, dx, dy)`"),
    ("tex1Dbias tex2Dbias tex3Dbias texCUBEbias", "`t.SampleBias(sampler, uv, bias)`"),
    ("textureProj tex2Dproj", "`t.Sample(sampler, p.xy / p.w)`"),
    ("textureOffset", "`t.Sample(sampler, uv, offset)`"),
    ("textureGather", "`t.Gather(sampler, uv)`"),
    ("textureQueryLod", "`t.CalculateLevelOfDetail(sampler, uv)`"),
    ("texelFetch", "`t.Load(int3(xy, level))`"),
    ("textureSize imageSize textureQueryLevels", "`t.GetDimensions(...)`, which has `out` parameters"),
    ("imageLoad", "`image[xy]`"),
    ("imageStore", "`image[xy] = value`"),
    ("subpassLoad", "`input.SubpassLoad()`"),
    ("sampler", "`SamplerState`"),
    ("samplerShadow", "`SamplerComparisonState`"),
    ("samplerCUBE", "`SamplerCube`"),
    ("subpassInput", "`SubpassInput`"),
    ("accelerationStructureEXT", "`RaytracingAccelerationStructure`"),
    ("rayQueryEXT", "`RayQuery<flags>`"),
    // GLSL's variables that are functions here.
    ("gl_WorkGroupSize", "`WorkgroupSize()`"),
    ("gl_SubgroupSize", "`WaveGetLaneCount()`"),
    ("gl_SubgroupInvocationID", "`WaveGetLaneIndex()`"),
    ("gl_HelperInvocation", "`IsHelperLane()`"),
    ("gl_LaunchIDEXT", "`DispatchRaysIndex()`"),
    ("gl_LaunchSizeEXT", "`DispatchRaysDimensions()`"),
    ("gl_WorldRayOriginEXT", "`WorldRayOrigin()`"),
    ("gl_WorldRayDirectionEXT", "`WorldRayDirection()`"),
    ("gl_HitTEXT gl_RayTmaxEXT", "`RayTCurrent()`"),
    ("gl_InstanceCustomIndexEXT", "`InstanceID()`"),
    ("gl_NumWorkGroups", "a uniform parameter that the host sets"),
    ("gl_in", "an array or `InputPatch` parameter of the entry point"),
];

/// GLSL's variables that an entry point takes or gives, and how it declares each.
const SYSTEM_VALUES: &[(&str, &str)] = &[
    ("gl_Position", "out float4 position : SV_Position"),
    ("gl_PointSize", "out float size : SV_PointSize"),
    ("gl_ClipDistance", "out float distance : SV_ClipDistance"),
    ("gl_CullDistance", "out float distance : SV_CullDistance"),
    ("gl_Layer", "out uint layer : SV_RenderTargetArrayIndex"),
    ("gl_ViewportIndex", "out uint viewport : SV_ViewportArrayIndex"),
    ("gl_VertexIndex gl_VertexID", "uint vertex : SV_VulkanVertexID"),
    ("gl_InstanceIndex", "uint instance : SV_VulkanInstanceID"),
    ("gl_InstanceID", "uint instance : SV_InstanceID"),
    ("gl_BaseVertex", "uint first : SV_StartVertexLocation"),
    ("gl_BaseInstance", "uint first : SV_StartInstanceLocation"),
    ("gl_DrawID", "uint draw : SV_DrawIndex"),
    ("gl_ViewIndex", "uint view : SV_ViewID"),
    ("gl_PrimitiveID gl_PrimitiveIDIn", "uint primitive : SV_PrimitiveID"),
    ("gl_InvocationID", "uint index : SV_OutputControlPointID` or `uint index : SV_GSInstanceID"),
    ("gl_TessCoord", "float3 place : SV_DomainLocation"),
    ("gl_TessLevelOuter", "out float edges[3] : SV_TessFactor"),
    ("gl_TessLevelInner", "out float inside : SV_InsideTessFactor"),
    ("gl_FragCoord", "float4 position : SV_Position"),
    ("gl_FrontFacing", "bool isFront : SV_IsFrontFace"),
    ("gl_PointCoord", "float2 place : SV_PointCoord"),
    ("gl_SampleID", "uint index : SV_SampleIndex"),
    ("gl_SamplePosition", "float2 place : SV_VulkanSamplePosition"),
    ("gl_SampleMaskIn", "uint mask : SV_Coverage"),
    ("gl_SampleMask", "out uint mask : SV_Coverage"),
    ("gl_BaryCoordEXT", "float3 weights : SV_Barycentrics"),
    ("gl_FragColor gl_FragData", "out float4 color : SV_Target"),
    ("gl_FragDepth", "out float depth : SV_Depth"),
    ("gl_GlobalInvocationID", "uint3 id : SV_DispatchThreadID"),
    ("gl_LocalInvocationID", "uint3 id : SV_GroupThreadID"),
    ("gl_LocalInvocationIndex", "uint index : SV_GroupIndex"),
    ("gl_WorkGroupID", "uint3 group : SV_GroupID"),
    ("gl_SubgroupID", "uint wave : SV_WaveIndex"),
];

/// What stands before `vec`, `mat`, `sampler` or `image` in GLSL, and the scalar that it means.
const SCALARS: &[(&str, &str)] = &[
    ("", "float"),
    ("i", "int"),
    ("u", "uint"),
    ("b", "bool"),
    ("d", "double"),
    ("f16", "half"),
    ("i8", "int8_t"),
    ("u8", "uint8_t"),
    ("i16", "int16_t"),
    ("u16", "uint16_t"),
    ("i64", "int64_t"),
    ("u64", "uint64_t"),
];

const TEXTURE_SHAPES: &[&str] = &["1D", "2D", "3D", "Cube", "1DArray", "2DArray", "CubeArray", "2DMS", "2DMSArray"];

fn find(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(names, _)| names.split(' ').any(|known| known == name)).map(|&(_, meant)| meant)
}

/// Advice for a name that nothing declares.
pub fn for_name(name: &str) -> Option<String> {
    if let Some(declaration) = find(SYSTEM_VALUES, name) {
        return Some(format!("in Slang, give the entry point the parameter `{declaration}`"));
    }
    let meant = find(NAMES, name)
        .map(String::from)
        .or_else(|| SCALARS.iter().find_map(|&(prefix, scalar)| type_name(name.strip_prefix(prefix)?, scalar)));
    match meant {
        Some(meant) => Some(format!("in Slang, write {meant}")),
        None if name.starts_with("gl_") => Some("in Slang, the entry point's parameters take `SV_` semantics".into()),
        None => None,
    }
}

/// `name` is a GLSL type's without the prefix that says `scalar`.
fn type_name(name: &str, scalar: &str) -> Option<String> {
    let (kind, rest) = ["vec", "mat", "sampler", "texture", "image"]
        .into_iter()
        .find_map(|kind| Some((kind, name.strip_prefix(kind)?)))?;
    let is_texture = TEXTURE_SHAPES.contains(&rest.strip_suffix("Shadow").unwrap_or(rest));
    let texel = if scalar == "float" { String::new() } else { format!("<{scalar}4>") };
    Some(match (kind, rest.as_bytes()) {
        ("vec", [b'2'..=b'4']) => format!("`{scalar}{rest}`"),
        ("mat", [b'2'..=b'4']) => format!("`{scalar}{rest}x{rest}`"),
        ("mat", [b'2'..=b'4', b'x', b'2'..=b'4']) => {
            let (columns, rows) = (&rest[..1], &rest[2..]);
            format!("`{scalar}{rows}x{columns}`, which names its {rows} rows before its {columns} columns")
        }
        ("sampler", _) if is_texture => format!("`Sampler{rest}{texel}`"),
        ("texture", _) if is_texture => format!("`Texture{rest}{texel}`"),
        ("image", _) if is_texture => format!("`RWTexture{rest}{texel}`"),
        ("sampler" | "texture", b"Buffer") => format!("`Buffer<{scalar}4>`"),
        ("image", b"Buffer") => format!("`RWBuffer<{scalar}4>`"),
        _ => return None,
    })
}

/// Advice for a member that a built-in type lacks. `head` is the type's name without its arguments.
pub fn for_member(head: &str, name: &str) -> Option<String> {
    let is_swizzle = name.len() <= 4 && name.chars().all(|letter| "stpq".contains(letter));
    let meant = match (head, name) {
        ("vector", _) if is_swizzle => {
            format!("`.{}`", name.replace('s', "x").replace('t', "y").replace('p', "z").replace('q', "w"))
        }
        ("vector", "length") => "`length(v)` for its magnitude, or `v.getCount()` for its components".into(),
        (_, "length" | "Length" | "size") if head == "Array" || head.ends_with("StructuredBuffer") => {
            "`.getCount()`".into()
        }
        _ => return None,
    };
    Some(format!("in Slang, write {meant}"))
}

/// Advice for a call of a built-in that has no overload with this many arguments.
pub fn for_call(name: &str, count: usize) -> Option<&'static str> {
    ((name, count) == ("atan", 2)).then_some("in Slang, write `atan2(y, x)`")
}

/// Advice for an operator that cannot be applied to types of these names.
pub fn for_operator(name: &str, heads: &[Option<&str>]) -> Option<&'static str> {
    match (name, heads) {
        ("operator*", [Some("matrix"), Some("matrix" | "vector")] | [Some("vector"), Some("matrix")]) => {
            Some("`*` works on each component, so for a matrix product write `mul(a, b)`")
        }
        _ => None,
    }
}
