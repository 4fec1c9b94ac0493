StructuredBuffer<float> floats;
StructuredBuffer<int> integers;
RWStructuredBuffer<float> floatResults;
RWStructuredBuffer<int64_t> integerResults;

[numthreads(16, 1, 1)]
void functions(uint id : SV_DispatchThreadID)
{
    float x = floats[id];
    float results[] = {
        sin(x), cos(x), tan(x), exp(x), exp2(x), log(x), log2(x), pow(abs(x), 1.7), asin(x), acos(x), atan(x),
        atan2(x, 1 - x), sinh(x), cosh(x), tanh(x), sqrt(x), floor(x), ceil(x), trunc(x), round(x), min(x, 1), max(2, x),
        float(half(x)), float(exp(double(x))),
    };
    for (uint index = 0; index < 24; index++)
        floatResults[24 * id + index] = results[index];
}

[numthreads(16, 1, 1)]
void doubles(uint id : SV_DispatchThreadID)
{
    double x = floats[id];
    double results[] = { sin(x), exp(x), log(x), pow(x, x), atan2(x, 3.0l), tanh(x), rsqrt(x), log10(x) };
    for (uint index = 0; index < 8; index++)
        integerResults[8 * id + index] = bit_cast<int64_t>(results[index]);
}

[numthreads(16, 1, 1)]
void edges(uint2 id : SV_DispatchThreadID)
{
    int a = integers[id.x], b = integers[id.y];
    int64_t wide = int64_t(a) << 32;
    int64_t results[] = {
        a + b, a * b, -a, a / b, a % b, uint(a) / uint(b), uint(a) % uint(b), a << b, a >> b, wide / b, int8_t(a) * int8_t(b),
        uint16_t(a) >> uint16_t(b), int(a * 2.0), uint(a * 4.0), firstbithigh(uint(a)), countbits(a),
        int8_t(a * 4.0), uint16_t(a * 4.0),
    };
    for (uint index = 0; index < 18; index++)
        integerResults[18 * (16 * id.y + id.x) + index] = results[index];
}
