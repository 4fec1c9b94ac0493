// One function serves textures of every shape, and a constraint on a vector makes it a texel.
// type: float
// expect: 1021 1113 1003 23 112 2 3 3

Texture2D<float4> flat;
Texture3D<float4> solid;
Texture2DArray<float> layers;
SamplerState nearest;
RWStructuredBuffer<float> outputBuffer;

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let samples : int, let shadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, samples, 0, shadow, 0, format>
{
    T atLevel(vector<int, Shape.dimensions + isArray + 1> at) { return this.Load(at); }
    T near(vector<float, Shape.dimensions + isArray> at) { return this.SampleLevel(nearest, at, 0); }
    int axes() { return Shape.dimensions + isArray; }
}

T first<T : ITexelElement, Shape : __ITextureShape, let isArray : int>(
    _Texture<T, Shape, isArray, 0, 0, 0, 0, 0, 0> from, vector<int, Shape.dimensions + isArray> at)
{
    return from[at];
}

T red<T>(Texture2D<vector<T, 4>> from) where vector<T, 4> : ITexelElement { return from[int2(3, 0)].x; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = flat.atLevel(int3(1, 1, 1)).x + 10;
    outputBuffer[1] = layers.atLevel(int4(3, 1, 1, 1));
    outputBuffer[2] = solid.atLevel(int4(3, 0, 0, 1)).x;
    outputBuffer[3] = flat.near(float2(3.5 / 8, 2.5 / 4)).x;
    outputBuffer[4] = first(solid, int3(2, 1, 1)).x;
    outputBuffer[5] = flat.axes();
    outputBuffer[6] = layers.axes();
    outputBuffer[7] = red(flat);
}
