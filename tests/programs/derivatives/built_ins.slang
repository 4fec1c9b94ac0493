// Both derivatives of each built-in agree with a finite difference. The output counts those that do, and then gives
// the line of the last that does not.
// input: 0.3 0.55 0.8
// expect: 47 0

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

interface ICase
{
    [Differentiable] static float at(float3 p);
}

void check<Case : ICase>(int line)
{
    float3 p = float3(inputBuffer[0], inputBuffer[1], inputBuffer[2]), way = float3(1, -0.7, 0.4);
    float expected = (Case.at(p + way / 256) - Case.at(p - way / 256)) * 128;
    var pair = diffPair(p);
    bwd_diff(Case.at)(pair, 1.0);
    float2 found = float2(fwd_diff(Case.at)(diffPair(p, way)).d, dot(pair.d, way));
    if (all(abs(found - expected) < 0.02 * abs(expected)))
        outputBuffer[0] += 1;
    else
        outputBuffer[1] = line;
}

[Differentiable] float sum(float3 v) { return dot(v, float3(1, 2.5, -0.6)); }
[Differentiable] float3x3 square(float3 p) { return float3x3(p, p.yzx * p, float3(1, p.x, 2)); }

#define CHECK(formula) \
    { \
        struct Case : ICase \
        { \
            [Differentiable] static float at(float3 p) { float x = p.x, y = p.y, z = p.z, a, b; return formula; } \
        } \
        check<Case>(__LINE__); \
    }

[numthreads(1, 1, 1)]
void computeMain()
{
    CHECK(sin(x) + cos(y))
    CHECK(tan(x))
    CHECK(asin(x))
    CHECK(acos(x))
    CHECK(atan(x))
    CHECK(atan2(x, y))
    CHECK(sinh(x) + cosh(y))
    CHECK(tanh(x))
    CHECK(asinh(x))
    CHECK(acosh(1 + x))
    CHECK(atanh(x))
    CHECK(exp(x) + exp2(y))
    CHECK(log(x) + log2(y))
    CHECK(log10(x))
    CHECK(pow(x, y))
    CHECK(sqrt(x))
    CHECK(rsqrt(x))
    CHECK(rcp(x))
    CHECK(abs(-x))
    CHECK(min(x, y) + max(x, z))
    CHECK(clamp(x, y, z) + clamp(z, 0, x))
    CHECK(saturate(x) + saturate(2 * z))
    CHECK(frac(4 * x) + floor(y))
    CHECK(fmod(z, x))
    CHECK(z % x)
    CHECK(lerp(x, y, z))
    CHECK(smoothstep(x, z, y))
    CHECK(mad(x, y, z))
    CHECK(degrees(x) + radians(y))
    CHECK(copysign(x, -y))
    CHECK(ldexp(x, y))
    CHECK((sincos(x, a, b), a + 2 * b))
    CHECK(modf(4 * x, a))
    CHECK(select(x < y, x, z))
    CHECK(length(p))
    CHECK(distance(p, 2 * p.yzx))
    CHECK(sum(normalize(p)))
    CHECK(sum(cross(p, p.yzx * p)))
    CHECK(sum(reflect(p, p.zxy)))
    CHECK(sum(refract(-p, p.zxy, x)))
    CHECK(sum(faceforward(p, p.zxy, p)))
    CHECK(determinant(square(p)))
    CHECK(sum(transpose(square(p))[0]))
    CHECK(sum(mul(square(p), p)))
    CHECK(sum(mul(p, square(p))))
    CHECK(sum(mul(square(p), square(p.zyx))[1]))
    CHECK(float(sin(double(x)) * exp(double(y))))
}
