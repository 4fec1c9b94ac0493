// Random numbers and noise built on an integer hash, so that every target gives the same values.
module noise;

// The output permutation of the PCG generator.
public uint hash(uint value)
{
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

public struct Random
{
    uint state;

    public __init(uint2 seed)
    {
        state = hash(seed.x + hash(seed.y));
    }

    // From 0 up to, but not including, 1.
    [mutating]
    public float next()
    {
        state = hash(state);
        return float(state >> 8u) / 16777216.0;
    }

    [mutating]
    public float2 nextPair()
    {
        float first = next();
        return float2(first, next());
    }

    [mutating]
    public float3 nextDirection()
    {
        float height = 2.0 * next() - 1.0;
        float angle = 6.2831853 * next();
        float radius = sqrt(1.0 - height * height);
        return float3(radius * cos(angle), radius * sin(angle), height);
    }
}

float lattice(int2 corner)
{
    Random random = Random(uint2(corner));
    return random.next();
}

// Smooth, from 0 to 1, with features about one unit across.
public float valueNoise(float2 position)
{
    int2 cell = int2(floor(position));
    float2 blend = smoothstep(0.0, 1.0, frac(position));
    float below = lerp(lattice(cell), lattice(cell + int2(1, 0)), blend.x);
    float above = lerp(lattice(cell + int2(0, 1)), lattice(cell + 1), blend.x);
    return lerp(below, above, blend.y);
}

public float fractalNoise(float2 position, int octaves)
{
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < octaves; octave++)
    {
        sum += weight * valueNoise(position);
        position = mul(float2x2(1.6, 1.2, -1.2, 1.6), position);
        weight *= 0.5;
    }
    return sum;
}
