//! The names that a shader's own may not take.

use crate::emit::clike::is_listed;

/// The keywords, the words kept for later versions, and the predeclared names that are no functions.
const KEYWORDS: &str = "
    alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if let
    loop override requires return struct switch true var while NULL Self abstract active alignas alignof as asm
    asm_fragment async attribute auto await become binding_array cast catch class co_await co_return co_yield coherent
    column_major common compile compile_fragment concept const_cast consteval constexpr constinit crate debugger
    decltype delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external fallthrough
    filter final finally friend from fxgroup get goto groupshared highp impl implements import inline instanceof
    interface layout lowp macro macro_rules match mediump meta mod module move mut mutable namespace new nil noexcept
    noinline nointerpolation non_coherent noncoherent noperspective null nullptr of operator package packoffset
    partition pass patch pixelfragment precise precision premerge priv protected pub public readonly ref regardless
    register reinterpret_cast require resource restrict self set shared sizeof smooth snorm static static_assert
    static_cast std subroutine super target template this thread_local throw trait try type typedef typeid typename
    typeof union unless unorm unsafe unsized use using varying virtual volatile wgsl where with writeonly yield
    array atomic bool f16 f32 f64 i16 i32 i64 u16 u32 u64 ptr sampler sampler_comparison function private workgroup
    uniform storage read write read_write acceleration_structure ray_query RayDesc RayIntersection";

/// Those that printed code may call, and that no prefix covers.
const FUNCTIONS: &str = "
    abs acos acosh all any arrayLength asin asinh atan atan2 atanh atomicAdd atomicAnd atomicCompareExchangeWeak
    atomicExchange atomicLoad atomicMax atomicMin atomicOr atomicStore atomicSub atomicXor bitcast ceil clamp cos cosh
    countOneBits cross degrees determinant distance dot dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp exp2
    faceForward firstLeadingBit firstTrailingBit floor fma fract fwidth inverseSqrt length log log2 max min mix
    normalize pack2x16float pow quadSwapDiagonal quadSwapX quadSwapY radians reflect refract reverseBits round saturate
    select sign sin sinh smoothstep sqrt step storageBarrier subgroupAdd subgroupAll subgroupAnd subgroupAny
    subgroupBallot subgroupBroadcastFirst subgroupElect subgroupExclusiveAdd subgroupExclusiveMul subgroupMax
    subgroupMin subgroupMul subgroupOr subgroupShuffle subgroupXor tan tanh textureBarrier textureDimensions
    textureGather textureGatherCompare textureLoad textureNumLayers textureNumLevels textureNumSamples textureSample
    textureSampleBias textureSampleCompare textureSampleCompareLevel textureSampleGrad textureSampleLevel textureStore
    transpose trunc unpack2x16float workgroupBarrier workgroupUniformLoad";

pub fn is_keyword(name: &str) -> bool {
    let is_shape = |rest: &[u8]| matches!(rest, [] | [b'f' | b'h' | b'i' | b'u']);
    match name.as_bytes() {
        [b'v', b'e', b'c', b'2'..=b'4', rest @ ..] | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', rest @ ..] => {
            is_shape(rest)
        }
        _ => is_texture_type(name) || is_texel_format(name) || is_listed(KEYWORDS, name),
    }
}

pub fn is_function(name: &str) -> bool {
    is_listed(FUNCTIONS, name)
}

fn is_texture_type(name: &str) -> bool {
    let words = "1d 2d 3d cube array depth storage multisampled external";
    name.strip_prefix("texture_")
        .is_some_and(|rest| rest.split('_').all(|word| !word.is_empty() && is_listed(words, word)))
}

fn is_texel_format(name: &str) -> bool {
    name.starts_with(['r', 'b'])
        && name.contains(|character: char| character.is_ascii_digit())
        && ["norm", "int", "float"].iter().any(|ending| name.ends_with(ending))
}
