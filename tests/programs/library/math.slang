// Componentwise and geometric functions, on values that only the device knows.
// input: 0.5 -2.5 3 8 0
// tolerance: 1e-3
// expect: 2.5 -1 0 1 -1 0.5
// expect: -3 -2 -2 -2 4 0.25
// expect: -2 2 0.125 0.25 7 0
// expect: 0.90309 3.16228 3 2 4 2.9442
// expect: 1 0.462117 1.81845 28.6479 1 0.15625
// expect: 0.479426 0.877583 -0.5 -2
// expect: -0.625 0 2 0 -3 2.5
// expect: 0.5 4
// expect: 1 0 1 0
// expect: 15.5 2.5 4.63681 -3 0 0.5 0.5 2.5 3
// expect: 0 -1 0 0 1 0 0.6 0.8
// expect: 15.5 -2.5 1.5 0.5 9 15.5 -2.5 -2.5
// expect: 11.5 0.5 2.5 3 1 0
// expect: 0.5 0.125 0 0 -1.25 3

StructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

static int next = 0;
void put(float x) { outputBuffer[next++] = x; }
void put(float2 x) { put(x.x); put(x.y); }
void put(float3 x) { put(x.xy); put(x.z); }

[numthreads(1, 1, 1)]
void computeMain()
{
    float a = inputBuffer[0], b = inputBuffer[1], c = inputBuffer[2], d = inputBuffer[3], zero = inputBuffer[4];
    put(abs(b)); put(float2(sign(b), sign(zero))); put(saturate(c)); put(clamp(b, -1, 1)); put(median3(c, b, a));
    put(floor(b)); put(ceil(b)); put(trunc(b)); put(round(b)); put(round(c + a)); put(frac(b - 0.25));
    put(fmod(-d, c)); put(fmod(d, -c)); put(rcp(d)); put(rsqrt(d * 2)); put(mad(a, d, c)); put(fdim(a, c));
    put(log10(d)); put(exp10(a)); put(log2(d)); put(pow(d, 1 / c)); put(ldexp(a, c)); put(atan2(a, b));
    put(sinpi(a)); put(tanh(a)); put(asinh(c)); put(degrees(a)); put(step(a, a)); put(smoothstep(0, 2, a));
    float sine, cosine, whole;
    sincos(a, sine, cosine); put(sine); put(cosine); put(modf(b, whole)); put(whole);
    int2 exponent;
    put(frexp(float2(b, zero), exponent)); put(float2(exponent)); put(copysign(c, b)); put(copysign(b, c));
    put(float(frexp(double(d), exponent.x))); put(float(exponent.x));
    put(float(isinf(a / zero))); put(float(isfinite(a / zero))); put(float(isfinite(a))); put(float(isnan(a)));
    float3 u = float3(a, b, c), up = float3(zero, 1, zero);
    put(dot(u, u)); put(length(b)); put(distance(u, up)); put(cross(u, up)); put(reflect(u, up));
    put(refract(-up, up, a)); put(faceforward(up, u, up)); put(normalize(float2(c, d / 2)));
    let wide = float2x3(u, up);
    put(mul(wide, u)); put(mul(float2(c, d), wide)); put(mul(wide, transpose(wide))[0]); put(mul(u, up));
    put(determinant(float2x2(a, b, c, d))); put(abs(wide)[0]); put(float(any(wide))); put(float(all(wide)));
    put(lit(a, a, c).yz); put(lit(b, a, c).yz); put(dst(float4(u, d), float4(d, u)).yw);
}
