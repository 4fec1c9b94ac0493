// A name changes only where it is reserved or taken.

struct Pair<T>
{
    T common;
    T vector_;
}

namespace lights
{
    float fade(float distance) { return 1.0 / distance; }
    float fade(float2 texture) { return length(texture); }
}

RWStructuredBuffer<float> output;
static float gl_total = 0.0;

[shader("compute")]
[numthreads(1, 1, 1)]
void computeMain()
{
    Pair<float> half2 = { output[0], output[1] };
    float two__words = lights::fade(half2.common);
    {
        float two__words = lights::fade(float2(half2.vector_, 1.0));
        gl_total += two__words;
    }
    float vec3 = two__words * 2.0;
    float lerp = vec3 + gl_total;
    output[2] = lerp;
}
