struct Pair_float
{
    float common;
    float vector_;
};

RWStructuredBuffer<float> output : register(u0);

static float gl_total = 0.0f;

float fade(float distance_)
{
    return 1.0f / distance_;
}

float fade_1(float2 texture_)
{
    return length(texture_);
}

[numthreads(1, 1, 1)]
void computeMain()
{
    Pair_float half2_ = { output[0], output[1] };
    float two_words = fade(half2_.common);
    float two_words_1 = fade_1(float2(half2_.vector_, 1.0f));
    gl_total += two_words_1;
    float vec3 = two_words * 2.0f;
    float lerp_ = vec3 + gl_total;
    output[2] = lerp_;
}
