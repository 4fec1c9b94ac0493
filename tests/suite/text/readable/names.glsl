#version 450

layout(local_size_x = 1) in;

struct Pair_float
{
    float common_;
    float vector_;
};

layout(binding = 0, std430) buffer output_block
{
    float output_[];
};

float _gl_total = 0.0;

float fade(float distance_)
{
    return 1.0 / distance_;
}

float fade_1(vec2 texture_)
{
    return length(texture_);
}

void main()
{
    Pair_float half2 = Pair_float(output_[0], output_[1]);
    float two_words = fade(half2.common_);
    float two_words_1 = fade_1(vec2(half2.vector_, 1.0));
    _gl_total += two_words_1;
    float vec3_ = two_words * 2.0;
    float lerp = vec3_ + _gl_total;
    output_[2] = lerp;
}
