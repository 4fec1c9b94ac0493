#version 450

layout(local_size_x = 1) in;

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
    float two_words = fade(output_[0]);
    float two_words_1 = fade_1(vec2(output_[1], 1.0));
    _gl_total += two_words_1;
    float vec3_ = two_words * 2.0;
    float lerp = vec3_ + _gl_total;
    output_[2] = lerp;
}
