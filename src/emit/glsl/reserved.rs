//! The names that a shader's own may not take.

use crate::emit::clike::is_listed;

const KEYWORDS: &str = "
    active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default
    defined demote devicecoherent discard do double else enum extern external false filter fixed flat float for goto half
    highp if in inline inout input int interface invariant layout long lowp main mediump namespace noinline nonprivate
    nontemporal noperspective out output packed partition patch precise precision public queuefamilycoherent readonly
    resource restrict return sample sampler samplerShadow shadercallcoherent shared short sizeof smooth static struct
    subgroupcoherent subroutine superp switch template this true typedef uint uniform union unsigned using varying void
    volatile while workgroupcoherent writeonly VULKAN";

const FUNCTIONS: &str = "
    abs acos acosh all any asin asinh atan atanh barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse ceil clamp
    cos cosh cross dFdx dFdxCoarse dFdxFine dFdy dFdyCoarse dFdyFine degrees determinant distance dot doubleBitsToInt64
    doubleBitsToUint64 EmitStreamVertex EmitVertex EndPrimitive EndStreamPrimitive equal exp exp2 faceforward findLSB
    findMSB float16BitsToInt16 float16BitsToUint16 floatBitsToInt floatBitsToUint floor fma fract frexp ftransform fwidth
    fwidthCoarse fwidthFine greaterThan greaterThanEqual groupMemoryBarrier imageLoad imageSamples imageSize imageStore
    imulExtended int16BitsToFloat16 int64BitsToDouble intBitsToFloat interpolateAtCentroid interpolateAtOffset
    interpolateAtSample inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult max min
    mix mod modf noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pow radians reflect refract round roundEven
    sign sin sinh smoothstep sqrt step subpassLoad tan tanh texelFetch texelFetchOffset texture textureGather
    textureGatherOffset textureGatherOffsets textureGrad textureGradOffset textureLod textureLodOffset textureOffset
    textureQueryLevels textureQueryLod textureSamples textureSize transpose trunc uaddCarry uint16BitsToFloat16
    uint64BitsToDouble uintBitsToFloat umulExtended usubBorrow atomicAdd atomicAnd atomicCompSwap atomicCounter
    atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicXor imageAtomicAdd imageAtomicAnd
    imageAtomicCompSwap imageAtomicExchange imageAtomicMax imageAtomicMin imageAtomicOr imageAtomicXor memoryBarrier
    memoryBarrierBuffer memoryBarrierImage memoryBarrierShared controlBarrier subgroupAdd subgroupAll subgroupAllEqual
    subgroupAnd subgroupAny subgroupBallot subgroupBallotBitCount subgroupBallotExclusiveBitCount subgroupBarrier
    subgroupBroadcast subgroupBroadcastFirst subgroupElect subgroupExclusiveAdd subgroupExclusiveAnd subgroupExclusiveMax
    subgroupExclusiveMin subgroupExclusiveMul subgroupExclusiveOr subgroupExclusiveXor subgroupMax subgroupMemoryBarrier
    subgroupMin subgroupMul subgroupOr subgroupQuadBroadcast subgroupQuadSwapDiagonal subgroupQuadSwapHorizontal
    subgroupQuadSwapVertical subgroupShuffle subgroupXor textureProj pack8 pack16 pack32 pack64 unpack8 unpack16 unpack32
    packDouble2x32 packHalf2x16 packSnorm2x16 packSnorm4x8 packUnorm2x16 packUnorm4x8 unpackDouble2x32 unpackHalf2x16
    unpackSnorm2x16 unpackSnorm4x8 unpackUnorm2x16 unpackUnorm4x8";

const SCALAR_PREFIXES: &str = "b d f h i u f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64";
const DIMENSIONS: &str = "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4";

pub fn is_reserved(name: &str) -> bool {
    let is_from_extension = |suffix| {
        name.strip_suffix(suffix)
            .is_some_and(|stem: &str| stem.len() > 4 && stem.ends_with(|c: char| c.is_ascii_lowercase()))
    };
    ["gl_", "GL_", "spirv_"].into_iter().any(|prefix| name.starts_with(prefix))
        || ["EXT", "NV", "ARB", "KHR"].into_iter().any(is_from_extension)
        || is_type(name)
        || is_listed(KEYWORDS, name)
        || is_listed(FUNCTIONS, name)
}

fn is_type(name: &str) -> bool {
    let is_family = |family: &str, is_ending: &dyn Fn(&str) -> bool| {
        (name.split_once(family)).is_some_and(|(prefix, ending)| {
            (prefix.is_empty() || is_listed(SCALAR_PREFIXES, prefix)) && is_ending(ending)
        })
    };
    let is_shape = |ending: &str| {
        let ending = ["Shadow", "Array", "MS", "Rect"].iter().fold(ending, |rest, word| rest.trim_end_matches(word));
        matches!(ending, "1D" | "2D" | "3D" | "Cube" | "Buffer" | "ExternalOES")
    };
    ["vec", "mat"].iter().any(|family| is_family(family, &|ending| !ending.is_empty() && is_listed(DIMENSIONS, ending)))
        || ["sampler", "texture", "image", "shadow"].iter().any(|family| is_family(family, &is_shape))
        || is_family("subpassInput", &|ending| matches!(ending, "" | "MS"))
        || ["int", "float"]
            .iter()
            .any(|family| is_family(family, &|ending| matches!(ending, "8_t" | "16_t" | "32_t" | "64_t")))
}
