// In GLSL `*` is the linear product, `==` gives one answer, and a matrix is made of columns.
// input: 1 2 3 4
// expect: 7 10  5 11  7 15  0 2 1 0  1 1  -2 1.5  4  1 3  2.5 -1
#version 450

RWStructuredBuffer<float> inputBuffer;
RWStructuredBuffer<float> outputBuffer;

int next = 0;
void put(vec2 x) { outputBuffer[next++] = x.s; outputBuffer[next++] = x.t; }

layout(local_size_x = 1) in;
void computeMain()
{
    highp vec4 all = vec4(inputBuffer[0], inputBuffer[1], inputBuffer[2], inputBuffer[3]);
    mat2 m = mat2(all.xy, all.zw);
    put(m * vec2(1, 2));
    put(vec2(1, 2) * m);
    mat2 square = m;
    square *= m;
    put(vec2(square[0].x, square[1].x));
    put(mat2(2.0)[1]);
    put(mat3(m)[2].zy);
    put(vec2(all.xy == vec2(1, 2), all.xy != vec2(1, 3)));
    put(vec2(inverse(m)[0].x, inverse(m)[1].x));
    outputBuffer[next++] = all.length();
    put(vec3(1, all.zwx).xy);
    put(vec2(mix(all.y, all.z, 0.5), sign(mod(-all.x, 3.0) - 3.0)));
}
