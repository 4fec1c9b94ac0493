// `sizeof` and `alignof` under a layout give what a buffer of that layout has.
// expect: 24 8 32 16 36 36 8 20 128 48 3
// targets: spirv glsl cpp

RWStructuredBuffer<int> outputBuffer;

struct Columns { float2x3 axes; }
struct Rows { row_major float2x3 axes; }
struct Gap { float first; [[vk::offset(32)]] float last; }
struct Lists { float list[2]; }

[vk::constant_id(0)] const int PAIRS = 4;
struct Kernel { float4 taps[PAIRS * 2]; }
struct Padded { float list[PAIRS - 1]; }

[numthreads(1, 1, 1)]
void computeMain()
{
    outputBuffer[0] = sizeof(Columns, Std430DataLayout);
    outputBuffer[1] = alignof(Columns, Std430DataLayout);
    outputBuffer[2] = sizeof(Rows, Std430DataLayout);
    outputBuffer[3] = alignof(Rows, Std430DataLayout);
    outputBuffer[4] = sizeof(Gap, Std430DataLayout);
    int8_t bytes[sizeof(Gap)];
    outputBuffer[5] = bytes.getCount();
    outputBuffer[6] = sizeof(Lists, ScalarDataLayout);
    outputBuffer[7] = sizeof(Lists, D3DConstantBufferDataLayout);
    outputBuffer[8] = sizeof(Kernel, Std430DataLayout);
    outputBuffer[9] = sizeof(Padded, Std140DataLayout);
    int words[sizeof(Padded) / 4];
    outputBuffer[10] = words.getCount();
}
