//! The names that a shader's own may not take.

use crate::emit::clike::is_listed;

const KEYWORDS: &str = "
    active asm atomic_uint attribute bool break buffer case cast centroid class coherent common const continue default
    defined demote devicecoherent discard do double else enum extern external false filter fixed flat float for goto
    half highp if in inline inout input int interface invariant layout long lowp main mediump namespace noinline
    nonprivate nontemporal noperspective out output packed partition patch precise precision public queuefamilycoherent
    readonly resource restrict return sample sampler samplerShadow shadercallcoherent shared short sizeof smooth static
    struct subgroupcoherent subroutine superp switch template this true typedef uint uniform union unsigned using
    varying void volatile while workgroupcoherent writeonly VULKAN";

const FUNCTIONS: &str = "
    abs absoluteDifference acos acosh addSaturate all allInvocations allInvocationsEqual any anyInvocation asin asinh
    atan atanh atomicAdd atomicAnd atomicCompSwap atomicCounter atomicCounterAdd atomicCounterAnd
    atomicCounterCompSwap atomicCounterDecrement atomicCounterExchange atomicCounterIncrement atomicCounterMax
    atomicCounterMin atomicCounterOr atomicCounterSubtract atomicCounterXor atomicExchange atomicLoad atomicMax
    atomicMin atomicOr atomicStore atomicXor average averageRounded barrier bitCount bitfieldExtract bitfieldInsert
    bitfieldReverse ceil clamp controlBarrier controlBarrierArrive controlBarrierWait coopMatLoad coopMatMulAdd
    coopMatStore cos cosh countLeadingZeros countTrailingZeros cross degrees determinant dFdx dFdxCoarse dFdxFine dFdy
    dFdyCoarse dFdyFine distance dot doubleBitsToInt64 doubleBitsToUint64 EmitStreamVertex EmitVertex EndPrimitive
    EndStreamPrimitive equal exp exp2 faceforward findLSB findMSB float16BitsToInt16 float16BitsToUint16
    floatBitsToInt floatBitsToUint floor fma fract frexp ftransform fwidth fwidthCoarse fwidthFine greaterThan
    greaterThanEqual groupMemoryBarrier halfBitsToInt16 halfBitsToUint16 imageAtomicAdd imageAtomicAnd
    imageAtomicCompSwap imageAtomicExchange imageAtomicLoad imageAtomicMax imageAtomicMin imageAtomicOr
    imageAtomicStore imageAtomicXor imageLoad imageSamples imageSize imageStore imulExtended int16BitsToFloat16
    int16BitsToHalf int64BitsToDouble intBitsToFloat interpolateAtCentroid interpolateAtOffset interpolateAtSample
    inverse inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 matrixCompMult max max3 memoryBarrier
    memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage memoryBarrierShared mid3 min min3 mix mod modf
    multiply32x16 noise1 noise2 noise3 noise4 normalize not notEqual outerProduct pack16 pack32 pack64 pack8
    packDouble2x32 packFloat2x16 packHalf2x16 packInt2x16 packInt2x32 packInt4x16 packSnorm2x16 packSnorm4x8
    packUint2x16 packUint2x32 packUint4x16 packUnorm2x16 packUnorm4x8 pow radians reflect refract round roundEven sign
    sin sinh smoothstep sqrt step subgroupAdd subgroupAll subgroupAllEqual subgroupAnd subgroupAny subgroupBallot
    subgroupBallotBitCount subgroupBallotBitExtract subgroupBallotExclusiveBitCount subgroupBallotFindLSB
    subgroupBallotFindMSB subgroupBallotInclusiveBitCount subgroupBarrier subgroupBroadcast subgroupBroadcastFirst
    subgroupClusteredAdd subgroupClusteredAnd subgroupClusteredMax subgroupClusteredMin subgroupClusteredMul
    subgroupClusteredOr subgroupClusteredRotate subgroupClusteredXor subgroupElect subgroupExclusiveAdd
    subgroupExclusiveAnd subgroupExclusiveMax subgroupExclusiveMin subgroupExclusiveMul subgroupExclusiveOr
    subgroupExclusiveXor subgroupInclusiveAdd subgroupInclusiveAnd subgroupInclusiveMax subgroupInclusiveMin
    subgroupInclusiveMul subgroupInclusiveOr subgroupInclusiveXor subgroupInverseBallot subgroupMax
    subgroupMemoryBarrier subgroupMemoryBarrierBuffer subgroupMemoryBarrierImage subgroupMemoryBarrierShared
    subgroupMin subgroupMul subgroupOr subgroupQuadAll subgroupQuadAny subgroupQuadBroadcast subgroupQuadSwapDiagonal
    subgroupQuadSwapHorizontal subgroupQuadSwapVertical subgroupRotate subgroupShuffle subgroupShuffleDown
    subgroupShuffleUp subgroupShuffleXor subgroupXor subpassLoad subtractSaturate tan tanh texelFetch texelFetchOffset
    texture textureGather textureGatherOffset textureGatherOffsets textureGrad textureGradOffset textureLod
    textureLodOffset textureOffset textureProj textureProjGrad textureProjGradOffset textureProjLod
    textureProjLodOffset textureProjOffset textureQueryLevels textureQueryLOD textureQueryLod textureSamples
    textureSize transpose trunc uaddCarry uint16BitsToFloat16 uint16BitsToHalf uint64BitsToDouble uintBitsToFloat
    umulExtended unpack16 unpack32 unpack8 unpackDouble2x32 unpackFloat2x16 unpackHalf2x16 unpackInt2x16 unpackInt2x32
    unpackInt4x16 unpackSnorm2x16 unpackSnorm4x8 unpackUint2x16 unpackUint2x32 unpackUint4x16 unpackUnorm2x16
    unpackUnorm4x8 usubBorrow";

const SCALAR_PREFIXES: &str = "b d f h i u f16 f32 f64 i8 i16 i32 i64 u8 u16 u32 u64";
const DIMENSIONS: &str = "2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4";

pub fn is_reserved(name: &str) -> bool {
    let is_from_extension = |suffix| {
        name.strip_suffix(suffix)
            .is_some_and(|stem: &str| stem.len() > 4 && stem.ends_with(|c: char| c.is_ascii_lowercase()))
    };
    ["gl_", "GL_", "spirv_"].into_iter().any(|prefix| name.starts_with(prefix))
        || ["EXT", "NV", "ARB", "KHR", "AMD", "ARM", "QCOM"].into_iter().any(is_from_extension)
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
