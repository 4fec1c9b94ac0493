// slangc's name for any texture, by which code is generic over shapes.

interface __ITextureShape
{
    static const int flavor;
    // Of a coordinate without its layer, and of one face.
    static const int dimensions;
    static const int planeDimensions;
}

interface __ITextureShape1D2D3D : __ITextureShape {}

struct __Shape<let Flavor : int, let Axes : int, let Plane : int> : __ITextureShape
{
    static const int flavor = Flavor;
    static const int dimensions = Axes;
    static const int planeDimensions = Plane;
}

extension<let N : int> __Shape<N, N, N> : __ITextureShape1D2D3D {}

typealias __Shape1D = __Shape<1, 1, 1>;
typealias __Shape2D = __Shape<2, 2, 2>;
typealias __Shape3D = __Shape<3, 3, 3>;
typealias __ShapeCube = __Shape<4, 3, 2>;
typealias __ShapeBuffer = __Shape<5, 1, 1>;

typealias _Texture<T : ITexelElement, Shape : __ITextureShape, let IsArray : int, let IsMultisampled : int,
    let Samples : int, let Access : int, let IsShadow : int, let IsCombined : int, let Format : int>
    = __Texture<T, Shape.flavor, Shape.dimensions, Access, IsArray, IsMultisampled, IsCombined, IsShadow, Samples,
        Format>;

// These extensions apply only where a texture is too generic for those of any one shape.
extension<T : ITexelElement, S : __ITextureShape, let A : int, let M : int, let Samples : int, let D : int, let F : int>
    _Texture<T, S, A, M, Samples, 0, D, 0, F>
{
    /// A filtered read, at the level of detail that neighbouring pixels suggest.
    __intrinsic_op("texture.sample") T Sample(SamplerState s, vector<float, S.dimensions + A> at);
    __intrinsic_op("texture.sample.offset")
    T Sample(SamplerState s, vector<float, S.dimensions + A> at, vector<int, S.planeDimensions> offset);
    /// A filtered read, with a bias added to the level of detail.
    __intrinsic_op("texture.sample.bias") T SampleBias(SamplerState s, vector<float, S.dimensions + A> at, float bias);
    /// A filtered read at a given level of detail.
    __intrinsic_op("texture.sample.level")
    T SampleLevel(SamplerState s, vector<float, S.dimensions + A> at, float level);
    __intrinsic_op("texture.sample.level.offset") T SampleLevel(
        SamplerState s, vector<float, S.dimensions + A> at, float level, vector<int, S.planeDimensions> offset);
    /// A filtered read, with the level of detail from the given derivatives.
    __intrinsic_op("texture.sample.gradients") T SampleGrad(SamplerState s, vector<float, S.dimensions + A> at,
        vector<float, S.dimensions> dx, vector<float, S.dimensions> dy);
    /// The filtered share of texels that pass a comparison with a depth.
    __intrinsic_op("texture.sample.compare")
    float SampleCmp(SamplerComparisonState s, vector<float, S.dimensions + A> at, float depth);
    /// Compares texels with a depth, at a given level of detail.
    __intrinsic_op("texture.sample.compare.level")
    float SampleCmpLevel(SamplerComparisonState s, vector<float, S.dimensions + A> at, float depth, float level);
    /// Compares texels of the largest level with a depth.
    [ForceInline] float SampleCmpLevelZero(SamplerComparisonState s, vector<float, S.dimensions + A> at, float depth)
    {
        return SampleCmpLevel(s, at, depth, 0.0);
    }
    /// The level of detail that a read here would use.
    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(SamplerState s, vector<float, S.dimensions> at);
}

extension<T : ITexelElement, S : __ITextureShape, let A : int, let M : int, let Samples : int, let D : int, let F : int>
    _Texture<T, S, A, M, Samples, 0, D, 1, F>
{
    __intrinsic_op("texture.sample") T Sample(vector<float, S.dimensions + A> at);
    __intrinsic_op("texture.sample.bias") T SampleBias(vector<float, S.dimensions + A> at, float bias);
    __intrinsic_op("texture.sample.level") T SampleLevel(vector<float, S.dimensions + A> at, float level);
    __intrinsic_op("texture.sample.gradients")
    T SampleGrad(vector<float, S.dimensions + A> at, vector<float, S.dimensions> dx, vector<float, S.dimensions> dy);
    __intrinsic_op("texture.sample.compare") float SampleCmp(vector<float, S.dimensions + A> at, float depth);
    __intrinsic_op("texture.lod") float CalculateLevelOfDetail(vector<float, S.dimensions> at);
}

extension<T : ITexelElement, S : __ITextureShape, let A : int, let Samples : int, let D : int, let C : int, let F : int>
    _Texture<T, S, A, 0, Samples, 0, D, C, F>
{
    __intrinsic_op("texture.load.level") T __loadLevel(vector<int, S.dimensions + A> at, int level);
    __intrinsic_op("texture.load") T __loadElement(vector<int, S.dimensions + A> at);

    __subscript(vector<int, S.dimensions + A> at) -> T
    {
        [ForceInline] get
        {
            if (S.flavor == __ShapeBuffer.flavor)
                return __loadElement(at);
            return __loadLevel(at, 0);
        }
    }

    // The last component of `at` is the mip level.
    /// Reads what lies at an integer place, with no filtering.
    [ForceInline] T Load(vector<int, S.dimensions + A + 1> at)
    {
        return __loadLevel(vector<int, S.dimensions + A>(at), at[S.dimensions + A]);
    }
}
