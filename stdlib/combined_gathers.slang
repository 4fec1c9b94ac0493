// Gathers of textures that carry their own sampler: one channel of the four texels that bilinear filtering would blend.

// Two dimensions.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 2, 2, 0, A, 0, 1, Shadow>
{
    /// The first channel of the four texels that a bilinear read would blend.
    __intrinsic_op("texture.gather_red") __Four<T> Gather(vector<float, 2 + A> at);
    __intrinsic_op("texture.gather_red.offset") __Four<T> Gather(vector<float, 2 + A> at, int2 offset);
    __intrinsic_op("texture.gather_red.offset.status")
    __Four<T> Gather(vector<float, 2 + A> at, int2 offset, out uint status);
    __intrinsic_op("texture.gather_red.offsets")
    __Four<T> Gather(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_red.offsets.status")
    __Four<T> Gather(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d, out uint status);

    /// The red channel of the four texels that a bilinear read would blend.
    __intrinsic_op("texture.gather_red") __Four<T> GatherRed(vector<float, 2 + A> at);
    __intrinsic_op("texture.gather_red.offset") __Four<T> GatherRed(vector<float, 2 + A> at, int2 offset);
    __intrinsic_op("texture.gather_red.offset.status")
    __Four<T> GatherRed(vector<float, 2 + A> at, int2 offset, out uint status);
    __intrinsic_op("texture.gather_red.offsets")
    __Four<T> GatherRed(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_red.offsets.status")
    __Four<T> GatherRed(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d, out uint status);

    /// The green channel of the four texels that a bilinear read would blend.
    __intrinsic_op("texture.gather_green") __Four<T> GatherGreen(vector<float, 2 + A> at);
    __intrinsic_op("texture.gather_green.offset") __Four<T> GatherGreen(vector<float, 2 + A> at, int2 offset);
    __intrinsic_op("texture.gather_green.offset.status")
    __Four<T> GatherGreen(vector<float, 2 + A> at, int2 offset, out uint status);
    __intrinsic_op("texture.gather_green.offsets")
    __Four<T> GatherGreen(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_green.offsets.status")
    __Four<T> GatherGreen(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d, out uint status);

    /// The blue channel of the four texels that a bilinear read would blend.
    __intrinsic_op("texture.gather_blue") __Four<T> GatherBlue(vector<float, 2 + A> at);
    __intrinsic_op("texture.gather_blue.offset") __Four<T> GatherBlue(vector<float, 2 + A> at, int2 offset);
    __intrinsic_op("texture.gather_blue.offset.status")
    __Four<T> GatherBlue(vector<float, 2 + A> at, int2 offset, out uint status);
    __intrinsic_op("texture.gather_blue.offsets")
    __Four<T> GatherBlue(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_blue.offsets.status")
    __Four<T> GatherBlue(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d, out uint status);

    /// The alpha channel of the four texels that a bilinear read would blend.
    __intrinsic_op("texture.gather_alpha") __Four<T> GatherAlpha(vector<float, 2 + A> at);
    __intrinsic_op("texture.gather_alpha.offset") __Four<T> GatherAlpha(vector<float, 2 + A> at, int2 offset);
    __intrinsic_op("texture.gather_alpha.offset.status")
    __Four<T> GatherAlpha(vector<float, 2 + A> at, int2 offset, out uint status);
    __intrinsic_op("texture.gather_alpha.offsets")
    __Four<T> GatherAlpha(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_alpha.offsets.status")
    __Four<T> GatherAlpha(vector<float, 2 + A> at, int2 a, int2 b, int2 c, int2 d, out uint status);
}

// Two dimensions, compared with a depth.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 2, 2, 0, A, 0, 1, Shadow>
{
    /// Compares the four texels that a bilinear read would blend with a depth.
    __intrinsic_op("texture.gather_red.compare") float4 GatherCmp(vector<float, 2 + A> at, float depth);
    __intrinsic_op("texture.gather_red.compare.offset")
    float4 GatherCmp(vector<float, 2 + A> at, float depth, int2 offset);
    __intrinsic_op("texture.gather_red.compare.offset.status")
    float4 GatherCmp(vector<float, 2 + A> at, float depth, int2 offset, out uint status);
    __intrinsic_op("texture.gather_red.compare.offsets")
    float4 GatherCmp(vector<float, 2 + A> at, float depth, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_red.compare.offsets.status")
    float4 GatherCmp(vector<float, 2 + A> at, float depth, int2 a, int2 b, int2 c, int2 d, out uint status);

    /// Compares the red channel of the four texels that a bilinear read would blend with a depth.
    __intrinsic_op("texture.gather_red.compare") float4 GatherCmpRed(vector<float, 2 + A> at, float depth);
    __intrinsic_op("texture.gather_red.compare.offset")
    float4 GatherCmpRed(vector<float, 2 + A> at, float depth, int2 offset);
    __intrinsic_op("texture.gather_red.compare.offset.status")
    float4 GatherCmpRed(vector<float, 2 + A> at, float depth, int2 offset, out uint status);
    __intrinsic_op("texture.gather_red.compare.offsets")
    float4 GatherCmpRed(vector<float, 2 + A> at, float depth, int2 a, int2 b, int2 c, int2 d);
    __intrinsic_op("texture.gather_red.compare.offsets.status")
    float4 GatherCmpRed(vector<float, 2 + A> at, float depth, int2 a, int2 b, int2 c, int2 d, out uint status);
}

// Cubes.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 1, Shadow>
{
    __intrinsic_op("texture.gather_red") __Four<T> Gather(vector<float, 3 + A> at);
    __intrinsic_op("texture.gather_red.status") __Four<T> Gather(vector<float, 3 + A> at, out uint status);
    __intrinsic_op("texture.gather_red") __Four<T> GatherRed(vector<float, 3 + A> at);
    __intrinsic_op("texture.gather_red.status") __Four<T> GatherRed(vector<float, 3 + A> at, out uint status);
    __intrinsic_op("texture.gather_green") __Four<T> GatherGreen(vector<float, 3 + A> at);
    __intrinsic_op("texture.gather_green.status") __Four<T> GatherGreen(vector<float, 3 + A> at, out uint status);
    __intrinsic_op("texture.gather_blue") __Four<T> GatherBlue(vector<float, 3 + A> at);
    __intrinsic_op("texture.gather_blue.status") __Four<T> GatherBlue(vector<float, 3 + A> at, out uint status);
    __intrinsic_op("texture.gather_alpha") __Four<T> GatherAlpha(vector<float, 3 + A> at);
    __intrinsic_op("texture.gather_alpha.status") __Four<T> GatherAlpha(vector<float, 3 + A> at, out uint status);
}

// Cubes, compared with a depth.
extension<T : __Values, let A : int, let Shadow : int> __Texture<T, 4, 3, 0, A, 0, 1, Shadow>
{
    __intrinsic_op("texture.gather_red.compare") float4 GatherCmp(vector<float, 3 + A> at, float depth);
    __intrinsic_op("texture.gather_red.compare.status")
    float4 GatherCmp(vector<float, 3 + A> at, float depth, out uint status);
    __intrinsic_op("texture.gather_red.compare") float4 GatherCmpRed(vector<float, 3 + A> at, float depth);
    __intrinsic_op("texture.gather_red.compare.status")
    float4 GatherCmpRed(vector<float, 3 + A> at, float depth, out uint status);
}
