// What only Direct3D has: the residency of buffers, the positions of samples, and helpers for tessellation factors.

extension<B : __Bytes> B
{
    /// Reads what lies at an integer place, with no filtering.
    __target_intrinsic(hlsl, "$0.Load($1, $2)") uint Load(uint offset, out uint status);
    /// Reads 2 `uint`s at a byte offset.
    __target_intrinsic(hlsl, "$0.Load2($1, $2)") uint2 Load2(uint offset, out uint status);
    /// Reads 3 `uint`s at a byte offset.
    __target_intrinsic(hlsl, "$0.Load3($1, $2)") uint3 Load3(uint offset, out uint status);
    /// Reads 4 `uint`s at a byte offset.
    __target_intrinsic(hlsl, "$0.Load4($1, $2)") uint4 Load4(uint offset, out uint status);
}

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L>
{
    __target_intrinsic(hlsl, "$0.Load($1, $2)") T Load(uint index, out uint status);
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L>
{
    __target_intrinsic(hlsl, "$0.Load($1, $2)") T Load(uint index, out uint status);
}

extension<T : __Values> __Texture<T, 5, 1, 0, 0, 0, 0, 0>
{
    /// Reads what lies at an integer place, with no filtering.
    __target_intrinsic(hlsl, "$0.Load($1, $2)") T Load(int index, out uint status);
}

extension<T : __Values, let A : int> __Texture<T, 2, 2, 0, A, 1, 0, 0>
{
    /// Where a sample lies in its pixel.
    [__NoSideEffect] __target_intrinsic(hlsl, "$0.GetSamplePosition($1)") float2 GetSamplePosition(int index);
}

/// How many samples each pixel of the render target has.
[__stages(fragment)] [__NoSideEffect] __target_intrinsic(hlsl, "GetRenderTargetSampleCount()")
uint GetRenderTargetSampleCount();
/// Where a sample of the render target lies in its pixel.
[__stages(fragment)] [__NoSideEffect] __target_intrinsic(hlsl, "GetRenderTargetSamplePosition($0)")
float2 GetRenderTargetSamplePosition(int index);

/// Rounds the tessellation factors of an isoline.
__target_intrinsic(hlsl, "ProcessIsolineTessFactors($0, $1, $2, $3)")
void ProcessIsolineTessFactors(float detail, float density, out float roundedDetail, out float roundedDensity);

/// Rounds a triangle's tessellation factors, and finds the inner ones from the edges' mean.
__target_intrinsic(hlsl, "ProcessTriTessFactorsAvg($0, $1, $2, $3, $4)")
void ProcessTriTessFactorsAvg(float3 edges, float scale, out float3 rounded, out float inside, out float unrounded);
/// Rounds a triangle's tessellation factors, and finds the inner ones from the edges' least.
__target_intrinsic(hlsl, "ProcessTriTessFactorsMin($0, $1, $2, $3, $4)")
void ProcessTriTessFactorsMin(float3 edges, float scale, out float3 rounded, out float inside, out float unrounded);
/// Rounds a triangle's tessellation factors, and finds the inner ones from the edges' greatest.
__target_intrinsic(hlsl, "ProcessTriTessFactorsMax($0, $1, $2, $3, $4)")
void ProcessTriTessFactorsMax(float3 edges, float scale, out float3 rounded, out float inside, out float unrounded);

/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' mean.
__target_intrinsic(hlsl, "ProcessQuadTessFactorsAvg($0, $1, $2, $3, $4)")
void ProcessQuadTessFactorsAvg(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 unrounded);
/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' least.
__target_intrinsic(hlsl, "ProcessQuadTessFactorsMin($0, $1, $2, $3, $4)")
void ProcessQuadTessFactorsMin(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 unrounded);
/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' greatest.
__target_intrinsic(hlsl, "ProcessQuadTessFactorsMax($0, $1, $2, $3, $4)")
void ProcessQuadTessFactorsMax(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 unrounded);

/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' mean.
__target_intrinsic(hlsl, "Process2DQuadTessFactorsAvg($0, $1, $2, $3, $4)")
void Process2DQuadTessFactorsAvg(float4 edges, float2 scale, out float4 rounded, out float2 inside,
    out float2 unrounded);
/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' least.
__target_intrinsic(hlsl, "Process2DQuadTessFactorsMin($0, $1, $2, $3, $4)")
void Process2DQuadTessFactorsMin(float4 edges, float2 scale, out float4 rounded, out float2 inside,
    out float2 unrounded);
/// Rounds a quad's tessellation factors, and finds the inner ones from the edges' greatest.
__target_intrinsic(hlsl, "Process2DQuadTessFactorsMax($0, $1, $2, $3, $4)")
void Process2DQuadTessFactorsMax(float4 edges, float2 scale, out float4 rounded, out float2 inside,
    out float2 unrounded);
