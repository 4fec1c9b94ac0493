// Neighbouring threads ask for very different things.

Texture2DArray<float4> layers;
Texture3D<float4> volume;
TextureCube<float4> cube;
RWTexture2D<float4> written;
SamplerState state;
RWStructuredBuffer<float4> results;

float random(inout uint seed)
{
    seed = seed * 747796405u + 2891336453u;
    return float((seed >> 15 ^ seed) >> 22) / 256.0 - 2.0 + 1.0 / 1024.0;
}

[numthreads(16, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    uint seed = id * 2654435761u;
    float x = random(seed), y = random(seed), z = random(seed), level = random(seed) + 1.5;
    float3 at = id < 64 ? float3(0.3 + id / 256.0, 0.45, 0.4) : float3(x, y, z);
    if (id % 7 == 3)
        return;
    results[6 * id] = layers.SampleLevel(state, at, level, int2(1, -2));
    results[6 * id + 1] = layers.SampleLevel(state, at, 0.0);
    results[6 * id + 2] = volume.SampleLevel(state, at, level);
    results[6 * id + 3] = cube.SampleLevel(state, at, level);
    results[6 * id + 4] = layers.GatherGreen(state, at);
    results[6 * id + 5] = layers.Load(int4(int3(4.0 * at), id % 3));
    written[uint2(id % 80, id / 80)] = float4(x, y, z, level);
}
